//! The state of every input device, and which of them is in use.
//!
//! Only the device that was last pressed or pushed rides, so that no other can steer against it.

use super::gamepads::{Gamepads, PadEvent};
use super::keyboard::Keyboard;
use super::keymap::Keymap;
use super::text_keys;
use super::touch::Touchscreen;
use crate::system;
use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use powderline_ports::{Bindings, Device, KeyLayout, TextEdit, TouchAreas, UiInput};
use powderline_sim::{Fx, Input};

/// Steering passes from a float to the simulation's fixed point in this many parts.
const STEERING_PARTS: i32 = 1000;
/// The CSS pixels in one unit of miniquad's wheel, which counts notches on Linux and 120 to the notch on Windows.
const WHEEL_PIXELS: f32 = if cfg!(target_os = "linux") {
    60.0
} else if cfg!(windows) {
    0.5
} else {
    1.0
};

#[derive(Default)]
pub(super) struct Devices {
    /// Pixels to the CSS pixel.
    pixel_ratio: f32,
    in_use: Device,
    keyboard: Keyboard,
    pub keymap: Keymap,
    layout: KeyLayout,
    touchscreen: Touchscreen,
    gamepads: Gamepads,
    mouse: Option<Vec2>,
    /// Where the mouse's left button went down, while it is held.
    mouse_pressed_at: Option<Vec2>,
    /// What has been done in this frame so far.
    ui_input: UiInput,
    /// Steering moves from the last tick's towards what is asked for.
    last_input: Input,
}

impl Devices {
    pub fn begin_frame(&mut self, riding: Option<TouchAreas>, pixel_ratio: f32) {
        self.gamepads.is_riding = riding.is_some();
        self.pixel_ratio = pixel_ratio;
        self.touchscreen.set_layout(riding, pixel_ratio);
    }

    /// Takes what the events that are to come need to know of the player's settings.
    pub fn take_bindings(&mut self, bindings: &Bindings) {
        self.layout = bindings.layout;
        self.gamepads.bindings.clone_from(&bindings.pads);
    }

    pub fn end_frame(&mut self) -> UiInput {
        self.ui_input.pad.unknown = self.gamepads.unknown_in_use();
        UiInput {
            layout: self.keymap.report(),
            device: self.in_use,
            hover: self.mouse,
            drag: self.mouse_pressed_at.zip(self.mouse).or(self.touchscreen.drag()),
            second_finger: self.touchscreen.second_finger(),
            stick: self.touchscreen.stick(),
            ..std::mem::take(&mut self.ui_input)
        }
    }

    pub fn pad_event(&mut self, pad: usize, event: PadEvent) {
        if self.gamepads.handle(pad, event, &mut self.ui_input) {
            self.switch_to(Device::Pad);
        }
    }

    pub fn input(&mut self, bindings: &Bindings) -> Input {
        let intent = match self.in_use {
            Device::Keyboard => self.keyboard.intent(bindings),
            Device::Touch => self.touchscreen.intent(),
            Device::Pad => self.gamepads.intent(),
        };
        self.forget_taps();
        let parts = intent.steering.clamp(-1.0, 1.0) * STEERING_PARTS as f32;
        let steer_steps = self.last_input.following(Fx::ratio(parts as i32, STEERING_PARTS)).steer_steps();
        self.last_input = intent.buttons.steering(steer_steps);
        self.last_input
    }

    pub fn release(&mut self) {
        self.keyboard.release();
        self.touchscreen.release_riding_fingers();
        self.forget_taps();
    }

    pub fn forget_taps(&mut self) {
        self.keyboard.forget_taps();
        self.touchscreen.forget_taps();
        self.gamepads.forget_taps();
    }

    /// Whether a key types what is written on it. X11 does not count AltGr among the modifiers.
    fn is_plain(&self, modifiers: KeyMods) -> bool {
        !(modifiers.shift || modifiers.ctrl || modifiers.alt || self.keyboard.holds(KeyCode::RightAlt))
    }

    /// A shortcut goes by the letter that is written on its key, wherever that key lies.
    fn as_in_shortcuts(&self, key: KeyCode, modifiers: KeyMods) -> KeyCode {
        match self.layout.character(key).filter(|_| modifiers.ctrl || modifiers.logo) {
            Some(letter) => KeyLayout::default().key(letter).unwrap_or(KeyCode::Unknown),
            None => key,
        }
    }

    fn edit_text(&mut self, edit: TextEdit) {
        self.ui_input.edits.push((self.ui_input.typed.len(), edit));
    }

    fn switch_to(&mut self, device: Device) {
        self.in_use = device;
        if device != Device::Pad {
            self.gamepads.put_down();
        }
    }
}

impl EventHandler for Devices {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        let key = self.keymap.press(key, self.is_plain(modifiers));
        self.ui_input.any = true;
        // A key that merely stays down does not take the rider back from another device.
        if !repeat {
            self.switch_to(Device::Keyboard);
        }
        let key = self.as_in_shortcuts(key, modifiers);
        if text_keys::pastes(key, modifiers) && !repeat {
            self.ui_input.typed += &system::paste();
        }
        if let Some(edit) = text_keys::edit(key, modifiers) {
            self.edit_text(edit);
        }
        self.keyboard.press(key, modifiers, repeat, &mut self.ui_input);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keymap.lift(key, &mut |position| self.keyboard.lift(position));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        self.keymap.character(character, self.is_plain(modifiers));
        if text_keys::is_text(character, modifiers, cfg!(target_os = "macos")) {
            self.ui_input.typed.push(character);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse = Some(Vec2::new(x, y));
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        self.ui_input.wheel -= up * WHEEL_PIXELS * self.pixel_ratio;
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.switch_to(Device::Keyboard);
            self.mouse = Some(Vec2::new(x, y));
            self.mouse_pressed_at = self.mouse;
            self.ui_input.click = self.mouse;
            if self.keyboard.holds(KeyCode::LeftShift) || self.keyboard.holds(KeyCode::RightShift) {
                self.edit_text(TextEdit::SelectToClick);
            }
            self.ui_input.any = true;
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if button == MouseButton::Left {
            self.mouse_pressed_at = None;
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let at = Vec2::new(x, y);
        match phase {
            TouchPhase::Started => {
                self.switch_to(Device::Touch);
                self.mouse = None;
                self.touchscreen.press(id, at);
            }
            TouchPhase::Moved => self.touchscreen.slide(id, at),
            TouchPhase::Ended => {
                // A browser counts only the end of a touch as a gesture.
                self.ui_input.any = true;
                if self.touchscreen.lift(id, at) {
                    self.ui_input.click = Some(at);
                }
            }
            TouchPhase::Cancelled => self.touchscreen.cancel(id),
        }
    }

    /// miniquad calls this on any loss of focus. Whatever is let go from now on is reported to some other window.
    fn window_minimized_event(&mut self) {
        self.ui_input.blurred = true;
        self.release();
        self.touchscreen.cancel_all();
        self.gamepads.release();
        self.mouse_pressed_at = None;
    }
}
