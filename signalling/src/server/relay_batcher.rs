//! Holds relayed packets back for a moment when the relay is busy, so that several go out in one write.
//!
//! A write costs the kernel a hundred times what a copy costs us, and in a race of sixteen each packet has fifteen
//! copies. The busier the relay, the longer they are held. A quiet one holds nothing back.

use super::outbox::Outbox;
use crate::relay::RelayId;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::Notify;
use tokio::time::sleep;

/// Packets are held for this long for each copy that is relayed in a second: 1 ms with three full races.
const HOLD_PER_COPY: Duration = Duration::from_nanos(100);
const LONGEST_HOLD: Duration = Duration::from_millis(30);
/// The timer's resolution. A shorter hold is no hold.
const TIMER_STEP: Duration = Duration::from_millis(1);
/// How often the relay's load is measured.
const LOAD_WINDOW: Duration = Duration::from_millis(250);

pub struct RelayBatcher {
    is_enabled: bool,
    state: Mutex<State>,
    has_work: Notify,
}

struct State {
    /// Oldest first.
    held: VecDeque<HeldOutbox>,
    hold: Duration,
    window_began_at: Instant,
    copies_in_window: u32,
}

struct HeldOutbox {
    since: Instant,
    outbox: Arc<Outbox>,
}

impl RelayBatcher {
    pub fn new(is_enabled: bool, now: Instant) -> Self {
        let state = State { held: VecDeque::new(), hold: Duration::ZERO, window_began_at: now, copies_in_window: 0 };
        Self { is_enabled, state: Mutex::new(state), has_work: Notify::new() }
    }

    /// Puts a copy of `packet` into each of `outboxes`.
    pub fn deliver<'a>(
        &self,
        sender: RelayId,
        packet: &[u8],
        outboxes: impl Iterator<Item = &'a Arc<Outbox>>,
        now: Instant,
    ) {
        let mut state = self.state.lock();
        state.measure_load(now);
        let was_idle = state.held.is_empty();
        for outbox in outboxes {
            state.copies_in_window += 1;
            if !outbox.hold(sender, packet, now) {
                continue;
            }
            if self.is_enabled && state.hold >= TIMER_STEP {
                state.held.push_back(HeldOutbox { since: now, outbox: outbox.clone() });
            } else {
                outbox.release(now);
            }
        }
        if was_idle && !state.held.is_empty() {
            self.has_work.notify_one();
        }
    }

    /// Releases each outbox when its time is up. It never returns.
    pub async fn run(&self) {
        loop {
            self.has_work.notified().await;
            while self.state.lock().release_due(Instant::now()) {
                sleep(TIMER_STEP).await;
            }
        }
    }
}

impl State {
    fn measure_load(&mut self, now: Instant) {
        let window = now.saturating_duration_since(self.window_began_at);
        if window >= LOAD_WINDOW {
            self.hold = (HOLD_PER_COPY * self.copies_in_window).div_f64(window.as_secs_f64()).min(LONGEST_HOLD);
            self.window_began_at = now;
            self.copies_in_window = 0;
        }
    }

    /// Says whether any are still held.
    fn release_due(&mut self, now: Instant) -> bool {
        while let Some(held) = self.held.pop_front_if(|held| held.since + self.hold <= now) {
            held.outbox.release(held.since);
        }
        !self.held.is_empty()
    }
}
