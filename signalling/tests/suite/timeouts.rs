//! Nobody keeps a connection by doing nothing.

use crate::harness::http::{Response, send_request};
use crate::harness::namespace::{isolated, run};
use crate::harness::process::ServerProcess;
use crate::harness::release::{Release, WebFile};
use crate::harness::{TIMEOUT, eventually};
use powderline_signalling::protocol::Notice;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;
use std::{fs, thread};

#[test]
fn a_half_open_client_loses_its_seat_and_one_that_only_answers_pings_keeps_it() {
    isolated(|| {
        let server = ServerProcess::start("--idle-timeout 3");
        // The watcher has been silent for longer, so it would go first if answers to pings did not count.
        let mut watcher = server.connector("a").seated(0).join();
        let lost = server.connector("a").seated(1).source(1).join();
        watcher.expect(Notice::NewPeer(lost.id));
        run(&format!("ip route add blackhole {} table local", lost.socket.get_ref().0.local_addr().unwrap().ip()));

        watcher.expect(Notice::PeerLeft(lost.id));
        watcher.expect_nothing();
        assert_eq!(server.metric("idle_timeouts_total"), 1);
        eventually("its connection was freed", || server.metric("connections") == 1);
    });
}

#[test]
fn an_http_client_that_is_silent_trickles_or_idles_is_closed() {
    let server = ServerProcess::start("--request-timeout 1");
    let [mut first, mut second] = server.pair("a");
    let start = |text: &str| {
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let streams = [
        start("GET /healthz HTTP/1.1\r\nX-Slow: "),
        start(""),
        start("GET /healthz HTTP/1.1\r\n\r\n"),
        start("GET /healthz HTTP/1.1\r\nContent-Length: 1000\r\n\r\n"),
    ];
    let mut trickle = streams[0].try_clone().unwrap();
    let trickling = thread::spawn(move || {
        (0..200).any(|_| {
            sleep(Duration::from_millis(100));
            trickle.write_all(b"z").is_err()
        })
    });
    for mut stream in streams {
        if let Err(error) = stream.read_to_end(&mut Vec::new()) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset);
        }
    }
    assert!(trickling.join().unwrap());
    first.talk_with(&mut second);
}

#[test]
fn an_http_client_that_does_not_read_its_download_is_closed_and_a_websocket_outlives_it() {
    const MORE_THAN_SOCKETS_BUFFER: usize = 8 * 1024 * 1024;
    let release = Release::new(1);
    let wasm = WebFile::hashed_wasm(vec![1; MORE_THAN_SOCKETS_BUFFER]);
    release.install(&wasm);
    let server = release.serve("--download-timeout 2");
    let [mut first, mut second] = server.pair("a");
    let open_files = || fs::read_dir(format!("/proc/{}/fd", server.process.child.id())).unwrap().count();
    let before = open_files();

    let mut stream = send_request(server.address, &format!("GET {}", wasm.path), "");
    assert_eq!(Response::read_head(&mut stream).status, 200);
    eventually("the server let go of the download", || open_files() == before);
    assert!(io::copy(&mut stream, &mut io::sink()).unwrap() < wasm.content.len() as u64);
    first.talk_with(&mut second);
}

#[test]
fn a_request_head_has_a_largest_size() {
    let server = ServerProcess::start("");
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream.write_all(format!("GET /healthz HTTP/1.1\r\nX-Long: {}", "z".repeat(40_000)).as_bytes()).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
}
