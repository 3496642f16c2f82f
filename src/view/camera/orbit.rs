//! The camera of the course editor. The app places it, and needs no GPU to tell what a pointer is over.

use super::follow::FollowSettings;
use super::viewpoint::Viewpoint;
use crate::ui::Rect;
use glam::{Quat, Vec2, Vec3};

/// The focal length, as a share of the shorter side of what is in view.
const FOCAL_SHARE: f32 = 1.2;
/// Nothing is projected that is less than this many metres ahead of the eye.
const NEAREST: f32 = 4.0;

/// A camera that looks at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The position in the middle of the picture.
    pub pivot: Vec3,
    /// To the right of the fall line.
    pub yaw: f32,
    /// Below the level.
    pub pitch: f32,
    /// From the eye to the pivot.
    pub distance: f32,
}

/// An [`Orbit`]'s picture in one part of the screen.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub eye: Vec3,
    /// To the right, up and forward.
    axes: [Vec3; 3],
    centre: Vec2,
    focal_length: f32,
}

impl Orbit {
    /// Where it is seen from.
    pub fn eye(self) -> Vec3 {
        self.pivot - self.turn() * Vec3::Z * self.distance
    }

    /// Its picture in `frame`, which is what a menu leaves in view.
    pub(crate) fn projection(self, frame: Rect) -> Projection {
        Projection {
            eye: self.eye(),
            axes: Vec3::AXES.map(|axis| self.turn() * axis),
            centre: frame.centre(),
            focal_length: frame.size().min_element() * FOCAL_SHARE,
        }
    }

    pub(super) fn viewpoint(self, settings: FollowSettings) -> Viewpoint {
        let in_screen_heights = settings.uncovered.size() * Vec2::new(settings.aspect, 1.0);
        Viewpoint {
            eye: self.eye().as_dvec3(),
            yaw: self.yaw,
            pitch: self.pitch,
            roll: 0.0,
            half_height: 0.5 / (in_screen_heights.min_element() * FOCAL_SHARE),
            lens_shift: settings.uncovered_middle(),
        }
    }

    fn turn(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)
    }
}

impl Projection {
    /// Where a position is on the screen, unless it is behind the eye.
    pub fn project(&self, position: Vec3) -> Option<Vec2> {
        let [right, up, ahead] = self.axes.map(|axis| axis.dot(position - self.eye));
        (ahead > NEAREST).then(|| self.centre + Vec2::new(right, -up) * self.focal_length / ahead)
    }

    /// The position at `height` that is seen at `point`, if that part of the picture reaches it.
    pub fn at_height(&self, point: Vec2, height: f32) -> Option<Vec3> {
        let [right, up, forward] = self.axes;
        let aside = (point - self.centre) / self.focal_length;
        let ray = forward + right * aside.x - up * aside.y;
        let ahead = (height - self.eye.y) / ray.y;
        (ahead > NEAREST && ahead.is_finite()).then(|| self.eye + ray * ahead)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{Camera, Framing};

    #[test]
    fn the_app_finds_a_position_where_the_renderer_draws_it() {
        let orbit = Orbit { pivot: Vec3::new(300.0, -900.0, 4000.0), yaw: 2.1, pitch: 0.7, distance: 130.0 };
        let position = orbit.pivot + Vec3::new(21.0, -6.0, 33.0);
        for (screen, frame) in [
            (Vec2::new(1280.0, 720.0), Rect::new(380.0, 50.0, 900.0, 560.0)),
            (Vec2::new(390.0, 843.0), Rect::new(0.0, 100.0, 390.0, 450.0)),
        ] {
            let uncovered = Rect { min: frame.min / screen, max: frame.max / screen };
            let settings =
                FollowSettings { uncovered, ..FollowSettings::plain(Framing::Orbit(orbit), screen.x / screen.y) };
            let drawn = Camera::new(orbit.viewpoint(settings), settings.aspect).project(position.as_dvec3()).unwrap();
            let projection = orbit.projection(frame);
            assert!(projection.project(position).unwrap().distance(drawn * screen) < 0.1);
            assert!(projection.at_height(drawn * screen, position.y).unwrap().distance(position) < 0.05);
        }
    }
}
