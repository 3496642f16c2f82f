//! Where the world is seen from, and what can be seen from there.

mod clearance;
mod director;
pub(crate) mod dissolve;
mod flight;
mod follow;
mod framing;
mod keystone;
mod occlusion;
mod orbit;
mod podium;
mod rig;
#[cfg(test)]
mod tests;
mod trackside;
mod travelling;
mod viewpoint;
mod way_ahead;

pub(crate) use clearance::Solid;
pub use director::Director;
pub(crate) use flight::FlightForecast;
pub(crate) use follow::{FollowCamera, FollowSettings, Followed, Subject};
pub use framing::{Framing, Podium, Shot};
pub(crate) use occlusion::{OcclusionCuller, Projected};
pub use orbit::Orbit;
pub(crate) use orbit::Projection;
pub(crate) use podium::PODIUM_DISTANCE;

use glam::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use viewpoint::{Viewpoint, level_direction};

const NEAR_PLANE: f32 = 0.4;
/// Points at 2,500 m, the furthest of the run, then have a depth of 0.9998: the backdrop lies behind that.
const FAR_PLANE: f32 = 7000.0;

/// One frame's viewpoint, with its projection and its frustum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Camera {
    pub eye: DVec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// From eye-relative metres to clip space.
    pub view_projection: Mat4,
    /// The rows are the frustum's left, right, bottom and top planes, facing inwards. All pass through the eye.
    frustum: Mat4,
}

impl Camera {
    fn new(viewpoint: Viewpoint, aspect: f32) -> Self {
        let Viewpoint { eye, yaw, pitch, roll, half_height, lens_shift } = viewpoint;
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(-roll);
        let [right, up, forward] = Vec3::AXES.map(|axis| turn * axis);
        let view = Mat4::from_cols(right.extend(0.0), up.extend(0.0), (-forward).extend(0.0), Vec4::W).transpose();
        let projection = Mat4::perspective_rh_gl(2.0 * half_height.atan(), aspect, NEAR_PLANE, FAR_PLANE);
        let view_projection = Mat4::from_translation(lens_shift.extend(0.0)) * projection * view;

        let [clip_x, clip_y, clip_w] = [0, 1, 3].map(|row| view_projection.row(row));
        let planes = [clip_w + clip_x, clip_w - clip_x, clip_w + clip_y, clip_w - clip_y];
        let planes = planes.map(|plane| (plane / plane.xyz().length()).to_array());
        Self { eye, right, up, forward, view_projection, frustum: Mat4::from_cols_array_2d(&planes).transpose() }
    }

    /// A position in the world, made eye-relative.
    pub fn relative(&self, position: DVec3) -> Vec3 {
        (position - self.eye).as_vec3()
    }

    /// Where a position is in the picture, from (0, 0) at the top left to (1, 1); `None` behind the eye.
    pub fn project(&self, position: DVec3) -> Option<Vec2> {
        let clip = self.view_projection * self.relative(position).extend(1.0);
        (clip.w > NEAR_PLANE).then(|| Vec2::new(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w))
    }

    /// Frustum culling: whether any of a sphere may be in the picture.
    #[inline(always)]
    pub fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.plane_distances(centre).cmpgt(Vec4::splat(-radius)).all()
    }

    /// Whether any of the convex hull of these corners may be in the picture.
    #[inline(always)]
    pub fn sees_hull<const CORNERS: usize>(&self, corners: [Vec3; CORNERS]) -> bool {
        let furthest_inside = corners.iter().fold(Vec4::MIN, |most, &corner| most.max(self.plane_distances(corner)));
        furthest_inside.cmpgt(Vec4::ZERO).all()
    }

    /// The rays through the corners of the picture.
    fn corner_rays(&self) -> [Vec3; 4] {
        let [left, right, bottom, top] = [0, 1, 2, 3].map(|side| self.frustum.row(side).truncate());
        let edges = [left.cross(bottom), left.cross(top), right.cross(bottom), right.cross(top)];
        edges.map(|ray| ray * ray.dot(self.forward).signum())
    }

    /// How far a point is inside each of the frustum's four planes.
    #[inline(always)]
    fn plane_distances(&self, point: Vec3) -> Vec4 {
        self.frustum.x_axis * point.x + self.frustum.y_axis * point.y + self.frustum.z_axis * point.z
    }
}
