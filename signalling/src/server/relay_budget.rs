//! Holds the signals of all clients together to `--relay-rate`.
//!
//! Every byte comes out of one token bucket, so no number of connections or addresses can pass more. The last part
//! of the bucket is for clients that have sent little lately. A WebRTC handshake is small and a relayed race is not,
//! so friends can still meet while races are being dropped. The time is passed in.

use super::limits::{BURST_SECONDS, Limits};
use std::time::Instant;

/// The part of the bucket that only light senders may use.
const RESERVED_SHARE: f64 = 0.5;
/// A client is a light sender up to this many recent bytes: an offer of 2 KB to each of 31 peers.
const LIGHT_SENDER_BYTES: f64 = 64.0 * 1024.0;
/// The time constant with which a client's bytes stop being recent.
const RECENT_SECONDS: f64 = 10.0;

/// The token bucket of the whole server.
pub struct RelayBudget {
    bytes_per_second: f64,
    capacity_bytes: f64,
    available_bytes: f64,
    refilled_at: Instant,
}

/// How much one client has tried to signal lately, as an exponentially decaying sum.
pub struct RecentUsage {
    bytes: f64,
    updated_at: Instant,
}

impl RelayBudget {
    pub fn new(limits: &Limits, now: Instant) -> Self {
        let bytes_per_second = f64::from(limits.relay_rate.get());
        let capacity_bytes = bytes_per_second * f64::from(BURST_SECONDS.get());
        Self { bytes_per_second, capacity_bytes, available_bytes: capacity_bytes, refilled_at: now }
    }

    /// Takes a signal's bytes from the budget, and tells whether the signal may pass.
    pub fn try_spend(&mut self, bytes: usize, sender: &mut RecentUsage, now: Instant) -> bool {
        let bytes = bytes as f64;
        self.refill(now);
        // Dropped signals count too, or a heavy sender would turn light by being dropped.
        sender.add(bytes, now);

        let only_reserve_left = self.available_bytes < self.capacity_bytes * RESERVED_SHARE;
        let is_heavy_sender = sender.bytes > LIGHT_SENDER_BYTES;
        if bytes > self.available_bytes || (only_reserve_left && is_heavy_sender) {
            return false;
        }
        self.available_bytes -= bytes;
        true
    }

    fn refill(&mut self, now: Instant) {
        let earned_bytes = (now - self.refilled_at).as_secs_f64() * self.bytes_per_second;
        self.available_bytes = (self.available_bytes + earned_bytes).min(self.capacity_bytes);
        self.refilled_at = now;
    }
}

impl RecentUsage {
    pub fn new(now: Instant) -> Self {
        Self { bytes: 0.0, updated_at: now }
    }

    fn add(&mut self, bytes: f64, now: Instant) {
        let decay = (-(now - self.updated_at).as_secs_f64() / RECENT_SECONDS).exp();
        self.bytes = self.bytes * decay + bytes;
        self.updated_at = now;
    }
}
