//! The part of a ground that a survey counts and maps, and what can be measured along its run.

use powderline_sim::mountain::{Chunk, Lift, Place};
use powderline_sim::{Area, BuiltGround, Fx, Ground, Mountain, Vec2};
use powderline_view::real;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// A pitch is the mean over this many metres of the run's middle, measured level and round the bends.
const PITCH_METRES: f64 = 20.0;

/// A ground between two distances along its run, in metres. On a mountain they are depths down the fall line.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: i32,
    pub to: i32,
}

/// A point on the run's middle, from the first one of a stretch.
#[derive(Clone, Copy, Default)]
struct Descent {
    /// Metres, measured level and round the bends.
    along: f64,
    drop: f64,
}

impl Stretch {
    pub const CHUNKS_ACROSS: i32 = 7;
    /// In metres.
    pub const HALF_WIDTH: i32 = Self::CHUNKS_ACROSS * Chunk::SIZE / 2;

    pub fn metres(self) -> i32 {
        self.to - self.from
    }

    /// A mountain's whole width. It leaves out its far edges, so that two stretches that meet share nothing.
    pub fn area(self) -> Area {
        let just_inside = Vec2::new(Fx::from_bits(1), Fx::from_bits(1));
        Area { min: point(-Self::HALF_WIDTH, self.from), max: point(Self::HALF_WIDTH, self.to) - just_inside }
    }

    /// The lifts that run through any of it.
    pub fn lifts(self, mountain: &Mountain) -> Vec<Lift> {
        Lift::between(mountain.terrain(), Fx::int(self.from), Fx::int(self.to))
    }

    /// The places that have any part in it.
    pub fn places(self, mountain: &Mountain) -> Vec<Place> {
        let area = self.area();
        mountain.terrain().places(area.min.z, area.max.z)
    }

    /// The smallest area that holds the run's middle.
    pub fn run_area(self, ground: &dyn Ground) -> Area {
        let first = middle(ground, self.from);
        let mut area = Area::spanning(first, first);
        for at in (self.from..=self.to).map(|progress| middle(ground, progress)) {
            area = area.including(at);
        }
        area
    }

    /// The run's middle at every metre. A mountain's kickers are left out, since they only stand on its pitch.
    fn descent(self, built: &BuiltGround) -> impl Iterator<Item = Descent> {
        let place = move |progress: i32| match built {
            BuiltGround::Mountain(mountain) => {
                let at = middle(mountain, progress);
                at.at_height(mountain.terrain().height(at))
            }
            BuiltGround::Course(course) => course.station(Fx::int(progress)).centre,
        };
        let mut last = place(self.from);
        let mut descent = Descent::default();
        (self.from..=self.to).map(place).map(move |here| {
            descent.along += f64::from(real((here - last).level().length()));
            descent.drop += f64::from(real(last.y - here.y));
            last = here;
            descent
        })
    }

    /// From the gentlest pitch to the steepest, in degrees. A stretch that is too short for one has its mean.
    pub fn pitches(self, built: &BuiltGround) -> RangeInclusive<f64> {
        let mut gentlest = f64::INFINITY;
        let mut steepest = f64::NEG_INFINITY;
        let mut behind: VecDeque<Descent> = VecDeque::new();
        for here in self.descent(built) {
            while let Some(top) = behind.front().filter(|top| here.along - top.along >= PITCH_METRES) {
                let pitch = here.degrees_from(*top);
                gentlest = gentlest.min(pitch);
                steepest = steepest.max(pitch);
                behind.pop_front();
            }
            behind.push_back(here);
        }
        if gentlest > steepest {
            let mean = self.mean_pitch(built);
            return mean..=mean;
        }
        gentlest..=steepest
    }

    /// Of the run's middle, in degrees.
    pub fn mean_pitch(self, built: &BuiltGround) -> f64 {
        self.descent(built).last().unwrap_or_default().degrees_from(Descent::default())
    }
}

impl Descent {
    fn degrees_from(self, top: Self) -> f64 {
        (self.drop - top.drop).atan2(self.along - top.along).to_degrees()
    }
}

/// The run's middle, `progress` metres along it.
fn middle(ground: &dyn Ground, progress: i32) -> Vec2 {
    ground.point(Fx::int(progress), Fx::ZERO)
}

/// The point that is `x` metres across and `z` down.
pub fn point(x: i32, z: i32) -> Vec2 {
    Vec2::new(Fx::int(x), Fx::int(z))
}
