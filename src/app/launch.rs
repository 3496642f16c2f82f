//! What the game is started with, from the command line or from the page's address.

use super::mode::Mode;
use super::offer::Offer;
use crate::platform::link::{Invite, Site};
use crate::view::Quality;
use powderline_sim::course::CourseDesign;
use powderline_sim::{Length, Name, Pilot, Seed, SetupError};
use std::sync::Arc;

/// Each `None` leaves the player's settings, or chance, to decide.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub opening: Opening,
    pub home: Option<Site>,
    /// The page that the link which started the game names.
    pub site: Option<Site>,
    pub seed: Option<Typed>,
    pub mode: Option<Mode>,
    pub length: Option<Length>,
    /// A ground other than the mountain.
    pub course: Option<Arc<CourseDesign>>,
    pub derby: bool,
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

/// A seed, with the word that it was typed as if that is short enough to show.
#[derive(Clone, Debug)]
pub struct Typed {
    pub seed: Seed,
    pub word: Option<Name>,
}

impl std::str::FromStr for Typed {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        Ok(Self { seed: text.parse()?, word: text.parse().ok() })
    }
}

/// The first thing that the player sees.
#[derive(Clone, Debug, Default)]
pub enum Opening {
    #[default]
    Title,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line goes straight to a race"))]
    Ride,
    Room(Invite),
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page is given files once it runs"))]
    Offer(Offer),
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "the command line reports its own errors"))]
    Error(String),
}
