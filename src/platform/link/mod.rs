//! A room's connections: our own WebSocket to the server, and a WebRTC channel to each peer.
//!
//! The room says what to send and by which route. This carries it, and keeps every connection alive.

mod direct;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod server;

#[cfg(not(target_arch = "wasm32"))]
pub use host::host;
pub use powderline_ports::{Invite, LinkError, Site, parameter};

use super::system;
use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine};
use direct::Direct;
use matchbox_socket::PeerSignal;
use powderline_net::{Millis, Outgoing, PlayerId, Profile, Room, RoomSettings, Route};
use powderline_signalling::protocol::{Ice, Notice, PeerId};
use serde::{Deserialize, Serialize};
use server::{Event, Server};
use std::collections::BTreeMap;

/// What one game says to another through the server.
#[derive(Debug, Serialize, Deserialize)]
enum Signal {
    /// A packet, in Base64.
    Relay(String),
    /// A step of the WebRTC handshake with this number.
    Rtc(u32, PeerSignal),
}

/// One player's place in one room.
pub struct Link {
    server: Server,
    /// What the room is opened with, once the server has seated us.
    entry: (Profile, RoomSettings),
    room: Option<Room>,
    ice: Ice,
    peers: BTreeMap<PlayerId, (PeerId, Direct)>,
}

fn player(id: PeerId) -> PlayerId {
    let (high, low) = id.0.as_u64_pair();
    PlayerId(high ^ low)
}

impl Link {
    pub fn open(invite: &Invite, profile: Profile, plan: RoomSettings) -> Self {
        let token = system::seat_token(super::random::<16>().map(|byte| format!("{byte:02x}")).concat());
        Self {
            server: Server::new(invite.socket(&token), invite.home.name()),
            entry: (profile, plan),
            room: None,
            ice: Ice::default(),
            peers: BTreeMap::new(),
        }
    }

    /// The room, once the server has seated us.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        self.room.as_mut()
    }

    pub fn set_profile(&mut self, profile: Profile) {
        self.room.iter_mut().for_each(|room| room.set_profile(profile.clone()));
        self.entry.0 = profile;
    }

    pub fn has_server(&self) -> bool {
        self.server.is_seated()
    }

    /// How each peer is reached: `direct`, `turn` or `relay`.
    pub fn paths(&self) -> impl Iterator<Item = (PlayerId, &'static str)> {
        self.room.iter().flat_map(Room::routes).map(|(id, route)| match route {
            Route::Relay => (id, "relay"),
            Route::Direct if self.peers.get(&id).is_some_and(|(_, direct)| direct.uses_turn()) => (id, "turn"),
            Route::Direct => (id, "direct"),
        })
    }

    /// Gives the room all that has arrived. An error is final.
    pub fn receive(&mut self, now: Millis) -> Result<(), LinkError> {
        self.room.iter_mut().for_each(|room| room.set_time(now));
        for event in self.server.poll(now)? {
            match (event, &mut self.room) {
                (Event::Notice(notice), _) => self.hear(notice, now),
                (Event::Asked, Some(room)) => room.server_asked(),
                (Event::Lost, Some(room)) => room.server_lost(),
                (_, None) => {}
            }
        }
        let Some(room) = &mut self.room else { return Ok(()) };
        for (&id, (_, direct)) in &mut self.peers {
            direct.receive().iter().for_each(|packet| room.receive(id, Route::Direct, packet));
        }
        Ok(())
    }

    /// Sends all that the room has to say, and tries WebRTC again wherever it is not working.
    pub fn send(&mut self, now: Millis) {
        let Some(room) = &mut self.room else { return };
        for Outgoing { to, routes, bytes } in room.flush() {
            let Some((peer, direct)) = self.peers.get_mut(&to) else { continue };
            if routes.contains(&Route::Relay) {
                self.server.signal(*peer, Signal::Relay(BASE64.encode(&bytes)));
            }
            direct.send(bytes);
        }
        let routes: BTreeMap<PlayerId, Route> = room.routes().collect();
        self.peers.retain(|id, _| routes.contains_key(id));
        for (id, (peer, direct)) in &mut self.peers {
            // Of each pair, the lower id makes the offers.
            if room.id() < *id && self.server.is_seated() {
                direct.keep_trying(routes[id] == Route::Direct, *peer, &self.ice, now);
            }
            direct
                .signals()
                .into_iter()
                .for_each(|(attempt, signal)| self.server.signal(*peer, Signal::Rtc(attempt, signal)));
        }
    }

    fn hear(&mut self, notice: Notice<Signal>, now: Millis) {
        if let Notice::Seated { id, since, .. } = notice {
            let (profile, plan) = self.entry.clone();
            self.room.get_or_insert_with(|| Room::new(player(id), since, profile, plan));
        }
        let Some(room) = &mut self.room else { return };
        let mut meet =
            |id: PeerId| self.peers.entry(player(id)).or_insert_with(|| (id, Direct::default())).1.hurry(now);
        match notice {
            Notice::Seated { others, ice, .. } => {
                others.iter().copied().for_each(&mut meet);
                room.server_connected(others.into_iter().map(player));
                self.ice = ice;
            }
            Notice::NewPeer(id) => {
                meet(id);
                room.peer_seated(player(id), true);
            }
            Notice::PeerLeft(id) => room.peer_seated(player(id), false),
            Notice::Signal { sender, data: Signal::Relay(text) } => {
                room.receive(player(sender), Route::Relay, &BASE64.decode(text).unwrap_or_default())
            }
            Notice::Signal { sender, data: Signal::Rtc(attempt, signal) } => {
                if let Some((_, direct)) = self.peers.get_mut(&player(sender)) {
                    direct.hear(attempt, signal, sender, &self.ice, now);
                }
            }
            Notice::KeepAlive => room.server_answered(),
            Notice::Refused(_) => {}
        }
    }
}
