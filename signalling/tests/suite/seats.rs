//! What a token adds: an id that lasts, and a place that can be taken back.

use crate::harness::client::fill_room;
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, ROOM_SIZE, Refusal};
use std::time::SystemTime;

#[test]
fn a_seat_tells_who_is_there_and_who_came_first() {
    let server = ServerProcess::start("");
    let unix_ms = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let before = unix_ms();
    let room = fill_room(&server.connector("a"), ROOM_SIZE);
    let ids: Vec<_> = room.iter().map(|client| client.id).collect();
    for (earlier, client) in room.iter().enumerate() {
        assert_eq!(client.seat().others, ids[..earlier]);
        assert!((before..unix_ms() + ROOM_SIZE as u64).contains(&client.seat().since));
    }
    assert!(room.is_sorted_by(|earlier, later| earlier.seat().since < later.seat().since));
}

#[test]
fn an_id_depends_on_the_room_and_the_token_and_nothing_else() {
    let id = |room, number| ServerProcess::start("").connector(room).seated(number).join().id;
    // From `printf powderline-seat:A:secret0000000000000001 | sha256sum`, with the bits of a version 8 UUID.
    assert_eq!(id("a", 1).to_string(), "d7deab33-4f51-899d-a16f-c7723d4bac6b");
    assert_eq!(id("A", 1), id("a", 1));
    assert_ne!(id("b", 1), id("a", 1));
    assert_ne!(id("a", 2), id("a", 1));
}

#[test]
fn the_same_token_takes_its_seat_back_even_in_a_full_room_and_nobody_is_said_to_have_left() {
    let server = ServerProcess::start("");
    let mut room = fill_room(&server.connector("a"), ROOM_SIZE);
    server.connector("a").seated(ROOM_SIZE).open().expect_refusal(Refusal::RoomFull);

    let mut old = room.remove(0);
    let mut new = server.connector("a").seated(0).join();
    assert_eq!(new.id, old.id);
    assert_eq!(new.seat().others, room.iter().map(|client| client.id).collect::<Vec<_>>());
    old.signal(room[0].id, r#""from the old connection""#);
    old.expect_refusal(Refusal::Replaced);
    old.leave();
    for other in &mut room {
        other.expect(Notice::NewPeer(new.id));
        other.talk_with(&mut new);
    }
}

#[test]
fn a_keep_alive_is_answered() {
    let server = ServerProcess::start("");
    let mut client = server.connector("a").seated(0).join();
    client.keep_alive();
    client.expect(Notice::KeepAlive);
}

#[test]
fn seated_and_plain_clients_share_a_room() {
    let server = ServerProcess::start("");
    let mut plain = server.join("a");
    let mut seated = server.connector("a").seated(0).join();
    assert_eq!(seated.seat().others, [plain.id]);
    plain.expect(Notice::NewPeer(seated.id));
    plain.talk_with(&mut seated);
}

#[test]
fn a_quick_match_keeps_its_pair_across_a_takeover_and_starts_another_for_later_arrivals() {
    let server = ServerProcess::start("");
    let quick = |number| server.connector("QUICK?next=2").seated(number).join();
    let mut alone = quick(0);
    let mut first = quick(0);
    alone.expect_refusal(Refusal::Replaced);
    assert_eq!(first.seat().others, [], "nobody is matched with themselves");

    let second = quick(1);
    let mut third = quick(2);
    assert_eq!((&second.seat().others, &third.seat().others), (&vec![first.id], &vec![]));
    let mut second = quick(1);
    first.expect(Notice::NewPeer(second.id));
    first.expect(Notice::NewPeer(second.id));
    first.talk_with(&mut second);
    third.expect_nothing();

    second.leave();
    assert_eq!(quick(1).seat().others, [third.id], "whoever has left is matched anew");
}
