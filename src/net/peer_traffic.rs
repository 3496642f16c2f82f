//! The link to one other player: the order of their packets, the round trip, and when and by which route to send.

use crate::Millis;
use crate::wire::Packet;

/// The direct route counts as working for this long after the last proof of it.
const DIRECT_PROOF_LIFETIME: Millis = 600;
/// The least time between two relayed packets: 30 a second at most.
const RELAY_INTERVAL: Millis = 34;
/// The most time between two packets.
const LOBBY_INTERVAL: Millis = 100;
const RACE_INTERVAL: Millis = 34;
/// A peer who has been silent for [`BACKOFF_AFTER`] is sent only two packets a second.
const BACKOFF_INTERVAL: Millis = 500;
const BACKOFF_AFTER: Millis = 4000;
/// A longer round trip measures somebody's pause, and not the network.
const LONGEST_ROUND_TRIP: Millis = 4000;
/// Each new round trip counts for one part in this many of the ping.
const PING_SMOOTHING: Millis = 8;

#[derive(Default)]
pub(crate) struct PeerTraffic {
    /// Whether they run another version of the game.
    pub incompatible: bool,
    /// When they were last heard, or else first announced.
    heard_at: Millis,
    newest: Option<PacketOrder>,
    /// The timestamp of the packet that arrived at `heard_at`.
    their_timestamp: Option<u16>,
    ping: Option<Millis>,
    /// When a packet of theirs last came directly, and when they last said that ours do.
    direct_heard_at: Option<Millis>,
    direct_confirmed_at: Option<Millis>,
    sent_at: Millis,
    relayed_at: Millis,
}

/// A way from one peer to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Over their WebRTC channel.
    Direct,
    /// Through the signalling server.
    Relay,
}

/// How soon a peer should be sent the next packet.
#[derive(Clone, Copy)]
pub(crate) enum SendPace {
    /// There is something new to tell them.
    News,
    Racing,
    Idle,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PacketOrder {
    incarnation: u64,
    sequence: u32,
}

impl PeerTraffic {
    pub fn new(now: Millis) -> Self {
        Self { heard_at: now, ..Self::default() }
    }

    /// Takes note of a packet, and says whether it is their newest.
    pub fn receive(&mut self, packet: &Packet, route: Route, now: Millis) -> bool {
        if route == Route::Direct {
            self.direct_heard_at = Some(now);
        }
        let order = Some(PacketOrder { incarnation: packet.incarnation, sequence: packet.sequence });
        if order <= self.newest {
            return false;
        }
        self.newest = order;
        self.their_timestamp = Some(packet.timestamp);
        self.heard_at = now;
        self.incompatible = false;
        self.direct_confirmed_at = packet.hears_direct.then_some(now);
        if let Some(echo) = packet.echo {
            self.measure_ping((now as u16).wrapping_sub(echo).into());
        }
        true
    }

    pub fn heard_at(&self) -> Millis {
        self.heard_at
    }

    pub fn silence(&self, now: Millis) -> Millis {
        now - self.heard_at
    }

    pub fn ping(&self) -> Option<Millis> {
        self.ping
    }

    /// The route on which both ends rely.
    pub fn route(&self, now: Millis) -> Route {
        if self.hears_direct(now) && is_fresh(self.direct_confirmed_at, now) { Route::Direct } else { Route::Relay }
    }

    pub fn hears_direct(&self, now: Millis) -> bool {
        is_fresh(self.direct_heard_at, now)
    }

    /// What to send as [`Packet::echo`].
    pub fn echo(&self, now: Millis) -> Option<u16> {
        self.their_timestamp.map(|timestamp| timestamp.wrapping_add(self.silence(now) as u16))
    }

    /// If a packet is due, counts it as sent and gives the routes for it. The direct route is always tried, so that
    /// it takes over by itself as soon as it works.
    pub fn take_send_slot(&mut self, urgency: SendPace, now: Millis) -> Option<&'static [Route]> {
        if now - self.sent_at < self.send_interval(urgency, now) {
            return None;
        }
        if self.route(now) == Route::Direct {
            self.sent_at = now;
            return Some(&[Route::Direct]);
        }
        if now - self.relayed_at < RELAY_INTERVAL {
            return None;
        }
        self.sent_at = now;
        // Keeping the remainder gives 30 a second from frames of any length, rather than 20.
        self.relayed_at = (self.relayed_at + RELAY_INTERVAL).max(now.saturating_sub(RELAY_INTERVAL / 2));
        Some(&[Route::Direct, Route::Relay])
    }

    fn send_interval(&self, urgency: SendPace, now: Millis) -> Millis {
        if self.incompatible || self.silence(now) > BACKOFF_AFTER {
            return BACKOFF_INTERVAL;
        }
        match urgency {
            SendPace::News => 0,
            SendPace::Racing => RACE_INTERVAL,
            SendPace::Idle => LOBBY_INTERVAL,
        }
    }

    fn measure_ping(&mut self, round_trip: Millis) {
        if round_trip < LONGEST_ROUND_TRIP {
            let sum = self.ping.unwrap_or(round_trip) * (PING_SMOOTHING - 1) + round_trip;
            self.ping = Some((sum + PING_SMOOTHING / 2) / PING_SMOOTHING);
        }
    }
}

fn is_fresh(proved_at: Option<Millis>, now: Millis) -> bool {
    proved_at.is_some_and(|time| now - time < DIRECT_PROOF_LIFETIME)
}
