//! Medals, and the times that earn them.

use crate::scoring::lone_setup;
use powderline_sim::course::{CourseDesign, Medals};
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Length, Pacer, Pilot, RaceSetup, Rules, Run};
use std::sync::Arc;

/// A better medal compares as less, as its time does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

/// On the mountain, each medal's time in hundredths of the hard bot's. Without its tricks, that bot earns about silver.
const PERCENT_OF_HARD_BOT: [u32; 3] = [100, 109, 122];
/// On a shared course, each medal's time in hundredths of the par, which comes from its author's time and the bot's.
const PERCENT_OF_PAR: [u32; 3] = [103, 110, 125];
/// However slow the author, the par is no more than this many hundredths of the bot's time.
const SLOWEST_PAR_PERCENT: u32 = 120;
/// All those times are rounded up to this many milliseconds.
const ROUNDING_MS: u32 = 100;
/// A longer race has no medals, so that it starts at once.
const LONGEST_METRES: u32 = 20_000;

/// The first release rode by these rules. It worked medals out from records, and stored none.
const FIRST_RELEASE_RULES: u32 = 2;
/// Under those rules, lengths of open slope in metres, each with the most milliseconds that the hard bot took over it
/// on any of 100 to 2,000 seeds. This game cannot ride that bot again, so it errs on the player's side by these.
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

/// The medal times of a course whose author has ridden it in `author_ms`, unless it states its own.
///
/// The par is the author's time if that is the quicker, and otherwise halfway to the bot's, so that a slow author
/// gives no gold away. Gold is never quicker than the bot, which must be able to show the way to it.
pub fn course_medals(design: &Arc<CourseDesign>, author_ms: u32) -> Medals {
    design.medals.unwrap_or_else(|| times_from_par(author_ms, Pacer::new(&lone_setup(design)).bot_time()))
}

fn times_from_par(author_ms: u32, bot_ms: Option<u32>) -> Medals {
    let par = bot_ms.map_or(author_ms, |bot| {
        let quickest = (bot * 100).div_ceil(PERCENT_OF_PAR[0]);
        author_ms.min(author_ms.midpoint(bot)).clamp(quickest, bot * SLOWEST_PAR_PERCENT / 100)
    });
    percents_of(par, PERCENT_OF_PAR)
}

fn percents_of(milliseconds: u32, percents: [u32; 3]) -> Medals {
    let [gold, silver, bronze] = percents.map(|percent| (milliseconds * percent / 100).next_multiple_of(ROUNDING_MS));
    Medals { gold, silver, bronze }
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
            Some(percents_of(hard_bot(*length)?, PERCENT_OF_HARD_BOT))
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
    use powderline_sim::{Ending, Seed};

    /// A seed, a length in metres, and the milliseconds that the first release's own program gives for its hard bot.
    const FIRST_RELEASE_HARD_BOT: [(u64, u32, u32); 11] = [
        (1, 100, 7359),
        (2, 150, 9289),
        (3, 300, 15_780),
        (4, 750, 33_524),
        (5, 1000, 41_508),
        (6, 1500, 59_518),
        (7, 2000, 76_684),
        (8, 2000, 82_919),
        (9, 4000, 151_742),
        (10, 7000, 254_249),
        (11, 20_000, 683_698),
    ];

    /// A lone run that the first release recorded, as if it had been on this ground and had taken this long.
    fn first_release_record(seed: u64, metres: u32, milliseconds: u32) -> Replay {
        let mut record = Replay::from_bytes(include_bytes!("../../tests/samples/format-1/mountain.powder")).unwrap();
        record.setup.seed = Seed(seed);
        record.setup.ground = GroundSpec::OpenSlope(metres.try_into().unwrap());
        record.results[0].ending = Some((Ending::Finished, milliseconds));
        record
    }

    #[test]
    fn a_shared_courses_medals_follow_its_author_but_stay_within_reach_of_the_bot() {
        let times = |author_ms, bot_ms| times_from_par(author_ms, bot_ms).times();
        assert_eq!(times(100_000, Some(100_000)), [103_000, 110_000, 125_000]);
        assert_eq!(times(98_000, Some(100_000)), [101_000, 107_800, 122_500]);
        assert_eq!(times(60_000, Some(100_000)), [100_000, 106_800, 121_400]);
        assert_eq!(times(120_000, Some(100_000)), [113_300, 121_000, 137_500]);
        assert_eq!(times(900_000, Some(100_000)), [123_600, 132_000, 150_000]);
        assert_eq!(times(200_000, None), [206_000, 220_000, 250_000]);
    }

    #[test]
    fn a_record_of_the_first_release_keeps_a_medal_that_it_only_just_earned() {
        for (seed, metres, hard_bot) in FIRST_RELEASE_HARD_BOT {
            for (medal, percent) in Medal::ALL.into_iter().zip([100, 109, 122]) {
                let record = first_release_record(seed, metres, (hard_bot * percent / 100).next_multiple_of(100));
                assert!(medal_under_other_rules(&record).is_some_and(|kept| kept <= medal), "{metres} m: {medal:?}");
            }
        }
    }

    #[test]
    fn a_slow_record_of_the_first_release_or_a_quick_one_of_unknown_rules_is_given_no_medal() {
        for (seed, metres, hard_bot) in FIRST_RELEASE_HARD_BOT {
            assert_eq!(medal_under_other_rules(&first_release_record(seed, metres, hard_bot * 3 / 2)), None);
            let unknown = Replay { rules: u32::MAX, ..first_release_record(seed, metres, hard_bot) };
            assert_eq!(medal_under_other_rules(&unknown), None);
        }
    }
}
