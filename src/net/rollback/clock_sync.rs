//! Keeping the members' clocks together, so that everybody predicts equally far.

use crate::Millis;
use crate::seats::Seats;
use powderline_sim::MAX_RIDERS;
use powderline_sim::tuning::TICK_RATE;

/// The clock's usual speed. This and the corrections to it are in thousandths.
pub(crate) const NORMAL_PACE: i32 = 1000;
const CORRECTION_PER_FRAME: i32 = 10;
const COUNTDOWN_CORRECTION_PER_FRAME: i32 = 25;
const GENTLE_CORRECTION: i32 = 40;
/// For a peer that is more than [`FAR_OUT_FRAMES`] from the others.
const FIRM_CORRECTION: i32 = 100;
const FAR_OUT_FRAMES: i32 = 15;
/// A lead this small is only the phase of two clocks.
const TOLERATED_FRAMES: i32 = 1;
/// One frame more is tolerated for each so many peers: the greatest of many leads is also the one most in error.
const PEERS_PER_TOLERATED_FRAME: i32 = 7;
/// Leads are kept in this many parts of a frame.
const LEAD_SCALE: i64 = 256;
/// Each new measure of a lead counts for one part in this many.
const LEAD_SMOOTHING: i64 = 8;

#[derive(Default)]
pub(crate) struct ClockSync {
    /// By seat, where their clock stood when their last packet came, until that has been compared with ours.
    reported: [Option<i64>; MAX_RIDERS],
    /// By seat, how far we are ahead of them, smoothed.
    leads: [i64; MAX_RIDERS],
}

impl ClockSync {
    /// `seat` had ridden to frame `head` when they sent a packet, which took half of `round_trip` to come.
    pub fn receive(&mut self, seat: usize, head: u32, round_trip: Millis) {
        let ridden_since = round_trip as i64 * i64::from(TICK_RATE) * LEAD_SCALE / 2000;
        self.reported[seat] = Some(i64::from(head) * LEAD_SCALE + ridden_since);
    }

    /// Compares what has been received with our `head`. Call it after an update's ticks, which is when they sent.
    pub fn measure(&mut self, head: u32) {
        for (reported, lead) in self.reported.iter_mut().zip(&mut self.leads) {
            if let Some(theirs) = reported.take() {
                *lead += (i64::from(head) * LEAD_SCALE - theirs - *lead) / LEAD_SMOOTHING;
            }
        }
    }

    /// The speed at which to run the clock. One who is ahead of the slowest of `others` slows, and one who is behind
    /// them all hurries. Until the riders are `under_way`, a firm correction troubles nobody.
    pub fn pace(&self, others: Seats, under_way: bool) -> u32 {
        let ahead = others.iter().map(|seat| (self.leads[seat] / LEAD_SCALE) as i32).max().unwrap_or(0);
        let tolerated = TOLERATED_FRAMES + others.count() as i32 / PEERS_PER_TOLERATED_FRAME;
        let excess = (ahead.abs() - tolerated).max(0);
        let limit = if ahead.abs() > FAR_OUT_FRAMES { FIRM_CORRECTION } else { GENTLE_CORRECTION };
        let correction = if under_way {
            (excess * CORRECTION_PER_FRAME).min(limit)
        } else {
            (excess * COUNTDOWN_CORRECTION_PER_FRAME).min(FIRM_CORRECTION)
        };
        (NORMAL_PACE - correction * ahead.signum()) as u32
    }
}
