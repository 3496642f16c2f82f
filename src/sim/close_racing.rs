//! The rule that keeps a race close: a rider's track is quicker snow for those behind, boost fills with the gap,
//! and an edge holds better so that the speed can be used.
//!
//! All three grow with the gap to the leader, for everybody alike. The leader has no gap, and so rides as if alone.

use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Fx, Ground, MAX_RIDERS, Race};
use bytemuck::{Pod, Zeroable};

/// Tracks are kept on a grid along the run. One of its rows is this many metres long.
const ROW_LENGTH: i32 = 4;
/// One of its cells is this many metres wide. A row has a bit for each, and wraps round.
const CELL_WIDTH: i32 = 2;
/// The rows that are kept, behind the furthest rider.
const ROWS: usize = (TRACK_LENGTH / ROW_LENGTH) as usize;

/// Where the snow has been ridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tracks {
    /// A ring of rows.
    rows: [u64; ROWS],
    /// The cells that each rider has ridden in their present row. They count once it is left, so that nobody
    /// gains from their own track.
    fresh: [u64; MAX_RIDERS],
    furthest_row: i64,
}

impl Race {
    /// How much close racing is helping `seat`, from 0 for the leader to 1.
    pub fn catch_up(&self, seat: usize) -> Fx {
        self.riders()[seat].catch_up
    }
}

/// Lays this tick's tracks, and gives each rider what the gap earns them. `before` is their progress a tick ago.
pub(crate) fn advance(race: &mut Race, ground: &dyn Ground, before: &[Fx; MAX_RIDERS]) {
    if !race.rules().close_racing {
        return;
    }
    let count = race.riders().len();
    race.tracks.reach(row_at(race.leading_progress()));
    for (seat, &before) in before.iter().enumerate().take(count) {
        if row_at(race.runs[seat].progress) != row_at(before) {
            race.tracks.settle(seat, row_at(before));
        }
    }
    for seat in 0..count {
        let catch_up = help_earned(race, seat, before);
        let rider = &mut race.riders[seat];
        let at = ground.track(rider.position.level());
        let mut glide = Fx::ZERO;
        if matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop) {
            race.tracks.fresh[seat] |= cell_at(at.offset - TRACK_REACH) | cell_at(at.offset + TRACK_REACH);
            if race.tracks.ridden(row_at(at.progress)) & cell_at(at.offset) != 0 {
                glide = catch_up;
            }
        }
        rider.catch_up = catch_up;
        rider.track_glide = rider.track_glide.towards(glide, CATCH_UP_EASING / TICK_RATE);
        if rider.tricks.boost < catch_up * CATCH_UP_RESERVE {
            rider.tricks.refill(catch_up * CATCH_UP_REFILL / TICK_RATE);
        }
    }
}

/// The help that the gap to the leader earns `seat`. One who is closing gets less, so that they ease up behind the
/// leader rather than being slung past.
fn help_earned(race: &Race, seat: usize, before: &[Fx; MAX_RIDERS]) -> Fx {
    if race.runs[seat].ending().is_some() {
        return Fx::ZERO;
    }
    let gap = race.leading_progress() - race.runs[seat].progress;
    let leader_before = before[..race.runs().len()].iter().copied().max().unwrap_or_default();
    let closing_speed = (leader_before - before[seat] - gap).clamp(Fx::ZERO, Fx::ONE) * TICK_RATE;
    let wanted = CATCH_UP_GAP.ramp(gap - closing_speed * CATCH_UP_FORESIGHT);
    if gap < CATCH_UP_GAP.from {
        Fx::ZERO
    } else {
        race.riders[seat].catch_up.towards(wanted, CATCH_UP_EASING / TICK_RATE)
    }
}

impl Tracks {
    /// Makes room for every row down to `row`, by forgetting the oldest.
    fn reach(&mut self, row: i64) {
        for new_row in (self.furthest_row + 1..=row).take(ROWS) {
            self.rows[ring_index(new_row)] = 0;
        }
        self.furthest_row = self.furthest_row.max(row);
    }

    /// Adds what `seat` has ridden in `row`, which they have just left.
    fn settle(&mut self, seat: usize, row: i64) {
        let cells = core::mem::take(&mut self.fresh[seat]);
        if self.holds(row) {
            self.rows[ring_index(row)] |= cells;
        }
    }

    /// The cells of `row` that have been ridden.
    fn ridden(&self, row: i64) -> u64 {
        if self.holds(row) { self.rows[ring_index(row)] } else { 0 }
    }

    fn holds(&self, row: i64) -> bool {
        (0..ROWS as i64).contains(&(self.furthest_row - row))
    }
}

fn row_at(progress: Fx) -> i64 {
    progress.floor().div_euclid(ROW_LENGTH).into()
}

fn ring_index(row: i64) -> usize {
    row.rem_euclid(ROWS as i64) as usize
}

/// The bit of the cell that is `offset` metres across the run.
fn cell_at(offset: Fx) -> u64 {
    1 << offset.floor().div_euclid(CELL_WIDTH).rem_euclid(u64::BITS as i32)
}
