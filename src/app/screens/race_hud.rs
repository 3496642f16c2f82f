//! What the HUD of any race that is being ridden is told, and which of its buttons a tap has hit.

use crate::context::Context;
use crate::hints::hint;
use powderline_ports::{Device, UiInput};
use powderline_view::RaceView;
use powderline_view::hud::{self, Emote, HudInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum HudButton {
    Pause,
    Restart,
    Emote(Emote),
    /// Follows the previous rider for -1, and the next for 1.
    Watch(i8),
    /// Lets the game choose whom to follow, or takes that back.
    Broadcast,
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
    let mut shown = Vec::new();
    shown.extend(buttons.pause.map(|rect| (HudButton::Pause, rect)));
    shown.extend(buttons.restart.map(|rect| (HudButton::Restart, rect)));
    shown.extend(Emote::ALL.map(HudButton::Emote).into_iter().zip(buttons.emotes.into_iter().flatten()));
    let watch = [HudButton::Watch(-1), HudButton::Watch(1), HudButton::Broadcast];
    shown.extend(watch.into_iter().zip(buttons.watch.into_iter().flatten()));
    shown.into_iter().find(|(_, rect)| rect.contains(point)).map(|(button, _)| button)
}
