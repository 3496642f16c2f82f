//! The ready-made lists of events for a cup.

use crate::choices::TypedSeed;
use powderline_assets::STAGES;
use powderline_net::{CupEvent, GroundId};
use powderline_sim::course::CourseDesign;
use powderline_sim::{Rng, Seed};

/// The lengths of cup that the lobby offers.
pub const CUP_LENGTHS: [usize; 3] = [3, 5, 8];

/// A way to fill a cup of any length.
#[derive(Debug, PartialEq, Eq)]
pub struct CupMix {
    /// Names it on the command line and, with a capital, in the lobby.
    pub word: &'static str,
    /// A cup takes these in turn, and ends with `finale`.
    pattern: &'static [Slot],
    finale: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slot {
    On(GroundId),
    /// One of the stages that the cup has not had yet.
    Stage,
}

const RACE: Slot = Slot::On(GroundId::Mountain);
const DERBY: Slot = Slot::On(GroundId::Derby);

/// The first is the one that the lobby begins with.
pub static CUP_MIXES: [CupMix; 3] = [
    CupMix {
        word: "party",
        pattern: &[RACE, Slot::On(GroundId::Park), DERBY, Slot::Stage, RACE, Slot::Stage, RACE],
        finale: Slot::On(GroundId::Knockout),
    },
    CupMix { word: "classic", pattern: &[RACE, Slot::Stage, RACE, DERBY], finale: RACE },
    CupMix { word: "mountains", pattern: &[RACE], finale: RACE },
];

impl CupMix {
    pub fn named(word: &str) -> Result<&'static Self, String> {
        let named = CUP_MIXES.iter().find(|mix| mix.word.eq_ignore_ascii_case(word.trim()));
        named.ok_or_else(|| format!("a mix is one of {}", CUP_MIXES.each_ref().map(|mix| mix.word).join(", ")))
    }

    /// A cup of `count` events, which opens on the mountain of `seed`.
    pub fn events(&self, count: usize, seed: Seed) -> Vec<CupEvent> {
        let mut stage_ids: Vec<u64> = stages().map(|design| design.id()).collect();
        Rng::new(seed.0).shuffle(&mut stage_ids);
        let mut unridden = stage_ids.into_iter().map(GroundId::Course);
        let slots = self.pattern.iter().cycle().take(count.saturating_sub(1)).chain([&self.finale]);
        let grounds = slots.map(|slot| match *slot {
            Slot::On(ground) => ground,
            Slot::Stage => unridden.next().unwrap_or_default(),
        });
        events_on(grounds, seed)
    }
}

/// An event on each of `grounds`. The first has `seed`, and each of the rest a new one that follows from it.
pub fn events_on(grounds: impl IntoIterator<Item = GroundId>, seed: Seed) -> Vec<CupEvent> {
    let mut rng = Rng::new(seed.0);
    let seeds = std::iter::successors(Some(seed), |_| Some(TypedSeed::random(rng.roll()).seed));
    grounds.into_iter().zip(seeds).map(|(ground, seed)| CupEvent { seed, ground }).collect()
}

/// The courses that every game has, in order.
pub fn stages() -> impl Iterator<Item = CourseDesign> {
    STAGES.into_iter().map(|text| CourseDesign::from_json(text).expect("the stages are tested"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mix_fills_every_length_and_repeats_no_mountain_or_stage() {
        for (mix, count) in CUP_MIXES.iter().flat_map(|mix| CUP_LENGTHS.map(|count| (mix, count))) {
            let events = mix.events(count, Seed(7));
            assert_eq!((events.len(), events[0].seed), (count, Seed(7)));
            for (round, event) in events.iter().enumerate() {
                let repeats = |other: &CupEvent| {
                    other.seed == event.seed || (other.ground == event.ground && !event.ground.is_seeded())
                };
                assert!(!events[..round].iter().any(repeats), "{} of {count}: {events:?}", mix.word);
            }
        }
    }
}
