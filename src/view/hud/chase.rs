//! What a lone rider is up against: a ghost, a medal's time, or the avalanche.

use super::gauges::{gap_colour, shade};
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER};
use crate::ui::{Canvas, Rect, Type};
use glam::Vec2;
use powderline_sim::tuning::{AVALANCHE_LEAD, COUNTDOWN_TICKS};

/// Snow blows over the picture from when the avalanche is this many metres behind.
const LOOMING: f32 = 26.0;

/// Metres from the avalanche's front to the followed rider, if there is one.
fn lead(stage: &RaceView) -> Option<f32> {
    stage.race().avalanche().map(|front| real(stage.race().runs()[stage.focus].progress - front))
}

/// The avalanche's cloud, which creeps in from the edges and clears once it has passed.
pub(super) fn draw_whiteout(ink: &mut Canvas, stage: &RaceView) {
    let Some(lead) = lead(stage) else { return };
    let depth = smoothstep(lead, LOOMING, -6.0) * smoothstep(lead, -34.0, -20.0);
    if depth > 0.0 {
        ink.vignette(0.5 * depth.powi(2) + 0.14, PAPER.extend((depth * 2.0).min(1.0)));
    }
}

pub(super) fn draw(ink: &mut Canvas, room: Rect, stage: &RaceView, goal: Option<&(String, String)>) {
    let mut top = room.min.y;
    let mut gauge = |ink: &mut Canvas, label: &str, value: &str, colour| {
        let panel = Rect::new(room.min.x + 3.0, top, 100.0, 42.0);
        ink.panel(panel, shade());
        ink.text(&label.to_uppercase(), panel.at(0.52, 0.24), Type::plain(12.0).colour(MIST).align(0.5).within(86.0));
        ink.text(value, panel.at(0.48, 0.66), Type::bold(22.0).colour(colour).align(0.5).within(86.0));
        top = panel.max.y + 4.0;
        panel
    };
    let (race, run) = (stage.race(), &stage.race().runs()[stage.focus]);
    if let Some(lead) = lead(stage) {
        let share = (lead / real(AVALANCHE_LEAD.1)).clamp(0.0, 1.0);
        let colour = if lead < LOOMING {
            BAD
        } else if share < 0.7 {
            GOLD
        } else {
            GOOD
        };
        let panel = gauge(ink, "Avalanche", &format!("{:.0} m", lead.max(0.0)), colour);
        ink.fill(
            Rect { min: panel.at(0.0, 1.0) - Vec2::Y * 3.0, max: panel.at(share * 0.96, 1.0) },
            colour.extend(1.0),
        );
    } else if let Some(ghost) = stage.ghosts.first() {
        let seconds = match (run.finish(), ghost.result.finish()) {
            _ if race.tick() < COUNTDOWN_TICKS => 0.0,
            (Some(ours), Some(theirs)) => real(ours) / 60.0 - theirs as f32 / 1000.0,
            _ => real(ghost.progress - run.progress) / real(race.riders()[stage.focus].speed()).max(18.0),
        };
        let (sign, colour) = gap_colour(seconds <= 0.0);
        gauge(ink, ghost.setup.name.as_str(), &format!("{sign}{:.1} s", seconds.abs()), colour);
    }
    if let Some((label, value)) = goal {
        gauge(ink, label, value, PAPER);
    }
}
