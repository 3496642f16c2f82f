//! Who is in which room, and who hears of what. It does no I/O: it is given the time, and fills outboxes.

use super::outbox::Outbox;
use crate::protocol::{Ice, Notice, PeerId, ROOM_SIZE, Refusal, RoomCode};
use crate::relay::RelayId;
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
    open: HashMap<RoomKey, RoomId>,
    /// The group of each seated client in one: a complete group can be found in no other way.
    group_of_seat: HashMap<GroupSeat, RoomId>,
    last_room_id: u64,
    closed: bool,
}

/// What a client names a room by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RoomKey {
    pub code: RoomCode,
    /// From `?next=N`: each N arrivals get a room of their own.
    pub group_size: Option<usize>,
}

/// A client's request to enter a room.
pub struct JoinRequest {
    pub id: PeerId,
    pub room: RoomKey,
    /// Present for a client with a token, and for no other.
    pub ice: Option<Ice>,
}

/// One connection's place in a room. It stops working when another connection takes the seat over.
pub struct MemberHandle {
    room: RoomId,
    id: PeerId,
    outbox: Arc<Outbox>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RoomId(u64);

#[derive(PartialEq, Eq, Hash)]
struct GroupSeat {
    id: PeerId,
    group_size: usize,
}

struct Room {
    key: RoomKey,
    /// In order of arrival.
    members: Vec<Member>,
    latest_since: u64,
}

struct Member {
    id: PeerId,
    /// `None` for a plain client, which would not understand a relayed packet.
    relay_id: Option<RelayId>,
    outbox: Arc<Outbox>,
}

impl Rooms {
    /// Lets a client in, greets it and tells the others.
    pub fn join(&mut self, request: JoinRequest, outbox: &Arc<Outbox>, unix_ms: u64) -> Result<MemberHandle, Refusal> {
        if self.closed {
            return Err(Refusal::Restarting);
        }
        let JoinRequest { id, room: key, ice } = request;
        let group_size = key.group_size;
        let room_id = self.find_or_open(id, key);
        let room = self.rooms.get_mut(&room_id).expect("an indexed room exists");

        if let Some(index) = room.members.iter().position(|member| member.id == id) {
            room.members.remove(index).outbox.end(Refusal::Replaced);
        } else if room.members.len() == ROOM_SIZE {
            return Err(Refusal::RoomFull);
        }
        if let Some(size) = group_size
            && ice.is_some()
        {
            self.group_of_seat.insert(GroupSeat { id, group_size: size }, room_id);
        }

        let relay_id = ice.is_some().then_some(RelayId::of(id));
        room.latest_since = unix_ms.max(room.latest_since + 1);
        outbox.push(match ice {
            Some(ice) => {
                let others = room.members.iter().map(|member| member.id).collect();
                encode(&Notice::<()>::Seated { id, since: room.latest_since, others, ice })
            }
            None => encode(&PeerEvent::<()>::IdAssigned(id)),
        });
        room.announce(&PeerEvent::NewPeer(id));
        room.members.push(Member { id, relay_id, outbox: outbox.clone() });

        if group_size == Some(room.members.len()) {
            unlist(&mut self.open, &room.key, room_id);
        }
        Ok(MemberHandle { room: room_id, id, outbox: outbox.clone() })
    }

    /// Where a signal for `receiver` goes, if that client is in the sender's room.
    pub fn outbox_in_same_room(&self, sender: &MemberHandle, receiver: PeerId) -> Option<&Outbox> {
        let room = self.rooms.get(&sender.room).filter(|room| room.index_of(sender).is_some())?;
        let member = room.members.iter().find(|member| member.id == receiver)?;
        Some(&member.outbox)
    }

    /// Where a packet for `receivers` goes: to those of them who have seats in the sender's room.
    pub fn seated_outboxes<'a>(
        &'a self,
        sender: &MemberHandle,
        receivers: &'a [RelayId],
    ) -> impl Iterator<Item = &'a Arc<Outbox>> + Clone + use<'a> {
        let room = self.rooms.get(&sender.room).filter(|room| room.index_of(sender).is_some());
        let members = room.map_or(&[][..], |room| &room.members).iter();
        members.filter(|member| member.relay_id.is_some_and(|id| receivers.contains(&id))).map(|member| &member.outbox)
    }

    /// Frees a place and tells the others, unless the seat has been taken over.
    pub fn leave(&mut self, handle: &MemberHandle) {
        let Some(room) = self.rooms.get_mut(&handle.room) else { return };
        let Some(index) = room.index_of(handle) else { return };
        room.members.remove(index);
        room.announce(&PeerEvent::PeerLeft(handle.id));
        if let Some(size) = room.key.group_size {
            self.group_of_seat.remove(&GroupSeat { id: handle.id, group_size: size });
        }
        if room.members.is_empty() {
            unlist(&mut self.open, &room.key, handle.room);
            self.rooms.remove(&handle.room);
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

    fn find_or_open(&mut self, id: PeerId, key: RoomKey) -> RoomId {
        if let Some(group_size) = key.group_size
            && let Some(&group) = self.group_of_seat.get(&GroupSeat { id, group_size })
        {
            return group;
        }
        if let Some(&room_id) = self.open.get(&key) {
            return room_id;
        }
        self.last_room_id += 1;
        let room_id = RoomId(self.last_room_id);
        self.rooms.insert(room_id, Room { key: key.clone(), members: Vec::new(), latest_since: 0 });
        self.open.insert(key, room_id);
        room_id
    }
}

impl JoinRequest {
    /// Whether the client gave a token, and so understands [`Notice`]s.
    pub fn wants_seat(&self) -> bool {
        self.ice.is_some()
    }
}

impl MemberHandle {
    pub fn id(&self) -> PeerId {
        self.id
    }
}

impl Room {
    fn index_of(&self, handle: &MemberHandle) -> Option<usize> {
        self.members.iter().position(|member| Arc::ptr_eq(&member.outbox, &handle.outbox))
    }

    /// These events are spelt alike as a `PeerEvent` and as a `Notice`, so both kinds of client get one text.
    fn announce(&self, event: &PeerEvent<()>) {
        if self.members.is_empty() {
            return;
        }
        let text = encode(event);
        for member in &self.members {
            member.outbox.push(text.clone());
        }
    }
}

/// Stops sending arrivals to `room`. A later group may be listed under the same name, and stays.
fn unlist(open: &mut HashMap<RoomKey, RoomId>, key: &RoomKey, room: RoomId) {
    if open.get(key) == Some(&room) {
        open.remove(key);
    }
}

/// A message as it goes on the wire.
pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    encode_with_capacity(message, 0)
}

/// A signal as its receiver gets it, with the payload byte for byte.
pub fn encode_signal(sender: PeerId, data: &RawValue) -> Utf8Bytes {
    encode_with_capacity(&PeerEvent::Signal { sender, data }, data.get().len())
}

/// Allocates once, and no more than the queue counts: growing by doubling would hold twice as much.
fn encode_with_capacity(message: &impl Serialize, payload_bytes: usize) -> Utf8Bytes {
    const ENVELOPE_BYTES: usize = r#"{"Signal":{"sender":"00000000-0000-0000-0000-000000000000","data":}}"#.len();
    let mut text = Vec::with_capacity(ENVELOPE_BYTES + payload_bytes);
    serde_json::to_writer(&mut text, message).expect("our messages are JSON");
    text.try_into().expect("JSON is UTF-8")
}
