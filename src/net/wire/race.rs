//! The part of a packet that belongs to a race. No state is ever sent: only inputs, and checksums of what they lead to.

use crate::seats::Seats;
use powderline_sim::{Input, MAX_RIDERS};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Where the sender stands in one race.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceMessage {
    /// The race's id.
    #[serde(with = "postcard::fixint::le")]
    pub race_id: u32,
    /// Whether the sender still needs some of the riders' log.
    pub awaits_log: bool,
    /// The sender's account of who is racing. A spectator has none.
    pub heartbeat: Option<Heartbeat>,
    /// The sender's inputs in the heartbeat's epoch, if a receiver is in it too.
    pub inputs: Option<InputBatch>,
    /// The heartbeat's epoch, if the receiver has yet to enter it.
    pub new_epoch: Option<NewEpoch>,
    /// What the sender wants of the receiver's log.
    pub log_request: Option<LogRequest>,
    /// Part of the sender's log.
    pub excerpt: Option<LogExcerpt>,
}

/// One peer's account of who is in the race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heartbeat {
    /// The id of the epoch that it is in, or 0 while it waits to rejoin.
    #[serde(with = "postcard::fixint::le")]
    pub epoch_id: u32,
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

/// A promise to confirm nothing more in the old epoch, and an offer of a log to go on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewChangeVote {
    /// How good its log is. One who is rejoining offers none.
    pub rank: Option<ResumePriority>,
    /// Where its log ends.
    pub log_end: Anchor,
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

/// The log of the highest rank is the one that the race goes on from. Earlier fields weigh more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ResumePriority {
    /// Its owner has voted for it as the race's result.
    pub voted_for_result: bool,
    /// As [`Heartbeat::last_primary`].
    pub last_primary: u16,
    /// Its owner has not been frozen while the others rode on.
    pub kept_running: bool,
    /// Its owner is still in that primary epoch.
    pub is_primary: bool,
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

/// Ends a view change. It comes from the peer whose log ranked highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewEpoch {
    /// The id of the sender's last epoch.
    pub parent_id: u32,
    /// Who was in that.
    pub parent_roster: Seats,
    /// Those who voted from that epoch. Every input that they gave in it stands.
    pub continuing: Seats,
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
    /// The end of the log from which it begins.
    pub log_end: Anchor,
    /// The [`checksum`](powderline_sim::Race::checksum) of the state to which that log leads.
    pub checksum: u64,
}

/// A rider's inputs, acknowledgement and checksum. Frames count from the start of the epoch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBatch {
    /// The first frame that some receiver has not acknowledged.
    pub start: u32,
    /// All that the sender has held from there on.
    pub runs: Vec<InputRun>,
    /// How many frames the sender has from every receiver.
    pub received: u32,
    /// The sender's latest confirmed checksum.
    pub checksum: Option<FrameChecksum>,
}

/// One input, held for some frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRun {
    /// What is held.
    pub input: Input,
    /// For how long.
    pub frames: u8,
}

/// The checksum of a confirmed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameChecksum {
    /// The state's frame.
    pub frame: u32,
    /// The low bits of its [`checksum`](powderline_sim::Race::checksum).
    #[serde(with = "postcard::fixint::le")]
    pub value: u32,
}

/// Names the first ticks of a log. Two logs that hold one anchor are the same up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// How many ticks.
    pub tick: u32,
    /// The hash of their inputs.
    #[serde(with = "postcard::fixint::le")]
    pub hash: u32,
}

/// Asks for all of a log that the sender lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogRequest {
    /// Places in the sender's log, from its end backwards. The answer begins at the first that both have.
    pub anchors: Vec<Anchor>,
    /// Later ticks that have already come, beyond a gap.
    pub held: Vec<Range<u32>>,
}

/// Everybody's inputs for some ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogExcerpt {
    /// What it follows.
    pub from: Anchor,
    /// How many ticks it holds.
    pub ticks: u16,
    /// Each input that differs from that seat's one before, in order.
    pub changes: Vec<InputChange>,
    /// How many ticks the whole log has.
    pub log_ticks: u32,
}

/// One seat's new input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputChange {
    /// The ticks since the change before, times [`MAX_RIDERS`], plus the seat. Most often that is one byte.
    pub wait_and_seat: u32,
    /// What is held from then on.
    pub input: Input,
}
