//! Derbies and courses in a room.

use crate::memory_network::*;
use crate::support::*;
use powderline_net::wire::{BlobChunk, Packet};
use powderline_net::*;
use powderline_sim::course::{CourseDesign, CourseDraft, Section};
use powderline_sim::*;
use std::collections::BTreeSet;

fn choose_ground(net: &mut MemoryNetwork, ground: GroundId) {
    net.change_settings(0, |settings| settings.ground = ground);
}

#[test]
fn a_course_of_many_packets_reaches_everybody_before_the_start_and_again_after_a_reload() {
    let rocks = r#"{"at": 3, "offset": 6, "size": "slab"},"#.repeat(4);
    let section = format!(r#", {{"length": 5, "rocks": [{rocks}]}}"#);
    let design = CourseDesign::from_json(&course_file(&format!(r#"{{"length": 40}}{}"#, section.repeat(150)))).unwrap();
    expect("bytes", design.pack().len() as f64, 5000.0..=32_000.0);
    let mut net = MemoryNetwork::new(1, 4, OVERSEAS, 300);
    net.room_mut(0).add_course(&design);
    choose_ground(&mut net, GroundId::of(&design));
    net.start();
    net.run(9000);
    assert!(!net.all_notices().any(|notice| matches!(notice, RoomNotice::Dropped(_))));
    net.close(0);
    net.open(2);
    let race = net.finish();
    assert_eq!(race.rules(), Rules::RACE.with_close_racing(true));
    assert_eq!(race.length(), fx!(790));
    assert!(race.runs()[0].is_absent() && !race.runs()[2].is_absent());
}

#[test]
fn a_course_that_leaves_with_its_host_holds_the_room_only_until_other_ground_is_chosen() {
    let mut net = MemoryNetwork::new(1, 3, HOTEL, 100);
    let lost = GroundId::Course(7);
    choose_ground(&mut net, lost);
    net.until(2000, "the settings to spread", |net| net.rooms().all(|room| room.settings().ground == lost));
    net.close(0);
    net.ready_everybody();
    net.run(5000);
    assert!(net.room(1).is_host() && net.rooms().all(|room| room.is_ready() && room.heat().is_none()));
    assert!(net.room(1).members().iter().all(|member| !member.presence.has_ground));
    net.change_settings(1, |settings| settings.ground = GroundId::Mountain);
    net.start();
    assert_eq!(net.finish().length(), fx!(100));
}

#[test]
fn an_impossible_course_from_a_peer_is_refused_with_its_place_and_is_not_ridden_even_if_the_host_starts() {
    let sections = vec![Section::straight(fx!(100)), Section { width: fx!(30), ..Section::curve(fx!(90), fx!(25)) }];
    let bytes = CourseDraft { name: "Bad".into(), sections, ..CourseDraft::default() }.pack();
    let mut net = MemoryNetwork::new(1, 2, LAN, 300);
    choose_ground(&mut net, GroundId::Course(xxhash_rust::xxh64::xxh64(&bytes, 0)));
    net.run(500);
    net.ready_everybody();
    net.take_captured();
    net.run(1000);

    // An honest game holds no such course, so the host's next two packets are forged.
    let captured = net.take_captured();
    let last_from = |player: usize| {
        let datagram = captured.iter().rfind(|datagram| datagram.from == player).unwrap();
        Packet::decode(&datagram.bytes).unwrap()
    };
    let honest = last_from(0);
    let chunk = BlobChunk { request: last_from(1).blob_request.unwrap(), bytes, last: true };
    net.inject(0, 1, Packet { blob_chunk: Some(chunk), sequence: honest.sequence + 100, ..honest.clone() }.encode());
    net.run(100);
    let told = net.take_messages(1).concat();
    assert!(told.contains("sections[1]") && told.contains("tighter than its lane"), "{told}");

    let entrant = |Member { id, presence, .. }| Entrant { id, ticket: presence.ticket, profile: presence.profile };
    let entrants = net.room(1).members().into_iter().map(entrant).collect();
    let start = RaceStart { id: 1, settings: net.room(1).settings().clone(), entrants };
    net.inject(0, 1, Packet { start: Some(start), sequence: honest.sequence + 101, ..honest }.encode());
    net.run(1000);
    assert!(net.room(1).is_ready() && net.room(1).heat().is_none() && net.room(1).ground().is_none());
}

/// A crate's being given to a rider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Award {
    tick: u32,
    rider: usize,
}

fn as_award(event: &Event) -> Option<Award> {
    (event.kind() == EventKind::Crate).then(|| Award { tick: event.tick, rider: event.rider() })
}

/// Rides a derby of two players to its end, and gives the awards that each screen showed once no rollback could
/// change them.
fn watch_awards(net: &mut MemoryNetwork) -> [BTreeSet<Award>; 2] {
    let mut screens = [BTreeSet::new(), BTreeSet::new()];
    while net.rooms().any(|room| room.outcome().is_none()) {
        assert!(net.now < 600_000, "the derby did not end");
        net.run(50);
        for (player, screen) in screens.iter_mut().enumerate() {
            let confirmed_tick = net.heat(player).confirmed().unwrap().tick();
            let shown = net.shown(player);
            screen.extend(shown.events().iter().filter_map(as_award).filter(|award| award.tick < confirmed_tick));
        }
    }
    net.finish();
    screens
}

/// Replays the race, and checks that each crate that was awarded went to one rider who reached it, and then left the
/// snow. Gives each award with the number of riders who reached its crate in that tick.
fn replay_awards(room: &Room) -> Vec<(Award, usize)> {
    let heat = room.heat().unwrap();
    let mut race = heat.setup().start(&heat.setup().build_ground());
    let mut awards = Vec::new();
    for inputs in room.input_log().unwrap().iter() {
        let before = race;
        step(&mut race, heat.ground(), &inputs);
        let reached = |lying: &Crate, seat: usize| {
            let crossed = (before.runs()[seat].progress..=race.runs()[seat].progress).contains(&lying.progress);
            let aside = heat.ground().track(race.riders()[seat].position.level()).offset - lying.offset;
            crossed && aside.abs() <= tuning::CRATE_REACH
        };
        let mut taken: Vec<&Crate> = before.crates().filter(|&old| race.crates().all(|new| new != old)).collect();
        for award in race.events().since(before.events().count()).filter_map(as_award) {
            let index = taken.iter().position(|lying| reached(lying, award.rider));
            let lying = taken.remove(index.unwrap_or_else(|| panic!("{award:?} has no crate of its own")));
            awards.push((award, (0..race.riders().len()).filter(|&seat| reached(lying, seat)).count()));
        }
    }
    awards
}

#[test]
fn a_derby_over_a_bad_link_ends_with_one_hash_and_one_owner_for_every_crate() {
    let mut net = MemoryNetwork::new(3, 2, OVERSEAS, 300);
    net.change_settings(0, |settings| {
        settings.ground = GroundId::Derby;
        settings.bots = 6;
        settings.level = Pilot::Hard;
    });
    net.start();
    let screens = watch_awards(&mut net);
    let awards: BTreeSet<Award> = replay_awards(net.room(0)).into_iter().map(|(award, _)| award).collect();
    expect("crates awarded", awards.len() as f64, 20.0..=1000.0);
    for (player, screen) in screens.iter().enumerate() {
        assert_eq!(*screen, awards, "on player {player}'s screen");
        assert_eq!(net.heat(player).desyncs(), 0);
    }
}

/// Keeps level with the other rider, and goes for the next crate from its own side.
fn ride_abreast(room: &Room, _: Input, _: &mut Rng) -> Input {
    let Some(heat) = room.heat() else { return Input::NONE };
    let Some([_, race]) = heat.shown() else { return Input::NONE };
    let seat = heat.seat().unwrap();
    let rider = &race.riders()[seat];
    let own = &race.runs()[seat];
    let other = &race.runs()[1 - seat];
    let next = race.crates().filter(|lying| lying.progress > own.progress).min_by_key(|lying| lying.progress);
    let line = next.map_or(0.0, |lying| real(lying.offset)) + if own.slot == 0 { -0.9 } else { 0.9 };
    let track = heat.ground().track(rider.position.level());
    let astray = real((rider.course - track.forward).wrapped()) * 360.0 + 3.0 * (real(track.offset) - line);
    Input::NONE.steering((-astray * 0.7).round() as i32).with(Button::Tuck, own.progress <= other.progress)
}

#[test]
fn a_crate_that_two_players_reach_in_one_tick_goes_to_the_same_one_on_both_screens() {
    let mut contested = 0;
    for seed in 0..6 {
        let mut net = MemoryNetwork::new(seed, 2, HOTEL, 300);
        net.riding_style = ride_abreast;
        choose_ground(&mut net, GroundId::Derby);
        net.start();
        let screens = watch_awards(&mut net);
        for (award, _) in replay_awards(net.room(0)).into_iter().filter(|&(_, reached_by)| reached_by == 2) {
            let to_the_other = Award { rider: 1 - award.rider, ..award };
            assert!(screens.iter().all(|screen| screen.contains(&award) && !screen.contains(&to_the_other)));
            contested += 1;
        }
    }
    expect("crates reached in one tick", contested.into(), 3.0..=100.0);
}
