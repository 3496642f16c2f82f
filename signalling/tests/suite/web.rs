//! Serving the page.

use crate::rig::program::{BINARY, Instance, request};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use tempfile::TempDir;

const WASM: &str = "/assets/game-0123abcd.wasm";

/// A folder with `web/` in it, and a secret beside that. Each file holds its own name.
fn release() -> TempDir {
    let release = tempfile::tempdir().unwrap();
    fs::create_dir_all(release.path().join("web/assets")).unwrap();
    for name in ["/index.html", "/sw.js", "/manifest.webmanifest", WASM] {
        for suffix in ["", ".br", ".gz"] {
            fs::write(release.path().join(format!("web{name}{suffix}")), format!("{name}{suffix}")).unwrap();
        }
    }
    fs::write(release.path().join("secret"), "the secret").unwrap();
    release
}

fn serve(release: &TempDir) -> Instance {
    Instance::start(&format!("--web {}/web", release.path().display()))
}

#[test]
fn each_file_has_its_type_its_caching_and_the_security_policy() {
    let release = release();
    let server = serve(&release);
    for (path, body, kind, caching) in [
        ("/?room=ABC", "/index.html", "text/html", "no-cache"),
        ("/sw.js", "/sw.js", "text/javascript", "no-cache"),
        ("/manifest.webmanifest", "/manifest.webmanifest", "application/manifest+json", "no-cache"),
        (WASM, WASM, "application/wasm", "public, max-age=31536000, immutable"),
    ] {
        let response = server.get(path);
        assert_eq!((response.status, response.body.as_str()), (200, body));
        assert_eq!((response.header("content-type"), response.header("cache-control")), (Some(kind), Some(caching)));
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "), "{policy}");
        assert_eq!(response.header("x-content-type-options"), Some("nosniff"));
    }
    let missing = server.get("/assets/game-ffffffff.wasm");
    assert_eq!((missing.status, missing.header("cache-control")), (404, Some("no-store")));
    assert_eq!(request(server.address, "POST /", "").status, 405);
}

#[test]
fn a_browser_gets_the_best_compression_that_it_accepts() {
    let release = release();
    let server = serve(&release);
    for (accepted, encoding, suffix) in
        [("gzip, deflate, br, zstd", Some("br"), ".br"), ("gzip, deflate", Some("gzip"), ".gz"), ("identity", None, "")]
    {
        let response = request(server.address, &format!("GET {WASM}"), &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!((response.header("content-encoding"), &response.body), (encoding, &format!("{WASM}{suffix}")));
        assert_eq!(response.header("content-type"), Some("application/wasm"));
        assert_eq!(response.header("vary"), Some("accept-encoding"));
    }
}

#[test]
fn the_page_is_sent_again_only_once_it_has_changed() {
    let release = release();
    let server = serve(&release);
    let condition = format!("If-None-Match: {}\r\n", server.get("/").header("etag").unwrap());
    let unchanged = request(server.address, "GET /", &condition);
    assert_eq!((unchanged.status, unchanged.header("cache-control")), (304, Some("no-cache")));
    fs::write(release.path().join("web/index.html"), "a new page").unwrap();
    assert_eq!(request(server.address, "GET /", &condition).body, "a new page");
}

#[test]
fn no_path_leaves_the_web_folder() {
    let release = release();
    let (web, secret) = (release.path().join("web"), release.path().join("secret"));
    symlink(&secret, web.join("link")).unwrap();
    symlink(release.path(), web.join("up")).unwrap();
    fs::write(web.join("plain"), "harmless").unwrap();
    symlink(&secret, web.join("plain.br")).unwrap();
    fs::write(web.join(".env"), "the secret").unwrap();
    let server = serve(&release);
    assert_eq!(server.get("/index.html").status, 200);

    let absolute = format!("/{}", secret.display());
    let escapes = ["/../secret", "/assets/../../secret", "/%2e%2e/secret", "/..%2fsecret", "/%252e%252e/secret"];
    let oddities = ["/..\\secret", "/index.html%00", "/assets", "/assets/", "/.env", "/%2eenv", &absolute];
    for path in escapes.into_iter().chain(oddities).chain(["/link", "/up/secret", "/plain"]) {
        let response = request(server.address, &format!("GET {path}"), "Accept-Encoding: br\r\n");
        assert_eq!((response.status, response.body.contains("secret")), (404, false), "{path}");
    }
}

#[test]
fn the_default_folder_is_beside_the_program_and_may_be_missing() {
    let release = release();
    let program = release.path().join("powderline-signalling");
    // Copied by another process: a file that this one had open for writing could not be run while a
    // neighbouring test forks.
    crate::namespace::succeed(Command::new("cp").arg(BINARY).arg(&program));
    let start = || Instance::from_command(Command::new(&program).env_clear().args(["--listen", "127.0.0.1:0"]));
    assert_eq!(start().get("/").body, "/index.html");

    fs::remove_dir_all(release.path().join("web")).unwrap();
    let server = start();
    assert_eq!(server.get("/").status, 404);
    server.join("a").expect_nothing();
}
