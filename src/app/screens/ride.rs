//! A solo ride, from its countdown to its end.

use super::pause::PauseScreen;
use super::question::QuestionScreen;
use super::race_hud::{HudButton, race_hud, tapped_button};
use super::results::{Achievements, ResultsScreen};
use super::save_run;
use super::tour::TourRun;
use crate::context::Context;
use crate::ghost_run;
use crate::scoring::own_figure;
use crate::screen::{Activity, Frame, HasMenu, Next, Scene, Screen};
use crate::session::{SoloSession, TickClock};
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::store::records;
use crate::targets::Targets;
use anyhow::Result;
use powderline_ports::UiInput;
use powderline_sim::Ending;
use powderline_sim::tuning::{COUNTDOWN_TICKS, ticks};
use powderline_view::hud::HudInfo;
use powderline_view::ui::Menu;
use std::convert::Infallible;

/// From this tick on a run is worth a question before a tap, which may have been a slip, restarts it.
const WORTH_ASKING_TICK: u32 = COUNTDOWN_TICKS + ticks(10_000);

/// After the run-out of a run that has ended well, the rider celebrates for this long before the results come up.
const CELEBRATION_TICKS: u32 = ticks(2200);

pub struct RideScreen {
    ride: SoloSetup,
    session: SoloSession,
    clock: TickClock,
    /// What there is to beat, in a mode that keeps records.
    targets: Option<Targets>,
    achieved: Achievements,
    tour: Option<TourRun>,
    celebration_ticks_left: u32,
    has_shown_results: bool,
}

impl RideScreen {
    pub fn new(ride: SoloSetup, context: &mut Context) -> Self {
        context.fill_a_touch_screen();
        context.reset_rider = false;
        let targets = ride.mode.keeps_records.then(|| Targets::find(&context.store.files, &ride.setup));
        let mut session = SoloSession::new((context.random)(), ride.setup.clone());
        let ghosts = ride.ghosts(targets.as_ref().and_then(|targets| targets.record.as_ref()));
        for (ghost, name) in ghosts.iter().zip(ghost_run::names(&ghosts)) {
            session.add_ghost(&ghost.replay, name, ghost.colour);
        }
        let clock = TickClock::new(context.environment.seconds);
        Self {
            tour: ride.tour_stop.map(|stop| TourRun::new(stop, &ride.setup, context)),
            ride,
            session,
            clock,
            targets,
            achieved: Achievements::default(),
            celebration_ticks_left: CELEBRATION_TICKS,
            has_shown_results: false,
        }
    }

    /// Stores the run as soon as it has ended, so that a restart during the run-out loses nothing.
    fn store_run(&mut self, context: &mut Context) {
        let Some(replay) = self.session.take_replay() else { return };
        save_run::bank_coins(self.session.race().runs()[0].coins(), &self.ride.setup.ground, None, context);
        let Some(run) = save_run::own_run(replay, context) else { return };
        // If there is room for only some of these, the first matter most.
        if !context.overrides.autopilot
            && let Err(error) = self.store_medal_and_record(&run, context)
        {
            context.say(format!("This run was not kept: {error:#}."));
        }
        save_run::keep_recent(&run, context);
        self.achieved.run = Some(run);
    }

    fn store_medal_and_record(&mut self, run: &EarlierRun, context: &Context) -> Result<()> {
        let files = &context.store.files;
        let Some(mut targets) = self.targets.clone() else { return Ok(()) };
        targets.reload(files);
        let targets = self.achieved.targets.insert(targets);
        self.achieved.new_medal = targets.award_medal(files, &run.replay)?;
        self.achieved.is_new_record = records::offer(files, &run.replay, context.environment.unix_time)?;
        Ok(())
    }

    fn is_celebrating(&self) -> bool {
        let ending = self.session.result().and_then(|race| race.runs()[0].ending());
        self.celebration_ticks_left > 0 && matches!(ending, Some((Ending::Finished | Ending::Survived, _)))
    }

    fn next_try(&self) -> SoloSetup {
        self.achieved.next_try(&self.ride)
    }

    fn ask_to_restart(&self) -> Next {
        let ride = self.next_try();
        let race = self.session.race();
        if race.tick() < WORTH_ASKING_TICK || race.runs()[0].ending().is_some() {
            return Next::ride(ride);
        }
        let question = QuestionScreen::new("Restart?", "This run is given up.");
        Next::open(question.answer("Restart", move |_| Ok(Next::ride(ride.clone()))))
    }
}

impl HasMenu for RideScreen {
    type Action = Infallible;

    fn menu(&self, _: &Context) -> Option<Menu<Infallible>> {
        None
    }

    fn act(&mut self, action: Infallible, _: &mut Context) -> Result<Next> {
        match action {}
    }
}

impl Screen for RideScreen {
    fn advance(&mut self, frame: &mut Frame, context: &mut Context) -> Next {
        let is_paused = !frame.is_top && !self.has_shown_results;
        if is_paused {
            self.session.pause();
        }
        let pace = if is_paused { 0 } else { TickClock::FULL_PACE };
        for _ in 0..self.clock.advance(context.environment.seconds, pace) {
            self.session.tick(frame.rider_input(context));
            if let Some(tour) = &mut self.tour {
                tour.follow(&self.session, context);
            }
            self.celebration_ticks_left -= u32::from(self.is_celebrating());
        }
        self.store_run(context);
        let is_due = !self.has_shown_results && !self.is_celebrating();
        let Some(&race) = self.session.result().filter(|_| is_due) else { return Next::Stay };
        self.has_shown_results = true;
        save_run::end_hints(context);
        if let Some(tour) = &self.tour {
            return tour.sum_up(&self.ride, race, self.achieved.run.clone(), context);
        }
        let coin_count = self.session.view(0.0).ground.coins().len();
        Next::open(ResultsScreen { ride: self.ride.clone(), race, coin_count, achieved: self.achieved.clone() })
    }

    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let tapped = tapped_button(&self.hud(context)?, ui_input, context);
        let has_looked_away = ui_input.blurred && !context.overrides.autopilot;
        if context.wants_restart(ui_input) {
            Some(Next::ride(self.next_try()))
        } else if tapped == Some(HudButton::Restart) {
            Some(self.ask_to_restart())
        } else if tapped == Some(HudButton::Pause) || context.wants_pause(ui_input) || has_looked_away {
            Some(Next::open(PauseScreen { again: Some(self.next_try()) }))
        } else if self.is_celebrating() && (ui_input.accept || ui_input.click.is_some()) {
            self.celebration_ticks_left = 0;
            Some(Next::Stay)
        } else {
            None
        }
    }

    fn activity(&self) -> Option<Activity> {
        Some(if self.has_shown_results { Activity::Results } else { Activity::Race })
    }

    fn scene(&self, is_top: bool) -> Option<Scene<'_>> {
        let view = self.session.view(self.clock.between());
        let result = self.session.result().map(|race| (self.session.setup(), race));
        Some(Scene { is_audible: is_top && !view.slung, view, speed: 1.0, result })
    }

    fn hud(&self, context: &Context) -> Option<HudInfo> {
        let to_beat = self.ride.opponent.as_ref().map(|opponent| ("To beat".into(), own_figure(&opponent.replay)));
        let goal = to_beat.or_else(|| self.targets.as_ref()?.goal());
        let mut info =
            HudInfo { goal, can_restart: true, finish_confirmed: true, ..race_hud(&self.session.view(0.0), context) };
        if let Some(tour) = &self.tour {
            tour.add_to_hud(&mut info, &self.session, context);
        }
        Some(info)
    }
}
