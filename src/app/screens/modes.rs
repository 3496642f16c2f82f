//! Choosing a way to ride alone, and what to ride it on.

use super::ghosts::GhostsScreen;
use super::open_file::ask_for_file;
use super::question::QuestionScreen;
use super::race_options::{
    RaceOption, RaceOptions, SEED_FIELD, close_racing_row, ground_name, length_row, level_row, seed_row,
};
use super::rows::{buttons, choice, describe_course, fixed_choice, heading, primary};
use super::sharing::share_course;
use crate::backdrop::BackdropGround;
use crate::calendar;
use crate::choices::{TypedSeed, cycle};
use crate::context::Context;
use crate::modes::{GroundSource, MODES, Mode, Rivals};
use crate::scoring::own_figure;
use crate::screen::{Frame, HasMenu, Next, Screen, TextField};
use crate::solo_setup::SoloSetup;
use crate::store::courses::ListedCourse;
use crate::targets::Targets;
use anyhow::Result;
use powderline_ports::isolated;
use powderline_sim::{GroundSpec, Rules};
use powderline_view::ui::{Anchor, Card, Menu, MenuRow, TrailMap};

/// The height in rows of its fullest page: in one column, in one without the heading, and in two.
const FRAME_ROWS: u8 = 15;
const UPRIGHT_FRAME_ROWS: u8 = 14;
const SIDE_BY_SIDE_FRAME_ROWS: u8 = 10;

#[derive(Default)]
pub struct ModesScreen {
    /// `None` until it first comes to the top.
    preview: Option<Preview>,
}

/// The ride that the selection stands for, and what there is to beat in it.
struct Preview {
    ride: SoloSetup,
    targets: Option<Targets>,
    /// The best on any mountain, in a mode that is scored in points.
    high_score: Option<u32>,
    /// The date on which it was made, since the daily mountain changes at midnight.
    date: String,
}

#[derive(Clone, Copy)]
pub enum ModesAction {
    Mode(&'static Mode),
    Option(RaceOption),
    Stage(i8),
    OpenCourse,
    ForgetCourse,
    ShareCourse,
    Ghosts,
    Ride,
    Back,
}

/// Rides the selection. Its mountain is remembered, so that its record is there to see after a reload.
pub fn ride_selected(context: &mut Context) -> Next {
    context.store.settings.seed = Some(context.selection.race.seed.clone());
    Next::ride(SoloSetup::selected(context))
}

/// Chooses the course `step` on among the stages.
pub fn step_stage(step: i8, context: &mut Context) {
    let courses = &context.store.courses;
    let ids: Vec<u64> = courses.all().iter().map(|course| course.id).collect();
    let next = context.selection.chosen_course(courses).map(|chosen| cycle(&ids, chosen.id, step));
    context.select(|selection| selection.stage = next);
}

impl HasMenu for ModesScreen {
    type Action = ModesAction;

    fn menu(&self, context: &Context) -> Option<Menu<ModesAction>> {
        let preview = self.preview.as_ref()?;
        let mode = context.selection.mode;
        let viewport = &context.environment.viewport;
        let card = |other: &'static Mode| Card {
            label: other.title.into(),
            motif: other.motif,
            is_chosen: other == mode,
            action: ModesAction::Mode(other),
        };
        // An upright phone has no height to spare, and the cards say what the page is.
        let mut top = Vec::from_iter(viewport.is_wide().then(|| heading("Ride solo")));
        top.push(MenuRow::Cards(MODES.iter().map(card).collect()));
        if chosen_course(context).is_none() {
            top.push(MenuRow::Status(mode.about.into()));
        }
        let setup = &preview.ride.setup;
        let map = MenuRow::TrailMap(TrailMap { seed: setup.seed, ground: setup.ground.clone(), ride_of: None });
        let mut rows = preview.option_rows(context);
        rows.extend(preview.target_rows());
        let is_side_by_side = viewport.is_wide() && viewport.is_compact();
        if is_side_by_side {
            top.push(map);
        } else {
            rows.push(map);
        }
        rows.push(primary("Ride", ModesAction::Ride));

        let own_course = chosen_course(context).filter(|course| !course.is_stage());
        let is_seeded = mode.ground.takes_seed() && !matches!(preview.ride.setup.ground, GroundSpec::Course(_));
        if own_course.is_some() {
            rows.insert(
                rows.len() - 1,
                MenuRow::pair(("Share", ModesAction::ShareCourse), ("Forget", ModesAction::ForgetCourse)),
            );
        }
        rows.push(buttons([
            preview.targets.as_ref().map(|_| ("Ghosts", ModesAction::Ghosts)),
            chosen_course(context).map(|_| ("Open a course", ModesAction::OpenCourse)),
            is_seeded.then_some(("Another mountain", ModesAction::Option(RaceOption::RandomSeed))),
            Some(("Back", ModesAction::Back)),
        ]));
        let (columns, frame_rows) = if is_side_by_side {
            (vec![top, rows], SIDE_BY_SIDE_FRAME_ROWS)
        } else {
            (vec![[top, rows].concat()], if viewport.is_wide() { FRAME_ROWS } else { UPRIGHT_FRAME_ROWS })
        };
        Some(Menu { columns, anchor: Anchor::Steady { rows: frame_rows }, back: Some(ModesAction::Back) })
    }

    fn act(&mut self, action: ModesAction, context: &mut Context) -> Result<Next> {
        let mut next = Next::Stay;
        match action {
            ModesAction::Mode(mode) => context.select(|selection| selection.mode = mode),
            ModesAction::Option(option) => {
                let mut choices = context.selection.race.clone();
                next = option.apply(&mut choices, context);
                context.select(|selection| selection.race = choices);
            }
            ModesAction::Stage(step) => step_stage(step, context),
            ModesAction::OpenCourse => return Ok(ask_for_file(context)),
            ModesAction::ForgetCourse => return Ok(chosen_course(context).map_or(Next::Stay, ask_to_forget)),
            ModesAction::ShareCourse => next = self.share(context)?,
            ModesAction::Ghosts => {
                let setup = SoloSetup::selected(context).setup;
                return Ok(Next::open(GhostsScreen::new(&setup, context)));
            }
            ModesAction::Ride => return Ok(ride_selected(context)),
            ModesAction::Back => return Ok(Next::Close),
        }
        self.refresh(context);
        Ok(next)
    }
}

impl Screen for ModesScreen {
    fn advance(&mut self, _: &mut Frame, context: &mut Context) -> Next {
        if self.preview.as_ref().is_some_and(|preview| preview.date != calendar::date(context.environment.unix_time)) {
            self.refresh(context);
        }
        Next::Stay
    }

    fn come_to_top(&mut self, context: &mut Context) -> Next {
        context.load_courses();
        self.refresh(context);
        Next::Stay
    }

    fn backdrop_ground(&self) -> Option<BackdropGround> {
        let setup = &self.preview.as_ref()?.ride.setup;
        Some(BackdropGround::new(setup.seed, &setup.ground))
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        let seed = TypedSeed::from_menu(&field.text)?;
        context.select(|selection| selection.race.seed = seed);
        self.refresh(context);
        Ok(Next::Stay)
    }

    fn take_course(&mut self, id: u64, context: &mut Context) -> bool {
        let Some(course) = context.store.courses.get(id) else { return false };
        let mode = Mode::alone_on(&GroundSpec::Course(course.design.clone()), Rules::STAGE);
        context.select(|selection| {
            selection.mode = mode;
            selection.stage = Some(id);
        });
        true
    }
}

impl ModesScreen {
    /// The player's record goes with the course, unless it has an author's run already.
    fn share(&self, context: &mut Context) -> Result<Next> {
        let Some(design) = chosen_course(context).map(|course| course.design.clone()) else { return Ok(Next::Stay) };
        let record = self.preview.as_ref().and_then(|preview| preview.targets.as_ref()?.record.as_deref());
        share_course(&design, record.filter(|record| record.is_current()), context)
    }

    fn refresh(&mut self, context: &mut Context) {
        let ride = SoloSetup::selected(context);
        let store = &mut context.store;
        let targets = ride.mode.keeps_records.then(|| Targets::find(&store.files, &ride.setup));
        let is_scored = ride.setup.rules.is_endless();
        let high_score = if is_scored { store.high_score.find(&store.files, &ride.setup.ground) } else { None };
        self.preview = Some(Preview { ride, targets, high_score, date: calendar::date(context.environment.unix_time) });
    }
}

impl Preview {
    fn option_rows(&self, context: &Context) -> Vec<MenuRow<ModesAction>> {
        let mode = context.selection.mode;
        let choices = &context.selection.race;
        if let Some(course) = chosen_course(context) {
            return vec![
                choice("Stage", context.store.courses.title(course), ModesAction::Stage),
                describe_course(&course.design),
            ];
        }
        let mut rows = Vec::new();
        if mode.rivals == Rivals::Chosen {
            let bots_that_ride = self.ride.setup.riders.len() - 1;
            let options = RaceOptions { choices, ground: Some(&self.ride.setup.ground), bots_that_ride };
            rows.extend(options.rows(ModesAction::Option));
            return rows;
        }
        if mode.ground.takes_mountain() {
            let name = ground_name(&self.ride.setup.ground);
            rows.push(choice("Ground", name, |_| ModesAction::Option(RaceOption::OtherMountain)));
        }
        if mode.ground.takes_seed() {
            rows.push(seed_row(choices, ModesAction::Option));
        } else {
            rows.push(fixed_choice(SEED_FIELD, &self.date));
        }
        if mode.ground.takes_length() {
            rows.push(length_row(choices, ModesAction::Option));
        }
        if mode.rivals == Rivals::Field {
            let bots = self.ride.setup.riders.len() - 1;
            rows.push(choice("Bots", bots, |step| ModesAction::Option(RaceOption::Rivals(step))));
            rows.push(level_row(choices, ModesAction::Option));
            rows.extend((!self.ride.setup.rules.tricks).then(|| close_racing_row(choices, ModesAction::Option)));
        }
        rows
    }

    fn target_rows(&self) -> Vec<MenuRow<ModesAction>> {
        let Some(targets) = &self.targets else { return Vec::new() };
        let best = match &targets.record {
            None => "None yet".into(),
            Some(record) if record.is_current() => own_figure(record),
            Some(record) => format!("{}, under other rules", own_figure(record)),
        };
        let mut rows = vec![MenuRow::fact("Your best", best)];
        rows.extend(self.high_score.map(|score| MenuRow::fact("On any mountain", score)));
        rows.extend(targets.medals_row(targets.medal_held));
        rows
    }
}

/// The course that the mode rides, if it is one that rides the stages.
fn chosen_course(context: &Context) -> Option<&ListedCourse> {
    let selection = &context.selection;
    selection.chosen_course(&context.store.courses).filter(|_| selection.mode.ground == GroundSource::Course)
}

fn ask_to_forget(course: &ListedCourse) -> Next {
    let id = course.id;
    let explanation =
        format!("{} cannot be brought back, unless you still have its file.", isolated(&course.design.name));
    Next::open(QuestionScreen::new("Forget it?", explanation).answer("Forget", move |context| {
        context.store.courses.forget(&context.store.files, id)?;
        Ok(Next::Stay)
    }))
}
