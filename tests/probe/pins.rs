//! Results that must be equal to the last bit in debug, release and wasm builds. A commit that moves
//! one says why, and changes `RULES_ID`.

use powderline_sim::course::CourseDesign;
use powderline_sim::{Fx, Ground, GroundSpec, Length, Mountain, Pilot, RaceSetup, Seed, Vec2};

/// The rules under which the pins below were taken.
pub const PINNED_RULES: u32 = 2;

/// What is pinned.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// Heights on a grid at this seed and depth. The fact is the height in the middle, in millimetres.
    Heights(u64, i32),
    /// A whole race at this seed and length. The fact is the tick at which it ended.
    Race(u64, u32, &'static [Pilot]),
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
pub const PINS: [(Subject, Pin); 13] = [
    (Subject::Heights(1, 0), pin(0xae4a8893f15d7b6d, -828)),
    (Subject::Heights(2, 4_000), pin(0x7aa8f25d09a427cb, -1701167)),
    (Subject::Heights(u64::MAX, 1_000_000), pin(0xec4782c29d65a72e, -424468197)),
    (Subject::Race(1, 2_000, &[Pilot::Idle]), pin(0x0e2d0c850f2a3520, 7179)),
    (Subject::Race(2, 2_000, &[Pilot::Hard, Pilot::Tuck]), pin(0xdf66c851b0ad14e2, 5905)),
    (Subject::Race(3, 1_000, &[Pilot::Random; 8]), pin(0x3b0642b9c796087c, 8195)),
    (Subject::Race(4, 4_000, &Pilot::ALL), pin(0x23e9b13efa829728, 10705)),
    (Subject::Race(5, 6_000, &[Pilot::Hard; 8]), pin(0xb37c9789d5b6afa0, 13413)),
    (Subject::Race(6, 8_000, &[Pilot::Reckless, Pilot::Easy, Pilot::Medium]), pin(0x6831e0a25cf38a1a, 21672)),
    (Subject::Race(7, 16_000, &[Pilot::Medium, Pilot::Hard]), pin(0x58106f7b491c77e0, 34361)),
    (Subject::Derby(8, &[Pilot::Hard, Pilot::Rival]), pin(0x92d098a64b952b93, 6400)),
    (Subject::Derby(9, &Pilot::ALL), pin(0x3b0f3b8ac4a5cd22, 7857)),
    (
        Subject::Stage(include_str!("../../assets/courses/5-the-serpent.json"), &Pilot::ALL),
        pin(0x5fd541b102f18571, 5681),
    ),
];

/// What this build makes of pin `index`'s subject.
pub fn measure(index: usize) -> Pin {
    match PINS[index].0 {
        Subject::Heights(seed, depth) => {
            let mountain = Mountain::new(Seed(seed));
            let height = |x: i32, z: i32| {
                mountain.patch(Vec2::new(Fx::ratio(x * 97, 7), Fx::int(depth) + Fx::ratio(z * 53, 11))).height
            };
            let grid = (-32..=32).flat_map(|x| (-32..=32).map(move |z| (x, z)));
            let hash = grid.fold(0_u64, |hash, (x, z)| {
                (hash ^ height(x, z).bits().cast_unsigned()).wrapping_mul(0x0100_0000_01b3)
            });
            pin(hash, (height(0, 0) * 1000).round().into())
        }
        Subject::Race(seed, metres, pilots) => {
            let length = Length::try_from(metres).expect("pinned lengths are valid");
            ride(&GroundSpec::Mountain(length), Seed(seed), pilots)
        }
        Subject::Derby(seed, pilots) => ride(&GroundSpec::Derby, Seed(seed), pilots),
        Subject::Stage(file, pilots) => {
            let design = CourseDesign::from_json(file).expect("pinned courses are valid");
            ride(&GroundSpec::Course(design.into()), Seed(0), pilots)
        }
    }
}

fn ride(spec: &GroundSpec, seed: Seed, pilots: &[Pilot]) -> Pin {
    let race = RaceSetup::new(seed, spec.clone(), spec.race_rules()).with_pilots(pilots).ride_out();
    pin(race.checksum(), race.tick().into())
}
