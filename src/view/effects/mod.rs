//! What riding does to the snow, and what the sky adds: trails, spray, sparks, snowfall and the avalanche.

pub(crate) mod avalanche;
mod bursts;
mod contact;
mod emitters;
mod particles;
mod puffs;
mod snowfall;
mod spindrift;
#[cfg(test)]
mod tests;
mod trail;

use crate::Quality;
use crate::camera::Subject;
use crate::conditions::Daylight;
use crate::math::on_snow;
use crate::rider::RiderAnimator;
use crate::scene::DrawList;
use contact::BoardContact;
use emitters::SprayEmitter;
use glam::{DVec3, Quat, Vec3};
use particles::ParticleSystem;
use powderline_sim::{Event, Ground, MAX_RIDERS, Rider};
use trail::{Sheen, Trail};

/// The effects that are remembered from frame to frame.
#[derive(Default)]
pub(crate) struct Effects {
    /// By seat.
    trails: [Trail; MAX_RIDERS],
    sprays: [SprayEmitter; MAX_RIDERS],
    particles: ParticleSystem,
    seconds: f64,
}

/// The rider whom the camera follows, whose way spray must not hide.
pub(crate) struct Viewer {
    pub seat: usize,
    pub rider: DVec3,
    /// The level unit vector of their travel.
    pub heading: Vec3,
    /// The snow that they are looking at, to steer by.
    pub ahead: DVec3,
    /// It draws flakes and sparks out into streaks.
    pub eye_velocity: Vec3,
    /// Whether the other riders' tracks are quicker snow for them.
    pub tracks_are_quick: bool,
}

impl Viewer {
    pub fn new(seat: usize, subject: Subject, ground: &dyn Ground) -> Self {
        const SECONDS_AHEAD: f32 = 2.0;
        let ahead = on_snow(ground, subject.position + (subject.velocity * SECONDS_AHEAD).as_dvec3());
        let heading = Quat::from_rotation_y(subject.heading) * Vec3::Z;
        Self { seat, rider: subject.position, heading, ahead, eye_velocity: subject.velocity, tracks_are_quick: false }
    }
}

impl Effects {
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        self.particles.advance(seconds);
    }

    /// Marks the snow under one rider, and throws it. `density` scales the number of particles.
    pub fn follow(&mut self, seat: usize, animator: &RiderAnimator, rider: &Rider, density: f32, seconds: f32) {
        let contact = BoardContact::new(animator, rider);
        self.trails[seat].extend(&contact);
        self.sprays[seat].emit(&mut self.particles, &contact, rider, density, seconds);
    }

    /// Adds the burst of particles that goes with an event, if any does.
    pub fn react(&mut self, event: &Event, animator: &RiderAnimator, rider: &Rider, density: f32) {
        bursts::burst(&mut self.particles, event, &BoardContact::new(animator, rider), density);
    }

    pub fn queue(&self, list: &mut DrawList, viewer: &Viewer) {
        /// The clock of the sheen wraps after this many seconds, so that an `f32` keeps its precision.
        const CLOCK_WRAP: f64 = 1000.0;
        let slick = Sheen::Slick((self.seconds % CLOCK_WRAP) as f32);
        for (seat, trail) in self.trails.iter().enumerate() {
            let is_own = seat == viewer.seat;
            trail.queue_groove(list, if viewer.tracks_are_quick && !is_own { slick } else { Sheen::Matt });
            if is_own || list.quality > Quality::Low {
                trail.queue_lips(list);
            }
        }
        self.particles.queue(list, viewer);
        spindrift::queue(list, self.seconds);
        snowfall::queue(list, self.seconds, viewer.eye_velocity);
    }
}

/// The colour of snow in the air, which is a little whiter and brighter than that on the ground.
fn airborne_snow_colour(daylight: &Daylight) -> Vec3 {
    const WHITENING: f32 = 0.45;
    const BRIGHTNESS: f32 = 1.06;
    // At night it keeps the moon's blue, which a floodlight's warmth then turns to white.
    let whitening = WHITENING * (1.0 - daylight.darkness);
    daylight.sunlit.lerp(Vec3::splat(daylight.sunlit.max_element()), whitening) * BRIGHTNESS
}
