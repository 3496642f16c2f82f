//! Rocks, each one unit in radius and one high, and in the tint. The shader lays their strata and their snow.

use super::mesh_builder::{Point, polar};
use super::{MeshBuilder, VertexColour};
use crate::math::{CosmeticRng, GOLDEN_ANGLE_TURNS};
use crate::palette::ROCK;
use glam::Vec3;
use noise::{NoiseFn, Perlin};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

/// A ball with slices broken off it, and then weathered.
struct Rock {
    /// The outward normal of each break, divided by its distance from the middle.
    breaks: Vec<Vec3>,
    weathering: Perlin,
    /// 0 is round, and 1 square.
    squareness: f32,
}

/// How one kind of rock looks.
struct Finish {
    /// At the fine level of detail.
    sides: usize,
    lightness: f32,
    /// Snow lies where the surface's normal has a greater `y` than this.
    snow_line: f32,
}

const BOULDER: Finish = Finish { sides: 16, lightness: 1.25, snow_line: 0.66 };
/// How far the breaks of a natural rock are from its middle.
const DEEP_BREAKS: Range<f32> = 0.7..0.98;
/// A course's rocks fill their boxes, since all of a box is solid.
const SHALLOW_BREAKS: Range<f32> = 0.95..1.15;
const NATURAL_SQUARENESS: f32 = 0.3;
const COURSE_SQUARENESS: f32 = 0.6;

/// The mountain's large rock.
pub(super) fn boulder(mesh: &mut MeshBuilder) {
    Rock::new(4, DEEP_BREAKS, NATURAL_SQUARENESS).build(mesh, &BOULDER);
}

/// The mountain's small rock, which is nearly bare.
pub(super) fn rock(mesh: &mut MeshBuilder) {
    Rock::new(9, DEEP_BREAKS, NATURAL_SQUARENESS).build(mesh, &Finish { sides: 9, lightness: 0.8, snow_line: 0.93 });
}

/// A course's low rock. It must stay dark to be seen, so it has no snow.
pub(super) fn lane_rock(mesh: &mut MeshBuilder) {
    Rock::new(3, SHALLOW_BREAKS, COURSE_SQUARENESS).build(mesh, &Finish { sides: 12, lightness: 0.35, snow_line: 2.0 });
}

/// A course's tall rock.
pub(super) fn lane_boulder(mesh: &mut MeshBuilder) {
    Rock::new(8, SHALLOW_BREAKS, COURSE_SQUARENESS).build(mesh, &Finish { lightness: 0.9, snow_line: 0.8, ..BOULDER });
}

/// A boulder under a fat pillow of snow, which slumps further down it on some sides than on others.
pub(super) fn capped_boulder(mesh: &mut MeshBuilder) {
    /// Each ring's share of the way from the pillow's rim to its top, and how far it stands off the rock.
    const RINGS: [[f32; 2]; 6] = [[0.0, -0.03], [-0.04, 0.1], [0.1, 0.2], [0.3, 0.24], [0.55, 0.26], [0.8, 0.26]];
    /// The rim's latitude, and how far it wanders, as shares of a quarter turn.
    const RIM: f32 = 0.34;
    const SLUMP: f32 = 0.4;
    /// Lumps change its thickness by up to this share. There are about so many to a unit.
    const LUMPS: f32 = 0.64;
    const LUMP_SCALE: f32 = 1.6;
    const BALL_RADIUS: f32 = 0.88;

    let rock = Rock::new(7, DEEP_BREAKS, NATURAL_SQUARENESS);
    rock.build(mesh, &BOULDER);
    let snow = VertexColour::TINT.under_snow(1.0);
    let sides = if mesh.coarse { 8 } else { 20 };
    let point = |turns: f32, [climbed, thickness]: [f32; 2]| {
        let rim = RIM + rock.noise(polar(turns, LUMP_SCALE, 0.0)) * SLUMP;
        let direction = direction(turns, rim + (1.0 - rim) * climbed);
        let under = if thickness < 0.0 { rock.surface(direction) } else { direction * BALL_RADIUS };
        Point::new(
            under + direction * (thickness + rock.noise(direction * LUMP_SCALE) * LUMPS * thickness.max(0.0)),
            snow,
        )
    };
    let ring = |&ring: &[f32; 2]| (0..sides).map(|side| point(side as f32 / sides as f32, ring)).collect();
    let rings: Vec<Vec<Point>> = RINGS.iter().step_by(if mesh.coarse { 2 } else { 1 }).map(ring).collect();
    mesh.dome(&rings, point(0.0, [1.0, RINGS[5][1]]), Vec3::ZERO);
}

/// The unit vector so many `turns` round, at a `latitude` that is a share of a quarter turn.
fn direction(turns: f32, latitude: f32) -> Vec3 {
    let (up, out) = (latitude * FRAC_PI_2).sin_cos();
    polar(turns, out, up)
}

impl Rock {
    fn new(seed: u32, break_distances: Range<f32>, squareness: f32) -> Self {
        const BREAKS: u8 = 11;
        const LATITUDES: Range<f32> = -0.05..0.62;
        let mut rng = CosmeticRng::new(seed.into());
        let slice = |number: u8| {
            let normal = direction(f32::from(number) * GOLDEN_ANGLE_TURNS, rng.within(LATITUDES));
            normal / rng.within(break_distances.clone())
        };
        Self { breaks: (0..BREAKS).map(slice).collect(), weathering: Perlin::new(seed), squareness }
    }

    fn noise(&self, at: Vec3) -> f32 {
        self.weathering.get(at.as_dvec3().to_array()) as f32
    }

    /// Where a ray from its middle leaves it.
    fn surface(&self, direction: Vec3) -> Vec3 {
        const UNBROKEN_RADIUS: f32 = 1.1;
        const CLEFTS: f32 = 0.36;
        /// It keeps only this share of what would stand higher than it should.
        const KEPT_ABOVE_TOP: f32 = 0.3;
        const SWELL: f32 = 1.13;
        /// Clefts run up and down it more than round it.
        const CLEFT_SCALE: Vec3 = Vec3::new(1.7, 0.9, 1.7);
        let unbroken = UNBROKEN_RADIUS / direction.abs().max_element().powf(self.squareness);
        let radius = self.breaks.iter().fold(unbroken.recip(), |most, slice| most.max(slice.dot(direction))).recip();
        let weathered = SWELL - self.noise(direction * CLEFT_SCALE + 0.5).abs() * CLEFTS;
        let point = direction * radius * weathered;
        point.with_y(point.y.min(1.0 + (point.y - 1.0) * KEPT_ABOVE_TOP))
    }

    fn build(&self, mesh: &mut MeshBuilder, finish: &Finish) {
        /// Its foot reaches this far under the snow, for any slope.
        const FOOT: f32 = -0.8;
        /// In sides, and in rings.
        const STRAY: f32 = 0.3;

        let sides = if mesh.coarse { finish.sides / 2 + 1 } else { finish.sides };
        let rings = sides * 2 / 5;
        let mut rng = CosmeticRng::new(sides as u64);
        let mut ring = |ring: usize| -> Vec<Vec3> {
            let corner = |side: usize| {
                let turns = (side as f32 + ring as f32 / 2.0 + rng.jitter(STRAY)) / sides as f32;
                self.surface(direction(turns, (ring as f32 + rng.jitter(STRAY)) / rings as f32))
            };
            (0..sides).map(corner).collect()
        };
        let mut rings: Vec<Vec<Vec3>> = (0..rings).map(&mut ring).collect();
        rings.insert(0, rings[0].iter().map(|corner| corner.with_y(FOOT)).collect());
        let peak = self.surface(Vec3::Y);
        for (number, lower) in rings.iter().enumerate() {
            for side in 0..sides {
                let next = (side + 1) % sides;
                let Some(upper) = rings.get(number + 1) else {
                    self.add_facet(mesh, [lower[side], lower[next], peak], finish);
                    continue;
                };
                self.add_facet(mesh, [lower[side], lower[next], upper[side]], finish);
                self.add_facet(mesh, [lower[next], upper[next], upper[side]], finish);
            }
        }
    }

    /// Its corners take their snow from the lie of the rock round them, so that the snow's edge runs across facets.
    fn add_facet(&self, mesh: &mut MeshBuilder, corners: [Vec3; 3], finish: &Finish) {
        const PROBE: f32 = 0.14;
        const DEPTH_PER_SLOPE: f32 = 2.2;
        const MOTTLE: f32 = 0.5;
        let [dark, light] = ROCK;
        let colour = |corner: Vec3| {
            let outwards = corner.normalize();
            let (a, b) = outwards.any_orthonormal_pair();
            let across = |step: Vec3| {
                self.surface((outwards + step * PROBE).normalize())
                    - self.surface((outwards - step * PROBE).normalize())
            };
            let upness = if corner.y < 0.0 { 0.0 } else { across(a).cross(across(b)).normalize().y };
            let depth = ((upness - finish.snow_line) * DEPTH_PER_SLOPE).clamp(-1.9, 1.0);
            VertexColour::tinted(dark.lerp(light, finish.lightness + self.noise(corner * 2.0) * MOTTLE))
                .under_snow(depth)
        };
        mesh.shaded_face(&corners, &corners.map(colour), Vec3::ZERO);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rock_is_about_as_large_as_what_a_rider_hits_at_both_levels_of_detail() {
        for (number, build) in [boulder, rock, lane_rock, lane_boulder].into_iter().enumerate() {
            for coarse in [false, true] {
                let mut mesh = MeshBuilder { coarse, ..MeshBuilder::default() };
                build(&mut mesh);
                let bounds = mesh.bounds(&(0..mesh.triangle_count()));
                let size = bounds.half_size.with_y(bounds.centre.y + bounds.half_size.y);
                assert!(size.abs_diff_eq(Vec3::ONE, 0.3), "rock {number}: {size}");
            }
        }
    }
}
