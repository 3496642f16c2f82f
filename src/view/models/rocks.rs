//! Faceted rocks, each one unit in radius and one high. Each is three ragged rings of corners under a peak.

use super::mesh_builder::{polar, ring};
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, ROCK, SNOW};
use glam::{Affine3A, Vec2, Vec3};
use std::array::from_fn;
use std::f32::consts::TAU;
use std::ops::Range;

/// One of a rock's rings, before it is made ragged.
#[derive(Clone, Copy)]
struct Level {
    height: f32,
    radius: f32,
}

/// One triangle of a rock.
struct Facet {
    corners: [Vec3; 3],
    /// 0 for the lower band, 1 for the upper, and 2 for the cap.
    band: usize,
    side: usize,
    /// Whether two of its corners are on the ring above.
    hanging: bool,
}

const UPPER_BAND: usize = 1;
const CAP: usize = 2;

/// The mountain's large rock, with snow on its top.
pub(super) fn boulder(mesh: &mut MeshBuilder) {
    const SEED: u64 = 4;
    const SNOW_LINE: f32 = 0.62;
    round_rock(mesh, SEED, SNOW_LINE);
}

/// The mountain's small rock, which is nearly bare.
pub(super) fn rock(mesh: &mut MeshBuilder) {
    const SEED: u64 = 9;
    const SNOW_LINE: f32 = 0.97;
    round_rock(mesh, SEED, SNOW_LINE);
}

/// A boulder under a fat pillow of snow, which overhangs it.
pub(super) fn capped_boulder(mesh: &mut MeshBuilder) {
    const SIDES: u32 = 10;
    let pillow = [[0.42, 0.7], [0.46, 1.0], [0.66, 1.1], [0.92, 0.98], [1.16, 0.62], [1.27, 0.0]];
    boulder(mesh);
    mesh.lathe(Affine3A::IDENTITY, SIDES, &pillow.map(|[height, radius]| ring(height, radius, SNOW)));
}

/// A leaning tower of glacier ice, which is deep blue at its foot and has snow on its broken top. It is cloth,
/// since the light comes through it.
pub(super) fn serac(mesh: &mut MeshBuilder) {
    const SEED: u64 = 6;
    const SIDES: usize = 5;
    const LEVELS: [Level; 3] = [
        Level { height: -0.5, radius: 1.2 },
        Level { height: 0.45, radius: 1.05 },
        Level { height: 0.88, radius: 0.72 },
    ];
    const PEAK: f32 = 0.98;
    const STRAY_SIDES: f32 = 0.2;
    const HEIGHT_JITTER: f32 = 0.13;
    const DEPTH_AT_FOOT: f32 = 0.6;
    const DEPTH_JITTER: f32 = 0.26;

    let [pale, deep] = BLUE_ICE;
    let mut rng = CosmeticRng::new(SEED);
    let mut corner = |ring: usize, side: usize| {
        let turns = staggered(ring, side, rng.jitter(STRAY_SIDES)) / SIDES as f32;
        polar(turns, LEVELS[ring].radius, LEVELS[ring].height + rng.jitter(HEIGHT_JITTER))
    };
    let rings: [[Vec3; SIDES]; 3] = from_fn(|ring| from_fn(|side| corner(ring, side)));
    for Facet { corners, band, .. } in facets(&rings, PEAK) {
        if band == CAP {
            mesh.face(&corners, Vec3::ZERO, SNOW);
        } else {
            let jitter = rng.jitter(DEPTH_JITTER);
            let colours = corners.map(|corner| pale.lerp(deep, (0.9 - corner.y) * DEPTH_AT_FOOT + jitter).into());
            mesh.cloth(|mesh| mesh.shaded_face(&corners, &colours, Vec3::ZERO));
        }
    }
}

/// A course's low rock. It must stay dark to be seen, so it has no snow.
pub(super) fn lane_rock(mesh: &mut MeshBuilder) {
    const SEED: u64 = 3;
    const LIGHTNESS: f32 = -0.25;
    const LEVELS: [Level; 3] = [
        Level { height: -0.3, radius: 1.04 },
        Level { height: 0.55, radius: 1.0 },
        Level { height: 0.93, radius: 0.82 },
    ];
    squared_rock(mesh, SEED, LEVELS, LIGHTNESS, |_| false);
}

/// A course's tall rock, whose cap of snow spills raggedly down its upper band.
pub(super) fn lane_boulder(mesh: &mut MeshBuilder) {
    const SEED: u64 = 8;
    const LIGHTNESS: f32 = 0.25;
    const LEVELS: [Level; 3] =
        [Level { height: -0.3, radius: 1.04 }, Level { height: 0.6, radius: 1.0 }, Level { height: 0.88, radius: 0.7 }];
    squared_rock(mesh, SEED, LEVELS, LIGHTNESS, |facet| {
        // Of each five sides, snow reaches four of the hanging facets and two of the others.
        let bare_sides = if facet.hanging { 1 } else { 3 };
        facet.band == CAP || (facet.band == UPPER_BAND && facet.side % 5 >= bare_sides)
    });
}

/// Snow lies on the facets whose normal has a greater `y` than `snow_line`.
fn round_rock(mesh: &mut MeshBuilder, seed: u64, snow_line: f32) {
    const SIDES: usize = 6;
    const LEVELS: [Level; 3] = [
        Level { height: -0.35, radius: 1.05 },
        Level { height: 0.45, radius: 0.98 },
        Level { height: 0.9, radius: 0.5 },
    ];
    const PEAK: f32 = 1.02;
    const STRAY_SIDES: f32 = 0.22;
    const RADIUS_VARIETY: Range<f32> = 0.84..1.08;
    const HEIGHT_JITTER: f32 = 0.09;

    let mut rng = CosmeticRng::new(seed);
    let mut corner = |ring: usize, side: usize| {
        let turns = staggered(ring, side, rng.jitter(STRAY_SIDES)) / SIDES as f32;
        polar(turns, LEVELS[ring].radius * rng.within(RADIUS_VARIETY), LEVELS[ring].height + rng.jitter(HEIGHT_JITTER))
    };
    let rings: [[Vec3; SIDES]; 3] = from_fn(|ring| from_fn(|side| corner(ring, side)));
    for Facet { corners: [a, b, c], .. } in facets(&rings, PEAK) {
        let upward = (b - a).cross(c - a).normalize().y.abs();
        let colour = if upward > snow_line { SNOW.into() } else { VertexColour::tinted(stone(rng.unit())) };
        mesh.face(&[a, b, c], Vec3::ZERO, colour);
    }
}

/// A rock that fills its box, since all of that box is solid.
fn squared_rock(mesh: &mut MeshBuilder, seed: u64, levels: [Level; 3], lightness: f32, is_snowy: fn(&Facet) -> bool) {
    const SIDES: usize = 10;
    const PEAK: f32 = 1.03;
    /// 0 would be round, and 1 square.
    const SQUARENESS: f32 = 0.6;
    const STRAY_SIDES: f32 = 0.3;
    const RADIUS_VARIETY: Range<f32> = 0.84..1.03;
    const HEIGHT_JITTER: f32 = 0.07;

    let mut rng = CosmeticRng::new(seed);
    let mut corner = |ring: usize, side: usize| {
        let direction = Vec2::from_angle(staggered(ring, side, rng.jitter(STRAY_SIDES)) / SIDES as f32 * TAU);
        let squared = direction / direction.abs().max_element().powf(SQUARENESS);
        let level = squared * levels[ring].radius * rng.within(RADIUS_VARIETY);
        Vec3::new(level.x, levels[ring].height + rng.jitter(HEIGHT_JITTER), level.y)
    };
    let rings: [[Vec3; SIDES]; 3] = from_fn(|ring| from_fn(|side| corner(ring, side)));
    for facet in facets(&rings, PEAK) {
        let bare = stone(rng.unit() + lightness);
        mesh.face(&facet.corners, Vec3::ZERO, if is_snowy(&facet) { SNOW } else { bare });
    }
}

/// How many sides round a corner is. Each ring is half a side further round than the one below.
fn staggered(ring: usize, side: usize, stray: f32) -> f32 {
    side as f32 + 0.5 * ring as f32 + stray
}

fn facets<const SIDES: usize>(rings: &[[Vec3; SIDES]; 3], peak: f32) -> Vec<Facet> {
    let mut facets = Vec::new();
    for side in 0..SIDES {
        let next = (side + 1) % SIDES;
        for band in 0..CAP {
            let lower = &rings[band];
            let upper = &rings[band + 1];
            facets.push(Facet { corners: [lower[side], lower[next], upper[side]], band, side, hanging: false });
            facets.push(Facet { corners: [lower[next], upper[next], upper[side]], band, side, hanging: true });
        }
        facets.push(Facet {
            corners: [rings[CAP][side], rings[CAP][next], Vec3::Y * peak],
            band: CAP,
            side,
            hanging: false,
        });
    }
    facets
}

fn stone(lightness: f32) -> Vec3 {
    let [dark, light] = ROCK;
    dark.lerp(light, lightness)
}
