//! Follows bots down whole runs, and checks what the cameras keep in the picture and keep out of.
//!
//! A picture depends on the screen only through its shape, so each shape here stands for every size of it.

mod broadcast;
mod chase;
mod clearance;

use super::{Camera, FollowCamera, FollowSettings, Followed, Framing, Subject};
use crate::math::{radians, vector, world_position};
use glam::DVec3;
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{
    BuiltGround, EventKind, Ground, GroundSpec, Input, Length, MAX_RIDERS, Pilot, Race, RaceSetup, Rider, Seed, step,
};
use std::collections::BTreeSet;
use std::fmt;

const WIDE: f32 = 3840.0 / 2160.0;
const TALL_PHONE: f32 = 390.0 / 843.0;
const SMALL_PHONE: f32 = 320.0 / 568.0;
const ULTRAWIDE: f32 = 3440.0 / 1440.0;
/// Wide and upright by turns.
const ASPECTS: [f32; 4] = [WIDE, TALL_PHONE, ULTRAWIDE, SMALL_PHONE];
/// The rides are filmed at 30 frames a second, at which the camera has less chance to react than at 60.
const TICKS_A_FRAME: u32 = 2;

/// A race that is being filmed.
struct Ride {
    seed: Seed,
    built: BuiltGround,
    race: Race,
    settings: FollowSettings,
    seat: usize,
    follower: FollowCamera,
    /// The last place that the rider was in or, on a ground that has none, its name.
    place: &'static str,
    /// Whether this frame is the first after the rider was put back on the run.
    was_reset: bool,
}

impl Ride {
    fn new(ground: GroundSpec, seed: u64, pilots: &[Pilot], aspect: f32) -> Self {
        let seed = Seed(seed);
        let place = if ground == GroundSpec::Derby { "course" } else { "slope" };
        let built = ground.build(seed);
        let rules = ground.race_rules();
        let race = RaceSetup::new(seed, ground, rules).with_pilots(pilots).start(&built);
        let settings = FollowSettings::plain(Framing::Chase, aspect);
        Self { seed, built, race, settings, seat: 0, follower: FollowCamera::default(), place, was_reset: false }
    }

    fn on_mountain(seed: u64, pilots: &[Pilot], aspect: f32) -> Self {
        Self::new(GroundSpec::Mountain(Length::default()), seed, pilots, aspect)
    }

    /// Moves the race and the camera on by one frame.
    fn advance(&mut self, ticks: u32) {
        let events = self.race.events().count();
        for _ in 0..ticks {
            step(&mut self.race, self.built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        let rider = *self.rider();
        if let BuiltGround::Mountain(mountain) = &self.built
            && let Some(place) = mountain.terrain().place_at(rider.position.z)
        {
            self.place = place.kind.id();
        }
        let mut fresh = self.race.events().since(events);
        self.was_reset = fresh.any(|event| event.kind() == EventKind::Reset && event.rider() == self.seat);
        if self.was_reset {
            self.follower.cut();
        }
        let ground = self.built.ground();
        let followed = Followed::new(self.subject(), &self.race, self.seat, ground);
        self.follower.follow(followed, ground, self.settings, ticks as f32 / 60.0);
    }

    /// Checks every frame as far as the finish.
    fn film(&mut self, mut check: impl FnMut(&Self)) {
        while self.race.runs()[self.seat].ending().is_none() && !self.race.is_over() {
            self.advance(TICKS_A_FRAME);
            check(self);
        }
    }

    fn ground(&self) -> &dyn Ground {
        self.built.ground()
    }

    fn camera(&self) -> &Camera {
        &self.follower.camera
    }

    fn rider(&self) -> &Rider {
        &self.race.riders()[self.seat]
    }

    fn subject(&self) -> Subject {
        let rider = self.rider();
        Subject { position: self.position(), velocity: vector(rider.velocity), heading: radians(rider.course) }
    }

    fn position(&self) -> DVec3 {
        world_position(self.rider().position)
    }

    fn shows(&self, position: DVec3) -> bool {
        is_in_picture(self.camera(), position)
    }
}

/// Says which moment a failure is of.
impl fmt::Display for Ride {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let FollowSettings { framing, aspect, .. } = self.settings;
        write!(out, "in {}, {:?}, tick {}, {framing:?} at {aspect:.2}", self.place, self.seed, self.race.tick())
    }
}

/// Chases the pilots in turn down shaped mountains, open slopes and courses, on each shape of screen. Every kind of
/// place is met both on a wide screen and on an upright one.
fn chase_on_every_ground(pilots: &[Pilot], mut check: impl FnMut(&Ride)) {
    let grounds = [
        (GroundSpec::Mountain(Length::default()), 24),
        (GroundSpec::OpenSlope(Length::default()), 12),
        (GroundSpec::Derby, 12),
    ];
    let mut met = BTreeSet::new();
    for (ground, rides) in grounds {
        for index in 0..rides {
            let pilot = pilots[index / ASPECTS.len() % pilots.len()];
            let aspect = ASPECTS[index % ASPECTS.len()];
            Ride::new(ground.clone(), index as u64, &[pilot], aspect).film(|ride| {
                met.insert((ride.place, aspect > 1.0));
                check(ride);
            });
        }
    }
    assert_eq!(met.len(), 2 * (PlaceKind::all().count() + 2));
}

fn is_in_picture(camera: &Camera, position: DVec3) -> bool {
    camera.project(position).is_some_and(|at| (at - 0.5).abs().max_element() < 0.5)
}

/// The value that a `share` of the others are under.
fn quantile(values: &mut [f32], share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    values[((values.len() - 1) as f32 * share) as usize]
}
