//! The places that are about turning.

use crate::mountain::shape::plan::{Plan, RunSection};
use crate::{FeatureKind, ForkWay, Fx, Interval, ObstacleKind, fx};
use core::ops::Range;

/// A narrow floor between high, rideable walls, in three long swings.
pub(super) fn gully(plan: &mut Plan) -> i32 {
    let wall = plan.rng.between(fx!(6), fx!(8));
    let section = RunSection { half_width: fx!(3.5), wall, wall_width: fx!(11), verge: fx!(9), ..RunSection::TRACK };
    plan.section(-6..30, section);
    plan.pitch(0..18, 34);
    let end = weave(plan, 10, 3, 54..60, Interval { from: fx!(33), to: fx!(37) });
    plan.line_with(ObstacleKind::Boulder, ForkWay::Safe, 30..end - 20, 22, Interval { from: fx!(18), to: fx!(22) });
    end + 6
}

/// Five berms in four short swings.
pub(super) fn banked_slalom(plan: &mut Plan) -> i32 {
    plan.section(
        0..24,
        RunSection { half_width: fx!(4.5), wall: fx!(0.8), berm: fx!(3), verge: fx!(4), ..RunSection::TRACK },
    );
    plan.pitch(0..18, 19);
    weave(plan, 12, 4, 38..45, Interval { from: fx!(23), to: fx!(26) }) + 6
}

/// Two swings, a short straight with a fallen trunk along its edge, and one swing more.
pub(super) fn forest_track(plan: &mut Plan) -> i32 {
    const STRAIGHT: i32 = 36;
    let swings = Interval { from: fx!(23), to: fx!(27) };
    plan.section(0..26, RunSection { half_width: fx!(4.5), wall: fx!(0.9), wall_width: fx!(4), ..RunSection::TRACK });
    plan.pitch(0..18, 11);
    let straight = weave(plan, 12, 2, 42..47, swings);
    plan.feature(FeatureKind::Log, ForkWay::Safe, straight + 6..straight + STRAIGHT - 6, fx!(2.5));
    let end = weave(plan, straight + STRAIGHT, 1, 42..47, swings);
    plan.line_with(ObstacleKind::Pine, ForkWay::Safe, 16..end - 6, 7, Interval { from: fx!(9), to: fx!(11) });
    plan.line_with(ObstacleKind::Pine, ForkWay::Safe, 8..end - 6, 8, Interval { from: fx!(14), to: fx!(19) });
    plan.line_with(ObstacleKind::Pine, ForkWay::Safe, 8..end - 6, 11, Interval { from: fx!(23), to: fx!(32) });
    end + 6
}

/// A steep run-in, level ice that must be crossed on the slant, and a narrow outflow.
pub(super) fn frozen_lake(plan: &mut Plan) -> i32 {
    let shore = plan.metres(64..72);
    let outflow = shore + plan.metres(76..90);
    let across = plan.size(fx!(34), fx!(40));
    plan.section(0..20, RunSection { half_width: fx!(7), ..RunSection::TRACK });
    plan.pitch(0..16, 35);
    plan.pitch(shore - 26..shore, 2);
    plan.hold_pitch(shore - 10..outflow);
    plan.section(
        shore - 14..shore + 14,
        RunSection { half_width: fx!(32), berm: fx!(0), ice: fx!(1), ..RunSection::TRACK },
    );
    plan.swing(shore - 10..outflow, across);
    plan.section(outflow - 22..outflow + 8, RunSection { half_width: fx!(8), ..RunSection::TRACK });
    plan.pitch(outflow..outflow + 26, 28);
    plan.line_with(ObstacleKind::Pine, ForkWay::Safe, shore..outflow, 9, Interval { from: fx!(37), to: fx!(46) });
    outflow + 30
}

/// Adds `count` swings from `top` down, to the right and the left by turns, and returns where they end.
fn weave(plan: &mut Plan, top: i32, count: i32, lengths: Range<i32>, widths: Interval) -> i32 {
    let mut at = top;
    let mut direction = Fx::ONE;
    for _ in 0..count {
        let length = plan.metres(lengths.clone());
        let width = plan.size(widths.from, widths.to);
        plan.swing(at..at + length, width * direction);
        at += length;
        direction = -direction;
    }
    at
}
