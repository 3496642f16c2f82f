//! The places with a safe way and a bold one.
//!
//! They share one outline. The safe way swings far out and back, and needs only steering. The bold way steps a
//! little to the other side and runs nearly straight, over whatever the place puts in its path.

use crate::mountain::roof;
use crate::mountain::shape::LandformKind;
use crate::mountain::shape::plan::{Plan, RunSection};
use crate::{FeatureKind, ForkWay, Fx, Interval, ObstacleKind, fx};

/// The length of every fork, in metres.
const LENGTH: i32 = 226;
/// Where its ways have met again.
const JOINED: i32 = LENGTH - 4;

/// Parts the two ways and joins them again.
fn split(plan: &mut Plan, bold_half_width: Fx, pitch: i32) {
    let detour = plan.size(fx!(36), fx!(40));
    let wiggle = plan.size(fx!(28), fx!(31));
    let step = plan.size(fx!(21), fx!(24));
    let half_width = plan.rng.between(fx!(5), fx!(5.6));
    plan.section(0..30, RunSection { half_width, verge: fx!(2.5), ..RunSection::TRACK });
    plan.pitch(0..18, pitch);

    plan.swing_way(ForkWay::Safe, 6..66, detour);
    plan.swing_way(ForkWay::Safe, 66..114, -wiggle);
    plan.swing_way(ForkWay::Safe, 114..162, wiggle);
    plan.swing_way(ForkWay::Safe, 162..JOINED, -detour);

    plan.swing_way(ForkWay::Bold, 4..52, -step);
    plan.swing_way(ForkWay::Bold, 176..JOINED, step);
    plan.bold_half_width.change_to(plan.span(0..2), fx!(4));
    plan.bold_half_width.change_to(plan.span(20..56), bold_half_width);
    plan.bold_half_width.change_to(plan.span(166..196), fx!(4));
    plan.fork.change_to(plan.span(0..12), Fx::ONE);
    plan.fork.change_to(plan.span(JOINED - 8..LENGTH), Fx::ZERO);
}

/// A band of rock across the hill, with a chute through it. The drop must be taken straight, between crags.
pub(super) fn cliff_band(plan: &mut Plan) -> i32 {
    let lip = plan.metres(82..90);
    let height = plan.size(fx!(7), fx!(11));
    split(plan, fx!(3.8), 29);
    plan.landform(LandformKind::Cliff, lip - 50..lip, height, Fx::ZERO);
    plan.drop(lip);
    plan.pitch(lip..lip + 20, 35);
    plan.hold_pitch(40..150);
    plan.pitch(150..180, 24);
    for side in [-1, 1] {
        plan.crag(lip - 4, fx!(7.8) * side);
        plan.crag(lip - 7, fx!(16) * side);
    }
    plan.line_with(
        ObstacleKind::Boulder,
        ForkWay::Bold,
        lip + 10..lip + 60,
        12,
        Interval { from: fx!(9), to: fx!(16) },
    );
    LENGTH
}

/// A spine that winds, with deep snow far below on either side.
pub(super) fn ridge(plan: &mut Plan) -> i32 {
    let height = plan.size(fx!(6), fx!(7.5));
    split(plan, fx!(2.8), 28);
    wind(plan, fx!(13), fx!(16));
    plan.landform(LandformKind::Spine, 36..196, height, Fx::ZERO);
    LENGTH
}

/// Crevasses across the whole glacier, bridged only where the safe way crosses them.
pub(super) fn glacier(plan: &mut Plan) -> i32 {
    const DEPTH: Fx = fx!(8);
    split(plan, fx!(5), 13);
    plan.hold_pitch(20..150);
    // The glacier ends in a steep snout.
    plan.pitch(168..196, 32);
    for about in [76, 136] {
        let lip = about + plan.metres(0..10);
        let width = plan.size(fx!(9), fx!(11)).round();
        plan.landform(LandformKind::Crevasse, lip..lip + width, DEPTH, Fx::ZERO);
        plan.gap(lip);
    }
    lay_ice(plan);
    plan.line_with(ObstacleKind::Serac, ForkWay::Bold, 40..190, 13, Interval { from: fx!(10), to: fx!(14) });
    plan.line_with(ObstacleKind::Serac, ForkWay::Bold, 30..200, 15, Interval { from: fx!(20), to: fx!(34) });
    plan.line_with(ObstacleKind::Serac, ForkWay::Safe, 40..190, 19, Interval { from: fx!(14), to: fx!(24) });
    LENGTH
}

/// A tunnel of ice that winds, between walls that do not forgive.
pub(super) fn ice_cave(plan: &mut Plan) -> i32 {
    const WALL_HEIGHT: Fx = fx!(6.5);
    split(plan, fx!(3.2), 16);
    wind(plan, fx!(11), fx!(14));
    plan.landform(LandformKind::Cave, 68..158, WALL_HEIGHT, Fx::ZERO);
    lay_ice(plan);
    plan.line_with(ObstacleKind::Serac, ForkWay::Bold, 48..66, 9, Interval { from: fx!(9), to: fx!(14) });
    LENGTH
}

/// A stair of mounds, each of which drops to the next, between boulders and trees.
pub(super) fn pillows(plan: &mut Plan) -> i32 {
    const MOUND: i32 = 13;
    split(plan, fx!(3.5), 29);
    plan.hold_pitch(50..170);
    let mut at = plan.metres(54..58);
    for _ in 0..4 {
        let height = plan.size(fx!(1.6), fx!(2));
        plan.landform(LandformKind::Pillow, at..at + MOUND, height, Fx::ZERO);
        plan.drop(at + MOUND);
        for side in [-1, 1] {
            let stagger = plan.metres(4..16);
            let offset = plan.rng.between(fx!(11), fx!(15)) * side;
            plan.landform(LandformKind::Pillow, at + stagger..at + stagger + MOUND, height * fx!(1.4), offset);
        }
        at += plan.metres(24..27);
    }
    plan.line_with(ObstacleKind::Boulder, ForkWay::Bold, 70..166, 30, Interval { from: fx!(8), to: fx!(9) });
    plan.line_with(ObstacleKind::Pine, ForkWay::Bold, 50..170, 12, Interval { from: fx!(19), to: fx!(28) });
    LENGTH
}

/// A level road cut into the hill. The lip above it is too small to clear it without a jump.
pub(super) fn road_gap(plan: &mut Plan) -> i32 {
    const RAMP: i32 = 16;
    const PITCH: i32 = 23;
    let lip = plan.metres(128..134);
    let chicane = plan.size(fx!(13), fx!(16));
    let width = plan.size(fx!(20), fx!(22)).round();
    split(plan, fx!(4.5), 12);
    plan.pitch(lip - 56..lip - 30, PITCH);
    plan.pitch(lip + 40..lip + 60, 33);
    plan.swing_way(ForkWay::Bold, 52..96, chicane);
    plan.swing_way(ForkWay::Bold, 176..JOINED, -chicane);
    plan.hold_pitch(lip - 30..lip + 40);
    plan.landform(LandformKind::Ramp, lip - RAMP..lip, fx!(0.7), Fx::ZERO);
    plan.landform(LandformKind::Road, lip..lip + width, crate::mountain::GRADE * width, Fx::ZERO);
    plan.gap(lip);
    plan.line_with(ObstacleKind::Pine, ForkWay::Bold, 50..lip - 8, 12, Interval { from: fx!(11), to: fx!(20) });
    LENGTH
}

/// A barn to ride over, and chalets along both ways.
pub(super) fn village(plan: &mut Plan) -> i32 {
    split(plan, fx!(4), 13);
    plan.hold_pitch(20..170);
    let top = plan.metres(78..88);
    let lip = top + roof::LENGTH.round();
    plan.feature(FeatureKind::Roof, ForkWay::Bold, top..lip, Fx::ZERO);
    plan.drop(lip);
    // The village stands on a terrace, so that the roof has a slope to land on.
    plan.pitch(lip + 10..lip + 34, 32);
    plan.pitch(168..190, 25);
    plan.line_with(ObstacleKind::Chalet, ForkWay::Bold, 88..176, 24, Interval { from: fx!(11), to: fx!(13) });
    plan.line_with(ObstacleKind::Chalet, ForkWay::Safe, 22..206, 24, Interval { from: fx!(20), to: fx!(23) });
    plan.line_with(ObstacleKind::Chalet, ForkWay::Bold, 30..190, 30, Interval { from: fx!(27), to: fx!(36) });
    LENGTH
}

/// Makes the middle of the bold way wind, by a distance from `least..most`.
fn wind(plan: &mut Plan, least: Fx, most: Fx) {
    let by = plan.size(least, most);
    plan.swing_way(ForkWay::Bold, 52..92, by * 2 / 3);
    plan.swing_way(ForkWay::Bold, 92..134, -by);
    plan.swing_way(ForkWay::Bold, 134..176, by / 3);
}

/// Ices the middle of the bold way.
fn lay_ice(plan: &mut Plan) {
    plan.bold_ice.change_to(plan.span(56..68), Fx::ONE);
    plan.bold_ice.change_to(plan.span(154..166), Fx::ZERO);
}
