//! What people have built on the mountain, in metres.

use super::{Clay, Paint};
use crate::math::{fixed, real};
use crate::palette::{DARK_STEEL, DYE, GLASS, GOLD, PAPER, SIGNAL, SNOW, STEEL, TIMBER};
use crate::ui::lettering;
use glam::{Affine3A, Vec3};
use powderline_sim::mountain::{Lift, kicker};
use powderline_sim::{Feature, FeatureKind, Fx, Obstacle, SnowSample, Surface};

/// A kicker on level ground, from the very function that the board rides, with dyed edges and lip.
pub(super) fn kicker(clay: &mut Clay) {
    let feature = Feature { kind: FeatureKind::Kicker, start: Default::default(), end: Default::default() };
    let level = SnowSample::new(Fx::ZERO, Default::default(), Surface::Snow);
    let [half, shoulder, length, back] = [kicker::HALF_WIDTH, kicker::SHOULDER, kicker::LENGTH, kicker::BACK].map(real);
    let point = |x: f32, z: f32| {
        let height =
            real(kicker::shape(&feature, powderline_sim::Vec2::new(fixed(x.into()), fixed(z.into())), level).height);
        // Its rim is sunk, so that it meets ground that is not quite even.
        Vec3::new(x, if height > 0.0 { height + 0.04 } else { -0.25 }, z)
    };
    let across = [0.0, half - 0.4, half, half + shoulder * 0.35, half + shoulder * 0.7, half + shoulder + 0.3];
    let along = [-1.0, 0.6, 2.0, 3.5, 5.0, 6.3, length - 0.7, length, length + back + 0.2];
    for (side, (column, xs)) in
        [-1.0, 1.0].into_iter().flat_map(|side| across.windows(2).enumerate().map(move |strip| (side, strip)))
    {
        for (row, zs) in along.windows(2).enumerate() {
            let dyed = (column == 1 && row < 7) || (column == 0 && row == 6);
            let colour =
                if dyed { DYE } else { SNOW.lerp(DYE, if column == 0 && row < 7 { 0.07 * row as f32 } else { 0.0 }) };
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, z)| point(xs[x] * side, zs[z]));
            clay.face(&[a, b, c], a - Vec3::Y, colour);
            clay.face(&[a, c, d], a - Vec3::Y, colour);
        }
    }
}

/// A pole with a pennant, in the tint.
pub(super) fn flag(clay: &mut Clay) {
    let (cloth, white) = (Paint::tinted(1.0), Paint::from(PAPER));
    let banded = [(-0.4, 0.06, cloth), (0.9, 0.06, white), (1.3, 0.06, cloth), (2.7, 0.05, cloth)];
    let plain = [banded[0], banded[3]];
    clay.lathe(Affine3A::IDENTITY, 4, if clay.rough { &plain } else { &banded });
    for side in [-1.0, 1.0] {
        clay.face(
            &[Vec3::new(0.0, 2.7, 0.0), Vec3::new(0.95, 2.35, 0.1), Vec3::new(0.0, 2.0, 0.0)],
            Vec3::Z * side * 9.0,
            cloth,
        );
    }
}

/// A tall banner with a swept top, in the tint.
pub(super) fn feather(clay: &mut Clay) {
    clay.rod(Vec3::NEG_Y, Vec3::Y * 7.0, 0.06, DARK_STEEL);
    let at = |(x, y)| Vec3::new(x, y, 0.0);
    sail(clay, &[(0.0, 2.2), (0.0, 7.0), (0.6, 6.9), (1.2, 6.4), (1.45, 5.5), (1.3, 2.8)].map(at), Paint::tinted(1.0));
    sail(clay, &[(0.0, 1.5), (0.0, 2.2), (1.3, 2.8), (1.25, 2.1)].map(at), PAPER.into());
}

/// A convex piece of cloth across `z`, seen from both sides.
pub(super) fn sail(clay: &mut Clay, outline: &[Vec3], paint: Paint) {
    clay.cloth(|clay| [Vec3::Z, Vec3::NEG_Z].into_iter().for_each(|behind| clay.face(outline, behind, paint)));
}

/// A word one unit high round the origin, which reads from the `-z` side.
pub(super) fn sign(clay: &mut Clay, word: &str) {
    for [min, max] in lettering(word) {
        let corners =
            [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)].map(|(x, y)| Vec3::new(x, y, 0.0));
        let base = clay.vertices.len() as u32;
        clay.vertices.extend(corners.map(|corner| super::Vertex::new(corner, Vec3::NEG_Z, Paint::tinted(1.0))));
        clay.triangle([base, base + 1, base + 2]);
        clay.triangle([base, base + 2, base + 3]);
    }
}

/// The head of a lift's tower, round the point midway between the ropes.
pub(super) fn tower(clay: &mut Clay) {
    let wheel = real(Lift::WHEEL);
    clay.block(Vec3::Y * -0.55, Vec3::new(wheel + 0.2, 0.2, 0.22), STEEL);
    clay.rod(Vec3::new(-wheel, 1.5, 0.0), Vec3::new(wheel, 1.5, 0.0), 0.09, STEEL);
    for side in [-1.0, 1.0] {
        clay.rod(Vec3::new(0.0, -3.0, 0.0), Vec3::new(side * wheel * 0.8, -0.6, 0.0), 0.12, STEEL);
        clay.rod(Vec3::new(side * 0.5, -0.5, 0.0), Vec3::new(side * 1.3, 1.5, 0.0), 0.09, STEEL);
        let hubs = [-1.35, -0.45, 0.45, 1.35].map(|along| Vec3::new(side * wheel, -0.3 - along * 0.42, along));
        if clay.rough {
            clay.rod(hubs[0], hubs[3], 0.25, SIGNAL);
        } else {
            hubs.into_iter().for_each(|hub| clay.rod(hub - Vec3::X * 0.1, hub + Vec3::X * 0.1, 0.33, SIGNAL));
        }
    }
}

/// A lift's station from its foot: a timber wedge that parts the snow, and a glass hall under the bullwheel.
pub(super) fn terminal(clay: &mut Clay) {
    const HALF: f32 = 5.5;
    let tip = HALF * real(Obstacle::WEDGE_TIP);
    let plan = |scale: f32, y: f32| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| Vec3::new(x * HALF * scale, y, z * HALF * scale))
    };
    clay.prism(&plan(1.0, -4.0), Vec3::Y * 5.6, DARK_STEEL.lerp(STEEL, 0.45));
    // The wedge follows the slope, low enough for the cabins to clear.
    let wedge = [Vec3::new(-HALF, 0.0, -HALF), Vec3::new(0.0, 3.2, -tip), Vec3::new(HALF, 0.0, -HALF)];
    clay.prism(&wedge, Vec3::Y * 4.0, TIMBER);
    clay.prism(&wedge.map(|corner| corner + Vec3::Y * 4.0), Vec3::Y * 0.25, SNOW);
    for side in [-1.0, 1.0] {
        clay.block(Vec3::new(side * (HALF - 0.25), 4.9, 0.0), Vec3::new(0.08, 3.3, HALF - 0.2), GLASS);
        (0..5).step_by(if clay.rough { 4 } else { 1 }).for_each(|post| {
            clay.block(
                Vec3::new(side * (HALF - 0.2), 4.9, (post as f32 - 2.0) * 2.65),
                Vec3::new(0.2, 3.3, 0.14),
                TIMBER,
            )
        });
        clay.block(Vec3::new(side * (HALF - 0.2), 4.6, 0.0), Vec3::new(0.16, 0.1, HALF), TIMBER);
    }
    // A shallow vault, glazed along its crown.
    let arch = |step: i32| Vec3::new(step as f32 / 3.0 * (HALF + 0.7), 10.2 - (step * step) as f32 * 0.23, -HALF - 1.0);
    for step in -3..3 {
        let (a, b) = (arch(step), arch(step + 1));
        let paint = if step == -1 || step == 0 { GLASS } else { SNOW };
        clay.prism(&[a, b, b + Vec3::Y * 0.3, a + Vec3::Y * 0.3], Vec3::Z * (2.0 * HALF + 2.0), paint);
        clay.prism(&[a, b, b - Vec3::Y * 0.35, a - Vec3::Y * 0.35], Vec3::Z * (2.0 * HALF + 2.0), SIGNAL);
    }
    clay.rod(Vec3::ZERO, Vec3::Y * 9.8, 0.45, STEEL);
    let rim = Paint::from(GOLD);
    clay.lathe(
        Affine3A::from_translation(Vec3::Y * 7.0),
        14,
        &[(-0.15, 0.0, rim), (-0.15, real(Lift::WHEEL), rim), (0.15, real(Lift::WHEEL), rim), (0.15, 0.0, rim)],
    );
}

/// A gondola in the tint, hanging from the origin.
pub(super) fn cabin(clay: &mut Clay) {
    let (shell, glass) = (Paint::tinted(1.0), Paint::from(GLASS.lerp(DARK_STEEL, 0.55)));
    clay.rod(Vec3::ZERO, Vec3::Y * -1.6, 0.08, DARK_STEEL);
    if !clay.rough {
        clay.block(Vec3::ZERO, Vec3::new(0.12, 0.12, 0.4), DARK_STEEL);
    }
    let profile = [
        (-3.9, 0.0, shell),
        (-3.9, 0.95, shell),
        (-3.0, 1.25, glass),
        (-2.0, 1.2, shell),
        (-1.7, 1.0, SNOW.into()),
        (-1.5, 0.0, shell),
    ];
    clay.lathe(Affine3A::from_scale(Vec3::new(0.85, 1.0, 1.1)), 8, &profile);
}
