//! All that screens share.

use crate::choices::TypedSeed;
use crate::host::{Capabilities, Effect, HostState};
use crate::outbox::Outbox;
use crate::selection::{GroundAndSeed, Selection};
use crate::store::Store;
use powderline_net::{CupEvent, Profile};
use powderline_ports::{Control, Device, Network, Site, TextEngine, UiInput};
use powderline_sim::Name;
use powderline_view::Quality;

pub struct Context {
    pub store: Store,
    /// It is changed through [`select`](Self::select).
    pub selection: Selection,
    pub outbox: Outbox,
    pub network: Box<dyn Network>,
    pub random: Box<dyn FnMut() -> u64>,
    pub stopwatch: Box<dyn Fn() -> f64>,
    pub text_engine: TextEngine,
    pub capabilities: Capabilities,
    pub environment: HostState,
    /// What the player last used.
    pub device: Device,
    /// The site on which rooms are made: the page's own, or the last on which a desktop has had a seat.
    pub site: Option<Site>,
    pub overrides: Overrides,
    /// Whether the player is in a room, under whatever screen is open.
    pub in_room: bool,
    /// Whether a menu has asked for the rider to be reset in the next tick.
    pub reset_rider: bool,
}

/// What a link or a flag has set for this once.
pub struct Overrides {
    /// Whether a bot rides for the player.
    pub autopilot: bool,
    pub print_results: bool,
    /// What the player is called in rooms, until they type another name.
    pub name: Option<Name>,
    /// These two are for the first room that is entered.
    pub spectate: bool,
    pub cup: Vec<CupEvent>,
    /// It stands until the player chooses another.
    pub quality: Option<Quality>,
}

impl Context {
    pub fn say(&mut self, message: impl AsRef<str>) {
        self.outbox.say(message);
    }

    /// Changes what is to be ridden next, and remembers the change.
    pub fn select(&mut self, change: impl FnOnce(&mut Selection)) {
        let before = self.selection.clone();
        change(&mut self.selection);
        self.selection.remember_changes(&before, &mut self.store.settings);
    }

    pub fn select_random_seed(&mut self) {
        let seed = TypedSeed::random((self.random)());
        self.select(|selection| selection.race.seed = seed);
    }

    /// The ground of the selection.
    pub fn selected_ground(&mut self) -> GroundAndSeed {
        if self.selection.needs_courses() && self.store.courses.all().is_empty() {
            self.load_courses();
        }
        self.selection.ground(&self.store.courses, self.environment.unix_time)
    }

    /// Whether the player, or else their system, has asked for less motion.
    pub fn reduces_motion(&self) -> bool {
        self.store.settings.reduced_motion.unwrap_or(self.environment.prefers_reduced_motion)
    }

    pub fn load_courses(&mut self) {
        self.store.courses.load(&self.store.files);
    }

    /// How the player appears to others.
    pub fn profile(&self) -> Profile {
        let settings = &self.store.settings;
        let name = self.overrides.name.as_ref().unwrap_or(&settings.name).clone();
        Profile { name, look: settings.look, autopilot: self.overrides.autopilot }
    }

    pub fn set_name(&mut self, typed: &str) -> anyhow::Result<()> {
        self.store.settings.name = typed.parse::<Name>()?;
        self.store.settings.ask_name = false;
        self.overrides.name = None;
        Ok(())
    }

    /// Whether a room should ask for a name in place of the random one. A script is never asked.
    pub fn asks_name(&self) -> bool {
        self.store.settings.ask_name && self.overrides.name.is_none() && !self.overrides.autopilot
    }

    /// Writes a line of JSON for a script, if one has asked for that.
    pub fn print_result(&mut self, report: &impl serde::Serialize) {
        if self.overrides.print_results {
            self.outbox.ask(Effect::Print(serde_json::to_string(report).expect("a report is plain data")));
        }
    }

    /// Whether one of the keys of `control` has gone down.
    pub fn is_pressed(&self, control: Control, ui_input: &UiInput) -> bool {
        ui_input.keys.iter().any(|&key| self.store.settings.keys.control(key) == Some(control))
    }

    pub fn wants_pause(&self, ui_input: &UiInput) -> bool {
        ui_input.pause || self.is_pressed(Control::Pause, ui_input)
    }

    pub fn wants_restart(&self, ui_input: &UiInput) -> bool {
        ui_input.restart || self.is_pressed(Control::Restart, ui_input)
    }

    /// A phone's browser leaves little room to ride in. It allows this only in answer to a press.
    pub fn fill_a_touch_screen(&mut self) {
        if self.device == Device::Touch && self.store.settings.fullscreen_on_touch && self.capabilities.can_fill_screen
        {
            self.outbox.ask(Effect::SetFullscreen(true));
        }
    }

    /// A desktop is served by no page, so its challenges open on the one that it last had a link from.
    pub fn remember_link_site(&mut self, site: &Site) {
        if !self.capabilities.is_bound_to_site && !site.is_local() {
            self.store.settings.site = Some(site.page().into());
        }
    }
}
