//! The fixed-step clock. It turns real time into whole ticks, at one speed whatever the frame rate.

use powderline_sim::tuning::TICK_RATE;

/// A longer gap is cut to this: after a freeze the race goes on, rather than being replayed.
const LONGEST_GAP_SECONDS: f64 = 0.25;

pub struct TickClock {
    last_seconds: f64,
    /// The part of a tick that has passed but has not been ridden.
    owed: f64,
}

impl TickClock {
    /// A pace is a speed in thousandths of real time.
    pub const FULL_PACE: u32 = 1000;

    pub fn new(seconds: f64) -> Self {
        Self { last_seconds: seconds, owed: 0.0 }
    }

    /// The ticks that are due by now.
    pub fn advance(&mut self, seconds: f64, pace: u32) -> u32 {
        let gap = (seconds - self.last_seconds).clamp(0.0, LONGEST_GAP_SECONDS);
        let due = self.owed + gap * f64::from(TICK_RATE) * f64::from(pace) / f64::from(Self::FULL_PACE);
        self.last_seconds = seconds;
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
            let mut clock = TickClock::new(0.0);
            let ticks: u32 =
                (1..=rate * 100).map(|frame| clock.advance(f64::from(frame) / f64::from(rate), 1000)).sum();
            assert!(ticks.abs_diff(6000) <= 1, "{ticks} at {rate}");
            assert!(clock.advance(200.0, 1000) <= 16);
        }
    }
}
