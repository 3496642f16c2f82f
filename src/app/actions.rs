//! What the game does when the player presses something.

use super::online::Online;
use super::screens::{Action, Field, Page};
use super::solo::{Solo, random_seed};
use super::{App, Play, Screen};
use crate::platform::controls::{Control, Device, Gestures};
use crate::platform::link::{Home, Invite};
use crate::platform::system;
use crate::view::Quality;
use crate::view::ui::Steering;
use anyhow::Result;
use powderline_net::{COLOURS, Plan, Profile};
use powderline_sim::{Length, MAX_RIDERS, Pilot};

/// The most characters that a field takes. A longer text is refused when it is entered, not cut short.
const FIELD_LIMIT: usize = 2001;

/// Text that is being typed.
pub(super) struct Editing {
    pub field: Field,
    pub text: String,
}

/// The item `step` on from `now`, going round; the first if `now` is none of them.
fn cycle<T: Copy + PartialEq>(items: &[T], now: T, step: i8) -> T {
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
    pub(super) fn respond(&mut self, gestures: &Gestures) -> Steering {
        let steering = Steering {
            hover: gestures.hover,
            click: gestures.click,
            step: gestures.step,
            accept: gestures.accept,
            back: gestures.back,
        };
        if self.editing.is_some() {
            self.edit(gestures);
            return Steering { hover: gestures.hover, click: gestures.click, ..Steering::default() };
        }
        let pressed = |control| gestures.keys.iter().any(|&key| self.store.settings.keys.control(key) == Some(control));
        let (pause, help, mute) =
            (gestures.pause || pressed(Control::Pause), pressed(Control::Help), pressed(Control::Mute));
        if mute {
            self.act(Action::Mute);
        }
        let tapped = gestures.click.is_some_and(|point| self.hud_buttons.pause.holds(point));
        let left = gestures.blurred && matches!(self.play, Play::Solo(_)) && !self.autopilot;
        match self.pages.last() {
            None if help => self.act(Action::Open(Page::Controls)),
            None if self.is_riding() && (pause || tapped || left) => self.act(Action::Open(Page::Pause)),
            Some(Page::Pause) if pause => self.act(Action::Back),
            Some(Page::Controls) if help => self.act(Action::Back),
            _ => return steering,
        }
        Steering::default()
    }

    pub(super) fn act(&mut self, action: Action) {
        let settings = &mut self.store.settings;
        match action {
            Action::Ride => self.ride(),
            Action::RideAnother => {
                self.plan.seed = random_seed();
                self.ride();
            }
            Action::Invite => match self.home.clone().map_or_else(host, Ok) {
                Ok(home) => {
                    self.enter(home.new_room());
                    self.act(Action::Share);
                }
                Err(error) => self.fail(format!("Could not open a room: {error:#}.")),
            },
            Action::FindStranger => self.home.as_ref().map(Home::queue).into_iter().for_each(|queue| self.enter(queue)),
            Action::Share | Action::Ready | Action::Lobby | Action::SaveReport => self.act_online(action),
            Action::Leave => self.leave(),
            Action::Open(page) => {
                self.controls.release();
                self.pages.push(page);
            }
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
            Action::Colour(step) => {
                settings.colour = settings.colour.wrapping_add_signed(step) % COLOURS;
                self.attract.dress(self.store.settings.outfit());
            }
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
        self.keep_settings();
    }

    pub(super) fn enter(&mut self, invite: Invite) {
        self.pages.clear();
        system::show_room(Some(invite.code.to_string()).filter(|_| !invite.queue).as_deref());
        self.home = Some(invite.home.clone());
        self.play = Play::Online(Box::new(Online::open(invite, self.profile(), Plan { bots: 0, ..self.plan })));
    }

    pub(super) fn follow_quick_match(&mut self, invite: Invite) {
        self.enter(invite);
        if let Play::Online(online) = &mut self.play
            && !online.invite().queue
        {
            online.expect_stranger();
        }
    }

    pub(super) fn fail(&mut self, message: String) {
        // The room stays in the address bar, so that a reload tries it again.
        self.play = Play::Nothing;
        (self.pages, self.editing) = (vec![Page::Error], None);
        self.error = message;
    }

    /// Closes what a race that has just begun, or ended, makes pointless.
    pub(super) fn keep_pages_in_step(&mut self) {
        let (before, now) = (self.focus.0.0, self.screen());
        if before != now && matches!(now, Screen::Race | Screen::Results) {
            (self.pages, self.editing, self.focus) = (Vec::new(), None, ((now, 0), None));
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

    fn profile(&self) -> Profile {
        Profile {
            name: self.store.settings.name.clone(),
            colour: self.store.settings.outfit() as u8,
            autopilot: self.autopilot,
        }
    }

    fn ride(&mut self) {
        self.pages.clear();
        self.go_fullscreen_on_a_phone();
        self.play = Play::Solo(Box::new(Solo::new(self.plan, &self.profile())));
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

    fn change_plan(&mut self, change: impl Fn(&mut Plan)) {
        if let Play::Online(online) = &mut self.play {
            return online.change_plan(change);
        }
        let (before, settings) = (self.plan, &mut self.store.settings);
        change(&mut self.plan);
        // What a link or a flag has set for this once is kept only if the player changes it.
        keep_change(&mut settings.length, before.length, self.plan.length);
        keep_change(&mut settings.bots, before.bots, self.plan.bots);
        keep_change(&mut settings.level, before.level, self.plan.level);
    }

    fn keep_settings(&mut self) {
        let profile = self.profile();
        if let Play::Online(online) = &mut self.play {
            online.set_profile(profile);
        }
        self.store.save().into_iter().for_each(|trouble| self.toast(trouble));
    }

    fn go_fullscreen_on_a_phone(&self) {
        if self.controls.device == Device::Touch {
            system::set_fullscreen(true);
        }
    }

    fn begin_editing(&mut self, field: Field) {
        let (question, text) = match field {
            Field::Name => ("Your name", self.store.settings.name.to_string()),
            Field::Seed => ("Any word or number picks a mountain", String::new()),
            Field::Code => ("The room's code, or the whole link", std::mem::take(&mut self.typed_code)),
            Field::Key(_) => ("", String::new()),
        };
        if self.controls.device != Device::Touch || matches!(field, Field::Key(_)) {
            if field == Field::Code && self.pages.last() != Some(&Page::Join) {
                self.pages.push(Page::Join);
            }
            self.editing = Some(Editing { field, text });
        } else if let Some(text) = system::ask(question, &text) {
            self.finish_editing(Editing { field, text });
        }
    }

    fn edit(&mut self, gestures: &Gestures) {
        let Some(mut editing) = self.editing.take().filter(|_| !gestures.back) else { return };
        if let Field::Key(control) = editing.field {
            let bound = gestures.keys.iter().any(|&key| self.store.settings.keys.bind(control, key));
            self.editing = (!bound && gestures.click.is_none()).then_some(editing);
            return self.keep_settings();
        }
        for character in gestures.typed.chars() {
            match character {
                '\u{8}' => drop(editing.text.pop()),
                _ if editing.text.len() < FIELD_LIMIT => {
                    editing.text.push(if character.is_control() { ' ' } else { character })
                }
                _ => break,
            }
        }
        if !gestures.accept && gestures.click.is_none() {
            self.editing = Some(editing);
        } else if editing.field == Field::Code && !gestures.accept {
            // The click may be on Join, which takes the code, or on Back, which must not.
            self.typed_code = editing.text;
        } else if !editing.text.trim().is_empty() {
            self.finish_editing(editing);
            self.editing.take_if(|_| !gestures.accept);
        }
    }

    /// Takes what was typed or, if it will not do, says why and leaves it to be corrected.
    fn finish_editing(&mut self, editing: Editing) {
        if let Err(error) = self.take_text(editing.field, &editing.text) {
            self.toast(format!("That will not do: {error:#}."));
            self.editing = (self.controls.device != Device::Touch).then_some(editing);
        }
        self.keep_settings();
    }

    fn take_text(&mut self, field: Field, text: &str) -> Result<()> {
        match field {
            Field::Name => self.store.settings.name = text.parse()?,
            Field::Seed => {
                let seed = text.parse()?;
                self.change_plan(|plan| plan.seed = seed);
            }
            Field::Code => {
                let invite = Invite::parse(text, self.home.as_ref())?;
                // A page can reach only its own server.
                let home = self.home.clone().filter(|_| system::IS_BROWSER).unwrap_or(invite.home);
                self.enter(Invite { home, ..invite });
            }
            Field::Key(_) => {}
        }
        Ok(())
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn host() -> Result<Home> {
    crate::platform::link::host(None)
}

#[cfg(target_arch = "wasm32")]
fn host() -> Result<Home> {
    anyhow::bail!("a page always has the server that it came from")
}
