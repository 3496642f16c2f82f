//! The coarse, unridden ground that joins the 77 chunks to the skyline: the valley's sides and its far end.

use super::{SIZE, WINDOW};
use crate::view::Quality;
use crate::view::camera::Camera;
use crate::view::gpu::Gpu;
use crate::view::models::Vertex;
use crate::view::palette::{ROCK, SNOW};
use crate::view::solids::Solids;
use crate::view::units::{Whim, ease, map, precise};
use glam::{DVec3, Vec3};
use macroquad::miniquad::BufferId;
use powderline_sim::mountain::{ChunkId, Terrain};

const CELL: f32 = SIZE / 2.0;
/// Cells to each side of the middle of the centre chunk, above it and below it.
const REACH: (i32, i32, i32) = (27, 7, 53);
const COLUMNS: i32 = 2 * REACH.0 + 1;
/// It runs on under the chunks for one cell, dropping by this many metres, so no gap can show between them.
const TUCK: f32 = 14.0;

pub(in crate::view) struct Skirt {
    vertices: BufferId,
    /// The indices and the number of triangles: through every vertex, and through the corners of chunks alone.
    grids: [(BufferId, usize); 2],
    built: Option<(ChunkId, DVec3)>,
    /// The height of each vertex. Most serve again when the window moves.
    heights: Vec<f64>,
}

/// Every vertex, in cells from the middle of the centre chunk.
fn grid() -> impl Iterator<Item = (i32, i32)> {
    (-REACH.1..=REACH.2).flat_map(|row| (-REACH.0..=REACH.0).map(move |column| (column, row)))
}

/// Which vertex of the grid this is, if it is one.
fn index(column: i32, row: i32) -> Option<usize> {
    (column.abs() <= REACH.0 && (-REACH.1..=REACH.2).contains(&row))
        .then(|| ((row + REACH.1) * COLUMNS + column + REACH.0) as usize)
}

/// How many cells inside the window of chunks a vertex lies: 0 on its edge, and negative outside.
fn inset(column: i32, row: i32) -> i32 {
    (2 * WINDOW.0 + 1 - column.abs()).min(row + 2 * WINDOW.1 + 1).min(2 * WINDOW.2 + 1 - row)
}

impl Skirt {
    pub fn new(gpu: &mut Gpu) -> Self {
        let grids = [1, 2].map(|stride| {
            let open = |&(column, row): &(i32, i32)| {
                let corners = [(0, 0), (stride, 0), (0, stride), (stride, stride)].map(|(x, z)| (column + x, row + z));
                (column + REACH.0) % stride == 0
                    && (row + REACH.1) % stride == 0
                    && index(column + stride, row + stride).is_some()
                    && corners.into_iter().any(|(column, row)| inset(column, row) <= 0)
            };
            let indices: Vec<u16> = grid()
                .filter(open)
                .map(|(column, row)| (row + REACH.1) * COLUMNS + column + REACH.0)
                .flat_map(|corner| {
                    [0, COLUMNS, COLUMNS + 1, 0, COLUMNS + 1, 1].map(|step| (corner + step * stride) as u16)
                })
                .collect();
            (gpu.indices(&indices), indices.len() / 3)
        });
        Self { vertices: gpu.stream::<Vertex>(grid().count()), grids, built: None, heights: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.built = None;
    }

    /// Fits it round the window of `centre`. Its vertices are fixed to the mountain, so they never swim.
    pub fn fit(&mut self, gpu: &mut Gpu, terrain: &Terrain, centre: ChunkId) {
        if self.built.is_some_and(|(built, _)| built == centre) {
            return;
        }
        let middle = (centre.area().min + centre.area().max) / 2;
        let origin = crate::view::units::place(middle.at_height(terrain.height(middle)));
        let level = |column: i32, row: i32| Vec3::new(column as f32, 0.0, row as f32) * CELL;
        let height = |(column, row): (i32, i32)| {
            let known = self.built.and_then(|(built, _)| {
                index(column + 2 * (centre.column - built.column), row + 2 * (centre.row - built.row))
            });
            known.map_or_else(
                || precise(terrain.height(map(origin + level(column, row).as_dvec3()))),
                |index| self.heights[index],
            )
        };
        self.heights = grid().map(height).collect();
        let points: Vec<Vec3> = grid()
            .zip(&self.heights)
            .map(|((column, row), height)| level(column, row) + Vec3::Y * (height - origin.y) as f32)
            .collect();
        let near = |column: i32, row: i32| {
            points[index(column.clamp(-REACH.0, REACH.0), row.clamp(-REACH.1, REACH.2)).unwrap_or_default()]
        };
        let vertex = |(column, row): (i32, i32)| {
            let normal = (near(column, row + 1) - near(column, row - 1))
                .cross(near(column + 1, row) - near(column - 1, row))
                .normalize();
            let mut whim = Whim::new(((column + 2 * centre.column) as u64) << 32 ^ (row + 2 * centre.row) as u64);
            // High on the valley's sides, the steepest faces shed their snow.
            let high = ease((origin.x as f32 + column as f32 * CELL).abs(), 380.0, 620.0);
            let bare = high * ease(normal.y + whim.around(0.06), 0.8, 0.7) * 0.85;
            let drop = if inset(column, row) > 0 { TUCK } else { 0.0 };
            Vertex::new(near(column, row) - Vec3::Y * drop, normal, SNOW.lerp(ROCK[1], bare).into())
        };
        gpu.write(self.vertices, &grid().map(vertex).collect::<Vec<_>>());
        self.built = Some((centre, origin));
    }

    pub fn draw(&self, gpu: &mut Gpu, solids: &Solids, camera: &Camera, quality: Quality) {
        if let Some((_, origin)) = self.built {
            let (indices, triangles) = self.grids[usize::from(quality < Quality::High)];
            solids.draw_mesh(gpu, self.vertices, indices, triangles, camera.relative(origin));
        }
    }
}
