//! The lists of stored replays, and the ways in and out for files.

use super::ghosts::GhostsScreen;
use super::open_file::ask_for_file;
use super::replay_details::ReplayDetailsScreen;
use super::rows::{choice, field, heading};
use crate::calendar;
use crate::context::Context;
use crate::host::Effect;
use crate::scoring::own_figure;
use crate::screen::{HasMenu, Next, Screen, TextField};
use crate::solo_setup::{EarlierRun, ground_title};
use crate::store::replays::{self, RECENT_COUNT, ReplayCategory};
use crate::store::{export, ghosts, own_runs};
use crate::text::{counted, details};
use anyhow::Result;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, LookPart};
use powderline_view::palette::{PAPER, cloth};
use powderline_view::ui::{Anchor, Menu, MenuRow, Person, initial};
use std::rc::Rc;

const PAGE_LINES: usize = 5;
/// The height of a full page, in rows.
const FRAME_ROWS: u8 = 12;
const LINK_FIELD: &str = "Open";
const TABS: [(&str, ReplayCategory); 4] = [
    ("Recent", ReplayCategory::Recent),
    ("Records", ReplayCategory::Records),
    ("Kept", ReplayCategory::Kept),
    ("Friends", ReplayCategory::Ghosts),
];

pub struct ReplayListScreen {
    list: ReplayCategory,
    /// Counted from 0.
    page: usize,
    page_count: usize,
    lines: Vec<ListedReplay>,
}

struct ListedReplay {
    name: String,
    replay: Rc<Replay>,
    /// How many rows its ground's table has, if the line stands for that table.
    row_count: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum ReplayListAction {
    Show(ReplayCategory),
    TurnPage(i8),
    OpenLine(usize),
    TypeLink,
    OpenFile,
    Export,
    Back,
}

impl Default for ReplayListScreen {
    fn default() -> Self {
        Self { list: ReplayCategory::Recent, page: 0, page_count: 0, lines: Vec::new() }
    }
}

impl HasMenu for ReplayListScreen {
    type Action = ReplayListAction;

    fn menu(&self, context: &Context) -> Option<Menu<ReplayListAction>> {
        let tabs = TABS.map(|(label, list)| (label.into(), ReplayListAction::Show(list)));
        let chosen = TABS.iter().position(|&(_, list)| list == self.list);
        let invitation = if context.capabilities.has_file_picker { "Paste a link" } else { "Paste a link or a path" };
        let mut rows = vec![
            heading("Replays"),
            field(LINK_FIELD, invitation, ReplayListAction::TypeLink),
            MenuRow::Tabs(tabs.into(), chosen),
        ];
        if self.page_count > 1 {
            rows.push(choice("Page", format!("{} of {}", self.page + 1, self.page_count), ReplayListAction::TurnPage));
        }
        for (index, line) in self.lines.iter().enumerate() {
            rows.push(MenuRow::Item(line.describe(), ReplayListAction::OpenLine(index)));
        }
        if self.lines.is_empty() {
            rows.push(MenuRow::Note(match self.list {
                ReplayCategory::Recent => format!("Your last {RECENT_COUNT} races will be here."),
                ReplayCategory::Records => "Your best lone run on each mountain will be here.".into(),
                ReplayCategory::Kept => "Open a replay and press Keep, and it stays here.".into(),
                _ => "Open a friend's link, or race them online, and that ground's table will be here.".into(),
            }));
        }
        // An export is told from a replay by what is in it, so Import asks for a file just as Open does.
        rows.push(MenuRow::pair(("Export all", ReplayListAction::Export), ("Import", ReplayListAction::OpenFile)));
        rows.push(MenuRow::pair(("Open a file", ReplayListAction::OpenFile), ("Back", ReplayListAction::Back)));
        Some(Menu {
            columns: vec![rows],
            anchor: Anchor::Steady { rows: FRAME_ROWS },
            back: Some(ReplayListAction::Back),
        })
    }

    fn act(&mut self, action: ReplayListAction, context: &mut Context) -> Result<Next> {
        match action {
            ReplayListAction::Show(list) => {
                *self = Self { list, ..Self::default() };
                self.read_page(context);
            }
            ReplayListAction::TurnPage(step) => {
                self.page = (self.page + self.page_count).saturating_add_signed(step.into()) % self.page_count;
                self.read_page(context);
            }
            ReplayListAction::OpenLine(index) => {
                let ListedReplay { name, replay, row_count } = &self.lines[index];
                if row_count.is_some() {
                    return Ok(Next::open(GhostsScreen::new(&replay.setup, context)));
                }
                let is_own = self.list != ReplayCategory::Kept || own_runs::is_own(&context.store.files, replay);
                let run = EarlierRun { replay: replay.clone(), is_own };
                return Ok(Next::open(ReplayDetailsScreen::new(run, Some(name.clone()), context)));
            }
            ReplayListAction::TypeLink => {
                let question = "A link to a challenge or a course";
                return Ok(Next::Edit(TextField { label: LINK_FIELD, question, text: String::new() }));
            }
            ReplayListAction::OpenFile => return Ok(ask_for_file(context)),
            ReplayListAction::Export => {
                let exported = export(&context.store.files)?;
                let name = format!("powderline-{}.json", calendar::date(context.environment.unix_time));
                let message = format!("{} to", exported.summary());
                context.outbox.save_file(name, exported.bytes, &message);
            }
            ReplayListAction::Back => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for ReplayListScreen {
    fn come_to_top(&mut self, context: &mut Context) -> Next {
        self.read_page(context);
        Next::Stay
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        context.outbox.ask(Effect::OpenPathOrLink(field.text.clone()));
        Ok(Next::Stay)
    }
}

impl ReplayListScreen {
    fn read_page(&mut self, context: &Context) {
        let files = &context.store.files;
        let names: Vec<(String, Option<usize>)> = if self.list == ReplayCategory::Ghosts {
            ghosts::grounds(files).into_iter().map(|ground| (ground.newest, Some(ground.row_count))).collect()
        } else {
            self.list.names(files).into_iter().map(|name| (name, None)).collect()
        };
        self.page_count = names.len().div_ceil(PAGE_LINES);
        self.page = self.page.min(self.page_count.saturating_sub(1));
        let read = |(name, row_count): (String, Option<usize>)| {
            Some(ListedReplay { replay: replays::load(files, &name)?.into(), name, row_count })
        };
        self.lines = names.into_iter().skip(self.page * PAGE_LINES).take(PAGE_LINES).filter_map(read).collect();
    }
}

impl ListedReplay {
    fn describe(&self) -> Person {
        let setup = &self.replay.setup;
        let riders = setup.riders.len();
        Person {
            badge: initial(&setup.own().name),
            colour: cloth(setup.own().look, LookPart::Jacket),
            name: ground_title(setup),
            detail: details([
                replays::unix_time_in(&self.name).filter(|&time| time > 0).map(calendar::date),
                matches!(setup.ground, GroundSpec::OpenSlope(_)).then(|| "open slope".into()),
                (riders > 1).then(|| format!("{riders} riders")),
                (!self.replay.is_current()).then(|| "other rules".into()),
            ]),
            status: self.row_count.map_or_else(|| own_figure(&self.replay), |count| counted(count, "ghost")),
            status_colour: PAPER,
            own: false,
        }
    }
}
