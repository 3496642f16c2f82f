//! The state machine: events in, and effects and a picture out.

use crate::auto_quality::{AutoQuality, QualityLevel};
use crate::backdrop::{Backdrop, BackdropGround};
use crate::choices::TypedSeed;
use crate::context::{Context, Overrides};
use crate::devices::DeviceWatch;
use crate::document::Document;
use crate::elements;
use crate::host::{AppEvent, Effect, HostState, Services};
use crate::launch::{FirstScreen, Launch};
use crate::outbox::{Outbox, PendingCopy};
use crate::rest::Rest;
use crate::screen::{Activity, Next, Screen};
use crate::screen_stack::ScreenStack;
use crate::screens::{self, ControlsScreen, ErrorScreen, UncopiedScreen};
use crate::selection::Selection;
use crate::status::Status;
use crate::store::{Files, Settings, Store, visits};
use anyhow::Result;
use glam::Vec2;
use powderline_ports::{Bindings, Control, Device, Element, OpenedFile, TouchAreas, UiInput};
use powderline_sim::Input;
use powderline_view::hud::{self, HudInfo};
use powderline_view::ui::Rect;
use powderline_view::{DrawStats, FrameContents, Framing};
use std::collections::VecDeque;

const STORAGE_WARNING: &str = "Safari clears your records if you stay away for a week. To keep them, press Export all \
    under Replays, or play from your Home Screen or Dock and import them there.";

/// The whole game but for its I/O.
pub struct App {
    stack: ScreenStack,
    context: Context,
    backdrop: Backdrop,
    auto_quality: AutoQuality,
    rest: Rest,
    /// What has been opened during a race, and waits for its end.
    waiting_documents: VecDeque<Document>,
    /// Whether the player has still to be told that the browser will clear what is stored. It waits for a menu too.
    owes_storage_warning: bool,
    pointer: Pointer,
    device_watch: DeviceWatch,
    /// What the host was last told.
    address_room: Option<String>,
    guards_leaving: bool,
}

/// Where the mouse and the steering finger were last seen.
#[derive(Default)]
struct Pointer {
    hover: Option<Vec2>,
    stick: Option<(Vec2, Vec2)>,
}

impl App {
    /// Starts the game. Its first effects come with the first event or [`advance`](Self::advance).
    pub fn new(launch: Launch, mut services: Services, environment: HostState) -> Self {
        let mut store = Store::open(Files::new(services.storage), &mut services.random);
        visits::forget_expired(&store.files, environment.unix_time);
        let mut selection = Selection::from_settings(&store.settings, TypedSeed::random((services.random)()));
        selection.apply(&launch, &mut store);
        let backdrop_id = (services.random)();
        let ground = BackdropGround::mountain(selection.race.seed.seed);
        let backdrop = Backdrop::new(backdrop_id, ground, store.settings.look, environment.seconds);
        let mut context = Context {
            store,
            selection,
            outbox: Outbox::default(),
            network: services.network,
            random: services.random,
            stopwatch: services.stopwatch,
            text_engine: services.text_engine,
            capabilities: services.capabilities,
            environment,
            device: Device::default(),
            site: launch.site,
            overrides: Overrides {
                autopilot: launch.autopilot,
                print_results: launch.print_results,
                name: launch.name,
                spectate: launch.spectate,
                cup: launch.cup,
                quality: launch.quality,
            },
            in_room: false,
            reset_rider: false,
        };
        let first = match launch.first_screen {
            FirstScreen::Title => Next::Stay,
            FirstScreen::Ride => screens::ride_selected(&mut context),
            FirstScreen::Room(invite) => screens::enter_room(invite, &mut context),
            FirstScreen::Document(document) => screens::open_document(document, &mut context),
            FirstScreen::Error(message) => Next::start(ErrorScreen::new(&message, None)),
        };
        let mut stack = ScreenStack::new();
        stack.go(first, &mut context);
        Self {
            stack,
            context,
            backdrop,
            auto_quality: AutoQuality::default(),
            rest: Rest::woken_at(environment.seconds),
            waiting_documents: VecDeque::new(),
            owes_storage_warning: false,
            pointer: Pointer::default(),
            device_watch: DeviceWatch::default(),
            address_room: None,
            guards_leaving: false,
        }
    }

    /// Takes something that has happened outside.
    #[must_use]
    pub fn handle(&mut self, event: AppEvent) -> Vec<Effect> {
        let is_touched = match &event {
            AppEvent::UiInput(ui_input) => ui_input.has_gesture() || ui_input.hover != self.pointer.hover,
            AppEvent::FrameDrawn(_) => false,
            _ => true,
        };
        if is_touched {
            self.wake();
        }
        match event {
            AppEvent::UiInput(ui_input) => self.take_ui_input(*ui_input),
            AppEvent::FileOpened(file) => self.take_file(file),
            AppEvent::Copied(succeeded) => {
                if let Some(copy) = &mut self.context.outbox.copy {
                    copy.succeeded = Some(succeeded);
                }
            }
            AppEvent::FileSaved(place) => self.context.outbox.file_saved(place),
            AppEvent::Element(event) => self.stack.take_element_event(event, &mut self.context),
            AppEvent::StorageAtRisk => self.owes_storage_warning = true,
            // Frames are held back while it rests, so their times say nothing of the machine.
            AppEvent::FrameDrawn(_) if self.is_resting() => {}
            AppEvent::FrameDrawn(seconds) => self.auto_quality.observe(seconds),
        }
        self.settle()
    }

    /// Moves on to the present. `controls` gives what the player holds, and is asked once for each tick that they ride.
    #[must_use]
    pub fn advance(&mut self, now: HostState, controls: &mut dyn FnMut(&Bindings) -> Input) -> Vec<Effect> {
        let context = &mut self.context;
        if !now.hidden {
            context.outbox.messages.age(now.seconds - context.environment.seconds);
        }
        let before = std::mem::replace(&mut context.environment, now);
        self.stack.advance(controls, context);
        if self.shows_riding() || now.hidden != before.hidden || now.viewport.size != before.viewport.size {
            self.wake();
        }
        if self.stack.scene().is_none() && !now.hidden {
            self.advance_backdrop();
        }
        self.settle()
    }

    /// All that there is to draw. Its race tells of no events: whoever draws it knows which of them are new.
    pub fn picture(&self) -> FrameContents<'_> {
        let context = &self.context;
        let menu = self.stack.shown_menu(self.pointer.hover, context);
        let level = self.quality_level();
        FrameContents {
            race: self.stack.scene().map_or_else(|| self.backdrop.view(), |scene| scene.view),
            framing: self.stack.framing().unwrap_or(match self.stack.activity() {
                Some(Activity::Race | Activity::Replay) => Framing::Chase,
                _ => Framing::Poster,
            }),
            hud: self.hud(),
            sketch: self.stack.top().sketch(context),
            focused: menu.as_ref().and_then(|menu| menu.focused),
            hovered: menu.as_ref().and_then(|menu| menu.hovered),
            selection: menu.as_ref().and_then(|menu| menu.selection),
            menu: menu.map(|menu| menu.menu),
            messages: context.outbox.messages.shown().map(String::from).collect(),
            viewport: self.stack.viewport(context),
            quality: level.quality,
            resolution_scale: level.resolution_scale,
            reduced_motion: context.reduces_motion(),
        }
    }

    /// The controls and the text of a [picture](Self::picture), for a page to lay real elements over.
    pub fn elements(&self, picture: &FrameContents) -> Vec<Element> {
        elements::describe(picture, self.stack.typed_field())
    }

    /// Whether the screen must not go dark: others wait on a player in a room, and a pad does not keep it lit.
    pub fn needs_screen_awake(&self) -> bool {
        self.context.in_room || self.stack.top().activity() == Some(Activity::Race)
    }

    /// How fast the pictured race runs, where 1 is real time.
    pub fn picture_speed(&self) -> f32 {
        self.stack.scene().map_or(1.0, |scene| scene.speed) * self.rest.speed(self.context.environment.seconds)
    }

    /// Whether the picture has come to a halt behind a menu that nobody touches. A few frames a second are then enough.
    pub fn is_resting(&self) -> bool {
        self.rest.speed(self.context.environment.seconds) == 0.0
    }

    /// Whether the pictured race should be heard, rather than a menu's music.
    pub fn is_race_audible(&self) -> bool {
        self.stack.scene().is_some_and(|scene| scene.is_audible)
    }

    /// Whether others depend on it, so that it must be advanced even while nothing is drawn.
    pub fn is_in_room(&self) -> bool {
        self.context.in_room
    }

    /// Whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.stack.is_typing()
    }

    /// Where fingers do not steer, while the player is riding.
    pub fn touch_areas(&self) -> Option<TouchAreas> {
        let info = self.hud().filter(|_| self.stack.top().activity() == Some(Activity::Race))?;
        let buttons = hud::buttons(&self.context.environment.viewport, &info);
        let corners = |rect: Rect| (rect.min, rect.max);
        let tapped = buttons.labelled().into_iter().map(|(_, rect)| rect).filter(|&rect| Some(rect) != buttons.boost);
        Some(TouchAreas {
            boost: buttons.boost.map(corners).unwrap_or_default(),
            buttons: tapped.map(corners).collect(),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.context.store.settings
    }

    /// What tests and bug reports are told. `text` and `stats` are of the last frame that was drawn.
    pub fn status(&self, text: Vec<String>, stats: DrawStats) -> Status {
        Status::new(&self.stack, &self.context, &self.picture(), text, stats)
    }

    fn wake(&mut self) {
        self.rest = Rest::woken_at(self.context.environment.seconds);
    }

    /// Whether a race or a replay is going on in the picture. Only a room's race goes on under a menu.
    fn shows_riding(&self) -> bool {
        let is_on_top = matches!(self.stack.top().activity(), Some(Activity::Race | Activity::Replay));
        is_on_top || (self.context.in_room && self.stack.is_racing())
    }

    fn advance_backdrop(&mut self) {
        let wanted = self.stack.screens().find_map(Screen::backdrop_ground);
        let wanted = wanted.unwrap_or_else(|| BackdropGround::mountain(self.context.selection.race.seed.seed));
        // A host's new choice is shown at once, but the title's round of the grounds waits for the player.
        if self.context.in_room && wanted != self.backdrop.ground() {
            self.wake();
        }
        let ground = if self.is_resting() { self.backdrop.ground() } else { wanted };
        let Context { store, environment, random, .. } = &mut self.context;
        let speed = self.rest.speed(environment.seconds);
        self.backdrop.advance(ground, store.settings.look, environment.seconds, speed, random);
    }

    fn hud(&self) -> Option<HudInfo> {
        self.stack.top().hud(&self.context).map(|info| HudInfo { stick: self.pointer.stick, ..info })
    }

    fn quality_level(&self) -> QualityLevel {
        let chosen = self.context.overrides.quality.or(self.context.store.settings.quality);
        chosen.map_or(self.auto_quality.level(), QualityLevel::full)
    }

    fn take_ui_input(&mut self, mut ui_input: UiInput) {
        let context = &mut self.context;
        // A tap puts a pad's keyboard away, and must not press what that has covered.
        if self.stack.is_typing() && context.device == Device::Pad {
            ui_input.click = None;
        }
        self.stack.scroll(&mut ui_input, context);
        let ui_input = &ui_input;
        context.device = ui_input.device;
        self.pointer = Pointer { hover: ui_input.hover, stick: ui_input.stick };
        if self.device_watch.observe(ui_input, &mut self.stack, context) {
            return;
        }
        if self.stack.is_typing() {
            return self.stack.type_text(ui_input, context);
        }
        if self.stack.intercept(ui_input, context) {
            return;
        }
        if context.is_pressed(Control::Mute, ui_input) {
            context.store.settings.muted = !context.store.settings.muted;
        }
        if context.is_pressed(Control::Help, ui_input) {
            self.stack.go(Next::open(ControlsScreen), context);
        } else {
            self.stack.work_menu(ui_input, context);
        }
    }

    fn take_file(&mut self, file: Result<OpenedFile>) {
        let context = &mut self.context;
        if !self.stack.is_racing() && file.as_ref().is_ok_and(|file| self.stack.offer_file(file, context)) {
            return;
        }
        let storage = &context.store.files.storage;
        match file.and_then(|file| Document::read(&file, &|bytes| storage.decode(bytes))) {
            Ok(document) => {
                if self.stack.is_racing() {
                    context.say("It will open when this race is over.");
                }
                self.waiting_documents.push_back(document);
            }
            Err(error) => {
                let next = screens::refuse_document(&error, self.stack.activity().is_some(), context);
                self.stack.go(next, context);
            }
        }
    }

    /// Brings everything else up to date with what has just been done, and gives what the host is to do.
    fn settle(&mut self) -> Vec<Effect> {
        if !self.stack.is_racing()
            && let Some(document) = self.waiting_documents.pop_front()
        {
            let next = screens::open_document(document, &mut self.context);
            self.stack.go(next, &mut self.context);
        }
        if !self.stack.is_racing() && std::mem::take(&mut self.owes_storage_warning) {
            self.context.say(STORAGE_WARNING);
        }
        self.report_copy();
        self.update_host();
        self.context.store.save_settings();
        for trouble in self.context.store.files.take_troubles() {
            self.context.say(trouble);
        }
        self.context.outbox.take_effects()
    }

    /// Tells how a copy went. An invite is not spoken of until its room has been reached, nor at all if that fails.
    fn report_copy(&mut self) {
        let is_connecting =
            self.stack.screens().filter_map(Screen::room_session).any(|session| session.room().is_none());
        // A failure takes a screen to tell, which must not interrupt a race or a line that is being typed.
        let is_busy = self.stack.is_racing() || self.stack.is_typing();
        let is_due = |copy: &mut PendingCopy| copy.succeeded.is_some_and(|succeeded| succeeded || !is_busy);
        let Some(copy) = self.context.outbox.copy.take_if(|copy| is_due(copy) && !is_connecting) else { return };
        if copy.succeeded == Some(true) {
            self.context.say(copy.success_message);
        } else {
            self.stack.go(Next::open(UncopiedScreen::new(copy.text)), &mut self.context);
        }
    }

    fn update_host(&mut self) {
        let room = self.stack.screens().find_map(Screen::room_in_address);
        if self.address_room != room {
            self.address_room.clone_from(&room);
            self.context.outbox.ask(Effect::ShowRoom(room));
        }
        let is_racing = self.stack.is_racing();
        if self.guards_leaving != is_racing {
            self.guards_leaving = is_racing;
            self.context.outbox.ask(Effect::GuardLeaving(is_racing));
        }
    }
}
