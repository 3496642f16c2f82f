//! The part of a mountain that a survey counts and maps.

use powderline_sim::mountain::{Chunk, Lift};
use powderline_sim::{Area, Fx, Mountain, Vec2};

/// The whole width of a mountain between two depths, which are in metres down the fall line.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: i32,
    pub to: i32,
}

impl Stretch {
    pub const CHUNKS_ACROSS: i32 = 7;
    /// In metres.
    pub const HALF_WIDTH: i32 = Self::CHUNKS_ACROSS * Chunk::SIZE / 2;

    pub fn metres(self) -> i32 {
        self.to - self.from
    }

    /// It leaves out its far edges, so that two stretches that meet share nothing.
    pub fn area(self) -> Area {
        let just_inside = Vec2::new(Fx::from_bits(1), Fx::from_bits(1));
        Area { min: point(-Self::HALF_WIDTH, self.from), max: point(Self::HALF_WIDTH, self.to) - just_inside }
    }

    /// The lifts that run through any of it.
    pub fn lifts(self, mountain: &Mountain) -> Vec<Lift> {
        let depths = (self.from..self.to).step_by(Chunk::SIZE as usize).chain([self.to]);
        let mut lifts: Vec<Lift> = depths.map(|depth| Lift::near(mountain.terrain(), Fx::int(depth))).collect();
        lifts.dedup();
        lifts.retain(|lift| lift.from < Fx::int(self.to) && lift.to > Fx::int(self.from));
        lifts
    }
}

/// The point that is `x` metres across and `z` down.
pub fn point(x: i32, z: i32) -> Vec2 {
    Vec2::new(Fx::int(x), Fx::int(z))
}
