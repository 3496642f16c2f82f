//! Draws a course's snow. Each frame, the triangles that can be seen are gathered into one buffer.

use super::mesh::{CourseMesh, GRAIN_DISTANCE, MeshKind, MeshLod};
use crate::Quality;
use crate::camera::OcclusionCuller;
use crate::gpu::Gpu;
use crate::scene::Visibility;
use crate::snow::{CHUNK_SIZE, Grain, Material, SnowDraw, SnowShader, SnowUniforms, SnowVertex};
use glam::{Vec2, Vec3};
use macroquad::miniquad::BufferId;
use powderline_sim::SharedSort;
use std::ops::Range;

/// Room for all the tiles in reach at once, or for 6 km of track.
const MAX_VERTICES: usize = 1 << 15;
/// Shadows, grain and the detail of ice begin to fade at this share of the distance at which they are gone.
const FADE_START: f32 = 0.6;

pub(super) struct MeshBatch {
    vertices: Vec<SnowVertex>,
    indices: Vec<u16>,
    vertex_buffer: BufferId,
    index_buffer: BufferId,
}

/// Where one mesh's triangles are in the batch. The sunlit ones follow the shadowed.
struct Gathered {
    shadowed: Range<usize>,
    sunlit: Range<usize>,
}

impl MeshBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            vertex_buffer: gpu.dynamic_vertex_buffer::<SnowVertex>(MAX_VERTICES),
            index_buffer: gpu.dynamic_index_buffer::<u16>(6 * MAX_VERTICES),
        }
    }

    /// Draws the meshes that are in the picture, nearest first. Those too far off for shadows take one draw in all.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        shader: &mut SnowShader,
        visibility: Visibility,
        meshes: &mut dyn Iterator<Item = &CourseMesh>,
    ) {
        let Visibility { camera, occlusion, quality } = visibility;
        let mut by_distance: Vec<_> = meshes.filter_map(|mesh| Some((mesh.distance_if_drawn(camera)?, mesh))).collect();
        by_distance.order_by(|(a, _), (b, _)| a.total_cmp(b));
        gpu.stats.chunks += by_distance.len() as u32;
        let shadow_distance = quality.detail().course_shadow_distance;
        let (near, far) =
            by_distance.split_at(by_distance.partition_point(|&(distance, _)| distance < shadow_distance));

        self.vertices.clear();
        self.indices.clear();
        let mut draws = Vec::new();
        for &(distance, mesh) in near {
            draws.extend(self.gather_near(mesh, distance, visibility));
        }
        let first_far = self.triangle_count();
        for &(distance, mesh) in far {
            let origin = camera.relative(mesh.corner);
            self.gather(mesh.lod(distance, quality), occlusion, origin, origin);
        }
        draws.push(SnowDraw {
            vertices: self.vertex_buffer,
            triangles: first_far..self.triangle_count(),
            grain: Grain::None,
            shadow_map: None,
            material: Material::Snow,
            uniforms: fades(quality),
        });

        gpu.write(self.vertex_buffer, &self.vertices);
        gpu.write(self.index_buffer, &self.indices);
        draws.retain(|draw| !draw.triangles.is_empty());
        shader.begin(gpu, camera, quality);
        shader.draw(gpu, self.index_buffer, draws);
    }

    /// Gathers a mesh that is near enough for shadows, and gives its draws with them and without.
    fn gather_near(&mut self, mesh: &CourseMesh, distance: f32, visibility: Visibility) -> [SnowDraw; 2] {
        let Visibility { camera, occlusion, quality } = visibility;
        let origin = camera.relative(mesh.corner);
        let Gathered { mut shadowed, mut sunlit } =
            self.gather(mesh.lod(distance, quality), occlusion, origin, Vec3::ZERO);
        // Keeping the sunlit snow apart costs a draw, which only a renderer that is short of pixels repays.
        if quality != Quality::Low {
            shadowed.end = sunlit.end;
            sunlit.start = sunlit.end;
        }

        let mut uniforms = SnowUniforms { mesh_origin: origin, shadow_scale: CHUNK_SIZE / mesh.size, ..fades(quality) };
        let mut grain = Grain::None;
        if let MeshKind::Track { lane_half_width } = mesh.kind {
            uniforms.lane_half_width = lane_half_width;
            if distance < GRAIN_DISTANCE {
                grain = Grain::nearby(quality);
            }
        }
        let draw = |triangles, shadow_map| SnowDraw {
            vertices: self.vertex_buffer,
            triangles,
            grain,
            material: mesh.material,
            shadow_map,
            uniforms,
        };
        [draw(shadowed, mesh.shadow_map), draw(sunlit, None)]
    }

    /// Adds the triangles that are not occluded, of a mesh that stands at `origin`. Its vertices are moved by `shift`.
    fn gather(&mut self, lod: &MeshLod, occlusion: &OcclusionCuller, origin: Vec3, shift: Vec3) -> Gathered {
        let first = self.triangle_count();
        if self.vertices.len() + lod.vertices.len() > MAX_VERTICES {
            return Gathered { shadowed: first..first, sunlit: first..first };
        }
        let first_vertex = self.vertices.len() as u16;
        let projected = lod.project(occlusion, origin);
        let mut add_unhidden = |indices: &[u16]| {
            let start = self.triangle_count();
            for triangle in indices.chunks(3) {
                let corner = |number: usize| projected[usize::from(triangle[number])];
                if !occlusion.hides([corner(0), corner(1), corner(2)]) {
                    self.indices.extend(triangle.iter().map(|index| index + first_vertex));
                }
            }
            start..self.triangle_count()
        };
        let shadowed = add_unhidden(&lod.indices[..lod.shadowed_indices]);
        let sunlit = add_unhidden(&lod.indices[lod.shadowed_indices..]);
        if sunlit.end > first {
            self.vertices.extend(lod.vertices.iter().map(|vertex| vertex.moved(shift)));
        }
        Gathered { shadowed, sunlit }
    }

    fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }
}

/// The uniforms that say where each kind of detail fades out. Nothing here is geomorphed.
fn fades(quality: Quality) -> SnowUniforms {
    let until = |gone_at: f32| Vec2::new(gone_at * FADE_START, gone_at);
    let shadow_range = until(quality.detail().course_shadow_distance);
    SnowUniforms {
        morph_range: shadow_range,
        shadows_fade: true,
        grain_range: until(GRAIN_DISTANCE),
        detail_range: shadow_range,
        ..SnowUniforms::default()
    }
}
