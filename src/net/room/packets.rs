//! Reading a peer's packets into the room, and writing ours.

use super::{Outgoing, Room};
use crate::peer_traffic::SendPace;
use crate::wire::{BlobChunk, Packet, RaceMessage, Rejection};
use crate::{Millis, PlayerId, Presence, RaceStart, RoomNotice, Route};
use std::cmp::Ordering;

/// Presence and a start are repeated this often.
pub(super) const RESEND_INTERVAL: Millis = 500;
/// After a change, they go with every packet for this long, which outlasts any ordinary loss.
const BURST_DURATION: Millis = 400;
/// The time between two blob chunks, to all the peers together. It keeps well inside the relay's limit.
const CHUNK_INTERVAL: Millis = 40;
/// Whatever peers send, no more notices than this wait to be taken.
const MAX_NOTICES: usize = 32;

impl Room {
    /// Takes any bytes that have arrived from a peer.
    pub fn receive(&mut self, from: PlayerId, route: Route, bytes: &[u8]) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        match Packet::decode(bytes) {
            Ok(packet) => {
                let is_newest = peer.link.receive(&packet, route, self.now);
                if is_newest {
                    self.read_packet(from, packet);
                }
            }
            Err(Rejection::Undecodable) => self.report_bad_packet(from),
            Err(Rejection::Version(_)) if peer.link.incompatible => {}
            Err(Rejection::Version(age)) => {
                peer.link.incompatible = true;
                let is_newer = age == Ordering::Greater;
                self.notices.push(if is_newer { RoomNotice::Outdated } else { RoomNotice::PeerOutdated });
            }
        }
        self.notices.truncate(MAX_NOTICES);
    }

    /// Whether somebody is fetching a course or a part of the replay from us.
    pub fn is_serving_blobs(&self) -> bool {
        self.peers.values().any(|peer| peer.blob_request.is_some() || self.now - peer.chunk_sent_at < RESEND_INTERVAL)
    }

    fn read_packet(&mut self, from: PlayerId, packet: Packet) {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.blob_request = packet.blob_request;
            peer.race_id = packet.race.as_ref().map(|message| message.race_id);
        }
        if !self.admits(from) {
            return;
        }
        if let Some(presence) = packet.presence {
            self.read_presence(from, presence);
        }
        if let Some(chunk) = packet.blob_chunk {
            self.blobs.receive(chunk);
        }
        if let Some(start) = packet.start {
            self.enter_race(start);
        }
        if let Some(message) = packet.race {
            self.read_race_message(from, &message);
        }
    }

    fn read_presence(&mut self, from: PlayerId, presence: Presence) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        if let Some(before) = &peer.presence {
            self.emotes.hear(from, before.emote, presence.emote, self.now);
        } else {
            if peer.is_newcomer {
                self.notices.push(RoomNotice::Arrived(presence.profile.name.clone()));
            }
            // They may have missed ours while their own game was still starting.
            self.announced_at = self.now;
        }
        peer.presence = Some(presence);
    }

    fn read_race_message(&mut self, from: PlayerId, message: &RaceMessage) {
        let Some(heat) = self.heat.as_mut().filter(|heat| heat.start().id == message.race_id) else { return };
        let Some(seat) = heat.start().seat(from) else { return };
        let could_be_honest = heat.receive(seat, message, self.now, &mut self.notices);
        if !could_be_honest {
            self.report_bad_packet(from);
        }
    }

    fn report_bad_packet(&mut self, from: PlayerId) {
        let Some(peer) = self.peers.get_mut(&from).filter(|peer| !peer.reported) else { return };
        peer.reported = true;
        let name = peer.presence.as_ref().map(|presence| presence.profile.name.clone());
        self.notices.push(RoomNotice::Undecodable(name));
    }

    pub(super) fn write_packets(&mut self) -> Vec<Outgoing> {
        if self.presence != self.announced {
            self.announced = self.presence.clone();
            self.announced_at = self.now;
        }
        let peers: Vec<PlayerId> = self.peers.keys().copied().collect();
        peers.into_iter().filter_map(|id| self.write_packet(id)).collect()
    }

    fn write_packet(&mut self, to: PlayerId) -> Option<Outgoing> {
        let seat = self.heat.as_ref().and_then(|heat| heat.start().seat(to));
        let urgency = self.urgency(to, seat);
        let link = &mut self.peers.get_mut(&to)?.link;
        let routes = link.take_send_slot(urgency, self.now)?;
        self.sequence += 1;
        let mut packet = Packet {
            incarnation: self.presence.since,
            sequence: self.sequence,
            timestamp: self.now as u16,
            echo: link.echo(self.now),
            hears_direct: link.hears_direct(self.now),
            presence: self.presence_if_due(to),
            start: None,
            race: None,
            blob_request: self.blobs.request(),
            blob_chunk: None,
        };
        if let Some(seat) = seat {
            packet.start = self.start_if_due(to);
            packet.race = self.heat.as_mut().map(|heat| heat.message_for(seat, self.now));
        }
        // A snapshot makes a packet large enough by itself.
        if packet.race.as_ref().is_none_or(|message| message.new_epoch.is_none()) {
            packet.blob_chunk = self.chunk_if_due(to);
        }
        Some(Outgoing { to, routes, bytes: packet.encode() })
    }

    /// `seat` is theirs in our race, if they have one.
    fn urgency(&self, to: PlayerId, seat: Option<usize>) -> SendPace {
        let has_new_presence = self.peers[&to].presence_sent_at < self.announced_at;
        let has_new_input = self.heat.as_ref().zip(seat).is_some_and(|(heat, seat)| heat.has_new_input_for(seat));
        if has_new_presence || has_new_input {
            SendPace::News
        } else if self.is_racing() {
            SendPace::Racing
        } else {
            SendPace::Idle
        }
    }

    fn is_resend_due(&self, sent_at: Millis) -> bool {
        self.now - self.announced_at < BURST_DURATION || self.now - sent_at >= RESEND_INTERVAL
    }

    fn presence_if_due(&mut self, to: PlayerId) -> Option<Presence> {
        if !self.is_resend_due(self.peers[&to].presence_sent_at) {
            return None;
        }
        self.peers.get_mut(&to)?.presence_sent_at = self.now;
        Some(self.presence.clone())
    }

    /// For as long as we are riding a race, an entrant who does not speak of it is told of it. That both starts the
    /// race and lets somebody back in after a reload, however long they have been gone.
    fn start_if_due(&mut self, to: PlayerId) -> Option<RaceStart> {
        let heat = self.heat.as_ref()?;
        let peer = &self.peers[&to];
        let is_riding = self.is_racing() && heat.shown().is_some();
        if !is_riding || peer.race_id == Some(heat.start().id) || !self.is_resend_due(peer.start_sent_at) {
            return None;
        }
        self.peers.get_mut(&to)?.start_sent_at = self.now;
        Some(heat.start().clone())
    }

    fn chunk_if_due(&mut self, to: PlayerId) -> Option<BlobChunk> {
        let interval = CHUNK_INTERVAL * self.peers.len() as Millis;
        let peer = self.peers.get_mut(&to)?;
        if self.now - peer.chunk_sent_at < interval {
            return None;
        }
        let chunk = self.blobs.serve(peer.blob_request.take()?)?;
        peer.chunk_sent_at = self.now;
        Some(chunk)
    }
}
