//! The game as a player meets it, as a state machine with no I/O.
//!
//! An [`App`] is a stack of screens. It is given [`AppEvent`]s and the time, and gives back [`Effect`]s for its host
//! to carry out, and a picture to draw. Storage, the network and chance are handed in as [`Services`].

mod app;
mod auto_quality;
mod awards;
mod backdrop;
mod calendar;
mod choices;
mod context;
pub mod cup_mix;
mod devices;
pub mod document;
mod editor;
mod elements;
mod ghost_run;
mod ghost_table;
mod hints;
mod host;
mod launch;
mod links;
mod medals;
mod menu_input;
mod menu_scroll;
mod messages;
pub mod modes;
mod outbox;
mod pad_keyboard;
mod replay_check;
pub mod report;
mod rest;
mod scoring;
mod screen;
mod screen_stack;
mod screens;
mod selection;
pub mod session;
mod solo_setup;
mod splits;
mod status;
pub mod store;
mod targets;
pub mod text;
mod text_editor;
pub mod tour;
mod wardrobe;

pub use app::App;
pub use choices::{TypedSeed, parse_mountain};
pub use host::{AppEvent, Capabilities, Effect, HostState, Services};
pub use launch::{FirstScreen, Launch};
pub use selection::ground_id;
pub use status::Status;
