//! The fuzzer rewrites numbers in a real snapshot. Whatever is accepted must be safe to ride on.

#![no_main]

use powderline_sim::{Input, Length, MAX_RIDERS, Mountain, Pilot, Race, Seed, step};

thread_local! {
    static START: (Mountain, Race) = {
        let mountain = Mountain::new(Seed(1));
        let mut race = Race::new(&mountain, Seed(1), Length::default(), &Pilot::ALL);
        for _ in 0..900 {
            step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        (mountain, race)
    };
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| START.with(|(mountain, race)| {
    let mut snapshot = race.snapshot();
    for &[high, low, ref value @ ..] in edits.as_chunks::<10>().0 {
        let place = usize::from(u16::from_be_bytes([high, low])) % snapshot.len();
        snapshot[place] = i64::from_le_bytes(*value);
    }
    if let Some(mut race) = race.restore(&snapshot, mountain) {
        for _ in 0..30 {
            step(&mut race, mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        race.standings();
    }
}));
