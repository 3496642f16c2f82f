//! The values of a section, a thing or the whole course that are stepped up and down. Each is a number, and one that is
//! a word is the index of that word.

use powderline_sim::course::limits::*;
use powderline_sim::course::{CourseDraft, KickerSize, LaneShape, RockSize, Section, Thing};
use powderline_sim::{Fx, Surface, TimeOfDay, Weather, fx};
use std::ops::RangeInclusive;

const SURFACES: [Surface; 3] = [Surface::Snow, Surface::Powder, Surface::Ice];
const SHAPES: [LaneShape; 4] = [LaneShape::Flat, LaneShape::Pipe, LaneShape::Ridge, LaneShape::Moguls];
const ROCK_SIZES: [RockSize; 3] = [RockSize::Slab, RockSize::Low, RockSize::Boulder];
const KICKER_SIZES: [KickerSize; 3] = [KickerSize::Small, KickerSize::Medium, KickerSize::Big];
/// The sceneries that are stepped through. A file may name any other.
const SCENERIES: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Setting {
    Time,
    Weather,
    Scenery,
    Length,
    Turn,
    Grade,
    Bank,
    Width,
    Drop,
    Surface,
    Shape,
    Along,
    Across,
    RockSize,
    KickerSize,
    RailLength,
    Count,
    Spacing,
    Height,
    /// How much further right a row's last coin is than its first.
    Slant,
}

/// What a setting may be.
enum Scale {
    /// A range, a step and a unit.
    Number(RangeInclusive<Fx>, Fx, &'static str),
    Words(&'static [&'static str]),
}

impl Setting {
    pub const OF_COURSE: &[Self] = &[Self::Time, Self::Weather, Self::Scenery];
    pub const OF_SECTION: &[Self] =
        &[Self::Length, Self::Turn, Self::Grade, Self::Bank, Self::Width, Self::Drop, Self::Surface, Self::Shape];

    /// Those that a thing has.
    pub fn of_thing(thing: Thing) -> &'static [Self] {
        match thing {
            Thing::Rock(_) => &[Self::Along, Self::Across, Self::RockSize],
            Thing::Kicker(_) => &[Self::Along, Self::Across, Self::KickerSize],
            Thing::Rail(_) => &[Self::Along, Self::Across, Self::RailLength],
            Thing::Coins(_) => &[Self::Along, Self::Across, Self::Count, Self::Spacing, Self::Height, Self::Slant],
            Thing::Tree(_) => &[Self::Along, Self::Across],
        }
    }

    pub fn is_of_a_thing(self) -> bool {
        self >= Self::Along
    }

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    /// Its value in a draft, for one of the sections and perhaps a thing.
    pub fn value(self, draft: &CourseDraft, section: &Section, thing: Option<Thing>) -> Fx {
        let (progress, offset) = thing.map(Thing::place).unwrap_or_default();
        match (self, thing) {
            (Self::Time, _) => Fx::int(draft.time.map_or(0, |time| time as i32 + 1)),
            (Self::Weather, _) => Fx::int(draft.weather.map_or(0, |weather| weather as i32 + 1)),
            (Self::Scenery, _) => Fx::from_bits(i64::from(draft.scenery) << Fx::FRACTION_BITS),
            (Self::Length, _) => section.length,
            (Self::Turn, _) => section.turn,
            (Self::Grade, _) => section.grade,
            (Self::Bank, _) => section.bank,
            (Self::Width, _) => section.width,
            (Self::Drop, _) => section.drop,
            (Self::Surface, _) => Fx::int(section.surface as i32),
            (Self::Shape, _) => Fx::int(section.shape as i32),
            (Self::Along, _) => progress,
            (Self::RockSize, Some(Thing::Rock(rock))) => Fx::int(rock.tier as i32),
            (Self::KickerSize, Some(Thing::Kicker(kicker))) => Fx::int(kicker.size as i32),
            (Self::RailLength, Some(Thing::Rail(rail))) => rail.length,
            (Self::Count, Some(Thing::Coins(row))) => Fx::int(row.count as i32),
            (Self::Spacing, Some(Thing::Coins(row))) => row.spacing,
            (Self::Height, Some(Thing::Coins(row))) => row.height,
            (Self::Slant, Some(Thing::Coins(row))) => row.last_offset - offset,
            _ => offset,
        }
    }

    /// Sets one of the course, or of the section at `index`.
    pub fn set(self, draft: &mut CourseDraft, index: usize, value: Fx) {
        let value = self.held(value);
        let word = value.floor() as usize;
        let section = &mut draft.sections[index];
        match self {
            Self::Time => draft.time = word.checked_sub(1).map(|time| TimeOfDay::ALL[time]),
            Self::Weather => draft.weather = word.checked_sub(1).map(|weather| Weather::ALL[weather]),
            Self::Scenery => draft.scenery = word as u32,
            Self::Turn => section.turn = value,
            Self::Grade => section.grade = value,
            Self::Bank => section.bank = value,
            Self::Width => section.width = value,
            Self::Drop => section.drop = value,
            Self::Surface => section.surface = SURFACES[word],
            Self::Shape => section.shape = SHAPES[word],
            _ => {}
        }
    }

    /// A thing with this setting at `value`.
    pub fn on_thing(self, mut thing: Thing, value: Fx) -> Thing {
        let value = self.held(value);
        let word = value.floor() as usize;
        let (progress, offset) = thing.place();
        match (self, &mut thing) {
            (Self::Along, _) => return thing.moved_to(value, offset),
            (Self::Across, _) => return thing.moved_to(progress, value),
            (Self::RockSize, Thing::Rock(rock)) => rock.tier = ROCK_SIZES[word],
            (Self::KickerSize, Thing::Kicker(kicker)) => kicker.size = KICKER_SIZES[word],
            (Self::RailLength, Thing::Rail(rail)) => rail.length = value,
            (Self::Count, Thing::Coins(row)) => row.count = word as u32,
            (Self::Spacing, Thing::Coins(row)) => row.spacing = value,
            (Self::Height, Thing::Coins(row)) => row.height = value,
            (Self::Slant, Thing::Coins(row)) => row.last_offset = offset + value,
            _ => {}
        }
        thing
    }

    /// The value that is `way` steps on. Words go round.
    pub fn stepped(self, value: Fx, way: i8) -> Fx {
        match self.describe().1 {
            Scale::Number(_, step, _) => snapped(self.held(value) + step * i32::from(way), step),
            Scale::Words(words) => Fx::int((value.floor() + i32::from(way)).rem_euclid(words.len() as i32)),
        }
    }

    /// The nearest value that it may have.
    pub fn held(self, value: Fx) -> Fx {
        match self.describe().1 {
            Scale::Number(range, ..) => value.min(*range.end()).max(*range.start()),
            Scale::Words(words) => Fx::int(value.floor().clamp(0, words.len() as i32 - 1)),
        }
    }

    pub fn text(self, value: Fx) -> String {
        let unit = match self.describe().1 {
            Scale::Number(_, _, unit) => unit,
            Scale::Words(words) => return words[value.floor() as usize].into(),
        };
        let has_sides = matches!(self, Self::Turn | Self::Across | Self::Slant);
        let (size, side) = match value.sign() {
            -1 if has_sides => (-value, " left"),
            1 if has_sides => (value, " right"),
            _ => (value, ""),
        };
        format!("{}{unit}{side}", format!("{size:.1?}").trim_end_matches(".0"))
    }

    fn describe(self) -> (&'static str, Scale) {
        use Scale::{Number, Words};
        let either_way = |most: Fx| -most..=most;
        match self {
            Self::Time => ("Time", Words(&["Any", "Morning", "Noon", "Golden", "Dusk", "Night"])),
            Self::Weather => ("Weather", Words(&["Any", "Clear", "Cloudy", "Snow"])),
            Self::Scenery => ("Scenery", Number(Fx::ZERO..=Fx::int(SCENERIES), Fx::ONE, "")),
            Self::Length => ("Length", Number(LENGTH, fx!(10), " m")),
            Self::Turn => ("Turn", Number(either_way(*TURN.end()), fx!(5), "°")),
            Self::Grade => ("Grade", Number(STEEPEST_CLIMB..=*GRADE.end(), Fx::ONE, "°")),
            Self::Bank => ("Bank", Number(BANK, fx!(5), "°")),
            Self::Width => ("Width", Number(WIDTH, fx!(2), " m")),
            Self::Drop => ("Step down", Number(DROP, Fx::ONE, " m")),
            Self::Surface => ("Surface", Words(&["Snow", "Powder", "Ice"])),
            Self::Shape => ("Shape", Words(&["Flat", "Pipe", "Ridge", "Moguls"])),
            Self::Along => ("Along", Number(Fx::ZERO..=*COURSE_LENGTH.end(), fx!(2), " m")),
            Self::Across => ("Across", Number(either_way(*WIDTH.end() / 2), Fx::ONE, " m")),
            Self::RockSize => ("Size", Words(&["Slab", "Low", "Boulder"])),
            Self::KickerSize => ("Size", Words(&["Small", "Medium", "Big"])),
            Self::RailLength => ("Length", Number(RAIL_LENGTH, fx!(5), " m")),
            Self::Count => ("Count", Number(Fx::ONE..=Fx::int(MAX_COINS as i32), Fx::ONE, "")),
            Self::Spacing => ("Spacing", Number(SPACING, Fx::ONE, " m")),
            Self::Height => ("Height", Number(HEIGHT, Fx::HALF, " m")),
            Self::Slant => ("Slant", Number(either_way(*WIDTH.end()), Fx::ONE, " m")),
        }
    }
}

/// The nearest multiple of `step`.
pub fn snapped(value: Fx, step: Fx) -> Fx {
    step * (value / step).round()
}
