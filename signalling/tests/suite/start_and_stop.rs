//! Starting and stopping, as a program and as a library.

use crate::connection_limits::admits;
use crate::harness::client::{Connector, fill_room, payload};
use crate::harness::eventually;
use crate::harness::http::request;
use crate::harness::namespace::{LAN, isolated};
use crate::harness::process::{ChildProcess, ServerProcess, server_command};
use powderline_signalling::protocol::Refusal;
use powderline_signalling::{Server, Settings};
use rustix::process::Signal;
use std::fs::File;
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

#[test]
fn sigterm_tells_clients_to_come_back_and_ends_it_within_five_seconds_whatever_they_do() {
    let mut server = ServerProcess::start("");
    let mut seated = fill_room(&server.connector("a"), 3);
    let [mut plain, deaf] = server.pair("b");
    for _ in 0..30 {
        plain.signal(deaf.id, &payload(30_000));
    }
    plain.expect_nothing();
    let _silent = TcpStream::connect(server.address).unwrap();

    let start = Instant::now();
    server.process.signal(Signal::TERM);
    // Nobody is said to have left: the refusal is the very next message.
    for client in &mut seated {
        client.expect_refusal(Refusal::Restarting);
    }
    plain.expect_close(Refusal::Restarting);
    assert!(TcpStream::connect(server.address).is_err(), "it still accepts");
    assert!(server.process.wait().success());
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn sighup_ends_nobodys_connection() {
    let mut server = ServerProcess::start("");
    let [mut first, mut second] = server.pair("a");
    server.process.signal(Signal::HUP);
    eventually("the signal was handled", || server.process.log().contains("ignoring SIGHUP"));
    first.talk_with(&mut second);
    first.leave();
    second.leave();
    assert!(server.process.terminate().success());
}

#[test]
fn sighup_stops_a_server_that_runs_in_a_terminal() {
    isolated(|| {
        let terminal = File::options().write(true).open("/dev/ptmx").unwrap();
        let mut process = ChildProcess::start(server_command("--listen 127.0.0.1:3536").stdout(terminal));
        eventually("it listened", || process.log().contains("listening"));
        let mut client = Connector::new("127.0.0.1:3536".parse().unwrap(), "/room/a".into()).seated(0).join();
        process.signal(Signal::HUP);
        client.expect_refusal(Refusal::Restarting);
        client.leave();
        assert!(process.wait().success());
    });
}

#[test]
fn a_list_may_have_spaces_and_a_last_comma_in_a_flag_or_a_variable() {
    const PROXIES: &str = "10.0.0.0/8, 127.0.0.1,";
    const URLS: &str = " turn:a.example , turn:b.example";
    let command = |lists: &str| server_command(&format!("--join-rate 1 --turn-secret 0123456789abcdef {lists}"));
    let mut quoted = command("");
    quoted.args(["--trusted-proxy", PROXIES, "--turn-url", URLS]);
    let unquoted = command(&format!("--trusted-proxy {PROXIES} --turn-url {URLS}"));
    let mut variables = command("");
    variables.env("POWDERLINE_TRUSTED_PROXY", PROXIES).env("POWDERLINE_TURN_URL", URLS);

    for mut command in [quoted, unquoted, variables] {
        let server = ServerProcess::from_command(&mut command);
        let client = server.connector("a").seated(0).join();
        assert_eq!(client.seat().ice.urls[1..], ["turn:a.example", "turn:b.example"]);
        assert!(admits(server.connector("b").forwarded_for("198.51.100.1, 10.1.2.3")), "{command:?}");
    }
}

#[test]
fn a_restart_takes_the_same_port_at_once_and_gives_back_the_same_ids() {
    isolated(|| {
        let mut old = ServerProcess::start("--listen 127.0.0.1:3536");
        let mut client = old.connector("a").seated(0).join();
        old.process.signal(Signal::INT);
        client.expect_refusal(Refusal::Restarting);
        let id = client.id;
        client.leave();
        assert!(old.process.wait().success());
        assert_eq!(ServerProcess::start("--listen 127.0.0.1:3536").connector("a").seated(0).join().id, id);
    });
}

#[test]
fn a_bad_setting_stops_it_at_the_start_and_is_named() {
    let taken_tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken_udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp = taken_tcp.local_addr().unwrap();
    let udp = taken_udp.local_addr().unwrap();
    let empty = tempfile::tempdir().unwrap();
    let secret = "--turn-secret 0123456789abcdef";
    // The first word of each is the setting at fault.
    for arguments in [
        "--listen nowhere",
        &format!("--listen {tcp}"),
        &format!("--listen {udp}"),
        &format!("--stun-listen {udp}"),
        &format!("--web {}", empty.path().display()),
        &format!("--web {}/missing", empty.path().display()),
        &format!("--metrics-listen {tcp}"),
        "--domain 192.0.2.1",
        "--acme-directory http://127.0.0.1/dir",
        "--acme-directory https://127.0.0.1/dir",
        "--redirect-listen 127.0.0.1:0",
        "--public-url example.org",
        "--trusted-proxy 10.0.0.0/33",
        "--stun-address example.org",
        "--stun-address stun:example.org:3536",
        "--turn-url turn:example.org",
        &format!("--turn-url example.org:3478 {secret}"),
        &format!("--turn-url turn://example.org {secret}"),
        &format!("--turn-url turn:example.org:99999 {secret}"),
        &format!("--turn-url turn:example.org?transport=sctp {secret}"),
        secret,
        "--turn-secret short --turn-url turn:example.org",
        "--max-connections 4000000000",
        "--message-size 100",
        "--message-rate 0",
        "--byte-rate 100",
        "--relay-rate 4000000000",
        "--queue-size 100",
        "--total-queue-size 100000",
        "--idle-timeout soon",
        "--gather 70000",
        "--log loud",
    ] {
        let complaint = complaint(&mut server_command(arguments));
        let flag = arguments.split(' ').next().unwrap();
        assert!(complaint.contains(flag), "{arguments}: {complaint}");
        assert!(!complaint.contains("0123456789abcdef"), "{complaint}");
    }
    assert!(complaint(server_command("").env("POWDERLINE_JOIN_RATE", "0")).contains("--join-rate"));
}

/// The first line of what a command that must fail says.
fn complaint(command: &mut Command) -> String {
    let mut process = ChildProcess::start(command);
    assert!(!process.wait().success());
    process.log().lines().next().unwrap().to_owned()
}

#[test]
fn embedded_with_its_defaults_it_is_reachable_from_the_lan_and_stops_when_asked() {
    isolated(|| {
        let server = Server::bind(Settings::default()).unwrap();
        assert_eq!(server.links(), ["http://127.0.0.1:3536/".to_owned(), format!("http://{LAN}:3536/")]);
        let stopper = server.stopper();
        let running = thread::spawn(|| server.run());

        let lan = format!("{LAN}:3536").parse().unwrap();
        assert_eq!(request(lan, "GET /healthz", "").text(), "ok\n");
        let mut client = Connector::new(lan, "/room/a".into()).seated(0).join();
        stopper.stop();
        client.expect_refusal(Refusal::Restarting);
        client.leave();
        running.join().unwrap().unwrap();
    });
}
