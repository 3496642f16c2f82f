//! Group membership: agreeing on who is in the race, with no leader.
//!
//! Each peer's heartbeat says whom it hears, and from that which roster it proposes. When that is not the roster that
//! it is in, it votes for a view change: it confirms nothing more, and offers its state. Once a whole roster has voted
//! alike, the peer with the best state begins a new epoch from it. Departure, rejoin, a split, its healing and a
//! desync are all this one exchange.

use super::quorum::DynamicQuorum;
use crate::seats::Seats;
use crate::wire::{Heartbeat, NewEpoch, ResultVote, ResumePriority, RosterMajority, ViewChangeVote};
use crate::{FAILURE_TIMEOUT, Millis};
use powderline_sim::{MAX_RIDERS, Race};
use std::cmp::Reverse;

/// A side of exactly half asks the server only this long after it has split off. By then it has told the other
/// side so through the relay, so that one who was only frozen wakes to find that it has been outvoted.
const TIE_BREAK_DELAY: Millis = 600;
/// The epoch id in the heartbeat of a peer that is rejoining. No epoch has it.
const NO_EPOCH: u64 = 0;

/// One peer's side of the membership protocol.
pub(super) struct Membership {
    seat: usize,
    everybody: Seats,
    peers: [PeerStatus; MAX_RIDERS],
    /// `None` while rejoining.
    epoch: Option<Epoch>,
    quorum: DynamicQuorum,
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
    pub id: u64,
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
    /// When they last said that they hear us.
    heard_us_at: Option<Millis>,
    /// When the server last had them in the room.
    seated_at: Millis,
}

impl Membership {
    /// At the start of a race, where everybody is taken to be present until they prove silent.
    pub fn at_start(race_id: u32, seat: usize, everybody: Seats, now: Millis) -> Self {
        let epoch = Epoch {
            id: NO_EPOCH + 1 + u64::from(race_id),
            number: 1,
            roster: everybody,
            kept_server: false,
            vote_ids: [0; MAX_RIDERS],
            share: RosterMajority::Majority,
            entered_at: now,
        };
        let present = PeerStatus { heartbeat: None, heard_at: Some(now), heard_us_at: Some(now), seated_at: now };
        Self {
            seat,
            everybody,
            peers: [present; MAX_RIDERS],
            epoch: Some(epoch),
            quorum: DynamicQuorum::new(epoch.number, everybody),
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
        if heartbeat.heard.has(self.seat) {
            peer.heard_us_at = Some(now);
        }
        self.quorum.highest_primary = self.quorum.highest_primary.max(heartbeat.last_primary);
    }

    /// Works out afresh whom we hear and propose, and says whether we must cast a new view change vote.
    pub fn update(&mut self, server: ServerStatus, now: Millis) -> bool {
        for seat in server.seated.iter() {
            self.peers[seat].seated_at = now;
        }
        self.heard = self.live_seats(|peer| peer.heard_at, now);
        let connected_both_ways = self.live_seats(|peer| peer.heard_us_at, now);
        let proposed_before = self.proposed;
        self.proposed = self.best_roster_among(connected_both_ways);
        if self.is_changing_view() {
            return self.proposed != proposed_before;
        }
        self.try_to_become_primary(server);
        let is_stable = self.roster() == self.proposed && self.proposed.iter().all(|seat| self.is_in_step(seat));
        !is_stable
    }

    pub fn vote_for_view_change(&mut self, rank: Option<ResumePriority>) {
        self.vote_id = self.vote_id.wrapping_add(1);
        self.vote = Some(ViewChangeVote {
            rank,
            epoch_number: self.epoch.map_or(0, |epoch| epoch.number),
            highest_primary: self.quorum.highest_primary,
            share: self.quorum.share(self.proposed),
        });
    }

    /// The next epoch, from `state`, if the whole proposed roster has voted for it and ours is its best state.
    pub fn next_epoch(&self, state: &Race, history: Option<u64>, head: u32) -> Option<NewEpoch> {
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
        Some(NewEpoch {
            parent_id: epoch.id,
            parent_roster: epoch.roster,
            number: highest_number.max(highest_primary).saturating_add(1),
            roster: self.proposed,
            vote_ids,
            share: judges.map(|vote| vote.share).min().unwrap_or(RosterMajority::Minority),
            head,
            snapshot: state.snapshot(),
            history,
        })
    }

    /// Whether `new_epoch` answers the vote that we stand by.
    pub fn accepts(&self, new_epoch: &NewEpoch) -> bool {
        self.is_changing_view() && new_epoch.roster == self.proposed && new_epoch.vote_ids[self.seat] == self.vote_id
    }

    pub fn enter(&mut self, new_epoch: &NewEpoch, state: &Race, now: Millis) {
        let NewEpoch { parent_id, number, roster, vote_ids, share, .. } = *new_epoch;
        let identity = (parent_id, number, roster, vote_ids, state.checksum());
        let identity = postcard::to_allocvec(&identity).expect("numbers are plain data");
        // The set bit keeps it from being `NO_EPOCH`.
        let id = xxhash_rust::xxh64::xxh64(&identity, 0) | 1;
        self.epoch = Some(Epoch { id, number, roster, kept_server: false, vote_ids, share, entered_at: now });
        self.vote = None;
        if share != RosterMajority::Minority {
            self.quorum.record_attempt(roster);
        }
    }

    /// Whether `seat` has yet to hear that our epoch has answered its vote.
    pub fn awaits_new_epoch(&self, seat: usize) -> bool {
        let Some(epoch) = &self.epoch else { return false };
        let Some(heartbeat) = &self.peers[seat].heartbeat else { return false };
        epoch.roster.has(seat) && heartbeat.view_change.is_some() && heartbeat.vote_id == epoch.vote_ids[seat]
    }

    fn epoch_id(&self) -> u64 {
        self.epoch.map_or(NO_EPOCH, |epoch| epoch.id)
    }

    /// Our own seat, and those for which `last_sign` is within the failure timeout.
    fn live_seats(&self, last_sign: fn(&PeerStatus) -> Option<Millis>, now: Millis) -> Seats {
        let is_live = |&seat: &usize| last_sign(&self.peers[seat]).is_some_and(|time| now - time < FAILURE_TIMEOUT);
        self.everybody.iter().filter(is_live).chain([self.seat]).collect()
    }

    fn best_roster_among(&self, candidates: Seats) -> Seats {
        if self.is_viable(candidates) {
            return candidates;
        }
        let viable = candidates.subsets().filter(|&group| self.is_viable(group));
        viable.max_by_key(|group| group.strength()).unwrap_or(Seats::only(self.seat))
    }

    /// Whether we are in `group`, all of it hear one another, and none is set on a better group without us.
    fn is_viable(&self, group: Seats) -> bool {
        let others = group - Seats::only(self.seat);
        let would_join = |heartbeat: Heartbeat| {
            let has_better = !heartbeat.proposed.has(self.seat) && heartbeat.proposed.strength() > group.strength();
            heartbeat.heard.covers(others) && !has_better
        };
        group.has(self.seat) && self.heartbeats(group).all(would_join)
    }

    /// Whether `seat` is riding in our epoch, or is about to, as far as we know.
    fn is_in_step(&self, seat: usize) -> bool {
        let is_riding = |heartbeat: Heartbeat| heartbeat.epoch_id == self.epoch_id() && heartbeat.view_change.is_none();
        seat == self.seat || self.peers[seat].heartbeat.is_none_or(is_riding) || self.awaits_new_epoch(seat)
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
        let other_half = self.quorum.voters() - epoch.roster;
        // They may have kept the server too, unless they had left the room before the split.
        let they_had_left = other_half.iter().all(|seat| self.peers[seat].seated_at < epoch.entered_at);
        let we_are_stronger = epoch.roster.strength() > other_half.strength();
        let they_are_silent = (self.heard & other_half).is_empty();
        (we_are_stronger || they_had_left) && they_are_silent && self.quorum.highest_primary < epoch.number
    }
}
