//! What is written on the rows that can be pressed: buttons, tabs, bars, choices and fields.

use super::field::typing_style;
use super::target::side_by_side;
use crate::palette::{MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Rect, TextStyle, rgba};
use glam::{Vec2, Vec4};
use powderline_ports::isolated;

const PRIMARY_STYLE: TextStyle = TextStyle::bold(25.0).centred();
const BUTTON_STYLE: TextStyle = TextStyle::bold(18.0).centred();
const TAB_STYLE: TextStyle = TextStyle::bold(16.0).centred();
const LABEL_STYLE: TextStyle = TextStyle::plain(16.0).colour(MIST);
pub const VALUE_STYLE: TextStyle = TextStyle::plain(17.0).centred();

/// To each side of a label.
const BUTTON_PADDING: f32 = 6.0;
const TAB_PADDING: f32 = 7.0;

const BAR_FILL: Vec4 = rgba(SIGNAL, 0.85);
/// An empty bar still shows this share, so that it is seen to be one.
const MIN_BAR_SHARE: f32 = 0.01;

/// A choice or a field has its label at the left and its value at the right. These are shares of the row's width.
pub const LABEL_END: f32 = 0.36;
pub const VALUE_CENTRE: f32 = 0.68;
pub const FIELD_VALUE_WIDTH: f32 = 0.58;
const CHOICE_VALUE_WIDTH: f32 = 0.56;
const BACK_ARROW_CENTRE: f32 = 0.4;
const ON_ARROW_CENTRE: f32 = 0.95;

const LABEL_INDENT: f32 = 12.0;
const LABEL_PADDING: f32 = 2.0;
const ARROW_RADIUS: f32 = 6.5;
const ARROW_COLOUR: Vec4 = rgba(PAPER, 0.9);

pub fn draw_primary(canvas: &mut Canvas, rect: Rect, label: &str) {
    canvas.text(&label.to_uppercase(), rect.centre(), PRIMARY_STYLE.max_width(rect.width() - 2.0 * BUTTON_PADDING));
}

pub fn draw_buttons(canvas: &mut Canvas, row: Rect, buttons: &[(String, ())]) {
    for ((label, ()), rect) in buttons.iter().zip(side_by_side(row, buttons.len())) {
        canvas.text(&label.to_uppercase(), rect.centre(), BUTTON_STYLE.max_width(rect.width() - 2.0 * BUTTON_PADDING));
    }
}

pub fn draw_tabs(canvas: &mut Canvas, row: Rect, tabs: &[(String, ())], chosen: Option<usize>) {
    for (index, rect) in side_by_side(row, tabs.len()).enumerate() {
        let (label, ()) = &tabs[index];
        let mut style = TAB_STYLE.max_width(rect.width() - 2.0 * TAB_PADDING);
        if chosen == Some(index) {
            canvas.panel(rect, PAPER.extend(1.0));
            style = style.colour(NIGHT);
        }
        canvas.text(&label.to_uppercase(), rect.centre(), style);
    }
}

pub fn draw_bar(canvas: &mut Canvas, rect: Rect, label: &str, share: f32) {
    canvas.panel(rect.left_part(share.clamp(MIN_BAR_SHARE, 1.0)), BAR_FILL);
    canvas.text(label, rect.centre(), BUTTON_STYLE.max_width(rect.width() - 2.0 * BUTTON_PADDING));
}

pub fn draw_choice(canvas: &mut Canvas, rect: Rect, label: &str, value: &str, has_arrows: bool) {
    draw_label(canvas, rect, label);
    let between_arrows = rect.width() * CHOICE_VALUE_WIDTH - 4.0 * ARROW_RADIUS;
    canvas.text(value, rect.at(VALUE_CENTRE, 0.5), VALUE_STYLE.max_width(between_arrows));
    if has_arrows {
        canvas.arrowhead(rect.at(BACK_ARROW_CENTRE, 0.5), Vec2::NEG_X * ARROW_RADIUS, ARROW_COLOUR);
        canvas.arrowhead(rect.at(ON_ARROW_CENTRE, 0.5), Vec2::X * ARROW_RADIUS, ARROW_COLOUR);
    }
}

pub fn draw_field(canvas: &mut Canvas, rect: Rect, label: &str, value: &str, editing: bool) {
    draw_label(canvas, rect, label);
    let value = isolated(value);
    let mut style = VALUE_STYLE.max_width(rect.width() * FIELD_VALUE_WIDTH);
    if editing {
        style = typing_style(canvas.text_ems(&value, style.face), rect, canvas.space.scale);
    }
    canvas.text(&value, rect.at(VALUE_CENTRE, 0.5), style);
}

fn draw_label(canvas: &mut Canvas, rect: Rect, label: &str) {
    let width = rect.width() * LABEL_END - LABEL_INDENT - LABEL_PADDING;
    canvas.text(label, rect.at(0.0, 0.5) + Vec2::X * LABEL_INDENT, LABEL_STYLE.max_width(width));
}
