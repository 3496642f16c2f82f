//! A piece of a course's snow, which is a segment of track or a tile of hillside, with its levels of detail.

use super::horizon_drop::{DRAW_DISTANCE, curve_away, fall};
use crate::Quality;
use crate::camera::{Camera, OcclusionCuller, Projected};
use crate::snow::{Material, ShadowMap, ShadowTexture, SnowVertex, shadow_map};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

/// The track's grain is gone by this many metres from the eye, and it takes its coarse mesh.
pub(super) const GRAIN_DISTANCE: f32 = 70.0;
/// From this many metres, low quality draws the hills' coarse meshes.
const COARSE_HILL_DISTANCE: f32 = 180.0;

pub(super) struct CourseMesh {
    pub kind: MeshKind,
    pub material: Material,
    /// The corner of the square on the map that holds it, at its middle's height. Its vertices are measured from here.
    pub corner: DVec3,
    /// That square's side, in metres.
    pub size: f32,
    /// Its bounding sphere, from the corner.
    centre: Vec3,
    radius: f32,
    fine: MeshLod,
    coarse: Option<MeshLod>,
    pub shadow_map: Option<ShadowTexture>,
    /// Whether the course has been edited since it was built.
    pub is_outdated: bool,
}

#[derive(Clone, Copy)]
pub(super) enum MeshKind {
    Track { lane_half_width: f32 },
    Hill,
}

/// One level of detail of a mesh.
pub(super) struct MeshLod {
    pub vertices: Vec<SnowVertex>,
    pub indices: Vec<u16>,
    /// How many of the indices, from the first, are of triangles that a shadow may touch.
    pub shadowed_indices: usize,
}

impl CourseMesh {
    /// The vertices are given from `origin`.
    pub fn new(kind: MeshKind, origin: DVec3, fine: MeshLod, coarse: Option<MeshLod>) -> Self {
        let positions = fine.vertices.iter().map(|vertex| vertex.position);
        let min = positions.clone().fold(Vec3::MAX, Vec3::min);
        let max = positions.fold(Vec3::MIN, Vec3::max);
        let corner = min.with_y(min.y.midpoint(max.y));
        Self {
            kind,
            material: Material::joined(fine.vertices.iter().map(SnowVertex::material)),
            corner: origin + corner.as_dvec3(),
            size: (max - min).xz().max_element(),
            centre: min.midpoint(max) - corner,
            radius: min.distance(max) / 2.0,
            fine: fine.moved(-corner),
            coarse: coarse.map(|coarse| coarse.moved(-corner)),
            shadow_map: None,
            is_outdated: false,
        }
    }

    /// Takes the `texture` that holds its shadow `map`.
    pub fn set_shadows(&mut self, texture: ShadowTexture, map: &ShadowMap) {
        self.shadow_map = Some(texture);
        self.fine.sort_shadowed_first(map);
        if let Some(coarse) = &mut self.coarse {
            coarse.sort_shadowed_first(map);
        }
    }

    /// Level metres from the eye to the nearest point of its square.
    pub fn distance(&self, camera: &Camera) -> f32 {
        let corner = camera.relative(self.corner).xz();
        Vec2::ZERO.clamp(corner, corner + self.size).length()
    }

    /// Whether it may be in the picture, or anything that stands up to `margin` from it.
    pub fn in_picture(&self, camera: &Camera, margin: f32) -> bool {
        /// The land's curve tilts a far mesh. Its sphere grows by this times the root of its fall, to hold it still.
        const TILT_ALLOWANCE: f32 = 4.0;
        let centre = camera.relative(self.corner) + self.centre;
        camera.sees_sphere(curve_away(centre), self.radius + margin + fall(centre).sqrt() * TILT_ALLOWANCE)
    }

    /// Its distance, if it is to be drawn.
    pub fn distance_if_drawn(&self, camera: &Camera) -> Option<f32> {
        let distance = self.distance(camera);
        (distance < DRAW_DISTANCE && self.in_picture(camera, 0.0)).then_some(distance)
    }

    pub fn lod(&self, distance: f32, quality: Quality) -> &MeshLod {
        let far = match self.kind {
            MeshKind::Track { .. } => distance > GRAIN_DISTANCE,
            MeshKind::Hill => quality == Quality::Low && distance > COARSE_HILL_DISTANCE,
        };
        match &self.coarse {
            Some(coarse) if far => coarse,
            _ => &self.fine,
        }
    }

    pub fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, quality: Quality) {
        let Some(distance) = self.distance_if_drawn(camera) else { return };
        let lod = self.lod(distance, quality);
        let projected = lod.project(occlusion, camera.relative(self.corner));
        for triangle in lod.indices.chunks(3) {
            let corner = |number: usize| projected[usize::from(triangle[number])];
            occlusion.add_occluder(corner(0), corner(1));
            occlusion.add_occluder(corner(1), corner(2));
        }
    }
}

impl MeshLod {
    pub fn new(vertices: Vec<SnowVertex>, indices: Vec<u16>) -> Self {
        Self { vertices, indices, shadowed_indices: 0 }
    }

    /// Joins rows of `columns` vertices, which run to the right of the way that the rows advance. `wanted` is given the
    /// numbers of each cell's corners.
    pub fn grid(vertices: Vec<SnowVertex>, columns: usize, wanted: impl Fn([usize; 4]) -> bool) -> Self {
        let mut indices = Vec::new();
        for first in (0..vertices.len() - columns).filter(|first| first % columns < columns - 1) {
            let cell = [first, first + columns, first + columns + 1, first + 1];
            if wanted(cell) {
                let [a, b, c, d] = cell.map(|corner| corner as u16);
                indices.extend_from_slice(&[a, b, c, a, c, d]);
            }
        }
        Self::new(vertices, indices)
    }

    /// Its vertices as occlusion culling sees them, when they are measured from `origin`.
    pub fn project(&self, occlusion: &OcclusionCuller, origin: Vec3) -> Vec<Projected> {
        self.vertices.iter().map(|vertex| occlusion.project(curve_away(origin + vertex.position))).collect()
    }

    fn moved(mut self, by: Vec3) -> Self {
        for vertex in &mut self.vertices {
            *vertex = vertex.moved(by);
        }
        self
    }

    /// Sorts the cells that a shadow touches from those that a cheaper shader can draw.
    fn sort_shadowed_first(&mut self, map: &ShadowMap) {
        let (shadowed, sunlit): (Vec<_>, Vec<_>) = self.indices.chunks(6).partition(|cell| self.is_shadowed(cell, map));
        self.shadowed_indices = 6 * shadowed.len();
        self.indices = [shadowed.concat(), sunlit.concat()].concat();
    }

    fn is_shadowed(&self, cell: &[u16], map: &ShadowMap) -> bool {
        /// A texel of no more than this is too far outside a shadow's edge to show.
        const FAINTEST: u8 = 40;
        /// Filtering reads beyond a cell's last texel.
        const MARGIN_TEXELS: f32 = 2.0;

        let corners = cell.iter().map(|&index| self.vertices[usize::from(index)].position.xz() / map.pitch);
        let first = corners.clone().fold(Vec2::MAX, Vec2::min).as_uvec2();
        let end =
            (corners.fold(Vec2::MIN, Vec2::max) + MARGIN_TEXELS).min(Vec2::splat(shadow_map::SIDE as f32)).as_uvec2();
        let texels = |row: u32| &map.row(row as usize)[first.x as usize..end.x as usize];
        (first.y..end.y).any(|row| texels(row).iter().any(|&texel| texel > FAINTEST))
    }
}
