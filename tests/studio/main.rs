//! Tools that need the real renderer. `cargo xtask shots` and `cargo xtask bench` run them.

mod course_scenes;
mod endurance;
mod mountain_scenes;
mod scene;
mod screenshot;
mod shots;
mod take;

use clap::Parser;
use glam::IVec2;
use macroquad::miniquad::conf::{Conf, Platform};
use powderline_platform::system;
use powderline_view::Renderer;
use std::path::PathBuf;

const ENDURANCE_SIZE: IVec2 = IVec2::new(320, 180);

#[derive(Parser)]
enum Tool {
    /// Render the fixed set of scenes and screens, and print what each drew
    Shots {
        folder: PathBuf,
        width: i32,
        height: i32,
        /// Render only those whose names hold this; the frame sequences are rendered only when it does
        #[arg(long)]
        only: Option<String>,
    },
    /// Ride a long way, and print the cost of streaming and the memory in use as JSON
    Endurance {
        #[arg(long, default_value_t = 20)]
        kilometres: u32,
        /// Two, as at 30 frames a second, gives streaming half its usual chances
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=60))]
        ticks_a_frame: u32,
    },
}

fn main() {
    system::keep_freed_memory();
    let tool = Tool::parse();
    let size = match tool {
        Tool::Shots { width, height, .. } => IVec2::new(width, height),
        Tool::Endurance { .. } => ENDURANCE_SIZE,
    };
    let platform = Platform { swap_interval: Some(0), ..Platform::default() };
    let window = Conf { window_width: size.x, window_height: size.y, high_dpi: true, platform, ..Conf::default() };
    macroquad::Window::from_config(window, async move {
        let mut renderer = Renderer::new(system::now, system::foreign_glyph);
        let outcome = match tool {
            Tool::Shots { folder, only, .. } => shots::render(&mut renderer, &folder, only.as_deref()).await,
            Tool::Endurance { kilometres, ticks_a_frame } => {
                endurance::ride(&mut renderer, kilometres, ticks_a_frame).await
            }
        };
        if let Err(error) = outcome {
            eprintln!("error: {error:#}");
            std::process::exit(1);
        }
    });
}
