//! What a player chooses about the next race, alone or as a room's host.

use powderline_net::{GroundId, RoomSettings};
use powderline_sim::{Length, Name, Pilot, Seed, SetupError};
use std::fmt;
use std::str::FromStr;

/// The mountain and the field. A mode takes from these only what it has a use for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceChoices {
    pub seed: TypedSeed,
    pub ground: GroundId,
    pub length: Length,
    pub bots: u8,
    pub level: Pilot,
    pub close_racing: bool,
}

/// A seed, with the word that it was typed as if that is short enough to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedSeed {
    pub seed: Seed,
    pub word: Option<Name>,
}

/// A random seed is below this, so that it is short enough to tell a friend.
const RANDOM_SEEDS: u64 = 1_000_000;
/// A seed that has no word is shown as its number after this.
const NUMBER_SIGN: &str = "No.";

impl RaceChoices {
    pub fn from_room(settings: &RoomSettings) -> Self {
        Self {
            seed: TypedSeed::new(settings.seed, settings.word.as_ref()),
            ground: settings.ground,
            length: settings.length,
            bots: settings.bots,
            level: settings.level,
            close_racing: settings.close_racing,
        }
    }

    pub fn to_room(&self) -> RoomSettings {
        RoomSettings {
            seed: self.seed.seed,
            word: self.seed.word.clone(),
            ground: self.ground,
            length: self.length,
            bots: self.bots,
            level: self.level,
            close_racing: self.close_racing,
            cup: None,
        }
    }
}

impl TypedSeed {
    /// `word` is kept only if it gives `seed`, and is not just its number.
    pub fn new(seed: Seed, word: Option<&Name>) -> Self {
        let is_its_word = |word: &&Name| word.as_str().parse() == Ok(seed) && word.as_str().parse::<u64>().is_err();
        Self { seed, word: word.filter(is_its_word).cloned() }
    }

    /// A short seed, from any random number.
    pub fn random(number: u64) -> Self {
        Self { seed: Seed(number % RANDOM_SEEDS), word: None }
    }

    /// Reads what is typed in a menu, which may be a number just as the menu showed it.
    pub fn from_menu(text: &str) -> Result<Self, SetupError> {
        let lowered = text.trim().to_lowercase();
        let number = lowered.strip_prefix(&NUMBER_SIGN.to_lowercase()).and_then(|digits| digits.trim().parse().ok());
        match number {
            Some(number) => Ok(Self { seed: Seed(number), word: None }),
            None => text.parse(),
        }
    }

    /// The text that [`from_str`](Self::from_str) reads as this again.
    pub fn as_typed(&self) -> String {
        self.word.as_ref().map_or_else(|| self.seed.0.to_string(), Name::to_string)
    }
}

impl FromStr for TypedSeed {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        Ok(Self::new(text.parse()?, text.parse().ok().as_ref()))
    }
}

/// The mountain's name. It is never cut short, so that whoever reads it can type it back.
impl fmt::Display for TypedSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.word {
            Some(word) => word.fmt(f),
            None => write!(f, "{NUMBER_SIGN} {}", self.seed.0),
        }
    }
}

/// Reads which of a seed's two mountains a flag or a link asks for.
pub fn parse_mountain(word: &str) -> Result<GroundId, &'static str> {
    match word.trim().to_lowercase().as_str() {
        "mountain" => Ok(GroundId::Mountain),
        "open" => Ok(GroundId::OpenSlope),
        _ => Err("a ground is mountain or open"),
    }
}

/// The item `step` on from `now`, going round; the first if `now` is none of them.
pub fn cycle<T: Copy + PartialEq>(items: &[T], now: T, step: i8) -> T {
    items[items.iter().position(|&item| item == now).map_or(0, |index| step_index(index, step, items.len()))]
}

/// The index `step` on from `index` among `count`, going round.
pub fn step_index(index: usize, step: impl Into<i32>, count: usize) -> usize {
    (index as i32 + step.into()).rem_euclid(count as i32) as usize
}
