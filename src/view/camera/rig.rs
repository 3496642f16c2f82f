//! Where each framing puts a camera that travels with the rider, and what lens it has.

use super::{FollowSettings, Framing, Shot};
use crate::math::{Ramp, Smoothing};
use glam::{FloatExt, Vec2};

/// A screen that is wider than this, over its height, has menus beside the rider. A narrower one has them below.
pub(super) const LANDSCAPE_ASPECT: f32 = 1.1;
/// From 0 on a wide screen to 1 on a phone that is held upright, by the aspect.
pub(super) const UPRIGHTNESS: Ramp = Ramp { zero_at: LANDSCAPE_ASPECT, one_at: 0.6 };

/// Where the eye stands, from the rider, and how it looks at them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rig {
    /// The angle round the rider, from straight behind.
    pub orbit: f32,
    /// Metres from the rider, along the slope.
    pub distance: f32,
    /// Metres above the slope.
    pub height: f32,
    /// The tangent of half the vertical field of view.
    pub half_height: f32,
    /// From 0 when it looks down the run to 1 when it looks at the rider.
    pub attention: f32,
    /// Where it then has the middle of their body, from -1 to 1 to the right and up.
    pub rider_on_screen: Vec2,
    /// As a [`Viewpoint`](super::Viewpoint)'s.
    pub lens_shift: Vec2,
}

/// A field of view, in degrees. The horizontal one is the least, and rules on an upright screen.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub vertical: f32,
    pub horizontal: f32,
}

impl Lens {
    /// The tangent of half the vertical field of view, on a screen of this shape.
    pub fn half_height(self, aspect: f32) -> f32 {
        let half_tangent = |degrees: f32| (degrees.to_radians() / 2.0).tan();
        half_tangent(self.vertical).max(half_tangent(self.horizontal) / aspect)
    }
}

impl Rig {
    /// `widening` is how far speed has widened the lens, from 0 to 1. `side` is the side of the rider, -1 or 1, that a
    /// broadcast's camera keeps to.
    pub fn new(settings: FollowSettings, widening: f32, side: f32) -> Self {
        let aspect = settings.aspect;
        let is_wide = aspect > LANDSCAPE_ASPECT;
        let chase = Self::chase(aspect, widening);
        let watching = Self { attention: 1.0, ..chase };
        let lens = |vertical: f32, horizontal: f32| Lens { vertical, horizontal }.half_height(aspect);
        match settings.framing {
            Framing::Chase | Framing::Shot(Shot::Trackside) | Framing::Podium(_) | Framing::Orbit(_) => chase,
            Framing::Poster if is_wide => {
                Self { orbit: 0.55, distance: 5.2, height: 1.6, rider_on_screen: Vec2::new(0.0, -0.35), ..watching }
                    .beside_menu(settings)
            }
            Framing::Poster => Self { orbit: 0.9, distance: 6.5, height: 1.5, ..watching }.beside_menu(settings),
            // The rider fills two thirds of the height beside a wide menu, and all that is left above an upright one.
            Framing::Wardrobe => Self {
                distance: 4.8,
                height: 1.8,
                half_height: if is_wide { lens(34.5, 48.5) } else { lens(77.0, 0.0) },
                rider_on_screen: if is_wide { Vec2::new(0.45, 0.0) } else { Vec2::new(0.0, 0.62) },
                ..watching
            },
            Framing::Portrait(degrees) => Self {
                orbit: degrees.to_radians(),
                distance: 4.0,
                height: 1.5,
                half_height: lens(48.0, 40.0),
                ..watching
            },
            Framing::Shot(Shot::Follow) => Self {
                orbit: side * 1.85,
                distance: 4.6,
                height: 1.5,
                half_height: lens(50.0, 44.0),
                rider_on_screen: Vec2::new(side * 0.12, -0.1),
                ..watching
            },
            Framing::Shot(Shot::Aerial) => Self {
                orbit: side * 0.55,
                distance: 13.0,
                height: 11.0,
                half_height: lens(50.0, 38.0),
                rider_on_screen: Vec2::new(side * 0.15, -0.4),
                ..watching
            },
        }
    }

    /// Past the finish: from below the rider, with the arch behind them.
    pub fn facing(settings: FollowSettings, side: f32) -> Self {
        let rig = Self {
            orbit: side * 2.75,
            distance: 5.2,
            height: 2.3,
            half_height: Lens { vertical: 54.0, horizontal: 42.0 }.half_height(settings.aspect),
            attention: 1.0,
            rider_on_screen: Vec2::new(0.0, -0.45),
            lens_shift: Vec2::ZERO,
        };
        if settings.framing == Framing::Poster { rig.beside_menu(settings) } else { rig }
    }

    /// The same picture, moved into what a menu leaves of the screen. Where that is a low strip, it stands further off.
    fn beside_menu(self, settings: FollowSettings) -> Self {
        /// By the share of the screen's height that is clear.
        const CRAMPED: Ramp = Ramp { zero_at: 0.5, one_at: 0.15 };
        let clear_height = settings.uncovered.height();
        Self {
            distance: self.distance * (1.0 + CRAMPED.at(clear_height)),
            rider_on_screen: self.rider_on_screen * clear_height,
            lens_shift: settings.uncovered_middle(),
            ..self
        }
    }

    fn chase(aspect: f32, widening: f32) -> Self {
        const AT_REST: Lens = Lens { vertical: 59.0, horizontal: 42.0 };
        const AT_SPEED: Lens = Lens { vertical: 68.0, horizontal: 48.0 };
        // In metres. Coming closer as the lens widens keeps the rider's size.
        const DISTANCE_AT_REST: f32 = 4.25;
        const DISTANCE_AT_SPEED: f32 = 3.65;
        const HEIGHT: f32 = 2.7;
        /// An upright screen's lens is wider still.
        const SCALE_WHEN_UPRIGHT: f32 = 0.76;

        let scale = 1.0.lerp(SCALE_WHEN_UPRIGHT, UPRIGHTNESS.at(aspect));
        Self {
            distance: DISTANCE_AT_REST.lerp(DISTANCE_AT_SPEED, widening) * scale,
            height: HEIGHT * scale,
            half_height: AT_REST.half_height(aspect).lerp(AT_SPEED.half_height(aspect), widening),
            ..Self::default()
        }
    }

    pub fn approach(&mut self, target: Self, smoothing: Smoothing, lag: f32) {
        let share = smoothing.share(lag);
        *self = Self {
            orbit: self.orbit.lerp(target.orbit, share),
            distance: self.distance.lerp(target.distance, share),
            height: self.height.lerp(target.height, share),
            half_height: self.half_height.lerp(target.half_height, share),
            attention: self.attention.lerp(target.attention, share),
            rider_on_screen: self.rider_on_screen.lerp(target.rider_on_screen, share),
            lens_shift: self.lens_shift.lerp(target.lens_shift, share),
        };
    }
}
