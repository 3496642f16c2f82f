//! The packets that carry something for one peer alone: a start, a new epoch, a blob's chunk, or part of the log.

use super::sending::RESEND_INTERVAL;
use super::{Outgoing, Room};
use crate::wire::{BlobChunk, Packet, RaceMessage};
use crate::{Millis, PlayerId, RaceStart, Route};

/// How soon the direct route repeats what has not been answered. The relay loses nothing, and waits longer.
const DIRECT_REPEAT_INTERVAL: Millis = 100;
/// A start is repeated that quickly for this long after we have entered the race.
const START_BURST_DURATION: Millis = 600;
/// The announcer tells everybody of a start. The others wait for this long, for each entrant, before they help.
const START_RELAY_DELAY: Millis = 60;
/// The time between two blob chunks, to all who ask together. It keeps well inside the relay's limit.
const CHUNK_INTERVAL: Millis = 40;
/// The round trip to take for a peer until one has been measured.
const ASSUMED_PING: Millis = 300;

impl Room {
    /// Whether somebody is fetching a blob from us, or still needs the log of our race.
    pub fn is_serving_blobs(&self) -> bool {
        let race_id = self.heat.as_ref().filter(|heat| heat.seat().is_some()).map(|heat| heat.start().id);
        self.peers.values().any(|peer| {
            let needs_log = peer.awaits_log && peer.race_id == race_id && peer.is_responding(self.now);
            needs_log || peer.blob_request.is_some() || self.now - peer.chunk_sent_at < RESEND_INTERVAL
        })
    }

    pub(super) fn write_deliveries(&mut self, peers: &[PlayerId]) -> Vec<Outgoing> {
        let mut packets = Vec::new();
        packets.extend(self.write_log_request());
        let asking = self.peers.values().filter(|peer| peer.blob_request.is_some()).count();
        for &to in peers {
            if let Some(chunk) = self.chunk_if_due(to, asking) {
                packets.push(self.deliver(to, |packet| packet.blob_chunk = Some(chunk)));
            }
            if !self.admits(to) || self.peers[&to].link.is_backed_off(self.now) {
                continue;
            }
            if let Some(start) = self.start_if_due(to) {
                packets.push(self.deliver(to, |packet| packet.start = Some(start)));
            }
            packets.extend(self.write_new_epoch(to));
            self.write_log_answer(to, &mut packets);
        }
        packets
    }

    fn deliver(&mut self, to: PlayerId, add: impl FnOnce(&mut Packet)) -> Outgoing {
        let mut packet = self.steady_packet(&[to]);
        // It may overtake a steady packet with our news, which would then be ignored.
        if self.now - self.announced_at < RESEND_INTERVAL {
            packet.presence = Some(self.presence.clone());
        }
        add(&mut packet);
        Outgoing { to: vec![to], routes: self.routes_to(to), bytes: packet.encode() }
    }

    fn deliver_in_race(&mut self, to: PlayerId, add: impl FnOnce(&mut RaceMessage)) -> Outgoing {
        self.deliver(to, |packet| {
            if let Some(message) = &mut packet.race {
                add(message);
            }
        })
    }

    fn repeat_interval(&self, to: PlayerId) -> Millis {
        match self.peers[&to].link.route(self.now) {
            Route::Direct => DIRECT_REPEAT_INTERVAL,
            Route::Relay => RESEND_INTERVAL,
        }
    }

    /// For as long as we are riding a race, whoever does not speak of it is told of it. That starts the race, lets
    /// somebody back in after a reload, however long they have been gone, and shows it to a latecomer.
    fn start_if_due(&mut self, to: PlayerId) -> Option<RaceStart> {
        let heat = self.heat.as_ref().filter(|heat| self.is_racing() && heat.shown().is_some())?;
        let age = self.now - heat.entered_at();
        let delay = if heat.seat() == Some(0) { 0 } else { START_RELAY_DELAY * heat.start().entrants.len() as Millis };
        let interval = if age < START_BURST_DURATION { self.repeat_interval(to) } else { RESEND_INTERVAL };
        let peer = self.peers.get_mut(&to)?;
        if peer.race_id == Some(heat.start().id) || age < delay || self.now - peer.start_sent_at < interval {
            return None;
        }
        peer.start_sent_at = self.now;
        Some(heat.start().clone())
    }

    fn write_new_epoch(&mut self, to: PlayerId) -> Option<Outgoing> {
        let seat = self.seat_of(to)?;
        if self.now - self.peers[&to].new_epoch_sent_at < DIRECT_REPEAT_INTERVAL {
            return None;
        }
        let (new_epoch, excerpt) = self.heat.as_ref()?.new_epoch_for(seat)?;
        self.peers.get_mut(&to)?.new_epoch_sent_at = self.now;
        Some(self.deliver_in_race(to, |message| {
            message.new_epoch = Some(new_epoch);
            message.excerpt = excerpt;
        }))
    }

    fn write_log_request(&mut self) -> Option<Outgoing> {
        let heat = self.heat.as_mut()?;
        let ping = |id| self.peers.get(&id).and_then(|peer| peer.link.ping()).unwrap_or(ASSUMED_PING);
        let (to, request) = heat.log_request_if_due(ping, self.now)?;
        if !self.peers.contains_key(&to) {
            return None;
        }
        Some(self.deliver_in_race(to, |message| message.log_request = Some(request)))
    }

    fn write_log_answer(&mut self, to: PlayerId, packets: &mut Vec<Outgoing>) {
        let Some(request) = self.peers.get_mut(&to).and_then(|peer| peer.log_request.take()) else { return };
        let Some(heat) = self.heat.as_mut().filter(|_| self.uplink.log_budget.has_credit(self.now)) else { return };
        for excerpt in heat.answer(&request) {
            let packet = self.deliver_in_race(to, |message| message.excerpt = Some(excerpt));
            self.uplink.log_budget.spend(packet.bytes.len());
            packets.push(packet);
        }
    }

    /// `asking` is how many peers have a request waiting. Each packet repeats a request until its answer has come.
    fn chunk_if_due(&mut self, to: PlayerId, asking: usize) -> Option<BlobChunk> {
        let request = self.peers[&to].blob_request?;
        let mut interval = CHUNK_INTERVAL * asking as Millis;
        if self.peers[&to].last_answered == Some(request) {
            interval = interval.max(self.repeat_interval(to));
        }
        let peer = self.peers.get_mut(&to)?;
        if self.now - peer.chunk_sent_at < interval {
            return None;
        }
        peer.blob_request = None;
        let chunk = self.blobs.serve(request)?;
        peer.chunk_sent_at = self.now;
        peer.last_answered = Some(request);
        Some(chunk)
    }
}
