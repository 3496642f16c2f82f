//! One chunk's snow as a grid of vertices, from the same height function that the board rides.

use super::materials::{MaterialRow, Spot};
use crate::math::{precise, real};
use crate::snow::{SnowShape, SnowVertex};
use glam::{Vec2, Vec3, Vec4};
use powderline_sim::mountain::{Chunk, ChunkId, Cover, Makeup, Terrain};
use powderline_sim::{self as sim, Fx};

/// Two more heights on each side give slopes that match the neighbours', at this level of detail and the next.
const BORDER: i32 = 2;
/// The rock's strata repeat after this many metres of height, as `snow_shaped.glsl` tiles them.
const STRATA_PERIOD: f64 = 16.0;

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
    surface: Surface,
    /// The height among the strata of the level that heights are measured from.
    strata_base: f32,
    /// The shape at each vertex of the next level of detail.
    coarse: Vec<SnowShape>,
}

/// What lies on the heights.
enum Surface {
    /// Without the border.
    Open { covers: Vec<Cover> },
    /// The makeups have the border, and the rows do not.
    Shaped { makeups: Vec<Makeup>, rows: Vec<MaterialRow> },
}

impl Samples {
    fn new(terrain: &Terrain, id: ChunkId, cells: i32, base: f64) -> Self {
        let corner = id.area().min;
        let spacing = Fx::ratio(Chunk::SIZE, cells);
        let steps_from = |start: Fx| (-BORDER..=cells + BORDER).map(|step| start + spacing * step).collect::<Vec<Fx>>();
        let xs = steps_from(corner.x);
        let zs = steps_from(corner.z);
        let heights = terrain.heights(&xs, &zs).into_iter().map(|height| (precise(height) - base) as f32).collect();

        let inside = BORDER as usize..=(cells + BORDER) as usize;
        let depths = zs[inside.clone()].iter();
        let surface = if let Some(makeups) = terrain.makeups(&xs, &zs) {
            Surface::Shaped { makeups, rows: depths.map(|&depth| MaterialRow::new(terrain, depth)).collect() }
        } else {
            let points = depths.flat_map(|&z| xs[inside.clone()].iter().map(move |&x| sim::Vec2::new(x, z)));
            Surface::Open { covers: points.map(|point| terrain.cover(point)).collect() }
        };
        let strata_base = base.rem_euclid(STRATA_PERIOD) as f32;
        let mut samples = Self { cells, spacing: real(spacing), heights, surface, strata_base, coarse: Vec::new() };
        let across = cells / 2 + 1;
        samples.coarse = (0..across * across).map(|at| samples.shape(at % across * 2, at / across * 2, 2)).collect();
        samples
    }

    fn vertex(&self, column: i32, row: i32) -> SnowVertex {
        // In the next level this spot lies midway between two vertices: along an edge, or on a diagonal.
        let even_below = |index: i32| index & !1;
        let even_above = |index: i32| even_below(index + 1).min(self.cells);
        let coarse_shape = |column: i32, row: i32| self.coarse[(row / 2 * (self.cells / 2 + 1) + column / 2) as usize];
        let before = coarse_shape(even_below(column), even_below(row));
        let after = coarse_shape(even_above(column), even_above(row));
        let coarse = SnowShape {
            slope: (before.slope + after.slope) / 2.0,
            cover: (before.cover + after.cover) / 2.0,
            convexity: (before.convexity + after.convexity) / 2.0,
            materials: (before.materials + after.materials) / 2.0,
        };
        let coarse_height =
            (self.height(even_below(column), even_below(row)) + self.height(even_above(column), even_above(row))) / 2.0;

        let position = Vec3::new(column as f32 * self.spacing, self.height(column, row), row as f32 * self.spacing);
        let mut vertex = SnowVertex::morphing(position, self.shape(column, row, 1), coarse_height, coarse);
        if let Surface::Shaped { makeups, .. } = &self.surface {
            let off_run = real(makeups[self.index(column, row)].off_run);
            vertex.track_position = Vec2::new(off_run, self.strata_base + position.y);
        }
        vertex
    }

    /// By central differences, between the samples that are `stride` away.
    #[inline(always)]
    fn shape(&self, column: i32, row: i32, stride: i32) -> SnowShape {
        let around = [
            self.index(column + stride, row),
            self.index(column - stride, row),
            self.index(column, row + stride),
            self.index(column, row - stride),
        ];
        let step = stride as f32 * self.spacing;
        let slope_of = |[right, left, below, above]: [f32; 4]| Vec2::new(right - left, below - above) / (2.0 * step);
        let heights = around.map(|index| self.heights[index]);
        let slope = slope_of(heights);
        let mut materials = Vec4::ZERO;
        let cover = match &self.surface {
            Surface::Open { covers } => covers[(row * (self.cells + 1) + column) as usize],
            Surface::Shaped { makeups, rows } => {
                let makeup = &makeups[self.index(column, row)];
                let raised_slope = slope_of(around.map(|index| real(makeups[index].raised)));
                materials = rows[row as usize].at(&Spot { makeup, slope, raised_slope });
                makeup.cover
            }
        };
        SnowShape {
            slope,
            cover: Vec2::new(real(cover.ice), real(cover.powder)),
            convexity: (4.0 * self.height(column, row) - heights.iter().sum::<f32>()) / step.powi(2),
            materials,
        }
    }

    #[inline(always)]
    fn height(&self, column: i32, row: i32) -> f32 {
        self.heights[self.index(column, row)]
    }

    /// Where a point is in a grid that has the border.
    #[inline(always)]
    fn index(&self, column: i32, row: i32) -> usize {
        let side = self.cells + 1 + 2 * BORDER;
        ((row + BORDER) * side + column + BORDER) as usize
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
