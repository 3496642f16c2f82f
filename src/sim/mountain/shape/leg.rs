//! One leg of the descent, built from its plan.

use super::LEG_LENGTH;
use super::curve::{self, Curve, Path, SPACING};
use super::landform::Landform;
use super::plan::{Plan, PlannedFeature, Prop};
use super::racing_line::{self, WayProfile};
use super::station::{ShapeSample, Station, Way};
use crate::mountain::terrain::valley;
use crate::mountain::{GRADE, Place, kicker, roof, terrain_park};
use crate::{Feature, FeatureKind, ForkWay, Fx, Obstacle, RacingLine, SharedSort, TrackPosition, Vec2, fx};
use alloc::vec::Vec;
use core::ops::Range;

const STATIONS: usize = (LEG_LENGTH / SPACING) as usize + 1;
/// How much of the hill's side slope is dug out of a traverse. The rest is left off camber.
const TERRACING: Fx = fx!(0.7);
/// The floor's tilt towards the inside of a tight bend.
const BANK: Fx = fx!(0.11);
/// A bend of this curvature or more is a tight one.
const TIGHT: Fx = fx!(0.03);
/// Banks build up over this many metres either side of where a bend begins.
const BANK_EASING: i32 = 10;
/// Props keep this many metres from the floors of both ways, and from each other.
const PROP_GAP: Fx = fx!(2);

/// One leg, ready to be ridden.
#[derive(Debug)]
pub(in crate::mountain) struct Leg {
    pub number: i32,
    pub places: Vec<Place>,
    pub landforms: Vec<Landform>,
    /// What its places stand on the snow. Their feet have no height yet.
    pub props: Vec<Obstacle>,
    pub features: Vec<Feature>,
    depth: Fx,
    stations: Vec<Station>,
    notes: Vec<StationNotes>,
    /// For the safe way and the bold one.
    lines: [Vec<RacingLine>; 2],
}

/// What holds from one station to the next.
#[derive(Clone, Debug)]
struct StationNotes {
    /// Includes every landform that reaches there.
    landforms: Range<usize>,
    is_rollover: bool,
    /// The angle of the safe way and of the bold one.
    forward: [Fx; 2],
}

/// A leg at one depth, from which any number of points across can be had.
pub(in crate::mountain) struct Row<'a> {
    depth: Fx,
    station: Station,
    landforms: &'a [Landform],
    pub is_rollover: bool,
}

impl Row<'_> {
    #[inline(always)]
    pub fn sculpt(&self, x: Fx) -> ShapeSample {
        self.station.sculpt(x, self.depth, self.landforms)
    }
}

impl Leg {
    pub(super) fn new(number: i32, mut plan: Plan) -> Self {
        let base = plan.base.samples(STATIONS);
        let path = |own: &Curve| Path::new(own.samples(STATIONS).iter().zip(&base).map(|(&x, &by)| x + by).collect());
        let safe = path(&plan.detour);
        let bold = path(&plan.shortcut);
        let stations = stations(&plan, &safe, &bold);
        plan.landforms.order_by_key(|landform| landform.along.from);
        plan.lips.order_by_key(|lip| lip.at);
        let mut leg = Self {
            number,
            places: plan.places.clone(),
            landforms: plan.landforms.clone(),
            props: Vec::new(),
            features: Vec::new(),
            depth: Fx::int(plan.depth),
            notes: (0..STATIONS).map(|index| notes(&plan, [&safe, &bold], index)).collect(),
            lines: racing_lines(&plan, &stations, &safe, &bold),
            stations,
        };
        leg.features = plan.features.iter().map(|feature| leg.build_feature(feature)).collect();
        for prop in &plan.props {
            leg.stand(prop);
        }
        leg
    }

    #[inline(always)]
    pub fn row(&self, depth: Fx) -> Row<'_> {
        let (index, share) = self.locate(depth);
        let notes = &self.notes[index];
        Row {
            depth,
            station: self.stations[index].towards(&self.stations[index + 1], share),
            landforms: &self.landforms[notes.landforms.clone()],
            is_rollover: notes.is_rollover,
        }
    }

    /// The middle of the safe way.
    #[inline]
    pub fn middle(&self, depth: Fx) -> Fx {
        let (index, share) = self.locate(depth);
        share.mix(self.stations[index].safe.x, self.stations[index + 1].safe.x)
    }

    /// Between the ways of a fork, forward turns from the one's direction to the other's.
    #[inline]
    pub fn track(&self, at: Vec2) -> TrackPosition {
        let (index, share) = self.locate(at.z);
        let station = &self.stations[index];
        let forward = |way: usize| share.mix(self.notes[index].forward[way], self.notes[index + 1].forward[way]);
        let mut track = TrackPosition { progress: at.z, offset: at.x - self.middle(at.z), forward: forward(0) };
        let off_safe = station.off_safe(at.x);
        if station.fork > Fx::ZERO && off_safe > Fx::ZERO {
            let towards_bold = off_safe / (off_safe + station.off_bold(at.x).max(Fx::ZERO));
            track.forward = towards_bold.mix(track.forward, forward(1));
        }
        track
    }

    #[inline]
    pub fn racing_line(&self, depth: Fx, way: ForkWay) -> RacingLine {
        let (index, share) = self.locate(depth);
        let lines = &self.lines[way as usize];
        let [line, next] = [&lines[index], &lines[index + 1]];
        RacingLine {
            offset: share.mix(line.offset, next.offset),
            forward: share.mix(line.forward, next.forward),
            curvature: share.mix(line.curvature, next.curvature),
            ..*line
        }
    }

    /// The curvature of one way's racing line, at the nearest station above.
    #[inline]
    pub fn curvature(&self, depth: Fx, way: ForkWay) -> Fx {
        self.lines[way as usize][self.locate(depth).0].curvature
    }

    /// The station above a depth, and the share of the way from it to the next.
    #[inline(always)]
    fn locate(&self, depth: Fx) -> (usize, Fx) {
        let steps = (depth - self.depth).max(Fx::ZERO) / SPACING;
        let index = steps.floor().min(STATIONS as i32 - 2);
        (index as usize, steps - Fx::int(index))
    }

    fn point(&self, at: i32, way: ForkWay, offset: Fx) -> Vec2 {
        let depth = self.depth + Fx::int(at);
        let station = self.row(depth).station;
        let way = if way == ForkWay::Safe { station.safe } else { station.bold };
        Vec2::new(way.x + offset / way.cosine, depth)
    }

    /// Features stand on groomed snow, where the mountain's noise adds nothing.
    fn build_feature(&self, planned: &PlannedFeature) -> Feature {
        let start = self.point(planned.over.start, planned.on, planned.offset);
        let end = start + Vec2::new(Fx::ZERO, Fx::int(planned.over.len() as i32));
        let above_snow = |at: Vec2, metres: Fx| {
            let sculpted = self.row(at.z).sculpt(at.x);
            at.at_height(sculpted.height + valley(sculpted.in_valley.abs()).0 - at.z * GRADE + metres)
        };
        let (start_height, end_height) = match planned.kind {
            FeatureKind::Kicker => (Fx::ZERO, kicker::HEIGHT),
            FeatureKind::Roof => (Fx::ZERO, roof::HEIGHT),
            FeatureKind::Rail | FeatureKind::Log => (terrain_park::RAIL_START_HEIGHT, terrain_park::RAIL_END_HEIGHT),
        };
        Feature { kind: planned.kind, start: above_snow(start, start_height), end: above_snow(end, end_height) }
    }

    /// Stands a prop, unless it would be in the way, or too near another, or over a crevasse or a road.
    fn stand(&mut self, prop: &Prop) {
        let Prop { kind, radius, height, look, .. } = *prop;
        let at = self.point(prop.at, prop.beside, prop.offset);
        let obstacle = Obstacle { foot: at.at_height(Fx::ZERO), radius, height, span: Vec2::ZERO, kind, look };
        let base = obstacle.base_radius();
        let uphill = if kind.has_wedge() { obstacle.reach() } else { base };
        let has_footing = [-uphill, Fx::ZERO, base].into_iter().all(|down| {
            let sculpted = self.row(at.z + down).sculpt(at.x);
            sculpted.off_run > base + Fx::HALF && !sculpted.raised.is_chasm && !sculpted.raised.is_road
        });
        let is_apart = |other: &Obstacle| {
            let between = other.foot.level() - at;
            let least = base + other.base_radius() + PROP_GAP;
            let least_down = if kind.has_wedge() { least + uphill - base } else { least };
            between.z.abs() > least_down || between.x.abs() > least
        };
        if has_footing && self.props.iter().all(is_apart) {
            self.props.push(obstacle);
        }
    }
}

fn stations(plan: &Plan, safe: &Path, bold: &Path) -> Vec<Station> {
    let grades = closed_grades(plan);
    let rises = grades.iter().enumerate().map(|(index, &grade)| match index {
        0 => Fx::ZERO,
        _ => (GRADE - grade) * SPACING,
    });
    let lifts = curve::running_sums(rises.collect());
    let curvatures = curve::smoothed(&safe.curvature, BANK_EASING);
    let sections = plan.sections.samples(STATIONS);
    let [forks, bold_half_widths, bold_ice] =
        [&plan.fork, &plan.bold_half_width, &plan.bold_ice].map(|curve| curve.samples(STATIONS));
    let station = |index: usize| {
        let way = |path: &Path| Way { x: path.x[index], cosine: path.cosine[index] };
        let bend = (curvatures[index] / TIGHT).within(Fx::ONE);
        let level_across = -grades[index] * safe.slope[index] * safe.cosine[index].squared();
        Station {
            safe: way(safe),
            bold: way(bold),
            fork: forks[index],
            bold_half_width: bold_half_widths[index],
            bold_ice: bold_ice[index],
            section: sections[index],
            // What rounding has left over is spread down the leg, so that it ends exactly on the mean plane.
            lift: lifts[index] - lifts[STATIONS - 1] * index as i32 / (STATIONS as i32 - 1),
            tilt: level_across * TERRACING - bend * BANK * (Fx::ONE - sections[index].ice),
            bend,
        }
    };
    (0..STATIONS).map(station).collect()
}

/// The planned grades, all changed alike where they give, so that their mean is the mountain's.
fn closed_grades(plan: &Plan) -> Vec<Fx> {
    let grades = plan.grade.samples(STATIONS);
    let give: Vec<Fx> = plan.give.samples(STATIONS).into_iter().map(Fx::unit).collect();
    let shortfall = grades[1..].iter().fold(Fx::ZERO, |sum, &grade| sum + GRADE - grade);
    let change = shortfall / give.iter().fold(Fx::ZERO, |sum, &give| sum + give);
    grades.iter().zip(give).map(|(&grade, give)| grade + change * give).collect()
}

fn notes(plan: &Plan, paths: [&Path; 2], index: usize) -> StationNotes {
    let at = index as i32 * SPACING;
    let depth = Fx::int(plan.depth + at);
    let slack = Landform::SLACK + Fx::int(SPACING);
    let reaches = |landform: &Landform| depth > landform.along.from - slack && depth < landform.along.to + slack;
    let first = plan.landforms.iter().position(reaches).unwrap_or(0);
    let end = plan.landforms.iter().rposition(reaches).map_or(0, |last| last + 1);
    StationNotes {
        landforms: first..end,
        is_rollover: plan.rollovers.iter().any(|rollover| rollover.contains(&at)),
        forward: paths.map(|path| Vec2::new(path.slope[index], Fx::ONE).angle()),
    }
}

fn racing_lines(plan: &Plan, stations: &[Station], safe: &Path, bold: &Path) -> [Vec<RacingLine>; 2] {
    let each = |field: fn(&Station) -> Fx| stations.iter().map(field).collect();
    let safe_way = WayProfile {
        middle: safe,
        half_width: each(|station| station.section.half_width),
        ice: each(|station| station.section.ice),
        lips: plan.lips.iter().copied().filter(|lip| !lip.bold_only).collect(),
    };
    let bold_way = WayProfile {
        middle: bold,
        half_width: each(|station| station.fork.mix(station.section.half_width, station.bold_half_width)),
        ice: each(|station| station.section.ice.max(station.bold_ice)),
        lips: plan.lips.clone(),
    };
    [safe_way, bold_way].map(|way| racing_line::plot(&way, safe, plan.depth))
}
