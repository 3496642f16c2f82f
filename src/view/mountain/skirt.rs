//! The coarse, unridden ground that joins the 77 chunks to the skyline: the valley's sides and its far end.

use super::chunk_window;
use crate::Quality;
use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::math::{Ramp, map_position, precise, world_position};
use crate::palette::{NEEDLES, SNOW, Scenery};
use crate::scene::{HorizonDrop, Visibility};
use crate::snow::{CHUNK_SIZE, DetailTexture, glsl_colour};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use powderline_sim::mountain::{Character, ChunkId, Terrain};

/// It curves away past the furthest props, so that the valley shows over its edge.
pub(super) const HORIZON_DROP: HorizonDrop = HorizonDrop { level_distance: 1100.0, curvature: 0.001 };

const CELLS_PER_CHUNK: i32 = 2;
/// In metres.
const CELL_SIZE: f32 = CHUNK_SIZE / CELLS_PER_CHUNK as f32;
/// The corners of its grid, in cells across and down from the middle of the centre chunk.
const GRID_MIN: IVec2 = IVec2::new(-27, -7);
const GRID_MAX: IVec2 = IVec2::new(27, 53);
/// It runs on under the chunks for one cell, dropping by this many metres, so no gap can show between them.
const OVERLAP_DROP: f32 = 26.0;

/// A tile of its texture, in metres. It is drawn out down the valley, along which the eye looks.
const TILE_SIZE: DVec2 = DVec2::new(960.0, 2560.0);

pub(super) struct Skirt {
    pipeline: Pipeline,
    /// Painted when a mountain is first drawn.
    texture: Option<DetailTexture>,
    vertices: BufferId,
    indices: BufferId,
    /// The cells through every vertex, and those through the corners of chunks alone.
    fine_cells: Vec<Cell>,
    coarse_cells: Vec<Cell>,
    fitted: Option<Fitted>,
}

/// The numbers of a cell's corners: its first, the one below, the one opposite, and the one to the right.
type Cell = [u16; 4];

/// The skirt round one window of chunks.
struct Fitted {
    centre: ChunkId,
    character: Option<Character>,
    /// The snow in the middle of that chunk.
    origin: DVec3,
    /// The height of each vertex. Most serve again when the window moves.
    heights: Vec<f64>,
    /// Each vertex as it is drawn, from the origin.
    positions: Vec<Vec3>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    tiles: Vec2,
    /// How rocky it is, and how wooded.
    cover: Vec2,
}

struct VisibleCell {
    vertices: Cell,
    corners: [Vec3; 4],
}

impl Skirt {
    pub fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Float3, Float4};
        /// Woods have snow on them and between them.
        const SNOW_IN_WOODS: f32 = 0.16;
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("skirt.glsl"),
            defines: &format!("#define WOODS {}", glsl_colour(NEEDLES[0].lerp(SNOW, SNOW_IN_WOODS))),
            mode: DrawMode::Opaque,
            vertex: &[("a_position", Float3), ("a_normal", Float3), ("a_tiles_and_cover", Float4)],
            instance: &[],
            textures: &["u_hillside"],
        });
        Self {
            pipeline,
            texture: None,
            vertices: gpu.dynamic_vertex_buffer::<Vertex>(grid().count()),
            indices: gpu.dynamic_index_buffer::<u16>(6 * grid().count()),
            fine_cells: cells(1),
            coarse_cells: cells(CELLS_PER_CHUNK),
            fitted: None,
        }
    }

    pub fn clear(&mut self) {
        self.fitted = None;
    }

    /// Fits it round the window of `centre`. Its vertices are fixed to the mountain, so they never swim.
    pub fn fit(&mut self, gpu: &mut Gpu, terrain: &Terrain, centre: ChunkId) {
        if self.fitted.as_ref().is_some_and(|fitted| fitted.centre == centre) {
            return;
        }
        let middle = (centre.area().min + centre.area().max) / 2;
        let origin = world_position(middle.at_height(terrain.height(middle)));
        let height = |point: IVec2| {
            let known = self.fitted.as_ref().and_then(|fitted| fitted.height_at(point + grid_origin(centre)));
            known.unwrap_or_else(|| precise(terrain.height(map_position(origin + level_offset(point).as_dvec3()))))
        };
        let heights = grid().map(height).collect();
        let mut fitted = Fitted { centre, character: terrain.character(), origin, heights, positions: Vec::new() };

        let vertices: Vec<Vertex> = grid().map(|point| fitted.vertex(point)).collect();
        gpu.write(self.vertices, &vertices);
        fitted.positions = vertices.iter().map(|vertex| vertex.position).collect();
        self.fitted = Some(fitted);
    }

    pub fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, quality: Quality) {
        let Some(fitted) = &self.fitted else { return };
        for cell in fitted.in_picture(self.cells(quality), camera) {
            let [first, below, _, right] = cell.corners;
            let first = occlusion.project(first);
            occlusion.add_occluder(first, occlusion.project(below));
            occlusion.add_occluder(first, occlusion.project(right));
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu, Visibility { camera, occlusion, quality }: Visibility) {
        let Some(fitted) = &self.fitted else { return };
        let mut indices: Vec<u16> = Vec::new();
        for cell in fitted.in_picture(self.cells(quality), camera) {
            if !occlusion.hides(cell.corners.map(|corner| occlusion.project(corner))) {
                let [a, b, c, d] = cell.vertices;
                indices.extend_from_slice(&[a, b, c, a, c, d]);
            }
        }
        gpu.write(self.indices, &indices);
        let texture = self.texture.get_or_insert_with(|| DetailTexture::hillside(gpu)).ready_for(gpu, quality);
        gpu.uniforms.mesh_origin = camera.relative(fitted.origin);
        gpu.uniforms.rock_colour = Scenery::of(fitted.character).rock;
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[self.vertices], self.indices, &[texture], 0..indices.len() / 3, 1);
    }

    fn cells(&self, quality: Quality) -> &[Cell] {
        if quality == Quality::High { &self.fine_cells } else { &self.coarse_cells }
    }
}

impl Fitted {
    /// The height at a point that is counted in cells from the top of the mountain, if this grid has it.
    fn height_at(&self, point: IVec2) -> Option<f64> {
        vertex_number(point - grid_origin(self.centre)).map(|number| self.heights[number])
    }

    /// The true snow at the nearest point of the grid, from the origin.
    fn snow_at(&self, point: IVec2) -> Vec3 {
        let point = point.clamp(GRID_MIN, GRID_MAX);
        let height = self.heights[vertex_number(point).unwrap_or_default()];
        level_offset(point).with_y((height - self.origin.y) as f32)
    }

    fn vertex(&self, point: IVec2) -> Vertex {
        let down = self.snow_at(point + IVec2::Y) - self.snow_at(point - IVec2::Y);
        let across = self.snow_at(point + IVec2::X) - self.snow_at(point - IVec2::X);
        let normal = down.cross(across).normalize();
        let drop = if cells_inside_window(point) > 0 { OVERLAP_DROP } else { 0.0 };
        let position = self.snow_at(point) - Vec3::Y * drop;
        let origin_in_tile = (self.origin.xz() / TILE_SIZE).fract().as_vec2();
        Vertex {
            position,
            normal,
            tiles: origin_in_tile + position.xz() / TILE_SIZE.as_vec2(),
            cover: self.cover(point),
        }
    }

    /// Woods give way to rock, up the valley's sides. The mountain's character says how much there is of each.
    fn cover(&self, point: IVec2) -> Vec2 {
        const ABOVE_TREES_BY_METRES_ASIDE: Ramp = Ramp { zero_at: 260.0, one_at: 760.0 };
        /// Each keeps this share of its most, where the other has its own.
        const LEAST: f32 = 0.55;
        let most = match self.character {
            Some(Character::HighRock) => Vec2::new(1.0, 0.72),
            Some(Character::Glacier) => Vec2::new(0.85, 0.4),
            Some(Character::Forest) => Vec2::new(0.62, 1.2),
            Some(Character::Resort) | None => Vec2::new(0.85, 1.0),
        };
        let high = ABOVE_TREES_BY_METRES_ASIDE.at((self.origin.x as f32 + point.x as f32 * CELL_SIZE).abs());
        most * Vec2::new(LEAST, 1.0).lerp(Vec2::new(1.0, LEAST), high)
    }

    fn in_picture(&self, cells: &[Cell], camera: &Camera) -> impl Iterator<Item = VisibleCell> {
        let origin = camera.relative(self.origin);
        let corner = move |number: u16| HORIZON_DROP.curve_away(origin + self.positions[usize::from(number)]);
        cells
            .iter()
            .map(move |&vertices| VisibleCell { vertices, corners: vertices.map(corner) })
            .filter(|cell| camera.sees_hull(cell.corners))
    }
}

/// Every vertex, row by row, in cells from the middle of the centre chunk.
fn grid() -> impl Iterator<Item = IVec2> {
    (GRID_MIN.y..=GRID_MAX.y).flat_map(|row| (GRID_MIN.x..=GRID_MAX.x).map(move |column| IVec2::new(column, row)))
}

/// Where the grid round a chunk lies, in cells from the top of the mountain.
fn grid_origin(centre: ChunkId) -> IVec2 {
    IVec2::new(centre.column, centre.row) * CELLS_PER_CHUNK
}

fn level_offset(point: IVec2) -> Vec3 {
    Vec3::new(point.x as f32, 0.0, point.y as f32) * CELL_SIZE
}

/// Which vertex of the grid a point is, if it is one.
fn vertex_number(point: IVec2) -> Option<usize> {
    const COLUMNS: i32 = GRID_MAX.x - GRID_MIN.x + 1;
    let from_corner = point - GRID_MIN;
    (point.clamp(GRID_MIN, GRID_MAX) == point).then_some((from_corner.y * COLUMNS + from_corner.x) as usize)
}

/// How many cells inside the window of chunks a vertex lies: 0 on its edge, and negative outside.
fn cells_inside_window(point: IVec2) -> i32 {
    let to_edge = |chunks: i32| CELLS_PER_CHUNK * chunks + CELLS_PER_CHUNK / 2;
    let from_side = to_edge(chunk_window::COLUMNS_ASIDE) - point.x.abs();
    let from_top = to_edge(chunk_window::ROWS_BEHIND) + point.y;
    let from_bottom = to_edge(chunk_window::ROWS_AHEAD) - point.y;
    from_side.min(from_top).min(from_bottom)
}

/// The cells that are `stride` vertices across, but for those wholly under the window of chunks.
fn cells(stride: i32) -> Vec<Cell> {
    let mut cells = Vec::new();
    for first in grid().filter(|&point| (point - GRID_MIN) % stride == IVec2::ZERO) {
        let corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X].map(|step| first + step * stride);
        if let [Some(a), Some(b), Some(c), Some(d)] = corners.map(vertex_number)
            && corners.into_iter().any(|corner| cells_inside_window(corner) <= 0)
        {
            cells.push([a, b, c, d].map(|number| number as u16));
        }
    }
    cells
}
