//! Draws a menu that has been laid out: its backdrop, a plate under each target, and then each row.

use super::layout::PlacedRow;
use super::{
    MenuLayout, MenuRow, Target, attendees, backdrop, cards, controls, figures, invite, logo, paragraph, route, table,
    workbench,
};
use crate::palette::{GOLD, MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Cartographer, Rect, goal_list};

/// The opacity of a plate at rest, and what the focus adds to it.
const PLATE_OPACITY: f32 = 0.17;
const FOCUS_OPACITY: f32 = 0.14;
/// How far the focus turns the primary button towards gold.
const FOCUS_GILDING: f32 = 0.12;
/// The pointer lights a plate by this share of what the focus does.
const HOVER_GLOW: f32 = 0.5;
const FOCUS_RING_OFFSET: f32 = 3.0;
const FOCUS_RING_THICKNESS: f32 = 2.0;

/// The targets that are lit, by their places in the focus order.
#[derive(Clone, Copy, Default)]
pub struct Highlight {
    pub focused: Option<usize>,
    pub hovered: Option<usize>,
}

impl MenuLayout<'_> {
    pub fn draw(&self, canvas: &mut Canvas, highlight: Highlight, cartographer: &mut Cartographer) {
        canvas.in_space(self.space, |canvas| {
            backdrop::draw(canvas, self);
            let mut index = 0;
            for rows in self.rows.chunk_by(|above, below| above.pane == below.pane) {
                let mut draw_rows = |canvas: &mut Canvas| {
                    for target in rows.iter().flat_map(|placed| Target::of_row(placed.row, placed.rect)) {
                        draw_plate(canvas, &target, index, highlight);
                        index += 1;
                    }
                    for &PlacedRow { row, rect, .. } in rows {
                        draw_row(canvas, row, rect, cartographer);
                    }
                    route::draw_highlight(canvas, rows, highlight);
                };
                match rows[0].pane {
                    Some(pane) => {
                        canvas.clipped(pane.rect, draw_rows);
                        pane.draw_bar(canvas);
                    }
                    None => draw_rows(canvas),
                }
            }
        });
    }
}

fn draw_plate(canvas: &mut Canvas, target: &Target<()>, index: usize, highlight: Highlight) {
    let mut glow = 0.0;
    if highlight.focused == Some(index) {
        glow = 1.0;
        if target.leans {
            canvas.panel_outline(target.rect.outset(FOCUS_RING_OFFSET), FOCUS_RING_THICKNESS, PAPER.extend(1.0));
        } else {
            canvas.fill(target.rect.outset(FOCUS_RING_OFFSET + 1.0), PAPER.extend(1.0));
            canvas.fill(target.rect.outset(FOCUS_RING_OFFSET + 1.0 - FOCUS_RING_THICKNESS), NIGHT.extend(1.0));
        }
    } else if highlight.hovered == Some(index) {
        glow = HOVER_GLOW;
    }
    let colour = if target.is_primary {
        SIGNAL.lerp(GOLD, FOCUS_GILDING * glow).extend(1.0)
    } else {
        MIST.extend(PLATE_OPACITY + FOCUS_OPACITY * glow)
    };
    if target.leans {
        canvas.panel(target.rect, colour);
    } else {
        canvas.fill(target.rect, colour);
    }
}

fn draw_row(canvas: &mut Canvas, row: &MenuRow<()>, rect: Rect, cartographer: &mut Cartographer) {
    match row {
        MenuRow::Logo => logo::draw(canvas, rect),
        MenuRow::Heading(text) => figures::draw_heading(canvas, rect, text),
        MenuRow::Figure { value, label } => figures::draw_figure(canvas, rect, value, label),
        MenuRow::Medals { times, earned } => figures::draw_medals(canvas, rect, times, *earned),
        MenuRow::Fact { name, value } => figures::draw_fact(canvas, rect, name, value),
        MenuRow::Note(text) | MenuRow::Status(text) => paragraph::draw_note(canvas, rect, text),
        MenuRow::Link(address) => paragraph::link(address, rect.width(), &canvas.space).draw(canvas, rect),
        MenuRow::Primary(label, ()) => controls::draw_primary(canvas, rect, label),
        MenuRow::Buttons(buttons) => controls::draw_buttons(canvas, rect, buttons),
        MenuRow::Tabs(tabs, chosen) => controls::draw_tabs(canvas, rect, tabs, *chosen),
        MenuRow::Tools(tools, icons, chosen) => workbench::draw_tools(canvas, rect, tools, icons, *chosen),
        MenuRow::Choice { label, value, .. } if rect.width() < workbench::NARROWEST_PLAIN_CHOICE => {
            workbench::draw_narrow_choice(canvas, rect, label, value);
        }
        MenuRow::Slider { label, share, .. } => controls::draw_bar(canvas, rect, label, *share),
        MenuRow::Progress { label, share } => {
            canvas.panel(rect, MIST.extend(PLATE_OPACITY));
            controls::draw_bar(canvas, rect, label, *share);
        }
        MenuRow::Choice { label, value, steps } => controls::draw_choice(canvas, rect, label, value, steps.is_some()),
        MenuRow::Field { label, value, editing, .. } => controls::draw_field(canvas, rect, label, value, *editing),
        MenuRow::Item(person, ()) => person.draw(canvas, rect),
        MenuRow::Attendees { riders, spectators } => attendees::draw(canvas, rect, riders, spectators),
        MenuRow::Table(standings) => table::draw_table(canvas, rect, standings),
        MenuRow::Awards(awards) => table::draw_awards(canvas, rect, awards),
        MenuRow::Invite { code, link } => invite::draw(canvas, rect, code, link),
        MenuRow::Cards(cards) => {
            for (card, rect) in cards.iter().zip(cards::places(rect)) {
                card.draw(canvas, rect);
            }
        }
        MenuRow::TrailMap(map) => cartographer.draw(canvas, rect, map),
        MenuRow::Banner(banner, ()) => banner.draw(canvas, rect),
        MenuRow::Route(route) => route.draw(canvas, rect),
        MenuRow::Goals(goals) => goal_list::draw(canvas, rect, goals),
        MenuRow::Blank => {}
    }
}
