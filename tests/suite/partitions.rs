//! Departures, outages and splits: who gets their rider back, which result stands, and what the players are told.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;

const OVERRULED: &str =
    "Your finish does not count: you were out of touch, and a bot rode for you in the race that stands.";

fn stalled_ms(net: &MemoryNetwork, player: usize) -> f64 {
    f64::from(net.heat(player).stalled_ticks()) * 1000.0 / 60.0
}

fn times_overruled(net: &MemoryNetwork, player: usize) -> usize {
    net.players[player].notices.iter().filter(|notice| notice.to_string() == OVERRULED).count()
}

/// Waits for everybody's result, checks that those confirmed agree, and counts the others.
pub fn count_unconfirmed(net: &mut MemoryNetwork, story: &str) -> usize {
    net.until(300_000, story, |net| net.rooms().all(|room| room.heat().is_none() || room.outcome().is_some()));
    net.run(8000);
    let outcomes: Vec<Outcome> = net.rooms().filter_map(Room::outcome).collect();
    let confirmed: Vec<Race> = outcomes.iter().filter(|outcome| outcome.confirmed).map(|end| end.race).collect();
    assert!(all_equal(&confirmed), "{:?}: two results were confirmed after {story}", net.settings.seed);
    outcomes.len() - confirmed.len()
}

#[test]
fn somebody_who_closes_the_tab_is_said_to_have_left() {
    for relayed in [false, true] {
        let mut net = MemoryNetwork::new(1, 2, OVERSEAS, 100);
        net.udp_blocked = relayed;
        net.run(3000);
        net.close(0);
        net.run(3000);
        assert_eq!(net.take_messages(1), ["Rider 0 left the room."]);
    }
}

#[test]
fn somebody_who_is_only_out_of_reach_is_not_said_to_have_left_and_is_greeted_on_their_return() {
    let troubles: [fn(&mut MemoryNetwork); 4] = [
        // The server stays away.
        |net| net.stop_server(),
        // The server restarts, and one player is slow to find it again.
        |net| {
            net.stop_server();
            net.run(1000);
            net.reconnect(1);
        },
        // The server gives up on a player whose network has gone.
        |net| net.isolate(&[0]),
        // The listener's own network has gone.
        |net| net.isolate(&[1]),
    ];
    for (case, trouble) in troubles.into_iter().enumerate() {
        let mut net = MemoryNetwork::new(1, 2, HOTEL, 100);
        net.udp_blocked = true;
        net.run(3000);
        trouble(&mut net);
        net.run(30_000);
        assert_eq!(net.take_messages(1), ["Lost touch with Rider 0."], "case {case}");
        net.heal();
        net.run(2000);
        assert_eq!(net.take_messages(1), ["Rider 0 is here."], "case {case}");
    }
}

#[test]
fn a_friend_who_vanishes_holds_nobody_up_and_winds_nobody_back() {
    for (seed, count, quality) in [(1, 2, LAN), (2, 3, HOTEL), (3, 8, OVERSEAS), (4, 2, OVERSEAS)] {
        let mut net = MemoryNetwork::racing(seed, count, quality, 400);
        net.run(8000);
        net.take_messages(1);
        net.isolate(&[0]);
        net.players[0].room = None;
        for _ in 0..400 {
            let before = net.shown(1).tick();
            net.run(FRAME);
            assert!(net.shown(1).tick() >= before, "seed {seed}");
        }
        // Of two players, the other half may have ridden on, so only the first seat is sure of its result.
        assert_eq!(count_unconfirmed(&mut net, "vanishing"), usize::from(count == 2));
        assert!(net.room(1).outcome().unwrap().race.runs()[0].is_absent());
        assert_eq!(net.take_messages(1), ["Lost touch with Rider 0. A bot is riding for them."]);
        let held = (1..count).map(|player| stalled_ms(&net, player)).fold(0.0, f64::max);
        expect(&format!("held at a round trip of {} ms, ms", quality.round_trip), held, 0.0..=0.0);
    }
}

#[test]
fn whichever_of_two_friends_closes_the_tab_the_other_gets_a_confirmed_result() {
    for leaver in 0..2 {
        let mut net = MemoryNetwork::racing(9, 2, HOTEL, 300);
        net.run(6000);
        net.close(leaver);
        assert!(net.finish().runs()[leaver].is_absent());
    }
}

#[test]
fn a_friend_who_reloads_loses_the_network_or_is_frozen_gets_their_rider_back_and_stalls_nobody() {
    for seed in 0..18 {
        let count = [2, 3, 5][seed as usize / 6];
        let quality = if seed % 2 == 0 { HOTEL } else { OVERSEAS };
        let mut net = MemoryNetwork::racing(seed, count, quality, 1000);
        net.run(6000);
        match seed % 3 {
            0 => net.close(0),
            1 => net.isolate(&[0]),
            _ => net.players[0].frozen = true,
        }
        net.run(10_000);
        assert!(net.shown(1).runs()[0].is_absent(), "seed {seed}");

        let stalled_before = stalled_ms(&net, 1);
        net.players[0].frozen = false;
        net.heal();
        if net.players[0].room.is_none() {
            net.open(0);
        }
        for _ in 0..250 {
            let before = net.shown(1).tick();
            net.run(FRAME);
            assert!(net.shown(1).tick() >= before, "seed {seed}: the one who stayed was wound back");
        }
        assert!(!net.shown(1).runs()[0].is_absent(), "seed {seed}");
        assert!(net.shown(0).tick().abs_diff(net.shown(1).tick()) < 30, "seed {seed}");
        assert!(!net.finish().runs()[0].is_absent() && !net.heat(0).was_overruled());
        let stalled = stalled_ms(&net, 1) - stalled_before;
        expect(&format!("seed {seed}: stall caused by the return, ms"), stalled, 0.0..=quality.round_trip as f64);
    }
}

#[test]
fn one_who_closed_the_tab_gets_their_rider_back_long_after_being_forgotten_and_more_than_once() {
    for (seed, count, leaver, relayed) in [(1, 2, 0, false), (2, 2, 1, true), (3, 3, 0, true), (4, 3, 2, false)] {
        let mut net = MemoryNetwork::racing(seed, count, HOTEL, 3000);
        net.udp_blocked = relayed;
        let stayer = (leaver + 1) % count;
        for absence in [5000, 90_000] {
            net.run(4000);
            net.close(leaver);
            net.run(absence);
            assert!(net.rooms().all(|room| room.routes().all(|(peer, _)| peer != id(leaver))), "forgotten");
            assert!(net.shown(stayer).runs()[leaver].is_absent());

            net.open(leaver);
            net.until(3000, "the rider to be given back", |net| !net.shown(stayer).runs()[leaver].is_absent());
            assert_eq!(net.heat(leaver).seat(), Some(leaver));
            assert_eq!(net.heat(leaver).start(), net.heat(stayer).start());
        }
        assert!(!net.finish().runs()[leaver].is_absent());
    }
}

#[test]
fn one_who_closed_the_tab_is_let_back_in_while_the_race_lasts_though_the_other_has_finished() {
    let mut net = MemoryNetwork::racing(5, 2, HOTEL, 300);
    // The leaver starts slowly, so that their bot is still out when the other crosses the line.
    net.riding_style = |room, _, _| if room.id() == id(0) { Input::AUTOPILOT } else { hold(&[Button::Brake]) };
    net.run(15_000);
    net.close(1);
    net.until(60_000, "the first finish", |net| net.shown(0).runs()[0].finish().is_some());
    net.riding_style = |_, _, _| Input::AUTOPILOT;
    net.open(1);
    let race = net.finish();
    assert!(race.runs()[1].finish().is_some() && !race.runs()[1].is_absent());
}

#[test]
fn a_player_whose_finish_is_lost_with_their_side_of_a_split_is_told_why() {
    let outage: fn(&mut MemoryNetwork) = MemoryNetwork::stop_server;
    let split: fn(&mut MemoryNetwork) = |net| net.isolate(&[2]);
    for (count, trouble) in [(2, outage), (3, split)] {
        let mut net = MemoryNetwork::racing(6, count, HOTEL, 300);
        let loser = count - 1;
        net.udp_blocked = true;
        net.run(6000);
        trouble(&mut net);
        count_unconfirmed(&mut net, "the split");
        let own = net.room(loser).outcome().unwrap();
        assert!(!own.confirmed && own.race.runs()[loser].finish().is_some() && !own.race.runs()[loser].is_absent());
        assert!(!net.heat(loser).was_overruled());

        net.heal();
        assert!(net.finish().runs()[loser].is_absent());
        for player in 0..count {
            assert_eq!(net.heat(player).was_overruled(), player == loser);
            assert_eq!(times_overruled(&net, player), usize::from(player == loser));
        }
    }
}

#[test]
fn at_whatever_moment_a_finisher_is_cut_off_they_keep_their_finish_or_are_told() {
    let mut kept = 0;
    let mut lost = 0;
    for delay in (0..3000).step_by(100) {
        let mut net = MemoryNetwork::racing(7, 3, HOTEL, 100);
        net.until(60_000, "the last metres", |net| net.shown(2).runs()[2].progress > fx!(80));
        net.run(delay);
        net.isolate(&[2]);
        count_unconfirmed(&mut net, "the cut");
        let own_finish = net.room(2).outcome().unwrap().race.runs()[2].finish();
        net.heal();
        net.run(2000);
        let stands = net.finish().runs()[2].finish() == own_finish;
        assert_eq!(net.heat(2).was_overruled(), !stands, "cut after {delay} ms");
        assert_eq!(times_overruled(&net, 2), usize::from(!stands), "cut after {delay} ms");
        kept += u32::from(stands);
        lost += u32::from(!stands);
    }
    assert!(kept >= 5 && lost >= 5, "{kept} kept, {lost} lost");
}

#[test]
fn a_cut_at_any_moment_of_a_photo_finish_never_confirms_two_results() {
    let mut unconfirmed = 0;
    for count in 2..=4 {
        for delay in (0..3200).step_by(80) {
            let mut net = MemoryNetwork::racing(11, count, HOTEL, 100);
            net.until(60_000, "the last metres", |net| net.shown(0).runs().iter().all(|run| run.progress > fx!(88)));
            net.run(delay);
            net.isolate(&(0..count / 2).collect::<Vec<_>>());
            unconfirmed += count_unconfirmed(&mut net, "photo finish");
        }
    }
    assert!(unconfirmed > 20, "the cuts should have left somebody unsure");
}
