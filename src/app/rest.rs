//! Brings the picture behind a menu to a halt once nobody has touched the game for a while, so that few frames are needed.

const SLOWS_AFTER_SECONDS: f64 = 60.0;
/// It slows to a still over this long.
const SLOWING_SECONDS: f64 = 2.0;

pub struct Rest {
    woken_seconds: f64,
}

impl Rest {
    /// The game has been touched at this time, or has had something to show.
    pub fn woken_at(seconds: f64) -> Self {
        Self { woken_seconds: seconds }
    }

    /// How fast the picture moves, from 1 for real time to 0 for a still.
    pub fn speed(&self, seconds: f64) -> f32 {
        let slowing = seconds - self.woken_seconds - SLOWS_AFTER_SECONDS;
        (1.0 - slowing / SLOWING_SECONDS).clamp(0.0, 1.0) as f32
    }
}
