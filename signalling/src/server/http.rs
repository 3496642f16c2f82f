//! Accepts TCP connections, bounds how many speak HTTP and for how long, and passes their requests on.

use super::ServerState;
use super::admission::ConnectionPermit;
use super::client_address::AddressKey;
use super::coalescing_stream::{CoalescingStream, WriteDeferral};
use super::https::Tls;
use super::limits::seconds;
use super::transport::Transport;
use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::future::{Either, ok};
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
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::warn;

/// The largest request head, and the most that is buffered of a response.
const BUFFER_BYTES: usize = 32 * 1024;
/// The pause after running out of files or memory, during which some connection may end.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(250);

/// A connection for as long as it speaks HTTP. Each of its requests carries it as an extension.
pub struct HttpConnection {
    pub peer: IpAddr,
    pub write_deferral: WriteDeferral,
    last_request_at: Mutex<Instant>,
    /// Counts the connection against its client's address. A trusted proxy names the client only in a request, so
    /// its connections have no permit until the first.
    permit: Mutex<Option<ConnectionPermit>>,
    _slot: OwnedSemaphorePermit,
}

/// All of the server's ports draw on one stock of connections.
pub async fn serve(listener: TcpListener, tls: Option<Tls>, routes: Router, state: Arc<ServerState>) {
    let slots = &state.http_slots;
    loop {
        if slots.available_permits() == 0 {
            state.warnings.log("every HTTP connection is in use, so new ones have to wait");
        }
        let slot = slots.clone().acquire_owned().await.expect("the semaphore is never closed");
        let (stream, peer) = accept(&listener, &state).await;
        let connection = HttpConnection::new(peer, slot);
        if state.trusted_proxies.contains(peer) || connection.try_count_against(peer.into(), &state) {
            tokio::spawn(start_connection(stream, tls.clone(), Arc::new(connection), routes.clone(), state.clone()));
        }
    }
}

async fn accept(listener: &TcpListener, state: &ServerState) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip()),
            // The client gave up while it waited.
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(error) => {
                state.metrics.accept_errors.inc();
                warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    }
}

async fn start_connection(
    stream: TcpStream,
    tls: Option<Tls>,
    connection: Arc<HttpConnection>,
    routes: Router,
    state: Arc<ServerState>,
) {
    // Nagle's algorithm would hold each second message back for the 40 ms of a delayed acknowledgement.
    let _ = stream.set_nodelay(true);
    let transport = match tls {
        None => Some(Transport::Plain(stream)),
        // Boxed, because a task is as large as its largest step.
        Some(tls) => {
            timeout(seconds(state.settings.limits.request_timeout), Box::pin(tls.accept(stream))).await.ok().flatten()
        }
    };
    if let Some(transport) = transport {
        serve_connection(transport, connection, routes, state).await;
    }
}

async fn serve_connection(stream: Transport, connection: Arc<HttpConnection>, routes: Router, state: Arc<ServerState>) {
    let limits = &state.settings.limits;
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|mut request| {
        state.metrics.http_requests.inc();
        *connection.last_request_at.lock() = Instant::now();
        if !connection.admit_request(request.headers(), &state) {
            return Either::Left(ok(too_many_connections()));
        }
        request.extensions_mut().insert(connection.clone());
        Either::Right(routes.call(request))
    });
    let stream = CoalescingStream::new(stream, connection.write_deferral.clone());
    let mut serving = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(seconds(limits.request_timeout))
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );

    // hyper times only the request's head, so a client that never reads its response is ours to end.
    let deadline = || *connection.last_request_at.lock() + seconds(limits.download_timeout);
    while Instant::now() < deadline() {
        if timeout_at(deadline(), serving.as_mut()).await.is_ok() {
            break;
        }
    }
}

/// A proxy is answered, where a client is only closed: it would take a closed connection for a failed server.
fn too_many_connections() -> Response {
    let headers = [(header::CONNECTION, "close"), (header::CACHE_CONTROL, "no-store")];
    (StatusCode::TOO_MANY_REQUESTS, headers, "Too many connections are coming from your network.\n").into_response()
}

impl HttpConnection {
    fn new(peer: IpAddr, slot: OwnedSemaphorePermit) -> Self {
        Self {
            peer,
            write_deferral: WriteDeferral::default(),
            last_request_at: Mutex::new(Instant::now()),
            permit: Mutex::new(None),
            _slot: slot,
        }
    }

    /// A proxy may use one connection for many clients in turn, so it counts against the client of each request.
    fn admit_request(&self, headers: &HeaderMap, state: &ServerState) -> bool {
        let proxies = &state.trusted_proxies;
        !proxies.contains(self.peer) || self.try_count_against(proxies.client_address(self.peer, headers), state)
    }

    /// Moves this connection to the count of `address`, and tells whether that had room for it.
    fn try_count_against(&self, address: AddressKey, state: &ServerState) -> bool {
        let mut permit = self.permit.lock();
        // The old permit goes first, since it may be one of this same address's.
        drop(permit.take());
        *permit = state.admission.admit_http(address);
        if permit.is_none() {
            state.metrics.http_refusals.inc();
            state
                .warnings
                .log("refusing HTTP to an address over --connections-per-address, or its share of a busy server");
        }
        permit.is_some()
    }
}
