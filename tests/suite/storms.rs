//! Seeded storms of faults, on races of 2 to 16 riders with spectators.

use crate::memory_network::*;
use crate::partitions::count_unconfirmed;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;
use std::ops::{Range, RangeInclusive};

const LONGEST_HOLD_TICKS: u32 = tuning::ticks(1000);

#[test]
fn small_races_through_cuts_partitions_and_departures_end_with_one_hash_and_hold_nobody() {
    sweep_faults(0..40, 2..=8);
}

#[test]
fn large_races_through_cuts_partitions_and_departures_end_with_one_hash_and_hold_nobody() {
    sweep_faults(40..41, 9..=15);
    sweep_faults(41..42, 16..=16);
}

/// `STORM_SEEDS=FIRST..END` picks other seeds, and `STORM_RIDERS=N` keeps to races of up to N, which are quicker.
#[test]
#[ignore = "a long sweep: `cargo xtask sweep`"]
fn hundreds_more_such_races_of_any_size_end_with_one_hash_and_hold_nobody() {
    let seeds = std::env::var("STORM_SEEDS").unwrap_or_else(|_| "100..400".into());
    let (first, end) = seeds.split_once("..").expect("STORM_SEEDS is FIRST..END");
    let most_riders = std::env::var("STORM_RIDERS").map_or(MAX_RIDERS as u32, |riders| riders.parse().unwrap());
    sweep_faults(first.parse().unwrap()..end.parse().unwrap(), 2..=most_riders);
}

fn sweep_faults(seeds: Range<u64>, riders: RangeInclusive<u32>) {
    let races = seeds.clone().count();
    let compared = seeds.map(|seed| race_through_faults(seed, riders.clone())).filter(|&results| results >= 2).count();
    expect("share of races with results to compare", compared as f64 / races as f64, 0.75..=1.0);
}

/// Rides one race with everything going wrong, and checks that it ends with one hash. Returns how many players had
/// a result to compare: one who reloads with nobody left to let them in has none.
fn race_through_faults(seed: u64, riders: RangeInclusive<u32>) -> usize {
    let mut rng = Rng::new(!seed);
    let count = (riders.start() + rng.below(riders.end() - riders.start() + 1)) as usize;
    let quality = [LAN, HOTEL, OVERSEAS][rng.below(3) as usize];
    let mut net = MemoryNetwork::new(seed, count, quality, 150 + rng.below(150));
    for _ in 0..[0, 1, 2, 2, 4, MAX_RIDERS][rng.below(6) as usize].min(count) {
        net.arrive_to_watch();
    }
    net.udp_blocked = rng.below(4) == 0;
    net.start();
    let mut story = format!("{count} riders at {} ms: ", quality.round_trip);
    for _ in 0..1 + rng.below(5) {
        net.run(rng.below(7000).into());
        story += &cause_a_fault(&mut net, &mut rng);
    }
    count_unconfirmed(&mut net, &story);
    let confirmed_before_healing = net.rooms().filter_map(Room::outcome).find(|outcome| outcome.confirmed);
    net.heal();
    net.run(8000);

    let outcomes: Vec<Outcome> = net.rooms().filter_map(Room::outcome).collect();
    assert_eq!(outcomes.len(), net.rooms().filter_map(Room::heat).count(), "seed {seed}: unfinished after {story}");
    let hashes: Vec<u64> = outcomes.iter().chain(&confirmed_before_healing).map(|end| end.race.checksum()).collect();
    assert!(all_equal(&hashes), "seed {seed}: {hashes:x?} after {story}");
    let is_a_bug = |notice: &&RoomNotice| {
        matches!(notice, RoomNotice::Desync(_) | RoomNotice::Undecodable(_) | RoomNotice::Forgery { .. })
    };
    assert_eq!(net.all_notices().find(is_a_bug), None, "seed {seed}: {story}");
    let held = net.players[..count].iter().map(|rider| rider.longest_hold).max().unwrap();
    assert!(held <= LONGEST_HOLD_TICKS, "seed {seed}: a rider was held for {held} ticks after {story}");
    println!("seed {seed}: held for {held} ticks after {story}");
    outcomes.len()
}

/// Does one bad thing to the network, or mends it, and says what it did.
fn cause_a_fault(net: &mut MemoryNetwork, rng: &mut Rng) -> String {
    let mut present: Vec<usize> = (0..net.players.len()).filter(|&player| net.players[player].room.is_some()).collect();
    rng.shuffle(&mut present);
    let first = present[0];
    let last = present[present.len() - 1];
    let fault = rng.below(10);
    let story = format!("fault {fault} on {present:?} at {} ms; ", net.now);
    match fault {
        0 => net.cuts.push((first, last)),
        1 => net.cuts.extend([(first, last), (last, first)]),
        2 => net.isolate(&present[..1 + rng.below(present.len() as u32) as usize / 2]),
        3 if present.len() > 1 => net.close(if present.contains(&0) && rng.below(2) == 0 { 0 } else { first }),
        4 if present.len() > 2 => {
            net.close(first);
            net.close(last);
        }
        // The others are left holding different last frames for the one who leaves.
        5 if present.len() > 2 => {
            net.cuts.push((first, last));
            net.run(400);
            net.close(first);
        }
        6 if net.cuts.is_empty() => net.open(first),
        7 => {
            net.players[first].frozen = true;
            net.run(rng.below(6000).into());
            net.players[first].frozen = false;
        }
        8 if net.cuts.is_empty() => {
            net.arrive();
        }
        _ => net.heal(),
    }
    story
}
