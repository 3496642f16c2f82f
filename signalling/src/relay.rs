//! The binary messages by which seated clients send one another packets through the server.
//!
//! A client sends a count, that many receivers, and the packet. The server remembers the last list of two or more,
//! and a count of 0 means that list again, so a racer's packet to a whole room has one byte of address.
//!
//! The server sends bundles: for each packet its sender, its length and its bytes. Numbers are little-endian.

use crate::protocol::{PeerId, ROOM_SIZE};

/// The most receivers that one request may name.
pub const MAX_RECEIVERS: usize = ROOM_SIZE - 1;
/// What a bundle holds for each packet, beside the packet.
pub const BUNDLE_HEADER_BYTES: usize = size_of::<u64>() + size_of::<u16>();

/// Names a client in eight bytes: the two halves of its id, combined by exclusive or.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RelayId(pub u64);

/// A client's request to pass a packet on.
#[derive(Debug, PartialEq, Eq)]
pub struct RelayRequest<'a> {
    /// For whom; nobody, for the list that the server remembers.
    pub receivers: Vec<RelayId>,
    /// At most 65,535 bytes, which the server does not read.
    pub packet: &'a [u8],
}

impl RelayId {
    /// The short form of `peer`.
    pub fn of(peer: PeerId) -> Self {
        let (high, low) = peer.0.as_u64_pair();
        Self(high ^ low)
    }
}

/// A request, for up to [`MAX_RECEIVERS`].
pub fn encode_request(receivers: &[RelayId], packet: &[u8]) -> Vec<u8> {
    let mut message = vec![receivers.len() as u8];
    message.extend(receivers.iter().flat_map(|receiver| receiver.0.to_le_bytes()));
    message.extend(packet);
    message
}

/// The request in `message`, if it is one.
pub fn decode_request(message: &[u8]) -> Option<RelayRequest<'_>> {
    let (&count, rest) = message.split_first()?;
    let (ids, packet) = rest.split_at_checked(usize::from(count) * size_of::<u64>())?;
    if usize::from(count) > MAX_RECEIVERS || packet.len() > usize::from(u16::MAX) {
        return None;
    }
    let receivers = ids.as_chunks().0.iter().map(|&id| RelayId(u64::from_le_bytes(id))).collect();
    Some(RelayRequest { receivers, packet })
}

/// Adds the packet of a request to a bundle.
pub fn append(bundle: &mut Vec<u8>, sender: RelayId, packet: &[u8]) {
    bundle.extend_from_slice(&sender.0.to_le_bytes());
    bundle.extend_from_slice(&(packet.len() as u16).to_le_bytes());
    bundle.extend_from_slice(packet);
}

/// Each whole packet in a bundle, with its sender.
pub fn read_bundle(mut bundle: &[u8]) -> impl Iterator<Item = (RelayId, &[u8])> {
    std::iter::from_fn(move || {
        let (&sender, rest) = bundle.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let (packet, rest) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
        bundle = rest;
        Some((RelayId(u64::from_le_bytes(sender)), packet))
    })
}
