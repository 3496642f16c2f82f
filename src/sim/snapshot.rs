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
        let count = self.riders().len();
        let sound = (race.rider_count, race.length, race.rules) == (self.rider_count, self.length, self.rules)
            && race.checksum_salt == self.checksum_salt
            && race.slot_spacing == self.slot_spacing
            && race.crawl_ticks <= u64::from(race.tick)
            && bounded(&[race.avalanche_travel], MAX_METRES)
            && race.tick.max(race.ends_at) <= MAX_TICKS
            && race.events.count() <= u64::from(race.tick) * 100
            && race.events.iter().all(|event| event.tick <= race.tick)
            && race.riders().iter().all(|rider| rider.is_sound(ground))
            && race.riders[count..].iter().all(|rider| *rider == Zeroable::zeroed())
            && race
                .runs
                .iter()
                .all(|run| run.is_sound(race.tick) && run.collected_coins.is_sound(ground.coins().len()))
            && race.crowd.is_sound(race.tick)
            && race.bots.iter().all(|bot| bot.is_sound());
        sound.then_some(race)
    }
}
