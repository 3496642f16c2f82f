//! Derbies and courses in a room.

use crate::internet::*;
use crate::rig::*;
use powderline_net::wire::{Packet, Piece};
use powderline_net::*;
use powderline_sim::course::{CourseDesign, CourseDraft, Section};
use powderline_sim::*;
use std::collections::BTreeSet;

fn choose(net: &mut Internet, ground: GroundId) {
    let settings = RoomSettings { ground, ..net.room(0).settings().clone() };
    net.room_mut(0).set_settings(settings);
}

#[test]
fn a_course_of_many_packets_reaches_everybody_before_the_start_and_again_after_a_reload() {
    let rocks = r#"{"at": 3, "offset": 6, "size": "slab"},"#.repeat(4);
    let section = format!(r#", {{"length": 5, "rocks": [{rocks}]}}"#);
    let design = CourseDesign::from_json(&course_file(&format!(r#"{{"length": 40}}{}"#, section.repeat(150)))).unwrap();
    expect("bytes", postcard::to_allocvec(&design).unwrap().len() as f64, 5000.0..=32_000.0);
    let mut net = Internet::new(1, 4, OVERSEAS, 300);
    net.room_mut(0).add_course(&design);
    choose(&mut net, GroundId::of(&design));
    net.start();
    net.run(9000);
    assert!(
        net.players.iter().all(|player| !player.notices.iter().any(|notice| matches!(notice, RoomNotice::Dropped(_))))
    );
    net.close(0);
    net.open(2);
    let race = net.finish();
    assert_eq!((race.rules(), race.length()), (Rules::RACE, fx!(790)));
    assert!(race.runs()[0].is_absent() && !race.runs()[2].is_absent());
}

#[test]
fn a_course_that_leaves_with_its_host_holds_the_room_only_until_other_ground_is_chosen() {
    let mut net = Internet::new(1, 3, HOTEL, 100);
    let lost = GroundId::Course(7);
    choose(&mut net, lost);
    net.until(2000, "the settings to spread", |net| net.rooms().all(|room| room.settings().ground == lost));
    net.close(0);
    (1..3).for_each(|player| net.room_mut(player).set_ready(true));
    net.run(5000);
    assert!(net.room(1).is_host() && net.rooms().all(|room| room.heat().is_none()));
    assert!(net.room(1).members().iter().all(|member| !member.presence.has_ground));
    let settings = RoomSettings { ground: GroundId::Mountain, ..net.room(1).settings().clone() };
    net.room_mut(1).set_settings(settings);
    assert_eq!(net.finish().length(), fx!(100));
}

#[test]
fn an_impossible_course_from_a_peer_is_refused_with_its_place_and_nobody_starts() {
    let sections = vec![Section::straight(fx!(100)), Section { width: fx!(30), ..Section::curve(fx!(90), fx!(25)) }];
    let bytes = postcard::to_allocvec(&CourseDraft { name: "Bad".into(), sections, ..CourseDraft::default() }).unwrap();
    let mut net = Internet::new(1, 2, LAN, 300);
    choose(&mut net, GroundId::Course(xxhash_rust::xxh64::xxh64(&bytes, 0)));
    net.tap = Some(Vec::new());
    net.run(1500);
    let tapped = net.tap.take().unwrap();
    let last = |from| Packet::decode(&tapped.iter().rfind(|(sender, ..)| *sender == from).unwrap().2).unwrap();
    let piece = Some(Piece { request: last(1).request.unwrap(), bytes, last: true });
    net.inject(0, 1, Packet { piece, sequence: last(0).sequence + 1, ..last(0) }.encode());
    (0..2).for_each(|player| net.room_mut(player).set_ready(true));
    net.run(3000);
    let told = net.players[1].notices.last().unwrap().to_string();
    assert!(told.contains("sections[1]") && told.contains("tighter than its lane"), "{told}");
    assert!(net.rooms().all(|room| room.heat().is_none() && room.ground().is_none()));
}

#[test]
fn a_derby_over_a_bad_link_ends_with_one_hash_and_one_owner_for_every_crate() {
    let mut net = Internet::new(3, 2, OVERSEAS, 300);
    let settings =
        RoomSettings { ground: GroundId::Derby, bots: 6, level: Pilot::Hard, ..net.room(0).settings().clone() };
    net.room_mut(0).set_settings(settings);
    net.start();
    let race = net.finish();
    assert!(race.rules().crowd && race.riders().iter().any(|rider| rider.crates > 3));
    assert!((0..2).all(|player| net.heat(player).desyncs() == 0));
}

/// Keeps level with the other rider, and goes for the next crate from its own side.
fn abreast(room: &Room, _: Input, _: &mut Rng) -> Input {
    let Some((heat, [_, race])) = room.heat().and_then(|heat| Some((heat, heat.shown()?))) else { return Input::NONE };
    let (rider, own, other) = (&race.riders()[heat.seat()], &race.runs()[heat.seat()], &race.runs()[1 - heat.seat()]);
    let next = race.crates().filter(|lying| lying.progress > own.progress).min_by_key(|lying| lying.progress);
    let line = next.map_or(0.0, |lying| real(lying.offset)) + if own.slot == 0 { -0.9 } else { 0.9 };
    let track = heat.ground().track(rider.position.level());
    let astray = real((rider.course - track.forward).wrapped()) * 360.0 + 3.0 * (real(track.offset) - line);
    Input::NONE.steering((-astray * 0.7).round() as i32).with(Button::Tuck, own.progress <= other.progress)
}

/// Each crate that both riders reached in one tick: the tick, and who was given it.
fn dead_heats(heat: &Heat, tape: &replay::InputLog) -> Vec<(u32, usize)> {
    let mut race = heat.setup().start(&heat.setup().build_ground());
    let mut found = Vec::new();
    for inputs in tape.iter() {
        let before = race;
        step(&mut race, heat.ground(), &inputs);
        let reached = |lying: &Crate, seat: usize| {
            let aside = heat.ground().track(race.riders()[seat].position.level()).offset - lying.offset;
            (before.runs()[seat].progress..=race.runs()[seat].progress).contains(&lying.progress)
                && aside.abs() <= tuning::CRATE_REACH
        };
        if before.crates().any(|lying| reached(lying, 0) && reached(lying, 1)) {
            let given = race.events().since(before.events().count());
            found.extend(
                given.filter(|event| event.kind() == EventKind::Crate).map(|event| (event.tick, event.rider())),
            );
        }
    }
    found
}

#[test]
fn a_crate_that_two_players_reach_in_one_tick_goes_to_the_same_one_on_both_screens() {
    let mut contested = 0;
    for seed in 0..6 {
        let mut net = Internet::new(seed, 2, HOTEL, 300);
        net.style = abreast;
        choose(&mut net, GroundId::Derby);
        net.start();
        // What each screen shows of the last second, once the rollbacks have passed over it.
        let mut shown = [BTreeSet::new(), BTreeSet::new()];
        while net.rooms().any(|room| room.outcome().is_none()) {
            assert!(net.now < 600_000);
            net.run(100);
            for (player, shown) in shown.iter_mut().enumerate() {
                let Some([_, race]) = net.heat(player).shown() else { continue };
                let settled = race.events().iter().filter(|event| event.tick + 60 < race.tick());
                shown.extend(
                    settled.filter(|event| event.kind() == EventKind::Crate).map(|event| (event.tick, event.rider())),
                );
            }
        }
        net.finish();
        for (tick, owner) in dead_heats(net.heat(0), &net.room(0).input_log().unwrap()) {
            assert!(shown.iter().all(|shown| shown.contains(&(tick, owner)) && !shown.contains(&(tick, 1 - owner))));
            contested += 1;
        }
    }
    expect("crates reached in one tick", contested.into(), 3.0..=100.0);
}
