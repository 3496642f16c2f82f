//! Draws one frame: the world, then the HUD or a menu. It owns all that lives in the graphics context.

use crate::hud::{Buttons, Hud, HudInfo};
use crate::ui::{Canvas, Menu, MenuInput, Rect, toast};
use crate::{DrawStats, Gpu, RaceView, Scene, SceneSettings};
use glam::Vec2;
use macroquad::miniquad::window;
use powderline_ports::Glyph;

pub struct Renderer {
    pub gpu: Gpu,
    pub ink: Canvas,
    scene: Scene,
    hud: Hud,
}

/// All that one frame shows.
pub struct Picture<'a, A> {
    pub stage: RaceView<'a>,
    pub style: SceneSettings,
    pub hud: Option<HudInfo>,
    pub menu: Option<Menu<A>>,
    /// A message over the menu.
    pub toast: Option<&'a str>,
}

/// What the player pressed in it, and where things can be pressed, in pixels.
pub struct Painted<A> {
    pub action: Option<A>,
    pub hud_buttons: Buttons,
    pub menu_buttons: Vec<(String, Rect)>,
}

impl Renderer {
    pub fn new(clock: fn() -> f64, foreign_glyph: fn(char, f32) -> Option<Glyph>) -> Self {
        let mut gpu = Gpu::new();
        Self { scene: Scene::new(&mut gpu, clock), ink: Canvas::new(&mut gpu, foreign_glyph), hud: Hud::default(), gpu }
    }

    /// The window in pixels.
    pub fn screen() -> Vec2 {
        Vec2::from(window::screen_size()).max(Vec2::ONE)
    }

    /// Moves the picture on by `seconds` without drawing it.
    pub fn animate(&mut self, stage: &RaceView, style: &SceneSettings, seconds: f32) {
        self.scene.animate(&mut self.gpu, stage, style, seconds);
        self.hud.follow(stage, &self.scene, seconds);
    }

    pub fn paint<A: Copy + PartialEq>(
        &mut self,
        picture: &Picture<A>,
        insets: [f32; 4],
        focus: &mut Option<A>,
        steering: MenuInput,
        seconds: f32,
    ) -> Painted<A> {
        let Picture { stage, style, .. } = picture;
        self.gpu.stats = DrawStats::default();
        self.animate(stage, style, seconds);
        self.gpu.allow_colour(true);
        self.scene.draw(&mut self.gpu, stage, style);

        let mut painted = Painted { action: None, hud_buttons: Buttons::default(), menu_buttons: Vec::new() };
        self.ink.begin(style.screen, window::dpi_scale(), insets);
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
