//! Blob transfer: bytes that are too many for a packet, fetched in chunks by their hash from whoever has them.

use crate::wire::{BlobChunk, BlobRequest};
use std::collections::VecDeque;

/// With the rest of a packet, a chunk fits one datagram.
const CHUNK_BYTES: usize = 800;
const MAX_BLOB_BYTES: usize = 4_000_000;
/// The most that is stored, in bytes and in blobs. The oldest go first.
const MAX_STORED_BYTES: usize = 2 * MAX_BLOB_BYTES;
const MAX_STORED_BLOBS: usize = 1024;

/// The blobs that this game can serve, and the one that it is fetching.
#[derive(Default)]
pub(crate) struct BlobTransfer {
    stored: VecDeque<Blob>,
    /// As much of the wanted blob as has come.
    download: Option<Blob>,
}

struct Blob {
    hash: u64,
    bytes: Vec<u8>,
}

impl BlobTransfer {
    /// Stores `bytes` for anybody who asks, and gives their hash.
    pub fn put(&mut self, bytes: Vec<u8>) -> u64 {
        let hash = hash_of(&bytes);
        self.stored.retain(|blob| blob.hash != hash);
        self.stored.push_back(Blob { hash, bytes });
        while self.stored.len() > MAX_STORED_BLOBS || self.stored_bytes() > MAX_STORED_BYTES {
            self.stored.pop_front();
        }
        hash
    }

    pub fn get(&self, hash: u64) -> Option<&[u8]> {
        self.stored.iter().find(|blob| blob.hash == hash).map(|blob| blob.bytes.as_slice())
    }

    /// Says which blob to fetch now, if any.
    pub fn set_wanted(&mut self, hash: Option<u64>) {
        if self.download.as_ref().map(|blob| blob.hash) != hash {
            self.download = hash.map(|hash| Blob { hash, bytes: Vec::new() });
        }
    }

    /// The request for the next chunk of the wanted blob.
    pub fn request(&self) -> Option<BlobRequest> {
        self.download.as_ref().map(|blob| BlobRequest { hash: blob.hash, offset: blob.bytes.len() as u32 })
    }

    pub fn serve(&self, request: BlobRequest) -> Option<BlobChunk> {
        let rest = self.get(request.hash)?.get(request.offset as usize..)?;
        let bytes = rest[..rest.len().min(CHUNK_BYTES)].to_vec();
        Some(BlobChunk { request, bytes, last: rest.len() <= CHUNK_BYTES })
    }

    /// Takes a chunk, if it is the next one. A blob that turns out not to have its hash is begun again.
    pub fn receive(&mut self, chunk: BlobChunk) {
        if self.request() != Some(chunk.request) {
            return;
        }
        let Some(download) = &mut self.download else { return };
        download.bytes.extend(chunk.bytes);
        if chunk.last || download.bytes.len() > MAX_BLOB_BYTES {
            let bytes = std::mem::take(&mut download.bytes);
            if hash_of(&bytes) == download.hash {
                self.download = None;
                self.put(bytes);
            }
        }
    }

    fn stored_bytes(&self) -> usize {
        self.stored.iter().map(|blob| blob.bytes.len()).sum()
    }
}

fn hash_of(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}
