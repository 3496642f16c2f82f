//! What an operator can set, each as a flag and a `POWDERLINE_*` variable. The bounds are in [`Limits`].

use super::ice_servers;
use super::limits::Limits;
use super::listeners::every_address;
use super::public_address::{Domain, HTTPS_PORT, PublicUrl};
use crate::protocol::DEFAULT_PORT;
use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

/// A secret shorter than this can be found by trying candidates against one issued credential.
const MIN_SECRET_LENGTH: usize = 16;
/// Credentials come with the seat, and must still work for a friend who joins at the end of a long evening.
const DEFAULT_TURN_LIFETIME_SECONDS: NonZeroU32 = NonZeroU32::new(12 * 60 * 60).unwrap();
/// A thirtieth of one 60 Hz tick.
const DEFAULT_GATHER_MICROSECONDS: u16 = 500;
const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";

/// How to run a [`Server`](super::Server).
// No `Debug`: it would print the TURN secret.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// The address and port for HTTP over TCP and STUN over UDP; port 0 picks a free one. Without it, the variable PORT sets the port, or else --domain makes it 443
    #[arg(long, env = "POWDERLINE_LISTEN", value_name = "ADDR", default_value_t = Self::default().listen)]
    pub listen: SocketAddr,

    /// Serve HTTPS under this name, with a certificate that is got and renewed by ACME; this accepts the authority's terms
    #[arg(long, env = "POWDERLINE_DOMAIN", value_name = "NAME")]
    pub domain: Option<Domain>,

    /// Whom to ask for the certificate
    #[arg(long, env = "POWDERLINE_ACME_DIRECTORY", value_name = "URL", default_value = LETS_ENCRYPT)]
    pub acme_directory: String,

    /// Where to keep the certificate and its keys [default: powderline-signalling in this user's folder for state]
    #[arg(long, env = "POWDERLINE_STATE", value_name = "DIR")]
    pub state: Option<PathBuf>,

    /// With --domain, where plain HTTP is sent on to HTTPS [default: port 80 of --listen's address, if it is free]
    #[arg(long, env = "POWDERLINE_REDIRECT_LISTEN", value_name = "ADDR")]
    pub redirect_listen: Option<SocketAddr>,

    /// Serve /metrics here alone [default: on --listen, but nowhere with --domain or PORT]
    #[arg(long, env = "POWDERLINE_METRICS_LISTEN", value_name = "ADDR")]
    pub metrics_listen: Option<SocketAddr>,

    /// The address of the page, for link previews and redirects [default: from --domain, or else from each request]
    #[arg(long, env = "POWDERLINE_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<PublicUrl>,

    /// Whether a hosting service passes the public on to `listen`, with no configuration of ours in between.
    #[arg(skip)]
    pub is_on_hosting_service: bool,

    /// Whether it runs inside a game, to which a home router may forward one port of any number, over TCP and UDP.
    #[arg(skip)]
    pub is_inside_game: bool,

    /// A folder to serve the web game from [default: the page inside this program, or else web beside it]
    #[arg(long, env = "POWDERLINE_WEB", value_name = "DIR")]
    pub web: Option<PathBuf>,

    /// An address or network whose X-Forwarded-For header is believed; repeat it or use commas
    #[arg(long, env = "POWDERLINE_TRUSTED_PROXY", value_name = "CIDR", num_args = 1..)]
    pub trusted_proxy: Vec<String>,

    /// Where to answer STUN, so that it can be public while HTTP is behind a proxy [default: as --listen]
    #[arg(long, env = "POWDERLINE_STUN_LISTEN", value_name = "ADDR")]
    pub stun_listen: Option<SocketAddr>,

    /// Where clients find this server's STUN [default: the host that they used, and the port that it is on]
    #[arg(long, env = "POWDERLINE_STUN_ADDRESS", value_name = "HOST:PORT")]
    pub stun_address: Option<String>,

    /// A TURN server, as turn:HOST:PORT or turns:HOST:PORT; repeat it or use commas
    #[arg(long, env = "POWDERLINE_TURN_URL", value_name = "URL", num_args = 1..)]
    pub turn_url: Vec<String>,

    /// The TURN server's static-auth-secret; prefer the variable, since other users can read flags
    #[arg(long, env = "POWDERLINE_TURN_SECRET", value_name = "SECRET", hide_env_values = true)]
    pub turn_secret: Option<String>,

    /// How long TURN credentials last
    #[arg(long, env = "POWDERLINE_TURN_LIFETIME", value_name = "SECONDS")]
    #[arg(default_value_t = Self::default().turn_lifetime)]
    pub turn_lifetime: NonZeroU32,

    /// How long a busy server lets messages gather, to save processor time; 0 turns that off
    #[arg(long, env = "POWDERLINE_GATHER", value_name = "MICROSECONDS", default_value_t = Self::default().gather)]
    pub gather: u16,

    /// The bounds on what clients may use.
    #[command(flatten)]
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            domain: None,
            acme_directory: LETS_ENCRYPT.into(),
            state: None,
            redirect_listen: None,
            metrics_listen: None,
            public_url: None,
            is_on_hosting_service: false,
            is_inside_game: false,
            web: None,
            trusted_proxy: Vec::new(),
            stun_listen: None,
            stun_address: None,
            turn_url: Vec::new(),
            turn_secret: None,
            turn_lifetime: DEFAULT_TURN_LIFETIME_SECONDS,
            gather: DEFAULT_GATHER_MICROSECONDS,
            limits: Limits::default(),
        }
    }
}

impl Settings {
    /// Chooses the ports when `--listen` is not given. `service_port` is what a hosting service has put in `PORT`.
    pub fn choose_ports(&mut self, service_port: Option<u16>) {
        if let Some(port) = service_port {
            self.listen = every_address(port);
            self.is_on_hosting_service = true;
        } else if self.domain.is_some() {
            self.listen = every_address(HTTPS_PORT);
            self.stun_listen.get_or_insert(every_address(DEFAULT_PORT));
        }
    }

    /// The sender's address is no guide to who may read them: a tunnel makes everybody look local.
    pub(super) fn hides_metrics(&self) -> bool {
        self.domain.is_some() || self.is_on_hosting_service || self.is_inside_game || self.metrics_listen.is_some()
    }

    /// Finds what the types let through, for callers that fill in the fields as much as for flags.
    pub(super) fn check(&self) -> Result<()> {
        let directory = &self.acme_directory;
        let is_https = directory.parse::<Uri>().is_ok_and(|url| url.scheme_str() == Some("https"));
        ensure!(is_https, "--acme-directory {directory}: expected an address that begins with https://");
        if self.domain.is_none() {
            ensure!(directory == LETS_ENCRYPT, "--acme-directory needs --domain");
            ensure!(self.redirect_listen.is_none(), "--redirect-listen needs --domain");
        }
        if let Some(address) = &self.stun_address {
            ice_servers::check_stun_address(address).with_context(|| format!("--stun-address {address}"))?;
        }
        for url in self.turn_urls() {
            ice_servers::check_turn_url(url).with_context(|| format!("--turn-url {url}"))?;
        }
        let has_turn_url = self.turn_urls().next().is_some();
        match &self.turn_secret {
            None => ensure!(!has_turn_url, "--turn-url needs --turn-secret"),
            Some(secret) => {
                ensure!(has_turn_url, "--turn-secret needs --turn-url");
                ensure!(
                    secret.len() >= MIN_SECRET_LENGTH,
                    "--turn-secret needs {MIN_SECRET_LENGTH} characters or more"
                );
            }
        }
        self.limits.check()
    }

    pub(super) fn trusted_proxies(&self) -> impl Iterator<Item = &str> {
        list_items(&self.trusted_proxy)
    }

    pub(super) fn turn_urls(&self) -> impl Iterator<Item = &str> {
        list_items(&self.turn_url)
    }
}

/// The items of a list setting. Commas and spaces both separate them, and a shell may have split it at the spaces.
fn list_items(values: &[String]) -> impl Iterator<Item = &str> {
    values.iter().flat_map(|value| value.split(',')).flat_map(str::split_whitespace)
}
