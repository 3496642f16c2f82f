//! The sky: deep overhead, lost in haze at the horizon, and glowing round the sun.

use super::builder::{BAND_PIECES, BackdropBuilder, direction};
use crate::palette::Daylight;
use glam::{Vec2, Vec4};
use std::ops::Range;

/// Its bands, in degrees of elevation. The ranges and the cloud cover the gap under the horizon.
const BANDS: [Range<f32>; 7] = [-89.9..-28.0, -28.0..-24.9, -2.4..3.0, 3.0..10.0, 10.0..20.0, 20.0..45.0, 45.0..90.0];
/// It is behind every other layer.
const DEPTH: f32 = 1.0;
const GLOW_STRENGTH: f32 = 1.6;
/// The higher this power is, the closer the glow keeps to the sun.
const GLOW_TIGHTNESS: i32 = 4;
/// The haze thins exponentially at this rate, with the sine of the elevation.
const HAZE_THINNING: f32 = 6.5;

pub(super) fn build(builder: &mut BackdropBuilder) {
    let daylight = builder.daylight;
    for piece in 0..BAND_PIECES {
        for band in &BANDS {
            builder.band_piece(DEPTH, piece, band, |point| colour_and_haze(daylight, point));
        }
    }
}

fn colour_and_haze(daylight: &Daylight, point: Vec2) -> Vec4 {
    let direction = direction(point);
    let sunward = direction.dot(daylight.sun).max(0.0);
    let colour = daylight.zenith + daylight.glow * sunward.powi(GLOW_TIGHTNESS) * GLOW_STRENGTH;
    colour.extend((-direction.y.max(0.0) * HAZE_THINNING).exp())
}
