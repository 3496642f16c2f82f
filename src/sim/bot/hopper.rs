//! The pilot that aims at nothing and hops all the way down. It is the yardstick by which hopping must not pay.

use super::{Bearings, Bot, Line, Pilot, Surroundings, steering};
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Button, ForkWay, Fx, Input, fx};

/// The small tricks that it cycles, as half turns to the right and whether it grabs.
const TRICKS: [(i32, bool); 5] = [(1, false), (2, false), (0, true), (-1, true), (-2, true)];
/// It steers when it would be off the run within this many seconds.
const WARNING: Fx = fx!(0.8);
/// It lets go of a grab after this long, in time to land.
const GRAB_FOR: u32 = ticks(500);

impl Bot {
    pub(super) fn hop(&mut self, around: &Surroundings) -> Input {
        let rider = around.rider();
        if rider.mode() == RiderMode::Air {
            if rider.mode_ticks == 0 {
                self.hops += 1;
                let (half_turns, grabs) = TRICKS[(self.hops % TRICKS.len() as u64) as usize];
                self.stunt.set(half_turns, if grabs { GRAB_FOR } else { 0 });
            }
            return self.stunt.hold(rider);
        }
        let flat_out = Input::NONE.with(Button::Tuck, true).with(Button::Boost, true);
        let bearings = Bearings::new(rider, around.ground, around.ground.track(rider.position.level()), ForkWay::Safe);
        let ahead = bearings.line_in(WARNING);
        let turning_away = bearings.pace.squared() * ahead.curvature * WARNING.squared() / 2;
        let heading_for = bearings.aside + bearings.drifting * WARNING - turning_away;
        match Pilot::Plain.habits() {
            Some(habits) if !ahead.room.contains(heading_for) && rider.mode() != RiderMode::Gate => {
                let steered = steering::follow(rider, &bearings, &Line { aim: Fx::ZERO, ..self.line }, habits);
                flat_out.steering(steered.steer_steps())
            }
            _ => flat_out.with(Button::Jump, rider.load < Fx::ONE),
        }
    }
}
