//! What each frame shows of the game's state: the race, the HUD and the menu.

use super::mode::Mode;
use super::screens::{self, Action, Page};
use super::targets::Targets;
use super::viewer::{Viewer, Watching};
use super::{App, Play, Screen, teaching};
use crate::platform::controls::Device;
use crate::platform::system;
use crate::view::hud::{self, HudInfo};
use crate::view::ui::{Menu, Target};
use crate::view::{Framing, RaceView};
use crate::view::{Picture, Renderer};
use glam::{IVec2, Vec2};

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
        let viewport = Renderer::viewport(system::unsafe_insets());
        let menu = self.menu();
        let targets = menu.as_ref().map_or(Vec::new(), |menu| menu.targets(&viewport));
        let back = menu.as_ref().and_then(|menu| menu.back);
        let (action, focused, hovered) = work_menu(&targets, back, &mut self.focus.1, steering);
        let hud =
            (self.pages.is_empty() && matches!(self.screen(), Screen::Race | Screen::Replay)).then(|| self.extras());
        self.hud_buttons = hud.as_ref().map(|info| hud::buttons(&viewport, info)).unwrap_or_default();
        let picture = Picture {
            race: RaceView { events, ..self.stage() },
            framing,
            hud,
            menu: menu.as_ref().map(Menu::without_actions),
            focused,
            hovered,
            messages: self.toasts.iter().rev().take(3).rev().map(|(message, _)| message.clone()).collect(),
            viewport,
            quality,
            resolution_scale: scale,
            reduced_motion: calm,
        };
        painter.draw(&picture, seconds * pace as f32 / 1000.0);
        self.menu_buttons = targets.into_iter().map(|target| (target.label, target.rect)).collect();
        self.tally = painter.stats();
        self.text = painter.text_drawn().iter().map(|(text, _)| text.clone()).collect();
        if let Some(action) = action {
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
            hint: lesson,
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

/// What the player has done to a menu in this frame. Points are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput {
    pub hover: Option<Vec2>,
    pub click: Option<Vec2>,
    pub step: IVec2,
    pub accept: bool,
    pub back: bool,
}

/// Returns what the player asked for, and which targets are focused and hovered. Only keys and pads move `focus`,
/// so after any click Enter still presses the primary button.
fn work_menu(
    targets: &[Target<Action>],
    back: Option<Action>,
    focus: &mut Option<Action>,
    input: MenuInput,
) -> (Option<Action>, Option<usize>, Option<usize>) {
    let held = targets.iter().position(|target| Some(target.action) == *focus);
    let mut focused = held.or_else(|| targets.iter().position(|target| target.is_primary || target.is_slider));
    let mut asked = back.filter(|_| input.back);
    match (focused.map(|index| &targets[index]), input.step) {
        (_, step) if step == IVec2::ZERO || targets.is_empty() => {}
        (Some(Target { step_back: Some(back), action, .. }), IVec2 { x, y: 0 }) => {
            asked = Some(if x < 0 { *back } else { *action })
        }
        (_, IVec2 { x, y }) => {
            let index = focused.map_or(0, |index| (index as i32 + x + y).rem_euclid(targets.len() as i32) as usize);
            focused = Some(index);
            *focus = Some(targets[index].action);
        }
    }
    let under = |point: Vec2| targets.iter().position(|target| target.rect.contains(point));
    let clicked = input.click.and_then(|point| {
        let target = &targets[under(point)?];
        let seek = Action::Watch(Watching::Seek((target.share_at(point) * 1000.0) as u16));
        Some(if target.is_slider { seek } else { target.action_at(point) })
    });
    let accepted = focused.filter(|_| input.accept).map(|index| targets[index].action);
    (clicked.or(asked).or(accepted), focused, input.hover.and_then(under))
}
