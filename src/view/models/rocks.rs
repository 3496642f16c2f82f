//! Small faceted rocks, each one unit in radius and one high. Each is three ragged rings of corners under a peak.

use super::mesh_builder::polar;
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{ROCK, SNOW};
use glam::{Vec2, Vec3};
use std::array::from_fn;
use std::f32::consts::TAU;
use std::ops::Range;

/// One of a rock's rings, before it is made ragged.
#[derive(Clone, Copy)]
struct Level {
    height: f32,
    radius: f32,
}

/// The ring from which the cap rises.
const CAP: usize = 2;

/// The mountain's small rock, which is nearly bare.
pub(super) fn rock(mesh: &mut MeshBuilder) {
    const SEED: u64 = 9;
    const SNOW_LINE: f32 = 0.9;
    round_rock(mesh, SEED, SNOW_LINE);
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
    squared_rock(mesh, SEED, LEVELS, LIGHTNESS);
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
    for [a, b, c] in facets(&rings, PEAK) {
        let upward = (b - a).cross(c - a).normalize().y.abs();
        let colour = if upward > snow_line { SNOW.into() } else { VertexColour::tinted(stone(rng.unit() + 0.25)) };
        mesh.face(&[a, b, c], Vec3::ZERO, colour);
    }
}

/// A rock that fills its box, since all of that box is solid.
fn squared_rock(mesh: &mut MeshBuilder, seed: u64, levels: [Level; 3], lightness: f32) {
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
        mesh.face(&facet, Vec3::ZERO, stone(rng.unit() + lightness));
    }
}

/// How many sides round a corner is. Each ring is half a side further round than the one below.
fn staggered(ring: usize, side: usize, stray: f32) -> f32 {
    side as f32 + 0.5 * ring as f32 + stray
}

fn facets<const SIDES: usize>(rings: &[[Vec3; SIDES]; 3], peak: f32) -> Vec<[Vec3; 3]> {
    let mut facets = Vec::new();
    for side in 0..SIDES {
        let next = (side + 1) % SIDES;
        for [lower, upper] in rings.array_windows() {
            facets.push([lower[side], lower[next], upper[side]]);
            facets.push([lower[next], upper[next], upper[side]]);
        }
        facets.push([rings[CAP][side], rings[CAP][next], Vec3::Y * peak]);
    }
    facets
}

fn stone(lightness: f32) -> Vec3 {
    let [dark, light] = ROCK;
    dark.lerp(light, lightness)
}
