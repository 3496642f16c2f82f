//! A kicker on level ground, in metres, from the very function that the board rides.

use super::MeshBuilder;
use super::mesh_builder::Point;
use crate::math::{SIDES, fixed, real};
use crate::palette::{DYE, SNOW};
use glam::Vec3;
use powderline_sim::mountain::kicker::{BACK, HALF_WIDTH, LENGTH, SHOULDER, shape};
use powderline_sim::{self as sim, Feature, FeatureKind, Fx, SnowSample, Surface};

/// Its edges and its lip are sprayed with this much dye.
const DYE_STRENGTH: f32 = 0.85;

pub(super) fn kicker(mesh: &mut MeshBuilder) {
    const EDGE_WIDTH: f32 = 0.22;
    const LIP_DEPTH: f32 = 0.7;
    /// A rake has left this many on each half.
    const RIDGES: u8 = 12;
    const IN_GROOVE: Vec3 = Vec3::new(0.89, 0.91, 0.96);

    // The lines of its grid: out from the middle over the shoulder, and up the ramp to the lip.
    let [half, shoulder, length, back] = [HALF_WIDTH, SHOULDER, LENGTH, BACK].map(real);
    let combed = half - 2.0 * EDGE_WIDTH;
    let ridges = if mesh.coarse { 1 } else { RIDGES };
    let mut across: Vec<f32> = (0..=2 * ridges).map(|line| combed * f32::from(line) / f32::from(2 * ridges)).collect();
    let dyed_line = across.len();
    across.push(half - EDGE_WIDTH);
    across.extend([0.0, 0.35, 0.7, 1.2].map(|share| half + shoulder * share));
    let along = [-1.0, 0.6, 2.0, 3.5, 5.0, length - 2.0 * LIP_DEPTH, length - LIP_DEPTH, length];
    for side in SIDES {
        let row = |z: f32| -> Vec<Point> {
            let point = |(line, &x): (usize, &f32)| {
                let is_dyed = (line == dyed_line && z > 0.0) || (x <= half && (along[6]..=length).contains(&z));
                let snow = if line < dyed_line && line % 2 == 1 && z > 0.0 { IN_GROOVE } else { SNOW };
                Point::new(surface_point(x * side, z), if is_dyed { snow.lerp(DYE, DYE_STRENGTH) } else { snow })
            };
            across.iter().enumerate().map(point).collect()
        };
        mesh.sheet(&along.map(row), Vec3::NEG_Y * length);
        mesh.sheet(&[length, length + back + 0.2].map(row), Vec3::NEG_Y);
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
