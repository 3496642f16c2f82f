//! Who is ahead of whom, under each set of rules.

use crate::tuning::*;
use crate::{Ending, Fx, Race, SharedSort};
use alloc::vec::Vec;
use core::cmp::Reverse;

impl Race {
    /// The riders' indices from first place to last: finishers by time, then the rest by progress. A trick contest
    /// goes by points before that, and a knockout by who has lasted longest.
    /// An exact tie goes to the higher top speed, and then to the slot further left, which is dealt at random.
    pub fn standings(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.runs().len()).collect();
        order.order_by_key(|&seat| {
            let run = &self.runs[seat];
            let merit = Reverse(self.merit(seat));
            (merit, run.finish().ok_or(Reverse(run.progress)), Reverse(run.top_speed), run.slot)
        });
        order
    }

    /// In a trick contest, the points earned before the line and those for reaching it. Otherwise a point for each
    /// metre, and a share of what tricks have paid.
    pub fn score(&self, seat: usize) -> u32 {
        let run = &self.runs()[seat];
        if self.rules().tricks {
            let for_finishing = if run.finish().is_some() { CONTEST_FINISH_POINTS } else { 0 };
            return saturated(run.points).saturating_add(for_finishing);
        }
        let for_tricks = saturated(self.riders()[seat].tricks.earned / SCORE_POINTS);
        (run.progress.floor().max(0) as u32).saturating_add(for_tricks)
    }

    /// The progress of whoever is furthest down.
    pub(crate) fn leading_progress(&self) -> Fx {
        self.runs().iter().map(|run| run.progress).max().unwrap_or_default()
    }

    /// What the rules rank riders by before their time and progress: the more the better.
    fn merit(&self, seat: usize) -> u32 {
        let rules = self.rules();
        match self.runs[seat].ending() {
            _ if rules.tricks => self.score(seat),
            Some((Ending::Buried, time)) if rules.knockout => time.floor() as u32,
            _ => u32::MAX,
        }
    }
}

fn saturated(points: u64) -> u32 {
    u32::try_from(points).unwrap_or(u32::MAX)
}
