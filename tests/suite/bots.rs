//! How well each kind of bot rides, and that no seat or start slot is favoured.

use crate::support::*;
use powderline_sim::{Pilot::*, *};

/// On the open slope, whose times and wipeouts these are.
fn alone(seed: u64, pilot: Pilot) -> Race {
    ride_out(&Mountain::open(Seed(seed)), seed, 2000, &[pilot])
}

fn time(seed: u64, pilot: Pilot) -> f64 {
    seconds(&alone(seed, pilot)).unwrap_or_else(|| panic!("seed {seed}: {pilot:?} did not finish"))
}

fn mean_wipeouts(races: &[Race]) -> f64 {
    mean(races.iter().map(|race| f64::from(race.runs()[0].wipeouts)))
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
    let races: Vec<Race> = (0..100).map(|seed| alone(seed, Hard)).collect();
    expect("hard wipeouts", mean_wipeouts(&races), 0.0..=0.999);
    for (seed, race) in races.iter().enumerate() {
        let time = seconds(race);
        assert!(time.is_some_and(|time| (70.0..=100.0).contains(&time)), "seed {seed}: {time:?}");
    }
}

#[test]
fn every_other_pilot_always_finishes_2_km_at_its_own_pace_and_with_its_own_share_of_wipeouts() {
    let pilots = [
        (Idle, 101.0..=112.0, 2.0..=3.6),
        (Tuck, 90.0..=99.0, 1.7..=3.1),
        (Reckless, 96.0..=106.0, 3.8..=6.0),
        (Easy, 96.0..=105.0, 0.1..=0.6),
        (Medium, 83.0..=90.0, 0.1..=0.6),
        (Plain, 81.0..=89.0, 0.0..=0.3),
    ];
    for (pilot, times, wipeouts) in pilots {
        let races: Vec<Race> = (0..100).map(|seed| alone(seed, pilot)).collect();
        assert!(races.iter().all(|race| seconds(race).is_some()), "{pilot:?} did not always finish");
        expect(&format!("{pilot:?}, s"), mean(races.iter().filter_map(seconds)), times);
        expect(&format!("{pilot:?}, wipeouts"), mean_wipeouts(&races), wipeouts);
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
        let mut lone = LoneRider::piloted(&mountain, Hard, on_track(&mountain, 0.0, 0.0, 6.0, 0));
        seen.extend(lone.hold(Input::AUTOPILOT, 5000).all(EventKind::Trick).iter().map(|event| event.trick));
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
    const RIDERS: usize = 8;
    let (mut slots, mut seats) = ([0.0; RIDERS], [0.0; RIDERS]);
    for seed in 0..RACES {
        let race = ride_out(&Mountain::new(Seed(seed)), seed, 1000, &[Hard; RIDERS]);
        seats[race.standings()[0]] += 1.0;
        slots[race.runs()[race.standings()[0]].slot as usize] += 1.0;
    }
    let fair = RACES as f64 / RIDERS as f64;
    for (name, wins) in [("slots", slots), ("seats", seats)] {
        // With seven degrees of freedom, chance passes 18.48 once in a hundred.
        expect(
            &format!("χ² of {name} {wins:?}"),
            wins.iter().map(|won| (won - fair).powi(2) / fair).sum(),
            0.0..=18.48,
        );
    }
}
