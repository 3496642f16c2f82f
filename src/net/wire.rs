//! The bytes that peers exchange, and the checks that they pass before anything else sees them.

use crate::lobby::{Presence, RaceStart};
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
    /// When the sender's game entered the room. A reload starts a later incarnation.
    pub incarnation: u64,
    /// Counts up within an incarnation. Each packet outdates those before it.
    pub sequence: u32,
    /// The low bits of the sender's clock.
    pub timestamp: u16,
    /// The receiver's last `timestamp`, plus the time for which the sender held it.
    pub echo: Option<u16>,
    /// Whether the receiver's packets are arriving directly.
    pub hears_direct: bool,
    /// The sender in the lobby. Sent twice a second, and more often after a change.
    pub presence: Option<Presence>,
    /// A race that the receiver has a seat in, and has not shown that they know of.
    pub start: Option<RaceStart>,
    /// The sender in its race.
    pub race: Option<RaceMessage>,
    /// What the sender is fetching.
    pub blob_request: Option<BlobRequest>,
    /// The answer to the receiver's last request.
    pub blob_chunk: Option<BlobChunk>,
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

/// The part of a packet that belongs to one epoch of one race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceMessage {
    /// The race's id.
    pub race_id: u32,
    /// Where the sender stands on who is racing.
    pub heartbeat: Heartbeat,
    /// The sender's inputs in the heartbeat's epoch, if the receiver is in it too.
    pub inputs: Option<InputBatch>,
    /// The heartbeat's epoch, if the receiver has yet to enter it.
    pub new_epoch: Option<NewEpoch>,
}

/// One peer's account of who is in the race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heartbeat {
    /// The id of the epoch that it is in, or 0 while it waits to rejoin.
    pub epoch_id: u64,
    /// The number of its last primary epoch: the last that it knows to have had a quorum.
    pub last_primary: u16,
    /// Whose packets reach it.
    pub heard: Seats,
    /// The best roster that it could race in.
    pub proposed: Seats,
    /// Names its latest view change vote.
    pub vote_id: u16,
    /// Present while it waits for a new epoch with the roster that it proposes.
    pub view_change: Option<ViewChangeVote>,
    /// The final state that it has reached.
    pub result: Option<ResultVote>,
}

/// A promise to confirm nothing more in the old epoch, and an offer of a state to go on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewChangeVote {
    /// How good its state is. One who is rejoining has none.
    pub rank: Option<ResumePriority>,
    /// The number of its epoch.
    pub epoch_number: u16,
    /// The highest primary epoch that it has heard of.
    pub highest_primary: u16,
    /// Whether, by what it remembers, the proposed roster is a quorum.
    pub share: RosterMajority,
}

/// How much of the race a roster holds, which decides whether it may confirm a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RosterMajority {
    /// The others may outnumber it.
    Minority,
    /// It is exactly half, and is a quorum once it has shown that it is the half that kept the server.
    Half,
    /// It is a quorum, and nobody else can be.
    Majority,
}

/// The state of the highest rank is the one that the race goes on from. Earlier fields weigh more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ResumePriority {
    /// Its owner has voted for it as the race's result.
    pub voted_for_result: bool,
    /// As [`Heartbeat::last_primary`].
    pub last_primary: u16,
    /// Its owner has not been frozen while the others rode on.
    pub kept_running: bool,
    /// How many are in its epoch.
    pub roster_size: u32,
    /// Its side kept the server when it split off.
    pub kept_server: bool,
    /// Higher for the side that has the lower seats.
    pub seniority: u16,
    /// Its last confirmed tick.
    pub tick: u32,
}

/// A peer's word on how the race ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultVote {
    /// The checksum of the final state.
    pub checksum: u64,
    /// Whether most of a primary epoch has voted for it.
    pub confirmed: bool,
}

/// Ends a view change. It comes from the peer whose state ranked highest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewEpoch {
    /// The id of the sender's last epoch.
    pub parent_id: u64,
    /// Who was in that.
    pub parent_roster: Seats,
    /// Higher than that of any member's last epoch.
    pub number: u16,
    /// Who is in it.
    pub roster: Seats,
    /// The view change votes that it answers, by seat.
    pub vote_ids: [u16; MAX_RIDERS],
    /// Whether its roster is a quorum.
    pub share: RosterMajority,
    /// The tick that the sender has ridden to.
    pub head: u32,
    /// The state from which it begins.
    pub snapshot: Vec<i64>,
    /// The hash of the blob that holds the last of the inputs that led to that state.
    pub history: Option<u64>,
}

/// GGRS's inputs, acknowledgement and checksum for one peer, as one message. Frames count from the
/// start of the epoch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBatch {
    /// The first frame that the receiver has not acknowledged.
    pub start: u32,
    /// How many frames follow from there.
    pub count: u8,
    /// Those of them that differ from the last acknowledged input.
    pub deltas: Vec<InputDelta>,
    /// How many of the receiver's frames the sender has.
    pub received: u32,
    /// The sender's latest confirmed checksum.
    pub checksum: Option<FrameChecksum>,
    /// The frame that the sender has ridden to.
    pub head: u32,
    /// How far that is past the receiver's last `head`.
    pub lead: i16,
}

/// One frame's input, in GGRS's delta encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputDelta {
    /// The frame, counted from the start of its batch.
    pub index: u8,
    /// The bits that flip.
    pub flipped: [u8; 2],
}

/// The checksum of a confirmed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameChecksum {
    /// The state's frame.
    pub frame: u32,
    /// Its [`checksum`](powderline_sim::Race::checksum).
    pub value: u64,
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
