//! The game as a player meets it: which screen is up, what is being ridden, and the fixed-step loop.

mod actions;
mod clock;
mod editing;
mod feed;
mod governor;
mod launch;
mod locker;
pub mod mode;
pub mod offer;
pub mod online;
pub mod replays;
pub mod report;
mod riding;
pub mod screens;
mod showing;
mod sling;
pub mod solo;
mod sound;
#[cfg(target_arch = "wasm32")]
mod status;
pub mod store;
pub mod targets;
mod teaching;
pub mod viewer;
mod window;

pub use launch::{Launch, Opening};
pub use window::open_window;
#[cfg(target_arch = "wasm32")]
pub use window::with_running;
#[cfg(not(target_arch = "wasm32"))]
pub use {launch::Typed, window::configuration};

use crate::platform::controls::Controls;
use crate::platform::link::Site;
use crate::platform::{files, system};
use crate::view::DrawStats;
use crate::view::Renderer;
use crate::view::hud::HudButtons;
use crate::view::ui::Rect;
use clock::Clock;
use editing::Editing;
use feed::Feed;
use governor::Governor;
use mode::Mode;
use online::Online;
use powderline_net::{GroundId, RoomSettings};
use powderline_sim::{Input, Look, Name};
use replays::{Held, Listing, Opened};
use screens::{Action, Page};
use solo::Solo;
use sound::Sound;
use store::archive::{self, Archive};
use store::courses::Courses;
use store::settings::Store;
use store::shelf::Shelf;
use store::wallet::Wallet;
use targets::Targets;
use viewer::Viewer;

/// How long a message stays up, in seconds.
const TOAST_TIME: f64 = 5.0;

pub struct App {
    store: Store,
    shelf: Shelf,
    wallet: Wallet,
    /// The player's own looks, as they were last read.
    looks: Vec<Look>,
    controls: Controls,
    sound: Sound,
    governor: Governor,
    /// The server on which rooms are made, once one is known.
    home: Option<Site>,
    autopilot: bool,
    print_results: bool,
    /// What the next solo race, or a new room, is run on.
    plan: RoomSettings,
    /// The word that a seed was last typed as.
    word: Option<Name>,
    mode: Mode,
    /// The course that the stages mode rides, unless it is the first.
    stage: Option<GroundId>,
    courses: Courses,
    /// What there is to beat in the solo ride that is under way, or is being set up.
    targets: Option<Targets>,
    /// The bots who ride behind the title and the lobby.
    attract: Solo,
    play: Play,
    /// The screen that the play was on when the pages were last kept in step with it.
    stepped_on: Screen,
    /// Shown in the place of the play, which goes on beneath it.
    viewer: Option<Viewer>,
    /// The race that has just been ridden, and the replay whose page is open.
    last: Option<Held>,
    opened: Option<Opened>,
    listing: Listing,
    /// What the import page asks about.
    archive: Option<Archive>,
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
    tally: DrawStats,
    hud_buttons: HudButtons,
    menu_buttons: Vec<(String, Rect)>,
    text: Vec<String>,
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
    Replay,
}

impl Play {
    fn screen(&self) -> Screen {
        match self {
            Self::Nothing => Screen::Title,
            Self::Solo(solo) if solo.result().is_some() => Screen::Results,
            Self::Online(online) if online.stage(0.0).is_none() => Screen::Lobby,
            Self::Online(online) if online.result().is_some() => Screen::Results,
            Self::Solo(_) | Self::Online(_) => Screen::Race,
        }
    }
}

impl App {
    fn new(launch: Launch) -> Self {
        let (store, trouble) = Store::open();
        // What cannot be put back stays where it is, and is tried again next time.
        let _ = archive::restore_set_aside();
        let (settings, mut shelf, mut courses) = (&store.settings, Shelf::default(), Courses::default());
        let mode = launch.mode.unwrap_or(settings.mode);
        let stage = launch.course.map(|design| courses.add(design, &mut shelf.troubles));
        if mode == Mode::Stage {
            courses.load(&mut shelf.troubles);
        }
        let plan = RoomSettings {
            word: None,
            ground: stage.unwrap_or(if launch.derby { GroundId::Derby } else { GroundId::Mountain }),
            seed: launch.seed.as_ref().map_or_else(solo::random_seed, |typed| typed.seed),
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
            attract: Solo::attract(plan.seed, settings.look),
            plan,
            word: launch.seed.and_then(|typed| typed.word),
            mode,
            stage,
            courses,
            targets: None,
            play: Play::Nothing,
            stepped_on: Screen::Title,
            viewer: None,
            last: None,
            opened: None,
            listing: Listing::default(),
            archive: None,
            shelf,
            wallet: Wallet::new(),
            looks: Vec::new(),
            pages: Vec::new(),
            focus: ((Screen::Title, 0), None),
            editing: None,
            typed_code: String::new(),
            error: String::new(),
            toasts: Vec::new(),
            clock: Clock::new(system::now()),
            feed: Feed::default(),

            drawn_at: system::now(),
            tally: DrawStats::default(),
            hud_buttons: HudButtons::default(),
            menu_buttons: Vec::new(),
            text: Vec::new(),
            store,
        };
        trouble.into_iter().for_each(|message| app.toast(message));
        app.wallet.count(&mut app.shelf.troubles);
        launch.site.iter().for_each(|site| app.remember_site(site));
        match launch.opening {
            Opening::Title => {}
            Opening::Ride => app.act(Action::Ride),
            Opening::Room(invite) => app.enter(invite),
            Opening::Offer(offer) => app.take_offer(offer),
            Opening::Error(message) => app.fail(message),
        }
        app
    }

    /// Reads the controls, rides on to the present, and draws it, unless there is nothing to draw with.
    fn frame(&mut self, painter: Option<&mut Renderer>) {
        let HudButtons { pause, restart, boost } = self.hud_buttons;
        let [restart, pause, boost] = [restart.or(pause), pause, boost].map(Option::unwrap_or_default);
        let areas = [(boost.min, boost.max), (pause.min.min(restart.min), pause.max.max(restart.max))];
        let gestures = self.controls.poll(self.is_riding().then_some(areas));
        if let Some(Err(error)) = files::take_given().map(|given| self.take_given(&given)) {
            // A message would be gone before somebody who has just opened a link had read it.
            match self.play {
                Play::Nothing => self.fail(format!("Could not open it: {error:#}.")),
                _ => self.toast(format!("Could not open it: {error:#}.")),
            }
        }
        let steering = self.respond(&gestures);
        system::guard_leaving(self.screen() == Screen::Race && matches!(self.play, Play::Online(_)));
        let now = system::now();
        self.advance(now);

        let seconds = (now - std::mem::replace(&mut self.drawn_at, now)) as f32;
        self.governor.observe(seconds);
        self.toasts.retain(|&(_, until)| now < until);
        self.shelf.troubles.drain(..).for_each(|message| self.toasts.push((message, now + 2.0 * TOAST_TIME)));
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
        if let Some(viewer) = &mut self.viewer {
            viewer.advance(now, self.pages.is_empty());
        }
        let ticks = match &mut self.play {
            Play::Nothing => self.clock.advance(now, 1000),
            Play::Solo(solo) => {
                let paused = (!self.pages.is_empty() || self.viewer.is_some()) && solo.result().is_none();
                if paused {
                    solo.pause();
                }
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
        if self.attract.setup().seed != self.plan.seed || self.attract.result().is_some() {
            self.attract = Solo::attract(self.plan.seed, self.store.settings.look);
        }
        (0..ticks).for_each(|_| self.attract.tick(Input::AUTOPILOT));
        self.keep_pages_in_step();
        let (replay, coins) = match &mut self.play {
            Play::Nothing => (None, None),
            Play::Solo(solo) => {
                solo.take_replay().map(|replay| (replay, solo.stage(0.0).race().runs()[0].coins())).unzip()
            }
            Play::Online(online) => (online.take_replay(), online.take_coins()),
        };
        coins.into_iter().for_each(|coins| self.bank(coins));
        replay.into_iter().for_each(|replay| self.keep_replay(replay));
    }

    fn screen(&self) -> Screen {
        if self.viewer.is_some() { Screen::Replay } else { self.play.screen() }
    }

    fn is_riding(&self) -> bool {
        self.screen() == Screen::Race && self.pages.is_empty()
    }

    fn hears_the_race(&self) -> bool {
        match &self.viewer {
            Some(viewer) => viewer.is_playing() && self.pages.is_empty(),
            None if self.stage().slung => false,
            None => self.is_riding() || (self.screen() == Screen::Race && matches!(self.play, Play::Online(_))),
        }
    }

    fn toast(&mut self, message: String) {
        self.toasts.push((message, system::now() + TOAST_TIME));
    }
}
