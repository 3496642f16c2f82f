//! Meeting and signalling, as the matchbox protocol has them.

use crate::harness::client::Client;
use crate::harness::eventually;
use crate::harness::http::request;
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, ROOM_SIZE};
use std::collections::HashSet;
use std::sync::Barrier;
use std::thread;

#[test]
fn two_clients_meet_talk_and_part_whatever_the_case_of_the_code() {
    let server = ServerProcess::start("");
    let mut first = server.join("Fresh-Snow");
    let mut second = server.join("fRESH-sNOW");
    first.expect(Notice::NewPeer(second.id));
    first.talk_with(&mut second);
    let gone = second.id;
    second.leave();
    first.expect(Notice::PeerLeft(gone));
    drop(first);
    eventually("the room was forgotten", || server.metric("rooms") + server.metric("connections") == 0);
}

#[test]
fn a_payload_arrives_byte_for_byte() {
    let server = ServerProcess::start("");
    let [mut first, mut second] = server.pair("a");
    for json in [r#"{"z": 1,  "a": [1.10, 1e999]}"#, "123456789012345678901234567890", r#""\u00e9 é \/""#, "null"] {
        first.signal(second.id, json);
        second.expect_signal(first.id, json);
    }
}

#[test]
fn a_plain_client_gets_no_answer_to_a_keep_alive() {
    let server = ServerProcess::start("");
    let mut client = server.join("a");
    client.keep_alive();
    client.expect_nothing();
}

#[test]
fn clients_who_join_at_the_same_instant_each_meet_exactly_once() {
    let server = ServerProcess::start("");
    for (round, size) in (0..100).zip([2, ROOM_SIZE].into_iter().cycle()) {
        let room = server.connector(&format!("room-{round}")).source(round);
        let start = Barrier::new(size);
        let join = || {
            start.wait();
            room.join()
        };
        let mut clients: Vec<Client> = thread::scope(|scope| {
            let joining: Vec<_> = (0..size).map(|_| scope.spawn(join)).collect();
            joining.into_iter().map(|thread| thread.join().unwrap()).collect()
        });

        let mut met = HashSet::new();
        for client in &mut clients {
            client.signal(client.id, "0");
            while let Notice::NewPeer(other) = client.next() {
                assert!(met.insert((client.id.min(other), client.id.max(other))), "both would make an offer");
            }
        }
        assert_eq!(met.len(), size * (size - 1) / 2);
    }
}

#[test]
fn each_group_of_next_is_a_room_of_its_own() {
    let server = ServerProcess::start("");
    let [mut a, mut b] = server.pair("quick?next=2");
    let [mut c, mut d] = server.pair("quick?next=2");
    let mut in_threes = server.join("quick?next=3");
    let mut by_name = server.join("quick");
    a.signal(c.id, "1");
    a.talk_with(&mut b);
    c.talk_with(&mut d);
    in_threes.expect_nothing();
    by_name.expect_nothing();
}

#[test]
fn a_waiting_client_who_leaves_frees_its_place_and_a_complete_group_never_reopens() {
    let server = ServerProcess::start("");
    server.join("quick?next=2").leave();
    let [mut stayer, leaver] = server.pair("quick?next=2");
    let gone = leaver.id;
    leaver.leave();
    stayer.expect(Notice::PeerLeft(gone));

    let mut waiting = server.join("quick?next=2");
    stayer.expect_nothing();
    // The end of the old group must not disturb the one that is forming.
    stayer.leave();
    let partner = server.join("quick?next=2");
    waiting.expect(Notice::NewPeer(partner.id));
}

#[test]
fn a_bad_request_for_a_room_is_told_what_is_wrong() {
    let server = ServerProcess::start("");
    let long_code = "a".repeat(33);
    let long_token = format!("a?token={}", "a".repeat(65));
    for (room, complaint) in [
        ("under_score", "room code"),
        ("%41", "room code"),
        (&long_code, "room code"),
        ("a?token=fifteen01234567", "token"),
        ("a?token=sixteen-01234567", "token"),
        (&long_token, "token"),
        ("a?next=1", "next"),
        ("a?next=33", "next"),
        ("a?next=two", "next"),
        ("a?token=sixteen012345678&next=8", "WebSocket"),
    ] {
        let response = request(server.address, &format!("GET /room/{room}"), "");
        assert_eq!(response.status, 400, "{room}");
        assert!(response.text().contains(complaint), "{room}: {}", response.text());
    }
}
