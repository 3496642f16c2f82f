//! The time and the server that several players share.

use crate::host::{Host, HostSetup};
use crate::network::{MemoryNetwork, Server};
use crate::{MemoryStorage, Player};
use glam::Vec2;
use powderline_app::{Capabilities, HostState, Launch};
use powderline_net::PlayerId;
use powderline_view::ui::Viewport;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The one site that answers.
pub const SITE: &str = "https://powderline.example/";
/// When every world begins: 09:00 UTC on 2027-01-02.
pub const MORNING: u64 = 1_798_880_400;
pub const DESKTOP_SCREEN: Viewport = Viewport::new(Vec2::new(1280.0, 720.0), 1.0);
pub const PHONE_SCREEN: Viewport = Viewport::new(Vec2::new(750.0, 1334.0), 2.0);
const FRAMES_PER_SECOND: f64 = 60.0;

/// A clone is the same world.
#[derive(Clone)]
pub struct World(Rc<Shared>);

struct Shared {
    server: Rc<RefCell<Server>>,
    viewport: Viewport,
    /// `None` for a window that has been closed.
    hosts: RefCell<Vec<Option<Host>>>,
    frames: Cell<u64>,
    /// How far the calendar has been put on, in seconds.
    skipped: Cell<u64>,
    launches: Cell<u64>,
}

impl Default for World {
    fn default() -> Self {
        Self::with_screens_of(DESKTOP_SCREEN)
    }
}

impl World {
    pub fn with_screens_of(viewport: Viewport) -> Self {
        Self(Rc::new(Shared {
            server: Rc::default(),
            viewport,
            hosts: RefCell::default(),
            frames: Cell::default(),
            skipped: Cell::default(),
            launches: Cell::default(),
        }))
    }

    /// A newcomer opens the page.
    pub fn browser(&self, launch: Launch) -> Player {
        self.open(launch, &MemoryStorage::default(), Capabilities::BROWSER)
    }

    /// A newcomer starts the desktop game.
    pub fn desktop(&self, launch: Launch) -> Player {
        self.open(launch, &MemoryStorage::default(), Capabilities::DESKTOP)
    }

    /// Opens a window on files that are already there, or that another window has too.
    pub fn open(&self, launch: Launch, storage: &MemoryStorage, capabilities: Capabilities) -> Player {
        let index = self.0.hosts.borrow().len();
        let id = PlayerId(powderline_sim::Rng::new(index as u64).roll());
        let network = MemoryNetwork::new(self.0.server.clone(), id);
        self.0.hosts.borrow_mut().push(None);
        self.launch(index, launch, HostSetup { storage: storage.clone(), network, capabilities });
        Player::new(self.clone(), index)
    }

    /// Every window has this many frames, at 60 a second.
    pub fn wait_frames(&self, frames: u32) {
        for _ in 0..frames {
            self.0.frames.set(self.0.frames.get() + 1);
            for host in self.0.hosts.borrow_mut().iter_mut().flatten() {
                host.advance(self.seconds(), self.unix_time());
            }
        }
    }

    /// Time passes with no frame, as it does between a player's presses when nothing needs to be seen.
    pub fn skip_frames(&self, frames: u32) {
        self.0.frames.set(self.0.frames.get() + u64::from(frames));
    }

    /// Puts the calendar on, and nothing else.
    pub fn skip_hours(&self, hours: u64) {
        self.0.skipped.set(self.0.skipped.get() + hours * 3600);
    }

    pub(crate) fn launch(&self, index: usize, launch: Launch, setup: HostSetup) {
        self.close(index);
        let environment = HostState {
            seconds: self.seconds(),
            unix_time: self.unix_time(),
            viewport: self.0.viewport,
            hidden: false,
            fullscreen: false,
            prefers_reduced_motion: false,
        };
        self.0.launches.set(self.0.launches.get() + 1);
        let host = Host::new(launch, setup, environment, self.0.launches.get());
        self.0.hosts.borrow_mut()[index] = Some(host);
        self.wait_frames(5);
    }

    pub(crate) fn close(&self, index: usize) {
        self.0.hosts.borrow_mut()[index] = None;
    }

    pub(crate) fn with_host<T>(&self, index: usize, visit: impl FnOnce(&mut Host) -> T) -> T {
        visit(self.0.hosts.borrow_mut()[index].as_mut().expect("its window is open"))
    }

    fn seconds(&self) -> f64 {
        self.0.frames.get() as f64 / FRAMES_PER_SECOND
    }

    fn unix_time(&self) -> u64 {
        MORNING + self.0.skipped.get() + self.seconds() as u64
    }
}
