//! The geometry of one panel: an upright picture that stands one unit from the eye, and covers an eighth of a turn.
//!
//! A point on it is so many units *across*, to the right of its middle, and has a *rise* above the eye.

use crate::Quality;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use std::f32::consts::{SQRT_2, TAU};
use std::ops::Range;

pub(super) const PANELS: usize = 8;
/// In radians.
pub(super) const PANEL_ANGLE: f32 = TAU / PANELS as f32;
/// The tangent of half of that.
pub(super) const HALF_WIDTH: f32 = SQRT_2 - 1.0;
/// A texture reaches a little past its panel, so that filtering leaves no seam.
pub(super) const TEXTURE_HALF_WIDTH: f32 = HALF_WIDTH * 1.03;
/// The rises that a texture covers. Above and below them there is only plain sky and haze.
pub(super) const RISES: Range<f32> = -0.6..0.42;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Panel {
    /// The first faces down the fall line, and the rest follow it round to the right.
    pub number: usize,
    /// Texels to a unit.
    pub density: u32,
}

impl Panel {
    /// Every panel, as finely as a screen of this many pixels can show it.
    pub fn all(screen_height: f32, quality: Quality) -> impl Iterator<Item = Self> {
        /// There are few of these, so that a window can be resized without much being baked again.
        const DENSITIES: [u32; 6] = [240, 340, 480, 680, 1000, 1500];
        /// The units that a screen's height spans, in the usual field of view.
        const SCREEN_UNITS: f32 = 1.1;

        let detail = quality.detail();
        let wanted = (screen_height / SCREEN_UNITS * detail.backdrop_oversampling) as u32;
        let enough = DENSITIES.into_iter().find(|&density| density >= wanted).unwrap_or(u32::MAX);
        let density = enough.min(detail.most_backdrop_density);
        (0..PANELS).map(move |number| {
            // The mountain itself hides most of those that face uphill.
            let faces_uphill = number.abs_diff(PANELS / 2) <= 1;
            Self { number, density: if faces_uphill { density / 2 } else { density } }
        })
    }

    /// In radians, to the right of the fall line.
    pub fn azimuth(self) -> f32 {
        self.number as f32 * PANEL_ANGLE
    }

    pub fn forward(self) -> Vec3 {
        self.point(0.0, 0.0)
    }

    pub fn point(self, across: f32, rise: f32) -> Vec3 {
        let (sine, cosine) = self.azimuth().sin_cos();
        Vec3::new(sine + cosine * across, rise, cosine - sine * across)
    }

    pub fn texture_size(self) -> UVec2 {
        (Vec2::new(2.0 * TEXTURE_HALF_WIDTH, RISES.end - RISES.start) * self.density as f32).as_uvec2()
    }

    /// From eye-relative points to the clip space of its texture. It has no depth: the land is drawn from far to near.
    pub fn projection(self) -> Mat4 {
        let forward = self.forward();
        let right = self.point(1.0, 0.0) - forward;
        let up = (Vec3::Y - forward * RISES.start.midpoint(RISES.end)) * 2.0 / (RISES.end - RISES.start);
        let rows = [(right / TEXTURE_HALF_WIDTH).extend(0.0), up.extend(0.0), Vec4::ZERO, forward.extend(0.0)];
        Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose()
    }
}

/// Where a point of any panel lies in its texture, from (0, 0) at the bottom left to (1, 1).
pub(super) fn texture_position(across: f32, rise: f32) -> Vec2 {
    Vec2::new(0.5 + 0.5 * across / TEXTURE_HALF_WIDTH, (rise - RISES.start) / (RISES.end - RISES.start))
}
