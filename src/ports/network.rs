//! The connections of a room, as the app sees them: packets out, and events in.

use crate::{Invite, Site};
use powderline_net::{Millis, Outgoing, PlayerId, Route};
use powderline_signalling::protocol::Refusal;
use std::collections::BTreeMap;
use std::fmt;

/// Opens links to rooms.
pub trait Network {
    /// Begins to connect. The link tells of success or failure later.
    fn connect(&mut self, invite: &Invite, privacy: Privacy) -> Box<dyn Link>;

    /// Starts a server inside the game, where there can be one.
    fn host(&mut self) -> anyhow::Result<Site>;
}

/// One player's connections in one room. Dropping it leaves the room.
pub trait Link {
    /// All that has happened since the last call. An error is final.
    fn receive(&mut self, now: Millis) -> Result<Vec<LinkEvent>, LinkError>;

    /// Sends `packets`. `routes` has every peer that the room still knows, with the route that it relies on.
    fn send(&mut self, now: Millis, packets: Vec<Outgoing>, routes: &BTreeMap<PlayerId, Route>);

    /// Whether the WebRTC channel to `peer` goes through a TURN server.
    fn uses_turn(&self, peer: PlayerId) -> bool;

    /// `None` unless the room's server is inside this game.
    fn internet_access(&self) -> Option<InternetAccess> {
        None
    }

    /// Begins to ask the home router for a port to that server, or closes the port. Leaving the room closes it too.
    fn open_to_internet(&mut self, _open: bool) {}
}

/// Whether friends outside the home can reach the server inside the game.
#[derive(Clone, PartialEq, Eq)]
pub enum InternetAccess {
    /// The router has not been asked.
    Closed,
    Asking,
    /// The router forwards this site to it.
    Open(Site),
    /// This tells the player why not, and what else to do.
    Failed(String),
}

/// Whether the others in a room may learn the player's network addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    /// They may, so that play can go direct.
    Open,
    /// They may not: play goes by TURN or the relay alone.
    HideAddress,
}

/// Something that has happened on a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The server has seated us, for the first time or again.
    Seated {
        id: PlayerId,
        /// The server's clock at our arrival.
        since: u64,
        others: Vec<PlayerId>,
    },
    PeerJoined(PlayerId),
    PeerLeft(PlayerId),
    Packet {
        from: PlayerId,
        route: Route,
        bytes: Vec<u8>,
    },
    KeepAliveSent,
    KeepAliveAnswered,
    /// The connection to the server has ended, and the link is making another.
    ServerLost,
    /// The server has refused something, and the link goes on.
    Refused(Refusal),
}

/// Why a room could not be entered, or has been left for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    Unreachable { server: String, cause: String },
    Refused(Refusal),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable { server, cause } => {
                write!(f, "Could not reach the server at {server}: {cause}. Check the link and your connection.")
            }
            Self::Refused(refusal) => refusal.fmt(f),
        }
    }
}

impl std::error::Error for LinkError {}
