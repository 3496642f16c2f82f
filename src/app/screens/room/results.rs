//! The results of a room's race and, in a cup, the table that follows them.

use super::action::{Page, ResultsPage, RoomAction, RoomCommand};
use super::lobby::{name_row, next_map};
use super::start_blockers::{countdown_button, next_race, stranger_is_missing, waiting_for};
use super::state::RoomScreen;
use super::{cup_table, emotes};
use crate::context::Context;
use crate::screens::rows::{buttons, heading, note, primary};
use crate::screens::standings::{Standings, table_row};
use powderline_net::{CupProgress, Heat, Room};
use powderline_view::ui::{Anchor, Emote, Menu, MenuRow};

type Button = (&'static str, RoomAction);
type Rows = Vec<MenuRow<RoomAction>>;

struct Results<'a> {
    screen: &'a RoomScreen,
    room: &'a Room,
    heat: &'a Heat,
    context: &'a Context,
}

pub fn menu(screen: &RoomScreen, context: &Context) -> Option<Menu<RoomAction>> {
    let room = screen.session.room()?;
    let heat = room.heat()?;
    let outcome = room.outcome()?;
    let standings = Standings {
        setup: heat.setup(),
        race: &outcome.race,
        coin_count: heat.ground().coins().len(),
        is_spectator: screen.session.own_seat().is_none(),
    };
    let people = standings.riders().into_iter().map(|(_, person)| person);
    let mut table = vec![heading(&standings.verdict()), table_row(people)];
    if !outcome.confirmed {
        table.push(note("Unconfirmed: riders out of reach may have seen another finish."));
    }
    if heat.was_overruled() {
        table.push(note("You were cut off from the others. Their race stands, and in it a bot rode for you."));
    }
    let results = Results { screen, room, heat, context };
    Some(match scored_cup(room) {
        Some(progress) => results.cup_menu(table, &progress),
        None => standings.menu(table, results.next_race_rows(), context),
    })
}

/// The cup in whose table the race that has ended counts.
pub fn scored_cup(room: &Room) -> Option<CupProgress<'_>> {
    let start = room.heat()?.start();
    let round = start.settings.cup?.round;
    room.cup().filter(|progress| progress.result_of(round.into()).is_some_and(|result| result.race_id == start.id))
}

impl Results<'_> {
    /// The race and the cup are pages. Beside them, where there is room, is the next race's map or the awards.
    fn cup_menu(&self, race_table: Rows, progress: &CupProgress) -> Menu<RoomAction> {
        let is_compact = self.context.environment.viewport.is_compact();
        let is_over = progress.is_over();
        let page = match self.screen.race.results_page {
            ResultsPage::Awards if !is_compact => ResultsPage::Cup,
            page => page,
        };
        let mut tabs = vec![("Race", ResultsPage::Race), ("Cup", ResultsPage::Cup)];
        if is_compact && is_over {
            tabs.push(("Awards", ResultsPage::Awards));
        }
        let chosen = tabs.iter().position(|&(_, other)| other == page);
        let tabs = tabs.into_iter().map(|(label, page)| (label.into(), RoomAction::ShowResults(page))).collect();

        let awards = vec![heading("Awards"), cup_table::awards_row(progress, self.context)];
        let shown = match page {
            ResultsPage::Race => race_table,
            ResultsPage::Cup => {
                vec![heading(&cup_table::headline(progress)), cup_table::table_row(progress, self.room.id())]
            }
            ResultsPage::Awards => awards.clone(),
        };
        // The tabs stand with the buttons, so that they do not move with the height of a page.
        let mut beside = vec![MenuRow::Tabs(tabs, chosen)];
        if !is_compact && !is_over {
            beside.extend(next_map(self.room));
        } else if !is_compact && page == ResultsPage::Cup {
            beside.extend(awards);
        }
        beside.extend(if is_over { self.closing_rows() } else { self.next_race_rows() });
        Menu { columns: vec![shown, beside], anchor: Anchor::Podium, back: None }
    }

    fn next_race_rows(&self) -> Rows {
        let RoomScreen { session, emotes, race, .. } = self.screen;
        let room = self.room;
        let is_rematch = *room.settings() == self.heat.start().settings && session.own_seat().is_some();
        let mut status = waiting_for(session, room);
        if !is_rematch {
            status = format!("{} {status}", next_race(room, self.context));
        }
        let mut rows = Vec::from_iter(self.context.asks_name().then(|| name_row(self.context)));
        rows.push(MenuRow::Status(emotes.latest_in_words(room, self.context).unwrap_or(status)));
        rows.extend(self.emote_row());
        if stranger_is_missing(session) {
            rows.push(primary("Find another rider", RoomAction::AnotherStranger));
        } else if !room.is_spectating() {
            let unready = if is_rematch { "Rematch" } else { "Ready" };
            let label = if room.is_ready() { "Not ready" } else { unready };
            rows.push(primary(label, RoomAction::Room(RoomCommand::ToggleReady)));
        }

        let is_cup = super::cup_plan::under_way(room).is_some();
        let can_reseed = room.is_host() && !is_cup && room.settings().ground.is_seeded();
        let reseed = can_reseed.then_some(("New mountain", RoomAction::Room(RoomCommand::NewMountain)));
        let ways_out = [
            Some(("Lobby", RoomAction::Show(Page::Home))),
            race.last_run.is_some().then_some(("Replay", RoomAction::Replay)).filter(|_| !(is_cup && room.is_host())),
            Some(("Leave", RoomAction::Leave)),
        ];
        rows.extend(self.button_rows([reseed, countdown_button(room), self.horn_button()], ways_out));
        if session.desync_report().is_some() {
            rows.push(MenuRow::button("Save the desync report", RoomAction::SaveDesyncReport));
        }
        rows
    }

    /// What there is to do when a cup is over.
    fn closing_rows(&self) -> Rows {
        let onward = if self.screen.race.results_page == ResultsPage::Race {
            primary("To the podium", RoomAction::ShowResults(ResultsPage::Cup))
        } else {
            primary("Copy the standings", RoomAction::CopyStandings)
        };
        let another = self.room.is_host().then_some(("Another cup", RoomAction::Show(Page::CupPlan)));
        let ways_out = [Some(("Lobby", RoomAction::Show(Page::Home))), Some(("Leave", RoomAction::Leave))];
        let mut rows = Vec::new();
        if let Some(emote_row) = self.emote_row() {
            let latest_emote = self.screen.emotes.latest_in_words(self.room, self.context);
            rows.extend([MenuRow::Status(latest_emote.unwrap_or_default()), emote_row]);
        }
        rows.push(onward);
        rows.extend(self.button_rows([another, self.horn_button()], ways_out));
        rows
    }

    /// Two rows, unless an upright phone can set them all in one: it is short of height, and the others of width.
    fn button_rows(
        &self,
        first: impl IntoIterator<Item = Option<Button>>,
        second: impl IntoIterator<Item = Option<Button>>,
    ) -> Rows {
        let first: Vec<_> = first.into_iter().filter(Option::is_some).collect();
        let is_upright = !self.context.environment.viewport.is_wide();
        if first.len() <= usize::from(is_upright) {
            vec![buttons(first.into_iter().chain(second))]
        } else {
            vec![buttons(first), buttons(second)]
        }
    }

    fn emote_row(&self) -> Option<MenuRow<RoomAction>> {
        (!self.context.environment.viewport.is_compact()).then(emotes::row)
    }

    /// A small screen has room for this emote alone, and a host's has none.
    fn horn_button(&self) -> Option<Button> {
        let has_room = self.context.environment.viewport.is_compact() && !self.room.is_host();
        has_room.then_some(emotes::button(Emote::Horn))
    }
}
