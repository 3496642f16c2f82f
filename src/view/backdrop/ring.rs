//! Draws the baked panels round the eye, in cells, so that what the snow hides costs nothing.

use super::panel::{HALF_WIDTH, PANELS, Panel, RISES, texture_position};
use crate::camera::Camera;
use crate::gpu::{DrawMode, Gpu, PipelineSpec, QUAD_TRIANGLES, include_glsl};
use crate::scene::Visibility;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use macroquad::miniquad::{BufferId, Pipeline, TextureId, VertexFormat};

const COLUMNS: usize = 4;
/// The rises of the edges between rows. The first and the last stand for straight down and straight up.
const ROWS: [f32; 16] =
    [-POLE, -1.2, RISES.start, -0.52, -0.43, -0.35, -0.27, -0.19, -0.1, 0.0, 0.13, 0.28, RISES.end, 0.7, 1.4, POLE];
const POLE: f32 = 1e5;

pub(super) struct PanelRing {
    pipeline: Pipeline,
    vertices: BufferId,
    /// Filled each frame with the cells that can be seen.
    indices: BufferId,
    /// By [`Panel::number`].
    cells: [Vec<Cell>; PANELS],
}

struct Cell {
    first_vertex: u16,
    /// Clockwise from the bottom left.
    corners: [Vec3; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    point: Vec3,
    texture_position: Vec2,
    /// 1 where the texture shows, and 0 at its top and bottom and beyond them.
    textured: f32,
}

impl PanelRing {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_glsl!("plain_sky.glsl", "backdrop.glsl"),
            defines: "",
            mode: DrawMode::Opaque,
            vertex: &[("a_point", VertexFormat::Float3), ("a_uv_and_textured", VertexFormat::Float3)],
            instance: &[],
            textures: &["u_panel"],
        });
        let mut vertices = Vec::new();
        let cells = std::array::from_fn(|number| cells_of(Panel { number, density: 0 }, &mut vertices));
        let indices = gpu.dynamic_index_buffer::<u16>(vertices.len() / 4 * 6);
        Self { pipeline, vertices: gpu.vertex_buffer(&vertices), indices, cells }
    }

    pub fn is_in_picture(&self, panel: usize, camera: &Camera) -> bool {
        self.cells[panel].iter().any(|cell| camera.sees_hull(cell.corners))
    }

    pub fn draw(&self, gpu: &mut Gpu, textures: [Option<TextureId>; PANELS], visibility: Visibility) {
        let mut indices: Vec<u16> = Vec::new();
        let mut draws = Vec::new();
        for (cells, texture) in self.cells.iter().zip(textures) {
            let first_triangle = indices.len() / 3;
            for cell in cells.iter().filter(|cell| cell.shows(visibility)) {
                indices.extend(QUAD_TRIANGLES.map(|corner| cell.first_vertex + corner));
            }
            let triangles = first_triangle..indices.len() / 3;
            if let Some(texture) = texture
                && !triangles.is_empty()
            {
                draws.push((texture, triangles));
            }
        }
        gpu.write(self.indices, &indices);
        gpu.use_pipeline(self.pipeline);
        for (texture, triangles) in draws {
            gpu.draw(&[self.vertices], self.indices, &[texture], triangles, 1);
        }
    }
}

impl Cell {
    fn shows(&self, Visibility { camera, occlusion, .. }: Visibility) -> bool {
        const BEYOND_ANY_SNOW: f32 = u16::MAX as f32;
        let [_, top_left, top_right, _] = self.corners;
        camera.sees_hull(self.corners)
            && !occlusion.hides([top_left, top_right].map(|corner| occlusion.project(corner * BEYOND_ANY_SNOW)))
    }
}

/// Adds their corners to `vertices`.
fn cells_of(panel: Panel, vertices: &mut Vec<Vertex>) -> Vec<Cell> {
    let vertex = |column: usize, rise: f32| {
        let across = (2.0 * column as f32 / COLUMNS as f32 - 1.0) * HALF_WIDTH;
        Vertex {
            point: if rise.abs() == POLE { Vec3::Y * rise.signum() } else { panel.point(across, rise) },
            texture_position: texture_position(across, rise.clamp(RISES.start, RISES.end)),
            textured: f32::from(RISES.start < rise && rise < RISES.end),
        }
    };
    let mut cells = Vec::new();
    for column in 0..COLUMNS {
        for &[bottom, top] in ROWS.array_windows() {
            let corners =
                [vertex(column, bottom), vertex(column, top), vertex(column + 1, top), vertex(column + 1, bottom)];
            cells.push(Cell { first_vertex: vertices.len() as u16, corners: corners.map(|corner| corner.point) });
            vertices.extend(corners);
        }
    }
    cells
}
