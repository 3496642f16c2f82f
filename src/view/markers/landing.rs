//! The mark on the snow where a rider who is in the air will come down: a ring that closes on the spot.

use crate::batches::DecalCorner;
use crate::camera::FlightForecast;
use crate::math::{Ramp, on_snow};
use crate::palette::SIGNAL;
use crate::scene::DrawList;
use glam::{DVec2, DVec3};
use powderline_sim::Rider;
use std::f64::consts::TAU;

/// A hop needs no mark. Its opacity goes by the seconds of the whole flight, and fades in after the take-off.
const BY_FLIGHT: Ramp = Ramp { zero_at: 0.7, one_at: 1.0 };
const BY_SECONDS_FLOWN: Ramp = Ramp { zero_at: 0.05, one_at: 0.3 };
const BY_SECONDS_LEFT: Ramp = Ramp { zero_at: 0.0, one_at: 0.12 };
const OPACITY: f32 = 0.9;
// In metres.
const RADIUS_AT_LANDING: f64 = 0.8;
const RADIUS_PER_SECOND_LEFT: f64 = 2.0;
// As shares of the radius.
const RING: [f64; 2] = [0.68, 1.0];
const SPOT: [f64; 2] = [0.0, 0.26];
const SEGMENTS: u8 = 16;

pub(crate) fn queue(list: &mut DrawList, rider: &Rider) {
    let Some(flight) = FlightForecast::of(rider, list.ground) else { return };
    let fade = BY_SECONDS_FLOWN.at(flight.seconds_flown) * BY_SECONDS_LEFT.at(flight.seconds_left);
    let opacity = OPACITY * BY_FLIGHT.at(flight.seconds()) * fade;
    if opacity == 0.0 {
        return;
    }
    let radius = RADIUS_AT_LANDING + RADIUS_PER_SECOND_LEFT * f64::from(flight.seconds_left);
    for shares in [RING, SPOT] {
        let spoke = |segment: u8| {
            let way = DVec2::from_angle(TAU * f64::from(segment) / f64::from(SEGMENTS)) * radius;
            shares.map(|share| {
                let snow = on_snow(list.ground, flight.landing + DVec3::new(way.x, 0.0, way.y) * share);
                // Where it would drape over a face, it is left out.
                let is_draped = (snow.y - flight.landing.y).abs() > 1.5 * radius;
                DecalCorner::solid(list.camera.relative(snow), SIGNAL.extend(if is_draped { 0.0 } else { opacity }))
            })
        };
        let spokes: Vec<[DecalCorner; 2]> = (0..=SEGMENTS).map(spoke).collect();
        for &[[inner, outer], [next_inner, next_outer]] in spokes.array_windows() {
            list.blended.queue_decal([inner, outer, next_outer, next_inner], 1.0);
        }
    }
}
