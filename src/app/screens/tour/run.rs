//! What the tour adds to a ride: its goals on the HUD, the lesson's instructions, and the storing of stars.

use super::goal_lines;
use super::summary::SummaryScreen;
use crate::context::Context;
use crate::host::Effect;
use crate::screen::Next;
use crate::screens::save_run::announce_unlocks;
use crate::session::SoloSession;
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::tour::{Judge, STOPS};
use crate::wardrobe::Earnings;
use powderline_sim::{Race, RaceSetup};
use powderline_view::hud::HudInfo;
use powderline_view::ui::GoalState;

pub struct TourRun {
    stop: usize,
    judge: Judge,
    /// The player's stars before this run.
    stars_before: u32,
}

impl TourRun {
    pub fn new(stop: usize, setup: &RaceSetup, context: &Context) -> Self {
        let stars_before = context.store.stars.progress().stars();
        Self { stop, judge: Judge::new(&STOPS[stop], setup), stars_before }
    }

    /// Takes one tick. A star is stored as soon as its goal is met, so that giving up loses none.
    pub fn follow(&mut self, session: &SoloSession, context: &mut Context) {
        self.judge.follow(session.result().unwrap_or(session.race()), session.ground());
        for (goal, verdict) in self.judge.verdicts().iter().enumerate() {
            let is_new = !context.store.stars.progress().held[self.stop][goal];
            if verdict.state == GoalState::Met && is_new && !context.overrides.autopilot {
                self.award(goal, context);
            }
        }
    }

    fn award(&self, goal: usize, context: &mut Context) {
        let before = Earnings::of(&context.store);
        let stored = context.store.stars.award(&context.store.files, self.stop, goal);
        // Nothing competes with the lesson's instructions. Its summary tells of these.
        if !STOPS[self.stop].is_lesson() {
            context.outbox.ask(Effect::PlayClick);
            context.say(format!("A star: {}.", goal_lines(self.stop, None, context)[goal].text));
            announce_unlocks(before, context);
        }
        if let Err(error) = stored {
            context.say(format!("Your star was not kept: {error:#}."));
        }
    }

    pub fn add_to_hud(&self, info: &mut HudInfo, session: &SoloSession, context: &Context) {
        let Some(lesson) = self.judge.lesson() else {
            info.checklist = goal_lines(self.stop, Some(&self.judge), context);
            return;
        };
        let race = session.race();
        // Until the start, the usual hint says how to work the sling.
        info.instruction = info.hint.take();
        if !session.view(0.0).slung && race.runs()[0].ending().is_none() {
            info.checklist = vec![lesson.line()];
            info.instruction = Some(lesson.instruction(
                &race.riders()[0],
                session.ground(),
                context.device,
                &context.store.settings.keys,
            ));
        }
    }

    /// Opens the summary. `race` is the final state.
    pub fn sum_up(&self, ride: &SoloSetup, race: Race, run: Option<EarlierRun>, context: &Context) -> Next {
        let goals = goal_lines(self.stop, Some(&self.judge), context);
        Next::open(SummaryScreen {
            stop: self.stop,
            ride: ride.clone(),
            race,
            run,
            goals,
            stars_before: self.stars_before,
        })
    }
}
