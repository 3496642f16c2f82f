//! What the rider must act on at once: the countdown, which comes before the clock, and the balance on a rail.

use super::layout;
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, NIGHT, PAPER, SIGNAL};
use crate::ui::{CAP_HEIGHT, Canvas, Rect, TextStyle, rgba};
use glam::{Vec2, Vec4};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};

/// The balance stands this far above the panels in the lower corners.
const BALANCE_RISE: f32 = 12.0;

/// The countdown is as large as the room above the view ahead allows, up to these sizes.
const COUNTDOWN_SIZE_WIDE: f32 = 120.0;
const COUNTDOWN_SIZE_UPRIGHT: f32 = 54.0;
const GO_SECONDS: f32 = 0.8;
/// Each number shrinks by `BEAT_SHRINK` of its size as it appears, and fades towards the end of its second.
const BEAT_SHRINK: f32 = 0.15;
const BEAT_SHRINK_SECONDS: f32 = 0.2;
const BEAT_FADE_START_SECONDS: f32 = 0.65;
const BEAT_FADE_END_SECONDS: f32 = 0.95;

const BALANCE_SIZE: Vec2 = Vec2::new(150.0, 10.0);
const BALANCE_BORDER: f32 = 2.0;
const BALANCE_BORDER_COLOUR: Vec4 = rgba(PAPER, 0.9);
const BALANCE_SAFE_SIZE: Vec2 = Vec2::new(50.0, 6.0);
const POINTER_RISE: f32 = 8.0;
const POINTER_RADIUS: f32 = 11.0;
/// From this share of the lean that ends a grind, the pointer is red.
const DANGEROUS_LEAN: f32 = 0.6;

pub fn is_counting_down(view: &RaceView) -> bool {
    seconds_to_start(view) > -GO_SECONDS && !view.slung
}

pub fn draw_countdown(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let to_start = seconds_to_start(view);
    let number = to_start.ceil();
    let (text, colour) = if number > 0.0 { (number.to_string(), SIGNAL) } else { ("GO!".into(), GOLD) };
    let age = number - to_start;
    let opacity = smoothstep(age, BEAT_FADE_END_SECONDS, BEAT_FADE_START_SECONDS);
    let zoom = 1.0 - BEAT_SHRINK * smoothstep(age, 0.0, BEAT_SHRINK_SECONDS);
    let largest = if canvas.space.is_wide() { COUNTDOWN_SIZE_WIDE } else { COUNTDOWN_SIZE_UPRIGHT };
    let clock = layout::clock(area);
    let room = layout::view_ahead(&canvas.space).min.y - clock.min.y;
    let size = (room / CAP_HEIGHT - layout::GAP).clamp(clock.height(), largest).floor();
    let style = TextStyle::bold(size).centred().outlined().colour(colour).opacity(opacity).zoom(zoom);
    let top = clock.at(0.5, 0.0).max(area.at(0.5, 0.0));
    canvas.text(&text, top + Vec2::Y * size * CAP_HEIGHT / 2.0, style);
}

pub fn draw_balance(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let rider = &view.race().riders()[view.focus];
    if rider.mode() != RiderMode::Grind {
        return;
    }
    let centre = Vec2::new(area.centre().x, layout::speed_caption(area).min.y - BALANCE_RISE);
    let bar = Rect::from_centre(centre, BALANCE_SIZE);
    canvas.reserve(bar);
    canvas.panel(bar.outset(BALANCE_BORDER), BALANCE_BORDER_COLOUR);
    canvas.panel(bar, NIGHT.extend(1.0));
    canvas.panel(Rect::from_centre(bar.centre(), BALANCE_SAFE_SIZE), GOOD.extend(1.0));
    let lean = real(rider.grind.lean).clamp(-1.0, 1.0);
    let pointer = bar.at(0.5 + lean / 2.0, 0.0) - Vec2::Y * POINTER_RISE;
    let colour = if lean.abs() < DANGEROUS_LEAN { GOLD } else { BAD };
    canvas.arrowhead(pointer, Vec2::Y * POINTER_RADIUS, colour.extend(1.0));
}

fn seconds_to_start(view: &RaceView) -> f32 {
    (f64::from(COUNTDOWN_TICKS) - view.clock()) as f32 / TICK_RATE as f32
}
