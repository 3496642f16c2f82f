//! When the next packet is due on one route, and how much may be spent on sending sooner.

use crate::Millis;

/// News is repeated once on the direct route, in the next frame, in case the first packet is lost.
const REPEAT_AFTER: Millis = 12;

/// The packets to one peer, or to all those on the relay.
#[derive(Default)]
pub(crate) struct SendSchedule {
    sent_at: Millis,
    sent_before_at: Millis,
    pub presence_sent_at: Millis,
}

/// A token bucket of bytes. It may go into debt, so that whatever must be sent is still counted.
pub(crate) struct UploadBudget {
    bytes_per_second: i64,
    burst_bytes: i64,
    /// In thousandths of a byte.
    credit: i64,
    refilled_at: Millis,
}

/// How much of a budget is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Credit {
    Spent,
    /// Less than half of a burst, which is kept for what matters most.
    Low,
    Ample,
}

impl SendSchedule {
    pub fn has_waited(&self, interval: Millis, now: Millis) -> bool {
        now - self.sent_at >= interval
    }

    /// Whether nothing has been sent since `news_at`.
    pub fn owes(&self, news_at: Millis) -> bool {
        self.sent_at < news_at
    }

    /// Whether one packet at most has been sent since `news_at`, and it is time for another.
    pub fn owes_repeat(&self, news_at: Millis, now: Millis) -> bool {
        self.sent_before_at < news_at && self.has_waited(REPEAT_AFTER, now)
    }

    pub fn note_sent(&mut self, now: Millis) {
        self.sent_before_at = self.sent_at;
        self.sent_at = now;
    }
}

impl UploadBudget {
    pub fn new(bytes_per_second: i64, burst_bytes: i64) -> Self {
        Self { bytes_per_second, burst_bytes, credit: burst_bytes * 1000, refilled_at: 0 }
    }

    pub fn credit(&mut self, now: Millis) -> Credit {
        let earned = (now - self.refilled_at) as i64 * self.bytes_per_second;
        let capacity = self.burst_bytes * 1000;
        self.credit = (self.credit + earned).min(capacity);
        self.refilled_at = now;
        if self.credit <= 0 {
            Credit::Spent
        } else if self.credit < capacity / 2 {
            Credit::Low
        } else {
            Credit::Ample
        }
    }

    pub fn has_credit(&mut self, now: Millis) -> bool {
        self.credit(now) != Credit::Spent
    }

    /// The debt is bounded, so that one large packet holds no news back for long.
    pub fn spend(&mut self, bytes: usize) {
        self.credit = (self.credit - bytes as i64 * 1000).max(-self.burst_bytes * 1000);
    }
}
