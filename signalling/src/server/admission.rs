//! Admission control: counts connections, in all and by address, and decides who may have another.

use super::client_address::AddressKey;
use super::limits::{Limits, MAX_HTTP_CONNECTIONS};
use crate::protocol::Refusal;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// A browser opens several HTTP connections to load one page, so an address may hold more of those.
const HTTP_CONNECTIONS_PER_WEBSOCKET: usize = 2;
/// Once this many HTTP connections are open, the rest are kept for addresses that hold few. So neither a handful of
/// addresses nor a high `--connections-per-address` can lock everybody out.
const BUSY_HTTP_CONNECTIONS: usize = MAX_HTTP_CONNECTIONS / 2;
/// What an address may hold then: enough for a browser to load the page.
const HTTP_PER_ADDRESS_WHEN_BUSY: usize = 16;

/// The limits on connections, and who is using them.
pub struct Admission {
    max_websockets: usize,
    websockets_per_address: usize,
    http_per_address: usize,
    websockets: Arc<ConnectionCounter>,
    http_connections: Arc<ConnectionCounter>,
    joins: DefaultKeyedRateLimiter<AddressKey>,
    rejoins: DefaultKeyedRateLimiter<AddressKey>,
}

/// Which of an address's two join rates an attempt is counted against.
#[derive(Clone, Copy)]
pub enum JoinKind {
    New,
    /// The server has just disconnected this seat. A game reconnects by itself, perhaps again and again, and that
    /// must not keep its neighbours out.
    Rejoin,
}

/// One counted connection. Dropping it takes the connection off the count.
pub struct ConnectionPermit {
    counter: Arc<ConnectionCounter>,
    address: AddressKey,
}

#[derive(Default)]
struct ConnectionCounter {
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<AddressKey, usize>,
}

impl Admission {
    pub fn new(limits: &Limits, max_websockets: usize) -> Self {
        let websockets_per_address = limits.connections_per_address.get() as usize;
        Self {
            max_websockets,
            websockets_per_address,
            http_per_address: websockets_per_address.saturating_mul(HTTP_CONNECTIONS_PER_WEBSOCKET),
            websockets: Arc::default(),
            http_connections: Arc::default(),
            joins: RateLimiter::keyed(Quota::per_minute(limits.join_rate)),
            rejoins: RateLimiter::keyed(Quota::per_minute(limits.join_rate)),
        }
    }

    /// A refused attempt counts as a join too, or a full room could be probed for free.
    pub fn admit_websocket(&self, address: AddressKey, kind: JoinKind) -> Result<ConnectionPermit, Refusal> {
        let join_rate = match kind {
            JoinKind::New => &self.joins,
            JoinKind::Rejoin => &self.rejoins,
        };
        join_rate.check_key(&address).map_err(|_| Refusal::AddressLimit)?;
        if self.websocket_count() >= self.max_websockets {
            return Err(Refusal::ServerFull);
        }
        self.websockets.try_add(address, self.websockets_per_address).ok_or(Refusal::AddressLimit)
    }

    pub fn admit_http(&self, address: AddressKey) -> Option<ConnectionPermit> {
        let mut max_per_address = self.http_per_address;
        if self.http_connections.total() >= BUSY_HTTP_CONNECTIONS {
            max_per_address = max_per_address.min(HTTP_PER_ADDRESS_WHEN_BUSY);
        }
        self.http_connections.try_add(address, max_per_address)
    }

    pub fn websocket_count(&self) -> usize {
        self.websockets.total()
    }

    /// Drops the join history of each address whose allowance has refilled.
    pub fn forget_quiet_addresses(&self) {
        self.joins.retain_recent();
        self.rejoins.retain_recent();
    }
}

impl ConnectionCounter {
    fn total(&self) -> usize {
        self.counts.lock().total
    }

    fn try_add(self: &Arc<Self>, address: AddressKey, max_per_address: usize) -> Option<ConnectionPermit> {
        let mut counts = self.counts.lock();
        let held = counts.by_address.entry(address).or_default();
        if *held >= max_per_address {
            return None;
        }
        *held += 1;
        counts.total += 1;
        Some(ConnectionPermit { counter: self.clone(), address })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.counter.counts.lock();
        counts.total -= 1;
        if let Entry::Occupied(mut held) = counts.by_address.entry(self.address) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}
