//! The snow's texture, seen from above. A tile is 10 m across the run and 20 m along it.

use super::field::{Field, SIDE};
use crate::math::{CosmeticRng, Ramp};
use glam::Vec2;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

const SEED: u64 = 7;

/// The light on wind-packed, deep and groomed snow, each of which averages a half; and glints.
pub(super) fn paint() -> [Field; 4] {
    let mut rng = CosmeticRng::new(SEED);
    let crumbs = Field::from_fn(|_, _| rng.jitter(1.0));
    let rough = Field::noise(1, [42, 64]);
    let reliefs = [wind_packed(&rough, &crumbs), deep(&rough, &crumbs), groomed(&mut rng, &crumbs)];
    let [wind_packed, deep, groomed] = reliefs.map(Field::centred);
    [wind_packed, deep, groomed, glints(&mut rng)]
}

/// Low drifts whose crests come and go, and sastrugi: patches of thin slabs that the wind has undercut.
fn wind_packed(rough: &Field, crumbs: &Field) -> Field {
    const CRESTED: Ramp = Ramp { zero_at: -0.25, one_at: 0.55 };
    const CARVED: Ramp = Ramp { zero_at: 0.25, one_at: -0.4 };
    const SLAB_EDGE: Ramp = Ramp { zero_at: 0.16, one_at: 0.24 };
    // How far the noise bends a crest, and a slab's edge.
    const CREST_WANDER: f32 = 0.07;
    const RAGGEDNESS: f32 = 0.22;
    // Heights.
    const SWELL: f32 = 2.0;
    const CRESTS: f32 = 1.9;
    const SLABS: f32 = 0.5;
    const RAY_FALL: f32 = 0.035;
    const SHADOW: f32 = 0.55;
    const LIGHT_ON_SLABS: f32 = 0.1;
    const CRUMBS: f32 = 0.028;

    let patches = Field::noise(2, [3, 4]);
    let drifts = Field::noise(4, [4, 5]);
    let tongues = Field::noise(3, [20, 15]);
    // Reading the noise askew lays the wind across the run.
    let askew = |field: &Field, column: i32, row: i32| field.at(column - row, row);
    let swells = Field::from_fn(|column, row| {
        let patch = patches.at(column, row);
        let from_crest = (drifts.at(column, row) + askew(&tongues, column, row) * CREST_WANDER).abs();
        patch * SWELL - from_crest * CRESTS * CRESTED.at(patch)
    });
    let slabs = Field::from_fn(|column, row| {
        let inside = askew(&tongues, column, row) + rough.at(column, row) * RAGGEDNESS;
        SLAB_EDGE.at(inside) * CARVED.at(patches.at(column, row)) * SLABS
    });
    let lit = swells.lit();
    let shadowed = slabs.shadowed(RAY_FALL);
    Field::from_fn(|column, row| {
        let on_slab = slabs.at(column, row) * LIGHT_ON_SLABS - shadowed.at(column, row) * SHADOW;
        lit.at(column, row) + on_slab + crumbs.at(column, row) * CRUMBS
    })
}

/// Soft mounds, as over buried rocks and brush, under loose crystals.
fn deep(rough: &Field, crumbs: &Field) -> Field {
    const MOUNDS: f32 = 2.8;
    /// The mounds are higher in some parts of the tile than in others.
    const MEAN_DEPTH: f32 = 0.7;
    const LUMPS: f32 = 0.24;
    const ROUGHNESS: f32 = 0.06;
    const CRESTS: f32 = 0.035;
    const CRUMBS: f32 = 0.032;

    let mounds = Field::noise(6, [3, 4]);
    let hollows = Field::noise(10, [2, 3]);
    let lumps = Field::noise(7, [9, 11]);
    let heights = Field::from_fn(|column, row| {
        let lump = lumps.at(column, row);
        let mound = mounds.at(column - row, row) * (MEAN_DEPTH + hollows.at(column, row));
        mound * MOUNDS + (lump + lump * lump) * LUMPS + rough.at(column, row) * ROUGHNESS
    });
    let lit = heights.lit();
    Field::from_fn(|column, row| {
        lit.at(column, row) + heights.at(column, row) * CRESTS + crumbs.at(column, row) * CRUMBS
    })
}

/// A groomer's passes of corduroy, worn in patches, and the arcs that earlier riders have cut through it.
fn groomed(rng: &mut CosmeticRng, crumbs: &Field) -> Field {
    const RIDGES: f32 = 102.0;
    const CORDUROY: f32 = 0.046;
    const UNWORN: Ramp = Ramp { zero_at: -0.45, one_at: 0.35 };
    /// The column at which each pass begins, and its light.
    const PASSES: [(i32, f32); 3] = [(0, 0.035), (180, -0.035), (338, 0.0)];
    const SEAM_TEXELS: i32 = 3;
    const SEAM_SHADE: f32 = 0.09;
    const MOTTLE: f32 = 0.075;
    const CRUMBS: f32 = 0.026;
    const TRACKS: usize = 13;

    let wear = Field::noise(8, [5, 4]);
    let mottle = Field::noise(9, [7, 7]);
    let ridges: Vec<f32> = (0..SIDE).map(|column| (column as f32 / SIDE as f32 * RIDGES * TAU).sin()).collect();
    let mut snow = Field::from_fn(|column, row| {
        let (start, light) = PASSES.into_iter().rfind(|&(start, _)| start <= column).unwrap_or_default();
        let crumb = crumbs.at(column, row);
        let unworn = UNWORN.at(wear.at(column, row));
        let combed = if column - start < SEAM_TEXELS { SEAM_SHADE * (crumb - 1.0) } else { 0.0 };
        light
            + (combed + ridges[column as usize] * CORDUROY) * unworn
            + mottle.at(column, row) * MOTTLE
            + crumb * CRUMBS
    });
    for _ in 0..TRACKS {
        cut_track(&mut snow, rng);
    }
    snow
}

/// An arc of groove, which has one wall in shade and one in the light, and is deepest half way along.
fn cut_track(snow: &mut Field, rng: &mut CosmeticRng) {
    const STEPS: usize = 40;
    const STEP_TEXELS: Range<f32> = 7.0..14.0;
    /// The radians through which it turns.
    const SWEEP: f32 = 1.5;
    const HALF_WIDTH_TEXELS: Range<f32> = 2.2..5.5;
    const DEPTH: Range<f32> = 0.12..0.3;
    const SHADE_IN_GROOVE: f32 = 0.45;

    let mut point = Vec2::new(rng.unit(), rng.unit()) * SIDE as f32;
    let step = rng.within(STEP_TEXELS);
    let sweep = rng.jitter(SWEEP);
    let slant = rng.jitter(SWEEP / 4.0);
    let half_width = rng.within(HALF_WIDTH_TEXELS);
    let depth = rng.within(DEPTH);
    for index in 0..STEPS {
        let share = (index as f32 + 0.5) / STEPS as f32;
        let next = point + Vec2::from_angle(slant + sweep * (share - 0.5)).perp() * step;
        let strength = (share * PI).sin();
        snow.stroke([point, next], half_width, |light, on_stroke| {
            let across = on_stroke.aside / half_width;
            let cut = (1.0 - across * across) * strength;
            *light += ((across * 2.0 - SHADE_IN_GROOVE) * depth - *light) * cut;
        });
        point = next;
    }
}

/// Lone crystals that catch the sun.
fn glints(rng: &mut CosmeticRng) -> Field {
    const COUNT: usize = 1700;
    const BRIGHTNESS: Range<f32> = 0.5..1.0;
    let mut glints = Field::filled(0.0);
    for _ in 0..COUNT {
        let texel = (Vec2::new(rng.unit(), rng.unit()) * SIDE as f32).as_ivec2();
        *glints.at_mut(texel.x, texel.y) = rng.within(BRIGHTNESS);
    }
    glints
}
