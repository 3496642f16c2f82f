//! The tour's screens: its map, what it adds to a ride, and the summary after one.

mod map;
mod run;
mod summary;

pub use map::{TourScreen, banner};
pub use run::TourRun;

use crate::context::Context;
use crate::text::counted;
use crate::tour::{Judge, STOPS};
use crate::wardrobe::{self, Earnings, Price};
use powderline_view::ui::{GoalLine, GoalState};

/// A phone's HUD has no room to repeat a target that is this large.
const LARGE_COUNT: u32 = 100;

/// A stop's goals, as they stand in the run that `judge` follows, or else before any.
fn goal_lines(stop: usize, judge: Option<&Judge>, context: &Context) -> Vec<GoalLine> {
    let mut lines = Vec::new();
    for (index, goal) in STOPS[stop].goals.iter().enumerate() {
        let verdict = judge.map(|judge| judge.verdicts()[index]).unwrap_or_default();
        let count = verdict.count.filter(|_| verdict.state != GoalState::Met);
        lines.push(GoalLine {
            text: STOPS[stop].describe(*goal, context.store.settings.miles),
            figure: match count {
                Some((done, LARGE_COUNT..)) => done.to_string(),
                Some((done, needed)) => format!("{done}/{needed}"),
                None => String::new(),
            },
            state: verdict.state,
            is_held: context.store.stars.progress().held[stop][index],
        });
    }
    lines
}

/// A stop's name, after its number.
fn title(stop: usize) -> String {
    let name = STOPS[stop].name;
    if STOPS[stop].is_lesson() { name.into() } else { format!("{stop}. {name}") }
}

/// What more stars would unlock next.
fn next_unlock(context: &Context) -> String {
    let earnings = Earnings::of(&context.store);
    for unlock in wardrobe::still_locked(earnings) {
        if let Price::Stars(price) = unlock.price {
            return format!("{} for {}", counted((price - earnings.stars) as usize, "more star"), unlock.name);
        }
    }
    "Every look of the tour is yours".into()
}
