//! Every screen, and the rows that several of them share.

mod controls;
mod documents;
mod enter_room;
mod error;
mod join;
mod keys;
mod locker;
mod look_change;
mod modes;
mod open_file;
mod pause;
mod question;
mod quick_match;
mod race_hud;
mod race_options;
mod replay_details;
mod replay_list;
mod replay_player;
mod results;
mod ride;
mod room;
mod rows;
mod save_run;
mod settings;
mod sharing;
mod standings;
mod title;
mod uncopied;

pub use controls::ControlsScreen;
pub use documents::{open_document, refuse_document};
pub use error::ErrorScreen;
pub use modes::{ModesScreen, ride_selected};
pub use quick_match::enter_room;
pub use ride::RideScreen;
pub use title::TitleScreen;
pub use uncopied::UncopiedScreen;
