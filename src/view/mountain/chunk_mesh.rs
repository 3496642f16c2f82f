//! One chunk's snow as a grid of vertices, from the same height function that the board rides.

use crate::math::{precise, real};
use crate::snow::{SnowShape, SnowVertex};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::{Chunk, ChunkId, Terrain};
use powderline_sim::{self as sim, Fx};

/// Two more heights on each side give slopes that match the neighbours', at this level of detail and the next.
const BORDER: i32 = 2;

/// A grid that is `cells` across, row by row, with heights measured from `base`.
pub(super) fn build(terrain: &Terrain, id: ChunkId, cells: usize, base: f64) -> Vec<SnowVertex> {
    let samples = Samples::new(terrain, id, cells as i32, base);
    let mut vertices = Vec::with_capacity((cells + 1) * (cells + 1));
    for row in 0..=samples.cells {
        for column in 0..=samples.cells {
            vertices.push(samples.vertex(column, row));
        }
    }
    vertices
}

/// The terrain at each point of a chunk's grid.
struct Samples {
    cells: i32,
    /// In metres.
    spacing: f32,
    /// With the border.
    heights: Vec<f32>,
    /// Without it.
    covers: Vec<Vec2>,
}

impl Samples {
    fn new(terrain: &Terrain, id: ChunkId, cells: i32, base: f64) -> Self {
        let corner = id.area().min;
        let spacing = Fx::ratio(Chunk::SIZE, cells);
        let steps_from = |start: Fx| (-BORDER..=cells + BORDER).map(|step| start + spacing * step).collect::<Vec<Fx>>();
        let heights = terrain.heights(&steps_from(corner.x), &steps_from(corner.z));

        let mut covers = Vec::with_capacity(heights.len());
        for row in 0..=cells {
            for column in 0..=cells {
                let cover = terrain.cover(corner + sim::Vec2::new(spacing * column, spacing * row));
                covers.push(Vec2::new(real(cover.ice), real(cover.powder)));
            }
        }
        let heights = heights.into_iter().map(|height| (precise(height) - base) as f32).collect();
        Self { cells, spacing: real(spacing), heights, covers }
    }

    fn vertex(&self, column: i32, row: i32) -> SnowVertex {
        // In the next level this spot lies midway between two vertices: along an edge, or on a diagonal.
        let even_below = |index: i32| index & !1;
        let even_above = |index: i32| even_below(index + 1).min(self.cells);
        let before = self.shape(even_below(column), even_below(row), 2);
        let after = self.shape(even_above(column), even_above(row), 2);
        let coarse = SnowShape {
            slope: (before.slope + after.slope) / 2.0,
            cover: (before.cover + after.cover) / 2.0,
            convexity: (before.convexity + after.convexity) / 2.0,
        };
        let coarse_height =
            (self.height(even_below(column), even_below(row)) + self.height(even_above(column), even_above(row))) / 2.0;

        let position = Vec3::new(column as f32 * self.spacing, self.height(column, row), row as f32 * self.spacing);
        SnowVertex::morphing(position, self.shape(column, row, 1), coarse_height, coarse)
    }

    /// By central differences, between the samples that are `stride` away.
    #[inline(always)]
    fn shape(&self, column: i32, row: i32, stride: i32) -> SnowShape {
        let right = self.height(column + stride, row);
        let left = self.height(column - stride, row);
        let below = self.height(column, row + stride);
        let above = self.height(column, row - stride);
        let step = stride as f32 * self.spacing;
        SnowShape {
            slope: Vec2::new(right - left, below - above) / (2.0 * step),
            cover: self.covers[(row * (self.cells + 1) + column) as usize],
            convexity: (4.0 * self.height(column, row) - (right + left + below + above)) / step.powi(2),
        }
    }

    #[inline(always)]
    fn height(&self, column: i32, row: i32) -> f32 {
        let side = self.cells + 1 + 2 * BORDER;
        self.heights[((row + BORDER) * side + column + BORDER) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fully_morphed_edge_is_the_edge_of_the_coarser_neighbour_below() {
        const TOLERANCE: f32 = 1e-4;
        let terrain = Terrain::new(sim::Seed(3));
        for cells in [64, 32, 16, 8] {
            for row in [2, 12_500] {
                let id = ChunkId { column: 0, row };
                let base = precise(terrain.height(id.area().min));
                let fine = build(&terrain, id, cells, base);
                let neighbour = build(&terrain, ChunkId { row: row + 1, ..id }, cells / 2, base);
                let last_row = &fine[fine.len() - cells - 1..];
                for (column, vertex) in last_row.iter().enumerate() {
                    let a = neighbour[column / 2];
                    let b = neighbour[column.div_ceil(2)];
                    let at = format!("{cells} cells, row {row}, column {column}");
                    assert!((vertex.coarse_height - a.position.y.midpoint(b.position.y)).abs() <= TOLERANCE, "{at}");
                    assert!(vertex.coarse_slope.abs_diff_eq(a.slope.midpoint(b.slope), TOLERANCE), "{at}");
                    assert!(vertex.coarse_cover.abs_diff_eq(a.cover.midpoint(b.cover), TOLERANCE), "{at}");
                }
            }
        }
    }
}
