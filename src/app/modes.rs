//! The ways to ride alone. A mode is one row of [`MODES`]: menus, flags, links and records all follow from it.

use powderline_sim::{GroundSpec, Pilot, Rules};
use powderline_view::ui::Motif;

/// One way to ride alone.
#[derive(Debug, PartialEq, Eq)]
pub struct Mode {
    /// Names it in a flag, a link and the settings.
    pub word: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// The picture on its card.
    pub motif: Motif,
    pub ground: GroundSource,
    /// They also say what is scored: points ahead of an avalanche, and otherwise the time to the line. `None`
    /// takes the rules by which riders race on the chosen ground.
    pub rules: Option<Rules>,
    pub rivals: Rivals,
    /// Whether the best run on each ground is stored, and earns medals. Any run that ends is stored as a replay.
    pub keeps_records: bool,
}

/// Where a mode's ground comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundSource {
    /// The player chooses among all the kinds of ground.
    Any,
    /// The player chooses a mountain and a length.
    Mountain,
    /// The player chooses a mountain, and it has no end.
    WholeMountain,
    /// The date is the seed.
    Daily,
    /// The player chooses a stage, or a course of their own.
    Course,
    /// The player chooses a seed, which generates a course.
    Derby,
    /// The player chooses a seed, which generates a snow park.
    Park,
}

/// Who else rides in a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivals {
    None,
    One(Pilot),
    /// As many bots as the player chooses. With none, it becomes the mode in which that ground is ridden alone.
    Chosen,
    /// As many bots as the player chooses, and at least one.
    Field,
}

/// Every mode, in the order of the menu. The first is a newcomer's.
pub static MODES: &[Mode] = &[
    Mode {
        word: "race",
        title: "Race",
        about: "First to the line, against up to fifteen bots.",
        motif: Motif::Race,
        ground: GroundSource::Any,
        rules: None,
        rivals: Rivals::Chosen,
        keeps_records: false,
    },
    Mode {
        word: "trial",
        title: "Time trial",
        about: "Alone against the clock, the medals and your best ghost.",
        motif: Motif::Stopwatch,
        ground: GroundSource::Mountain,
        rules: Some(Rules::RACE),
        rivals: Rivals::None,
        keeps_records: true,
    },
    Mode {
        word: "daily",
        title: "Daily",
        about: "One mountain for everybody, until midnight UTC.",
        motif: Motif::Sunrise,
        ground: GroundSource::Daily,
        rules: Some(Rules::RACE),
        rivals: Rivals::None,
        keeps_records: true,
    },
    Mode {
        word: "endless",
        title: "Endless",
        about: "Outrun the avalanche. Distance and tricks score.",
        motif: Motif::Avalanche,
        ground: GroundSource::WholeMountain,
        rules: Some(Rules::ENDLESS),
        rivals: Rivals::None,
        keeps_records: true,
    },
    Mode {
        word: "free",
        title: "Free ride",
        about: "No clock, no rivals and no end.",
        motif: Motif::Woods,
        ground: GroundSource::WholeMountain,
        rules: Some(Rules::FREE),
        rivals: Rivals::None,
        keeps_records: false,
    },
    Mode {
        word: "stage",
        title: "Stages",
        about: "Boardercross against the clock. Coins unlock looks; a wipeout ends the run.",
        motif: Motif::Coins,
        ground: GroundSource::Course,
        rules: Some(Rules::STAGE),
        rivals: Rivals::None,
        keeps_records: true,
    },
    Mode {
        word: "derby",
        title: "Derby",
        about: "Speed excites the crowd, and its crates add speed. Beat the rival.",
        motif: Motif::Crowd,
        ground: GroundSource::Derby,
        rules: Some(Rules::DERBY),
        rivals: Rivals::One(Pilot::Rival),
        keeps_records: false,
    },
    Mode {
        word: "knockout",
        title: "Knockout",
        about: "Each round, the avalanche takes whoever is last. Be the one left.",
        motif: Motif::Knockout,
        ground: GroundSource::WholeMountain,
        rules: Some(Rules::KNOCKOUT),
        rivals: Rivals::Field,
        keeps_records: false,
    },
    Mode {
        word: "tricks",
        title: "Trick contest",
        about: "One run down the park. Most points wins, and a repeat pays less.",
        motif: Motif::Kicker,
        ground: GroundSource::Park,
        rules: Some(Rules::TRICK_CONTEST),
        rivals: Rivals::Field,
        keeps_records: false,
    },
];

impl Mode {
    /// The mode of a newcomer, and of a room.
    pub fn usual() -> &'static Self {
        &MODES[0]
    }

    /// The mode with this word, in any case.
    pub fn named(word: &str) -> Result<&'static Self, String> {
        let named = MODES.iter().find(|mode| mode.word.eq_ignore_ascii_case(word.trim()));
        named.ok_or_else(|| format!("a mode is one of {}", Self::words()))
    }

    /// Every mode's word, with commas between.
    pub fn words() -> String {
        MODES.iter().map(|mode| mode.word).collect::<Vec<_>>().join(", ")
    }

    /// The mode in which one player rides `ground`, to be compared with a run under `rules`.
    pub fn alone_on(ground: &GroundSpec, rules: Rules) -> &'static Self {
        let on_that_ground = || MODES.iter().filter(|mode| mode.ground.gives(ground));
        let same_rules = on_that_ground().find(|mode| mode.rules == Some(rules));
        same_rules.or_else(|| on_that_ground().next()).expect("every kind of ground has a mode")
    }
}

impl Rivals {
    /// Whether the player's count of bots, and their level, count.
    pub fn are_chosen(self) -> bool {
        matches!(self, Self::Chosen | Self::Field)
    }
}

impl GroundSource {
    /// Whether the player's seed shapes the ground, or may.
    pub fn takes_seed(self) -> bool {
        !matches!(self, Self::Daily | Self::Course)
    }

    /// Whether the player's choice between the shaped mountain and the open slope counts, or may.
    pub fn takes_mountain(self) -> bool {
        matches!(self, Self::Any | Self::Mountain | Self::WholeMountain)
    }

    /// Whether the player's length counts, or may.
    pub fn takes_length(self) -> bool {
        matches!(self, Self::Any | Self::Mountain)
    }

    /// Whether it gives grounds of this kind and of no other.
    fn gives(self, ground: &GroundSpec) -> bool {
        match ground {
            GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_) => {
                matches!(self, Self::Mountain | Self::WholeMountain | Self::Daily)
            }
            GroundSpec::Park => self == Self::Park,
            GroundSpec::Derby => self == Self::Derby,
            GroundSpec::Course(_) => self == Self::Course,
        }
    }
}
