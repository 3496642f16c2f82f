//! Places a menu's rows on a screen of any size. Both drawing and hit-testing work from this one layout.

use super::{Anchor, Menu, MenuRow, Target, invite, logo, paragraph, people};
use crate::ui::{LayoutSpace, Rect, Viewport};
use glam::Vec2;

pub(super) const ROW_GAP: f32 = 7.0;
/// Between the rows and the edge of the screen or of their backdrop.
pub(super) const MARGIN: f32 = 16.0;
const COLUMN_GAP: f32 = 2.0 * MARGIN;
/// The width of a column on a wide screen, and the most that one may stretch to elsewhere.
const COLUMN_WIDTH: f32 = 330.0;
const MAX_COLUMN_WIDTH: f32 = 420.0;
/// On an upright screen, this much is left above the menu for a message.
const MESSAGE_HEIGHT: f32 = 40.0;

const HEADING_HEIGHT: f32 = 40.0;
const FIGURE_HEIGHT: f32 = 62.0;
const PRIMARY_HEIGHT: f32 = 50.0;
const BUTTON_HEIGHT: f32 = 42.0;
const CHOICE_HEIGHT: f32 = 36.0;
const MEDALS_HEIGHT: f32 = 26.0;
const FACT_HEIGHT: f32 = 25.0;

/// The tallest steady frame for columns that stand side by side, in rows.
const MAX_SIDE_BY_SIDE_ROWS: u8 = 12;
/// A menu that does not fit is shrunk by this factor until it does, or reaches `MIN_ZOOM`.
const ZOOM_STEP: f32 = 0.95;
const MIN_ZOOM: f32 = 0.1;
/// Allows for rounding when something is exactly as large as the room for it.
const FIT_TOLERANCE: f32 = 0.1;
/// Where a menu that stands aside is put, as shares of the spare width and height.
const ASIDE_WIDE: Vec2 = Vec2::new(0.07, 0.5);
const ASIDE_UPRIGHT: Vec2 = Vec2::new(0.5, 0.97);

/// A menu as it stands on one screen.
pub struct MenuLayout<'a, A> {
    /// The units of all the rest, which are smaller than usual where the menu would not otherwise fit.
    pub(super) space: LayoutSpace,
    pub(super) anchor: Anchor,
    /// The box round all the rows.
    pub(super) frame: Rect,
    pub(super) rows: Vec<PlacedRow<'a, A>>,
    /// Whether the frame has the height that the anchor asks for, rather than that of the rows.
    pub(super) is_steady: bool,
}

pub(super) struct PlacedRow<'a, A> {
    pub row: &'a MenuRow<A>,
    pub rect: Rect,
}

impl<'a, A: Clone> MenuLayout<'a, A> {
    pub fn new(menu: &'a Menu<A>, viewport: &Viewport) -> Self {
        let full_size = LayoutSpace::of(viewport);
        let mut zoom = 1.0;
        loop {
            let area = available_area(menu.anchor, &full_size).scaled(1.0 / zoom);
            let mut layout = Self::at_origin(menu, full_size.zoomed(zoom), area.width());
            let spare = area.size() - layout.frame.size();
            if spare.min_element() >= -FIT_TOLERANCE || zoom < MIN_ZOOM {
                layout.translate(area.min + spare * alignment(menu.anchor, &full_size));
                return layout;
            }
            zoom *= ZOOM_STEP;
        }
    }

    /// What the menu takes up, with its margin, in pixels.
    pub fn bounds(&self) -> Rect {
        self.space.to_pixels(self.frame.outset(MARGIN))
    }

    pub(super) fn targets(&self) -> Vec<Target<A>> {
        let drawn = self.rows.iter().flat_map(|placed| Target::of_row(placed.row, placed.rect));
        drawn.map(|target| Target { rect: self.space.to_pixels(target.pressable_area()), ..target }).collect()
    }

    fn at_origin(menu: &'a Menu<A>, space: LayoutSpace, available_width: f32) -> Self {
        let columns: Vec<Vec<&MenuRow<A>>> = if space.is_wide() {
            menu.columns.iter().map(|column| column.iter().collect()).collect()
        } else {
            vec![menu.columns.iter().flatten().collect()]
        };
        let width = column_width(menu.anchor, &space, available_width);
        let steady_height = steady_height(menu.anchor, columns.len());
        let mut layout =
            Self { space, anchor: menu.anchor, frame: Rect::default(), rows: Vec::new(), is_steady: false };
        for (index, column) in columns.iter().enumerate() {
            let mut heights: Vec<f32> = column.iter().map(|row| row_height(row, width, &space)).collect();
            if let Some(limit) = steady_height {
                squeeze_notes(column, &mut heights, Vec2::new(width, limit), &space);
            }
            layout.push_column(column, &heights, index as f32 * (width + COLUMN_GAP), width);
        }
        if let Some(height) = steady_height {
            layout.stretch(height, columns.last().map_or(0, |column| footer_length(column)));
        }
        layout
    }

    fn push_column(&mut self, column: &[&'a MenuRow<A>], heights: &[f32], x: f32, width: f32) {
        let mut y = 0.0;
        for (&row, &height) in column.iter().zip(heights) {
            let rect = Rect::new(x, y, width, height);
            y = rect.max.y + ROW_GAP;
            self.frame.max = self.frame.max.max(rect.max);
            self.rows.push(PlacedRow { row, rect });
        }
    }

    /// Makes the frame `height` high if the rows allow it, and stands the last `footer_length` rows on its bottom.
    fn stretch(&mut self, height: f32, footer_length: usize) {
        self.is_steady = self.frame.max.y <= height + FIT_TOLERANCE;
        if self.is_steady {
            self.frame.max.y = height;
        }
        let slack = self.rows.last().map_or(0.0, |last| self.frame.max.y - last.rect.max.y);
        for placed in self.rows.iter_mut().rev().take(footer_length) {
            placed.rect = placed.rect.translated(Vec2::Y * slack);
        }
    }

    fn translate(&mut self, offset: Vec2) {
        self.frame = self.frame.translated(offset);
        for placed in &mut self.rows {
            placed.rect = placed.rect.translated(offset);
        }
    }
}

fn available_area(anchor: Anchor, space: &LayoutSpace) -> Rect {
    let mut area = space.safe.inset(MARGIN);
    if !space.is_wide() && anchor != Anchor::Head {
        area.min.y += MESSAGE_HEIGHT;
    }
    area
}

/// The shares of the spare width and height that go to the left of the menu and above it.
fn alignment(anchor: Anchor, space: &LayoutSpace) -> Vec2 {
    match anchor {
        Anchor::Aside | Anchor::Steady { .. } if space.is_wide() => ASIDE_WIDE,
        Anchor::Aside | Anchor::Steady { .. } => ASIDE_UPRIGHT,
        Anchor::Middle => Vec2::splat(0.5),
        Anchor::Head => Vec2::new(0.5, 0.0),
    }
}

fn column_width(anchor: Anchor, space: &LayoutSpace, available_width: f32) -> f32 {
    if !space.is_wide() {
        available_width.min(MAX_COLUMN_WIDTH)
    } else if anchor == Anchor::Head {
        ((available_width - COLUMN_GAP) / 2.0).min(MAX_COLUMN_WIDTH)
    } else {
        COLUMN_WIDTH
    }
}

fn steady_height(anchor: Anchor, columns: usize) -> Option<f32> {
    let Anchor::Steady { rows } = anchor else { return None };
    let rows = if columns > 1 { rows.min(MAX_SIDE_BY_SIDE_ROWS) } else { rows };
    Some(f32::from(rows) * (CHOICE_HEIGHT + ROW_GAP))
}

/// Takes height from a column's notes, the lowest first, until the column fits in `size` or they are in their
/// smallest type. The lowest goes first because that moves the fewest rows.
fn squeeze_notes<A>(column: &[&MenuRow<A>], heights: &mut [f32], size: Vec2, space: &LayoutSpace) {
    let mut excess = heights.iter().map(|height| height + ROW_GAP).sum::<f32>() - ROW_GAP - size.y;
    for (row, height) in column.iter().zip(heights).rev() {
        if let MenuRow::Note(text) = row
            && excess > 0.0
        {
            let given = (*height - paragraph::least_note_height(text, size.x, space)).clamp(0.0, excess);
            *height -= given;
            excess -= given;
        }
    }
}

/// How many rows of buttons end a column.
fn footer_length<A>(column: &[&MenuRow<A>]) -> usize {
    column.iter().rev().take_while(|row| matches!(row, MenuRow::Primary(..) | MenuRow::Buttons(_))).count()
}

fn row_height<A>(row: &MenuRow<A>, width: f32, space: &LayoutSpace) -> f32 {
    match row {
        MenuRow::Logo => logo::height(width),
        MenuRow::Heading(_) => HEADING_HEIGHT,
        MenuRow::Figure { .. } => FIGURE_HEIGHT,
        MenuRow::Note(text) => paragraph::note_height(text, width, space),
        MenuRow::Link(address) => paragraph::link(address, width, space).height(),
        MenuRow::Status(_) => paragraph::STATUS_HEIGHT,
        MenuRow::Primary(..) => PRIMARY_HEIGHT,
        MenuRow::Buttons(_) => BUTTON_HEIGHT,
        MenuRow::Choice { .. }
        | MenuRow::Field { .. }
        | MenuRow::Tabs(..)
        | MenuRow::Slider { .. }
        | MenuRow::Progress { .. }
        | MenuRow::Item(..)
        | MenuRow::Blank => CHOICE_HEIGHT,
        MenuRow::Medals { .. } => MEDALS_HEIGHT,
        MenuRow::Person(_) => people::PERSON_HEIGHT,
        MenuRow::Roster(people) => people::roster_height(people, space),
        MenuRow::Fact { .. } => FACT_HEIGHT,
        MenuRow::Invite { .. } => invite::HEIGHT,
    }
}
