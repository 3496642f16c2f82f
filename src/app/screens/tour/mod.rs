//! The tour's screens: its map, what it adds to a ride, and the summary after one.

mod map;
mod run;
mod summary;

pub use map::{TourScreen, banner};
pub use run::TourRun;

use crate::context::Context;
use crate::tour::{Judge, STOPS};
use powderline_view::ui::{GoalLine, GoalState};

/// A stop's goals, as they stand in the run that `judge` follows, or else before any.
fn goal_lines(stop: usize, judge: Option<&Judge>, context: &Context) -> Vec<GoalLine> {
    let mut lines = Vec::new();
    for (index, goal) in STOPS[stop].goals.iter().enumerate() {
        let verdict = judge.map(|judge| judge.verdicts()[index]).unwrap_or_default();
        let count = verdict.count.filter(|_| verdict.state != GoalState::Met);
        lines.push(GoalLine {
            text: goal.text(&STOPS[stop], context.store.settings.miles),
            figure: count.map(|(done, needed)| format!("{done}/{needed}")).unwrap_or_default(),
            state: verdict.state,
            is_held: context.store.stars.progress().held[stop][index],
        });
    }
    lines
}
