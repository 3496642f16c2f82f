//! The page that a program holds. It belongs to the whole process, so each test has a process of its own.

use crate::harness::http::request;
use crate::harness::namespace::isolated;
use crate::harness::release::Release;
use powderline_signalling::{PageFiles, Server, Settings, missing_page_notice, set_built_in_page};
use std::net::SocketAddr;
use std::path::PathBuf;

const WASM: &str = "/assets/game-0123456789abcdef.wasm";
const FILES: PageFiles = &[
    ("assets/game-0123456789abcdef.wasm", b"plain"),
    ("assets/game-0123456789abcdef.wasm.br", b"brotli"),
    ("assets/game-0123456789abcdef.wasm.gz", b"gzip"),
    ("index.html", b"the built-in page"),
];

fn serve(web: Option<PathBuf>) -> SocketAddr {
    let server = Server::bind(Settings { listen: "127.0.0.1:0".parse().unwrap(), web, ..Settings::default() }).unwrap();
    let address = server.address();
    std::thread::spawn(|| server.run());
    address
}

#[test]
fn it_is_served_as_a_folder_is_unless_a_folder_is_named() {
    isolated(|| {
        set_built_in_page(Ok(FILES));
        assert_eq!(missing_page_notice(), None);
        let server = serve(None);
        let page = request(server, "GET /?room=A", "");
        assert_eq!((page.text().as_str(), page.header("cache-control")), ("the built-in page", Some("no-cache")));
        assert!(page.header("content-security-policy").is_some());
        let condition = format!("If-None-Match: {}\r\n", page.header("etag").unwrap());
        assert_eq!(request(server, "GET /", &condition).status, 304);
        for (accepted, body) in [("gzip, br", "brotli"), ("gzip", "gzip"), ("identity", "plain")] {
            let wasm = request(server, &format!("GET {WASM}"), &format!("Accept-Encoding: {accepted}\r\n"));
            assert_eq!((wasm.text().as_str(), wasm.header("content-type")), (body, Some("application/wasm")));
            assert!(wasm.header("cache-control").unwrap().contains("immutable"));
        }
        for path in ["/assets", "/missing.js", &format!("{WASM}.br")] {
            assert_eq!(request(server, &format!("GET {path}"), "").status, 404, "{path}");
        }

        let release = Release::new(1);
        let server = serve(Some(release.web()));
        assert_eq!(request(server, "GET /", "").body, release.page.content);
        assert_eq!(request(server, &format!("GET {WASM}"), "").status, 404);
    });
}

#[test]
fn a_program_without_one_tells_a_visitor_how_to_get_it() {
    isolated(|| {
        set_built_in_page(Err("Add the target."));
        let response = request(serve(None), "GET /?room=A", "");
        assert_eq!(response.status, 404);
        assert!(response.text().ends_with("it has no page. Add the target.\n"), "{}", response.text());
    });
}
