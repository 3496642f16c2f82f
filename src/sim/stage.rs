//! Coins, and the two ways short of the line in which a stage that is ridden alone can end.

use crate::course::limits::MAX_COINS;
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Ending, EventKind, Fx, Ground, Race};
use bytemuck::{Pod, Zeroable};

/// The coins that one rider has taken, a bit for each. Every rider has all of them to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CollectedCoins([u64; MAX_COINS / 64]);

impl CollectedCoins {
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn holds(&self, coin: usize) -> bool {
        self.0.get(coin / 64).is_some_and(|word| word >> (coin % 64) & 1 != 0)
    }

    /// Whether it holds none but the first `count` coins.
    pub fn is_sound(&self, count: usize) -> bool {
        (count..MAX_COINS).all(|coin| !self.holds(coin))
    }
}

/// Gives `seat` the coins that it has passed through since it was at progress `before`.
pub(crate) fn collect(race: &mut Race, ground: &dyn Ground, seat: usize, before: Fx) {
    let (coins, rider, run) = (ground.coins(), &race.riders[seat], &mut race.runs[seat]);
    let first = coins.partition_point(|coin| coin.progress <= before);
    // As with rocks, a hop is not a jump.
    let board = if rider.mode() == RiderMode::Air { rider.clearance() } else { Fx::ZERO };
    for (index, coin) in coins.iter().enumerate().take(MAX_COINS).skip(first) {
        if coin.progress > run.progress {
            break;
        }
        let aside = (ground.track(rider.position.level()).offset - coin.offset).abs();
        let in_reach = aside <= COIN_REACH && (-COIN_GRASP.0..=COIN_GRASP.1).contains(&(coin.height - board));
        if in_reach && !run.pocket.holds(index) {
            run.pocket.0[index / 64] |= 1 << (index % 64);
            race.events.log(race.tick, seat).tell(EventKind::Coin).amount = index as u32;
        }
    }
}

/// Ends a lone rider's stage at a wipeout, or once they have all but stopped.
pub(crate) fn judge(race: &mut Race, before: Fx) {
    if !race.rules().sudden_death || race.runs[0].ending().is_some() {
        return;
    }
    let run = &mut race.runs[0];
    let launched = race.tick >= COUNTDOWN_TICKS + LAUNCH_TICKS;
    let crawling = launched && (run.progress - before) * TICK_RATE < STALL_SPEED;
    race.crawl_ticks = if crawling { race.crawl_ticks + 1 } else { 0 };
    if run.wipeouts > 0 {
        run.stop(Ending::WipedOut, race.tick);
    } else if race.crawl_ticks >= u64::from(STEAM_TICKS) {
        run.stop(Ending::OutOfSteam, race.tick);
    }
}
