//! Lets work gather when the server is busy, as a network card holds back its interrupts.
//!
//! Most of a signal's cost is the kernel's: waking us, one read, one write. Messages come in clusters (an offer
//! and its candidates, a newcomer's offers to a whole room), and a cluster taken whole pays much of that only once.

use parking_lot::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// With no more clients than a race has riders, processor time is of no concern, and nothing is held back.
const FEW_CLIENTS: usize = crate::protocol::ROOM_SIZE / 2;

/// Keeps a least time between two polls of the server's sockets.
pub struct PollThrottle {
    interval: Duration,
    last_poll_at: Mutex<Instant>,
}

impl PollThrottle {
    pub fn new(interval: Duration) -> Self {
        Self { interval, last_poll_at: Mutex::new(Instant::now()) }
    }

    /// Call when there is nothing left to do, before polling for more. After a quiet spell, or a turn that
    /// was long anyway, it returns at once: so it adds nothing to a lone message, and takes nothing from the peak.
    pub fn wait(&self, clients: usize) {
        let mut last_poll_at = self.last_poll_at.lock();
        if clients > FEW_CLIENTS {
            sleep(self.interval.saturating_sub(last_poll_at.elapsed()));
        }
        *last_poll_at = Instant::now();
    }
}
