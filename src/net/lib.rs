//! Powderline online: the wire format, the lobby and rollback. docs/netcode.md explains the whole.
//!
//! Nothing here knows a socket, a window or a clock. A [`Room`] is given packets, inputs and the time,
//! and gives back packets. Any packet may be lost, repeated or late, so each states where its sender
//! stands rather than what has changed.

mod blob_transfer;
mod course_cache;
mod cup;
mod heat;
mod lobby;
mod log;
mod notice;
mod peer_traffic;
mod policy;
mod race_result;
mod replica;
mod rollback;
mod room;
mod seats;
mod send_schedule;
mod settings;
pub mod wire;

pub use cup::{Cup, CupEntry, CupEvent, CupRound, MAX_ROUNDS, POINTS, ScoredRace};
pub use heat::{Heat, Outcome};
pub use lobby::{Entrant, Member, PlayerId, Presence, Profile, RaceStart, must_give_way, rider_count, seated};
pub use notice::RoomNotice;
pub use peer_traffic::Route;
pub use race_result::{Placing, RaceResult};
pub use room::{COUNTDOWN_SECONDS, CupProgress, EmoteSignal, Emoted, Outgoing, Room, RoomMemory};
pub use settings::{GroundId, RoomSettings};

/// A time or a span of it, in milliseconds from any fixed moment.
pub type Millis = u64;

/// A peer who has been silent for this long is taken to have failed: a race goes on without them.
const FAILURE_TIMEOUT: Millis = 2000;
