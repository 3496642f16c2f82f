//! The limits on how much clients send: wide enough for a race, and real.

use crate::rig::client::{Client, fill_room, payload};
use crate::rig::program::Instance;
use powderline_signalling::protocol::{Notice, ROOM_SIZE, Refusal};
use std::thread::sleep;
use std::time::Duration;
use tokio_tungstenite::tungstenite::Message;

/// A burst is ten seconds of a rate, so limits that take ten seconds of a race at once take it for ever.
#[test]
fn a_full_room_racing_over_the_relay_stays_inside_the_defaults_even_after_a_stall_of_ten_seconds() {
    let server = Instance::start("");
    let mut room = fill_room(&server.knock("a"), ROOM_SIZE);
    let (offer, snapshot, input) = (payload(8000), payload(8000), payload(230));
    let mut backlog = vec![&offer, &snapshot];
    backlog.extend([&input; 10 * 30]);
    exchange(&mut room, &backlog);
    for _ in 0..60 {
        sleep(Duration::from_secs(1) / 30);
        exchange(&mut room, &[&input]);
    }
    assert_eq!(server.metric("signals_total"), (302 + 60) * 8 * 7);
}

/// Everybody sends these to everybody else, and only then does anybody read.
fn exchange(room: &mut [Client], signals: &[&String]) {
    let ids: Vec<_> = room.iter().map(|racer| racer.id).collect();
    let others = |me| ids.iter().copied().filter(move |&other| other != me);
    for racer in room.iter_mut() {
        for signal in signals {
            others(racer.id).for_each(|other| racer.signal(other, signal));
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
    let server = Instance::start("--message-rate 1");
    for message in [Message::text(r#""KeepAlive""#), Message::Ping(Default::default())] {
        let mut client = server.knock("a").seated(0).join();
        (0..40).for_each(|_| client.socket.send(message.clone()).unwrap());
        let refused = Message::text(r#"{"Refused":"Flooding"}"#);
        let answers = (0..40).take_while(|_| client.message() != refused).count();
        assert!((10..30).contains(&answers), "{answers} were answered");
    }
}

#[test]
fn too_many_bytes_are_refused() {
    let server = Instance::start("--byte-rate 4000");
    let (mut client, data) = (server.knock("a").seated(0).join(), payload(30_000));
    client.signal(client.id, &data);
    client.expect_signal(client.id, &data);
    client.signal(client.id, &data);
    client.expect_refusal(Refusal::Flooding);
}

#[test]
fn an_exhausted_relay_refuses_heavy_senders_and_still_lets_friends_meet() {
    let server = Instance::start("--relay-rate 4000");
    let data = payload(30_000);
    // Four of these are free, and the relay's burst has room for one more.
    for (room, allowed) in [("a", 5), ("b", 4)] {
        let mut client = server.knock(room).seated(0).join();
        for _ in 0..allowed {
            client.signal(client.id, &data);
            client.expect_signal(client.id, &data);
        }
        client.signal(client.id, &data);
        client.expect_refusal(Refusal::ServerFull);
    }
    let [mut first, mut second] = server.pair("c");
    first.signal(second.id, &data);
    second.expect_signal(first.id, &data);
}
