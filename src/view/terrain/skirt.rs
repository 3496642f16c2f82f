//! The coarse, unridden ground that joins the 77 chunks to the skyline: the valley's sides and its far end.

use super::{SIZE, WINDOW};
use crate::Quality;
use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::horizon::Horizon;
use crate::landscape::Sight;
use crate::math::{Whim, map, precise, smoothstep};
use crate::models::Vertex;
use crate::palette::{ROCK, SNOW};
use crate::solids::Solids;
use glam::{DVec3, Vec3};
use macroquad::miniquad::BufferId;
use powderline_sim::mountain::{ChunkId, Terrain};

const CELL: f32 = SIZE / 2.0;
/// Cells to each side of the middle of the centre chunk, above it and below it.
const REACH: (i32, i32, i32) = (27, 7, 53);
const COLUMNS: i32 = 2 * REACH.0 + 1;
/// It runs on under the chunks for one cell, dropping by this many metres, so no gap can show between them.
const TUCK: f32 = 14.0;

pub(crate) struct Skirt {
    vertices: BufferId,
    indices: BufferId,
    /// The corners of each cell: through every vertex, and through the corners of chunks alone.
    grids: [Vec<[u16; 4]>; 2],
    built: Option<(ChunkId, DVec3)>,
    /// The height of each vertex. Most serve again when the window moves.
    heights: Vec<f64>,
    /// Each vertex as it is drawn.
    places: Vec<Vec3>,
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
            let corners = |(column, row)| {
                [(0, 0), (0, stride), (stride, stride), (stride, 0)].map(|(x, z)| (column + x, row + z))
            };
            let open = |&(column, row): &(i32, i32)| {
                (column + REACH.0) % stride == 0
                    && (row + REACH.1) % stride == 0
                    && index(column + stride, row + stride).is_some()
                    && corners((column, row)).into_iter().any(|(column, row)| inset(column, row) <= 0)
            };
            let number = |(column, row)| index(column, row).unwrap_or_default() as u16;
            grid().filter(open).map(|cell| corners(cell).map(number)).collect()
        });
        let (vertices, indices) =
            (gpu.dynamic_vertex_buffer::<Vertex>(grid().count()), gpu.index_stream::<u16>(6 * grid().count()));
        Self { vertices, indices, grids, built: None, heights: Vec::new(), places: Vec::new() }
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
        let origin = crate::math::place(middle.at_height(terrain.height(middle)));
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
        let tucked = |(column, row)| near(column, row) - Vec3::Y * if inset(column, row) > 0 { TUCK } else { 0.0 };
        self.places = grid().map(tucked).collect();
        let vertex = |(column, row): (i32, i32)| {
            let normal = (near(column, row + 1) - near(column, row - 1))
                .cross(near(column + 1, row) - near(column - 1, row))
                .normalize();
            let mut whim = Whim::new(((column + 2 * centre.column) as u64) << 32 ^ (row + 2 * centre.row) as u64);
            // High on the valley's sides, the steepest faces shed their snow.
            let high = smoothstep((origin.x as f32 + column as f32 * CELL).abs(), 380.0, 620.0);
            let bare = high * smoothstep(normal.y + whim.around(0.06), 0.8, 0.7) * 0.85;
            Vertex::new(tucked((column, row)), normal, SNOW.lerp(ROCK[1], bare).into())
        };
        gpu.write(self.vertices, &grid().map(vertex).collect::<Vec<_>>());
        self.built = Some((centre, origin));
    }

    pub fn trace(&self, horizon: &mut Horizon, camera: &Camera, quality: Quality) {
        for (_, [a, b, _, d]) in self.in_picture(camera, quality) {
            let [a, b, d] = [a, b, d].map(|corner| horizon.spot(corner));
            horizon.add(a, b);
            horizon.add(a, d);
        }
    }

    pub fn draw(&self, gpu: &mut Gpu, solids: &Solids, Sight { camera, horizon, quality }: Sight) {
        let Some((_, origin)) = self.built else { return };
        let shown =
            self.in_picture(camera, quality).filter(|(_, corners)| !horizon.hides(corners.map(|at| horizon.spot(at))));
        let indices: Vec<u16> = shown.flat_map(|([a, b, c, d], _)| [a, b, c, a, c, d]).collect();
        gpu.write(self.indices, &indices);
        solids.draw_mesh(gpu, self.vertices, self.indices, indices.len() / 3, camera.relative(origin));
    }

    /// The cells, each with its corners off the eye.
    fn in_picture(&self, camera: &Camera, quality: Quality) -> impl Iterator<Item = ([u16; 4], [Vec3; 4])> {
        let origin = self.built.map(|(_, origin)| camera.relative(origin));
        let cells = self.grids[usize::from(quality < Quality::High)].iter();
        cells
            .filter_map(move |&cell| {
                origin.map(|origin| (cell, cell.map(|corner| origin + self.places[usize::from(corner)])))
            })
            .filter(|&(_, corners)| camera.sees_between(corners))
    }
}
