//! Gradient noise in integers. The lattice is hashed rather than tabled, so it never repeats.

use crate::{Fx, Rng, Vec2};
use alloc::vec::Vec;

const BITS: u32 = Fx::FRACTION_BITS;
const ONE: i64 = 1 << BITS;
/// Frequencies carry this many bits behind the point.
const FREQUENCY_BITS: u32 = 22;

/// Sixteen directions, √2 long so that the noise spans -1 to 1.
const GRADIENTS: [(i64, i64); 16] = {
    const QUADRANT: [(i64, i64); 4] = [(90_901, 18_081), (77_062, 51_491), (51_491, 77_062), (18_081, 90_901)];
    let mut all = [(0, 0); 16];
    let mut index = 0;
    while index < 4 {
        let (x, z) = QUADRANT[index];
        (all[index], all[index + 4], all[index + 8], all[index + 12]) = ((x, z), (-z, x), (-x, -z), (z, -x));
        index += 1;
    }
    all
};

/// One layer of noise, from -1 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    salt: u32,
    /// Cells per metre along `x` and `z`.
    frequency: (i64, i64),
    /// Noise is zero at its lattice points; this keeps them off the corridor's middle.
    shift: (i64, i64),
}

/// The four corners round a point: each one's gradient, and its ramp at the point.
struct Cell {
    fraction: (i64, i64),
    gradients: [(i64, i64); 4],
    ramps: [i64; 4],
}

impl Layer {
    /// A layer whose cells measure `across` by `down` metres.
    pub(super) fn new(rng: &mut Rng, across: Fx, down: Fx) -> Self {
        let frequency = |cell: Fx| (ONE << FREQUENCY_BITS) / cell.bits();
        Self {
            salt: rng.roll() as u32,
            frequency: (frequency(across), frequency(down)),
            shift: (rng.unit().bits(), rng.unit().bits()),
        }
    }

    #[inline]
    pub(super) fn value(&self, at: Vec2) -> Fx {
        let cell = self.cell(at);
        Fx::from_bits(blend(cell.ramps, fade(cell.fraction.0), fade(cell.fraction.1)))
    }

    /// The value, and its rise over a thousand metres along each axis: over one, the slope of a long
    /// wave would lose most of its digits.
    #[inline(always)]
    pub(super) fn value_and_slope(&self, at: Vec2) -> (Fx, Vec2) {
        let Cell { fraction: (x, z), gradients, ramps } = self.cell(at);
        let (u, v) = (fade(x), fade(z));
        let [a, b, c, d] = ramps;
        let across = blend(gradients.map(|g| g.0), u, v) + ((fade_slope(x) * lerp(b - a, d - c, v)) >> BITS);
        let down = blend(gradients.map(|g| g.1), u, v) + ((fade_slope(z) * lerp(c - a, d - b, u)) >> BITS);
        let per_km = |slope: i64, frequency: i64| Fx::from_bits((slope * frequency * 1000) >> FREQUENCY_BITS);
        (Fx::from_bits(blend(ramps, u, v)), Vec2::new(per_km(across, self.frequency.0), per_km(down, self.frequency.1)))
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> Cell {
        let ((column, x), (row, z)) = (self.across(at.x), self.down(at.z));
        let gradients = self.gradients(column, row);
        Cell { fraction: (x, z), gradients, ramps: ramps(leans(gradients, x), z) }
    }

    /// The column of the lattice that `x` lies in, and how far into it.
    #[inline(always)]
    fn across(&self, x: Fx) -> (u32, i64) {
        lattice(x, self.frequency.0, self.shift.0)
    }

    #[inline(always)]
    fn down(&self, z: Fx) -> (u32, i64) {
        lattice(z, self.frequency.1, self.shift.1)
    }

    #[inline(always)]
    fn gradients(&self, column: u32, row: u32) -> [(i64, i64); 4] {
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
pub(super) struct Sweep<'a> {
    layer: &'a Layer,
    xs: &'a [Fx],
    row: Option<u32>,
    /// For each `x`, its leans and its fade.
    columns: Vec<([(i64, i64); 4], i64)>,
    pub values: Vec<Fx>,
}

impl<'a> Sweep<'a> {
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

/// For each corner, the part of its ramp that `x` gives, and its gradient along `z`.
#[inline(always)]
fn leans([a, b, c, d]: [(i64, i64); 4], x: i64) -> [(i64, i64); 4] {
    [(a.0 * x, a.1), (b.0 * (x - ONE), b.1), (c.0 * x, c.1), (d.0 * (x - ONE), d.1)]
}

#[inline(always)]
fn ramps([a, b, c, d]: [(i64, i64); 4], z: i64) -> [i64; 4] {
    let ramp = |(lean, gradient): (i64, i64), z: i64| (lean + gradient * z) >> BITS;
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
