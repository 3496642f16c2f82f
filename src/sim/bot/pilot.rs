//! The kinds of bot, and what sets each apart.

use crate::tuning::ticks;
use crate::{Fx, fx};
use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

/// Who rides a seat that is on autopilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Pilot {
    /// Presses nothing.
    Idle,
    /// Holds the tuck and nothing else.
    Tuck,
    /// Mashes the controls.
    Random,
    /// Looks at nothing, jumps at everything and holds every trick too long.
    Reckless,
    /// Wanders, mostly upright, brakes early and daydreams.
    Easy,
    /// Mostly tucks, spins off kickers, and sometimes looks away.
    Medium,
    /// Tucks, drafts, hunts the park and flips.
    Hard,
    /// The hard bot without tricks: the yardstick for what tricks are worth.
    Plain,
    /// The derby's opponent: it carries what the first other rider carries, and flinches when they brake.
    Rival,
    /// Tucks, boosts and cycles small tricks on open snow, steering only to stay on the run.
    Hopper,
}

/// How one kind of thinking bot rides.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// How long before "go" it starts to pull the gate.
    pub pull_ticks: u32,
    /// Time between two looks at its line.
    pub look_ticks: u32,
    /// How far ahead it looks, in seconds.
    pub foresight: Fx,
    /// The room that it likes to leave round things, in metres. With none, it ignores them.
    pub margin: Fx,
    /// It brakes when its best line is blocked within this many seconds.
    pub nerve: Fx,
    /// The share of the run's width over which it roams.
    pub wander: Fx,
    /// The chance, per mood of about 2.5 s, that it tucks.
    pub tuck: Fx,
    /// The chance, per mood, that it sees nothing in its way.
    pub lapse: Fx,
    /// How much it cares for quick snow and for a draft, from 0 to 1.
    pub craft: Fx,
    /// How much it seeks kickers and rails, from 0 to 1. With none, it avoids them.
    pub park: Fx,
    /// The chance, per look, that it jumps just for a trick.
    pub play: Fx,
    /// The most half turns that it spins.
    pub half_turns: u32,
    /// The chance that it flips, when there is time.
    pub flip: Fx,
    /// The most by which it overestimates its time in the air, in seconds.
    pub misjudgement: Fx,
    /// The lean on a rail at which it reacts.
    pub sway: Fx,
    /// The share of a corner's hold speed at which it rides it.
    pub daring: Fx,
    /// The chance that it takes the bold way at a fork.
    pub boldness: Fx,
    /// Whether a narrow way keeps it from lapsing.
    pub focused: bool,
}

const HARD: Habits = Habits {
    pull_ticks: ticks(1200),
    look_ticks: ticks(100),
    foresight: fx!(2.2),
    margin: fx!(0.7),
    nerve: fx!(0.3),
    wander: fx!(0.4),
    tuck: fx!(1),
    lapse: fx!(0.05),
    craft: fx!(1),
    park: fx!(1),
    play: fx!(0),
    half_turns: 5,
    flip: fx!(0.45),
    misjudgement: fx!(0.1),
    sway: fx!(0.12),
    daring: fx!(0.95),
    boldness: fx!(1),
    focused: true,
};

const PLAIN: Habits = Habits { park: fx!(0), half_turns: 0, flip: fx!(0), ..HARD };

const RIVAL: Habits = Habits { pull_ticks: ticks(700), tuck: fx!(0.9), craft: fx!(0.6), daring: fx!(0.9), ..PLAIN };

const MEDIUM: Habits = Habits {
    pull_ticks: ticks(550),
    look_ticks: ticks(170),
    foresight: fx!(1.8),
    margin: fx!(1),
    nerve: fx!(0.45),
    wander: fx!(0.55),
    tuck: fx!(0.75),
    lapse: fx!(0.2),
    craft: fx!(0.4),
    park: fx!(0.5),
    play: fx!(0),
    half_turns: 2,
    flip: fx!(0.15),
    misjudgement: fx!(0.5),
    sway: fx!(0.45),
    daring: fx!(0.88),
    boldness: fx!(0.5),
    focused: false,
};

const EASY: Habits = Habits {
    pull_ticks: ticks(200),
    look_ticks: ticks(270),
    foresight: fx!(1.5),
    margin: fx!(1.5),
    nerve: fx!(0.8),
    wander: fx!(0.8),
    tuck: fx!(0.1),
    lapse: fx!(0.3),
    craft: fx!(0),
    park: fx!(0.1),
    play: fx!(0),
    half_turns: 1,
    flip: fx!(0),
    misjudgement: fx!(0.3),
    sway: fx!(0.8),
    daring: fx!(0.78),
    boldness: fx!(0),
    focused: false,
};

const RECKLESS: Habits = Habits {
    margin: fx!(0),
    wander: fx!(0.9),
    craft: fx!(0),
    play: fx!(0.06),
    flip: fx!(0.6),
    misjudgement: fx!(1.2),
    sway: fx!(0.6),
    daring: fx!(3),
    ..HARD
};

impl Pilot {
    /// Every pilot who rides for itself: all but the rival.
    pub const ALL: [Self; 9] = [
        Self::Idle,
        Self::Tuck,
        Self::Random,
        Self::Reckless,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Plain,
        Self::Hopper,
    ];
    /// The levels that players race against.
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Tuck => "tuck",
            Self::Random => "random",
            Self::Reckless => "reckless",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Plain => "plain",
            Self::Rival => "rival",
            Self::Hopper => "hopper",
        }
    }

    pub(super) const fn habits(self) -> Option<&'static Habits> {
        match self {
            Self::Idle | Self::Tuck | Self::Random | Self::Hopper => None,
            Self::Reckless => Some(&RECKLESS),
            Self::Easy => Some(&EASY),
            Self::Medium => Some(&MEDIUM),
            Self::Hard => Some(&HARD),
            Self::Plain => Some(&PLAIN),
            Self::Rival => Some(&RIVAL),
        }
    }
}
