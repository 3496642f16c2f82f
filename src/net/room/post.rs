//! Reading a peer's packets into the room, and writing ours.

use super::{Outgoing, REMINDER, Room};
use crate::wire::{Packet, Rejection};
use crate::{Millis, PlayerId, RoomNotice, Route};
use std::cmp::Ordering;

/// After a change, presence and a start go with every packet for this long, which outlasts any ordinary loss.
const INSISTENCE: Millis = 400;
/// The time between two pieces of parcels, to all the peers together. It keeps well inside the relay's limit.
const PIECE_GAP: Millis = 40;
const MAX_NOTICES: usize = 32;

impl Room {
    /// Takes any bytes that have arrived from a peer.
    pub fn receive(&mut self, from: PlayerId, route: Route, bytes: &[u8]) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        let readable = match Packet::decode(bytes) {
            Ok(packet) => !peer.hear(&packet, route, self.now) || self.read(from, packet),
            Err(Rejection::Undecodable) => false,
            Err(Rejection::Version(theirs)) => {
                if !std::mem::replace(&mut peer.foreign, true) {
                    self.notices.push(if theirs == Ordering::Greater {
                        RoomNotice::Outdated
                    } else {
                        RoomNotice::PeerOutdated
                    });
                }
                true
            }
        };
        if let Some(peer) = self.peers.get_mut(&from).filter(|peer| !readable && !peer.reported) {
            peer.reported = true;
            self.notices
                .push(RoomNotice::Undecodable(peer.presence.as_ref().map(|presence| presence.profile.name.clone())));
        }
        self.notices.truncate(MAX_NOTICES);
    }

    /// Takes a peer's newest packet, and says whether it could be honest.
    fn read(&mut self, from: PlayerId, packet: Packet) -> bool {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.request = packet.request;
            peer.race = packet.racing.as_ref().map(|racing| racing.race);
            if let Some(presence) = packet.presence {
                if peer.presence.is_none() {
                    self.notices.extend(
                        (presence.since > self.presence.since)
                            .then(|| RoomNotice::Arrived(presence.profile.name.clone())),
                    );
                    // They may have missed ours while their own game was still starting.
                    self.announced.1 = self.now;
                }
                peer.presence = Some(presence);
            }
        }
        packet.piece.into_iter().for_each(|piece| self.parcels.receive(piece));
        if let Some(start) = packet.start {
            self.join(start);
        }
        let (Some(heat), Some(racing)) = (&mut self.heat, packet.racing) else { return true };
        let seat = heat.start().seat(from).filter(|_| racing.race == heat.start().id);
        seat.is_none_or(|seat| heat.receive(seat, &racing, self.now, &mut self.notices))
    }

    pub(super) fn write(&mut self, to: PlayerId) -> Option<Outgoing> {
        let (now, racing, piece_gap) = (self.now, self.is_racing(), PIECE_GAP * self.peers.len() as Millis);
        let peer = self.peers.get_mut(&to)?;
        let mut heat = self.heat.as_mut().and_then(|heat| Some((heat.start().seat(to)?, heat)));
        let changed = peer.presence_sent_at < self.announced.1;
        let routes = peer.due(changed || heat.as_ref().is_some_and(|(seat, heat)| heat.has_news(*seat)), racing, now);
        if routes.is_empty() {
            return None;
        }
        let insisting = now - self.announced.1 < INSISTENCE;
        let remind = |sent_at: &mut Millis| (insisting || now - *sent_at >= REMINDER).then(|| *sent_at = now);
        let start = heat
            .as_ref()
            .map(|(_, heat)| heat)
            .filter(|heat| racing && heat.shown().is_some() && peer.race != Some(heat.start().id));
        self.sequence += 1;
        let mut packet = Packet {
            life: self.life,
            sequence: self.sequence,
            sent: now as u16,
            echo: peer.echo(now),
            hears_direct: peer.hears_direct(now),
            presence: remind(&mut peer.presence_sent_at).map(|()| self.presence.clone()),
            start: start.filter(|_| remind(&mut peer.start_sent_at).is_some()).map(|heat| heat.start().clone()),
            racing: heat.as_mut().map(|(seat, heat)| heat.outgoing(*seat, now)),
            request: self.parcels.request(),
            piece: None,
        };
        if now - peer.piece_sent_at >= piece_gap && packet.racing.as_ref().is_none_or(|racing| racing.opening.is_none())
        {
            packet.piece = peer.request.take().and_then(|request| self.parcels.answer(request));
            peer.piece_sent_at = if packet.piece.is_some() { now } else { peer.piece_sent_at };
        }
        Some(Outgoing { to, routes, bytes: packet.encode() })
    }
}
