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
    /// The same for the height of the board, in metres.
    height_offset: f32,
    last_height: Option<Height>,
    /// The race clock in ticks, and the seconds by which the last frame moved it.
    clock: f64,
    clock_step: f32,
}

#[derive(Clone, Copy)]
struct Height {
    metres: f64,
    /// In m/s.
    climb: f32,
    carving: bool,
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
            self.last_height = None;
            return true;
        }
        if error.length() > estimate_error(seconds) {
            self.offset += error;
        }
        false
    }

    pub fn fade(&mut self, smoothing: Smoothing) {
        self.offset *= smoothing.remainder(LAG);
        self.height_offset *= smoothing.remainder(LAG);
    }

    /// Moves to the moment `between` two ticks, of which the later is `tick`. Returns the seconds since the last.
    pub fn advance_clock(&mut self, tick: u32, between: f32) -> f32 {
        let clock = f64::from(tick) + f64::from(between);
        self.clock_step = (clock - std::mem::replace(&mut self.clock, clock)) as f32 / TICK_RATE as f32;
        self.clock_step
    }

    /// The height at which to show a board. Whatever its `climb` cannot account for is faded in: a jump that is heard
    /// of late, or one that never was. While it carves it lies on the snow, which needs no help.
    pub fn smooth_height(&mut self, metres: f64, climb: f32, carving: bool) -> f64 {
        /// In metres. The legs move the board by this much in a tick.
        const SLACK: f32 = 0.05;

        if let Some(last) = self.last_height.replace(Height { metres, climb, carving })
            && !(carving && last.carving)
        {
            let [first, second] = [last.climb, climb].map(|climb| climb * self.clock_step);
            let moved = (metres - last.metres) as f32;
            let unexplained = moved - moved.clamp(first.min(second) - SLACK, first.max(second) + SLACK);
            if unexplained.abs() < LONGEST_CORRECTION {
                self.height_offset -= unexplained;
            }
        }
        metres + f64::from(self.height_offset)
    }
}

/// The metres by which an estimate across so many seconds may be out, with no rollback at all.
fn estimate_error(seconds: f32) -> f32 {
    const METRES: f32 = 0.01;
    const PER_SECOND: f32 = 0.5;
    const PER_SECOND_SQUARED: f32 = 4.0;
    METRES + PER_SECOND_SQUARED * seconds * seconds + PER_SECOND * seconds.abs()
}
