//! The ways in which a race is run: alone, in a room, or from a replay. None of them knows a screen.

mod replay;
mod replay_camera;
mod room;
mod room_entry;
mod sling;
mod solo;
mod tick_clock;

pub(crate) use replay::ReplaySession;
pub use room::{RaceCoins, RoomSession};
pub use room_entry::RoomEntry;
pub use solo::SoloSession;
pub(crate) use tick_clock::TickClock;
