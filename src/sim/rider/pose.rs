//! What can be seen of a rider, in terms that outlast any change of physics.

use super::{Flag, Rider, RiderMode};
use crate::snapshot::{FASTEST, FURTHEST};
use crate::tuning::{TICK_RATE, TUMBLE_TICKS};
use crate::{Button, Fx, Ground, Input, Vec3};
use bytemuck::{Contiguous, Zeroable};

/// One whole number for each [`Channel`]. Replays store these, so their meaning is fixed.
pub(crate) type Pose = [i32; Channel::Flags as usize + 1];

#[derive(Clone, Copy)]
enum Channel {
    /// In the run's own coordinates and above its snow, so that a pose stays on ground that has changed.
    Progress,
    Offset,
    Clearance,
    /// The board's angle from the course, and its flip.
    Turn,
    Flip,
    Edge,
    /// How much of a tumble is done.
    Tumbled,
    /// 0 in the gate, then carving, hopping, in the air, on a rail and tumbling.
    RiderMode,
    /// 0, or a [`Grab`](super::Grab).
    Grab,
    /// From the lowest bit: tuck, brake, switch, boost.
    Flags,
}

/// Steps to the metre, to the turn, and to a whole edge or tumble.
const STEPS: [i32; Channel::RiderMode as usize] = [32, 32, 32, 128, 128, 8, 64];
const BUTTONS: [Button; 2] = [Button::Tuck, Button::Brake];
const FLAGS: [Flag; 2] = [Flag::Switch, Flag::Boosting];

/// Whether a stored pose is safe to show.
pub(crate) fn is_sound(pose: &Pose) -> bool {
    let limits = [FURTHEST, FURTHEST, 1000, 100, 100, 1, 2];
    (0..STEPS.len()).all(|channel| pose[channel].unsigned_abs() <= (limits[channel] * STEPS[channel]) as u32)
}

impl Rider {
    pub(crate) fn pose(&self, ground: &dyn Ground) -> Pose {
        let track = ground.track(self.position.level());
        let (turn, flip, tumbled) = match self.mode() {
            RiderMode::Air => (self.flight.spin, self.flight.flip, Fx::ZERO),
            RiderMode::Grind => (self.grind.yaw, Fx::ZERO, Fx::ZERO),
            RiderMode::Tumble => (Fx::ZERO, Fx::ZERO, Fx::ratio(self.mode_ticks as i32, TUMBLE_TICKS as i32)),
            RiderMode::Gate | RiderMode::Carve | RiderMode::Hop => (self.skid, Fx::ZERO, Fx::ZERO),
        };
        let measures = [track.progress, track.offset, self.clearance(), turn, flip, self.edge, tumbled];
        let grab = self.flight.grab().filter(|_| self.mode() == RiderMode::Air && self.held.holds(Button::Grab));
        let flags = BUTTONS.map(|button| self.held.holds(button)).into_iter().chain(FLAGS.map(|flag| self.is(flag)));
        let states = [
            self.mode.into(),
            grab.map_or(0, |grab| grab.into_integer().into()),
            flags.rfold(0, |bits, flag| bits << 1 | i32::from(flag)),
        ];
        core::array::from_fn(|channel| match measures.get(channel) {
            Some(&measure) => (measure * STEPS[channel]).round(),
            None => states[channel - measures.len()],
        })
    }

    /// A rider to draw, never to step: `share` of the way between two poses that are `ticks` apart.
    /// Their progress comes with them.
    pub(crate) fn posed(ground: &dyn Ground, [from, to]: [&Pose; 2], share: Fx, ticks: i32) -> (Self, Fx) {
        let measure = |channel: Channel, share: Fx| {
            let [from, to] = [from, to].map(|pose| Fx::ratio(pose[channel as usize], STEPS[channel as usize]));
            share.mix(from, to)
        };
        let spot = |share: Fx| {
            let at = ground.point(measure(Channel::Progress, share), measure(Channel::Offset, share));
            let footing = ground.patch(at);
            (at.at_height(footing.height + measure(Channel::Clearance, share).max(Fx::ZERO)), footing)
        };
        let mut rider = Self::zeroed();
        (rider.position, rider.footing) = spot(share);
        let Vec3 { x, y, z } = (spot(Fx::ONE).0 - spot(Fx::ZERO).0) * (TICK_RATE / ticks);
        let [x, y, z] = [x, y, z].map(|speed| speed.within(Fx::int(FASTEST)));
        rider.velocity = Vec3::new(x, y, z);
        rider.course = match rider.speed() > Fx::ONE {
            true => rider.velocity.level().angle(),
            false => ground.track(rider.position.level()).forward,
        };

        // Angles start again from zero with each mode, so they are not mixed across a change of it.
        let share_of_body =
            if from[Channel::RiderMode as usize] == to[Channel::RiderMode as usize] { share } else { Fx::ZERO };
        let turn = measure(Channel::Turn, share_of_body);
        (rider.skid, rider.flight.spin, rider.grind.yaw) = (turn.wrapped(), turn, turn);
        (rider.flight.flip, rider.edge) = (measure(Channel::Flip, share_of_body), measure(Channel::Edge, share));
        rider.mode_ticks = (measure(Channel::Tumbled, share_of_body).unit() * TUMBLE_TICKS as i32).round() as u32;
        (rider.mode, rider.flight.grab) = (from[Channel::RiderMode as usize] as u8, from[Channel::Grab as usize] as u8);
        let bit = |index: usize| from[Channel::Flags as usize] >> index & 1 != 0;
        rider.held = Input::NONE.with(BUTTONS[0], bit(0)).with(BUTTONS[1], bit(1));
        rider.held = rider.held.with(Button::Grab, rider.flight.grab().is_some());
        FLAGS.into_iter().zip(2..).for_each(|(flag, index)| rider.set(flag, bit(index)));
        (rider, measure(Channel::Progress, share))
    }
}
