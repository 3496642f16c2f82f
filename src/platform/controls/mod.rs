//! Keys, mouse, touch and gamepads, as one rider's input and as gestures for menus.

mod devices;
mod gamepads;
mod keyboard;
#[cfg_attr(target_arch = "wasm32", path = "keymap/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "keymap/desktop.rs")]
mod keymap;
#[cfg(test)]
mod layout_tests;
mod pad_axis;
#[cfg_attr(target_arch = "wasm32", path = "pad_source/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "pad_source/desktop.rs")]
mod pad_source;
#[cfg(test)]
mod pad_tests;
#[cfg(test)]
mod tests;
mod text_keys;
mod touch;

use crate::system;
use crate::window::deliver_events;
use devices::Devices;
use pad_source::PadSource;
use powderline_ports::{Bindings, TouchAreas, UiInput};
use powderline_sim::Input;

/// The window's input devices. It can be made only once the window is open.
pub struct Controls {
    devices: Devices,
    pad_source: PadSource,
}

/// What one device asks of the rider for one tick.
struct RiderIntent {
    /// From -1 for full left to 1 for full right.
    steering: f32,
    buttons: Input,
}

impl Controls {
    /// Begins to listen.
    #[expect(clippy::new_without_default, reason = "it subscribes to the gamepads' events")]
    pub fn new() -> Self {
        Self { devices: Devices::default(), pad_source: PadSource::new() }
    }

    /// Takes this frame's events. While `riding`, fingers steer, except on those areas.
    pub fn poll(&mut self, riding: Option<TouchAreas>, bindings: &Bindings) -> UiInput {
        self.devices.begin_frame(riding, system::pixel_ratio());
        self.devices.take_bindings(bindings);
        self.devices.keymap.refresh();
        deliver_events(&mut self.devices);
        self.pad_source.poll(&mut |pad, event| self.devices.pad_event(pad, event));
        let mut ui_input = self.devices.end_frame();
        if system::take_back_press() {
            ui_input.back = true;
            ui_input.pause = true;
        }
        ui_input
    }

    /// What the rider holds for one tick.
    pub fn input(&mut self, bindings: &Bindings) -> Input {
        self.devices.input(bindings)
    }

    /// Lets go of every key, and of the fingers that were riding.
    pub fn release(&mut self) {
        self.devices.release();
    }

    /// Forgets what has been pressed and let go since the last tick, such as the press that began the race.
    pub fn forget_taps(&mut self) {
        self.devices.forget_taps();
    }
}
