//! Skill pays.

use crate::rig::*;
use powderline_sim::{Pilot::*, *};

fn alone(seed: u64, pilot: Pilot) -> Race {
    ride_out(&Mountain::new(Seed(seed)), seed, 2000, &[pilot])
}

fn time(seed: u64, pilot: Pilot) -> f64 {
    seconds(&alone(seed, pilot)).unwrap_or_else(|| panic!("seed {seed}: {pilot:?} did not finish"))
}

#[test]
fn the_hard_bot_beats_both_idle_and_tuck_on_95_percent_of_seeds() {
    let wins = (0..200).map(|seed| f64::from(time(seed, Hard) < time(seed, Idle).min(time(seed, Tuck))));
    expect("share won", mean(wins), 0.95..=1.0);
}

#[test]
fn each_level_beats_the_one_below_in_80_percent_of_races() {
    for pilots in [[Hard, Medium], [Medium, Easy], [Plain, Reckless]] {
        let wins = (0..100).map(|seed| {
            let race = ride_out(&Mountain::new(Seed(seed)), seed, 2000, &pilots);
            let [winner, loser] = [0, 1].map(|place| race.runs()[race.standings()[place]].finish());
            assert!(loser.is_none_or(|loser| winner.unwrap() <= loser), "seed {seed}: the winner was slower");
            f64::from(race.standings()[0] == 0)
        });
        expect(&format!("{pilots:?}, share won"), mean(wins), 0.8..=1.0);
    }
}

#[test]
fn the_hard_bot_finishes_2_km_in_70_to_100_s_with_under_one_wipeout() {
    for pilot in [Idle, Tuck, Reckless, Easy, Medium, Plain, Hard] {
        let races: Vec<Race> = (0..100).map(|seed| alone(seed, pilot)).collect();
        let wipeouts = mean(races.iter().map(|race| f64::from(race.runs()[0].wipeouts)));
        println!("{pilot:?}: {:.1} s, {wipeouts:.2} wipeouts", mean(races.iter().filter_map(seconds)));
        if pilot == Hard {
            expect("hard wipeouts", wipeouts, 0.0..=0.999);
            for (seed, race) in races.iter().enumerate() {
                assert!(
                    seconds(race).is_some_and(|time| (70.0..=100.0).contains(&time)),
                    "seed {seed}: {:?}",
                    seconds(race)
                );
            }
        }
    }
}

#[test]
fn tricks_are_worth_5_to_10_percent() {
    expect("time saved by tricks", mean((0..100).map(|seed| 1.0 - time(seed, Hard) / time(seed, Plain))), 0.05..=0.10);
}

#[test]
fn the_hard_bot_uses_the_whole_sport() {
    let mut seen = Vec::new();
    for seed in 0..20 {
        let mountain = Mountain::new(Seed(seed));
        let mut solo = Solo::piloted(&mountain, Hard, Rider::moving(&mountain, Vec2::ZERO, Fx::ZERO, fx!(6)));
        seen.extend(solo.hold(Input::AUTOPILOT, 5000).all(EventKind::Trick).iter().map(|event| event.trick));
    }
    let count = |kind: fn(&rider::Trick) -> bool| seen.iter().filter(|trick| kind(trick)).count();
    let counts =
        [count(|t| t.half_turns != 0), count(|t| t.flips != 0), count(|t| t.grab().is_some()), count(|t| t.is_grind())];
    println!("spins, flips, grabs and grinds in 20 runs: {counts:?}");
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn no_start_slot_or_seat_wins_more_than_chance_allows() {
    const RACES: u64 = 800;
    let (mut slots, mut seats) = ([0.0; MAX_RIDERS], [0.0; MAX_RIDERS]);
    for seed in 0..RACES {
        let race = ride_out(&Mountain::new(Seed(seed)), seed, 1000, &[Hard; MAX_RIDERS]);
        seats[race.standings()[0]] += 1.0;
        slots[race.runs()[race.standings()[0]].slot as usize] += 1.0;
    }
    let fair = RACES as f64 / 8.0;
    for (name, wins) in [("slots", slots), ("seats", seats)] {
        // With seven degrees of freedom, chance passes 18.48 once in a hundred.
        expect(
            &format!("χ² of {name} {wins:?}"),
            wins.iter().map(|won| (won - fair).powi(2) / fair).sum(),
            0.0..=18.48,
        );
    }
}
