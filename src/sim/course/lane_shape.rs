//! How a lane lies from side to side: flat, or as a pipe, a ridge or moguls.

use super::Station;
use crate::mountain::{MOGULS, pipe};
use crate::{Fx, Interval, fx};

/// What a section's lane is shaped into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneShape {
    /// Even from edge to edge.
    Flat,
    /// A floor between two walls, whose lips are the lane's edges.
    Pipe,
    /// A raised crest that falls away to both edges.
    Ridge,
    /// Bumps, over which an edge holds poorly.
    Moguls,
}

/// A shape grows out of the flat between these many metres from either of its ends. It begins more than a station's
/// spacing in, so that no two neighbouring stations have different shapes.
pub(super) const GROWTH: Interval = Interval { from: fx!(2), to: fx!(26) };
/// In a narrow lane a pipe's wall is scaled down, to take no more than this share of the half width.
const WALL_SHARE: Fx = fx!(0.64);
/// A ridge's level crest takes this share of the width.
const CREST_SHARE: Fx = fx!(0.3);
/// Its height, as a share of the half width.
const RIDGE_HEIGHT: Fx = fx!(0.3);
/// Metres from one mogul to the next, along the track and across it.
const MOGUL_LENGTH: i32 = 12;
const MOGUL_WIDTH: i32 = 7;
/// Their rows swing this many metres to either side, once in so many metres, so that no straight line misses them.
const MOGUL_SWING: i32 = 2;
const MOGUL_SWING_LENGTH: i32 = 67;
/// They die away within this many metres of the lane's edge.
const MOGUL_VERGE: Fx = fx!(2);

impl Station {
    /// The metres that the lane's shape adds to the height at `offset`.
    #[inline]
    pub fn relief(&self, offset: Fx) -> Fx {
        let full_grown = match self.shape {
            LaneShape::Flat => return Fx::ZERO,
            LaneShape::Pipe => {
                pipe::rise(self.wall_width() * pipe::WALL_HEIGHT / pipe::WALL_WIDTH, self.climbed(offset))
            }
            LaneShape::Ridge => {
                let fallen = offset.abs().ease(self.half_width * CREST_SHARE, self.half_width);
                self.half_width * RIDGE_HEIGHT * (Fx::ONE - fallen)
            }
            LaneShape::Moguls => {
                let across = offset + (self.progress / MOGUL_SWING_LENGTH).sin() * MOGUL_SWING;
                let bumps = (self.progress / MOGUL_LENGTH).sin() * (across / MOGUL_WIDTH).cos();
                MOGULS.deep * bumps * (self.half_width - offset.abs()).ease(Fx::ZERO, MOGUL_VERGE)
            }
        };
        full_grown * self.grown
    }

    /// From the centre to where a pipe's wall or a ridge's side begins to tell, or else to the lane's edge.
    pub(super) fn half_floor(&self) -> Fx {
        let full_grown = match self.shape {
            LaneShape::Flat | LaneShape::Moguls => return self.half_width,
            LaneShape::Pipe => self.half_width - self.wall_width() * 3 / 4,
            LaneShape::Ridge => self.half_width / 2,
        };
        self.grown.mix(self.half_width, full_grown)
    }

    /// Whether `offset` is at the top of a pipe's wall.
    pub(super) fn is_vert(&self, offset: Fx) -> bool {
        self.shape == LaneShape::Pipe && pipe::is_vert(self.grown, self.climbed(offset))
    }

    fn wall_width(&self) -> Fx {
        pipe::WALL_WIDTH.min(self.half_width * WALL_SHARE)
    }

    /// The share of the way across a pipe's wall.
    fn climbed(&self, offset: Fx) -> Fx {
        offset.abs().ramp(self.half_width - self.wall_width(), self.half_width)
    }
}
