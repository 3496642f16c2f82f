//! Meeting, choosing a mountain and starting.

use crate::internet::*;
use crate::rig::*;
use powderline_net::*;
use powderline_sim::*;

#[test]
fn the_first_in_chooses_the_mountain_and_the_lobby_outlives_them() {
    let mut net = Internet::new(7, 3, HOTEL, 200);
    net.run(1000);
    assert!(net.rooms().all(|room| room.settings().seed == Seed(7)));
    assert_eq!(net.rooms().map(Room::is_host).collect::<Vec<_>>(), [true, false, false]);

    let settings = RoomSettings { length: metres(300), bots: 2, ..net.settings.clone() };
    net.room_mut(0).set_settings(settings.clone());
    net.room_mut(2).set_settings(RoomSettings { seed: Seed(99), ..settings.clone() });
    net.run(1000);
    net.close(0);
    net.until(3000, "a new host", |net| net.room(1).is_host() && net.room(2).members().len() == 2);
    assert_eq!(net.players[1].notices.last().unwrap().to_string(), "Rider 0 left the room.");
    net.start();
    assert_eq!((net.heat(2).start().settings.clone(), net.finish().riders().len()), (settings, 4));
}

#[test]
fn everybody_sees_the_same_distinct_looks_and_a_true_ping() {
    let mut net = Internet::new(1, 8, HOTEL, 200);
    net.run(3000);
    let looks =
        |room: &Room| room.members().iter().map(|member| (member.id, member.presence.profile.look)).collect::<Vec<_>>();
    assert!(
        net.rooms()
            .all(|room| looks(room) == (0..8).map(|player| (id(player), Look::HOUSE[player])).collect::<Vec<_>>())
    );
    expect("ping shown at 150 ms", net.room(0).members()[1].ping.unwrap() as f64, 135.0..=185.0);
}

#[test]
fn a_race_needs_two_players_who_are_all_ready() {
    let mut net = Internet::new(1, 1, LAN, 100);
    net.room_mut(0).set_ready(true);
    net.run(2000);
    let (second, third) = (net.arrive(), net.arrive());
    net.room_mut(second).set_ready(true);
    net.run(40_000);
    assert!(net.rooms().all(|room| room.heat().is_none()));
    net.room_mut(third).set_ready(true);
    assert!(net.until(1000, "the start", |net| net.rooms().all(|room| room.heat().is_some())) < 200);
}

#[test]
fn a_player_who_is_hidden_or_frozen_for_long_holds_nobody_up_and_keeps_their_place() {
    for frozen in [false, true] {
        let mut net = Internet::new(2, 3, HOTEL, 100);
        net.players[0].frozen = frozen;
        net.room_mut(0).set_hidden(true);
        (1..3).for_each(|player| net.room_mut(player).set_ready(true));
        assert!(net.until(35_000, "the start", |net| net.room(2).heat().is_some()) > 25_000);
        assert_eq!(net.heat(2).start().entrants.len(), 2);
        net.run(60_000);
        net.players[0].frozen = false;
        net.room_mut(0).set_hidden(false);
        net.run(2000);
        assert!(net.room(0).is_host() && net.rooms().all(|room| room.members().len() == 3));
        net.start();
        assert_eq!(net.finish().riders().len(), 3);
    }
}

#[test]
fn somebody_who_arrives_mid_race_is_seated_for_the_next_and_wins_are_tallied() {
    let mut net = Internet::racing(3, 2, HOTEL, 200);
    net.run(5000);
    let late = net.arrive();
    net.run(2000);
    assert!(
        net.room(late).heat().is_none()
            && net.room(late).members().iter().filter(|member| member.presence.racing).count() == 2
    );
    net.until(60_000, "the finish", |net| (0..2).all(|player| net.room(player).outcome().is_some()));
    let winner = net.room(0).outcome().unwrap().race.standings()[0];
    net.run(1000);
    assert!(
        net.room(late)
            .members()
            .iter()
            .map(|member| member.presence.wins)
            .eq((0..3).map(|seat| u16::from(seat == winner)))
    );
    net.start();
    assert_eq!(net.finish().riders().len(), 3);
}

#[test]
fn a_mismatch_of_rules_tells_the_older_game_to_update() {
    for (step, notice) in [(1, RoomNotice::Outdated), (-1, RoomNotice::PeerOutdated)] {
        let mut net = Internet::new(1, 2, LAN, 100);
        let rules = RULES_ID.wrapping_add_signed(step).to_be_bytes();
        net.inject(1, 0, [b"Pw", &rules[..], &[0, 1], b"a layout from another time"].concat());
        net.run(20);
        assert_eq!(net.players[0].notices.last(), Some(&notice));
    }
}

#[test]
fn a_name_in_any_script_or_full_of_markup_arrives_as_it_was_typed() {
    let mut net = Internet::new(1, 2, LAN, 100);
    let look = Look::default().with(LookPart::Graphic, 5);
    for text in ["雪の王", "Ζωή Ñandú", "שלג", "<img src=x> {0} %s", "🏂🏂"] {
        net.room_mut(0).set_profile(Profile { name: format!(" {text}\n").parse().unwrap(), look, autopilot: true });
        net.run(100);
        assert_eq!(net.room(1).members()[0].presence.profile.name.as_str(), text);
        assert_eq!(net.room(1).members()[0].presence.profile.look, look);
    }
    let refusals = ["", "a\u{1b}[2Jb", "a\u{202e}b", &"x".repeat(21)].map(|text| text.parse::<Name>().unwrap_err());
    assert_eq!(refusals, [NameError::Empty, NameError::Control, NameError::Control, NameError::Long]);
}
