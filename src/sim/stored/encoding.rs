//! Reading and writing postcard a piece at a time, so that every count is bounded before room is made for it.

use crate::replay::ReplayError;
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// No header is longer: the largest course takes half of this, and a rider about a hundred bytes.
const MAX_HEADER_BYTES: usize = 1 << 16;

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    /// Reads a value of a fixed size.
    #[inline]
    pub fn value<T: DeserializeOwned + Copy>(&mut self) -> Result<T, ReplayError> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(|_| ReplayError::Damaged)?;
        self.0 = rest;
        Ok(value)
    }

    /// Reads a value that holds lists. They cannot be long, because only a header's worth of bytes is offered.
    pub fn header<T: DeserializeOwned>(&mut self) -> Result<T, ReplayError> {
        let offered = &self.0[..self.0.len().min(MAX_HEADER_BYTES)];
        let (header, unread) = postcard::take_from_bytes(offered).map_err(|_| ReplayError::Damaged)?;
        self.0 = &self.0[offered.len() - unread.len()..];
        Ok(header)
    }

    /// Reads the length of a list that has up to `most` items, each of a byte or more.
    pub fn count(&mut self, most: usize) -> Result<usize, ReplayError> {
        let count = self.value::<u32>()? as usize;
        if count > most.min(self.0.len()) {
            return Err(ReplayError::Damaged);
        }
        Ok(count)
    }

    /// Reads a list of up to `most` items.
    pub fn list<T>(
        &mut self,
        most: usize,
        mut read_item: impl FnMut(&mut Self) -> Result<T, ReplayError>,
    ) -> Result<Vec<T>, ReplayError> {
        let count = self.count(most)?;
        (0..count).map(|_| read_item(self)).collect()
    }

    /// Fails if any bytes are left over.
    pub fn finish(self) -> Result<(), ReplayError> {
        if self.0.is_empty() { Ok(()) } else { Err(ReplayError::Damaged) }
    }
}

/// Appends `value` to `bytes`.
pub(super) fn write(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, core::mem::take(bytes)).expect("stored types are plain data");
}

/// Appends what [`Reader::list`] reads.
pub(super) fn write_list<T>(bytes: &mut Vec<u8>, items: &[T], write_item: impl Fn(&T, &mut Vec<u8>)) {
    write(bytes, &items.len());
    for item in items {
        write_item(item, bytes);
    }
}

/// The bytes of one value.
pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("stored types are plain data")
}
