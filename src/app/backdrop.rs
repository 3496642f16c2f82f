//! The bots who ride behind the title and the lobby.

use crate::session::{SoloSession, TickClock};
use powderline_sim::tuning::{COUNTDOWN_TICKS, ticks};
use powderline_sim::{GroundSpec, Input, Length, Look, Pilot, RaceSetup, Rules, Seed};
use powderline_view::RaceView;

const RIDERS: u8 = 3;
/// They are first seen this long after their start, already at speed.
const HEAD_START_TICKS: u32 = COUNTDOWN_TICKS + ticks(5000);
const LONGEST_MENU_LENGTH: Length = Length::CHOICES[Length::CHOICES.len() - 1];

pub struct Backdrop {
    session: SoloSession,
    clock: TickClock,
}

impl Backdrop {
    /// The first rider wears `look`. `id` tells this race from every other.
    pub fn new(id: u64, seed: Seed, look: Look, seconds: f64) -> Self {
        let setup = RaceSetup::new(seed, GroundSpec::Mountain(LONGEST_MENU_LENGTH), Rules::RACE);
        let mut session = SoloSession::unrecorded(id, setup.with_bots(RIDERS, Pilot::Hard));
        session.dress(look);
        for _ in 0..HEAD_START_TICKS {
            session.tick(Input::AUTOPILOT);
        }
        Self { session, clock: TickClock::new(seconds) }
    }

    /// Rides on to the present. On another seed, or at the finish, it begins again with the id that `new_id` gives.
    pub fn advance(&mut self, seed: Seed, look: Look, seconds: f64, new_id: impl FnOnce() -> u64) {
        if self.session.setup().seed != seed || self.session.result().is_some() {
            *self = Self::new(new_id(), seed, look, seconds);
        }
        self.session.dress(look);
        for _ in 0..self.clock.advance(seconds, TickClock::FULL_PACE) {
            self.session.tick(Input::AUTOPILOT);
        }
    }

    pub fn view(&self) -> RaceView<'_> {
        self.session.view(self.clock.between())
    }
}
