//! Pines, rocks and bushes. Each is one unit in radius and one high.

use super::{Clay, Paint};
use crate::math::Whim;
use crate::palette::{BARK, BUSH, NEEDLES, ROCK, SNOW};
use glam::{Affine3A, Vec3};
use std::f32::consts::TAU;

fn round(turns: f32, radius: f32, y: f32) -> Vec3 {
    Vec3::new((turns * TAU).sin() * radius, y, (turns * TAU).cos() * radius)
}

/// A pine from the base of its canopy up, with the trunk reaching below. Six tiers of drooping boughs
/// each carry their own load of snow. Without `detail` it has the same outline in a quarter of the triangles,
/// and the shader lays the snow.
pub(super) fn pine(clay: &mut Clay, seed: u64, detail: bool) {
    const TIERS: usize = 6;
    let mut whim = Whim::new(seed);
    let bark = Paint::from(BARK);
    clay.lathe(Affine3A::IDENTITY, if detail { 7 } else { 3 }, &[(-0.5, 0.135, bark), (0.15, 0.095, bark)]);
    for tier in 0..TIERS {
        let share = tier as f32 / TIERS as f32;
        let (radius, boughs) = ((1.0 - share * 0.94) * whim.between(0.92, 1.04), 8 - tier * 2 / 3);
        let (hem, lean) = (share * 0.96, whim.scatter(0.035) * Vec3::new(1.0, 0.0, 1.0));
        let apex = lean + Vec3::Y * if tier == TIERS - 1 { 1.0 } else { hem + 0.3 };
        let (inside, twist) = (lean + Vec3::Y * (hem + 0.04), whim.between(0.0, 1.0));
        let turns = |bough: f32| twist + bough / boughs as f32;
        let notches: Vec<Vec3> = (0..boughs)
            .map(|bough| {
                lean + round(turns(bough as f32), radius * whim.between(0.56, 0.7), hem + whim.between(0.035, 0.06))
            })
            .collect();
        for bough in 0..boughs {
            let (left, right) = (notches[bough], notches[(bough + 1) % boughs]);
            let tip = lean
                + round(
                    turns(bough as f32 + 0.5 + whim.around(0.14)),
                    radius * whim.between(0.84, 1.06),
                    hem + whim.around(0.018),
                );
            let green = NEEDLES[1].lerp(NEEDLES[2], (share * 0.6 + whim.between(0.0, 0.5)).min(1.0));
            let (needles, dark) = (Paint::from(green).tintable(), Paint::from(NEEDLES[0]).tintable());
            // How far down the bough its snow reaches.
            let load = if whim.chance(0.85) { whim.between(0.72, 0.9) } else { 0.4 };
            for side in [left, right] {
                if detail {
                    let (ridge, flank) = (apex.lerp(tip, load) + Vec3::Y * 0.022, apex.lerp(side, load * 0.88));
                    clay.face(&[apex, ridge, flank], inside, SNOW);
                    clay.shaded_face(&[(flank, needles), (ridge, needles), (tip, needles), (side, dark)], inside);
                    clay.face(&[inside, tip, side], apex, dark);
                } else {
                    let corners =
                        [(apex, needles, 1.0), (tip, needles, 1.0 - 1.0 / load), (side, dark, 1.0 - 1.14 / load)];
                    clay.shaded_face(&corners.map(|(at, paint, depth)| (at, paint.under_snow(depth))), inside);
                }
            }
        }
    }
}

/// A faceted rock. Snow lies on the faces that look further up than `snow_line`.
pub(super) fn rock(clay: &mut Clay, seed: u64, snow_line: f32) {
    const SIDES: usize = 6;
    let mut whim = Whim::new(seed);
    let rings = [(-0.35, 1.05), (0.45, 0.98), (0.9, 0.5)].iter().enumerate().map(|(ring, &(y, radius))| {
        let corner = |side| {
            round(
                (side as f32 + 0.5 * ring as f32 + whim.around(0.22)) / SIDES as f32,
                radius * whim.between(0.84, 1.08),
                y + whim.around(0.09),
            )
        };
        (0..SIDES).map(corner).collect::<Vec<_>>()
    });
    let rings: Vec<Vec<Vec3>> = rings.collect();
    let mut facet = |corners: [Vec3; 3]| {
        let upward = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize().y.abs();
        clay.face(
            &corners,
            Vec3::ZERO,
            if upward > snow_line { SNOW } else { ROCK[0].lerp(ROCK[1], whim.between(0.0, 1.0)) },
        );
    };
    for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
        for pair in rings.windows(2) {
            facet([pair[0][side], pair[0][next], pair[1][side]]);
            facet([pair[0][next], pair[1][next], pair[1][side]]);
        }
        facet([rings[2][side], rings[2][next], Vec3::Y * 1.02]);
    }
}

/// A spray of frosted twigs: plainly something that can be ridden through.
pub(super) fn bush(clay: &mut Clay, twigs: u32) {
    let girth = 0.48 / (twigs as f32).sqrt();
    let mut whim = Whim::new(5);
    for twig in 0..twigs {
        let (turns, spread) = (twig as f32 * 0.382, (twig as f32 / twigs as f32).sqrt());
        let (root, tip) =
            (round(turns, spread * 0.3, -0.25), round(turns, spread, (1.05 - spread * 0.55) * whim.between(0.8, 1.1)));
        let (colour, belly) = (BUSH[0].lerp(BUSH[1], whim.between(0.0, 1.0)), root.lerp(tip, 0.6));
        for side in 0..3 {
            let [a, b] = [side, side + 1].map(|side| belly + round(side as f32 / 3.0 + turns, girth, 0.0));
            clay.face(&[root, a, b], belly, colour);
            clay.shaded_face(&[(a, colour.into()), (b, colour.into()), (tip, colour.lerp(SNOW, 0.8).into())], belly);
        }
    }
}
