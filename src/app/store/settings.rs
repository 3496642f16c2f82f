//! What the player has chosen.

use crate::choices::TypedSeed;
use crate::modes::Mode;
use powderline_net::GroundId;
use powderline_ports::Bindings;
use powderline_sim::{Length, Look, Name, Pilot, Rng};
use powderline_view::Quality;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: Name,
    /// Whether the name is still the random one, and a room has yet to ask for another.
    pub ask_name: bool,
    pub look: Look,
    pub mode: &'static Mode,
    /// The mountain that was last chosen or ridden.
    pub seed: Option<TypedSeed>,
    /// The ground of the modes that can be ridden on any. If it is the open slope, so is every chosen mountain.
    pub ground: GroundId,
    /// The id of the course that was last chosen among the stages.
    pub stage: Option<u64>,
    pub length: Length,
    pub bots: u8,
    pub level: Pilot,
    /// Against bots. A room has its own.
    pub close_racing: bool,
    /// `None` is automatic.
    pub quality: Option<Quality>,
    /// From 0 to [`Self::MAX_VOLUME`].
    pub music: u8,
    pub effects: u8,
    pub muted: bool,
    pub miles: bool,
    /// `None` follows the browser's preference.
    pub reduced_motion: Option<bool>,
    /// Whether a race that is begun by touch fills the screen.
    pub fullscreen_on_touch: bool,
    /// Whether friends, like strangers, are kept from learning the player's network addresses.
    pub hide_address: bool,
    pub keys: Bindings,
    /// Whether a first race has been ridden, with its hints.
    pub taught: bool,
    /// On a desktop, the page that its challenge links open: the last that a link has come from.
    pub site: Option<String>,
}

impl Settings {
    pub const MAX_VOLUME: u8 = 10;
    pub const USUAL_VOLUME: u8 = 8;

    /// A newcomer's, with a name that is made from `random`.
    pub fn new(random: u64) -> Self {
        Self {
            name: Name::random(&mut Rng::new(random)),
            ask_name: true,
            look: Look::default(),
            mode: Mode::usual(),
            seed: None,
            ground: GroundId::Mountain,
            stage: None,
            length: Length::default(),
            bots: 3,
            level: Pilot::Easy,
            close_racing: true,
            quality: None,
            music: Self::USUAL_VOLUME,
            effects: Self::USUAL_VOLUME,
            muted: false,
            miles: false,
            reduced_motion: None,
            fullscreen_on_touch: true,
            hide_address: false,
            keys: Bindings::default(),
            taught: false,
            site: None,
        }
    }
}
