//! The figures that are shown in every race: the clock, the speed, the boost meter and the connection's health.

use super::buttons::pause_rect;
use super::{HudInfo, SHADE, layout};
use crate::RaceView;
use crate::math::{fixed, real};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER, SIGNAL};
use crate::ui::{Align, Canvas, Rect, TextStyle, stopwatch};
use glam::Vec2;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Rider, Run};

const CLOCK_STYLE: TextStyle = TextStyle::bold(26.0).centred().max_width(100.0);

/// One metre a second in each unit.
const MILES_AN_HOUR: f32 = 2.236_94;
const KILOMETRES_AN_HOUR: f32 = 3.6;
/// A share of the way across the speedometer.
const SPEED_END: f32 = 0.62;
const SPEED_STYLE: TextStyle = TextStyle::bold(40.0).align(Align::Right);
const UNIT_STYLE: TextStyle = TextStyle::plain(15.0).colour(MIST);
/// From the end of the speed's baseline.
const UNIT_OFFSET: Vec2 = Vec2::new(4.0, -5.0);
const DRAFTING_STYLE: TextStyle = TextStyle::bold(16.0).colour(GOOD).align(Align::Right).outlined();
const DRAFTING_RISE: f32 = 13.0;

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

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) {
    let clock = layout::clock(area);
    canvas.panel(clock, SHADE);
    canvas.text(&clock_reading(view), clock.centre(), CLOCK_STYLE);

    if let Some((bars, word)) = &info.link {
        draw_connection(canvas, pause_rect(area).max + SIGNAL_BARS_OFFSET, *bars, word);
    }

    let rider = &view.race().riders()[view.focus];
    let speedometer = layout::speedometer(area);
    draw_speed(canvas, speedometer, rider, info);
    draw_boost_meter(canvas, layout::meter_under(speedometer), rider);
}

/// What the run is judged by: its score, its distance or its time.
fn clock_reading(view: &RaceView) -> String {
    let race = view.race();
    let run = &race.runs()[view.focus];
    if race.rules().avalanche {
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

fn draw_connection(canvas: &mut Canvas, foot: Vec2, bars: u8, word: &str) {
    let colour = match bars {
        0 | 1 => BAD,
        2 => GOLD,
        _ => GOOD,
    };
    for (index, height) in (0..).zip(SIGNAL_BAR_HEIGHTS) {
        let bar = Rect::new(foot.x + SIGNAL_BAR_PITCH * f32::from(index), foot.y - height, SIGNAL_BAR_WIDTH, height);
        canvas.fill(bar, if index < bars { colour.extend(1.0) } else { SHADE });
    }
    canvas.text(word, foot + CONNECTION_WORD_OFFSET, CONNECTION_WORD_STYLE);
}

fn draw_speed(canvas: &mut Canvas, panel: Rect, rider: &Rider, info: &HudInfo) {
    let (factor, unit) = if info.miles { (MILES_AN_HOUR, "mph") } else { (KILOMETRES_AN_HOUR, "km/h") };
    let style = SPEED_STYLE.colour(if rider.is(Flag::Boosting) { GOLD } else { PAPER });
    canvas.panel(panel, SHADE);
    let figure = canvas.text(&format!("{:.0}", real(rider.speed()) * factor), panel.at(SPEED_END, 0.5), style);
    canvas.text(unit, figure.max + UNIT_OFFSET, UNIT_STYLE);
    // With fingers, the Boost button is in this place.
    if rider.is(Flag::Drafting) && !info.touch {
        canvas.text("DRAFTING", panel.at(1.0, 0.0) - Vec2::Y * DRAFTING_RISE, DRAFTING_STYLE);
    }
}

/// In the gate, the meter shows the pull instead.
fn draw_boost_meter(canvas: &mut Canvas, meter: Rect, rider: &Rider) {
    let level = real(if rider.mode() == RiderMode::Gate { rider.load } else { rider.tricks.boost });
    canvas.panel(meter, SHADE);
    if level > MIN_METER_LEVEL {
        let colour = if rider.is(Flag::Boosting) { SIGNAL } else { GOLD };
        canvas.panel(meter.inset(METER_BORDER).left_part(level), colour.extend(1.0));
    }
}
