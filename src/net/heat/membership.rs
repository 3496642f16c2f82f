//! Group membership: agreeing on who is in the race, with no leader.
//!
//! Each peer's heartbeat says whom it hears, and from that which roster it proposes. When that is not the roster that
//! it is in, it votes for a view change: it confirms nothing more, and offers its log. Once a whole roster has voted
//! alike, the peer with the best log begins a new epoch from it. Departure, rejoin, a split, its healing and a
//! desync are all this one exchange.

use super::quorum::DynamicQuorum;
use super::roster_choice::best_roster;
use crate::log::ConfirmedLog;
use crate::seats::Seats;
use crate::wire::{Anchor, Heartbeat, NewEpoch, ResultVote, ResumePriority, RosterMajority, ViewChangeVote};
use crate::{FAILURE_TIMEOUT, Millis};
use powderline_sim::MAX_RIDERS;
use std::cmp::Reverse;

/// A side of exactly half asks the server only this long after it has split off. By then it has told the other
/// side so through the relay, so that one who was only frozen wakes to find that it has been outvoted.
const TIE_BREAK_DELAY: Millis = 600;
/// One who has refused a forgery stands by their vote for this long, so that the others are offered it too, and judge
/// it for themselves. Otherwise they would see only two peers who do not hear each other, and might keep the forger.
const REFUSAL_DELAY: Millis = 1000;
/// The failure timeout once our rider is about to be held, as when one failure has followed another. It is still
/// longer than the relay takes to stand in for a direct route.
const URGENT_FAILURE_TIMEOUT: Millis = 1200;
/// The epoch id in the heartbeat of a peer that is rejoining. No epoch has it.
pub(super) const NO_EPOCH: u32 = 0;

/// One peer's side of the membership protocol.
pub(super) struct Membership {
    seat: usize,
    everybody: Seats,
    peers: [PeerStatus; MAX_RIDERS],
    /// `None` while rejoining.
    epoch: Option<Epoch>,
    quorum: DynamicQuorum,
    /// Those who have offered a forgery. They are not heard again in this race.
    refused: Seats,
    /// These four are as in our [`Heartbeat`].
    heard: Seats,
    proposed: Seats,
    vote_id: u16,
    vote: Option<ViewChangeVote>,
}

/// One roster's stretch of a race, from one view change to the next.
#[derive(Clone, Copy)]
pub(super) struct Epoch {
    /// The same for all its members, and different for every other epoch.
    pub id: u32,
    /// Higher than that of any epoch that one of its members was in before.
    pub number: u16,
    pub roster: Seats,
    /// Whether we have shown that we kept the server through the split that began it.
    pub kept_server: bool,
    /// The votes that it answered, by seat.
    vote_ids: [u16; MAX_RIDERS],
    share: RosterMajority,
    entered_at: Millis,
}

/// What is known of our connection to the signalling server, which breaks ties.
#[derive(Clone, Copy, Default)]
pub(crate) struct ServerStatus {
    /// When the present connection was made.
    pub connected_at: Option<Millis>,
    /// When the last keep-alive that it has answered was sent.
    pub reachable_at: Millis,
    /// The seats whose players it has in the room.
    pub seated: Seats,
}

/// What the failure detector knows of one seat.
#[derive(Clone, Copy, Default)]
struct PeerStatus {
    heartbeat: Option<Heartbeat>,
    heard_at: Option<Millis>,
    /// The latest primary epoch that they have ever claimed, before a reload too.
    highest_primary: u16,
    refused_at: Option<Millis>,
    /// When the server last had them in the room.
    seated_at: Millis,
}

impl Membership {
    /// At the start of a race, where everybody is taken to be present until they prove silent.
    pub fn at_start(race_id: u32, seat: usize, everybody: Seats, now: Millis) -> Self {
        let epoch = Epoch {
            id: epoch_id_from(race_id),
            number: 1,
            roster: everybody,
            kept_server: false,
            vote_ids: [0; MAX_RIDERS],
            share: RosterMajority::Majority,
            entered_at: now,
        };
        let present = PeerStatus { heard_at: Some(now), seated_at: now, ..PeerStatus::default() };
        Self {
            seat,
            everybody,
            peers: [present; MAX_RIDERS],
            epoch: Some(epoch),
            quorum: DynamicQuorum::new(epoch.number, everybody),
            refused: Seats::default(),
            heard: everybody,
            proposed: everybody,
            vote_id: 0,
            vote: None,
        }
    }

    /// With no memory of the race. `vote_id` must be unlikely to match one from before the reload.
    pub fn rejoining(seat: usize, everybody: Seats, vote_id: u16) -> Self {
        Self {
            seat,
            everybody,
            peers: [PeerStatus::default(); MAX_RIDERS],
            epoch: None,
            quorum: DynamicQuorum::new(0, everybody),
            refused: Seats::default(),
            heard: Seats::only(seat),
            proposed: Seats::only(seat),
            vote_id,
            vote: None,
        }
    }

    /// The seats of all the race's entrants.
    pub fn everybody(&self) -> Seats {
        self.everybody
    }

    pub fn epoch(&self) -> Option<&Epoch> {
        self.epoch.as_ref()
    }

    /// Who is in our epoch: nobody, while we are rejoining.
    pub fn roster(&self) -> Seats {
        self.epoch.map(|epoch| epoch.roster).unwrap_or_default()
    }

    pub fn is_changing_view(&self) -> bool {
        self.vote.is_some()
    }

    /// Whether our epoch has a quorum, and so speaks for the whole race.
    pub fn is_primary(&self) -> bool {
        self.epoch.is_some_and(|epoch| epoch.number == self.quorum.last_primary)
    }

    pub fn last_primary(&self) -> u16 {
        self.quorum.last_primary
    }

    /// Whether anybody within reach is riding, and so could let us in.
    pub fn hears_a_rider(&self) -> bool {
        self.heartbeats(self.heard).any(|heartbeat| heartbeat.epoch_id != NO_EPOCH)
    }

    /// Our own heartbeat.
    pub fn heartbeat(&self, result: Option<ResultVote>) -> Heartbeat {
        Heartbeat {
            epoch_id: self.epoch_id(),
            last_primary: self.quorum.last_primary,
            heard: self.heard,
            proposed: self.proposed,
            vote_id: self.vote_id,
            view_change: self.vote,
            result,
        }
    }

    /// The last heartbeats of the others in `seats`.
    pub fn heartbeats(&self, seats: Seats) -> impl Iterator<Item = Heartbeat> {
        (seats - Seats::only(self.seat)).iter().filter_map(|seat| self.peers[seat].heartbeat)
    }

    /// The last heartbeats of the others who have entered our epoch.
    pub fn heartbeats_in_epoch(&self) -> impl Iterator<Item = Heartbeat> {
        self.heartbeats(self.roster()).filter(|heartbeat| heartbeat.epoch_id == self.epoch_id())
    }

    pub fn receive(&mut self, seat: usize, heartbeat: Heartbeat, now: Millis) {
        let peer = &mut self.peers[seat];
        peer.heartbeat = Some(heartbeat);
        peer.heard_at = Some(now);
        peer.highest_primary = peer.highest_primary.max(heartbeat.last_primary);
    }

    /// Puts `seat` out of the race. Nothing more of theirs may be received.
    pub fn refuse(&mut self, seat: usize, now: Millis) {
        self.refused = self.refused | Seats::only(seat);
        self.peers[seat].refused_at = Some(now);
    }

    pub fn refused(&self) -> Seats {
        self.refused
    }

    /// Gives up early on whoever is falling silent, until they are heard again.
    pub fn hurry(&mut self, now: Millis) {
        for peer in &mut self.peers {
            peer.heard_at.take_if(|time| now - *time >= URGENT_FAILURE_TIMEOUT);
        }
    }

    /// Works out afresh whom we hear and propose, and says whether we must cast a new view change vote.
    pub fn update(&mut self, server: ServerStatus, now: Millis) -> bool {
        for seat in server.seated.iter() {
            self.peers[seat].seated_at = now;
        }
        self.forget_refused_peers(now);
        let is_live = |&seat: &usize| self.peers[seat].heard_at.is_some_and(|time| now - time < FAILURE_TIMEOUT);
        self.heard = self.everybody.iter().filter(is_live).chain([self.seat]).collect();
        let proposed_before = self.proposed;
        self.proposed = best_roster(self.seat, self.heard, |seat| self.peers[seat].heartbeat.as_ref());
        if self.is_changing_view() {
            return self.proposed != proposed_before;
        }
        self.try_to_become_primary(server);
        let is_stable = self.roster() == self.proposed && self.proposed.iter().all(|seat| self.is_in_step(seat));
        !is_stable
    }

    pub fn vote_for_view_change(&mut self, rank: Option<ResumePriority>, log_end: Anchor) {
        self.vote_id = self.vote_id.wrapping_add(1);
        self.vote = Some(ViewChangeVote {
            rank,
            log_end,
            epoch_number: self.epoch.map_or(0, |epoch| epoch.number),
            highest_primary: self.highest_primary(),
            share: self.quorum.share(self.proposed),
        });
    }

    /// The next epoch, from the end of `log`, if the whole proposed roster has voted for it and ours is its best log.
    pub fn next_epoch(&self, log: &ConfirmedLog, head: u32) -> Option<NewEpoch> {
        let epoch = self.epoch?;
        let own_vote = self.vote?;
        let mut vote_ids = [0; MAX_RIDERS];
        let mut votes = Vec::new();
        for seat in self.proposed.iter() {
            let heartbeat = if seat == self.seat { self.heartbeat(None) } else { self.peers[seat].heartbeat? };
            let vote = heartbeat.view_change?;
            let is_already_answered = epoch.roster.has(seat) && heartbeat.vote_id == epoch.vote_ids[seat];
            let outranks_ours = (vote.rank, Reverse(seat)) > (own_vote.rank, Reverse(self.seat));
            if heartbeat.proposed != self.proposed || is_already_answered || outranks_ours {
                return None;
            }
            vote_ids[seat] = heartbeat.vote_id;
            votes.push(vote);
        }
        let highest_number = votes.iter().map(|vote| vote.epoch_number).max()?;
        let highest_primary = votes.iter().map(|vote| vote.highest_primary).max()?;
        // Only those who were in the latest primary epoch that anybody knows of can judge the quorum.
        let judges = votes.iter().filter(|vote| vote.rank.is_some_and(|rank| rank.last_primary == highest_primary));
        let is_continuing = |&seat: &usize| self.peers[seat].heartbeat.is_none_or(|theirs| theirs.epoch_id == epoch.id);
        Some(NewEpoch {
            parent_id: epoch.id,
            parent_roster: epoch.roster,
            number: highest_number.max(highest_primary).saturating_add(1),
            roster: self.proposed,
            vote_ids,
            share: judges.map(|vote| vote.share).min().unwrap_or(RosterMajority::Minority),
            head,
            continuing: self.proposed.iter().filter(is_continuing).collect(),
            log_end: log.inputs().end(),
            checksum: log.latest().checksum(),
        })
    }

    /// Whether `new_epoch` answers the vote that we stand by.
    pub fn accepts(&self, new_epoch: &NewEpoch) -> bool {
        self.is_changing_view() && new_epoch.roster == self.proposed && new_epoch.vote_ids[self.seat] == self.vote_id
    }

    /// Whether ours is a primary epoch, and more than half of it were still in it when they cast the votes that
    /// `new_epoch` answers. No other can then have become primary since. `None` until all those votes have come.
    pub fn majority_has_stayed(&self, new_epoch: &NewEpoch) -> Option<bool> {
        if !self.is_primary() {
            return Some(false);
        }
        let mut stayed = 1;
        for seat in ((self.roster() & new_epoch.roster) - Seats::only(self.seat)).iter() {
            let heartbeat = self.peers[seat].heartbeat?;
            if heartbeat.epoch_id != self.epoch_id() {
                continue;
            }
            let votes_since = heartbeat.vote_id.wrapping_sub(new_epoch.vote_ids[seat]).cast_signed();
            if votes_since < 0 {
                return None;
            }
            stayed += 1;
        }
        Some(2 * stayed > self.roster().count())
    }

    pub fn enter(&mut self, new_epoch: &NewEpoch, now: Millis) {
        let NewEpoch { parent_id, number, roster, vote_ids, share, checksum, .. } = *new_epoch;
        let identity = (parent_id, number, roster, vote_ids, checksum);
        let identity = postcard::to_allocvec(&identity).expect("numbers are plain data");
        let id = epoch_id_from(xxhash_rust::xxh64::xxh64(&identity, 0) as u32);
        self.epoch = Some(Epoch { id, number, roster, kept_server: false, vote_ids, share, entered_at: now });
        self.vote = None;
        if share != RosterMajority::Minority {
            self.quorum.record_attempt(roster);
        }
    }

    /// The vote of `seat`'s that our epoch has answered, if they have yet to hear so.
    pub fn vote_awaiting_new_epoch(&self, seat: usize) -> Option<ViewChangeVote> {
        let epoch = self.epoch.as_ref()?;
        let heartbeat = self.peers[seat].heartbeat.as_ref()?;
        heartbeat.view_change.filter(|_| epoch.roster.has(seat) && heartbeat.vote_id == epoch.vote_ids[seat])
    }

    pub fn epoch_id(&self) -> u32 {
        self.epoch.map_or(NO_EPOCH, |epoch| epoch.id)
    }

    /// Forgets all that a refused peer has said, once we have waited or somebody else has stopped waiting.
    fn forget_refused_peers(&mut self, now: Millis) {
        for seat in self.refused.iter() {
            let has_waited = self.peers[seat].refused_at.is_none_or(|time| now - time >= REFUSAL_DELAY);
            if has_waited || self.heartbeats(self.proposed - self.refused).any(|theirs| !theirs.heard.has(seat)) {
                self.peers[seat] = PeerStatus::default();
            }
        }
    }

    /// The number of the latest primary epoch that anybody has claimed.
    fn highest_primary(&self) -> u16 {
        self.peers.iter().map(|peer| peer.highest_primary).fold(self.quorum.last_primary, u16::max)
    }

    /// Whether `seat` is riding in our epoch, or is about to, as far as we know.
    fn is_in_step(&self, seat: usize) -> bool {
        let is_riding = |heartbeat: Heartbeat| heartbeat.epoch_id == self.epoch_id() && heartbeat.view_change.is_none();
        self.peers[seat].heartbeat.is_none_or(is_riding) || self.vote_awaiting_new_epoch(seat).is_some()
    }

    /// An epoch is primary once a quorum has entered it, or once one of its members says that it is.
    fn try_to_become_primary(&mut self, server: ServerStatus) {
        let Some(mut epoch) = self.epoch.filter(|_| !self.is_primary()) else { return };
        let had_server_before = server.connected_at.is_some_and(|time| time + FAILURE_TIMEOUT <= epoch.entered_at);
        let kept_server = had_server_before && server.reachable_at >= epoch.entered_at + TIE_BREAK_DELAY;
        epoch.kept_server |= kept_server;
        self.epoch = Some(epoch);

        let is_quorum = match epoch.share {
            RosterMajority::Majority => true,
            RosterMajority::Half => kept_server && self.wins_tie(&epoch),
            RosterMajority::Minority => false,
        };
        let all_have_entered = 1 + self.heartbeats_in_epoch().count() == epoch.roster.count() as usize;
        let another_says_so = self.heartbeats_in_epoch().any(|heartbeat| heartbeat.last_primary == epoch.number);
        if (is_quorum && all_have_entered) || another_says_so {
            self.quorum.record_primary(epoch.number, epoch.roster);
        }
    }

    /// Whether our half, which has kept the server, can be sure that the other half will not become primary.
    fn wins_tie(&self, epoch: &Epoch) -> bool {
        let other_half = self.quorum.voters() - epoch.roster - self.refused;
        // They may have kept the server too, unless they had left the room before the split.
        let they_had_left = other_half.iter().all(|seat| self.peers[seat].seated_at < epoch.entered_at);
        let we_are_stronger = epoch.roster.strength() > other_half.strength();
        let they_are_silent = (self.heard & other_half).is_empty();
        (we_are_stronger || they_had_left) && they_are_silent && self.highest_primary() < epoch.number
    }
}

/// The set bit keeps it from being [`NO_EPOCH`].
fn epoch_id_from(random: u32) -> u32 {
    random | 1
}
