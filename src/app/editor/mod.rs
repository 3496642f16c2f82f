//! The course editor, but for its screens: the edits and their history, the bot's run, and the camera.

mod bot_run;
mod camera;
mod history;
mod pieces;
mod preview;
mod settings;
#[cfg(test)]
mod tests;
mod work;

pub use camera::EditorCamera;
pub use history::History;
pub use pieces::{PIECES, THINGS, blank_draft, is_given_name, remix, thing_name, tidied};
pub use preview::Preview;
pub use settings::{Setting, snapped};
pub use work::{Edit, Work};
