//! A race's inputs from tick 0, across all its epochs.
//!
//! Each epoch's inputs are stored as a blob that begins with the hash of the one before, and a new epoch carries the
//! hash of the last. So somebody who rejoined, or whose side of a split lost, can fetch the past that prevailed.

use crate::blob_transfer::{BlobTransfer, MAX_STORED_BLOBS};
use powderline_sim::replay::{InputLog, Replay};

/// A hash chain of past epochs' inputs.
#[derive(Clone, Copy, Default)]
pub(super) struct InputHistory {
    /// The hash of the last epoch's blob, if there has been one.
    pub newest: Option<u64>,
}

/// One epoch's blob.
struct Segment<'a> {
    previous: Option<u64>,
    packed_inputs: &'a [u8],
}

impl InputHistory {
    /// This history, and then one more epoch's inputs.
    pub fn append(self, inputs: &InputLog, blobs: &mut BlobTransfer) -> Self {
        if inputs.ticks() == 0 {
            return self;
        }
        let mut bytes = postcard::to_allocvec(&self.newest).expect("a hash is plain data");
        bytes.extend(inputs.pack());
        Self { newest: Some(blobs.put(bytes)) }
    }

    /// The hash of the next blob to fetch.
    pub fn first_missing(self, blobs: &BlobTransfer) -> Option<u64> {
        let mut hash = self.newest?;
        for _ in 0..MAX_STORED_BLOBS {
            let Some(bytes) = blobs.get(hash) else { return Some(hash) };
            hash = Segment::parse(bytes)?.previous?;
        }
        None
    }

    /// All of this history and then `recent`, if all of it is here.
    pub fn followed_by(self, recent: &InputLog, blobs: &BlobTransfer) -> Option<InputLog> {
        let mut newest_first = Vec::new();
        let mut ticks = 0;
        let mut next = self.newest;
        while let Some(hash) = next {
            let segment = Segment::parse(blobs.get(hash)?)?;
            let inputs = InputLog::unpack(segment.packed_inputs)?;
            ticks += inputs.ticks();
            if ticks > Replay::MAX_TICKS || newest_first.len() == MAX_STORED_BLOBS {
                return None;
            }
            newest_first.push(inputs);
            next = segment.previous;
        }
        Some(newest_first.iter().rev().chain([recent]).flat_map(InputLog::iter).collect())
    }
}

impl<'a> Segment<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (previous, packed_inputs) = postcard::take_from_bytes(bytes).ok()?;
        Some(Self { previous, packed_inputs })
    }
}
