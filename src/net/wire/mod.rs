//! The bytes that peers exchange, and the checks that they pass before anything else sees them.

mod race;

pub use race::*;

use crate::lobby::{Presence, RaceStart};
use powderline_sim::RULES_ID;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The longest packet, in bytes. The longest honest one announces a race of sixteen, and is under half of this.
pub const MAX_PACKET: usize = 8192;
/// Changes whenever the types below do.
const FORMAT: u16 = 4;
/// Every version of the game begins its packets with these bytes, then its rules id and its format,
/// so that any two versions can tell which is the older.
const MAGIC: [u8; 2] = *b"Pw";

/// All that one peer has to say at one moment, to one other or, by the relay, to several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    /// When the sender's game entered the room. A reload starts a later incarnation.
    pub incarnation: u64,
    /// Counts up within an incarnation. Each packet outdates those before it.
    pub sequence: u32,
    /// The low bits of the sender's clock.
    #[serde(with = "postcard::fixint::le")]
    pub timestamp: u16,
    /// Each lets one receiver measure the round trip.
    pub echoes: Vec<Echo>,
    /// Whether the receiver's packets are arriving directly. It counts only in a packet that does.
    pub hears_direct: bool,
    /// The sender in the lobby. Repeated now and then, and more often after a change.
    pub presence: Option<Presence>,
    /// A race that the receiver has not shown that they know of, to ride or to watch.
    pub start: Option<RaceStart>,
    /// The sender in its race.
    pub race: Option<RaceMessage>,
    /// What the sender is fetching.
    pub blob_request: Option<BlobRequest>,
    /// The answer to the receiver's last request.
    pub blob_chunk: Option<BlobChunk>,
}

/// A timestamp, given back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Echo {
    /// The low bits of the id of the player whose timestamp it is.
    #[serde(with = "postcard::fixint::le")]
    pub owner: u16,
    /// Their last `timestamp`, plus the time for which the sender held it.
    #[serde(with = "postcard::fixint::le")]
    pub timestamp: u16,
}

/// Asks for the next chunk of a blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlobRequest {
    /// The hash of the whole.
    pub hash: u64,
    /// How many of its bytes have come.
    pub offset: u32,
}

/// Part of a blob.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlobChunk {
    /// What it answers.
    pub request: BlobRequest,
    /// The bytes from there on.
    pub bytes: Vec<u8>,
    /// Whether they end the blob.
    pub last: bool,
}

/// Why some bytes were not taken as a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// They are from another version of the game, which is older (`Less`) or newer.
    Version(Ordering),
    /// They are damaged, too long, or not from this game.
    Undecodable,
}

impl Packet {
    /// The packet as bytes.
    pub fn encode(&self) -> Vec<u8> {
        let header = [&MAGIC[..], &RULES_ID.to_be_bytes(), &FORMAT.to_be_bytes()].concat();
        postcard::to_extend(self, header).expect("a packet is plain data")
    }

    /// The packet in `bytes`. Its memory is bounded by their length.
    pub fn decode(bytes: &[u8]) -> Result<Self, Rejection> {
        if bytes.len() > MAX_PACKET {
            return Err(Rejection::Undecodable);
        }
        let rest = bytes.strip_prefix(&MAGIC).ok_or(Rejection::Undecodable)?;
        let (&rules_id, rest) = rest.split_first_chunk().ok_or(Rejection::Undecodable)?;
        let (&format, body) = rest.split_first_chunk().ok_or(Rejection::Undecodable)?;
        let age = u32::from_be_bytes(rules_id).cmp(&RULES_ID).then(u16::from_be_bytes(format).cmp(&FORMAT));
        if age != Ordering::Equal {
            return Err(Rejection::Version(age));
        }
        match postcard::take_from_bytes::<Self>(body) {
            Ok((packet, [])) if packet.start.as_ref().is_none_or(RaceStart::is_valid) => Ok(packet),
            _ => Err(Rejection::Undecodable),
        }
    }
}
