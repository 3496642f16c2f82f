//! The window, and the loop that runs the game in it.

use super::{App, Launch};
use crate::platform::system;
use crate::view::Renderer;
use macroquad::miniquad::conf::{Conf, Icon, Platform, WebGLVersion};
use std::cell::RefCell;

thread_local! {
    /// Kept here so that a page can reach it between frames.
    static RUNNING: RefCell<Option<App>> = const { RefCell::new(None) };
}

/// Calls `visit` with the game, if it has started and is not in the middle of a frame.
pub fn with_running<T>(visit: impl FnOnce(&mut App) -> T) -> Option<T> {
    RUNNING.with(|running| running.try_borrow_mut().ok()?.as_mut().map(visit))
}

/// On a desktop this returns when the window is closed. In a page it returns at once, and the game runs on.
pub fn open_window(launch: Launch) {
    macroquad::Window::from_config(configuration(&launch), async move {
        RUNNING.set(Some(App::new(launch)));
        let mut painter: Option<(u32, Renderer)> = None;
        loop {
            // A browser may take the graphics context away, and then give a new and empty one.
            let generation = system::graphics_generation();
            painter.take_if(|(made_for, _)| Some(*made_for) != generation);
            painter = painter.or_else(|| {
                generation.map(|generation| {
                    (generation, Renderer::new(crate::platform::system::now, crate::platform::system::foreign_glyph))
                })
            });
            with_running(|app| app.frame(painter.as_mut().map(|(_, painter)| painter)));
            macroquad::window::next_frame().await;
        }
    });
}

pub fn configuration(launch: &Launch) -> Conf {
    let (width, height) = launch.size.unwrap_or((1280, 720));
    Conf {
        window_title: "Powderline".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: (!system::IS_BROWSER).then(icon),
        platform: Platform {
            webgl_version: WebGLVersion::WebGL2,
            swap_interval: Some((!launch.uncapped).into()),
            linux_wm_class: "powderline",
            ..Default::default()
        },
        ..Default::default()
    }
}

/// A snowy peak with a carved line down it, as in `assets/web/icon.svg`.
fn icon() -> Icon {
    use crate::view::palette::{NIGHT, PAPER, SIGNAL};
    fn pixels<const BYTES: usize>() -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        std::array::from_fn(|byte| {
            let [x, y] = [byte / 4 % side, byte / 4 / side].map(|pixel| (pixel as f32 + 0.5) / side as f32);
            let (below_peak, off_line) =
                (y - 0.16 - (x - 0.5).abs() * 1.25, (x - 0.5 - (y * 13.0).sin() * (y - 0.25) * 0.3).abs());
            let colour = if below_peak < 0.0 {
                NIGHT
            } else if y > 0.3 && off_line < y * 0.09 {
                SIGNAL
            } else {
                PAPER
            };
            (colour.extend(1.0)[byte % 4] * 255.0) as u8
        })
    }
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}
