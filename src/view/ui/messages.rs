//! Passing messages, stacked on panels in whichever part of the screen has room for all of them.

use super::{Canvas, LayoutSpace, MenuLayout, Rect, TextStyle, font, rgba};
use crate::palette::{GOLD, NIGHT};
use glam::{Vec2, Vec4};

/// The sizes that are tried in turn, as shares of the usual one.
const TEXT_SCALES: [f32; 3] = [1.0, 0.9, 0.8];
/// From one line to the next, in ems.
const LEADING: f32 = 1.2;
/// Between a panel's edge and its text, across and down.
const PADDING: Vec2 = Vec2::new(12.0, 5.0);
const PANEL_GAP: f32 = 3.0;

/// Between the stack and the edge of the screen, and between the stack and a menu at its side.
const SCREEN_MARGIN: f32 = 6.0;
const MENU_GAP: f32 = 10.0;
/// A stack above a menu may reach this far into the empty margin round it.
const MENU_MARGIN_USED: f32 = 15.0;
/// An area narrower than this would break every message into scraps.
const MIN_WIDTH: f32 = 120.0;
const OVER_MENU: MessageLook = MessageLook { text: TextStyle::plain(16.0).colour(NIGHT), panel: rgba(GOLD, 1.0) };

/// Messages that have been given their places, the first at the top.
#[derive(Default)]
pub struct MessageStack {
    panels: Vec<MessagePanel>,
}

#[derive(Clone, Copy)]
pub struct MessageLook {
    pub text: TextStyle,
    pub panel: Vec4,
}

/// A place for a stack, and the edge of it that the stack starts from.
#[derive(Clone, Copy)]
pub enum MessageArea {
    Hanging(Rect),
    Standing(Rect),
}

struct MessagePanel {
    rect: Rect,
    lines: Vec<String>,
    look: MessageLook,
}

impl MessageStack {
    /// Keeps clear of the `menu`: above it, beside it, below it, or in the part that it
    /// leaves in view. Where a small screen has no such room, the messages cover the top of the menu.
    pub fn beside_menu(messages: &[&str], menu: Option<&MenuLayout>, space: &LayoutSpace) -> Self {
        let screen = space.safe.inset(SCREEN_MARGIN);
        let clear_areas = match menu {
            Some(menu) => {
                let uncovered = space.to_units(menu.uncovered()).intersection(screen);
                areas_round(space.to_units(menu.bounds()), screen).into_iter().chain([uncovered]).collect()
            }
            None => vec![screen],
        };
        let fit = |area| Self::fit(messages, MessageArea::Hanging(area), OVER_MENU, space);
        let fitted = clear_areas.into_iter().find_map(fit);
        fitted.unwrap_or_else(|| Self::squeeze(messages, MessageArea::Hanging(screen), OVER_MENU, space))
    }

    /// The whole of every message in the largest type at which they fit in `area`, if there is one.
    pub fn fit(messages: &[&str], area: MessageArea, look: MessageLook, space: &LayoutSpace) -> Option<Self> {
        if messages.is_empty() {
            return Some(Self::default());
        }
        if area.rect().width() < MIN_WIDTH {
            return None;
        }
        let mut stacks =
            TEXT_SCALES.iter().map(|&scale| Self::new(messages, area, look.scaled(scale), usize::MAX, space));
        stacks.find(|stack| stack.height() <= area.rect().height())
    }

    /// Every message in the smallest type, with the longest cut short if they would still not fit in `area`.
    pub fn squeeze(messages: &[&str], area: MessageArea, look: MessageLook, space: &LayoutSpace) -> Self {
        let look = look.scaled(TEXT_SCALES[TEXT_SCALES.len() - 1]);
        let mut max_lines = (area.rect().height() / look.line_height()).max(1.0) as usize;
        loop {
            let stack = Self::new(messages, area, look, max_lines, space);
            if stack.height() <= area.rect().height() || max_lines == 1 {
                return stack;
            }
            max_lines -= 1;
        }
    }

    /// The rectangles that it covers.
    pub fn covers(&self) -> impl Iterator<Item = Rect> {
        self.panels.iter().map(|panel| panel.rect)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for MessagePanel { rect, lines, look } in &self.panels {
            canvas.panel(*rect, look.panel);
            for (index, line) in lines.iter().enumerate() {
                let depth = PADDING.y + look.line_height() * (index as f32 + 0.5);
                canvas.text(line, rect.at(0.5, 0.0) + Vec2::Y * depth, look.text.centred());
            }
        }
    }

    fn new(messages: &[&str], area: MessageArea, mut look: MessageLook, max_lines: usize, space: &LayoutSpace) -> Self {
        look.text = look.text.max_width(area.rect().width() - 2.0 * PADDING.x);
        let mut stack = Self::default();
        let mut pen = area.rect().at(0.5, 0.0);
        for message in messages {
            let mut lines = font::wrap(message, look.text, space.scale);
            font::limit_lines(&mut lines, max_lines);
            let widest = lines.iter().map(|line| font::measure(line, look.text, space.scale)).fold(0.0, f32::max);
            let text_size = Vec2::new(widest.min(look.text.max_width), look.line_height() * lines.len() as f32);
            let size = text_size + 2.0 * PADDING;
            let rect = Rect::from_corner(pen - Vec2::X * size.x / 2.0, size);
            pen.y = rect.max.y + PANEL_GAP;
            stack.panels.push(MessagePanel { rect, lines, look });
        }
        if let MessageArea::Standing(rect) = area {
            let drop = Vec2::Y * (rect.height() - stack.height());
            for panel in &mut stack.panels {
                panel.rect = panel.rect.translated(drop);
            }
        }
        stack
    }

    fn height(&self) -> f32 {
        match (self.panels.first(), self.panels.last()) {
            (Some(first), Some(last)) => last.rect.max.y - first.rect.min.y,
            _ => 0.0,
        }
    }
}

/// The parts of the screen above a menu, to its right and below it.
fn areas_round(menu: Rect, screen: Rect) -> [Rect; 3] {
    [
        Rect { min: screen.min, max: Vec2::new(screen.max.x, menu.min.y + MENU_MARGIN_USED) },
        Rect { min: Vec2::new(menu.max.x + MENU_GAP, screen.min.y), max: screen.max },
        Rect { min: Vec2::new(screen.min.x, menu.max.y + MENU_GAP), max: screen.max },
    ]
}

impl MessageLook {
    fn scaled(mut self, scale: f32) -> Self {
        self.text.size *= scale;
        self
    }

    fn line_height(&self) -> f32 {
        self.text.size * LEADING
    }
}

impl MessageArea {
    fn rect(self) -> Rect {
        match self {
            Self::Hanging(rect) | Self::Standing(rect) => rect,
        }
    }
}
