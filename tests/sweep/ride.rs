//! One rider alone on a ground, stepped a tick at a time.

use crate::measures::{metres, real};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Event, EventKind, Fx, Ground, Input, MAX_RIDERS, Mountain, Pilot, Race, Rider, Seed, step};

/// The length of the race on which the aims are set.
pub const RACE_METRES: u32 = 2000;
pub const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;

#[derive(Clone, Copy)]
pub struct Ride<'a> {
    pub ground: &'a dyn Ground,
    pub race: Race,
    /// How many events there had been before the last tick.
    earlier_events: u64,
}

impl<'a> Ride<'a> {
    /// A race of the usual length, at "go".
    pub fn new(ground: &'a dyn Ground, seed: Seed, pilot: Pilot) -> Self {
        Self::at_go(ground, Race::new(ground, seed, metres(RACE_METRES), &[pilot]))
    }

    /// Lets the race's own pilot wait out what is left of the countdown.
    pub fn at_go(ground: &'a dyn Ground, race: Race) -> Self {
        let mut ride = Self { ground, race, earlier_events: 0 };
        while ride.race.tick() < COUNTDOWN_TICKS {
            ride.step(Input::AUTOPILOT);
        }
        ride
    }

    pub fn step(&mut self, input: Input) {
        self.earlier_events = self.race.events().count();
        step(&mut self.race, self.ground, &[input; MAX_RIDERS]);
    }

    /// Lets the pilot ride to the end, and gives the [`seconds`](Self::seconds).
    pub fn ride_out(mut self) -> f64 {
        while self.is_running() {
            self.step(Input::AUTOPILOT);
        }
        self.seconds()
    }

    pub fn rider(&self) -> &Rider {
        &self.race.riders()[0]
    }

    pub fn depth(&self) -> Fx {
        self.rider().position.z
    }

    pub fn is_running(&self) -> bool {
        !self.race.is_over() && !self.has_finished()
    }

    pub fn has_finished(&self) -> bool {
        self.race.runs()[0].finish().is_some()
    }

    pub fn wipeouts(&self) -> f64 {
        f64::from(self.race.runs()[0].wipeouts)
    }

    /// The finishing time, or else the time since "go". A rider who never finishes is charged the race's limit.
    pub fn seconds(&self) -> f64 {
        let so_far = f64::from(self.race.tick() - COUNTDOWN_TICKS);
        self.race.runs()[0].finish().map_or(so_far, real) * TICK_SECONDS
    }

    /// Whether the last tick had an event of this kind.
    pub fn just_had(&self, kind: EventKind) -> bool {
        self.race.events().since(self.earlier_events).map(Event::kind).any(|had| had == kind)
    }
}

/// The place at a depth, and how many metres into it that is. Between places, it is the link after the last one.
pub fn whereabouts(mountain: &Mountain, depth: Fx) -> (String, i32) {
    const LONGEST_LINK: Fx = Fx::int(400);
    let places = mountain.terrain().places((depth - LONGEST_LINK).max(Fx::ZERO), depth.max(Fx::ZERO));
    match places.iter().rfind(|place| place.from <= depth) {
        Some(place) if depth < place.to => (place.kind.id().into(), (depth - place.from).floor()),
        Some(place) => (format!("after {}", place.kind.id()), (depth - place.to).floor()),
        None => ("start".into(), depth.floor()),
    }
}
