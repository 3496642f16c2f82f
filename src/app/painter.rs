//! Draws one frame: the world, then the HUD or a menu. It owns all that lives in the graphics context.

use super::screens::Action;
use crate::platform::system;
use crate::view::hud::{Buttons, Extras, Hud};
use crate::view::ui::{Ink, Menu, Rect, Steering, toast};
use crate::view::{Gpu, Scene, Stage, Style, Tally};
use glam::Vec2;
use macroquad::miniquad::window;

pub struct Painter {
    pub gpu: Gpu,
    pub ink: Ink,
    scene: Scene,
    hud: Hud,
}

/// All that one frame shows.
pub struct Picture<'a> {
    pub stage: Stage<'a>,
    pub style: Style,
    pub hud: Option<Extras>,
    pub menu: Option<Menu<Action>>,
    /// A message over the menu.
    pub toast: Option<&'a str>,
}

/// What the player pressed in it, and where things can be pressed, in pixels.
#[derive(Default)]
pub struct Painted {
    pub action: Option<Action>,
    pub hud_buttons: Buttons,
    pub menu_buttons: Vec<(String, Rect)>,
}

impl Painter {
    pub fn new() -> Self {
        let mut gpu = Gpu::new();
        Self {
            scene: Scene::new(&mut gpu, system::now),
            ink: Ink::new(&mut gpu, system::foreign_glyph),
            hud: Hud::default(),
            gpu,
        }
    }

    /// The window in pixels.
    pub fn screen() -> Vec2 {
        Vec2::from(window::screen_size()).max(Vec2::ONE)
    }

    /// Moves the picture on by `seconds` without drawing it.
    pub fn animate(&mut self, stage: &Stage, style: &Style, seconds: f32) {
        self.scene.animate(&mut self.gpu, stage, style, seconds);
        self.hud.follow(stage, &self.scene, seconds);
    }

    pub fn paint(
        &mut self,
        picture: &Picture,
        focus: &mut Option<Action>,
        steering: Steering,
        seconds: f32,
    ) -> Painted {
        let Picture { stage, style, .. } = picture;
        self.gpu.tally = Tally::default();
        self.animate(stage, style, seconds);
        self.gpu.allow_colour(true);
        self.scene.draw(&mut self.gpu, stage, style);

        let mut painted = Painted::default();
        self.ink.begin(style.screen, window::dpi_scale(), system::unsafe_insets());
        if let Some(menu) = &picture.menu {
            let card;
            (painted.action, painted.menu_buttons, card) = menu.show(&mut self.ink, focus, steering);
            // A menu that is shown with the HUD is a bar above it.
            if picture.hud.is_some() {
                self.ink.safe.min.y = card.max.y / self.ink.scale;
            }
            picture.toast.iter().for_each(|message| toast(&mut self.ink, message, card));
        }
        if let Some(extras) = &picture.hud {
            painted.hud_buttons = self.hud.draw(&mut self.ink, stage, &self.scene, extras);
        }
        self.ink.finish(&mut self.gpu);
        self.gpu.allow_colour(false);
        painted
    }
}
