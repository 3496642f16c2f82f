//! One channel of a tiling texture, and the ways of painting it: noise, strokes and raking light.

use glam::Vec2;
use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::permutationtable::{NoiseHasher, PermutationTable};

/// In texels. A power of two, so that masking wraps a position round.
pub(super) const SIDE: usize = 512;
/// Noise is sampled at least this many times across each of its cells, and interpolated between the samples.
const SAMPLES_PER_CELL: usize = 6;

/// A square of values that repeats in both directions.
#[derive(Clone)]
pub(super) struct Field(Vec<f32>);

/// Where a texel lies from a stroke.
pub(super) struct OnStroke {
    /// From 0 at its start to 1 at its end.
    pub along: f32,
    /// Texels to its right.
    pub aside: f32,
}

/// Gives the lattice of the noise the same gradients in each tile.
struct Repeating {
    table: PermutationTable,
    cells: [usize; 2],
}

impl Field {
    pub fn filled(value: f32) -> Self {
        Self(vec![value; SIDE * SIDE])
    }

    /// `value` is given each column and row.
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(i32, i32) -> f32) -> Self {
        Self((0..SIDE * SIDE).map(|texel| value((texel % SIDE) as i32, (texel / SIDE) as i32)).collect())
    }

    /// Perlin noise from about -1 to 1, with so many `cells` across a tile and down it.
    pub fn noise(seed: u32, cells: [usize; 2]) -> Self {
        let hasher = Repeating { table: PermutationTable::new(seed), cells };
        let [columns, rows] = cells.map(|count| (count * SAMPLES_PER_CELL).next_power_of_two().min(SIDE));
        let mut coarse = Vec::with_capacity(rows * SIDE);
        for row in 0..rows {
            let down = (row * cells[1]) as f64 / rows as f64;
            let sample = |column| perlin_2d(Vector2::new((column * cells[0]) as f64 / columns as f64, down), &hasher);
            let samples: Vec<f32> = (0..columns).map(|column| sample(column) as f32).collect();
            coarse.extend((0..SIDE).map(|column| {
                let (taps, weights) = spline(column, columns);
                taps.iter().zip(weights).map(|(&tap, weight)| samples[tap] * weight).sum::<f32>()
            }));
        }
        let mut field = Self::filled(0.0);
        for (row, texels) in field.0.chunks_exact_mut(SIDE).enumerate() {
            let (taps, weights) = spline(row, rows);
            for (tap, weight) in taps.into_iter().zip(weights) {
                for (texel, sample) in texels.iter_mut().zip(&coarse[tap * SIDE..]) {
                    *texel += sample * weight;
                }
            }
        }
        field
    }

    pub fn values(&self) -> &[f32] {
        &self.0
    }

    #[inline(always)]
    pub fn at(&self, column: i32, row: i32) -> f32 {
        self.0[index(column, row)]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, column: i32, row: i32) -> &mut f32 {
        &mut self.0[index(column, row)]
    }

    /// Lets `paint` change each texel that is within `reach` of the line between two points, and level with it.
    pub fn stroke(&mut self, [from, to]: [Vec2; 2], reach: f32, mut paint: impl FnMut(&mut f32, OnStroke)) {
        let length = from.distance(to);
        let direction = (to - from) / length;
        let first = (from.min(to) - reach).floor().as_ivec2();
        let last = (from.max(to) + reach).ceil().as_ivec2();
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let offset = Vec2::new(column as f32, row as f32) - from;
                let on_stroke = OnStroke { along: offset.dot(direction) / length, aside: offset.perp_dot(direction) };
                if (0.0..1.0).contains(&on_stroke.along) && on_stroke.aside.abs() < reach {
                    paint(self.at_mut(column, row), on_stroke);
                }
            }
        }
    }

    /// Takes the values as heights, and gives how much each rises towards a light along the diagonal.
    pub fn lit(&self) -> Self {
        Self::from_fn(|column, row| self.at(column - 1, row - 1) - self.at(column + 1, row + 1))
    }

    /// Takes the values as heights, and gives how far each lies under the rays of that light, which `fall` by so much
    /// in a texel.
    pub fn shadowed(&self, fall: f32) -> Self {
        let mut rays = self.clone();
        // The second lap carries shadows over the tile's edge.
        for row in (0..2 * SIDE as i32).rev() {
            for column in 0..SIDE as i32 {
                *rays.at_mut(column, row) = self.at(column, row).max(rays.at(column + 1, row + 1) - fall);
            }
        }
        Self::from_fn(|column, row| rays.at(column, row) - self.at(column, row))
    }

    /// Shifts the values so that their mean is a half.
    pub fn centred(mut self) -> Self {
        let mean = self.0.iter().sum::<f32>() / self.0.len() as f32;
        for value in &mut self.0 {
            *value += 0.5 - mean;
        }
        self
    }
}

#[inline(always)]
fn index(column: i32, row: i32) -> usize {
    (row as usize % SIDE) * SIDE + column as usize % SIDE
}

/// The three of `count` samples round a texel, and their weights in a quadratic B-spline, whose slope has no steps.
#[inline(always)]
fn spline(texel: usize, count: usize) -> ([usize; 3], [f32; 3]) {
    let middle = texel * count / SIDE;
    let share = (texel * count % SIDE) as f32 / SIDE as f32;
    let before = (1.0 - share) * (1.0 - share) / 2.0;
    let after = share * share / 2.0;
    let wrap = count - 1;
    ([(middle + wrap) & wrap, middle, (middle + 1) & wrap], [before, 1.0 - before - after, after])
}

impl NoiseHasher for Repeating {
    #[inline(always)]
    fn hash(&self, corner: &[isize]) -> usize {
        let wrapped = |axis: usize| if corner[axis] as usize == self.cells[axis] { 0 } else { corner[axis] };
        self.table.hash(&[wrapped(0), wrapped(1)])
    }
}
