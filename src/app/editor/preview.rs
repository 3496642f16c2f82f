//! All that is worked out from a draft: its faults, the ground that is drawn, and the bot's run on it.

use super::bot_run::BotRun;
use super::pieces::blank_draft;
use crate::session::SoloSession;
use powderline_sim::course::{CourseDesign, CourseDraft, Inspection};
use powderline_sim::{Fx, GroundSpec, Input, Pilot, RaceSetup, Rules, Seed, fx};
use powderline_view::{fixed, real};
use std::ops::Range;
use std::sync::Arc;

/// A ride from the middle of a course begins this many metres before its place.
const RUN_UP: Fx = fx!(50);
/// It begins at this many m/s where the bot has not been.
const USUAL_SPEED: Fx = fx!(18);
/// The bot who is seen rides on for this many metres past the stretch that is worked on, or for this many ticks in all.
const RUN_ON: Fx = fx!(80);
const LONGEST_LAP_TICKS: u32 = 1500;

pub struct Preview {
    pub inspection: Inspection,
    /// The bot who is seen, on as much of the draft as can be ridden.
    pub session: SoloSession,
    pub bot_run: BotRun,
    lap_ticks: u32,
}

impl Preview {
    /// `id` tells its race from every other. Where none of the draft can be ridden, the ground `before` is drawn.
    pub fn new(id: u64, draft: &CourseDraft, before: Option<&mut Self>) -> Self {
        let inspection = draft.inspect();
        let ground = match (&inspection.rideable, &before) {
            (Some(design), _) => GroundSpec::Course(design.clone()),
            (None, Some(before)) => before.session.setup().ground.clone(),
            (None, None) => GroundSpec::Course(Arc::new(blank_draft().try_into().expect("a blank draft is sound"))),
        };
        let setup = RaceSetup::new(Seed(0), ground, Rules::RACE).with_pilots(&[Pilot::Hard]);
        let session = SoloSession::unrecorded(id, setup);
        let trace = before.map(|before| std::mem::take(&mut before.bot_run.trace)).unwrap_or_default();
        let bot_run = BotRun::new(*session.race(), trace);
        Self { inspection, session, bot_run, lap_ticks: LONGEST_LAP_TICKS }
    }

    /// The draft as a course, if it breaks no rule.
    pub fn design(&self) -> Option<&Arc<CourseDesign>> {
        self.inspection.rideable.as_ref().filter(|_| self.inspection.faults.is_empty())
    }

    /// One tick of the bot who is seen. It rides a stretch over and over.
    pub fn tick(&mut self, stretch: Range<Fx>) {
        let race = self.session.race();
        let is_past = race.runs()[0].progress > (stretch.end + RUN_ON).min(race.length());
        if is_past || self.lap_ticks >= LONGEST_LAP_TICKS {
            let [progress, offset, speed] = self.run_up_to(stretch.start);
            self.session.drop_in(progress, offset, speed);
            self.lap_ticks = 0;
        }
        self.session.tick(Input::AUTOPILOT);
        self.lap_ticks += 1;
    }

    /// The progress, the offset and the speed with which to arrive at `progress` as the bot does.
    pub fn run_up_to(&self, progress: Fx) -> [Fx; 3] {
        let from = (progress.min(self.session.race().length()) - RUN_UP).max(Fx::ZERO);
        match self.bot_run.point_before(real(from)) {
            Some(point) if real(from - RUN_UP * 2) < point.progress => {
                [point.progress, point.offset, point.speed].map(|value| fixed(value.into()))
            }
            _ => [from, Fx::ZERO, USUAL_SPEED],
        }
    }
}
