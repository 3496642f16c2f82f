//! Which keys are down, and what they mean to a menu and to the rider.

use super::RiderIntent;
use macroquad::miniquad::KeyCode::{self, *};
use macroquad::miniquad::KeyMods;
use powderline_ports::{Bindings, Control, UiInput};
use powderline_sim::Input;

const SHORTCUT_MODIFIERS: [KeyCode; 6] = [LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper];

#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<KeyCode>,
    /// Keys that went down since the last tick, so that a tap inside one frame still counts.
    tapped: Vec<KeyCode>,
}

impl Keyboard {
    pub fn press(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool, ui_input: &mut UiInput) {
        // The letter of a shortcut is not for the game, and its release may never be seen.
        let is_shortcut = modifiers.ctrl || modifiers.alt || modifiers.logo;
        if is_shortcut && !SHORTCUT_MODIFIERS.contains(&key) {
            ui_input.shortcuts.extend((!modifiers.alt).then_some((key, modifiers.shift)));
            return;
        }
        // A key that is held through a pause or a blur is picked up again by its repeats.
        if !self.held.contains(&key) {
            self.held.push(key);
        }
        match key {
            Tab => ui_input.step.y += if modifiers.shift { -1 } else { 1 },
            Backspace => ui_input.typed.push('\u{8}'),
            // An arrow that is still held from riding must not run through the menu that has just appeared.
            _ if repeat => {}
            Up => ui_input.step.y -= 1,
            Down => ui_input.step.y += 1,
            Left => ui_input.step.x -= 1,
            Right => ui_input.step.x += 1,
            Enter | KpEnter => ui_input.accept = true,
            Escape => {
                ui_input.back = true;
                ui_input.pause = true;
            }
            _ => {}
        }
        if !repeat {
            ui_input.keys.push(key);
            if !self.tapped.contains(&key) {
                self.tapped.push(key);
            }
        }
    }

    pub fn lift(&mut self, key: KeyCode) {
        match key {
            // A Mac reports no other key's release while Command is down.
            LeftSuper | RightSuper => self.held.clear(),
            // Windows reports only one release when both Shift keys have been down.
            LeftShift | RightShift => self.held.retain(|held| !matches!(held, LeftShift | RightShift)),
            _ => self.held.retain(|&held| held != key),
        }
    }

    pub fn holds(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    pub fn release(&mut self) {
        self.held.clear();
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub fn intent(&self, bindings: &Bindings) -> RiderIntent {
        let keys = self.held.iter().chain(&self.tapped);
        let controls: Vec<Control> = keys.filter_map(|&key| bindings.control(key)).collect();
        let mut buttons = Input::NONE;
        for (control, button) in Control::BUTTONS {
            buttons = buttons.with(button, controls.contains(&control));
        }
        let steering = f32::from(controls.contains(&Control::Right)) - f32::from(controls.contains(&Control::Left));
        RiderIntent { steering, buttons }
    }
}
