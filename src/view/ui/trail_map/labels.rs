//! The words on a trail map: its length and its drop, and a signpost for each landmark, down either side.

use super::pistes::draw_wipeout;
use super::projection::Projection;
use super::survey::{Landmark, Survey};
use crate::math::ascending;
use crate::palette::{NIGHT, PAPER, SIGNAL};
use crate::ui::painter::Painter;
use crate::ui::{Align, Canvas, Rect, TextStyle, rgba};
use glam::{Vec2, Vec4};

const MARGIN: f32 = 4.0;
const LENGTH_STYLE: TextStyle = TextStyle::bold(15.0).outlined();
const CAPTION_STYLE: TextStyle = TextStyle::plain(12.0).outlined();
/// From the top of the map to the middle of the captions, and to the first signpost.
const CAPTION_DROP: f32 = 11.0;
const FIRST_SIGN_DROP: f32 = 22.0;
/// From the end of the key's word to the middle of its mark.
const KEY_MARK_OFFSET: f32 = 10.0;

const SIGN_HEIGHT: f32 = 15.0;
const SIGN_PITCH: f32 = 17.0;
const SIGN_PADDING: f32 = 4.0;
/// The most of the map's width that a name may take.
const SIGN_SHARE: f32 = 0.3;
const SIGN_STYLE: TextStyle = TextStyle::plain(12.0).centred();
const SIGN_COLOUR: Vec4 = rgba(NIGHT, 0.88);
/// A fork's sign has a stripe of the bold way's colour.
const FORK_STRIPE_WIDTH: f32 = 3.0;
const LEADER_COLOUR: Vec4 = rgba(NIGHT, 0.55);
const LEADER_WIDTH: f32 = 1.0;
const DOT_RADIUS: f32 = 2.0;

struct Sign<'a> {
    landmark: &'a Landmark,
    /// The point of the run that it is about, in layout units.
    points_at: Vec2,
}

pub fn paint(painter: &mut Painter, survey: &Survey, projection: &Projection, has_wipeouts: bool) {
    let area = painter.frame.inset(MARGIN);
    let sign = |landmark| Sign { landmark, points_at: painter.point(projection.point(landmark.at)) };
    let forks_first = [true, false].map(|is_fork| survey.landmarks.iter().filter(move |it| it.is_fork == is_fork));
    let mut signs: Vec<Sign> = forks_first.into_iter().flatten().map(sign).collect();
    let canvas = &mut *painter.canvas;
    draw_captions(canvas, area, survey, has_wipeouts);

    // A map too low for every name keeps those of the forks, where there is a choice to be made.
    let column = Rect { min: area.min + Vec2::Y * (FIRST_SIGN_DROP - MARGIN), ..area };
    signs.truncate(2 * (column.height() / SIGN_PITCH) as usize);
    let depths: Vec<f32> = signs.iter().map(|sign| sign.points_at.y).collect();
    let signs: Vec<&Sign> = ascending(&depths).into_iter().map(|index| &signs[index]).collect();

    let mut sides = [Vec::new(), Vec::new()];
    for pair in signs.chunks(2) {
        let other_x = pair.get(1).map_or(area.centre().x, |other| other.points_at.x);
        let first_side = usize::from(pair[0].points_at.x > other_x);
        sides[first_side].push(pair[0]);
        sides[1 - first_side].extend(pair.get(1).copied());
    }
    for (across, signs) in [0.0, 1.0].into_iter().zip(sides) {
        for (sign, y) in signs.iter().zip(levels(&signs, column)) {
            sign.draw(canvas, column, across, y);
        }
    }
}

fn draw_captions(canvas: &mut Canvas, area: Rect, survey: &Survey, has_wipeouts: bool) {
    let level = Vec2::Y * (CAPTION_DROP - MARGIN);
    let length = format!("{}{:.1} KM", if survey.has_finish { "" } else { "FIRST " }, survey.metres / 1000.0);
    canvas.text(&length, area.min + level, LENGTH_STYLE);
    let right = area.at(1.0, 0.0) + level;
    if has_wipeouts {
        let word = canvas.text("wipeout", right, CAPTION_STYLE.align(Align::Right));
        draw_wipeout(canvas, word.at(0.0, 0.5) - Vec2::X * KEY_MARK_OFFSET);
    } else {
        canvas.text(&format!("{:.0} m drop", survey.drop_metres), right, CAPTION_STYLE.align(Align::Right));
    }
}

/// The middle of each sign of one side: level with what it points at, or as near as keeps them apart and in `column`.
fn levels(signs: &[&Sign], column: Rect) -> Vec<f32> {
    let mut highest = column.min.y + SIGN_HEIGHT / 2.0;
    let mut levels = Vec::new();
    for (index, sign) in signs.iter().enumerate() {
        let lowest = column.max.y - SIGN_HEIGHT / 2.0 - SIGN_PITCH * (signs.len() - 1 - index) as f32;
        let level = sign.points_at.y.max(highest).min(lowest);
        highest = level + SIGN_PITCH;
        levels.push(level);
    }
    levels
}

impl Sign<'_> {
    /// `across` is 0 at the left of `column` and 1 at its right.
    fn draw(&self, canvas: &mut Canvas, column: Rect, across: f32, y: f32) {
        let style = SIGN_STYLE.max_width(column.width() * SIGN_SHARE);
        let width = canvas.text_width(self.landmark.name, style).min(style.max_width) + 2.0 * SIGN_PADDING;
        let plate =
            Rect::new(column.min.x + (column.width() - width) * across, y - SIGN_HEIGHT / 2.0, width, SIGN_HEIGHT);
        let inner_end = plate.at(1.0 - across, 0.5);
        canvas.stroke(&[inner_end, self.points_at], LEADER_WIDTH, LEADER_COLOUR);
        canvas.disc(self.points_at, DOT_RADIUS + 1.0, NIGHT.extend(1.0));
        canvas.disc(self.points_at, DOT_RADIUS, PAPER.extend(1.0));
        canvas.fill(plate, SIGN_COLOUR);
        if self.landmark.is_fork {
            canvas.fill(Rect::from_centre(inner_end, Vec2::new(FORK_STRIPE_WIDTH, SIGN_HEIGHT)), SIGNAL.extend(1.0));
        }
        canvas.text(self.landmark.name, plate.centre(), style);
    }
}
