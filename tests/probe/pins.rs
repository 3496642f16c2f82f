//! Results that must be equal to the last bit in debug, release and wasm builds. A commit that moves
//! one says why, and changes `RULES_ID`.

use powderline_sim::course::CourseDesign;
use powderline_sim::{Fx, Ground, GroundSpec, Length, Mountain, Pilot, RaceSetup, Rules, Seed, Vec2};

/// The rules under which the pins below were taken.
pub const PINNED_RULES: u32 = 3;

/// One of each kind of pilot.
const MIXED_FIELD: &[Pilot] = &Pilot::ALL;

/// What is pinned.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// The open slope's heights on a grid at this seed and depth. The fact is the height in the middle, in millimetres.
    OpenHeights(u64, i32),
    /// The same on the shaped mountain.
    Heights(u64, i32),
    /// A whole race on the open slope, as for `Race`.
    OpenRace(u64, u32, &'static [Pilot]),
    /// A whole race at this seed and length. The fact is the tick at which it ended.
    Race(u64, u32, &'static [Pilot]),
    /// A race of the usual length with close racing, with the same fact.
    CloseRace(u64, &'static [Pilot]),
    /// A whole knockout, with the same fact.
    Knockout(u64, &'static [Pilot]),
    /// A whole trick contest, with the same fact.
    TrickContest(u64, &'static [Pilot]),
    /// A whole derby at this seed, with the same fact.
    Derby(u64, &'static [Pilot]),
    /// A whole race on the course in this file, with the same fact.
    Stage(&'static str, &'static [Pilot]),
}

/// A hash, beside a fact that a person can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// Of everything.
    pub hash: u64,
    /// As the subject says.
    pub fact: i64,
}

const fn pin(hash: u64, fact: i64) -> Pin {
    Pin { hash, fact }
}

/// Every subject, with its pin.
pub const PINS: [(Subject, Pin); 20] = [
    (Subject::OpenHeights(1, 0), pin(0xae4a8893f15d7b6d, -828)),
    (Subject::OpenHeights(2, 4_000), pin(0x7aa8f25d09a427cb, -1701167)),
    (Subject::OpenHeights(u64::MAX, 1_000_000), pin(0xec4782c29d65a72e, -424468197)),
    (Subject::Heights(1, 400), pin(0xd63757dc0dd01b75, -206792)),
    (Subject::Heights(u64::MAX, 901_000), pin(0x9507d7e366c113bd, -382443823)),
    (Subject::OpenRace(10, 4_000, MIXED_FIELD), pin(0xf711204ebab9ff3f, 11133)),
    (Subject::Race(11, 2_000, &[Pilot::Hopper, Pilot::Plain]), pin(0x4e3f0fc8833ef8f4, 7790)),
    (Subject::Race(1, 2_000, &[Pilot::Idle]), pin(0xffb936ea91b95f94, 10307)),
    (Subject::Race(2, 2_000, &[Pilot::Hard, Pilot::Tuck]), pin(0x3022084e6163f6f5, 7279)),
    (Subject::Race(3, 1_000, &[Pilot::Random; 8]), pin(0x8d1be99f6f10c0f6, 11108)),
    (Subject::Race(4, 4_000, MIXED_FIELD), pin(0x703302636166f425, 12339)),
    (Subject::Race(5, 6_000, &[Pilot::Hard; 8]), pin(0x7054bce61f4198b4, 15841)),
    (Subject::Race(6, 8_000, &[Pilot::Reckless, Pilot::Easy, Pilot::Medium]), pin(0x2c1f2860eb3df9de, 25058)),
    (Subject::Race(7, 16_000, &[Pilot::Medium, Pilot::Hard]), pin(0xc5a32de6aa410891, 42862)),
    (Subject::CloseRace(12, &[Pilot::Medium; 16]), pin(0x6a83acf9fb4c1198, 6131)),
    (Subject::Knockout(13, MIXED_FIELD), pin(0x03b7655252f1b6d5, 6612)),
    (Subject::TrickContest(14, MIXED_FIELD), pin(0xfec175310c0f1edf, 5232)),
    (Subject::Derby(8, &[Pilot::Hard, Pilot::Rival]), pin(0xedaafe47c8703f7b, 6244)),
    (Subject::Derby(9, MIXED_FIELD), pin(0x57780e83eaec5134, 7409)),
    (
        Subject::Stage(include_str!("../../assets/courses/5-the-serpent.json"), MIXED_FIELD),
        pin(0x53621ab03a6a067e, 5561),
    ),
];

/// What this build makes of pin `index`'s subject.
pub fn measure(index: usize) -> Pin {
    match PINS[index].0 {
        Subject::OpenHeights(seed, depth) => heights(&Mountain::open(Seed(seed)), depth),
        Subject::Heights(seed, depth) => heights(&Mountain::new(Seed(seed)), depth),
        Subject::OpenRace(seed, metres, pilots) => ride(&GroundSpec::OpenSlope(length(metres)), Seed(seed), pilots),
        Subject::Race(seed, metres, pilots) => ride(&GroundSpec::Mountain(length(metres)), Seed(seed), pilots),
        Subject::CloseRace(seed, pilots) => {
            ride_by(Rules::RACE.with_close_racing(true), &GroundSpec::Mountain(Length::default()), Seed(seed), pilots)
        }
        Subject::Knockout(seed, pilots) => {
            ride_by(Rules::KNOCKOUT.with_close_racing(true), &GroundSpec::WHOLE_MOUNTAIN, Seed(seed), pilots)
        }
        Subject::TrickContest(seed, pilots) => ride(&GroundSpec::Park, Seed(seed), pilots),
        Subject::Derby(seed, pilots) => ride(&GroundSpec::Derby, Seed(seed), pilots),
        Subject::Stage(file, pilots) => {
            let design = CourseDesign::from_json(file).expect("pinned courses are valid");
            ride(&GroundSpec::Course(design.into()), Seed(0), pilots)
        }
    }
}

fn length(metres: u32) -> Length {
    Length::try_from(metres).expect("pinned lengths are valid")
}

fn heights(mountain: &Mountain, depth: i32) -> Pin {
    let height =
        |x: i32, z: i32| mountain.patch(Vec2::new(Fx::ratio(x * 97, 7), Fx::int(depth) + Fx::ratio(z * 53, 11))).height;
    let grid = (-32..=32).flat_map(|x| (-32..=32).map(move |z| (x, z)));
    let hash =
        grid.fold(0_u64, |hash, (x, z)| (hash ^ height(x, z).bits().cast_unsigned()).wrapping_mul(0x0100_0000_01b3));
    pin(hash, (height(0, 0) * 1000).round().into())
}

fn ride(spec: &GroundSpec, seed: Seed, pilots: &[Pilot]) -> Pin {
    ride_by(spec.race_rules(), spec, seed, pilots)
}

fn ride_by(rules: Rules, spec: &GroundSpec, seed: Seed, pilots: &[Pilot]) -> Pin {
    let race = RaceSetup::new(seed, spec.clone(), rules).with_pilots(pilots).ride_out();
    pin(race.checksum(), race.tick().into())
}
