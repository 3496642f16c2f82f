//! Runs a link's futures on a desktop, each on a thread of its own: the window's loop has no executor.

use std::panic;
use std::sync::Once;

/// matchbox gives no way to set the ICE transport policy of a desktop's connection.
pub const HAS_RELAY_ONLY_POLICY: bool = false;

pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| futures::executor::block_on(task));
}

/// Runs one matchbox socket's loop. Its connection closes when the loop is dropped.
pub fn spawn_matchbox(relay_only: bool, task: impl Future<Output = ()> + Send + 'static) {
    assert!(!relay_only, "a desktop that hides its address does without WebRTC");
    static HOOK: Once = Once::new();
    HOOK.call_once(silence_matchbox_panics);
    spawn(task);
}

/// matchbox has no error for a handshake that fails, and panics instead. That ends only the attempt's own thread, and
/// the link makes another, so it is nothing to show to a player. Every other panic is printed as before.
fn silence_matchbox_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_matchbox = panic.location().is_some_and(|location| location.file().contains("matchbox_socket"));
        let is_main_thread = std::thread::current().name() == Some("main");
        if !is_matchbox || is_main_thread {
            print(panic);
        }
    }));
}
