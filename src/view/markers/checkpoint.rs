//! A checkpoint: a dyed line, an inflatable mast and a flag to each side and, over a narrow run, banners above it.

use super::{NARROW_HALF_WIDTH, beside_run, higher_way, painted_line, ways_at};
use crate::batches::{Banner, Motif};
use crate::math::{Ramp, SIDES, transform, yaw_towards};
use crate::models::Model;
use crate::palette::{DYE, GOLD, NIGHT, PAPER};
use crate::scene::DrawList;
use glam::{Quat, Vec3};

const LINE_OPACITY: f32 = 0.55;
// In metres.
const LONE_MAST_HEIGHT: f32 = 7.0;
const SPANNED_MAST_HEIGHT: f32 = 8.5;
/// The masts grow where a way lies more than this above their feet.
const HIGHEST_CROWN: f32 = 1.0;
const MAST_RADIUS: f32 = 0.5;
const FLAG_OUTSIDE_MAST: f32 = 1.0;
/// Each mast has this many bands of colour.
const BANDS: u8 = 7;

pub(super) fn queue(list: &mut DrawList, line: f64) {
    let edges = beside_run(list, line, 0.0);
    painted_line::queue(list, line, edges, 1, |_, _| DYE.extend(LINE_OPACITY));

    let feet = edges.map(|offset| list.track_point(line, offset));
    let turn = list.track_rotation(line);
    let spanned = list.track_half_width(line) <= NARROW_HALF_WIDTH;
    let span_height = feet[0].y.max(feet[1].y).max(higher_way(list, line) - HIGHEST_CROWN) + SPANNED_MAST_HEIGHT;
    for (side, foot) in SIDES.into_iter().zip(feet) {
        let head = foot.with_y(if spanned { span_height } else { foot.y + LONE_MAST_HEIGHT });
        queue_mast(list, foot - Vec3::Y, head);
        let flag_foot = foot + turn * Vec3::X * side * FLAG_OUTSIDE_MAST;
        let flag = transform(Vec3::ONE, turn * Quat::from_rotation_y(yaw_towards(side)), flag_foot);
        list.models.queue(Model::FeatherFlag, flag, GOLD);
    }
    if spanned {
        queue_span(list, feet, ways_at(list, line), span_height, turn);
    }
}

/// A banded column with a round top.
fn queue_mast(list: &mut DrawList, foot: Vec3, head: Vec3) {
    let seam = |band: u8| foot.lerp(head, f32::from(band) / f32::from(BANDS));
    for (band, colour) in (0..BANDS).zip([GOLD, PAPER].into_iter().cycle()) {
        list.models.queue_rod(seam(band), seam(band + 1), MAST_RADIUS, colour);
    }
    list.models.queue(Model::Ball, transform(Vec3::splat(MAST_RADIUS), Quat::IDENTITY, head), GOLD);
}

/// The bar between the masts, and its banners, which furl for a rider who flies at it.
fn queue_span(list: &mut DrawList, feet: [Vec3; 2], ways: [Vec3; 2], mast_top: f32, turn: Quat) {
    // In metres.
    const BAR_UNDER_TOP: f32 = 0.1;
    const BAR_RADIUS: f32 = 0.36;
    const BANNER_UNDER_BAR: f32 = 1.3;
    const BANNER_HALF_WIDTH: f32 = 5.2;
    const UNFURLED_BY_DISTANCE: Ramp = Ramp { zero_at: 8.0, one_at: 30.0 };
    const UNFURLED_BY_HEIGHT_OVER_EYE: Ramp = Ramp { zero_at: 0.5, one_at: 2.0 };
    const BANNER: Banner = Banner { motif: Motif::Checkpoint, background: GOLD, foreground: NIGHT };

    let [left, right] = feet.map(|foot| foot.with_y(mast_top - BAR_UNDER_TOP));
    list.models.queue_rod(left, right, BAR_RADIUS, GOLD);
    let is_forked = ways[0].with_y(0.0).distance(ways[1].with_y(0.0)) > 2.0 * BANNER_HALF_WIDTH;
    // A way may be narrower than its banner, which must still hang inside the masts.
    let inside = |way: Vec3| way.with_x(way.x.max(left.x + BANNER_HALF_WIDTH).min(right.x - BANNER_HALF_WIDTH));
    let over: &[Vec3] = if is_forked { &ways.map(inside) } else { &[left.midpoint(right)] };
    for middle in over.iter().map(|way| way.with_y(left.y - BANNER_UNDER_BAR)) {
        let unfurled = UNFURLED_BY_DISTANCE.at(middle.length()).max(UNFURLED_BY_HEIGHT_OVER_EYE.at(middle.y));
        let across = turn * Vec3::X * BANNER_HALF_WIDTH;
        list.banners.queue(middle + Vec3::Y * (1.0 - unfurled), across, Vec3::Y * unfurled, BANNER);
    }
}
