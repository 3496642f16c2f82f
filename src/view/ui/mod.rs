//! Text, panels and menus: one design language for the desktop and the browser, from 320 px to 4K.

mod glyphs;
mod ink;
mod menu;
mod rows;

pub(super) use glyphs::lettering;
pub use ink::{Canvas, Rect, Type};
pub use menu::{Anchor, Menu, MenuInput, toast};
pub(super) use rows::badge;
pub use rows::{Key, Person, Row};

/// A time in milliseconds as minutes, seconds and hundredths.
pub fn stopwatch(milliseconds: u32) -> String {
    format!("{}:{:02}.{:02}", milliseconds / 60_000, milliseconds / 1000 % 60, milliseconds / 10 % 100)
}

/// A place, counted from 0, as "1st" and so on.
pub fn ordinal(place: usize) -> String {
    format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// The letter that stands for a name on a badge.
pub fn initial(name: &powderline_sim::Name) -> String {
    name.as_str().chars().take(1).flat_map(char::to_uppercase).collect()
}
