//! Bytes that are too many for a packet, fetched by their hash from whoever has them.

use crate::wire::{Piece, Request};
use std::collections::VecDeque;
use xxhash_rust::xxh64::xxh64;

/// With the rest of a packet, this fits one datagram.
const PIECE: usize = 800;
/// The largest parcel, and the most that are kept, in bytes and in number. The oldest go first.
const MAX_PARCEL: usize = 4_000_000;
const MAX_HELD: usize = 2 * MAX_PARCEL;
pub(crate) const MAX_PARCELS: usize = 1024;

#[derive(Default)]
pub(crate) struct Parcels {
    held: VecDeque<(u64, Vec<u8>)>,
    /// The one that is wanted, and as much of it as has come.
    coming: Option<(u64, Vec<u8>)>,
}

impl Parcels {
    pub fn name(bytes: &[u8]) -> u64 {
        xxh64(bytes, 0)
    }

    /// Keeps `bytes` for anybody who asks, and gives their name.
    pub fn put(&mut self, bytes: Vec<u8>) -> u64 {
        let name = Self::name(&bytes);
        self.held.retain(|(held, _)| *held != name);
        self.held.push_back((name, bytes));
        while self.held.len() > MAX_PARCELS || self.held.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_HELD
        {
            self.held.pop_front();
        }
        name
    }

    pub fn get(&self, name: u64) -> Option<&[u8]> {
        self.held.iter().find(|(held, _)| *held == name).map(|(_, bytes)| &bytes[..])
    }

    /// Says which one to fetch now.
    pub fn want(&mut self, name: Option<u64>) {
        if self.coming.as_ref().map(|(coming, _)| *coming) != name {
            self.coming = name.map(|name| (name, Vec::new()));
        }
    }

    pub fn request(&self) -> Option<Request> {
        self.coming.as_ref().map(|(name, bytes)| Request { name: *name, from: bytes.len() as u32 })
    }

    pub fn answer(&self, request: Request) -> Option<Piece> {
        let rest = self.get(request.name)?.get(request.from as usize..)?;
        Some(Piece { request, bytes: rest[..rest.len().min(PIECE)].into(), last: rest.len() <= PIECE })
    }

    /// Takes a piece, if it is the next one. A parcel that turns out not to be the one named is begun again.
    pub fn receive(&mut self, piece: Piece) {
        let expected = self.request() == Some(piece.request);
        let Some((name, bytes)) = self.coming.as_mut().filter(|_| expected) else { return };
        bytes.extend(piece.bytes);
        if piece.last || bytes.len() > MAX_PARCEL {
            let bytes = std::mem::take(bytes);
            if Self::name(&bytes) == *name {
                self.coming = None;
                self.put(bytes);
            }
        }
    }
}
