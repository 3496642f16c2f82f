//! The facts of a ground that its trail map shows. A position is in metres across the mountain and down it.

use super::TrailMap;
use crate::conditions::{Conditions, scenery_seed};
use crate::math::{fixed, real};
use crate::names::region_name;
use crate::run_shape::line_offset;
use glam::Vec2;
use powderline_sim::mountain::{Character, Lift, PlaceKind, Region, RegionKind};
use powderline_sim::{BuiltGround, Course, ForkWay, Fx, Ground, Length, Mountain, Seed, Surface};

/// A run that is longer than this is mapped for its first `USUAL_METRES`, or for as far as it has been ridden.
const MOST_METRES: f32 = 6000.0;
const USUAL_METRES: f32 = 2000.0;
/// The run's middle is taken at this many points after the first, and each bold way at this many.
const RUN_STEPS: usize = 240;
const FORK_STEPS: usize = 20;
/// A course's corner that turns this far or more is a hairpin.
const HAIRPIN_DEGREES: f32 = 100.0;

pub struct Survey {
    /// How much of the run is mapped, and how far that falls.
    pub metres: f32,
    pub drop_metres: f32,
    /// Whether the run ends there.
    pub has_finish: bool,
    /// The run's middle, which at a fork is the safe way.
    pub run: Vec<Vec2>,
    pub bold_ways: Vec<Vec<Vec2>>,
    pub landmarks: Vec<Landmark>,
    /// The upper and the lower station of each.
    pub lifts: Vec<[Vec2; 2]>,
    pub is_course: bool,
    pub character: Option<Character>,
    pub conditions: Conditions,
    pub scenery_seed: Seed,
}

/// Something with a name.
pub struct Landmark {
    pub name: &'static str,
    /// Halfway through it, on the run's middle.
    pub at: Vec2,
    pub is_fork: bool,
    pub surroundings: Surroundings,
}

/// What is painted round a landmark.
#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    Snow,
    Woods,
    Crags,
    Ice,
    Chalets,
    Road,
}

impl Survey {
    pub fn of(map: &TrailMap, ridden_metres: f32) -> Self {
        let built = map.ground.build(map.seed);
        let ground = built.ground();
        let length: Length = map.ground.length(&built);
        let has_finish = length.metres() as f32 <= MOST_METRES;
        let metres = if has_finish { length.metres() as f32 } else { ridden_metres.clamp(USUAL_METRES, MOST_METRES) };
        let height = |progress: f32| real(ground.patch(ground.point(fixed(progress.into()), Fx::ZERO)).height);
        let mut survey = Self {
            metres,
            drop_metres: height(0.0) - height(metres),
            has_finish,
            run: steps(0.0, metres, RUN_STEPS).map(|progress| position(ground, progress, 0.0)).collect(),
            bold_ways: Vec::new(),
            landmarks: Vec::new(),
            lifts: Vec::new(),
            is_course: matches!(built, BuiltGround::Course(_)),
            character: None,
            conditions: Conditions::of_race(&map.ground, map.seed),
            scenery_seed: scenery_seed(&map.ground, map.seed),
        };
        match &built {
            BuiltGround::Mountain(mountain) => survey.add_mountain(mountain),
            BuiltGround::Course(course) => survey.add_course(course),
        }
        survey
    }

    /// Whether a ride has gone so far down an endless run that more of it should be mapped.
    pub fn is_outridden(&self, ridden_metres: f32) -> bool {
        !self.has_finish && ridden_metres.min(MOST_METRES) > self.metres
    }

    fn add_mountain(&mut self, mountain: &Mountain) {
        let terrain = mountain.terrain();
        let end = fixed(self.metres.into());
        self.character = terrain.character();
        for lift in Lift::between(terrain, Fx::ZERO, end) {
            self.lifts.push([lift.from, lift.to.min(end)].map(|depth| Vec2::new(real(lift.x), real(depth))));
        }
        for place in terrain.places(Fx::ZERO, end).into_iter().filter(|place| (place.from + place.to) / 2 < end) {
            let kind = place.kind;
            let at = position(mountain, real((place.from + place.to) / 2), 0.0);
            self.landmarks.push(Landmark {
                name: kind.title(),
                at,
                is_fork: kind.is_fork(),
                surroundings: round_place(kind),
            });
            if kind.is_fork() {
                self.bold_ways.push(bold_way(mountain, real(place.from), real(place.to.min(end))));
            }
        }
        // The open slope has no places, and is known by its regions.
        let mut depth = Fx::ZERO;
        while self.character.is_none() && depth < end {
            let region = Region::at(terrain, depth);
            let at = position(mountain, real((depth + region.to.min(end)) / 2), 0.0);
            let surroundings = match region.kind {
                RegionKind::DeepWoods => Surroundings::Woods,
                RegionKind::BoulderField => Surroundings::Crags,
                _ => Surroundings::Snow,
            };
            self.landmarks.push(Landmark { name: region_name(region.kind), at, is_fork: false, surroundings });
            depth = region.to;
        }
    }

    fn add_course(&mut self, course: &Course) {
        let mut add = |name, progress: f32, surroundings| {
            self.landmarks.push(Landmark { name, at: position(course, progress, 0.0), is_fork: false, surroundings });
        };
        for corner in course.corners().iter().filter(|corner| real(corner.turn).abs() >= HAIRPIN_DEGREES) {
            add("Hairpin", real((corner.from + corner.to) / 2), Surroundings::Snow);
        }
        for &crest in course.crests() {
            add("Crest", real(crest), Surroundings::Snow);
        }
        let is_icy = |progress: &f32| course.station(fixed((*progress).into())).surface == Surface::Ice;
        let samples: Vec<f32> = steps(0.0, self.metres, RUN_STEPS).collect();
        for stretch in samples.chunk_by(|first, second| is_icy(first) == is_icy(second)) {
            if is_icy(&stretch[0]) {
                add("Ice", stretch[stretch.len() / 2], Surroundings::Ice);
            }
        }
    }
}

/// The bold way through a fork. It is eased into the run's middle at both ends, where the two are one way.
fn bold_way(ground: &dyn Ground, from: f32, to: f32) -> Vec<Vec2> {
    let point = |progress: f32| {
        let [safe, bold] = [ForkWay::Safe, ForkWay::Bold].map(|way| line_offset(ground, progress.into(), way) as f32);
        position(ground, progress, if safe == bold { 0.0 } else { bold })
    };
    steps(from, to, FORK_STEPS).map(point).collect()
}

fn round_place(kind: PlaceKind) -> Surroundings {
    use PlaceKind::*;
    match kind {
        ForestTrack => Surroundings::Woods,
        Headwall | CliffBand | Ridge | Pillows => Surroundings::Crags,
        FrozenLake | Glacier | IceCave => Surroundings::Ice,
        Village => Surroundings::Chalets,
        RoadGap => Surroundings::Road,
        _ => Surroundings::Snow,
    }
}

fn steps(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> {
    (0..=count).map(move |step| from + (to - from) * step as f32 / count as f32)
}

fn position(ground: &dyn Ground, progress: f32, offset: f32) -> Vec2 {
    let point = ground.point(fixed(progress.into()), fixed(offset.into()));
    Vec2::new(real(point.x), real(point.z))
}
