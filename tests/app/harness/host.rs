//! One window: it runs the app, and carries out its effects as a browser or a desktop would.

use crate::network::MemoryNetwork;
use crate::{MemoryStorage, SITE};
use powderline_app::{App, AppEvent, Capabilities, Effect, HostState, Launch, Services};
use powderline_ports::{Device, Glyph, OpenedFile, Site, TextEngine};
use powderline_sim::{Input, Rng};
use std::cell::Cell;
use std::collections::VecDeque;

/// The stopwatch moves on by this each time that it is looked at, so that no test depends on the machine's speed.
const SECONDS_PER_LOOK: f64 = 0.0005;

pub struct Host {
    pub app: App,
    pub setup: HostSetup,
    pub environment: HostState,
    pub device: Device,
    /// What the rider holds at each tick.
    pub input: Input,
    /// What is held in each of the next ticks, ahead of `input`.
    pub script: VecDeque<Input>,
    pub clipboard_works: bool,
    pub clipboard: Option<String>,
    /// The name and the bytes of each file that it has been given to keep.
    pub downloads: Vec<(String, Vec<u8>)>,
    pub address_room: Option<String>,
    pub guards_leaving: bool,
    /// Every effect, but for clicks and what is done to the controls.
    pub effects: Vec<Effect>,
}

/// What outlasts a reload.
#[derive(Clone)]
pub struct HostSetup {
    pub storage: MemoryStorage,
    pub network: MemoryNetwork,
    pub capabilities: Capabilities,
}

impl Host {
    pub fn new(mut launch: Launch, setup: HostSetup, environment: HostState, seed: u64) -> Self {
        if setup.capabilities.is_bound_to_site {
            launch.site = Some(Site::new(SITE, None));
        }
        let mut rng = Rng::new(seed);
        let looks = Cell::new(0_u64);
        let services = Services {
            storage: Box::new(setup.storage.clone()),
            network: Box::new(setup.network.clone()),
            random: Box::new(move || rng.roll()),
            stopwatch: Box::new(move || looks.replace(looks.get() + 1) as f64 * SECONDS_PER_LOOK),
            text_engine: TextEngine { measure: |text| text.chars().count() as f32, draw: |_, _| Glyph::default() },
            capabilities: setup.capabilities,
        };
        Self {
            app: App::new(launch, services, environment),
            setup,
            environment,
            device: Device::Keyboard,
            input: Input::NONE,
            script: VecDeque::new(),
            clipboard_works: true,
            clipboard: None,
            downloads: Vec::new(),
            address_room: None,
            guards_leaving: false,
            effects: Vec::new(),
        }
    }

    pub fn advance(&mut self, seconds: f64, unix_time: u64) {
        self.environment = HostState { seconds, unix_time, ..self.environment };
        // A hidden page gets no frames, and is kept going only in a room.
        if !self.environment.hidden || self.app.is_in_room() {
            let effects = self.app.advance(self.environment, &mut |_| self.script.pop_front().unwrap_or(self.input));
            self.carry_out(effects);
        }
    }

    pub fn send(&mut self, event: AppEvent) {
        let effects = self.app.handle(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if matches!(effect, Effect::PlayClick | Effect::ReleaseControls | Effect::ForgetTaps) {
                continue;
            }
            self.effects.push(effect.clone());
            match effect {
                Effect::Copy { text, .. } => {
                    self.clipboard = Some(text).filter(|_| self.clipboard_works);
                    self.send(AppEvent::Copied(self.clipboard_works));
                }
                Effect::SaveFile { name, bytes } => {
                    self.downloads.push((name, bytes));
                    self.send(AppEvent::FileSaved(Ok("your downloads".into())));
                }
                Effect::SavePicture { .. } => self.send(AppEvent::FileSaved(Ok("your downloads".into()))),
                Effect::OpenPathOrLink(typed) => self.send(AppEvent::FileOpened(Ok(OpenedFile::typed(&typed)))),
                Effect::ShowRoom(code) => self.address_room = code,
                Effect::GuardLeaving(on) => self.guards_leaving = on,
                Effect::SetFullscreen(on) => self.environment.fullscreen = on,
                _ => {}
            }
        }
    }
}
