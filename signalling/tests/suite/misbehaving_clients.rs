//! A client that misbehaves is stopped, and harms nobody else.

use crate::harness::client::{Client, payload};
use crate::harness::eventually;
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, ROOM_SIZE, Refusal};
use std::io::Write;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// So that only a queue's bound can stop a flood.
const NO_RATE_LIMITS: &str = "--message-rate 100000000 --byte-rate 100000000 --relay-rate 100000000";
const TOO_SLOW: &str = r#"refusals_total{reason="too_slow"}"#;

#[test]
fn a_signal_to_another_room_is_dropped_quietly() {
    let server = ServerProcess::start("");
    let [_mate, mut sender] = server.pair("here");
    let [mut target, mut mate] = server.pair("there");
    sender.signal(target.id, "1");
    sender.expect_nothing();
    target.talk_with(&mut mate);
    assert_eq!(server.metric("signals_dropped_total"), 1);
}

#[test]
fn a_message_over_the_size_limit_is_refused_whole_or_in_pieces() {
    let server = ServerProcess::start("");
    let envelope = r#"{"Signal":{"receiver":"00000000-0000-0000-0000-000000000000","data":}}"#.len();
    let largest = 32 * 1024 - envelope;
    for size in [largest + 1, 1_000_000] {
        let [mut receiver, mut sender] = server.pair(&format!("room-{size}"));
        sender.signal(receiver.id, &payload(largest));
        receiver.expect_signal(sender.id, &payload(largest));
        sender.signal(receiver.id, &payload(size));
        sender.expect_close(Refusal::Flooding);
        receiver.expect(Notice::PeerLeft(sender.id));
    }

    let mut sender = server.join("pieces");
    for kind in [Data::Text, Data::Continue] {
        sender.socket.send(Message::Frame(Frame::message(payload(20_000), OpCode::Data(kind), false))).unwrap();
    }
    sender.expect_close(Refusal::Flooding);
}

#[test]
fn nonsense_ends_only_the_connection_that_sent_it() {
    let server = ServerProcess::start("");
    let [mut first, mut second] = server.pair("a");
    let mut offend = |offence: &dyn Fn(&mut Client)| {
        let mut offender = server.connector("a").seated(0).join();
        offence(&mut offender);
        offender.expect_refusal(Refusal::BadMessage);
        for bystander in [&mut first, &mut second] {
            bystander.expect(Notice::NewPeer(offender.id));
            bystander.expect(Notice::PeerLeft(offender.id));
        }
        first.talk_with(&mut second);
    };
    let deep = format!(r#"{{"Signal":{{"data":{}"#, "[".repeat(30_000));
    for text in ["", "null", r#"{"Signal":"#, r#"{"Other":1}"#, r#"{"Signal":{"receiver":"me","data":1}}"#, &deep] {
        offend(&|client| client.send(text));
    }
    offend(&|client| client.socket.send(Message::binary(&br#""KeepAlive""#[..])).unwrap());
    // Text that is not UTF-8, and a frame with no mask.
    for frame in [&[0x81, 0x81, 0, 0, 0, 0, 0xff][..], &[0x81, 0x01, b'1']] {
        offend(&|client| client.socket.get_mut().write_all(frame).unwrap());
    }
}

#[test]
fn a_client_too_many_is_refused_unannounced_until_somebody_leaves() {
    let server = ServerProcess::start("");
    let mut room: Vec<_> = (0..ROOM_SIZE).map(|_| server.join("a")).collect();
    server.connector("a").open().expect_close(Refusal::RoomFull);
    room[ROOM_SIZE - 1].expect_nothing();
    room.remove(0).leave();
    server.join("a").expect_nothing();
}

#[test]
fn flooding_a_client_that_does_not_read_takes_little_memory() {
    let server = ServerProcess::start("");
    let [mut sender, reader] = server.pair("a");
    let before_kib = server.process.resident_kib();
    let data = payload(4000);
    let sent = (0..50_000).take_while(|_| sender.try_signal(reader.id, &data).is_ok()).count();
    assert!(sent < 50_000, "the server took all 200 MB");
    assert!(server.process.resident_kib() < before_kib + 8 * 1024);
    server.join("b").expect_nothing();
}

#[test]
fn the_queue_bound_alone_drops_a_client_that_does_not_read_and_spares_the_sender() {
    let server = ServerProcess::start(NO_RATE_LIMITS);
    let [mut sender, reader] = server.pair("a");
    let peak = fill_queue_until_dropped(&server, &mut sender, &reader);
    assert!((900_000..1_100_000).contains(&peak), "the queue reached {peak} bytes, not about 1 MiB");
    assert_eq!(server.metric(r#"refusals_total{reason="flooding"}"#), 0);
    assert_eq!(server.metric("queued_bytes"), 0);
}

#[test]
fn the_bound_on_all_queues_drops_a_backlog_sooner_and_spares_those_who_keep_up() {
    let server = ServerProcess::start(&format!("{NO_RATE_LIMITS} --total-queue-size 1200000"));
    let [mut first_sender, first_reader] = server.pair("a");
    while server.metric("queued_bytes") < 800_000 {
        first_sender.signal(first_reader.id, &payload(16_000));
        first_sender.expect_nothing();
    }
    let [mut sender, reader] = server.pair("b");
    let peak = fill_queue_until_dropped(&server, &mut sender, &reader);
    assert!((1_100_000..1_300_000).contains(&peak), "the queues reached {peak} bytes");
    first_sender.expect_nothing();
}

/// Returns the most that was ever queued on the server.
fn fill_queue_until_dropped(server: &ServerProcess, sender: &mut Client, reader: &Client) -> u64 {
    let data = payload(16_000);
    let mut peak = 0;
    for _ in 0..2000 {
        sender.signal(reader.id, &data);
        sender.signal(sender.id, "0");
        if sender.next() == Notice::PeerLeft(reader.id) {
            eventually("the reader was refused", || server.metric(TOO_SLOW) == 1);
            return peak;
        }
        peak = peak.max(server.metric("queued_bytes"));
    }
    panic!("32 MB did not fill the queue");
}
