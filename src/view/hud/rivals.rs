//! Where everybody else is: on the progress line, over their heads, and at the edge of the picture.

use super::SHADE;
use crate::math::{real, smoothstep};
use crate::palette::{GOLD, NIGHT, PAPER, SPECTRE, cloth};
use crate::ui::{Canvas, Rect, TextStyle, draw_badge, initial};
use crate::{RaceView, Scene};
use glam::Vec2;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::{Button, CHECKPOINTS, Fx, LookPart, MAX_RIDERS};

/// Riders out of the picture are marked within this many metres.
const NEARBY: f32 = 70.0;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView, scene: &Scene) {
    if view.race().rules().finish {
        draw_progress(canvas, area, view);
    }
    let racers = view.riders.iter().enumerate().filter(|&(seat, _)| seat != view.focus);
    let racers = racers.map(|(seat, entry)| (seat, entry, cloth(entry.look, LookPart::Jacket)));
    let ghosts = view.ghosts.iter().zip(MAX_RIDERS..).map(|(ghost, seat)| (seat, &ghost.setup, SPECTRE));
    let mut rivals: Vec<_> = racers.chain(ghosts.filter(|_| view.race().tick() > COUNTDOWN_TICKS + 60)).collect();
    // People before bots, and then the nearest: those who come first get the space.
    rivals.sort_by_key(|&(seat, entry, _)| (!entry.human, scene.locate_head(seat).from_camera.length() as u32));
    for (seat, character, jacket) in rivals {
        let crate::scene::HeadLocation { on_screen: spot, from_camera: offset } = scene.locate_head(seat);
        let colour = jacket.extend(1.0);
        match spot
            .map(|spot| spot * canvas.space.screen.max)
            .filter(|&spot| area.outset(-10.0).contains(spot) && offset.z > 3.0)
        {
            Some(head) => {
                canvas.regular_polygon(head - Vec2::Y * 4.0, Vec2::Y * 7.5, 3, NIGHT.extend(0.6));
                canvas.regular_polygon(head - Vec2::Y * 4.0, Vec2::Y * 5.5, 3, colour);
                let stand_in = character.human
                    && view.race().riders().get(seat).is_some_and(|rider| rider.held.holds(Button::Autopilot));
                let name = if stand_in { format!("{} (bot)", character.name) } else { character.name.to_string() };
                let style = TextStyle::plain(14.0)
                    .opacity(if character.human { 1.0 } else { smoothstep(offset.z, 60.0, 40.0) })
                    .centred()
                    .outlined();
                let label = Rect::from_centre(head - Vec2::Y * 18.0, Vec2::new(canvas.text_width(&name, style), 12.0));
                if style.colour.w > 0.0 && canvas.is_free(label) && area.contains(label.min) && area.contains(label.max)
                {
                    canvas.text(&name, label.at(0.5, 0.5), style);
                }
            }
            None if view.race().tick() > COUNTDOWN_TICKS && (offset.length() < NEARBY || character.human) => {
                // There is a gauge in each lower corner.
                let free = (0.5 - 145.0 / area.size().x).max(0.0);
                let across = 0.5 + (offset.x / (offset.z.abs() + 9.0) * 0.5).clamp(-free, free);
                let marker = Rect::from_centre(area.at(across, 1.0) - Vec2::Y * 15.0, Vec2::splat(20.0));
                if canvas.is_free(marker.outset(4.0)) {
                    draw_badge(canvas, marker, jacket, &initial(&character.name));
                    canvas.regular_polygon(marker.at(0.5, 1.0) + Vec2::Y * 4.0, Vec2::Y * 6.0, 3, colour);
                }
            }
            None => {}
        }
    }
}

/// A line down the left, as the run goes. Each rider's mark has its own shape as well as its colour.
fn draw_progress(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let line = Rect::new(area.min.x + 8.0, area.min.y + 100.0, 4.0, (area.size().y - 170.0).min(300.0));
    canvas.fill(line.outset(1.0), SHADE);
    for checkpoint in 1..=CHECKPOINTS {
        let (size, colour) =
            if checkpoint == CHECKPOINTS { (Vec2::new(16.0, 4.0), GOLD) } else { (Vec2::new(10.0, 2.0), PAPER) };
        canvas.fill(Rect::from_centre(line.at(0.5, checkpoint as f32 / CHECKPOINTS as f32), size), colour.extend(1.0));
    }
    let mark = |progress: Fx| line.at(0.5, (real(progress) / real(view.race().length())).clamp(0.0, 1.0));
    let along = |seat: usize| mark(view.race().runs()[seat].progress);
    for ghost in view.ghosts {
        canvas.disc(mark(ghost.progress) + Vec2::X * 11.0, 6.5, SHADE);
        canvas.disc(mark(ghost.progress) + Vec2::X * 11.0, 4.5, SPECTRE.extend(1.0));
    }
    canvas.fill(Rect { max: along(view.focus) + Vec2::X * 2.0, ..line }, PAPER.extend(0.95));
    for seat in (0..view.riders.len()).filter(|&seat| seat != view.focus).chain([view.focus]) {
        let own = seat == view.focus;
        let (sides, degrees) =
            [(16, 0.0), (3, 90.0), (4, 45.0), (4, 0.0), (5, -90.0), (3, -90.0), (6, 0.0), (3, 0.0)][seat];
        let point = Vec2::from_angle(f32::to_radians(degrees)) * if sides == 3 { 1.25 } else { 1.0 };
        let (at, size) =
            if own { (along(seat), 6.5) } else { (along(seat) + Vec2::X * (12.0 + 8.0 * (seat % 4) as f32), 4.5) };
        canvas.regular_polygon(at, point * (size + 2.0), sides, if own { PAPER.extend(1.0) } else { SHADE });
        canvas.regular_polygon(at, point * size, sides, cloth(view.riders[seat].look, LookPart::Jacket).extend(1.0));
    }
}
