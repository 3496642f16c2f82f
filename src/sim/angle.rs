//! Trigonometry on angles held as turns: the fraction of an [`Fx`] is a binary angle, and its whole
//! part counts rotations.

use crate::{Fx, Vec2, fx};

/// A constant angle from a whole number of degrees.
#[macro_export]
macro_rules! degrees {
    ($value:expr) => {
        const { $crate::Fx::ratio($value, 360) }
    };
}

const QUARTER_TURN: i64 = 1 << (Fx::FRACTION_BITS - 2);
const TABLE_STEPS: usize = 256;
const STEP_WIDTH: i64 = QUARTER_TURN / TABLE_STEPS as i64;

/// A quarter of a sine wave, in 65536ths, and one entry more so that its end can be interpolated.
static SINES: [i32; TABLE_STEPS + 2] = {
    const SCALE: i64 = 1 << 30;
    const TO_FX: i64 = SCALE >> Fx::FRACTION_BITS;
    const HALF_PI: i64 = 1_686_629_713;
    let mut table = [0; TABLE_STEPS + 2];
    let mut index = 0;
    while index < table.len() {
        let x = HALF_PI * index as i64 / TABLE_STEPS as i64;
        // The sine's Taylor series.
        let mut term = x;
        let mut sum = 0;
        let mut power = 1;
        while term != 0 {
            sum += term;
            term = -(term * x / SCALE) * x / SCALE / ((power + 1) * (power + 2));
            power += 2;
        }
        table[index] = ((sum + TO_FX / 2) / TO_FX) as i32;
        index += 1;
    }
    table
};

impl Fx {
    /// Radians in a turn.
    pub const TAU: Self = fx!(6.283185);

    /// The sine of this many turns.
    #[inline]
    pub fn sin(self) -> Self {
        let phase = self.bits().rem_euclid(4 * QUARTER_TURN);
        let in_half = phase % (2 * QUARTER_TURN);
        let folded = in_half.min(2 * QUARTER_TURN - in_half);
        let index = (folded / STEP_WIDTH) as usize;
        let low = i64::from(SINES[index]);
        let high = i64::from(SINES[index + 1]);
        let size = low + (high - low) * (folded % STEP_WIDTH) / STEP_WIDTH;
        Self::from_bits(if phase == in_half { size } else { -size })
    }

    /// The cosine of this many turns.
    #[inline]
    pub fn cos(self) -> Self {
        (self + fx!(0.25)).sin()
    }

    /// The same direction, as an angle of at most half a turn either way.
    #[inline]
    pub fn wrapped(self) -> Self {
        self - Self::int(self.round())
    }

    /// The level unit vector that points this way.
    #[inline]
    pub fn direction(self) -> Vec2 {
        Vec2::new(self.sin(), self.cos())
    }
}

impl Vec2 {
    /// The angle of this vector, within 0.02°; that of the zero vector is zero.
    pub fn angle(self) -> Fx {
        let across = self.x.abs();
        let along = self.z.abs();
        if across == Fx::ZERO && along == Fx::ZERO {
            return Fx::ZERO;
        }
        let t = across.min(along) / across.max(along);
        let t2 = t * t;
        // A minimax fit of the arc tangent on 0..=1, in radians.
        let radians = t * (fx!(0.99921) + t2 * (fx!(-0.32118) + t2 * (fx!(0.14628) + t2 * fx!(-0.03899))));
        let octant = radians / Fx::TAU;
        let quadrant = if across > along { fx!(0.25) - octant } else { octant };
        let half = if self.z < Fx::ZERO { Fx::HALF - quadrant } else { quadrant };
        if self.x < Fx::ZERO { -half } else { half }
    }
}
