//! The bounded queue of what one client has yet to be sent. Pushing never waits, so a slow reader delays nobody.

use super::limits::Limits;
use crate::protocol::Refusal;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::Waker;
use tokio_tungstenite::tungstenite::Utf8Bytes;

/// The slots that an empty queue keeps: enough for a handshake, and not what a burst once needed.
const IDLE_CAPACITY: usize = 8;

/// Filled by the room, and emptied by the client's connection.
pub struct Outbox {
    queue: Mutex<Queue>,
    budget: Arc<OutboxBudget>,
}

/// What waits in all outboxes together, and the bounds on it.
pub struct OutboxBudget {
    bytes: AtomicUsize,
    max_total_bytes: usize,
    max_bytes_per_client: usize,
    /// What a client that keeps up may have waiting, even while others have used up the total.
    guaranteed_bytes: usize,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Utf8Bytes>,
    bytes: usize,
    close_reason: Option<Refusal>,
    reader: Option<Waker>,
}

impl Outbox {
    pub fn new(budget: &Arc<OutboxBudget>) -> Arc<Self> {
        Arc::new(Self { queue: Mutex::default(), budget: budget.clone() })
    }

    /// Queues a message. If too much waits already, it ends the connection instead: a client must never miss a
    /// message and carry on.
    pub fn push(&self, message: Utf8Bytes) {
        let mut queue = self.queue.lock();
        if queue.close_reason.is_some() {
            return;
        }
        if self.budget.has_room_after(queue.bytes) {
            queue.bytes += message.len();
            self.budget.bytes.fetch_add(message.len(), Relaxed);
            queue.messages.push_back(message);
        } else {
            self.budget.bytes.fetch_sub(queue.bytes, Relaxed);
            queue.messages = VecDeque::new();
            queue.bytes = 0;
            queue.close_reason = Some(Refusal::TooSlow);
        }
        queue.wake_reader();
    }

    /// Asks the connection to end, after what is queued. The first reason stands.
    pub fn end(&self, reason: Refusal) {
        let mut queue = self.queue.lock();
        queue.close_reason.get_or_insert(reason);
        queue.wake_reader();
    }

    /// Has `reader` woken by the next push or ending, and tells whether the connection has been ended.
    pub fn watch(&self, reader: &Waker) -> Option<Refusal> {
        let mut queue = self.queue.lock();
        match &mut queue.reader {
            Some(stored) => stored.clone_from(reader),
            None => queue.reader = Some(reader.clone()),
        }
        queue.close_reason
    }

    pub fn pop(&self) -> Option<Utf8Bytes> {
        let mut queue = self.queue.lock();
        let Some(message) = queue.messages.pop_front() else {
            queue.messages.shrink_to(IDLE_CAPACITY);
            return None;
        };
        queue.bytes -= message.len();
        self.budget.bytes.fetch_sub(message.len(), Relaxed);
        Some(message)
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.budget.bytes.fetch_sub(self.queue.get_mut().bytes, Relaxed);
    }
}

impl Queue {
    fn wake_reader(&mut self) {
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }
}

impl OutboxBudget {
    pub fn new(limits: &Limits) -> Arc<Self> {
        Arc::new(Self {
            bytes: AtomicUsize::new(0),
            max_total_bytes: limits.total_queue_size.get() as usize,
            max_bytes_per_client: limits.queue_size.get() as usize,
            guaranteed_bytes: limits.message_size.get() as usize,
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    fn has_room_after(&self, waiting: usize) -> bool {
        waiting < self.guaranteed_bytes || (waiting < self.max_bytes_per_client && self.bytes() < self.max_total_bytes)
    }
}
