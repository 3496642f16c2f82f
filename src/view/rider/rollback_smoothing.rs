//! Hides the jumps that a rollback makes in a rider's position, by fading each out as an offset.

use crate::math::{Smoothing, vector, world_position};
use glam::Vec3;
use powderline_sim::Rider;
use powderline_sim::tuning::TICK_RATE;

/// The time constant with which a correction fades, in seconds.
const LAG: f32 = 0.12;
/// A jump of more than this many metres is a reset or a rejoin, and is not faded.
const LONGEST_CORRECTION: f32 = 3.5;

#[derive(Clone, Default)]
pub(super) struct RollbackSmoothing {
    /// From where the rider is to where they are shown.
    pub offset: Vec3,
    last_shown: Option<Shown>,
}

#[derive(Clone)]
struct Shown {
    tick: u32,
    rider: Rider,
}

impl RollbackSmoothing {
    /// Compares where the rider is with where the state last shown was heading. The difference is a rollback's
    /// correction. Returns whether they have instead been put somewhere else, or have not been seen before.
    pub fn observe(&mut self, rider: &Rider, tick: u32) -> bool {
        let Some(last) = self.last_shown.replace(Shown { tick, rider: *rider }) else { return true };
        let seconds = (i64::from(tick) - i64::from(last.tick)) as f32 / TICK_RATE as f32;
        let mean_velocity = (vector(last.rider.velocity) + vector(rider.velocity)) / 2.0;
        let expected = world_position(last.rider.position) + (mean_velocity * seconds).as_dvec3();
        let error = (expected - world_position(rider.position)).as_vec3().with_y(0.0);
        if error.length() > LONGEST_CORRECTION {
            self.offset = Vec3::ZERO;
            return true;
        }
        if error.length() > estimate_error(seconds) {
            self.offset += error;
        }
        false
    }

    pub fn fade(&mut self, smoothing: Smoothing) {
        self.offset *= smoothing.remainder(LAG);
    }
}

/// The metres by which an estimate across so many seconds may be out, with no rollback at all.
fn estimate_error(seconds: f32) -> f32 {
    const METRES: f32 = 0.01;
    const PER_SECOND: f32 = 0.5;
    const PER_SECOND_SQUARED: f32 = 4.0;
    METRES + PER_SECOND_SQUARED * seconds * seconds + PER_SECOND * seconds.abs()
}
