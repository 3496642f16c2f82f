//! Smooth changes: over a range of some value, and over time.

/// 0 up to `from`, 1 past `to`, and smooth between them. `from` may be the greater, which makes it fall.
pub fn smoothstep(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The two ends of a [`smoothstep`], as one value that can be named.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub zero_at: f32,
    pub one_at: f32,
}

impl Ramp {
    #[inline(always)]
    pub fn at(self, value: f32) -> f32 {
        smoothstep(value, self.zero_at, self.one_at)
    }
}

/// One frame's step of exponential smoothing, which comes out the same at any frame rate.
#[derive(Clone, Copy)]
pub struct Smoothing {
    /// The length of the frame.
    pub seconds: f32,
    /// Whether everything goes straight to its target, as after a cut.
    pub snap: bool,
}

impl Smoothing {
    /// The share of the way to its target that a value moves, if its time constant is `lag` seconds.
    pub fn share(self, lag: f32) -> f32 {
        if self.snap { 1.0 } else { 1.0 - (-self.seconds / lag).exp() }
    }

    /// The share of a fading value that is left.
    pub fn remainder(self, lag: f32) -> f32 {
        1.0 - self.share(lag)
    }

    pub fn approach(self, value: &mut f32, target: f32, lag: f32) {
        *value += (target - *value) * self.share(lag);
    }
}
