//! The lesson: it asks for one move at a time, and comes back to any that the player has let pass.

use crate::hints::{BOOST_WORTH_SPENDING, what_to_press};
use crate::text::capitalised;
use powderline_ports::{Bindings, Control, Device};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{CARVE_EDGE, CLEAN_CARVE_SKID, ticks};
use powderline_sim::{Button, Event, EventKind, Fx, Ground, Rider, SnowFlag};
use powderline_view::ui::{GoalLine, GoalState};

/// A move that has been done stays on show for this long, before the next is asked for.
const PRAISE_TICKS: u32 = ticks(1500);
/// A move that has not been done in this long is left for later.
const PATIENCE_TICKS: u32 = ticks(20_000);
/// For how long each control must be held, in all.
const STEER_TICKS: u32 = ticks(150);
const EDGE_TICKS: u32 = ticks(600);
const TUCK_TICKS: u32 = ticks(2000);
const BRAKE_TICKS: u32 = ticks(400);
const BOOST_TICKS: u32 = ticks(200);

/// What the lesson teaches, in order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Move {
    #[default]
    Steer,
    Carve,
    Tuck,
    Brake,
    Pop,
    Spin,
    Grab,
    Land,
    Boost,
}

#[derive(Default)]
pub(crate) struct Lesson {
    done: [bool; Move::ALL.len()],
    current: Move,
    /// Ticks since the current move was asked for, or since it was done.
    waited: u32,
    /// The last move that has yet been asked for. Any up to it counts whenever it is done.
    furthest: usize,
    /// Ticks for which the control of each move has been held since it was first asked for.
    held: [u32; Move::ALL.len()],
    /// Steering has two controls, and this is the other.
    held_right: u32,
}

impl Move {
    pub const ALL: [Self; 9] =
        [Self::Steer, Self::Carve, Self::Tuck, Self::Brake, Self::Pop, Self::Spin, Self::Grab, Self::Land, Self::Boost];

    pub fn word(self) -> &'static str {
        ["steer", "carve", "tuck", "brake", "pop", "spin", "grab", "land", "boost"][self as usize]
    }
}

impl Lesson {
    pub fn has_done(&self, step: Move) -> bool {
        self.done[step as usize]
    }

    pub fn asked(&self) -> Option<Move> {
        Some(self.current).filter(|&step| !self.has_done(step))
    }

    /// Takes one tick, with the player's own events in it.
    pub fn follow(&mut self, rider: &Rider, events: &[Event]) {
        self.waited += 1;
        for &step in &Move::ALL[..=self.furthest] {
            if !self.has_done(step) && self.is_done_by(step, rider, events) {
                self.done[step as usize] = true;
                if step == self.current {
                    self.waited = 0;
                }
            }
        }
        let wait = if self.asked().is_some() { PATIENCE_TICKS } else { PRAISE_TICKS };
        let mut later = (1..Move::ALL.len()).map(|ahead| Move::ALL[(self.current as usize + ahead) % Move::ALL.len()]);
        if self.waited >= wait
            && let Some(next) = later.find(|&step| !self.has_done(step))
        {
            self.current = next;
            self.furthest = self.furthest.max(next as usize);
            self.waited = 0;
        }
    }

    /// The current move, as a goal on the HUD.
    pub fn line(&self) -> GoalLine {
        let done = self.done.iter().filter(|&&is_done| is_done).count();
        GoalLine {
            text: capitalised(self.current.word()),
            figure: format!("{done}/{}", Move::ALL.len()),
            state: if self.asked().is_some() { GoalState::Open } else { GoalState::Met },
            is_held: false,
        }
    }

    /// What to do now, in terms of the player's own controls.
    pub fn instruction(&self, rider: &Rider, ground: &dyn Ground, device: Device, bindings: &Bindings) -> String {
        let here = ground.track(rider.position.level());
        if ground.lane(here.progress).is_some_and(|lane| here.offset.abs() > lane.half_width) {
            return format!(
                "It is slow by the fence. Steer {}.",
                if here.offset > Fx::ZERO { "left" } else { "right" }
            );
        }
        let Some(step) = self.asked() else {
            let is_finished = !self.done.contains(&false);
            return if is_finished { "That is every move. Play until the line." } else { "Well done." }.into();
        };
        let [left, right, tuck, brake, jump, grab, boost] = [
            Control::Left,
            Control::Right,
            Control::Tuck,
            Control::Brake,
            Control::Jump,
            Control::Grab,
            Control::Boost,
        ]
        .map(|control| what_to_press(control, device, bindings));
        match (step, device) {
            (Move::Steer, Device::Touch) => "Put a finger anywhere. Drag it left, and then right.".into(),
            (Move::Steer, Device::Pad) => "Push the left stick to the left, and then to the right.".into(),
            (Move::Steer, _) => format!("Steer left with {left}, and right with {right}."),
            (Move::Carve, Device::Keyboard) => "Carve round the bend: keep tapping into it, all the way.".into(),
            (Move::Carve, _) => "Carve round the bend: lean gently into it, all the way.".into(),
            (Move::Tuck, Device::Touch) => "Drag up and hold, to tuck for speed.".into(),
            (Move::Tuck, _) => format!("Hold {tuck} to tuck for speed."),
            (Move::Brake, Device::Touch) => "Drag down to brake.".into(),
            (Move::Brake, _) => format!("Hold {brake} to brake."),
            (Move::Pop, Device::Touch) => "Hold a second finger down, and lift it to jump.".into(),
            (Move::Pop, _) => format!("Hold {jump}, and let go to jump."),
            (Move::Spin, Device::Keyboard) => format!("Jump, and press {left} or {right} in the air to spin."),
            (Move::Spin, _) => "Jump, and steer in the air to spin.".into(),
            (Move::Grab, Device::Touch) => "Jump, and hold a second finger down in the air.".into(),
            (Move::Grab, _) => format!("Jump, and hold {grab} in the air to grab."),
            (Move::Land, _) => "Spin or grab off a kicker. Let go early, to land it clean.".into(),
            (Move::Boost, _) if rider.tricks.boost < BOOST_WORTH_SPENDING && !rider.is(Flag::Boosting) => {
                "Do a trick off a kicker, to fill the meter.".into()
            }
            (Move::Boost, Device::Touch) => "Your tricks have earned boost. Hold the Boost button.".into(),
            (Move::Boost, _) => format!("Your tricks have earned boost. Hold {boost}."),
        }
    }

    fn is_done_by(&mut self, step: Move, rider: &Rider, events: &[Event]) -> bool {
        let is_on_snow = matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop);
        let had = |kind| events.iter().any(|event| event.kind() == kind);
        let trick = events.iter().find(|event| event.kind() == EventKind::Trick);
        let mut hold = |is_held: bool, needed: u32| {
            self.held[step as usize] += u32::from(is_held && is_on_snow);
            self.held[step as usize] >= needed
        };
        match step {
            Move::Steer => {
                self.held_right += u32::from(rider.held.steer_steps() > 0);
                hold(rider.held.steer_steps() < 0, STEER_TICKS) && self.held_right >= STEER_TICKS
            }
            // The race pays only for a carve at speed and in one piece. A learner may add theirs up.
            Move::Carve => {
                let bends = if rider.edge > Fx::ZERO { SnowFlag::BendsRight } else { SnowFlag::BendsLeft };
                let is_clean = rider.edge.abs() > CARVE_EDGE && rider.skid.abs() <= CLEAN_CARVE_SKID;
                hold(is_clean && rider.footing.is(bends), EDGE_TICKS)
            }
            Move::Tuck => hold(rider.held.holds(Button::Tuck), TUCK_TICKS),
            Move::Brake => hold(rider.held.holds(Button::Brake), BRAKE_TICKS),
            Move::Pop => had(EventKind::Jump),
            Move::Spin => trick.is_some_and(|event| event.trick.half_turns != 0),
            Move::Grab => trick.is_some_and(|event| event.trick.grab().is_some()),
            Move::Land => had(EventKind::Air) && trick.is_some_and(|event| event.grade() <= LandingGrade::Clean),
            Move::Boost => hold(rider.is(Flag::Boosting), BOOST_TICKS),
        }
    }
}
