//! What is found only on courses: fences, rocks of a stated size, coins, the crowd, and what it throws.

use super::{Clay, Paint};
use crate::math::Whim;
use crate::palette::{BARK, COIN, DARK_STEEL, GOLD, GOOD, NIGHT, PAPER, ROCK, SKIN, SNOW, STEEL, TIMBER};
use glam::{Affine3A, Vec2, Vec3};
use std::array::from_fn;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// A post one unit high, at the start of a panel that runs one unit along `z`. With `railed`, the panel's rails too.
pub(super) fn fence(clay: &mut Clay, railed: bool) {
    let timber = Paint::from(TIMBER.lerp(BARK, 0.35));
    let post = [(-0.2, 0.11, timber), (1.0, 0.11, SNOW.into()), (1.07, 0.0, timber)];
    clay.lathe(Affine3A::from_scale(Vec3::new(1.0, 1.0, 0.25)), 4, &post);
    for height in [0.28, 0.58].into_iter().filter(|_| railed) {
        let outline =
            [(-0.04, 0.0), (-0.04, 1.0), (0.06, 1.0), (0.06, 0.0)].map(|(y, z)| Vec3::new(0.0, height + y, z));
        [Vec3::X, Vec3::NEG_X].into_iter().for_each(|behind| clay.face(&outline, behind, TIMBER));
    }
}

/// A rock that fills its box, which reaches one unit to each side and one up, since all of that box is solid.
/// Snow lies on it only if it is `capped`: a low one must stay dark to be seen.
pub(super) fn squared_rock(clay: &mut Clay, seed: u64, capped: bool) {
    const SIDES: usize = 10;
    let mut whim = Whim::new(seed);
    let rings =
        if capped { [(-0.3, 1.04), (0.6, 1.0), (0.88, 0.7)] } else { [(-0.3, 1.04), (0.55, 1.0), (0.93, 0.82)] };
    let mut corner = |ring: usize, side: usize| {
        let way = Vec2::from_angle((side as f32 + 0.5 * ring as f32 + whim.around(0.3)) / SIDES as f32 * TAU);
        let at = way / way.abs().max_element().powf(0.6) * rings[ring].1 * whim.between(0.84, 1.03);
        Vec3::new(at.x, rings[ring].0 + whim.around(0.07), at.y)
    };
    let rings: [[Vec3; SIDES]; 3] = from_fn(|ring| from_fn(|side| corner(ring, side)));
    let mut facet = |corners: [Vec3; 3], top: bool| {
        let stone = ROCK[0].lerp(ROCK[1], whim.between(0.0, 1.0) + if capped { 0.25 } else { -0.25 });
        clay.face(&corners, Vec3::ZERO, if top && capped { SNOW } else { stone });
    };
    for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
        for (ring, pair) in rings.windows(2).enumerate() {
            facet([pair[0][side], pair[0][next], pair[1][side]], ring == 1 && side % 5 > 2);
            facet([pair[0][next], pair[1][next], pair[1][side]], ring == 1 && side % 5 > 0);
        }
        facet([rings[2][side], rings[2][next], Vec3::Y * 1.03], true);
    }
}

/// A coin one unit in radius, on its edge. It shines, so it has no shaded side.
pub(super) fn coin(clay: &mut Clay) {
    let [rim, face, boss] = [COIN[0], GOLD, COIN[1]].map(Paint::from);
    let profile = [
        (-0.2, 0.0, boss),
        (-0.16, 0.45, face),
        (-0.14, 0.8, rim),
        (0.0, 1.0, rim),
        (0.14, 0.8, face),
        (0.16, 0.45, boss),
        (0.2, 0.0, boss),
    ];
    let rough = [(-0.2, 0.0, face), (0.0, 1.05, face), (0.2, 0.0, face)];
    let (frame, profile) = (Affine3A::from_rotation_x(FRAC_PI_2), if clay.rough { &rough[..] } else { &profile });
    clay.cloth(|clay| clay.lathe(frame, 12, profile));
}

/// A unit crate round its middle, with bright straps.
pub(super) fn strapped_crate(clay: &mut Clay) {
    clay.block(Vec3::ZERO, Vec3::splat(0.47), TIMBER);
    for axis in Vec3::AXES {
        clay.cloth(|clay| {
            clay.block(Vec3::ZERO, Vec3::splat(0.49 + axis.y * 0.005 + axis.z * 0.01) - axis * 0.38, GOOD)
        });
    }
    for corner in 0..8 {
        let way = Vec3::new((corner & 1) as f32, (corner >> 1 & 1) as f32, (corner >> 2) as f32) * 2.0 - 1.0;
        clay.block(way * 0.42, Vec3::splat(0.09), DARK_STEEL);
    }
}

/// One of the crowd, facing `+z`: a bundle of coat in the tint, under an oversized head. Some have their arms up.
pub(super) fn fan(clay: &mut Clay, cheering: bool) {
    let coat = Paint::tinted(1.0);
    let (skin, hat) = if cheering { (SKIN.into(), coat) } else { (SKIN.lerp(BARK, 0.45).into(), PAPER.into()) };
    let (frame, face) = (Affine3A::IDENTITY, Affine3A::from_rotation_y(PI / 6.0));
    if clay.rough {
        // They face the eye, so from far off a cut-out will do.
        let band = |clay: &mut Clay, corners: &[(f32, f32)], paint: Paint| {
            let corners: Vec<_> = corners.iter().map(|&(x, y)| Vec3::new(x, y, 0.0)).collect();
            clay.face(&corners, Vec3::NEG_Z, paint);
        };
        band(clay, &[(-0.68, 0.0), (0.68, 0.0), (0.34, 1.05), (-0.34, 1.05)], coat);
        clay.cloth(|clay| band(clay, &[(-0.3, 1.05), (0.3, 1.05), (0.39, 1.5), (-0.39, 1.5)], skin));
        return band(clay, &[(-0.41, 1.5), (0.41, 1.5), (0.22, 1.92), (-0.22, 1.92)], hat);
    }
    clay.lathe(frame, 5, &[(-0.1, 0.72, coat), (1.02, 0.3, coat)]);
    // Snow lights a face from below, so it has no shaded side.
    clay.cloth(|clay| clay.lathe(face, 6, &[(1.0, 0.33, skin), (1.5, 0.41, skin)]));
    clay.lathe(face, 6, &[(1.5, 0.42, hat), (1.84, 0.3, hat), (1.95, 0.0, hat)]);
    let mouth =
        if cheering { [(-0.12, 1.19), (0.12, 1.19), (0.0, 1.04)] } else { [(-0.1, 1.16), (0.1, 1.16), (0.0, 1.11)] };
    clay.face(&mouth.map(|(x, y)| Vec3::new(x, y, 0.33)), Vec3::Y, NIGHT);
    for side in [-1.0, 1.0] {
        let eye = [(0.07, 1.4), (0.16, 1.4), (0.16, 1.26), (0.07, 1.26)];
        clay.face(&eye.map(|(x, y)| Vec3::new(x * side, y, 0.355)), Vec3::Y, NIGHT);
        let arm = [(0.2, 0.95), (0.45, 0.6), (0.85, 1.75)].map(|(x, y)| Vec3::new(x * side, y, 0.1));
        if cheering {
            clay.face(&arm, Vec3::NEG_Z, coat);
        }
    }
}

/// A rocket in the tint, one unit in radius, from its nozzle up one unit to its nose.
pub(super) fn rocket(clay: &mut Clay) {
    let (shell, band, nozzle) = (Paint::tinted(1.0), Paint::from(PAPER), Paint::from(DARK_STEEL));
    let profile = [
        (0.03, 0.0, nozzle),
        (0.0, 0.85, nozzle),
        (0.12, 0.6, Paint::from(STEEL)),
        (0.2, 1.0, shell),
        (0.52, 1.0, band),
        (0.68, 1.0, shell),
        (1.0, 0.0, shell),
    ];
    clay.lathe(Affine3A::IDENTITY, 8, &profile);
}

/// A flame in the tint, one unit in radius and one long.
pub(super) fn flame(clay: &mut Clay) {
    let fire = Paint::tinted(1.0);
    clay.cloth(|clay| clay.lathe(Affine3A::IDENTITY, 6, &[(0.0, 0.6, fire), (0.25, 1.0, fire), (1.0, 0.0, fire)]));
}

/// A short, open funnel in the tint, one unit high, which widens to one unit in radius.
pub(super) fn funnel(clay: &mut Clay, throat: f32) {
    let (shell, lip, lining) = (Paint::tinted(1.0), Paint::from(PAPER), Paint::tinted(0.45));
    let waist = throat + (1.0 - throat) * 0.4;
    let profile = [
        (0.0, throat, shell),
        (0.6, waist, shell),
        (1.0, 1.0, lip),
        (1.0, 0.86, lining),
        (0.0, throat * 0.86, lip),
        (0.0, throat, lip),
    ];
    clay.lathe(Affine3A::IDENTITY, 12, &profile);
}
