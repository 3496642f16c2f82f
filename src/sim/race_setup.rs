//! The one description of a race. Solo modes, rooms, replays, links and the commands all build it.

use crate::tuning::{CONTEST_TICKS, COUNTDOWN_TICKS};
use crate::{BuiltGround, GroundSpec, Input, Length, Look, LookPart, MAX_RIDERS, Name, Pilot, Race, Rules, Seed, step};
use alloc::vec::Vec;

/// The bots' names, in the order of [`Look::HOUSE`].
pub const BOT_NAMES: [&str; MAX_RIDERS] = [
    "Cinder", "Eddy", "Sol", "Aster", "Sprout", "Blush", "Indigo", "Rook", "Clem", "Fir", "Wisp", "Fuchsia", "Sloe",
    "Crumb", "Sorbet", "Bark",
];

/// All that is known of a race before it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceSetup {
    /// Picks the mountain and its light, and deals the start slots and the bots' luck.
    pub seed: Seed,
    /// The word that the seed was typed as, if that is known and short.
    pub word: Option<Name>,
    /// What is ridden on.
    pub ground: GroundSpec,
    /// What decides the race.
    pub rules: Rules,
    /// The riders, in start order.
    pub riders: Vec<RiderSetup>,
    /// The index of the rider from whose side the race is seen.
    pub seat: u8,
}

/// One rider of a [`RaceSetup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RiderSetup {
    /// What they are called.
    pub name: Name,
    /// How they appear.
    pub look: Look,
    /// Who rides when the seat is on autopilot.
    pub pilot: Pilot,
    /// Whether a person has the seat.
    pub human: bool,
}

/// Why a typed seed or length was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The seed had no characters.
    #[error("a seed is a whole number or a word, and cannot be empty")]
    EmptySeed,
    /// The seed was past [`Seed::MAX_CHARACTERS`].
    #[error("a seed has at most {} characters", Seed::MAX_CHARACTERS)]
    LongSeed,
    /// The length was not a whole number from [`Length::MIN`] to [`Length::MAX`].
    #[error("a length is a whole number of metres from {} to {}", Length::MIN, Length::MAX)]
    Length,
}

impl RaceSetup {
    /// A race with no riders yet.
    pub fn new(seed: Seed, ground: GroundSpec, rules: Rules) -> Self {
        Self { seed, word: None, ground, rules, riders: Vec::new(), seat: 0 }
    }

    /// With one more person.
    #[must_use]
    pub fn with_player(mut self, name: Name, look: Look) -> Self {
        self.riders.push(RiderSetup { name, look, pilot: Pilot::Hard, human: true });
        self
    }

    /// With up to `count` more bots, for as long as there are seats, in the jackets that nobody wears.
    #[must_use]
    pub fn with_bots(mut self, count: u8, pilot: Pilot) -> Self {
        let wanted = (self.riders.len() + usize::from(count)).min(MAX_RIDERS);
        for (look, name) in Look::HOUSE.into_iter().zip(BOT_NAMES) {
            let jacket = look.get(LookPart::Jacket);
            let is_worn = self.riders.iter().any(|rider| rider.look.get(LookPart::Jacket) == jacket);
            if self.riders.len() < wanted && !is_worn {
                let name = name.parse().expect("the bots' names are short");
                self.riders.push(RiderSetup { name, look, pilot, human: false });
            }
        }
        self
    }

    /// With one more bot for each of `pilots`, named after it.
    #[must_use]
    pub fn with_pilots(mut self, pilots: &[Pilot]) -> Self {
        for &pilot in pilots {
            let name = pilot.name().parse().expect("a pilot's name is one word");
            let look = Look::HOUSE[self.riders.len() % Look::HOUSE.len()];
            self.riders.push(RiderSetup { name, look, pilot, human: false });
        }
        self
    }

    /// Builds its ground.
    pub fn build_ground(&self) -> BuiltGround {
        self.ground.build(self.seed)
    }

    /// The race at its countdown, on the ground that [`build_ground`](Self::build_ground) gave.
    pub fn start(&self, built: &BuiltGround) -> Race {
        let pilots: Vec<Pilot> = self.riders.iter().map(|rider| rider.pilot).collect();
        let race = Race::new(built.ground(), self.seed, self.ground.length(built), &pilots);
        let ends_at = if self.rules.tricks { COUNTDOWN_TICKS + CONTEST_TICKS } else { race.ends_at };
        Race { rules: self.rules.to_bits(), ends_at, ..race }
    }

    /// The final state of the race with every seat on autopilot.
    pub fn ride_out(&self) -> Race {
        let built = self.build_ground();
        let mut race = self.start(&built);
        while !race.is_over() {
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        race
    }

    /// The rider from whose side the race is seen.
    pub fn own(&self) -> &RiderSetup {
        &self.riders[usize::from(self.seat)]
    }
}
