//! The rows that run over several lines: notes, statuses and links.

use crate::palette::MIST;
use crate::ui::{Canvas, LayoutSpace, Rect, TextStyle, font};
use glam::Vec2;

pub const NOTE_STYLE: TextStyle = TextStyle::plain(16.0).colour(MIST);
const LINK_STYLE: TextStyle = TextStyle::plain(13.0);
/// From one line to the next, in ems.
const LEADING: f32 = 1.25;
const BOTTOM_PADDING: f32 = 2.0;
/// A note with more lines than this is cut short, since the whole menu would be shrunk past reading to hold it.
const MAX_NOTE_LINES: usize = 24;
/// Two lines of a note.
pub const STATUS_HEIGHT: f32 = 2.0 * NOTE_STYLE.size * LEADING + BOTTOM_PADDING;
/// The sizes that a status tries in turn. The last has room for a third line.
const STATUS_SIZES: [f32; 5] = [NOTE_STYLE.size, 14.5, 13.0, 12.0, 11.0];

/// Text that has been broken into lines.
pub struct Paragraph {
    lines: Vec<String>,
    style: TextStyle,
}

pub fn note(text: &str, width: f32, space: &LayoutSpace) -> Paragraph {
    let style = NOTE_STYLE.max_width(width);
    let mut lines = font::wrap(text, style, space.scale);
    font::limit_lines(&mut lines, MAX_NOTE_LINES);
    Paragraph { lines, style }
}

pub fn link(address: &str, width: f32, space: &LayoutSpace) -> Paragraph {
    let style = LINK_STYLE.max_width(width);
    Paragraph { lines: font::wrap_anywhere(address, style, space.scale), style }
}

/// A note in the largest type that keeps it within [`STATUS_HEIGHT`].
pub fn status(text: &str, width: f32, space: &LayoutSpace) -> Paragraph {
    let mut style = NOTE_STYLE.max_width(width);
    let mut lines = Vec::new();
    let mut room_for_lines = 0;
    for size in STATUS_SIZES {
        style.size = size;
        lines = font::wrap(text, style, space.scale);
        room_for_lines = (STATUS_HEIGHT / (size * LEADING)) as usize;
        if lines.len() <= room_for_lines {
            break;
        }
    }
    font::limit_lines(&mut lines, room_for_lines);
    Paragraph { lines, style }
}

impl Paragraph {
    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.line_height() + BOTTOM_PADDING
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        for (index, line) in self.lines.iter().enumerate() {
            canvas.text(line, rect.min + Vec2::Y * self.line_height() * (index as f32 + 0.5), self.style);
        }
    }

    fn line_height(&self) -> f32 {
        self.style.size * LEADING
    }
}
