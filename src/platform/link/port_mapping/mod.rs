//! Has the home router forward a port to the server inside the game, for as long as a [`PortMapping`] lives.
//!
//! Nothing here sends a packet until one is made. A thread of its own then talks to the router.

mod exit;
mod gateway;
mod lease;
mod pcp;
mod upnp;

use gateway::HomeNetwork;
use lease::{Lease, Trouble};
use std::net::{SocketAddr, SocketAddrV4};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A lease is renewed at least this often, which also mends it after the router has restarted.
const LONGEST_RENEWAL_INTERVAL: Duration = Duration::from_secs(60);
const SHORTEST_RENEWAL_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// After this many renewals in a row have failed, the router is looked for afresh.
const MAX_FAILED_RENEWALS: u32 = 3;
/// A router that has gone silent holds the game's exit up for this long at most.
const EXIT_PATIENCE: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The thread of the newest mapping. Each waits for the one before it, which may still be closing the same port.
static NEWEST_WORKER: Mutex<Option<Worker>> = Mutex::new(None);

/// A request to the router. Dropping it closes the port, and so does the program's end.
pub struct PortMapping {
    state: Arc<Mutex<MappingState>>,
    stop: Sender<()>,
}

#[derive(Clone)]
pub enum MappingState {
    Asking,
    /// The router forwards `outside` to `inside`.
    Open {
        inside: SocketAddrV4,
        outside: SocketAddrV4,
    },
    /// It has ended. This tells the player why, and what else to do.
    Failed(String),
}

struct Worker {
    thread: JoinHandle<()>,
    stop: Sender<()>,
}

impl PortMapping {
    /// Begins to ask for a way in to the server that listens at `server`.
    pub fn open(server: SocketAddr) -> Self {
        exit::before_exit(close_and_wait);
        let state = Arc::new(Mutex::new(MappingState::Asking));
        let (stop, stopped) = mpsc::channel();
        let mut newest = lock(&NEWEST_WORKER);
        let earlier = newest.take();
        let reported = state.clone();
        let thread = thread::spawn(move || {
            if let Some(earlier) = earlier {
                let _ = earlier.stop.send(());
                let _ = earlier.thread.join();
            }
            if let Err(trouble) = keep_open(server, &reported, &stopped) {
                *lock(&reported) = MappingState::Failed(trouble.advice(server.port()));
            }
        });
        *newest = Some(Worker { thread, stop: stop.clone() });
        Self { state, stop }
    }

    pub fn state(&self) -> MappingState {
        lock(&self.state).clone()
    }

    /// Waits for the router's first answer, and gives the outside address or the advice.
    pub fn wait(&self) -> Result<SocketAddrV4, String> {
        loop {
            match self.state() {
                MappingState::Asking => thread::sleep(POLL_INTERVAL),
                MappingState::Open { outside, .. } => return Ok(outside),
                MappingState::Failed(advice) => return Err(advice),
            }
        }
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        let _ = self.stop.send(());
    }
}

/// Holds a lease until it is told to stop. Each lease closes its port as it is dropped.
fn keep_open(server: SocketAddr, state: &Mutex<MappingState>, stopped: &Receiver<()>) -> Result<(), Trouble> {
    while stopped.try_recv() == Err(TryRecvError::Empty) {
        let home = HomeNetwork::find(server)?;
        let mut lease = ask(&home)?;
        let mut failed_renewals = 0;
        while failed_renewals < MAX_FAILED_RENEWALS {
            *lock(state) = MappingState::Open { inside: home.inside, outside: lease.outside() };
            // RFC 6886 has a client renew halfway through its lease.
            let usual = (lease.lifetime() / 2).clamp(SHORTEST_RENEWAL_INTERVAL, LONGEST_RENEWAL_INTERVAL);
            let interval = if failed_renewals == 0 { usual } else { usual.min(RETRY_INTERVAL) };
            if stopped.recv_timeout(interval) != Err(RecvTimeoutError::Timeout) {
                return Ok(());
            }
            failed_renewals = if lease.renew().is_ok() { 0 } else { failed_renewals + 1 };
        }
        *lock(state) = MappingState::Asking;
    }
    Ok(())
}

/// PCP goes first, since it asks the gateway alone. If neither protocol works, the more telling trouble is given.
fn ask(home: &HomeNetwork) -> Result<Box<dyn Lease>, Trouble> {
    match pcp::ask(home) {
        Ok(lease) => Ok(lease),
        Err(first) => upnp::ask(home).map_err(|second| first.max(second)),
    }
}

fn close_and_wait() {
    let began = Instant::now();
    // The lock is held throughout, so that the program's own end waits for a signal's handler, and the reverse.
    let newest = lock(&NEWEST_WORKER);
    let Some(worker) = newest.as_ref() else { return };
    let _ = worker.stop.send(());
    while !worker.thread.is_finished() && began.elapsed() < EXIT_PATIENCE {
        thread::sleep(POLL_INTERVAL);
    }
}

/// The port must still be closed after a panic elsewhere.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
