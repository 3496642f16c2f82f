//! The same inputs give the same race: in every build, from any cache, and through rollbacks.

use crate::support::*;
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};
use powderline_sim::mountain::{ChunkId, Lift, PlaceKind, Terrain};
use powderline_sim::*;
use powderline_tests::pins::{PINNED_RULES, PINS, Subject, measure};
use std::collections::BTreeSet;

#[test]
fn the_pins_hold() {
    let measured: Vec<_> = (0..PINS.len()).map(measure).collect();
    let listing: Vec<String> = measured.iter().map(|pin| format!("pin({:#018x}, {})", pin.hash, pin.fact)).collect();
    assert!(PINS.iter().map(|(_, pin)| pin).eq(&measured), "the pins are now:\n{}", listing.join("\n"));
    assert_eq!(RULES_ID, PINNED_RULES);
    let ticks: i64 =
        PINS.iter().filter(|(subject, _)| matches!(subject, Subject::Race(..))).map(|(_, pin)| pin.fact).sum();
    assert!(ticks >= 100_000, "only {ticks} ticks are pinned");
}

#[test]
fn the_pinned_races_pass_through_every_kind_of_place() {
    let mut passed = BTreeSet::new();
    for (subject, _) in PINS {
        if let Subject::Race(seed, metres, _) = subject {
            let places = Terrain::new(Seed(seed)).places(Fx::ZERO, Fx::int(metres as i32 - 400));
            passed.extend(places.iter().map(|place| place.kind));
        }
    }
    assert_eq!(passed, PlaceKind::all().collect());
}

#[test]
fn cold_warm_and_evicted_caches_give_one_race() {
    let warm = Mountain::new(Seed(3));
    let expected = ride_out(&warm, 3, 600, &MIXED_FIELD);
    assert_eq!(ride_out(&warm, 3, 600, &MIXED_FIELD), expected);
    let mut race = Race::new(&warm, Seed(3), metres(600), &MIXED_FIELD);
    while !race.is_over() {
        if race.tick().is_multiple_of(50) {
            let far_away = Area::spanning(at(-400.0, 50_000.0), at(400.0, 53_000.0));
            for id in ChunkId::covering(far_away) {
                drop(warm.chunk(id));
            }
        }
        let cold = race.tick().is_multiple_of(7).then(|| Mountain::new(Seed(3)));
        step(&mut race, cold.as_ref().unwrap_or(&warm), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    assert_eq!(race, expected);
}

#[derive(Debug)]
struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Race;
    type Address = usize;
}

/// Runs GGRS's sync test, which re-simulates the last seven ticks at every tick and compares hashes.
/// `meddle` may tamper with each tick's inputs.
fn sync_test(
    ground: &dyn Ground,
    mut race: Race,
    ticks: u32,
    mut meddle: impl FnMut(&mut Inputs),
) -> Result<Vec<Race>, GgrsError> {
    let mut session = SessionBuilder::<GgrsConfig>::new()
        .with_num_players(MAX_RIDERS)?
        .with_check_distance(7)
        .start_synctest_session()?;
    let mut history = Vec::new();
    for _ in 0..ticks {
        for seat in 0..MAX_RIDERS {
            session.add_local_input(seat, Input::AUTOPILOT)?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(race), Some(race.checksum().into()))
                }
                GgrsRequest::LoadGameState { cell, .. } => race = cell.load().unwrap(),
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut inputs = std::array::from_fn(|seat| inputs[seat].0);
                    meddle(&mut inputs);
                    step(&mut race, ground, &inputs);
                }
            }
        }
        history.push(race);
    }
    Ok(history)
}

#[test]
fn the_sync_test_passes_with_eight_riders_contact_rails_hikers_and_lifts() {
    let mut seen = Vec::new();
    let mut struck = Vec::new();
    for seed in 0..6 {
        let mountain = Mountain::open(Seed(seed));
        let mut race = Race::new(
            &mountain,
            Seed(seed),
            metres(4000),
            &[
                Pilot::Hard,
                Pilot::Hard,
                Pilot::Hard,
                Pilot::Medium,
                Pilot::Reckless,
                Pilot::Random,
                Pilot::Idle,
                Pilot::Idle,
            ],
        );
        // Two riders are aimed straight at a hiker and at a lift's tower.
        let mut hikers = ChunkId::covering(Area::spanning(at(-100.0, 0.0), at(100.0, 2000.0)))
            .filter_map(|id| mountain.chunk(id).hiker);
        let hiker = hikers.next().unwrap().obstacle(mountain.terrain(), tuning::COUNTDOWN_TICKS);
        let tower = Lift::near(mountain.terrain(), fx!(1000)).structures(mountain.terrain()).nth(1).unwrap();
        for (seat, target) in [(6, hiker), (7, tower)] {
            race.drop_in(
                &mountain,
                seat,
                Rider::moving(&mountain, target.foot.level() - at(0.0, 2.0), Fx::ZERO, fx!(20)),
            );
        }
        let history = sync_test(&mountain, race, 3000, |_| {}).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        struck.extend(history[20].runs()[6..].iter().map(|run| run.wipeouts));
        seen.extend(history.iter().step_by(30).flat_map(|race| race.events().iter().map(Event::kind)));
    }
    assert_eq!(struck, [1; 12]);
    for kind in [EventKind::Bump, EventKind::Rail, EventKind::Trick, EventKind::Wipeout, EventKind::Reset] {
        assert!(seen.contains(&kind), "the races had no {kind:?}");
    }
}

#[test]
fn the_sync_test_passes_through_every_kind_of_place() {
    let mountain = Mountain::new(Seed(1));
    let places = mountain.terrain().places(Fx::ZERO, fx!(60000));
    for kind in PlaceKind::all() {
        let place = places.iter().find(|place| place.kind == kind).unwrap();
        let mut race = Race::new(&mountain, Seed(1), metres(Length::MAX), &MIXED_FIELD);
        for seat in 0..MAX_RIDERS {
            let rider = on_track(&mountain, real(place.from) - 10.0, 1.5 * seat as f64 - 5.0, 22.0, 0);
            race.drop_in(&mountain, seat, rider);
        }
        let history = sync_test(&mountain, race, 800, |_| {}).unwrap_or_else(|error| panic!("{kind:?}: {error}"));
        assert!(history.last().unwrap().runs().iter().any(|run| run.progress > place.to), "{kind:?}");
    }
}

#[test]
fn the_sync_test_passes_on_a_derby_and_a_stage() {
    let pilots = [Pilot::Hard, Pilot::Rival, Pilot::Hard, Pilot::Medium, Pilot::Easy, Pilot::Reckless, Pilot::Random];
    let mut seen = Vec::new();
    for spec in [GroundSpec::Derby, GroundSpec::Course(stage(1))] {
        let built = spec.build(Seed(5));
        let history = sync_test(built.ground(), start(&spec, &built, Seed(5), &pilots), 4500, |_| {}).unwrap();
        seen.extend(history.iter().step_by(30).flat_map(|race| race.events().iter().map(Event::kind)));
    }
    for kind in [EventKind::Throw, EventKind::Crate, EventKind::Coin, EventKind::Glance, EventKind::Wipeout] {
        assert!(seen.contains(&kind), "the races had no {kind:?}");
    }
}

#[test]
fn the_sync_test_fails_a_control_that_keeps_state_outside_the_snapshot() {
    let mountain = Mountain::new(Seed(0));
    let race = Race::new(&mountain, Seed(0), metres(2000), &MIXED_FIELD);
    let mut outside = 0;
    let result = sync_test(&mountain, race, 3000, |inputs| {
        outside += 1;
        inputs[0] = Input::NONE.steering(outside / 1000 % 2);
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })));
}
