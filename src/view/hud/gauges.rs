//! The HUD's standing figures: place, gap, time, speed and boost.

use super::{HudInfo, SHADE, chase};
use crate::RaceView;
use crate::math::{fixed, real};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER, SIGNAL};
use crate::ui::{Canvas, Rect, TextStyle, ordinal, stopwatch};
use glam::{Vec2, Vec3};
use powderline_sim::Run;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::COUNTDOWN_TICKS;

/// The sign and the colour of a gap.
pub(super) fn gap_colour(ahead: bool) -> (char, Vec3) {
    if ahead { ('−', GOOD) } else { ('+', BAD) }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) {
    let (race, narrow) = (view.race(), area.size().x < 480.0);
    let pause = super::buttons::pause_rect(area);
    let running = fixed((view.clock() - f64::from(COUNTDOWN_TICKS)).max(0.0));
    let clock =
        Rect::from_centre(area.at(0.5, 0.0) + Vec2::new(if narrow { 26.0 } else { 0.0 }, 19.0), Vec2::new(112.0, 38.0));
    canvas.panel(clock, SHADE);
    let run = &race.runs()[view.focus];
    let figure = match race.rules() {
        rules if rules.avalanche => race.score(view.focus).to_string(),
        rules if !rules.finish => format!("{:.2} km", real(run.progress).max(0.0) / 1000.0),
        _ => stopwatch(Run::milliseconds(run.ending().map_or(running, |(_, time)| time))),
    };
    canvas.text(&figure, clock.at(0.5, 0.5), TextStyle::bold(26.0).centred().max_width(100.0));

    if race.riders().len() > 1 {
        draw_place(canvas, area, view);
    } else {
        chase::draw(canvas, area, view, info.goal.as_ref());
    }
    if let Some((bars, word)) = &info.link {
        let (corner, colour) =
            (pause.at(1.0, 1.0) + Vec2::new(-20.0, 20.0), [BAD, GOLD, GOOD][usize::from(*bars).clamp(1, 3) - 1]);
        for bar in 0..3 {
            let height = 5.0 + 4.0 * f32::from(bar);
            canvas.fill(
                Rect::new(corner.x + 6.0 * f32::from(bar), corner.y - height, 4.0, height),
                if bar < *bars { colour.extend(1.0) } else { SHADE },
            );
        }
        canvas.text(
            word,
            corner + Vec2::new(-5.0, -5.0),
            TextStyle::plain(13.0).align(crate::ui::Align::Right).outlined(),
        );
    }
    draw_speed(canvas, area, view, info);
}

fn draw_place(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let (race, standings) = (view.race(), view.race().standings());
    let place = standings.iter().position(|&seat| seat == view.focus).unwrap_or(0);
    let started = race.tick() > COUNTDOWN_TICKS + 30;
    let panel = Rect::new(area.min.x + 3.0, area.min.y, 100.0, 52.0);
    canvas.panel(panel, SHADE);
    let first = canvas.text(
        &if started { ordinal(place) } else { "–".into() },
        panel.at(0.68, 0.5),
        TextStyle::bold(40.0)
            .colour(if place == 0 && started { GOLD } else { PAPER })
            .align(crate::ui::Align::Right)
            .max_width(62.0),
    );
    canvas.text(
        &format!("/{}", standings.len()),
        first.at(1.0, 1.0) + Vec2::new(3.0, -6.0),
        TextStyle::bold(18.0).colour(MIST),
    );
    if !started {
        return;
    }
    // To the rider ahead or, from the lead, to the next.
    let other = standings[if place == 0 { 1 } else { place - 1 }];
    let (ours, theirs) = (race.runs()[view.focus], race.runs()[other]);
    let chaser = &race.riders()[if place == 0 { other } else { view.focus }];
    let gap = match (ours.finish(), theirs.finish()) {
        (Some(ours), Some(theirs)) => real(ours - theirs).abs() / 60.0,
        (None, None) => real(ours.progress - theirs.progress).abs() / real(chaser.speed()).max(18.0),
        _ => return,
    };
    let strip = Rect::new(panel.min.x - 4.0, panel.max.y + 3.0, 100.0, 22.0);
    canvas.panel(strip, SHADE);
    let (sign, colour) = gap_colour(place == 0);
    canvas.text(
        &format!("{sign}{gap:.1} s"),
        strip.at(0.5, 0.5),
        TextStyle::bold(16.0).colour(colour).centred().max_width(90.0),
    );
}

fn draw_speed(canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) {
    let rider = &view.race().riders()[view.focus];
    let (per_metre_a_second, unit) = if info.miles { (2.236_94, "mph") } else { (3.6, "km/h") };
    let panel = Rect::new(area.max.x - 121.0, area.max.y - 62.0, 118.0, 48.0);
    canvas.panel(panel, SHADE);
    let boosting = rider.is(Flag::Boosting);
    let figure = canvas.text(
        &format!("{:.0}", real(rider.speed()) * per_metre_a_second),
        panel.at(0.62, 0.5),
        TextStyle::bold(40.0).colour(if boosting { GOLD } else { PAPER }).align(crate::ui::Align::Right),
    );
    canvas.text(unit, figure.at(1.0, 1.0) + Vec2::new(4.0, -5.0), TextStyle::plain(15.0).colour(MIST));

    // In the gate the meter shows the pull.
    let level = real(if rider.mode() == RiderMode::Gate { rider.load } else { rider.tricks.boost });
    let meter = Rect::new(panel.min.x - 4.5, panel.max.y + 3.0, 118.0, 11.0);
    canvas.panel(meter, SHADE);
    if level > 0.02 {
        let inner = meter.outset(-2.0);
        canvas.panel(Rect { max: inner.at(level, 1.0), ..inner }, if boosting { SIGNAL } else { GOLD }.extend(1.0));
    }
    if rider.is(Flag::Drafting) && !info.touch {
        canvas.text(
            "DRAFTING",
            panel.at(1.0, 0.0) - Vec2::Y * 13.0,
            TextStyle::bold(16.0).colour(GOOD).align(crate::ui::Align::Right).outlined(),
        );
    }
}
