//! The design of each kind of place, and of the open snow between them. Each returns its length in metres.
//!
//! The numbers in a design are its drawing: ranges are metres down from its top, and pitches are degrees.

mod bends;
mod forks;
mod jumps;

use super::plan::{Plan, RunSection};
use crate::mountain::{PlaceKind, kicker};
use crate::{FeatureKind, ForkWay, fx};

/// The length of a link that has a kicker and a rail.
pub(super) const PARK_LENGTH: i32 = 112;

/// Writes a place of this kind into `plan`.
pub(super) fn design(kind: PlaceKind, plan: &mut Plan) -> i32 {
    match kind {
        PlaceKind::Gully => bends::gully(plan),
        PlaceKind::BankedSlalom => bends::banked_slalom(plan),
        PlaceKind::ForestTrack => bends::forest_track(plan),
        PlaceKind::FrozenLake => bends::frozen_lake(plan),
        PlaceKind::Headwall => jumps::headwall(plan),
        PlaceKind::Halfpipe => jumps::halfpipe(plan),
        PlaceKind::BigAir => jumps::big_air(plan),
        PlaceKind::CliffBand => forks::cliff_band(plan),
        PlaceKind::Ridge => forks::ridge(plan),
        PlaceKind::Glacier => forks::glacier(plan),
        PlaceKind::IceCave => forks::ice_cave(plan),
        PlaceKind::Pillows => forks::pillows(plan),
        PlaceKind::RoadGap => forks::road_gap(plan),
        PlaceKind::Village => forks::village(plan),
    }
}

/// The top of a leg: open snow, and then a groomed stretch with a small kicker to one side, and a rail in line below it.
pub(super) fn opening(plan: &mut Plan) {
    plan.section(10..26, RunSection { wild: fx!(0), ..RunSection::OPEN });
    plan.side = plan.rng.side();
    plan.feature(FeatureKind::Kicker, ForkWay::Safe, 30..30 + kicker::LENGTH.round(), fx!(-6));
    plan.feature(FeatureKind::Rail, ForkWay::Safe, 70..90, fx!(-6));
}

/// A short rest on natural snow, which is either a bench or a steep pitch.
pub(super) fn link(plan: &mut Plan, length: i32, is_bench: bool) -> i32 {
    plan.section(0..length, RunSection { half_width: fx!(9), wild: fx!(0.7), ..RunSection::OPEN });
    plan.pitch(-4..14, if is_bench { 10 } else { 37 });
    length
}

/// A wide, steep, even slope with a kicker on one side and a rail on the other.
pub(super) fn park(plan: &mut Plan) -> i32 {
    const KICKER_AT: i32 = 22;
    plan.section(-4..14, RunSection { half_width: fx!(14), wild: fx!(0), ..RunSection::OPEN });
    plan.pitch(-4..10, 36);
    plan.side = plan.rng.side();
    plan.feature(FeatureKind::Kicker, ForkWay::Safe, KICKER_AT..KICKER_AT + kicker::LENGTH.round(), fx!(3));
    plan.feature(FeatureKind::Rail, ForkWay::Safe, 28..60, fx!(-6));
    PARK_LENGTH
}

/// A snow park's wide, even slope: a kicker on each side with a rail between them, and then the same again.
pub(super) fn jump_line(plan: &mut Plan) -> i32 {
    const SPACING: i32 = 74;
    plan.section(-4..14, RunSection { half_width: fx!(15), wild: fx!(0), ..RunSection::OPEN });
    plan.pitch(-4..10, 27);
    plan.hold_pitch(16..SPACING * 2);
    for top in [26, 26 + SPACING] {
        for side in [-1, 1] {
            let foot = top + plan.metres(0..8);
            plan.feature(FeatureKind::Kicker, ForkWay::Safe, foot..foot + kicker::LENGTH.round(), fx!(7.5) * side);
        }
        plan.feature(FeatureKind::Rail, ForkWay::Safe, top + 4..top + 36, fx!(0));
    }
    26 + SPACING * 2
}
