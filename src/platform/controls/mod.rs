//! Keys, mouse, touch and gamepads, as one rider's input and as gestures for menus.

mod pads;
mod touch;

pub use powderline_ports::{Bindings, Control, Device, Gestures, key_name};

use glam::{IVec2, Vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};
use pads::Pads;
use powderline_sim::{Button, Fx, Input};
use touch::Fingers;

pub struct Controls {
    pub device: Device,
    subscriber: usize,
    gestures: Gestures,
    held: Vec<KeyCode>,
    /// Keys that went down since the last tick, so that a tap inside one frame still counts.
    tapped: Vec<KeyCode>,
    fingers: Fingers,
    pads: Pads,
    last: Input,
    /// A reset that a menu has asked for.
    reset: bool,
}

impl Controls {
    pub fn new() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        let (subscriber, pads) = (register_input_subscriber(), Pads::new());
        Self {
            device: Device::Keyboard,
            subscriber,
            gestures: Gestures::default(),
            held: Vec::new(),
            tapped: Vec::new(),
            fingers: Fingers::default(),
            pads,
            last: Input::NONE,
            reset: false,
        }
    }

    /// Takes this frame's events. While `riding`, fingers steer, except on the two areas: the boost button, and the other buttons.
    pub fn poll(&mut self, riding: Option<[(Vec2, Vec2); 2]>) -> Gestures {
        self.fingers.buttons = riding;
        repeat_all_miniquad_input(self, self.subscriber);
        if self.pads.poll(&mut self.gestures) {
            self.device = Device::Pad;
        }
        let hover = self.gestures.hover;
        std::mem::replace(&mut self.gestures, Gestures { hover, ..Gestures::default() })
    }

    /// Where a finger landed to steer, and where it is now.
    pub fn stick(&self) -> Option<(Vec2, Vec2)> {
        self.fingers.stick()
    }

    /// Lets go of everything.
    pub fn release(&mut self) {
        self.held.clear();
        self.fingers.release();
        self.forget_taps();
    }

    /// Forgets what has been pressed and let go since the last tick, such as the press that began the race.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
        self.pads.release();
    }

    /// Presses reset for the next tick.
    pub fn tap_reset(&mut self) {
        self.reset = true;
    }

    /// What the rider holds for one tick.
    pub fn input(&mut self, bindings: &Bindings) -> Input {
        let key =
            |control: Control| self.held.iter().chain(&self.tapped).any(|&key| bindings.control(key) == Some(control));
        let (finger, pad) = (self.fingers.take(), self.pads.take());
        let axis = (f32::from(key(Control::Right)) - f32::from(key(Control::Left)) + finger.0 + pad.0).clamp(-1.0, 1.0);
        let steering = Input::NONE.steering(self.last.following(Fx::ratio((axis * 1000.0) as i32, 1000)).steer_steps());
        let held = |button: Button, control| key(control) || finger.1.holds(button) || pad.1.holds(button);
        self.last = Control::BUTTONS
            .into_iter()
            .fold(steering, |input, (control, button)| input.with(button, held(button, control)));
        self.tapped.clear();
        self.last.with(Button::Reset, std::mem::take(&mut self.reset) || self.last.holds(Button::Reset))
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        (self.device, self.gestures.any) = (Device::Keyboard, true);
        // A shortcut is not for the game, and the release of its keys may never be seen.
        if modifiers.ctrl || modifiers.alt || modifiers.logo {
            if key == KeyCode::V && !repeat {
                self.gestures.typed += &window::clipboard_get().unwrap_or_default();
            }
            return;
        }
        let gestures = &mut self.gestures;
        match key {
            KeyCode::Up => gestures.step.y -= 1,
            KeyCode::Down => gestures.step.y += 1,
            KeyCode::Tab => gestures.step.y += if modifiers.shift { -1 } else { 1 },
            KeyCode::Left => gestures.step.x -= 1,
            KeyCode::Right => gestures.step.x += 1,
            KeyCode::Backspace => gestures.typed.push('\u{8}'),
            KeyCode::Enter | KeyCode::KpEnter => gestures.accept |= !repeat,
            KeyCode::Escape => (gestures.back, gestures.pause) = (!repeat, !repeat),
            _ => {}
        }
        // A key that is held through a pause or a blur is picked up again by its repeats.
        if !self.held.contains(&key) {
            self.held.push(key);
        }
        if !repeat {
            gestures.keys.push(key);
            self.tapped.retain(|&earlier| earlier != key);
            self.tapped.push(key);
        } else if self.fingers.buttons.is_none() && key != KeyCode::Tab {
            // A key still held from riding must not run through the menu that has just appeared.
            gestures.step = IVec2::ZERO;
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        if matches!(key, KeyCode::LeftSuper | KeyCode::RightSuper) {
            self.held.clear();
        }
        self.held.retain(|&held| held != key);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Control with Alt is AltGr, which types.
        if !character.is_control() && modifiers.ctrl == modifiers.alt && !modifiers.logo {
            self.gestures.typed.push(character);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.gestures.hover = Some(Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            (self.device, self.gestures.any, self.gestures.click) = (Device::Keyboard, true, Some(Vec2::new(x, y)));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        (self.device, self.gestures.hover) = (Device::Touch, None);
        self.gestures.any |= phase == TouchPhase::Ended;
        self.gestures.click =
            self.fingers.touch(phase, id, Vec2::new(x, y), window::dpi_scale()).or(self.gestures.click);
    }

    fn window_minimized_event(&mut self) {
        self.gestures.blurred = true;
        self.release();
    }
}
