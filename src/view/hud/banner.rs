//! A headline, with perhaps some detail beneath it, set straight on the picture in whatever width there is.

use crate::ui::{Canvas, LayoutSpace, Rect, TextStyle, measure, wrap};
use glam::{Vec2, Vec3};

/// From one line to the next, in ems.
const LEADING: f32 = 1.0;
const DETAIL_SIZE_SHARE: f32 = 0.62;
const MIN_DETAIL_SIZE: f32 = 13.0;
/// A headline is no larger than this share of the width, so that its longest word fits.
const MAX_SIZE_SHARE: f32 = 0.18;
/// It is set on one line if that takes no less than this share of its size.
const MIN_ONE_LINE_SHARE: f32 = 0.8;

pub struct Banner {
    headline: String,
    detail: String,
    colour: Vec3,
}

/// A banner that has been broken into lines.
pub struct SetBanner {
    lines: Vec<(String, TextStyle)>,
    pub size: Vec2,
}

impl Banner {
    pub fn new(headline: &str, colour: Vec3) -> Self {
        Self { headline: headline.to_uppercase(), detail: String::new(), colour }
    }

    pub fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn set(&self, text_size: f32, max_width: f32, space: &LayoutSpace) -> SetBanner {
        let style = |size: f32| TextStyle::bold(size.floor()).centred().outlined().max_width(max_width);
        let mut size = text_size.min(max_width * MAX_SIZE_SHARE);
        let one_line_share = max_width / measure(&self.headline, style(size), space.scale);
        if (MIN_ONE_LINE_SHARE..1.0).contains(&one_line_share) {
            size = size * one_line_share - 1.0;
        }
        let headline = (&self.headline, style(size).colour(self.colour));
        let detail = (&self.detail, style((size * DETAIL_SIZE_SHARE).max(MIN_DETAIL_SIZE)));
        let mut set = SetBanner { lines: Vec::new(), size: Vec2::ZERO };
        for (text, style) in [headline, detail].into_iter().filter(|(text, _)| !text.is_empty()) {
            for line in wrap(text, style, space.scale) {
                set.size.x = set.size.x.max(measure(&line, style, space.scale).min(max_width));
                set.size.y += style.size * LEADING;
                set.lines.push((line, style));
            }
        }
        set
    }
}

impl SetBanner {
    /// `zoom` shrinks each line about its own middle.
    pub fn draw(&self, canvas: &mut Canvas, spot: Rect, zoom: f32) {
        let mut top = spot.at(0.5, 0.0);
        for (line, style) in &self.lines {
            let pitch = Vec2::Y * style.size * LEADING;
            canvas.text(line, top + pitch / 2.0, style.zoom(zoom));
            top += pitch;
        }
    }
}
