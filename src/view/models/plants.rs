//! Pines and bushes. Each is one unit in radius and one high; a pine's height is that of its canopy.

use super::mesh_builder::{polar, ring};
use super::{MeshBuilder, VertexColour};
use crate::math::{CosmeticRng, real, transform};
use crate::palette::{BARK, BUSH, NEEDLES, SNOW};
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::Obstacle;
use std::ops::Range;

const TIERS: usize = 6;

/// Half of one drooping bough of a pine.
struct HalfBough {
    /// Where its tier meets the trunk, above and below.
    apex: Vec3,
    underside: Vec3,
    tip: Vec3,
    /// Where it meets the next bough.
    notch: Vec3,
    needles: VertexColour,
    /// The share of the way from the apex to the tip that its snow reaches.
    snow_reach: f32,
}

/// Stands a pine's model on its `foot`, at a size in metres.
#[inline(always)]
pub(crate) fn pine_transform(foot: Vec3, radius: f32, height: f32, rotation: Quat) -> Affine3A {
    let canopy_base = real(Obstacle::CANOPY_BASE);
    transform(Vec3::new(radius, height - canopy_base, radius), rotation, foot + Vec3::Y * canopy_base)
}

/// The slight lean that one pine has.
pub(crate) fn random_lean(rng: &mut CosmeticRng) -> Quat {
    const RADIANS: f32 = 0.025;
    Quat::from_scaled_axis(rng.jitter_vector(RADIANS))
}

/// The tint that tells one plant from the next.
pub(crate) fn random_tint(rng: &mut CosmeticRng) -> Vec3 {
    const RED: Range<f32> = 0.8..1.25;
    const BLUE: Range<f32> = 0.85..1.1;
    const BRIGHTNESS: Range<f32> = 0.82..1.12;
    Vec3::new(rng.within(RED), 1.0, rng.within(BLUE)) * rng.within(BRIGHTNESS)
}

/// A pine from the base of its canopy up, with the trunk reaching below. Each bough carries its own load of snow.
pub(super) fn pine(mesh: &mut MeshBuilder, seed: u64) {
    const SNOW_THICKNESS: f32 = 0.022;
    /// The snow reaches by only this share as far towards a notch as towards the tip.
    const REACH_AT_NOTCH: f32 = 0.88;

    trunk(mesh, 7);
    let dark = darkest_needles();
    for HalfBough { apex, underside, tip, notch, needles, snow_reach } in boughs(seed) {
        let ridge = apex.lerp(tip, snow_reach) + Vec3::Y * SNOW_THICKNESS;
        let flank = apex.lerp(notch, snow_reach * REACH_AT_NOTCH);
        mesh.face(&[apex, ridge, flank], underside, SNOW);
        mesh.shaded_face(&[flank, ridge, tip, notch], &[needles, needles, needles, dark], underside);
        mesh.face(&[underside, tip, notch], apex, dark);
    }
}

/// The same outline in a quarter of the triangles. The shader lays its snow.
pub(super) fn simple_pine(mesh: &mut MeshBuilder, seed: u64) {
    /// The snow thins this many times as fast towards a notch as towards the tip.
    const THINNING_AT_NOTCH: f32 = 1.14;

    trunk(mesh, 3);
    for HalfBough { apex, underside, tip, notch, needles, snow_reach } in boughs(seed) {
        let colours = [
            needles.under_snow(1.0),
            needles.under_snow(1.0 - 1.0 / snow_reach),
            darkest_needles().under_snow(1.0 - THINNING_AT_NOTCH / snow_reach),
        ];
        mesh.shaded_face(&[apex, tip, notch], &colours, underside);
    }
}

fn trunk(mesh: &mut MeshBuilder, sides: u32) {
    mesh.lathe(Affine3A::IDENTITY, sides, &[ring(-0.5, 0.135, BARK), ring(0.15, 0.095, BARK)]);
}

fn darkest_needles() -> VertexColour {
    let [dark, _, _] = NEEDLES;
    VertexColour::tinted(dark)
}

fn boughs(seed: u64) -> Vec<HalfBough> {
    let mut rng = CosmeticRng::new(seed);
    let mut boughs = Vec::new();
    for tier in 0..TIERS {
        Tier::new(&mut rng, tier).add_boughs(&mut rng, &mut boughs);
    }
    boughs
}

/// One ring of boughs.
struct Tier {
    /// How far up the canopy it is, from 0 to 1.
    share: f32,
    radius: f32,
    /// The height of its boughs' tips, and of where they meet the trunk.
    hem: f32,
    top: f32,
    /// How far it is off the trunk's axis.
    offset: Vec3,
    /// The turns round the trunk at which its first bough begins.
    twist: f32,
    boughs: usize,
}

impl Tier {
    fn new(rng: &mut CosmeticRng, tier: usize) -> Self {
        const TAPER: f32 = 0.94;
        const RADIUS_VARIETY: Range<f32> = 0.92..1.04;
        const RISE: f32 = 0.96;
        const DEPTH: f32 = 0.3;
        const OFF_AXIS: f32 = 0.035;
        const BOUGHS: [usize; TIERS] = [8, 8, 7, 6, 6, 5];

        let share = tier as f32 / TIERS as f32;
        let hem = share * RISE;
        Self {
            share,
            radius: (1.0 - share * TAPER) * rng.within(RADIUS_VARIETY),
            hem,
            top: if tier == TIERS - 1 { 1.0 } else { hem + DEPTH },
            offset: rng.jitter_vector(OFF_AXIS).with_y(0.0),
            twist: rng.unit(),
            boughs: BOUGHS[tier],
        }
    }

    fn add_boughs(&self, rng: &mut CosmeticRng, boughs: &mut Vec<HalfBough>) {
        // As shares of the tier's radius.
        const NOTCH_REACH: Range<f32> = 0.56..0.7;
        const TIP_REACH: Range<f32> = 0.84..1.06;
        // Over the hem.
        const NOTCH_RISE: Range<f32> = 0.035..0.06;
        const TIP_RISE: Range<f32> = -0.018..0.018;
        const UNDERSIDE_RISE: f32 = 0.04;
        /// In boughs.
        const TIP_STRAY: f32 = 0.14;
        const LIGHTER_AT_TOP: f32 = 0.6;
        const LIGHTNESS_VARIETY: Range<f32> = 0.0..0.5;
        const LADEN_CHANCE: f32 = 0.85;
        const LADEN_REACH: Range<f32> = 0.72..0.9;
        const BARE_REACH: f32 = 0.4;

        let point = |rng: &mut CosmeticRng, boughs_round: f32, reach: Range<f32>, rise: Range<f32>| {
            let turns = self.twist + boughs_round / self.boughs as f32;
            self.offset + polar(turns, self.radius * rng.within(reach), self.hem + rng.within(rise))
        };
        let notches: Vec<Vec3> =
            (0..self.boughs).map(|bough| point(rng, bough as f32, NOTCH_REACH, NOTCH_RISE)).collect();
        let apex = self.offset + Vec3::Y * self.top;
        let underside = self.offset + Vec3::Y * (self.hem + UNDERSIDE_RISE);
        let [_, middling, light] = NEEDLES;
        for bough in 0..self.boughs {
            let boughs_round = bough as f32 + 0.5 + rng.jitter(TIP_STRAY);
            let tip = point(rng, boughs_round, TIP_REACH, TIP_RISE);
            let lightness = (self.share * LIGHTER_AT_TOP + rng.within(LIGHTNESS_VARIETY)).min(1.0);
            let needles = VertexColour::tinted(middling.lerp(light, lightness));
            let snow_reach = if rng.chance(LADEN_CHANCE) { rng.within(LADEN_REACH) } else { BARE_REACH };
            for notch in [notches[bough], notches[(bough + 1) % self.boughs]] {
                boughs.push(HalfBough { apex, underside, tip, notch, needles, snow_reach });
            }
        }
    }
}

/// A spray of frosted twigs: plainly something that can be ridden through.
pub(super) fn bush(mesh: &mut MeshBuilder) {
    twigs(mesh, 20);
}

/// The same from far off, in fewer and thicker twigs.
pub(super) fn simple_bush(mesh: &mut MeshBuilder) {
    twigs(mesh, 4);
}

/// Three-sided spindles, which fill a disc as a sunflower's seeds do.
fn twigs(mesh: &mut MeshBuilder, count: u32) {
    const SEED: u64 = 5;
    const GOLDEN_ANGLE_TURNS: f32 = 0.382;
    /// The thickness of one twig that stood alone.
    const TOTAL_GIRTH: f32 = 0.48;
    const ROOT_SPREAD: f32 = 0.3;
    const ROOT_HEIGHT: f32 = -0.25;
    const MIDDLE_HEIGHT: f32 = 1.05;
    const LOWER_AT_RIM: f32 = 0.55;
    const HEIGHT_VARIETY: Range<f32> = 0.8..1.1;
    const THICKEST_AT: f32 = 0.6;
    const FROST: f32 = 0.8;

    let girth = TOTAL_GIRTH / (count as f32).sqrt();
    let [dark, light] = BUSH;
    let mut rng = CosmeticRng::new(SEED);
    for twig in 0..count {
        let turns = twig as f32 * GOLDEN_ANGLE_TURNS;
        let spread = (twig as f32 / count as f32).sqrt();
        let root = polar(turns, spread * ROOT_SPREAD, ROOT_HEIGHT);
        let tip = polar(turns, spread, (MIDDLE_HEIGHT - spread * LOWER_AT_RIM) * rng.within(HEIGHT_VARIETY));
        let belly = root.lerp(tip, THICKEST_AT);
        let colour = dark.lerp(light, rng.unit());
        for side in 0..3 {
            let [a, b] = [side, side + 1].map(|side| belly + polar(side as f32 / 3.0 + turns, girth, 0.0));
            mesh.face(&[root, a, b], belly, colour);
            mesh.shaded_face(&[a, b, tip], &[colour, colour, colour.lerp(SNOW, FROST)].map(VertexColour::from), belly);
        }
    }
}
