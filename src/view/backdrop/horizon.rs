//! How high the snow stands in each direction from the eye, so that the backdrop behind it need not be drawn.

use crate::view::camera::Camera;
use crate::view::landscape::Landscape;
use crate::view::units::{real, short_way};
use glam::Vec3;
use powderline_sim::mountain::GRADE;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

pub(super) const SECTORS: usize = 96;
const SECTOR: f32 = TAU / SECTORS as f32;
/// Metres out at which the snow is sampled.
const REACHES: [f32; 7] = [40.0, 90.0, 170.0, 290.0, 450.0, 680.0, 950.0];

/// How steeply the sight line to a point climbs from the mean slope. Measured so, the run is level all round.
pub(super) fn rise(point: Vec3) -> f32 {
    (point.y + point.z * real(GRADE)) / point.x.hypot(point.z)
}

/// The sectors between two bearings in radians, counted on past a whole turn.
pub(super) fn sectors(left: f32, right: f32) -> RangeInclusive<usize> {
    let sector = |bearing: f32| (bearing / SECTOR + SECTORS as f32) as usize;
    sector(left)..=sector(right)
}

/// For each sector, a rise under which the snow surely hides the distance. Outside the picture it is infinite.
pub(super) fn survey(landscape: &dyn Landscape, camera: &Camera) -> [f32; SECTORS] {
    // Looking down, the picture's lower corners swing much further round than its sides do.
    let (yaw, corner) = (camera.forward.x.atan2(camera.forward.z), camera.corners()[0]);
    let half_angle = short_way(corner.x.atan2(corner.z) - yaw).abs();
    let rises = |edge: usize| {
        let (x, z) = (edge as f32 * SECTOR).sin_cos();
        REACHES.map(|reach| {
            let out = Vec3::new(x, 0.0, z) * reach;
            let y = landscape.skyline(camera, out);
            // The mesh cuts across moguls and crests, and the snow may dip between two samples.
            let sag = 0.8 + reach * 0.01 + reach * reach * 0.000_03;
            rise(out.with_y(y - sag))
        })
    };
    let (mut floors, in_view) = ([f32::INFINITY; SECTORS], sectors(yaw - half_angle, yaw + half_angle));
    let mut left = rises(*in_view.start());
    for sector in in_view {
        let right = rises(sector + 1);
        floors[sector % SECTORS] = left.iter().zip(right).map(|(a, b)| a.min(b)).fold(f32::NEG_INFINITY, f32::max);
        left = right;
    }
    floors
}
