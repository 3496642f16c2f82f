//! A long list of small whole numbers, which stays packed until it is needed.

use super::encoding::{self, Reader};
use crate::replay::ReplayError;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What postcard makes of a `Vec<T>`, where `T` is an integer wider than a byte. Nearly every number takes one
/// byte, so three hours of them would take four times the room if they were all unpacked at once.
pub(super) struct Column<T> {
    count: usize,
    varints: Vec<u8>,
    of: PhantomData<T>,
}

/// Set in every byte of a varint but its last.
const CONTINUES: u8 = 0x80;

impl<T: Serialize + DeserializeOwned + Copy> Column<T> {
    pub fn new() -> Self {
        Self { count: 0, varints: Vec::new(), of: PhantomData }
    }

    /// Reads a column of up to `most` numbers.
    pub fn read(reader: &mut Reader, most: usize) -> Result<Self, ReplayError> {
        let count = reader.count(most)?;
        let mut length = 0;
        let mut missing = count;
        // Each missing number takes at least one more byte, so this never looks past the column's end.
        while missing > 0 {
            let next = reader.0.get(length..length + missing).ok_or(ReplayError::Damaged)?;
            length += missing;
            missing = next.iter().filter(|&&byte| byte & CONTINUES != 0).count();
        }
        let (varints, rest) = reader.0.split_at(length);
        reader.0 = rest;
        Ok(Self { count, varints: varints.to_vec(), of: PhantomData })
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        encoding::write(bytes, &self.count);
        bytes.extend(&self.varints);
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, value: T) {
        encoding::write(&mut self.varints, &value);
        self.count += 1;
    }

    /// Its numbers. One that does not fit a `T` is an error.
    pub fn values(&self) -> impl Iterator<Item = Result<T, ReplayError>> {
        let mut reader = Reader(&self.varints);
        (0..self.count).map(move |_| reader.value())
    }
}
