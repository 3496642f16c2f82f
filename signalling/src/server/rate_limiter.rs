//! Limits how fast one client may send, in a way that reconnecting to its seat does not reset.

use super::limits::{BURST_SECONDS, Limits, seconds, with_burst};
use crate::protocol::{PeerId, Refusal};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::time::Instant;

/// One client's allowance of messages and of bytes.
pub struct ClientRateLimiter {
    messages: DefaultDirectRateLimiter,
    bytes: DefaultDirectRateLimiter,
}

/// The seats that the server has lately disconnected over a limit, each with what was left of its allowance.
#[derive(Default)]
pub struct DisconnectedSeats(Mutex<HashMap<PeerId, DisconnectedSeat>>);

struct DisconnectedSeat {
    rate_limiter: ClientRateLimiter,
    disconnected_at: Instant,
}

impl ClientRateLimiter {
    pub fn new(limits: &Limits) -> Self {
        Self {
            messages: RateLimiter::direct(with_burst(limits.message_rate)),
            bytes: RateLimiter::direct(with_burst(limits.byte_rate)),
        }
    }

    /// Counts a message of any kind, pings included.
    pub fn count_message(&self, bytes: usize) -> Result<(), Refusal> {
        self.messages.check().map_err(|_| Refusal::Flooding)?;
        self.count_bytes(bytes)
    }

    pub fn count_bytes(&self, bytes: usize) -> Result<(), Refusal> {
        match NonZeroU32::new(bytes.try_into().unwrap_or(u32::MAX)).map(|bytes| self.bytes.check_n(bytes)) {
            None | Some(Ok(Ok(()))) => Ok(()),
            Some(_) => Err(Refusal::Flooding),
        }
    }
}

impl DisconnectedSeats {
    pub fn insert(&self, id: PeerId, rate_limiter: ClientRateLimiter) {
        self.0.lock().insert(id, DisconnectedSeat { rate_limiter, disconnected_at: Instant::now() });
    }

    pub fn contains(&self, id: PeerId) -> bool {
        self.0.lock().contains_key(&id)
    }

    /// The allowance with which a returning seat carries on.
    pub fn take(&self, id: PeerId) -> Option<ClientRateLimiter> {
        self.0.lock().remove(&id).map(|seat| seat.rate_limiter)
    }

    /// Drops the seats whose allowance has refilled, since a new one would be no different.
    pub fn forget_old(&self) {
        self.0.lock().retain(|_, seat| seat.disconnected_at.elapsed() < seconds(BURST_SECONDS));
    }
}
