//! A run against each of the ghosts that it raced, stretch by stretch.

use super::rows::{choice, fixed_choice, heading, primary};
use super::standings::table_row;
use crate::context::Context;
use crate::ghost_run::{self, GhostRun};
use crate::screen::{HasMenu, Next, Screen};
use crate::splits::{self, Stretch};
use crate::text::details;
use anyhow::Result;
use powderline_ports::isolated;
use powderline_sim::Fx;
use powderline_sim::replay::Replay;
use powderline_view::palette::{BAD, GOOD, MIST, PAPER};
use powderline_view::ui::{Anchor, Menu, MenuRow, Person};
use std::rc::Rc;

/// The height of a page with every stretch, in rows.
const FRAME_ROWS: u8 = 11;

pub struct SplitsScreen {
    run: Rc<Replay>,
    /// Each of them shares a stretch with the run.
    ghosts: Vec<GhostRun>,
    /// Of the race, in metres.
    length: Fx,
    chosen: usize,
}

#[derive(Clone, Copy)]
pub enum SplitsAction {
    Against(i8),
    Back,
}

impl SplitsScreen {
    /// `None` if there is nothing to compare.
    pub fn new(run: Rc<Replay>, mut ghosts: Vec<GhostRun>, length: Fx) -> Option<Self> {
        ghosts.retain(|ghost| !splits::stretches(&run, &ghost.replay, length).is_empty());
        let is_timed = run.setup.rules.finish && !run.setup.rules.tricks;
        (is_timed && !ghosts.is_empty()).then_some(Self { run, ghosts, length, chosen: 0 })
    }

    /// Where most was lost to the ghost that matters most, as a line of the results.
    pub fn summary<A>(&self) -> MenuRow<A> {
        let rival = isolated(&self.rival());
        match splits::worst(&self.stretches()) {
            Some(worst) => {
                MenuRow::fact("Lost most", format!("{} s to {rival}, {}", splits::seconds(worst.lost()), worst.place()))
            }
            None => MenuRow::fact("Lost most", format!("Nothing to {rival}")),
        }
    }

    fn stretches(&self) -> Vec<Stretch> {
        splits::stretches(&self.run, &self.ghosts[self.chosen].replay, self.length)
    }

    fn rival(&self) -> String {
        ghost_run::names(&self.ghosts)[self.chosen].to_string()
    }
}

impl HasMenu for SplitsScreen {
    type Action = SplitsAction;

    fn menu(&self, _: &Context) -> Option<Menu<SplitsAction>> {
        let stretches = self.stretches();
        let worst = splits::worst(&stretches).map(|worst| worst.from_metres);
        let mut lines = Vec::new();
        let mut gap = 0;
        for (index, stretch) in stretches.iter().enumerate() {
            gap += stretch.lost();
            lines.push(describe(stretch, index, gap, worst == Some(stretch.from_metres)));
        }
        let against = match self.ghosts.len() {
            1 => fixed_choice("Against", self.rival()),
            _ => choice("Against", self.rival(), SplitsAction::Against),
        };
        let rows = vec![heading("Splits"), against, table_row(lines), primary("Back", SplitsAction::Back)];
        Some(Menu { columns: vec![rows], anchor: Anchor::Steady { rows: FRAME_ROWS }, back: Some(SplitsAction::Back) })
    }

    fn act(&mut self, action: SplitsAction, _: &mut Context) -> Result<Next> {
        let SplitsAction::Against(step) = action else { return Ok(Next::Close) };
        self.chosen = (self.chosen + self.ghosts.len()).saturating_add_signed(step.into()) % self.ghosts.len();
        Ok(Next::Stay)
    }
}

impl Screen for SplitsScreen {}

/// `gap` is the milliseconds that have been lost by its end.
fn describe(stretch: &Stretch, index: usize, gap: i32, is_worst: bool) -> Person {
    let times = format!("{} to their {}", splits::seconds(stretch.ours as i32), splits::seconds(stretch.theirs as i32));
    let status = splits::signed_seconds(stretch.lost());
    let colour = match status.chars().next() {
        Some('+') => Some(BAD),
        Some('−') => Some(GOOD),
        _ => None,
    };
    Person {
        badge: (index + 1).to_string(),
        colour: colour.unwrap_or(MIST),
        name: stretch.place(),
        detail: details([Some(times), Some(format!("{} in all", splits::signed_seconds(gap)))]),
        status,
        status_colour: colour.unwrap_or(PAPER),
        own: is_worst,
    }
}
