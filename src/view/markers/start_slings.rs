//! The slings that launch riders on a course, and the arrows that show where the player's is aimed.

use super::TRACK_SIDES;
use crate::RaceView;
use crate::batches::DecalCorner;
use crate::math::{Ramp, SIDES, precise, ticks_to_seconds};
use crate::models::{Model, span};
use crate::palette::{BARK, GOLD, SIGNAL, TIMBER};
use crate::rider::RiderAnimator;
use crate::scene::DrawList;
use glam::Vec3;
use powderline_sim::Rider;
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{COUNTDOWN_TICKS, SLING_RANGE};

// In metres.
const FORKS_PAST_LINE: f64 = 1.6;
const FORK_HEIGHT: f32 = 1.7;
/// A rider who starts alone has a sling of this half-width. In a field, each fills its slot.
const LONE_HALF_WIDTH: f64 = 1.9;
const AIM_OPACITY: f32 = 0.9;

pub(super) fn queue(list: &mut DrawList, view: &RaceView, animators: &[RiderAnimator]) {
    let race = view.race();
    let seconds_since_start = ticks_to_seconds(view.clock() - f64::from(COUNTDOWN_TICKS)).max(0.0) as f32;
    let half_width = if race.riders().len() == 1 { LONE_HALF_WIDTH } else { precise(race.slot_spacing()) / 2.0 };
    for (seat, (rider, run)) in race.riders().iter().zip(race.runs()).enumerate() {
        let slot = precise(race.slot_offset(run.slot));
        let forks = FORKS_PAST_LINE + precise(race.slot_progress(run.slot));
        let feet = TRACK_SIDES.map(|side| list.track_point(forks, slot + side * half_width));
        let board = list.camera.relative(animators[seat].board);
        queue_sling(list, feet, board, seconds_since_start);
        if seat == view.focus && rider.mode() == RiderMode::Gate {
            queue_aim_arrows(list, rider, slot, view.scenery_clock());
            queue_aim_target(list, slot + precise(rider.aim));
        }
    }
}

/// Two forks, whose bands pass behind the rider until they leave, and then twang.
fn queue_sling(list: &mut DrawList, feet: [Vec3; 2], board: Vec3, seconds_since_start: f32) {
    // In metres.
    const POUCH_OVER_BOARD: f32 = 0.62;
    const POUCH_BEHIND_BOARD: f32 = 0.42;
    const POUCH_HALF_WIDTH: f32 = 0.3;
    const POUCH_ENDS_FORWARD: f32 = 0.08;
    const POUCH_RADIUS: f32 = 0.12;
    const SLACK_SAG: f32 = 0.3;
    const TWANG: f32 = 1.2;
    const TWANG_RADIANS_PER_SECOND: f32 = 24.0;
    const TWANG_DECAY_PER_SECOND: f32 = 3.0;

    let tips = feet.map(|foot| foot + Vec3::Y * FORK_HEIGHT);
    let between_tips = tips[0].midpoint(tips[1]);
    let right = (feet[1] - feet[0]).normalize();
    let forward = right.cross(Vec3::Y);

    let behind_rider = board + Vec3::Y * POUCH_OVER_BOARD - forward * POUCH_BEHIND_BOARD;
    let pouch = if (behind_rider - between_tips).dot(forward) < 0.0 {
        behind_rider
    } else {
        let swing = (seconds_since_start * TWANG_RADIANS_PER_SECOND).cos();
        let decay = (-seconds_since_start * TWANG_DECAY_PER_SECOND).exp();
        between_tips - Vec3::Y * SLACK_SAG + forward * swing * TWANG * decay
    };
    let pouch_ends = SIDES.map(|side| pouch + right * (side * POUCH_HALF_WIDTH) + forward * POUCH_ENDS_FORWARD);
    for side in 0..2 {
        queue_fork(list, feet[side], tips[side], pouch_ends[side]);
    }
    list.models.queue(Model::Rod, span(pouch_ends[0], pouch_ends[1], POUCH_RADIUS), BARK);
}

/// A post, and the band that is wound round its `tip` and runs to the pouch.
fn queue_fork(list: &mut DrawList, foot: Vec3, tip: Vec3, pouch_end: Vec3) {
    // In metres.
    const POST_OVER_TIP: f32 = 0.25;
    const POST_RADIUS: f32 = 0.14;
    const WINDING_HALF_HEIGHT: f32 = 0.12;
    const WINDING_RADIUS: f32 = 0.17;
    const SLACK_BAND_RADIUS: f32 = 0.1;

    list.models.queue_rod(foot - Vec3::Y, tip + Vec3::Y * POST_OVER_TIP, POST_RADIUS, TIMBER);
    let winding = Vec3::Y * WINDING_HALF_HEIGHT;
    list.models.queue_rod(tip - winding, tip + winding, WINDING_RADIUS, SIGNAL);
    // Rubber thins as it stretches.
    let band_radius = SLACK_BAND_RADIUS / tip.distance(pouch_end).max(1.0).sqrt();
    list.models.queue_rod(tip, pouch_end, band_radius, SIGNAL);
}

/// Arrowheads that march from the rider to the spot that they are aimed at. A harder pull lights more of them.
fn queue_aim_arrows(list: &mut DrawList, rider: &Rider, slot: f64, clock: f64) {
    const ARROWS: i32 = 7;
    /// Each takes the place of the next in this long.
    const MARCH_TICKS: f64 = 30.0;
    // By the share of the way to the target.
    const FADE_IN: Ramp = Ramp { zero_at: 0.05, one_at: 0.2 };
    const FADE_OUT: Ramp = Ramp { zero_at: 1.0, one_at: 0.9 };
    // In metres.
    const THICKNESS: f64 = 0.6;
    const BARB_SWEEP: f64 = 0.7;
    const BARB_REACH: f64 = 0.55;

    let range = precise(SLING_RANGE);
    let aim = precise(rider.aim);
    for arrow in 0..ARROWS {
        let share = (f64::from(arrow) + (clock / MARCH_TICKS).fract()) / f64::from(ARROWS);
        let colour = if share < precise(rider.pull()) { SIGNAL } else { GOLD };
        let colour = colour.extend(FADE_IN.at(share as f32) * FADE_OUT.at(share as f32) * AIM_OPACITY);
        for side in TRACK_SIDES {
            let corner = |back: f64, out: f64| {
                let progress = range * share - back * THICKNESS - out * BARB_SWEEP;
                let offset = slot + aim * progress / range + out * side * BARB_REACH;
                DecalCorner::solid(list.track_point(progress, offset), colour)
            };
            let corners = [corner(0.0, 0.0), corner(0.0, 1.0), corner(1.0, 1.0), corner(1.0, 0.0)];
            list.blended.queue_decal(corners, 1.0);
        }
    }
}

fn queue_aim_target(list: &mut DrawList, offset: f64) {
    const HALF_LENGTH: f64 = 1.4;
    const HALF_WIDTH: f64 = 0.8;
    const HARDNESS: f32 = 6.0;

    let range = precise(SLING_RANGE);
    let target = list.track_point(range, offset);
    let along = list.track_point(range + HALF_LENGTH, offset) - target;
    let across = list.track_point(range, offset + HALF_WIDTH) - target;
    list.blended.queue_ellipse(target, along, across, SIGNAL.extend(AIM_OPACITY), HARDNESS);
}
