//! A signalling server inside the game, for a desktop that has no other.

use anyhow::{Context, Result};
use powderline_ports::Site;
use powderline_signalling::{Server, Settings};
use std::net::SocketAddr;

/// Starts a server that runs for as long as the game does. With no address it takes the usual port, or
/// any other if that one is in use.
pub fn host(listen: Option<SocketAddr>) -> Result<Site> {
    let bind = |listen| Server::bind(Settings { listen, ..Settings::default() });
    let usual = Settings::default().listen;
    let server = match listen {
        Some(address) => bind(address)?,
        None => bind(usual).or_else(|_| bind(SocketAddr::new(usual.ip(), 0)))?,
    };
    // The first link works only on this machine, so it is the last resort.
    let links = server.links();
    let link = links.get(1).or(links.first()).context("the server has no address")?;
    std::thread::spawn(|| {
        if let Err(error) = server.run() {
            eprintln!("error: the server has stopped: {error:#}");
        }
    });
    Ok(Site::new(link, None))
}
