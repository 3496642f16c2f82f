//! The rows that choose a ground and a field of bots, alone or in a lobby.

use super::rows::{choice, field, fixed_choice};
use crate::choices::{RaceChoices, TypedSeed, cycle};
use crate::context::Context;
use crate::screen::{Next, TextField};
use crate::text::{capitalised, counted};
use powderline_net::GroundId;
use powderline_sim::{GroundSpec, Length, MAX_RIDERS, Pilot};
use powderline_view::conditions::Conditions;
use powderline_view::ui::MenuRow;

/// The label of the field that takes a seed.
pub const SEED_FIELD: &str = "Mountain";

/// A change to the choices. A number is a step back or on.
#[derive(Clone, Copy)]
pub enum RaceOption {
    Ground(i8),
    /// From the shaped mountain to the open slope, or back.
    OtherMountain,
    TypeSeed,
    RandomSeed,
    Length(i8),
    Bots(i8),
    /// The bots of an event that needs at least one.
    Rivals(i8),
    Level(i8),
}

/// The choices, with what is known of the race that they make.
pub struct RaceOptions<'a> {
    pub choices: &'a RaceChoices,
    /// `None` for a course that has not arrived.
    pub ground: Option<&'a GroundSpec>,
    /// How many of the chosen bots there are seats for.
    pub bots_that_ride: usize,
}

impl RaceOption {
    pub fn apply(self, choices: &mut RaceChoices, context: &mut Context) -> Next {
        match self {
            Self::Ground(step) => {
                context.load_courses();
                let courses = context.store.courses.all().iter().map(|course| GroundId::Course(course.id));
                let grounds: Vec<GroundId> =
                    [GroundId::Mountain, GroundId::OpenSlope, GroundId::Derby].into_iter().chain(courses).collect();
                let present = if grounds.contains(&choices.ground) { choices.ground } else { GroundId::Mountain };
                choices.ground = cycle(&grounds, present, step);
            }
            Self::OtherMountain if choices.ground == GroundId::OpenSlope => choices.ground = GroundId::Mountain,
            Self::OtherMountain => choices.ground = GroundId::OpenSlope,
            Self::TypeSeed => {
                let question = "Any word or number picks a mountain";
                return Next::Edit(TextField { label: SEED_FIELD, question, text: String::new() });
            }
            Self::RandomSeed => choices.seed = TypedSeed::random((context.random)()),
            Self::Length(step) => choices.length = cycle(&Length::CHOICES, choices.length, step),
            Self::Bots(step) => {
                choices.bots = (i32::from(choices.bots) + i32::from(step)).rem_euclid(MAX_RIDERS as i32) as u8
            }
            Self::Rivals(step) => {
                let counts: Vec<u8> = (1..MAX_RIDERS as u8).collect();
                choices.bots = cycle(&counts, choices.bots.max(1), step);
            }
            Self::Level(step) => choices.level = cycle(&Pilot::LEVELS, choices.level, step),
        }
        Next::Stay
    }
}

impl RaceOptions<'_> {
    /// For whoever may change them. `wrap` makes a screen's own action of a change.
    pub fn rows<A>(&self, wrap: fn(RaceOption) -> A) -> Vec<MenuRow<A>> {
        let choices = self.choices;
        let mut rows = vec![choice("Ground", self.ground_name(), |step| wrap(RaceOption::Ground(step)))];
        if self.is_seeded() {
            rows.push(seed_row(choices, wrap));
        }
        if let Some(GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_)) = self.ground {
            rows.push(length_row(choices, wrap));
        }
        let bots = match usize::from(choices.bots) {
            0 => "None".into(),
            chosen if chosen == self.bots_that_ride => chosen.to_string(),
            chosen => format!("{chosen}, with seats for {}", self.bots_that_ride),
        };
        rows.push(choice("Bots", bots, |step| wrap(RaceOption::Bots(step))));
        if choices.bots > 0 {
            rows.push(level_row(choices, wrap));
        }
        rows
    }

    /// For a guest, who only reads them.
    pub fn fixed_rows<A>(&self) -> Vec<MenuRow<A>> {
        let mut race = match self.ground {
            Some(GroundSpec::Mountain(length)) => length.to_string(),
            Some(GroundSpec::OpenSlope(length)) => format!("Open slope, {length}"),
            _ => self.ground_name().into(),
        };
        if self.bots_that_ride > 0 {
            race += &format!(", {}", counted(self.bots_that_ride, &format!("{} bot", self.choices.level.name())));
        }
        let mountain = self.is_seeded().then(|| fixed_choice(SEED_FIELD, seed_and_light(&self.choices.seed)));
        mountain.into_iter().chain([fixed_choice("Race", race)]).collect()
    }

    /// Whether the seed shapes the ground.
    pub fn is_seeded(&self) -> bool {
        !matches!(self.ground, None | Some(GroundSpec::Course(_)))
    }

    fn ground_name(&self) -> &str {
        self.ground.map_or("A course, not here yet", ground_name)
    }
}

pub fn ground_name(ground: &GroundSpec) -> &str {
    match ground {
        GroundSpec::Mountain(_) => "Shaped mountain",
        GroundSpec::OpenSlope(_) => "Open slope",
        GroundSpec::Park => "The park",
        GroundSpec::Derby => "The derby",
        GroundSpec::Course(design) => &design.name,
    }
}

/// Says which of a seed's two mountains a run was on, if it was on either.
pub fn mountain_row<A>(ground: &GroundSpec) -> Option<MenuRow<A>> {
    let is_mountain = matches!(ground, GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_));
    is_mountain.then(|| MenuRow::fact("Ground", ground_name(ground)))
}

pub fn seed_row<A>(choices: &RaceChoices, wrap: fn(RaceOption) -> A) -> MenuRow<A> {
    field(SEED_FIELD, seed_and_light(&choices.seed), wrap(RaceOption::TypeSeed))
}

pub fn length_row<A>(choices: &RaceChoices, wrap: fn(RaceOption) -> A) -> MenuRow<A> {
    choice("Length", choices.length, |step| wrap(RaceOption::Length(step)))
}

pub fn level_row<A>(choices: &RaceChoices, wrap: fn(RaceOption) -> A) -> MenuRow<A> {
    choice("Their level", capitalised(choices.level.name()), |step| wrap(RaceOption::Level(step)))
}

fn seed_and_light(seed: &TypedSeed) -> String {
    format!("{seed}, {}", Conditions::of(seed.seed).time.name())
}
