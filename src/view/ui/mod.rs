//! Text, panels and menus: one design language for the desktop and the browser, from 320 px to 4K.
//!
//! Layout needs no window and no GPU, so the app can tell what a click has hit without drawing anything.

mod badge;
mod canvas;
mod emote;
mod font;
mod format;
pub(crate) mod goal_list;
mod icon;
mod lettering;
mod menu;
mod messages;
mod motif;
mod painter;
mod rect;
mod runs;
#[cfg(test)]
pub(crate) mod test_support;
mod text_style;
mod trail_map;
mod viewport;

pub use emote::Emote;
pub use font::Face;
pub use format::{KMH_PER_METRE_A_SECOND, initial, ordinal, speed_in_unit, stopwatch};
pub use goal_list::{GoalLine, GoalState};
pub use icon::Icon;
pub use menu::{
    Anchor, Attendee, Award, Banner, Card, Menu, MenuRow, Person, Route, Selection, Standing, Target, Waypoint,
};
pub use motif::Motif;
pub use rect::Rect;
pub use trail_map::TrailMap;
pub use viewport::Viewport;

pub(crate) use badge::{draw_badge, ink_on};
pub(crate) use canvas::{Canvas, CanvasPass};
pub(crate) use font::{CAP_HEIGHT, measure, wrap};
pub(crate) use lettering::lettering;
pub(crate) use menu::{Highlight, MenuLayout, Workbench};
pub(crate) use messages::{MessageArea, MessageLook, MessageStack};
pub(crate) use text_style::{Align, TextStyle};
pub(crate) use trail_map::Cartographer;
pub(crate) use viewport::LayoutSpace;

use glam::{Vec3, Vec4};

/// A colour with an opacity. Unlike `Vec3::extend`, it can make a constant.
pub(crate) const fn rgba(colour: Vec3, opacity: f32) -> Vec4 {
    Vec4::new(colour.x, colour.y, colour.z, opacity)
}
