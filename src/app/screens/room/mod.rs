//! A room, which shows its lobby, its race or its results, as the room's own state has it.

mod action;
mod link_health;
mod lobby;
mod results;
mod start_blockers;
mod stranger;

use super::enter_room::{fail_to_enter, open_session};
use super::locker::{NAME_FIELD, edit_name};
use super::look_change::{change_look, read_wardrobe};
use super::pause::PauseScreen;
use super::race_hud::{HudButton, race_hud, tapped_button};
use super::replay_details::ReplayDetailsScreen;
use super::save_run;
use crate::backdrop::BackdropGround;
use crate::choices::{RaceChoices, TypedSeed};
use crate::context::Context;
use crate::host::Effect;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen, TextField};
use crate::session::RoomSession;
use crate::solo_setup::EarlierRun;
use crate::wardrobe::Wardrobe;
use action::RoomAction;
use anyhow::Result;
use link_health::link_health;
use powderline_net::{GroundId, Profile, Room, RoomSettings};
use powderline_ports::{Invite, UiInput};
use powderline_view::hud::HudInfo;
use powderline_view::ui::Menu;
use stranger::StrangerWatch;

pub struct RoomScreen {
    session: RoomSession,
    /// What it showed at the end of the last frame.
    activity: Activity,
    /// Whether a code was typed. A mistyped code must not make a room, as a link does.
    needs_others: bool,
    has_been_seated: bool,
    /// Whether the player has gone from the results back to the lobby.
    has_left_results: bool,
    /// The player's run in the race that has ended.
    last_run: Option<EarlierRun>,
    /// The last course that the room has named, once it has been looked for among the player's own.
    sought_course: Option<u64>,
    stranger: StrangerWatch,
    /// What the room was last told of the player.
    profile: Profile,
    wardrobe: Wardrobe,
}

impl RoomScreen {
    /// Enters a room, making it if nobody is there.
    pub fn enter(invite: Invite, context: &mut Context) -> Self {
        Self {
            session: open_session(invite, context),
            activity: Activity::Lobby,
            needs_others: false,
            has_been_seated: false,
            has_left_results: false,
            last_run: None,
            sought_course: None,
            stranger: StrangerWatch::new(&context.environment),
            profile: context.profile(),
            wardrobe: Wardrobe::default(),
        }
    }

    /// Enters a room only if somebody is in it, and otherwise closes.
    pub fn enter_by_code(invite: Invite, context: &mut Context) -> Self {
        Self { needs_others: true, ..Self::enter(invite, context) }
    }

    pub fn share_invite(&self, context: &mut Context) {
        context.outbox.share(self.session.invite().link(), "The link is copied. Send it to a friend.");
    }

    /// Called once, when the server has first seated us.
    fn take_seat(&mut self, context: &mut Context) -> Next {
        let invite = self.session.invite().clone();
        if self.needs_others && !self.session.found_others() {
            let Some(respelled) = invite.respelled() else {
                context.say("Nobody is in that room. Check the code.");
                return Next::Close;
            };
            self.session = open_session(respelled, context);
            return Next::Stay;
        }
        self.has_been_seated = true;
        if context.site.as_ref() != Some(&invite.site) {
            context.remember_link_site(&invite.site);
            context.site = Some(invite.site);
        }
        Next::Stay
    }

    /// Gives the room the player's profile, and their own copy of its course, which spares fetching it.
    fn supply_room(&mut self, context: &mut Context) {
        let Some(room) = self.session.room_mut() else { return };
        if self.profile != context.profile() {
            self.profile = context.profile();
            room.set_profile(self.profile.clone());
        }
        if let GroundId::Course(id) = room.settings().ground
            && self.sought_course.replace(id) != Some(id)
        {
            context.load_courses();
            if let Some(course) = context.store.courses.get(id) {
                room.add_course(&course.design);
            }
        }
    }

    fn store_run(&mut self, context: &mut Context) {
        if let Some(earnings) = self.session.take_earnings() {
            save_run::bank_coins(earnings.coins, Some(earnings.id), context);
        }
        if let Some(replay) = self.session.take_replay() {
            self.last_run = save_run::own_run(replay, context);
            if let Some(run) = &self.last_run {
                save_run::keep_recent(run, context);
            }
        }
    }

    fn present_activity(&self) -> Activity {
        let has_ended = self.session.room().and_then(Room::outcome).is_some();
        match self.session.view() {
            Some(_) if !has_ended => Activity::Race,
            Some(_) if !self.has_left_results => Activity::Results,
            _ => Activity::Lobby,
        }
    }

    /// A race that begins or ends closes whatever is open above the room.
    fn follow_activity(&mut self, context: &mut Context) -> Next {
        let activity = self.present_activity();
        if std::mem::replace(&mut self.activity, activity) == activity {
            return Next::Stay;
        }
        match activity {
            Activity::Race => {
                self.has_left_results = false;
                self.last_run = None;
                context.reset_rider = false;
            }
            Activity::Results => {
                save_run::end_first_lesson(context);
                if let Some(report) = self.session.report().filter(|_| context.overrides.print_results) {
                    let json = serde_json::to_string(&report).expect("a report is plain data");
                    context.outbox.ask(Effect::Print(json));
                }
            }
            _ => return Next::Stay,
        }
        Next::Raise
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut RaceChoices) -> Next) -> Next {
        let Some(room) = self.session.room_mut() else { return Next::Stay };
        let mut choices = RaceChoices::from_room(room.settings());
        let next = change(&mut choices);
        room.set_settings(choices.to_room());
        next
    }
}

impl HasMenu for RoomScreen {
    type Action = RoomAction;

    fn menu(&self, context: &Context) -> Option<Menu<RoomAction>> {
        match self.activity {
            Activity::Race => None,
            Activity::Results => results::menu(&self.session, self.last_run.is_some(), context),
            _ => Some(lobby::menu(&self.session, &self.wardrobe, context)),
        }
    }

    fn act(&mut self, action: RoomAction, context: &mut Context) -> Result<Next> {
        match action {
            RoomAction::ShareInvite => self.share_invite(context),
            RoomAction::TypeName => return Ok(edit_name(context)),
            RoomAction::Rider(step) => {
                let next = lobby::step_rider(&self.session, &self.wardrobe, step, context);
                return Ok(change_look(next, &self.wardrobe, context));
            }
            RoomAction::Option(option) => return Ok(self.change_settings(|choices| option.apply(choices, context))),
            RoomAction::ToggleReady => {
                if let Some(room) = self.session.room_mut() {
                    room.set_ready(!room.is_ready());
                }
                context.fill_a_touch_screen();
            }
            RoomAction::Lobby => {
                self.has_left_results = true;
                self.activity = Activity::Lobby;
                return Ok(Next::Raise);
            }
            RoomAction::Replay => {
                if let Some(run) = self.last_run.clone() {
                    return Ok(Next::open(ReplayDetailsScreen::new(run, None, context)));
                }
            }
            RoomAction::SaveDesyncReport => {
                let report = self.session.desync_report().unwrap_or_default();
                let message = "Please attach the report to a bug. It is in";
                context.outbox.save_file("powderline-desync.txt".into(), report.into(), message);
            }
            RoomAction::AnotherStranger => return Ok(Next::Close),
            RoomAction::Leave => {
                context.outbox.copy = None;
                return Ok(Next::Title);
            }
        }
        Ok(Next::Stay)
    }
}

impl Screen for RoomScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        self.supply_room(context);
        let now = context.environment;
        // The keys that work the lobby and the results must not be held into the next race.
        frame.is_top &= self.activity == Activity::Race;
        let mut advanced = self.session.advance(now.seconds, now.hidden, &mut || frame.rider_input(context));
        if self.present_activity() == Activity::Lobby {
            advanced = self.session.ensure_up_to_date().and(advanced);
        }
        let messages = match advanced {
            Ok(messages) => messages,
            Err(error) => return fail_to_enter(&error, self.session.invite(), context),
        };
        for message in messages {
            context.say(message);
        }
        if !self.has_been_seated && self.session.room().is_some() {
            return self.take_seat(context);
        }
        if self.stranger.has_run_out(&self.session, self.activity == Activity::Lobby, &now) {
            context.say("The other rider is not there, so you are back in the queue.");
            return Next::Close;
        }
        let next = self.follow_activity(context);
        self.store_run(context);
        next
    }

    fn come_to_top(&mut self, context: &mut Context) -> Next {
        if self.activity != Activity::Race {
            self.wardrobe = read_wardrobe(context);
        }
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let tapped = tapped_button(&self.hud(context)?, ui_input, context);
        let pauses = tapped == Some(HudButton::Pause) || context.wants_pause(ui_input);
        pauses.then(|| Next::open(PauseScreen { again: None }))
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        if field.label == NAME_FIELD {
            return context.set_name(&field.text).map(|()| Next::Stay);
        }
        let seed = TypedSeed::from_menu(&field.text)?;
        Ok(self.change_settings(|choices| {
            choices.seed = seed;
            Next::Stay
        }))
    }

    fn take_course(&mut self, id: u64, context: &mut Context) -> bool {
        self.sought_course = None;
        match self.session.room_mut() {
            Some(room) if room.is_host() => {
                room.set_settings(RoomSettings { ground: GroundId::Course(id), ..room.settings().clone() });
            }
            _ => context.say("The course is among yours, but the first in a room chooses its ground."),
        }
        true
    }

    fn activity(&self) -> Option<Activity> {
        Some(self.activity)
    }

    fn scene(&self, _: bool) -> Option<Scene<'_>> {
        let view = self.session.view().filter(|_| self.activity != Activity::Lobby)?;
        Some(Scene { view, speed: 1.0, is_audible: self.activity == Activity::Race, result: None })
    }

    fn hud(&self, context: &Context) -> Option<HudInfo> {
        let view = self.session.view().filter(|_| self.activity == Activity::Race)?;
        let finish_confirmed = self.session.has_finished();
        Some(HudInfo { link: link_health(&self.session), finish_confirmed, ..race_hud(&view, context) })
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        let room = self.session.room()?;
        Some(BackdropGround::new(room.settings().seed, &room.ground()?))
    }

    fn room_session(&self) -> Option<&RoomSession> {
        Some(&self.session)
    }

    fn room_in_address(&self) -> Option<String> {
        // A reload must not make the room of a code that may be mistyped.
        (self.has_been_seated || !self.needs_others).then(|| self.session.invite().code.to_string())
    }
}
