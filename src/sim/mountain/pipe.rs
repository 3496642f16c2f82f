//! The wall of a halfpipe.

use crate::{Fx, fx};

/// From the floor to the lip, in metres across.
pub const WALL_WIDTH: Fx = fx!(7);
/// The same in metres up.
pub const WALL_HEIGHT: Fx = fx!(5);
/// The top of the wall sends a rider up from this share of its width on.
const VERT_FROM: Fx = fx!(0.8);
/// A wall that is still growing out of the ground sends nobody up until it is this far grown.
const GROWN: Fx = fx!(0.9);

/// How far a wall of `height` has risen, `climbed` of the way across it.
#[inline(always)]
pub fn rise(height: Fx, climbed: Fx) -> Fx {
    height * climbed.squared()
}

/// Whether a wall that is `grown`, from 0 to 1, sends a rider up at `climbed` of the way across it.
#[inline(always)]
pub fn is_vert(grown: Fx, climbed: Fx) -> bool {
    grown > GROWN && climbed > VERT_FROM && climbed < Fx::ONE
}
