//! Watching a race: how soon, how smoothly, at whose cost, and with what result.

use crate::memory_network::*;
use crate::riding_styles;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;

fn has_picture(net: &MemoryNetwork, player: usize) -> bool {
    net.room(player).heat().is_some_and(|heat| heat.shown().is_some())
}

#[test]
fn a_latecomer_sees_the_race_within_3_s_by_either_route_however_long_it_has_run() {
    let mut net = MemoryNetwork::racing(1, 3, OVERSEAS, 5000);
    net.riding_style = riding_styles::with_a_thumb;
    for (ridden, relayed) in [(500, false), (90_000, false), (0, true)] {
        net.udp_blocked = relayed;
        net.run(ridden);
        let late = net.arrive();
        let waited = net.until(10_000, "a picture", |net| has_picture(net, late));
        expect(&format!("waited at tick {}, ms", net.shown(0).tick()), waited as f64, 0.0..=3000.0);
        assert!(net.room(late).is_watching() && net.heat(late).seat().is_none());
        net.run(2000);
        expect("behind the riders, ticks", (net.shown(0).tick() - net.shown(late).tick()).into(), 0.0..=150.0);
    }
}

#[test]
fn one_who_only_watches_takes_no_seat_sees_what_was_ridden_and_gets_the_result_and_the_replay() {
    let mut net = MemoryNetwork::new(2, 3, HOTEL, 300);
    net.riding_style = riding_styles::with_keys;
    let spectator = net.arrive_to_watch();
    for _ in 0..2 {
        net.start();
        assert_eq!(net.heat(spectator).start().seat(id(spectator)), None);
        net.until(3000, "a picture", |net| has_picture(net, spectator));
        let mut seen = Vec::new();
        while net.room(spectator).outcome().is_none() {
            assert!(net.now < 300_000, "the race did not end");
            seen.push(net.shown(spectator));
            net.run(500);
        }
        assert_eq!(net.finish().riders().len(), 3);
        assert_eq!(net.heat(spectator).stalled_ticks(), 0);

        let heat = net.heat(0);
        let mut race = heat.setup().start(&heat.setup().build_ground());
        let log = net.room(0).input_log().unwrap();
        for shown in seen {
            for tick in race.tick()..shown.tick() {
                step(&mut race, heat.ground(), &log.at(tick));
            }
            assert!(shown == race, "tick {} was shown otherwise than it was ridden", race.tick());
        }
    }
}

#[test]
fn spectators_who_freeze_vanish_or_reload_change_nothing_for_the_riders() {
    let mut net = MemoryNetwork::new(3, 2, HOTEL, 300);
    let [frozen, vanished, reloaded] = [(); 3].map(|()| net.arrive_to_watch());
    net.start();
    net.run(4000);
    net.take_captured();
    net.players[frozen].frozen = true;
    net.isolate(&[vanished]);
    net.open(reloaded);
    net.run(8000);
    let packets = net.take_captured().into_iter().map(|datagram| wire::Packet::decode(&datagram.bytes).unwrap());
    let heartbeats: Vec<wire::Heartbeat> = packets.filter_map(|packet| packet.race?.heartbeat).collect();
    assert!(heartbeats.len() > 100 && all_equal(&heartbeats), "there was a view change");

    net.players[frozen].frozen = false;
    net.heal();
    net.finish();
    assert_eq!(net.heat(0).stalled_ticks() + net.heat(1).stalled_ticks(), 0);
}

#[test]
fn spectators_make_no_quorum_of_the_minority_that_they_are_cut_off_with() {
    let mut net = MemoryNetwork::new(4, 3, HOTEL, 200);
    let mut side: Vec<usize> = (0..4).map(|_| net.arrive_to_watch()).collect();
    side.push(0);
    net.start();
    net.run(5000);
    net.isolate(&side);
    net.until(120_000, "the finish", |net| net.rooms().all(|room| room.outcome().is_some()));
    for player in 0..net.players.len() {
        assert_eq!(net.room(player).outcome().unwrap().confirmed, !side.contains(&player), "player {player}");
    }
    net.heal();
    assert!(net.finish().runs()[0].is_absent());
}

#[test]
fn a_rider_who_vanishes_stops_a_spectators_picture_for_less_than_a_second() {
    let mut net = MemoryNetwork::new(5, 4, OVERSEAS, 300);
    let spectator = net.arrive_to_watch();
    net.start();
    net.run(8000);
    net.close(0);
    assert!(net.finish().runs()[0].is_absent());
    expect("longest hold, ticks", net.players[spectator].longest_hold.into(), 0.0..=60.0);
}

#[test]
fn one_rider_cannot_tell_a_spectator_another_result() {
    let mut net = MemoryNetwork::new(6, 3, HOTEL, 200);
    let spectator = net.arrive_to_watch();
    let show_a_rival_braking = |packet: &mut wire::Packet| {
        let excerpt = packet.race.as_mut().and_then(|message| message.excerpt.as_mut());
        for change in excerpt.into_iter().flat_map(|excerpt| &mut excerpt.changes) {
            change.input = change.input.with(Button::Brake, true);
        }
    };
    net.tampering = Some((0, Box::new(show_a_rival_braking)));
    net.start();
    net.until(120_000, "the result", |net| net.rooms().all(|room| room.outcome().is_some_and(|end| end.confirmed)));
    assert!(net.room(spectator).outcome() == net.room(1).outcome());
}
