//! The runs that ride beside the player as ghosts, and how each is told from the others.

use crate::medals::Medal;
use crate::text::capitalised;
use glam::Vec3;
use powderline_sim::replay::Replay;
use powderline_sim::{Name, Pacer, RaceSetup};
use powderline_view::palette::{MEDALS, SPECTRE};
use std::rc::Rc;

/// The most ghosts in one ride.
pub const MAX_GHOSTS: usize = 7;

#[derive(Clone)]
pub struct GhostRun {
    pub replay: Rc<Replay>,
    pub role: Role,
    /// Of its figure, its tag and its row in a table.
    pub colour: Vec3,
}

/// Whose a ghost is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The player's best run.
    Record,
    /// Any other of the player's.
    Own,
    /// The one whose challenge is being answered.
    Challenger,
    Friend,
    Author,
    Medal(Medal),
}

/// The ghosts that the player has picked from a table.
#[derive(Clone, Default)]
pub struct PickedGhosts {
    /// The one that matters most first. The record is not among them, since it may be bettered between two rides.
    pub others: Vec<GhostRun>,
    pub leaves_out_record: bool,
}

impl GhostRun {
    pub fn record(replay: Rc<Replay>) -> Self {
        Self { replay, role: Role::Record, colour: SPECTRE }
    }

    /// A bot's run that earns `medal`, whose time is `milliseconds`, with little to spare, unless no bot is that quick.
    pub fn of_medal(medal: Medal, milliseconds: u32, setup: &RaceSetup) -> Option<Self> {
        let mut replay = Pacer::new(setup).run_within(milliseconds)?;
        replay.setup.riders[0].name = capitalised(medal.name()).parse().expect("a medal's name is one word");
        Some(Self { replay: replay.into(), role: Role::Medal(medal), colour: MEDALS[medal as usize] })
    }

    pub fn rider(&self) -> &Name {
        &self.replay.setup.own().name
    }
}

impl Role {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Record | Self::Own)
    }

    /// For the small type under a name.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Record | Self::Own => "your ghost",
            Self::Challenger => "challenger",
            Self::Friend => "ghost",
            Self::Author => "the author",
            Self::Medal(_) => "medal ghost",
        }
    }
}

/// What each of `ghosts` is called while it rides. Later namesakes get a number.
pub fn names(ghosts: &[GhostRun]) -> Vec<Name> {
    /// Leaves room for a space and one digit.
    const STEM_CHARACTERS: usize = Name::MAX_CHARACTERS - 2;
    let plain: Vec<&str> =
        ghosts.iter().map(|ghost| if ghost.role.is_own() { "Your ghost" } else { ghost.rider().as_str() }).collect();
    let name = |(index, name): (usize, &&str)| {
        let numbered = match plain[..index].iter().filter(|earlier| *earlier == name).count() {
            0 => name.to_string(),
            earlier => format!("{} {}", name.chars().take(STEM_CHARACTERS).collect::<String>(), earlier + 1),
        };
        Name::from_stored(&numbered).expect("it is no longer than a name, and made of one")
    };
    plain.iter().enumerate().map(name).collect()
}
