//! One frame of the game, from the controls to the picture.

use super::picture;
use super::race_event_feed::RaceEventFeed;
use super::sound::{Sound, SoundSource};
use crate::audio::{Cue, RaceAudioInput};
use powderline_app::{App, AppEvent, Capabilities, Effect, HostState, Launch, Services, Status, document};
use powderline_platform::controls::Controls;
use powderline_platform::files::{self, FileStorage};
use powderline_platform::link::RealNetwork;
use powderline_platform::{random_u64, system, text, window};
use powderline_ports::Element;
use powderline_view::ui::Viewport;
use powderline_view::{DrawStats, FrameContents, Framing, RaceView, Renderer};

/// After a longer gap, spray and the camera move on by only this much.
const LONGEST_ANIMATION_SECONDS: f32 = 0.25;
/// Frames count as having stopped after this long.
const NO_FRAMES_SECONDS: f64 = 0.1;
/// While the app rests it is drawn only this often.
const RESTING_FRAME_SECONDS: f64 = 0.125;

/// The app, and all of the platform that it is joined to.
pub struct Shell {
    app: App,
    controls: Controls,
    sound: Sound,
    event_feed: RaceEventFeed,
    last_frame: LastFrame,
    /// The name under which the next frame is to be saved, if it is.
    picture_wanted: Option<String>,
    /// What the page has laid over the picture. It is told of nothing until they change.
    elements: Vec<Element>,
    keeps_screen_awake: bool,
}

#[derive(Default)]
struct LastFrame {
    seconds: f64,
    /// A page leaves most frames undrawn while the app rests.
    drawn_seconds: f64,
    stats: DrawStats,
    text: Vec<String>,
}

impl Shell {
    pub fn new(launch: Launch) -> Self {
        let usual = if system::IS_BROWSER { Capabilities::BROWSER } else { Capabilities::DESKTOP };
        let services = Services {
            storage: Box::new(FileStorage),
            network: Box::new(RealNetwork),
            random: Box::new(random_u64),
            stopwatch: Box::new(system::now),
            text_engine: text::ENGINE,
            capabilities: Capabilities { can_fill_screen: system::can_fill_screen(), ..usual },
        };
        Self {
            app: App::new(launch, services, environment()),
            controls: Controls::new(),
            sound: Sound::default(),
            event_feed: RaceEventFeed::default(),
            last_frame: LastFrame { seconds: system::now(), ..LastFrame::default() },
            picture_wanted: None,
            elements: Vec::new(),
            keeps_screen_awake: false,
        }
    }

    /// Reads the controls, rides on to the present, and draws it, unless there is nothing to draw with.
    pub fn frame(&mut self, mut renderer: Option<&mut Renderer>) {
        // A room must be served between frames too, or the round trips that it measures would grow.
        while !self.is_picture_due() && window::hold_frame() {
            self.advance();
        }
        self.take_input();
        if let Some(file) = files::take_opened(document::MAX_BYTES) {
            self.send(AppEvent::FileOpened(file));
        }
        if let Some(succeeded) = system::take_copy_result() {
            self.send(AppEvent::Copied(succeeded));
        }
        if system::take_storage_risk() {
            self.send(AppEvent::StorageAtRisk);
        }
        let now = self.advance();
        let seconds = (now - self.last_frame.seconds) as f32;
        self.last_frame.seconds = now;
        self.send(AppEvent::FrameDrawn(seconds));
        if let Some(name) = self.picture_wanted.take() {
            let png = picture::take(renderer.as_deref_mut(), self.app.picture());
            self.send(AppEvent::FileSaved(png.and_then(|png| files::hand_over(&name, &png))));
        }

        window::allow_input_method(self.app.is_typing());
        if self.keeps_screen_awake != self.app.needs_screen_awake() {
            self.keeps_screen_awake = !self.keeps_screen_awake;
            system::keep_awake(self.keeps_screen_awake);
        }

        let picture = self.app.picture();
        if system::IS_BROWSER {
            show_elements(&mut self.elements, self.app.elements(&picture));
        }
        let view = &picture.race;
        let events = self.event_feed.fresh(view.id, view.race());
        let heard = RaceAudioInput {
            id: view.id,
            ground_spec: view.ground_spec,
            ground: view.ground,
            seed: view.seed,
            race: view.race(),
            seat: view.focus,
            events: &events,
        };
        let source = match picture.framing {
            Framing::Podium(_) => SoundSource::Podium,
            _ if self.app.is_race_audible() => SoundSource::Race(heard),
            _ => SoundSource::Menu,
        };
        self.sound.follow(source, self.app.settings());
        if let Some(renderer) = renderer.filter(|_| self.is_picture_due()) {
            self.last_frame.drawn_seconds = now;
            let picture = FrameContents { race: RaceView { events: &events, ..picture.race }, ..picture };
            renderer.draw(&picture, seconds.min(LONGEST_ANIMATION_SECONDS) * self.app.picture_speed());
            self.last_frame.stats = renderer.stats();
            self.last_frame.text = renderer.text_drawn().iter().map(|(text, _)| text.clone()).collect();
        }
    }

    /// Acts on `event`, if there is one, and on all the input that has come, without waiting for the next frame. Safari
    /// lets a page copy, share, pick a file, start its sound or raise a keyboard only while it handles the gesture.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the page calls it"))]
    pub fn act_now(&mut self, event: Option<AppEvent>) {
        self.take_input();
        if let Some(event) = event {
            self.send(event);
        }
        show_elements(&mut self.elements, self.app.elements(&self.app.picture()));
    }

    /// Keeps a room going when frames have stopped coming, as they do in a hidden tab. Says whether there is one.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the page calls it"))]
    pub fn advance_without_frame(&mut self) -> bool {
        if system::is_hidden() {
            self.controls.release();
            self.sound.suspend();
        }
        if self.app.is_in_room() && system::now() - self.last_frame.seconds > NO_FRAMES_SECONDS {
            self.advance();
        }
        self.app.is_in_room()
    }

    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the page calls it"))]
    pub fn status(&self) -> Status {
        self.app.status(self.last_frame.text.clone(), self.last_frame.stats)
    }

    fn is_picture_due(&self) -> bool {
        !self.app.is_resting() || system::now() - self.last_frame.drawn_seconds >= RESTING_FRAME_SECONDS
    }

    fn take_input(&mut self) {
        let ui_input = self.controls.poll(self.app.touch_areas(), &self.app.settings().keys);
        if ui_input.any {
            self.sound.wake();
        }
        self.send(AppEvent::UiInput(Box::new(ui_input)));
    }

    /// Moves the app on to the present, which it gives in seconds.
    fn advance(&mut self) -> f64 {
        let now = environment();
        let effects = self.app.advance(now, &mut |bindings| self.controls.input(bindings));
        self.carry_out(effects);
        now.seconds
    }

    fn send(&mut self, event: AppEvent) {
        let effects = self.app.handle(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Copy { text, share: true } => system::share(&text),
                Effect::Copy { text, share: false } => system::copy(&text),
                Effect::SaveFile { name, bytes } => self.send(AppEvent::FileSaved(files::hand_over(&name, &bytes))),
                Effect::SavePicture { name } => self.picture_wanted = Some(name),
                Effect::PickFile => files::pick(),
                Effect::OpenPathOrLink(typed) => {
                    self.send(AppEvent::FileOpened(files::resolve(&typed, document::MAX_BYTES)));
                }
                Effect::ShowRoom(code) => system::show_room(code.as_deref()),
                Effect::GuardLeaving(on) => system::guard_leaving(on),
                Effect::SetFullscreen(on) => system::set_fullscreen(on),
                Effect::ReleaseControls => self.controls.release(),
                Effect::ForgetTaps => self.controls.forget_taps(),
                Effect::PlayClick => self.sound.play(Cue::Press),
                Effect::PlayEmote(emote) => self.sound.play(Cue::Emote(emote)),
                Effect::Print(line) => system::print_line(&line),
                Effect::Quit => system::quit(),
            }
        }
    }
}

/// Has the page show `elements`, unless they are those that it has `shown`.
fn show_elements(shown: &mut Vec<Element>, elements: Vec<Element>) {
    if *shown != elements {
        system::show_elements(&elements);
        *shown = elements;
    }
}

fn environment() -> HostState {
    HostState {
        seconds: system::now(),
        unix_time: system::unix_time(),
        viewport: Viewport {
            zoom: system::zoom(),
            pixel_ratio: system::pixel_ratio(),
            ..Renderer::viewport(system::unsafe_insets())
        },
        hidden: system::is_hidden(),
        fullscreen: system::is_fullscreen(),
        prefers_reduced_motion: system::prefers_calm(),
    }
}
