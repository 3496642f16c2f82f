//! Gondola lifts beside the corridor.

use super::Chunk;
use super::terrain::{RngStream, Terrain};
use crate::tuning::TICK_RATE;
use crate::{Area, Fx, Interval, Obstacle, ObstacleKind, Vec2, Vec3, fx};
use alloc::vec::Vec;

/// The mountain is cut into stretches of this many chunk rows, from `FIRST_ROW` on, each with one
/// lift wholly inside it.
const STRETCH_ROWS: i32 = 31;
const FIRST_ROW: i32 = 10;
/// The shortest lift spans this many rows: 1,040 m.
const FEWEST_ROWS: u32 = 13;
/// The longest spans 2,000 m.
const MOST_ROWS: u32 = 25;
/// Metres from the middle of the corridor.
const OFFSET: Interval = Interval { from: fx!(53), to: fx!(58) };
/// The same on the shaped mountain, whose run wanders across all that is nearer.
const SHAPED_OFFSET: Interval = Interval { from: fx!(104), to: fx!(109) };
/// Half the width of the cleared strip.
const CLEARING: Fx = fx!(10);
const TOWER_SPACING: i32 = 100;
/// The rope's height at a tower, which is above the tallest pine.
const TOWER_HEIGHT: Fx = fx!(22);
/// Its height at a terminal.
const TERMINAL_HEIGHT: Fx = fx!(7);
const TOWER_RADIUS: Fx = fx!(0.6);
const TERMINAL_RADIUS: Fx = fx!(5.5);
/// How far the rope sags in the middle of a span.
const SAG: Fx = fx!(1.4);
const CABIN_SPACING: i32 = 64;
/// Metres a second.
const ROPE_SPEED: i64 = 5;

/// One lift, which runs straight down the fall line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lift {
    /// Its distance to the right of the corridor's middle.
    pub x: Fx,
    /// The depth of its top terminal.
    pub from: Fx,
    /// The depth of its bottom terminal.
    pub to: Fx,
}

/// One cabin at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cabin {
    /// Where it grips the rope, as seen from above.
    pub grip: Vec2,
    /// The angle in which it is moving.
    pub heading: Fx,
}

impl Lift {
    /// The radius of the bullwheels, and so half the distance between the two ropes.
    pub const WHEEL: Fx = fx!(2.6);

    /// The only lift that can reach the chunk row at `depth`, though it need not.
    pub fn near(terrain: &Terrain, depth: Fx) -> Self {
        let stretch = (depth.floor().div_euclid(Chunk::SIZE) - FIRST_ROW).max(0) / STRETCH_ROWS;
        let mut rng = terrain.rng(RngStream::Lifts).fork(stretch);
        let delay = if stretch == 0 { 0 } else { rng.below(4) as i32 };
        let first = FIRST_ROW + stretch * STRETCH_ROWS + 1 + delay;
        let rows = (FEWEST_ROWS + rng.below(MOST_ROWS - FEWEST_ROWS + 1)) as i32;
        // Terminals stand well inside a chunk, since nothing may reach far out of its own.
        let from = Fx::int(first * Chunk::SIZE) + rng.between(fx!(18), fx!(40));
        let offset = if terrain.shape.is_some() { SHAPED_OFFSET } else { OFFSET };
        Self { x: rng.within(offset) * rng.side(), from, to: from + Fx::int(rows * Chunk::SIZE) }
    }

    /// The lifts that run anywhere between two depths, in order.
    pub fn between(terrain: &Terrain, from: Fx, to: Fx) -> Vec<Self> {
        let depths = (from.floor()..to.floor()).step_by(Chunk::SIZE as usize).map(Fx::int).chain([to]);
        let mut lifts: Vec<Self> = depths.map(|depth| Self::near(terrain, depth)).collect();
        lifts.dedup();
        lifts.retain(|lift| lift.from < to && lift.to > from);
        lifts
    }

    /// The ground that is kept free of everything else.
    pub fn clearing(&self) -> Area {
        Area::spanning(Vec2::new(self.x, self.from - CLEARING), Vec2::new(self.x, self.to)).grown(CLEARING)
    }

    /// How many spans of rope hang between the terminals.
    pub fn spans(&self) -> i32 {
        ((self.to - self.from) / TOWER_SPACING).round()
    }

    /// The terminals and towers, from the top.
    pub fn structures(&self, terrain: &Terrain) -> impl Iterator<Item = Obstacle> {
        (0..=self.spans()).map(move |index| self.structure(terrain, index))
    }

    /// The point midway between the ropes at a depth.
    pub fn rope(&self, terrain: &Terrain, depth: Fx) -> Vec3 {
        let spans = ((depth - self.from) * self.spans() / (self.to - self.from)).clamp(Fx::ZERO, Fx::int(self.spans()));
        let index = spans.floor().min(self.spans() - 1);
        let share = spans - Fx::int(index);
        let [upper, lower] =
            [index, index + 1].map(|index| self.structure(terrain, index)).map(|post| post.foot.y + post.height);
        Vec3::new(self.x, share.mix(upper, lower) - SAG * 4 * share * (Fx::ONE - share), depth)
    }

    /// Every cabin at a time in ticks, which need not be whole.
    pub fn cabins(&self, clock: Fx) -> impl Iterator<Item = Cabin> {
        let straight = self.to - self.from;
        let turn = Self::WHEEL * Fx::TAU / 2;
        let half = straight + turn;
        let circuit = (straight + turn) * 2;
        let count = (circuit / CABIN_SPACING).round();
        let travelled = clock.bits() * ROPE_SPEED / i64::from(TICK_RATE);
        (0..count).map(move |index| {
            let round = Fx::from_bits((travelled + (circuit * index / count).bits()).rem_euclid(circuit.bits()));
            // The way up is the way down, turned half round the middle of the lift.
            let going_down = round < half;
            let along = if going_down { round } else { round - half };
            let swing = (along - straight).max(Fx::ZERO) / turn / 2;
            let from_middle =
                Vec2::new(Fx::ZERO, along.min(straight) - straight / 2) - swing.direction().right() * Self::WHEEL;
            let middle = Vec2::new(self.x, self.from + straight / 2);
            if going_down {
                Cabin { grip: middle + from_middle, heading: swing }
            } else {
                Cabin { grip: middle - from_middle, heading: swing + Fx::HALF }
            }
        })
    }

    fn structure(&self, terrain: &Terrain, index: i32) -> Obstacle {
        let at = Vec2::new(self.x, self.from + (self.to - self.from) * index / self.spans());
        let tower = Obstacle {
            foot: at.at_height(terrain.height(at)),
            radius: TOWER_RADIUS,
            height: TOWER_HEIGHT,
            span: Vec2::ZERO,
            kind: ObstacleKind::Tower,
            look: index as u32,
        };
        if index == 0 || index == self.spans() {
            Obstacle { radius: TERMINAL_RADIUS, height: TERMINAL_HEIGHT, kind: ObstacleKind::Terminal, ..tower }
        } else {
            tower
        }
    }
}
