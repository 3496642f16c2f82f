//! Starting and stopping, as a program and as a library.

use crate::namespace::{LAN, isolated};
use crate::rig::client::{Knock, fill_room, payload};
use crate::rig::program::{Instance, Program, request, server_command};
use powderline_signalling::protocol::Refusal;
use powderline_signalling::{Server, Settings};
use rustix::process::Signal;
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

#[test]
fn sigterm_tells_clients_to_come_back_and_ends_it_within_five_seconds_whatever_they_do() {
    let mut server = Instance::start("");
    let mut seated = fill_room(&server.knock("a"), 3);
    let [mut plain, deaf] = server.pair("b");
    (0..30).for_each(|_| plain.signal(deaf.id, &payload(30_000)));
    plain.expect_nothing();
    let _silent = TcpStream::connect(server.address).unwrap();

    let start = Instant::now();
    server.program.signal(Signal::TERM);
    // Nobody is said to have left: the refusal is the very next message.
    seated.iter_mut().for_each(|client| client.expect_refusal(Refusal::Restarting));
    plain.expect_close(Refusal::Restarting);
    assert!(TcpStream::connect(server.address).is_err(), "it still accepts");
    assert!(server.program.wait().success());
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn a_restart_takes_the_same_port_at_once_and_gives_back_the_same_ids() {
    isolated(|| {
        let mut old = Instance::start("--listen 127.0.0.1:3536");
        let mut client = old.knock("a").seated(0).join();
        old.program.signal(Signal::INT);
        client.expect_refusal(Refusal::Restarting);
        let id = client.id;
        client.leave();
        assert!(old.program.wait().success());
        assert_eq!(Instance::start("--listen 127.0.0.1:3536").knock("a").seated(0).join().id, id);
    });
}

#[test]
fn a_bad_setting_stops_it_at_the_start_and_is_named() {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp, udp) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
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
        let (complaint, flag) = (complaint(&mut server_command(arguments)), arguments.split(' ').next().unwrap());
        assert!(complaint.contains(flag), "{arguments}: {complaint}");
        assert!(!complaint.contains("0123456789abcdef"), "{complaint}");
    }
    assert!(complaint(server_command("").env("POWDERLINE_JOIN_RATE", "0")).contains("--join-rate"));
}

/// The first line of what a command that must fail says.
fn complaint(command: &mut Command) -> String {
    let mut program = Program::start(command);
    assert!(!program.wait().success());
    program.log().lines().next().unwrap().to_owned()
}

#[test]
fn embedded_with_its_defaults_it_is_reachable_from_the_lan_and_stops_when_asked() {
    isolated(|| {
        let server = Server::bind(Settings::default()).unwrap();
        assert_eq!(server.links(), ["http://127.0.0.1:3536/".to_owned(), format!("http://{LAN}:3536/")]);
        let stopper = server.stopper();
        let running = thread::spawn(|| server.run());

        let lan = format!("{LAN}:3536").parse().unwrap();
        assert_eq!(request(lan, "GET /healthz", "").body, "ok\n");
        let mut client = Knock::at(lan, "/room/a".into()).seated(0).join();
        stopper.stop();
        client.expect_refusal(Refusal::Restarting);
        client.leave();
        running.join().unwrap().unwrap();
    });
}
