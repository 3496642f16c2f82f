//! Seeded random numbers.

use crate::{Fx, Interval};
use bytemuck::{Pod, Zeroable};

/// A stream of random numbers (SplitMix64), small enough to live in a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rng(u64);

impl Rng {
    /// The stream for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An unrelated stream for each `key`, leaving this one as it is.
    #[must_use]
    pub fn fork(mut self, key: i32) -> Self {
        let mut keyed = Self(self.roll() ^ u64::from(key.cast_unsigned()));
        Self(keyed.roll())
    }

    /// The next 64 bits.
    #[inline]
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A whole number in `0..count`.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        (((self.roll() >> 32) * u64::from(count)) >> 32) as u32
    }

    /// A number in `0..1`.
    #[inline]
    pub fn unit(&mut self) -> Fx {
        Fx::from_bits((self.roll() >> (64 - Fx::FRACTION_BITS)) as i64)
    }

    /// A number in `from..to`.
    #[inline]
    pub fn between(&mut self, from: Fx, to: Fx) -> Fx {
        self.unit().mix(from, to)
    }

    /// A number in `interval`, short of its upper end.
    #[inline]
    pub fn within(&mut self, interval: Interval) -> Fx {
        interval.at(self.unit())
    }

    /// A number within `size` of zero.
    #[inline]
    pub fn around(&mut self, size: Fx) -> Fx {
        self.between(-size, size)
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: Fx) -> bool {
        self.unit() < probability
    }

    /// -1 or 1.
    pub fn side(&mut self) -> i32 {
        if self.below(2) == 0 { -1 } else { 1 }
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
