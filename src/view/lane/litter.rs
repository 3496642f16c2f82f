//! What lies on the lane: rocks, coins and the derby's crates.

use super::fence::put_band;
use super::relief::Relief;
use super::transect::Transect;
use crate::math::{Whim, real, smoothstep};
use crate::models::Model;
use crate::palette::{GOLD, GOOD, PAPER, SIGNAL};
use crate::scene::Frame;
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::course::RockSize;
use powderline_sim::tuning::{CRATE_REACH, TICK_RATE};
use powderline_sim::{Crate, Ground, Run};
use std::f32::consts::PI;
use std::ops::Range;

/// A coin's radius, and a crate's side, in metres.
const COIN: f32 = 0.45;
const CRATE: f32 = 1.3;
/// Coins further off than this are too small to see.
const COIN_RANGE: f32 = 220.0;

pub(super) fn put_rocks(frame: &mut Frame, relief: &Relief, along: Range<f32>) {
    let rocks = relief.course.rocks();
    let first = rocks.partition_point(|rock| real(rock.progress) < along.start);
    for (index, rock) in rocks.iter().enumerate().skip(first).take_while(|(_, rock)| real(rock.progress) < along.end) {
        let ((across, height, length), offset) = (rock.tier.size(), real(rock.offset));
        let line = Transect::new(relief, real(rock.progress), frame.camera.eye);
        let size = Vec3::new(real(across) / 2.0, real(height), real(length) / 2.0);
        let shape =
            Affine3A::from_scale_rotation_translation(size, Quat::from_rotation_y(index as f32 * PI), Vec3::ZERO);
        let model = if rock.tier == RockSize::Boulder { Model::Tor } else { Model::Ledge };
        frame.solids.put(model, line.stand(offset) * shape, Vec3::ONE);
        // From the height of a rider's eye a low rock is a thin line, so the snow before it is dyed.
        if rock.tier != RockSize::Boulder {
            put_band(frame, relief, line.progress - 2.6, offset - size.x..offset + size.x, 0.8, SIGNAL);
        }
    }
}

/// The coins in a range of progress that `run` has not taken.
pub(super) fn put_coins(frame: &mut Frame, relief: &Relief, along: Range<f32>, run: &Run, seconds: f32) {
    let coins = relief.course.coins().iter().enumerate();
    for (index, coin) in coins.filter(|&(index, coin)| along.contains(&real(coin.progress)) && !run.has_coin(index)) {
        let line = Transect::new(relief, real(coin.progress), frame.camera.eye);
        let (lie, phase) = (line.stand(real(coin.offset)), seconds * 3.4 - index as f32 * 0.5);
        let foot = Vec3::from(lie.translation);
        let radius = COIN * smoothstep(foot.length(), COIN_RANGE, COIN_RANGE * 0.8) * (1.0 + foot.length() * 0.003);
        if radius > 0.0 {
            let middle = foot + Vec3::Y * (real(coin.height).max(radius + 0.1) + 0.06 * phase.sin());
            let shape =
                Affine3A::from_scale_rotation_translation(Vec3::splat(radius), Quat::from_rotation_y(phase), middle);
            frame.solids.put(Model::Coin, shape, Vec3::ONE);
            let [across, along] = [lie.x_axis, lie.z_axis].map(|axis| Vec3::from(axis) * radius * 1.2);
            frame.soft.blot(foot, along, across, frame.daylight.shade.extend(0.8), 1.6);
        }
    }
}

/// A crate flies from the nearer fence, and then lies under a beam of light, in a ring as wide as its reach.
pub(super) fn put_crate(frame: &mut Frame, relief: &Relief, thrown: &Crate, clock: f64) {
    let (line, offset) = (Transect::new(relief, real(thrown.progress), frame.camera.eye), real(thrown.offset));
    let flown = ((clock - f64::from(thrown.thrown)) / f64::from(thrown.lands - thrown.thrown)).clamp(0.0, 1.0) as f32;
    let lain = ((clock - f64::from(thrown.lands)).max(0.0) / f64::from(TICK_RATE)) as f32;
    let (lie, hands) = (line.stand(offset), line.at((line.fence + 2.0).copysign(offset)) + Vec3::Y * 1.5);
    let (foot, range) = (Vec3::from(lie.translation), lie.translation.length());
    // Far off it is drawn larger than life, or it would be a few pixels with two seconds to go.
    let side = CRATE * (1.0 + 0.9 * smoothstep(range, 15.0, 130.0)) * (0.4 + 0.6 * smoothstep(flown, 0.0, 0.25));
    let height = 24.0 * flown * (1.0 - flown) + (lain * 9.0).sin().abs() * 0.9 * (-lain * 4.0).exp();
    let middle = hands.lerp(foot, flown) + Vec3::Y * (height + side / 2.0);
    let mut whim = Whim::new(thrown.thrown.into());
    let turn = Quat::from_scaled_axis(whim.scatter(7.0) * (1.0 - flown)) * Quat::from_rotation_y(whim.around(PI));
    frame.solids.put(
        Model::Crate,
        Affine3A::from_scale_rotation_translation(Vec3::splat(side), turn, middle),
        Vec3::ONE,
    );

    let (across, along) = (Vec3::from(lie.x_axis) * real(CRATE_REACH), Vec3::from(lie.z_axis) * real(CRATE_REACH));
    frame.soft.blot(foot, along * (1.3 + range * 0.04), across * 1.3, GOOD.extend(0.85 * flown), 4.0);
    let glow = flown * smoothstep(range, 8.0, 35.0);
    let beam = [GOOD.lerp(PAPER, 0.1).extend(glow * 0.8), GOOD.extend(glow * 0.9)];
    frame.soft.puff(frame.camera, foot + Vec3::Y * 6.0, side * 0.5, Vec3::Y * 7.0, beam, 1.6);
    if flown < 1.0 {
        frame.soft.puff(frame.camera, middle, side * 1.3, Vec3::ZERO, [GOLD.extend(0.6); 2], 1.0);
    }
}
