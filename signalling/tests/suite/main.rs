//! The server's tests. They run the real program, and talk to it over loopback or in a network namespace.
//!
//! They need Linux, `unshare`, `ip`, `nginx`, `turnserver`, `promtool`, `openssl` and `curl`.

mod built_in_page;
mod connection_limits;
mod harness;
mod matchbox_clients;
mod metrics_and_logs;
mod misbehaving_clients;
mod nginx;
mod public_address;
mod rate_limits;
mod relay;
mod relay_rate;
mod rooms;
mod seats;
mod start_and_stop;
mod static_files;
mod stun_and_turn;
mod systemd_and_caddy;
mod timeouts;
mod upgrades;
