//! Who is in which room, and who hears of what. It does no I/O: it is given the time, and fills outboxes.

use super::outbox::Outbox;
use crate::protocol::{Ice, Notice, PeerId, ROOM_SIZE, Refusal, RoomCode};
use matchbox_protocol::PeerEvent;
use serde::Serialize;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::sync::Arc;
use tokio_tungstenite::tungstenite::Utf8Bytes;

/// Every room. Joining and greeting are one call, so two who arrive together cannot miss each other.
#[derive(Default)]
pub struct Rooms {
    rooms: HashMap<RoomId, Room>,
    /// Where the next arrival goes. A group leaves this map once it is complete.
    open: HashMap<Destination, RoomId>,
    /// The group, by its size, of each seated client in one: a complete group can be found in no other way.
    grouped: HashMap<(PeerId, usize), RoomId>,
    opened: u64,
    closed: bool,
}

/// Where a client asked to go.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Destination {
    pub code: RoomCode,
    /// From `?next=N`: each N arrivals get a room of their own.
    pub group_size: Option<usize>,
}

/// A client at the door.
pub struct Arrival {
    pub id: PeerId,
    pub destination: Destination,
    /// Present for a client with a token, and for no other.
    pub ice: Option<Ice>,
}

/// One connection's place in a room. It stops working when another connection takes the seat over.
pub struct Place {
    room: RoomId,
    id: PeerId,
    outbox: Arc<Outbox>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RoomId(u64);

struct Room {
    destination: Destination,
    /// In order of arrival.
    members: Vec<Member>,
    latest_since: u64,
}

struct Member {
    id: PeerId,
    outbox: Arc<Outbox>,
}

impl Rooms {
    /// Lets a client in, greets it and tells the others.
    pub fn join(&mut self, arrival: Arrival, outbox: &Arc<Outbox>, unix_ms: u64) -> Result<Place, Refusal> {
        if self.closed {
            return Err(Refusal::Restarting);
        }
        let Arrival { id, destination, ice } = arrival;
        let group_size = destination.group_size;
        let room_id = self.find_or_open(id, destination);
        let room = self.rooms.get_mut(&room_id).expect("an indexed room exists");

        if let Some(seat) = room.members.iter().position(|member| member.id == id) {
            room.members.remove(seat).outbox.end(Refusal::Replaced);
        } else if room.members.len() == ROOM_SIZE {
            return Err(Refusal::RoomFull);
        }
        if let (Some(size), Some(_)) = (group_size, &ice) {
            self.grouped.insert((id, size), room_id);
        }

        room.latest_since = unix_ms.max(room.latest_since + 1);
        outbox.push(match ice {
            Some(ice) => {
                let others = room.members.iter().map(|member| member.id).collect();
                encode(&Notice::<()>::Seated { id, since: room.latest_since, others, ice })
            }
            None => encode(&PeerEvent::<()>::IdAssigned(id)),
        });
        room.announce(&PeerEvent::NewPeer(id));
        room.members.push(Member { id, outbox: outbox.clone() });

        if group_size == Some(room.members.len()) {
            unlist(&mut self.open, &room.destination, room_id);
        }
        Ok(Place { room: room_id, id, outbox: outbox.clone() })
    }

    /// Passes a signal on, byte for byte, and tells whether the receiver was in the sender's room.
    pub fn signal(&self, from: &Place, receiver: PeerId, data: &RawValue) -> bool {
        let room = self.rooms.get(&from.room).filter(|room| room.seat_of(from).is_some());
        let Some(member) = room.and_then(|room| room.members.iter().find(|member| member.id == receiver)) else {
            return false;
        };
        member.outbox.push(encode_within(&PeerEvent::Signal { sender: from.id, data }, data.get().len()));
        true
    }

    /// Frees a place and tells the others, unless the seat has been taken over.
    pub fn leave(&mut self, place: &Place) {
        let Some(room) = self.rooms.get_mut(&place.room) else { return };
        let Some(seat) = room.seat_of(place) else { return };
        room.members.remove(seat);
        room.announce(&PeerEvent::PeerLeft(place.id));
        if let Some(size) = room.destination.group_size {
            self.grouped.remove(&(place.id, size));
        }
        if room.members.is_empty() {
            unlist(&mut self.open, &room.destination, place.room);
            self.rooms.remove(&place.room);
        }
    }

    /// Sends everybody away. Nobody hears `PeerLeft`: matchbox would give up a data channel that still works.
    pub fn close(&mut self) {
        let rooms = std::mem::replace(self, Self { closed: true, ..Self::default() }).rooms;
        for member in rooms.into_values().flat_map(|room| room.members) {
            member.outbox.end(Refusal::Restarting);
        }
    }

    pub fn count(&self) -> usize {
        self.rooms.len()
    }

    fn find_or_open(&mut self, id: PeerId, destination: Destination) -> RoomId {
        if let Some(&group) = destination.group_size.and_then(|size| self.grouped.get(&(id, size))) {
            return group;
        }
        *self.open.entry(destination).or_insert_with_key(|destination| {
            self.opened += 1;
            let room = Room { destination: destination.clone(), members: Vec::new(), latest_since: 0 };
            self.rooms.insert(RoomId(self.opened), room);
            RoomId(self.opened)
        })
    }
}

impl Room {
    fn seat_of(&self, place: &Place) -> Option<usize> {
        self.members.iter().position(|member| Arc::ptr_eq(&member.outbox, &place.outbox))
    }

    /// These events are spelt alike as a `PeerEvent` and as a `Notice`, so both kinds of client get one text.
    fn announce(&self, event: &PeerEvent<()>) {
        let mut text = None;
        for member in &self.members {
            member.outbox.push(text.get_or_insert_with(|| encode(event)).clone());
        }
    }
}

/// Stops sending arrivals to `room`. A later group may be listed under the same name, and stays.
fn unlist(open: &mut HashMap<Destination, RoomId>, destination: &Destination, room: RoomId) {
    if open.get(destination) == Some(&room) {
        open.remove(destination);
    }
}

/// A message as it goes on the wire.
pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    encode_within(message, 0)
}

/// Allocates once, and no more than the queue counts: growing by doubling would hold twice as much.
fn encode_within(message: &impl Serialize, payload: usize) -> Utf8Bytes {
    const ENVELOPE: usize = r#"{"Signal":{"sender":"00000000-0000-0000-0000-000000000000","data":}}"#.len();
    let mut text = Vec::with_capacity(ENVELOPE + payload);
    serde_json::to_writer(&mut text, message).expect("our messages are JSON");
    text.try_into().expect("JSON is UTF-8")
}
