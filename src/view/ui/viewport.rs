//! The screen that is drawn on, and the units in which things are laid out on it.

use super::Rect;
use glam::Vec2;

/// In a window larger than this, in CSS pixels, everything grows with the window.
const LARGE_WINDOW: Vec2 = Vec2::new(900.0, 600.0);
/// In a window with a side shorter than this, in CSS pixels, everything shrinks with the window.
pub(super) const SHORTEST_SIDE: f32 = 320.0;
/// A screen is wide, rather than upright, above this ratio of its width to its height.
const WIDE_ASPECT: f32 = 1.1;
/// What two full columns of a menu need, in layout units, if they are to be shrunk no more than a little.
const TWO_COLUMN_SIZE: Vec2 = Vec2::new(660.0, 480.0);

/// The window, or the page's canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In device pixels.
    pub size: Vec2,
    /// Device pixels to a CSS pixel.
    pub pixel_ratio: f32,
    /// How much of the left, top, right and bottom a notch or a rounded corner may hide, in CSS pixels.
    pub insets: [f32; 4],
    /// How many times larger the player has asked for everything to be, by the browser's zoom.
    pub zoom: f32,
    /// How far a menu that is too long for it has been scrolled, in device pixels.
    pub scroll: f32,
}

impl Viewport {
    /// One with no notch, that is neither zoomed nor scrolled.
    pub const fn new(size: Vec2, pixel_ratio: f32) -> Self {
        Self { size, pixel_ratio, insets: [0.0; 4], zoom: 1.0, scroll: 0.0 }
    }

    /// Whether a menu's columns stand side by side on it.
    pub fn is_wide(&self) -> bool {
        LayoutSpace::of(self).is_wide()
    }

    /// Whether it is too small for two full columns of a menu side by side, so that a long menu needs pages.
    pub fn is_compact(&self) -> bool {
        let space = LayoutSpace::of(self);
        !space.is_wide() || space.safe.size().cmplt(TWO_COLUMN_SIZE).any()
    }
}

/// A viewport in layout units. A unit is a CSS pixel on a phone or in a small window, and grows with a large one.
/// Every length in the menus and the HUD is in these units unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct LayoutSpace {
    /// Device pixels to the unit.
    pub scale: f32,
    pub screen: Rect,
    /// The part of the screen that nothing hides.
    pub safe: Rect,
}

impl LayoutSpace {
    pub fn of(viewport: &Viewport) -> Self {
        let css_size = viewport.size / viewport.pixel_ratio;
        // Zooming in leaves fewer CSS pixels in the window, which by itself would undo the zoom.
        let growth = (css_size * viewport.zoom / LARGE_WINDOW).min_element();
        let largest = css_size.min_element() / SHORTEST_SIDE;
        let scale = viewport.pixel_ratio * growth.max(1.0).min(largest);
        let screen = Rect::from_corner(Vec2::ZERO, viewport.size / scale);
        let [left, top, right, bottom] = viewport.insets.map(|inset| inset * viewport.pixel_ratio / scale);
        let safe = Rect { min: Vec2::new(left, top), max: screen.max - Vec2::new(right, bottom) };
        Self { scale, screen, safe }
    }

    /// The same screen in units that are `zoom` times as large.
    pub fn zoomed(self, zoom: f32) -> Self {
        Self { scale: self.scale * zoom, screen: self.screen.scaled(1.0 / zoom), safe: self.safe.scaled(1.0 / zoom) }
    }

    /// Whether there is room for two columns side by side.
    pub fn is_wide(&self) -> bool {
        self.screen.width() > self.screen.height() * WIDE_ASPECT
    }

    pub fn to_pixels(self, rect: Rect) -> Rect {
        rect.scaled(self.scale)
    }

    pub fn to_units(self, pixels: Rect) -> Rect {
        pixels.scaled(1.0 / self.scale)
    }
}
