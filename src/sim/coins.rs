//! The taking of a course's coins.

use crate::course::limits::MAX_COINS;
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{EventKind, Fx, Ground, Race};
use bytemuck::{Pod, Zeroable};

/// The coins that one rider has taken, a bit for each. Every rider has all of them to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CollectedCoins([u64; MAX_COINS / 64]);

impl CollectedCoins {
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn add(&mut self, coin: usize) {
        self.0[coin / 64] |= 1 << (coin % 64);
    }

    pub fn holds(&self, coin: usize) -> bool {
        self.0.get(coin / 64).is_some_and(|word| word >> (coin % 64) & 1 != 0)
    }
}

/// Gives `seat` the coins that it has passed through since it was at progress `before`.
pub(crate) fn collect(race: &mut Race, ground: &dyn Ground, seat: usize, before: Fx) {
    let coins = ground.coins();
    let rider = &race.riders[seat];
    let run = &mut race.runs[seat];
    let first = coins.partition_point(|coin| coin.progress <= before);
    // As with rocks, a hop is not a jump.
    let board = if rider.mode() == RiderMode::Air { rider.clearance() } else { Fx::ZERO };
    for (index, coin) in coins.iter().enumerate().take(MAX_COINS).skip(first) {
        if coin.progress > run.progress {
            break;
        }
        let aside = (ground.track(rider.position.level()).offset - coin.offset).abs();
        let in_reach = aside <= COIN_REACH && (-COIN_REACH_BELOW..=COIN_REACH_ABOVE).contains(&(coin.height - board));
        if in_reach && !run.collected_coins.holds(index) {
            run.collected_coins.add(index);
            race.events.writer(race.tick, seat).emit(EventKind::Coin).amount = index as u32;
        }
    }
}
