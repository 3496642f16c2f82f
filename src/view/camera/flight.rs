//! Where and when a rider who is in the air will come down.

use crate::math::{fixed, on_snow, real, ticks_to_seconds, vector, world_position};
use glam::{DVec3, Vec3};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::GRAVITY;
use powderline_sim::{Ground, Rider};

const STEP_SECONDS: f32 = 0.1;
const MOST_STEPS: u8 = 60;

/// The rest of a flight, if the rider meets nothing but the snow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlightForecast {
    pub landing: DVec3,
    pub seconds_flown: f32,
    pub seconds_left: f32,
}

impl FlightForecast {
    /// `None` unless the rider is in the air.
    pub fn of(rider: &Rider, ground: &dyn Ground) -> Option<Self> {
        if !matches!(rider.mode(), RiderMode::Air | RiderMode::Hop) {
            return None;
        }
        let mut position = world_position(rider.position);
        let mut velocity = vector(rider.velocity);
        let mut height = position.y - on_snow(ground, position).y;
        for step in 0..MOST_STEPS {
            let drag = real(rider.air_resistance(fixed(velocity.length().into()), true));
            let change = (Vec3::NEG_Y * real(GRAVITY) - velocity.normalize_or_zero() * drag) * STEP_SECONDS;
            let next = position + ((velocity + change / 2.0) * STEP_SECONDS).as_dvec3();
            let next_height = next.y - on_snow(ground, next).y;
            if next_height < 0.0 {
                let share = (height / (height - next_height)).clamp(0.0, 1.0);
                return Some(Self {
                    landing: on_snow(ground, position.lerp(next, share)),
                    seconds_flown: ticks_to_seconds(rider.mode_ticks.into()) as f32,
                    seconds_left: (f32::from(step) + share as f32) * STEP_SECONDS,
                });
            }
            position = next;
            velocity += change;
            height = next_height;
        }
        None
    }

    /// How long the whole flight is.
    pub fn seconds(&self) -> f32 {
        self.seconds_flown + self.seconds_left
    }
}
