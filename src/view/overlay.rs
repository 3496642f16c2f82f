//! All that lies over the world: the menu, the HUD and the messages. It needs no GPU.

use crate::FrameContents;
use crate::hud::Hud;
use crate::scene::HeadLocation;
use crate::ui::{Canvas, Cartographer, Highlight, MenuLayout, MessageStack};

pub(crate) struct Overlay {
    /// Holds the last frame that was drawn.
    pub canvas: Canvas,
    hud: Hud,
    cartographer: Cartographer,
}

impl Overlay {
    pub fn new(canvas: Canvas) -> Self {
        Self { canvas, hud: Hud::default(), cartographer: Cartographer::default() }
    }

    /// Keeps up with the race, whose followed rider is in the place or region named `locale`.
    /// Call it every frame, drawn or not.
    pub fn follow(&mut self, picture: &FrameContents, locale: Option<&'static str>, seconds: f32) {
        self.hud.follow(&picture.race, locale, seconds);
        // What is ridden behind a menu is only scenery.
        if picture.hud.is_some() {
            self.cartographer.follow(&picture.race);
        }
    }

    /// Fills the canvas. `locate_head` says where the rider in a seat is in the picture.
    pub fn draw(&mut self, picture: &FrameContents, locate_head: impl Fn(usize) -> HeadLocation) {
        let Self { canvas, hud, cartographer } = self;
        canvas.begin(&picture.viewport);
        let menu = picture.menu.as_ref().map(|menu| MenuLayout::new(menu, &picture.viewport));
        let highlight = Highlight { focused: picture.focused, hovered: picture.hovered };
        let messages: Vec<&str> = picture.messages.iter().map(String::as_str).collect();
        if let Some(info) = &picture.hud {
            if let Some(bar) = &menu {
                bar.draw(canvas, highlight, cartographer);
                canvas.space.safe.min.y = canvas.space.to_units(bar.bounds()).max.y;
            }
            hud.draw(canvas, &picture.race, info, &messages, locate_head);
            return;
        }
        if let Some(sketch) = &picture.sketch {
            sketch.draw(canvas);
        }
        let messages = MessageStack::beside_menu(&messages, menu.as_ref(), &canvas.space);
        if let Some(menu) = &menu {
            canvas.beneath(messages.covers(), |canvas| menu.draw(canvas, highlight, cartographer));
            if let Some(selection) = picture.selection {
                menu.draw_selection(canvas, selection);
            }
        }
        messages.draw(canvas);
    }
}
