//! Turns real time into whole ticks, at one speed whatever the frame rate.

use powderline_sim::tuning::TICK_RATE;

/// A longer gap is cut to this many seconds: after a freeze the race goes on, rather than being replayed.
const LONGEST_GAP: f64 = 0.25;

pub struct Clock {
    last: f64,
    /// The part of a tick that has passed but has not been ridden.
    owed: f64,
}

impl Clock {
    pub fn new(now: f64) -> Self {
        Self { last: now, owed: 0.0 }
    }

    /// The ticks that are due. `pace` is the clock's speed in thousandths.
    pub fn advance(&mut self, now: f64, pace: u32) -> u32 {
        let gap = (now - std::mem::replace(&mut self.last, now)).clamp(0.0, LONGEST_GAP);
        let due = self.owed + gap * f64::from(TICK_RATE) * f64::from(pace) / 1000.0;
        self.owed = due.fract();
        due as u32
    }

    /// How far the present is from the previous tick to the latest.
    pub fn between(&self) -> f32 {
        self.owed as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_is_the_same_at_any_frame_rate_and_a_long_gap_is_cut() {
        for rate in [30, 60, 144, 240] {
            let mut clock = Clock::new(0.0);
            let ticks: u32 =
                (1..=rate * 100).map(|frame| clock.advance(f64::from(frame) / f64::from(rate), 1000)).sum();
            assert!(ticks.abs_diff(6000) <= 1, "{ticks} at {rate}");
            assert!(clock.advance(200.0, 1000) <= 16);
        }
    }
}
