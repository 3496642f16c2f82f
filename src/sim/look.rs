//! How a rider and their board appear. The step never sees one, so no look can change a race.

use alloc::string::String;
use core::fmt::{self, Write};
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// One choice for each [`LookPart`]. It prints as its code, such as `0BEVP-NJV4W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Look([u8; LookPart::ALL.len()]);

/// Something about a look that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookPart {
    /// The ornament on the helmet.
    Crest,
    /// The jacket's colour, which also marks the rider in lists.
    Jacket,
    /// The pattern on the jacket.
    Pattern,
    /// The trousers' colour.
    Trousers,
    /// The colour of the helmet, the scarf and the patterns.
    Trim,
    /// The board's colour.
    Deck,
    /// The pattern on the board.
    Graphic,
}

/// Why some text is not a look's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookError {
    /// Too few characters, or too many.
    #[error("a look's code has {DIGITS} letters and digits")]
    Length,
    /// A character that no code holds.
    #[error("a look's code cannot hold {0:?}")]
    Character(char),
    /// Its check does not match.
    #[error("that code has a mistake in it")]
    Mistyped,
    /// Its version is not ours.
    #[error("that code is from a newer Powderline")]
    Newer,
}

/// Crockford's, in which I and L are read as 1, and O as 0.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const DIGITS: usize = 10;
const DIGIT_BITS: usize = 5;
/// A code's version stands above its parts, and the check below. Each version has room for this many crests, patterns
/// and graphics. A look takes the oldest version that holds it, so its code never changes.
const VERSIONS: [(u64, u8); 2] = [(1, 8), (2, 16)];
const CHECK_BITS: u32 = 14;
/// Every code is a multiple of this prime, so one wrong digit, or two that have swapped, never passes.
const CHECK: u64 = 16_381;

impl LookPart {
    /// Every part.
    pub const ALL: [Self; 7] =
        [Self::Crest, Self::Jacket, Self::Pattern, Self::Trousers, Self::Trim, Self::Deck, Self::Graphic];

    /// How many choices it has.
    pub const fn choices(self) -> u8 {
        match self {
            Self::Crest | Self::Pattern | Self::Graphic => 12,
            Self::Jacket | Self::Trousers | Self::Trim | Self::Deck => 32,
        }
    }

    /// How many choices a code has room for, if it has room for `shapes` crests, patterns and graphics.
    const fn room(self, shapes: u8) -> u8 {
        match self {
            Self::Crest | Self::Pattern | Self::Graphic => shapes,
            _ => self.choices(),
        }
    }

    /// Whether it is of the board rather than of the rider.
    pub const fn is_board(self) -> bool {
        matches!(self, Self::Deck | Self::Graphic)
    }
}

impl Look {
    /// The looks that bots wear. The first three are the stock riders and boards. Two that share a crest differ in pattern.
    pub const HOUSE: [Self; 16] = [
        Self([0, 0, 0, 24, 16, 0, 0]),
        Self([1, 1, 1, 25, 2, 1, 1]),
        Self([2, 2, 2, 26, 0, 2, 2]),
        Self([3, 3, 3, 24, 17, 3, 3]),
        Self([4, 4, 4, 27, 24, 4, 4]),
        Self([5, 5, 5, 26, 23, 5, 5]),
        Self([6, 6, 6, 10, 23, 6, 6]),
        Self([7, 7, 7, 8, 9, 9, 7]),
        Self([0, 9, 4, 25, 24, 13, 5]),
        Self([1, 11, 5, 29, 21, 21, 6]),
        Self([2, 12, 6, 23, 25, 8, 7]),
        Self([3, 14, 7, 31, 21, 17, 0]),
        Self([4, 15, 0, 16, 18, 10, 1]),
        Self([5, 16, 1, 30, 8, 15, 2]),
        Self([6, 17, 2, 13, 13, 14, 3]),
        Self([7, 29, 3, 28, 2, 4, 4]),
    ];

    /// What is chosen for `part`.
    pub fn get(self, part: LookPart) -> u8 {
        self.0[part as usize]
    }

    /// With another choice for `part`, which goes round past the last.
    #[must_use]
    pub fn with(mut self, part: LookPart, choice: u8) -> Self {
        self.0[part as usize] = choice % part.choices();
        self
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::HOUSE[0]
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holds = |&(_, shapes): &(u64, u8)| LookPart::ALL.iter().all(|&part| self.get(part) < part.room(shapes));
        let (mut number, shapes) = VERSIONS.into_iter().find(holds).ok_or(fmt::Error)?;
        for part in LookPart::ALL {
            number = number * u64::from(part.room(shapes)) + u64::from(self.get(part));
        }
        let number = (number << CHECK_BITS).next_multiple_of(CHECK);
        for index in 0..DIGITS {
            if index == DIGITS / 2 {
                f.write_char('-')?;
            }
            let digit = (number >> (DIGIT_BITS * (DIGITS - 1 - index))) as usize % ALPHABET.len();
            f.write_char(ALPHABET[digit].into())?;
        }
        Ok(())
    }
}

impl FromStr for Look {
    type Err = LookError;

    /// Case, spaces and punctuation are ignored.
    fn from_str(text: &str) -> Result<Self, LookError> {
        let digits = || text.chars().filter(|character| character.is_alphanumeric()).take(DIGITS + 1);
        if digits().count() != DIGITS {
            return Err(LookError::Length);
        }
        let mut number = 0;
        for character in digits() {
            let meant = match character.to_ascii_uppercase() {
                'I' | 'L' => '1',
                'O' => '0',
                other => other,
            };
            let value = ALPHABET.iter().position(|&digit| char::from(digit) == meant);
            number = number << DIGIT_BITS | value.ok_or(LookError::Character(character))? as u64;
        }
        if number % CHECK != 0 {
            return Err(LookError::Mistyped);
        }
        for (version, shapes) in VERSIONS {
            let mut look = Self::default();
            let mut rest = number >> CHECK_BITS;
            for part in LookPart::ALL.into_iter().rev() {
                let room = u64::from(part.room(shapes));
                look.0[part as usize] = (rest % room) as u8;
                rest /= room;
            }
            if rest < version {
                return Err(LookError::Mistyped);
            }
            if rest == version && LookPart::ALL.iter().all(|&part| look.get(part) < part.choices()) {
                return Ok(look);
            }
        }
        Err(LookError::Newer)
    }
}

impl TryFrom<String> for Look {
    type Error = LookError;

    fn try_from(code: String) -> Result<Self, LookError> {
        code.parse()
    }
}

impl From<Look> for String {
    fn from(look: Look) -> Self {
        alloc::format!("{look}")
    }
}
