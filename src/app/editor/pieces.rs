//! What the editor offers to add: pieces of track, and things to stand on it.

use powderline_sim::course::limits::MAX_NAME;
use powderline_sim::course::{
    CoinRow, CourseDraft, Kicker, KickerSize, LaneShape, Rail, Rock, RockSize, Section, Thing, Tree,
};
use powderline_sim::tuning::COIN_HEIGHT;
use powderline_sim::{Fx, TimeOfDay, Weather, fx};
use powderline_view::ui::Icon;

const GIVEN_NAME: &str = "My course";

/// A pipe's walls have their full height in a lane of this many metres.
const PIPE_WIDTH: Fx = fx!(22);
const DROP_HEIGHT: Fx = fx!(3);
const CLIMB_GRADE: Fx = fx!(-4);
/// A crest is this many metres at this grade, before the track falls as it did.
const CREST_LENGTH: Fx = fx!(25);
const CREST_GRADE: Fx = fx!(3);

/// One press's worth of track.
pub struct Piece {
    pub name: &'static str,
    pub icon: Icon,
    metres: i16,
    /// Degrees to the right.
    turn: i16,
    kind: Kind,
}

enum Kind {
    Shaped(LaneShape),
    /// It turns whichever way brings the track back towards the fall line.
    Hairpin,
    Crest,
    Drop,
    Climb,
}

const fn piece(name: &'static str, icon: Icon, metres: i16, turn: i16, kind: Kind) -> Piece {
    Piece { name, icon, metres, turn, kind }
}

pub const PIECES: [Piece; 10] = [
    piece("Left", Icon::LEFT, 90, -50, Kind::Shaped(LaneShape::Flat)),
    piece("Straight", Icon::STRAIGHT, 100, 0, Kind::Shaped(LaneShape::Flat)),
    piece("Right", Icon::RIGHT, 90, 50, Kind::Shaped(LaneShape::Flat)),
    piece("Hairpin", Icon::HAIRPIN, 150, 140, Kind::Hairpin),
    piece("Pipe", Icon::PIPE, 120, 0, Kind::Shaped(LaneShape::Pipe)),
    piece("Crest", Icon::CREST, 100, 0, Kind::Crest),
    piece("Drop", Icon::DROP, 100, 0, Kind::Drop),
    piece("Climb", Icon::CLIMB, 30, 0, Kind::Climb),
    piece("Ridge", Icon::RIDGE, 110, 0, Kind::Shaped(LaneShape::Ridge)),
    piece("Moguls", Icon::MOGULS, 90, 0, Kind::Shaped(LaneShape::Moguls)),
];

/// Each kind of thing, as it is first placed.
pub const THINGS: [Thing; 5] = [
    Thing::Kicker(Kicker { progress: Fx::ZERO, offset: Fx::ZERO, size: KickerSize::Medium }),
    Thing::Rail(Rail { progress: Fx::ZERO, offset: Fx::ZERO, length: fx!(20) }),
    Thing::Coins(CoinRow {
        progress: Fx::ZERO,
        first_offset: Fx::ZERO,
        last_offset: Fx::ZERO,
        height: COIN_HEIGHT,
        spacing: fx!(6),
        count: 5,
    }),
    Thing::Rock(Rock { progress: Fx::ZERO, offset: Fx::ZERO, tier: RockSize::Boulder }),
    Thing::Tree(Tree { progress: Fx::ZERO, offset: Fx::ZERO }),
];

impl Piece {
    /// What it adds after the sections `before`. It is as wide as the last of them, and falls as the last that fell.
    pub fn sections(&self, before: &[Section]) -> Vec<Section> {
        let mut section = Section { turn: Fx::int(self.turn.into()), ..Section::straight(Fx::int(self.metres.into())) };
        for earlier in before {
            section.width = earlier.width;
            if !earlier.is_slack() {
                section.grade = earlier.grade;
            }
        }
        match self.kind {
            Kind::Shaped(shape) => section.shape = shape,
            Kind::Hairpin if before.iter().map(|earlier| earlier.turn.round()).sum::<i32>() > 0 => {
                section.turn = -section.turn;
            }
            Kind::Hairpin => {}
            Kind::Crest => {
                return vec![Section { length: CREST_LENGTH, grade: CREST_GRADE, ..section.clone() }, section];
            }
            Kind::Drop => section.drop = DROP_HEIGHT,
            Kind::Climb => section.grade = CLIMB_GRADE,
        }
        if section.shape == LaneShape::Pipe {
            section.width = section.width.max(PIPE_WIDTH);
        }
        vec![section]
    }
}

pub fn thing_name(thing: Thing) -> &'static str {
    match thing {
        Thing::Rock(_) => "Rock",
        Thing::Coins(_) => "Coins",
        Thing::Kicker(_) => "Kicker",
        Thing::Rail(_) => "Rail",
        Thing::Tree(_) => "Tree",
    }
}

/// The least that is a course: one straight, in a light that is good to work by.
pub fn blank_draft() -> CourseDraft {
    CourseDraft {
        name: GIVEN_NAME.into(),
        time: Some(TimeOfDay::Noon),
        weather: Some(Weather::Clear),
        sections: vec![Section::straight(fx!(100))],
        ..CourseDraft::default()
    }
}

/// A copy of a course for `author` to work on.
pub fn remix(course: &CourseDraft, author: &str) -> CourseDraft {
    const SUFFIX: &str = " remix";
    let mut name = tidied(&course.name);
    if course.author != author && name.chars().count() + SUFFIX.len() <= MAX_NAME {
        name += SUFFIX;
    }
    CourseDraft { name, author: tidied(author), description: tidied(&course.description), ..course.clone() }
}

/// A text with its spaces as they are when a file is read.
pub fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether it is what a new draft is called, with or without a number.
pub fn is_given_name(name: &str) -> bool {
    name.strip_prefix(GIVEN_NAME).is_some_and(|rest| rest.trim().bytes().all(|byte| byte.is_ascii_digit()))
}
