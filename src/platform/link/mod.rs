//! A room's connections: our own WebSocket to the signalling server, and a WebRTC channel to each peer.
//!
//! The room says what to send and by which route. This carries it, and keeps every connection alive.

mod reconnect;
mod redact;
mod signalling;
#[cfg(test)]
mod tests;
mod webrtc;

#[cfg(not(target_arch = "wasm32"))]
mod candidates;
#[cfg(not(target_arch = "wasm32"))]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod port_mapping;
#[cfg_attr(target_arch = "wasm32", path = "seat_token/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "seat_token/desktop.rs")]
mod seat_token;
#[cfg_attr(target_arch = "wasm32", path = "tasks/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "tasks/desktop.rs")]
mod tasks;
#[cfg_attr(target_arch = "wasm32", path = "websocket/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "websocket/desktop.rs")]
mod websocket;

#[cfg(not(target_arch = "wasm32"))]
pub use host::{host, open_to_internet};

use crate::{random_u64, system};
use matchbox_socket::PeerSignal;
use powderline_net::{Millis, Outgoing, PlayerId, Route};
use powderline_ports::{Invite, Link, LinkError, LinkEvent, Network, Privacy, Site};
use powderline_signalling::protocol::{Notice, PeerId, Refusal};
use powderline_signalling::relay::RelayId;
use seat_token::SeatToken;
use serde::{Deserialize, Serialize};
use signalling::{ServerEvent, SignallingClient};
use std::collections::BTreeMap;
use webrtc::{IcePolicy, PeerChannel};

/// Opens links over real sockets.
#[derive(Clone, Copy, Debug, Default)]
pub struct RealNetwork;

impl Network for RealNetwork {
    fn connect(&mut self, invite: &Invite, privacy: Privacy) -> Box<dyn Link> {
        let fresh_token = format!("{:016x}{:016x}", random_u64(), random_u64());
        // Nobody returns to a place in the queue, and a token that was kept would let a player be known there again.
        let seat = if invite.queue { None } else { Some(SeatToken::claim(&invite.socket(""), &fresh_token)) };
        let token = seat.as_ref().map_or(fresh_token, SeatToken::token);
        let server = SignallingClient::new(invite.socket(&token), invite.site.name());
        Box::new(RoomLink {
            server,
            seat,
            privacy,
            ice: None,
            peers: BTreeMap::new(),
            #[cfg(not(target_arch = "wasm32"))]
            own_server: host::OwnServer::behind(&invite.site),
        })
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn host(&mut self) -> anyhow::Result<Site> {
        host(None)
    }

    #[cfg(target_arch = "wasm32")]
    fn host(&mut self) -> anyhow::Result<Site> {
        anyhow::bail!("a page cannot be a server")
    }
}

/// One player's connections in one room.
struct RoomLink {
    server: SignallingClient,
    seat: Option<SeatToken>,
    privacy: Privacy,
    /// `None` while WebRTC may not be used.
    ice: Option<IcePolicy>,
    peers: BTreeMap<PlayerId, PeerChannel>,
    #[cfg(not(target_arch = "wasm32"))]
    own_server: Option<host::OwnServer>,
}

/// What one game says to another through the server, other than packets.
#[derive(Debug, Serialize, Deserialize)]
enum Signal {
    /// A step of the WebRTC handshake with this number.
    Rtc(u32, PeerSignal),
}

impl Link for RoomLink {
    fn receive(&mut self, now: Millis) -> Result<Vec<LinkEvent>, LinkError> {
        if self.seat.as_ref().is_some_and(|seat| !seat.renew()) {
            return Err(LinkError::Refused(Refusal::Replaced));
        }
        let mut events = Vec::new();
        for event in self.server.poll(now, system::is_hidden())? {
            match event {
                ServerEvent::Notice(notice) => events.extend(self.handle_notice(notice, now)),
                ServerEvent::Relayed { sender, bytes } => {
                    events.push(LinkEvent::Packet { from: PlayerId(sender.0), route: Route::Relay, bytes });
                }
                ServerEvent::KeepAliveSent => events.push(LinkEvent::KeepAliveSent),
                ServerEvent::Lost => events.push(LinkEvent::ServerLost),
            }
        }
        for (&from, channel) in &mut self.peers {
            for packet in channel.receive() {
                events.push(LinkEvent::Packet { from, route: Route::Direct, bytes: packet.into() });
            }
        }
        Ok(events)
    }

    fn send(&mut self, now: Millis, packets: Vec<Outgoing>, routes: &BTreeMap<PlayerId, Route>) {
        for packet in packets {
            if packet.routes.contains(&Route::Relay) {
                self.server.relay(packet.to.iter().map(|id| RelayId(id.0)).collect(), &packet.bytes);
            }
            if packet.routes.contains(&Route::Direct)
                && let Some(channel) = packet.to.first().and_then(|id| self.peers.get_mut(id))
            {
                channel.send(packet.bytes);
            }
        }
        self.peers.retain(|id, _| routes.contains_key(id));
        self.advance_handshakes(now, routes);
    }

    fn uses_turn(&self, peer: PlayerId) -> bool {
        self.peers.get(&peer).is_some_and(PeerChannel::uses_turn)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn internet_access(&self) -> Option<powderline_ports::InternetAccess> {
        self.own_server.as_ref().map(host::OwnServer::access)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn open_to_internet(&mut self, open: bool) {
        if let Some(own_server) = &mut self.own_server {
            own_server.set_open(open);
        }
    }
}

impl RoomLink {
    fn handle_notice(&mut self, notice: Notice<Signal>, now: Millis) -> Option<LinkEvent> {
        match notice {
            Notice::Seated { id, since, others, ice } => {
                self.ice = IcePolicy::new(ice, self.privacy);
                let others = others.into_iter().map(|peer| self.add_peer(peer, now)).collect();
                Some(LinkEvent::Seated { id: player_id(id), since, others })
            }
            Notice::NewPeer(peer) => Some(LinkEvent::PeerJoined(self.add_peer(peer, now))),
            Notice::PeerLeft(peer) => Some(LinkEvent::PeerLeft(player_id(peer))),
            Notice::Signal { sender, data: Signal::Rtc(attempt, signal) } => {
                let channel = self.peers.get_mut(&player_id(sender))?;
                channel.handle_signal(attempt, signal, self.ice.as_ref()?, now);
                None
            }
            Notice::KeepAlive => Some(LinkEvent::KeepAliveAnswered),
            Notice::Refused(refusal) => Some(LinkEvent::Refused(refusal)),
        }
    }

    fn add_peer(&mut self, peer: PeerId, now: Millis) -> PlayerId {
        let id = player_id(peer);
        self.peers.entry(id).or_insert_with(|| PeerChannel::new(peer)).retry_now(now);
        id
    }

    /// Tries WebRTC again wherever it is not working, and sends our side of each handshake.
    fn advance_handshakes(&mut self, now: Millis, routes: &BTreeMap<PlayerId, Route>) {
        let Some(ice) = &self.ice else { return };
        let own_id = self.server.seated_as().map(player_id);
        for (&id, channel) in &mut self.peers {
            // Of each pair, the lower id makes the offers.
            if own_id.is_some_and(|own_id| own_id < id) {
                channel.offer_if_due(routes[&id] == Route::Direct, routes.len(), ice, now);
            }
            for signal in channel.take_signals() {
                #[cfg(not(target_arch = "wasm32"))]
                if let Some(guess) = self.own_server.as_ref().and_then(|own| own.seen_from_outside(&signal)) {
                    self.server.signal(channel.peer(), guess);
                }
                self.server.signal(channel.peer(), signal);
            }
        }
    }
}

fn player_id(peer: PeerId) -> PlayerId {
    PlayerId(RelayId::of(peer).0)
}
