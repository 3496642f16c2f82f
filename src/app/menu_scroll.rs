//! Scrolls a menu that is too long for the screen: by the wheel, by a drag, and to keep the focus in view.

use glam::Vec2;
use powderline_ports::UiInput;
use powderline_view::ui::{Menu, Target, Viewport};

/// A press that moves further than this many CSS pixels up or down is a drag, and presses nothing.
const DRAG_SLOP_PIXELS: f32 = 8.0;
/// A step of the focus that has nothing to bring into view scrolls by this share of the screen, so that keys reach
/// the rows that are only read.
const STEP_SHARE: f32 = 0.4;

/// How far one screen's menu is scrolled.
#[derive(Default)]
pub struct Scroll {
    /// It may be past the end of a menu that has since grown shorter, which is then shown at its end.
    pub pixels: f32,
    drag: Option<Drag>,
}

struct Drag {
    /// How far the menu was scrolled when it began.
    start_pixels: f32,
    has_moved: bool,
    /// The click of a mouse comes as its button goes down, and waits here until it is known not to be a drag.
    click: Option<Vec2>,
}

impl Scroll {
    /// Whether there is anything in these gestures for [`follow`](Self::follow).
    pub fn is_concerned(&self, ui_input: &UiInput) -> bool {
        ui_input.wheel != 0.0 || ui_input.drag.is_some() || self.drag.is_some()
    }

    /// Follows the wheel and drags, and returns the click that the screen should be given.
    pub fn follow(&mut self, menu: &Menu<()>, viewport: &Viewport, ui_input: &UiInput) -> Option<Vec2> {
        let (bounds, range) = menu.scroll_extent(viewport);
        let within_range = |pixels: f32| pixels.min(range).max(0.0);
        self.pixels = within_range(self.pixels);
        if ui_input.hover.is_none_or(|point| bounds.contains(point)) {
            self.pixels = within_range(self.pixels + ui_input.wheel);
        }
        let Some((from, to)) = ui_input.drag.filter(|(from, _)| range > 0.0 && bounds.contains(*from)) else {
            return match self.drag.take() {
                Some(drag) if drag.has_moved => None,
                Some(drag) => ui_input.click.or(drag.click),
                None => ui_input.click,
            };
        };
        let drag = self.drag.get_or_insert(Drag { start_pixels: self.pixels, has_moved: false, click: ui_input.click });
        drag.has_moved |= (to.y - from.y).abs() > DRAG_SLOP_PIXELS * viewport.pixel_ratio;
        if drag.has_moved {
            self.pixels = within_range(drag.start_pixels + from.y - to.y);
        }
        None
    }

    /// Brings into view the target at `index`, to which the focus has come by `step` places.
    pub fn show(&mut self, menu: &Menu<()>, viewport: &Viewport, index: usize, step: i32) {
        let (_, range) = menu.scroll_extent(viewport);
        let targets = menu.targets(viewport);
        let wanted = match targets.get(index).and_then(Target::scroll_to_show) {
            // What is above the first control comes with it, as far as there is room.
            Some(_) if index == 0 => {
                let at_top = menu.targets(&Viewport { scroll: 0.0, ..*viewport });
                at_top[0].scroll_to_show().unwrap_or_default()
            }
            Some(pixels) => pixels,
            None => self.pixels.min(range) + step as f32 * viewport.size.y * STEP_SHARE,
        };
        self.pixels = wanted.min(range).max(0.0);
    }
}
