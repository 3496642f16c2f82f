//! The rule by which a run can end short of the line: a wipeout, or all but stopping.

use crate::tuning::{COUNTDOWN_TICKS, LAUNCH_TICKS, STALL_SPEED, STEAM_TICKS, TICK_RATE};
use crate::{Ending, Fx, Race};

/// Ends the first rider's run at a wipeout, or once they have all but stopped.
pub(crate) fn judge(race: &mut Race, progress_before: Fx) {
    if !race.rules().sudden_death || race.runs[0].ending().is_some() {
        return;
    }
    let run = &mut race.runs[0];
    let launched = race.tick >= COUNTDOWN_TICKS + LAUNCH_TICKS;
    let crawling = launched && (run.progress - progress_before) * TICK_RATE < STALL_SPEED;
    race.crawl_ticks = if crawling { race.crawl_ticks + 1 } else { 0 };
    if run.wipeouts > 0 {
        run.stop(Ending::WipedOut, race.tick);
    } else if race.crawl_ticks >= u64::from(STEAM_TICKS) {
        run.stop(Ending::OutOfSteam, race.tick);
    }
}
