//! Bakes the shadow map of one of a course's meshes, once, when it comes near.

use super::cross_section::CrossSection;
use super::height_field::HeightField;
use super::hill_tile::{HillTile, TileId};
use super::mesh::CourseMesh;
use super::{TALLEST_PROP, crowd, fence, pieces, track_mesh};
use crate::math::{SIDES, real, world_position};
use crate::snow::shadow_map::{dome_outline, pine_outline};
use crate::snow::{ShadowCaster, ShadowDirection, ShadowMap};
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::Course;
use powderline_sim::tuning::FENCE_HEIGHT;
use std::collections::BTreeMap;
use std::ops::Range;

/// A pine's shadow reaches no further than this, in metres.
const LONGEST_SHADOW: f32 = 55.0;
/// Shadows fall as if the sun climbed by only this share of what it does, since the pines stand above the lane.
const SHARE_OF_SUN_CLIMB: f32 = 0.72;

/// A hill is shaded by the pines of `tiles`.
pub(super) fn bake_for_hill(mesh: &CourseMesh, tiles: &BTreeMap<TileId, HillTile>, sun: Vec3) -> ShadowMap {
    let mut baker = Baker::new(mesh, sun);
    baker.cast_pines(tiles);
    baker.map
}

/// A segment of the track is also shaded by what stands on it, and on those before and after it.
pub(super) fn bake_for_track(
    land: &HeightField,
    mesh: &CourseMesh,
    segment: i32,
    tiles: &BTreeMap<TileId, HillTile>,
    sun: Vec3,
) -> ShadowMap {
    let span = track_mesh::span(segment - 1).start..track_mesh::span(segment + 1).end;
    let mut baker = Baker::new(mesh, sun);
    baker.cast_pines(tiles);
    baker.cast_rocks(&land.course, &span);
    baker.cast_lane_pines(&land.course);
    baker.cast_fence(land, &span);
    baker.map
}

struct Baker<'a> {
    mesh: &'a CourseMesh,
    map: ShadowMap,
    /// Every shadow falls at one angle, so two meshes agree where they meet.
    direction: ShadowDirection,
}

impl<'a> Baker<'a> {
    fn new(mesh: &'a CourseMesh, sun: Vec3) -> Self {
        let climb = (SHARE_OF_SUN_CLIMB * sun.y / sun.xz().length()).max(TALLEST_PROP / LONGEST_SHADOW);
        Self { mesh, map: ShadowMap::new(mesh.size), direction: ShadowDirection { away: -sun.xz().normalize(), climb } }
    }

    fn cast_pines(&mut self, tiles: &BTreeMap<TileId, HillTile>) {
        const WIDEST_PINE: f32 = 5.0;
        const HEIGHT_PER_TRUNK_RADIUS: f32 = 36.0;

        let corner = self.mesh.corner.xz().as_vec2();
        let sunward = -self.direction.away * LONGEST_SHADOW;
        let min = corner + sunward.min(Vec2::ZERO) - WIDEST_PINE;
        let max = corner + self.mesh.size + sunward.max(Vec2::ZERO) + WIDEST_PINE;
        for tile in TileId::overlapping(min, max).filter_map(|id| tiles.get(&id)) {
            let tile_corner = (tile.mesh.corner - self.mesh.corner).as_vec3();
            for pine in tile.woods.sparse_pines() {
                let outline = |up| pine_outline(pine.radius, pine.height, pine.height / HEIGHT_PER_TRUNK_RADIUS, up);
                self.cast(tile_corner + pine.foot, pine.height, pine.radius, &outline);
            }
        }
    }

    fn cast_lane_pines(&mut self, course: &Course) {
        for pine in pieces::pines(course, pieces::around(self.mesh.corner, self.mesh.size + LONGEST_SHADOW)) {
            let [radius, height, trunk] = [pine.radius, pine.height, pine.base_radius()].map(real);
            let foot = (world_position(pine.foot) - self.mesh.corner).as_vec3();
            self.cast(foot, height, radius, &|up| pine_outline(radius, height, trunk, up));
        }
    }

    /// A rock is wider than it is long, so it is cast as a row of domes.
    fn cast_rocks(&mut self, course: &Course, span: &Range<f32>) {
        const DOMES_ACROSS: [f32; 5] = [-0.5, -0.25, 0.0, 0.25, 0.5];
        for rock in course.rocks().iter().filter(|rock| span.contains(&real(rock.progress))) {
            let (width, height, length) = rock.tier.size();
            let section = CrossSection::new(course, real(rock.progress), self.mesh.corner);
            let radius = real(length) / 2.0;
            for share in DOMES_ACROSS {
                let foot = section.at(real(rock.offset) + real(width - length) * share);
                let height = real(height) * (1.0 - share * share);
                self.cast(foot, height, radius, &|up| dome_outline(radius, height, up));
            }
        }
    }

    /// An open panel casts the shadow of its post. One with a banner or a crowd casts a wall of overlapping pillars.
    fn cast_fence(&mut self, land: &HeightField, span: &Range<f32>) {
        const POST_RADIUS: f32 = 0.16;
        const PILLARS: u8 = 8;
        const PILLAR_RADIUS: f32 = 0.4;

        let course = &land.course;
        let height = real(FENCE_HEIGHT);
        for post in fence::posts(land, span) {
            let ends = [post, post + 1].map(|post| fence::section_at(course, post, self.mesh.corner));
            for side in SIDES {
                let [from, to] = ends.each_ref().map(|end| end.at(side * end.fence));
                if fence::banner(course, post, side, &ends[0]).is_some() || crowd::stands_at(course, ends[0].progress) {
                    for pillar in 0..PILLARS {
                        let foot = from.lerp(to, f32::from(pillar) / f32::from(PILLARS));
                        self.cast(foot, height, PILLAR_RADIUS, &|_| PILLAR_RADIUS);
                    }
                } else {
                    self.cast(from, height, POST_RADIUS, &|_| POST_RADIUS);
                }
            }
        }
    }

    /// `foot` is from the mesh's corner. A shadow that misses the mesh is not worked out.
    fn cast(&mut self, foot: Vec3, height: f32, radius: f32, outline: &dyn Fn(f32) -> f32) {
        const SOFT_EDGE: f32 = 1.0;
        let foot = foot.xz();
        let tip = foot + self.direction.away * height / self.direction.climb;
        let reach = radius + SOFT_EDGE;
        if foot.max(tip).min_element() > -reach && foot.min(tip).max_element() < self.mesh.size + reach {
            self.map.cast(&ShadowCaster { foot, height, radius, outline }, self.direction);
        }
    }
}
