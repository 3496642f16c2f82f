//! The places that are about air.

use crate::mountain::pipe;
use crate::mountain::shape::LandformKind;
use crate::mountain::shape::plan::{Plan, RunSection};
use crate::{ForkWay, Fx, Interval, ObstacleKind, fx};

/// A bench that hides the drop, a rollover, a steep pitch between rocks, a compression and a hard bend.
pub(super) fn headwall(plan: &mut Plan) -> i32 {
    let brink = plan.metres(34..42);
    let foot = brink + plan.metres(92..100);
    let bend = plan.size(fx!(32), fx!(37));
    plan.section(0..24, RunSection { half_width: fx!(12), wall: fx!(2), ..RunSection::TRACK });
    plan.pitch(0..16, 11);
    plan.pitch(brink..brink + 10, 38);
    plan.rollovers.push(plan.span(brink - 4..brink + 16));
    plan.lip(brink + 3);
    plan.hold_pitch(20..foot);
    plan.section(
        brink..brink + 40,
        RunSection { half_width: fx!(10), wall: fx!(9), wall_width: fx!(7), ..RunSection::TRACK },
    );
    plan.line_with(ObstacleKind::Boulder, ForkWay::Safe, 14..brink + 6, 9, Interval { from: fx!(15), to: fx!(24) });
    plan.pitch(foot..foot + 26, 20);
    plan.section(
        foot - 10..foot + 24,
        RunSection { half_width: fx!(5.5), berm: fx!(3), verge: fx!(4), ..RunSection::TRACK },
    );
    plan.swing(foot + 18..foot + 74, bend);
    foot + 78
}

/// A straight pipe, whose floor asks nothing and whose walls pay.
pub(super) fn halfpipe(plan: &mut Plan) -> i32 {
    let end = plan.metres(140..152);
    let entry = plan.size(fx!(22), fx!(26));
    let floor = RunSection {
        half_width: fx!(4),
        wall_width: pipe::WALL_WIDTH,
        berm: fx!(0),
        verge: fx!(10),
        ..RunSection::TRACK
    };
    plan.swing(0..42, entry);
    plan.pitch(0..16, 18);
    plan.section(0..24, floor);
    plan.section(26..46, RunSection { wall: pipe::WALL_HEIGHT, vert: fx!(1), ..floor });
    plan.section(end..end + 18, RunSection { half_width: fx!(5), ..RunSection::TRACK });
    plan.swing(end + 4..end + 46, -entry);
    end + 48
}

/// A run-in, a kicker on a table with room to pass on either side, and a long, steep landing.
pub(super) fn big_air(plan: &mut Plan) -> i32 {
    const RAMP: i32 = 16;
    let lip = plan.metres(60..66);
    let height = plan.size(fx!(2.3), fx!(2.6));
    plan.section(0..20, RunSection { half_width: fx!(12), wall: fx!(2), ..RunSection::TRACK });
    plan.pitch(0..14, 28);
    plan.pitch(lip - RAMP - 14..lip - RAMP + 2, 10);
    plan.landform(LandformKind::Ramp, lip - RAMP..lip, height, Fx::ZERO);
    plan.lip(lip);
    plan.pitch(lip + 14..lip + 36, 34);
    plan.hold_pitch(20..lip + 110);
    plan.pitch(lip + 108..lip + 134, 20);
    plan.section(
        lip + 96..lip + 126,
        RunSection { half_width: fx!(6), berm: fx!(3), verge: fx!(4), ..RunSection::TRACK },
    );
    let exit = plan.size(fx!(24), fx!(28));
    plan.swing(lip + 116..lip + 164, exit);
    lip + 166
}
