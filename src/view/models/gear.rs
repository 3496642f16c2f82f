//! The parts of a person and their board, in metres. A body part faces `+z`.

use super::{Clay, Paint};
use crate::palette::{DARK_STEEL, GOGGLES, NIGHT, PAPER, SKIN};
use glam::{Affine3A, Vec3};

/// A jacket from the hips to the collar, with a band round the chest and a hood.
pub(super) fn torso(clay: &mut Clay) {
    let (cloth, hem, band) = (Paint::tinted(1.0), Paint::tinted(0.72), Paint::from(PAPER));
    let profile = [
        (0.0, 0.0, hem),
        (0.01, 0.185, hem),
        (0.06, 0.205, cloth),
        (0.16, 0.2, cloth),
        (0.27, 0.22, band),
        (0.335, 0.23, cloth),
        (0.45, 0.225, cloth),
        (0.53, 0.13, hem),
        (0.6, 0.1, hem),
        (0.6, 0.0, hem),
    ];
    clay.lathe(Affine3A::from_scale(Vec3::new(1.0, 1.0, 0.76)), 12, &profile);
    clay.ball(Vec3::new(0.0, 0.5, -0.11), Vec3::new(0.13, 0.085, 0.1), hem);
}

/// A helmet in the tint, with goggles and their strap, round the middle of the head.
pub(super) fn head(clay: &mut Clay) {
    let (shell, strap) = (Paint::tinted(1.0), Paint::from(NIGHT));
    clay.ball(Vec3::new(0.0, -0.035, 0.018), Vec3::new(0.105, 0.12, 0.11), SKIN);
    let helmet = [
        (-0.06, 0.0, shell),
        (-0.06, 0.125, shell),
        (-0.015, 0.14, strap),
        (0.035, 0.142, shell),
        (0.095, 0.118, shell),
        (0.138, 0.068, shell),
        (0.152, 0.0, shell),
    ];
    clay.lathe(Affine3A::from_translation(Vec3::Z * -0.012) * Affine3A::from_rotation_x(-0.3), 12, &helmet);
    clay.ball(Vec3::new(0.0, 0.018, 0.088), Vec3::new(0.112, 0.058, 0.068), strap);
    clay.ball(Vec3::new(0.0, 0.018, 0.103), Vec3::new(0.098, 0.046, 0.062), GOGGLES);
}

/// A padded sleeve or trouser leg, one unit long and one in radius, which overlaps its joints.
pub(super) fn limb(clay: &mut Clay) {
    let cloth = Paint::tinted(1.0);
    let profile =
        [(-0.22, 0.0, cloth), (-0.13, 0.72, cloth), (0.08, 1.0, cloth), (1.04, 0.86, cloth), (1.2, 0.0, cloth)];
    let rough = [(-0.2, 0.0, cloth), (0.02, 1.1, cloth), (1.15, 0.9, cloth)];
    clay.lathe(Affine3A::IDENTITY, 7, if clay.rough { &rough } else { &profile });
}

/// A boot from its sole, with a strap in the tint.
pub(super) fn boot(clay: &mut Clay) {
    if clay.rough {
        return clay.rod(Vec3::new(0.0, 0.0, 0.02), Vec3::new(0.0, 0.2, -0.02), 0.12, DARK_STEEL);
    }
    clay.ball(Vec3::new(0.0, 0.055, 0.03), Vec3::new(0.075, 0.07, 0.16), DARK_STEEL);
    clay.rod(Vec3::new(0.0, 0.02, -0.04), Vec3::new(0.0, 0.2, -0.02), 0.078, DARK_STEEL);
    clay.ball(Vec3::new(0.0, 0.085, 0.03), Vec3::new(0.082, 0.062, 0.045), Paint::tinted(1.0));
}

/// A board with a waist and upturned ends, along `z`. Its ends and base carry the tint.
pub(super) fn board(clay: &mut Clay) {
    // From the middle to one end: distance, half-width and rise.
    const HALF: [(f32, f32, f32); 7] = [
        (0.0, 0.135, 0.0),
        (0.36, 0.145, 0.0),
        (0.44, 0.152, 0.0),
        (0.6, 0.168, 0.004),
        (0.72, 0.155, 0.03),
        (0.8, 0.105, 0.065),
        (0.83, 0.04, 0.085),
    ];
    for (end, (strip, pair)) in
        [-1.0, 1.0].into_iter().flat_map(|end| HALF.windows(2).enumerate().map(move |strip| (end, strip)))
    {
        let corner = |row: usize, side: f32| Vec3::new(pair[row].1 * side, pair[row].2, pair[row].0 * end);
        let paint = [Paint::from(NIGHT), PAPER.into()].get(strip).copied().unwrap_or(Paint::tinted(1.0));
        let outline = [corner(0, -1.0), corner(0, 1.0), corner(1, 1.0), corner(1, -1.0)];
        let deck = outline.map(|corner| corner + Vec3::Y * 0.032);
        let inside = (outline[0] + deck[2]) / 2.0;
        clay.face(&deck, inside, paint);
        clay.face(&outline, inside, Paint::tinted(1.0));
        // The two edges, and the tip at the end of the last strip.
        for (a, b) in [(1, 2), (3, 0), (2, 3)].into_iter().take(if clay.rough { 0 } else { 2 + strip / 5 }) {
            clay.face(&[outline[a], outline[b], deck[b], deck[a]], inside, Paint::tinted(0.8));
        }
    }
}
