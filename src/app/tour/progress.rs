//! Which goals a player has met, and where that lets them ride.

use super::{GOALS_PER_STOP, STOPS};

/// Each goal that has been met is a star.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub held: [[bool; GOALS_PER_STOP]; STOPS.len()],
}

impl Progress {
    pub const ALL_STARS: u32 = (STOPS.len() * GOALS_PER_STOP) as u32;

    pub fn stars(&self) -> u32 {
        (0..STOPS.len()).map(|stop| self.stars_at(stop)).sum()
    }

    pub fn stars_at(&self, stop: usize) -> u32 {
        self.held[stop].iter().filter(|&&is_held| is_held).count() as u32
    }

    /// The lesson and the first stop are always open. One star at a stop opens the next.
    pub fn is_open(&self, stop: usize) -> bool {
        stop <= (self.furthest_star().unwrap_or(0) + 1)
    }

    /// Where a player would go on from: the lesson, the first stop after their stars, or else one with a star to win.
    pub fn suggested(&self) -> usize {
        let next = self.furthest_star().map_or(0, |stop| stop + 1);
        let unfinished = || (1..STOPS.len()).find(|&stop| self.held[stop].contains(&false));
        if next < STOPS.len() { next } else { unfinished().unwrap_or(STOPS.len() - 1) }
    }

    fn furthest_star(&self) -> Option<usize> {
        self.held.iter().rposition(|goals| goals.contains(&true))
    }
}
