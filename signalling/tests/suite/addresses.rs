//! The limits on connections, and whose address they are counted against.

use crate::rig::client::Knock;
use crate::rig::eventually;
use crate::rig::program::{BINARY, Instance};
use powderline_signalling::protocol::{Notice, Refusal};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

#[test]
fn a_classroom_behind_one_address_loads_the_page_joins_and_reconnects() {
    let server = Instance::start("");
    let _page_loads: Vec<_> = (0..40 * 6).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    let mut class = Vec::new();
    for pupil in (0..40).cycle().take(3 * 40) {
        class.push(server.knock(&format!("table-{}", pupil / 8)).seated(pupil).join());
    }
    assert_eq!((server.metric("joins_total"), server.metric("http_refusals_total")), (120, 0));
}

#[test]
fn one_address_has_only_so_many_connections_at_a_time() {
    let server = Instance::start("--connections-per-address 2");
    let [first, _second] = server.knock("a").source(1).pair();
    server.knock("b").source(1).seated(0).open().expect_refusal(Refusal::AddressLimit);
    server.knock("b").source(2).join();
    first.leave();
    eventually("the place was free again", || admits(server.knock("c").source(1)));
}

#[test]
fn one_address_has_only_so_many_http_connections() {
    let server = Instance::start("--connections-per-address 1");
    let connect = || server.knock("a").source(1).connect();
    let held = [connect(), connect()];
    assert_eq!(connect().read(&mut [0]).unwrap(), 0);
    assert_eq!(server.metric("http_refusals_total"), 1);
    drop(held);
    eventually("the address was served again", || {
        let mut stream = connect();
        stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").and_then(|()| stream.read_exact(&mut [0])).is_ok()
    });
}

#[test]
fn one_address_can_try_only_so_many_room_codes() {
    let server = Instance::start("--join-rate 3");
    let guesses = (0..6).map(|guess| admits(server.knock(&format!("guess-{guess}")).source(1)));
    assert_eq!(guesses.collect::<Vec<_>>(), [true, true, true, false, false, false]);
    assert!(admits(server.knock("a").source(2)));
}

#[test]
fn a_full_server_says_so_and_still_answers_probes() {
    let server = Instance::start("--max-connections 2");
    let [_first, _second] = server.pair("a");
    server.knock("b").source(1).seated(0).open().expect_refusal(Refusal::ServerFull);
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn by_default_the_server_is_full_before_it_runs_out_of_files() {
    let script = r#"ulimit -Sn 100; ulimit -Hn 300; exec "$0" --listen 127.0.0.1:0"#;
    let server = Instance::from_command(Command::new("/bin/sh").env_clear().args(["-c", script, BINARY]));
    let _held: Vec<_> = (0..150).map(|number| server.knock("a?next=2").source(number).join()).collect();
    server.knock("b").seated(0).open().expect_refusal(Refusal::ServerFull);
    assert_eq!(server.metric("accept_errors_total"), 0);
}

#[test]
fn a_forwarded_address_from_a_stranger_is_ignored_with_one_warning() {
    let server = Instance::start("--join-rate 1 --trusted-proxy 10.0.0.0/8");
    let joins = ["198.51.100.1", "198.51.100.2"].map(|address| admits(server.knock("a").forwarded_for(address)));
    assert_eq!(joins, [true, false]);
    assert_eq!(server.program.log().matches("--trusted-proxy").count(), 1);
}

#[test]
fn a_trusted_proxy_names_the_client_and_the_client_cannot() {
    let server = Instance::start("--join-rate 1 --trusted-proxy 127.0.0.1,10.0.0.0/8");
    for (header, is_new) in [
        ("198.51.100.1", true),
        ("198.51.100.2", true),
        ("203.0.113.9, 198.51.100.1", false),
        ("198.51.100.1, 10.1.2.3", false),
        ("198.51.100.3, 10.1.2.3", true),
        ("198.51.100.3:5000", false),
        ("::ffff:198.51.100.2", false),
        ("2001:db8:0:1::1", true),
        ("2001:db8:0:1::2", false),
        ("2001:db8:0:2::1", true),
        // Unreadable, so these count against the proxy.
        ("203.0.113.1, unknown", true),
        ("203.0.113.2, unknown", false),
    ] {
        assert_eq!(admits(server.knock("a?next=2").forwarded_for(header)), is_new, "{header}");
    }
}

pub fn admits(knock: Knock) -> bool {
    match knock.seated(0).open().next() {
        Notice::Seated { .. } => true,
        Notice::Refused(Refusal::AddressLimit) => false,
        other => panic!("unexpected {other:?}"),
    }
}
