//! Pairs of numbers between which a value is mixed.

use crate::Fx;

/// The numbers from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The lower end.
    pub from: Fx,
    /// The upper end.
    pub to: Fx,
}

/// A number that changes on the way down the mountain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByDepth {
    /// Its value at the top.
    pub top: Fx,
    /// Its value from 4 km down.
    pub deep: Fx,
}

impl Interval {
    /// The number that is `share` of the way through it.
    #[inline]
    pub fn at(self, share: Fx) -> Fx {
        share.mix(self.from, self.to)
    }

    /// How far through it `value` is, held to between 0 and 1.
    #[inline]
    pub fn ramp(self, value: Fx) -> Fx {
        value.ramp(self.from, self.to)
    }

    /// As [`ramp`](Self::ramp), but level at both ends.
    #[inline]
    pub fn ease(self, value: Fx) -> Fx {
        value.ease(self.from, self.to)
    }

    /// Whether `value` lies in it, the ends included.
    #[inline]
    pub fn contains(self, value: Fx) -> bool {
        self.from <= value && value <= self.to
    }
}

impl ByDepth {
    /// Its value on snow of this [`difficulty`](crate::SnowSample::difficulty).
    #[inline]
    pub fn at(self, difficulty: Fx) -> Fx {
        difficulty.mix(self.top, self.deep)
    }
}
