//! Puts the gondola lifts into the frame.

use super::math::{fixed, place, precise, radians, real, smoothstep};
use super::models::Model;
use super::palette::{DARK_STEEL, GOLD, SIGNAL, STEEL};
use super::scene::Frame;
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::mountain::Lift;
use powderline_sim::{Fx, Mountain, ObstacleKind};

/// Metres down the run within which a lift is drawn. The haze has hidden it by then.
const RANGE: f64 = 1500.0;
/// Straight pieces in each span of rope.
const PIECES: i32 = 4;

pub(super) fn put(frame: &mut Frame, mountain: &Mountain, clock: f64) {
    let mut lifts =
        [-80.0, RANGE].map(|ahead| Lift::near(mountain.terrain(), fixed(frame.camera.eye.z + ahead))).to_vec();
    lifts.dedup();
    lifts.iter().for_each(|lift| put_lift(frame, mountain, lift, clock));
}

fn put_lift(frame: &mut Frame, mountain: &Mountain, lift: &Lift, clock: f64) {
    let (terrain, camera) = (mountain.terrain(), frame.camera);
    let in_range = |depth: Fx| (-130.0..RANGE).contains(&(precise(depth) - camera.eye.z));
    for structure in lift.structures(terrain).filter(|structure| in_range(structure.foot.z)) {
        let foot = camera.relative(place(structure.foot));
        if structure.kind == ObstacleKind::Terminal {
            frame.solids.put(Model::Terminal, Affine3A::from_translation(foot), Vec3::ONE);
            continue;
        }
        let head = foot + Vec3::Y * real(structure.height);
        frame.solids.put_between(
            Model::Rod,
            foot - Vec3::Y * 3.0,
            head - Vec3::Y * 0.5,
            real(structure.radius) * 0.75,
            STEEL,
        );
        frame.solids.put_between(Model::Rod, foot - Vec3::Y, foot + Vec3::Y * 2.2, real(structure.radius), SIGNAL);
        frame.solids.put(Model::Tower, Affine3A::from_translation(head), Vec3::ONE);
    }

    let depths =
        (0..=lift.spans() * PIECES).map(|piece| lift.from + (lift.to - lift.from) * piece / (lift.spans() * PIECES));
    let rope: Vec<Vec3> = depths
        .filter(|&depth| in_range(depth))
        .map(|depth| camera.relative(place(lift.rope(terrain, depth))))
        .collect();
    for pair in rope.windows(2) {
        // Thicker with distance, so that it stays a line rather than breaking into dots; then it thins away.
        let range = pair[0].length();
        let radius = (0.05 + range * 0.000_55) * smoothstep(range, 650.0, 400.0);
        for side in [-1.0, 1.0].map(|side| Vec3::X * side * real(Lift::WHEEL)).into_iter().filter(|_| radius > 0.0) {
            frame.solids.put_between(
                Model::Rod,
                pair[0] + side,
                pair[1] + side,
                radius,
                DARK_STEEL.lerp(STEEL, smoothstep(range, 60.0, 400.0)),
            );
        }
    }

    for (index, cabin) in lift.cabins(fixed(clock)).enumerate().filter(|(_, cabin)| in_range(cabin.grip.z)) {
        let grip = camera.relative(place(cabin.grip.at_height(lift.rope(terrain, cabin.grip.z).y)));
        let sway = Quat::from_rotation_z((clock / 45.0 + index as f64 * 1.7).sin() as f32 * 0.035);
        let colour = if index % 4 == 0 { GOLD } else { SIGNAL };
        frame.solids.put(
            Model::Cabin,
            Affine3A::from_rotation_translation(Quat::from_rotation_y(radians(cabin.heading)) * sway, grip),
            colour,
        );
    }
}
