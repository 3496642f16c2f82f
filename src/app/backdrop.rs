//! The bots who ride behind the menus, on the ground that the menu is about.

use crate::session::{SoloSession, TickClock};
use powderline_sim::tuning::{COUNTDOWN_TICKS, ticks};
use powderline_sim::{GroundSpec, Input, Length, Look, Pilot, RaceSetup, Seed};
use powderline_view::RaceView;

const RIDERS: u8 = 3;
/// They are first seen this long after their start, already at speed.
const HEAD_START_TICKS: u32 = COUNTDOWN_TICKS + ticks(5000);
const LONGEST_MENU_LENGTH: Length = Length::CHOICES[Length::CHOICES.len() - 1];

pub struct Backdrop {
    session: SoloSession,
    clock: TickClock,
}

/// Where they ride.
#[derive(Clone, PartialEq)]
pub struct BackdropGround {
    seed: Seed,
    ground: GroundSpec,
}

impl Backdrop {
    /// The first rider wears `look`. `id` tells this race from every other.
    pub fn new(id: u64, BackdropGround { seed, ground }: BackdropGround, look: Look, seconds: f64) -> Self {
        let rules = ground.race_rules();
        let setup = RaceSetup::new(seed, ground, rules);
        let mut session = SoloSession::unrecorded(id, setup.with_bots(RIDERS, Pilot::Hard));
        session.dress(look);
        // A course may be so short that the whole of it is ridden in that time.
        while session.race().tick() < HEAD_START_TICKS && session.race().runs()[0].ending().is_none() {
            session.tick(Input::AUTOPILOT);
        }
        Self { session, clock: TickClock::new(seconds) }
    }

    /// Rides on to the present, at a share of real time. On another ground, or at the finish, it begins again with the
    /// id that `new_id` gives.
    pub fn advance(
        &mut self,
        wanted: BackdropGround,
        look: Look,
        seconds: f64,
        speed: f32,
        new_id: impl FnOnce() -> u64,
    ) {
        if wanted != self.ground() || self.session.result().is_some() {
            *self = Self::new(new_id(), wanted, look, seconds);
        }
        self.session.dress(look);
        for _ in 0..self.clock.advance(seconds, (TickClock::FULL_PACE as f32 * speed) as u32) {
            self.session.tick(Input::AUTOPILOT);
        }
    }

    pub fn ground(&self) -> BackdropGround {
        let setup = self.session.setup();
        BackdropGround { seed: setup.seed, ground: setup.ground.clone() }
    }

    pub fn view(&self) -> RaceView<'_> {
        self.session.view(self.clock.between())
    }
}

impl BackdropGround {
    /// A mountain is the same at any length, so that choosing another does not start the ride again.
    pub fn new(seed: Seed, ground: &GroundSpec) -> Self {
        let ground = match ground {
            GroundSpec::Mountain(_) => GroundSpec::Mountain(LONGEST_MENU_LENGTH),
            GroundSpec::OpenSlope(_) => GroundSpec::OpenSlope(LONGEST_MENU_LENGTH),
            other => other.clone(),
        };
        Self { seed, ground }
    }

    pub fn mountain(seed: Seed) -> Self {
        Self { seed, ground: GroundSpec::Mountain(LONGEST_MENU_LENGTH) }
    }
}
