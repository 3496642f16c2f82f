//! The tour: a lesson and twenty stops in rising order, each with three goals.
//!
//! Goals are judged here, from a race's state and its events. The simulation knows nothing of them.

mod goal;
mod judge;
mod lesson;
mod progress;
mod stops;
mod tally;

pub use goal::Goal;
pub use judge::Judge;
pub use lesson::Move;
pub use progress::Progress;
pub use stops::STOPS;

use powderline_assets::{LESSON, STAGES};
use powderline_sim::course::CourseDesign;
use powderline_sim::{BOT_NAMES, GroundSpec, Length, Look, Name, Pilot, RaceSetup, RiderSetup, Rules, Seed};

pub const GOALS_PER_STOP: usize = 3;

/// One ride of the tour.
pub struct Stop {
    /// Names it in stored files, so it never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// What it is about, in a sentence.
    pub idea: &'static str,
    seed: u32,
    venue: Venue,
    rivals: &'static [Rival],
    /// The easiest is first. Each is stored by its position.
    pub goals: [Goal; GOALS_PER_STOP],
}

/// What a stop is ridden on, and by which rules.
#[derive(Clone, Copy, PartialEq)]
enum Venue {
    Lesson,
    /// The seed's mountain, for this many metres.
    Mountain(u32),
    /// The stage with this number, counted from 1. A wipeout costs only time.
    Stage(usize),
    /// The same, where a wipeout ends the run.
    SuddenDeath(usize),
    Park,
    Derby,
    Avalanche,
    Knockout,
}

/// A bot: its place among the house's names and looks, and how it rides.
type Rival = (u8, Pilot);

impl Stop {
    /// Its race, with the player in the first seat.
    pub fn setup(&self, name: Name, look: Look) -> RaceSetup {
        let course = |text| GroundSpec::Course(CourseDesign::from_json(text).expect("it is built in").into());
        let (ground, rules) = match self.venue {
            Venue::Lesson => (course(LESSON), Rules::RACE),
            Venue::Mountain(metres) => {
                let length = Length::try_from(metres).expect("a stop's length is in range");
                (GroundSpec::Mountain(length), Rules::RACE.with_close_racing(!self.rivals.is_empty()))
            }
            Venue::Stage(number) => (course(STAGES[number - 1]), Rules::RACE),
            Venue::SuddenDeath(number) => (course(STAGES[number - 1]), Rules::STAGE),
            Venue::Park => (GroundSpec::Park, Rules::TRICK_CONTEST),
            Venue::Derby => (GroundSpec::Derby, Rules::DERBY),
            Venue::Avalanche => (GroundSpec::WHOLE_MOUNTAIN, Rules::ENDLESS),
            Venue::Knockout => (GroundSpec::WHOLE_MOUNTAIN, Rules::KNOCKOUT.with_close_racing(true)),
        };
        let mut setup = RaceSetup::new(Seed(self.seed.into()), ground, rules).with_player(name, look);
        for &(house, pilot) in self.rivals {
            let name = BOT_NAMES[usize::from(house)].parse().expect("the bots' names are short");
            setup.riders.push(RiderSetup { name, look: Look::HOUSE[usize::from(house)], pilot, human: false });
        }
        setup
    }

    pub fn is_lesson(&self) -> bool {
        self.venue == Venue::Lesson
    }

    /// What one of its goals asks for, in words.
    pub fn describe(&self, goal: Goal, miles: bool) -> String {
        let chief_rival = self.rivals.first().map_or("", |&(house, _)| BOT_NAMES[usize::from(house)]);
        goal.text(chief_rival, miles)
    }
}
