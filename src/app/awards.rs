//! A cup's joke awards, each for something that happened in it.

use crate::text::{counted, speed};
use powderline_net::{CupEntry, Placing};
use powderline_sim::tuning::TICK_RATE;

const MAX_AWARDS: usize = 5;
/// A standstill is worth a joke from this long.
const LEAST_STALL_SECONDS: u32 = 3;

/// A prize for something other than winning.
pub struct CupAward<'a> {
    pub title: &'static str,
    pub winner: &'a Placing,
    pub reason: String,
}

struct Category {
    title: &'static str,
    /// The more the better. Less than `least` wins nothing.
    measure: fn(&CupEntry) -> u32,
    least: u32,
    /// Takes the measure, and whether speeds are in miles an hour.
    reason: fn(u32, bool) -> String,
}

/// The better jokes come first.
const CATEGORIES: [Category; 9] = [
    Category {
        title: "Snow taster",
        measure: |entry| total(entry, |race| race.wipeouts),
        least: 2,
        reason: |count, _| counted(count as usize, "wipeout"),
    },
    Category {
        title: "Fashionably late",
        measure: |entry| most(entry, |race| race.places_gained.max(0) as u32),
        least: 2,
        reason: |places, _| format!("up {places} places in one race"),
    },
    Category {
        title: "Show-off",
        measure: |entry| most(entry, |race| race.best_trick),
        least: 1,
        reason: |points, _| format!("a trick worth {points}"),
    },
    Category {
        title: "Peaked too soon",
        measure: |entry| most(entry, |race| race.places_gained.min(0).unsigned_abs().into()),
        least: 2,
        reason: |places, _| format!("down {places} places in one race"),
    },
    Category {
        title: "Sightseer",
        measure: |entry| most(entry, |race| race.longest_stall_ticks) / TICK_RATE as u32,
        least: LEAST_STALL_SECONDS,
        reason: |seconds, _| format!("{seconds} s admiring the view"),
    },
    Category {
        title: "Always the bridesmaid",
        measure: |entry| entry.races.iter().filter(|race| race.place == 1).count() as u32,
        least: 2,
        reason: |count, _| format!("second {count} times"),
    },
    Category {
        title: "No brakes",
        measure: |entry| most(entry, |race| race.top_speed),
        least: 1,
        reason: |tenths, miles| speed(tenths as f32 / 10.0, miles),
    },
    Category {
        title: "Magpie",
        measure: |entry| total(entry, |race| race.coins),
        least: 1,
        reason: |count, _| counted(count as usize, "coin"),
    },
    Category {
        title: "Dry trousers",
        measure: |entry| if total(entry, |race| race.wipeouts) == 0 { entry.races.len() as u32 } else { 0 },
        least: 2,
        reason: |races, _| format!("{races} races, no wipeout"),
    },
];

/// The awards of the people in `table`; bots win none. Each goes to the leader in its category or, on a tie, to
/// whoever is lower in the table. Those that give somebody their first award are chosen ahead of the rest.
pub fn awards<'a>(table: &[CupEntry<'a>], miles: bool) -> Vec<CupAward<'a>> {
    let mut firsts: Vec<CupAward> = Vec::new();
    let mut repeats = Vec::new();
    for category in &CATEGORIES {
        let people = table.iter().filter(|entry| entry.latest().player.is_some());
        let Some(leader) = people.max_by_key(|entry| (category.measure)(entry)) else { continue };
        let measure = (category.measure)(leader);
        if measure >= category.least {
            let reason = (category.reason)(measure, miles);
            let award = CupAward { title: category.title, winner: leader.latest(), reason };
            if firsts.iter().any(|other| other.winner == award.winner) {
                repeats.push(award);
            } else {
                firsts.push(award);
            }
        }
    }
    firsts.into_iter().chain(repeats).take(MAX_AWARDS).collect()
}

fn total(entry: &CupEntry, of: fn(&Placing) -> u32) -> u32 {
    entry.races.iter().map(|race| of(race.placing)).fold(0, u32::saturating_add)
}

fn most(entry: &CupEntry, of: fn(&Placing) -> u32) -> u32 {
    entry.races.iter().map(|race| of(race.placing)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_net::{PlayerId, ScoredRace};
    use powderline_sim::Look;

    fn placing(name: &str, player: Option<u64>, wipeouts: u32, top_speed: u32) -> Placing {
        Placing {
            player: player.map(PlayerId),
            name: name.parse().unwrap(),
            look: Look::default(),
            wipeouts,
            top_speed,
            best_trick: 0,
            coins: 0,
            places_gained: 0,
            longest_stall_ticks: 0,
        }
    }

    #[test]
    fn an_award_goes_to_the_person_who_leads_its_category_and_only_for_something_that_happened() {
        let placings =
            [placing("Ann", Some(1), 1, 1014), placing("Bot", None, 9, 1200), placing("Bob", Some(2), 3, 800)];
        let entry = |(place, placing)| CupEntry { points: 0, races: vec![ScoredRace { round: 0, place, placing }] };
        let table: Vec<CupEntry> = placings.iter().enumerate().map(entry).collect();
        let sentence = |award: &CupAward| format!("{}: {}, {}", award.title, award.winner.name, award.reason);
        let won: Vec<String> = awards(&table, false).iter().map(sentence).collect();
        assert_eq!(won, ["Snow taster: Bob, 3 wipeouts", "No brakes: Ann, 101 km/h"]);
    }
}
