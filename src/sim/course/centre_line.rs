//! The centre line, integrated from the sections' curvature, and the lie of the lane along it.

use super::lane_shape::GROWTH;
use super::{CourseDraft, LaneShape, Section};
use crate::tuning::*;
use crate::{Fx, Surface, Vec2, Vec3, fx};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// Metres between stations. A chord of the tightest curve strays 2.5 cm from its arc.
pub(super) const STATION_SPACING: i32 = 2;
/// The longest blends from one section to the next, in metres. A grade's is short, so that a crest has a lip.
const BLEND: Fx = fx!(24);
const GRADE_BLEND: Fx = fx!(8);
/// The share of the grade that a changing bank may take from the lane's edge.
const TWIST_SHARE: Fx = fx!(0.55);
/// A level or climbing lane has no grade to take from, and its bank builds as it would on this slope.
const SLACK_TWIST_SLOPE: Fx = fx!(0.2);
/// Stations to either side over which the bank is averaged, so that its twist lifts nobody.
const SMOOTHING: usize = 5;
/// Air that is taken from this many metres before a crest's lip is a jump.
const LAUNCH_BEFORE_LIP: Fx = fx!(6);
/// So is air that is taken up to this far after it.
const LAUNCH_AFTER_LIP: Fx = fx!(16);

/// The track at one progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Station {
    /// Metres from the start line.
    pub progress: Fx,
    /// The middle of the lane, on the snow as it would be if the lane were flat.
    pub centre: Vec3,
    /// The angle in which progress is made. It does not wrap, so it can be interpolated.
    pub forward: Fx,
    /// The same as a unit vector.
    pub direction: Vec2,
    /// From the centre to where the shoulder begins.
    pub half_width: Fx,
    /// The drop per metre along the centre line.
    pub slope: Fx,
    /// The rise per metre towards the left.
    pub bank: Fx,
    /// One over the radius; positive turns right.
    pub curvature: Fx,
    /// What the lane is made of.
    pub surface: Surface,
    /// Whether this is a crest's lip, from which air is a jump.
    pub launches: bool,
    /// How the lane lies from side to side.
    pub shape: LaneShape,
    /// Whether this is the sheer face of a drop, which has no part in the slope.
    pub is_face: bool,
    /// From 0 to 1: how far the shape has grown out of the flat.
    pub grown: Fx,
    /// Whether a level or climbing section has a part in its slope.
    pub(super) is_slack: bool,
    /// The bank gained per metre.
    pub(super) twist: Fx,
}

/// Stations every [`STATION_SPACING`] metres, from [`COURSE_LEAD_IN`] behind the start to past the run-out.
pub(super) struct CentreLine {
    pub stations: Vec<Station>,
}

impl CentreLine {
    pub fn new(draft: &CourseDraft) -> Self {
        let mut centre_line = Self::integrate(draft);
        centre_line.mark_slack(draft);
        centre_line.ease_banks();
        centre_line.grow_shapes(draft);
        centre_line.cut_drops(draft);
        let start = centre_line.station(Fx::ZERO).centre;
        for station in &mut centre_line.stations {
            station.centre -= start;
        }
        for lip in crests(draft) {
            let (from, _) = centre_line.locate(lip - LAUNCH_BEFORE_LIP);
            let (to, _) = centre_line.locate(lip + LAUNCH_AFTER_LIP);
            for station in &mut centre_line.stations[from..to] {
                station.launches = true;
            }
        }
        centre_line
    }

    /// Lays the stations out from the top of the lead-in, with the banks that the sections ask for.
    fn integrate(draft: &CourseDraft) -> Self {
        let plain =
            |length, like: &Section| Section { grade: like.grade, width: like.width, ..Section::straight(length) };
        let first = &draft.sections[0];
        let last = &draft.sections[draft.sections.len() - 1];
        let lead_in = plain(COURSE_LEAD_IN, first);
        let run_out = Section { grade: COURSE_RUN_OUT_GRADE, ..plain(COURSE_RUN_OUT + fx!(10), last) };
        let finish = draft.placed().last().map_or(Fx::ZERO, |(start, section)| start + section.length);
        let mut placed: Vec<_> = draft.placed().collect();
        placed.insert(0, (-COURSE_LEAD_IN, &lead_in));
        placed.push((finish, &run_out));

        let count = ((COURSE_LEAD_IN + finish + COURSE_RUN_OUT) / STATION_SPACING).floor() as usize + 2;
        let mut stations = Vec::<Station>::with_capacity(count);
        let mut heading = 0;
        let mut centre = Vec3::ZERO;
        for index in 0..count {
            let progress = Self::progress(index);
            let within = placed.partition_point(|&(start, _)| start <= progress) - 1;
            let blend = |longest, value: fn(&Section) -> Fx| blended(&placed, within, progress, longest, value);
            // Turns per 65536 m, so that a wide bend keeps its digits.
            let turning = blend(BLEND, |section| section.turn * 8192 / section.length / 45);
            let slope = blend(GRADE_BLEND, |section| tangent(section.grade));
            let before = heading;
            heading += turning.bits() * i64::from(STATION_SPACING);
            let forward = Fx::from_bits((before + heading) / (2 << Fx::FRACTION_BITS));
            if let Some(last) = stations.last() {
                let chord = Fx::from_bits(before / (1 << Fx::FRACTION_BITS)).direction();
                centre += chord.at_height(-(last.slope + slope) / 2) * STATION_SPACING;
            }
            stations.push(Station {
                progress,
                centre,
                forward,
                direction: forward.direction(),
                half_width: blend(BLEND, |section| section.width / 2),
                slope,
                bank: blend(BLEND, |section| tangent(section.bank) * section.turn.sign()),
                curvature: turning * Fx::TAU / 65536,
                surface: placed[within].1.surface,
                launches: false,
                shape: LaneShape::Flat,
                is_face: false,
                grown: Fx::ZERO,
                is_slack: false,
                twist: Fx::ZERO,
            });
        }
        Self { stations }
    }

    /// The progress of station `index`.
    #[inline]
    pub fn progress(index: usize) -> Fx {
        Fx::int(index as i32 * STATION_SPACING) - COURSE_LEAD_IN
    }

    /// The station before `progress`, and the share of the way to the next, which leaves 0 to 1 past the ends.
    #[inline]
    pub fn locate(&self, progress: Fx) -> (usize, Fx) {
        let steps = (progress + COURSE_LEAD_IN) / STATION_SPACING;
        let index = steps.floor().clamp(0, self.stations.len() as i32 - 2);
        (index as usize, steps - Fx::int(index))
    }

    #[inline]
    pub fn station(&self, progress: Fx) -> Station {
        let (index, share) = self.locate(progress);
        self.between(index, share)
    }

    /// Past its ends the track runs straight on.
    #[inline]
    pub fn between(&self, index: usize, share: Fx) -> Station {
        let a = &self.stations[index];
        let b = &self.stations[index + 1];
        let t = share.unit();
        Station {
            progress: a.progress + share * STATION_SPACING,
            grown: t.mix(a.grown, b.grown),
            centre: a.centre + (b.centre - a.centre) * share,
            forward: t.mix(a.forward, b.forward),
            direction: a.direction + (b.direction - a.direction) * t,
            half_width: t.mix(a.half_width, b.half_width),
            slope: t.mix(a.slope, b.slope),
            bank: t.mix(a.bank, b.bank),
            curvature: t.mix(a.curvature, b.curvature),
            ..*a
        }
    }

    /// The stations from the last that is at or before `from`, to the first that is after `to`.
    pub fn covering(&self, from: Fx, to: Fx) -> RangeInclusive<usize> {
        self.locate(from).0..=self.locate(to).0 + 1
    }

    fn mark_slack(&mut self, draft: &CourseDraft) {
        for (start, section) in draft.placed().filter(|(_, section)| section.is_slack()) {
            for index in self.covering(start - GRADE_BLEND / 2, start + section.length + GRADE_BLEND / 2) {
                self.stations[index].is_slack = true;
            }
        }
    }

    /// Sections of one shape that follow each other are one pipe, ridge or field of moguls.
    fn grow_shapes(&mut self, draft: &CourseDraft) {
        let mut start = Fx::ZERO;
        for run in draft.sections.chunk_by(|a, b| a.shape == b.shape) {
            let end = run.iter().fold(start, |end, section| end + section.length);
            for index in self.covering(start, end) {
                let station = &mut self.stations[index];
                if (start..end).contains(&station.progress) && run[0].shape != LaneShape::Flat {
                    station.shape = run[0].shape;
                    station.grown = GROWTH.ease((station.progress - start).min(end - station.progress));
                }
            }
            start = end;
        }
    }

    /// A drop's face lies between the two stations that its section's start does.
    fn cut_drops(&mut self, draft: &CourseDraft) {
        for (start, section) in draft.placed().filter(|(_, section)| section.drop > Fx::ZERO) {
            let (brink, _) = self.locate(start);
            self.stations[brink].is_face = true;
            for station in &mut self.stations[brink + 1..] {
                station.centre.y -= section.drop;
            }
        }
    }

    /// A bank that rose too quickly would make a climb of the lane's outer edge. The mean of one that
    /// lags and one that leads is as gentle as both, and is centred where the author put it.
    fn ease_banks(&mut self) {
        let count = self.stations.len();
        let near = |index: usize| index.saturating_sub(SMOOTHING + 1)..(index + SMOOTHING + 2).min(count);
        // Smoothing spreads each station's twist, so its neighbours must be able to take it too.
        let twist = |station: &Station| {
            let slope = if station.is_slack { SLACK_TWIST_SLOPE } else { station.slope };
            slope * TWIST_SHARE * STATION_SPACING / station.half_width
        };
        let steps: Vec<Fx> =
            (0..count).filter_map(|index| self.stations[near(index)].iter().map(twist).min()).collect();
        let follow = |bank: &mut Fx, index: usize| {
            *bank = bank.towards(self.stations[index].bank, steps[index]);
            Some(*bank)
        };
        let lagging: Vec<Fx> = (0..count).scan(Fx::ZERO, follow).collect();
        let leading: Vec<Fx> = (0..count).rev().scan(Fx::ZERO, follow).collect();
        let sums: Vec<Fx> = lagging.iter().zip(leading.iter().rev()).map(|(&lag, &lead)| lag + lead).collect();
        for (index, station) in self.stations.iter_mut().enumerate() {
            let near = &sums[index.saturating_sub(SMOOTHING)..(index + SMOOTHING + 1).min(count)];
            station.bank = near.iter().fold(Fx::ZERO, |sum, &bank| sum + bank) / (2 * near.len() as i32);
        }
        for index in 1..count {
            self.stations[index - 1].twist =
                (self.stations[index].bank - self.stations[index - 1].bank) / STATION_SPACING;
        }
    }
}

impl Station {
    /// From the centre to the fence.
    #[inline]
    pub fn fence(&self) -> Fx {
        self.half_width + SHOULDER_WIDTH
    }

    /// The place `offset` to the right of the centre, on the map.
    #[inline]
    pub fn point(&self, offset: Fx) -> Vec2 {
        self.centre.level() + self.direction.right() * offset
    }

    /// The height of the snow `offset` to the right of the centre. Outside the fence it is that of the fence's foot.
    #[inline]
    pub fn height(&self, offset: Fx) -> Fx {
        let shoulder = SHOULDER_DEPTH * self.shoulder(offset).squared();
        self.centre.y - self.bank * offset.within(self.fence()) + shoulder + self.relief(offset)
    }

    /// The point that is `height` above the snow at `offset`.
    pub fn above(&self, offset: Fx, height: Fx) -> Vec3 {
        self.point(offset).at_height(self.height(offset) + height)
    }

    /// 0 on the lane, rising across the shoulder to 1 at the fence.
    #[inline]
    pub fn shoulder(&self, offset: Fx) -> Fx {
        (offset.abs() - self.half_width).clamp(Fx::ZERO, SHOULDER_WIDTH) / SHOULDER_WIDTH
    }

    /// The drop per metre ridden forward at `offset`. The inside of a curve makes the same drop in fewer metres.
    #[inline]
    pub(super) fn slope_at(&self, offset: Fx) -> Fx {
        (self.slope + self.twist * offset) / (Fx::ONE - self.curvature * offset).max(fx!(0.2))
    }

    /// The highest speed at which an edge holds the centre line, with the bank's help, in m/s.
    pub fn hold_speed(&self) -> Fx {
        let lean = self.bank * self.curvature.sign();
        let sideways = snow(self.surface).grip * (Fx::ONE + lean.squared()).sqrt() + GRAVITY * COURSE_GRAVITY * lean;
        (sideways / self.curvature.abs().max(fx!(0.001))).sqrt().min(UNLIMITED_SPEED)
    }
}

/// The progress of every lip at which the lane drops, or the grade steepens enough to throw a rider.
pub(super) fn crests(draft: &CourseDraft) -> impl Iterator<Item = Fx> {
    let pairs = draft.sections.iter().zip(draft.placed().skip(1));
    let throws = |before: &Section, after: &Section| after.grade - before.grade >= CREST_BREAK || after.drop > Fx::ZERO;
    pairs.filter(move |(before, (_, after))| throws(before, after)).map(|(_, (lip, _))| lip)
}

fn tangent(degrees: Fx) -> Fx {
    (degrees / 360).sin() / (degrees / 360).cos()
}

/// A section's `value`, ramped to its neighbour's over a stretch that is centred where they meet: what
/// the one loses the other gains, so a turn comes to the angle that was stated.
fn blended(placed: &[(Fx, &Section)], within: usize, progress: Fx, longest: Fx, value: fn(&Section) -> Fx) -> Fx {
    let (start, section) = placed[within];
    let gone = progress - start;
    let in_first_half = gone < section.length / 2;
    let neighbour = if in_first_half { within.checked_sub(1) } else { Some(within + 1) };
    let distance = if in_first_half { gone } else { section.length - gone };
    let Some(&(_, neighbour)) = neighbour.and_then(|index| placed.get(index)) else { return value(section) };
    let blend = longest.min(section.length).min(neighbour.length);
    let share = Fx::HALF + distance / blend;
    if share < Fx::ONE { share.mix(value(neighbour), value(section)) } else { value(section) }
}
