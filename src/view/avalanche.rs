//! Puts the endless run's avalanche into the frame.
//!
//! Its front is behind the camera until it is too late, so it is drawn as a crescent: its horns pour down
//! to either side of the rider, and close in as the front does.

use super::math::{Whim, on_snow, smoothstep};
use super::models::Model;
use super::scene::Frame;
use glam::{Affine3A, DVec3, Quat, Vec3};

/// Metres between two billows across the slope, and how many there are to each side of the rider.
const SPACING: f64 = 2.5;
const COLUMNS: i32 = 22;
/// Each column is this many billows deep.
const DEPTH: u64 = 4;

/// `front` is how far down the slope it has come, and `seconds` turns its billows over.
pub(super) fn put(frame: &mut Frame, front: f64, rider: DVec3, seconds: f32) {
    // Once it has gone by, it settles.
    let fury = smoothstep((front - rider.z) as f32, 34.0, 16.0);
    let middle = (rider.x / SPACING).round() as i32;
    for (column, row) in
        (middle - COLUMNS..=middle + COLUMNS).flat_map(|column| (0..DEPTH).map(move |row| (column, row)))
    {
        let mut whim = Whim::new((column as u64).wrapping_mul(DEPTH).wrapping_add(row));
        let x = f64::from(column) * SPACING + f64::from(whim.around(1.2));
        let aside = (x - rider.x).abs() as f32;
        let horn = 98.0 * smoothstep(aside, 3.0, 50.0);
        // A billow is born at the front, swells as it falls back, and sinks into the rest.
        let age = (seconds * whim.between(0.45, 0.7) + whim.between(0.0, 1.0)).fract();
        let swell = (age * std::f32::consts::PI).sin().sqrt() * smoothstep(aside, 55.0, 44.0) * fury;
        let radius = swell * (1.7 + 0.9 * row as f32 + aside * 0.035) * whim.between(0.8, 1.2);
        let behind = (row as f32 + age) * 4.5 + 1.0;
        let foot = on_snow(frame.ground, DVec3::new(x, 0.0, front + f64::from(horn - behind)));
        let centre = frame.camera.relative(foot) + Vec3::Y * (radius * 0.35 + row as f32 * 1.1 * swell);
        if radius < 0.2 || !frame.camera.sees(centre, radius * 2.0) {
            continue;
        }
        let roll = Quat::from_rotation_x(age * 3.0) * Quat::from_rotation_z(whim.around(3.0));
        let transform = Affine3A::from_scale_rotation_translation(Vec3::new(1.15, 0.9, 1.0) * radius, roll, centre);
        frame.solids.put(Model::Ball, transform, Vec3::splat(1.22));
        if whim.chance(0.5 * frame.quality.flurry()) && centre.length() > radius * 4.0 {
            let smoke = [frame.daylight.sunlit, frame.daylight.sunlit.lerp(frame.daylight.shade, 0.4)];
            let top = centre + Vec3::Y * radius * (0.3 + age);
            frame.soft.puff(
                frame.camera,
                top,
                radius * 1.7,
                Vec3::ZERO,
                smoke.map(|tone| tone.extend(swell * 0.7)),
                1.4,
            );
        }
    }
}
