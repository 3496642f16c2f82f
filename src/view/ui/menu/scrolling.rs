//! A menu that is too long for the screen scrolls. Each column has a pane of its own, and the buttons that end the
//! menu stay in view beneath theirs.

use super::MenuLayout;
use super::heights::ROW_GAP;
use super::layout::MARGIN;
use crate::palette::{MIST, PAPER};
use crate::ui::{Canvas, Rect, rgba};
use glam::{Vec2, Vec4};

/// The buttons that end a menu stay in view unless they would take more than this share of its height.
const MAX_FOOTER_SHARE: f32 = 0.55;
/// A pane reaches this far above and below its rows, to show the ring round one that has the focus.
const RING_ROOM: f32 = 4.0;
/// Less than this out of view is not worth scrolling for.
const LEAST_OVERFLOW: f32 = 0.5;

const BAR_WIDTH: f32 = 4.0;
/// From the pane's right edge to the bar's left.
const BAR_INDENT: f32 = 8.0;
const TRACK_COLOUR: Vec4 = rgba(MIST, 0.2);
const THUMB_COLOUR: Vec4 = rgba(PAPER, 0.85);

/// The opening through which a column that scrolls is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pane {
    pub rect: Rect,
    /// How far the column has been scrolled, and how far it can be.
    pub offset: f32,
    pub range: f32,
}

impl Pane {
    /// The part of `rect` that is in view. If none is, that is a line along the nearer edge.
    pub fn clip(self, rect: Rect) -> Rect {
        let within = |point: Vec2| point.max(self.rect.min).min(self.rect.max);
        Rect { min: within(rect.min), max: within(rect.max) }
    }

    /// The nearest offset at which all of `rect` is in view.
    pub fn offset_to_show(self, rect: Rect) -> f32 {
        let hidden_below = (rect.max.y - self.rect.max.y).max(0.0);
        let hidden_above = (self.rect.min.y - rect.min.y).max(0.0);
        self.offset + hidden_below - hidden_above
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { rect: self.rect.scaled(scale), offset: self.offset * scale, range: self.range * scale }
    }

    pub fn draw_bar(self, canvas: &mut Canvas) {
        let track = Rect::new(self.rect.max.x - BAR_INDENT, self.rect.min.y, BAR_WIDTH, self.rect.height());
        let whole = track.height() + self.range;
        let [top, bottom] = [self.offset / whole, (self.offset + track.height()) / whole];
        canvas.fill(track, TRACK_COLOUR);
        canvas.fill(Rect { min: track.at(0.0, top), max: track.at(1.0, bottom) }, THUMB_COLOUR);
    }
}

impl MenuLayout<'_> {
    /// Cuts the frame off at `bottom`, and has each column that goes past it scrolled by `scroll` units.
    pub(super) fn confine(&mut self, bottom: f32, footer_length: usize, scroll: f32) {
        let has_room = self.frame.min.y < bottom;
        if self.frame.max.y <= bottom || !has_room {
            return;
        }
        self.frame.max.y = bottom;
        let body_length = self.rows.len() - self.pin_footer(footer_length);
        let (body, footer) = self.rows.split_at_mut(body_length);
        for column in body.chunk_by_mut(|above, below| above.rect.min.x == below.rect.min.x) {
            let last = column[column.len() - 1].rect;
            let own_footer = footer.first().filter(|first| first.rect.min.x == last.min.x);
            let end = own_footer.map_or(bottom, |first| first.rect.min.y - ROW_GAP - RING_ROOM);
            let range = last.max.y - end;
            if range < LEAST_OVERFLOW {
                continue;
            }
            let room = Vec2::new(MARGIN, RING_ROOM);
            let rect = Rect { min: Vec2::new(last.min.x, self.frame.min.y) - room, max: last.max.with_y(end) + room };
            let offset = scroll.min(range).max(0.0);
            for placed in column {
                placed.rect = placed.rect.translated(Vec2::NEG_Y * offset);
                placed.pane = Some(Pane { rect, offset, range });
            }
        }
    }

    /// Raises the last `length` rows into the frame, if they leave room for the rest. Returns how many stay there.
    fn pin_footer(&mut self, length: usize) -> usize {
        let start = self.rows.len() - length;
        let footer = &mut self.rows[start..];
        let (Some(first), Some(last)) = (footer.first(), footer.last()) else { return 0 };
        if last.rect.max.y - first.rect.min.y > self.frame.height() * MAX_FOOTER_SHARE {
            return 0;
        }
        let rise = (last.rect.max.y - self.frame.max.y).max(0.0);
        for placed in footer {
            placed.rect = placed.rect.translated(Vec2::NEG_Y * rise);
        }
        length
    }

    /// How many pixels the longest column can be scrolled by.
    pub(super) fn scroll_range(&self) -> f32 {
        let panes = self.rows.iter().filter_map(|placed| placed.pane);
        panes.fold(0.0, |longest, pane| pane.range.max(longest)) * self.space.scale
    }
}
