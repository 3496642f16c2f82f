//! Who is in the room: what the server says of them, what they say themselves, and when they are given up.

use super::{AWAY_AFTER, Room};
use crate::lobby::{self, MIN_ENTRANTS};
use crate::peer_traffic::PeerTraffic;
use crate::send_schedule::SendSchedule;
use crate::wire::{BlobRequest, LogRequest};
use crate::{FAILURE_TIMEOUT, Member, Millis, PlayerId, Presence, RoomNotice, Route};
use powderline_sim::{MAX_RIDERS, SharedSort};

/// Somebody whom the server does not have in the room is forgotten after this much more silence than loss explains.
const UNSEATED_GRACE: Millis = 100;
/// With no server to ask, a silent peer is given this long to come back.
const SERVERLESS_TIMEOUT: Millis = 20_000;
/// Peers that are remembered at most: a full room of riders and spectators, and as many who have just left it.
const MAX_PEERS: usize = 4 * MAX_RIDERS;

/// All that is known of one other player.
#[derive(Default)]
pub(super) struct Peer {
    pub link: PeerTraffic,
    /// `None` until their first packet.
    pub presence: Option<Presence>,
    /// The id of the race that their packets last spoke of.
    pub race_id: Option<u32>,
    /// Whether the server has them in the room.
    pub seated: bool,
    /// When the server said, on its present connection to us, that theirs had ended.
    pub disconnected_at: Option<Millis>,
    /// Whether they came, or came back, after we were first seated.
    pub is_newcomer: bool,
    /// Whether an unreadable packet of theirs has been reported.
    pub reported: bool,
    /// What they last asked for, until it is answered.
    pub blob_request: Option<BlobRequest>,
    pub last_answered: Option<BlobRequest>,
    /// Whether they lack some of that race's log, and what they have asked us for.
    pub awaits_log: bool,
    pub log_request: Option<LogRequest>,
    pub direct: SendSchedule,
    pub new_epoch_sent_at: Millis,
    pub start_sent_at: Millis,
    pub chunk_sent_at: Millis,
}

impl Peer {
    pub fn is_responding(&self, now: Millis) -> bool {
        self.link.silence(now) < FAILURE_TIMEOUT
    }

    /// Whether their packets and their connection to the server ended together, as when a tab is closed. The server
    /// also ends a connection that has long been silent, and that says nothing of what its player meant.
    fn has_left(&self) -> bool {
        self.disconnected_at.is_some_and(|time| time.abs_diff(self.link.heard_at()) < FAILURE_TIMEOUT)
    }
}

impl Room {
    /// Everybody in the room, the local player too, in order of arrival.
    pub fn members(&self) -> Vec<Member> {
        let own = Member {
            id: self.id,
            presence: self.presence.clone(),
            responding: true,
            route: None,
            ping: None,
            is_host: false,
            wins: self.wins(self.id),
        };
        let mut members = vec![own];
        members.extend(self.peers.iter().filter_map(|(&id, peer)| self.member(id, peer)));
        members.order_by_key(|member| self.seniority(member.id, &member.presence));
        lobby::make_looks_distinct(&mut members);
        lobby::make_names_distinct(&mut members);
        let host = self.host_id();
        let riders = lobby::rider_count(&members);
        for member in &mut members {
            member.is_host = member.id == host;
            member.presence.away &= riders > MIN_ENTRANTS;
        }
        members
    }

    /// Everybody to whom packets may be sent, with the route in use.
    pub fn routes(&self) -> impl Iterator<Item = (PlayerId, Route)> {
        self.peers.iter().map(|(&id, peer)| (id, peer.link.route(self.now)))
    }

    /// The server has seated us, for the first time or again, with these others.
    pub fn server_connected(&mut self, others: impl IntoIterator<Item = PlayerId>) {
        self.server.connected_at = Some(self.now);
        for peer in self.peers.values_mut() {
            peer.seated = false;
        }
        for id in others {
            self.peer_seated(id, true);
        }
        self.has_been_seated = true;
    }

    /// The connection to the server has ended.
    pub fn server_lost(&mut self) {
        self.server.connected_at = None;
        // Whatever ended our connection may have ended theirs a moment before.
        for peer in self.peers.values_mut() {
            peer.disconnected_at = None;
        }
    }

    /// The server has been sent a keep-alive. Send another only when this one is answered.
    pub fn server_asked(&mut self) {
        self.keep_alive_sent_at = self.now;
    }

    /// The server has answered that keep-alive.
    pub fn server_answered(&mut self) {
        self.server.reachable_at = self.keep_alive_sent_at;
    }

    /// The server says that somebody has come, or gone.
    pub fn peer_seated(&mut self, id: PlayerId, seated: bool) {
        if seated && id != self.id && self.peers.len() < MAX_PEERS {
            let peer = Peer { link: PeerTraffic::new(self.now), is_newcomer: self.has_been_seated, ..Peer::default() };
            self.peers.entry(id).or_insert(peer);
        }
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.seated = seated;
            peer.disconnected_at = if seated { None } else { Some(self.now) };
        }
    }

    pub(super) fn forget_departed_peers(&mut self) {
        let departed: Vec<PlayerId> =
            self.peers.iter().filter(|(_, peer)| self.has_departed(peer)).map(|(&id, _)| id).collect();
        for id in departed {
            let Some(peer) = self.peers.remove(&id) else { continue };
            let Some(presence) = &peer.presence else { continue };
            let name = presence.profile.name.clone();
            // A race tells of a rider who is out of reach by itself, and sooner.
            let is_in_our_race = self.is_racing() && self.heat().is_some_and(|heat| heat.start().seat(id).is_some());
            if peer.has_left() {
                self.notices.push(RoomNotice::Left(name));
            } else if !is_in_our_race {
                self.notices.push(RoomNotice::LostTouch(name));
            }
        }
    }

    fn has_departed(&self, peer: &Peer) -> bool {
        let silence = peer.link.silence(self.now);
        let Some(connected_at) = self.server.connected_at else { return silence > SERVERLESS_TIMEOUT };
        // After a restart of the server, the others need a moment to find it again too.
        let may_be_reconnecting = peer.presence.is_some() && self.now - connected_at <= FAILURE_TIMEOUT;
        !peer.seated && silence > peer.link.longest_gap() + UNSEATED_GRACE && !may_be_reconnecting
    }

    fn member(&self, id: PlayerId, peer: &Peer) -> Option<Member> {
        let mut presence = peer.presence.clone()?;
        let responding = peer.is_responding(self.now);
        presence.away |= peer.link.silence(self.now) > AWAY_AFTER;
        presence.ready &= responding && presence.settings == self.presence.settings;
        Some(Member {
            id,
            presence,
            responding,
            route: Some(peer.link.route(self.now)),
            ping: peer.link.ping(),
            is_host: false,
            wins: self.wins(id),
        })
    }
}
