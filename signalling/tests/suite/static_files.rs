//! Serving the page.

use crate::harness::http::request;
use crate::harness::namespace::succeed;
use crate::harness::process::{BINARY, ServerProcess};
use crate::harness::release::{Encoding, Release, WebFile};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

#[test]
fn each_file_has_its_type_its_caching_and_the_security_policy() {
    let release = Release::new(1);
    let unhashed = WebFile::new("/assets/extra.wasm", "a name that promises nothing");
    release.install(&unhashed);
    let server = release.serve("");
    for (path, file, kind, caching) in [
        ("/?room=ABC", &release.page, "text/html", "no-cache"),
        ("/sw.js", &release.worker, "text/javascript", "no-cache"),
        ("/manifest.webmanifest", &release.manifest, "application/manifest+json", "no-cache"),
        (&release.wasm.path, &release.wasm, "application/wasm", "public, max-age=31536000, immutable"),
        (&unhashed.path, &unhashed, "application/wasm", "no-cache"),
    ] {
        let response = server.get(path);
        assert!(response.status == 200 && response.body == file.content, "{path}");
        assert_eq!((response.header("content-type"), response.header("cache-control")), (Some(kind), Some(caching)));
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "), "{policy}");
        assert_eq!(response.header("x-content-type-options"), Some("nosniff"));
    }
    let missing = server.get("/assets/game-ffffffffffffffff.wasm");
    assert_eq!((missing.status, missing.header("cache-control")), (404, Some("no-store")));
    assert_eq!(request(server.address, "POST /", "").status, 405);
}

#[test]
fn a_browser_gets_the_best_compression_that_it_accepts() {
    let release = Release::new(1);
    let server = release.serve("");
    let line = format!("GET {}", release.wasm.path);
    for (accepted, encoding) in [
        ("gzip, deflate, br, zstd", Encoding::Brotli),
        ("gzip, deflate", Encoding::Gzip),
        ("identity", Encoding::Identity),
    ] {
        let response = request(server.address, &line, &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!(response.header("content-encoding").unwrap_or("identity"), encoding.name());
        assert!(response.body == encoding.encode(&release.wasm.content), "{accepted}");
        assert_eq!(response.header("content-type"), Some("application/wasm"));
        assert_eq!(response.header("vary"), Some("accept-encoding"));
    }
}

#[test]
fn a_download_can_be_measured_and_resumed() {
    let release = Release::new(1);
    let server = release.serve("");
    let WebFile { path, content } = &release.wasm;
    let head = request(server.address, &format!("HEAD {path}"), "");
    assert_eq!(head.header("content-length").unwrap(), content.len().to_string());
    assert!(head.body.is_empty());
    let rest = request(server.address, &format!("GET {path}"), "Range: bytes=1000-\r\n");
    assert!(rest.status == 206 && rest.body == content[1000..]);
}

#[test]
fn the_page_is_sent_again_only_once_it_has_changed() {
    let release = Release::new(1);
    let server = release.serve("");
    let condition = format!("If-None-Match: {}\r\n", server.get("/").header("etag").unwrap());
    let unchanged = request(server.address, "GET /", &condition);
    assert_eq!((unchanged.status, unchanged.header("cache-control")), (304, Some("no-cache")));
    release.install(&WebFile::new("/index.html", "a new page"));
    assert_eq!(request(server.address, "GET /", &condition).text(), "a new page");
}

#[test]
fn no_path_leaves_the_web_folder() {
    let release = Release::new(1);
    let web = release.web();
    let secret = release.folder.path().join("secret");
    fs::write(&secret, "the secret").unwrap();
    symlink(&secret, web.join("link")).unwrap();
    symlink(release.folder.path(), web.join("up")).unwrap();
    fs::write(web.join("plain"), "harmless").unwrap();
    symlink(&secret, web.join("plain.br")).unwrap();
    fs::write(web.join(".env"), "the secret").unwrap();
    let server = release.serve("");
    let get = |path: &str| request(server.address, &format!("GET {path}"), "Accept-Encoding: br\r\n");
    assert_eq!(get("/index.html").status, 200);
    assert_eq!(get("/plain").text(), "harmless");

    let absolute = format!("/{}", secret.display());
    let escapes = ["/../secret", "/assets/../../secret", "/%2e%2e/secret", "/..%2fsecret", "/%252e%252e/secret"];
    let oddities = ["/..\\secret", "/index.html%00", "/assets", "/assets/", "/.env", "/%2eenv", &absolute];
    for path in escapes.into_iter().chain(oddities).chain(["/link", "/up/secret", "/plain.br"]) {
        let response = get(path);
        assert_eq!((response.status, response.text().contains("secret")), (404, false), "{path}");
    }
}

#[test]
fn the_default_folder_is_beside_the_program_and_may_be_missing() {
    let release = Release::new(1);
    let program = release.folder.path().join("powderline-signalling");
    // Copied by another process: a file that this one had open for writing could not be run while a
    // neighbouring test forks.
    succeed(Command::new("cp").arg(BINARY).arg(&program));
    let start = || ServerProcess::from_command(Command::new(&program).env_clear().args(["--listen", "127.0.0.1:0"]));
    assert_eq!(start().get("/").body, release.page.content);

    fs::remove_dir_all(release.web()).unwrap();
    let server = start();
    assert_eq!(server.get("/").status, 404);
    server.join("a").expect_nothing();
}
