//! How high each row of a menu is, and how the rows of a column share the height that there is.

use super::list::List;
use super::{Anchor, MenuRow, attendees, cards, invite, logo, paragraph, route, table};
use crate::ui::LayoutSpace;
use glam::Vec2;

pub const ROW_GAP: f32 = 7.0;
pub const CHOICE_HEIGHT: f32 = 36.0;
const HEADING_HEIGHT: f32 = 40.0;
const FIGURE_HEIGHT: f32 = 62.0;
const PRIMARY_HEIGHT: f32 = 50.0;
const BUTTON_HEIGHT: f32 = 42.0;
const MEDALS_HEIGHT: f32 = 26.0;
const GOAL_HEIGHT: f32 = 24.0;
const FACT_HEIGHT: f32 = 25.0;
/// Beside a podium, these rows may be closed up to the height of their type.
const TIGHT_HEADING_HEIGHT: f32 = 27.0;
const TIGHT_FACT_HEIGHT: f32 = 14.0;
/// There, too, a row of buttons has only this share of its height, which leaves more for the table.
const PODIUM_BUTTON_SHARE: f32 = 0.86;
/// A trail map is no lower than this, and no higher than this share of its width.
pub const MIN_MAP_HEIGHT: f32 = 96.0;
pub const MAX_MAP_ASPECT: f32 = 1.4;

/// The heights that a row can be shown in.
#[derive(Clone, Copy)]
pub struct Extent {
    pub least: f32,
    pub wanted: f32,
}

/// The height of each row of a column that should fit in `room`. A row that is left out has none.
///
/// A trail map takes only what is spare. Where nothing is, single lines close up, then the lists, and then the notes
/// of a steady frame, unless it `scrolls`.
pub fn share(column: &[&MenuRow<()>], room: Vec2, anchor: Anchor, space: &LayoutSpace, scrolls: bool) -> Vec<f32> {
    let extents: Vec<Extent> = column.iter().map(|row| extent(row, room.x, anchor, space)).collect();
    let mut heights: Vec<f32> = extents.iter().map(|extent| extent.wanted).collect();
    let excess = total(&heights) - room.y;
    if excess <= 0.0 {
        let spare = -excess - ROW_GAP;
        if let Some(map) = column.iter().position(|row| matches!(row, MenuRow::TrailMap(_)))
            && spare >= MIN_MAP_HEIGHT
        {
            heights[map] = spare.min(room.x * MAX_MAP_ASPECT);
        }
        return heights;
    }
    for lists in [false, true] {
        let is_list = |row: &MenuRow<()>| matches!(row, MenuRow::Table(_) | MenuRow::Attendees { .. });
        let slack = |(row, extent): (&&MenuRow<()>, &Extent)| {
            if is_list(row) == lists { extent.wanted - extent.least } else { 0.0 }
        };
        let slacks: Vec<f32> = column.iter().zip(&extents).map(slack).collect();
        let tightness = ((total(&heights) - room.y) / slacks.iter().sum::<f32>().max(1.0)).clamp(0.0, 1.0);
        for (height, slack) in heights.iter_mut().zip(slacks) {
            *height -= slack * tightness;
        }
    }
    if matches!(anchor, Anchor::Steady { .. }) && !scrolls {
        squeeze_notes(column, &mut heights, room, space);
    }
    heights
}

fn total(heights: &[f32]) -> f32 {
    heights.iter().filter(|&&height| height > 0.0).map(|height| height + ROW_GAP).sum::<f32>() - ROW_GAP
}

/// Takes height from a column's notes, the lowest first, until the column fits in `room` or they are in their
/// smallest type. The lowest goes first because that moves the fewest rows.
fn squeeze_notes(column: &[&MenuRow<()>], heights: &mut [f32], room: Vec2, space: &LayoutSpace) {
    let mut excess = total(heights) - room.y;
    for (row, height) in column.iter().zip(heights).rev() {
        if let MenuRow::Note(text) = row
            && excess > 0.0
        {
            let given = (*height - paragraph::least_note_height(text, room.x, space)).clamp(0.0, excess);
            *height -= given;
            excess -= given;
        }
    }
}

fn extent(row: &MenuRow<()>, width: f32, anchor: Anchor, space: &LayoutSpace) -> Extent {
    let fixed = |height: f32| Extent { least: height, wanted: height };
    let button = |height: f32| fixed(if anchor == Anchor::Podium { height * PODIUM_BUTTON_SHARE } else { height });
    let tight_by_podium =
        |least: f32, wanted: f32| Extent { least: if anchor == Anchor::Podium { least } else { wanted }, wanted };
    match row {
        MenuRow::Logo => fixed(logo::height(width)),
        MenuRow::Heading(_) => tight_by_podium(TIGHT_HEADING_HEIGHT, HEADING_HEIGHT),
        MenuRow::Figure { .. } => fixed(FIGURE_HEIGHT),
        MenuRow::Note(text) => fixed(paragraph::note_height(text, width, space)),
        MenuRow::Link(address) => fixed(paragraph::link(address, width, space).height()),
        MenuRow::Status(_) => fixed(paragraph::STATUS_HEIGHT),
        MenuRow::Primary(..) => button(PRIMARY_HEIGHT),
        MenuRow::Buttons(_) | MenuRow::Banner(..) | MenuRow::Tools(..) => button(BUTTON_HEIGHT),
        MenuRow::Tabs(..) => button(CHOICE_HEIGHT),
        MenuRow::Choice { .. }
        | MenuRow::Field { .. }
        | MenuRow::Slider { .. }
        | MenuRow::Progress { .. }
        | MenuRow::Item(..)
        | MenuRow::Blank => fixed(CHOICE_HEIGHT),
        MenuRow::Cards(cards) => fixed(cards::height(cards.len())),
        MenuRow::Route(_) => fixed(route::HEIGHT),
        MenuRow::Goals(goals) => fixed(GOAL_HEIGHT * goals.len() as f32),
        MenuRow::Medals { .. } => fixed(MEDALS_HEIGHT),
        MenuRow::Attendees { riders, spectators } => attendees::extent(riders.len(), spectators.len(), width),
        MenuRow::Table(standings) => List::ordered(standings.len()).extent(width),
        MenuRow::Awards(awards) => table::awards_extent(awards.len()),
        MenuRow::Fact { .. } => tight_by_podium(TIGHT_FACT_HEIGHT, FACT_HEIGHT),
        MenuRow::Invite { .. } => fixed(invite::HEIGHT),
        MenuRow::TrailMap(_) => fixed(0.0),
    }
}
