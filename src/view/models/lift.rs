//! The parts of a gondola lift, in metres. Its ropes run along `z`.

use super::mesh_builder::{level_square, ring};
use super::{MeshBuilder, VertexColour};
use crate::math::{SIDES, real};
use crate::palette::{DARK_STEEL, GLASS, GOLD, SIGNAL, SNOW, STEEL, TIMBER};
use glam::{Affine3A, Vec3, vec3};
use powderline_sim::Obstacle;
use powderline_sim::mountain::Lift;

const TERMINAL_HALF_WIDTH: f32 = 5.5;

/// The head of a tower, round the point midway between the ropes.
pub(super) fn tower_head(mesh: &mut MeshBuilder) {
    const CROSSARM_HEIGHT: f32 = -0.55;
    const TOP_BAR_HEIGHT: f32 = 1.5;
    const BRACE_FOOT: Vec3 = vec3(0.0, -3.0, 0.0);
    const BRACE_RADIUS: f32 = 0.12;
    const BAR_RADIUS: f32 = 0.09;

    let rope_aside = real(Lift::WHEEL);
    let crossarm_half_size = vec3(rope_aside + 0.2, 0.2, 0.22);
    mesh.block(Vec3::Y * CROSSARM_HEIGHT, crossarm_half_size, STEEL);
    mesh.rod(vec3(-rope_aside, TOP_BAR_HEIGHT, 0.0), vec3(rope_aside, TOP_BAR_HEIGHT, 0.0), BAR_RADIUS, STEEL);
    for side in SIDES {
        let brace_top = vec3(side * rope_aside * 0.8, -0.6, 0.0);
        mesh.rod(BRACE_FOOT, brace_top, BRACE_RADIUS, STEEL);
        let [strut_foot, strut_top] = [vec3(side * 0.5, -0.5, 0.0), vec3(side * 1.3, TOP_BAR_HEIGHT, 0.0)];
        mesh.rod(strut_foot, strut_top, BAR_RADIUS, STEEL);
        sheave_train(mesh, side * rope_aside);
    }
}

/// The row of wheels that carries one rope. From far off it is one bar.
fn sheave_train(mesh: &mut MeshBuilder, aside: f32) {
    const ALONG_ROPE: [f32; 4] = [-1.35, -0.45, 0.45, 1.35];
    const UNDER_ROPE: f32 = 0.3;
    const ROPE_GRADE: f32 = 0.42;
    const HALF_AXLE: Vec3 = vec3(0.1, 0.0, 0.0);
    const WHEEL_RADIUS: f32 = 0.33;
    const BAR_RADIUS: f32 = 0.25;

    let hubs = ALONG_ROPE.map(|along| vec3(aside, -UNDER_ROPE - along * ROPE_GRADE, along));
    if mesh.coarse {
        let [first, .., last] = hubs;
        mesh.rod(first, last, BAR_RADIUS, SIGNAL);
    } else {
        for hub in hubs {
            mesh.rod(hub - HALF_AXLE, hub + HALF_AXLE, WHEEL_RADIUS, SIGNAL);
        }
    }
}

/// A station from its foot: a timber wedge that parts the snow, and a glass hall round the bullwheel.
pub(super) fn terminal(mesh: &mut MeshBuilder) {
    const PLINTH_BOTTOM: f32 = -4.0;
    const PLINTH_HEIGHT: f32 = 5.6;

    let plinth = level_square(PLINTH_BOTTOM).map(|corner| corner * vec3(TERMINAL_HALF_WIDTH, 1.0, TERMINAL_HALF_WIDTH));
    mesh.prism(&plinth, Vec3::Y * PLINTH_HEIGHT, DARK_STEEL.lerp(STEEL, 0.45));
    terminal_wedge(mesh);
    for side in SIDES {
        terminal_wall(mesh, side);
    }
    terminal_roof(mesh);
    bullwheel(mesh);
}

/// It follows the slope, low enough for the cabins to clear.
fn terminal_wedge(mesh: &mut MeshBuilder) {
    const HALF: f32 = TERMINAL_HALF_WIDTH;
    const TIP_RISE: f32 = 3.2;
    const HEIGHT: f32 = 4.0;
    const SNOW_DEPTH: f32 = 0.25;

    let tip = vec3(0.0, TIP_RISE, -HALF * real(Obstacle::WEDGE_TIP));
    let outline = [vec3(-HALF, 0.0, -HALF), tip, vec3(HALF, 0.0, -HALF)];
    mesh.prism(&outline, Vec3::Y * HEIGHT, TIMBER);
    mesh.prism(&outline.map(|corner| corner + Vec3::Y * HEIGHT), Vec3::Y * SNOW_DEPTH, SNOW);
}

/// Glass in a timber frame.
fn terminal_wall(mesh: &mut MeshBuilder, side: f32) {
    const MIDDLE_HEIGHT: f32 = 4.9;
    const HALF_HEIGHT: f32 = 3.3;
    const GLASS_ASIDE: f32 = TERMINAL_HALF_WIDTH - 0.25;
    const GLASS_HALF_SIZE: Vec3 = vec3(0.08, HALF_HEIGHT, TERMINAL_HALF_WIDTH - 0.2);
    const FRAME_ASIDE: f32 = TERMINAL_HALF_WIDTH - 0.2;
    const POST_SPACING: f32 = 2.65;
    const POST_HALF_SIZE: Vec3 = vec3(0.2, HALF_HEIGHT, 0.14);
    const TRANSOM_HEIGHT: f32 = 4.6;
    const TRANSOM_HALF_SIZE: Vec3 = vec3(0.16, 0.1, TERMINAL_HALF_WIDTH);

    mesh.block(vec3(side * GLASS_ASIDE, MIDDLE_HEIGHT, 0.0), GLASS_HALF_SIZE, GLASS);
    let posts: &[f32] = if mesh.coarse { &[-2.0, 2.0] } else { &[-2.0, -1.0, 0.0, 1.0, 2.0] };
    for post in posts {
        mesh.block(vec3(side * FRAME_ASIDE, MIDDLE_HEIGHT, post * POST_SPACING), POST_HALF_SIZE, TIMBER);
    }
    mesh.block(vec3(side * FRAME_ASIDE, TRANSOM_HEIGHT, 0.0), TRANSOM_HALF_SIZE, TIMBER);
}

/// A shallow vault under snow, glazed along its crown.
fn terminal_roof(mesh: &mut MeshBuilder) {
    const PANELS_EACH_SIDE: i32 = 3;
    const HALF_WIDTH: f32 = TERMINAL_HALF_WIDTH + 0.7;
    const HALF_LENGTH: f32 = TERMINAL_HALF_WIDTH + 1.0;
    const CROWN_HEIGHT: f32 = 10.2;
    const DROP_PER_PANEL_SQUARED: f32 = 0.23;
    const COVERING: Vec3 = vec3(0.0, 0.3, 0.0);
    const FASCIA: Vec3 = vec3(0.0, -0.35, 0.0);

    let arch = |panel: i32| {
        let height = CROWN_HEIGHT - (panel * panel) as f32 * DROP_PER_PANEL_SQUARED;
        vec3(panel as f32 / PANELS_EACH_SIDE as f32 * HALF_WIDTH, height, -HALF_LENGTH)
    };
    let length = Vec3::Z * (2.0 * HALF_LENGTH);
    for panel in -PANELS_EACH_SIDE..PANELS_EACH_SIDE {
        let a = arch(panel);
        let b = arch(panel + 1);
        let at_crown = panel == -1 || panel == 0;
        mesh.prism(&[a, b, b + COVERING, a + COVERING], length, if at_crown { GLASS } else { SNOW });
        mesh.prism(&[a, b, b + FASCIA, a + FASCIA], length, SIGNAL);
    }
}

fn bullwheel(mesh: &mut MeshBuilder) {
    const SHAFT_HEIGHT: f32 = 9.8;
    const SHAFT_RADIUS: f32 = 0.45;
    const WHEEL_HEIGHT: f32 = 7.0;
    const HALF_THICKNESS: f32 = 0.15;

    mesh.rod(Vec3::ZERO, Vec3::Y * SHAFT_HEIGHT, SHAFT_RADIUS, STEEL);
    let radius = real(Lift::WHEEL);
    let underside = [ring(-HALF_THICKNESS, 0.0, GOLD), ring(-HALF_THICKNESS, radius, GOLD)];
    let top = [ring(HALF_THICKNESS, radius, GOLD), ring(HALF_THICKNESS, 0.0, GOLD)];
    mesh.lathe(Affine3A::from_translation(Vec3::Y * WHEEL_HEIGHT), 14, &[underside, top].concat());
}

/// A gondola in the tint, hanging from the origin.
pub(super) fn cabin(mesh: &mut MeshBuilder) {
    const HANGER_LENGTH: f32 = 1.6;
    const HANGER_RADIUS: f32 = 0.08;
    const GRIP_HALF_SIZE: Vec3 = vec3(0.12, 0.12, 0.4);
    const PROPORTIONS: Vec3 = vec3(0.85, 1.0, 1.1);
    const TINT: VertexColour = VertexColour::TINT;

    mesh.rod(Vec3::ZERO, Vec3::Y * -HANGER_LENGTH, HANGER_RADIUS, DARK_STEEL);
    if !mesh.coarse {
        mesh.block(Vec3::ZERO, GRIP_HALF_SIZE, DARK_STEEL);
    }
    let floor = [ring(-3.9, 0.0, TINT), ring(-3.9, 0.95, TINT)];
    let windows = [ring(-3.0, 1.25, GLASS.lerp(DARK_STEEL, 0.55))];
    let roof = [ring(-2.0, 1.2, TINT), ring(-1.7, 1.0, SNOW), ring(-1.5, 0.0, TINT)];
    mesh.lathe(Affine3A::from_scale(PROPORTIONS), 8, &[&floor[..], &windows, &roof].concat());
}
