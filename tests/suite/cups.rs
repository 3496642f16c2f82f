//! A cup from its first race to its table, and where a room's results come from.

use crate::memory_network::*;
use powderline_net::*;
use powderline_sim::*;

fn events(count: u64) -> Vec<CupEvent> {
    (0..count).map(|round| CupEvent { seed: Seed(50 + round), ground: GroundId::OpenSlope }).collect()
}

fn with_cup(seed: u64, players: usize, rounds: u64) -> MemoryNetwork {
    let mut net = MemoryNetwork::new(seed, players, HOTEL, 100);
    net.riding_style = |_, _, _| Input::AUTOPILOT;
    net.run(1000);
    net.room_mut(0).start_cup(events(rounds));
    net.run(1500);
    net
}

fn table(room: &Room) -> Vec<(Option<PlayerId>, u32)> {
    room.cup().unwrap().table().iter().map(|entry| (entry.latest().player, entry.points)).collect()
}

/// Rides the next round, and adds its points by the race's own standings.
fn ride_round(net: &mut MemoryNetwork, points: &mut [u32]) -> Seed {
    net.start();
    let race = net.finish();
    let start = net.rooms().find_map(Room::heat).unwrap().start();
    for (place, seat) in race.standings().into_iter().enumerate() {
        let player = (0..points.len()).find(|&player| id(player) == start.entrants[seat].id).unwrap();
        points[player] += POINTS[place];
    }
    start.settings.seed
}

fn result(round: u8, order: &[usize]) -> RaceResult {
    let placing = |&player: &usize| Placing {
        player: Some(id(player)),
        name: "Rider".parse().unwrap(),
        look: Look::default(),
        wipeouts: 0,
        top_speed: 0,
        best_trick: 0,
        coins: 0,
        places_gained: 0,
        longest_stall_ticks: 0,
    };
    let cup = Some(CupRound { cup_id: 1, round });
    RaceResult { race_id: round.into(), cup, placings: order.iter().map(placing).collect() }
}

#[test]
fn a_cup_ends_in_one_table_though_its_host_reloads_one_leaves_and_one_arrives() {
    let mut net = with_cup(1, 3, 3);
    let mut points = [0; 4];
    let mut seeds = vec![ride_round(&mut net, &mut points)];
    net.open(0);
    net.run(3000);
    seeds.push(ride_round(&mut net, &mut points));
    net.close(1);
    net.arrive();
    net.run(3000);
    seeds.push(ride_round(&mut net, &mut points));
    assert_eq!(seeds, [Seed(50), Seed(51), Seed(52)]);

    let hosts_table = table(net.room(0));
    assert!(net.room(0).is_host() && net.rooms().all(|room| room.cup().unwrap().is_over()));
    assert!(net.rooms().all(|room| table(room) == hosts_table));
    assert!(hosts_table.is_sorted_by(|first, second| first.1 >= second.1));
    assert!((0..4).all(|player| hosts_table.contains(&(Some(id(player)), points[player]))));

    ride_round(&mut net, &mut points);
    assert_eq!(table(net.room(2)), hosts_table, "a race after the last scores nothing");
}

#[test]
fn sixteen_and_two_spectators_on_the_relay_end_a_cup_with_one_table_that_a_latecomer_fetches() {
    let mut net = with_cup(6, MAX_RIDERS, 1);
    net.udp_blocked = true;
    net.arrive_to_watch();
    net.arrive_to_watch();
    net.run(2000);
    net.ready_everybody();
    let has_table = |room: &Room| room.cup().is_some_and(|progress| progress.is_over() && progress.has_every_result());
    net.until(60_000, "the table", |net| net.rooms().all(has_table));
    net.open(0);
    net.arrive();
    net.until(5000, "the table after a reload", |net| net.rooms().all(has_table));
    let hosts_table = table(net.room(0));
    assert_eq!(hosts_table.iter().map(|&(_, points)| points).collect::<Vec<_>>(), POINTS);
    assert!(net.room(0).is_host() && net.rooms().all(|room| table(room) == hosts_table));
}

#[test]
fn a_ready_pressed_at_the_very_finish_is_for_the_next_round() {
    let mut net = with_cup(2, 3, 2);
    net.start();
    let first = net.heat(0).start().id;
    while net.heat(2).start().id == first {
        assert!(net.now < 60_000, "the second round never started");
        net.ready_everybody();
        net.run(FRAME);
    }
    assert_eq!(net.heat(2).start().settings.seed, Seed(51));
    assert!(!net.all_notices().any(|notice| *notice == RoomNotice::RaceChanged));
}

#[test]
fn the_next_round_waits_for_a_rider_who_reloads_and_not_for_long_for_one_who_has_gone() {
    for comes_back in [true, false] {
        let mut net = with_cup(5, 3, 2);
        ride_round(&mut net, &mut [0; 3]);
        let first = net.heat(0).start().id;
        net.close(2);
        net.ready_everybody();
        net.run(5000);
        assert!(net.heat(0).start().id == first && net.room(0).is_waiting_for_reload());
        if comes_back {
            net.open(2);
            net.run(2000);
            net.ready_everybody();
        }
        net.until(5000, "the second round", |net| net.heat(0).start().id != first);
        assert_eq!(net.heat(0).start().entrants.len(), 2 + usize::from(comes_back));
    }
}

#[test]
fn wins_outlast_the_winners_reload() {
    let mut net = MemoryNetwork::racing(3, 2, HOTEL, 100);
    let seat = net.finish().standings()[0];
    let winner = (0..2).find(|&player| id(player) == net.heat(0).start().entrants[seat].id).unwrap();
    net.open(winner);
    net.run(3000);
    for room in net.rooms() {
        assert!(room.members().iter().all(|member| member.wins == usize::from(member.id == id(winner))));
    }
}

#[test]
fn a_result_that_only_its_winner_holds_counts_for_nobody_else() {
    let mut elsewhere = MemoryNetwork::racing(4, 3, LAN, 100);
    let boaster = elsewhere.finish().standings()[0];
    let mut net = MemoryNetwork::new(4, 3, HOTEL, 100);
    net.run(2000);
    net.open(boaster);
    net.room_mut(boaster).recall(elsewhere.room(boaster).memory().unwrap());
    net.run(10_000);
    for player in 0..3 {
        let wins: usize = net.room(player).members().iter().map(|member| member.wins).sum();
        assert_eq!(wins, usize::from(player == boaster));
    }
}

#[test]
fn equal_points_go_to_the_better_places_and_then_to_the_later_race() {
    let cup = Cup { id: 1, events: events(2) };
    let order = |results: [RaceResult; 2]| -> Vec<PlayerId> {
        cup.table(&results.each_ref(), 2).iter().filter_map(|entry| entry.latest().player).collect()
    };
    // Players 0 and 1 each have a win and a second.
    assert_eq!(order([result(0, &[0, 1]), result(1, &[1, 0])])[..2], [id(1), id(0)]);
    // Player 0 has 25 and 14 points, and player 1 has 18 and 21.
    assert_eq!(order([result(0, &[0, 2, 1, 3, 4]), result(1, &[3, 1, 4, 2, 0])])[1..3], [id(0), id(1)]);
}

#[test]
fn a_rooms_events_are_ridden_by_their_own_rules_and_close_racing_is_on_until_it_is_turned_off() {
    let rules = |settings: RoomSettings| settings.race_setup(settings.ground_spec(|_| None).unwrap(), [], 0).rules;
    let on = |ground| RoomSettings { ground, ..RoomSettings::default() };
    assert_eq!(rules(on(GroundId::Mountain)), Rules::RACE.with_close_racing(true));
    assert_eq!(rules(on(GroundId::Knockout)), Rules::KNOCKOUT.with_close_racing(true));
    assert_eq!(rules(on(GroundId::Park)), Rules::TRICK_CONTEST);
    assert_eq!(rules(RoomSettings { close_racing: false, ..on(GroundId::Derby) }), Rules::DERBY);
}
