//! The rows that choose a ground and a field of bots, alone or in a lobby.

use super::rows::{choice, field, fixed_choice};
use crate::choices::{RaceChoices, TypedSeed, cycle};
use crate::context::Context;
use crate::screen::{Next, TextField};
use crate::text::{capitalised, counted};
use powderline_net::GroundId;
use powderline_ports::isolated;
use powderline_sim::{GroundSpec, Length, MAX_RIDERS, Pilot};
use powderline_view::conditions::Conditions;
use powderline_view::ui::MenuRow;

/// The label of the field that takes a seed.
pub const SEED_FIELD: &str = "Mountain";
const CLOSE_RACING: &str = "Close racing";

/// Before the courses, a solo race is on one of the first three, and a room's on any.
const EVENTS: [GroundId; 5] =
    [GroundId::Mountain, GroundId::OpenSlope, GroundId::Derby, GroundId::Knockout, GroundId::Park];
const SOLO_GROUNDS: usize = 3;

/// A change to the choices. A number is a step back or on.
#[derive(Clone, Copy)]
pub enum RaceOption {
    Ground(i8),
    /// A room's ground, among which are the party events.
    Event(i8),
    /// From the shaped mountain to the open slope, or back.
    OtherMountain,
    TypeSeed,
    RandomSeed,
    Length(i8),
    Bots(i8),
    /// The bots of an event that needs at least one.
    Rivals(i8),
    Level(i8),
    CloseRacing,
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
            Self::Ground(step) => choices.ground = step_ground(&EVENTS[..SOLO_GROUNDS], choices.ground, step, context),
            Self::Event(step) => choices.ground = step_event(choices.ground, step, context),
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
            Self::CloseRacing => choices.close_racing = !choices.close_racing,
            Self::Level(step) => choices.level = cycle(&Pilot::LEVELS, choices.level, step),
        }
        Next::Stay
    }
}

impl RaceOptions<'_> {
    /// For a solo race. `wrap` makes a screen's own action of a change.
    pub fn rows<A>(&self, wrap: fn(RaceOption) -> A) -> Vec<MenuRow<A>> {
        let name = self.ground.map_or("", ground_name);
        let mut rows = vec![choice("Ground", name, |step| wrap(RaceOption::Ground(step)))];
        rows.extend(self.choices.ground.is_seeded().then(|| seed_row(self.choices, wrap)));
        rows.extend(self.has_length().then(|| length_row(self.choices, wrap)));
        rows.extend(self.bot_rows(wrap));
        rows.extend((self.choices.bots > 0).then(|| close_racing_row(self.choices, wrap)));
        rows
    }

    /// For a room's host. A cup chooses the ground and the mountain, and all its races have one length.
    pub fn hosts_rows<A>(&self, wrap: fn(RaceOption) -> A, is_cup: bool, context: &Context) -> Vec<MenuRow<A>> {
        let choices = self.choices;
        let name = event_name(choices.ground, self.ground, context);
        let mut rows = Vec::new();
        if is_cup {
            rows.push(fixed_choice("Event", name));
        } else {
            rows.push(choice("Event", name, |step| wrap(RaceOption::Event(step))));
            rows.extend(choices.ground.is_seeded().then(|| seed_row(choices, wrap)));
        }
        rows.extend((is_cup || self.has_length()).then(|| length_row(choices, wrap)));
        rows.push(close_racing_row(choices, wrap));
        rows.extend(self.bot_rows(wrap));
        rows
    }

    /// For a guest, who only reads them.
    pub fn fixed_rows<A>(&self, context: &Context) -> Vec<MenuRow<A>> {
        let choices = self.choices;
        let mut rows = vec![fixed_choice("Event", event_name(choices.ground, self.ground, context))];
        rows.extend(choices.ground.is_seeded().then(|| fixed_choice(SEED_FIELD, seed_and_light(&choices.seed))));
        rows.extend(self.has_length().then(|| fixed_choice("Length", choices.length)));
        rows.push(fixed_choice(CLOSE_RACING, on_or_off(choices.close_racing)));
        if self.bots_that_ride > 0 {
            rows.push(fixed_choice("Bots", counted(self.bots_that_ride, &format!("{} bot", choices.level.name()))));
        }
        rows
    }

    fn bot_rows<A>(&self, wrap: fn(RaceOption) -> A) -> Vec<MenuRow<A>> {
        let bots = match usize::from(self.choices.bots) {
            0 => "None".into(),
            chosen if chosen == self.bots_that_ride => chosen.to_string(),
            chosen => format!("{chosen}, with seats for {}", self.bots_that_ride),
        };
        let mut rows = vec![choice("Bots", bots, |step| wrap(RaceOption::Bots(step)))];
        rows.extend((self.choices.bots > 0).then(|| level_row(self.choices, wrap)));
        rows
    }

    fn has_length(&self) -> bool {
        let is_mountain = matches!(self.ground, Some(GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_)));
        is_mountain && self.choices.ground != GroundId::Knockout
    }
}

/// The event of a room that is `step` on from `present`.
pub fn step_event(present: GroundId, step: i8, context: &mut Context) -> GroundId {
    step_ground(&EVENTS, present, step, context)
}

/// What a room calls a race on `id`. `ground` names a course that is not among the player's own.
pub fn event_name(id: GroundId, ground: Option<&GroundSpec>, context: &Context) -> String {
    let name = match id {
        GroundId::Mountain => "Mountain race",
        GroundId::OpenSlope => "Open slope",
        GroundId::Derby => "The derby",
        GroundId::Knockout => "Knockout",
        GroundId::Park => "Trick contest",
        GroundId::Course(id) => {
            let listed = context.store.courses.get(id).map(|course| course.design.name.as_str());
            listed.or(ground.map(ground_name)).unwrap_or("A course, not here yet")
        }
    };
    isolated(name)
}

/// Steps through `seeded` and then the player's courses.
fn step_ground(seeded: &[GroundId], present: GroundId, step: i8, context: &mut Context) -> GroundId {
    context.load_courses();
    let courses = context.store.courses.all().iter().map(|course| GroundId::Course(course.id));
    let grounds: Vec<GroundId> = seeded.iter().copied().chain(courses).collect();
    cycle(&grounds, if grounds.contains(&present) { present } else { GroundId::Mountain }, step)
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

pub fn close_racing_row<A>(choices: &RaceChoices, wrap: fn(RaceOption) -> A) -> MenuRow<A> {
    choice(CLOSE_RACING, on_or_off(choices.close_racing), |_| wrap(RaceOption::CloseRacing))
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

fn seed_and_light(seed: &TypedSeed) -> String {
    format!("{seed}, {}", Conditions::of(seed.seed).time.name())
}
