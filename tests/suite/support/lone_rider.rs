//! One rider, driven a tick at a time.

use super::{fixed, hold, metres, real, start};
use powderline_sim::rider::RiderMode;
use powderline_sim::*;

/// One rider, dropped in at speed, with all that has happened to them.
pub struct LoneRider<'a> {
    pub ground: &'a dyn Ground,
    pub race: Race,
    pub events: Vec<Event>,
}

impl<'a> LoneRider<'a> {
    pub fn new(ground: &'a dyn Ground, from: Vec2, degrees: f64, speed: f64) -> Self {
        Self::piloted(ground, Pilot::Idle, Rider::moving(ground, from, fixed(degrees / 360.0), fixed(speed)))
    }

    pub fn piloted(ground: &'a dyn Ground, pilot: Pilot, rider: Rider) -> Self {
        let seed = Seed(rider.footing.height.bits().cast_unsigned());
        let mut race = Race::new(ground, seed, metres(Length::MAX), &[pilot]);
        race.drop_in(ground, 0, rider);
        Self { ground, race, events: Vec::new() }
    }

    /// Alone at the countdown on a ground.
    pub fn starting(spec: &GroundSpec, built: &'a BuiltGround, pilot: Pilot) -> Self {
        Self { ground: built.ground(), race: start(spec, built, Seed(0), &[pilot]), events: Vec::new() }
    }

    pub fn run(&self) -> &Run {
        &self.race.runs()[0]
    }

    pub fn track(&self) -> TrackPosition {
        self.ground.track(self.rider().position.level())
    }

    pub fn rider(&self) -> &Rider {
        &self.race.riders()[0]
    }

    pub fn speed(&self) -> f64 {
        real(self.rider().speed())
    }

    pub fn degrees(&self) -> f64 {
        real(self.rider().course) * 360.0
    }

    pub fn tick(&mut self, input: Input) {
        let seen = self.race.events().count();
        step(&mut self.race, self.ground, &[input; MAX_RIDERS]);
        self.events.extend(self.race.events().since(seen));
    }

    pub fn hold(&mut self, input: Input, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.tick(input);
        }
        self
    }

    /// Holds `input` until `done`, and returns the ticks that took.
    #[track_caller]
    pub fn until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..3600 {
            if done(self) {
                return ticks;
            }
            self.tick(input);
        }
        panic!("still waiting after a minute: {:?}", self.rider());
    }

    /// Holds `input` until the rider is out of the air.
    pub fn land(&mut self, input: Input) -> u32 {
        self.until(input, |lone| lone.rider().mode() != RiderMode::Air)
    }

    /// Pops a full jump.
    pub fn jump(&mut self) -> &mut Self {
        self.hold(hold(&[Button::Jump]), 32).hold(Input::NONE, 1)
    }

    /// Changes the rider in mid-run.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Rider)) -> &mut Self {
        let mut rider = *self.rider();
        change(&mut rider);
        self.race.drop_in(self.ground, 0, rider);
        self
    }

    pub fn all(&self, kind: EventKind) -> Vec<Event> {
        self.events.iter().copied().filter(|event| event.kind() == kind).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.all(kind).len()
    }
}
