//! A signalling server inside the game, for a desktop that has no other, and the way in to it from the internet.

use super::port_mapping::{MappingState, PortMapping};
use super::{Signal, candidates};
use anyhow::{Context, Result, anyhow};
use powderline_ports::{InternetAccess, Site};
use powderline_signalling::{Server, Settings};
use std::cell::RefCell;
use std::net::{SocketAddr, SocketAddrV4};

thread_local! {
    /// The latest server that this game has started.
    static HOSTED: RefCell<Option<Hosted>> = const { RefCell::new(None) };
}

struct Hosted {
    site: Site,
    address: SocketAddr,
    /// One that was asked for before any room was entered. The first visit takes it over.
    early_mapping: Option<PortMapping>,
}

/// The game's own server, as one visit to a room on it holds it. The port closes when this is dropped.
pub(super) struct OwnServer {
    address: SocketAddr,
    mapping: Option<PortMapping>,
}

/// Starts a server that runs for as long as the game does. With no address it takes the usual port, or
/// any other if that one is in use.
pub fn host(listen: Option<SocketAddr>) -> Result<Site> {
    let bind = |listen| Server::bind(Settings { listen, is_inside_game: true, ..Settings::default() });
    let usual = Settings::default().listen;
    let server = match listen {
        Some(address) => bind(address)?,
        None => bind(usual).or_else(|_| bind(SocketAddr::new(usual.ip(), 0)))?,
    };
    // The first link works only on this machine, so it is the last resort.
    let links = server.links();
    let site = Site::new(links.get(1).or(links.first()).context("the server has no address")?, None);
    HOSTED.set(Some(Hosted { site: site.clone(), address: server.address(), early_mapping: None }));
    std::thread::spawn(|| {
        if let Err(error) = server.run() {
            eprintln!("error: the server has stopped: {error:#}");
        }
    });
    Ok(site)
}

/// Has the router open a port to the server that [`host`] has started, and gives the site as it is seen from outside.
/// The port stays open until the next visit to a room on that server ends.
pub fn open_to_internet() -> Result<Site> {
    HOSTED.with_borrow_mut(|hosted| {
        let hosted = hosted.as_mut().context("there is no server to open")?;
        let mapping = hosted.early_mapping.insert(PortMapping::open(hosted.address));
        mapping.wait().map(site_at).map_err(|advice| anyhow!(advice))
    })
}

impl OwnServer {
    /// `None` if `site` is somebody else's.
    pub fn behind(site: &Site) -> Option<Self> {
        HOSTED.with_borrow_mut(|hosted| {
            let hosted = hosted.as_mut().filter(|hosted| hosted.site == *site)?;
            Some(Self { address: hosted.address, mapping: hosted.early_mapping.take() })
        })
    }

    pub fn access(&self) -> InternetAccess {
        match self.mapping.as_ref().map(PortMapping::state) {
            None => InternetAccess::Closed,
            Some(MappingState::Asking) => InternetAccess::Asking,
            Some(MappingState::Open { outside, .. }) => InternetAccess::Open(site_at(outside)),
            Some(MappingState::Failed(advice)) => InternetAccess::Failed(advice),
        }
    }

    /// While the port is open, the outside twin of a signal that is our candidate at home.
    pub fn seen_from_outside(&self, Signal::Rtc(attempt, signal): &Signal) -> Option<Signal> {
        let MappingState::Open { inside, outside } = self.mapping.as_ref()?.state() else { return None };
        Some(Signal::Rtc(*attempt, candidates::seen_from_outside(signal, *inside.ip(), *outside.ip())?))
    }

    pub fn set_open(&mut self, open: bool) {
        self.mapping = open.then(|| PortMapping::open(self.address));
    }
}

fn site_at(address: SocketAddrV4) -> Site {
    Site::new(&format!("http://{address}/"), None)
}
