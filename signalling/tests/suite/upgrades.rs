//! However a new release is put in place, no part of a file is served for the whole.

use crate::harness::MANUAL;
use crate::harness::http::{Response, request, send_request};
use crate::harness::namespace::succeed;
use crate::harness::process::ServerProcess;
use crate::harness::release::{Encoding, Release, WebFile};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::thread;
use std::time::{Duration, SystemTime};

#[test]
fn copying_over_the_live_folder_never_fails_or_shortens_a_download() {
    const COPIES: usize = 40;
    let live = Release::new(1);
    let source = Release::new(1);
    let server = live.serve("");
    let download_everything = || {
        for file in live.files() {
            expect_whole(&server, file);
        }
    };
    download_everything();
    thread::scope(|scope| {
        let copying = scope.spawn(|| {
            for _ in 0..COPIES {
                succeed(Command::new("cp").arg("-r").arg(source.web()).arg(live.folder.path()));
            }
        });
        while !copying.is_finished() {
            download_everything();
        }
    });
}

#[test]
fn a_file_whose_copy_has_stalled_is_refused_uncached_and_reported_until_it_is_complete() {
    let release = Release::new(1);
    for file in release.files() {
        truncate(&release, file, Encoding::Identity, half);
    }
    let server = release.serve("");
    for file in release.files() {
        let response = server.get(&file.path);
        assert_eq!((response.status, response.header("cache-control")), (503, Some("no-store")), "{}", file.path);
        assert!(server.process.log().contains(&file.path[1..]), "the log does not name {}", file.path);
    }
    assert_eq!(server.metric("incomplete_files_total"), 4);

    for file in release.files() {
        release.install(file);
        expect_whole(&server, file);
    }
}

#[test]
fn the_last_whole_version_is_served_while_a_full_disk_leaves_every_file_empty() {
    let release = Release::new(1);
    let server = release.serve("");
    for file in release.files() {
        expect_whole(&server, file);
        for encoding in Encoding::ALL {
            truncate(&release, file, encoding, |_| 0);
        }
    }
    for file in release.files() {
        expect_whole(&server, file);
    }
}

#[test]
fn a_compressed_copy_that_is_cut_short_is_passed_over() {
    let cuts: [fn(u64) -> u64; 3] = [|_| 0, half, |length| length - 1];
    for encoding in [Encoding::Brotli, Encoding::Gzip] {
        for cut in cuts {
            let release = Release::new(1);
            let server = release.serve("");
            for file in release.files() {
                truncate(&release, file, encoding, cut);
                expect_whole(&server, file);
            }
        }
    }
}

#[test]
fn an_edited_page_is_served_in_place_of_its_outdated_compressed_copies() {
    let release = Release::new(1);
    let server = release.serve("");
    expect_whole(&server, &release.page);
    let edited = WebFile::new("/index.html", "<html>Edited</html>");
    fs::write(release.path_on_disk(&edited, Encoding::Identity), &edited.content).unwrap();
    expect_whole(&server, &edited);
}

#[test]
fn a_download_that_has_begun_is_finished_whatever_becomes_of_its_file() {
    const MORE_THAN_SOCKETS_BUFFER: usize = 8 * 1024 * 1024;
    let release = Release::new(1);
    let wasm = WebFile::hashed_wasm(vec![1; MORE_THAN_SOCKETS_BUFFER]);
    release.install(&wasm);
    let server = release.serve("");
    let mut stream = send_request(server.address, &format!("GET {}", wasm.path), "Connection: close\r\n");
    let mut response = Response::read_head(&mut stream);
    truncate(&release, &wasm, Encoding::Identity, half);
    stream.read_to_end(&mut response.body).unwrap();
    assert!(response.body == wasm.content, "{} bytes came", response.body.len());
}

#[test]
fn a_new_page_with_the_old_length_and_modification_time_is_seen_to_be_new() {
    /// More than the coarsest step of the clock with which Linux stamps files.
    const FILE_CLOCK_TICK: Duration = Duration::from_millis(20);
    let release = Release::new(1);
    let backdate = || {
        let page = File::open(release.path_on_disk(&release.page, Encoding::Identity)).unwrap();
        page.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    backdate();
    let server = release.serve("");
    let condition = format!("If-None-Match: {}\r\n", server.get("/").header("etag").unwrap());
    let next = Release::new(2);
    thread::sleep(FILE_CLOCK_TICK);
    release.install(&next.page);
    backdate();
    assert_eq!(request(server.address, "GET /", &condition).body, next.page.content);
}

#[test]
fn the_manuals_upgrade_replaces_each_file_in_one_step_and_keeps_the_old_assets() {
    let old = Release::new(1);
    let new = Release::new(2);
    fs::write(new.folder.path().join("powderline-signalling"), "the new program").unwrap();
    let host = tempfile::tempdir().unwrap();
    fs::create_dir(host.path().join("opt")).unwrap();
    symlink(old.folder.path(), host.path().join("opt/powderline")).unwrap();
    succeed(Command::new("cp").arg("-r").arg(new.folder.path()).arg(host.path().join("powderline")));
    let server = old.serve("");
    let mut old_page = File::open(old.path_on_disk(&old.page, Encoding::Identity)).unwrap();

    let manual = fs::read_to_string(MANUAL).unwrap();
    let (_, section) = manual.split_once("## The page in a folder").unwrap();
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    let script = format!("umask 077\n{}", recipe.replace("/opt/", "opt/").replace("systemctl", ": systemctl"));
    succeed(Command::new("sh").args(["-ec", &script]).current_dir(&host));

    for file in new.files().into_iter().chain([&old.wasm]) {
        expect_whole(&server, file);
    }
    let mut read_meanwhile = Vec::new();
    old_page.read_to_end(&mut read_meanwhile).unwrap();
    assert!(read_meanwhile == old.page.content, "the page was overwritten under its reader");
    let mode = old.path_on_disk(&new.wasm, Encoding::Identity).metadata().unwrap().permissions().mode();
    assert_ne!(mode & 0o004, 0, "the service's user cannot read the new assets");
    assert_eq!(fs::read_to_string(old.folder.path().join("powderline-signalling")).unwrap(), "the new program");
}

/// Whichever encoding a client asks for, it gets all of the file: in that encoding, or uncompressed.
#[track_caller]
fn expect_whole(server: &ServerProcess, file: &WebFile) {
    let WebFile { path, content } = file;
    for asked in Encoding::ALL {
        let accept = format!("Accept-Encoding: {}\r\n", asked.name());
        let response = request(server.address, &format!("GET {path}"), &accept);
        let sent = if response.header("content-encoding").is_some() { asked } else { Encoding::Identity };
        assert_eq!(response.status, 200, "{path}");
        assert!(response.body == sent.encode(content), "{path} came as {} bytes of {sent:?}", response.body.len());
    }
}

/// Leaves a file as an unfinished `cp` does. `cut` gives its new length from its old one.
fn truncate(release: &Release, file: &WebFile, encoding: Encoding, cut: fn(u64) -> u64) {
    let file = File::options().write(true).open(release.path_on_disk(file, encoding)).unwrap();
    file.set_len(cut(file.metadata().unwrap().len())).unwrap();
}

fn half(length: u64) -> u64 {
    length / 2
}
