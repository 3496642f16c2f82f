//! How far down the mountain a race goes.

use crate::SetupError;
use core::fmt;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// A race's length in metres down the fall line, measured level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Length(u32);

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
