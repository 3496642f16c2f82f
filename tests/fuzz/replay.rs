//! The fuzzer's bytes as a file and as a link, and as edits to a real replay's body under a good
//! checksum. Whatever is accepted must be safe to check and to show.

#![no_main]

use powderline_sim::Look;
use powderline_sim::replay::{Playback, Replay};
use std::sync::LazyLock;

static BODY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    postcard::to_allocvec(&Replay::from_bytes(include_bytes!("../samples/replay-1.powder")).unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = (Replay::from_bytes(bytes), Replay::from_code(&text), text.parse::<Look>());

    let mut body = BODY.clone();
    for &[high, low, value] in bytes.as_chunks().0 {
        body[usize::from(u16::from_be_bytes([high, low])) % BODY.len()] = value;
    }
    let Ok(edited) = postcard::from_bytes::<Replay>(&body) else { return };
    let Ok(replay) = Replay::from_bytes(&edited.to_bytes()) else { return };
    assert!(replay == edited && Replay::from_code(&replay.to_code()).is_ok());
    if replay.inputs.ticks() < 5000 {
        let _ = replay.check();
    }
    let mut playback = Playback::new(replay);
    [900, 3, 400].into_iter().for_each(|tick| playback.seek(tick));
});
