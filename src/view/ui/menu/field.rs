//! The text of a field that is being typed into: where each cluster of it lies, and its caret and its selection.

use super::controls::{FIELD_VALUE_WIDTH, VALUE_CENTRE, VALUE_STYLE};
use super::layout::PlacedRow;
use super::{Menu, MenuLayout, MenuRow};
use crate::palette::{GOLD, MIST};
use crate::ui::runs::line_ems;
use crate::ui::{Canvas, Rect, TextStyle, Viewport, rgba};
use glam::{Vec2, Vec4};
use powderline_ports::{TextEngine, clusters, is_right_to_left, isolated, reads_right_to_left};
use std::ops::Range;

const CARET_SIZE: Vec2 = Vec2::new(2.0, 19.0);
const SELECTION_COLOUR: Vec4 = rgba(MIST, 0.4);

/// Two places in a text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Where the selection began.
    pub anchor: usize,
    /// Where the typing is.
    pub caret: usize,
}

/// Gives the width of a line in ems.
type Measure<'a> = &'a mut dyn FnMut(&str) -> f32;

/// One cluster as it stands. Its sides are in layout units, and it starts at its right if it is read from there.
struct Cell {
    bytes: Range<usize>,
    start_x: f32,
    end_x: f32,
}

impl Selection {
    /// A caret, with nothing selected.
    pub fn at(place: usize) -> Self {
        Self { anchor: place, caret: place }
    }

    /// What is selected.
    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }
}

impl Menu<()> {
    /// The place in the value of the field that is being typed into that is nearest to `to`, if `from` is on that
    /// field. Both are in pixels.
    pub fn place_in_field(&self, viewport: &Viewport, from: Vec2, to: Vec2, engine: TextEngine) -> Option<usize> {
        let layout = MenuLayout::new(self, viewport);
        let (value, placed) = layout.typed_field()?;
        if !layout.space.to_pixels(placed.rect).contains(from) {
            return None;
        }
        let scale = layout.space.scale;
        let cells =
            cells(value, placed.rect, scale, &mut |line| line_ems(line, VALUE_STYLE.face, &mut { engine.measure }));
        let sides = cells.iter().flat_map(|cell| [(cell.bytes.start, cell.start_x), (cell.bytes.end, cell.end_x)]);
        let nearest = sides.min_by_key(|(_, x)| (x * scale - to.x).abs() as u32);
        Some(nearest.map_or(0, |(place, _)| place))
    }
}

impl MenuLayout<'_> {
    /// Draws over the field that is being typed into.
    pub fn draw_selection(&self, canvas: &mut Canvas, selection: Selection) {
        let Some((value, placed)) = self.typed_field() else { return };
        canvas.in_space(self.space, |canvas| {
            let cells =
                cells(value, placed.rect, self.space.scale, &mut |line| canvas.text_ems(line, VALUE_STYLE.face));
            let centre = placed.rect.at(VALUE_CENTRE, 0.5);
            let mut mark = |x: f32, width: f32, colour| {
                let rect = Rect::from_centre(centre.with_x(x), CARET_SIZE.with_x(width));
                canvas.fill(rect, colour);
            };
            for cell in cells.iter().filter(|cell| selection.range().contains(&cell.bytes.start)) {
                mark(cell.start_x.midpoint(cell.end_x), (cell.end_x - cell.start_x).abs(), SELECTION_COLOUR);
            }
            let before = cells.iter().rfind(|cell| cell.bytes.end <= selection.caret).map(|cell| cell.end_x);
            let caret_x = before.or(cells.first().map(|cell| cell.start_x)).unwrap_or(centre.x);
            mark(caret_x, CARET_SIZE.x, GOLD.extend(1.0));
        });
    }

    fn typed_field(&self) -> Option<(&str, &PlacedRow<'_>)> {
        self.rows.iter().find_map(|placed| match placed.row {
            MenuRow::Field { value, editing: true, .. } => Some((value.as_str(), placed)),
            _ => None,
        })
    }
}

/// Text that is being typed is never cut short. It is set as small as it must be.
pub(super) fn typing_style(ems: f32, row: Rect, scale: f32) -> TextStyle {
    let fitting_pixels = (row.width() * FIELD_VALUE_WIDTH * scale / ems.max(1.0)).floor();
    TextStyle { size: VALUE_STYLE.size.min(fitting_pixels / scale), ..VALUE_STYLE.colour(GOLD) }
}

/// The clusters of `value` in the order of reading. Each is as wide as it makes the text before it wider.
fn cells(value: &str, row: Rect, scale: f32, measure: Measure) -> Vec<Cell> {
    let isolate = isolated(value);
    let whole_ems = measure(&isolate);
    let units_per_em = typing_style(whole_ems, row, scale).pixels_per_em(scale) as f32 / scale;
    // Each beginning is measured in the font that the whole is set in.
    let opening = (isolate.len() - value.len()) / 2;
    let mut cells: Vec<Cell> = Vec::new();
    for cluster in clusters(value) {
        let (start, start_x) = cells.last().map_or((0, 0.0), |last| (last.bytes.end, last.end_x));
        let end = start + cluster.len();
        let end_x = measure(&isolate[..opening + end]).clamp(0.0, whole_ems) * units_per_em;
        cells.push(Cell { bytes: start..end, start_x, end_x: end_x.max(start_x) });
    }

    // Unicode's rule: each stretch at a level or above is turned round, from the highest level down.
    let levels = levels(value);
    for level in [2, 1] {
        let mut first = 0;
        for stretch in levels.chunk_by(|left, right| (*left >= level) == (*right >= level)) {
            if stretch[0] >= level {
                mirror(&mut cells[first..first + stretch.len()]);
            }
            first += stretch.len();
        }
    }
    let left = row.at(VALUE_CENTRE, 0.0).x - whole_ems * units_per_em / 2.0;
    for cell in &mut cells {
        cell.start_x += left;
        cell.end_x += left;
    }
    cells
}

fn mirror(cells: &mut [Cell]) {
    let sides = || cells.iter().flat_map(|cell| [cell.start_x, cell.end_x]);
    let sum_of_ends = sides().fold(f32::MAX, f32::min) + sides().fold(f32::MIN, f32::max);
    for cell in cells {
        cell.start_x = sum_of_ends - cell.start_x;
        cell.end_x = sum_of_ends - cell.end_x;
    }
}

/// Each cluster's embedding level, which is odd where it is read from right to left. This is Unicode's bidirectional
/// algorithm for letters, digits and what lies between them, which is all that a caret needs.
fn levels(text: &str) -> Vec<u8> {
    let base = u8::from(reads_right_to_left(text));
    let mut follows_right_to_left = base == 1;
    // Each with whether what stands beside it takes it for right-to-left.
    let mut known: Vec<Option<(u8, bool)>> = Vec::new();
    for first in clusters(text).filter_map(|cluster| cluster.chars().next()) {
        if first.is_alphabetic() {
            follows_right_to_left = is_right_to_left(first);
        }
        let level = match (first.is_alphabetic(), follows_right_to_left) {
            (true, true) => 1,
            (false, true) => 2,
            (_, false) => 2 * base,
        };
        known.push(first.is_alphanumeric().then_some((level, follows_right_to_left)));
    }
    let side = |neighbour: Option<&(u8, bool)>| neighbour.map_or(base == 1, |&(_, is_right_to_left)| is_right_to_left);
    let level = |index: usize| {
        let sides = [side(known[..index].iter().flatten().next_back()), side(known[index..].iter().flatten().next())];
        match (known[index], sides) {
            (Some((level, _)), _) => level,
            (None, [true, true]) => 1,
            (None, [false, false]) => 2 * base,
            (None, _) => base,
        }
    };
    (0..known.len()).map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clusters from left to right.
    fn seen(value: &str) -> String {
        let mut cells = cells(value, Rect::new(0.0, 0.0, 330.0, 30.0), 1.0, &mut |line| clusters(line).count() as f32);
        cells.sort_by(|left, right| (left.start_x + left.end_x).total_cmp(&(right.start_x + right.end_x)));
        cells.into_iter().map(|cell| &value[cell.bytes]).collect()
    }

    #[test]
    fn the_caret_finds_each_cluster_where_the_systems_text_engine_puts_it() {
        assert_eq!(seen("Ann 42!"), "Ann 42!");
        assert_eq!(seen("דנה 42!"), "!42 הנד");
        assert_eq!(seen("علي Al B"), "Al B يلع");
        assert_eq!(seen("Al علي 42!"), "Al 42 يلع!");
    }
}
