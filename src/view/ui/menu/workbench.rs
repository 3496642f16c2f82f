//! The layout of a screen of tools round a picture that is worked on. Its parts depend on the screen alone, so
//! nothing that is chosen moves the picture, the map or the profile.

use super::layout::PlacedRow;
use super::target::side_by_side;
use super::{Anchor, Menu, MenuLayout, MenuRow, paragraph};
use crate::palette::{MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Icon, LayoutSpace, Rect, TextStyle, Viewport, rgba};
use glam::{Vec2, Vec4};

const MARGIN: f32 = 8.0;
const GAP: f32 = 6.0;
const TOOL_BAR_HEIGHT: f32 = 44.0;
const HINT_HEIGHT: f32 = 44.0;
/// The panel's height on an upright screen. On a wide one it has a share of the width, within these limits.
const PANEL_HEIGHT: f32 = 204.0;
const PANEL_SHARE: f32 = 0.42;
const PANEL_WIDTHS: [f32; 2] = [270.0, 336.0];
/// The profile has this share of the screen's height, within these limits.
const PROFILE_SHARE: f32 = 0.14;
const PROFILE_HEIGHTS: [f32; 2] = [50.0, 84.0];
const UPRIGHT_PROFILE_SHARE: f32 = 0.085;
/// The map's side, as a share of the picture's shorter one.
const MAP_SHARE: f32 = 0.27;
const VIEW_TOOL_SIDE: f32 = 34.0;
/// From one line of the panel to the next at most. A line of tools is so many times as high.
const LINE_PITCH: f32 = 51.0;
const TOOLS_LINES: f32 = 1.3;
const TABS_PITCH: f32 = 38.0;
/// This many choices or single buttons share a line.
const ABREAST: usize = 3;

const SHEET: Vec4 = rgba(NIGHT, 1.0);
const STRIPE_WIDTH: f32 = 3.0;
/// The sheets run this far off the screen, so that no gap shows at its edges.
const BLEED: f32 = 2.0;
const TOOL_STYLE: TextStyle = TextStyle::bold(12.5).centred();
const CELL_LABEL_STYLE: TextStyle = TextStyle::plain(12.0).colour(MIST).centred();
const CELL_VALUE_STYLE: TextStyle = TextStyle::bold(15.5).centred();
const ARROW_RADIUS: f32 = 5.5;
/// A choice that is narrower than this has its label over its value.
pub const NARROWEST_PLAIN_CHOICE: f32 = 160.0;

/// The parts of an [`Anchor::Workbench`], in layout units.
#[derive(Clone, Copy)]
pub struct Workbench {
    pub space: LayoutSpace,
    tool_bar: Rect,
    panel: Rect,
    /// The strip over the picture that says what to do.
    pub hint: Rect,
    pub picture: Rect,
    /// In a corner of the picture.
    pub map: Rect,
    /// The strip under the picture.
    pub profile: Rect,
}

impl Workbench {
    pub fn new(space: LayoutSpace) -> Self {
        let inside = space.safe.inset(MARGIN);
        let mut tool_bar = Rect::from_corner(inside.min, Vec2::new(inside.width(), TOOL_BAR_HEIGHT));
        let mut panel = inside;
        let mut rest = space.safe;
        let mut profile_share = PROFILE_SHARE;
        if space.is_wide() {
            panel.max.x = panel.min.x + (inside.width() * PANEL_SHARE).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
            panel.min.y = tool_bar.max.y + MARGIN;
            tool_bar.max.x = panel.max.x;
            rest.min.x = panel.max.x + MARGIN + STRIPE_WIDTH;
        } else {
            panel.min.y = panel.max.y - PANEL_HEIGHT.min(inside.height() * PANEL_SHARE);
            rest.min.y = tool_bar.max.y + GAP;
            rest.max.y = panel.min.y - MARGIN - STRIPE_WIDTH;
            profile_share = UPRIGHT_PROFILE_SHARE;
        }
        let profile_height = (space.safe.height() * profile_share).clamp(PROFILE_HEIGHTS[0], PROFILE_HEIGHTS[1]);
        let hint = Rect::from_corner(rest.min, Vec2::new(rest.width(), HINT_HEIGHT));
        let profile = Rect { min: rest.at(0.0, 1.0) - Vec2::Y * profile_height, max: rest.max };
        let picture = Rect { min: hint.at(0.0, 1.0), max: profile.at(1.0, 0.0) };
        let map_side = Vec2::splat(picture.size().min_element() * MAP_SHARE);
        let map = Rect::from_corner(picture.at(1.0, 0.0) + Vec2::new(-map_side.x - MARGIN, MARGIN), map_side);
        Self { space, tool_bar, panel, hint, picture, map, profile }
    }

    /// The first column is the tool bar, the hint, and then a row for each tool that stands on the picture. The second
    /// is the panel.
    pub(super) fn lay_out<'a>(menu: &'a Menu<()>, viewport: &Viewport) -> MenuLayout<'a> {
        let bench = Self::new(LayoutSpace::of(viewport));
        let mut rows = Vec::new();
        for (index, row) in menu.columns[0].iter().enumerate() {
            let rect = match row {
                _ if index == 0 => bench.tool_bar,
                MenuRow::Status(text) => {
                    let width = bench.hint.width() - 2.0 * MARGIN;
                    let height = paragraph::note_height(text, width, &bench.space).min(HINT_HEIGHT);
                    Rect::from_centre(bench.hint.centre(), Vec2::new(width, height))
                }
                _ => bench.view_tool(index - 2),
            };
            rows.push(PlacedRow { row, rect, pane: None });
        }
        bench.fill_panel(&menu.columns[1], &mut rows);
        let space = bench.space;
        MenuLayout { space, anchor: Anchor::Workbench, frame: space.screen, flank_width: None, rows, is_steady: true }
    }

    /// Covers all but the picture, and backs the tools that stand on that.
    pub fn draw_sheets(&self, canvas: &mut Canvas, view_tools: usize) {
        let screen = self.space.screen.outset(BLEED);
        let Rect { min, max } = self.picture;
        canvas.fill(Rect { min: screen.min, max: Vec2::new(screen.max.x, min.y) }, SHEET);
        canvas.fill(Rect { min: Vec2::new(screen.min.x, max.y), max: screen.max }, SHEET);
        let stripe = if self.space.is_wide() {
            canvas.fill(Rect { min: screen.min, max: Vec2::new(min.x, screen.max.y) }, SHEET);
            Rect::new(min.x - STRIPE_WIDTH, screen.min.y, STRIPE_WIDTH, screen.height())
        } else {
            Rect::new(screen.min.x, self.profile.max.y, screen.width(), STRIPE_WIDTH)
        };
        canvas.fill(stripe, SIGNAL.extend(1.0));
        for index in 0..view_tools {
            canvas.panel(self.view_tool(index), SHEET);
        }
    }

    fn view_tool(&self, index: usize) -> Rect {
        let corner = self.picture.min + MARGIN + Vec2::Y * (VIEW_TOOL_SIDE + GAP) * index as f32;
        Rect::from_corner(corner, Vec2::splat(VIEW_TOOL_SIDE))
    }

    /// The lines close up to fit, and the last stands on the panel's bottom.
    fn fill_panel<'a>(&self, column: &'a [MenuRow<()>], rows: &mut Vec<PlacedRow<'a>>) {
        let mut lines: Vec<&[MenuRow<()>]> = Vec::new();
        for run in column.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
            lines.extend(run.chunks(ABREAST));
        }
        let weight = |line: &[MenuRow<()>]| if matches!(line[0], MenuRow::Tools(..)) { TOOLS_LINES } else { 1.0 };
        // The first line keeps its height whatever follows it, so that tabs stay under the finger.
        let total: f32 = lines.iter().skip(1).map(|line| weight(line)).sum();
        let pitch = ((self.panel.height() + GAP - TABS_PITCH) / total).min(LINE_PITCH);
        let mut y = self.panel.min.y;
        for (index, line) in lines.iter().enumerate() {
            let height = if index == 0 { TABS_PITCH } else { pitch * weight(line) } - GAP;
            if index == lines.len() - 1 {
                y = self.panel.max.y - height;
            }
            let whole = Rect::new(self.panel.min.x, y, self.panel.width(), height);
            let places = side_by_side(whole, if is_cell(&line[0]) { ABREAST } else { 1 });
            rows.extend(line.iter().zip(places).map(|(row, rect)| PlacedRow { row, rect, pane: None }));
            y += height + GAP;
        }
    }
}

fn is_cell(row: &MenuRow<()>) -> bool {
    match row {
        MenuRow::Buttons(buttons) => buttons.len() == 1,
        _ => matches!(row, MenuRow::Choice { .. } | MenuRow::Blank),
    }
}

/// A tool that stands alone is too small for its label.
pub(super) fn draw_tools(
    canvas: &mut Canvas,
    row: Rect,
    tools: &[(String, ())],
    icons: &[Icon],
    chosen: Option<usize>,
) {
    for (index, rect) in side_by_side(row, tools.len()).enumerate() {
        let (label, ()) = &tools[index];
        if chosen == Some(index) {
            canvas.panel(rect, SIGNAL.extend(1.0));
        }
        if tools.len() == 1 {
            icons[index].draw(canvas, rect.centre(), rect.height() * 0.5, PAPER.extend(1.0));
            continue;
        }
        icons[index].draw(canvas, rect.at(0.5, 0.36), rect.height() * 0.42, PAPER.extend(1.0));
        canvas.text(&label.to_uppercase(), rect.at(0.5, 0.8), TOOL_STYLE.max_width(rect.width() - 2.0));
    }
}

pub(super) fn draw_narrow_choice(canvas: &mut Canvas, rect: Rect, label: &str, value: &str) {
    let width = rect.width() - 6.0 * ARROW_RADIUS;
    canvas.text(label, rect.at(0.5, 0.26), CELL_LABEL_STYLE.max_width(width));
    canvas.text(value, rect.at(0.5, 0.69), CELL_VALUE_STYLE.max_width(width));
    for side in [-1.0, 1.0] {
        let outwards = Vec2::X * side;
        let centre = rect.centre() + outwards * (rect.width() / 2.0 - 2.0 * ARROW_RADIUS);
        canvas.arrowhead(centre, outwards * ARROW_RADIUS, PAPER.extend(0.9));
    }
}
