//! The sea of cloud, as banks of billows one behind another.

use super::builder::{BAND_PIECES, BackdropBuilder, Corner, FULL_TURN};
use crate::palette::Daylight;
use glam::{Vec2, Vec4};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// One ring of cloud: a band, with billows along its top. Its elevations and sizes are in degrees.
pub(super) struct CloudBank {
    pub depth: f32,
    pub top: f32,
    pub bottom: f32,
    /// The usual half-width of a billow.
    pub billow_radius: f32,
    pub haze_at_top: f32,
    pub haze_at_bottom: f32,
}

/// A sine wave that goes a whole number of times round the ring.
struct Swell {
    waves: f32,
    phase: f32,
}

impl CloudBank {
    pub fn build(&self, builder: &mut BackdropBuilder) {
        const LIGHT_AT_BOTTOM: f32 = 0.4;
        let top_colour = self.body_colour(builder.daylight);
        let bottom_colour = tone(builder.daylight, LIGHT_AT_BOTTOM, self.haze_at_bottom);
        let colour = |point: Vec2| if point.y > self.bottom { top_colour } else { bottom_colour };
        for piece in 0..BAND_PIECES {
            builder.band_piece(self.depth, piece, &(self.bottom..self.top), colour);
        }
        self.build_billows(builder);
    }

    /// The colour at the top of the band, and at the foot of each billow.
    fn body_colour(&self, daylight: &Daylight) -> Vec4 {
        const LIGHT: f32 = 0.72;
        const MORE_HAZE: f32 = 0.1;
        tone(daylight, LIGHT, self.haze_at_top + MORE_HAZE)
    }

    /// Billows swell into heaps and die away again.
    fn build_billows(&self, builder: &mut BackdropBuilder) {
        /// The waves round a ring of billows of the reference radius. Smaller billows have more.
        const SWELL_WAVES: [f32; 2] = [37.0, 23.0];
        const REFERENCE_RADIUS: f32 = 1.6;
        const RADIUS_VARIETY: Range<f32> = 0.6..1.15;
        const RADIUS_BETWEEN_HEAPS: f32 = 0.75;
        const RADIUS_ADDED_IN_HEAP: f32 = 0.6;
        // As shares of its radius.
        const HEIGHT_BETWEEN_HEAPS: f32 = 0.26;
        const HEIGHT_ADDED_IN_HEAP: f32 = 0.5;
        const HEIGHT_VARIETY: Range<f32> = 0.7..1.0;
        const SPACING: Range<f32> = 0.95..1.3;
        /// Neighbours overlap, so each in turn is set back by a different number of steps.
        const DEPTH_STEP: f32 = 0.012;
        const DEPTH_STEPS: [f32; 5] = [1.0, 3.0, 5.0, 2.0, 4.0];

        let swells = SWELL_WAVES.map(|waves| Swell {
            waves: (waves * REFERENCE_RADIUS / self.billow_radius).round(),
            phase: builder.rng.within(0.0..TAU),
        });
        let mut azimuth = 0.0_f32;
        for steps in DEPTH_STEPS.into_iter().cycle() {
            if azimuth >= FULL_TURN {
                break;
            }
            let swell: f32 = swells.iter().map(|swell| (azimuth.to_radians() * swell.waves + swell.phase).sin()).sum();
            // From 0 to 1.
            let heap = swell / 4.0 + 0.5;
            let rng = &mut builder.rng;
            let radius =
                self.billow_radius * rng.within(RADIUS_VARIETY) * (RADIUS_BETWEEN_HEAPS + RADIUS_ADDED_IN_HEAP * heap);
            let height = radius * (HEIGHT_BETWEEN_HEAPS + HEIGHT_ADDED_IN_HEAP * heap * rng.within(HEIGHT_VARIETY));
            self.build_billow(builder, self.depth + DEPTH_STEP * steps, azimuth, Vec2::new(radius, height));
            azimuth += radius * builder.rng.within(SPACING);
        }
    }

    /// Half an ellipse, whose rim is lit, the more so on the side of the sun.
    fn build_billow(&self, builder: &mut BackdropBuilder, depth: f32, azimuth: f32, radii: Vec2) {
        /// Its foot is tucked this far behind the band.
        const SUNK: f32 = 0.12;
        const RIM_LIGHT: f32 = 1.04;
        const LIGHT_TOWARDS_SUN: f32 = 0.14;
        const LESS_HAZE_ON_RIM: f32 = 0.16;
        /// How quickly the rim is lit, for each usual radius above the band.
        const LIT_PER_RADIUS: f32 = 1.7;

        let daylight = builder.daylight;
        let body = self.body_colour(daylight);
        let middle = Corner { point: Vec2::new(azimuth, self.top - SUNK), colour_and_haze: body };
        let sun_to_right = builder.sun_to_right(azimuth);
        let sides: u8 = if builder.fine { 10 } else { 6 };
        let rim = |side: u8| {
            let outward = Vec2::from_angle(PI - f32::from(side) / f32::from(sides) * PI);
            let light = RIM_LIGHT + LIGHT_TOWARDS_SUN * outward.x * sun_to_right;
            let lit = tone(daylight, light, self.haze_at_top - LESS_HAZE_ON_RIM);
            let share_lit = (outward.y * radii.y / self.billow_radius * LIT_PER_RADIUS).min(1.0);
            Corner { point: middle.point + outward * radii, colour_and_haze: body.lerp(lit, share_lit) }
        };
        for side in 0..sides {
            builder.triangle(depth, [middle, rim(side), rim(side + 1)]);
        }
    }
}

/// `light` is 0 for the colour of shade, and 1 for that of the sun.
fn tone(daylight: &Daylight, light: f32, haze: f32) -> Vec4 {
    daylight.shade.lerp(daylight.sunlit, light).extend(haze)
}
