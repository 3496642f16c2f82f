//! The checks of drops, kickers, rails and trees: each must be on the lane, on snow that suits it.

use super::contents::{in_section, on_lane};
use super::{Checked, within};
use crate::course::centre_line::CentreLine;
use crate::course::error::refuse;
use crate::course::limits::*;
use crate::course::{CourseDraft, CourseError, Kicker, Rail, Section};
use crate::{Fx, Interval, degrees, fx};
use alloc::format;

/// The ramp of a kicker, as the format has it, in metres. These stand apart from the mountain's, so that no change
/// there can refuse a course that was once taken.
const KICKER_LENGTH: Fx = fx!(8);
const KICKER_HALF_WIDTH: Fx = fx!(3);
/// The snow under a kicker may stray this many metres from a plane.
const KICKER_UNEVENNESS: Fx = fx!(0.2);
/// The snow under a rail may lie between these many metres below the straight line that joins the snow at its ends.
const UNDER_RAIL: Interval = Interval { from: fx!(-0.25), to: fx!(0.7) };
/// The most that the track may turn along a rail.
const RAIL_TURN: Fx = degrees!(15);
/// A rail is checked at the ends of this many parts of it.
const RAIL_PARTS: i32 = 20;

pub(super) fn check_counts(draft: &CourseDraft) -> Checked {
    count(draft, "kickers", MAX_KICKERS, |section| section.kickers.len())?;
    count(draft, "rails", MAX_RAILS, |section| section.rails.len())?;
    count(draft, "trees", MAX_TREES, |section| section.trees.len())
}

pub(super) fn check_drops(draft: &CourseDraft) -> Checked {
    for (index, (start, section)) in draft.placed().enumerate() {
        let path = format_args!("sections[{index}].drop");
        within(path, section.drop, &DROP, " m")?;
        if section.drop > Fx::ZERO && start < CLEAR_START {
            return refuse(
                path,
                format!("a drop is at its section's start, and the first {CLEAR_START:?} m can have none"),
            );
        }
    }
    Ok(())
}

fn count(draft: &CourseDraft, key: &str, most: usize, in_section: fn(&Section) -> usize) -> Checked {
    let mut total = 0;
    for (index, section) in draft.sections.iter().enumerate() {
        total += in_section(section);
        if total > most {
            return refuse(format!("sections[{index}].{key}"), format!("these take the course past {most} {key}"));
        }
    }
    Ok(())
}

pub(super) fn check_places(draft: &CourseDraft, centre_line: &CentreLine) -> Checked {
    let finish = Fx::int(draft.metres() as i32);
    for (index, (start, section)) in draft.placed().enumerate() {
        let site = Site { centre_line, section, start, finish };
        for (number, kicker) in section.kickers.iter().enumerate() {
            site.kicker(&format!("sections[{index}].kickers[{number}]"), kicker)?;
        }
        for (number, rail) in section.rails.iter().enumerate() {
            site.rail(&format!("sections[{index}].rails[{number}]"), rail)?;
        }
        for (number, tree) in section.trees.iter().enumerate() {
            site.place(&format!("sections[{index}].trees[{number}]"), tree.progress, tree.offset)?;
        }
    }
    Ok(())
}

/// One section, as a place to stand things.
struct Site<'a> {
    centre_line: &'a CentreLine,
    section: &'a Section,
    /// The progress at which the section begins.
    start: Fx,
    /// That of the course's finish.
    finish: Fx,
}

impl Site<'_> {
    /// Checks where a piece begins, and gives its progress from the start line.
    fn place(&self, path: &str, at: Fx, offset: Fx) -> Result<Fx, CourseError> {
        in_section(format_args!("{path}.at"), at, self.section)?;
        let progress = self.start + at;
        on_lane(format_args!("{path}.offset"), self.centre_line, progress, offset)?;
        if progress < CLEAR_START {
            return refuse(format!("{path}.at"), format!("the first {CLEAR_START:?} m must be clear"));
        }
        Ok(progress)
    }

    /// Checks the stretch of track that a kicker or a rail takes.
    fn stretch(&self, path: &str, from: Fx, to: Fx) -> Checked {
        if to > self.finish {
            return refuse(path, "it runs on past the finish");
        }
        let (first, last) = self.centre_line.covering(from, to).into_inner();
        if self.centre_line.stations[first..last].iter().any(|station| station.is_face) {
            return refuse(path, "it stands on the face of a drop; keep it 2 m clear");
        }
        Ok(())
    }

    fn kicker(&self, path: &str, kicker: &Kicker) -> Checked {
        let foot = self.place(path, kicker.progress, kicker.offset)?;
        self.stretch(path, foot, foot + KICKER_LENGTH)?;
        let station = |share: Fx| self.centre_line.station(foot + KICKER_LENGTH * share);
        let [foot_height, lip_height] = [Fx::ZERO, Fx::ONE].map(|share| station(share).height(kicker.offset));
        let bank = station(Fx::HALF).bank;
        for share in [Fx::ZERO, Fx::HALF, Fx::ONE] {
            let station = station(share);
            if kicker.offset.abs() + KICKER_HALF_WIDTH > station.half_width {
                let cause = format!("a kicker reaches {KICKER_HALF_WIDTH:?} m to either side, which is off the lane");
                return refuse(format!("{path}.offset"), cause);
            }
            for aside in [-KICKER_HALF_WIDTH, Fx::ZERO, KICKER_HALF_WIDTH] {
                let plane = share.mix(foot_height, lip_height) - bank * aside;
                if (station.height(kicker.offset + aside) - plane).abs() > KICKER_UNEVENNESS {
                    let cause = "a kicker needs even snow, clear of walls, slopes to the side, moguls and sharp \
                                 changes of grade";
                    return refuse(path, cause);
                }
            }
        }
        Ok(())
    }

    fn rail(&self, path: &str, rail: &Rail) -> Checked {
        let from = self.place(path, rail.progress, rail.offset)?;
        within(format_args!("{path}.length"), rail.length, &RAIL_LENGTH, " m")?;
        self.stretch(path, from, from + rail.length)?;
        let station = |share: Fx| self.centre_line.station(from + rail.length * share);
        let [upper, lower] = [Fx::ZERO, Fx::ONE].map(|share| station(share).above(rail.offset, Fx::ZERO));
        let heading = station(Fx::ZERO).forward;
        for part in 0..=RAIL_PARTS {
            let share = Fx::ratio(part, RAIL_PARTS);
            let station = station(share);
            if (station.forward - heading).abs() > RAIL_TURN {
                return refuse(path, "a rail is straight, and the track turns more than 15° along this one");
            }
            let on_line = upper + (lower - upper) * share;
            let offset = (on_line - station.centre).level().dot(station.direction.right());
            // To the decimetre, so that rounding does not refuse a rail that is on the lane's very edge.
            if offset.abs() > station.half_width + fx!(0.1) {
                return refuse(path, format!("it leaves the lane {} m from the start", station.progress.floor()));
            }
            if !UNDER_RAIL.contains(on_line.y - station.height(offset)) {
                let metres = station.progress.floor();
                let cause = format!("a rail is straight, and the snow does not follow it {metres} m from the start");
                return refuse(path, cause);
            }
        }
        Ok(())
    }
}
