//! What a room remembers of a race once its result is confirmed.

use crate::{CupRound, PlayerId, RaceStart};
use powderline_sim::{Look, MAX_RIDERS, Name, Race, RaceSetup, Run};
use serde::{Deserialize, Serialize};

/// The outcome of one race. Everybody who saw it confirmed works out the same bytes from its final state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceResult {
    /// The [`RaceStart::id`].
    pub race_id: u32,
    /// The round of a cup that it was.
    pub cup: Option<CupRound>,
    /// From first place to last.
    pub placings: Vec<Placing>,
}

/// How one rider did in one race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// `None` for a bot.
    pub player: Option<PlayerId>,
    /// What they were called in that race.
    pub name: Name,
    /// What they wore in it.
    pub look: Look,
    /// How often they tumbled.
    pub wipeouts: u32,
    /// In tenths of a kilometre an hour.
    pub top_speed: u32,
    /// The points that their best trick paid.
    pub best_trick: u32,
    /// The coins that they took.
    pub coins: u32,
    /// Places gained between the first checkpoint and the line, or lost if it is negative.
    pub places_gained: i8,
    /// Their longest time at a standstill.
    pub longest_stall_ticks: u32,
}

impl RaceResult {
    /// `race` is the final state of the race that `start` announced and `setup` describes.
    pub(crate) fn new(start: &RaceStart, setup: &RaceSetup, race: &Race) -> Self {
        let mut placings = Vec::new();
        for (place, seat) in race.standings().into_iter().enumerate() {
            let run = &race.runs()[seat];
            placings.push(Placing {
                player: start.entrants.get(seat).map(|entrant| entrant.id),
                name: setup.riders[seat].name.clone(),
                look: setup.riders[seat].look,
                wipeouts: run.wipeouts,
                top_speed: Run::tenths_of_kmh(run.top_speed).max(0) as u32,
                best_trick: race.riders()[seat].tricks.best_points,
                coins: run.coins(),
                places_gained: early_place(race, run).map_or(0, |early| early as i8 - place as i8),
                longest_stall_ticks: run.longest_stall_ticks,
            });
        }
        Self { race_id: start.id, cup: start.settings.cup, placings }
    }

    /// The player who won, unless a bot did.
    pub fn winner(&self) -> Option<PlayerId> {
        self.placings.first()?.player
    }

    /// Whether it has a possible number of riders, and none of them twice.
    pub(crate) fn is_valid(&self) -> bool {
        let placings = &self.placings;
        let is_repeat = |place: usize| placings[..place].iter().any(|other| other.is_same_rider(&placings[place]));
        (1..=MAX_RIDERS).contains(&placings.len()) && !(0..placings.len()).any(is_repeat)
    }
}

impl Placing {
    /// A player is known by their id whatever they are called, and a bot by its name.
    pub fn is_same_rider(&self, other: &Self) -> bool {
        self.player == other.player && (self.player.is_some() || self.name == other.name)
    }
}

/// How many passed the first checkpoint before `run` did, in a race that is decided at the line.
fn early_place(race: &Race, run: &Run) -> Option<usize> {
    let split = run.splits().first().filter(|_| !race.rules().tricks)?;
    Some(race.runs().iter().filter(|other| other.splits().first().is_some_and(|time| time < split)).count())
}
