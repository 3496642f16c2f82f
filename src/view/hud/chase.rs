//! What a lone rider is up against: a ghost, a medal's time, or the avalanche.

use super::{SHADE, gauges::gap_colour};
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::Vec2;
use powderline_sim::tuning::{AVALANCHE_LEAD, COUNTDOWN_TICKS};

/// Snow blows over the picture from when the avalanche is this many metres behind.
const LOOMING: f32 = 26.0;

/// Metres from the avalanche's front to the followed rider, if there is one.
fn lead(view: &RaceView) -> Option<f32> {
    view.race().avalanche().map(|front| real(view.race().runs()[view.focus].progress - front))
}

/// The avalanche's cloud, which creeps in from the edges and clears once it has passed.
pub(super) fn draw_whiteout(canvas: &mut Canvas, view: &RaceView) {
    let Some(lead) = lead(view) else { return };
    let depth = smoothstep(lead, LOOMING, -6.0) * smoothstep(lead, -34.0, -20.0);
    if depth > 0.0 {
        canvas.vignette(0.5 * depth.powi(2) + 0.14, PAPER.extend((depth * 2.0).min(1.0)));
    }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, goal: Option<&(String, String)>) {
    let mut top = area.min.y;
    let mut gauge = |canvas: &mut Canvas, label: &str, value: &str, colour| {
        let panel = Rect::new(area.min.x + 3.0, top, 100.0, 42.0);
        canvas.panel(panel, SHADE);
        canvas.text(
            &label.to_uppercase(),
            panel.at(0.52, 0.24),
            TextStyle::plain(12.0).colour(MIST).centred().max_width(86.0),
        );
        canvas.text(value, panel.at(0.48, 0.66), TextStyle::bold(22.0).colour(colour).centred().max_width(86.0));
        top = panel.max.y + 4.0;
        panel
    };
    let (race, run) = (view.race(), &view.race().runs()[view.focus]);
    if let Some(lead) = lead(view) {
        let share = (lead / real(AVALANCHE_LEAD.1)).clamp(0.0, 1.0);
        let colour = if lead < LOOMING {
            BAD
        } else if share < 0.7 {
            GOLD
        } else {
            GOOD
        };
        let panel = gauge(canvas, "Avalanche", &format!("{:.0} m", lead.max(0.0)), colour);
        canvas.fill(
            Rect { min: panel.at(0.0, 1.0) - Vec2::Y * 3.0, max: panel.at(share * 0.96, 1.0) },
            colour.extend(1.0),
        );
    } else if let Some(ghost) = view.ghosts.first() {
        let seconds = match (run.finish(), ghost.result.finish()) {
            _ if race.tick() < COUNTDOWN_TICKS => 0.0,
            (Some(ours), Some(theirs)) => real(ours) / 60.0 - theirs as f32 / 1000.0,
            _ => real(ghost.progress - run.progress) / real(race.riders()[view.focus].speed()).max(18.0),
        };
        let (sign, colour) = gap_colour(seconds <= 0.0);
        gauge(canvas, ghost.setup.name.as_str(), &format!("{sign}{:.1} s", seconds.abs()), colour);
    }
    if let Some((label, value)) = goal {
        gauge(canvas, label, value, PAPER);
    }
}
