//! Races over bad networks.

use crate::internet::*;
use crate::rig::*;
use powderline_net::*;
use powderline_sim::rider::Flag;
use powderline_sim::*;

fn shown(net: &Internet, player: usize) -> Race {
    net.heat(player).shown().unwrap()[1]
}

fn stalled_ms(net: &Internet, player: usize) -> f64 {
    f64::from(net.heat(player).stalled_ticks()) * 1000.0 / 60.0
}

fn desyncs(net: &Internet) -> u32 {
    net.rooms().map(|room| room.heat().unwrap().desyncs()).sum()
}

#[test]
fn at_300_ms_and_10_percent_loss_there_is_no_input_delay_under_1_percent_of_stalls_and_no_desync() {
    for (seed, count) in [(1, 2), (2, 4), (3, 8)] {
        let mut net = Internet::racing(seed, count, OVERSEAS, 1000);
        net.run(4000);
        for _ in 0..2000 {
            net.run(7);
            let rider = shown(&net, 0).riders()[net.heat(0).seat()];
            assert_eq!(rider.held, net.players[0].input, "seed {seed}: the newest input is not the one being ridden");
        }
        net.finish();
        let worst =
            (0..count).map(|player| f64::from(net.heat(player).stalled_ticks()) / f64::from(net.players[player].ticks));
        expect(&format!("stalled share with {count} players"), worst.fold(0.0, f64::max), 0.0..=0.01);
        assert_eq!(desyncs(&net), 0, "seed {seed}");
    }
}

#[test]
fn at_150_ms_and_5_percent_loss_corrections_are_small_and_spare_a_rider_who_is_alone() {
    let (mut corrections, mut own_checked) = (Vec::new(), 0);
    for seed in 0..6 {
        let mut net = Internet::racing(seed, 3, HOTEL, 1000);
        let (mut before, mut company) = (shown(&net, 0), 0);
        while net.room(0).outcome().is_none() {
            net.run(1);
            let [earlier, now] = *net.heat(0).shown().unwrap();
            // `earlier` is what we now think of the tick that was shown last time.
            if now.tick() == before.tick() + 1 {
                let moved =
                    |seat: usize| real((earlier.riders()[seat].position - before.riders()[seat].position).length());
                corrections.extend([moved(1), moved(2)]);
                let involved = |race: &Race| race.riders()[0].is(Flag::Touching) || race.riders()[0].is(Flag::Drafting);
                // A touch may also be in the ticks between, which were re-simulated unseen.
                let near =
                    (1..3).any(|seat| (now.riders()[seat].position - now.riders()[0].position).length() < fx!(17));
                company = if involved(&before) || involved(&now) || near { 45 } else { 0.max(company - 1) };
                assert!(
                    company > 0 || moved(0) == 0.0,
                    "seed {seed}: our own rider moved {} m at tick {}",
                    moved(0),
                    now.tick()
                );
                own_checked += i32::from(company == 0);
            }
            before = now;
        }
    }
    assert!(own_checked > 3000 && corrections.iter().any(|&metres| metres > 0.0), "{own_checked}");
    corrections.sort_by(f64::total_cmp);
    expect("99th percentile correction, m", corrections[corrections.len() * 99 / 100], 0.0..=0.5);
}

#[test]
fn the_game_runs_at_one_speed_whatever_the_frame_rate() {
    let mut net = Internet::new(4, 4, HOTEL, 1000);
    net.players.iter_mut().zip([30, 60, 144, 240]).for_each(|(player, rate)| player.frame_rate = rate);
    net.start();
    net.run(5000);
    let before = [0, 1, 2, 3].map(|player| shown(&net, player).tick());
    net.run(30_000);
    for (player, before) in before.into_iter().enumerate() {
        expect("ticks a second", f64::from(shown(&net, player).tick() - before) / 30.0, 59.5..=60.5);
        assert!(shown(&net, player).tick().abs_diff(shown(&net, 0).tick()) <= 5);
    }
}

#[test]
fn a_friend_who_vanishes_holds_the_others_briefly_and_winds_nobody_back() {
    for (seed, count, weather) in [(1, 2, LAN), (2, 3, HOTEL), (3, 8, OVERSEAS), (4, 2, OVERSEAS)] {
        let mut net = Internet::racing(seed, count, weather, 400);
        net.run(8000);
        net.isolate(&[0]);
        net.players[0].room = None;
        for _ in 0..400 {
            let before = shown(&net, 1).tick();
            net.run(16);
            assert!(shown(&net, 1).tick() >= before, "seed {seed}");
        }
        // Of two players, the other half may have ridden on, so only the first seat is sure of its result.
        assert_eq!(settle(&mut net, "vanishing"), usize::from(count == 2));
        assert!(net.room(1).outcome().unwrap().race.runs()[0].is_absent());
        assert!(
            net.players[1]
                .notices
                .iter()
                .any(|notice| notice.to_string() == "Lost touch with Rider 0. A bot is riding for them.")
        );
        let held = (1..count).map(|player| stalled_ms(&net, player)).fold(0.0, f64::max);
        expect(
            &format!("held at a round trip of {} ms, ms", weather.round_trip),
            held,
            0.0..=1500.0 + 4.0 * weather.round_trip as f64,
        );
    }
}

#[test]
fn a_friend_who_reloads_loses_the_network_or_is_frozen_gets_their_rider_back_and_stalls_nobody() {
    for (seed, trouble) in (0..18).map(|seed| (seed, seed % 3)) {
        let (count, weather) = ([2, 3, 5][seed as usize / 6], if seed % 2 == 0 { HOTEL } else { OVERSEAS });
        let mut net = Internet::racing(seed, count, weather, 1000);
        net.run(6000);
        match trouble {
            0 => net.close(0),
            1 => net.isolate(&[0]),
            _ => net.players[0].frozen = true,
        }
        net.run(10_000);
        assert!(shown(&net, 1).runs()[0].is_absent(), "seed {seed}");
        let (held, mut tick) = (stalled_ms(&net, 1), shown(&net, 1).tick());
        net.players[0].frozen = false;
        net.heal();
        if trouble == 0 {
            net.open(0);
        }
        for _ in 0..250 {
            net.run(16);
            assert!(
                std::mem::replace(&mut tick, shown(&net, 1).tick()) <= tick,
                "seed {seed}: the one who stayed was wound back"
            );
        }
        assert!(!shown(&net, 1).runs()[0].is_absent() && shown(&net, 0).tick().abs_diff(tick) < 30, "seed {seed}");
        assert!(!net.finish().runs()[0].is_absent());
        expect(
            &format!("seed {seed}: stall caused by the return, ms"),
            stalled_ms(&net, 1) - held,
            0.0..=weather.round_trip as f64,
        );
    }
}

#[test]
fn the_race_moves_to_the_relay_and_back_and_a_full_room_stays_within_its_budget() {
    let mut net = Internet::racing(5, 8, HOTEL, 1000);
    let all_by = |net: &Internet, route| net.rooms().all(|room| room.routes().all(|(_, used)| used == route));
    net.run(5000);
    assert!(all_by(&net, Route::Direct));
    net.udp_blocked = true;
    net.run(2000);
    net.relayed = (0, 0);
    net.run(10_000);
    assert!(all_by(&net, Route::Relay));
    expect("relayed messages a second for each pair", net.relayed.0 as f64 / 560.0, 25.0..=30.0);
    expect("relayed kB a second", net.relayed.1 as f64 / 10_000.0, 0.0..=400.0);
    net.udp_blocked = false;
    net.run(1000);
    assert!(all_by(&net, Route::Direct));
    net.finish();
    assert!(
        net.players.iter().flat_map(|player| &player.notices).all(|notice| matches!(notice, RoomNotice::Arrived(_)))
    );
}

#[test]
fn a_direct_race_and_its_rematch_need_no_server() {
    let mut net = Internet::racing(6, 3, HOTEL, 300);
    net.run(4000);
    net.stop_server();
    net.finish();
    net.start();
    net.finish();
    assert_eq!(stalled_ms(&net, 0), 0.0);
}

#[test]
fn a_flipped_bit_is_noticed_within_a_second_mended_and_reported() {
    for seed in 0..12 {
        let (count, victim) = (2 + seed as usize % 3, seed as usize % 2);
        let mut net = Internet::racing(seed, count, HOTEL, 400);
        net.run(6000 + seed * 37);
        // A rollback may wash one flip out, so it is repeated until one has reached a confirmed state.
        let marked = |race: &Race| race.riders()[0].tricks.best_points & 1 << 20 != 0;
        while !marked(net.heat(victim).confirmed().unwrap()) {
            net.room_mut(victim).heat_mut().unwrap().corrupt(|race| {
                let mut rider = race.riders()[0];
                rider.tricks.best_points |= 1 << 20;
                race.drop_in(&Mountain::new(Seed(seed)), 0, rider);
            });
            net.run(16);
        }
        let noticed = net.until(5000, "the desync", |net| desyncs(net) > 0);
        expect(&format!("seed {seed}: noticed after, ms"), noticed as f64, 0.0..=800.0);
        assert!(!marked(&net.finish()), "seed {seed}: the flip was spread, not mended");
        for player in &net.players {
            let reports = player
                .notices
                .iter()
                .filter(|notice| matches!(notice, RoomNotice::Desync(report) if report.contains("agreed snapshot")));
            assert_eq!(reports.count(), 1, "seed {seed}");
        }
    }
}

#[test]
fn twenty_rematches_survive_the_last_races_packets_arriving_late() {
    let mut net = Internet::new(8, 3, HOTEL, 100);
    net.tap = Some(Vec::new());
    for round in 0..20 {
        let stale = net.tap.replace(Vec::new()).unwrap();
        net.start();
        for late in stale.chunks(100) {
            late.iter().for_each(|(from, to, bytes)| net.inject(*from, *to, bytes.clone()));
            net.run(100);
        }
        net.finish();
        assert_eq!(desyncs(&net), 0, "round {round}");
    }
    net.run(1000);
    assert_eq!(net.room(0).members().iter().map(|member| member.presence.wins).sum::<u16>(), 20);
}

#[test]
fn a_cut_at_any_moment_of_a_photo_finish_never_confirms_two_results() {
    let mut unconfirmed = 0;
    for (count, delay) in (2..=4).flat_map(|count| (0..3200).step_by(80).map(move |delay| (count, delay))) {
        let mut net = Internet::racing(11, count, HOTEL, 100);
        net.until(60_000, "the last metres", |net| shown(net, 0).runs().iter().all(|run| run.progress > fx!(88)));
        net.run(delay);
        net.isolate(&(0..count / 2).collect::<Vec<_>>());
        unconfirmed += settle(&mut net, "photo finish");
    }
    assert!(unconfirmed > 20, "the cuts should have left somebody unsure");
}

/// Waits for everybody's result, checks that those confirmed agree, and counts the others.
fn settle(net: &mut Internet, story: &str) -> usize {
    net.until(300_000, story, |net| net.rooms().all(|room| room.heat().is_none() || room.outcome().is_some()));
    net.run(8000);
    let outcomes: Vec<Outcome> = net.rooms().filter_map(Room::outcome).collect();
    let mut confirmed = outcomes.iter().filter(|outcome| outcome.confirmed).map(|outcome| outcome.race);
    let first = confirmed.next();
    assert!(
        confirmed.all(|race| Some(race) == first),
        "{:?}: two results were confirmed after {story}",
        net.settings.seed
    );
    outcomes.iter().filter(|outcome| !outcome.confirmed).count()
}

/// One race with everything going wrong.
fn storm(seed: u64) {
    let mut dice = Rng::new(!seed);
    let count = 2 + dice.below(7) as usize;
    let mut net = Internet::racing(seed, count, [LAN, HOTEL, OVERSEAS][dice.below(3) as usize], 150 + dice.below(250));
    let mut story = String::new();
    for _ in 0..1 + dice.below(5) {
        net.run(dice.below(7000).into());
        let mut present: Vec<usize> = (0..count).filter(|&player| net.players[player].room.is_some()).collect();
        dice.shuffle(&mut present);
        let (a, b) = (present[0], present[present.len() - 1]);
        let fault = dice.below(8);
        story += &format!("fault {fault} on {present:?} at {} ms; ", net.now);
        match fault {
            0 => net.cuts.push((a, b)),
            1 => net.cuts.extend([(a, b), (b, a)]),
            2 => net.isolate(&present[..1 + dice.below(present.len() as u32) as usize / 2]),
            3 if present.len() > 1 => net.close(if present.contains(&0) && dice.below(2) == 0 { 0 } else { a }),
            4 if present.len() > 2 => [a, b].into_iter().for_each(|player| net.close(player)),
            // The others are left holding different last frames for the one who leaves.
            5 if present.len() > 2 => {
                net.cuts.push((a, b));
                net.run(400);
                net.close(a);
            }
            6 if net.cuts.is_empty() => net.open(a),
            _ => net.heal(),
        }
    }
    settle(&mut net, &story);
    let confirmed = net.rooms().filter_map(Room::outcome).find(|outcome| outcome.confirmed);
    net.heal();
    net.run(8000);
    let hashes: Vec<u64> =
        net.rooms().filter_map(Room::outcome).chain(confirmed).map(|outcome| outcome.race.checksum()).collect();
    assert!(hashes.iter().all(|&hash| hash == hashes[0]), "seed {seed}: {hashes:x?} after {story}");
    assert!(
        net.players
            .iter()
            .flat_map(|player| &player.notices)
            .all(|notice| !matches!(notice, RoomNotice::Desync(_) | RoomNotice::Undecodable(_))),
        "seed {seed}: {story}"
    );
}

#[test]
fn races_through_cuts_partitions_and_departures_end_with_one_hash() {
    (0..60).for_each(storm);
}

#[test]
#[ignore = "a long sweep: `cargo xtask sweep`"]
fn five_hundred_more_such_races_end_with_one_hash() {
    (60..560).for_each(storm);
}

#[test]
fn whichever_of_two_friends_closes_the_tab_the_other_gets_a_confirmed_result() {
    for leaver in 0..2 {
        let mut net = Internet::racing(9, 2, HOTEL, 300);
        net.run(6000);
        net.close(leaver);
        assert!(net.finish().runs()[leaver].is_absent());
    }
}
