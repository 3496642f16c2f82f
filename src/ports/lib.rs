//! The types and traits through which the app meets a desktop or a browser.
//!
//! The app is written against these and the platform implements them, so neither can see the other.

mod bindings;
mod element;
mod files;
mod glyph;
mod insertion;
mod invite;
mod key_layout;
mod network;
mod pad;
mod script;
mod site;
mod ui_input;

pub use bindings::{Bindings, Control};
pub use element::{Element, ElementEvent, Role};
pub use files::{OpenedFile, Storage};
pub use glyph::{Glyph, TextEngine};
pub use insertion::insert_all;
pub use invite::Invite;
pub use key_layout::{KeyLayout, LAYOUT_KEYS, LayoutReport, LayoutSource, UNKNOWN_LABEL};
pub use miniquad::KeyCode;
pub use network::{InternetAccess, Link, LinkError, LinkEvent, Network, Privacy};
pub use pad::{PadBindings, PadInput, PadReport};
pub use script::{
    ISOLATE_END, ISOLATE_START, clusters, is_right_to_left, is_zero_width, isolated, reads_right_to_left,
};
pub use site::{Site, parameter};
pub use ui_input::{Device, Stride, TextEdit, TouchAreas, UiInput};
