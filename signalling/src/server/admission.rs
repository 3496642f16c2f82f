//! Counts connections, in all and by address, and decides who may have another.

use super::addresses::Subscriber;
use super::limits::Limits;
use crate::protocol::Refusal;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// The limits on connections, and who is using them.
pub struct Admission {
    capacity: usize,
    per_address: usize,
    joins: DefaultKeyedRateLimiter<Subscriber>,
    clients: Mutex<Tally>,
    visitors: Mutex<Tally>,
}

/// One counted connection. Dropping it frees the place.
pub struct Pass {
    admission: Arc<Admission>,
    subscriber: Subscriber,
    tally: fn(&Admission) -> &Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    total: usize,
    by_address: HashMap<Subscriber, usize>,
}

impl Admission {
    pub fn new(limits: &Limits, capacity: usize) -> Arc<Self> {
        Arc::new(Self {
            capacity,
            per_address: limits.connections_per_address.get() as usize,
            joins: RateLimiter::keyed(Quota::per_minute(limits.join_rate)),
            clients: Mutex::default(),
            visitors: Mutex::default(),
        })
    }

    /// A place for a WebSocket. A refused attempt counts as a join too, or a full room could be probed for free.
    pub fn admit_client(self: &Arc<Self>, subscriber: Subscriber) -> Result<Pass, Refusal> {
        self.joins.check_key(&subscriber).map_err(|_| Refusal::AddressLimit)?;
        if self.clients() >= self.capacity {
            return Err(Refusal::ServerFull);
        }
        self.issue(subscriber, self.per_address, |admission| &admission.clients).ok_or(Refusal::AddressLimit)
    }

    /// A place for an HTTP connection. A browser opens several to load one page, so there are more of these.
    pub fn admit_visitor(self: &Arc<Self>, subscriber: Subscriber) -> Option<Pass> {
        self.issue(subscriber, self.per_address.saturating_mul(2), |admission| &admission.visitors)
    }

    /// How many WebSockets are open.
    pub fn clients(&self) -> usize {
        self.clients.lock().total
    }

    /// Drops the join history of each address whose allowance has refilled.
    pub fn forget_quiet_addresses(&self) {
        self.joins.retain_recent();
    }

    fn issue(self: &Arc<Self>, subscriber: Subscriber, most: usize, tally: fn(&Self) -> &Mutex<Tally>) -> Option<Pass> {
        let mut counts = tally(self).lock();
        let held = counts.by_address.entry(subscriber).or_default();
        if *held >= most {
            return None;
        }
        *held += 1;
        counts.total += 1;
        Some(Pass { admission: self.clone(), subscriber, tally })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = (self.tally)(&self.admission).lock();
        counts.total -= 1;
        if let Entry::Occupied(mut held) = counts.by_address.entry(self.subscriber) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}
