//! How high each row of a menu is, and how the rows of a column share the height that there is.

use super::{Anchor, MenuRow, attendees, cards, invite, list, logo, paragraph, table};
use crate::ui::LayoutSpace;
use glam::Vec2;

pub const ROW_GAP: f32 = 7.0;
pub const CHOICE_HEIGHT: f32 = 36.0;
const HEADING_HEIGHT: f32 = 40.0;
const FIGURE_HEIGHT: f32 = 62.0;
const PRIMARY_HEIGHT: f32 = 50.0;
const BUTTON_HEIGHT: f32 = 42.0;
const MEDALS_HEIGHT: f32 = 26.0;
const FACT_HEIGHT: f32 = 25.0;
/// Beside a podium, these rows may be closed up to the height of their type.
const TIGHT_HEADING_HEIGHT: f32 = 27.0;
const TIGHT_FACT_HEIGHT: f32 = 12.0;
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
/// A trail map takes only what is spare. Where nothing is, the lists close up, and then the notes of a steady frame.
pub fn share<A>(column: &[&MenuRow<A>], room: Vec2, anchor: Anchor, space: &LayoutSpace) -> Vec<f32> {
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
    let slack: f32 = extents.iter().map(|extent| extent.wanted - extent.least).sum();
    let tightness = (excess / slack).min(1.0);
    for (height, extent) in heights.iter_mut().zip(&extents) {
        *height -= (extent.wanted - extent.least) * tightness;
    }
    if matches!(anchor, Anchor::Steady { .. }) {
        squeeze_notes(column, &mut heights, room, space);
    }
    heights
}

fn total(heights: &[f32]) -> f32 {
    heights.iter().filter(|&&height| height > 0.0).map(|height| height + ROW_GAP).sum::<f32>() - ROW_GAP
}

/// Takes height from a column's notes, the lowest first, until the column fits in `room` or they are in their
/// smallest type. The lowest goes first because that moves the fewest rows.
fn squeeze_notes<A>(column: &[&MenuRow<A>], heights: &mut [f32], room: Vec2, space: &LayoutSpace) {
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

fn extent<A>(row: &MenuRow<A>, width: f32, anchor: Anchor, space: &LayoutSpace) -> Extent {
    let fixed = |height: f32| Extent { least: height, wanted: height };
    let tight_by_podium =
        |least: f32, wanted: f32| Extent { least: if anchor == Anchor::Podium { least } else { wanted }, wanted };
    match row {
        MenuRow::Logo => fixed(logo::height(width)),
        MenuRow::Heading(_) => tight_by_podium(TIGHT_HEADING_HEIGHT, HEADING_HEIGHT),
        MenuRow::Figure { .. } => fixed(FIGURE_HEIGHT),
        MenuRow::Note(text) => fixed(paragraph::note_height(text, width, space)),
        MenuRow::Link(address) => fixed(paragraph::link(address, width, space).height()),
        MenuRow::Status(_) => fixed(paragraph::STATUS_HEIGHT),
        MenuRow::Primary(..) => fixed(PRIMARY_HEIGHT),
        MenuRow::Buttons(_) => fixed(BUTTON_HEIGHT),
        MenuRow::Choice { .. }
        | MenuRow::Field { .. }
        | MenuRow::Tabs(..)
        | MenuRow::Slider { .. }
        | MenuRow::Progress { .. }
        | MenuRow::Item(..)
        | MenuRow::Blank => fixed(CHOICE_HEIGHT),
        MenuRow::Cards(cards) => fixed(cards::height(cards.len())),
        MenuRow::Medals { .. } => fixed(MEDALS_HEIGHT),
        MenuRow::Attendees { riders, spectators } => attendees::extent(riders.len(), spectators.len(), width),
        MenuRow::Table(standings) => list::extent(standings.len(), width),
        MenuRow::Awards(awards) => table::awards_extent(awards.len()),
        MenuRow::Fact { .. } => tight_by_podium(TIGHT_FACT_HEIGHT, FACT_HEIGHT),
        MenuRow::Invite { .. } => fixed(invite::HEIGHT),
        MenuRow::TrailMap(_) => fixed(0.0),
    }
}
