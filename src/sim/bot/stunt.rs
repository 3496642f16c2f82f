//! A bot's jumps, tricks and balance.

use super::{Habits, Line};
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Button, Fx, Input, Rider, Rng, degrees, fx};
use bytemuck::{Pod, Zeroable};

/// The jump that a bot is loading, and the trick that it is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stunt {
    /// The spin and flip at which it means to land.
    spin: Fx,
    flip: Fx,
    /// The tick at which it lets go of the jump.
    pop_at: u32,
    /// The tick of the air at which it lets go of the board.
    grab_until: u32,
}

/// The trick is chosen this far into the air, when the controls are free and the pop is known.
const DECIDE_AFTER: u32 = 3;

impl Stunt {
    /// Decides whether to start loading a jump.
    pub fn consider(&mut self, rider: &Rider, line: &Line, habits: &Habits, tick: u32, rng: &mut Rng) {
        let after = |seconds: Fx| tick + (seconds * TICK_RATE).round().max(1) as u32;
        let soon = |seconds: Fx, limit: Fx| seconds > Fx::ZERO && seconds < limit;
        if soon(line.gap_in, fx!(0.9)) {
            self.pop_at = after(line.gap_in - fx!(0.06));
        } else if soon(line.kicker_in, fx!(0.75)) && habits.half_turns > 1 {
            self.pop_at = after(line.kicker_in - fx!(0.03));
        } else if soon(line.rock_in, fx!(0.6)) && habits.craft > Fx::ZERO {
            self.pop_at = after(line.rock_in - fx!(0.35));
        } else if tick > self.pop_at && line.kicker_in == Fx::ZERO && rider.speed() > fx!(16) && rng.chance(habits.play)
        {
            self.pop_at = tick + LOAD_TICKS + 2;
        }
    }

    /// Whether to hold the jump.
    pub fn loading(&self, rider: &Rider, tick: u32) -> bool {
        // A jump that was due in a hop is held a little longer, for the snow to come back.
        tick < self.pop_at
            || (rider.mode() == RiderMode::Hop && rider.held.holds(Button::Jump) && tick < self.pop_at + ticks(300))
    }

    /// What to hold in the air, given a way to tell how many seconds of it are left.
    pub fn perform(&mut self, rider: &Rider, habits: &Habits, rng: &mut Rng, air_left: impl Fn() -> Fx) -> Input {
        if rider.mode_ticks == DECIDE_AFTER {
            self.choose(air_left() + rng.between(fx!(-0.05), habits.misjudgement), habits, rng);
        }
        self.hold(rider)
    }

    /// Chooses a spin, and how many ticks of the air to grab for.
    pub fn set(&mut self, half_turns: i32, grab_until: u32) {
        self.spin = Fx::HALF * half_turns;
        self.grab_until = grab_until;
    }

    /// What to hold in the air, for the trick that it has chosen.
    pub fn hold(&self, rider: &Rider) -> Input {
        if rider.mode_ticks < DECIDE_AFTER {
            return Input::NONE;
        }
        // Letting go a little early leaves the rest to the wind-down and the assist.
        let wanted =
            |target: Fx, angle: Fx| if (target - angle) * target.sign() > degrees!(28) { target.sign() } else { 0 };
        let flipping = wanted(self.flip, rider.flight.flip);
        Input::NONE
            .steering(wanted(self.spin, rider.flight.spin) * Input::STEER_STEPS)
            .with(Button::Tuck, flipping > 0)
            .with(Button::Brake, flipping < 0)
            .with(Button::Grab, rider.mode_ticks < self.grab_until && rider.mode_ticks > DECIDE_AFTER + 4)
    }

    fn choose(&mut self, seconds: Fx, habits: &Habits, rng: &mut Rng) {
        let usable = (seconds - fx!(0.25)).max(Fx::ZERO);
        let most = ((usable * SPIN_RATE * 2).floor() as u32).min(habits.half_turns);
        let held_back = rng.below(most.min(2) + 1);
        let half_turns = if most > 1 { most - held_back } else { most };
        let flips = if rng.chance(habits.flip) { (usable * FLIP_RATE).floor().min(2) } else { 0 };
        self.spin = Fx::HALF * (half_turns as i32 * rng.side());
        self.flip = Fx::int(flips * rng.side());
        let grabs = habits.half_turns > 0 && usable > fx!(0.35) && rng.chance(fx!(0.7));
        self.grab_until = if grabs { (usable * TICK_RATE).floor() as u32 } else { 0 };
    }
}

/// What to hold on a rail.
pub(super) fn balance(rider: &Rider, habits: &Habits) -> Input {
    let lean = rider.grind.lean;
    Input::NONE.steering(if lean.abs() > habits.sway { (-lean * 14).round() } else { 0 })
}
