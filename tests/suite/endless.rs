//! The run ahead of the avalanche.

use crate::support::*;
use powderline_sim::*;

/// The run down the open slope to its end: the seconds that it lasted, and the race.
fn run(seed: u64, pilot: Pilot, input: Input) -> (f64, Race) {
    let built = GroundSpec::WHOLE_OPEN_SLOPE.build(Seed(seed));
    let mut race =
        RaceSetup::new(Seed(seed), GroundSpec::WHOLE_OPEN_SLOPE, Rules::ENDLESS).with_pilots(&[pilot]).start(&built);
    while !race.is_over() {
        step(&mut race, built.ground(), &[input; MAX_RIDERS]);
        assert!(race.tick() < 60 * 400, "seed {seed}: {pilot:?} is never caught");
    }
    let (ending, ticks) = race.runs()[0].ending().unwrap();
    assert_eq!(ending, Ending::Buried);
    (real(ticks) / 60.0, race)
}

#[test]
fn everybody_is_buried_in_the_end_and_the_better_they_ride_the_later() {
    let lasts = |pilot, input| mean((0..25).map(|seed| run(seed, pilot, input).0));
    expect("creeping, s", lasts(Pilot::Idle, hold(&[Button::Brake])), 3.0..=6.0);
    let [reckless, easy, hard] =
        [Pilot::Reckless, Pilot::Easy, Pilot::Hard].map(|pilot| lasts(pilot, Input::AUTOPILOT));
    expect("easy, s", easy, 60.0..=hard - 20.0);
    expect("reckless, s", reckless, 20.0..=hard - 20.0);
    expect("hard, s", hard, 120.0..=260.0);
}

#[test]
fn the_score_is_distance_and_tricks_and_it_stops_at_the_burial() {
    let (seconds, race) = run(1, Pilot::Hard, Input::AUTOPILOT);
    let run = race.runs()[0];
    let rider = race.riders()[0];
    assert!(rider.tricks.earned > 0 && rider.position.z > run.progress + fx!(10), "they tumble on");
    assert_eq!(u64::from(race.score(0)), run.progress.floor() as u64 + rider.tricks.earned / 5);
    expect("mean speed", real(run.progress) / seconds, 20.0..=30.0);
}

#[test]
fn a_free_ride_goes_on_for_one_who_stands_still() {
    let built = GroundSpec::WHOLE_MOUNTAIN.build(Seed(1));
    let mut lone = LoneRider {
        ground: built.ground(),
        race: RaceSetup::new(Seed(0), GroundSpec::WHOLE_MOUNTAIN, Rules::FREE)
            .with_pilots(&[Pilot::Idle])
            .start(&built),
        events: Vec::new(),
    };
    lone.hold(hold(&[Button::Brake]), 60 * 60 * 20);
    assert!(!lone.race.is_over() && lone.run().ending().is_none());
}
