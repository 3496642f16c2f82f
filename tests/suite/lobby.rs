//! Meeting in a room: its host, its settings, and how its members appear to one another.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::*;
use powderline_sim::*;
use std::collections::BTreeMap;

fn looks_in_lobby(room: &Room) -> BTreeMap<PlayerId, Look> {
    room.members().iter().map(|member| (member.id, member.presence.profile.look)).collect()
}

fn looks_in_race(heat: &Heat) -> BTreeMap<PlayerId, Look> {
    let entrants = heat.start().entrants.iter();
    entrants.zip(&heat.setup().riders).map(|(entrant, rider)| (entrant.id, rider.look)).collect()
}

/// Each of `players` in the house look of their own index.
fn house_looks(players: impl IntoIterator<Item = usize>) -> BTreeMap<PlayerId, Look> {
    players.into_iter().map(|player| (id(player), Look::HOUSE[player])).collect()
}

fn profile(look: Look) -> Profile {
    Profile { name: "Rider".parse().unwrap(), look, autopilot: false }
}

#[test]
fn a_rider_who_is_away_gives_up_the_last_seat_to_one_who_is_here() {
    let net = MemoryNetwork::new(7, 2, LAN, 200);
    let like = net.room(0).members().remove(0);
    let mut members: Vec<Member> = (0..=MAX_RIDERS).map(|player| Member { id: id(player), ..like.clone() }).collect();
    let has_seat = |members: &[Member], player: usize| seated(members).any(|member| member.id == id(player));
    assert!(has_seat(&members, 3) && !has_seat(&members, MAX_RIDERS));

    members[3].presence.away = true;
    assert!(!has_seat(&members, 3) && has_seat(&members, MAX_RIDERS));
    members[5].presence.spectating = true;
    assert!(has_seat(&members, 3) && !has_seat(&members, 5));
}

#[test]
fn the_first_in_chooses_the_mountain_and_the_lobby_outlives_them() {
    let mut net = MemoryNetwork::new(7, 3, HOTEL, 200);
    net.run(1000);
    assert!(net.rooms().all(|room| room.settings().seed == Seed(7)));
    assert_eq!(net.rooms().map(Room::is_host).collect::<Vec<_>>(), [true, false, false]);

    let settings = RoomSettings { length: metres(300), bots: 2, ..net.settings.clone() };
    net.room_mut(0).set_settings(settings.clone());
    net.room_mut(2).set_settings(RoomSettings { seed: Seed(99), ..settings.clone() });
    net.run(1000);
    net.close(0);
    net.until(3000, "a new host", |net| net.room(1).is_host() && net.room(2).members().len() == 2);
    net.start();
    assert_eq!(net.heat(2).start().settings, settings);
    assert_eq!(net.finish().riders().len(), 4);
}

#[test]
fn the_word_that_the_host_typed_reaches_the_guest_and_the_race_only_while_it_gives_the_seed() {
    let alps: Name = "Alps".parse().unwrap();
    let mut net = MemoryNetwork::new(1, 2, LAN, 100);
    net.change_settings(0, |settings| {
        settings.seed = "alps".parse().unwrap();
        settings.word = Some(alps.clone());
    });
    net.start();
    assert_eq!(net.room(1).settings().word, Some(alps.clone()));
    assert_eq!(net.heat(1).setup().word, Some(alps.clone()));

    net.change_settings(0, |settings| settings.seed = Seed(5));
    net.run(1000);
    assert!(net.rooms().all(|room| room.settings().word.is_none()));
    let untrue = RoomSettings { word: Some(alps), ..RoomSettings::default() };
    assert_eq!(untrue.race_setup(GroundSpec::Derby, [], 0).word, None);
}

#[test]
fn the_count_of_bots_that_ride_is_the_count_in_the_race() {
    let own_jacket = Look::default().with(LookPart::Jacket, 20);
    for wardrobe in [Look::HOUSE, [Look::default(); MAX_RIDERS], [own_jacket; MAX_RIDERS]] {
        let profiles = wardrobe.map(profile);
        for people in 0..=MAX_RIDERS {
            for bots in [0, 1, 2, 6, 7, 8, u8::MAX] {
                let settings = RoomSettings { bots, ..RoomSettings::default() };
                let setup = settings.race_setup(GroundSpec::Derby, &profiles[..people], 0);
                let riding = setup.riders.iter().filter(|rider| !rider.human).count();
                assert_eq!(settings.bots_that_ride(people), riding, "{people} people and {bots} bots");
            }
        }
    }
}

#[test]
fn players_who_pick_the_same_rider_all_see_the_distinct_looks_that_they_then_race_in() {
    let mut net = MemoryNetwork::new(1, 2, HOTEL, 200);
    for count in 3..=8 {
        net.arrive();
        net.run(1500);
        assert!(net.rooms().all(|room| looks_in_lobby(room) == house_looks(0..count)), "with {count} players");
    }
    net.start();
    assert!((0..8).all(|player| looks_in_race(net.heat(player)) == house_looks(0..8)));
}

#[test]
fn a_look_that_has_been_raced_in_stays_through_a_reload_a_departure_and_a_rematch() {
    let mut net = MemoryNetwork::racing(2, 3, HOTEL, 300);
    for player in [0, 1] {
        net.run(3000);
        net.open(player);
        net.run(3000);
        assert!(net.rooms().all(|room| looks_in_lobby(room) == house_looks(0..3)), "after {player} reloaded");
    }
    net.finish();
    net.close(0);
    net.run(3000);
    assert!(net.rooms().all(|room| looks_in_lobby(room) == house_looks(1..3)));
    net.start();
    assert_eq!(looks_in_race(net.heat(1)), house_looks(1..3));

    // The rider that was taken is free now, for anybody who picks it again.
    net.room_mut(2).set_profile(profile(Look::HOUSE[0]));
    net.run(1000);
    assert!(net.rooms().all(|room| looks_in_lobby(room)[&id(2)] == Look::HOUSE[0]));
}

#[test]
fn a_look_of_a_players_own_is_never_changed() {
    let own = Look::default().with(LookPart::Graphic, 5);
    let mut net = MemoryNetwork::new(3, 2, LAN, 100);
    net.room_mut(1).set_profile(profile(own));
    net.start();
    assert!(net.rooms().all(|room| looks_in_lobby(room)[&id(1)] == own));
    assert_eq!(looks_in_race(net.heat(0))[&id(1)], own);
}

#[test]
fn the_ping_shown_is_the_round_trip() {
    let mut net = MemoryNetwork::new(1, 2, HOTEL, 200);
    net.run(3000);
    expect("ping shown at 150 ms", net.room(0).members()[1].ping.unwrap() as f64, 135.0..=185.0);
}

#[test]
fn somebody_who_arrives_mid_race_is_seated_for_the_next_and_wins_are_tallied() {
    let mut net = MemoryNetwork::racing(3, 2, HOTEL, 200);
    net.run(5000);
    let late = net.arrive();
    net.run(2000);
    assert!(net.room(late).is_watching());
    let racing: Vec<bool> = net.room(late).members().iter().map(|member| member.presence.racing).collect();
    assert_eq!(racing, [true, true, false]);

    net.until(60_000, "the finish", |net| (0..2).all(|player| net.room(player).outcome().is_some()));
    let winner = net.room(0).outcome().unwrap().race.standings()[0];
    net.run(1000);
    let wins: Vec<usize> = net.room(late).members().iter().map(|member| member.wins).collect();
    assert_eq!(wins, [0, 1, 2].map(|seat| usize::from(seat == winner)));
    net.start();
    assert_eq!(net.finish().riders().len(), 3);
}

#[test]
fn a_mismatch_of_rules_tells_the_older_game_to_update() {
    for (step, notice) in [(1, RoomNotice::Outdated), (-1, RoomNotice::PeerOutdated)] {
        let mut net = MemoryNetwork::new(1, 2, LAN, 100);
        let rules = RULES_ID.wrapping_add_signed(step).to_be_bytes();
        net.inject(1, 0, [b"Pw", &rules[..], &[0, 1], b"a layout from another time"].concat());
        net.run(20);
        assert_eq!(net.players[0].notices.last(), Some(&notice));
    }
}

#[test]
fn a_name_in_any_script_or_full_of_markup_arrives_as_it_was_typed() {
    let mut net = MemoryNetwork::new(1, 2, LAN, 100);
    let look = Look::default().with(LookPart::Graphic, 5);
    for text in ["雪の王", "Ζωή Ñandú", "שלג", "<img src=x> {0} %s", "🏂🏂"] {
        net.room_mut(0).set_profile(Profile { name: format!(" {text}\n").parse().unwrap(), look, autopilot: true });
        net.run(100);
        assert_eq!(net.room(1).members()[0].presence.profile.name.as_str(), text);
        assert_eq!(net.room(1).members()[0].presence.profile.look, look);
    }
}

#[test]
fn a_name_that_is_empty_too_long_or_holds_control_characters_is_refused() {
    let refusals = ["", "a\u{1b}[2Jb", "a\u{202e}b", &"x".repeat(21)].map(|text| text.parse::<Name>().unwrap_err());
    assert_eq!(refusals, [NameError::Empty, NameError::Control, NameError::Control, NameError::Long]);
}
