//! What a host can do, and that it all outlasts a reload.

use crate::memory_network::*;
use powderline_net::wire::Packet;
use powderline_net::*;
use powderline_sim::*;

/// Long enough on any of the test networks for a decision to reach everybody.
const SPREAD: Millis = 2500;

fn settled(seed: u64, count: usize) -> MemoryNetwork {
    let mut net = MemoryNetwork::new(seed, count, HOTEL, 100);
    net.run(SPREAD);
    net
}

/// The host, as each open room has it.
fn hosts(net: &MemoryNetwork) -> Vec<PlayerId> {
    net.rooms().map(|room| room.members().iter().find(|member| member.is_host).unwrap().id).collect()
}

fn members(net: &MemoryNetwork, player: usize) -> Vec<PlayerId> {
    net.room(player).members().iter().map(|member| member.id).collect()
}

fn entrants(net: &MemoryNetwork, player: usize) -> Vec<PlayerId> {
    net.heat(player).start().entrants.iter().map(|entrant| entrant.id).collect()
}

#[test]
fn the_host_the_order_and_the_settings_outlast_anybodys_reload() {
    let mut net = settled(1, 3);
    net.change_settings(0, |settings| settings.close_racing = false);
    let settings = net.room(0).settings().clone();
    let order = members(&net, 0);
    for player in [0, 1, 2, 0] {
        net.run(1000);
        net.close(player);
        net.run(3000);
        net.open(player);
        net.run(SPREAD);
        assert_eq!(hosts(&net), [id(0); 3], "after {player} reloaded");
        assert!((0..3).all(|other| members(&net, other) == order && *net.room(other).settings() == settings));
    }
}

#[test]
fn a_host_who_reloads_alone_finds_the_room_as_it_was() {
    let mut net = settled(2, 1);
    net.change_settings(0, |settings| settings.bots = 5);
    net.room_mut(0).set_locked(true);
    let memory = net.room(0).memory().unwrap();
    net.open(0);
    net.room_mut(0).recall(memory);
    net.run(100);
    assert!(net.room(0).is_locked() && net.room(0).settings().bots == 5);
}

#[test]
fn a_stand_in_keeps_the_room_once_the_host_has_been_gone_for_five_minutes() {
    let mut net = settled(3, 3);
    net.close(0);
    net.run(305_000);
    net.open(0);
    net.run(SPREAD);
    assert_eq!(hosts(&net), [id(1); 3]);
    assert!(net.players[1].notices.contains(&RoomNotice::YouAreHost));
}

#[test]
fn what_a_stand_in_decides_holds_when_the_host_wakes_but_they_cannot_remove_the_host() {
    let mut net = settled(4, 3);
    net.players[0].frozen = true;
    net.run(3000);
    net.room_mut(1).remove(id(0));
    net.room_mut(1).set_locked(true);
    net.run(SPREAD);
    net.players[0].frozen = false;
    net.run(8000);
    assert_eq!(hosts(&net), [id(0); 3]);
    assert!(net.rooms().all(Room::is_locked));
}

#[test]
fn a_host_hands_over_and_a_guest_can_do_none_of_a_hosts_work() {
    let mut net = settled(5, 3);
    net.room_mut(1).hand_over(id(1));
    net.room_mut(1).remove(id(2));
    net.room_mut(1).set_locked(true);
    net.room_mut(1).start_countdown();
    net.run(SPREAD);
    assert_eq!(hosts(&net), [id(0); 3]);
    assert!(net.rooms().all(|room| !room.is_locked() && room.members().len() == 3 && room.countdown().is_none()));

    net.room_mut(0).hand_over(id(2));
    net.run(SPREAD);
    net.open(2);
    net.run(8000);
    assert_eq!(hosts(&net), [id(2); 3]);
    assert!(net.take_messages(1).contains(&"Rider 2 is now the host.".into()));
}

#[test]
fn a_guest_who_claims_to_have_come_first_does_not_become_the_host() {
    let mut net = settled(6, 3);
    // A game that was given the earliest time, and was never told of the others, opens a room of its own.
    let profile = net.room(2).members()[2].presence.profile.clone();
    let mut claimant = Room::new(id(2), 0, profile, RoomSettings { bots: 9, ..RoomSettings::default() });
    claimant.server_connected([]);
    claimant.flush();
    claimant.set_locked(true);
    for other in [0, 1] {
        claimant.peer_seated(id(other), true);
    }
    net.players[2].room = Some(claimant);
    for other in [0, 1] {
        net.room_mut(other).peer_seated(id(2), false);
    }
    net.players[2].frozen = true;
    net.run(1500);
    net.players[2].frozen = false;
    for other in [0, 1] {
        net.room_mut(other).peer_seated(id(2), true);
    }
    net.room_mut(2).set_locked(false);
    net.take_captured();
    net.run(4000);
    let claims = net.take_captured().into_iter().filter_map(|datagram| Packet::decode(&datagram.bytes).ok()?.presence);
    assert!(claims.into_iter().any(|presence| presence.since == 0 && presence.manifest.is_some()));
    assert_eq!(members(&net, 0).len(), 3);
    assert_eq!(hosts(&net)[..2], [id(0); 2]);
    assert_eq!(net.room(1).settings().bots, 0);
}

#[test]
fn a_removed_player_cannot_come_back_by_reloading_even_after_the_host_has() {
    let mut net = settled(7, 3);
    net.room_mut(0).remove(id(1));
    net.run(SPREAD);
    assert!(net.players[1].notices.contains(&RoomNotice::YouWereRemoved));
    assert_eq!(net.take_messages(2).last().unwrap(), "Rider 1 was removed from the room.");
    net.close(1);
    net.open(0);
    net.run(SPREAD);
    net.take_messages(1);
    net.open(1);
    net.run(SPREAD);
    assert!(net.players[1].notices.contains(&RoomNotice::YouWereRemoved));
    assert!(net.take_messages(2).iter().all(|message| !message.contains("Rider 1")));

    // A changed game that takes no notice is no part of the next race.
    net.ready_everybody();
    net.until(3000, "the start", |net| net.room(2).heat().is_some());
    assert_eq!(entrants(&net, 2), [id(0), id(2)]);
}

#[test]
fn a_locked_room_turns_a_newcomer_away_and_lets_its_own_reload() {
    let mut net = settled(8, 2);
    net.room_mut(0).set_locked(true);
    net.run(SPREAD);
    let stranger = net.arrive();
    net.open(1);
    net.run(2 * SPREAD);
    assert!(net.players[stranger].notices.contains(&RoomNotice::Locked));
    assert!((0..2).all(|player| members(&net, player) == [id(0), id(1)]));

    net.room_mut(0).set_locked(false);
    net.run(SPREAD);
    net.open(stranger);
    net.run(SPREAD);
    assert!(net.rooms().all(|room| room.members().len() == 3));
}

#[test]
fn a_countdown_starts_one_race_without_the_unready_however_late_somebody_readies_up() {
    for late in (9000..11_000).step_by(400) {
        let mut net = settled(late, 3);
        net.room_mut(0).hand_over(id(2));
        net.run(SPREAD);
        net.room_mut(1).set_ready(true);
        net.room_mut(2).start_countdown();
        net.run(late);
        net.room_mut(0).set_ready(true);
        let made_it = net.room(0).is_ready();
        assert_eq!(made_it, late < 10_100, "{late} ms into the countdown");
        net.run(2500);
        let expected: Vec<PlayerId> = (usize::from(!made_it)..3).map(id).collect();
        assert!([1, 2].iter().all(|&player| entrants(&net, player) == expected), "{late} ms into the countdown");
        assert!(net.rooms().all(|room| room.countdown().is_none()));
    }
}

#[test]
fn a_countdown_that_is_cancelled_or_finds_nobody_else_ready_starts_nothing() {
    let mut net = settled(9, 3);
    net.room_mut(0).start_countdown();
    net.run(14_000);
    assert!(net.players[0].notices.contains(&RoomNotice::TooFewReady));
    net.room_mut(1).set_ready(true);
    net.room_mut(0).start_countdown();
    net.run(5500);
    assert_eq!(net.room(2).countdown(), Some(5));
    net.room_mut(0).cancel_countdown();
    net.run(10_000);
    assert!(net.rooms().all(|room| room.heat().is_none()));
}

#[test]
fn nobody_waits_for_a_spectator() {
    let mut net = settled(10, 3);
    net.room_mut(1).set_spectating(true);
    net.ready_everybody();
    net.until(2000, "the start", |net| net.room(2).heat().is_some());
    assert_eq!(entrants(&net, 2), [id(0), id(2)]);
}

#[test]
fn a_seventeenth_rider_holds_nobody_up_and_has_no_seat() {
    let mut net = MemoryNetwork::new(13, MAX_RIDERS + 1, LAN, 100);
    net.run(500);
    for player in 0..MAX_RIDERS {
        net.room_mut(player).set_ready(true);
    }
    net.until(1000, "the start", |net| net.room(0).heat().is_some());
    assert_eq!(entrants(&net, 0), (0..MAX_RIDERS).map(id).collect::<Vec<_>>());
}

#[test]
fn namesakes_are_numbered_alike_for_everybody() {
    let mut net = settled(11, 3);
    let name = "x".repeat(Name::MAX_CHARACTERS);
    for player in 0..3 {
        let profile = Profile { name: name.parse().unwrap(), look: Look::default(), autopilot: false };
        net.room_mut(player).set_profile(profile);
    }
    net.run(1000);
    for room in net.rooms() {
        let names: Vec<String> = room.members().iter().map(|member| member.presence.profile.name.to_string()).collect();
        assert_eq!(names, [name.clone(), format!("{} 2", &name[2..]), format!("{} 3", &name[2..])]);
    }
}

#[test]
fn a_held_horn_sounds_every_second_and_a_half_for_everybody_and_a_reload_sounds_none() {
    let mut net = settled(12, 2);
    let mut heard = [0, 0];
    for step in 0..80 {
        match step {
            ..50 => net.room_mut(0).emote(0),
            60 => net.open(0),
            _ => {}
        }
        net.run(100);
        for (player, count) in heard.iter_mut().enumerate() {
            *count += net.room_mut(player).take_emotes().len();
        }
    }
    assert_eq!(heard, [4, 4]);
}
