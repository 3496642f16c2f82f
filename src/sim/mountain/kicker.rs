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

/// What a kicker adds to the ground at one point.
#[derive(Clone, Copy)]
pub(crate) struct Rise {
    pub height: Fx,
    /// Per metre towards the lip.
    slope: Fx,
    launches: bool,
}

/// `ground`, with a kicker on it that faces down the mountain.
pub fn shape(kicker: &Feature, at: Vec2, ground: SnowSample) -> SnowSample {
    let rise = Rise::at(at.z - kicker.start.z, at.x - kicker.start.x, HEIGHT);
    rise.map_or(ground, |rise| rise.added_to(ground, Vec2::new(Fx::ZERO, Fx::ONE)))
}

impl Rise {
    /// At a point that is `along` from the foot and `aside` of the middle, if the kicker reaches it.
    #[inline]
    pub fn at(along: Fx, aside: Fx, lip_height: Fx) -> Option<Self> {
        let aside = aside.abs();
        if along <= Fx::ZERO || along >= LENGTH + BACK || aside >= HALF_WIDTH + SHOULDER {
            return None;
        }
        let height = lip_height * (Fx::ONE - aside.ease(HALF_WIDTH, HALF_WIDTH + SHOULDER));
        let launches = height > lip_height / 3;
        if along > LENGTH {
            return Some(Self { height: height * (Fx::ONE - (along - LENGTH) / BACK), slope: Fx::ZERO, launches });
        }
        let t = along / LENGTH;
        let curved = Fx::ONE - STRAIGHT;
        let slope = height * (STRAIGHT + curved * t * 2) / LENGTH;
        Some(Self { height: height * t * (STRAIGHT + curved * t), slope, launches })
    }

    /// `forward` is the unit vector from the foot towards the lip.
    #[inline]
    pub fn added_to(self, ground: SnowSample, forward: Vec2) -> SnowSample {
        let mut sample = ground.with(SnowFlag::Launch, self.launches || ground.launches());
        sample.height += self.height;
        sample.lie += forward * self.slope;
        sample
    }
}
