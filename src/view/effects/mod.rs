//! What riding does to the snow, and what the sky adds: trails, spray, sparks, snowfall and the avalanche.

pub(crate) mod avalanche;
mod contact;
mod emitters;
mod particles;
mod snowfall;
mod trail;

use crate::palette::Daylight;
use crate::rider::RiderAnimator;
use crate::scene::DrawList;
use contact::BoardContact;
use emitters::SprayEmitter;
use glam::Vec3;
use particles::ParticleSystem;
use powderline_sim::{EventKind, MAX_RIDERS, Rider};
use trail::Trail;

/// The effects that are remembered from frame to frame.
#[derive(Default)]
pub(crate) struct Effects {
    /// By seat.
    trails: [Trail; MAX_RIDERS],
    sprays: [SprayEmitter; MAX_RIDERS],
    particles: ParticleSystem,
    seconds: f64,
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
    pub fn react(&mut self, event: EventKind, rider: &RiderAnimator, density: f32) {
        emitters::burst(&mut self.particles, event, rider, density);
    }

    /// `eye_velocity` draws flakes and sparks out into streaks.
    pub fn queue(&self, list: &mut DrawList, eye_velocity: Vec3) {
        for trail in &self.trails {
            trail.queue(list);
        }
        self.particles.queue(list, eye_velocity);
        snowfall::queue(list, self.seconds, eye_velocity);
    }
}

/// The colour of snow in the air, which is a little whiter and brighter than that on the ground.
fn airborne_snow_colour(daylight: &Daylight) -> Vec3 {
    const WHITENING: f32 = 0.45;
    const BRIGHTNESS: f32 = 1.04;
    daylight.sunlit.lerp(Vec3::ONE, WHITENING) * BRIGHTNESS
}
