//! Draws one frame: the world, and then the overlay. It owns all that lives in the graphics context.

use crate::hud::HudInfo;
use crate::overlay::Overlay;
use crate::sketch::Sketch;
use crate::ui::{Canvas, CanvasPass, Menu, MenuLayout, Rect, Selection, Viewport};
use crate::{DrawStats, Framing, Gpu, Quality, RaceView, Scene, SceneSettings};
use glam::Vec2;
use macroquad::miniquad::window;
use powderline_ports::TextEngine;

/// Turns a [`FrameContents`] into pixels. It only reads what it is given.
pub struct Renderer {
    gpu: Gpu,
    scene: Scene,
    overlay: Overlay,
    canvas_pass: CanvasPass,
    /// The size of the last frame that was drawn, in device pixels.
    drawn_size: Vec2,
}

/// All that one frame shows.
pub struct FrameContents<'a> {
    /// The race, which is the scenery when a menu is up.
    pub race: RaceView<'a>,
    /// How the camera looks at it.
    pub framing: Framing,
    /// What the HUD is told, if it is shown.
    pub hud: Option<HudInfo>,
    /// The course that is being edited, if one is.
    pub sketch: Option<Sketch<'a>>,
    /// The menu, if one is up. One that is shown with the HUD is a bar above it.
    pub menu: Option<Menu<()>>,
    /// The one of the menu's [targets](Menu::targets) that has the focus.
    pub focused: Option<usize>,
    /// The one that is under the pointer.
    pub hovered: Option<usize>,
    /// The caret and the selection in the value of the field that is being typed into.
    pub selection: Option<Selection>,
    /// Passing messages, oldest first. All of them are shown.
    pub messages: Vec<String>,
    /// What it is drawn on.
    pub viewport: Viewport,
    /// How much of the world is drawn.
    pub quality: Quality,
    /// The share of the viewport's resolution at which the world is drawn.
    pub resolution_scale: f32,
    /// No shake, smear or change of lens.
    pub reduced_motion: bool,
}

impl Renderer {
    /// `clock` gives seconds, by which streaming keeps to its budget. `text_engine` sets what the built-in font
    /// lacks.
    pub fn new(clock: fn() -> f64, text_engine: TextEngine) -> Self {
        let mut gpu = Gpu::new();
        let viewport = Self::viewport([0.0; 4]);
        Self {
            scene: Scene::new(&mut gpu, clock),
            overlay: Overlay::new(Canvas::new(&viewport, text_engine)),
            canvas_pass: CanvasPass::new(&mut gpu),
            drawn_size: viewport.size,
            gpu,
        }
    }

    /// The window as it is now.
    pub fn viewport(insets: [f32; 4]) -> Viewport {
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE);
        Viewport { insets, ..Viewport::new(size, window::dpi_scale()) }
    }

    /// Moves the picture on by `seconds` without drawing it.
    pub fn animate(&mut self, picture: &FrameContents, seconds: f32) {
        self.scene.animate(&mut self.gpu, &picture.race, &picture.scene_settings(), seconds);
        self.overlay.follow(picture, self.scene.locale(&picture.race), seconds);
    }

    /// Moves the picture on by `seconds`, and draws it.
    pub fn draw(&mut self, picture: &FrameContents, seconds: f32) {
        self.gpu.stats = DrawStats::default();
        self.drawn_size = picture.viewport.size;
        self.animate(picture, seconds);
        self.gpu.allow_colour(true);
        self.scene.draw(&mut self.gpu, &picture.race, &picture.scene_settings());
        self.overlay.draw(picture, |seat| self.scene.locate_head(seat));
        self.canvas_pass.draw(&mut self.gpu, &mut self.overlay.canvas);
        self.gpu.allow_colour(false);
    }

    /// Leaves every banner and board out from now on, so that nothing in the studio's picture names a place.
    pub fn hide_banners(&mut self) {
        self.scene.hide_banners();
    }

    /// What the last frame drew.
    pub fn stats(&self) -> DrawStats {
        self.gpu.stats
    }

    /// Each line of text in the last frame, and where it lies in device pixels.
    pub fn text_drawn(&self) -> &[(String, Rect)] {
        self.overlay.canvas.lines()
    }

    /// The frame that has just been drawn, as rows of RGB from the top.
    pub fn read_pixels(&mut self) -> Vec<u8> {
        self.gpu.read_screen(self.drawn_size.x as usize, self.drawn_size.y as usize)
    }
}

impl FrameContents<'_> {
    fn scene_settings(&self) -> SceneSettings {
        let size = self.viewport.size;
        let layout = self.menu.as_ref().map(|menu| MenuLayout::new(menu, &self.viewport));
        let uncovered = layout.map_or(Rect::from_corner(Vec2::ZERO, size), |layout| layout.uncovered());
        SceneSettings {
            uncovered: Rect { min: uncovered.min / size, max: uncovered.max / size },
            screen: self.viewport.size,
            quality: self.quality,
            scale: self.resolution_scale,
            framing: self.framing,
            calm: self.reduced_motion || self.sketch.is_some(),
        }
    }
}
