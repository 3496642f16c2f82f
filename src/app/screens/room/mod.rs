//! A room, which shows its lobby, its race or its results, as the room's own state has it.

mod acting;
mod action;
mod attendees;
mod cup_plan;
mod cup_table;
mod emotes;
mod following;
mod internet;
mod link_health;
mod lobby;
mod results;
mod start_blockers;
mod state;
mod stranger;

pub use state::RoomScreen;

use super::enter_room::{fail_to_enter, open_session};
use super::locker::{NAME_FIELD, type_name};
use super::look_change::read_wardrobe;
use super::race_hud::race_hud;
use super::save_run;
use crate::backdrop::BackdropGround;
use crate::choices::TypedSeed;
use crate::context::Context;
use crate::report::CupReport;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen, TextField};
use crate::session::RoomSession;
use crate::store::visits::{self, Visit};
use crate::wardrobe::Wardrobe;
use action::{Page, ResultsPage, RoomAction};
use anyhow::Result;
use emotes::RecentEmotes;
use link_health::link_health;
use powderline_net::{GroundId, Room, RoomSettings};
use powderline_ports::{Invite, UiInput};
use powderline_view::hud::HudInfo;
use powderline_view::ui::Menu;
use powderline_view::{Framing, Podium};
use state::RaceOnScreen;
use stranger::StrangerWatch;

/// In a cup, a race's results give way to the table after this long, unless the player has turned the page.
const RESULTS_SECONDS: f64 = 6.0;

impl RoomScreen {
    /// Enters a room, making it if nobody is there.
    pub fn enter(invite: Invite, context: &mut Context) -> Self {
        Self {
            session: open_session(invite, context),
            activity: Activity::Lobby,
            page: Page::Home,
            race: RaceOnScreen::default(),
            cup_plan: None,
            emotes: RecentEmotes::default(),
            needs_others: false,
            has_been_seated: false,
            sought_course: None,
            stranger: StrangerWatch::new(&context.environment),
            profile: context.profile(),
            wardrobe: Wardrobe::default(),
            stored: None,
        }
    }

    /// Enters a room only if somebody is in it, and otherwise closes.
    pub fn enter_by_code(invite: Invite, context: &mut Context) -> Self {
        Self { needs_others: true, ..Self::enter(invite, context) }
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
        // A cup names its stages by their ids.
        context.load_courses();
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
        if self.session.own_seat().is_none() {
            return;
        }
        if let Some(earnings) = self.session.take_coins() {
            save_run::bank_coins(earnings.coins, &earnings.ground, Some(earnings.id), context);
        }
        if let Some(replay) = self.session.take_replay() {
            self.race.last_run = save_run::own_run(replay, context);
            if let Some(run) = &self.race.last_run {
                save_run::keep_recent(run, context);
                save_run::add_to_table(run, context);
            }
        }
    }

    /// Keeps the room for a reload. Strangers do not meet in the same room twice.
    fn store_visit(&mut self, context: &Context) {
        let Some(room) = self.session.room().filter(|_| !self.session.invite().is_with_strangers()) else { return };
        let stamp = room.memory_stamp();
        if stamp != self.stored
            && let Some(memory) = room.memory()
        {
            let visit = Visit { player: room.id(), unix_time: context.environment.unix_time, memory };
            visits::save(&context.store.files, self.session.invite(), &visit);
            self.stored = stamp;
        }
    }

    fn present_activity(&self) -> Activity {
        let has_ended = self.session.room().and_then(Room::outcome).is_some();
        match self.session.view() {
            Some(_) if !has_ended && (self.session.own_seat().is_some() || !self.race.is_put_away) => Activity::Race,
            Some(_) if has_ended && !self.race.is_put_away => Activity::Results,
            _ => Activity::Lobby,
        }
    }

    /// Begins afresh with each race. One who only watches it is left to whatever they have open above the room.
    fn track_race(&mut self, is_top: bool) {
        let id = self.session.view().and(self.session.heat()).map(|heat| heat.start().id);
        if id.is_some() && id != self.race.id {
            let is_put_away = !is_top && self.session.own_seat().is_none();
            self.race = RaceOnScreen { id, is_put_away, ..RaceOnScreen::default() };
        }
        self.race.following.advance(&self.session);
    }

    /// A race that begins or ends closes whatever is open above the room.
    fn follow_activity(&mut self, context: &mut Context) -> Next {
        let activity = self.present_activity();
        if std::mem::replace(&mut self.activity, activity) == activity {
            return Next::Stay;
        }
        match activity {
            Activity::Race => {
                self.page = Page::Home;
                context.reset_rider = false;
            }
            Activity::Results => {
                self.race.turns_at = Some(context.environment.seconds + RESULTS_SECONDS);
                if self.session.own_seat().is_some() {
                    save_run::end_hints(context);
                }
                if let Some(report) = self.session.report() {
                    context.print_result(&report);
                }
            }
            _ => return Next::Stay,
        }
        Next::Raise
    }

    /// A page about somebody who has gone must not open again, under the host's finger, when they come back.
    fn close_lapsed_page(&mut self) {
        if let Page::Member(id) = self.page
            && self.session.room().is_none_or(|room| room.members().iter().all(|member| member.id != id))
        {
            self.page = Page::Home;
        }
    }

    /// Turns from a race's results to the cup's table, and prints the last table for a script.
    fn follow_cup(&mut self, context: &mut Context) {
        let cup = self.session.room().and_then(results::scored_cup);
        let Some(progress) = cup.filter(|_| self.activity == Activity::Results) else { return };
        if self.race.turns_at.is_some_and(|seconds| context.environment.seconds >= seconds) {
            self.race.turn_to(ResultsPage::Cup);
        }
        let is_final = progress.is_over() && progress.has_every_result();
        if is_final && !std::mem::replace(&mut self.race.has_printed_cup, true) {
            context.print_result(&CupReport::new(&progress));
        }
    }

    /// That of the cup while its table is shown, and otherwise that of the race.
    fn podium(&self) -> Option<Podium> {
        let room = self.session.room()?;
        match results::scored_cup(room) {
            Some(progress) if self.race.results_page != ResultsPage::Race => {
                Podium::new(progress.table().iter().map(|entry| entry.latest().look))
            }
            _ => Podium::of_race(&room.outcome()?.race, &room.heat()?.setup().riders),
        }
    }
}

impl HasMenu for RoomScreen {
    type Action = RoomAction;

    fn menu(&self, context: &Context) -> Option<Menu<RoomAction>> {
        match self.activity {
            Activity::Race => None,
            Activity::Results => results::menu(self, context),
            _ => Some(lobby::menu(self, context)),
        }
    }

    fn act(&mut self, action: RoomAction, context: &mut Context) -> Result<Next> {
        Ok(self.perform(action, context))
    }
}

impl Screen for RoomScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        self.supply_room(context);
        let now = context.environment;
        let is_top = frame.is_top;
        // The keys that work the lobby and the results must not be held into the next race.
        frame.is_top &= self.activity == Activity::Race;
        let mut advanced = self.session.advance(now.seconds, now.hidden, &mut || frame.rider_input(context));
        self.track_race(is_top);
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
        self.follow_cup(context);
        self.close_lapsed_page();
        if let Some(room) = self.session.room_mut() {
            self.emotes.advance(room, context);
        }
        self.store_run(context);
        self.store_visit(context);
        match next {
            Next::Stay => internet::report(&mut self.session, is_top && self.activity == Activity::Lobby, context),
            next => next,
        }
    }

    fn come_to_top(&mut self, context: &mut Context) -> Next {
        if self.activity != Activity::Race {
            self.wardrobe = read_wardrobe(context);
        }
        Next::Stay
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        if let Some(emote) = emotes::pressed(ui_input, context) {
            emotes::make(emote, self.session.room_mut()?);
        }
        if let Some(info) = self.hud(context) {
            return self.work_hud(&info, ui_input, context);
        }
        // One who is being asked for their name has only to start typing it.
        let is_asked =
            context.asks_name() && matches!(self.page, Page::Home | Page::You) && self.session.room().is_some();
        (is_asked && ui_input.typed.starts_with(char::is_alphabetic)).then(|| type_name(ui_input.typed.clone()))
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
            Some(room) if room.is_host() && cup_plan::under_way(room).is_some() => {
                context.say("The course is among yours. Change the cup to ride it.");
            }
            Some(room) if room.is_host() => {
                room.set_settings(RoomSettings { ground: GroundId::Course(id), ..room.settings().clone() });
            }
            _ => context.say("The course is among yours, but the host chooses what the room rides."),
        }
        true
    }

    fn activity(&self) -> Option<Activity> {
        Some(self.activity)
    }

    fn scene(&self, _: bool) -> Option<Scene<'_>> {
        let mut view = self.session.view().filter(|_| self.activity != Activity::Lobby)?;
        if self.activity == Activity::Race {
            view.focus = self.race.following.focus().unwrap_or(view.focus);
        }
        Some(Scene { view, speed: 1.0, is_audible: self.activity == Activity::Race, result: None })
    }

    fn framing(&self) -> Option<Framing> {
        match self.activity {
            Activity::Race => self.race.following.framing(),
            Activity::Results => self.podium().map(Framing::Podium),
            _ => None,
        }
    }

    fn hud(&self, context: &Context) -> Option<HudInfo> {
        let view = self.scene(true).filter(|_| self.activity == Activity::Race)?.view;
        let watching = self.race.following.watching();
        let usual = race_hud(&view, context);
        Some(HudInfo {
            hint: usual.hint.clone().filter(|_| watching.is_none()),
            link: link_health(&self.session),
            finish_confirmed: self.session.has_finished(view.focus),
            emotes: self.emotes.for_hud(self.session.room()?, context),
            can_emote: true,
            watching,
            ..usual
        })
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
