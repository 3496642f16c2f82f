//! One other player's link: what has been heard on it, and when and by which route to speak.

use crate::Millis;
use crate::lobby::Presence;
use crate::wire::{Packet, Request};
use serde::{Deserialize, Serialize};

/// The direct route counts as working for this long after the last proof of it.
const DIRECT_PROOF: Millis = 600;
/// The least time between two relayed packets: 30 a second at most.
const RELAY_GAP: Millis = 34;
/// The most time between two packets, in the lobby and in a race.
const IDLE_GAP: (Millis, Millis) = (100, 34);
/// A peer who has been silent for this long is only called on twice a second.
const SILENT: Millis = 4000;
const SLOW_GAP: Millis = 500;

/// Names a player for as long as they keep their seat token, through reconnects and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// A way from one peer to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Over their WebRTC channel.
    Direct,
    /// Through the signalling server.
    Relay,
}

#[derive(Default)]
pub(crate) struct Peer {
    pub presence: Option<Presence>,
    /// The race that their packets last spoke of.
    pub race: Option<u32>,
    /// Whether the server has them in the room.
    pub seated: bool,
    /// Whether they are in another version of the game.
    pub foreign: bool,
    /// Whether an unreadable packet of theirs has been reported.
    pub reported: bool,
    /// When they were last heard, or else first announced.
    pub heard_at: Millis,
    pub presence_sent_at: Millis,
    pub start_sent_at: Millis,
    /// What they last asked for, until it is answered.
    pub request: Option<Request>,
    pub piece_sent_at: Millis,
    pub ping: Option<Millis>,
    newest: Option<(u64, u32)>,
    /// Their last `sent`, which arrived at `heard_at`.
    stamp: Option<u16>,
    direct_heard_at: Option<Millis>,
    direct_proved_at: Option<Millis>,
    sent_at: Millis,
    relayed_at: Millis,
}

impl Peer {
    pub fn announced(now: Millis) -> Self {
        Self { heard_at: now, ..Self::default() }
    }

    /// Takes note of a packet, and says whether it is their newest.
    pub fn hear(&mut self, packet: &Packet, route: Route, now: Millis) -> bool {
        if route == Route::Direct {
            self.direct_heard_at = Some(now);
        }
        let order = Some((packet.life, packet.sequence));
        if order <= self.newest {
            return false;
        }
        (self.newest, self.stamp, self.heard_at, self.foreign) = (order, Some(packet.sent), now, false);
        self.direct_proved_at = packet.hears_direct.then_some(now);
        if let Some(round_trip) =
            packet.echo.map(|echo| Millis::from((now as u16).wrapping_sub(echo))).filter(|&time| time < SILENT)
        {
            self.ping = Some(self.ping.map_or(round_trip, |ping| (ping * 7 + round_trip + 4) / 8));
        }
        true
    }

    pub fn silence(&self, now: Millis) -> Millis {
        now - self.heard_at
    }

    /// The route on which both ends rely.
    pub fn route(&self, now: Millis) -> Route {
        if self.hears_direct(now) && fresh(self.direct_proved_at, now) { Route::Direct } else { Route::Relay }
    }

    pub fn hears_direct(&self, now: Millis) -> bool {
        fresh(self.direct_heard_at, now)
    }

    pub fn echo(&self, now: Millis) -> Option<u16> {
        self.stamp.map(|stamp| stamp.wrapping_add(self.silence(now) as u16))
    }

    /// The routes on which to send a packet now, if one is due. The direct route is always tried, so that
    /// it takes over by itself as soon as it works.
    pub fn due(&mut self, news: bool, racing: bool, now: Millis) -> &'static [Route] {
        let gap = match () {
            () if self.silence(now) > SILENT || self.foreign => SLOW_GAP,
            () if news => 0,
            () if racing => IDLE_GAP.1,
            () => IDLE_GAP.0,
        };
        let relay = self.route(now) == Route::Relay;
        if now - self.sent_at < gap || (relay && now - self.relayed_at < RELAY_GAP) {
            return &[];
        }
        self.sent_at = now;
        if !relay {
            return &[Route::Direct];
        }
        // Keeping the remainder gives 30 a second from frames of any length, rather than 20.
        self.relayed_at = (self.relayed_at + RELAY_GAP).max(now.saturating_sub(RELAY_GAP / 2));
        &[Route::Direct, Route::Relay]
    }
}

fn fresh(time: Option<Millis>, now: Millis) -> bool {
    time.is_some_and(|time| now - time < DIRECT_PROOF)
}
