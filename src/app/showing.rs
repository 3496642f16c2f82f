//! What each frame shows of the game's state: the race, the HUD and the menu.

use super::mode::Mode;
use super::screens::{self, Action, Page};
use super::targets::Targets;
use super::viewer::Viewer;
use super::{App, Play, Screen, teaching};
use crate::platform::controls::Device;
use crate::platform::system;
use crate::view::hud::HudInfo;
use crate::view::ui::{Menu, MenuInput};
use crate::view::{Framing, RaceView, SceneSettings};
use crate::view::{Picture, Renderer};

impl App {
    pub(super) fn draw(
        &mut self,
        painter: &mut Renderer,
        events: &[powderline_sim::Event],
        steering: MenuInput,
        seconds: f32,
    ) {
        let (quality, scale) = self.governor.choice();
        let framing = match (self.screen(), self.pages.last()) {
            (Screen::Race | Screen::Replay, _) => Framing::Chase,
            (_, Some(Page::Locker(_))) => Framing::Wardrobe,
            _ => Framing::Poster,
        };
        // Spray hangs and trails wait while a replay does.
        let pace = self.viewer.as_ref().map_or(1000, |viewer| if viewer.is_playing() { viewer.pace() } else { 0 });
        let calm = self.store.settings.reduced_motion.unwrap_or_else(system::prefers_calm);
        let picture = Picture {
            stage: RaceView { events, ..self.stage() },
            style: SceneSettings { screen: Renderer::screen(), quality, scale, framing, calm },
            hud: (self.pages.is_empty() && matches!(self.screen(), Screen::Race | Screen::Replay))
                .then(|| self.extras()),
            menu: self.menu(),
            toast: self.toasts.last().map(|(message, _)| message.as_str()),
        };
        let mut focus = self.focus.1;
        let painted =
            painter.paint(&picture, system::unsafe_insets(), &mut focus, steering, seconds * pace as f32 / 1000.0);
        (self.focus.1, self.hud_buttons, self.menu_buttons) = (focus, painted.hud_buttons, painted.menu_buttons);
        self.tally = painter.gpu.stats;
        self.text = painter.ink.lines.drain(..).map(|(text, _)| text).collect();
        if let Some(action) = painted.action {
            self.sound.press();
            self.act(action);
        }
    }

    pub(super) fn stage(&self) -> RaceView<'_> {
        let between = self.clock.between();
        match &self.play {
            _ if self.viewer.is_some() => self.viewer.as_ref().map(Viewer::stage),
            Play::Nothing => None,
            Play::Solo(solo) => Some(solo.stage(between)),
            Play::Online(online) => online.stage(between),
        }
        .unwrap_or_else(|| self.attract.stage(between))
    }

    fn extras(&self) -> HudInfo {
        let (stage, settings) = (self.stage(), &self.store.settings);
        if self.viewer.is_some() {
            return HudInfo { miles: settings.miles, finish_confirmed: true, ..HudInfo::default() };
        }
        let lesson =
            teaching::hint(&stage, self.controls.device, &settings.keys, settings.taught).filter(|_| !self.autopilot);
        let online = if let Play::Online(online) = &self.play { Some(online) } else { None };
        HudInfo {
            miles: settings.miles,
            hint: self.toasts.last().map(|(message, _)| message.clone()).or(lesson),
            goal: self.targets.as_ref().filter(|_| online.is_none()).and_then(Targets::goal),
            can_pause: true,
            can_restart: online.is_none(),
            link: online.map(|online| online.health()),
            finish_confirmed: online.is_none_or(|online| online.has_finished()),
            touch: self.controls.device == Device::Touch,
            stick: self.controls.stick(),
        }
    }

    fn menu(&self) -> Option<Menu<Action>> {
        let venue = self.venue();
        let context = screens::Context {
            venue: venue.as_ref(),
            stage: (self.mode == Mode::Stage).then(|| self.stage_chosen()).map(|(index, design)| (index, &**design)),
            settings: &self.store.settings,
            plan: &self.plan,
            word: self.word.as_ref(),
            mode: self.mode,
            targets: self.targets.as_ref(),
            onward: if let Play::Solo(solo) = &self.play { self.onward(solo.setup()) } else { None },
            last: self.last.as_ref().map(|held| &*held.replay),
            opened: self.opened.as_ref(),
            listing: &self.listing,
            looks: &self.looks,
            coins: self.wallet.coins(),
            device: self.controls.device,
            editing: self.editing.as_ref().map(|editing| (editing.field, editing.text.as_str())),
            error: &self.error,
            online: matches!(self.play, Play::Online(_)),
            fullscreen: system::is_fullscreen(),
            has_home: self.home.is_some(),
        };
        match (self.pages.last(), &self.play) {
            (Some(page), _) => Some(screens::page(page, &context)),
            (None, _) if self.viewer.is_some() => self.viewer.as_ref().map(screens::viewer),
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
}
