//! The bytes that peers exchange, and the checks that they pass before anything else sees them.

use crate::lobby::{Presence, RaceStart};
use crate::quorum::Mandate;
use crate::seats::Seats;
use powderline_sim::{MAX_RIDERS, RULES_ID};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The longest packet, in bytes. The longest honest one holds a snapshot, and is under half of this.
pub const MAX_PACKET: usize = 8192;
/// Changes whenever the types below do.
const FORMAT: u16 = 3;
/// Every version of the game begins its packets with these bytes, then its rules id and its format,
/// so that any two versions can tell which is the older.
const MAGIC: [u8; 2] = *b"Pw";

/// All that one peer has to say to another at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    /// When the sender's game entered the room. A reload starts a later life.
    pub life: u64,
    /// Counts up within a life. Each packet outdates those before it.
    pub sequence: u32,
    /// The low bits of the sender's clock.
    pub sent: u16,
    /// The receiver's last `sent`, plus the time for which the sender held it.
    pub echo: Option<u16>,
    /// Whether the receiver's packets are arriving directly.
    pub hears_direct: bool,
    /// The sender in the lobby. Sent twice a second, and more often after a change.
    pub presence: Option<Presence>,
    /// A race that the receiver has a seat in, and has not shown that they know of.
    pub start: Option<RaceStart>,
    /// The sender in its race.
    pub racing: Option<Racing>,
    /// What the sender is fetching.
    pub request: Option<Request>,
    /// The answer to the receiver's last request.
    pub piece: Option<Piece>,
}

/// Asks for part of a parcel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// The hash of the whole.
    pub name: u64,
    /// How many of its bytes have come.
    pub from: u32,
}

/// Part of a parcel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// What it answers.
    pub request: Request,
    /// The bytes from there on.
    pub bytes: Vec<u8>,
    /// Whether they end the parcel.
    pub last: bool,
}

/// The part of a packet that belongs to one epoch of one race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Racing {
    /// The race's id.
    pub race: u32,
    /// Where the sender stands on who is racing.
    pub beacon: Beacon,
    /// The sender's inputs in the beacon's epoch, if the receiver is in it too.
    pub inputs: Option<InputRun>,
    /// The beacon's epoch, if the receiver has yet to enter it.
    pub opening: Option<Opening>,
}

/// One peer's view of who is in the race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beacon {
    /// The id of the epoch that it is in, or 0 while it waits to rejoin.
    pub epoch: u64,
    /// The number of the last epoch that it knows to have spoken for the whole race.
    pub base: u16,
    /// Whose packets reach it.
    pub heard: Seats,
    /// The best group that it could race in.
    pub want: Seats,
    /// Names its latest pledge.
    pub serial: u16,
    /// Present while it waits for a new epoch with the group that it wants.
    pub pledge: Option<Pledge>,
    /// The final state that it vouches for.
    pub ending: Option<Ending>,
}

/// A promise to confirm nothing more in the old epoch, and an offer of a state to go on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pledge {
    /// How good its state is. One who is rejoining has none.
    pub rank: Option<Rank>,
    /// The number of its epoch.
    pub number: u16,
    /// The highest base that it has heard of.
    pub known_base: u16,
    /// Whether, by what it remembers, the wanted group speaks for the whole race.
    pub mandate: Mandate,
}

/// The state of the highest rank is the one that the race goes on from. Earlier fields weigh more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank {
    /// It has vouched for this state as the end of the race.
    pub vouched: bool,
    /// As [`Beacon::base`].
    pub base: u16,
    /// It has not been frozen while the others rode on.
    pub awake: bool,
    /// How many are in its epoch.
    pub size: u32,
    /// Its side kept the server when it split off.
    pub kept_server: bool,
    /// Higher for the side that has the lower seats.
    pub seats: u8,
    /// Its last confirmed tick.
    pub tick: u32,
}

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The checksum of the final state.
    pub hash: u64,
    /// Whether most of the race has vouched for it.
    pub confirmed: bool,
}

/// A new epoch, from the peer whose state ranked highest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// The id of the opener's last epoch.
    pub parent: u64,
    /// Who was in that.
    pub previous: Seats,
    /// Higher than that of any member's last epoch.
    pub number: u16,
    /// Who is in it.
    pub roster: Seats,
    /// The pledges that it answers, by seat.
    pub serials: [u16; MAX_RIDERS],
    /// Whether it speaks for the whole race.
    pub mandate: Mandate,
    /// The tick that the opener has ridden to.
    pub head: u32,
    /// The state from which it begins.
    pub snapshot: Vec<i64>,
    /// Names the parcel that holds the last of the inputs that led to that state.
    pub history: Option<u64>,
}

/// GGRS's inputs, acknowledgement and checksum for one peer, as one message. Frames count from the
/// start of the epoch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRun {
    /// The first frame that the receiver has not acknowledged.
    pub start: u32,
    /// How many frames follow from there.
    pub count: u8,
    /// Where the input changes: an index into those frames, and the bits that flip.
    pub changes: Vec<(u8, [u8; 2])>,
    /// How many of the receiver's frames the sender has.
    pub received: u32,
    /// The sender's latest confirmed checksum, and its frame.
    pub checksum: Option<(u32, u64)>,
    /// The frame that the sender has ridden to.
    pub head: u32,
    /// How far that is past the receiver's last `head`.
    pub lead: i16,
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
        let header =
            bytes.strip_prefix(&MAGIC).filter(|_| bytes.len() <= MAX_PACKET).and_then(<[u8]>::split_first_chunk);
        let (&[a, b, c, d, e, f], body) = header.ok_or(Rejection::Undecodable)?;
        match (u32::from_be_bytes([a, b, c, d]), u16::from_be_bytes([e, f])).cmp(&(RULES_ID, FORMAT)) {
            Ordering::Equal => {}
            other => return Err(Rejection::Version(other)),
        }
        match postcard::take_from_bytes::<Self>(body) {
            Ok((packet, [])) if packet.is_sound() => Ok(packet),
            _ => Err(Rejection::Undecodable),
        }
    }

    fn is_sound(&self) -> bool {
        self.start.as_ref().is_none_or(RaceStart::is_sound)
    }
}
