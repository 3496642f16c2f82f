//! What a client and the server say to each other over the WebSocket at `/room/CODE`, as JSON text.
//!
//! A plain client speaks the matchbox protocol and nothing else. A client that adds `?token=` takes a
//! *seat*: it sends the same requests, and receives [`Notice`]s. Its id is derived from its token, so it
//! keeps that id across a reconnect, a reload and a restart of the server, and nobody else can take it.
//! It may also use the binary messages of [`relay`](crate::relay).

pub use matchbox_protocol::{PeerId, PeerRequest};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The port on which the server listens, unless told otherwise.
pub const DEFAULT_PORT: u16 = 3536;
/// The most clients in one room: sixteen who ride, and sixteen who watch.
pub const ROOM_SIZE: usize = 32;
/// The most characters in a [`RoomCode`].
const MAX_CODE_LENGTH: usize = 32;

/// What the server tells a client that has asked for a seat. `S` is the payload of a signal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice<S> {
    /// The first message, unless that is [`Refused`](Self::Refused).
    Seated {
        /// The client's own id.
        id: PeerId,
        /// The server's clock in Unix milliseconds, later than that of any earlier arrival in the room.
        since: u64,
        /// Who is already there.
        others: Vec<PeerId>,
        /// How to find a path to them.
        ice: Ice,
    },
    /// Somebody has taken a seat, or has taken their own again over a new connection.
    NewPeer(PeerId),
    /// Somebody's connection has ended.
    PeerLeft(PeerId),
    /// A signal from somebody in the room.
    Signal {
        /// Who sent it.
        sender: PeerId,
        /// What they sent.
        data: S,
    },
    /// The answer to [`PeerRequest::KeepAlive`]. Browsers cannot see WebSocket pings, so this is how a
    /// page knows that its connection still works.
    KeepAlive,
    /// The server will not do what the client asked. It then closes the connection, unless the reason is
    /// [`Refusal::RelayFull`].
    Refused(Refusal),
}

/// One ICE server entry, as WebRTC takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ice {
    /// `stun:` and `turn:` addresses.
    pub urls: Vec<String>,
    /// For the `turn:` addresses.
    pub username: Option<String>,
    /// For the `turn:` addresses.
    pub credential: Option<String>,
}

/// Why the server ended a connection, or dropped a signal. Each prints as a sentence for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The room has [`ROOM_SIZE`] clients.
    #[error("That room is full: it holds {ROOM_SIZE} people.")]
    RoomFull,
    /// The same token has connected again.
    #[error("This seat has been taken over by another tab or window.")]
    Replaced,
    /// The server has as many connections as it takes.
    #[error("The server is full. Try again in a minute.")]
    ServerFull,
    /// The client's address has too many connections, or joins too often.
    #[error("Too many connections are coming from your network. Try again in a minute.")]
    AddressLimit,
    /// The server relays as much as it may, and has dropped a signal from this client. A seated client stays
    /// connected, and is told again every few seconds for as long as that goes on.
    #[error("The server is too busy to pass on all of your game, so it may stall.")]
    RelayFull,
    /// The client sent too much, too fast.
    #[error("This connection sent more than the server allows.")]
    Flooding,
    /// The client did not read what it was sent.
    #[error("This connection was too slow to keep up.")]
    TooSlow,
    /// The client sent something that is not a request.
    #[error("The server could not read what this connection sent.")]
    BadMessage,
    /// The server is shutting down; the client should connect again.
    #[error("The server is restarting.")]
    Restarting,
}

/// Names a room: 1 to 32 letters, digits or hyphens. Case does not matter, and it prints in capitals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode(Box<str>);

/// The text was not a room code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is 1 to {MAX_CODE_LENGTH} letters, digits or hyphens")]
pub struct BadRoomCode;

impl FromStr for RoomCode {
    type Err = BadRoomCode;

    fn from_str(text: &str) -> Result<Self, BadRoomCode> {
        let has_valid_characters = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !has_valid_characters || !(1..=MAX_CODE_LENGTH).contains(&text.len()) {
            return Err(BadRoomCode);
        }
        Ok(Self(text.to_ascii_uppercase().into()))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
