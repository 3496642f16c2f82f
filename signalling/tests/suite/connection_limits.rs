//! The limits on connections, and whose address they are counted against.

use crate::harness::client::Connector;
use crate::harness::eventually;
use crate::harness::http::{Response, request, send_request};
use crate::harness::process::{BINARY, ServerProcess};
use crate::harness::release::{Release, WebFile};
use powderline_signalling::protocol::{Notice, ROOM_SIZE, Refusal};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

#[test]
fn a_school_behind_one_address_loads_the_page_joins_and_reconnects() {
    const PUPILS: usize = 200;
    const CONNECTIONS_PER_BROWSER: usize = 6;
    const JOINS_EACH: usize = 3;
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = ServerProcess::start("");
    let _page_loads: Vec<_> =
        (0..PUPILS * CONNECTIONS_PER_BROWSER).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    let mut class = Vec::new();
    for pupil in (0..PUPILS).cycle().take(JOINS_EACH * PUPILS) {
        class.push(server.connector(&format!("table-{}", pupil / ROOM_SIZE)).seated(pupil).join());
    }
    assert_eq!(server.metric("joins_total") as usize, JOINS_EACH * PUPILS);
    assert_eq!(server.metric("http_refusals_total"), 0);
}

#[test]
fn one_address_has_only_so_many_connections_at_a_time() {
    let server = ServerProcess::start("--connections-per-address 2");
    let [first, _second] = server.connector("a").source(1).pair();
    server.connector("b").source(1).seated(0).open().expect_refusal(Refusal::AddressLimit);
    server.connector("b").source(2).join();
    first.leave();
    eventually("the place was free again", || admits(server.connector("c").source(1)));
}

#[test]
fn one_address_has_only_so_many_http_connections() {
    let server = ServerProcess::start("--connections-per-address 1");
    let connect = || server.connector("a").source(1).connect();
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
fn behind_a_trusted_proxy_one_address_has_only_so_many_http_connections() {
    let server = ServerProcess::start("--connections-per-address 1 --trusted-proxy 127.0.0.1");
    let status_for = |address| request(server.address, "GET /healthz", &forwarded_for(address)).status;
    let held = [(); 2].map(|()| hold_connection(&server, "/healthz", "198.51.100.1"));
    assert_eq!(status_for("198.51.100.1"), 429);
    assert_eq!(status_for("198.51.100.2"), 200);
    assert_eq!(server.metric("http_refusals_total"), 1);
    assert!(server.process.log().contains("--connections-per-address"));
    drop(held);
    eventually("the address was served again", || status_for("198.51.100.1") == 200);
}

#[test]
fn a_connection_that_a_proxy_reuses_counts_against_its_latest_client_alone() {
    let server = ServerProcess::start("--connections-per-address 1 --trusted-proxy 127.0.0.1");
    let mut held = [(); 2].map(|()| hold_connection(&server, "/healthz", "198.51.100.1"));
    let [reused, _] = &mut held;
    for address in ["198.51.100.1", "198.51.100.2"] {
        reused.read_exact(&mut [0; "ok\n".len()]).unwrap();
        reused.write_all(format!("GET /healthz HTTP/1.1\r\n{}\r\n", forwarded_for(address)).as_bytes()).unwrap();
        assert_eq!(Response::read_head(reused).status, 200);
    }
    hold_connection(&server, "/healthz", "198.51.100.1");
}

#[test]
fn a_handful_of_addresses_cannot_take_every_http_connection() {
    const ALL_HTTP_CONNECTIONS: u32 = 4096;
    const ADDRESSES: u32 = 8;
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = ServerProcess::start("--request-timeout 300");
    let connect = |number| server.connector("a").source(number % ADDRESSES).connect();
    let _held: Vec<_> = (0..ALL_HTTP_CONNECTIONS).map(connect).collect();
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn downloads_that_are_not_read_share_their_file_and_take_little_memory() {
    const DOWNLOADS: u64 = 200;
    const MAX_KIB_EACH: u64 = 100;
    let release = Release::new(1);
    let wasm = WebFile::hashed_wasm(vec![1; 4 * 1024 * 1024]);
    release.install(&wasm);
    let server = release.serve("--trusted-proxy 127.0.0.1");
    server.get(&wasm.path);
    let before = server.process.resident_kib();
    let _held: Vec<_> = (0..DOWNLOADS).map(|_| hold_connection(&server, &wasm.path, "198.51.100.1")).collect();
    server.get(&wasm.path);
    let kib_each = server.process.resident_kib().saturating_sub(before) / DOWNLOADS;
    assert!(kib_each < MAX_KIB_EACH, "each takes {kib_each} KiB");
}

#[test]
fn one_address_can_try_only_so_many_room_codes() {
    let server = ServerProcess::start("--join-rate 3");
    let guesses = (0..6).map(|guess| admits(server.connector(&format!("guess-{guess}")).source(1)));
    assert_eq!(guesses.collect::<Vec<_>>(), [true, true, true, false, false, false]);
    assert!(admits(server.connector("a").source(2)));
    assert_eq!(server.process.log().matches("--join-rate").count(), 1, "the operator is told, and only once");
}

#[test]
fn a_full_server_says_so_and_still_answers_probes() {
    let server = ServerProcess::start("--max-connections 2");
    let [_first, _second] = server.pair("a");
    server.connector("b").source(1).seated(0).open().expect_refusal(Refusal::ServerFull);
    assert_eq!(server.get("/healthz").status, 200);
    assert!(server.process.log().contains("--max-connections"));
}

#[test]
fn by_default_the_server_is_full_before_it_runs_out_of_files() {
    let script = r#"ulimit -Sn 100; ulimit -Hn 300; exec "$0" --listen 127.0.0.1:0"#;
    let server = ServerProcess::from_command(Command::new("/bin/sh").env_clear().args(["-c", script, BINARY]));
    let _held: Vec<_> = (0..150).map(|number| server.connector("a?next=2").source(number).join()).collect();
    server.connector("b").seated(0).open().expect_refusal(Refusal::ServerFull);
    assert_eq!(server.metric("accept_errors_total"), 0);
}

#[test]
fn a_forwarded_address_from_a_stranger_is_ignored_with_one_warning() {
    let server = ServerProcess::start("--join-rate 1 --trusted-proxy 10.0.0.0/8");
    let joins = ["198.51.100.1", "198.51.100.2"].map(|address| admits(server.connector("a").forwarded_for(address)));
    assert_eq!(joins, [true, false]);
    assert_eq!(server.process.log().matches("--trusted-proxy").count(), 1);
}

#[test]
fn a_trusted_proxy_names_the_client_and_the_client_cannot() {
    let server = ServerProcess::start("--join-rate 1 --trusted-proxy 127.0.0.1,10.0.0.0/8");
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
        assert_eq!(admits(server.connector("a?next=2").forwarded_for(header)), is_new, "{header}");
    }
}

/// Asks for `path` as a proxy does for `client_address`, and keeps the connection with the body unread.
#[track_caller]
fn hold_connection(server: &ServerProcess, path: &str, client_address: &str) -> TcpStream {
    let mut stream = send_request(server.address, &format!("GET {path}"), &forwarded_for(client_address));
    assert_eq!(Response::read_head(&mut stream).status, 200);
    stream
}

fn forwarded_for(address: &str) -> String {
    format!("X-Forwarded-For: {address}\r\n")
}

/// Whether the server seats this client, or refuses its address.
pub fn admits(connector: Connector) -> bool {
    match connector.seated(0).open().next() {
        Notice::Seated { .. } => true,
        Notice::Refused(Refusal::AddressLimit) => false,
        other => panic!("unexpected {other:?}"),
    }
}
