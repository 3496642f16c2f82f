//! The vertex of every mesh of snow.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use macroquad::miniquad::VertexFormat;

/// Ragged ice reaches at most this far outside its patch, as [`SnowShading::cover`] counts.
pub(super) const ICE_REACH: f32 = 0.06;

/// Each `coarse_` value is what the next level of detail has at the same spot, which geomorphing blends towards.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SnowVertex {
    /// From the mesh's origin.
    pub position: Vec3,
    pub coarse_height: f32,
    pub slope: Vec2,
    pub coarse_slope: Vec2,
    pub cover: Vec2,
    pub coarse_cover: Vec2,
    pub convexity: f32,
    pub coarse_convexity: f32,
    /// Metres across the run and along it, by which the grain of packed snow is laid.
    pub track_position: Vec2,
    /// [`SnowShading::materials`], in bytes.
    pub materials: [u8; 4],
    pub coarse_materials: [u8; 4],
}

/// What the snow is like at one spot, for shading.
#[derive(Clone, Copy, Default)]
pub(crate) struct SnowShading {
    /// The rise per metre along `x` and `z`.
    pub slope: Vec2,
    /// How far inside a patch of ice the spot is, and how far inside one of powder. Each is negative outside.
    pub cover: Vec2,
    /// How sharply the snow bulges, per metre.
    pub convexity: f32,
    /// Each from 0 to 1: how bare of snow it is; how far what is bared is ice rather than rock, which deepens past a
    /// half, as the light on the snow then does; how groomed its packed snow is; and whether a road may
    /// cross it.
    pub materials: Vec4,
}

/// What the shader must be able to draw on some triangles. Ice is one bit of its number, and bare ground another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Material {
    Snow = 0,
    /// Ice underfoot.
    Icy = 1,
    /// A face of rock or of blue ice, or a road.
    Bare = 2,
    IcyAndBare = 3,
}

impl Material {
    pub const ALL: [Self; 4] = [Self::Snow, Self::Icy, Self::Bare, Self::IcyAndBare];

    /// The least that draws them all.
    #[inline(always)]
    pub fn joined(materials: impl IntoIterator<Item = Self>) -> Self {
        Self::ALL[materials.into_iter().fold(0, |bits, material| bits | material as usize)]
    }

    pub fn is_icy(self) -> bool {
        matches!(self, Self::Icy | Self::IcyAndBare)
    }

    pub fn is_bare(self) -> bool {
        matches!(self, Self::Bare | Self::IcyAndBare)
    }
}

impl SnowVertex {
    /// The fields in fours, since a software renderer pays for each attribute.
    pub(super) const ATTRIBUTES: [(&str, VertexFormat); 6] = [
        ("a_position_and_coarse_height", VertexFormat::Float4),
        ("a_slope_and_coarse_slope", VertexFormat::Float4),
        ("a_cover_and_coarse_cover", VertexFormat::Float4),
        ("a_convexities_and_track_position", VertexFormat::Float4),
        ("a_materials", VertexFormat::Byte4),
        ("a_coarse_materials", VertexFormat::Byte4),
    ];

    #[inline(always)]
    pub fn morphing(position: Vec3, shape: SnowShading, coarse_height: f32, coarse: SnowShading) -> Self {
        Self {
            position,
            coarse_height,
            slope: shape.slope,
            coarse_slope: coarse.slope,
            cover: shape.cover,
            coarse_cover: coarse.cover,
            convexity: shape.convexity,
            coarse_convexity: coarse.convexity,
            track_position: Vec2::ZERO,
            materials: bytes(shape.materials),
            coarse_materials: bytes(coarse.materials),
        }
    }

    /// A vertex of a course, whose meshes are not geomorphed.
    pub fn on_course(position: Vec3, shape: SnowShading, track_position: Vec2) -> Self {
        Self { track_position, ..Self::morphing(position, shape, position.y, shape) }
    }

    /// What the triangles that meet here need, however far it has morphed.
    #[inline(always)]
    pub fn material(&self) -> Material {
        /// Snow that is no barer than this covers even the rock that sheds it most readily.
        const COVERED: u8 = 50;
        let shows = |[bareness, _, _, road]: [u8; 4]| bareness > COVERED || road > 0;
        let icy = if self.cover.x.max(self.coarse_cover.x) > -ICE_REACH { Material::Icy } else { Material::Snow };
        if shows(self.materials) || shows(self.coarse_materials) {
            Material::joined([icy, Material::Bare])
        } else {
            icy
        }
    }

    #[inline(always)]
    pub fn moved(self, by: Vec3) -> Self {
        Self { position: self.position + by, coarse_height: self.coarse_height + by.y, ..self }
    }
}

#[inline(always)]
fn bytes(shares: Vec4) -> [u8; 4] {
    let scaled = shares * 255.0;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vertex_needs_the_shader_for_whatever_it_has_or_morphs_into() {
        let snow = SnowShading { cover: Vec2::splat(-0.3), materials: Vec4::Z, ..SnowShading::default() };
        let by_ice = SnowShading { cover: Vec2::splat(-ICE_REACH / 2.0), ..snow };
        let rock = SnowShading { materials: Vec4::X, ..snow };
        let road = SnowShading { materials: Vec4::W, ..snow };
        let needs = |fine, coarse| SnowVertex::morphing(Vec3::ZERO, fine, 0.0, coarse).material();
        assert_eq!(needs(snow, snow), Material::Snow);
        assert_eq!(needs(snow, by_ice), Material::Icy);
        assert_eq!(needs(road, snow), Material::Bare);
        assert_eq!(needs(by_ice, rock), Material::IcyAndBare);
    }
}
