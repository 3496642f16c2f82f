//! A kicker on level ground, in metres, from the very function that the board rides.

use super::MeshBuilder;
use crate::math::{SIDES, fixed, real};
use crate::palette::{DYE, SNOW};
use glam::Vec3;
use powderline_sim::mountain::kicker::{BACK, HALF_WIDTH, LENGTH, SHOULDER, shape};
use powderline_sim::{self as sim, Feature, FeatureKind, Fx, SnowSample, Surface};

// The parts of its grid of cells.
const RAMP_COLUMN: usize = 0;
const EDGE_COLUMN: usize = 1;
const LIP_ROW: usize = 6;

pub(super) fn kicker(mesh: &mut MeshBuilder) {
    const EDGE_WIDTH: f32 = 0.4;
    const LIP_DEPTH: f32 = 0.7;

    // The lines between the cells: out from the middle over the shoulder, and up the ramp and down its back.
    let [half, shoulder, length, back] = [HALF_WIDTH, SHOULDER, LENGTH, BACK].map(real);
    let across = [0.0, half - EDGE_WIDTH, half, half + shoulder * 0.35, half + shoulder * 0.7, half + shoulder + 0.3];
    let along = [-1.0, 0.6, 2.0, 3.5, 5.0, 6.3, length - LIP_DEPTH, length, length + back + 0.2];
    for side in SIDES {
        for (column, xs) in across.windows(2).enumerate() {
            for (row, zs) in along.windows(2).enumerate() {
                let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, z]| surface_point(xs[x] * side, zs[z]));
                mesh.face(&[a, b, c], a - Vec3::Y, cell_colour(column, row));
                mesh.face(&[a, c, d], a - Vec3::Y, cell_colour(column, row));
            }
        }
    }
}

fn surface_point(x: f32, z: f32) -> Vec3 {
    const OVER_RIDDEN_SNOW: f32 = 0.04;
    /// Its rim is sunk, so that it meets ground that is not quite even.
    const RIM_HEIGHT: f32 = -0.25;

    let at_origin = Feature { kind: FeatureKind::Kicker, start: Default::default(), end: Default::default() };
    let level = SnowSample::new(Fx::ZERO, Default::default(), Surface::Snow);
    let height = real(shape(&at_origin, sim::Vec2::new(fixed(x.into()), fixed(z.into())), level).height);
    Vec3::new(x, if height > 0.0 { height + OVER_RIDDEN_SNOW } else { RIM_HEIGHT }, z)
}

/// Its edges and its lip are dyed, and the ramp grows bluer towards the lip.
fn cell_colour(column: usize, row: usize) -> Vec3 {
    const DYE_PER_ROW: f32 = 0.07;
    match column {
        EDGE_COLUMN if row <= LIP_ROW => DYE,
        RAMP_COLUMN if row == LIP_ROW => DYE,
        RAMP_COLUMN if row < LIP_ROW => SNOW.lerp(DYE, DYE_PER_ROW * row as f32),
        _ => SNOW,
    }
}
