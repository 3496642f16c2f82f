//! Places a menu's rows on a screen of any size. Both drawing and hit-testing work from this one layout.

use super::heights::{self, CHOICE_HEIGHT, MAX_MAP_ASPECT, MIN_MAP_HEIGHT, ROW_GAP};
use super::scrolling::Pane;
use super::{Anchor, Menu, MenuRow, Target, Workbench, backdrop};
use crate::ui::viewport::SHORTEST_SIDE;
use crate::ui::{LayoutSpace, Rect, Viewport};
use glam::Vec2;

/// Between the rows and the edge of the screen or of their backdrop.
pub(super) const MARGIN: f32 = 16.0;
const COLUMN_GAP: f32 = 2.0 * MARGIN;
/// The width of a column on a wide screen, and the most that one may stretch to elsewhere.
const COLUMN_WIDTH: f32 = 330.0;
const MAX_COLUMN_WIDTH: f32 = 420.0;
/// On an upright screen, this much is left above the menu for a message.
const MESSAGE_HEIGHT: f32 = 40.0;
/// Beside a podium each column takes this share of the width, unless that is too narrow to read.
const FLANK_SHARE: f32 = 0.28;
const MIN_FLANK_WIDTH: f32 = 205.0;
/// On an upright screen, a podium has this share of the height.
const PODIUM_SHARE: f32 = 0.25;
/// The widths of a trail map that stands beside a menu.
const MIN_MAP_WIDTH: f32 = 180.0;
const MAX_MAP_WIDTH: f32 = 280.0;

/// The tallest steady frame for columns that stand side by side, in rows.
const MAX_SIDE_BY_SIDE_ROWS: u8 = 12;
/// A menu that does not fit is shrunk by this factor until it does. At `MIN_ZOOM` it scrolls instead.
const ZOOM_STEP: f32 = 0.95;
const MIN_ZOOM: f32 = 0.8;
/// A window with fewer pixels than any phone is a thumbnail, which shows the whole of a menu however small.
const MIN_THUMBNAIL_ZOOM: f32 = 0.1;
/// Columns that scroll are stacked, rather than be narrower than this.
const MIN_COLUMN_WIDTH: f32 = 250.0;
/// Allows for rounding when something is exactly as large as the room for it.
const FIT_TOLERANCE: f32 = 0.1;
/// Where a menu that stands aside is put, as shares of the spare width and height.
const ASIDE_WIDE: Vec2 = Vec2::new(0.07, 0.5);
const ASIDE_UPRIGHT: Vec2 = Vec2::new(0.5, 0.97);

/// A menu as it stands on one screen. It knows nothing of actions, or it would be compiled again for every screen.
pub struct MenuLayout<'a> {
    /// The units of all the rest, which are smaller than usual where the menu would not otherwise fit.
    pub(super) space: LayoutSpace,
    pub(super) anchor: Anchor,
    /// The box round all the columns.
    pub(super) frame: Rect,
    /// The width of each of the two columns that stand to either side of a podium, if there are such.
    pub(super) flank_width: Option<f32>,
    pub(super) rows: Vec<PlacedRow<'a>>,
    /// Whether the frame has the height that the anchor asks for, rather than that of the rows.
    pub(super) is_steady: bool,
}

pub(super) struct PlacedRow<'a> {
    pub row: &'a MenuRow<()>,
    pub rect: Rect,
    /// What it is seen through, if it scrolls.
    pub pane: Option<Pane>,
}

impl<'a> MenuLayout<'a> {
    pub fn new(menu: &'a Menu<()>, viewport: &Viewport) -> Self {
        if menu.anchor == Anchor::Workbench {
            return Workbench::lay_out(menu, viewport);
        }
        let columns: Vec<Vec<&MenuRow<()>>> = menu.columns.iter().map(|column| column.iter().collect()).collect();
        let as_given = Self::fitted(&columns, menu.anchor, viewport);
        let Some(&map) = columns.iter().flatten().find(|row| is_map(row)) else { return as_given };
        let mut columns = columns.clone();
        for column in &mut columns {
            column.retain(|row| !is_map(row));
        }
        if as_given.flank_width.is_some() {
            // A short table leaves more room under it than the other column has.
            columns[0].push(map);
            let under_table = Self::fitted(&columns, menu.anchor, viewport);
            return if under_table.map_height() >= as_given.map_height() { under_table } else { as_given };
        }
        if as_given.map_height() > 0.0 && !as_given.space.is_wide() {
            return as_given;
        }
        let mut beside = Self::fitted(&columns, menu.anchor, viewport);
        let Some(rect) = beside.room_for_map() else { return as_given };
        beside.rows.push(PlacedRow { row: map, rect, pane: None });
        beside
    }

    /// What the menu's columns take up, with their margin, in pixels.
    pub fn bounds(&self) -> Rect {
        self.space.to_pixels(self.frame.outset(MARGIN))
    }

    /// The part of the picture that the menu leaves in view, in pixels.
    pub fn uncovered(&self) -> Rect {
        let mut clear = backdrop::uncovered(self);
        let stands_apart = |placed: &&PlacedRow| placed.pane.is_none() && !placed.rect.overlaps(self.frame);
        for &PlacedRow { row, rect, .. } in self.rows.iter().filter(stands_apart) {
            if matches!(row, MenuRow::Logo) {
                clear.min.y = rect.centre().y;
            } else if self.space.is_wide() {
                clear.max.x = rect.min.x.max(clear.min.x);
            }
        }
        self.space.to_pixels(clear)
    }

    pub(super) fn targets(&self) -> Vec<Target<()>> {
        let mut targets = Vec::new();
        for placed in &self.rows {
            let pane = placed.pane.map(|pane| pane.scaled(self.space.scale));
            for target in Target::of_row(placed.row, placed.rect) {
                targets.push(Target { rect: self.space.to_pixels(target.pressable_area()), pane, ..target });
            }
        }
        targets
    }

    fn map_height(&self) -> f32 {
        self.rows.iter().find(|placed| is_map(placed.row)).map_or(0.0, |map| map.rect.height())
    }

    /// The columns, as large as they fit.
    fn fitted(columns: &[Vec<&'a MenuRow<()>>], anchor: Anchor, viewport: &Viewport) -> Self {
        let full_size = LayoutSpace::of(viewport);
        let columns = if full_size.is_wide() { columns.to_vec() } else { vec![columns.concat()] };
        let least_zoom = least_zoom(viewport);
        let mut zoom = 1.0;
        while zoom >= least_zoom {
            let area = available_area(anchor, &full_size).scaled(1.0 / zoom);
            let mut layout = Self::at_origin(&columns, anchor, full_size.zoomed(zoom), area.size(), false);
            let spare = area.size() - layout.frame.size();
            if spare.min_element() >= -FIT_TOLERANCE {
                layout.translate(area.min + spare * alignment(anchor, &full_size));
                layout.raise_logo();
                return layout;
            }
            zoom *= ZOOM_STEP;
        }
        let area = available_area(anchor, &full_size).scaled(1.0 / least_zoom);
        let columns = if half_width(area.width()) < MIN_COLUMN_WIDTH { vec![columns.concat()] } else { columns };
        let mut layout = Self::at_origin(&columns, anchor, full_size.zoomed(least_zoom), area.size(), true);
        layout
            .translate(area.min + (area.size() - layout.frame.size()).max(Vec2::ZERO) * alignment(anchor, &full_size));
        let footer_length = columns.last().map_or(0, |column| footer_length(column));
        layout.confine(area.max.y, footer_length, viewport.scroll / layout.space.scale);
        layout
    }

    /// A menu that `scrolls` keeps within the width that is `available`, and its steady frame within the height.
    fn at_origin(
        columns: &[Vec<&'a MenuRow<()>>],
        anchor: Anchor,
        space: LayoutSpace,
        available: Vec2,
        scrolls: bool,
    ) -> Self {
        let has_flanks = anchor == Anchor::Podium && columns.len() == 2;
        let mut width = column_width(anchor, &space, available.x, columns.len());
        let mut steady_height = steady_height(anchor, columns.len());
        if scrolls {
            width = width.min(if columns.len() > 1 { half_width(available.x) } else { available.x });
            steady_height = steady_height.map(|height| height.min(available.y));
        }
        let mut pitch = width + COLUMN_GAP;
        if has_flanks {
            width = (available.x * FLANK_SHARE).clamp(MIN_FLANK_WIDTH, COLUMN_WIDTH);
            pitch = (available.x - width).max(width + COLUMN_GAP);
        }
        let room = Vec2::new(width, steady_height.unwrap_or(available.y));
        let flank_width = has_flanks.then_some(width);
        let mut layout =
            Self { space, anchor, frame: Rect::default(), flank_width, rows: Vec::new(), is_steady: false };
        for (index, column) in columns.iter().enumerate() {
            let heights = heights::share(column, room, anchor, &space, scrolls);
            layout.push_column(column, &heights, index as f32 * pitch, width);
        }
        let footer_length = columns.last().map_or(0, |column| footer_length(column));
        if let Some(height) = steady_height {
            let fills_screen = scrolls && height >= available.y;
            layout.is_steady = fills_screen || layout.frame.max.y <= height + FIT_TOLERANCE;
            layout.stretch(height, footer_length);
        } else if has_flanks {
            layout.stretch(0.0, footer_length);
        }
        layout
    }

    fn push_column(&mut self, column: &[&'a MenuRow<()>], heights: &[f32], x: f32, width: f32) {
        let mut y = 0.0;
        for (&row, &height) in column.iter().zip(heights).filter(|(_, height)| **height > 0.0) {
            let rect = Rect::new(x, y, width, height);
            y = rect.max.y + ROW_GAP;
            self.frame.max = self.frame.max.max(rect.max);
            self.rows.push(PlacedRow { row, rect, pane: None });
        }
    }

    /// Makes the frame `height` high if the rows allow it, and stands the last `footer_length` rows on its bottom.
    fn stretch(&mut self, height: f32, footer_length: usize) {
        if self.frame.max.y <= height + FIT_TOLERANCE {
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

    /// On an upright screen, a logo that heads the menu stands at the top instead, and the picture shows under it.
    fn raise_logo(&mut self) {
        if let [logo, next, ..] = &mut self.rows[..]
            && matches!(logo.row, MenuRow::Logo)
            && !self.space.is_wide()
        {
            logo.rect = logo.rect.translated(Vec2::Y * (self.space.safe.min.y + MARGIN - logo.rect.min.y));
            self.frame.min.y = next.rect.min.y;
        }
    }

    /// In the lower right corner of a wide screen, or above the menu on an upright one.
    fn room_for_map(&self) -> Option<Rect> {
        let clear = backdrop::uncovered(self).intersection(self.space.safe).inset(MARGIN);
        let width = clear.width().min(if self.space.is_wide() { MAX_MAP_WIDTH } else { self.frame.width() });
        let size = Vec2::new(width, clear.height().min(width * MAX_MAP_ASPECT));
        let is_aside = matches!(self.anchor, Anchor::Aside | Anchor::Steady { .. });
        let fits = is_aside && size.x >= MIN_MAP_WIDTH && size.y >= MIN_MAP_HEIGHT;
        let right = if self.space.is_wide() { clear.max.x } else { self.frame.max.x };
        let corner = Vec2::new(right, clear.max.y);
        fits.then_some(Rect { min: corner - size, max: corner })
    }
}

fn is_map(row: &MenuRow<()>) -> bool {
    matches!(row, MenuRow::TrailMap(_))
}

/// How far a menu may be shrunk before it scrolls. For a player who has zoomed in, that is less, or not at all.
fn least_zoom(viewport: &Viewport) -> f32 {
    if viewport.size.min_element() < SHORTEST_SIDE {
        return MIN_THUMBNAIL_ZOOM;
    }
    (MIN_ZOOM * viewport.zoom.max(1.0)).min(1.0)
}

/// The width of each of two columns that fill `width`.
fn half_width(width: f32) -> f32 {
    (width - COLUMN_GAP) / 2.0
}

fn available_area(anchor: Anchor, space: &LayoutSpace) -> Rect {
    let mut area = space.safe.inset(MARGIN);
    if !space.is_wide() && anchor == Anchor::Podium {
        area.min.y = space.safe.at(0.0, PODIUM_SHARE).y + backdrop::PADDING;
    } else if !space.is_wide() && anchor != Anchor::Head {
        area.min.y += MESSAGE_HEIGHT;
    }
    area
}

/// The shares of the spare width and height that go to the left of the menu and above it.
fn alignment(anchor: Anchor, space: &LayoutSpace) -> Vec2 {
    match anchor {
        Anchor::Aside | Anchor::Steady { .. } | Anchor::Podium if space.is_wide() => ASIDE_WIDE,
        Anchor::Aside | Anchor::Steady { .. } | Anchor::Podium => ASIDE_UPRIGHT,
        Anchor::Middle | Anchor::Workbench => Vec2::splat(0.5),
        Anchor::Head => Vec2::new(0.5, 0.0),
    }
}

fn column_width(anchor: Anchor, space: &LayoutSpace, available_width: f32, columns: usize) -> f32 {
    if !space.is_wide() {
        available_width.min(MAX_COLUMN_WIDTH)
    } else if anchor == Anchor::Head {
        ((available_width + COLUMN_GAP) / columns.max(2) as f32 - COLUMN_GAP).min(MAX_COLUMN_WIDTH)
    } else {
        COLUMN_WIDTH
    }
}

fn steady_height(anchor: Anchor, columns: usize) -> Option<f32> {
    let Anchor::Steady { rows } = anchor else { return None };
    let rows = if columns > 1 { rows.min(MAX_SIDE_BY_SIDE_ROWS) } else { rows };
    Some(f32::from(rows) * (CHOICE_HEIGHT + ROW_GAP))
}

/// How many rows of buttons end a column.
fn footer_length(column: &[&MenuRow<()>]) -> usize {
    column.iter().rev().take_while(|row| matches!(row, MenuRow::Primary(..) | MenuRow::Buttons(_))).count()
}
