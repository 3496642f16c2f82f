//! The shape of a barn that is dug into the slope, so that its roof can be ridden onto from above.

use crate::{Feature, Fx, SnowFlag, SnowSample, Vec2, fx};

/// From where the roof leaves the snow to its lip, in metres.
pub const LENGTH: Fx = fx!(15);
/// The lip's height above the ground. The roof still runs downhill, and so cannot hold a slow rider.
pub const HEIGHT: Fx = fx!(2.6);
/// Half its width. Its sides are sheer.
pub const HALF_WIDTH: Fx = fx!(4);

/// `ground`, with the roof on it.
pub fn shape(roof: &Feature, at: Vec2, ground: SnowSample) -> SnowSample {
    let along = at.z - roof.start.z;
    if along <= Fx::ZERO || along >= LENGTH || (at.x - roof.start.x).abs() >= HALF_WIDTH {
        return ground;
    }
    let mut sample = ground.with(SnowFlag::Launch, true);
    sample.height += HEIGHT * along / LENGTH;
    sample.lie.z += HEIGHT / LENGTH;
    sample
}
