//! The rows that run over several lines: notes, statuses and links.

use crate::palette::MIST;
use crate::ui::{Canvas, LayoutSpace, Rect, TextStyle, font};
use glam::Vec2;

pub const NOTE_STYLE: TextStyle = TextStyle::plain(16.0).colour(MIST);
const LINK_STYLE: TextStyle = TextStyle::plain(13.0);
/// From one line to the next, in ems.
const LEADING: f32 = 1.25;
const BOTTOM_PADDING: f32 = 2.0;
/// A note gets no more height than this, or the whole menu would be shrunk past reading to hold it.
const MAX_NOTE_LINES: usize = 24;
/// Two lines of a note.
pub const STATUS_HEIGHT: f32 = 2.0 * NOTE_STYLE.size * LEADING + BOTTOM_PADDING;
/// The sizes that a note tries in turn to fit its row. At the last, a status has room for a third line.
const NOTE_SIZES: [f32; 5] = [NOTE_STYLE.size, 14.5, 13.0, 12.0, SMALLEST_NOTE_SIZE];
const SMALLEST_NOTE_SIZE: f32 = 11.0;

/// Text that has been broken into lines.
pub struct Paragraph {
    lines: Vec<String>,
    style: TextStyle,
}

/// The height that a note asks for.
pub fn note_height(text: &str, width: f32, space: &LayoutSpace) -> f32 {
    let mut note = note_at_size(text, NOTE_STYLE.size, width, space);
    note.lines.truncate(MAX_NOTE_LINES);
    note.height()
}

/// The least height in which the whole of a note can be read.
pub fn least_note_height(text: &str, width: f32, space: &LayoutSpace) -> f32 {
    note_at_size(text, SMALLEST_NOTE_SIZE, width, space).height()
}

/// Sets a note in the largest type that keeps it within `rect`.
pub fn draw_note(canvas: &mut Canvas, rect: Rect, text: &str) {
    for size in NOTE_SIZES {
        let mut note = note_at_size(text, size, rect.width(), &canvas.space);
        let room_for_lines = (rect.height() / note.line_height()) as usize;
        if note.lines.len() <= room_for_lines || size == SMALLEST_NOTE_SIZE {
            font::limit_lines(&mut note.lines, room_for_lines);
            note.draw(canvas, rect);
            return;
        }
    }
}

pub fn link(address: &str, width: f32, space: &LayoutSpace) -> Paragraph {
    let style = LINK_STYLE.max_width(width);
    Paragraph { lines: font::wrap_anywhere(address, style, space.scale), style }
}

fn note_at_size(text: &str, size: f32, width: f32, space: &LayoutSpace) -> Paragraph {
    let style = TextStyle { size, ..NOTE_STYLE.max_width(width) };
    Paragraph { lines: font::wrap(text, style, space.scale), style }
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
