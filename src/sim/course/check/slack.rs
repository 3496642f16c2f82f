//! The checks of stretches that are level or climb: each must be short and gentle enough to coast through.

use super::Checked;
use super::track::section_at;
use crate::Fx;
use crate::course::CourseDraft;
use crate::course::centre_line::CentreLine;
use crate::course::error::refuse;
use crate::course::limits::{HIGHEST_CLIMB, LONGEST_SLACK, STEEPEST_SLACK_BANK};
use alloc::format;

pub(super) fn check_sections(draft: &CourseDraft) -> Checked {
    let mut stretch = Fx::ZERO;
    for (index, section) in draft.sections.iter().enumerate() {
        if section.is_slack() && section.turn != Fx::ZERO && section.bank > STEEPEST_SLACK_BANK {
            let cause = format!("a turn that is level or climbs may bank by {STEEPEST_SLACK_BANK:?}° at most");
            return refuse(format!("sections[{index}].bank"), cause);
        }
        stretch = if section.is_slack() { stretch + section.length } else { Fx::ZERO };
        if stretch > LONGEST_SLACK {
            let cause = format!(
                "the track is level or climbs for {} m on end, and {LONGEST_SLACK:?} m is the most; \
                 a grade lasts until another is given",
                stretch.round()
            );
            return refuse(format!("sections[{index}].grade"), cause);
        }
    }
    Ok(())
}

pub(super) fn check_climbs(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    let mut lowest = centre_line.stations[0].centre.y;
    for station in &centre_line.stations {
        lowest = lowest.min(station.centre.y);
        if station.centre.y - lowest > HIGHEST_CLIMB {
            let progress = station.progress;
            let cause = format!("{progress:?} m from the start, the track has climbed more than {HIGHEST_CLIMB:?} m");
            return refuse(format!("sections[{}].grade", section_at(draft, progress)), cause);
        }
    }
    Ok(())
}
