//! The rules of a stage, and the ten that are shipped.

use crate::support::*;
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::*;
use powderline_sim::{Button::*, *};

fn ground_of(sections: &str) -> (GroundSpec, BuiltGround) {
    let spec = GroundSpec::Course(course(sections).design().clone());
    let built = spec.build(Seed(0));
    (spec, built)
}

const GOLD: Option<usize> = Some(0);

fn medal(index: usize, seed: u64, pilot: Pilot) -> (Option<usize>, Option<f64>) {
    let design = stage(index);
    let spec = GroundSpec::Course(stage(index));
    let built = spec.build(Seed(seed));
    let race = run_out(built.ground(), start(&spec, &built, Seed(seed), &[pilot]));
    (race.runs()[0].finish().and_then(|time| design.medals?.earned(Run::milliseconds(time))), seconds(&race))
}

#[test]
fn the_hard_bot_earns_every_gold_and_pressing_nothing_only_tucking_or_riding_as_the_easy_bot_earns_no_gold() {
    for index in 0..STAGES.len() {
        let times = (0..12).map(|seed| {
            let (medal, time) = medal(index, seed, Pilot::Hard);
            assert_eq!(medal, GOLD, "stage {index}, seed {seed}: {time:?}");
            time.unwrap()
        });
        expect(&stage(index).name, mean(times), 35.0..=80.0);
        for pilot in [Pilot::Idle, Pilot::Tuck, Pilot::Easy] {
            assert!((0..12).all(|seed| medal(index, seed, pilot).0 != GOLD), "stage {index}: {pilot:?}");
        }
    }
}

#[test]
fn bots_of_every_level_all_finish_a_stage_together() {
    let pilots =
        [Pilot::Easy, Pilot::Medium, Pilot::Hard, Pilot::Easy, Pilot::Medium, Pilot::Hard, Pilot::Easy, Pilot::Hard];
    for (index, seed) in (0..STAGES.len()).flat_map(|index| (0..3).map(move |seed| (index, seed))) {
        let spec = GroundSpec::Course(stage(index));
        let built = spec.build(Seed(seed));
        let race = run_out(built.ground(), start(&spec, &built, Seed(seed), &pilots));
        assert!(race.runs().iter().all(|run| run.finish().is_some()), "stage {index}, seed {seed}");
    }
}

#[test]
fn each_of_the_three_endings_is_reached_by_input_and_keeps_its_coins() {
    let (spec, built) = ground_of(
        r#"{ "length": 300, "coins": [{ "at": 10, "count": 3 }], "rocks": [{ "at": 200, "size": "boulder" }] }"#,
    );
    let end = |later: Input, ticks: u32| {
        let mut lone = LoneRider::starting(&spec, &built, Pilot::Idle);
        lone.until(hold(&[Tuck]), |lone| lone.run().progress > fx!(100));
        lone.hold(later, ticks).until(Input::NONE, |lone| lone.race.is_over());
        assert_eq!(lone.run().coins(), 3);
        lone.run().ending().unwrap().0
    };
    assert_eq!(end(Input::NONE.steering(1), 20), Ending::Finished);
    assert_eq!(end(Input::NONE, 0), Ending::WipedOut);
    assert_eq!(end(hold(&[Brake]), 300), Ending::OutOfSteam);
}

#[test]
fn steam_runs_out_after_a_second_and_a_half_not_counting_the_launch() {
    let (spec, built) = ground_of(r#"{ "length": 300 }"#);
    let mut lone = LoneRider::starting(&spec, &built, Pilot::Idle);
    let ticks = lone.until(hold(&[Brake]), |lone| lone.run().ending().is_some());
    assert_eq!(ticks, COUNTDOWN_TICKS + LAUNCH_TICKS + 90);
    let mut pauser = LoneRider::starting(&spec, &built, Pilot::Idle);
    pauser.hold(hold(&[Brake]), ticks - 30).until(Input::NONE, |lone| lone.race.is_over());
    assert_eq!(pauser.run().ending().unwrap().0, Ending::Finished);
}

#[test]
fn with_several_riders_a_crash_or_a_stop_ends_nothing_and_each_has_all_the_coins() {
    let (spec, built) = ground_of(
        r#"{ "length": 300, "coins": [{ "at": 60, "count": 4 }], "rocks": [{ "at": 200, "size": "boulder" }] }"#,
    );
    let (ground, mut race) = (built.ground(), start(&spec, &built, Seed(0), &[Pilot::Idle; 2]));
    race.drop_in(ground, 0, on_track(ground, 40.0, 0.0, 20.0, 0));
    race.drop_in(ground, 1, on_track(ground, 5.0, 0.0, 0.0, 0));
    for _ in 0..300 {
        step(&mut race, ground, &[Input::NONE, hold(&[Brake])].repeat(MAX_RIDERS / 2).try_into().unwrap());
    }
    let race = run_out(ground, race);
    assert!(race.runs().iter().all(|run| run.finish().is_some() && run.wipeouts == 1 && run.coins() == 4));
}

#[test]
fn a_coin_is_taken_once_at_any_speed_and_one_over_a_rock_takes_a_jump() {
    let course = course(
        r#"{ "length": 400, "rocks": [{ "at": 300 }],
             "coins": [{ "at": 300 }, { "at": 20, "count": 200, "spacing": 1 }, { "at": 250, "offset": 1.5 }] }"#,
    );
    let mut quick = LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 0.0, 0.0, 58.0, 8));
    quick.until(hold(&[Tuck]), |lone| lone.run().progress > fx!(100));
    quick.hold(hold(&[Reset]), 1).until(hold(&[Tuck]), |lone| lone.run().progress > fx!(320));
    let told: Vec<u32> = quick.all(EventKind::Coin).iter().map(|event| event.amount).collect();
    assert_eq!((told, quick.run().coins()), ((0..200).collect(), 200));
    let mut jumper = LoneRider::new(&course, at(0.0, 272.0), 0.0, 30.0);
    jumper.jump().land(Input::NONE);
    assert!(jumper.run().has_coin(201) && jumper.run().coins() == 1);
}

#[test]
fn the_sling_pulls_eases_off_aims_and_gives_half_for_a_bare_press() {
    let (spec, built) = ground_of(r#"{ "length": 300 }"#);
    // Holds each input for its ticks, ending at "go".
    let launch = |script: &[(Input, u32)]| {
        let mut lone = LoneRider::starting(&spec, &built, Pilot::Idle);
        lone.hold(Input::NONE, COUNTDOWN_TICKS - script.iter().map(|(_, ticks)| ticks).sum::<u32>());
        for &(input, ticks) in script {
            lone.hold(input, ticks);
        }
        assert_eq!(lone.rider().mode(), RiderMode::Gate);
        lone.tick(Input::NONE);
        let pull = lone.all(EventKind::Launch)[0].amount;
        let speed = lone.speed();
        (pull, (speed * 2.0).round() / 2.0, (lone.degrees().to_radians().tan() * 150.0).round() / 10.0)
    };
    assert_eq!(launch(&[]), (0, 1.5, 0.0));
    assert_eq!(launch(&[(hold(&[Jump]), 1), (Input::NONE, 100)]), (50, 4.0, 0.0));
    assert_eq!(launch(&[(hold(&[Tuck]), 48)]), (100, 6.5, 0.0));
    assert_eq!(launch(&[(hold(&[Tuck]), 60), (Input::NONE, 10)]), (79, 5.5, 0.0));
    assert_eq!(launch(&[(hold(&[Jump]).steering(-7), 100)]), (100, 6.5, -2.5));
}

#[test]
fn eight_riders_start_on_the_narrowest_lane_without_touching() {
    let (spec, built) = ground_of(r#"{ "length": 300, "width": 10 }"#);
    let mut race = start(&spec, &built, Seed(0), &[Pilot::Idle; 8]);
    assert!(race.riders().iter().all(|rider| rider.position.x.abs() < fx!(5)));
    for _ in 0..400 {
        step(&mut race, built.ground(), &[Input::NONE; MAX_RIDERS]);
    }
    assert!(race.events().iter().map(Event::kind).eq([EventKind::Launch; 8]));
}
