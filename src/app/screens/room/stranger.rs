//! Whether the stranger of a quick match is there to be raced.

use super::start_blockers::stranger_is_missing;
use crate::host::HostState;
use crate::session::RoomSession;

/// A stranger who is not there, or not looking, is waited for for this long before the queue is joined again.
const STRANGER_PATIENCE_SECONDS: f64 = 10.0;

pub struct StrangerWatch {
    /// When the player was last not waiting for the stranger, in seconds.
    waiting_since: f64,
}

impl StrangerWatch {
    pub fn new(now: &HostState) -> Self {
        Self { waiting_since: now.seconds }
    }

    /// Whether the stranger has been missing from the lobby for too long. It is asked in every frame.
    pub fn has_run_out(&mut self, session: &RoomSession, in_lobby: bool, now: &HostState) -> bool {
        let is_waiting = in_lobby && !now.hidden && stranger_is_missing(session);
        if !is_waiting {
            self.waiting_since = now.seconds;
        }
        now.seconds - self.waiting_since > STRANGER_PATIENCE_SECONDS
    }
}
