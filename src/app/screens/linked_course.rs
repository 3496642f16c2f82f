//! The page of a course that has come by a link: what it is, its author's time, and the ways to ride it.

use super::checking::{FIRST_SLICE_SECONDS, SLICE_SECONDS, checking_menu};
use super::ghosts::GhostsScreen;
use super::new_room::invite;
use super::rows::{buttons, describe_course, heading, note, primary};
use super::save_run;
use crate::backdrop::BackdropGround;
use crate::context::Context;
use crate::modes::Mode;
use crate::replay_check::ReplayCheckState;
use crate::scoring::{lone_setup, own_figure};
use crate::screen::{Frame, HasMenu, Next, Screen};
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::store::{authors, own_runs};
use crate::targets::Targets;
use anyhow::Result;
use powderline_net::GroundId;
use powderline_ports::isolated;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::{CourseLink, RaceSetup};
use powderline_view::ui::{Anchor, Menu, MenuRow, TrailMap};
use std::sync::Arc;

pub struct LinkedCourseScreen {
    design: Arc<CourseDesign>,
    setup: RaceSetup,
    /// Where the bots get stuck, if they do.
    trouble: Option<String>,
    ghost: LinkedGhost,
    targets: Targets,
}

/// What has become of the run in the link.
enum LinkedGhost {
    NotSent,
    Checking(ReplayCheckState),
    Checked {
        run: EarlierRun,
        is_authors: bool,
    },
    /// With the cause.
    Lost(String),
}

#[derive(Clone, Copy)]
pub enum LinkedCourseAction {
    Ride,
    Invite,
    TakeToRoom,
    Ghosts,
    Back,
}

impl LinkedCourseScreen {
    pub fn new(CourseLink { design, run }: CourseLink, context: &mut Context) -> Self {
        let ghost = match run {
            None => LinkedGhost::NotSent,
            Some(Ok(run)) if run.own_result().finish().is_none() => LinkedGhost::Lost("it does not finish".into()),
            Some(Ok(run)) => LinkedGhost::Checking(ReplayCheckState::begin(&run)),
            Some(Err(ReplayError::CutShort)) => LinkedGhost::Lost("the link was cut short, so ask for it again".into()),
            Some(Err(error)) => LinkedGhost::Lost(error.to_string()),
        };
        let setup = lone_setup(&design);
        let targets = Targets::find(&context.store.files, &setup);
        let mut screen = Self { trouble: design.trouble(), design, setup, ghost, targets };
        screen.check_for(FIRST_SLICE_SECONDS, context);
        screen
    }

    fn check_for(&mut self, seconds: f64, context: &mut Context) {
        let LinkedGhost::Checking(check) = &mut self.ghost else { return };
        match (check.advance_for(seconds, &*context.stopwatch), check) {
            (Some(checked), _) => self.keep_run(checked, context),
            (_, ReplayCheckState::Failed(fault)) => self.ghost = LinkedGhost::Lost(fault.to_string()),
            (_, ReplayCheckState::Impossible) => self.ghost = LinkedGhost::Lost("it is from other rules".into()),
            _ => {}
        }
    }

    fn keep_run(&mut self, checked: Replay, context: &mut Context) {
        let is_own = own_runs::is_own(&context.store.files, &checked);
        let run = EarlierRun { replay: checked.into(), is_own };
        let offered = authors::offer(&context.store.files, &run.replay, context.environment.unix_time);
        let is_authors = offered.unwrap_or_else(|error| {
            context.say(format!("The author's run was not kept: {error:#}."));
            true
        });
        save_run::add_to_table(&run, context);
        self.targets = Targets::find(&context.store.files, &self.setup);
        self.ghost = LinkedGhost::Checked { run, is_authors };
    }

    fn ghost_row(&self) -> Option<MenuRow<LinkedCourseAction>> {
        match &self.ghost {
            LinkedGhost::Checked { run, is_authors } => {
                let time = format!("{} by {}", own_figure(&run.replay), isolated(run.replay.setup.own().name.as_str()));
                Some(MenuRow::fact(if *is_authors { "Author's time" } else { "Time to beat" }, time))
            }
            LinkedGhost::Lost(cause) => Some(note(format!("The course is whole, but its ghost is left out: {cause}."))),
            LinkedGhost::NotSent | LinkedGhost::Checking(_) => None,
        }
    }

    /// Makes it what **Ride** starts in `mode`, and what a new room is set to.
    fn select(&self, mode: &'static Mode, context: &mut Context) {
        let id = self.design.id();
        context.select(|selection| {
            selection.mode = mode;
            selection.stage = Some(id);
            if mode == Mode::usual() {
                selection.race.ground = GroundId::Course(id);
            }
        });
    }
}

impl HasMenu for LinkedCourseScreen {
    type Action = LinkedCourseAction;

    fn menu(&self, context: &Context) -> Option<Menu<LinkedCourseAction>> {
        if let LinkedGhost::Checking(check) = &self.ghost {
            return checking_menu(check, LinkedCourseAction::Back);
        }
        let mut rows = vec![heading(&self.design.name), describe_course(&self.design)];
        rows.extend(self.trouble.as_ref().map(|trouble| note(format!("Beware: {trouble}."))));
        rows.extend(self.ghost_row());
        rows.extend(self.targets.medals_row(self.targets.medal_held));
        let RaceSetup { seed, ground, .. } = self.setup.clone();
        rows.push(MenuRow::TrailMap(TrailMap { seed, ground, ride_of: None }));
        // Riding alone would leave the room.
        if context.in_room {
            rows.push(primary("Ride it in this room", LinkedCourseAction::TakeToRoom));
        } else {
            let has_ghost = matches!(self.ghost, LinkedGhost::Checked { .. });
            rows.push(primary(if has_ghost { "Race the ghost" } else { "Ride" }, LinkedCourseAction::Ride));
            rows.push(buttons([Some(("Invite a friend", LinkedCourseAction::Invite))]));
        }
        rows.push(MenuRow::pair(("Ghosts", LinkedCourseAction::Ghosts), ("Back", LinkedCourseAction::Back)));
        Some(Menu { columns: vec![rows], anchor: Anchor::Aside, back: Some(LinkedCourseAction::Back) })
    }

    fn act(&mut self, action: LinkedCourseAction, context: &mut Context) -> Result<Next> {
        Ok(match action {
            LinkedCourseAction::Ride => {
                let mut ride = SoloSetup::alone_on(&self.setup, context);
                self.select(ride.mode, context);
                if let LinkedGhost::Checked { run, .. } = &self.ghost {
                    ride.opponent = Some(run.clone());
                }
                Next::ride(ride)
            }
            LinkedCourseAction::Invite => {
                self.select(Mode::usual(), context);
                Next::close_then(invite(context))
            }
            LinkedCourseAction::TakeToRoom => Next::close_then(Next::ChooseCourse(self.design.id())),
            LinkedCourseAction::Ghosts => Next::open(GhostsScreen::new(&self.setup, context)),
            LinkedCourseAction::Back => Next::Close,
        })
    }
}

impl Screen for LinkedCourseScreen {
    fn advance(&mut self, _: &mut Frame, context: &mut Context) -> Next {
        self.check_for(SLICE_SECONDS, context);
        Next::Stay
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        Some(BackdropGround::new(self.setup.seed, &self.setup.ground))
    }
}
