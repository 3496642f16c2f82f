//! Walkers, whose position is a function of their line and the race clock.

use super::Terrain;
use crate::tuning::TICK_RATE;
use crate::{Area, Fx, Obstacle, ObstacleKind, Rng, Vec2, fx};

/// Metres a second, climbing.
const UPHILL_PACE: Fx = fx!(1.1);
/// Metres a second, descending.
const DOWNHILL_PACE: Fx = fx!(1.5);
const REST_TICKS: i32 = 2 * TICK_RATE;
const RADIUS: Fx = fx!(0.42);

/// Somebody who walks up a line, rests, walks down it and rests, for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hiker {
    top: Vec2,
    head_start: u32,
    look: u32,
}

/// What a hiker is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HikerPhase {
    /// Climbing.
    Up,
    /// Standing at either end.
    Resting,
    /// Descending.
    Down,
}

impl Hiker {
    /// The length of the line, in metres.
    pub const LINE: Fx = fx!(72);

    pub(super) fn new(top: Vec2, rng: &mut Rng) -> Self {
        Self { top, head_start: rng.below(1 << 16), look: rng.roll() as u32 }
    }

    /// All the ground that the hiker ever covers.
    pub fn line(&self) -> Area {
        Area::spanning(self.top, self.top + Vec2::new(Fx::ZERO, Self::LINE)).grown(RADIUS)
    }

    /// Where the hiker is at `tick`, and what they are doing.
    pub fn walk(&self, tick: u32) -> (Vec2, HikerPhase) {
        let [up, down] = [UPHILL_PACE, DOWNHILL_PACE].map(|pace| (Self::LINE * TICK_RATE / pace).round());
        let time = (tick.wrapping_add(self.head_start) % (up + down + 2 * REST_TICKS) as u32) as i32;
        let descent = time - up - REST_TICKS;
        let (metres, stride) = match time {
            _ if time < up => (Self::LINE * (up - time) / up, HikerPhase::Up),
            _ if descent < 0 => (Fx::ZERO, HikerPhase::Resting),
            _ if descent < down => (Self::LINE * descent / down, HikerPhase::Down),
            _ => (Self::LINE, HikerPhase::Resting),
        };
        (self.top + Vec2::new(Fx::ZERO, metres), stride)
    }

    /// The hiker as riders meet them at `tick`.
    pub fn obstacle(&self, terrain: &Terrain, tick: u32) -> Obstacle {
        let at = self.walk(tick).0;
        Obstacle {
            span: Vec2::ZERO,
            foot: at.at_height(terrain.height(at)),
            radius: RADIUS,
            height: fx!(1.75),
            kind: ObstacleKind::Hiker,
            look: self.look,
        }
    }
}
