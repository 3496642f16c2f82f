//! What the tests and the load tool drive the server with.

pub mod client;
pub mod program;

use std::io::{self, ErrorKind};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long anything that should happen may take. It is generous, because no test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(15);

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
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        sleep(Duration::from_millis(10));
    }
}
