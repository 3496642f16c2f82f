//! The parts of a person and their board, in metres. A body part faces `+z`.

use super::mesh_builder::ring;
use super::{MeshBuilder, VertexColour};
use crate::math::SIDES;
use crate::palette::{DARK_STEEL, GOGGLES, NIGHT, PAPER, SKIN};
use glam::{Affine3A, Vec3, vec3};

const TINT: VertexColour = VertexColour::TINT;

/// A jacket in the tint, from the hips to the collar, with a white band round the chest and a hood.
pub(super) fn torso(mesh: &mut MeshBuilder) {
    const DEPTH_OVER_WIDTH: f32 = 0.76;
    const HOOD_CENTRE: Vec3 = vec3(0.0, 0.5, -0.11);
    const HOOD_RADII: Vec3 = vec3(0.13, 0.085, 0.1);

    let dark = VertexColour::darkened_tint(0.72);
    let hem = [ring(0.0, 0.0, dark), ring(0.01, 0.185, dark)];
    let waist = [ring(0.06, 0.205, TINT), ring(0.16, 0.2, TINT)];
    let chest = [ring(0.27, 0.22, PAPER), ring(0.335, 0.23, TINT), ring(0.45, 0.225, TINT)];
    let collar = [ring(0.53, 0.13, dark), ring(0.6, 0.1, dark), ring(0.6, 0.0, dark)];
    let profile = [&hem[..], &waist, &chest, &collar].concat();
    mesh.lathe(Affine3A::from_scale(vec3(1.0, 1.0, DEPTH_OVER_WIDTH)), 12, &profile);
    mesh.ball(HOOD_CENTRE, HOOD_RADII, dark);
}

/// A helmet in the tint, with goggles and their strap, round the middle of the head.
pub(super) fn head(mesh: &mut MeshBuilder) {
    const FACE_CENTRE: Vec3 = vec3(0.0, -0.035, 0.018);
    const FACE_RADII: Vec3 = vec3(0.105, 0.12, 0.11);
    const HELMET_CENTRE: Vec3 = vec3(0.0, 0.0, -0.012);
    const HELMET_TILT: f32 = -0.3;
    const GOGGLE_RIM_CENTRE: Vec3 = vec3(0.0, 0.018, 0.088);
    const GOGGLE_RIM_RADII: Vec3 = vec3(0.112, 0.058, 0.068);
    const GOGGLE_LENS_CENTRE: Vec3 = vec3(0.0, 0.018, 0.103);
    const GOGGLE_LENS_RADII: Vec3 = vec3(0.098, 0.046, 0.062);

    mesh.ball(FACE_CENTRE, FACE_RADII, SKIN);
    let brim = [ring(-0.06, 0.0, TINT), ring(-0.06, 0.125, TINT)];
    let strap = [ring(-0.015, 0.14, NIGHT)];
    let dome = [ring(0.035, 0.142, TINT), ring(0.095, 0.118, TINT), ring(0.138, 0.068, TINT), ring(0.152, 0.0, TINT)];
    let helmet_axes = Affine3A::from_translation(HELMET_CENTRE) * Affine3A::from_rotation_x(HELMET_TILT);
    mesh.lathe(helmet_axes, 12, &[&brim[..], &strap, &dome].concat());
    mesh.ball(GOGGLE_RIM_CENTRE, GOGGLE_RIM_RADII, NIGHT);
    mesh.ball(GOGGLE_LENS_CENTRE, GOGGLE_LENS_RADII, GOGGLES);
}

/// A padded sleeve or trouser leg in the tint, one unit long and one in radius, which overlaps its joints.
pub(super) fn limb(mesh: &mut MeshBuilder) {
    let fine = [
        ring(-0.22, 0.0, TINT),
        ring(-0.13, 0.72, TINT),
        ring(0.08, 1.0, TINT),
        ring(1.04, 0.86, TINT),
        ring(1.2, 0.0, TINT),
    ];
    let coarse = [ring(-0.2, 0.0, TINT), ring(0.02, 1.1, TINT), ring(1.15, 0.9, TINT)];
    mesh.lathe(Affine3A::IDENTITY, 7, if mesh.coarse { &coarse } else { &fine });
}

/// A boot from its sole, with a strap in the tint.
pub(super) fn boot(mesh: &mut MeshBuilder) {
    const FOOT_CENTRE: Vec3 = vec3(0.0, 0.055, 0.03);
    const FOOT_RADII: Vec3 = vec3(0.075, 0.07, 0.16);
    const HEEL: Vec3 = vec3(0.0, 0.02, -0.04);
    const CUFF: Vec3 = vec3(0.0, 0.2, -0.02);
    const SHAFT_RADIUS: f32 = 0.078;
    const STRAP_CENTRE: Vec3 = vec3(0.0, 0.085, 0.03);
    const STRAP_RADII: Vec3 = vec3(0.082, 0.062, 0.045);
    const COARSE_SOLE: Vec3 = vec3(0.0, 0.0, 0.02);
    const COARSE_RADIUS: f32 = 0.12;

    if mesh.coarse {
        mesh.rod(COARSE_SOLE, CUFF, COARSE_RADIUS, DARK_STEEL);
    } else {
        mesh.ball(FOOT_CENTRE, FOOT_RADII, DARK_STEEL);
        mesh.rod(HEEL, CUFF, SHAFT_RADIUS, DARK_STEEL);
        mesh.ball(STRAP_CENTRE, STRAP_RADII, TINT);
    }
}

/// A line across the board.
struct BoardSection {
    from_middle: f32,
    half_width: f32,
    rise: f32,
}

/// From the middle of the board to one end.
const BOARD_SECTIONS: [BoardSection; 7] = [
    BoardSection { from_middle: 0.0, half_width: 0.135, rise: 0.0 },
    BoardSection { from_middle: 0.36, half_width: 0.145, rise: 0.0 },
    BoardSection { from_middle: 0.44, half_width: 0.152, rise: 0.0 },
    BoardSection { from_middle: 0.6, half_width: 0.168, rise: 0.004 },
    BoardSection { from_middle: 0.72, half_width: 0.155, rise: 0.03 },
    BoardSection { from_middle: 0.8, half_width: 0.105, rise: 0.065 },
    BoardSection { from_middle: 0.83, half_width: 0.04, rise: 0.085 },
];

/// A board with a waist and upturned ends, along `z`. Its ends and base carry the tint.
pub(super) fn board(mesh: &mut MeshBuilder) {
    const THICKNESS: f32 = 0.032;
    const LAST_STRIP: usize = BOARD_SECTIONS.len() - 2;

    for end in SIDES {
        for (strip, sections) in BOARD_SECTIONS.windows(2).enumerate() {
            let corner = |at: &BoardSection, side: f32| vec3(at.half_width * side, at.rise, at.from_middle * end);
            let [inner, outer] = [&sections[0], &sections[1]];
            let base = [corner(inner, -1.0), corner(inner, 1.0), corner(outer, 1.0), corner(outer, -1.0)];
            let deck = base.map(|corner| corner + Vec3::Y * THICKNESS);
            let inside = (base[0] + deck[2]) / 2.0;
            let deck_colour = match strip {
                0 => NIGHT.into(),
                1 => PAPER.into(),
                _ => TINT,
            };
            mesh.face(&deck, inside, deck_colour);
            mesh.face(&base, inside, TINT);
            if mesh.coarse {
                continue;
            }
            let mut sidewall = |a: usize, b: usize| {
                mesh.face(&[base[a], base[b], deck[b], deck[a]], inside, VertexColour::darkened_tint(0.8));
            };
            sidewall(1, 2);
            sidewall(3, 0);
            if strip == LAST_STRIP {
                sidewall(2, 3);
            }
        }
    }
}
