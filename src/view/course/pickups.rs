//! What a rider can pick up on a course: coins, and the crates that a crowd throws.

use super::cross_section::CrossSection;
use crate::batches::Billboard;
use crate::math::{CosmeticRng, Ramp, real, ticks_to_seconds, transform};
use crate::models::Model;
use crate::palette::{GOLD, GOOD, PAPER};
use crate::scene::DrawList;
use glam::{Quat, Vec3};
use powderline_sim::tuning::CRATE_REACH;
use powderline_sim::{Course, Crate, Ground, Run};
use std::f32::consts::PI;
use std::ops::Range;

/// Queues the coins in a span of progress that `run` has not taken. They spin and bob, in a wave down their row.
pub(super) fn queue_coins(list: &mut DrawList, course: &Course, span: &Range<f32>, run: &Run, seconds: f32) {
    // In metres.
    const RADIUS: f32 = 0.45;
    const LEAST_GAP: f32 = 0.1;
    const BOB: f32 = 0.06;
    /// Far off a coin is drawn larger than life, until it is too small to see even so.
    const GROWTH_PER_METRE_AWAY: f32 = 0.003;
    const FADE: Ramp = Ramp { zero_at: 220.0, one_at: 176.0 };
    // In radians.
    const SPIN_PER_SECOND: f32 = 3.4;
    const SPIN_PER_COIN: f32 = 0.5;
    /// In radii of the coin.
    const SHADOW_SIZE: f32 = 1.2;
    const SHADOW_OPACITY: f32 = 0.8;
    const SHADOW_HARDNESS: f32 = 1.6;

    for (index, coin) in course.coins().iter().enumerate() {
        if !span.contains(&real(coin.progress)) || run.has_coin(index) {
            continue;
        }
        let section = CrossSection::new(course, real(coin.progress), list.camera.eye);
        let on_kicker = course.height(coin.progress, coin.offset) - section.station.height(coin.offset);
        let foot = section.at(real(coin.offset)) + Vec3::Y * real(on_kicker);
        let radius = RADIUS * FADE.at(foot.length()) * (1.0 + foot.length() * GROWTH_PER_METRE_AWAY);
        if radius <= 0.0 {
            continue;
        }
        let spin = seconds * SPIN_PER_SECOND - index as f32 * SPIN_PER_COIN;
        let centre = foot + Vec3::Y * (real(coin.height).max(radius + LEAST_GAP) + BOB * spin.sin());
        list.models.queue(Model::Coin, transform(Vec3::splat(radius), Quat::from_rotation_y(spin), centre), Vec3::ONE);

        let [along, across] = [section.along_snow(), section.across_snow()].map(|axis| axis * radius * SHADOW_SIZE);
        list.blended.queue_ellipse(foot, along, across, list.daylight.shade.extend(SHADOW_OPACITY), SHADOW_HARDNESS);
    }
}

/// A crate flies from the nearer fence, and then lies under a beam of light, in a ring as wide as its reach.
pub(super) fn queue_crate(list: &mut DrawList, course: &Course, thrown: &Crate, clock: f64) {
    /// In radians about each axis.
    const TUMBLE: f32 = 7.0;

    let section = CrossSection::new(course, real(thrown.progress), list.camera.eye);
    let flight = CrateFlight::new(&section, thrown, clock);
    let mut rng = CosmeticRng::new(thrown.thrown.into());
    let tumble = Quat::from_scaled_axis(rng.jitter_vector(TUMBLE) * (1.0 - flight.flown));
    let turn = tumble * Quat::from_rotation_y(rng.jitter(PI));
    list.models.queue(Model::Crate, transform(Vec3::splat(flight.size), turn, flight.centre), Vec3::ONE);

    flight.queue_ring(list, &section);
    flight.queue_beam(list);
    if flight.flown < 1.0 {
        flight.queue_halo(list);
    }
}

/// A crate at one moment.
struct CrateFlight {
    /// Where it lands.
    target: Vec3,
    centre: Vec3,
    /// Its side, in metres.
    size: f32,
    /// How much of its flight is done, from 0 to 1.
    flown: f32,
}

impl CrateFlight {
    fn new(section: &CrossSection, thrown: &Crate, clock: f64) -> Self {
        // In metres. The arc's peak is a quarter of `ARC`.
        const SIZE: f32 = 1.3;
        const THROWN_FROM_OUTSIDE_FENCE: f32 = 2.0;
        const THROWN_FROM_HEIGHT: f32 = 1.5;
        const ARC: f32 = 24.0;
        const BOUNCE: f32 = 0.9;
        const BOUNCE_RADIANS_PER_SECOND: f32 = 9.0;
        const BOUNCE_DECAY_PER_SECOND: f32 = 4.0;
        /// Far off it is larger than life by this share, or it would be a few pixels with two seconds to go.
        const EXAGGERATION: f32 = 0.9;
        const EXAGGERATED_BY_DISTANCE: Ramp = Ramp { zero_at: 15.0, one_at: 130.0 };
        /// It leaves the crowd small, and swells early in its flight.
        const FIRST_SCALE: f32 = 0.4;
        const SWELLING: Ramp = Ramp { zero_at: 0.0, one_at: 0.25 };

        let flown =
            ((clock - f64::from(thrown.thrown)) / f64::from(thrown.lands - thrown.thrown)).clamp(0.0, 1.0) as f32;
        let seconds_landed = ticks_to_seconds((clock - f64::from(thrown.lands)).max(0.0)) as f32;
        let offset = real(thrown.offset);
        let target = section.at(offset);
        let hands =
            section.at((section.fence + THROWN_FROM_OUTSIDE_FENCE).copysign(offset)) + Vec3::Y * THROWN_FROM_HEIGHT;

        let exaggeration = 1.0 + EXAGGERATION * EXAGGERATED_BY_DISTANCE.at(target.length());
        let size = SIZE * exaggeration * (FIRST_SCALE + (1.0 - FIRST_SCALE) * SWELLING.at(flown));
        let bounce = (seconds_landed * BOUNCE_RADIANS_PER_SECOND).sin().abs() * BOUNCE;
        let height = ARC * flown * (1.0 - flown) + bounce * (-seconds_landed * BOUNCE_DECAY_PER_SECOND).exp();
        Self { target, centre: hands.lerp(target, flown) + Vec3::Y * (height + size / 2.0), size, flown }
    }

    /// It is drawn out along the track with distance, against the foreshortening.
    fn queue_ring(&self, list: &mut DrawList, section: &CrossSection) {
        /// In reaches. Its soft edge takes up what is over 1.
        const SIZE: f32 = 1.3;
        const STRETCH_PER_METRE_AWAY: f32 = 0.04;
        const OPACITY: f32 = 0.85;
        const HARDNESS: f32 = 4.0;

        let along = section.along_snow() * real(CRATE_REACH) * (SIZE + self.target.length() * STRETCH_PER_METRE_AWAY);
        let across = section.across_snow() * real(CRATE_REACH) * SIZE;
        list.blended.queue_ellipse(self.target, along, across, GOOD.extend(OPACITY * self.flown), HARDNESS);
    }

    fn queue_beam(&self, list: &mut DrawList) {
        const NEAR_FADE: Ramp = Ramp { zero_at: 8.0, one_at: 35.0 };
        let glow = self.flown * NEAR_FADE.at(self.target.length());
        list.queue_billboard(Billboard {
            centre: self.target + Vec3::Y * 6.0,
            radius: self.size * 0.5,
            streak: Vec3::Y * 7.0,
            top_colour: GOOD.lerp(PAPER, 0.1).extend(glow * 0.8),
            bottom_colour: GOOD.extend(glow * 0.9),
            hardness: 1.6,
        });
    }

    fn queue_halo(&self, list: &mut DrawList) {
        const OPACITY: f32 = 0.6;
        list.queue_billboard(Billboard {
            centre: self.centre,
            radius: self.size * 1.3,
            streak: Vec3::ZERO,
            top_colour: GOLD.extend(OPACITY),
            bottom_colour: GOLD.extend(OPACITY),
            hardness: 1.0,
        });
    }
}
