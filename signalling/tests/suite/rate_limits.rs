//! The limits on how much clients send: wide enough for a race, and real.

use crate::harness::client::{Client, fill_room, payload};
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, ROOM_SIZE, Refusal};
use std::thread::sleep;
use std::time::Duration;
use tokio_tungstenite::tungstenite::Message;

/// How often a relayed racer sends to each other racer.
const SENDS_PER_SECOND: usize = 30;

/// A burst is ten seconds of a rate, so limits that take ten seconds of a race at once take it for ever.
#[test]
fn a_full_room_racing_over_the_relay_stays_inside_the_defaults_even_after_a_stall_of_ten_seconds() {
    const STALLED_SENDS: usize = 10 * SENDS_PER_SECOND;
    const LATER_SENDS: usize = 2 * SENDS_PER_SECOND;
    let server = ServerProcess::start("");
    let mut room = fill_room(&server.connector("a"), ROOM_SIZE);
    let offer = payload(8000);
    let snapshot = payload(8000);
    let input = payload(230);
    let mut backlog = vec![&offer, &snapshot];
    backlog.extend([&input; STALLED_SENDS]);
    exchange(&mut room, &backlog);
    for _ in 0..LATER_SENDS {
        sleep(Duration::from_secs(1) / SENDS_PER_SECOND as u32);
        exchange(&mut room, &[&input]);
    }
    let links = ROOM_SIZE * (ROOM_SIZE - 1);
    assert_eq!(server.metric("signals_total") as usize, (backlog.len() + LATER_SENDS) * links);
}

/// Everybody sends these to everybody else, and only then does anybody read.
fn exchange(room: &mut [Client], signals: &[&String]) {
    let ids: Vec<_> = room.iter().map(|racer| racer.id).collect();
    let others = |me| ids.iter().copied().filter(move |&other| other != me);
    for racer in room.iter_mut() {
        for signal in signals {
            for other in others(racer.id) {
                racer.signal(other, signal);
            }
        }
    }
    for racer in room {
        let mut due: Vec<_> = others(racer.id).map(|other| (other, signals.iter())).collect();
        for _ in 0..due.len() * signals.len() {
            let Notice::Signal { sender, data } = racer.next() else { panic!("a racer was refused") };
            let (_, from_sender) = due.iter_mut().find(|(other, _)| *other == sender).unwrap();
            assert_eq!(&data.to_string(), *from_sender.next().unwrap());
        }
    }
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
