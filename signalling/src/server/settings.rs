//! What an operator can set, each as a flag and a `POWDERLINE_*` variable. The bounds are in [`Limits`].

use super::ice_servers;
use super::limits::Limits;
use crate::protocol::DEFAULT_PORT;
use anyhow::{Context, Result, ensure};
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

/// A secret shorter than this can be found by trying candidates against one issued credential.
const MIN_SECRET_LENGTH: usize = 16;
/// Credentials come with the seat, and must still work for a friend who joins at the end of a long evening.
const DEFAULT_TURN_LIFETIME_SECONDS: NonZeroU32 = NonZeroU32::new(12 * 60 * 60).unwrap();
/// A thirtieth of one 60 Hz tick.
const DEFAULT_GATHER_MICROSECONDS: u16 = 500;

/// How to run a [`Server`](super::Server).
// No `Debug`: it would print the TURN secret.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// The address and port for HTTP over TCP and STUN over UDP; port 0 picks a free one
    #[arg(long, env = "POWDERLINE_LISTEN", value_name = "ADDR", default_value_t = Self::default().listen)]
    pub listen: SocketAddr,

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
    /// Finds what the types let through, for callers that fill in the fields as much as for flags.
    pub(super) fn check(&self) -> Result<()> {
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
