//! Where messages and the line of teaching go during a race: against the sky, if they can.

use super::SHADE;
use super::figures::Figures;
use super::layout::GAP;
use super::margins::Margins;
use crate::palette::{GOLD, NIGHT};
use crate::ui::{Canvas, LayoutSpace, MessageArea, MessageLook, MessageStack, TextStyle, rgba};

const LOOK: MessageLook = MessageLook { text: TextStyle::plain(17.0), panel: SHADE };
const INSTRUCTION_LOOK: MessageLook =
    MessageLook { text: TextStyle::plain(21.0).colour(NIGHT), panel: rgba(GOLD, 0.95) };

/// Messages give way to nothing.
pub fn draw(canvas: &mut Canvas, margins: &mut Margins, messages: &[&str]) {
    for stack in place(messages, margins, &canvas.space) {
        draw_stack(canvas, margins, &stack);
    }
}

/// The teaching gives way to the messages, to a warning and to riders.
pub fn draw_hint(canvas: &mut Canvas, margins: &mut Margins, figures: &Figures, hint: &str) {
    let areas = [MessageArea::Hanging(margins.shelf), MessageArea::Standing(margins.overflow)];
    let mut stacks = areas.into_iter().filter_map(|area| MessageStack::fit(&[hint], area, LOOK, &canvas.space));
    if let Some(stack) = stacks.find(|stack| stack.covers().all(|panel| canvas.is_free(panel.inset(GAP)))) {
        let clearance = stack.covers().map(|panel| figures.clearance(panel)).fold(1.0, f32::min);
        canvas.faded(clearance, |canvas| draw_stack(canvas, margins, &stack));
    }
}

/// The lesson's instruction goes over the view ahead if there is room, and does not fade for a rider.
pub fn draw_instruction(canvas: &mut Canvas, margins: &mut Margins, instruction: &str) {
    let high = margins.overhead.into_iter().chain([margins.shelf]).map(MessageArea::Hanging);
    let areas = high.chain([MessageArea::Standing(margins.overflow)]);
    let mut stacks = areas.filter_map(|area| MessageStack::fit(&[instruction], area, INSTRUCTION_LOOK, &canvas.space));
    if let Some(stack) = stacks.find(|stack| stack.covers().all(|panel| canvas.is_free(panel.inset(GAP)))) {
        draw_stack(canvas, margins, &stack);
    }
}

fn draw_stack(canvas: &mut Canvas, margins: &mut Margins, stack: &MessageStack) {
    stack.draw(canvas);
    for panel in stack.covers() {
        canvas.reserve(panel);
        margins.occupy(panel, GAP);
        if panel.overlaps(margins.overflow) {
            margins.overflow.max.y = margins.overflow.max.y.min(panel.min.y - GAP);
        }
    }
}

/// As many as fit on the shelf, and the rest low down. Only where that fails is any cut short.
fn place(messages: &[&str], margins: &Margins, space: &LayoutSpace) -> Vec<MessageStack> {
    let shelf = MessageArea::Hanging(margins.shelf);
    let overflow = MessageArea::Standing(margins.overflow);
    for on_shelf in (0..=messages.len()).rev() {
        let (first, rest) = messages.split_at(on_shelf);
        let stacks = [MessageStack::fit(first, shelf, LOOK, space), MessageStack::fit(rest, overflow, LOOK, space)];
        if let [Some(first), Some(rest)] = stacks {
            return vec![first, rest];
        }
    }
    vec![MessageStack::squeeze(messages, overflow, LOOK, space)]
}
