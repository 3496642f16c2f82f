//! The HUD's standing figures: place, gap, time, speed and boost.

use super::{Buttons, HudInfo, chase};
use crate::RaceView;
use crate::math::{fixed, real};
use crate::palette::{BAD, GOLD, GOOD, MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Rect, Type, ordinal, stopwatch};
use glam::{Vec2, Vec3, Vec4};
use powderline_sim::Run;
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::COUNTDOWN_TICKS;

pub(super) fn shade() -> Vec4 {
    NIGHT.extend(0.66)
}

/// The sign and the colour of a gap.
pub(super) fn gap_colour(ahead: bool) -> (char, Vec3) {
    if ahead { ('−', GOOD) } else { ('+', BAD) }
}

pub(super) fn draw(ink: &mut Canvas, room: Rect, stage: &RaceView, extras: &HudInfo) -> Buttons {
    let (race, narrow) = (stage.race(), room.size().x < 480.0);
    let pause = Rect::new(room.max.x - 40.0, room.min.y, 38.0, 38.0);
    let restart = Rect::new(pause.min.x, pause.max.y + 16.0, 38.0, 38.0);
    if extras.can_pause {
        ink.panel(pause, shade());
        for x in [-4.5, 4.5] {
            ink.panel(Rect::around(pause.at(0.5, 0.5) + Vec2::X * x, Vec2::new(5.0, 16.0)), PAPER.extend(1.0));
        }
    }
    if extras.can_restart {
        ink.panel(restart, shade());
        ink.fill(Rect::around(restart.at(0.5, 0.5) - Vec2::X * 7.0, Vec2::new(3.0, 16.0)), PAPER.extend(1.0));
        ink.token(restart.at(0.5, 0.5) + Vec2::X * 4.0, Vec2::X * -9.0, 3, PAPER.extend(1.0));
    }

    let running = fixed((stage.clock() - f64::from(COUNTDOWN_TICKS)).max(0.0));
    let clock =
        Rect::around(room.at(0.5, 0.0) + Vec2::new(if narrow { 26.0 } else { 0.0 }, 19.0), Vec2::new(112.0, 38.0));
    ink.panel(clock, shade());
    let run = &race.runs()[stage.focus];
    let figure = match race.rules() {
        rules if rules.avalanche => race.score(stage.focus).to_string(),
        rules if !rules.finish => format!("{:.2} km", real(run.progress).max(0.0) / 1000.0),
        _ => stopwatch(Run::milliseconds(run.ending().map_or(running, |(_, time)| time))),
    };
    ink.text(&figure, clock.at(0.5, 0.5), Type::bold(26.0).align(0.5).within(100.0));

    if race.riders().len() > 1 {
        draw_place(ink, room, stage);
    } else {
        chase::draw(ink, room, stage, extras.goal.as_ref());
    }
    if let Some((bars, word)) = &extras.link {
        let (corner, colour) =
            (pause.at(1.0, 1.0) + Vec2::new(-20.0, 20.0), [BAD, GOLD, GOOD][usize::from(*bars).clamp(1, 3) - 1]);
        for bar in 0..3 {
            let height = 5.0 + 4.0 * f32::from(bar);
            ink.fill(
                Rect::new(corner.x + 6.0 * f32::from(bar), corner.y - height, 4.0, height),
                if bar < *bars { colour.extend(1.0) } else { shade() },
            );
        }
        ink.text(word, corner + Vec2::new(-5.0, -5.0), Type::plain(13.0).align(1.0).edged());
    }
    let boost = draw_speed(ink, room, stage, extras);
    if let Some((centre, finger)) = extras.stick {
        ink.disc(centre / ink.scale, 52.0, NIGHT.extend(0.22));
        ink.disc(centre / ink.scale + ((finger - centre) / ink.scale).clamp_length_max(52.0), 22.0, PAPER.extend(0.7));
    }
    let target = |rect: Rect, shown: bool| if shown { rect.grown(8.0) } else { Rect::default() };
    Buttons { pause: target(pause, extras.can_pause), restart: target(restart, extras.can_restart), boost }
}

fn draw_place(ink: &mut Canvas, room: Rect, stage: &RaceView) {
    let (race, standings) = (stage.race(), stage.race().standings());
    let place = standings.iter().position(|&seat| seat == stage.focus).unwrap_or(0);
    let started = race.tick() > COUNTDOWN_TICKS + 30;
    let panel = Rect::new(room.min.x + 3.0, room.min.y, 100.0, 52.0);
    ink.panel(panel, shade());
    let first = ink.text(
        &if started { ordinal(place) } else { "–".into() },
        panel.at(0.68, 0.5),
        Type::bold(40.0).colour(if place == 0 && started { GOLD } else { PAPER }).align(1.0).within(62.0),
    );
    ink.text(
        &format!("/{}", standings.len()),
        first.at(1.0, 1.0) + Vec2::new(3.0, -6.0),
        Type::bold(18.0).colour(MIST),
    );
    if !started {
        return;
    }
    // To the rider ahead or, from the lead, to the next.
    let other = standings[if place == 0 { 1 } else { place - 1 }];
    let (ours, theirs) = (race.runs()[stage.focus], race.runs()[other]);
    let chaser = &race.riders()[if place == 0 { other } else { stage.focus }];
    let gap = match (ours.finish(), theirs.finish()) {
        (Some(ours), Some(theirs)) => real(ours - theirs).abs() / 60.0,
        (None, None) => real(ours.progress - theirs.progress).abs() / real(chaser.speed()).max(18.0),
        _ => return,
    };
    let strip = Rect::new(panel.min.x - 4.0, panel.max.y + 3.0, 100.0, 22.0);
    ink.panel(strip, shade());
    let (sign, colour) = gap_colour(place == 0);
    ink.text(&format!("{sign}{gap:.1} s"), strip.at(0.5, 0.5), Type::bold(16.0).colour(colour).align(0.5).within(90.0));
}

/// Returns the boost button, for fingers.
fn draw_speed(ink: &mut Canvas, room: Rect, stage: &RaceView, extras: &HudInfo) -> Rect {
    let rider = &stage.race().riders()[stage.focus];
    let (per_metre_a_second, unit) = if extras.miles { (2.236_94, "mph") } else { (3.6, "km/h") };
    let panel = Rect::new(room.max.x - 121.0, room.max.y - 62.0, 118.0, 48.0);
    ink.panel(panel, shade());
    let boosting = rider.is(Flag::Boosting);
    let figure = ink.text(
        &format!("{:.0}", real(rider.speed()) * per_metre_a_second),
        panel.at(0.62, 0.5),
        Type::bold(40.0).colour(if boosting { GOLD } else { PAPER }).align(1.0),
    );
    ink.text(unit, figure.at(1.0, 1.0) + Vec2::new(4.0, -5.0), Type::plain(15.0).colour(MIST));

    // In the gate the meter shows the pull.
    let level = real(if rider.mode() == RiderMode::Gate { rider.load } else { rider.tricks.boost });
    let meter = Rect::new(panel.min.x - 4.5, panel.max.y + 3.0, 118.0, 11.0);
    ink.panel(meter, shade());
    if level > 0.02 {
        let inner = meter.grown(-2.0);
        ink.panel(Rect { max: inner.at(level, 1.0), ..inner }, if boosting { SIGNAL } else { GOLD }.extend(1.0));
    }
    if rider.is(Flag::Drafting) && !extras.touch {
        ink.text("DRAFTING", panel.at(1.0, 0.0) - Vec2::Y * 13.0, Type::bold(16.0).colour(GOOD).align(1.0).edged());
    }
    if !extras.touch {
        return Rect::default();
    }
    let (middle, ready) = (panel.at(0.6, 0.0) - Vec2::Y * 44.0, rider.tricks.boost > powderline_sim::Fx::ZERO);
    ink.disc(middle, 34.0, if ready { GOLD.extend(0.9) } else { NIGHT.extend(0.35) });
    ink.text("BOOST", middle, Type::bold(17.0).colour(if ready { NIGHT } else { PAPER }).align(0.5));
    Rect::around(middle, Vec2::splat(84.0))
}
