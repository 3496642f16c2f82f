//! The binary relay: who gets a copy of a packet, and what the copies cost their sender.

use crate::harness::client::fill_room;
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, Refusal};
use powderline_signalling::relay::RelayId;
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite::Message;

#[test]
fn a_packet_reaches_those_that_it_names_and_then_those_that_the_server_remembers() {
    let server = ServerProcess::start("");
    let mut room = fill_room(&server.connector("a"), 4);
    let ids: Vec<_> = room.iter().map(|client| client.id).collect();
    room[0].relay(&[], b"before any list");
    room[0].relay(&[ids[1], ids[2], ids[2]], b"first");
    room[0].relay(&[ids[3]], b"aside");
    room[0].relay(&[], b"second");

    let from_first = |packet: &[u8]| (RelayId::of(ids[0]), packet.to_vec());
    for listed in [1, 2] {
        assert_eq!(room[listed].packets(2), [from_first(b"first"), from_first(b"second")]);
    }
    assert_eq!(room[3].packets(1), [from_first(b"aside")]);
    for client in &mut room {
        client.expect_nothing();
    }
}

#[test]
fn no_packet_reaches_a_plain_client_or_another_room() {
    let server = ServerProcess::start("");
    let mut elsewhere = server.connector("b").seated(0).join();
    let mut plain = server.join("a");
    let mut sender = server.connector("a").seated(0).join();
    plain.expect(Notice::NewPeer(sender.id));
    sender.relay(&[plain.id, elsewhere.id], b"packet");
    sender.talk_with(&mut plain);
    elsewhere.expect_nothing();
}

#[test]
fn a_malformed_request_is_refused_and_so_is_any_from_a_plain_client() {
    let server = ServerProcess::start("");
    for message in [vec![], vec![1, 2, 3], vec![32; 1000]] {
        let mut client = server.connector("a").seated(0).join();
        client.socket.send(Message::binary(message)).unwrap();
        client.expect_refusal(Refusal::BadMessage);
    }
    let mut plain = server.join("b");
    plain.relay(&[plain.id], b"packet");
    plain.expect_close(Refusal::BadMessage);
}

#[test]
fn every_copy_counts_against_the_senders_rate() {
    let server = ServerProcess::start("--byte-rate 4000");
    let mut room = fill_room(&server.connector("a"), 6);
    let others: Vec<_> = room[1..].iter().map(|client| client.id).collect();
    room[0].relay(&others[..1], &[0; 10_000]);
    room[0].expect_nothing();
    room[0].relay(&others, &[0; 10_000]);
    room[0].expect_refusal(Refusal::Flooding);
}

#[test]
fn a_busy_relay_delivers_every_packet_in_order_to_a_client_that_never_speaks() {
    const BURST: u32 = 50;
    let server = ServerProcess::start("--message-rate 10000000 --byte-rate 100000000");
    let mut room = fill_room(&server.connector("a"), 16);
    let others: Vec<_> = room[1..].iter().map(|client| client.id).collect();
    let (sender, listeners) = room.split_first_mut().unwrap();
    let began = Instant::now();
    let mut sent: u32 = 0;
    while began.elapsed() < Duration::from_millis(800) {
        let numbers = sent..sent + BURST;
        for number in numbers.clone() {
            sender.relay(&others, &number.to_le_bytes());
        }
        for listener in listeners.iter_mut() {
            let packets = listener.packets(BURST as usize).into_iter().map(|(_, packet)| packet);
            assert!(packets.eq(numbers.clone().map(u32::to_le_bytes)));
        }
        sent += BURST;
    }
}
