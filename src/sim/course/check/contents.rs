//! The checks of rocks and coins: they must be in their sections, and on the lane.

use super::{Checked, within};
use crate::Fx;
use crate::course::centre_line::CentreLine;
use crate::course::error::refuse;
use crate::course::limits::{CLEAR_START, HEIGHT, SPACING};
use crate::course::{CourseDraft, CourseError, Rock, RockSize, Section};
use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

pub(super) fn check(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    let boulders = rocks(draft, centre_line)?;
    coins(draft, centre_line, &boulders)
}

/// Gives the boulders, with their progress counted from the start line.
fn rocks(draft: &CourseDraft, centre_line: &CentreLine) -> Result<Vec<Rock>, CourseError> {
    let mut boulders = Vec::new();
    for (index, (start, section)) in draft.placed().enumerate() {
        for (number, rock) in section.rocks.iter().enumerate() {
            let path = format_args!("sections[{index}].rocks[{number}]");
            in_section(format_args!("{path}.at"), rock.progress, section)?;
            let progress = start + rock.progress;
            on_lane(format_args!("{path}.offset"), centre_line, progress, rock.offset)?;
            if progress < CLEAR_START {
                return refuse(format!("{path}.at"), format!("the first {CLEAR_START:?} m must be clear of rocks"));
            }
            if rock.tier == RockSize::Boulder {
                boulders.push(Rock { progress, ..*rock });
            }
        }
    }
    Ok(boulders)
}

fn coins(draft: &CourseDraft, centre_line: &CentreLine, boulders: &[Rock]) -> Checked {
    let (_, boulder_height, _) = RockSize::Boulder.size();
    let finish = Fx::int(draft.metres() as i32);
    for (index, (start, section)) in draft.placed().enumerate() {
        for (number, row) in section.coins.iter().enumerate() {
            let path = format_args!("sections[{index}].coins[{number}]");
            in_section(format_args!("{path}.at"), row.progress, section)?;
            within(format_args!("{path}.spacing"), row.spacing, &SPACING, " m")?;
            within(format_args!("{path}.height"), row.height, &HEIGHT, " m")?;
            let first = start + row.progress;
            let last = first + row.spacing * (row.count as i32 - 1);
            if first == Fx::ZERO || last >= finish {
                return refuse(path, "coins must lie after the start line and before the finish");
            }
            on_lane(format_args!("{path}.offset"), centre_line, first, row.first_offset)?;
            on_lane(format_args!("{path}.to"), centre_line, last, row.last_offset)?;
            for (progress_in_section, offset) in row.places() {
                let progress = start + progress_in_section;
                on_lane(path, centre_line, progress, offset)?;
                if row.height < boulder_height && boulders.iter().any(|rock| rock.lies_under(progress, offset)) {
                    return refuse(path, format!("the coin {} m from the start is inside a boulder", progress.floor()));
                }
            }
        }
    }
    Ok(())
}

pub(super) fn in_section(path: impl Display, progress: Fx, section: &Section) -> Checked {
    if (Fx::ZERO..=section.length).contains(&progress) {
        return Ok(());
    }
    refuse(path, format!("{progress:?} m is outside its section, which is {} m long", section.length.floor()))
}

pub(super) fn on_lane(path: impl Display, centre_line: &CentreLine, progress: Fx, offset: Fx) -> Checked {
    let half_width = centre_line.station(progress).half_width;
    if (-half_width..=half_width).contains(&offset) {
        return Ok(());
    }
    let reach = Fx::ratio((half_width * 10).floor(), 10);
    refuse(path, format!("{offset:?} m is off the lane, which there reaches {reach:.1?} m to either side"))
}
