//! The window's loop, and the events that wait for the next frame.
//!
//! This is miniquad's loop rather than macroquad's, which would link a renderer and a font that the game never uses.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11_drop;

use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use std::cell::RefCell;
use std::time::Duration;

#[cfg(not(any(windows, target_arch = "wasm32")))]
pub(crate) use miniquad::window::set_fullscreen;
#[cfg(windows)]
pub use windows::allow_input_method;
#[cfg(windows)]
pub(crate) use windows::set_fullscreen;

/// An event, as the call that tells a handler of it.
type Event = Box<dyn FnOnce(&mut dyn EventHandler)>;

thread_local! {
    static WAITING: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
}

/// Opens the window, and calls `frame` for each frame. On a desktop this returns when the window is closed. In a page
/// it returns at once.
pub fn run(configuration: Conf, frame: impl FnMut() + 'static) {
    #[cfg(target_os = "linux")]
    let (watch, class) = (x11_drop::WindowWatch::begin(), configuration.platform.linux_wm_class);
    miniquad::start(configuration, move || {
        // If this fails, miniquad's own way of taking files is left.
        #[cfg(target_os = "linux")]
        let _ = watch.and_then(|watch| watch.take_drops(class));
        #[cfg(windows)]
        windows::adopt();
        Box::new(Window { frame })
    });
}

/// Holds the frame back for about one refresh, and says whether it could. A window shows every frame that ends, drawn
/// or not, so this is its only way to show fewer. A page cannot wait, but keeps its picture through an undrawn frame.
pub fn hold_frame() -> bool {
    const REFRESH: Duration = Duration::from_millis(16);

    let can_wait = !crate::system::IS_BROWSER;
    if can_wait {
        std::thread::sleep(REFRESH);
    }
    can_wait
}

/// Only on Windows does an input method take keys from a window that has not asked for text.
#[cfg(not(windows))]
pub fn allow_input_method(_allowed: bool) {}

/// Tells `handler` of the input that has come since the last call, in order.
pub(crate) fn deliver_events(handler: &mut dyn EventHandler) {
    for event in WAITING.take() {
        event(handler);
    }
}

fn queue(event: impl FnOnce(&mut dyn EventHandler) + 'static) {
    WAITING.with_borrow_mut(|waiting| waiting.push(Box::new(event)));
}

struct Window<F> {
    frame: F,
}

impl<F: FnMut()> EventHandler for Window<F> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        (self.frame)();
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        queue(move |handler| handler.key_down_event(key, modifiers, repeat));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        queue(move |handler| handler.key_up_event(key, modifiers));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeat: bool) {
        queue(move |handler| handler.char_event(character, modifiers, repeat));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        queue(move |handler| handler.mouse_motion_event(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        queue(move |handler| handler.mouse_wheel_event(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        queue(move |handler| handler.mouse_button_down_event(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        queue(move |handler| handler.mouse_button_up_event(button, x, y));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        queue(move |handler| handler.touch_event(phase, id, x, y));
    }

    fn window_minimized_event(&mut self) {
        queue(|handler| handler.window_minimized_event());
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn files_dropped_event(&mut self) {
        crate::files::keep_dropped(miniquad::window::dropped_file_path(0));
    }
}
