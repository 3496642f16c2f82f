//! Dresses the last of the run: bunting overhead, banners down both sides, balloons and a crowd.

use super::course::{edge, heading, point};
use super::math::{Whim, smoothstep};
use super::models::Model;
use super::palette::{BYSTANDERS, DARK_STEEL, DYE, GOLD, GOOD, PAPER, SIGNAL};
use super::rider::{Figure, Stance};
use super::scene::Frame;
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

const COLOURS: [Vec3; 5] = [SIGNAL, GOLD, DYE, PAPER, GOOD];
/// Metres past the line at which a string of bunting crosses the run. Those before it hang over the banner in the picture.
const STRINGS: [f64; 3] = [-40.0, -18.0, 30.0];
const PENNANTS: usize = 44;
/// People to each side.
const CROWD: usize = 12;

/// `line` is where the finish is, and `ahead` how far off.
pub(super) fn dress(frame: &mut Frame, line: f64, ahead: f32, half_width: f64, clock: f64) {
    // All of it grows out of the snow as it comes into reach, so that none pops in.
    let (grown, seconds) = (smoothstep(ahead, 420.0, 320.0), (clock / 60.0 % 1000.0) as f32);
    if grown == 0.0 {
        return;
    }
    for past in STRINGS {
        let feet = [-1.0, 1.0].map(|side| point(frame, line + past, side * (edge(frame, line + past) + 2.0)));
        put_bunting(frame, feet, point(frame, line + past, 0.0).y + 16.0, grown, seconds + past as f32);
    }
    for side in [-1.0, 1.0] {
        for banner in -7_i32..6 {
            let progress = line + f64::from(banner) * 9.0 + 4.5;
            let foot = point(frame, progress, side * (edge(frame, progress) + 0.5));
            let turn = heading(frame, progress)
                * Quat::from_rotation_y(
                    (seconds * 2.3 + banner as f32).sin() * 0.25 + if side < 0.0 { PI } else { 0.0 },
                );
            let shape = Affine3A::from_scale_rotation_translation(Vec3::splat(grown), turn, foot);
            frame.solids.put(Model::Feather, shape, COLOURS[banner.rem_euclid(3) as usize]);
        }
        let mut whim = Whim::new((side + 2.0) as u64);
        let mast = point(frame, line, side * (half_width + 2.0)).with_y(point(frame, line, 0.0).y + 15.0);
        for colour in COLOURS.into_iter().cycle().take(14) {
            let sway = Vec3::X * (seconds * 1.3 + whim.between(0.0, 6.0)).sin() * 0.2;
            let at = mast + (whim.scatter(1.7) + sway) * grown;
            let shape =
                Affine3A::from_scale_rotation_translation(Vec3::new(0.8, 0.95, 0.8) * grown, Quat::IDENTITY, at);
            frame.solids.put(Model::Ball, shape, colour * 1.15);
        }
    }
}

/// People to either side of a finish that has no fence for a crowd to stand behind.
pub(super) fn put_onlookers(frame: &mut Frame, line: f64, clock: f64) {
    let (half_width, seconds) = (edge(frame, line), (clock / 60.0 % 1000.0) as f32);
    if (line - frame.camera.eye.z).abs() > 240.0 {
        return;
    }
    for side in [-1.0, 1.0] {
        let mut whim = Whim::new((side + 5.0) as u64);
        for person in 0..CROWD {
            let (along, out) = (whim.between(-10.0, 26.0), whim.between(1.5, 5.0));
            let foot = point(frame, line + f64::from(along), side * (half_width + f64::from(out)));
            if foot.length() < 200.0 && frame.camera.sees(foot, 3.0) {
                let facing = Quat::from_rotation_y(FRAC_PI_2 + side as f32 * 0.8);
                Figure::new(frame.camera.eye + foot.as_dvec3(), facing, &BYSTANDERS[person % BYSTANDERS.len()])
                    .put_rider(frame, &Stance::waiting(seconds * 2.0 + person as f32 * 1.7));
            }
        }
    }
}

/// A sagging string between two masts, whose ends are at `height` off the eye.
fn put_bunting(frame: &mut Frame, feet: [Vec3; 2], height: f32, grown: f32, seconds: f32) {
    let ends = feet.map(|foot| foot.with_y(height));
    for (foot, end) in feet.into_iter().zip(ends) {
        frame.solids.put_between(Model::Rod, foot - Vec3::Y, end, 0.14 * grown, DARK_STEEL);
    }
    let along = |share: f32| ends[0].lerp(ends[1], share) - Vec3::Y * share * (1.0 - share) * 9.0;
    for pennant in 0..PENNANTS {
        let [from, to] = [0, 1].map(|end| along((pennant + end) as f32 / PENNANTS as f32));
        let hang = Vec3::new(0.0, -1.3, (seconds * 5.0 + pennant as f32 * 0.8).sin() * 0.4) * grown;
        let shape = Affine3A::from_cols(
            (to - from).into(),
            hang.into(),
            ((from - to).cross(Vec3::Y).normalize() * 0.1).into(),
            from.into(),
        );
        frame.solids.put(Model::Pennant, shape, COLOURS[pennant % COLOURS.len()]);
    }
}
