//! When a race starts: who must be ready, for what, and who is waited for.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;

const RACE_CHANGED: &str = "The race has changed, so you are no longer ready.";

/// A lobby in which everybody has the host's settings, and has been shown all the arrivals.
fn quiet_lobby(seed: u64, count: usize, quality: LinkQuality) -> MemoryNetwork {
    let mut net = MemoryNetwork::new(seed, count, quality, 100);
    net.run(1000);
    for player in 0..count {
        net.take_messages(player);
    }
    net
}

fn nobody_is_racing(net: &MemoryNetwork) -> bool {
    net.rooms().all(|room| room.heat().is_none())
}

fn has_a_seat(room: &Room) -> bool {
    room.heat().is_some_and(|heat| heat.seat().is_some())
}

fn everybody_is_racing(net: &MemoryNetwork) -> bool {
    net.rooms().all(|room| room.heat().is_some_and(|heat| heat.shown().is_some()))
}

fn entrants(net: &MemoryNetwork, player: usize) -> Vec<PlayerId> {
    net.heat(player).start().entrants.iter().map(|entrant| entrant.id).collect()
}

#[test]
fn a_race_needs_two_players_who_are_all_ready() {
    let mut net = MemoryNetwork::new(1, 1, LAN, 100);
    net.room_mut(0).set_ready(true);
    net.run(2000);
    let second = net.arrive();
    let third = net.arrive();
    net.run(1000);
    net.room_mut(second).set_ready(true);
    net.run(40_000);
    assert!(nobody_is_racing(&net));
    net.room_mut(third).set_ready(true);
    net.until(200, "the start", everybody_is_racing);
}

#[test]
fn two_friends_wait_for_the_one_who_is_in_another_tab_for_as_long_as_it_takes() {
    for (absent, frozen) in [(0, false), (1, false), (0, true), (1, true)] {
        let mut net = quiet_lobby(1, 2, HOTEL);
        let waiting = 1 - absent;
        net.room_mut(absent).set_ready(true);
        net.room_mut(absent).set_hidden(true);
        net.run(1000);
        net.players[absent].frozen = frozen;
        net.room_mut(waiting).set_ready(true);
        net.run(120_000);
        assert!(nobody_is_racing(&net) && net.room(absent).is_ready());
        let seen = &net.room(waiting).members()[absent].presence;
        assert!(seen.hidden && !seen.away, "the friend is shown as hidden, and as still waited for");

        net.players[absent].frozen = false;
        net.room_mut(absent).set_hidden(false);
        net.until(3000, "the start", everybody_is_racing);
        assert!(net.finish().runs().iter().all(|run| !run.is_absent()));
    }
}

#[test]
fn three_wait_for_one_who_is_hidden_for_less_than_30_s() {
    let mut net = quiet_lobby(2, 3, HOTEL);
    net.room_mut(0).set_hidden(true);
    net.run(1000);
    net.ready_everybody();
    net.run(25_000);
    assert!(nobody_is_racing(&net));
    net.room_mut(0).set_hidden(false);
    net.until(1000, "the start", everybody_is_racing);
    assert_eq!(entrants(&net, 2), [id(0), id(1), id(2)]);
}

#[test]
fn of_three_one_who_is_away_for_30_s_is_left_out_ready_or_not_and_keeps_their_place() {
    for (ready, frozen) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut net = quiet_lobby(2, 3, HOTEL);
        net.room_mut(0).set_ready(ready);
        net.room_mut(0).set_hidden(true);
        net.run(1000);
        net.players[0].frozen = frozen;
        net.room_mut(1).set_ready(true);
        net.room_mut(2).set_ready(true);
        let waited = net.until(35_000, "the start", |net| net.room(2).heat().is_some());
        expect("waited, ms", waited as f64, 28_000.0..=31_000.0);
        assert_eq!(entrants(&net, 2), [id(1), id(2)]);

        net.run(60_000);
        net.players[0].frozen = false;
        net.room_mut(0).set_hidden(false);
        net.run(3000);
        assert!(!has_a_seat(net.room(0)) && net.room(0).is_ready() == ready);
        assert!(net.room(0).is_host() && net.rooms().all(|room| room.members().len() == 3));
        net.start();
        assert_eq!(net.finish().riders().len(), 3);
    }
}

#[test]
fn one_who_wakes_after_being_left_out_starts_no_race_on_what_they_heard_before() {
    let mut net = quiet_lobby(3, 3, HOTEL);
    net.room_mut(0).set_hidden(true);
    net.run(1000);
    net.ready_everybody();
    net.run(1000);
    // A sleeping phone keeps none of the packets that were sent to it.
    net.cuts = vec![(1, 0), (2, 0)];
    net.players[0].frozen = true;
    net.run(40_000);
    assert_eq!(entrants(&net, 1), [id(1), id(2)]);
    net.cuts.clear();
    net.players[0].frozen = false;
    net.room_mut(0).set_hidden(false);
    net.run(5000);
    assert!(!has_a_seat(net.room(0)) && net.room(0).is_ready());
}

#[test]
fn a_page_that_is_hidden_in_mid_race_keeps_racing() {
    let mut net = MemoryNetwork::racing(4, 3, HOTEL, 1000);
    net.room_mut(0).set_hidden(true);
    let race = net.finish();
    assert!(race.tick() > 40 * 60, "the race should outlast the 30 s after which a player is away");
    assert!(!race.runs()[0].is_absent());
    assert!(!net.all_notices().any(|notice| matches!(notice, RoomNotice::Dropped(_))));
}

#[test]
fn any_change_to_the_race_takes_a_guests_readiness_back_and_tells_them() {
    let changes: [fn(&mut RoomSettings); 5] = [
        |settings| settings.seed = Seed(99),
        |settings| settings.ground = GroundId::Derby,
        |settings| settings.length = metres(200),
        |settings| settings.bots = 3,
        |settings| settings.level = Pilot::Easy,
    ];
    for change in changes {
        let mut net = quiet_lobby(5, 3, HOTEL);
        net.room_mut(0).set_ready(true);
        net.room_mut(1).set_ready(true);
        net.run(1000);
        net.change_settings(0, change);
        assert!(!net.room(0).members()[1].presence.ready, "the host sees at once that the guest must agree again");
        net.run(1000);
        assert_eq!(net.rooms().map(Room::is_ready).collect::<Vec<_>>(), [true, false, false]);
        assert_eq!(net.take_messages(1), [RACE_CHANGED]);
        assert!(net.take_messages(0).is_empty() && net.take_messages(2).is_empty());
    }
}

#[test]
fn a_changed_race_never_starts_on_an_old_ready_however_the_two_cross() {
    // The host changes the race and readies up, from well before the guest's press to well after it.
    let guest_presses_at = 400;
    let mut refused = 0;
    for host_changes_at in (0..800).step_by(40) {
        let mut net = quiet_lobby(host_changes_at, 2, OVERSEAS);
        let mut agreed_to = None;
        for time in 0..3000 {
            if time == guest_presses_at {
                agreed_to = Some(net.room(1).settings().clone());
                net.room_mut(1).set_ready(true);
            }
            if time == host_changes_at {
                net.change_settings(0, |settings| settings.length = metres(5000));
                net.room_mut(0).set_ready(true);
            }
            net.run(1);
        }
        for heat in net.rooms().filter_map(Room::heat) {
            assert_eq!(Some(&heat.start().settings), agreed_to.as_ref(), "changed at {host_changes_at} ms");
        }
        refused += u32::from(nobody_is_racing(&net));
    }
    expect("crossings, of 20, that started no race", refused.into(), 10.0..=17.0);
}

#[test]
fn a_ready_pressed_before_the_hosts_settings_have_come_is_not_for_them() {
    let mut net = quiet_lobby(6, 1, HOTEL);
    net.room_mut(0).set_ready(true);
    let guest = net.arrive();
    net.room_mut(guest).set_ready(true);
    net.run(3000);
    assert!(nobody_is_racing(&net));
    assert_eq!(net.take_messages(guest), [RACE_CHANGED]);

    // A headless game readies up again by itself.
    net.room_mut(guest).set_ready(true);
    net.until(1000, "the start", everybody_is_racing);
    assert_eq!(net.heat(guest).start().settings.seed, Seed(6));
}

#[test]
fn readiness_stands_through_a_new_host_a_guests_attempt_at_a_change_and_a_new_name() {
    let mut net = quiet_lobby(7, 3, HOTEL);
    net.room_mut(2).set_ready(true);
    net.change_settings(2, |settings| settings.bots = 5);
    let profile = net.room(0).members()[0].presence.profile.clone();
    net.room_mut(0).set_profile(Profile { name: "Host".parse().unwrap(), ..profile });
    net.run(1000);
    net.close(0);
    net.until(3000, "a new host", |net| net.room(1).is_host() && net.room(2).members().len() == 2);
    assert!(net.room(2).is_ready());

    net.change_settings(1, |settings| settings.bots = 1);
    net.room_mut(1).set_ready(true);
    net.run(2000);
    assert!(nobody_is_racing(&net));
    assert_eq!(net.take_messages(2), ["Host left the room.", RACE_CHANGED]);
}

#[test]
fn a_host_who_wakes_with_the_old_settings_does_not_start_them_on_a_ready_for_the_new() {
    let mut net = quiet_lobby(8, 3, HOTEL);
    net.room_mut(0).set_ready(true);
    net.run(1000);
    net.players[0].frozen = true;
    net.until(3000, "a stand-in host", |net| net.room(1).is_host());
    net.change_settings(1, |settings| settings.bots = 4);
    net.run(1000);
    net.ready_everybody();
    net.run(1000);
    net.players[0].frozen = false;
    net.run(5000);
    assert!(nobody_is_racing(&net));
    assert!(net.rooms().all(|room| room.settings().bots == 0));
    assert_eq!(net.take_messages(1), [RACE_CHANGED]);
}
