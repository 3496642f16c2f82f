//! The link to one other player: the order of their packets, the round trip, and which route works.

use crate::wire::{Echo, Packet};
use crate::{Millis, PlayerId};

/// The direct route counts as working until this many packets in a row are missing, within the bounds below. The
/// longer one leaves the relay time to take over before the failure timeout.
const MISSED_PACKETS: Millis = 5;
const SHORTEST_PROOF_LIFETIME: Millis = 600;
const LONGEST_PROOF_LIFETIME: Millis = 1300;
/// A peer who has been silent for this long is sent very little.
const BACKOFF_AFTER: Millis = 4000;
/// A longer round trip measures somebody's pause, and not the network.
const LONGEST_ROUND_TRIP: Millis = 4000;
/// Each new round trip counts for one part in this many of the ping, once there have been as many.
const PING_SMOOTHING: Millis = 8;

#[derive(Default)]
pub(crate) struct PeerTraffic {
    /// Whether they run another version of the game.
    pub incompatible: bool,
    /// The most time between two of our direct packets to them, and so about the same between two of theirs.
    pub interval: Millis,
    /// When they were last heard, or else first announced.
    heard_at: Millis,
    newest: Option<PacketOrder>,
    /// The timestamp of the packet that arrived at `heard_at`.
    their_timestamp: Option<u16>,
    ping: Option<Millis>,
    round_trips_measured: Millis,
    /// When a packet of theirs last came directly, and whether it said that ours do.
    direct_heard_at: Option<Millis>,
    hears_us_directly: bool,
}

/// A way from one peer to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Over their WebRTC channel.
    Direct,
    /// Through the signalling server.
    Relay,
}

/// Where a packet stands among those of its sender.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freshness {
    Outdated,
    Newest,
    /// The newest, and the first since they came or reloaded.
    FirstOfVisit,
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

    /// Takes note of a packet that has come to the player `own_id`.
    pub fn receive(&mut self, packet: &Packet, route: Route, own_id: PlayerId, now: Millis) -> Freshness {
        if route == Route::Direct {
            self.direct_heard_at = Some(now);
            self.hears_us_directly = packet.hears_direct;
        }
        let order = Some(PacketOrder { incarnation: packet.incarnation, sequence: packet.sequence });
        if order <= self.newest {
            return Freshness::Outdated;
        }
        let is_same_visit = self.newest.is_some_and(|newest| newest.incarnation == packet.incarnation);
        self.newest = order;
        self.their_timestamp = Some(packet.timestamp);
        self.heard_at = now;
        self.incompatible = false;
        if let Some(echo) = packet.echoes.iter().find(|echo| echo.owner == own_id.0 as u16) {
            self.measure_ping((now as u16).wrapping_sub(echo.timestamp).into());
        }
        if is_same_visit { Freshness::Newest } else { Freshness::FirstOfVisit }
    }

    pub fn heard_at(&self) -> Millis {
        self.heard_at
    }

    pub fn silence(&self, now: Millis) -> Millis {
        now - self.heard_at
    }

    /// The longest silence that ordinary loss explains.
    pub fn longest_gap(&self) -> Millis {
        (MISSED_PACKETS * self.interval).clamp(SHORTEST_PROOF_LIFETIME, LONGEST_PROOF_LIFETIME)
    }

    pub fn ping(&self) -> Option<Millis> {
        self.ping
    }

    /// The route on which both ends rely.
    pub fn route(&self, now: Millis) -> Route {
        if self.hears_direct(now) && self.hears_us_directly { Route::Direct } else { Route::Relay }
    }

    pub fn hears_direct(&self, now: Millis) -> bool {
        self.direct_heard_at.is_some_and(|time| now - time < self.longest_gap())
    }

    /// Whether they are unlikely to be reading what we send.
    pub fn is_backed_off(&self, now: Millis) -> bool {
        self.incompatible || self.silence(now) > BACKOFF_AFTER
    }

    /// Their last timestamp, to give back. `id` is theirs.
    pub fn echo(&self, id: PlayerId, now: Millis) -> Option<Echo> {
        let timestamp = self.their_timestamp?.wrapping_add(self.silence(now) as u16);
        Some(Echo { owner: id.0 as u16, timestamp })
    }

    fn measure_ping(&mut self, round_trip: Millis) {
        if round_trip < LONGEST_ROUND_TRIP {
            self.round_trips_measured += 1;
            let parts = self.round_trips_measured.min(PING_SMOOTHING);
            let sum = self.ping.unwrap_or(0) * (parts - 1) + round_trip;
            self.ping = Some((sum + parts / 2) / parts);
        }
    }
}
