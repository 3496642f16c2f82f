//! The page of one replay: what it claims, and what can be done with it.

use super::checking::{FIRST_SLICE_SECONDS, SLICE_SECONDS, checking_menu};
use super::error::ErrorScreen;
use super::ghosts::GhostsScreen;
use super::question::QuestionScreen;
use super::race_options::mountain_row;
use super::replay_player::ReplayPlayerScreen;
use super::rows::{buttons, heading, note, primary};
use super::{save_run, sharing};
use crate::backdrop::BackdropGround;
use crate::context::Context;
use crate::replay_check::ReplayCheckState;
use crate::scoring::{figure_label, own_figure, own_merit};
use crate::screen::{Frame, HasMenu, Next, Screen};
use crate::solo_setup::{EarlierRun, SoloSetup, ground_title};
use crate::store::own_runs;
use crate::store::replays::ReplayCategory;
use crate::targets::Targets;
use anyhow::Result;
use powderline_ports::isolated;
use powderline_sim::replay::Replay;
use powderline_view::ui::{Anchor, Menu, MenuRow};

pub struct ReplayDetailsScreen {
    run: EarlierRun,
    /// Its name, if it is stored.
    name: Option<String>,
    /// Whether it has just come from a file or a link. If it does not hold, it is not shown at all.
    is_from_outside: bool,
    check: ReplayCheckState,
}

#[derive(Clone, Copy)]
pub enum ReplayDetailsAction {
    Race,
    Watch,
    Ghosts,
    Challenge,
    SaveFile,
    Keep,
    Delete,
    Back,
}

impl ReplayDetailsScreen {
    /// For a replay from a file or a link.
    pub fn opened(replay: Replay, context: &mut Context) -> Self {
        let is_own = own_runs::is_own(&context.store.files, &replay);
        Self::begin(EarlierRun { replay: replay.into(), is_own }, None, true, context)
    }

    /// For a replay that has just been ridden, or is stored under `name`.
    pub fn new(run: EarlierRun, name: Option<String>, context: &mut Context) -> Self {
        Self::begin(run, name, false, context)
    }

    fn begin(run: EarlierRun, name: Option<String>, is_from_outside: bool, context: &mut Context) -> Self {
        let check = ReplayCheckState::begin(&run.replay);
        let mut screen = Self { run, name, is_from_outside, check };
        screen.check_for(FIRST_SLICE_SECONDS, context);
        screen
    }

    fn check_for(&mut self, seconds: f64, context: &mut Context) {
        // A link has no poses until it is checked.
        if let Some(checked) = self.check.advance_for(seconds, &*context.stopwatch) {
            self.run.replay = checked.into();
            if self.is_from_outside || !self.run.is_own {
                save_run::add_to_table(&self.run, context);
            }
        }
    }

    fn refuse_if_untrue(&self) -> Next {
        match &self.check {
            ReplayCheckState::Failed(fault) if self.is_from_outside => {
                let message = format!("Could not open it: that run does not hold: {fault}.");
                Next::close_then(Next::open(ErrorScreen::new(&message, None)))
            }
            _ => Next::Stay,
        }
    }

    fn list(&self) -> Option<ReplayCategory> {
        ReplayCategory::holding(self.name.as_deref()?)
    }

    fn page(&self, context: &Context) -> Vec<MenuRow<ReplayDetailsAction>> {
        let replay = &self.run.replay;
        let title = match self.list() {
            _ if self.run.is_own => "Your run",
            Some(ReplayCategory::Kept) => "A kept run",
            _ => "A challenge",
        };
        let mut rows = vec![heading(title), MenuRow::fact("Rider", isolated(replay.setup.own().name.as_str()))];
        rows.extend(mountain_row(&replay.setup.ground));
        rows.extend([
            MenuRow::fact("Ridden on", ground_title(&replay.setup)),
            MenuRow::fact(figure_label(replay.setup.rules), own_figure(replay)),
            note(self.check.describe(replay)),
        ]);
        let has_poses = !replay.poses.is_empty();
        let can_be_beaten = own_merit(replay).is_some();
        let challenge = Some(("Challenge", ReplayDetailsAction::Challenge)).filter(|_| can_be_beaten);
        // Riding alone would leave the room.
        if can_be_beaten && !context.in_room {
            rows.push(primary(if has_poses { "Race the ghost" } else { "Ride" }, ReplayDetailsAction::Race));
            let ghosts = Some(("Ghosts", ReplayDetailsAction::Ghosts));
            rows.extend(has_poses.then(|| buttons([Some(("Watch", ReplayDetailsAction::Watch)), ghosts, challenge])));
        } else if has_poses {
            rows.push(primary("Watch", ReplayDetailsAction::Watch));
            rows.extend(can_be_beaten.then(|| buttons([challenge])));
        }
        let is_lasting = self.list().is_some_and(|list| list != ReplayCategory::Recent);
        let keep =
            if is_lasting { ("Delete", ReplayDetailsAction::Delete) } else { ("Keep", ReplayDetailsAction::Keep) };
        rows.push(MenuRow::three([
            ("Save file", ReplayDetailsAction::SaveFile),
            keep,
            ("Back", ReplayDetailsAction::Back),
        ]));
        rows
    }

    fn ask_to_delete(&self) -> Next {
        let Some(name) = self.name.clone() else { return Next::Stay };
        let record = Some(self.run.replay.clone()).filter(|_| self.list() == Some(ReplayCategory::Records));
        let question = QuestionScreen::new("Delete it?", "It cannot be brought back, unless you have saved its file.");
        Next::open(question.answer("Delete", move |context| {
            let files = &context.store.files;
            if let Some(record) = &record {
                Targets::find(files, &record.setup).award_medal(files, record)?;
            }
            files.storage.remove(&name)?;
            Ok(Next::Close)
        }))
    }
}

impl HasMenu for ReplayDetailsScreen {
    type Action = ReplayDetailsAction;

    fn menu(&self, context: &Context) -> Option<Menu<ReplayDetailsAction>> {
        if let Some(checking) = checking_menu(&self.check, ReplayDetailsAction::Back) {
            return Some(checking);
        }
        Some(Menu { columns: vec![self.page(context)], anchor: Anchor::Aside, back: Some(ReplayDetailsAction::Back) })
    }

    fn act(&mut self, action: ReplayDetailsAction, context: &mut Context) -> Result<Next> {
        match action {
            ReplayDetailsAction::Race => return Ok(Next::ride(SoloSetup::against(self.run.clone(), context))),
            ReplayDetailsAction::Watch => {
                return Ok(Next::open(ReplayPlayerScreen::new((*self.run.replay).clone(), context)));
            }
            ReplayDetailsAction::Ghosts => return Ok(Next::open(GhostsScreen::new(&self.run.replay.setup, context))),
            ReplayDetailsAction::Challenge => sharing::challenge(&self.run, context),
            ReplayDetailsAction::SaveFile => sharing::save_file(&self.run, context),
            ReplayDetailsAction::Keep => {
                let now = context.environment.unix_time;
                self.name = Some(ReplayCategory::Kept.add(&context.store.files, &self.run.replay, now)?);
                sharing::remember_if_own(&self.run, context);
                context.say("It is under Kept, until you delete it.");
            }
            ReplayDetailsAction::Delete => return Ok(self.ask_to_delete()),
            ReplayDetailsAction::Back => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for ReplayDetailsScreen {
    fn advance(&mut self, _: &mut Frame, context: &mut Context) -> Next {
        self.check_for(SLICE_SECONDS, context);
        self.refuse_if_untrue()
    }

    fn come_to_top(&mut self, _: &mut Context) -> Next {
        self.refuse_if_untrue()
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        let setup = &self.run.replay.setup;
        Some(BackdropGround::new(setup.seed, &setup.ground))
    }
}
