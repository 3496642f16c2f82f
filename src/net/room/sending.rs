//! The steady packets: who is told where we stand, how often, and by which route.
//!
//! Everybody hears from us at a slow, even pace, which is all that a rider needs while we hold the same input. News
//! goes sooner, for as long as the upload budget lasts. Those on the relay share one packet, which the server copies.

use super::{Outgoing, Room};
use crate::seats::Seats;
use crate::send_schedule::{Credit, SendSchedule, UploadBudget};
use crate::wire::Packet;
use crate::{Millis, PlayerId, Route};

/// Presence and a start are repeated this often.
pub(super) const RESEND_INTERVAL: Millis = 500;
const RACING_PRESENCE_INTERVAL: Millis = 1000;
/// After a change, presence goes with every packet for this long, which outlasts any ordinary loss.
const BURST_DURATION: Millis = 400;

/// The most time between two direct packets to a rider in our race, and to anybody else.
const RIDER_PACE: Pace = Pace { shortest: 34, per_peer: 13 };
const IDLE_PACE: Pace = Pace { shortest: 100, per_peer: 16 };
/// The same for one who is silent, is shut out, or has another version.
const OUTSIDER_INTERVAL: Millis = 500;
/// The most time between two relayed packets in a race, and the least.
const RELAY_RACING_INTERVAL: Millis = 100;
const RELAY_NEWS_INTERVAL: Millis = 30;
/// A packet to several gives this many of them their timestamps back, in turn.
const ECHOES_PER_PACKET: usize = 4;

/// What the steady packets and the news may take, in bytes a second and at once. Headers count.
const DIRECT_BYTES_PER_SECOND: i64 = 38_000;
const DIRECT_BURST_BYTES: i64 = 16_000;
const RELAY_BYTES_PER_SECOND: i64 = 2300;
const RELAY_BURST_BYTES: i64 = 1200;
/// The same for the log. With the relay's, it is well inside what the server lets one client send.
const LOG_BYTES_PER_SECOND: i64 = 40_000;
const LOG_BURST_BYTES: i64 = 80_000;
/// IPv4, UDP, DTLS and SCTP take about 95 bytes, and so does the packet in which SCTP acknowledges each.
const DIRECT_HEADER_BYTES: usize = 190;
/// A WebSocket frame's, and the relay's own.
const RELAY_HEADER_BYTES: usize = 7;

/// An interval that grows with the number of peers who are sent to at that pace.
struct Pace {
    shortest: Millis,
    per_peer: Millis,
}

/// What is being sent, beyond what each peer's own record holds.
pub(super) struct Uplink {
    relay: SendSchedule,
    /// Counts the timestamps that relayed packets have given back.
    echo_turn: usize,
    direct_budget: UploadBudget,
    relay_budget: UploadBudget,
    pub log_budget: UploadBudget,
}

impl Default for Uplink {
    fn default() -> Self {
        Self {
            relay: SendSchedule::default(),
            echo_turn: 0,
            direct_budget: UploadBudget::new(DIRECT_BYTES_PER_SECOND, DIRECT_BURST_BYTES),
            relay_budget: UploadBudget::new(RELAY_BYTES_PER_SECOND, RELAY_BURST_BYTES),
            log_budget: UploadBudget::new(LOG_BYTES_PER_SECOND, LOG_BURST_BYTES),
        }
    }
}

impl Room {
    pub(super) fn write_packets(&mut self) -> Vec<Outgoing> {
        if self.presence != self.announced {
            self.announced = self.presence.clone();
            self.announced_at = self.now;
        }
        let peers: Vec<PlayerId> = self.peers.keys().copied().collect();
        let mut packets = self.write_deliveries(&peers);
        // Asking once treats every peer alike when the budget runs out.
        let credit = self.uplink.direct_budget.credit(self.now);
        for &id in &peers {
            packets.extend(self.write_direct_packet(id, credit));
        }
        packets.extend(self.write_relayed_packet(peers));
        packets
    }

    /// A packet for `receivers`, with what every packet says and nothing more.
    pub(super) fn steady_packet(&mut self, receivers: &[PlayerId]) -> Packet {
        self.sequence += 1;
        let heat = self.heat.as_ref().filter(|_| receivers.iter().all(|&id| self.admits(id)));
        let race = heat.map(|heat| {
            let seats: Seats = receivers.iter().filter_map(|&id| heat.start().seat(id)).collect();
            heat.message_for(seats)
        });
        let in_turn = receivers.iter().cycle().skip(self.uplink.echo_turn % receivers.len());
        let echoed = in_turn.take(receivers.len().min(ECHOES_PER_PACKET));
        Packet {
            incarnation: self.presence.since,
            sequence: self.sequence,
            timestamp: self.now as u16,
            echoes: echoed.filter_map(|&id| self.peers[&id].link.echo(id, self.now)).collect(),
            hears_direct: self.peers[&receivers[0]].link.hears_direct(self.now),
            presence: None,
            start: None,
            race,
            blob_request: self.blobs.request(),
            blob_chunk: None,
        }
    }

    /// The routes for a packet to `id` alone. The direct one is always tried.
    pub(super) fn routes_to(&self, id: PlayerId) -> &'static [Route] {
        match self.peers[&id].link.route(self.now) {
            Route::Direct => &[Route::Direct],
            Route::Relay => &[Route::Direct, Route::Relay],
        }
    }

    /// The direct route is tried whether or not it works, so that it takes over by itself as soon as it does.
    fn write_direct_packet(&mut self, to: PlayerId, credit: Credit) -> Option<Outgoing> {
        let interval = self.direct_interval(to);
        let news_at = self.news_at(to);
        let is_outsider = self.is_outsider(to);
        let presence_interval = self.presence_interval();
        let peer = self.peers.get_mut(&to)?;
        peer.link.interval = interval;
        let is_in_use = peer.link.route(self.now) == Route::Direct;
        let can_send_news = match credit {
            Credit::Spent => false,
            Credit::Low => peer.direct.owes(news_at),
            Credit::Ample => peer.direct.owes(news_at) || peer.direct.owes_repeat(news_at, self.now),
        };
        let is_due = peer.direct.has_waited(interval, self.now) || (can_send_news && is_in_use && !is_outsider);
        if !is_due {
            return None;
        }
        let has_presence = take_slot(&mut peer.direct, presence_interval, self.announced_at, self.now);
        let bytes = self.encode_steady(&[to], has_presence);
        // Neither spectators nor tries that most often go nowhere are paid for out of the riders' news.
        if is_in_use && (self.seat_of(to).is_some() || !self.is_racing()) {
            self.uplink.direct_budget.spend(bytes.len() + DIRECT_HEADER_BYTES);
        }
        let routes = if is_outsider { self.routes_to(to) } else { &[Route::Direct] };
        Some(Outgoing { to: vec![to], routes, bytes })
    }

    /// One packet for all of `peers` who have no direct route. The relay loses nothing, so news goes only once.
    fn write_relayed_packet(&mut self, mut peers: Vec<PlayerId>) -> Option<Outgoing> {
        peers.retain(|&id| self.peers[&id].link.route(self.now) == Route::Relay && !self.is_outsider(id));
        let news_at = peers.iter().map(|&id| self.news_at(id)).max()?;
        let interval = if self.is_racing() { RELAY_RACING_INTERVAL } else { IDLE_PACE.interval(self.peers.len()) };
        let presence_interval = self.presence_interval();
        let Uplink { relay, relay_budget, echo_turn, .. } = &mut self.uplink;
        let can_send_news = relay_budget.has_credit(self.now) && relay.has_waited(RELAY_NEWS_INTERVAL, self.now);
        let is_due = relay.has_waited(interval, self.now) || (relay.owes(news_at) && can_send_news);
        if !is_due {
            return None;
        }
        *echo_turn += ECHOES_PER_PACKET;
        let has_presence = take_slot(relay, presence_interval, self.announced_at, self.now);
        let bytes = self.encode_steady(&peers, has_presence);
        self.uplink.relay_budget.spend(bytes.len() + RELAY_HEADER_BYTES);
        Some(Outgoing { to: peers, routes: &[Route::Relay], bytes })
    }

    fn encode_steady(&mut self, receivers: &[PlayerId], has_presence: bool) -> Vec<u8> {
        let presence = has_presence.then(|| self.presence.clone());
        Packet { presence, ..self.steady_packet(receivers) }.encode()
    }

    fn presence_interval(&self) -> Millis {
        if self.now - self.announced_at < BURST_DURATION {
            0
        } else if self.is_racing() {
            RACING_PRESENCE_INTERVAL
        } else {
            RESEND_INTERVAL
        }
    }

    fn direct_interval(&self, to: PlayerId) -> Millis {
        if self.is_outsider(to) {
            return OUTSIDER_INTERVAL;
        }
        match self.heat.as_ref().filter(|_| self.is_racing() && self.seat_of(to).is_some()) {
            Some(heat) => RIDER_PACE.interval(heat.start().entrants.len() - 1),
            None => IDLE_PACE.interval(self.peers.len()),
        }
    }

    /// When there was last something that `to` should hear at once.
    fn news_at(&self, to: PlayerId) -> Millis {
        let of_the_race = self.heat.as_ref().zip(self.seat_of(to)).map_or(0, |(heat, seat)| heat.news_at(seat));
        of_the_race.max(self.announced_at).max(self.blob_requested_at)
    }

    fn is_outsider(&self, id: PlayerId) -> bool {
        self.peers[&id].link.is_backed_off(self.now) || !self.admits(id)
    }

    /// The seat of `id` in our race.
    pub(super) fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.heat.as_ref()?.start().seat(id)
    }
}

impl Pace {
    fn interval(&self, peers: usize) -> Millis {
        self.shortest.max(self.per_peer * peers as Millis)
    }
}

/// Counts a packet as sent, and says whether our presence should go with it.
fn take_slot(schedule: &mut SendSchedule, presence_interval: Millis, announced_at: Millis, now: Millis) -> bool {
    schedule.note_sent(now);
    let has_presence = schedule.presence_sent_at < announced_at || now - schedule.presence_sent_at >= presence_interval;
    if has_presence {
        schedule.presence_sent_at = now;
    }
    has_presence
}
