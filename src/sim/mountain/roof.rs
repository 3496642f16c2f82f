//! The shape of a barn that is dug into the slope, so that its roof can be ridden onto from above.

use crate::{Feature, Fx, SnowFlag, SnowSample, Vec2, fx};

/// From where the roof leaves the snow to its lip, in metres.
pub const LENGTH: Fx = fx!(15);
/// The lip's height above the ground. The roof still runs downhill, and so cannot hold a slow rider.
pub const HEIGHT: Fx = fx!(2.6);
/// Half its width. Its sides are sheer.
pub const HALF_WIDTH: Fx = fx!(4);
/// Further than a rider goes in a tick, in metres.
const CORNER_REACH: Fx = fx!(1);

/// `ground`, with the roof on it.
pub fn shape(roof: &Feature, at: Vec2, ground: SnowSample) -> SnowSample {
    let along = at.z - roof.start.z;
    let aside = (at.x - roof.start.x).abs();
    if along <= Fx::ZERO {
        return ground;
    }
    if along >= LENGTH || aside >= HALF_WIDTH {
        let is_by_corner = (along - LENGTH).abs().max((aside - HALF_WIDTH).abs()) < CORNER_REACH;
        return if is_by_corner { ground.with(SnowFlag::ByCorner, true) } else { ground };
    }
    let mut sample = ground.with(SnowFlag::Launch, true);
    sample.height += HEIGHT * along / LENGTH;
    sample.lie.z += HEIGHT / LENGTH;
    sample
}
