//! `--relay-rate`: what passes when the relay is full, and who is told.

use crate::harness::client::{Client, payload};
use crate::harness::process::ServerProcess;
use powderline_signalling::protocol::{Notice, Refusal};
use std::time::Instant;

const BYTES_PER_SECOND: f64 = 20_000.0;
const BURST_SECONDS: f64 = 10.0;
const SIGNAL_BYTES: usize = 4000;
/// Twice what the relay passes at once.
const SIGNALS_TO_FILL_RELAY: usize = 100;

#[test]
fn reconnecting_passes_no_more_than_the_rate() {
    let started = Instant::now();
    let server = start_server();
    for number in 0..20 {
        let mut client = server.connector(&format!("room-{number}")).source(number).seated(0).join();
        signal_to_self(&mut client, 15);
    }
    let passed = server.metric("signal_bytes_total") as f64;
    let allowed = BYTES_PER_SECOND * (BURST_SECONDS + started.elapsed().as_secs_f64());
    assert!(passed <= allowed, "{passed} bytes passed, where {allowed} were allowed");
    assert!(passed >= BYTES_PER_SECOND * BURST_SECONDS - SIGNAL_BYTES as f64, "only {passed} bytes passed");
}

#[test]
fn a_player_over_the_rate_is_told_and_keeps_their_seat_and_the_operator_is_told_too() {
    let server = start_server();
    let mut client = server.connector("a").seated(0).join();
    let heard = signal_to_self(&mut client, SIGNALS_TO_FILL_RELAY);
    let notices = heard.iter().filter(|&notice| *notice == Notice::Refused(Refusal::RelayFull)).count();
    let delivered = heard.len() - notices;
    let dropped = server.metric("signals_over_rate_total") as usize;
    assert_eq!(delivered + dropped, SIGNALS_TO_FILL_RELAY);
    assert!(notices > 0 && notices < dropped / 10, "{notices} notices for {dropped} dropped signals");
    assert_eq!(server.metric("connections"), 1);
    assert_eq!(server.process.log().matches("--relay-rate").count(), 1);
}

#[test]
fn friends_still_meet_while_a_race_from_their_own_address_fills_the_relay() {
    let server = start_server();
    let mut racer = server.connector("a").seated(0).join();
    let heard = signal_to_self(&mut racer, SIGNALS_TO_FILL_RELAY);
    assert!(heard.contains(&Notice::Refused(Refusal::RelayFull)));

    let [mut first, mut second] = server.pair("b");
    let offer = payload(30_000);
    first.signal(second.id, &offer);
    second.expect_signal(first.id, &offer);
    first.talk_with(&mut second);
}

#[test]
fn a_plain_client_over_the_rate_is_closed_with_the_reason_and_sent_nothing_outside_its_protocol() {
    let server = start_server();
    let [mut sender, receiver] = server.pair("a");
    for _ in 0..SIGNALS_TO_FILL_RELAY {
        sender.signal(receiver.id, &payload(SIGNAL_BYTES));
    }
    sender.expect_close(Refusal::RelayFull);
    assert_eq!(server.metric(r#"refusals_total{reason="relay_full"}"#), 1);
}

#[test]
fn signals_to_nobody_take_nothing_from_the_relay() {
    let server = start_server();
    let stranger = server.join("elsewhere");
    let mut client = server.connector("a").seated(0).join();
    for _ in 0..SIGNALS_TO_FILL_RELAY {
        client.signal(stranger.id, &payload(SIGNAL_BYTES));
    }
    client.expect_nothing();
}

fn start_server() -> ServerProcess {
    ServerProcess::start(&format!("--relay-rate {BYTES_PER_SECOND}"))
}

/// Returns all that a seated client hears while it sends itself `count` signals.
fn signal_to_self(client: &mut Client, count: usize) -> Vec<Notice<serde_json::Value>> {
    for _ in 0..count {
        client.signal(client.id, &payload(SIGNAL_BYTES));
    }
    client.keep_alive();
    std::iter::repeat_with(|| client.next()).take_while(|notice| *notice != Notice::KeepAlive).collect()
}
