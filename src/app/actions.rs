//! What the game does when the player presses something.

use super::editing::Editing;
use super::mode::Mode;
use super::online::Online;
use super::screens::{Action, Field, Page};
use super::showing::MenuInput;
use super::solo::random_seed;
use super::targets::Targets;
use super::viewer::Watching;
use super::{App, Play, Screen};
use crate::platform::controls::{Control, Device, Gestures};
use crate::platform::link::{Invite, Privacy, Site};
use crate::platform::system;
use crate::view::Quality;
use crate::view::ui::Rect;
use anyhow::Result;
use powderline_net::{GroundId, Profile, RoomSettings};
use powderline_sim::{Length, MAX_RIDERS, Pilot};

/// The item `step` on from `now`, going round; the first if `now` is none of them.
pub(super) fn cycle<T: Copy + PartialEq>(items: &[T], now: T, step: i8) -> T {
    let index = items.iter().position(|&item| item == now).map_or(0, |index| index as isize + isize::from(step));
    items[index.rem_euclid(items.len() as isize) as usize]
}

fn keep_change<T: PartialEq>(kept: &mut T, before: T, after: T) {
    if before != after {
        *kept = after;
    }
}

impl App {
    /// Acts on what needs no menu, and returns what is left for the menu.
    pub(super) fn respond(&mut self, gestures: &Gestures) -> MenuInput {
        let steering = MenuInput {
            hover: gestures.hover,
            click: gestures.click,
            step: gestures.step,
            accept: gestures.accept,
            back: gestures.back,
        };
        if self.editing.is_some() {
            self.edit(gestures);
            return MenuInput { hover: gestures.hover, click: gestures.click, ..MenuInput::default() };
        }
        let pressed = |control| gestures.keys.iter().any(|&key| self.store.settings.keys.control(key) == Some(control));
        let (pause, help, mute) =
            (gestures.pause || pressed(Control::Pause), pressed(Control::Help), pressed(Control::Mute));
        let (restart, jump) = (gestures.restart || pressed(Control::Restart), pressed(Control::Jump));
        if mute {
            self.act(Action::Mute);
        }
        let tapped =
            |button: Option<Rect>| button.zip(gestures.click).is_some_and(|(rect, point)| rect.contains(point));
        let restart = (restart || tapped(self.hud_buttons.restart)) && matches!(self.play, Play::Solo(_));
        let tapped = tapped(self.hud_buttons.pause);
        let left = gestures.blurred && matches!(self.play, Play::Solo(_)) && !self.autopilot;
        match self.pages.last() {
            None if self.viewer.is_some() && (jump || (pause && !gestures.back)) => {
                self.act(Action::Watch(Watching::Pause))
            }
            None | Some(Page::Pause) if restart && self.viewer.is_none() => self.act(Action::Restart),
            None if help => self.act(Action::Open(Page::Controls)),
            None if self.is_riding() && (pause || tapped || left) => self.act(Action::Open(Page::Pause)),
            Some(Page::Pause) if pause => self.act(Action::Back),
            Some(Page::Controls) if help => self.act(Action::Back),
            _ => return steering,
        }
        MenuInput::default()
    }

    pub(super) fn act(&mut self, action: Action) {
        let settings = &mut self.store.settings;
        match action {
            Action::Ride => self.ride(),
            Action::Restart => self.restart(),
            Action::RideNext => {
                self.step_stage(1);
                self.ride();
            }
            Action::Mode(mode) => {
                (self.mode, settings.mode) = (mode, mode);
                self.courses.load(&mut self.shelf.troubles);
            }
            Action::Stage(step) => self.step_stage(step),
            Action::Slope(step) => self.step_slope(step),
            Action::ForgetCourse => {
                self.attempt(|app| app.stage.take().map_or(Ok(()), |slope| app.courses.forget(slope)))
            }
            Action::Dress(action) => self.attempt(|app| app.dress(action)),
            Action::File(action) => self.attempt(|app| app.file(action)),
            Action::Watch(action) => self.viewer.iter_mut().for_each(|viewer| viewer.act(action)),
            Action::RideAnother => {
                self.plan.seed = random_seed();
                self.ride();
            }
            Action::Invite => match self.home.clone().map_or_else(host, Ok) {
                Ok(home) => {
                    self.enter(home.room(u64::from_le_bytes(crate::platform::random())));
                    self.act(Action::Share);
                }
                Err(error) => self.fail(format!("Could not open a room: {error:#}.")),
            },
            Action::FindStranger => self.home.as_ref().map(Site::queue).into_iter().for_each(|queue| self.enter(queue)),
            Action::Share | Action::Ready | Action::Lobby | Action::SaveReport => self.act_online(action),
            Action::Leave => self.leave(),
            Action::Open(page) => self.open(page),
            Action::Turn(page) => self.pages.last_mut().into_iter().for_each(|open| *open = page),
            Action::Back if self.pages.is_empty() => self.close_viewer(),
            Action::Back => {
                self.controls.release();
                self.pages.pop();
                self.typed_code.clear();
            }
            Action::ResetRider => {
                self.pages.clear();
                self.controls.tap_reset();
            }
            Action::Edit(field) => self.begin_editing(field),
            Action::Join if self.pages.last() == Some(&Page::Join) && !self.typed_code.trim().is_empty() => {
                let text = std::mem::take(&mut self.typed_code);
                self.finish_editing(Editing { field: Field::Code, text });
            }
            Action::Join => self.begin_editing(Field::Code),
            Action::Length(step) => self.change_plan(|plan| plan.length = cycle(&Length::CHOICES, plan.length, step)),
            Action::Bots(step) => {
                self.change_plan(|plan| plan.bots = plan.bots.wrapping_add_signed(step) % MAX_RIDERS as u8)
            }
            Action::Level(step) => self.change_plan(|plan| plan.level = cycle(&Pilot::LEVELS, plan.level, step)),
            Action::NewMountain => self.change_plan(|plan| plan.seed = random_seed()),
            Action::Quality(step) => {
                settings.quality = cycle(
                    &[None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)],
                    settings.quality,
                    step,
                );
                self.governor = super::Governor::new(settings.quality);
            }
            Action::Music(step) => settings.music = settings.music.saturating_add_signed(step).min(10),
            Action::Effects(step) => settings.effects = settings.effects.saturating_add_signed(step).min(10),
            Action::Mute => settings.muted ^= true,
            Action::Units => settings.miles ^= true,
            Action::Motion(step) => {
                settings.reduced_motion = cycle(&[None, Some(true), Some(false)], settings.reduced_motion, step)
            }
            Action::UsualKeys => settings.keys = Default::default(),
            Action::Fullscreen => system::set_fullscreen(!system::is_fullscreen()),
            Action::Quit => macroquad::miniquad::window::order_quit(),
        }
        self.settle();
    }

    pub(super) fn enter(&mut self, invite: Invite) {
        let privacy = if invite.queue { Privacy::HideAddress } else { Privacy::Open };
        self.enter_with(invite, privacy);
    }

    fn enter_with(&mut self, invite: Invite, privacy: Privacy) {
        self.pages.clear();
        self.looks = self.shelf.looks();
        system::show_room(Some(invite.code.to_string()).filter(|_| !invite.queue).as_deref());
        self.home = Some(invite.home.clone());
        // A friend is invited to what the player has been riding.
        let slope = match self.mode {
            Mode::Stage => GroundId::of(self.stage_chosen().1),
            Mode::Derby => GroundId::Derby,
            _ => self.plan.ground,
        };
        let mut online =
            Online::open(invite, privacy, self.profile(), RoomSettings { ground: slope, bots: 0, ..self.plan.clone() });
        online.bring(self.courses.get(slope).map(|(_, design)| design.clone()));
        self.play = Play::Online(Box::new(online));
    }

    pub(super) fn follow_quick_match(&mut self, invite: Invite) {
        self.enter_with(invite, Privacy::HideAddress);
        if let Play::Online(online) = &mut self.play
            && !online.invite().queue
        {
            online.expect_stranger();
        }
    }

    pub(super) fn fail(&mut self, message: String) {
        // The room stays in the address bar, so that a reload tries it again.
        self.play = Play::Nothing;
        (self.pages, self.editing, self.viewer) = (vec![Page::Error], None, None);
        self.error = message;
    }

    /// Closes what a race that has just begun, or ended, makes pointless.
    pub(super) fn keep_pages_in_step(&mut self) {
        let now = self.play.screen();
        if std::mem::replace(&mut self.stepped_on, now) != now && matches!(now, Screen::Race | Screen::Results) {
            (self.pages, self.editing, self.viewer) = (Vec::new(), None, None);
            self.last.take_if(|_| now == Screen::Race);
            self.controls.forget_taps();
            if let (Play::Online(online), true) = (&self.play, self.print_results) {
                online
                    .report()
                    .iter()
                    .filter_map(|report| serde_json::to_string(report).ok())
                    .for_each(|json| println!("{json}"));
            }
        }
        if now == Screen::Results && !self.store.settings.taught && !self.autopilot {
            self.store.settings.taught = true;
            self.keep_settings();
        }
    }

    pub(super) fn profile(&self) -> Profile {
        Profile { name: self.store.settings.name.clone(), look: self.store.settings.look, autopilot: self.autopilot }
    }

    /// Brings what is stored, and what the open page shows, up to date with what has just been done.
    pub(super) fn settle(&mut self) {
        self.keep_settings();
        // Its course may have been forgotten, or replaced by an edit.
        if !self.plan.ground.is_seeded() && self.courses.get(self.plan.ground).is_none() {
            self.plan.ground = GroundId::Mountain;
        }
        if let Play::Online(online) = &mut self.play {
            online
                .bring(online.plan().and_then(|plan| self.courses.get(plan.ground)).map(|(_, design)| design.clone()));
        }
        if self.pages.last() == Some(&Page::Setup) {
            self.targets = Targets::find(&self.setup(), self.targets.as_ref(), &mut self.shelf);
        }
    }

    fn open(&mut self, page: Page) {
        self.controls.release();
        self.pages.push(page);
        match page {
            Page::Replays => self.list(self.listing.row, 0),
            Page::Locker(_) => {
                self.looks = self.shelf.looks();
                self.wallet.count(&mut self.shelf.troubles);
            }
            _ => {}
        }
    }

    /// Tells the player if what they asked for has failed.
    pub(super) fn attempt(&mut self, task: impl FnOnce(&mut Self) -> Result<()>) {
        task(self).unwrap_or_else(|error| self.toast(format!("That did not work: {error:#}.")));
    }

    fn leave(&mut self) {
        system::show_room(None);
        self.pages.clear();
        self.play = Play::Nothing;
    }

    fn act_online(&mut self, action: Action) {
        let Play::Online(online) = &mut self.play else { return };
        match action {
            Action::Share => {
                system::share(&online.invite().link());
                self.toast("The link is copied. Send it to a friend.".into());
            }
            Action::Ready => {
                online.toggle_ready();
                self.go_fullscreen_on_a_phone();
            }
            Action::SaveReport => {
                let message = online.hand_over_report();
                self.toast(message);
            }
            _ => online.return_to_lobby(),
        }
    }

    pub(super) fn change_plan(&mut self, change: impl Fn(&mut RoomSettings)) {
        if let Play::Online(online) = &mut self.play {
            return online.change_plan(change);
        }
        let (before, settings) = (self.plan.clone(), &mut self.store.settings);
        change(&mut self.plan);
        // What a link or a flag has set for this once is kept only if the player changes it.
        keep_change(&mut settings.length, before.length, self.plan.length);
        keep_change(&mut settings.bots, before.bots, self.plan.bots);
        keep_change(&mut settings.level, before.level, self.plan.level);
    }

    pub(super) fn keep_settings(&mut self) {
        let profile = self.profile();
        if let Play::Online(online) = &mut self.play {
            online.set_profile(profile);
        }
        self.store.save().into_iter().for_each(|trouble| self.toast(trouble));
    }

    pub(super) fn go_fullscreen_on_a_phone(&self) {
        if self.controls.device == Device::Touch {
            system::set_fullscreen(true);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn host() -> Result<Site> {
    crate::platform::link::host(None)
}

#[cfg(target_arch = "wasm32")]
fn host() -> Result<Site> {
    anyhow::bail!("a page always has the server that it came from")
}
