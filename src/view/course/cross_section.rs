//! A line straight across the track, by which things are stood on it.

use super::height_field::TERRACE_GRADE;
use crate::math::{fixed, real, vector, world_position};
use glam::{Affine3A, DVec3, Mat3, Vec3};
use powderline_sim::course::Station;
use powderline_sim::{Course, Fx};

pub(super) struct CrossSection {
    pub progress: f32,
    /// The middle of the lane.
    pub middle: Vec3,
    /// Level unit vectors.
    pub forward: Vec3,
    pub right: Vec3,
    /// Metres from the middle to the lane's edge, and to the fence.
    pub half_width: f32,
    pub fence: f32,
    pub station: Station,
}

impl CrossSection {
    /// Its positions are given from `origin`, which is usually the eye.
    pub fn new(course: &Course, progress: f32, origin: DVec3) -> Self {
        let station = course.station(fixed(progress.into()));
        Self {
            progress,
            middle: (world_position(station.centre) - origin).as_vec3(),
            forward: vector(station.direction.at_height(Fx::ZERO)),
            right: vector(station.direction.right().at_height(Fx::ZERO)),
            half_width: real(station.half_width),
            fence: real(station.fence()),
            station,
        }
    }

    /// The snow `offset` to the right of the middle, as far out as the back of the terrace.
    pub fn at(&self, offset: f32) -> Vec3 {
        let ridden_rise = real(self.station.height(fixed(offset.into())) - self.station.centre.y);
        let terrace_rise = (offset.abs() - self.fence).max(0.0) * TERRACE_GRADE;
        self.middle + self.right * offset + Vec3::Y * (ridden_rise + terrace_rise)
    }

    /// One level metre to the right, along the bank.
    pub fn across_snow(&self) -> Vec3 {
        self.right.with_y(-real(self.station.bank))
    }

    /// One level metre forward, down the slope.
    pub fn along_snow(&self) -> Vec3 {
        self.forward.with_y(-real(self.station.slope))
    }

    /// Stands a model at `offset`, facing along the track and sheared to its lie, with its uprights upright.
    pub fn stand(&self, offset: f32) -> Affine3A {
        Affine3A::from_mat3_translation(
            Mat3::from_cols(self.across_snow(), Vec3::Y, self.along_snow()),
            self.at(offset),
        )
    }
}
