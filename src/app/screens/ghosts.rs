//! A ground's table, from which the ghosts to race are picked.

use super::question::QuestionScreen;
use super::rows::{buttons, choice, heading, primary};
use crate::backdrop::BackdropGround;
use crate::calendar;
use crate::context::Context;
use crate::ghost_run::{MAX_GHOSTS, Role};
use crate::ghost_table::{GhostTable, Source, TableRow};
use crate::scoring::own_figure;
use crate::screen::{HasMenu, Next, Screen};
use crate::solo_setup::{SoloSetup, ground_title};
use crate::store::replays;
use crate::targets::Targets;
use crate::text::{capitalised, counted, details};
use anyhow::Result;
use powderline_ports::isolated;
use powderline_sim::RaceSetup;
use powderline_view::palette::{DARK_STEEL, MIST, PAPER};
use powderline_view::ui::{Anchor, Menu, MenuRow, Person, stopwatch};

/// The lines of a page, on a small screen and on a large one.
const COMPACT_PAGE_LINES: usize = 5;
const PAGE_LINES: usize = 8;
/// The height in rows of all else that a page has.
const OTHER_ROWS: usize = 6;

pub struct GhostsScreen {
    ride: SoloSetup,
    targets: Targets,
    table: GhostTable,
    /// Counted from 0, and round again past the last.
    page: isize,
    /// Whether a press on a row asks to remove it, rather than picks it.
    is_removing: bool,
}

#[derive(Clone, Copy)]
pub enum GhostsAction {
    Row(usize),
    TurnPage(i8),
    ToggleRemoving,
    Race,
    Back,
}

impl GhostsScreen {
    /// The table of the ground of `setup`.
    pub fn new(setup: &RaceSetup, context: &Context) -> Self {
        let ride = SoloSetup::alone_on(setup, context);
        let targets = Targets::find(&context.store.files, &ride.setup);
        let mut table = GhostTable::read(&context.store.files, &targets);
        table.pick_usual(targets.medal_held);
        Self { ride, targets, table, page: 0, is_removing: false }
    }

    fn advice(&self) -> String {
        if self.is_removing {
            "Press the row that is to go.".into()
        } else if self.table.rows.iter().all(|row| row.file().is_none()) {
            "Press a row to race its ghost. Friends appear once you open their links or race them online.".into()
        } else {
            format!("Press a row to race its ghost, or to leave it out. Up to {MAX_GHOSTS} ride at once.")
        }
    }

    fn ask_to_remove(&self, index: usize, context: &mut Context) -> Next {
        let row = &self.table.rows[index];
        let Some(file) = row.file().map(String::from) else {
            context.say(match row.role {
                Role::Record => "Your record is deleted under Replays, Records.",
                Role::Author => "The author's run goes when the course is forgotten.",
                _ => "A medal is part of the ground.",
            });
            return Next::Stay;
        };
        let Person { name, status, .. } = describe(row, index);
        let explanation = format!("{}, {status}. It comes back only if you open that run again.", isolated(&name));
        Next::open(QuestionScreen::new("Remove it?", explanation).answer("Remove", move |context| {
            context.store.files.storage.remove(&file)?;
            Ok(Next::Stay)
        }))
    }

    fn race(&self, context: &mut Context) -> Next {
        let (picked, unmatched) = self.table.picked_ghosts(&self.ride.setup);
        for medal in unmatched {
            context.say(format!("No bot can earn {} here, so it has no ghost.", medal.name()));
        }
        Next::ride(SoloSetup { picked, ..self.ride.clone() })
    }
}

impl HasMenu for GhostsScreen {
    type Action = GhostsAction;

    fn menu(&self, context: &Context) -> Option<Menu<GhostsAction>> {
        let lines = if context.environment.viewport.is_compact() { COMPACT_PAGE_LINES } else { PAGE_LINES };
        let page_count = self.table.rows.len().div_ceil(lines).max(1);
        let page = self.page.rem_euclid(page_count as isize) as usize;
        let mut rows = vec![heading(&ground_title(&self.ride.setup)), MenuRow::Status(self.advice())];
        if page_count > 1 {
            rows.push(choice("Page", format!("{} of {page_count}", page + 1), GhostsAction::TurnPage));
        }
        for (index, row) in self.table.rows.iter().enumerate().skip(page * lines).take(lines) {
            rows.push(MenuRow::Item(describe(row, index), GhostsAction::Row(index)));
        }
        // Riding alone would leave the room.
        if !context.in_room {
            let label = match self.table.picked_count() {
                0 => "Ride alone".into(),
                count => format!("Race {}", counted(count, "ghost")),
            };
            rows.push(primary(&label, GhostsAction::Race));
        }
        let removing = if self.is_removing { "Remove none" } else { "Remove a row" };
        let can_remove = self.table.rows.iter().any(|row| row.file().is_some());
        rows.push(buttons([
            can_remove.then_some((removing, GhostsAction::ToggleRemoving)),
            Some(("Back", GhostsAction::Back)),
        ]));
        let anchor = Anchor::Steady { rows: (lines + OTHER_ROWS) as u8 };
        Some(Menu { columns: vec![rows], anchor, back: Some(GhostsAction::Back) })
    }

    fn act(&mut self, action: GhostsAction, context: &mut Context) -> Result<Next> {
        match action {
            GhostsAction::Row(index) if self.is_removing => return Ok(self.ask_to_remove(index, context)),
            GhostsAction::Row(index) => {
                if !self.table.toggle(index) {
                    context.say(format!("{MAX_GHOSTS} ghosts ride at most. Leave one out first."));
                }
            }
            GhostsAction::TurnPage(step) => self.page += isize::from(step),
            GhostsAction::ToggleRemoving => self.is_removing = !self.is_removing,
            GhostsAction::Race => return Ok(self.race(context)),
            GhostsAction::Back => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for GhostsScreen {
    fn come_to_top(&mut self, context: &mut Context) -> Next {
        self.targets.reload(&context.store.files);
        let mut table = GhostTable::read(&context.store.files, &self.targets);
        table.pick_as_in(&self.table);
        self.table = table;
        self.is_removing = false;
        Next::Stay
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        Some(BackdropGround::new(self.ride.setup.seed, &self.ride.setup.ground))
    }
}

/// A row that is picked is lit, in its ghost's colour.
fn describe(row: &TableRow, index: usize) -> Person {
    let (name, status) = match &row.source {
        Source::Medal(medal, milliseconds) => (capitalised(medal.name()), stopwatch(*milliseconds)),
        Source::Run { replay, .. } => (replay.setup.own().name.to_string(), own_figure(replay)),
    };
    let whose = match row.role {
        Role::Record => Some("your best"),
        Role::Own => Some("you"),
        Role::Friend => None,
        role => Some(role.describe()),
    };
    let replay = row.replay();
    Person {
        badge: (index + 1).to_string(),
        colour: row.picked.unwrap_or(DARK_STEEL),
        name,
        detail: details([
            row.picked.map(|_| "picked".into()),
            whose.map(String::from),
            replay.filter(|replay| replay.setup.rules.close_racing).map(|_| "close racing".into()),
            replay.filter(|replay| !replay.is_current()).map(|_| "other rules".into()),
            row.file().and_then(replays::unix_time_in).map(calendar::date),
        ]),
        status,
        status_colour: if row.picked.is_some() { PAPER } else { MIST },
        own: row.picked.is_some(),
    }
}
