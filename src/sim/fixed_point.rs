//! The simulation's only number type.

use bytemuck::{Pod, Zeroable};
use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};
use fixed::types::I48F16;

/// A fixed-point number in steps of 1/65536, so 0.015 mm. Nothing can make one from a float.
///
/// It holds `fixed`'s [`I48F16`] and uses its arithmetic, but for the few operations whose bits or speed would not
/// do, each of which says why. The price of those is that a product, or a dividend, must be under 2³¹. Builds with
/// overflow checks panic past that, so square only differences, never positions.
#[derive(Clone, Copy, Default, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(I48F16);

/// A constant [`Fx`] from a decimal literal, parsed at compile time without passing through a float.
#[macro_export]
macro_rules! fx {
    ($value:literal) => {
        const { $crate::Fx::lit(stringify!($value)) }
    };
}

const ONE_BITS: i64 = I48F16::ONE.to_bits();

impl Fx {
    /// How many of the bits lie behind the point.
    pub const FRACTION_BITS: u32 = I48F16::FRAC_NBITS;
    /// 0
    pub const ZERO: Self = Self(I48F16::ZERO);
    /// 0.5
    pub const HALF: Self = Self::lit("0.5");
    /// 1
    pub const ONE: Self = Self(I48F16::ONE);

    /// Parses a decimal constant. Use [`fx!`](crate::fx).
    pub const fn lit(decimal: &str) -> Self {
        Self(I48F16::lit(decimal))
    }

    /// A whole number.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self(I48F16::const_from_int(value as i64))
    }

    /// `numerator / denominator`.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self(Self::int(numerator).0.strict_div_int(denominator as i64))
    }

    /// The number that is `bits` 65536ths.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I48F16::from_bits(bits))
    }

    /// The number in 65536ths.
    #[inline]
    pub const fn bits(self) -> i64 {
        self.0.to_bits()
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub const fn floor(self) -> i32 {
        // `fixed`'s conversion is general to every pair of types, and slow until it is optimised.
        (self.bits() >> Self::FRACTION_BITS) as i32
    }

    /// The nearest whole number; halves go away from zero.
    #[inline]
    pub const fn round(self) -> i32 {
        Self(self.0.round()).floor()
    }

    /// The size, without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn sign(self) -> i32 {
        self.bits().signum() as i32
    }

    /// The number times itself.
    #[inline]
    pub fn squared(self) -> Self {
        self * self
    }

    /// The square root; that of a negative number is taken as zero.
    #[inline]
    pub fn sqrt(self) -> Self {
        // `fixed` finds the same root a bit at a time, which is several times slower.
        Self::from_bits((self.bits().max(0) * ONE_BITS).isqrt())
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

// `fixed` can compare numbers of any two precisions, which makes a tick much slower in a debug build.
impl PartialEq for Fx {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl PartialOrd for Fx {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Fx {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl Add for Fx {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fx {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Fx {
    type Output = Self;

    /// `fixed` rounds a product down, so left would not mirror right and a damped negative speed would never reach
    /// zero. This rounds towards zero. It also stays in 64 bits, since 128 are slow in wasm.
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::from_bits(self.bits() * other.bits() / ONE_BITS)
    }
}

impl Div for Fx {
    type Output = Self;

    /// `fixed` gives the same bits, but by a division of 128 bits, which is a library call on every target.
    #[inline]
    fn div(self, other: Self) -> Self {
        Self::from_bits(self.bits() * ONE_BITS / other.bits())
    }
}

impl Mul<i32> for Fx {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * i64::from(factor))
    }
}

impl Div<i32> for Fx {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self(self.0 / i64::from(divisor))
    }
}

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
        fmt::Display::fmt(&self.0, f)
    }
}
