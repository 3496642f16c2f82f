//! What the game is started with, from the command line or from the page's address.

use crate::choices::TypedSeed;
use crate::document::Document;
use crate::modes::Mode;
use powderline_net::CupEvent;
use powderline_ports::{Invite, Site};
use powderline_sim::{GroundSpec, Length, Name, Pilot};
use powderline_view::Quality;

/// Each `None` leaves the player's settings to decide. Nothing here is stored unless the player changes it.
#[derive(Debug, Default)]
pub struct Launch {
    pub first_screen: FirstScreen,
    /// The site on which rooms are made, if one is known.
    pub site: Option<Site>,
    pub mode: Option<&'static Mode>,
    pub seed: Option<TypedSeed>,
    /// Only its kind counts, and its course if it has one. The mountain's length is `length`.
    pub ground: Option<GroundSpec>,
    pub length: Option<Length>,
    pub bots: Option<u8>,
    pub level: Option<Pilot>,
    pub quality: Option<Quality>,
    /// Whether a bot rides for the player.
    pub autopilot: bool,
    /// Whether to print the result of each online race as JSON.
    pub print_results: bool,
    /// What the player is called in rooms.
    pub name: Option<Name>,
    /// Whether to enter the first room as a spectator.
    pub spectate: bool,
    /// The events of a cup to begin there, if nobody else was in it.
    pub cup: Vec<CupEvent>,
}

/// The first thing that the player sees.
#[derive(Debug, Default)]
pub enum FirstScreen {
    #[default]
    Title,
    Ride,
    Room(Invite),
    Document(Document),
    Error(String),
}
