//! The figures that are shown in every race: the clock, the speed, the boost meter and the connection's health.

use super::buttons::pause_rect;
use super::{HudInfo, SHADE, layout};
use crate::RaceView;
use crate::math::{fixed, real};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER, SIGNAL, WARNING};
use crate::ui::{Align, Canvas, KMH_PER_METRE_A_SECOND, Rect, TextStyle, speed_in_unit, stopwatch};
use glam::Vec2;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Rider, Run};

const CLOCK_STYLE: TextStyle = TextStyle::bold(26.0).centred().max_width(100.0);
const CLOCK_LABEL_STYLE: TextStyle = TextStyle::plain(12.0).centred();
const LABELLED_FIGURE_STYLE: TextStyle = TextStyle { size: 23.0, ..CLOCK_STYLE };
/// Shares of the way down the clock.
const CLOCK_LABEL_LEVEL: f32 = 0.22;
const LABELLED_FIGURE_LEVEL: f32 = 0.66;

/// A share of the way across the speedometer.
const SPEED_END: f32 = 0.62;
const SPEED_STYLE: TextStyle = TextStyle::bold(40.0).align(Align::Right);
const UNIT_STYLE: TextStyle = TextStyle::plain(15.0).colour(MIST);
/// From the end of the speed's baseline.
const UNIT_OFFSET: Vec2 = Vec2::new(4.0, -5.0);
const CAPTION_STYLE: TextStyle = TextStyle::bold(15.0).colour(GOOD).align(Align::Right).outlined();
/// Close racing is spoken of from this share of its full strength.
const NOTICEABLE_HELP: f32 = 0.15;

const METER_BORDER: f32 = 2.0;
/// A meter that is no fuller than this share shows nothing.
const MIN_METER_LEVEL: f32 = 0.02;

/// From Pause's lower right corner to the foot of the first bar.
const SIGNAL_BARS_OFFSET: Vec2 = Vec2::new(-20.0, 20.0);
const SIGNAL_BAR_HEIGHTS: [f32; 3] = [5.0, 9.0, 13.0];
const SIGNAL_BAR_WIDTH: f32 = 4.0;
const SIGNAL_BAR_PITCH: f32 = 6.0;
const CONNECTION_WORD_STYLE: TextStyle = TextStyle::plain(13.0).align(Align::Right).outlined();
/// From the foot of the first bar.
const CONNECTION_WORD_OFFSET: Vec2 = Vec2::new(-5.0, -5.0);

pub fn draw_speedometer(canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) {
    let rider = &view.race().riders()[view.focus];
    let speedometer = layout::speedometer(area);
    draw_speed(canvas, speedometer, rider, info);
    let is_catching_up = real(view.race().catch_up(view.focus)) > NOTICEABLE_HELP;
    draw_boost_meter(canvas, layout::meter_under(speedometer), rider, is_catching_up);
    if let Some(caption) = speed_caption(rider, is_catching_up) {
        let strip = layout::speed_caption(area);
        canvas.text(caption, strip.at(1.0, 0.45), CAPTION_STYLE.max_width(strip.width()));
    }
}

/// In a knockout it counts down to the next rider's end, and turns red for the one whose end that would be.
pub fn draw_clock(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let race = view.race();
    let panel = layout::clock(area);
    let is_last = race.last_rider_left() == Some(view.focus);
    let mut plate = SHADE;
    let (label, figure) = if let Some(ticks) = race.ticks_to_next_knockout() {
        if is_last {
            plate = WARNING.extend(1.0);
        }
        let seconds = ticks as f32 / TICK_RATE as f32;
        (if is_last { "YOU ARE LAST" } else { "LAST IS OUT IN" }, format!("{seconds:.1}"))
    } else if race.rules().tricks {
        ("POINTS", race.score(view.focus).to_string())
    } else {
        ("", clock_reading(view))
    };
    canvas.panel(panel, plate);
    canvas.reserve(panel);
    if label.is_empty() {
        canvas.text(&figure, panel.centre(), CLOCK_STYLE);
    } else {
        canvas.text(label, panel.at(0.5, CLOCK_LABEL_LEVEL), CLOCK_LABEL_STYLE);
        canvas.text(&figure, panel.at(0.5, LABELLED_FIGURE_LEVEL), LABELLED_FIGURE_STYLE);
    }
}

/// The strongest of the things that are helping the rider along.
fn speed_caption(rider: &Rider, is_catching_up: bool) -> Option<&'static str> {
    if is_in_a_track(rider) {
        Some("IN A FAST TRACK")
    } else if rider.is(Flag::Drafting) {
        Some("DRAFTING")
    } else {
        is_catching_up.then_some("CATCH-UP BOOST")
    }
}

fn is_in_a_track(rider: &Rider) -> bool {
    real(rider.track_glide) > NOTICEABLE_HELP
}

/// What the run is judged by: its score, its distance or its time.
fn clock_reading(view: &RaceView) -> String {
    let race = view.race();
    let run = &race.runs()[view.focus];
    if race.rules().is_endless() {
        return race.score(view.focus).to_string();
    }
    if !race.rules().finish {
        return format!("{:.2} km", real(run.progress).max(0.0) / 1000.0);
    }
    stopwatch(clock_ms(view))
}

/// The followed rider's time in milliseconds, which runs from "go" until their run ends.
pub fn clock_ms(view: &RaceView) -> u32 {
    let ticks_so_far = fixed((view.clock() - f64::from(COUNTDOWN_TICKS)).max(0.0));
    Run::milliseconds(view.race().runs()[view.focus].ending().map_or(ticks_so_far, |(_, ticks)| ticks))
}

pub fn draw_connection(canvas: &mut Canvas, area: Rect, bars: u8, word: &str) {
    let foot = pause_rect(area).max + SIGNAL_BARS_OFFSET;
    let colour = match bars {
        0 | 1 => BAD,
        2 => GOLD,
        _ => GOOD,
    };
    for (index, height) in (0..).zip(SIGNAL_BAR_HEIGHTS) {
        let bar = Rect::new(foot.x + SIGNAL_BAR_PITCH * f32::from(index), foot.y - height, SIGNAL_BAR_WIDTH, height);
        canvas.fill(bar, if index < bars { colour.extend(1.0) } else { SHADE });
    }
    // On the narrowest screens the standings leave it no room, and the bars must speak alone.
    let end = foot + CONNECTION_WORD_OFFSET;
    let width = Vec2::X * canvas.text_width(word, CONNECTION_WORD_STYLE);
    if canvas.is_free(Rect { min: end - width, max: end }) {
        canvas.text(word, end, CONNECTION_WORD_STYLE);
    }
}

fn draw_speed(canvas: &mut Canvas, panel: Rect, rider: &Rider, info: &HudInfo) {
    let (speed, unit) = speed_in_unit(real(rider.speed()) * KMH_PER_METRE_A_SECOND, info.miles);
    let unboosted = if is_in_a_track(rider) { GOOD } else { PAPER };
    let style = SPEED_STYLE.colour(if rider.is(Flag::Boosting) { GOLD } else { unboosted });
    canvas.panel(panel, SHADE);
    canvas.reserve(panel);
    let figure = canvas.text(&speed.to_string(), panel.at(SPEED_END, 0.5), style);
    canvas.text(unit, figure.max + UNIT_OFFSET, UNIT_STYLE);
}

/// In the gate, the meter shows the pull instead. It is green while close racing fills it.
fn draw_boost_meter(canvas: &mut Canvas, meter: Rect, rider: &Rider, is_catching_up: bool) {
    let level = real(if rider.mode() == RiderMode::Gate { rider.load } else { rider.tricks.boost });
    canvas.panel(meter, SHADE);
    if level > MIN_METER_LEVEL {
        let at_rest = if is_catching_up { GOOD } else { GOLD };
        let colour = if rider.is(Flag::Boosting) { SIGNAL } else { at_rest };
        canvas.panel(meter.inset(METER_BORDER).left_part(level), colour.extend(1.0));
    }
}
