//! Derbies and courses in a room.

use crate::internet::*;
use crate::rig::*;
use powderline_net::wire::{Packet, Piece};
use powderline_net::*;
use powderline_sim::course::{Design, Draft, Section};
use powderline_sim::*;

fn choose(net: &mut Internet, slope: Slope) {
    let plan = Plan { slope, ..net.room(0).plan() };
    net.room_mut(0).set_plan(plan);
}

#[test]
fn a_course_of_many_packets_reaches_everybody_before_the_start_and_again_after_a_reload() {
    let rocks = r#"{"at": 3, "offset": 6, "size": "slab"},"#.repeat(4);
    let section = format!(r#", {{"length": 5, "rocks": [{rocks}]}}"#);
    let design = Design::from_json(&course_file(&format!(r#"{{"length": 40}}{}"#, section.repeat(150)))).unwrap();
    expect("bytes", postcard::to_allocvec(&design).unwrap().len() as f64, 5000.0..=32_000.0);
    let mut net = Internet::new(1, 4, OVERSEAS, 300);
    net.room_mut(0).bring(&design);
    choose(&mut net, Slope::of(&design));
    net.start();
    net.run(9000);
    assert!(net.players.iter().all(|player| !player.notices.iter().any(|notice| matches!(notice, Notice::Dropped(_)))));
    net.close(0);
    net.open(2);
    let race = net.finish();
    assert_eq!((race.contest(), race.length()), (Contest::Stage, fx!(790)));
    assert!(race.runs()[0].is_absent() && !race.runs()[2].is_absent());
}

#[test]
fn an_impossible_course_from_a_peer_is_refused_with_its_place_and_nobody_starts() {
    let sections = vec![Section::straight(fx!(100)), Section { width: fx!(30), ..Section::curve(fx!(90), fx!(25)) }];
    let bytes = postcard::to_allocvec(&Draft { name: "Bad".into(), sections, ..Draft::default() }).unwrap();
    let mut net = Internet::new(1, 2, LAN, 300);
    choose(&mut net, Slope::Course(xxhash_rust::xxh64::xxh64(&bytes, 0)));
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
    assert!(net.rooms().all(|room| room.heat().is_none() && room.venue().is_none()));
}

#[test]
fn a_derby_over_a_bad_link_ends_with_one_hash_and_one_owner_for_every_crate() {
    let mut net = Internet::new(3, 2, OVERSEAS, 300);
    let plan = Plan { slope: Slope::Derby, bots: 6, level: Pilot::Hard, ..net.room(0).plan() };
    net.room_mut(0).set_plan(plan);
    net.start();
    let race = net.finish();
    assert!(race.contest() == Contest::Derby && race.riders().iter().any(|rider| rider.crates > 3));
    assert!((0..2).all(|player| net.heat(player).desyncs() == 0));
}
