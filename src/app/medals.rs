//! Medals, and the times that earn them.

use powderline_sim::course::Medals;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Length, Pilot, RaceSetup, Rules, Run};

/// A better medal compares as less, as its time does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

/// On the mountain, each medal's time in hundredths of the hard bot's. Without its tricks, that bot earns about silver.
const PERCENT_OF_HARD_BOT: [u32; 3] = [100, 109, 122];
/// Those times are rounded up to this many milliseconds.
const ROUNDING_MS: u32 = 100;
/// A longer race has no medals, so that it starts at once.
const LONGEST_METRES: u32 = 20_000;

/// The first release rode by these rules. It worked medals out from records, and stored none.
const FIRST_RELEASE_RULES: u32 = 2;
/// Under those rules, lengths of open slope in metres, each with the most milliseconds that the hard bot took over it on
/// any of 100 to 2,000 seeds. This game cannot ride that bot again, so it errs on the player's side by these.
const FIRST_RELEASE_SLOWEST: [(u32, u32); 8] = [
    (100, 7622),
    (300, 17_766),
    (500, 27_030),
    (1000, 47_687),
    (2000, 87_260),
    (4000, 161_519),
    (10_000, 367_605),
    (LONGEST_METRES, 693_619),
];

impl Medal {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Silver => "silver",
            Self::Bronze => "bronze",
        }
    }

    /// The best medal that `run` earns against `times`.
    pub fn earned(times: Medals, run: &Replay) -> Option<Self> {
        Some(Self::ALL[times.earned(run.own_result().finish()?)?])
    }

    /// The medal to aim for after `held`.
    pub fn after(held: Option<Self>) -> Option<Self> {
        Self::ALL.into_iter().rev().find(|&medal| held.is_none_or(|held| medal < held))
    }
}

/// The medal times on the ground of `setup` under this game's rules, if it has any.
pub fn medal_times(setup: &RaceSetup) -> Option<Medals> {
    times_by(setup, |_| {
        let race = RaceSetup::new(setup.seed, setup.ground.clone(), Rules::RACE).with_bots(1, Pilot::Hard).ride_out();
        race.runs()[0].finish().map(Run::milliseconds)
    })
}

/// The medal that a record from other rules earned when it was set, where that can still be told.
pub fn medal_under_other_rules(record: &Replay) -> Option<Medal> {
    if record.rules != FIRST_RELEASE_RULES {
        return None;
    }
    Medal::earned(times_by(&record.setup, first_release_slowest)?, record)
}

/// A course states its own times. Those of the mountain come from `hard_bot`'s time over a length.
fn times_by(setup: &RaceSetup, hard_bot: impl FnOnce(Length) -> Option<u32>) -> Option<Medals> {
    match &setup.ground {
        GroundSpec::Course(design) => design.medals,
        GroundSpec::Mountain(length) | GroundSpec::OpenSlope(length)
            if setup.rules == Rules::RACE && length.metres() <= LONGEST_METRES =>
        {
            let time = hard_bot(*length)?;
            let [gold, silver, bronze] =
                PERCENT_OF_HARD_BOT.map(|percent| (time * percent / 100).next_multiple_of(ROUNDING_MS));
            Some(Medals { gold, silver, bronze })
        }
        _ => None,
    }
}

fn first_release_slowest(length: Length) -> Option<u32> {
    let metres = length.metres();
    let pair = FIRST_RELEASE_SLOWEST.windows(2).find(|pair| metres <= pair[1].0)?;
    let (shorter, its_time) = pair[0];
    let (longer, longer_time) = pair[1];
    let added = u64::from(longer_time - its_time) * u64::from(metres - shorter) / u64::from(longer - shorter);
    Some(its_time + added as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::{Input, RULES_ID, Rng, Seed};

    #[test]
    fn a_game_with_other_rules_takes_no_medal_from_a_record_of_the_first_release() {
        let mut rng = Rng::new(1);
        let mut medals = 0;
        for _ in 0..60 {
            let length = Length::try_from(100 + rng.below(2000)).unwrap();
            let pilot = [Pilot::Hard, Pilot::Medium, Pilot::Easy][rng.below(3) as usize];
            let setup = RaceSetup::new(Seed(rng.roll()), GroundSpec::Mountain(length), Rules::RACE).with_bots(1, pilot);
            let run = Replay::record(setup.clone(), std::iter::repeat([Input::AUTOPILOT; _])).unwrap().0;
            if let Some(medal) = Medal::earned(medal_times(&setup).unwrap(), &run) {
                assert!(medal_under_other_rules(&run).is_some_and(|kept| kept <= medal), "{setup:?}");
                medals += 1;
            }
        }
        assert!(medals > 40);
        assert_eq!(RULES_ID, FIRST_RELEASE_RULES, "these runs stand for the first release's only under its rules");
    }
}
