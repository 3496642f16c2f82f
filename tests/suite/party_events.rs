//! The knockout, the trick contest, and a full field of sixteen.

use crate::support::*;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::tuning::*;
use powderline_sim::*;

fn knockout(seed: u64, pilots: &[Pilot]) -> RaceSetup {
    RaceSetup::new(Seed(seed), GroundSpec::WHOLE_MOUNTAIN, Rules::KNOCKOUT.with_close_racing(true)).with_pilots(pilots)
}

fn contest(seed: u64, pilots: &[Pilot]) -> RaceSetup {
    RaceSetup::new(Seed(seed), GroundSpec::Park, Rules::TRICK_CONTEST).with_pilots(pilots)
}

#[test]
fn a_knockout_leaves_one_rider_in_time_and_ranks_the_rest_by_how_long_they_lasted() {
    let fields: [&[Pilot]; 4] = [&[Pilot::Hard; 2], &[Pilot::Idle; 3], &Pilot::ALL, &MIXED_FIELD];
    for (seed, pilots) in (0..).zip(fields) {
        let race = knockout(seed, pilots).ride_out();
        let endings: Vec<_> = race.standings().iter().map(|&seat| race.runs()[seat].ending().unwrap()).collect();
        assert_eq!(endings[0].0, Ending::Survived);
        assert!(endings[1..].iter().all(|(ending, _)| *ending == Ending::Buried));
        assert!(endings.is_sorted_by(|earlier, later| earlier.1 >= later.1));
        assert!(endings[0].1 <= Fx::int((KNOCKOUT_OPENING_TICKS + KNOCKOUT_ROUNDS_TICKS) as i32));
    }
}

#[test]
fn the_avalanche_takes_the_last_rider_when_the_round_says_that_it_will() {
    let setup = knockout(5, &[Pilot::Hard, Pilot::Easy, Pilot::Medium]);
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    while race.ticks_to_next_knockout() != Some(0) {
        assert_eq!(race.riders_left(), 3);
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    let last = race.last_rider_left().unwrap();
    step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    assert_eq!(race.runs()[last].ending().map(|(ending, _)| ending), Some(Ending::Buried));
    assert_eq!(race.riders_left(), 2);
}

#[test]
fn a_trick_contest_goes_to_points_and_not_to_speed_or_to_hopping() {
    for seed in 0..8 {
        let race = contest(seed, &[Pilot::Plain, Pilot::Hopper, Pilot::Idle, Pilot::Hard]).ride_out();
        assert_eq!(race.standings()[0], 3, "seed {seed}");
        assert!(race.standings().is_sorted_by(|&ahead, &behind| race.score(ahead) >= race.score(behind)));
        assert!(race.runs()[0].finish().is_some() && race.runs()[3].finish().is_some(), "seed {seed}");
    }
}

#[test]
fn the_replays_of_both_events_hold() {
    for setup in [knockout(1, &Pilot::LEVELS), contest(1, &Pilot::LEVELS)] {
        let (replay, _) = Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; MAX_RIDERS])).unwrap();
        assert!(Replay::from_code(&replay.to_code()).unwrap().check().unwrap().0 == replay);
    }
}

#[test]
fn sixteen_riders_start_clear_of_each_other_on_every_ground() {
    let narrowest = CourseDesign::from_json(r#"{"name": "Thin", "sections": [{"length": 200, "width": 10}]}"#).unwrap();
    let grounds =
        [GroundSpec::WHOLE_MOUNTAIN, GroundSpec::Park, GroundSpec::Derby, GroundSpec::Course(narrowest.into())];
    for ground in grounds {
        let setup = RaceSetup::new(Seed(1), ground, Rules::RACE).with_bots(MAX_RIDERS as u8, Pilot::Idle);
        let race = setup.start(&setup.build_ground());
        assert_eq!(race.riders().len(), 16);
        for (seat, rider) in race.riders().iter().enumerate() {
            for other in &race.riders()[..seat] {
                assert!((rider.position - other.position).level().length() > SHOULDER_REACH);
            }
        }
    }
}
