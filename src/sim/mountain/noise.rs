//! Gradient noise in integers. The lattice is hashed rather than tabled, so it never repeats.

use crate::{Fx, Rng, Vec2};
use alloc::vec::Vec;

const BITS: u32 = Fx::FRACTION_BITS;
const ONE: i64 = 1 << BITS;
/// Frequencies carry this many bits behind the point.
const FREQUENCY_BITS: u32 = 22;

/// A raw fixed-point number for each level axis.
#[derive(Clone, Copy, Debug)]
struct Axes {
    x: i64,
    z: i64,
}

/// Sixteen directions, √2 long so that the noise spans -1 to 1.
const GRADIENTS: [Axes; 16] = {
    const QUADRANT: [Axes; 4] = [
        Axes { x: 90_901, z: 18_081 },
        Axes { x: 77_062, z: 51_491 },
        Axes { x: 51_491, z: 77_062 },
        Axes { x: 18_081, z: 90_901 },
    ];
    let mut all = [QUADRANT[0]; 16];
    let mut index = 0;
    while index < 4 {
        let Axes { x, z } = QUADRANT[index];
        all[index] = Axes { x, z };
        all[index + 4] = Axes { x: -z, z: x };
        all[index + 8] = Axes { x: -x, z: -z };
        all[index + 12] = Axes { x: z, z: -x };
        index += 1;
    }
    all
};

/// One layer of noise, from -1 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    salt: u32,
    /// Cells per metre along `x` and `z`.
    frequency: Axes,
    /// Noise is zero at its lattice points; this keeps them off the corridor's middle.
    shift: Axes,
}

/// The four corners round a point: each one's gradient, and its ramp at the point.
struct Cell {
    fraction: Axes,
    gradients: [Axes; 4],
    ramps: [i64; 4],
}

/// One corner's ramp, as far as it is known from `x` alone.
#[derive(Clone, Copy)]
struct Lean {
    from_x: i64,
    gradient_z: i64,
}

impl Layer {
    /// A layer whose cells measure `across` by `down` metres.
    pub(super) fn new(rng: &mut Rng, across: Fx, down: Fx) -> Self {
        let frequency = |cell: Fx| (ONE << FREQUENCY_BITS) / cell.bits();
        Self {
            salt: rng.roll() as u32,
            frequency: Axes { x: frequency(across), z: frequency(down) },
            shift: Axes { x: rng.unit().bits(), z: rng.unit().bits() },
        }
    }

    #[inline]
    pub(super) fn value(&self, at: Vec2) -> Fx {
        let cell = self.cell(at);
        Fx::from_bits(blend(cell.ramps, fade(cell.fraction.x), fade(cell.fraction.z)))
    }

    /// The value, and its rise over a thousand metres along each axis: over one, the slope of a long
    /// wave would lose most of its digits.
    #[inline(always)]
    pub(super) fn value_and_slope(&self, at: Vec2) -> (Fx, Vec2) {
        let Cell { fraction: Axes { x, z }, gradients, ramps } = self.cell(at);
        let u = fade(x);
        let v = fade(z);
        let [a, b, c, d] = ramps;
        let across = blend(gradients.map(|g| g.x), u, v) + ((fade_slope(x) * lerp(b - a, d - c, v)) >> BITS);
        let down = blend(gradients.map(|g| g.z), u, v) + ((fade_slope(z) * lerp(c - a, d - b, u)) >> BITS);
        let per_km = |slope: i64, frequency: i64| Fx::from_bits((slope * frequency * 1000) >> FREQUENCY_BITS);
        (Fx::from_bits(blend(ramps, u, v)), Vec2::new(per_km(across, self.frequency.x), per_km(down, self.frequency.z)))
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> Cell {
        let (column, x) = self.across(at.x);
        let (row, z) = self.down(at.z);
        let gradients = self.gradients(column, row);
        Cell { fraction: Axes { x, z }, gradients, ramps: ramps(leans(gradients, x), z) }
    }

    /// The column of the lattice that `x` lies in, and how far into it.
    #[inline(always)]
    fn across(&self, x: Fx) -> (u32, i64) {
        lattice(x, self.frequency.x, self.shift.x)
    }

    #[inline(always)]
    fn down(&self, z: Fx) -> (u32, i64) {
        lattice(z, self.frequency.z, self.shift.z)
    }

    #[inline(always)]
    fn gradients(&self, column: u32, row: u32) -> [Axes; 4] {
        let gradient = |right: u32, down: u32| {
            let key = column.wrapping_add(right).wrapping_mul(0x9e37_79b1)
                ^ row.wrapping_add(down).wrapping_mul(0x85eb_ca77).wrapping_add(self.salt);
            let mixed = (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
            GRADIENTS[((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 28) as usize]
        };
        [gradient(0, 0), gradient(1, 0), gradient(0, 1), gradient(1, 1)]
    }
}

/// A layer's values along one row of a grid after another. They are those of [`Layer::value`], but all
/// that depends on `x` alone is worked out only when the rows enter another row of the lattice.
pub(super) struct RowSampler<'a> {
    layer: &'a Layer,
    xs: &'a [Fx],
    row: Option<u32>,
    /// For each `x`, its leans and its fade.
    columns: Vec<([Lean; 4], i64)>,
    pub values: Vec<Fx>,
}

impl<'a> RowSampler<'a> {
    pub fn new(layer: &'a Layer, xs: &'a [Fx]) -> Self {
        Self { layer, xs, row: None, columns: Vec::new(), values: Vec::new() }
    }

    /// Fills `values` with the row at `z`.
    pub fn move_to(&mut self, z: Fx) {
        let (row, z) = self.layer.down(z);
        if self.row.replace(row) != Some(row) {
            let columns = self.xs.iter().map(|&x| self.layer.across(x));
            self.columns.clear();
            self.columns.extend(columns.map(|(column, x)| (leans(self.layer.gradients(column, row), x), fade(x))));
        }
        self.values.clear();
        self.values.extend(self.columns.iter().map(|&(leans, u)| Fx::from_bits(blend(ramps(leans, z), u, fade(z)))));
    }
}

#[inline(always)]
fn lattice(metres: Fx, frequency: i64, shift: i64) -> (u32, i64) {
    let cells = ((metres.bits() * frequency) >> FREQUENCY_BITS) + shift;
    ((cells >> BITS) as u32, cells & (ONE - 1))
}

#[inline(always)]
fn leans([a, b, c, d]: [Axes; 4], x: i64) -> [Lean; 4] {
    let lean = |gradient: Axes, x: i64| Lean { from_x: gradient.x * x, gradient_z: gradient.z };
    [lean(a, x), lean(b, x - ONE), lean(c, x), lean(d, x - ONE)]
}

#[inline(always)]
fn ramps([a, b, c, d]: [Lean; 4], z: i64) -> [i64; 4] {
    let ramp = |lean: Lean, z: i64| (lean.from_x + lean.gradient_z * z) >> BITS;
    [ramp(a, z), ramp(b, z), ramp(c, z - ONE), ramp(d, z - ONE)]
}

/// 3t² − 2t³. Its gentle curvature throws a quick rider less than the usual quintic does.
#[inline(always)]
fn fade(t: i64) -> i64 {
    (t * t * (3 * ONE - 2 * t)) >> (2 * BITS)
}

#[inline(always)]
fn fade_slope(t: i64) -> i64 {
    (6 * t * (ONE - t)) >> BITS
}

#[inline(always)]
fn lerp(from: i64, to: i64, t: i64) -> i64 {
    from + (((to - from) * t) >> BITS)
}

#[inline(always)]
fn blend([a, b, c, d]: [i64; 4], u: i64, v: i64) -> i64 {
    lerp(lerp(a, b, u), lerp(c, d, u), v)
}
