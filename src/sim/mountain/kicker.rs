//! The shape of a kicker, added to whatever ground it stands on.

use crate::{Feature, Fx, SnowFlag, SnowSample, Vec2, fx};

/// From the foot of the ramp to the lip, in metres.
pub const LENGTH: Fx = fx!(8);
/// The lip's height above the ground. The ramp ends 14° above a 23° slope, so it still runs downhill
/// and cannot hold a slow rider.
pub const HEIGHT: Fx = fx!(1.3);
/// Half the width of the ramp at its full height.
pub const HALF_WIDTH: Fx = fx!(3);
/// The sides slope away over this distance.
pub const SHOULDER: Fx = fx!(1.6);
/// The back drops away over this distance.
pub const BACK: Fx = fx!(1.2);
/// The share of the height that rises in a straight line; the rest curves.
const STRAIGHT: Fx = fx!(0.35);

/// `ground`, with the kicker on it.
pub fn shape(kicker: &Feature, at: Vec2, ground: SnowSample) -> SnowSample {
    let along = at.z - kicker.start.z;
    let aside = (at.x - kicker.start.x).abs();
    if along <= Fx::ZERO || along >= LENGTH + BACK || aside >= HALF_WIDTH + SHOULDER {
        return ground;
    }
    let height = HEIGHT * (Fx::ONE - aside.ease(HALF_WIDTH, HALF_WIDTH + SHOULDER));
    let mut sample = if height > HEIGHT / 3 { ground.with(SnowFlag::Launch, true) } else { ground };
    if along <= LENGTH {
        let t = along / LENGTH;
        let curved = Fx::ONE - STRAIGHT;
        sample.height += height * t * (STRAIGHT + curved * t);
        sample.lie.z += height * (STRAIGHT + curved * t * 2) / LENGTH;
    } else {
        sample.height += height * (Fx::ONE - (along - LENGTH) / BACK);
    }
    sample
}
