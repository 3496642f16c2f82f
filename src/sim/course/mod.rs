//! Laned courses: a [`CourseDesign`] says what one is, and a [`Course`] is the ground that it gives.

mod centre_line;
mod check;
mod derby;
mod design;
mod error;
mod file;
mod json;
mod lane_shape;
pub mod limits;
mod pieces;
mod station_grid;
mod thing;
mod trial;
mod writing;

pub use centre_line::Station;
pub use check::{Fault, Inspection};
pub use design::{CoinRow, CourseDesign, CourseDraft, Medals, Rock, RockSize, Section};
pub use error::CourseError;
pub use lane_shape::LaneShape;
pub use pieces::{Kicker, KickerSize, Rail, Tree};
pub use thing::Thing;
pub use trial::StuckWatch;

use crate::mountain::kicker::{self, Rise};
use crate::tuning::*;
use crate::{
    Area, Coin, Feature, ForkWay, Fx, Ground, Interval, LaneSample, Obstacle, ObstacleKind, RacingLine, Rng, Seed,
    SharedSort, SnowFlag, SnowSample, StartKind, Surface, TrackPosition, Vec2, fx,
};
use alloc::sync::Arc;
use alloc::vec::Vec;
use centre_line::{CentreLine, STATION_SPACING};
use station_grid::StationGrid;

/// A [`CourseDesign`] as a [`Ground`]. The start line's middle is the origin, and the track reaches from
/// [`COURSE_LEAD_IN`] behind it to [`COURSE_RUN_OUT`] past the finish.
pub struct Course {
    design: Arc<CourseDesign>,
    start: StartKind,
    centre_line: CentreLine,
    grid: StationGrid,
    /// What a rider at each station must allow for.
    outlooks: Vec<Outlook>,
    corners: Vec<Corner>,
    crests: Vec<Fx>,
    rocks: Vec<Rock>,
    kickers: Vec<Kicker>,
    /// The rocks again, and the trees, in order of `z`.
    obstacles: Vec<Obstacle>,
    /// How far any of those may reach from its foot.
    obstacle_reach: Fx,
    /// The kickers again, and the rails, in order of their starts' `z`.
    features: Vec<Feature>,
    coins: Vec<Coin>,
    narrowest: Fx,
}

/// One section that turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// The progress at which it begins.
    pub from: Fx,
    /// The progress at which it ends.
    pub to: Fx,
    /// Degrees to the right.
    pub turn: Fx,
    /// Of the centre line.
    pub radius: Fx,
    /// The highest speed at which an edge holds all of it, in m/s.
    pub hold_speed: Fx,
}

/// What lies ahead of one station, as a [`LaneSample`] tells it.
#[derive(Clone, Copy)]
struct Outlook {
    safe_speed: Fx,
    next_bend: Fx,
    next_lip: Fx,
}

/// A track that curves less than this is as good as straight for the length of a jump.
const NEARLY_STRAIGHT: Fx = fx!(0.0015);
/// One that curves more than this is a bend, through which a carve is paid.
const BEND: Fx = fx!(0.009);

impl Course {
    /// The ground for `design`, with a sling at its start.
    pub fn new(design: Arc<CourseDesign>) -> Self {
        let centre_line = CentreLine::new(&design);
        let mut rocks = Vec::new();
        let mut kickers = Vec::new();
        let mut features = Vec::new();
        let mut pines = Vec::new();
        for (start, section) in design.placed() {
            rocks.extend(section.rocks.iter().map(|rock| Rock { progress: start + rock.progress, ..*rock }));
            kickers
                .extend(section.kickers.iter().map(|kicker| Kicker { progress: start + kicker.progress, ..*kicker }));
            for rail in &section.rails {
                features.push(Rail { progress: start + rail.progress, ..*rail }.feature(&centre_line));
            }
            for tree in &section.trees {
                pines.push(Tree { progress: start + tree.progress, ..*tree }.obstacle(&centre_line));
            }
        }
        kickers.order_by_key(|kicker| kicker.progress);
        features.extend(kickers.iter().map(|kicker| kicker.feature(&centre_line)));
        features.order_by_key(|feature| feature.start.z);
        rocks.order_by_key(|rock| rock.progress);
        let mut rng = Rng::new(design.scenery.into());
        let mut obstacles: Vec<Obstacle> =
            rocks.iter().map(|rock| obstacle(&centre_line, rock, rng.roll() as u32)).collect();
        let (widest_rock, _, _) = RockSize::Slab.size();
        let obstacle_reach = pines.iter().map(Obstacle::reach).fold(widest_rock / 2, Fx::max);
        obstacles.append(&mut pines);
        obstacles.order_by_key(|obstacle| obstacle.foot.z);
        let crests: Vec<Fx> = centre_line::crests(&design).collect();
        Self {
            start: StartKind::Sling,
            grid: StationGrid::new(&centre_line),
            outlooks: outlooks(&centre_line, &crests),
            corners: design.placed().filter_map(|(from, section)| corner(&centre_line, from, section)).collect(),
            coins: coins(&design, &rocks),
            narrowest: centre_line.stations.iter().map(|station| station.half_width).min().unwrap_or_default(),
            crests,
            rocks,
            kickers,
            obstacles,
            obstacle_reach,
            features,
            centre_line,
            design,
        }
    }

    /// The derby for `seed`, which starts from gates.
    pub fn derby(seed: Seed) -> Self {
        Self { start: StartKind::Gate, ..Self::new(Arc::new(CourseDesign::derby(seed))) }
    }

    /// What it was built from.
    pub fn design(&self) -> &Arc<CourseDesign> {
        &self.design
    }

    /// The progress of the finish.
    pub fn length(&self) -> Fx {
        Fx::int(self.design.metres() as i32)
    }

    /// The track at `progress`. This takes no search, and is exact at every even metre.
    #[inline]
    pub fn station(&self, progress: Fx) -> Station {
        self.centre_line.station(progress)
    }

    /// The height of the snow at a place in track coordinates, a kicker's included.
    pub fn height(&self, progress: Fx, offset: Fx) -> Fx {
        self.station(progress).height(offset) + self.kicker_at(progress, offset).map_or(Fx::ZERO, |rise| rise.height)
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// The progress of each crest's lip and each drop, in order.
    pub fn crests(&self) -> &[Fx] {
        &self.crests
    }

    /// Its rocks, in order, with progress counted from the start line.
    pub fn rocks(&self) -> &[Rock] {
        &self.rocks
    }

    /// Its kickers, likewise.
    pub fn kickers(&self) -> &[Kicker] {
        &self.kickers
    }

    /// What the highest kicker at a place adds to the snow, if any is there.
    #[inline]
    fn kicker_at(&self, progress: Fx, offset: Fx) -> Option<Rise> {
        let first = self.kickers.partition_point(|passed| passed.progress + kicker::LENGTH + kicker::BACK < progress);
        let near = self.kickers[first..].iter().take_while(|kicker| kicker.progress < progress);
        near.filter_map(|kicker| Rise::at(progress - kicker.progress, offset - kicker.offset, kicker.size.height()))
            .max_by_key(|rise| rise.height)
    }

    /// What the lane's shape adds to the lie. Moguls add nothing, since the legs absorb them.
    fn lie_of_shape(&self, station: &Station, offset: Fx) -> Vec2 {
        /// It is measured over this many parts of a metre to either side.
        const STEPS_A_METRE: i32 = 8;
        let step = Fx::ratio(1, STEPS_A_METRE);
        let relief_ahead = |metres: Fx| self.station(station.progress + metres).relief(offset);
        let across = station.relief(offset + step) - station.relief(offset - step);
        let along = relief_ahead(step) - relief_ahead(-step);
        (station.direction.right() * across + station.direction * along) * (STEPS_A_METRE / 2)
    }

    #[inline]
    fn find(&self, at: Vec2) -> (Station, TrackPosition) {
        let (index, share) = self.grid.locate(&self.centre_line, at);
        let station = self.centre_line.between(index, share);
        // Between stations the direction is a hair short of a unit, and the second factor undoes that.
        let right = station.direction.right();
        let offset = (at - station.centre.level()).dot(right) * (fx!(2) - right.dot(right));
        let progress = CentreLine::progress(index) + share * STATION_SPACING;
        (station, TrackPosition { progress, offset, forward: station.forward.wrapped() })
    }
}

impl Ground for Course {
    fn patch(&self, at: Vec2) -> SnowSample {
        let (station, TrackPosition { progress, offset, .. }) = self.find(at);
        let depth = station.shoulder(offset);
        let aside = SHOULDER_DEPTH * depth * (2 * offset.sign()) / SHOULDER_WIDTH - station.bank;
        let lie =
            station.direction.right() * aside - station.direction * station.slope_at(offset.within(station.fence()));
        let surface = if depth > Fx::ZERO && station.surface == Surface::Ice { Surface::Snow } else { station.surface };
        let mut sample = SnowSample::new(station.height(offset), lie, surface);
        if matches!(station.shape, LaneShape::Pipe | LaneShape::Ridge) {
            sample.lie += self.lie_of_shape(&station, offset);
        }
        sample.gravity = COURSE_GRAVITY;
        sample.drag = COURSE_DRAG;
        sample.friction = match surface {
            Surface::Ice => Fx::ZERO,
            _ if depth == Fx::ZERO => Fx::ONE,
            // Where the hill does not pull, deep snow would hold a rider whom a bank has slid against the fence.
            _ if station.is_slack => Fx::ONE,
            _ => depth.mix(Fx::ONE, SHOULDER_FRICTION * snow(Surface::Snow).friction / snow(surface).friction),
        };
        sample = sample.with(SnowFlag::Launch, station.launches);
        if let Some(rise) = self.kicker_at(progress, offset) {
            sample = rise.added_to(sample, station.direction);
        }
        sample
            .with(SnowFlag::Wall, station.is_face)
            .with(SnowFlag::Vert, station.is_vert(offset))
            .with(SnowFlag::BendsLeft, depth == Fx::ZERO && station.curvature < -BEND)
            .with(SnowFlag::BendsRight, depth == Fx::ZERO && station.curvature > BEND)
    }

    fn track(&self, at: Vec2) -> TrackPosition {
        self.find(at).1
    }

    fn point(&self, progress: Fx, offset: Fx) -> Vec2 {
        self.station(progress).point(offset)
    }

    fn half_width(&self) -> Fx {
        self.narrowest
    }

    fn obstacles(&self, area: Area, _: u32, visit: &mut dyn FnMut(&Obstacle)) {
        let area = area.grown(self.obstacle_reach);
        let from = self.obstacles.partition_point(|obstacle| obstacle.foot.z < area.min.z);
        let near = self.obstacles[from..].iter().take_while(|obstacle| obstacle.foot.z <= area.max.z);
        for obstacle in near.filter(|obstacle| area.holds(obstacle.foot.level())) {
            visit(obstacle);
        }
    }

    fn features(&self, area: Area, visit: &mut dyn FnMut(&Feature)) {
        // The outside of a turn is longer than its centre line, but never twice as long.
        let longest = *limits::RAIL_LENGTH.end() * 2;
        let area = area.grown(kicker::HALF_WIDTH + kicker::SHOULDER);
        let from = self.features.partition_point(|feature| feature.start.z < area.min.z - longest);
        let near = self.features[from..].iter().take_while(|feature| feature.start.z <= area.max.z + longest);
        for feature in near.filter(|feature| area.overlaps(&Area::spanning(feature.start.level(), feature.end.level())))
        {
            visit(feature);
        }
    }

    fn lane(&self, progress: Fx) -> Option<LaneSample> {
        let (index, share) = self.centre_line.locate(progress);
        let station = self.centre_line.between(index, share);
        let Outlook { safe_speed, next_bend, next_lip } = self.outlooks[index];
        let Station { half_width, curvature, .. } = station;
        Some(LaneSample { half_width, fence: station.fence(), curvature, safe_speed, next_bend, next_lip })
    }

    fn racing_line(&self, progress: Fx, _: ForkWay) -> RacingLine {
        let lane = self.lane(progress).expect("a course is fenced all the way");
        let station = self.station(progress);
        let room = Interval { from: -station.half_floor(), to: station.half_floor() };
        RacingLine { room, ..RacingLine::down_lane(lane, station.forward.wrapped()) }
    }

    fn top(&self) -> Fx {
        -COURSE_LEAD_IN / 2
    }

    fn start(&self) -> StartKind {
        self.start
    }

    fn coins(&self) -> &[Coin] {
        &self.coins
    }
}

/// Works back from the bottom, so that each corner's hold speed reaches as far up as braking for it must.
fn outlooks(centre_line: &CentreLine, crests: &[Fx]) -> Vec<Outlook> {
    let never = CentreLine::progress(centre_line.stations.len()) + fx!(1000);
    let mut outlook = Outlook { safe_speed: UNLIMITED_SPEED, next_bend: never, next_lip: never };
    let mut outlooks = alloc::vec![outlook; centre_line.stations.len()];
    for (index, station) in centre_line.stations.iter().enumerate().rev() {
        let progress = CentreLine::progress(index);
        let braking = (outlook.safe_speed.squared() + PLANNED_BRAKE * (2 * STATION_SPACING)).sqrt();
        outlook.safe_speed = braking.min(station.hold_speed());
        if station.curvature.abs() > NEARLY_STRAIGHT {
            outlook.next_bend = progress;
        }
        outlook.next_lip = crests.get(crests.partition_point(|&lip| lip < progress)).copied().unwrap_or(never);
        outlooks[index] = outlook;
    }
    outlooks
}

fn corner(centre_line: &CentreLine, from: Fx, section: &Section) -> Option<Corner> {
    let to = from + section.length;
    let radius = section.radius()?;
    let (first, _) = centre_line.locate(from);
    let (last, _) = centre_line.locate(to);
    let hold_speed = centre_line.stations[first..=last].iter().map(Station::hold_speed).min()?;
    Some(Corner { from, to, turn: section.turn, radius, hold_speed })
}

fn obstacle(centre_line: &CentreLine, rock: &Rock, look: u32) -> Obstacle {
    let station = centre_line.station(rock.progress);
    let (across, height, along) = rock.tier.size();
    Obstacle {
        foot: station.above(rock.offset, Fx::ZERO),
        radius: across / 2,
        height,
        span: station.direction.right() * ((across - along) / 2),
        kind: if rock.tier == RockSize::Boulder { ObstacleKind::Boulder } else { ObstacleKind::Rock },
        look,
    }
}

/// Every coin, in order. One that is over a rock rises to where only a jump reaches it.
fn coins(design: &CourseDesign, rocks: &[Rock]) -> Vec<Coin> {
    let mut coins = Vec::new();
    for (start, row) in design.placed().flat_map(|(start, section)| section.coins.iter().map(move |row| (start, row))) {
        coins.extend(row.places().map(|(progress, offset)| {
            let over_rock = rocks.iter().any(|rock| rock.lies_under(start + progress, offset));
            let height = if over_rock { row.height.max(COIN_OVER_ROCK) } else { row.height };
            Coin { progress: start + progress, offset, height }
        }));
    }
    coins.order_by_key(|coin| coin.progress);
    coins
}

impl Rock {
    fn lies_under(&self, progress: Fx, offset: Fx) -> bool {
        let (across, _, along) = self.tier.size();
        (progress - self.progress).abs() <= along / 2 + Fx::HALF && (offset - self.offset).abs() <= across / 2
    }
}
