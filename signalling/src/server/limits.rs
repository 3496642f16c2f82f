//! The bounds on what clients may use, with the arithmetic behind each default.

use anyhow::{Context, Result, ensure};
use governor::Quota;
use std::num::NonZeroU32;
use std::time::Duration;

/// How many seconds of a rate may be spent at once: a stalled network delivers its backlog in one piece.
pub const BURST_SECONDS: NonZeroU32 = positive(10);
/// Connections that speak HTTP at one time. Any more wait in the kernel's backlog.
pub const MAX_HTTP_CONNECTIONS: usize = 4096;
/// The default for `max_connections` where open files are no obstacle.
const DEFAULT_MAX_CONNECTIONS: u64 = 50_000;
/// Open files kept back from WebSockets, so that a full server still serves its page and says that it is full.
const SPARE_FILES: u64 = 256;
/// The rate limiter counts in whole nanoseconds per unit, so it is only coarse above this.
const MAX_RATE: u32 = 100_000_000;
/// A smaller `message_size` would not hold an SDP offer.
const MIN_MESSAGE_BYTES: u32 = 1024;

/// The bounds on what clients may use. The defaults carry a hundred full races on the relay, and a school
/// behind one address.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct Limits {
    /// The most WebSockets in all [default: 50000, or what the limit of open files allows]
    #[arg(long, env = "POWDERLINE_MAX_CONNECTIONS", value_name = "N")]
    pub max_connections: Option<NonZeroU32>,

    /// The most WebSockets from one address (for IPv6, one /64); it may hold twice as many HTTP connections
    #[arg(long, env = "POWDERLINE_CONNECTIONS_PER_ADDRESS", value_name = "N")]
    #[arg(default_value_t = DEFAULT.connections_per_address)]
    pub connections_per_address: NonZeroU32,

    /// Joins from one address; a minute's worth may come at once
    #[arg(long, env = "POWDERLINE_JOIN_RATE", value_name = "PER_MINUTE")]
    #[arg(default_value_t = DEFAULT.join_rate)]
    pub join_rate: NonZeroU32,

    /// The largest message from a client
    #[arg(long, env = "POWDERLINE_MESSAGE_SIZE", value_name = "BYTES")]
    #[arg(default_value_t = DEFAULT.message_size)]
    pub message_size: NonZeroU32,

    /// Messages from one client; ten seconds' worth may come at once
    #[arg(long, env = "POWDERLINE_MESSAGE_RATE", value_name = "PER_SECOND")]
    #[arg(default_value_t = DEFAULT.message_rate)]
    pub message_rate: NonZeroU32,

    /// Bytes from one client, counting each copy that is relayed; ten seconds' worth may come at once
    #[arg(long, env = "POWDERLINE_BYTE_RATE", value_name = "BYTES_PER_SECOND")]
    #[arg(default_value_t = DEFAULT.byte_rate)]
    pub byte_rate: NonZeroU32,

    /// Bytes relayed for all clients together; ten seconds' worth may come at once
    #[arg(long, env = "POWDERLINE_RELAY_RATE", value_name = "BYTES_PER_SECOND")]
    #[arg(default_value_t = DEFAULT.relay_rate)]
    pub relay_rate: NonZeroU32,

    /// The most that may wait for one client that is not reading
    #[arg(long, env = "POWDERLINE_QUEUE_SIZE", value_name = "BYTES")]
    #[arg(default_value_t = DEFAULT.queue_size)]
    pub queue_size: NonZeroU32,

    /// The most that may wait for all clients together before any with a backlog is dropped
    #[arg(long, env = "POWDERLINE_TOTAL_QUEUE_SIZE", value_name = "BYTES")]
    #[arg(default_value_t = DEFAULT.total_queue_size)]
    pub total_queue_size: NonZeroU32,

    /// STUN answers to one address; ten seconds' worth may come at once
    #[arg(long, env = "POWDERLINE_STUN_RATE", value_name = "PER_SECOND")]
    #[arg(default_value_t = DEFAULT.stun_rate)]
    pub stun_rate: NonZeroU32,

    /// How long a client may send nothing, not even an answer to a ping
    #[arg(long, env = "POWDERLINE_IDLE_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value_t = DEFAULT.idle_timeout)]
    pub idle_timeout: NonZeroU32,

    /// How long an HTTP client may take over a request, or stay idle between two
    #[arg(long, env = "POWDERLINE_REQUEST_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value_t = DEFAULT.request_timeout)]
    pub request_timeout: NonZeroU32,

    /// How long an HTTP client may take to read a response
    #[arg(long, env = "POWDERLINE_DOWNLOAD_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value_t = DEFAULT.download_timeout)]
    pub download_timeout: NonZeroU32,
}

const DEFAULT: Limits = Limits {
    max_connections: None,
    // A school of 200 behind one router, whose browsers each load the page over six connections.
    connections_per_address: positive(640),
    // Each of them joins, reloads, and reconnects twice within a minute.
    join_rate: positive(800),
    // An SDP offer is up to 8 KB before it is escaped.
    message_size: positive(32 * 1024),
    // A relayed racer sends 33 a second at most, and a newcomer some ten signals to each of 31 peers.
    message_rate: positive(400),
    // A relayed racer's 2.5 kB/s, copied to 31 others, is 80 kB/s.
    byte_rate: positive(128 * 1024),
    // A hundred races of sixteen at their most: 2.5 kB/s from each racer to 15 others.
    relay_rate: positive(60_000_000),
    // 25 s of such a race.
    queue_size: positive(1024 * 1024),
    total_queue_size: positive(64 * 1024 * 1024),
    // Each of the school's 200 asks once for each of 31 peers, and some ask again.
    stun_rate: positive(1000),
    idle_timeout: positive(30),
    request_timeout: positive(10),
    download_timeout: positive(300),
};

impl Default for Limits {
    fn default() -> Self {
        DEFAULT
    }
}

impl Limits {
    /// Refuses limits under which a message of the allowed size could never be delivered.
    pub(super) fn check(&self) -> Result<()> {
        for (flag, rate) in [
            ("--join-rate", self.join_rate),
            ("--message-rate", self.message_rate),
            ("--byte-rate", self.byte_rate),
            ("--relay-rate", self.relay_rate),
            ("--stun-rate", self.stun_rate),
        ] {
            ensure!(rate.get() <= MAX_RATE, "{flag} {rate} is more than {MAX_RATE}");
        }
        let size = self.message_size;
        ensure!(
            size.get() >= MIN_MESSAGE_BYTES,
            "--message-size {size} is too small for an SDP offer: give {MIN_MESSAGE_BYTES} or more"
        );
        for (flag, rate) in [("--byte-rate", self.byte_rate), ("--relay-rate", self.relay_rate)] {
            ensure!(
                rate.saturating_mul(BURST_SECONDS) >= size,
                "{flag} {rate} does not allow one message of --message-size {size} in {BURST_SECONDS} s"
            );
        }
        let queue = self.queue_size;
        let total = self.total_queue_size;
        ensure!(queue >= size, "--queue-size {queue} is less than --message-size {size}");
        ensure!(total >= queue, "--total-queue-size {total} is less than --queue-size {queue}");
        Ok(())
    }

    /// How many WebSockets to take, after raising the limit of open files as far as it goes.
    pub(super) fn capacity(&self) -> Result<usize> {
        let files = rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit of open files")?;
        let most = files - SPARE_FILES.min(files / 2);
        let wanted = self.max_connections.map_or(DEFAULT_MAX_CONNECTIONS.min(most), |count| count.get().into());
        ensure!(wanted <= most, "--max-connections {wanted} is more than the {most} that {files} open files allow");
        Ok(wanted as usize)
    }
}

/// A rate per second, with the burst that every such rate here allows.
pub fn with_burst(rate: NonZeroU32) -> Quota {
    Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS))
}

/// A setting in seconds, as a duration.
pub fn seconds(setting: NonZeroU32) -> Duration {
    Duration::from_secs(setting.get().into())
}

const fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("a limit is above zero")
}
