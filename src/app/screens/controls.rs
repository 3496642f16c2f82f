//! All the controls, for the device in use.

use super::rows::{heading, note, primary};
use crate::context::Context;
use crate::hints::what_to_press;
use crate::screen::{HasMenu, Next, Screen};
use anyhow::Result;
use powderline_ports::{Control, Device, UiInput};
use powderline_view::ui::{Anchor, Menu, MenuRow};

pub struct ControlsScreen;

impl HasMenu for ControlsScreen {
    type Action = ();

    fn menu(&self, context: &Context) -> Option<Menu<()>> {
        let row = |control, meaning: &str| {
            MenuRow::fact(&what_to_press(control, context.device, &context.store.settings.keys), meaning)
        };
        let on_the_snow = vec![
            heading("On the snow"),
            row(Control::Left, "Carve left"),
            row(Control::Right, "Carve right"),
            row(Control::Tuck, "Tuck, and pull the gate"),
            row(Control::Brake, "Brake"),
            row(Control::Jump, "Hold, then let go to jump"),
            row(Control::Boost, "Spend the boost meter"),
            row(Control::Reset, "Reset to the run"),
            row(Control::Restart, "Restart, when alone"),
            row(Control::Pause, "Pause"),
            MenuRow::fact(emote_controls(context.device), "Honk or cheer, in a room"),
        ];
        let in_the_air = vec![
            heading("In the air"),
            MenuRow::fact("Carve", "Spin"),
            MenuRow::fact("Tuck, brake", "Flip forward, flip back"),
            row(Control::Grab, "Grab"),
            note(
                "Let go before you land and the board levels out. On a rail, carve against the lean. \
                 Tricks, grinds and near misses fill the meter.",
            ),
            primary("Done", ()),
        ];
        Some(Menu { columns: vec![on_the_snow, in_the_air], anchor: Anchor::Middle, back: Some(()) })
    }

    fn act(&mut self, (): (), _: &mut Context) -> Result<Next> {
        Ok(Next::Close)
    }
}

fn emote_controls(device: Device) -> &'static str {
    match device {
        Device::Keyboard => "1 to 4",
        Device::Touch => "Round buttons",
        Device::Pad => "LB, right stick",
    }
}

impl Screen for ControlsScreen {
    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        context.is_pressed(Control::Help, ui_input).then_some(Next::Close)
    }
}
