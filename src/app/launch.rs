//! What the game is started with, from the command line or from the page's address.

use crate::platform::link::{Home, Invite};
use crate::view::Quality;
use powderline_sim::{Length, Pilot, Seed};

/// Each `None` leaves the player's settings, or chance, to decide.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub opening: Opening,
    pub home: Option<Home>,
    pub seed: Option<Seed>,
    pub length: Option<Length>,
    pub bots: Option<u8>,
    pub level: Option<Pilot>,
    pub quality: Option<Quality>,
    pub autopilot: bool,
    pub size: Option<(u16, u16)>,
    /// Whether to draw as fast as possible, rather than once for each refresh of the screen.
    pub uncapped: bool,
    /// Whether to print the result of each online race as JSON.
    pub print_results: bool,
}

/// The first thing that the player sees.
#[derive(Clone, Debug, Default)]
pub enum Opening {
    #[default]
    Title,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line goes straight to a race"))]
    Ride,
    Room(Invite),
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "the command line reports its own errors"))]
    Error(String),
}
