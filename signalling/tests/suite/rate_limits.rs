//! The limits on how much clients send: wide enough for a race, and real.

use crate::harness::client::{fill_room, payload};
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{ROOM_SIZE, Refusal};
use tokio_tungstenite::tungstenite::Message;

/// The most that a relayed racer sends: 2.5 kB in a second.
const SENDS_PER_SECOND: usize = 33;
const PACKET_BYTES: usize = 75;

/// A burst is ten seconds of a rate, so limits that take ten seconds of a race at once take it for ever.
#[test]
fn sixteen_racing_over_the_relay_before_sixteen_more_stay_inside_the_defaults_even_after_a_stall_of_ten_seconds() {
    const STALLED_SENDS: usize = 10 * SENDS_PER_SECOND;
    const RIDERS: usize = ROOM_SIZE / 2;
    let server = ServerProcess::start("");
    let mut room = fill_room(&server.connector("a"), ROOM_SIZE);
    let ids: Vec<_> = room.iter().map(|client| client.id).collect();
    let offer = payload(8000);
    for sender in 0..ROOM_SIZE {
        for receiver in 0..sender {
            room[sender].signal(ids[receiver], &offer);
            room[receiver].expect_signal(ids[sender], &offer);
        }
    }
    for racer in &mut room[..RIDERS] {
        let others: Vec<_> = ids.iter().copied().filter(|&other| other != racer.id).collect();
        racer.relay(&others, &[0; PACKET_BYTES]);
        for _ in 1..STALLED_SENDS {
            racer.relay(&[], &[0; PACKET_BYTES]);
        }
    }
    for (index, client) in room.iter_mut().enumerate() {
        let due = STALLED_SENDS * if index < RIDERS { RIDERS - 1 } else { RIDERS };
        assert_eq!(client.packets(due).len(), due);
    }
    assert_eq!(server.metric("connections") as usize, ROOM_SIZE);
}

#[test]
fn too_many_messages_are_refused_and_pings_count() {
    for message in [Message::text(r#""KeepAlive""#), Message::Ping(Default::default())] {
        let server = ServerProcess::start("--message-rate 1");
        let mut client = server.connector("a").seated(0).join();
        for _ in 0..40 {
            client.socket.send(message.clone()).unwrap();
        }
        let refused = Message::text(r#"{"Refused":"Flooding"}"#);
        let answers = (0..40).take_while(|_| client.message() != refused).count();
        assert!((10..30).contains(&answers), "{answers} were answered");
    }
}

#[test]
fn too_many_bytes_are_refused() {
    let server = ServerProcess::start("--byte-rate 4000");
    let mut client = server.connector("a").seated(0).join();
    let data = payload(30_000);
    client.signal(client.id, &data);
    client.expect_signal(client.id, &data);
    client.signal(client.id, &data);
    client.expect_refusal(Refusal::Flooding);
}

#[test]
fn a_refused_seat_that_reconnects_gets_no_fresh_allowance_and_keeps_no_neighbour_out() {
    let server = ServerProcess::start("--byte-rate 4000 --join-rate 3");
    let seat = server.connector("a").seated(0);
    let data = payload(32_000);
    let mut client = seat.join();
    client.signal(client.id, &data);
    client.expect_signal(client.id, &data);
    for _ in 0..3 {
        client.signal(client.id, &data);
        client.expect_refusal(Refusal::Flooding);
        client = seat.join();
    }
    server.connector("b").seated(1).join().expect_nothing();
    assert!(server.process.log().contains("--byte-rate"));
}
