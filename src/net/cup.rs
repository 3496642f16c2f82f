//! A cup: its events, the points for each place, and the table that its results add up to.

use crate::{GroundId, Placing, RaceResult};
use powderline_sim::{MAX_RIDERS, Seed, SharedSort};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// The most events in one cup.
pub const MAX_ROUNDS: usize = 8;
/// From first place to last. Every place is worth more than the next, so there is always somebody to beat.
pub const POINTS: [u32; MAX_RIDERS] = [25, 21, 18, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

/// A series of events that are scored together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cup {
    /// Tells it from every other cup in the room.
    pub id: u32,
    /// In the order in which they are ridden.
    pub events: Vec<CupEvent>,
}

/// What one round of a cup is ridden on. Its length and its bots are the room's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupEvent {
    /// The mountain.
    pub seed: Seed,
    /// The ground, which also decides the rules.
    pub ground: GroundId,
}

/// Says which round of which cup a race is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupRound {
    /// The [`Cup::id`].
    pub cup_id: u32,
    /// From 0. Once the cup is over it is the number of its events, and races score nothing.
    pub round: u8,
}

/// A rider's line in a cup's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupEntry<'a> {
    /// The sum over their races.
    pub points: u32,
    /// Each that they rode, in order. There is at least one.
    pub races: Vec<ScoredRace<'a>>,
}

/// One race of a [`CupEntry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredRace<'a> {
    /// From 0.
    pub round: usize,
    /// From 0.
    pub place: usize,
    /// How it went.
    pub placing: &'a Placing,
}

impl Cup {
    /// Everybody who has ridden any of its first `rounds`, from first to last. Equal points go to whoever has the
    /// better places, and then to whoever did better in the latest race that parts them, so no place is shared.
    pub fn table<'a>(&self, results: &[&'a RaceResult], rounds: usize) -> Vec<CupEntry<'a>> {
        let mut table: Vec<CupEntry> = Vec::new();
        for round in 0..rounds.min(self.events.len()) {
            let Some(result) = self.result_of(round, results) else { continue };
            for (place, placing) in result.placings.iter().enumerate() {
                let race = ScoredRace { round, place, placing };
                if let Some(entry) = table.iter_mut().find(|entry| entry.latest().is_same_rider(placing)) {
                    entry.points += POINTS[place];
                    entry.races.push(race);
                } else {
                    table.push(CupEntry { points: POINTS[place], races: vec![race] });
                }
            }
        }
        table.order_by_key(|entry| (Reverse(entry.points), Reverse(entry.countback()), entry.latest_first()));
        table
    }

    /// The result of a round, if that is among `results`.
    pub fn result_of<'a>(&self, round: usize, results: &[&'a RaceResult]) -> Option<&'a RaceResult> {
        let wanted = Some(CupRound { cup_id: self.id, round: round as u8 });
        // Should two starts ever cross, everybody must count the same one of them.
        results.iter().copied().filter(|result| result.cup == wanted).min_by_key(|result| result.race_id)
    }

    pub(crate) fn is_valid(&self) -> bool {
        (1..=MAX_ROUNDS).contains(&self.events.len())
    }
}

impl<'a> CupEntry<'a> {
    /// Their latest race, which has their name and their look.
    pub fn latest(&self) -> &'a Placing {
        self.races[self.races.len() - 1].placing
    }

    /// Their place in a round, if they rode it.
    pub fn place_in(&self, round: usize) -> Option<usize> {
        self.races.iter().find(|race| race.round == round).map(|race| race.place)
    }

    /// How many wins they have, how many second places, and so on.
    fn countback(&self) -> [usize; MAX_RIDERS] {
        std::array::from_fn(|place| self.races.iter().filter(|race| race.place == place).count())
    }

    /// Their places from the last round back. A round that they missed is worse than any place.
    fn latest_first(&self) -> [usize; MAX_ROUNDS] {
        std::array::from_fn(|back| self.place_in(MAX_ROUNDS - 1 - back).unwrap_or(MAX_RIDERS))
    }
}
