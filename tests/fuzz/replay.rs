//! The fuzzer's bytes as a file and as a link, and as edits to a real replay's body under a good
//! checksum. Whatever is accepted must be safe to check and to show.

#![no_main]

use powderline_sim::Look;
use powderline_sim::replay::{Playback, Replay, ReplayCheck};
use std::sync::LazyLock;

/// A real replay in each format: its version, and its inflated body.
static BODIES: LazyLock<[(u8, Vec<u8>); 2]> = LazyLock::new(|| {
    let files: [&[u8]; 2] = [
        include_bytes!("../samples/format-1/own-course.powder"),
        include_bytes!("../samples/format-2/own-course.powder"),
    ];
    files.map(|file| (file[4], miniz_oxide::inflate::decompress_to_vec(&file[9..file.len() - 8]).unwrap()))
});

/// The file, with a good checksum, that holds `body` as format `version`.
fn seal(version: u8, body: &[u8]) -> Vec<u8> {
    let deflated = miniz_oxide::deflate::compress_to_vec(body, 0);
    let mut file = [&b"PWDR"[..], &[version], &(deflated.len() as u32).to_le_bytes(), &deflated].concat();
    file.extend(xxhash_rust::xxh64::xxh64(&file, 0).to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = (Replay::from_bytes(bytes), Replay::from_code(&text), text.parse::<Look>());

    let (version, mut body) = BODIES[bytes.len() % 2].clone();
    for &[high, low, value] in bytes.as_chunks().0 {
        let index = usize::from(u16::from_be_bytes([high, low])) % body.len();
        body[index] = value;
    }
    let Ok(replay) = Replay::from_bytes(&seal(version, &body)) else { return };
    assert!(Replay::from_bytes(&replay.to_bytes()).unwrap() == replay);
    assert!(Replay::from_code(&replay.to_code()).is_ok());
    if let Ok(mut check) = ReplayCheck::new(replay.clone()) {
        check.advance(5000);
    }
    let mut playback = Playback::new(replay);
    for tick in [900, 3, 400] {
        playback.seek(tick);
    }
});
