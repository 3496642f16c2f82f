//! What the tests and the load tool drive the server with.

pub mod client;
pub mod http;
pub mod namespace;
pub mod process;
pub mod release;

use std::io::{self, ErrorKind};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// The operator's manual, which some tests hold to what the server does.
pub const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/hosting.md");
/// How long anything that should happen may take. It is generous, because no test measures speed.
pub const TIMEOUT: Duration = Duration::from_secs(15);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Repeats an interrupted call. Linux does not restart one on a socket with a timeout, and the end of any test's
/// child process can interrupt it.
pub fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// Waits until `holds`, and fails the test if that never comes.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        sleep(POLL_INTERVAL);
    }
}
