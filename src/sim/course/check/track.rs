//! The checks of the track as a whole: that it pulls a rider down, and keeps clear of itself.

use super::Checked;
use crate::course::CourseDraft;
use crate::course::centre_line::{CentreLine, STATION_SPACING};
use crate::course::design::DEGREES_PER_RADIAN;
use crate::course::error::refuse;
use crate::course::limits::{GAP, HILLSIDE, WIDTH};
use crate::tuning::{COURSE_GRAVITY, snow};
use crate::{Fx, Surface, fx};
use alloc::format;
use alloc::string::String;

/// The hill's pull, and the friction of snow and of powder, as the format has them. They stand apart from
/// the tuning, so that no change of physics can refuse a course, or a record on one, that was once taken.
const PULL: Fx = fx!(2.3);
const SNOW_FRICTION: Fx = fx!(0.04);
const POWDER_FRICTION: Fx = fx!(0.13);

const _: () = assert!(
    COURSE_GRAVITY.bits() >= PULL.bits()
        && snow(Surface::Snow).friction.bits() <= SNOW_FRICTION.bits()
        && snow(Surface::Powder).friction.bits() <= POWDER_FRICTION.bits(),
    "a course that passes its checks must still pull a rider down"
);

pub(super) fn check(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    pull(draft, centre_line)?;
    match closest_pass(centre_line) {
        Some(pass) => refuse_pass(draft, &pass),
        None => Ok(()),
    }
}

/// Every metre of the lane, down its middle and down both edges, must pull harder than friction holds, but
/// where it is level or climbs.
fn pull(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    for (index, section) in draft.sections.iter().enumerate() {
        let least = (friction(section.surface) / PULL * DEGREES_PER_RADIAN).floor() + 1;
        if section.grade < Fx::int(least) && !section.is_slack() {
            let cause = format!(
                "a grade of {:?}° does not pull harder than friction holds; this surface needs {least}° or more",
                section.grade
            );
            return refuse(format!("sections[{index}].grade"), cause);
        }
    }
    for (index, station) in centre_line.stations.iter().enumerate() {
        let slope = station.slope_at(station.half_width).min(station.slope_at(-station.half_width));
        if slope * PULL <= friction(station.surface) && !station.is_slack {
            let progress = CentreLine::progress(index);
            let cause = format!(
                "{progress:?} m from the start, the lane's edge does not pull harder than friction holds; \
                 steepen it, or bank less nearby"
            );
            return refuse(format!("sections[{}].grade", section_at(draft, progress)), cause);
        }
    }
    Ok(())
}

fn friction(surface: Surface) -> Fx {
    match surface {
        Surface::Ice => Fx::ZERO,
        Surface::Snow => SNOW_FRICTION,
        Surface::Powder => POWDER_FRICTION,
    }
}

/// Two stations that leave no room for a hillside between them.
struct ClosePass {
    earlier: usize,
    later: usize,
    /// Metres between their fences.
    gap: Fx,
    /// Metres by which the later one is lower.
    drop: Fx,
}

/// The worst of the first passes that are too close. A track that crosses itself first comes too near, and it is
/// the crossing that its author needs to hear of.
fn closest_pass(centre_line: &CentreLine) -> Option<ClosePass> {
    /// Only every so many stations are compared.
    const STRIDE: usize = 3;
    /// The search goes on for this many stations after the worst pass so far.
    const LOOK_ON: usize = 100;
    /// Half a circle is 1.57 times as long as it is wide, so a longer way round has doubled back.
    const DOUBLED_BACK: Fx = fx!(1.6);

    let mut worst: Option<ClosePass> = None;
    for (later, lower) in centre_line.stations.iter().enumerate().step_by(STRIDE) {
        let mut earlier = 0;
        while earlier < later {
            let upper = &centre_line.stations[earlier];
            let along = Fx::int((later - earlier) as i32 * STATION_SPACING);
            let apart = (lower.centre - upper.centre).level().length();
            let gap = apart - upper.fence() - lower.fence();
            let drop = upper.centre.y - lower.centre.y;
            let spare = gap - GAP.max(drop / HILLSIDE);
            let too_close = spare < Fx::ZERO && along > apart * DOUBLED_BACK;
            if too_close && worst.as_ref().is_none_or(|worst| gap < worst.gap) {
                worst = Some(ClosePass { earlier, later, gap, drop });
            }
            // The gap closes no faster than the track runs and the lane widens.
            let safe_stations = ((spare - *WIDTH.end() / 2) / STATION_SPACING).floor().max(0) as usize;
            earlier += STRIDE.max(safe_stations);
        }
        if worst.as_ref().is_some_and(|worst| worst.gap < Fx::ZERO || later > worst.later + LOOK_ON) {
            break;
        }
    }
    worst
}

fn refuse_pass(draft: &CourseDraft, pass: &ClosePass) -> Checked {
    let first = place_name(draft, CentreLine::progress(pass.earlier));
    let second = place_name(draft, CentreLine::progress(pass.later));
    let gap = pass.gap.floor();
    let cause = if pass.gap < Fx::ZERO {
        format!("the track crosses itself: {second} runs into {first}")
    } else if pass.gap < GAP {
        format!("{second} passes {gap} m from {first}, and fences must be {GAP:?} m apart")
    } else {
        let drop = pass.drop.floor();
        format!("{second} lies {drop} m below {first} and only {gap} m from it, too steep for a hillside")
    };
    refuse(format!("sections[{}]", section_at(draft, CentreLine::progress(pass.later))), cause)
}

fn place_name(draft: &CourseDraft, progress: Fx) -> String {
    if progress < Fx::ZERO {
        "the slope behind the start".into()
    } else if progress.floor() > draft.metres() as i32 {
        "the run-out past the finish".into()
    } else {
        format!("sections[{}] ({progress:?} m from the start)", section_at(draft, progress))
    }
}

/// The index of the section that holds `progress`, or of the nearest.
pub(super) fn section_at(draft: &CourseDraft, progress: Fx) -> usize {
    draft.placed().take_while(|&(start, _)| start <= progress).count().saturating_sub(1)
}
