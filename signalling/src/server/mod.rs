//! Binds the ports, runs the server's tasks on the calling thread, and ends them in order.

mod admission;
mod client_address;
mod coalescing_stream;
mod http;
mod https;
mod ice_servers;
mod join;
mod limits;
mod listeners;
mod metrics;
mod outbox;
mod poll_throttle;
mod public_address;
mod rate_limiter;
mod relay_batcher;
mod relay_budget;
mod rooms;
mod routes;
mod settings;
mod static_files;
mod stun;
mod transport;
mod warnings;
mod websocket;

pub use limits::Limits;
pub use public_address::{Domain, PublicUrl};
pub use settings::Settings;
pub use static_files::{PageFiles, missing_page_notice, set_built_in_page};

use admission::Admission;
use anyhow::Result;
use client_address::TrustedProxies;
use https::Https;
use limits::MAX_HTTP_CONNECTIONS;
use listeners::Listeners;
use metrics::Metrics;
use outbox::OutboxBudget;
use parking_lot::Mutex;
use poll_throttle::PollThrottle;
use rate_limiter::DisconnectedSeats;
use relay_batcher::RelayBatcher;
use relay_budget::RelayBudget;
use rooms::Rooms;
use static_files::PageSource;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::info;
use warnings::Warnings;

/// How long clients get to read that the server is restarting. The process must be gone within 5 s.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);
/// How often a server that is stopping looks whether its clients have gone.
const SHUTDOWN_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How often addresses and seats that have gone quiet are forgotten.
const CLEANUP_INTERVAL: Duration = Duration::from_secs(1);
/// The most threads that read the web folder.
const FILE_THREADS: usize = 8;

/// A server that holds its ports, ready to [`run`](Self::run).
pub struct Server {
    listeners: Listeners,
    https: Option<Https>,
    metrics_listener: Option<std::net::TcpListener>,
    web: Option<PageSource>,
    state: Arc<ServerState>,
    stopper: Stopper,
}

/// Ends [`Server::run`] from another thread.
#[derive(Clone)]
pub struct Stopper(Arc<Notify>);

/// What every connection can reach.
struct ServerState {
    settings: Settings,
    trusted_proxies: TrustedProxies,
    /// The address of the page, if the settings give it.
    public_url: Option<PublicUrl>,
    stun_port: u16,
    http_slots: Arc<Semaphore>,
    admission: Admission,
    rooms: Mutex<Rooms>,
    disconnected_seats: DisconnectedSeats,
    outbox_budget: Arc<OutboxBudget>,
    relay_budget: Mutex<RelayBudget>,
    batcher: RelayBatcher,
    metrics: Metrics,
    warnings: Warnings,
}

impl Server {
    /// Checks the settings and takes the port, over TCP and UDP. An error names the setting at fault.
    ///
    /// It also raises the process's soft limit of open files, since each client is one.
    pub fn bind(settings: Settings) -> Result<Self> {
        settings.check()?;
        let trusted_proxies = TrustedProxies::parse(settings.trusted_proxies())?;
        let capacity = settings.limits.capacity()?;
        let web = PageSource::find(settings.web.as_deref())?;
        let listeners = Listeners::bind(settings.listen, settings.stun_listen)?;
        let metrics_listener =
            settings.metrics_listen.map(|address| listeners::listen("--metrics-listen", address)).transpose()?;
        let https =
            settings.domain.as_ref().map(|domain| Https::prepare(domain, listeners.address, &settings)).transpose()?;
        let state = ServerState {
            public_url: https.as_ref().map(Https::public_url).or(settings.public_url.clone()),
            http_slots: Arc::new(Semaphore::new(MAX_HTTP_CONNECTIONS)),
            trusted_proxies,
            stun_port: listeners.udp.local_addr()?.port(),
            admission: Admission::new(&settings.limits, capacity),
            rooms: Mutex::default(),
            disconnected_seats: DisconnectedSeats::default(),
            outbox_budget: OutboxBudget::new(&settings.limits),
            relay_budget: Mutex::new(RelayBudget::new(&settings.limits, Instant::now())),
            batcher: RelayBatcher::new(settings.gather > 0, Instant::now()),
            metrics: Metrics::new(capacity),
            warnings: Warnings::default(),
            settings,
        };
        PageSource::log(web.as_ref());
        info!(address = %listeners.address, capacity, "listening");
        Ok(Self { listeners, https, metrics_listener, web, state: Arc::new(state), stopper: Stopper(Arc::default()) })
    }

    /// The address that it listens on, with the real port if the setting was 0.
    pub fn address(&self) -> SocketAddr {
        self.listeners.address
    }

    /// The links to open, as `http://HOST:PORT/`: the one for this machine first, then those for the LAN.
    /// A server that knows its public address gives only that.
    pub fn links(&self) -> Vec<String> {
        if let Some(url) = &self.state.public_url {
            return vec![url.to_string()];
        }
        self.listeners.reachable_at().iter().map(|address| format!("http://{address}/")).collect()
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves on this thread until a [`Stopper`] is used, then tells every client to come back, and returns.
    pub fn run(self) -> Result<()> {
        let state = self.state.clone();
        let throttle = PollThrottle::new(Duration::from_micros(state.settings.gather.into()));
        // One thread: handing a message to another core costs more than relaying it.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(FILE_THREADS)
            .on_thread_park(move || throttle.wait(state.admission.websocket_count()))
            .build()?;
        let outcome = runtime.block_on(self.serve());
        // A file read that hangs must not hold up the exit.
        runtime.shutdown_background();
        outcome
    }

    async fn serve(self) -> Result<()> {
        let Self { listeners, https, metrics_listener, web, state, stopper } = self;
        let mut tasks = JoinSet::new();
        let tls = https.map(|https| https.start(&mut tasks, &state)).transpose()?;
        tasks.spawn(http::serve(TcpListener::from_std(listeners.tcp)?, tls, routes::main(web, &state), state.clone()));
        if let Some(listener) = metrics_listener {
            tasks.spawn(http::serve(TcpListener::from_std(listener)?, None, routes::private(&state), state.clone()));
        }
        match quinn_udp::UdpSocketState::new((&listeners.udp).into()) {
            Ok(udp_state) => {
                tasks.spawn(stun::serve(UdpSocket::from_std(listeners.udp)?, udp_state, state.clone()));
            }
            // Wine lacks the socket options. A player can still host there, by the relay.
            Err(_) if state.settings.is_inside_game => {}
            Err(error) => return Err(error.into()),
        }
        tasks.spawn(clean_up_periodically(state.clone()));
        tasks.spawn(release_held_packets(state.clone()));
        tokio::select! {
            () = stopper.0.notified() => {}
            // None of them returns, so this is a panic: better to exit and be restarted than to stop answering.
            Some(ended) = tasks.join_next() => ended?,
        }

        // The port closes first, so that whoever is told to come back cannot come back here.
        tasks.shutdown().await;
        info!(clients = state.admission.websocket_count(), "stopping");
        state.rooms.lock().close();
        let everybody_gone = async {
            while state.admission.websocket_count() > 0 {
                sleep(SHUTDOWN_POLL_INTERVAL).await;
            }
        };
        let _ = timeout(SHUTDOWN_GRACE, everybody_gone).await;
        Ok(())
    }
}

impl Stopper {
    /// Asks the server to stop. It may be called before [`Server::run`], which then returns at once.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

async fn release_held_packets(state: Arc<ServerState>) {
    state.batcher.run().await;
}

async fn clean_up_periodically(state: Arc<ServerState>) {
    loop {
        sleep(CLEANUP_INTERVAL).await;
        state.admission.forget_quiet_addresses();
        state.disconnected_seats.forget_old();
    }
}
