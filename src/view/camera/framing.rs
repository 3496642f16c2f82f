//! The ways of showing the followed rider, and where each puts the camera.

use crate::math::Smoothing;
use glam::Vec2;

/// A screen that is wider than this, over its height, has menus beside the rider. A narrower one has them below.
pub(super) const LANDSCAPE_ASPECT: f32 = 1.1;

/// How the followed rider is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// From behind, for riding.
    Chase,
    /// From further off and to one side, leaving room for a menu.
    Poster,
    /// Large and whole, beside a menu, swinging slowly round: for choosing a look.
    Wardrobe,
    /// Close, from this many degrees round: for looking at the rider.
    Portrait(f32),
}

/// Where the eye stands, from the rider.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rig {
    /// The angle round the rider, from straight behind.
    pub orbit: f32,
    /// Level metres from the rider.
    pub distance: f32,
    /// Metres above the slope.
    pub height: f32,
    /// The angle by which the camera looks to the right of the rider.
    pub look_aside: f32,
}

/// The wardrobe's close-up.
pub(super) struct CloseUp {
    /// The tangent of half the vertical field of view.
    pub half_height: f32,
    /// Where the rider is in the picture, from -1 to 1 to the right and up.
    pub rider_on_screen: Vec2,
}

impl Framing {
    /// `widening` is how far speed has widened the field of view, from 0 to 1, and `half_width` is half the
    /// horizontal field of view as an angle.
    pub(super) fn rig(self, aspect: f32, widening: f32, half_width: f32) -> Rig {
        match self {
            // Coming closer as the field of view widens keeps the rider's size.
            Self::Chase => Rig { distance: 5.9 - 0.9 * widening, height: 3.5 - 0.1 * widening, ..Rig::default() },
            Self::Poster if aspect > LANDSCAPE_ASPECT => {
                Rig { orbit: 0.32, distance: 6.6, height: 2.3, look_aside: -half_width * 0.62 }
            }
            Self::Poster => Rig { orbit: 0.25, distance: 8.0, height: 2.4, look_aside: 0.0 },
            Self::Wardrobe => Rig { distance: 4.8, height: 1.8, ..Rig::default() },
            Self::Portrait(degrees) => Rig { orbit: degrees.to_radians(), distance: 4.0, height: 1.5, look_aside: 0.0 },
        }
    }
}

impl Rig {
    pub fn approach(&mut self, target: Self, smoothing: Smoothing, lag: f32) {
        smoothing.approach(&mut self.orbit, target.orbit, lag);
        smoothing.approach(&mut self.distance, target.distance, lag);
        smoothing.approach(&mut self.height, target.height, lag);
        smoothing.approach(&mut self.look_aside, target.look_aside, lag);
    }
}

impl CloseUp {
    /// The rider fills two thirds of the height beside a wide menu, and nearly all that is left above an upright one.
    pub fn new(aspect: f32) -> Self {
        /// The tangent of half the narrowest horizontal field of view that leaves room for both.
        const LEAST_HALF_WIDTH: f32 = 0.45;
        if aspect > LANDSCAPE_ASPECT {
            Self { half_height: f32::max(0.31, LEAST_HALF_WIDTH / aspect), rider_on_screen: Vec2::new(0.45, 0.0) }
        } else {
            Self { half_height: 0.8, rider_on_screen: Vec2::new(0.0, 0.62) }
        }
    }
}
