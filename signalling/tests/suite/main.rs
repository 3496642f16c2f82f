//! The server's tests. They run the real program, and talk to it over loopback or in a network namespace.
//!
//! They need Linux, `unshare`, `ip`, `nginx`, `turnserver`, `promtool`, `openssl` and `curl`.

mod addresses;
mod deploy;
mod faults;
mod ice;
mod lifecycle;
mod matchbox;
mod namespace;
mod nginx;
mod observing;
mod rig;
mod rooms;
mod seats;
mod timeouts;
mod traffic;
mod web;
