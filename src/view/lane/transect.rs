//! A line straight across the track, by which things are stood on it.

use super::relief::{Relief, TERRACE};
use crate::math::{fixed, place, real, vector};
use glam::{Affine3A, DVec3, Mat3, Vec3};
use powderline_sim::Fx;
use powderline_sim::course::Station;

pub(super) struct Transect {
    pub progress: f32,
    /// The middle of the lane.
    pub middle: Vec3,
    /// Level unit vectors.
    pub forward: Vec3,
    pub right: Vec3,
    pub half_width: f32,
    pub fence: f32,
    pub station: Station,
}

impl Transect {
    /// Its places are given from `origin`, which is usually the eye.
    pub fn new(relief: &Relief, progress: f32, origin: DVec3) -> Self {
        let station = relief.course.station(fixed(progress.into()));
        let [forward, right] =
            [station.direction, station.direction.right()].map(|way| vector(way.at_height(Fx::ZERO)));
        let (middle, half_width) = ((place(station.centre) - origin).as_vec3(), real(station.half_width));
        Self { progress, middle, forward, right, half_width, fence: real(station.fence()), station }
    }

    /// The snow `offset` to the right of the middle, as far out as the back of the terrace.
    pub fn at(&self, offset: f32) -> Vec3 {
        let rise = real(self.station.height(fixed(offset.into())) - self.station.centre.y);
        self.middle + self.right * offset + Vec3::Y * (rise + (offset.abs() - self.fence).max(0.0) * TERRACE.1)
    }

    /// Stands a model there, facing along the track and leant to its lie, with its uprights upright.
    pub fn stand(&self, offset: f32) -> Affine3A {
        let (across, along) =
            (self.right.with_y(-real(self.station.bank)), self.forward.with_y(-real(self.station.slope)));
        Affine3A::from_mat3_translation(Mat3::from_cols(across, Vec3::Y, along), self.at(offset))
    }
}
