//! A wide button with a star, a name and a line about it.

use crate::palette::{GOLD, MIST, NIGHT, PAPER};
use crate::ui::goal_list::fill_star;
use crate::ui::{Align, Canvas, Rect, TextStyle};
use glam::Vec2;

const STAR_RADIUS: f32 = 12.0;
const PADDING: f32 = 12.0;
const LABEL_STYLE: TextStyle = TextStyle::bold(24.0);
const DETAIL_STYLE: TextStyle = TextStyle::plain(15.0).align(Align::Right);

#[derive(Clone, Debug)]
pub struct Banner {
    pub label: String,
    pub detail: String,
    /// Whether it is gold, to draw the eye.
    pub is_lit: bool,
}

impl Banner {
    /// Its plate is there already.
    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let [star, ink, faint_ink] = if self.is_lit { [NIGHT; 3] } else { [GOLD, PAPER, MIST] };
        if self.is_lit {
            canvas.panel(rect, GOLD.extend(1.0));
        }
        let centre = rect.at(0.0, 0.5) + Vec2::X * (PADDING + STAR_RADIUS);
        fill_star(canvas, centre, STAR_RADIUS, star);
        let start = centre + Vec2::X * (STAR_RADIUS + PADDING / 2.0);
        let label = canvas.text(&self.label.to_uppercase(), start, LABEL_STYLE.colour(ink));
        let end = rect.at(1.0, 0.5) - Vec2::X * PADDING;
        canvas.text(&self.detail, end, DETAIL_STYLE.colour(faint_ink).max_width(end.x - label.max.x - PADDING));
    }
}
