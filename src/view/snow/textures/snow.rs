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

/// Sastrugi: thin slabs that the wind has undercut into tongues, with smooth snow between the patches of them.
fn wind_packed(rough: &Field, crumbs: &Field) -> Field {
    const SLAB_EDGE: Ramp = Ramp { zero_at: 0.1, one_at: 0.16 };
    const CARVED: Ramp = Ramp { zero_at: -0.55, one_at: 0.3 };
    const RAGGEDNESS: f32 = 0.13;
    const TONGUES: f32 = 0.4;
    /// A slab thins to nothing at its back, over this much of the noise.
    const SLAB_LENGTH: f32 = 0.7;
    const SWELL: f32 = 1.5;
    const RAY_FALL: f32 = 0.14;
    const LIGHT: f32 = 0.26;
    const SHADOW: f32 = 0.6;
    const DEEPEST_SHADOW: f32 = 0.26;
    const CRUMBS: f32 = 0.035;

    let patches = Field::noise(2, [3, 4]);
    let tongues = Field::noise(3, [22, 18]);
    let layers = [Field::noise(4, [5, 9]), Field::noise(5, [9, 13])];
    let heights = Field::from_fn(|column, row| {
        // Reading the noise askew lays the wind across the run.
        let edge = tongues.at(column - row, row) * TONGUES + rough.at(column, row) * RAGGEDNESS;
        let slab = |layer: &Field| {
            let inside = layer.at(column, row) + edge;
            SLAB_EDGE.at(inside) * (1.0 - inside * SLAB_LENGTH)
        };
        let swell = patches.at(column, row);
        (slab(&layers[0]) + slab(&layers[1]) / 2.0) * CARVED.at(swell) + swell * SWELL
    });
    let lit = heights.lit();
    let shadowed = heights.shadowed(RAY_FALL);
    Field::from_fn(|column, row| {
        let shadow = (shadowed.at(column, row) * SHADOW).min(DEEPEST_SHADOW);
        lit.at(column, row) * LIGHT - shadow + crumbs.at(column, row) * CRUMBS
    })
}

/// Soft mounds, as over buried rocks and brush, under loose crystals.
fn deep(rough: &Field, crumbs: &Field) -> Field {
    const MOUNDS: f32 = 2.8;
    const LUMPS: f32 = 0.3;
    const ROUGHNESS: f32 = 0.06;
    const CRESTS: f32 = 0.035;
    const CRUMBS: f32 = 0.05;

    let mounds = Field::noise(6, [4, 5]);
    let lumps = Field::noise(7, [9, 11]);
    let heights = Field::from_fn(|column, row| {
        let lump = lumps.at(column, row);
        mounds.at(column, row) * MOUNDS + (lump + lump * lump) * LUMPS + rough.at(column, row) * ROUGHNESS
    });
    let lit = heights.lit();
    Field::from_fn(|column, row| {
        lit.at(column, row) + heights.at(column, row) * CRESTS + crumbs.at(column, row) * CRUMBS
    })
}

/// A groomer's passes of corduroy, worn in patches, and the arcs that earlier riders have cut through it.
fn groomed(rng: &mut CosmeticRng, crumbs: &Field) -> Field {
    const RIDGES: f32 = 102.0;
    const CORDUROY: f32 = 0.075;
    const UNWORN: Ramp = Ramp { zero_at: -0.45, one_at: 0.35 };
    /// The column at which each pass begins, and its light.
    const PASSES: [(i32, f32); 3] = [(0, 0.035), (180, -0.035), (338, 0.0)];
    const SEAM_TEXELS: i32 = 3;
    const SEAM_SHADE: f32 = 0.09;
    const MOTTLE: f32 = 0.045;
    const CRUMBS: f32 = 0.035;
    const TRACKS: usize = 13;

    let wear = Field::noise(8, [5, 4]);
    let mottle = Field::noise(9, [13, 9]);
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
    const DEPTH: Range<f32> = 0.16..0.36;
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
