//! Races over bad networks, in which everybody stays in touch.

use crate::memory_network::*;
use crate::race_figures::{self, Scenario};
use crate::riding_styles;
use crate::support::*;
use powderline_net::*;
use powderline_sim::rider::Flag;
use powderline_sim::*;

fn desyncs(net: &MemoryNetwork) -> u32 {
    net.rooms().map(|room| room.heat().unwrap().desyncs()).sum()
}

#[test]
fn at_300_ms_and_10_percent_loss_there_is_no_input_delay_under_1_percent_of_stalls_and_no_desync() {
    for (seed, count) in [(1, 2), (2, 4), (3, 8)] {
        let mut net = MemoryNetwork::racing(seed, count, OVERSEAS, 1000);
        net.run(4000);
        for _ in 0..2000 {
            net.run(7);
            let rider = net.shown(0).riders()[net.heat(0).seat().unwrap()];
            assert_eq!(rider.held, net.players[0].input, "seed {seed}: the newest input is not the one being ridden");
        }
        net.finish();
        let stalled_share =
            |player: usize| f64::from(net.heat(player).stalled_ticks()) / f64::from(net.players[player].ticks);
        let worst = (0..count).map(stalled_share).fold(0.0, f64::max);
        expect(&format!("stalled share with {count} players"), worst, 0.0..=0.01);
        assert_eq!(desyncs(&net), 0, "seed {seed}");
    }
}

#[test]
fn sixteen_with_restless_thumbs_run_at_full_speed_within_the_upload_budget_of_either_route() {
    for (route, budget) in [(Route::Direct, 40.0), (Route::Relay, 2.5)] {
        let style = riding_styles::with_a_thumb;
        let scenario = Scenario { seed: 1, quality: OVERSEAS, route, style, spectators: 0, seconds: 8 };
        let figures = race_figures::measure(&scenario);
        expect("changes of input a second", figures.input_changes, 6.0..=30.0);
        expect(&format!("{route:?}: the most uploaded, kB/s"), figures.most_upload, 0.5 * budget..=budget);
        expect("the fewest ticks a second", figures.tick_rate, 59.0..=60.5);
        assert_eq!(figures.stalled_ticks, 0);
        expect("a latecomer's wait, ms", figures.latecomers_wait as f64, 0.0..=3000.0);
    }
}

/// Whether the first rider is touching or drafting another.
fn is_in_contact(race: &Race) -> bool {
    race.riders()[0].is(Flag::Touching) || race.riders()[0].is(Flag::Drafting)
}

/// Whether the first rider is so near another that they may have touched in ticks that were re-simulated unseen.
fn is_near_another(race: &Race) -> bool {
    let own = race.riders()[0].position;
    race.riders()[1..].iter().any(|other| (other.position - own).length() < fx!(17))
}

#[test]
fn at_150_ms_and_5_percent_loss_corrections_are_small_and_spare_a_rider_who_is_alone() {
    const ROLLBACK_WINDOW_TICKS: u32 = 45;
    let mut corrections = Vec::new();
    let mut ticks_alone = 0;
    for seed in 0..6 {
        let mut net = MemoryNetwork::racing(seed, 3, HOTEL, 1000);
        let mut last_shown = net.shown(0);
        let mut ticks_until_alone: u32 = 0;
        while net.room(0).outcome().is_none() {
            assert!(net.now < 400_000, "seed {seed}: the race did not end");
            net.run(1);
            let [corrected, present] = *net.heat(0).shown().unwrap();
            if corrected.tick() == last_shown.tick() && present.tick() == last_shown.tick() + 1 {
                let moved = |seat: usize| {
                    real((corrected.riders()[seat].position - last_shown.riders()[seat].position).length())
                };
                corrections.extend([moved(1), moved(2)]);
                ticks_until_alone = ticks_until_alone.saturating_sub(1);
                if is_in_contact(&last_shown) || is_in_contact(&present) || is_near_another(&present) {
                    ticks_until_alone = ROLLBACK_WINDOW_TICKS;
                }
                if ticks_until_alone == 0 {
                    assert_eq!(moved(0), 0.0, "seed {seed}: our own rider moved at tick {}", present.tick());
                    ticks_alone += 1;
                }
            }
            last_shown = present;
        }
    }
    assert!(ticks_alone > 3000, "only {ticks_alone} ticks were ridden alone");
    assert!(corrections.iter().any(|&metres| metres > 0.0));
    corrections.sort_by(f64::total_cmp);
    expect("99th percentile correction, m", corrections[corrections.len() * 99 / 100], 0.0..=0.5);
}

#[test]
fn the_game_runs_at_one_speed_whatever_the_frame_rate() {
    let mut net = MemoryNetwork::new(4, 4, HOTEL, 1000);
    for (player, frame_rate) in net.players.iter_mut().zip([30, 60, 144, 240]) {
        player.frame_rate = frame_rate;
    }
    net.start();
    net.run(5000);
    let before = [0, 1, 2, 3].map(|player| net.shown(player).tick());
    net.run(30_000);
    for (player, before) in before.into_iter().enumerate() {
        expect("ticks a second", f64::from(net.shown(player).tick() - before) / 30.0, 59.5..=60.5);
        assert!(net.shown(player).tick().abs_diff(net.shown(0).tick()) <= 5);
    }
}

#[test]
fn the_race_moves_to_the_relay_and_back() {
    let all_go_by = |net: &MemoryNetwork, route| net.rooms().flat_map(Room::routes).all(|(_, used)| used == route);
    let mut net = MemoryNetwork::racing(5, 8, HOTEL, 1000);
    net.run(5000);
    assert!(all_go_by(&net, Route::Direct));

    net.udp_blocked = true;
    net.run(2000);
    assert!(all_go_by(&net, Route::Relay));
    net.run(10_000);

    net.udp_blocked = false;
    net.run(1000);
    assert!(all_go_by(&net, Route::Direct));
    net.finish();
    assert!(net.all_notices().all(|notice| matches!(notice, RoomNotice::Arrived(_))));
}

#[test]
fn a_direct_race_and_its_rematch_need_no_server() {
    let mut net = MemoryNetwork::racing(6, 3, HOTEL, 300);
    net.run(4000);
    net.stop_server();
    for race in ["the first race", "the rematch"] {
        if race == "the rematch" {
            net.start();
        }
        assert!(net.finish().runs().iter().all(|run| !run.is_absent()), "somebody was dropped from {race}");
        assert_eq!(net.heat(0).stalled_ticks(), 0, "in {race}");
    }
}

#[test]
fn a_flipped_bit_is_noticed_within_a_second_mended_and_reported() {
    const BIT: u32 = 1 << 20;
    let is_flipped = |race: &Race| race.riders()[0].tricks.best_points & BIT != 0;
    for seed in 0..12 {
        let victim = seed as usize % 2;
        let mut net = MemoryNetwork::racing(seed, 2 + seed as usize % 3, HOTEL, 400);
        net.run(6000 + seed * 37);
        // A rollback may wash one flip out, so it is repeated until one has reached a confirmed state.
        while !is_flipped(net.heat(victim).confirmed().unwrap()) {
            assert!(net.now < 20_000, "seed {seed}: no flip was confirmed");
            net.room_mut(victim).heat_mut().unwrap().corrupt(|race| {
                let mut rider = race.riders()[0];
                rider.tricks.best_points |= BIT;
                race.drop_in(&Mountain::new(Seed(seed)), 0, rider);
            });
            net.run(FRAME);
        }
        let noticed = net.until(5000, "the desync", |net| desyncs(net) > 0);
        expect(&format!("seed {seed}: noticed after, ms"), noticed as f64, 0.0..=800.0);
        assert!(!is_flipped(&net.finish()), "seed {seed}: the flip was spread, not mended");
        let is_report =
            |notice: &&RoomNotice| matches!(notice, RoomNotice::Desync(report) if report.contains("agreed snapshot"));
        for player in &net.players {
            assert_eq!(player.notices.iter().filter(is_report).count(), 1, "seed {seed}");
        }
    }
}

#[test]
fn twenty_rematches_survive_the_last_races_packets_arriving_late() {
    let mut net = MemoryNetwork::new(8, 3, HOTEL, 100);
    for round in 0..20 {
        let stale = net.take_captured();
        assert_eq!(stale.is_empty(), round == 0);
        net.start();
        for batch in stale.chunks(100) {
            for late in batch {
                net.inject(late.from, late.to, late.bytes.clone());
            }
            net.run(100);
        }
        assert!(net.finish().runs().iter().all(|run| !run.is_absent()), "round {round}");
        assert_eq!(desyncs(&net), 0, "round {round}");
    }
    net.run(1000);
    assert_eq!(net.room(0).members().iter().map(|member| member.wins).sum::<usize>(), 20);
}
