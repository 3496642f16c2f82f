//! What the HUD adds on a laned course: coins, the crowd's hype, and a warning before a corner.

use super::SHADE;
use crate::RaceView;
use crate::math::real;
use crate::palette::{BAD, GOLD, MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::Vec2;
use powderline_sim::tuning::MAX_CRATES;

/// The warning comes this many seconds before the brake is needed, which is about a reaction's worth.
const WARNING: f32 = 0.45;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let (race, seat) = (view.race(), view.focus);
    let (rider, run) = (&race.riders()[seat], &race.runs()[seat]);
    let panel = Rect::new(area.min.x + 7.0, area.max.y - 62.0, 118.0, 48.0);
    if race.rules().crowd {
        let hype = race.hype(seat);
        let (level, colour) =
            (real(hype.level), if hype.hush > 0 { MIST } else { GOLD.lerp(SIGNAL, real(hype.level)) });
        canvas.panel(panel, SHADE);
        canvas.panel(Rect { max: panel.at(level.max(0.02), 1.0), ..panel }, colour.extend(0.8));
        canvas.text(if hype.hush > 0 { "HUSH" } else { "HYPE" }, panel.at(0.08, 0.5), TextStyle::bold(16.0).outlined());
        canvas.text(
            &format!("{:.0}%", level * 100.0),
            panel.at(0.93, 0.5),
            TextStyle::bold(28.0).align(crate::ui::Align::Right).outlined(),
        );
        for slot in 0..MAX_CRATES {
            let pip = Rect::new(panel.min.x - 4.5 + 15.0 * slot as f32, panel.max.y + 3.0, 13.0, 11.0);
            canvas.panel(pip, if slot < rider.crates { GOLD.extend(1.0) } else { SHADE });
        }
    } else if let coins @ 1.. = view.ground.coins().len() {
        canvas.panel(panel, SHADE);
        canvas.disc(panel.at(0.19, 0.5), 12.0, GOLD.extend(1.0));
        canvas.fill(Rect::from_centre(panel.at(0.19, 0.5), Vec2::new(3.0, 12.0)), NIGHT.extend(0.35));
        let count = canvas.text(
            &run.coins().to_string(),
            panel.at(0.66, 0.5),
            TextStyle::bold(30.0).align(crate::ui::Align::Right).max_width(40.0),
        );
        canvas.text(
            &format!("/{coins}"),
            count.at(1.0, 1.0) + Vec2::new(3.0, -5.0),
            TextStyle::plain(15.0).colour(MIST),
        );
    }

    let ahead = run.progress + rider.speed() * crate::math::fixed(WARNING.into());
    if run.ending().is_none() && view.ground.lane(ahead).is_some_and(|lane| rider.speed() > lane.safe_speed) {
        let sign = Rect::from_centre(area.at(0.5, 0.44), Vec2::new(104.0, 34.0));
        if canvas.is_free(sign) {
            canvas.panel(sign, BAD.lerp(SIGNAL, 0.7).extend(0.92));
            canvas.text("BRAKE", sign.at(0.5, 0.5), TextStyle::bold(26.0).colour(PAPER).centred());
        }
    }
}
