//! The number that picks a mountain, and the words that people type for it.

use crate::SetupError;
use core::str::FromStr;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// Picks a mountain. A whole number is itself; a word is hashed, ignoring case and outer spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The longest word that is taken as a seed.
    pub const MAX_CHARACTERS: usize = 200;
}

impl FromStr for Seed {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.trim();
        if text.is_empty() {
            return Err(SetupError::EmptySeed);
        }
        if text.chars().nth(Self::MAX_CHARACTERS).is_some() {
            return Err(SetupError::LongSeed);
        }
        match text.parse() {
            Ok(number) => Ok(Self(number)),
            Err(_) => Ok(Self(xxh64(text.to_lowercase().as_bytes(), 0))),
        }
    }
}
