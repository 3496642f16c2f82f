//! The simulation's only number type.

use bytemuck::{Pod, Zeroable};
use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};
use fixed::types::I48F16;
use serde::{Deserialize, Serialize};

/// A fixed-point number with the bits of [`I48F16`]: steps of 1/65536, so 0.015 mm.
///
/// It wraps `fixed`'s type for three reasons. Nothing can make one from a float. Products round
/// towards zero, so left mirrors right and damping reaches zero. And they stay in 64 bits, which is
/// fast in wasm; the price is that a product, or a dividend, must be under 2³¹. Builds with overflow
/// checks panic past that, so square only differences, never positions.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Fx(i64);

/// A constant [`Fx`] from a decimal literal, parsed at compile time without passing through a float.
#[macro_export]
macro_rules! fx {
    ($value:literal) => {
        const { $crate::Fx::lit(stringify!($value)) }
    };
}

const ONE_BITS: i64 = 1 << Fx::FRACTION_BITS;

impl Fx {
    /// How many of the bits lie behind the point.
    pub const FRACTION_BITS: u32 = I48F16::FRAC_NBITS;
    /// 0
    pub const ZERO: Self = Self(0);
    /// 0.5
    pub const HALF: Self = Self(ONE_BITS / 2);
    /// 1
    pub const ONE: Self = Self(ONE_BITS);

    /// Parses a decimal constant. Use [`fx!`](crate::fx).
    pub const fn lit(decimal: &str) -> Self {
        Self(I48F16::lit(decimal).to_bits())
    }

    /// A whole number.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self(value as i64 * ONE_BITS)
    }

    /// `numerator / denominator`.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self(numerator as i64 * ONE_BITS / denominator as i64)
    }

    /// The number that is `bits` 65536ths.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// The number in 65536ths.
    #[inline]
    pub const fn bits(self) -> i64 {
        self.0
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub const fn floor(self) -> i32 {
        (self.0 >> Self::FRACTION_BITS) as i32
    }

    /// The nearest whole number; halves go away from zero.
    #[inline]
    pub const fn round(self) -> i32 {
        ((self.0 + self.0.signum() * Self::HALF.0) / ONE_BITS) as i32
    }

    /// The size, without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn sign(self) -> i32 {
        self.0.signum() as i32
    }

    /// The number times itself.
    #[inline]
    pub fn squared(self) -> Self {
        self * self
    }

    /// The square root; that of a negative number is taken as zero.
    #[inline]
    pub fn sqrt(self) -> Self {
        Self((self.0.max(0) * ONE_BITS).isqrt())
    }

    /// Held within `-limit..=limit`.
    #[inline]
    pub fn within(self, limit: Self) -> Self {
        self.min(limit).max(-limit)
    }

    /// Held within `0..=1`.
    #[inline]
    pub fn unit(self) -> Self {
        self.min(Self::ONE).max(Self::ZERO)
    }

    /// Moved to `target`, by `step` at most.
    #[inline]
    pub fn towards(self, target: Self, step: Self) -> Self {
        self + (target - self).within(step)
    }

    /// `from` at 0 and `to` at 1.
    #[inline]
    pub fn mix(self, from: Self, to: Self) -> Self {
        from + (to - from) * self
    }

    /// 0 up to `from`, 1 past `to`, and straight between them.
    #[inline]
    pub fn ramp(self, from: Self, to: Self) -> Self {
        ((self - from) / (to - from)).unit()
    }

    /// As [`ramp`](Self::ramp), but level at both ends.
    #[inline]
    pub fn ease(self, from: Self, to: Self) -> Self {
        let t = self.ramp(from, to);
        t * t * (Self::int(3) - t * 2)
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $other:ty, |$a:ident, $b:ident| $bits:expr) => {
        impl $name<$other> for Fx {
            type Output = Fx;

            #[inline]
            fn $method(self, $b: $other) -> Fx {
                let $a = self.0;
                Fx($bits)
            }
        }
    };
}

operator!(Add add, Fx, |a, b| a + b.0);
operator!(Sub sub, Fx, |a, b| a - b.0);
operator!(Mul mul, Fx, |a, b| a * b.0 / ONE_BITS);
operator!(Div div, Fx, |a, b| a * ONE_BITS / b.0);
operator!(Mul mul, i32, |a, b| a * i64::from(b));
operator!(Div div, i32, |a, b| a / i64::from(b));

impl Neg for Fx {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Fx {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign for Fx {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&I48F16::from_bits(self.0), f)
    }
}
