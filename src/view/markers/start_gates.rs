//! The gates that riders wait in during the countdown: a railing between each two, and a bar that swings open.

use crate::math::{Ramp, precise};
use crate::palette::{DARK_STEEL, SIGNAL, STEEL};
use crate::scene::DrawList;
use glam::{Quat, Vec3};
use powderline_sim::Race;
use powderline_sim::tuning::COUNTDOWN_TICKS;

/// How far the bars are open, by ticks since the start.
const OPENING: Ramp = Ramp { zero_at: -2.0, one_at: 7.0 };
const OPEN_ANGLE: f32 = 1.5;
// In metres.
const POSTS_PAST_LINE: [f64; 2] = [-0.9, 1.1];
const POST_RADIUS: f32 = 0.06;
const RAILING_HEIGHT: f32 = 0.95;
const RAILING_RADIUS: f32 = 0.07;
const BAR_HEIGHT: f32 = 0.5;
const BAR_RADIUS: f32 = 0.05;
const BAR_GAP: f32 = 0.15;

pub(super) fn queue(list: &mut DrawList, race: &Race, clock: f64) {
    let open = OPENING.at((clock - f64::from(COUNTDOWN_TICKS)) as f32);
    let slots = race.riders().len() as u32;
    let spacing = precise(race.slot_spacing());
    let right = (list.track_point(0.0, 1.0) - list.track_point(0.0, 0.0)).with_y(0.0);
    let bar = Quat::from_rotation_y(-open * OPEN_ANGLE) * right * (spacing as f32 - BAR_GAP);
    let up = Vec3::Y * RAILING_HEIGHT;

    for railing in 0..=slots {
        let offset = precise(race.slot_offset(railing)) - spacing / 2.0;
        // A railing runs back as far as the further of the two slots beside it.
        let setback = precise(race.slot_progress(railing).min(race.slot_progress(railing + 1)));
        let back = list.track_point(POSTS_PAST_LINE[0] + setback, offset);
        let front = list.track_point(POSTS_PAST_LINE[1], offset);
        for foot in [back, front] {
            list.models.queue_rod(foot - up, foot + up, POST_RADIUS, DARK_STEEL);
        }
        list.models.queue_rod(back + up, front + up, RAILING_RADIUS, STEEL);
        if railing < slots {
            let hinge = front + Vec3::Y * BAR_HEIGHT;
            list.models.queue_rod(hinge, hinge + bar, BAR_RADIUS, SIGNAL);
        }
    }
}
