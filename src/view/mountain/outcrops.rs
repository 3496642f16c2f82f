//! The blocks of rock that stand out of steep, bare ground, and give it an outline that no texture can.

use super::fixtures::Furnisher;
use crate::math::{CosmeticRng, fixed, real, transform};
use crate::models::Model;
use crate::palette::Scenery;
use glam::{Quat, Vec2, Vec3};
use powderline_sim::mountain::{Chunk, PlaceKind};
use powderline_sim::{self as sim, Fx, fx};
use std::f32::consts::TAU;
use std::ops::Range;

/// A chunk is tried at this many spots across and down.
const SPOTS: i32 = 20;

/// They are only drawn, so they are mostly sunk, and stand only where the ground is too steep to ride.
pub(super) fn furnish(furnisher: &mut Furnisher) {
    /// A slope down the hill counts for less than one across it.
    const SLOPE_WEIGHTS: Vec2 = Vec2::new(1.0, 0.55);
    const LEAST_SLOPE: f32 = 0.95;
    const PROBE: Fx = fx!(1.2);
    // In metres.
    const RADIUS: Range<f32> = 1.7..3.1;
    const STRAY: f32 = 1.6;
    const CLEAR_OF_RUN: f32 = 1.6;
    const FURTHEST_FROM_RUN: Fx = fx!(26);
    // As shares of the radius.
    const HEIGHT: Range<f32> = 0.9..1.5;
    const SUNK: f32 = 0.55;

    let terrain = furnisher.mountain.terrain();
    let area = furnisher.area();
    let tint = Scenery::of(terrain.character()).rock_tint();
    let mut rng = CosmeticRng::new((area.min.x.round() as u64) << 32 ^ area.min.z.round() as u64);
    let step = |start: Fx, spot: i32| start + Fx::ratio(Chunk::SIZE * (2 * spot + 1), 2 * SPOTS);
    for depth in (0..SPOTS).map(|row| step(area.min.z, row)) {
        let place = terrain.place_at(depth).map(|place| place.kind);
        if !matches!(place, Some(PlaceKind::Headwall | PlaceKind::CliffBand | PlaceKind::Ridge)) {
            continue;
        }
        for x in (0..SPOTS).map(|column| step(area.min.x, column)) {
            let at = sim::Vec2::new(x + fixed(rng.jitter(STRAY).into()), depth + fixed(rng.jitter(STRAY).into()));
            let radius = rng.within(RADIUS);
            let off_run = terrain.off_run(at);
            if real(off_run) < radius + CLEAR_OF_RUN || off_run > FURTHEST_FROM_RUN {
                continue;
            }
            let rise = |by: sim::Vec2| real((terrain.height(at + by) - terrain.height(at - by)) / (PROBE * 2));
            let slope = Vec2::new(rise(sim::Vec2::new(PROBE, Fx::ZERO)), rise(sim::Vec2::new(Fx::ZERO, PROBE)));
            if (slope * SLOPE_WEIGHTS).length() > LEAST_SLOPE {
                let size = Vec3::new(radius, radius * rng.within(HEIGHT), radius);
                let turn = Quat::from_rotation_y(rng.within(0.0..TAU));
                furnisher.stand(Model::Boulder, at, transform(size, turn, Vec3::NEG_Y * radius * SUNK), tint);
            }
        }
    }
}
