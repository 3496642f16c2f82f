//! What the HUD of any race that is being ridden is told, and which of its buttons a tap has hit.

use crate::context::Context;
use crate::hints::hint;
use powderline_ports::{Device, UiInput};
use powderline_view::RaceView;
use powderline_view::hud::{self, HudInfo};
use powderline_view::ui::Rect;

#[derive(Clone, Copy, PartialEq)]
pub enum HudButton {
    Pause,
    Restart,
}

pub fn race_hud(view: &RaceView, context: &Context) -> HudInfo {
    let settings = &context.store.settings;
    HudInfo {
        miles: settings.miles,
        hint: hint(view, context.device, &settings.keys, settings.taught).filter(|_| !context.overrides.autopilot),
        can_pause: true,
        touch: context.device == Device::Touch,
        ..HudInfo::default()
    }
}

pub fn tapped_button(info: &HudInfo, ui_input: &UiInput, context: &Context) -> Option<HudButton> {
    let point = ui_input.click?;
    let buttons = hud::buttons(&context.environment.viewport, info);
    let is_hit = |button: Option<Rect>| button.is_some_and(|rect| rect.contains(point));
    if is_hit(buttons.pause) { Some(HudButton::Pause) } else { is_hit(buttons.restart).then_some(HudButton::Restart) }
}
