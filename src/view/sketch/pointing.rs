//! Where the things that can be taken hold of are, and what a pointer means on the course, the map and the profile.

use super::{Chosen, Sketch};
use crate::math::{fixed, radians, real, vector};
use crate::ui::Rect;
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::Fx;
use powderline_sim::course::Thing;
use powderline_sim::course::limits::{GRADE, STEEPEST_CLIMB};
use std::ops::Range;

/// A knob or a thing is taken from this many layout units off.
const KNOB_REACH: f32 = 24.0;
const THING_REACH: f32 = 14.0;
/// The knobs of the width and the bank stand this far outside the lane.
const KNOB_STANDOFF: f32 = 26.0;
/// A pin's head is this far above the snow, which leaves the thing itself in view.
pub const PIN_RISE: Vec2 = Vec2::new(0.0, -26.0);
/// The lane is pointed at from this many metres outside it.
const LANE_REACH: f32 = 9.0;
/// The world is level to this many metres from the eye, and nothing is drawn over it beyond.
pub const SEEN_WITHIN: f32 = 450.0;
/// The profile shows this many metres at most.
const LONGEST_PROFILE: f32 = 2500.0;
/// Between the edges of the map or the profile and what they show, in layout units.
pub const CHART_MARGIN: f32 = 9.0;
pub const CAPTION_HEIGHT: f32 = 9.0;

/// What a press has landed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// The knob at the end of the chosen section.
    Bend,
    /// Those at its sides.
    Width,
    Bank,
    /// Its knob on the profile.
    Grade,
    Thing(Chosen),
    /// The map or the profile.
    Chart,
    /// Anything else in the picture.
    Land,
}

/// Takes metres to a place on the map or the profile.
#[derive(Clone, Copy)]
pub struct ChartScale {
    origin: Vec2,
    scale: Vec2,
}

impl ChartScale {
    pub fn place(self, metres: Vec2) -> Vec2 {
        self.origin + metres * self.scale
    }
}

// Points are in device pixels where the app gives or takes them, and otherwise in layout units.

impl Sketch<'_> {
    /// What is under `point`, unless that is off the picture, the map and the profile.
    pub fn grip_at(&self, point: Vec2) -> Option<Grip> {
        let bench = self.bench();
        let point = point / bench.space.scale;
        let mut nearest = (1.0, Grip::Land);
        let mut offer = |grip: Grip, at: Vec2, reach: f32| {
            if at.distance(point) / reach < nearest.0 {
                nearest = (at.distance(point) / reach, grip);
            }
        };
        if bench.map.contains(point) {
            return Some(Grip::Chart);
        }
        if bench.profile.contains(point) {
            let is_on_knob = self.grade_knob().distance(point) < KNOB_REACH;
            return Some(if is_on_knob { Grip::Grade } else { Grip::Chart });
        }
        for (grip, at) in self.knobs() {
            offer(grip, at, KNOB_REACH);
        }
        for (chosen, thing, at) in self.things_in_view() {
            if self.is_placing {
                // There must be room to put one beside another.
                offer(Grip::Thing(chosen), at, THING_REACH / 2.0);
            } else {
                offer(Grip::Thing(chosen), self.nearest_part(thing, at, point), THING_REACH);
            }
            if chosen == self.chosen {
                offer(Grip::Thing(chosen), at + PIN_RISE, if self.is_placing { THING_REACH } else { KNOB_REACH });
            }
        }
        bench.picture.contains(point).then_some(nearest.1)
    }

    /// Where the part of a thing that is nearest to `point` is seen. The thing begins at `start`.
    fn nearest_part(&self, thing: Thing, start: Vec2, point: Vec2) -> Vec2 {
        let (progress, offset) = thing.end();
        let end = self.projection().project(self.position(real(progress), real(offset), 0.0)).unwrap_or(start);
        let direction = (end - start).normalize_or_zero();
        start + direction * direction.dot(point - start).clamp(0.0, start.distance(end))
    }

    /// Where each knob of the chosen section is, with its name.
    pub fn labelled_knobs(&self) -> Vec<(&'static str, Vec2)> {
        let mut knobs = self.knobs();
        knobs.push((Grip::Grade, self.grade_knob()));
        knobs.into_iter().map(|(grip, at)| (grip.label(), at * self.bench().space.scale)).collect()
    }

    /// Where a place on the lane is seen, if it is in the picture.
    pub fn point_of(&self, progress: f32, offset: f32) -> Option<Vec2> {
        let bench = self.bench();
        let point = self.projection().project(self.position(progress, offset, 0.0))?;
        bench.picture.contains(point).then_some(point * bench.space.scale)
    }

    /// The progress and the offset of the place on the lane, or close beside it, that is seen at `point`.
    pub fn lane_at(&self, point: Vec2) -> Option<Vec2> {
        let point = point / self.bench().space.scale;
        let projection = self.projection();
        let mut best = None;
        let mut least_miss = LANE_REACH;
        for station in self.inspection.stations() {
            let centre = vector(station.centre);
            if centre.xz().distance(projection.eye.xz()) > SEEN_WITHIN {
                continue;
            }
            let forward = Vec2::new(real(station.direction.x), real(station.direction.z));
            let half_width = real(station.half_width);
            // The height depends on the offset, which is found from the height.
            let mut local = Vec2::ZERO;
            for _ in 0..3 {
                let height = real(station.height(fixed(local.y.clamp(-half_width, half_width).into())));
                let hit = projection.at_height(point, height).unwrap_or(Vec3::splat(f32::MAX));
                local = ahead_and_right(forward, (hit - centre).xz());
            }
            let miss = local.x.abs() + (local.y.abs() - half_width).max(0.0);
            if miss < least_miss {
                least_miss = miss;
                best = Some(local + Vec2::X * real(station.progress));
            }
        }
        best
    }

    /// The length in metres and the turn in degrees with which the chosen section ends where `point` is.
    pub fn arc_to(&self, point: Vec2) -> Option<(f32, f32)> {
        /// The end's height depends on the length, which is found from the height. This many rounds settle both.
        const ROUNDS: usize = 8;
        /// A turn is pulled no further than twice this, in radians.
        const WIDEST_BEARING: f32 = 2.0;

        let point = point / self.bench().space.scale;
        let section = &self.draft.sections[self.chosen.section];
        let start = vector(self.station(self.span(self.chosen.section).start).centre);
        let before = &self.draft.sections[..self.chosen.section];
        let heading = radians(before.iter().fold(Fx::ZERO, |sum, earlier| sum + earlier.turn) / 360);
        let slope = real(section.grade).to_radians().tan();
        let mut arc = (real(section.length), 0.0);
        for _ in 0..ROUNDS {
            let end = self.projection().at_height(point, start.y - real(section.drop) - slope * arc.0)?;
            let chord = ahead_and_right(Vec2::new(heading.sin(), heading.cos()), (end - start).xz());
            let bearing = chord.y.atan2(chord.x).clamp(-WIDEST_BEARING, WIDEST_BEARING);
            let stretch = if bearing == 0.0 { 1.0 } else { bearing / bearing.sin() };
            arc = ((chord.length() * stretch).min(SEEN_WITHIN), 2.0 * bearing.to_degrees());
        }
        Some(arc)
    }

    /// The progress that `point` stands for on the chart in which a press began at `from`.
    pub fn progress_on_chart(&self, from: Vec2, point: Vec2) -> f32 {
        let bench = self.bench();
        let point = point / bench.space.scale;
        let mut progress = 0.0;
        if bench.map.contains(from / bench.space.scale) {
            let map = self.map_scale();
            let mut least = f32::MAX;
            for station in self.inspection.stations() {
                let distance = map.place(vector(station.centre).xz()).distance(point);
                if distance < least {
                    least = distance;
                    progress = real(station.progress);
                }
            }
        } else {
            let (_, profile) = self.profile_scale();
            progress = (point.x - profile.origin.x) / profile.scale.x;
        }
        progress.clamp(0.0, self.length())
    }

    /// The device pixels in a layout unit, by which a drag is measured.
    pub fn pixels_per_unit(&self) -> f32 {
        self.bench().space.scale
    }

    /// Those that are in the picture. A straight has no bank, and while a thing is chosen there are none.
    pub(super) fn knobs(&self) -> Vec<(Grip, Vec2)> {
        let span = self.span(self.chosen.section);
        let projection = self.projection();
        let middle = span.start.midpoint(span.end);
        let turn = self.draft.sections[self.chosen.section].turn.sign();
        let beside = |side: f32| {
            let centre = projection.project(self.position(middle, 0.0, 0.0))?;
            let edge = projection.project(self.position(middle, side * real(self.station(middle).half_width), 0.0))?;
            Some(edge + (edge - centre).normalize_or_zero() * KNOB_STANDOFF)
        };
        let inside = if turn < 0 { -1.0 } else { 1.0 };
        let knobs = [
            (Grip::Bend, projection.project(self.position(span.end, 0.0, 0.0))),
            (Grip::Width, beside(inside)),
            (Grip::Bank, beside(-inside).filter(|_| turn != 0)),
        ];
        let picture = self.bench().picture;
        let is_shown = |at: &Vec2| picture.contains(*at) && self.chosen.thing.is_none() && !self.is_placing;
        knobs.into_iter().filter_map(|(grip, at)| Some((grip, at.filter(is_shown)?))).collect()
    }

    /// It slides down the profile as the chosen section steepens.
    pub(super) fn grade_knob(&self) -> Vec2 {
        let (shown, profile) = self.profile_scale();
        let span = self.span(self.chosen.section);
        let share = self.draft.sections[self.chosen.section].grade.ramp(STEEPEST_CLIMB, *GRADE.end());
        let height = self.bench().profile.inset(CHART_MARGIN).at(0.0, real(share)).y;
        profile.place(Vec2::X * span.start.midpoint(span.end.min(shown.end))).with_y(height)
    }

    /// Each thing that begins in the picture, with its progress counted from the start line, and where it begins.
    pub(super) fn things_in_view(&self) -> Vec<(Chosen, Thing, Vec2)> {
        let projection = self.projection();
        let picture = self.bench().picture;
        let mut seen = Vec::new();
        for (section, (start, contents)) in self.draft.placed().enumerate() {
            for (index, thing) in contents.things().into_iter().enumerate() {
                let (at, offset) = thing.place();
                let position = self.position(real(start + at), real(offset), 0.0);
                if position.xz().distance(projection.eye.xz()) < SEEN_WITHIN
                    && let Some(point) = projection.project(position).filter(|&point| picture.contains(point))
                {
                    seen.push((Chosen { section, thing: Some(index) }, thing.moved_to(start + at, offset), point));
                }
            }
        }
        seen
    }

    /// From a position's `x` and `z`. Downhill from the start is up, as the camera first sees it.
    pub(super) fn map_scale(&self) -> ChartScale {
        let (least, most) = self.bounds(&(0.0..self.run_out().end));
        let frame = self.bench().map.inset(CHART_MARGIN);
        let scale = Vec2::new(1.0, -1.0) * frame.width() / (most - least).xz().max_element().max(1.0);
        ChartScale { origin: frame.centre() - least.midpoint(most).xz() * scale, scale }
    }

    /// The progress that the profile shows, and its scale from a progress and a height.
    pub(super) fn profile_scale(&self) -> (Range<f32>, ChartScale) {
        let width = self.length().min(LONGEST_PROFILE);
        let first = (self.span(self.chosen.section).start - width / 2.0).clamp(0.0, self.length() - width);
        let shown = first..first + width;
        let (least, most) = self.bounds(&shown);
        let Rect { min, max } = self.bench().profile.inset(CHART_MARGIN);
        let frame = Rect { min: min + Vec2::Y * CAPTION_HEIGHT, max };
        let scale = frame.size() / Vec2::new(width, (least.y - most.y).min(-1.0));
        (shown, ChartScale { origin: frame.min - Vec2::new(first, most.y) * scale, scale })
    }

    /// The corners of the box round a stretch of the centre line.
    fn bounds(&self, span: &Range<f32>) -> (Vec3, Vec3) {
        let centres = super::along(span, (span.end - span.start) / 100.0).map(|at| vector(self.station(at).centre));
        centres.fold((Vec3::MAX, Vec3::MIN), |(least, most), centre| (least.min(centre), most.max(centre)))
    }
}

impl Grip {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Bend => "Bend",
            Self::Width => "Width",
            Self::Bank => "Bank",
            _ => "Grade",
        }
    }
}

/// How far a step on the map goes along the unit vector `forward`, and to its right.
fn ahead_and_right(forward: Vec2, step: Vec2) -> Vec2 {
    Vec2::new(step.dot(forward), step.perp_dot(forward))
}
