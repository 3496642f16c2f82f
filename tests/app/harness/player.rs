//! A person at one window. They read its screen, and press where its buttons are drawn.

use crate::host::Host;
use crate::network::NetworkState;
use crate::{Connection, MemoryStorage, World};
use glam::Vec2;
use powderline_app::{AppEvent, Effect, Launch, Status};
use powderline_ports::{Device, Element, ElementEvent, KeyCode, OpenedFile, UiInput};
use powderline_sim::Input;
use powderline_view::ui::Rect;
use powderline_view::{DrawStats, FrameContents, hud};

/// A press takes this long, which is more than a double tap does.
const FRAMES_PER_PRESS: u32 = 24;
/// Nothing that is waited for takes longer than five minutes.
const LONGEST_WAIT_FRAMES: u32 = 18_000;
/// The shares of a choice's width at which its arrows are.
const ARROWS: [f32; 2] = [0.4, 0.95];

pub struct Player {
    pub world: World,
    index: usize,
}

impl Player {
    pub(crate) fn new(world: World, index: usize) -> Self {
        Self { world, index }
    }

    pub fn with_host<T>(&self, visit: impl FnOnce(&mut Host) -> T) -> T {
        self.world.with_host(self.index, visit)
    }

    pub fn with_picture<T>(&self, visit: impl FnOnce(FrameContents) -> T) -> T {
        self.with_host(|host| visit(host.app.picture()))
    }

    pub fn status(&self) -> Status {
        self.with_host(|host| host.app.status(Vec::new(), DrawStats::default()))
    }

    /// The menu, the HUD's goal, hint and emotes, the ghosts' names and the messages, with bars between the pieces.
    pub fn text(&self) -> String {
        self.with_picture(|picture| {
            let mut texts = picture.menu.as_ref().map(|menu| menu.texts()).unwrap_or_default();
            if let Some(hud) = &picture.hud {
                texts.extend(hud.goal.iter().flat_map(|(name, figure)| [name.clone(), figure.clone()]));
                texts.extend(hud.checklist.iter().flat_map(|goal| [goal.text.clone(), goal.figure.clone()]));
                texts.extend(hud.hint.iter().chain(&hud.instruction).cloned());
                texts.extend(hud.emotes.iter().map(|shown| format!("{}: {}", shown.name, shown.emote.word())));
                texts.extend(picture.race.ghosts.iter().map(|ghost| ghost.setup.name.to_string()));
            }
            texts.extend(picture.messages);
            texts.join(" | ")
        })
    }

    #[track_caller]
    pub fn reads(&self, words: &str) -> &Self {
        assert!(self.text().contains(words), "{words:?} is not in {:?}", self.text());
        self
    }

    #[track_caller]
    pub fn does_not_read(&self, words: &str) -> &Self {
        assert!(!self.text().contains(words), "{words:?} is in {:?}", self.text());
        self
    }

    /// What stands after a label.
    #[track_caller]
    pub fn value_of(&self, label: &str) -> String {
        let text = self.text();
        let value = text.split(" | ").skip_while(|piece| *piece != label).nth(1);
        value.unwrap_or_else(|| panic!("{label:?} is not in {text:?}")).into()
    }

    /// Each thing that can be pressed, on the menu and then on the HUD.
    pub fn buttons(&self) -> Vec<(String, Rect)> {
        self.with_picture(|picture| {
            let targets = picture.menu.iter().flat_map(|menu| menu.targets(&picture.viewport));
            let mut buttons: Vec<_> = targets.map(|target| (target.label, target.rect)).collect();
            if let Some(info) = &picture.hud {
                let hud = hud::buttons(&picture.viewport, info).labelled();
                buttons.extend(hud.into_iter().map(|(label, rect)| (label.into(), rect)));
            }
            buttons
        })
    }

    /// Where a button is, once the wheel has brought it into view.
    #[track_caller]
    pub fn button(&self, label: &str) -> Rect {
        let wheel = self.with_picture(|picture| {
            let menu = picture.menu?;
            let target = menu.targets(&picture.viewport).into_iter().find(|target| target.label == label)?;
            let (_, range) = menu.scroll_extent(&picture.viewport);
            let is_hidden = !target.contains(target.rect.centre());
            Some(target.scroll_to_show().filter(|_| is_hidden)? - picture.viewport.scroll.min(range))
        });
        if let Some(wheel) = wheel {
            self.gesture(UiInput { wheel, ..UiInput::default() });
        }
        let found = self.buttons().into_iter().find(|(other, _)| other == label);
        found.unwrap_or_else(|| panic!("there is no button {label:?} in {:?}", self.text())).1
    }

    #[track_caller]
    pub fn press(&self, label: &str) -> &Self {
        self.click(self.button(label).at(0.5, 0.5)).wait_frames(FRAMES_PER_PRESS)
    }

    /// Presses a choice's left arrow for -1, and its right for 1.
    #[track_caller]
    pub fn step(&self, label: &str, way: i8) -> &Self {
        self.click(self.button(label).at(ARROWS[usize::from(way > 0)], 0.5)).wait_frames(FRAMES_PER_PRESS)
    }

    /// Two taps on one spot, a tenth of a second apart.
    #[track_caller]
    pub fn double_tap(&self, label: &str) -> &Self {
        let point = self.button(label).at(0.5, 0.5);
        self.click(point).wait_frames(6).click(point).wait_frames(FRAMES_PER_PRESS)
    }

    /// A click, after which no time passes.
    pub fn click(&self, point: Vec2) -> &Self {
        self.gesture(UiInput { click: Some(point), ..UiInput::default() })
    }

    pub fn key(&self, key: KeyCode) -> &Self {
        let is_escape = key == KeyCode::Escape;
        let accept = key == KeyCode::Enter;
        self.gesture(UiInput { keys: vec![key], accept, back: is_escape, pause: is_escape, ..UiInput::default() });
        self.wait_frames(FRAMES_PER_PRESS)
    }

    /// Types into the field that is open.
    pub fn type_text(&self, text: &str) -> &Self {
        self.gesture(UiInput { typed: text.into(), ..UiInput::default() })
    }

    /// Presses a field, clears it, types and presses Enter.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        self.press(label).type_text(&"\u{8}".repeat(200)).type_text(text).key(KeyCode::Enter)
    }

    pub fn gesture(&self, ui_input: UiInput) -> &Self {
        self.with_host(|host| host.send(AppEvent::UiInput(Box::new(UiInput { device: host.device, ..ui_input }))));
        self
    }

    /// What a page would lay over the picture.
    pub fn elements(&self) -> Vec<Element> {
        self.with_host(|host| host.app.elements(&host.app.picture()))
    }

    pub fn use_element(&self, event: ElementEvent) -> &Self {
        self.with_host(|host| host.send(AppEvent::Element(event)));
        self
    }

    pub fn drop_file(&self, bytes: impl AsRef<[u8]>) -> &Self {
        let file = OpenedFile { text: String::from_utf8_lossy(bytes.as_ref()).into(), bytes: bytes.as_ref().into() };
        self.with_host(|host| host.send(AppEvent::FileOpened(Ok(file))));
        self.wait_frames(FRAMES_PER_PRESS)
    }

    pub fn follow_link(&self, link: &str) -> &Self {
        self.with_host(|host| host.send(AppEvent::FileOpened(Ok(OpenedFile::typed(link)))));
        self.wait_frames(FRAMES_PER_PRESS)
    }

    /// Holds this from now on. [`Input::AUTOPILOT`] stands for a player who rides as the hard bot does.
    pub fn hold(&self, input: Input) -> &Self {
        self.with_host(|host| host.input = input);
        self
    }

    /// Holds `input` until the results are up.
    #[track_caller]
    pub fn ride(&self, input: Input) -> &Self {
        self.hold(input).wait_for_screen("results")
    }

    pub fn wait_frames(&self, frames: u32) -> &Self {
        self.world.wait_frames(frames);
        self
    }

    pub fn wait_seconds(&self, seconds: u32) -> &Self {
        self.wait_frames(seconds * 60)
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) -> &Self {
        for _ in 0..LONGEST_WAIT_FRAMES / 6 {
            if holds(self) {
                return self;
            }
            self.wait_frames(6);
        }
        panic!("{what} never came: {:?}", self.text());
    }

    #[track_caller]
    pub fn wait_for_screen(&self, screen: &str) -> &Self {
        self.wait_until(screen, |player| player.status().screen == screen)
    }

    pub fn use_device(&self, device: Device) -> &Self {
        self.with_host(|host| host.device = device);
        self
    }

    pub fn set_hidden(&self, hidden: bool) -> &Self {
        self.with_host(|host| host.environment.hidden = hidden);
        self
    }

    pub fn set_offline(&self, offline: bool) -> &Self {
        self.with_network(|state| state.offline = offline);
        self
    }

    pub fn with_network<T>(&self, visit: impl FnOnce(&mut NetworkState) -> T) -> T {
        self.with_host(|host| visit(&mut host.setup.network.state.borrow_mut()))
    }

    /// Starts the game again, with the same files and the same seat.
    pub fn reload(&self, launch: Launch) -> &Self {
        self.world.launch(self.index, launch, self.with_host(|host| host.setup.clone()));
        self
    }

    pub fn close(&self) {
        self.world.close(self.index);
    }

    pub fn storage(&self) -> MemoryStorage {
        self.with_host(|host| host.setup.storage.clone())
    }

    #[track_caller]
    pub fn clipboard(&self) -> String {
        self.with_host(|host| host.clipboard.clone()).expect("nothing has been copied")
    }

    /// The bytes of the last file that was saved for them.
    #[track_caller]
    pub fn download(&self) -> Vec<u8> {
        self.with_host(|host| host.downloads.last().cloned()).expect("nothing has been saved").1
    }

    pub fn connections(&self) -> Vec<Connection> {
        self.with_host(|host| host.setup.network.state.borrow().connections.clone())
    }

    /// What the host has been asked to do since the last call.
    pub fn take_effects(&self) -> Vec<Effect> {
        self.with_host(|host| std::mem::take(&mut host.effects))
    }
}
