//! `--domain`: HTTPS with a certificate that the server gets and renews by ACME.

mod acme;
mod acme_client;
mod certificates;
mod crypto;
mod redirect;
mod renewal;
mod state_folder;

use super::public_address::{Domain, PublicUrl};
use super::settings::Settings;
use super::transport::Transport;
use super::{ServerState, http, listeners};
use anyhow::Result;
use certificates::{ACME_PROTOCOL, Certificates};
use renewal::Renewal;
use rustls::ServerConfig;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tracing::warn;

const HTTP_PORT: u16 = 80;
const HTTP_PROTOCOL: &[u8] = b"http/1.1";
/// The most that waits, encrypted, for one client: one record of the largest size.
const SEND_BUFFER_BYTES: usize = 16 * 1024;

/// All that a server with a domain has beside the others, ready to [`start`](Self::start).
pub struct Https {
    public_url: PublicUrl,
    certificates: Arc<Certificates>,
    renewal: Renewal,
    redirect_listener: Option<std::net::TcpListener>,
}

/// The server's side of TLS. A connection keeps the keys of its handshake, so a new certificate disturbs nobody.
#[derive(Clone)]
pub struct Tls(TlsAcceptor);

impl Https {
    /// Takes up the stored certificate and the plain port, for a server that listens at `address`. It asks nobody yet.
    pub fn prepare(domain: &Domain, address: SocketAddr, settings: &Settings) -> Result<Self> {
        let listen = |address| listeners::listen("--redirect-listen", address);
        let redirect_listener = match settings.redirect_listen {
            Some(named) => Some(listen(named)?),
            None => listen(SocketAddr::new(address.ip(), HTTP_PORT))
                .inspect_err(|error| warn!("plain HTTP will not be sent on to HTTPS: {error:#}"))
                .ok(),
        };
        let certificates = Arc::new(Certificates::default());
        Ok(Self {
            public_url: settings.public_url.clone().unwrap_or_else(|| PublicUrl::of_domain(domain, address.port())),
            renewal: Renewal::prepare(domain, settings, certificates.clone())?,
            certificates,
            redirect_listener,
        })
    }

    pub fn public_url(&self) -> PublicUrl {
        self.public_url.clone()
    }

    /// Adds the renewal and the redirects to `tasks`.
    pub fn start(self, tasks: &mut JoinSet<()>, state: &Arc<ServerState>) -> Result<Tls> {
        tasks.spawn(self.renewal.run(self.redirect_listener.is_some(), state.clone()));
        if let Some(listener) = self.redirect_listener {
            let routes = redirect::routes(self.certificates.clone(), self.public_url);
            tasks.spawn(http::serve(TcpListener::from_std(listener)?, None, routes, state.clone()));
        }
        let mut config = ServerConfig::builder_with_provider(crypto::provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(self.certificates);
        config.alpn_protocols = vec![HTTP_PROTOCOL.into(), ACME_PROTOCOL.into()];
        Ok(Tls(Arc::new(config).into()))
    }
}

impl Tls {
    /// `None` if the handshake fails, or if it was the authority's check, which asks for nothing more.
    pub async fn accept(&self, stream: TcpStream) -> Option<Transport> {
        let accepting = self.0.accept_with(stream, |tls| tls.set_buffer_limit(Some(SEND_BUFFER_BYTES)));
        let stream = accepting.await.ok()?;
        let is_check = stream.get_ref().1.alpn_protocol() == Some(ACME_PROTOCOL);
        (!is_check).then(|| Transport::Tls(Box::new(stream)))
    }
}
