//! Reading a peer's packets into the room.

use super::Room;
use crate::peer_traffic::Freshness;
use crate::wire::{Packet, RaceMessage, Rejection};
use crate::{PlayerId, Presence, RoomNotice, Route};
use std::cmp::Ordering;

/// Whatever peers send, no more notices than this wait to be taken.
const MAX_NOTICES: usize = 32;

impl Room {
    /// Takes any bytes that have arrived from a peer.
    pub fn receive(&mut self, from: PlayerId, route: Route, bytes: &[u8]) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        match Packet::decode(bytes) {
            Ok(packet) => {
                let freshness = peer.link.receive(&packet, route, self.id, self.now);
                self.read_packet(from, packet, freshness);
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

    fn read_packet(&mut self, from: PlayerId, mut packet: Packet, freshness: Freshness) {
        if freshness == Freshness::FirstOfVisit {
            self.announced_at = self.now;
        }
        if freshness != Freshness::Outdated {
            self.read_standing(from, &mut packet);
        }
        if !self.admits(from) {
            return;
        }
        // What follows is as good in one order as in another.
        let present_race = self.peers.get(&from).and_then(|peer| peer.race_id);
        if let Some(start) =
            packet.start.filter(|start| freshness != Freshness::Outdated || present_race == Some(start.id))
        {
            self.enter_race(start);
        }
        if let Some(chunk) = packet.blob_chunk {
            self.blobs.receive(chunk);
        }
        let Some(message) = packet.race else { return };
        let Some(heat) = self.heat.as_mut().filter(|heat| heat.start().id == message.race_id) else { return };
        if let Some((seat, excerpt)) = heat.start().seat(from).zip(message.excerpt) {
            heat.receive_excerpt(seat, &excerpt, self.now);
        }
        if let Some((peer, request)) = self.peers.get_mut(&from).zip(message.log_request) {
            peer.log_request = Some(request);
        }
    }

    /// Takes what a peer's newest packet says of where they stand.
    fn read_standing(&mut self, from: PlayerId, packet: &mut Packet) {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.blob_request = packet.blob_request;
            peer.race_id = packet.race.as_ref().map(|message| message.race_id);
            peer.awaits_log = packet.race.as_ref().is_some_and(|message| message.awaits_log);
        }
        if !self.admits(from) {
            return;
        }
        if let Some(presence) = packet.presence.take() {
            self.read_presence(from, presence);
        }
        if let Some(message) = &packet.race {
            self.read_race_message(from, message);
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
        let ping = self.peers.get(&from).and_then(|peer| peer.link.ping());
        let Some(seat) = heat.start().seat(from) else { return };
        let could_be_honest = heat.receive(seat, message, ping, self.now);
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
}
