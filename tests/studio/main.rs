//! Tools that need the real renderer. `cargo xtask shots` and `cargo xtask bench` run them.

mod course_scenes;
mod elements;
mod endurance;
mod film;
mod frames;
mod hud_scenes;
mod mountain_scenes;
mod mountains;
mod scene;
mod screenshot;
mod sheets;
mod shots;
mod strips;
mod take;

use clap::Parser;
use glam::IVec2;
use macroquad::miniquad::conf::{Conf, Platform};
use powderline_platform::system;
use powderline_sim::Seed;
use powderline_view::{Quality, Renderer};
use std::path::PathBuf;

const ENDURANCE_SIZE: IVec2 = IVec2::new(320, 180);
/// Of each frame on a sheet.
const SHEET_FRAME_SIZE: IVec2 = IVec2::new(640, 360);

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    tool: Tool,
    #[command(flatten)]
    conditions: take::NamedConditions,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// Render the fixed set of scenes and screens, and print what each drew
    Shots {
        folder: PathBuf,
        width: i32,
        height: i32,
        /// Render only those whose names hold one of these; the frame sequences need one that begins with "film"
        #[arg(long)]
        only: Option<String>,
    },
    /// Render one PNG of twelve frames, without HUD or signs, from a hard bot's first 2 km of a seed's shaped mountain
    Sheet {
        file: PathBuf,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        #[arg(long, default_value = "high")]
        quality: Quality,
        /// Render instead three frames of each kind of place whose name holds one of these comma-separated parts
        #[arg(long, num_args = 0..=1, default_missing_value = "")]
        places: Option<String>,
    },
    /// Render a PNG of each of the given moments of a race between four hard bots
    Frames(frames::Options),
    /// Render one PNG of mountains side by side, each in the light and the weather of its seed
    Mountains(mountains::Options),
    /// Render one PNG with a strip of frames for each thing that a rider does: carves, a pop, grabs, landings and more
    Strips(strips::Options),
    /// Render one PNG of consecutive frames of a race between bots, through any of the cameras
    Film(film::Film),
    /// Print, as a line of JSON for each screen, the elements that a page lays over it
    Elements,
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
    let Arguments { tool, conditions } = Arguments::parse();
    take::NAMED_CONDITIONS.get_or_init(|| conditions);
    let size = match tool {
        Tool::Shots { width, height, .. } => IVec2::new(width, height),
        Tool::Sheet { .. } => SHEET_FRAME_SIZE,
        Tool::Frames(ref options) => IVec2::new(options.width, options.width * 9 / 16),
        Tool::Mountains(ref options) => IVec2::new(options.width, options.width * 9 / 16),
        Tool::Strips(ref options) => IVec2::splat(options.size),
        Tool::Film(ref film) => IVec2::new(film.width, film.height),
        Tool::Elements => return elements::print(),
        Tool::Endurance { .. } => ENDURANCE_SIZE,
    };
    let platform = Platform { swap_interval: Some(0), ..Platform::default() };
    let window = Conf { window_width: size.x, window_height: size.y, high_dpi: true, platform, ..Conf::default() };
    macroquad::Window::from_config(window, async move {
        let mut renderer = Renderer::new(system::now, powderline_platform::text::ENGINE);
        let outcome = match tool {
            Tool::Shots { folder, only, .. } => shots::render(&mut renderer, &folder, only.as_deref()).await,
            Tool::Sheet { file, seed, quality, places: None } => {
                sheets::run(&mut renderer, &file, Seed(seed), quality).await
            }
            Tool::Sheet { file, seed, quality, places: Some(only) } => {
                sheets::places(&mut renderer, &file, Seed(seed), quality, &only).await
            }
            Tool::Frames(options) => frames::render(&mut renderer, &options).await,
            Tool::Mountains(options) => mountains::render(&mut renderer, &options).await,
            Tool::Strips(options) => strips::render(&mut renderer, &options).await,
            Tool::Film(film) => film.render(&mut renderer).await,
            Tool::Elements => unreachable!("it opens no window"),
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
