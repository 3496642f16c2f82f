//! Where messages and the line of teaching go during a race: low down, and off the rider's line if they can be.

use super::{HudInfo, SHADE, layout};
use crate::ui::{LayoutSpace, MessageArea, MessageLook, MessageStack, Rect, TextStyle};
use glam::Vec2;

const LOOK: MessageLook = MessageLook { text: TextStyle::plain(17.0), panel: SHADE };
/// From the bottom of the HUD's area to the stack, which clears the panels in the lower corners.
const RISE: f32 = 70.0;
/// From the top of the HUD's area to the highest that the stack may reach, which clears the panels up there.
const TOP_CLEARANCE: f32 = 92.0;
/// An area wider than this has room for the stack to the left of the rider.
const MIN_WIDTH_BESIDE_RIDER: f32 = 520.0;
/// The stack's indent from the left there, which clears the progress line; its greatest width; and how far it keeps
/// from the middle.
const BESIDE_INDENT: f32 = 32.0;
const BESIDE_MAX_WIDTH: f32 = 324.0;
const RIDER_CLEARANCE: f32 = 54.0;
/// On a narrower screen the stack is beneath the rider, and starts below this share of the height, under the
/// countdown.
const BENEATH_TOP_SHARE: f32 = 0.54;
const BENEATH_INDENT: f32 = 2.0;
/// What the stack leaves free at the right for Boost, and for Restart when it reaches that high.
const BOOST_CLEARANCE: f32 = 90.0;
const RESTART_CLEARANCE: f32 = 50.0;

/// The teaching comes last, and gives way to the messages where there is no room for both.
pub fn place_messages(messages: &[&str], info: &HudInfo, space: &LayoutSpace) -> MessageStack {
    let area = layout::area(space);
    let usual = MessageArea::Standing(usual_area(area, info));
    let with_hint: Vec<&str> = messages.iter().copied().chain(info.hint.as_deref()).collect();
    if let Some(stack) = MessageStack::fit(&with_hint, usual, LOOK, space) {
        return stack;
    }
    let texts = if messages.is_empty() { &with_hint } else { messages };
    MessageStack::fit(texts, usual, LOOK, space)
        .unwrap_or_else(|| MessageStack::squeeze(texts, MessageArea::Standing(largest_area(area, info)), LOOK, space))
}

fn usual_area(area: Rect, info: &HudInfo) -> Rect {
    let bottom = area.max.y - RISE;
    if area.width() > MIN_WIDTH_BESIDE_RIDER {
        let min = area.min + Vec2::new(BESIDE_INDENT, TOP_CLEARANCE);
        let right = (area.centre().x - RIDER_CLEARANCE).min(min.x + BESIDE_MAX_WIDTH);
        return Rect { min, max: Vec2::new(right, bottom) };
    }
    let right = area.max.x - if info.touch { BOOST_CLEARANCE } else { BENEATH_INDENT };
    Rect { min: area.at(0.0, BENEATH_TOP_SHARE) + Vec2::X * BENEATH_INDENT, max: Vec2::new(right, bottom) }
}

/// All that the gauges and the buttons leave free.
fn largest_area(area: Rect, info: &HudInfo) -> Rect {
    let right = if info.touch { BOOST_CLEARANCE } else { RESTART_CLEARANCE };
    Rect { min: area.min + Vec2::new(BENEATH_INDENT, TOP_CLEARANCE), max: area.max - Vec2::new(right, RISE) }
}
