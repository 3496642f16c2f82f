//! A room's lobby: pages behind tabs, over the buttons that are always there.

use super::action::{Page, RoomAction, RoomCommand};
use super::cup_plan::{self, under_way};
use super::start_blockers::{countdown_button, next_race, waiting_for};
use super::state::RoomScreen;
use super::{attendees, cup_table, emotes, internet};
use crate::choices::RaceChoices;
use crate::context::Context;
use crate::screens::locker::NAME_FIELD;
use crate::screens::race_options::{RaceOption, RaceOptions};
use crate::screens::rows::{buttons, choice, field, heading, note, primary};
use crate::session::RoomSession;
use crate::wardrobe::Wardrobe;
use powderline_net::{GroundId, Room, must_give_way, rider_count};
use powderline_ports::Device;
use powderline_sim::Look;
use powderline_view::ui::{Anchor, Emote, Menu, MenuRow, TrailMap};

/// The frame's height in rows: with room to spare, on an upright phone, and on one that lies on its side.
const ROOMY_ROWS: u8 = 12;
const UPRIGHT_ROWS: u8 = 11;
const SIDEWAYS_ROWS: u8 = 9;
/// On a small screen the invite stays on the first page until there are more people than this.
const FEW_PEOPLE: usize = 4;

type Rows = Vec<MenuRow<RoomAction>>;

struct Lobby<'a> {
    screen: &'a RoomScreen,
    room: &'a Room,
    context: &'a Context,
    /// Whether the list of people needs a page of its own.
    is_compact: bool,
}

pub fn menu(screen: &RoomScreen, context: &Context) -> Menu<RoomAction> {
    let Some(room) = screen.session.room() else { return connecting(&screen.session) };
    let hosts_page = match screen.page {
        _ if !room.is_host() => None,
        Page::CupPlan => screen.cup_plan.as_ref().map(|plan| plan.menu(room, context)),
        Page::Member(id) => attendees::member_menu(room, id),
        Page::EndCup => cup_plan::end_menu(),
        _ => None,
    };
    let is_compact = context.environment.viewport.is_compact();
    hosts_page.unwrap_or_else(|| Lobby { screen, room, context, is_compact }.menu())
}

/// The look `step` riders on from the one that the player would race in, among those that nobody before them has.
pub fn step_rider(room: &Room, wardrobe: &Wardrobe, step: i8, context: &Context) -> Look {
    let members = room.members();
    let earlier = members.iter().take_while(|member| member.id != room.id());
    let worn: Vec<Look> =
        earlier.filter(|member| !member.presence.spectating).map(|member| member.presence.profile.look).collect();
    wardrobe.step_rider(racing_look(room, context), step, |look| !must_give_way(look, &worn))
}

/// The player's look or, if somebody before them has that stock rider, the one that they are given instead.
pub fn racing_look(room: &Room, context: &Context) -> Look {
    let own = room.members().into_iter().find(|member| member.id == room.id());
    own.map_or(context.store.settings.look, |member| member.presence.profile.look)
}

/// A map of the next race, once its ground is here.
pub fn next_map(room: &Room) -> Option<MenuRow<RoomAction>> {
    Some(MenuRow::TrailMap(TrailMap { seed: room.settings().seed, ground: room.ground()?, ride_of: None }))
}

/// The field for the player's name.
pub fn name_row(context: &Context) -> MenuRow<RoomAction> {
    field(NAME_FIELD, context.profile().name, RoomAction::TypeName)
}

impl Lobby<'_> {
    fn menu(&self) -> Menu<RoomAction> {
        let tabs = self.tabs();
        let page = tabs.iter().map(|&(_, page)| page).find(|&page| page == self.screen.page).unwrap_or(Page::Home);
        let chosen = tabs.iter().position(|&(_, other)| other == page);
        let tabs = tabs.into_iter().map(|(label, page)| (label.into(), self.opening(page))).collect();
        let mut left = vec![MenuRow::Tabs(tabs, chosen)];
        let internet = Vec::from_iter(internet::row(&self.screen.session));
        left.extend(match page {
            Page::Race => self.race_rows(),
            Page::Cup => self.cup_rows(),
            Page::Invite => [self.invite_rows(), internet, self.hosts_rows()].concat(),
            Page::You => self.own_rows(),
            _ if self.is_compact => self.compact_home_rows(),
            _ => [self.invite_rows(), internet, self.own_rows(), self.hosts_rows()].concat(),
        });
        left.extend(next_map(self.room).filter(|_| !self.is_compact || page == Page::Race));

        let rows = match self.is_compact {
            false => ROOMY_ROWS,
            true if self.context.environment.viewport.is_wide() => SIDEWAYS_ROWS,
            true => UPRIGHT_ROWS,
        };
        Menu { columns: vec![left, self.fixed_rows(page)], anchor: Anchor::Steady { rows }, back: None }
    }

    fn tabs(&self) -> Vec<(&'static str, Page)> {
        let mut tabs = vec![(if self.is_compact { "Riders" } else { "Room" }, Page::Home), ("Race", Page::Race)];
        if self.room.is_host() || self.room.cup().is_some() {
            tabs.push(("Cup", Page::Cup));
        }
        if self.is_compact {
            tabs.extend([("Invite", Page::Invite), ("You", Page::You)]);
        }
        tabs
    }

    fn opening(&self, page: Page) -> RoomAction {
        RoomAction::Show(if page == Page::Cup && self.room.cup().is_none() { Page::CupPlan } else { page })
    }

    /// Those that are there whatever the page.
    fn fixed_rows(&self, page: Page) -> Rows {
        let RoomScreen { session, emotes, .. } = self.screen;
        let room = self.room;
        let has_company = room.routes().next().is_some();
        let mut rows = Vec::new();
        if !self.is_compact {
            rows.push(attendees::list(session, room, emotes));
        }
        // A phone has no height to spare for it beside the host's choices, or the table.
        let is_crowded = page == Page::Cup || (page == Page::Race && room.is_host());
        if !(self.is_compact && is_crowded) {
            let mut status = waiting_for(session, room);
            if has_company {
                status = format!("{} {status}", next_race(room, self.context));
            }
            rows.push(MenuRow::Status(status));
        }
        if !self.is_compact && has_company {
            rows.push(emotes::row());
        }
        rows.push(match room.is_ready() {
            _ if room.is_spectating() => primary("Take a seat", RoomAction::Room(RoomCommand::ToggleSpectating)),
            true => primary("Not ready", RoomAction::Room(RoomCommand::ToggleReady)),
            false => primary("Ready", RoomAction::Room(RoomCommand::ToggleReady)),
        });
        rows.push(buttons([
            session.is_race_on().then_some(("Watch", RoomAction::Watch)).or(countdown_button(room)),
            (self.is_compact && has_company).then_some(emotes::button(Emote::Horn)),
            Some(("Leave", RoomAction::Leave)),
        ]));
        rows
    }

    fn compact_home_rows(&self) -> Rows {
        let has_few = self.room.routes().count() < FEW_PEOPLE;
        let asks_name = self.context.asks_name();
        let mut rows = Vec::new();
        // The question of a name takes the invite's place, once somebody has come.
        if has_few && (!asks_name || self.room.routes().next().is_none()) {
            rows.extend(self.invite_rows());
        }
        if asks_name {
            rows.push(name_question());
        }
        if has_few || asks_name {
            rows.push(name_row(self.context));
        }
        rows.push(attendees::list(&self.screen.session, self.room, &self.screen.emotes));
        rows
    }

    fn invite_rows(&self) -> Rows {
        let invite = self.screen.session.invite();
        if invite.is_with_strangers() {
            return vec![heading("Quick match"), MenuRow::button("Find another rider", RoomAction::AnotherStranger)];
        }
        let share = MenuRow::button("Copy the invite link", RoomAction::ShareInvite);
        vec![MenuRow::Invite { code: invite.spoken(), link: self.screen.session.invite_link() }, share]
    }

    fn own_rows(&self) -> Rows {
        let rider = self.screen.wardrobe.rider_name(racing_look(self.room, self.context));
        let can_watch = !self.room.is_spectating() && !self.screen.session.invite().is_with_strangers();
        let mut rows = Vec::new();
        if self.context.asks_name() {
            let how = if self.context.device == Device::Keyboard { "Just type it" } else { "Press Name" };
            rows.extend([name_question(), note(format!("{how}, or ready up to keep this one."))]);
        }
        rows.extend([
            name_row(self.context),
            choice("Rider", rider, RoomAction::Rider),
            buttons([
                Some(("Locker", RoomAction::Locker)),
                can_watch.then_some(("Only watch", RoomAction::Room(RoomCommand::ToggleSpectating))),
            ]),
        ]);
        rows
    }

    fn hosts_rows(&self) -> Rows {
        let is_locked = self.room.is_locked();
        if !self.room.is_host() || self.screen.session.invite().is_with_strangers() {
            return Vec::from_iter(is_locked.then(|| note("The host has locked the room.")));
        }
        let door = if is_locked { "Locked out" } else { "Welcome" };
        let mut rows = vec![choice("Newcomers", door, |_| RoomAction::Room(RoomCommand::ToggleLock))];
        if self.is_compact || !self.context.asks_name() {
            rows.push(note("You are the host. Press a rider's name to hand that over, or to remove them."));
        }
        rows
    }

    fn race_rows(&self) -> Rows {
        let room = self.room;
        let ground = room.ground();
        let riders = rider_count(&room.members());
        let options = RaceOptions {
            choices: &RaceChoices::from_room(room.settings()),
            ground: ground.as_ref(),
            bots_that_ride: room.settings().bots_that_ride(riders.max(2)),
        };
        if !room.is_host() {
            return options.fixed_rows(self.context);
        }
        let is_cup = under_way(room).is_some();
        let mut rows = options.hosts_rows(RoomAction::Option, is_cup, self.context);
        if !is_cup && !matches!(room.settings().ground, GroundId::Course(_)) {
            rows.push(MenuRow::button("Another mountain", RoomAction::Option(RaceOption::RandomSeed)));
        }
        rows
    }

    fn cup_rows(&self) -> Rows {
        let Some(progress) = self.room.cup() else { return Vec::new() };
        let has_table = progress.rounds_ridden > 0;
        let mut rows = if has_table {
            vec![heading(&cup_table::headline(&progress)), cup_table::table_row(&progress, self.room.id())]
        } else {
            cup_plan::programme(&progress, self.context)
        };
        let plan = if progress.is_over() { "Another cup" } else { "Change the cup" };
        if has_table || self.room.is_host() {
            rows.push(buttons([
                has_table.then_some(("Copy the standings", RoomAction::CopyStandings)),
                self.room.is_host().then_some((plan, RoomAction::Show(Page::CupPlan))),
            ]));
        }
        rows
    }
}

fn name_question() -> MenuRow<RoomAction> {
    heading("What is your name?")
}

/// It has no primary button, so that an early Enter, meant for "Ready", presses nothing.
fn connecting(session: &RoomSession) -> Menu<RoomAction> {
    let invite = session.invite();
    let looking = note(format!("Looking for room {} on {}.", invite.spoken(), invite.site.name()));
    let rows = vec![heading("Connecting"), looking, MenuRow::button("Leave", RoomAction::Leave)];
    Menu { columns: vec![rows], anchor: Anchor::Aside, back: Some(RoomAction::Leave) }
}
