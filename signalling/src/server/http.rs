//! Accepts TCP connections, bounds how many speak HTTP and for how long, and routes their requests.

use super::admission::Pass;
use super::limits::seconds;
use super::wire::{Hold, Wire};
use super::{Shared, addresses, door, metrics, web};
use axum::Router;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::warn;

/// Connections that speak HTTP at one time. Any more wait in the kernel's backlog.
const MOST_VISITS: usize = 4096;
/// The largest request head, and the most that is buffered of a response.
const BUFFER: usize = 32 * 1024;
/// The pause after running out of files or memory, during which some connection may end.
const RESPITE: Duration = Duration::from_millis(250);

/// A connection for as long as it speaks HTTP. Each of its requests carries it as an extension.
pub struct Visit {
    pub peer: IpAddr,
    pub hold: Hold,
    last_request: Mutex<Instant>,
    _slot: OwnedSemaphorePermit,
    /// A trusted proxy needs none, since it speaks for many.
    _pass: Option<Pass>,
}

pub async fn serve(listener: TcpListener, web: Option<web::Folder>, shared: Arc<Shared>) {
    let routes = Router::new()
        .route(&format!("{}{{code}}", door::PREFIX), get(door::knock))
        .route("/healthz", get("ok\n"))
        .route("/metrics", get(metrics::report))
        .fallback_service(web::routes(web))
        .with_state(shared.clone());
    let slots = Arc::new(Semaphore::new(MOST_VISITS));
    loop {
        let slot = slots.clone().acquire_owned().await.expect("the semaphore is never closed");
        let (stream, peer) = accept(&listener, &shared).await;
        let pass = if addresses::is_proxy(peer, &shared.settings.trusted_proxy) {
            None
        } else if let Some(pass) = shared.admission.admit_visitor(peer.into()) {
            Some(pass)
        } else {
            shared.metrics.http_refusals.inc();
            continue;
        };
        let visit =
            Visit { peer, hold: Hold::default(), last_request: Mutex::new(Instant::now()), _slot: slot, _pass: pass };
        tokio::spawn(converse(stream, Arc::new(visit), routes.clone(), shared.clone()));
    }
}

async fn accept(listener: &TcpListener, shared: &Shared) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip()),
            // The client gave up while it waited.
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(error) => {
                shared.metrics.accept_errors.inc();
                warn!(%error, "cannot accept a connection");
                sleep(RESPITE).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, visit: Arc<Visit>, routes: Router, shared: Arc<Shared>) {
    let limits = &shared.settings.limits;
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|mut request| {
        shared.metrics.http_requests.inc();
        *visit.last_request.lock() = Instant::now();
        request.extensions_mut().insert(visit.clone());
        routes.call(request)
    });
    let mut conversation = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(seconds(limits.request_timeout))
            .max_buf_size(BUFFER)
            .serve_connection(TokioIo::new(Wire::new(stream, visit.hold.clone())), service)
            .with_upgrades()
    );

    // hyper times only the request's head, so a client that never reads its response is ours to end.
    let deadline = || *visit.last_request.lock() + seconds(limits.download_timeout);
    while timeout_at(deadline(), conversation.as_mut()).await.is_err() && Instant::now() < deadline() {}
}
