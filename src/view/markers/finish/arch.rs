//! The inflatable arch over the finish line, with the banner that hangs in it.

use super::MARGIN;
use crate::markers::gantry::Gantry;
use crate::markers::{beside_run, higher_way};
use crate::math::transform;
use crate::models::Model;
use crate::palette::{PAPER, SIGNAL};
use crate::scene::DrawList;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

// In metres.
const TUBE_RADIUS: f32 = 1.25;
const BANNER_HEIGHT: f32 = 3.6;
const BANNER_OVER_SNOW: f32 = 9.0;
const LEAST_HEIGHT: f32 = 14.5;
/// A wider arch is higher by this share of its span.
const HEIGHT_BY_SPAN: f32 = 0.09;

pub(super) fn queue(list: &mut DrawList, line: f64) {
    let offsets = beside_run(list, line, MARGIN);
    let feet = offsets.map(|offset| list.track_point(line, offset));
    let snow = higher_way(list, line).max(feet[0].y.midpoint(feet[1].y));
    let height = LEAST_HEIGHT + feet[0].distance(feet[1]) * HEIGHT_BY_SPAN;
    queue_tube(list, feet, snow + height, TUBE_RADIUS, [SIGNAL, PAPER]);

    // The banner reaches from one side of the tube to the other.
    let middle = offsets[0].midpoint(offsets[1]);
    let reach = f64::from((1.0 - (BANNER_OVER_SNOW / height).powi(2)).sqrt());
    let legs = offsets.map(|offset| middle + (offset - middle) * reach);
    let banner = Gantry {
        progress: line,
        legs,
        height: BANNER_OVER_SNOW,
        banner_height: BANNER_HEIGHT,
        sign: Model::FinishSign,
    };
    banner.queue_banner(list, snow + BANNER_OVER_SNOW);
}

/// A striped tube that rises from one eye-relative foot to the height `top`, and comes down on the other.
pub(super) fn queue_tube(list: &mut DrawList, feet: [Vec3; 2], top: f32, radius: f32, stripes: [Vec3; 2]) {
    const STRIPES: u8 = 21;
    /// The bulge at each seam, as a share of the radius.
    const SEAM: f32 = 1.06;
    /// The light comes through it, so its shaded side is not as dark as a solid thing's.
    const GLOW: f32 = 1.2;
    let stripes = stripes.map(|colour| colour * GLOW);

    let seam = |number: u8| {
        let (rise, across) = (PI * f32::from(number) / f32::from(STRIPES)).sin_cos();
        let below = feet[0].lerp(feet[1], 0.5 - across / 2.0);
        below.with_y(below.y + (top - below.y) * rise)
    };
    for (number, colour) in (0..STRIPES).zip(stripes.into_iter().cycle()) {
        list.models.queue_rod(seam(number), seam(number + 1), radius, colour);
    }
    for number in 0..=STRIPES {
        list.models.queue(Model::Ball, transform(Vec3::splat(radius * SEAM), Quat::IDENTITY, seam(number)), stripes[0]);
    }
}
