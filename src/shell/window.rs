//! The window, and the loop that runs the game in it.

use super::game_loop::Shell;
use super::icon::icon;
use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};
use powderline_app::Launch;
use powderline_platform::{system, text, window};
use powderline_view::Renderer;
use std::cell::RefCell;

const USUAL_SIZE: (u16, u16) = (1280, 720);

thread_local! {
    /// Kept here so that a page can reach it between frames.
    static RUNNING: RefCell<Option<Shell>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct WindowOptions {
    /// The width and the height.
    pub size: Option<(u16, u16)>,
    /// Whether to draw as fast as possible, rather than once for each refresh of the screen.
    pub uncapped: bool,
}

/// Calls `visit` with the game, if it has started and is not in the middle of a frame.
pub fn with_running<T>(visit: impl FnOnce(&mut Shell) -> T) -> Option<T> {
    RUNNING.with(|running| running.try_borrow_mut().ok()?.as_mut().map(visit))
}

/// On a desktop this returns when the window is closed. In a page it returns at once, and the game runs on.
pub fn open_window(launch: Launch, options: &WindowOptions) {
    let mut launch = Some(launch);
    let mut renderer = None;
    let mut made_for = None;
    window::run(configuration(options), move || {
        if let Some(launch) = launch.take() {
            RUNNING.set(Some(Shell::new(launch)));
        }
        // A browser may take the graphics context away, and then give a new and empty one.
        let generation = system::graphics_generation();
        if generation != made_for {
            drop(renderer.take());
            renderer = generation.map(|_| Renderer::new(system::now, text::ENGINE));
            made_for = generation;
        }
        with_running(|shell| shell.frame(renderer.as_mut()));
    });
}

fn configuration(options: &WindowOptions) -> Conf {
    let (width, height) = options.size.unwrap_or(USUAL_SIZE);
    Conf {
        window_title: "Powderline".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: (!system::IS_BROWSER).then(icon),
        platform: Platform {
            webgl_version: WebGLVersion::WebGL2,
            swap_interval: Some((!options.uncapped).into()),
            linux_wm_class: "powderline",
            ..Default::default()
        },
        ..Default::default()
    }
}
