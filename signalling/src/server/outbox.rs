//! The bounded queue of what one client has yet to be sent. Pushing never waits, so a slow reader delays nobody.

use super::limits::Limits;
use crate::protocol::Refusal;
use crate::relay::{self, RelayId};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::Waker;
use std::time::Instant;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

/// The slots that an empty queue keeps: enough for a handshake, and not what a burst once needed.
const IDLE_CAPACITY: usize = 8;
/// Relayed packets that wait together share a message of up to this size.
const BUNDLE_BYTES: usize = 2048;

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
    messages: VecDeque<Queued>,
    bytes: usize,
    close_reason: Option<Refusal>,
    reader: Option<Waker>,
    /// Since when relayed packets have been waiting with the reader not woken for them.
    held_since: Option<Instant>,
}

enum Queued {
    Text(Utf8Bytes),
    Bundle(Vec<u8>),
}

impl Outbox {
    pub fn new(budget: &Arc<OutboxBudget>) -> Arc<Self> {
        Arc::new(Self { queue: Mutex::default(), budget: budget.clone() })
    }

    pub fn push(&self, message: Utf8Bytes) {
        let mut queue = self.queue.lock();
        if self.reserve(&mut queue, message.len()) {
            queue.messages.push_back(Queued::Text(message));
        }
        queue.wake_reader();
    }

    /// Queues a relayed packet, and says whether it is the first to be held. The reader is not woken for it until
    /// [`release`](Self::release) is called with the same `now`.
    pub fn hold(&self, sender: RelayId, packet: &[u8], now: Instant) -> bool {
        let mut queue = self.queue.lock();
        let bytes = relay::BUNDLE_HEADER_BYTES + packet.len();
        if !self.reserve(&mut queue, bytes) {
            queue.wake_reader();
            return false;
        }
        match queue.messages.back_mut() {
            Some(Queued::Bundle(bundle)) if bundle.len() + bytes <= BUNDLE_BYTES => {
                relay::append(bundle, sender, packet)
            }
            _ => {
                let mut bundle = Vec::with_capacity(bytes);
                relay::append(&mut bundle, sender, packet);
                queue.messages.push_back(Queued::Bundle(bundle));
            }
        }
        let is_first = queue.held_since.is_none();
        queue.held_since.get_or_insert(now);
        is_first
    }

    /// Wakes the reader for the packets that have been held `since` then, unless it has taken them meanwhile.
    pub fn release(&self, since: Instant) {
        let mut queue = self.queue.lock();
        if queue.held_since == Some(since) {
            queue.wake_reader();
        }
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

    pub fn pop(&self) -> Option<Message> {
        let mut queue = self.queue.lock();
        let message = match queue.messages.pop_front() {
            Some(Queued::Text(text)) => Message::Text(text),
            Some(Queued::Bundle(bundle)) => Message::binary(bundle),
            None => {
                queue.messages.shrink_to(IDLE_CAPACITY);
                queue.held_since = None;
                return None;
            }
        };
        queue.bytes -= message.len();
        self.budget.bytes.fetch_sub(message.len(), Relaxed);
        Some(message)
    }

    /// Counts `bytes` as queued, and says whether they may be. If too much waits already, it ends the connection
    /// instead: a client must never miss a message and carry on.
    fn reserve(&self, queue: &mut Queue, bytes: usize) -> bool {
        if queue.close_reason.is_some() {
            return false;
        }
        if !self.budget.has_room_after(queue.bytes) {
            self.budget.bytes.fetch_sub(queue.bytes, Relaxed);
            queue.messages = VecDeque::new();
            queue.bytes = 0;
            queue.close_reason = Some(Refusal::TooSlow);
            return false;
        }
        queue.bytes += bytes;
        self.budget.bytes.fetch_add(bytes, Relaxed);
        true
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
