//! A line along the top of the HUD, with a mark for how far each rider has got.

use super::SHADE;
use crate::RaceView;
use crate::math::real;
use crate::palette::{GOLD, PAPER, WARNING, cloth};
use crate::ui::{Canvas, Rect, rgba};
use glam::{Vec2, Vec4};
use powderline_sim::{CHECKPOINTS, Fx, LookPart, Race};

/// From the line's middle down to the HUD's area.
const RISE: f32 = 10.5;
const MAX_LENGTH: f32 = 520.0;
const END_INDENT: f32 = 4.0;
const THICKNESS: f32 = 3.0;
const BORDER: f32 = 1.0;
const RIDDEN_COLOUR: Vec4 = rgba(PAPER, 0.95);
const CHECKPOINT_SIZE: Vec2 = Vec2::new(2.0, 7.0);
const END_SIZE: Vec2 = Vec2::new(4.0, 13.0);
/// A knockout's line runs from the avalanche to the leader, and spans at least this many metres.
const MIN_KNOCKOUT_METRES: f32 = 120.0;

const OWN_RADIUS: f32 = 4.5;
const OWN_BORDER: f32 = 2.0;
/// Rivals stand above and below the line by turns, so that a close pack can be told apart.
const RIVAL_SIZE: Vec2 = Vec2::new(3.0, 6.0);
const RIVAL_OFFSET: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, area: Rect, view: &RaceView) {
    let race = view.race();
    let Some((from, to)) = span(race) else { return };
    let length = (area.width() - 2.0 * END_INDENT).min(MAX_LENGTH);
    let line = Rect::from_centre(area.at(0.5, 0.0) - Vec2::Y * RISE, Vec2::new(length, THICKNESS));
    let point_at = |progress: Fx| line.at(((real(progress) - from) / (to - from)).clamp(0.0, 1.0), 0.5);
    let jacket = |seat: usize| cloth(view.riders[seat].look, LookPart::Jacket).extend(1.0);

    canvas.fill(line.outset(BORDER), SHADE);
    let own = point_at(race.runs()[view.focus].progress);
    canvas.fill(Rect { min: line.min, max: Vec2::new(own.x, line.max.y) }, RIDDEN_COLOUR);
    if race.rules().knockout {
        canvas.fill(Rect::from_centre(line.at(0.0, 0.5), END_SIZE), WARNING.extend(1.0));
    } else {
        for checkpoint in 1..CHECKPOINTS {
            let centre = line.at(checkpoint as f32 / CHECKPOINTS as f32, 0.5);
            canvas.fill(Rect::from_centre(centre, CHECKPOINT_SIZE), PAPER.extend(1.0));
        }
        canvas.fill(Rect::from_centre(line.at(1.0, 0.5), END_SIZE), GOLD.extend(1.0));
    }

    let is_shown = |seat: usize| seat != view.focus && !(race.rules().knockout && race.runs()[seat].ending().is_some());
    let rivals = (0..view.riders.len()).filter(|&seat| is_shown(seat));
    let rivals = rivals.map(|seat| (seat, race.runs()[seat].progress, jacket(seat)));
    let ghosts = view.ghosts.iter().enumerate().map(|(index, ghost)| (index, ghost.progress, ghost.colour.extend(1.0)));
    let mark = |(index, progress, colour): (usize, Fx, Vec4)| {
        let offset = if index % 2 == 0 { RIVAL_OFFSET } else { -RIVAL_OFFSET };
        (Rect::from_centre(point_at(progress) + Vec2::Y * offset, RIVAL_SIZE), colour)
    };
    let marks: Vec<(Rect, Vec4)> = rivals.chain(ghosts).map(mark).collect();
    // The borders all go first, or those of a pack would blot its colours out.
    for &(mark, _) in &marks {
        canvas.fill(mark.outset(BORDER), SHADE);
    }
    for &(mark, colour) in &marks {
        canvas.fill(mark, colour);
    }
    canvas.regular_polygon(own, Vec2::X * (OWN_RADIUS + OWN_BORDER + BORDER), 4, PAPER.extend(1.0));
    canvas.regular_polygon(own, Vec2::X * OWN_RADIUS, 4, jacket(view.focus));
}

/// The metres of progress at the line's two ends, in a race that has such a line.
fn span(race: &Race) -> Option<(f32, f32)> {
    if race.rules().finish {
        return Some((0.0, real(race.length())));
    }
    let front = real(race.avalanche().filter(|_| race.rules().knockout)?);
    let leader = real(race.runs().iter().map(|run| run.progress).max()?);
    Some((front, leader.max(front + MIN_KNOCKOUT_METRES)))
}
