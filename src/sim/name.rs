//! What players are called.

use crate::Rng;
use crate::text::{is_control, is_invisible};
use alloc::format;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// A player's name: a short line of text in any script, which is only ever shown as text.
///
/// Parsing is for a name that has just been typed. Serde reads names that were stored or sent, so it is as lenient
/// as [`from_stored`](Self::from_stored).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// Why some text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// Nothing but spaces.
    #[error("a name cannot be empty")]
    Empty,
    /// Past [`Name::MAX_CHARACTERS`].
    #[error("a name has at most {} characters", Name::MAX_CHARACTERS)]
    Long,
    /// It could break a line, or command a terminal.
    #[error("a name cannot hold control characters")]
    Control,
    /// Nothing in it can be seen.
    #[error("a name cannot be made of only invisible characters")]
    Invisible,
}

impl Name {
    /// The longest name.
    pub const MAX_CHARACTERS: usize = 20;

    /// A name for somebody who has not chosen one.
    pub fn random(rng: &mut Rng) -> Self {
        const FIRST: [&str; 16] = [
            "Frosty", "Swift", "Icy", "Bold", "Lucky", "Wild", "Misty", "Sunny", "Rapid", "Nimble", "Arctic", "Alpine",
            "Daring", "Snowy", "Silver", "Stormy",
        ];
        const SECOND: [&str; 16] = [
            "Fox", "Ibex", "Marmot", "Lynx", "Hare", "Raven", "Yeti", "Otter", "Owl", "Wolf", "Stoat", "Moose",
            "Falcon", "Chamois", "Bear", "Puffin",
        ];
        let first = FIRST[rng.below(FIRST.len() as u32) as usize];
        let second = SECOND[rng.below(SECOND.len() as u32) as usize];
        Self(format!("{first} {second}"))
    }

    /// A name that the game stored earlier. It is held only to the checks that names have always had.
    pub fn from_stored(text: &str) -> Result<Self, NameError> {
        match text.trim() {
            "" => Err(NameError::Empty),
            text if text.chars().nth(Self::MAX_CHARACTERS).is_some() => Err(NameError::Long),
            text if text.contains(is_control) => Err(NameError::Control),
            text => Ok(Self(text.into())),
        }
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let name = Self::from_stored(text)?;
        if name.0.chars().all(is_invisible) {
            return Err(NameError::Invisible);
        }
        Ok(name)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        Self::from_stored(&text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
