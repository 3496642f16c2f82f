//! The game as a player meets it: which screen is up, what is being ridden, and the fixed-step loop.

mod actions;
mod clock;
mod feed;
mod governor;
mod launch;
pub mod online;
pub mod painter;
pub mod report;
pub mod screens;
pub mod settings;
pub mod solo;
mod sound;
#[cfg(target_arch = "wasm32")]
mod status;
mod teaching;
mod window;

pub use launch::{Launch, Opening};
#[cfg(not(target_arch = "wasm32"))]
pub use window::configuration;
pub use window::open_window;
#[cfg(target_arch = "wasm32")]
pub use window::with_running;

use crate::platform::controls::{Controls, Device};
use crate::platform::link::Home;
use crate::platform::system;
use crate::view::hud::{Buttons, Extras};
use crate::view::ui::{Menu, Rect, Steering};
use crate::view::{Framing, Stage, Style, Tally};
use actions::Editing;
use clock::Clock;
use feed::Feed;
use governor::Governor;
use online::Online;
use painter::{Painter, Picture};
use powderline_net::Plan;
use powderline_sim::Input;
use screens::{Action, Page};
use settings::Store;
use solo::Solo;
use sound::Sound;

/// How long a message stays up, in seconds.
const TOAST_TIME: f64 = 5.0;

pub struct App {
    store: Store,
    controls: Controls,
    sound: Sound,
    governor: Governor,
    /// The server on which rooms are made, once one is known.
    home: Option<Home>,
    autopilot: bool,
    print_results: bool,
    /// What the next solo race, or a new room, is run on.
    plan: Plan,
    /// The bots who ride behind the title and the lobby.
    attract: Solo,
    play: Play,
    /// The pages that have been opened over the present screen, the top one last.
    pages: Vec<Page>,
    /// The screen and the depth of pages to which `focus` belongs.
    focus: ((Screen, usize), Option<Action>),
    editing: Option<Editing>,
    /// What was in the Join page's field when a click ended the typing.
    typed_code: String,
    /// What the error page says.
    error: String,
    /// Messages, oldest first, each with the time at which it goes.
    toasts: Vec<(String, f64)>,
    clock: Clock,
    feed: Feed,

    drawn_at: f64,
    tally: Tally,
    hud_buttons: Buttons,
    menu_buttons: Vec<(String, Rect)>,
}

enum Play {
    Nothing,
    Solo(Box<Solo>),
    Online(Box<Online>),
}

/// What lies under any open pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    Title,
    Lobby,
    Race,
    Results,
}

impl App {
    fn new(launch: Launch) -> Self {
        let (store, trouble) = Store::open();
        let settings = &store.settings;
        let plan = Plan {
            seed: launch.seed.unwrap_or_else(solo::random_seed),
            length: launch.length.unwrap_or(settings.length),
            bots: launch.bots.unwrap_or(settings.bots),
            level: launch.level.unwrap_or(settings.level),
        };
        let mut app = Self {
            controls: Controls::new(),
            sound: Sound::default(),
            governor: Governor::new(launch.quality.or(settings.quality)),
            home: launch.home,
            autopilot: launch.autopilot,
            print_results: launch.print_results,
            attract: Solo::attract(plan.seed, settings.outfit()),
            plan,
            play: Play::Nothing,
            pages: Vec::new(),
            focus: ((Screen::Title, 0), None),
            editing: None,
            typed_code: String::new(),
            error: String::new(),
            toasts: Vec::new(),
            clock: Clock::new(system::now()),
            feed: Feed::default(),

            drawn_at: system::now(),
            tally: Tally::default(),
            hud_buttons: Buttons::default(),
            menu_buttons: Vec::new(),
            store,
        };
        trouble.into_iter().for_each(|message| app.toast(message));
        match launch.opening {
            Opening::Title => {}
            Opening::Ride => app.act(Action::Ride),
            Opening::Room(invite) => app.enter(invite),
            Opening::Error(message) => app.fail(message),
        }
        app
    }

    /// Reads the controls, rides on to the present, and draws it, unless there is nothing to draw with.
    fn frame(&mut self, painter: Option<&mut Painter>) {
        let corners = |rect: Rect| (rect.min, rect.max);
        let gestures =
            self.controls.poll(self.is_riding().then(|| [self.hud_buttons.boost, self.hud_buttons.pause].map(corners)));
        let steering = self.respond(&gestures);
        let now = system::now();
        self.advance(now);

        let seconds = (now - std::mem::replace(&mut self.drawn_at, now)) as f32;
        self.governor.observe(seconds);
        self.toasts.retain(|&(_, until)| now < until);
        let place = (self.screen(), self.pages.len());
        if self.focus.0 != place {
            self.focus = (place, None);
        }
        let stage = self.stage();
        let (id, race) = (stage.id, *stage.race());
        let events = self.feed.fresh(id, &race);
        let heard = self.hears_the_race().then(|| (id, &race, self.stage().focus, &events[..]));
        self.sound.follow(gestures.any, heard, &self.store.settings);
        if let Some(painter) = painter {
            self.draw(painter, &events, steering, seconds.min(0.25));
        }
    }

    /// What a frame does but for the controls and the picture, for when frames have stopped coming.
    #[cfg(target_arch = "wasm32")]
    pub fn pulse(&mut self) {
        let now = system::now();
        if system::is_hidden() {
            self.controls.release();
            self.sound.hush();
        }
        if now - self.drawn_at > 0.1 && matches!(self.play, Play::Online(_)) {
            self.advance(now);
        }
    }

    fn advance(&mut self, now: f64) {
        let riding = self.is_riding() && !system::is_hidden();
        let mut input = || match () {
            () if self.autopilot => Input::AUTOPILOT,
            () if riding => self.controls.input(&self.store.settings.keys),
            () => Input::NONE,
        };
        let ticks = match &mut self.play {
            Play::Nothing => self.clock.advance(now, 1000),
            Play::Solo(solo) => {
                let paused = !self.pages.is_empty() && solo.result().is_none();
                (0..self.clock.advance(now, if paused { 0 } else { 1000 })).for_each(|_| solo.tick(input()));
                0
            }
            Play::Online(online) => match online.advance(now, &mut self.clock, input) {
                Ok((ticks, messages)) => {
                    self.plan.seed = online.plan().map_or(self.plan.seed, |plan| plan.seed);
                    let (paired, racing) = (online.next_room(), online.stage(0.0).is_some());
                    messages.into_iter().for_each(|message| self.toast(message));
                    paired.into_iter().for_each(|invite| self.follow_quick_match(invite));
                    if racing { 0 } else { ticks }
                }
                Err(error) => return self.fail(error.to_string()),
            },
        };
        if self.attract.seed() != self.plan.seed || self.attract.result().is_some() {
            self.attract = Solo::attract(self.plan.seed, self.store.settings.outfit());
        }
        (0..ticks).for_each(|_| self.attract.tick(Input::AUTOPILOT));
        self.keep_pages_in_step();
    }

    fn draw(&mut self, painter: &mut Painter, events: &[powderline_sim::Event], steering: Steering, seconds: f32) {
        let (quality, scale) = self.governor.choice();
        let framing = if self.screen() == Screen::Race { Framing::Chase } else { Framing::Poster };
        let calm = self.store.settings.reduced_motion.unwrap_or_else(system::prefers_calm);
        let picture = Picture {
            stage: Stage { events, ..self.stage() },
            style: Style { screen: Painter::screen(), quality, scale, framing, calm },
            hud: self.is_riding().then(|| self.extras()),
            menu: self.menu(),
            toast: self.toasts.last().map(|(message, _)| message.as_str()),
        };
        let mut focus = self.focus.1;
        let painted = painter.paint(&picture, &mut focus, steering, seconds);
        (self.focus.1, self.hud_buttons, self.menu_buttons) = (focus, painted.hud_buttons, painted.menu_buttons);
        self.tally = painter.gpu.tally;
        if let Some(action) = painted.action {
            self.sound.press();
            self.act(action);
        }
    }

    fn screen(&self) -> Screen {
        match &self.play {
            Play::Nothing => Screen::Title,
            Play::Solo(solo) if solo.result().is_some() => Screen::Results,
            Play::Online(online) if online.stage(0.0).is_none() => Screen::Lobby,
            Play::Online(online) if online.result().is_some() => Screen::Results,
            Play::Solo(_) | Play::Online(_) => Screen::Race,
        }
    }

    fn is_riding(&self) -> bool {
        self.screen() == Screen::Race && self.pages.is_empty()
    }

    fn hears_the_race(&self) -> bool {
        self.is_riding() || (self.screen() == Screen::Race && matches!(self.play, Play::Online(_)))
    }

    fn stage(&self) -> Stage<'_> {
        let between = self.clock.between();
        match &self.play {
            Play::Nothing => None,
            Play::Solo(solo) => Some(solo.stage(between)),
            Play::Online(online) => online.stage(between),
        }
        .unwrap_or_else(|| self.attract.stage(between))
    }

    fn extras(&self) -> Extras {
        let (stage, settings) = (self.stage(), &self.store.settings);
        let lesson = (!settings.taught && !self.autopilot)
            .then(|| teaching::hint(&stage, self.controls.device, &settings.keys))
            .flatten();
        let online = if let Play::Online(online) = &self.play { Some(online) } else { None };
        Extras {
            miles: settings.miles,
            hint: self.toasts.last().map(|(message, _)| message.clone()).or(lesson),
            link: online.map(|online| online.health()),
            finish_confirmed: online.is_none_or(|online| online.has_finished()),
            touch: self.controls.device == Device::Touch,
            stick: self.controls.stick(),
        }
    }

    fn menu(&self) -> Option<Menu<Action>> {
        let context = screens::Context {
            settings: &self.store.settings,
            plan: self.plan,
            device: self.controls.device,
            editing: self.editing.as_ref().map(|editing| (editing.field, editing.text.as_str())),
            error: &self.error,
            online: matches!(self.play, Play::Online(_)),
            fullscreen: system::is_fullscreen(),
            has_home: self.home.is_some(),
        };
        match (self.pages.last(), &self.play) {
            (Some(page), _) => Some(screens::page(page, &context)),
            (None, Play::Nothing) => Some(screens::title(&context)),
            (None, Play::Solo(solo)) => {
                solo.result().map(|race| screens::results(&solo.stage(0.0), race, None, &context))
            }
            (None, Play::Online(online)) => match (online.stage(0.0), online.result()) {
                (None, _) => Some(screens::lobby(&online.lobby(), &context)),
                (Some(stage), Some(outcome)) => {
                    Some(screens::results(&stage, &outcome.race, Some(&online.lobby()), &context))
                }
                (Some(_), None) => None,
            },
        }
    }

    fn toast(&mut self, message: String) {
        self.toasts.push((message, system::now() + TOAST_TIME));
    }
}
