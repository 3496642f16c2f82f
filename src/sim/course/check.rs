//! What makes a course impossible, and how that is told.

use super::limits::*;
use super::spine::{STEP, Spine};
use super::{CourseDraft, Rock, RockSize, Section};
use crate::tuning::{COURSE_GRAVITY, snow};
use crate::{Fx, Surface, fx};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

/// Why a course was refused. It prints as `line 12: sections[3].grade: the cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CourseError {
    /// The line of the file, from 1, if there is a file and the fault has a place in it.
    pub line: Option<usize>,
    /// The way to the value, such as `sections[3].grade`; empty for the file as a whole.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

type Checked = Result<(), CourseError>;

pub(super) fn refuse<T>(path: impl Display, cause: impl Display) -> Result<T, CourseError> {
    Err(CourseError { line: None, path: path.to_string(), cause: cause.to_string() })
}

/// Counts and single numbers come first: they bound the work, and the arithmetic, of all that follows.
pub(super) fn check(draft: &CourseDraft) -> Checked {
    words(draft)?;
    counts(draft)?;
    medals(draft)?;
    for (index, section) in draft.sections.iter().enumerate() {
        shape(index, section)?;
    }
    let length = Fx::int(draft.metres() as i32);
    if !COURSE_LENGTH.contains(&length) {
        let (least, most) = (COURSE_LENGTH.start(), COURSE_LENGTH.end());
        return refuse(
            "sections",
            format_args!("they come to {length:?} m, and a course is {least:?} to {most:?} m long"),
        );
    }
    let spine = Spine::new(draft);
    pull(draft, &spine)?;
    clearance(draft, &spine)?;
    contents(draft, &spine)
}

pub(super) fn within(path: impl Display, value: Fx, range: &RangeInclusive<Fx>, unit: &str) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    refuse(path, format_args!("{value:?}{unit} is outside {:?} to {:?}{unit}", range.start(), range.end()))
}

/// Line separators and the marks that reorder text count too: they would spoil whatever is shown round them.
pub(super) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn words(draft: &CourseDraft) -> Checked {
    let CourseDraft { name, author, description, .. } = draft;
    for (key, text, most) in
        [("name", name, MAX_NAME), ("author", author, MAX_NAME), ("description", description, MAX_DESCRIPTION)]
    {
        if text.chars().nth(most).is_some() {
            return refuse(key, format_args!("it is longer than {most} characters"));
        }
        if let Some(control) = text.chars().find(|&character| is_control(character)) {
            return refuse(key, format_args!("it holds the control character U+{:04X}", u32::from(control)));
        }
    }
    if name.trim().is_empty() { refuse("name", "a course needs a name") } else { Ok(()) }
}

fn counts(draft: &CourseDraft) -> Checked {
    if !(1..=MAX_SECTIONS).contains(&draft.sections.len()) {
        return refuse(
            "sections",
            format_args!("there are {}, and a course has 1 to {MAX_SECTIONS}", draft.sections.len()),
        );
    }
    let (mut rocks, mut coins) = (0, 0);
    for (index, section) in draft.sections.iter().enumerate() {
        rocks += section.rocks.len();
        if rocks > MAX_ROCKS {
            return refuse(
                format_args!("sections[{index}].rocks"),
                format_args!("these take the course past {MAX_ROCKS} rocks"),
            );
        }
        for (number, row) in section.coins.iter().enumerate() {
            let path = format_args!("sections[{index}].coins[{number}].count");
            coins += u64::from(row.count);
            if row.count == 0 {
                return refuse(path, "a row has at least one coin");
            } else if coins > MAX_COINS as u64 {
                return refuse(path, format_args!("these take the course past {MAX_COINS} coins"));
            }
        }
    }
    Ok(())
}

fn medals(draft: &CourseDraft) -> Checked {
    let Some(medals) = draft.medals else { return Ok(()) };
    let mut better = 0;
    for (key, time) in [("gold", medals.gold), ("silver", medals.silver), ("bronze", medals.bronze)] {
        let path = format_args!("medals.{key}");
        within(path, Fx::from_bits((i64::from(time) << Fx::FRACTION_BITS) / 1000), &SECONDS, " s")?;
        if time < better {
            return refuse(path, "it is a shorter time than a better medal's");
        }
        better = time;
    }
    Ok(())
}

fn shape(index: usize, section: &Section) -> Checked {
    let path = |key: &str| format!("sections[{index}].{key}");
    within(path("length"), section.length, &LENGTH, " m")?;
    within(path("right"), section.turn, &(-*TURN.end()..=*TURN.end()), "°")?;
    if section.grade <= Fx::ZERO {
        return refuse(
            path("grade"),
            "it is level or climbs, which would trap a slow rider; a grade is the degrees of fall, above 0",
        );
    }
    within(path("grade"), section.grade, &GRADE, "°")?;
    within(path("bank"), section.bank, &BANK, "°")?;
    within(path("width"), section.width, &WIDTH, " m")?;
    // A stated radius comes back from the length and the turn a hair short.
    match section.radius().map(|radius| radius + fx!(0.01)) {
        Some(radius) if radius < section.width => refuse(
            path("radius"),
            format_args!(
                "a curve of radius {} m is tighter than its lane is wide, {:?} m",
                radius.floor(),
                section.width
            ),
        ),
        Some(radius) if radius < *RADIUS.start() => refuse(
            path("radius"),
            format_args!("a curve of radius {} m is tighter than the least, {:?} m", radius.floor(), RADIUS.start()),
        ),
        _ => Ok(()),
    }
}

/// The index of the section that holds `progress`, or of the nearest.
fn section_at(draft: &CourseDraft, progress: Fx) -> usize {
    draft.placed().take_while(|&(start, _)| start <= progress).count().saturating_sub(1)
}

/// The hill's pull, and the friction of snow and of powder, as the format has them. They stand apart from
/// the tuning, so that no change of physics can refuse a course, or a record on one, that was once taken.
const PULL: Fx = fx!(2.3);
const FRICTION: (Fx, Fx) = (fx!(0.04), fx!(0.13));

const _: () = assert!(
    COURSE_GRAVITY.bits() >= PULL.bits()
        && snow(Surface::Snow).friction.bits() <= FRICTION.0.bits()
        && snow(Surface::Powder).friction.bits() <= FRICTION.1.bits(),
    "a course that passes its checks must still pull a rider down"
);

/// Every metre of the lane, down its middle and down both edges, must pull harder than friction holds.
fn pull(draft: &CourseDraft, spine: &Spine) -> Checked {
    let holds = |surface| match surface {
        Surface::Ice => Fx::ZERO,
        Surface::Snow => FRICTION.0,
        Surface::Powder => FRICTION.1,
    };
    for (index, section) in draft.sections.iter().enumerate() {
        let least = (holds(section.surface) / PULL * super::design::RADIAN).floor() + 1;
        if section.grade < Fx::int(least) {
            let cause = format_args!(
                "{:?}° does not pull harder than friction holds; this surface needs {least}° or more",
                section.grade
            );
            return refuse(format_args!("sections[{index}].grade"), cause);
        }
    }
    for (index, station) in spine.0.iter().enumerate() {
        let slope = station.slope_at(station.half_width).min(station.slope_at(-station.half_width));
        if slope * PULL <= holds(station.surface) {
            let progress = Spine::progress(index);
            let cause = format_args!(
                "{progress:?} m from the start, the lane's edge does not pull harder than friction holds; steepen it, or bank less nearby"
            );
            return refuse(format_args!("sections[{}].grade", section_at(draft, progress)), cause);
        }
    }
    Ok(())
}

/// Two stretches that pass each other must leave room for a hillside between them.
fn clearance(draft: &CourseDraft, spine: &Spine) -> Checked {
    const STRIDE: usize = 3;
    /// Half a circle is 1.57 times as long as it is wide, so a longer way round has doubled back.
    const DOUBLED_BACK: Fx = fx!(1.6);
    let mut fault: Option<(usize, usize, Fx, Fx)> = None;
    for (later, b) in spine.0.iter().enumerate().step_by(STRIDE) {
        let mut earlier = 0;
        while earlier < later {
            let a = &spine.0[earlier];
            let (along, apart) = (Fx::int((later - earlier) as i32 * STEP), (b.centre - a.centre).level().length());
            let (gap, drop) = (apart - a.fence() - b.fence(), a.centre.y - b.centre.y);
            let spare = gap - GAP.max(drop / HILLSIDE);
            // The worst is told, since a track that crosses itself first comes too near.
            if spare < Fx::ZERO && along > apart * DOUBLED_BACK && fault.is_none_or(|(.., least, _)| gap < least) {
                fault = Some((earlier, later, gap, drop));
            }
            // The gap closes no faster than the track runs and the lane widens.
            earlier += STRIDE.max(((spare - *WIDTH.end() / 2) / STEP).floor().max(0) as usize);
        }
        if fault.is_some_and(|(_, at, gap, _)| gap < Fx::ZERO || later > at + 100) {
            break;
        }
    }
    let Some((earlier, later, gap, drop)) = fault else { return Ok(()) };
    let [earlier, later] = [earlier, later].map(Spine::progress);
    let name = |progress: Fx| match progress {
        _ if progress < Fx::ZERO => "the slope behind the start".into(),
        _ if progress.floor() > draft.metres() as i32 => "the run-out past the finish".into(),
        _ => format!("sections[{}] ({progress:?} m from the start)", section_at(draft, progress)),
    };
    let (path, first, second) = (format!("sections[{}]", section_at(draft, later)), name(earlier), name(later));
    match gap.floor() {
        ..0 => refuse(path, format_args!("the track crosses itself: {second} runs into {first}")),
        metres if gap < GAP => {
            refuse(path, format_args!("{second} passes {metres} m from {first}, and fences must be {GAP:?} m apart"))
        }
        metres => refuse(
            path,
            format_args!(
                "{second} lies {} m below {first} and only {metres} m from it, too steep for a hillside",
                drop.floor()
            ),
        ),
    }
}

/// Rocks and coins must be in their sections, and on the lane.
fn contents(draft: &CourseDraft, spine: &Spine) -> Checked {
    let on_lane = |path: fmt::Arguments<'_>, progress: Fx, offset: Fx| {
        let half = spine.station(progress).half_width;
        if (-half..=half).contains(&offset) {
            return Ok(());
        }
        let half = Fx::ratio((half * 10).floor(), 10);
        refuse(path, format_args!("{offset:?} m is off the lane, which there reaches {half:.1?} m to either side"))
    };
    let in_section = |path: fmt::Arguments<'_>, progress: Fx, section: &Section| {
        if (Fx::ZERO..=section.length).contains(&progress) {
            return Ok(());
        }
        refuse(path, format_args!("{progress:?} m is outside its section, which is {} m long", section.length.floor()))
    };
    let mut boulders = alloc::vec::Vec::new();
    for (index, (start, section)) in draft.placed().enumerate() {
        for (number, rock) in section.rocks.iter().enumerate() {
            let path = format_args!("sections[{index}].rocks[{number}]");
            in_section(format_args!("{path}.at"), rock.progress, section)?;
            let progress = start + rock.progress;
            on_lane(format_args!("{path}.offset"), progress, rock.offset)?;
            if progress < CLEAR_START {
                return refuse(
                    format_args!("{path}.at"),
                    format_args!("the first {CLEAR_START:?} m must be clear of rocks"),
                );
            }
            boulders.extend((rock.tier == RockSize::Boulder).then_some(Rock { progress, ..*rock }));
        }
    }
    for (index, (start, section)) in draft.placed().enumerate() {
        for (number, row) in section.coins.iter().enumerate() {
            let path = format_args!("sections[{index}].coins[{number}]");
            in_section(format_args!("{path}.at"), row.progress, section)?;
            within(format_args!("{path}.spacing"), row.spacing, &SPACING, " m")?;
            within(format_args!("{path}.height"), row.height, &HEIGHT, " m")?;
            let (first, last) = (start + row.progress, start + row.progress + row.spacing * (row.count as i32 - 1));
            if first == Fx::ZERO || last >= Fx::int(draft.metres() as i32) {
                return refuse(path, "coins must lie after the start line and before the finish");
            }
            on_lane(format_args!("{path}.offset"), first, row.offsets.0)?;
            on_lane(format_args!("{path}.to"), last, row.offsets.1)?;
            for (progress, offset) in row.places().map(|(progress, offset)| (start + progress, offset)) {
                on_lane(path, progress, offset)?;
                if row.height < RockSize::Boulder.size().1
                    && boulders.iter().any(|rock| rock.lies_under(progress, offset))
                {
                    return refuse(
                        path,
                        format_args!("the coin {} m from the start is inside a boulder", progress.floor()),
                    );
                }
            }
        }
    }
    Ok(())
}

impl Display for CourseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for CourseError {}
