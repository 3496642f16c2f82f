//! What the tour adds to a ride: its goals on the HUD, the lesson's instructions, and the storing of stars.

use super::goal_lines;
use super::summary::SummaryScreen;
use crate::context::Context;
use crate::screen::Next;
use crate::screens::save_run::announce_unlocks;
use crate::session::SoloSession;
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::tour::{GOALS_PER_STOP, Judge, STOPS};
use crate::wardrobe::Earnings;
use powderline_sim::{Race, RaceSetup};
use powderline_view::hud::HudInfo;
use powderline_view::ui::GoalState;

pub struct TourRun {
    stop: usize,
    judge: Judge,
    /// The player's stars before this run.
    stars_before: u32,
    /// The goals for which this run has given a star.
    awarded: [bool; GOALS_PER_STOP],
}

impl TourRun {
    pub fn new(stop: usize, setup: &RaceSetup, context: &Context) -> Self {
        let stars_before = context.store.stars.progress().stars();
        Self { stop, judge: Judge::new(&STOPS[stop], setup), stars_before, awarded: [false; GOALS_PER_STOP] }
    }

    /// Takes one tick. A star is stored as soon as its goal is met, so that giving up loses none.
    pub fn follow(&mut self, session: &SoloSession, context: &mut Context) {
        self.judge.follow(session.result().unwrap_or(session.race()), session.ground());
        for (goal, verdict) in self.judge.verdicts().iter().enumerate() {
            if verdict.state != GoalState::Met || self.awarded[goal] || context.overrides.autopilot {
                continue;
            }
            self.awarded[goal] = true;
            if let Err(error) = context.store.stars.award(&context.store.files, self.stop, goal) {
                context.say(format!("Your star was not kept: {error:#}."));
            }
        }
    }

    pub fn add_to_hud(&self, info: &mut HudInfo, session: &SoloSession, context: &Context) {
        let race = session.race();
        let is_riding = !session.view(0.0).slung && race.runs()[0].ending().is_none();
        match self.judge.lesson() {
            Some(lesson) if is_riding => {
                info.checklist = vec![lesson.line()];
                info.hint = Some(lesson.instruction(&race.riders()[0], context.device, &context.store.settings.keys));
            }
            Some(_) => {}
            None => info.checklist = goal_lines(self.stop, Some(&self.judge), context),
        }
    }

    /// Opens the summary. `race` is the final state.
    pub fn sum_up(&self, ride: &SoloSetup, race: Race, run: Option<EarlierRun>, context: &mut Context) -> Next {
        announce_unlocks(Earnings { stars: self.stars_before, ..Earnings::of(&context.store) }, context);
        let goals = goal_lines(self.stop, Some(&self.judge), context);
        let new_stars = context.store.stars.progress().stars() - self.stars_before;
        Next::open(SummaryScreen { stop: self.stop, ride: ride.clone(), race, run, goals, new_stars })
    }
}
