//! The checks as an editor needs them: every fault with its place, and what is left that can be ridden.

use super::{Checked, packed_size, pieces, ranges, sections, things, track, within};
use crate::Fx;
use crate::course::centre_line::CentreLine;
use crate::course::error::refuse;
use crate::course::limits::*;
use crate::course::{CourseDesign, CourseDraft, CourseError, Station, Thing};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// A track is cut back this many times at most, in search of a part that can be ridden.
const MOST_CUTS: usize = 3;
/// Past this many faults, a section with another loses all its things at once, which bounds the work.
const MOST_FAULTS: usize = 32;

/// What the checks make of a draft.
pub struct Inspection {
    centre_line: CentreLine,
    /// The first fault of the track, or else those of its things.
    pub faults: Vec<Fault>,
    /// The draft without its faulty things, up to the section before the track's fault. With no faults it is the
    /// draft itself.
    pub rideable: Option<Arc<CourseDesign>>,
}

/// One broken rule.
pub struct Fault {
    /// The index of the section that it is in.
    pub section: usize,
    /// The thing that breaks it, unless the section does.
    pub thing: Option<Thing>,
    /// What is wrong.
    pub cause: String,
}

impl CourseDraft {
    /// Checks only the counts and the single numbers, which bound the work of laying a track out. A draft that is
    /// still being made is held to these, and may break every other rule.
    pub fn check_bounds(&self) -> Checked {
        ranges::texts_and_counts(self)?;
        pieces::check_counts(self)?;
        let longest = *COURSE_LENGTH.end();
        // A thing that is off the lane is only a fault, unless it is too far off to be measured.
        let near = -longest * 2..=longest * 2;
        for (index, (start, section)) in self.placed().enumerate() {
            let path = format_args!("sections[{index}]");
            within(path, section.length, &LENGTH, " m")?;
            within(path, section.turn.abs(), &TURN, "°")?;
            within(path, section.grade, &(STEEPEST_CLIMB..=*GRADE.end()), "°")?;
            within(path, section.bank, &BANK, "°")?;
            within(path, section.width, &WIDTH, " m")?;
            within(path, section.drop, &DROP, " m")?;
            if (start + section.length).round() > longest.round() {
                return refuse(path, format!("a course is {longest:?} m long at most"));
            }
            for thing in section.things() {
                if let Thing::Coins(row) = thing {
                    within(path, row.spacing, &SPACING, " m")?;
                    within(path, row.height, &HEIGHT, " m")?;
                }
                let (at, offset) = thing.place();
                let (end, last_offset) = thing.end();
                for metres in [at, offset, end, last_offset] {
                    within(path, metres, &near, " m")?;
                }
            }
        }
        Ok(())
    }

    /// Puts it through every check of the format. It must be within [bounds](Self::check_bounds).
    pub fn inspect(&self) -> Inspection {
        let mut inspection = Inspection { centre_line: CentreLine::new(self), faults: Vec::new(), rideable: None };
        let mut sound = self.clone();
        let mut cut_line = None;
        for _ in 0..=MOST_CUTS {
            let centre_line = cut_line.as_ref().unwrap_or(&inspection.centre_line);
            let Err(error) = sections(&sound).and_then(|()| track(&sound, centre_line)) else {
                let faults = remove_faulty_things(&mut sound, centre_line);
                // On a track that has been cut, a thing may be at fault only for the cut.
                if cut_line.is_none() {
                    inspection.faults = faults;
                }
                match packed_size(self) {
                    Ok(()) => inspection.rideable = Some(Arc::new(CourseDesign::passed(sound))),
                    Err(error) => inspection.faults.push(Fault::new(self, error)),
                }
                break;
            };
            let fault = Fault::new(&sound, error);
            sound.sections.truncate(fault.section);
            if cut_line.is_none() {
                inspection.faults.push(fault);
            }
            if sound.sections.is_empty() {
                break;
            }
            cut_line = Some(CentreLine::new(&sound));
        }
        inspection
    }
}

impl Inspection {
    /// The whole draft's track, every two metres from behind the start to past the finish.
    pub fn stations(&self) -> &[Station] {
        &self.centre_line.stations
    }

    /// That track at `progress`.
    pub fn station(&self, progress: Fx) -> Station {
        self.centre_line.station(progress)
    }
}

impl Fault {
    /// Follows an error's path, such as `sections[3].rails[0].at`. A fault of the whole course is its last section's.
    fn new(draft: &CourseDraft, error: CourseError) -> Self {
        let steps: Vec<&str> = error.path.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
        let number = |step: usize| steps.get(step)?.parse::<usize>().ok();
        let section = number(1).unwrap_or(draft.sections.len() - 1);
        let things = draft.sections[section].things();
        let thing = number(3).and_then(|index| things.into_iter().filter(|thing| thing.key() == steps[2]).nth(index));
        Self { section, thing, cause: error.cause }
    }
}

fn remove_faulty_things(draft: &mut CourseDraft, centre_line: &CentreLine) -> Vec<Fault> {
    let mut faults = Vec::new();
    while let Err(error) = things(draft, centre_line) {
        let fault = Fault::new(draft, error);
        let section = &mut draft.sections[fault.section];
        let mut kept = section.things();
        kept.retain(|&thing| faults.len() < MOST_FAULTS && fault.thing.is_some_and(|faulty| thing != faulty));
        section.set_things(&kept);
        faults.push(fault);
    }
    faults
}
