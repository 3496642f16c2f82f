//! Meters what clients send: each by itself, and all together.

use super::limits::{Limits, with_burst};
use crate::protocol::Refusal;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use std::num::NonZeroU32;

/// What a client may send before it draws on the shared [`Relay`]: offers of 8 KB to seven peers, twice.
/// A busy relay therefore never keeps friends from meeting.
const INTRODUCTIONS: usize = 128 * 1024;

/// One client's allowance.
pub struct Meter {
    messages: DefaultDirectRateLimiter,
    bytes: DefaultDirectRateLimiter,
    signalled: usize,
}

/// The allowance of the whole server.
pub struct Relay(DefaultDirectRateLimiter);

impl Meter {
    pub fn new(limits: &Limits) -> Self {
        Self {
            messages: RateLimiter::direct(with_burst(limits.message_rate)),
            bytes: RateLimiter::direct(with_burst(limits.byte_rate)),
            signalled: 0,
        }
    }

    /// Counts a message of any kind, pings included.
    pub fn receive(&mut self, bytes: usize) -> Result<(), Refusal> {
        let allowed = self.messages.check().is_ok() && spend(&self.bytes, bytes);
        allowed.then_some(()).ok_or(Refusal::Flooding)
    }

    /// Counts a signal. An exhausted relay refuses the sender, who can tell the player, and drops nothing quietly.
    pub fn signal(&mut self, bytes: usize, relay: &Relay) -> Result<(), Refusal> {
        self.signalled = self.signalled.saturating_add(bytes);
        let allowed = self.signalled <= INTRODUCTIONS || spend(&relay.0, bytes);
        allowed.then_some(()).ok_or(Refusal::ServerFull)
    }
}

impl Relay {
    pub fn new(limits: &Limits) -> Self {
        Self(RateLimiter::direct(with_burst(limits.relay_rate)))
    }
}

fn spend(allowance: &DefaultDirectRateLimiter, bytes: usize) -> bool {
    let bytes = NonZeroU32::new(bytes.try_into().unwrap_or(u32::MAX));
    bytes.is_none_or(|bytes| matches!(allowance.check_n(bytes), Ok(Ok(()))))
}
