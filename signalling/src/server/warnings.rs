//! Tells the operator that a limit is being reached, without letting clients fill the log.

use crate::protocol::Refusal;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::time::{Duration, Instant};
use tracing::warn;

/// The least time between two warnings with the same text.
const REPEAT_INTERVAL: Duration = Duration::from_secs(60);

/// When each warning was last logged.
#[derive(Default)]
pub struct Warnings(Mutex<HashMap<&'static str, Instant>>);

impl Warnings {
    /// Logs `text`, unless it was logged a moment ago.
    pub fn log(&self, text: &'static str) {
        let mut last_logged = self.0.lock();
        if last_logged.get(text).is_none_or(|time| time.elapsed() >= REPEAT_INTERVAL) {
            last_logged.insert(text, Instant::now());
            warn!("{text}");
        }
    }

    /// Names the settings behind a refusal, if there are any.
    pub fn log_refusal(&self, refusal: Refusal) {
        self.log(match refusal {
            Refusal::ServerFull => "refusing clients: --max-connections is reached",
            Refusal::AddressLimit => "refusing an address: it is over --join-rate or --connections-per-address",
            Refusal::RelayFull => "dropping signals: --relay-rate is reached, so relayed races stall",
            Refusal::Flooding => "disconnecting a client: it is over --message-size, --message-rate or --byte-rate",
            Refusal::TooSlow => "disconnecting a slow reader: --queue-size or --total-queue-size is reached",
            Refusal::RoomFull | Refusal::Replaced | Refusal::BadMessage | Refusal::Restarting => return,
        });
    }
}
