//! Tools for developers that need the real renderer: `cargo xtask shots` and `bench` run them.

mod courses;
mod endurance;
mod menus;
mod scenes;
mod shots;

use crate::app::screens::Action;
use crate::app::solo::Solo;
use crate::app::{self, Launch};
use crate::view::hud::HudInfo;
use crate::view::ui::Menu;
use crate::view::{Framing, Quality, RaceView};
use crate::view::{Picture, Renderer};
use powderline_sim::{Event, Input};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Render the fixed set of scenes and screens, and print what each drew
    Shots {
        folder: PathBuf,
        #[arg(long, value_parser = super::size)]
        size: (u16, u16),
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

pub fn run(tool: Tool) {
    let size = if let Tool::Shots { size, .. } = tool { size } else { (320, 180) };
    macroquad::Window::from_config(
        app::configuration(&Launch { size: Some(size), uncapped: true, ..Launch::default() }),
        async move {
            let mut painter = Renderer::new(crate::platform::system::now, crate::platform::system::foreign_glyph);
            let outcome = match tool {
                Tool::Shots { folder, only, .. } => shots::render(&mut painter, &folder, only.as_deref()).await,
                Tool::Endurance { kilometres, ticks_a_frame } => {
                    endurance::ride(&mut painter, kilometres, ticks_a_frame).await
                }
            };
            if let Err(error) = outcome {
                eprintln!("error: {error:#}");
                std::process::exit(1);
            }
        },
    );
}

/// A race that is being filmed.
struct Take {
    solo: Solo,
    quality: Quality,
    framing: Framing,
    hud: Option<HudInfo>,
    events: Vec<Event>,
}

impl Take {
    fn new(solo: Solo) -> Self {
        Self {
            solo,
            quality: Quality::High,
            framing: Framing::Chase,
            hud: Some(HudInfo { finish_confirmed: true, can_pause: true, can_restart: true, ..HudInfo::default() }),
            events: Vec::new(),
        }
    }

    fn picture(&self) -> Picture<'_> {
        Picture {
            race: self.solo.stage(1.0),
            framing: self.framing,
            hud: self.hud.clone(),
            menu: None,
            focused: None,
            hovered: None,
            messages: Vec::new(),
            viewport: Renderer::viewport([0.0; 4]),
            quality: self.quality,
            resolution_scale: 1.0,
            reduced_motion: false,
        }
    }

    /// Rides on, moving the picture but drawing nothing.
    fn roll(&mut self, painter: &mut Renderer, ticks: u32) {
        for _ in 0..ticks {
            self.solo.tick(Input::AUTOPILOT);
            let stage = self.solo.stage(1.0);
            self.events = stage.race().events().since(stage.frames[0].events().count()).copied().collect();
            painter
                .animate(&Picture { race: RaceView { events: &self.events, ..stage }, ..self.picture() }, 1.0 / 60.0);
        }
    }

    fn draw(&self, painter: &mut Renderer, menu: Option<Menu<Action>>, toast: Option<&str>) {
        let mut picture = self.picture();
        if let Some(menu) = menu {
            let targets = menu.targets(&picture.viewport);
            picture.focused = targets.iter().position(|target| target.is_primary || target.is_slider);
            picture.menu = Some(menu.without_actions());
            picture.hud = None;
        }
        picture.messages.extend(toast.map(String::from));
        painter.draw(&picture, 0.0);
    }
}
