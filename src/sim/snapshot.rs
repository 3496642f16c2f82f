//! A race as numbers that can be sent, and the checks that one from elsewhere must pass.

use crate::{Fx, Ground, Race};
use alloc::vec::Vec;
use bytemuck::Zeroable;

/// Metres from the start, in any direction, that no race can reach.
pub(crate) const MAX_METRES: i32 = 2_000_000;
/// Metres a second that no rider can reach.
pub(crate) const MAX_SPEED: i32 = 150;
/// Ticks that no race can last.
pub(crate) const MAX_TICKS: u32 = 20_000_000;
/// Events that no tick can have.
const MAX_EVENTS_PER_TICK: u64 = 100;

/// Whether all of `values` lie within `limit` of zero.
pub(crate) fn bounded(values: &[Fx], limit: i32) -> bool {
    values.iter().all(|value| (Fx::int(-limit)..=Fx::int(limit)).contains(value))
}

impl Race {
    /// The state as whole numbers. Most are small or zero, so they pack well.
    pub fn snapshot(&self) -> Vec<i64> {
        bytemuck::cast_slice(core::slice::from_ref(self)).to_vec()
    }

    /// The state in a snapshot, if it is one of the same race as `self` and is safe to step and to draw.
    /// That does not make it honest: a peer can still send a state in which it leads.
    pub fn restore(&self, snapshot: &[i64], ground: &dyn Ground) -> Option<Self> {
        let race: Self = bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(snapshot)).ok()?;
        (race.has_the_setup_of(self) && race.is_sound(ground)).then_some(race)
    }

    fn has_the_setup_of(&self, other: &Self) -> bool {
        self.rider_count == other.rider_count
            && self.length == other.length
            && self.rules == other.rules
            && self.slot_spacing == other.slot_spacing
    }

    fn is_sound(&self, ground: &dyn Ground) -> bool {
        let empty_seats = &self.riders[self.riders().len()..];
        self.crawl_ticks <= u64::from(self.tick)
            && bounded(&[self.avalanche_travel], MAX_METRES)
            && self.tick.max(self.ends_at) <= MAX_TICKS
            && self.events.count() <= u64::from(self.tick) * MAX_EVENTS_PER_TICK
            && self.events.iter().all(|event| event.tick <= self.tick)
            && self.riders().iter().all(|rider| rider.is_sound(ground))
            && empty_seats.iter().all(|rider| *rider == Zeroable::zeroed())
            && self.runs.iter().all(|run| run.is_sound(self.tick) && run.collected_coins.is_sound(ground.coins().len()))
            && self.crowd.is_sound(self.tick)
            && self.tracks.is_sound()
            && self.bots.iter().all(|bot| bot.is_sound())
    }
}
