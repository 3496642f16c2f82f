//! How the public finds the server: a hosting service's port, the link, and the picture of a link's preview.

use crate::harness::http::{Response, request};
use crate::harness::namespace::{LAN, isolated};
use crate::harness::process::{ChildProcess, ServerProcess, server_command};
use crate::harness::release::{Release, WebFile};
use flate2::read::GzDecoder;
use powderline_signalling::{Domain, PublicUrl};
use std::io::{Read, Write, read_to_string};
use std::net::TcpStream;

const PAGE: &str = include_str!("../../../assets/web/index.html");
const PICTURE: &str = "assets/preview.jpg";

/// A release with the real page, whose picture is at `address`.
fn release_with_picture(address: &str) -> Release {
    let release = Release::new(1);
    release.install(&WebFile::new("/index.html", PAGE.replace("{preview.jpg}", address)));
    release
}

fn picture_in(page: &str) -> String {
    page.split(r#""og:image" content=""#).nth(1).unwrap().split('"').next().unwrap().to_owned()
}

/// The page, as it is given to a request with these headers and no others.
fn page_for(server: &ServerProcess, headers: &str) -> String {
    let mut stream = TcpStream::connect(server.address).unwrap();
    write!(stream, "GET /?room=A HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    assert_eq!(Response::read_head(&mut stream).status, 200, "{headers}");
    let mut page = String::new();
    stream.read_to_string(&mut page).unwrap();
    page
}

#[test]
fn the_picture_is_at_the_address_that_the_page_was_asked_for() {
    let release = release_with_picture(PICTURE);
    let server = release.serve("");
    for (headers, address) in [
        ("Host: 192.0.2.1:3536", "http://192.0.2.1:3536/"),
        ("Host: [::1]:80", "http://[::1]:80/"),
        ("Host: a.example\r\nX-Forwarded-Proto: https", "https://a.example/"),
        ("Host: a.example\r\nX-Forwarded-Proto: https, http", "https://a.example/"),
        ("Host: b.example\r\nX-Forwarded-Proto: javascript", "http://b.example/"),
    ] {
        assert_eq!(page_for(&server, headers), PAGE.replace("{preview.jpg}", &format!("{address}{PICTURE}")));
    }
    let compressed = request(server.address, "GET /", "Accept-Encoding: br, gzip\r\n");
    let page = read_to_string(GzDecoder::new(&compressed.body[..])).unwrap();
    assert_eq!(picture_in(&page), format!("http://localhost/{PICTURE}"));
}

#[test]
fn a_host_header_that_is_more_than_a_host_never_reaches_the_page() {
    let release = release_with_picture(PICTURE);
    let server = release.serve("");
    let long = "a".repeat(300);
    let long_port = format!("a.example:{}1", "0".repeat(300));
    for host in
        [r#"a"><script>"#, "a'b", "a&quot;", "user@a.example", "a.example/x", "a b", "a:b", "", &long, &long_port]
    {
        assert_eq!(page_for(&server, &format!("Host: {host}")), PAGE.replace("{preview.jpg}", PICTURE), "{host}");
    }
}

#[test]
fn an_address_that_the_operator_gave_counts_for_more_than_the_request() {
    isolated(|| {
        let own = "https://pictures.example/snow.jpg";
        assert_eq!(picture_in(&release_with_picture(own).serve("").get("/").text()), own);

        let release = release_with_picture(PICTURE);
        let address = "127.0.0.1:3536".parse().unwrap();
        let mut command = server_command("--listen 127.0.0.1:3536 --public-url https://a.example/snow --web");
        let _server = ChildProcess::listening(command.arg(release.web()), address);
        assert_eq!(picture_in(&request(address, "GET /", "").text()), format!("https://a.example/snow/{PICTURE}"));
    });
}

#[test]
fn a_domain_or_an_address_may_be_written_as_people_paste_it() {
    for text in ["games.example.org", " Games.Example.ORG.\n", "https://games.example.org/"] {
        assert_eq!(text.parse::<Domain>().unwrap().to_string(), "games.example.org");
    }
    for text in ["", "192.0.2.1", "*.example.org", "a.org:443", "a.org/snow", "../a", "a..org", "-a.org", "schnée.org"]
    {
        assert!(text.parse::<Domain>().is_err(), "{text}");
    }
    for text in ["https://a.example:8443/snow", "HTTPS://a.example:8443/snow/ "] {
        assert_eq!(text.parse::<PublicUrl>().unwrap().to_string(), "https://a.example:8443/snow/");
    }
    for text in ["a.example", "ftp://a.example", "https://", "https://a.example/?room=A", "https://a.example/\""] {
        assert!(text.parse::<PublicUrl>().is_err(), "{text}");
    }
}

#[test]
fn a_hosting_services_port_is_taken_unless_one_is_named_and_shows_no_metrics() {
    isolated(|| {
        let server = ServerProcess::from_command(server_command("").env_clear().env("PORT", "10000"));
        let public = format!("{LAN}:10000").parse().unwrap();
        assert_eq!(request(public, "GET /healthz", "").text(), "ok\n");
        assert_eq!(server.get("/metrics").status, 404);
        let [mut first, mut second] = server.pair("a");
        first.talk_with(&mut second);

        let named = ServerProcess::from_command(server_command("--listen 127.0.0.1:3536").env("PORT", "10001"));
        assert_eq!((named.address.port(), named.get("/metrics").status), (3536, 200));

        let mut refused = ChildProcess::start(server_command("").env_clear().env("PORT", "http"));
        assert!(!refused.wait().success());
        assert!(refused.log().contains(r#"PORT is "http""#), "{}", refused.log());
    });
}

#[test]
fn metrics_that_have_a_port_of_their_own_are_there_alone() {
    isolated(|| {
        let server = ServerProcess::start("--metrics-listen 127.0.0.1:9536");
        let private = "127.0.0.1:9536".parse().unwrap();
        let _client = server.join("a");
        assert_eq!(server.get("/metrics").status, 404);
        assert!(request(private, "GET /metrics", "").text().contains("powderline_joins_total 1\n"));
        assert_eq!(request(private, "GET /room/a", "").status, 404);
    });
}
