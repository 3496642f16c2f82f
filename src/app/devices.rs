//! Keeps the settings abreast of the keyboard and the pad that the player has.

use crate::context::Context;
use crate::screen::Next;
use crate::screen_stack::ScreenStack;
use crate::screens::{PadScreen, unknown_pad};
use powderline_ports::{Device, UiInput};

#[derive(Default)]
pub struct DeviceWatch {
    /// The unknown pads that the player has been told of, and whether each has been offered its mapping.
    met: Vec<(String, bool)>,
}

impl DeviceWatch {
    /// Says whether the input has opened a screen, and so is spent.
    pub fn observe(&mut self, ui_input: &UiInput, stack: &mut ScreenStack, context: &mut Context) -> bool {
        let bindings = &mut context.store.settings.keys;
        if let Some(report) = &ui_input.layout {
            bindings.learn_layout(report);
        }
        if ui_input.device != Device::Pad || ui_input.pad.changes.is_empty() {
            return false;
        }
        bindings.pads.in_use.clone_from(&ui_input.pad.unknown);
        let Some(name) = &ui_input.pad.unknown else { return false };
        if bindings.pads.has_choices(Some(name)) {
            return false;
        }
        let index = self.met.iter().position(|(met, _)| met == name).unwrap_or_else(|| {
            context.say(format!("{}. It is mapped under Settings, Gamepad.", unknown_pad(name)));
            self.met.push((name.clone(), false));
            self.met.len() - 1
        });
        // Its owner may have nothing else to press with, so the mapping comes to them, but not over a race.
        let (_, is_offered) = &mut self.met[index];
        let offers = !*is_offered && !stack.is_racing();
        if offers {
            *is_offered = true;
            stack.go(Next::open(PadScreen::mapping(context)), context);
        }
        offers
    }
}
