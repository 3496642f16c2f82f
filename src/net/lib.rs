//! Powderline online: the wire format, the lobby and rollback.
//!
//! Nothing here knows a socket, a window or a clock. A [`Room`] is given packets, inputs and the time,
//! and gives back packets. Any packet may be lost, repeated or late, so each states where its sender
//! stands rather than what has changed.

mod accord;
mod bridge;
mod heat;
mod history;
mod ledger;
mod lobby;
mod notice;
mod parcels;
mod peer;
mod quorum;
mod room;
mod seats;
mod slope;
mod timeline;
pub mod wire;

pub use heat::{Heat, Outcome};
pub use lobby::{Entrant, Member, Presence, Profile, RaceStart, RoomSettings};
pub use notice::RoomNotice;
pub use peer::{PlayerId, Route};
pub use room::{Outgoing, Room};
pub use slope::GroundId;
pub use timeline::GgrsConfig;

/// A time or a span of it, in milliseconds from any fixed moment.
pub type Millis = u64;
