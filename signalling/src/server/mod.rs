//! Binds the ports, runs the server's tasks on the calling thread, and ends them in order.

mod addresses;
mod admission;
mod connection;
mod door;
mod http;
mod ice;
mod limits;
mod metrics;
mod outbox;
mod pace;
mod ports;
mod rooms;
mod settings;
mod stun;
mod traffic;
mod web;
mod wire;

pub use limits::Limits;
pub use settings::Settings;

use admission::Admission;
use anyhow::Result;
use metrics::Metrics;
use ports::Ports;
use rooms::Rooms;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::info;

/// How long clients get to read that the server is restarting. The process must be gone within 5 s.
const FAREWELL: Duration = Duration::from_secs(3);
/// How often addresses that have gone quiet are forgotten.
const SWEEP: Duration = Duration::from_secs(1);

/// A server that holds its ports, ready to [`run`](Self::run).
pub struct Server {
    ports: Ports,
    web: Option<web::Folder>,
    shared: Arc<Shared>,
    stopper: Stopper,
}

/// Ends [`Server::run`] from another thread.
#[derive(Clone)]
pub struct Stopper(Arc<Notify>);

/// What every connection can reach.
struct Shared {
    settings: Settings,
    stun_port: u16,
    admission: Arc<Admission>,
    rooms: parking_lot::Mutex<Rooms>,
    backlog: Arc<outbox::Backlog>,
    relay: traffic::Relay,
    metrics: Metrics,
}

impl Server {
    /// Checks the settings and takes the port, over TCP and UDP. An error names the setting at fault.
    ///
    /// It also raises the process's soft limit of open files, since each client is one.
    pub fn bind(settings: Settings) -> Result<Self> {
        settings.check()?;
        let capacity = settings.limits.capacity()?;
        let web = web::Folder::find(settings.web.as_deref())?;
        let ports = Ports::bind(settings.listen, settings.stun_listen)?;
        let shared = Shared {
            stun_port: ports.udp.local_addr()?.port(),
            admission: Admission::new(&settings.limits, capacity),
            rooms: Default::default(),
            backlog: outbox::Backlog::new(&settings.limits),
            relay: traffic::Relay::new(&settings.limits),
            metrics: Metrics::new(capacity),
            settings,
        };
        info!(address = %ports.address, capacity, web = ?web.as_ref().map(web::Folder::path), "listening");
        Ok(Self { ports, web, shared: Arc::new(shared), stopper: Stopper(Arc::default()) })
    }

    /// The address that it listens on, with the real port if the setting was 0.
    pub fn address(&self) -> SocketAddr {
        self.ports.address
    }

    /// The links to open, as `http://HOST:PORT/`: the one for this machine first, then those for the LAN.
    pub fn links(&self) -> Vec<String> {
        self.ports.reachable_at().iter().map(|address| format!("http://{address}/")).collect()
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves on this thread until a [`Stopper`] is used, then tells every client to come back, and returns.
    pub fn run(self) -> Result<()> {
        let admission = self.shared.admission.clone();
        let pace = pace::Pace::new(Duration::from_micros(self.shared.settings.gather.into()));
        // One thread: handing a message to another core costs more than relaying it.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(8)
            .on_thread_park(move || pace.wait(admission.clients()))
            .build()?;
        let outcome = runtime.block_on(self.serve());
        // A file read that hangs must not hold up the exit.
        runtime.shutdown_background();
        outcome
    }

    async fn serve(self) -> Result<()> {
        let Self { ports, web, shared, stopper } = self;
        let mut tasks = JoinSet::new();
        tasks.spawn(http::serve(TcpListener::from_std(ports.tcp)?, web, shared.clone()));
        let udp_state = quinn_udp::UdpSocketState::new((&ports.udp).into())?;
        tasks.spawn(stun::serve(UdpSocket::from_std(ports.udp)?, udp_state, shared.clone()));
        tasks.spawn(sweep(shared.clone()));
        tokio::select! {
            () = stopper.0.notified() => {}
            // None of them returns, so this is a panic: better to exit and be restarted than to stand deaf.
            Some(ended) = tasks.join_next() => ended?,
        }

        // The port closes first, so that whoever is told to come back cannot come back here.
        tasks.shutdown().await;
        info!(clients = shared.admission.clients(), "stopping");
        shared.rooms.lock().close();
        let everybody_gone = async {
            while shared.admission.clients() > 0 {
                sleep(Duration::from_millis(10)).await;
            }
        };
        let _ = timeout(FAREWELL, everybody_gone).await;
        Ok(())
    }
}

impl Stopper {
    /// Asks the server to stop. It may be called before [`Server::run`], which then returns at once.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

async fn sweep(shared: Arc<Shared>) {
    loop {
        sleep(SWEEP).await;
        shared.admission.forget_quiet_addresses();
    }
}
