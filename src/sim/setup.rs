//! The two choices that define a race on the mountain, as people type them.

use core::fmt;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// Picks a mountain. A whole number is itself; a word is hashed, ignoring case and outer spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// A race's length in metres down the fall line, measured level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Length(u32);

/// Why a typed seed or length was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The seed had no characters.
    EmptySeed,
    /// The seed was past [`Seed::MAX_CHARACTERS`].
    LongSeed,
    /// The length was not a whole number from [`Length::MIN`] to [`Length::MAX`].
    Length,
}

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
        let hashed = |_| xxhash_rust::xxh64::xxh64(text.to_lowercase().as_bytes(), 0);
        Ok(Self(text.parse().unwrap_or_else(hashed)))
    }
}

impl Length {
    /// The shortest race.
    pub const MIN: u32 = 100;
    /// The longest race.
    pub const MAX: u32 = 1_000_000;
    /// The length of a run that has no finish to reach.
    pub const LONGEST: Self = Self(Self::MAX);
    /// The lengths that menus offer.
    pub const CHOICES: [Self; 3] = [Self(1000), Self(2000), Self(4000)];

    /// The length in metres.
    pub const fn metres(self) -> u32 {
        self.0
    }
}

impl Default for Length {
    fn default() -> Self {
        Self(2000)
    }
}

impl TryFrom<u32> for Length {
    type Error = SetupError;

    fn try_from(metres: u32) -> Result<Self, SetupError> {
        (Self::MIN..=Self::MAX).contains(&metres).then_some(Self(metres)).ok_or(SetupError::Length)
    }
}

impl FromStr for Length {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        text.trim().parse::<u32>().map_err(|_| SetupError::Length)?.try_into()
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 % 1000 {
            0 => write!(f, "{} km", self.0 / 1000),
            _ => write!(f, "{} m", self.0),
        }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptySeed => write!(f, "a seed is a whole number or a word, and cannot be empty"),
            Self::LongSeed => write!(f, "a seed has at most {} characters", Seed::MAX_CHARACTERS),
            Self::Length => write!(f, "a length is a whole number of metres from {} to {}", Length::MIN, Length::MAX),
        }
    }
}

impl core::error::Error for SetupError {}
