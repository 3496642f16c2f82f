//! The start, the checkpoints, the finish and the standings.

use crate::support::*;
use powderline_sim::tuning::COUNTDOWN_TICKS;
use powderline_sim::*;

fn run(race: &mut Race, ground: &dyn Ground, inputs: &[Input]) {
    let inputs = std::array::from_fn(|index| inputs.get(index).copied().unwrap_or_default());
    while !race.is_over() {
        step(race, ground, &inputs);
    }
}

#[test]
fn pulling_the_gate_loads_the_launch() {
    let strip = Strip::new(Fx::ZERO);
    for (pull, wanted) in [(0, 1.5), (24, 4.0), (48, 6.5), (180, 6.5)] {
        let mut race = Race::new(&strip, Seed(0), metres(100), &[Pilot::Idle]);
        for tick in 0..=COUNTDOWN_TICKS {
            assert_eq!(race.riders()[0].position.z, Fx::ZERO, "nobody moves before go");
            step(
                &mut race,
                &strip,
                &[Input::NONE.with(Button::Jump, pull > 0 && tick + pull >= COUNTDOWN_TICKS); MAX_RIDERS],
            );
        }
        expect(&format!("launch after {pull} ticks"), real(race.riders()[0].speed()), wanted - 0.12..=wanted + 0.12);
        for _ in 0..30 {
            step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
        }
        assert!(race.events().iter().all(|event| event.kind() != EventKind::Jump), "letting go of the gate is no jump");
    }
}

#[test]
fn a_photo_finish_inside_one_tick_has_one_winner_whichever_seat_they_are_in() {
    let strip = slope();
    for leader in 0..2 {
        let mut race = Race::new(&strip, Seed(0), metres(100), &[Pilot::Idle; 2]);
        for index in 0..2 {
            let from = at(index as f64 * 5.0, if index == leader { 0.002 } else { 0.0 });
            race.drop_in(&strip, index, Rider::moving(&strip, from, Fx::ZERO, fx!(20)));
        }
        run(&mut race, &strip, &[]);
        let [first, second] = [leader, 1 - leader].map(|index| race.runs()[index].finish().unwrap());
        assert!(first.floor() == second.floor() && first < second);
        assert_eq!(race.standings(), [leader, 1 - leader]);
    }
}

#[test]
fn splits_come_in_order_and_are_timed_at_their_lines() {
    let strip = slope();
    let mut race = Race::new(&strip, Seed(0), metres(1000), &[Pilot::Idle]);
    let mut depths = Vec::new();
    while !race.is_over() {
        depths.push(real(race.riders()[0].position.z));
        step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
    }
    assert_eq!(race.runs()[0].splits().len(), CHECKPOINTS);
    for (split, line) in race.runs()[0].splits().iter().zip([250.0, 500.0, 750.0, 1000.0]) {
        let tick = real(*split) + f64::from(COUNTDOWN_TICKS);
        let before = depths[tick as usize];
        let after = depths[tick as usize + 1];
        assert!((before + (after - before) * tick.fract() - line).abs() < 0.001);
    }
    assert!(real(race.riders()[0].speed()) < 0.5, "a finisher stops");
}

#[test]
fn crossing_a_line_again_after_a_reset_earns_nothing() {
    let strip = slope();
    let mut race = Race::new(&strip, Seed(0), metres(400), &[Pilot::Idle]);
    while race.runs()[0].splits().is_empty() {
        step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
    }
    let split = race.runs()[0].splits()[0];
    step(&mut race, &strip, &[hold(&[Button::Reset]); MAX_RIDERS]);
    assert!(race.runs()[0].progress < fx!(100));
    for _ in 0..120 {
        step(&mut race, &strip, &[Input::NONE; MAX_RIDERS]);
    }
    assert!(race.runs()[0].progress > fx!(100) && race.runs()[0].splits() == [split]);
}

#[test]
fn those_still_out_30_s_after_the_winner_are_ranked_where_they_stand() {
    let strip = slope();
    let mut race = Race::new(&strip, Seed(0), metres(500), &[Pilot::Idle; 3]);
    race.drop_in(&strip, 1, Rider::moving(&strip, at(10.0, 50.0), Fx::ZERO, Fx::ZERO));
    run(&mut race, &strip, &[hold(&[Button::Brake]), hold(&[Button::Brake]), Input::NONE]);
    assert_eq!(race.standings(), [2, 1, 0]);
    assert_eq!(race.tick() - COUNTDOWN_TICKS - race.runs()[2].finish().unwrap().floor() as u32, 30 * 60);

    let last = race;
    step(&mut race, &strip, &[Input::AUTOPILOT; MAX_RIDERS]);
    assert_eq!(race, last, "a race that is over stays as it is");
}

#[test]
fn a_race_that_nobody_finishes_ends_after_four_minutes_a_kilometre() {
    let strip = slope();
    let mut race = Race::new(&strip, Seed(0), metres(2000), &[Pilot::Idle]);
    run(&mut race, &strip, &[hold(&[Button::Brake])]);
    assert_eq!((race.tick() - COUNTDOWN_TICKS, race.runs()[0].finish()), (8 * 60 * 60, None));
    assert!(race.runs()[0].longest_stall_ticks > 7 * 60 * 60);
}
