//! What a lone rider has to beat on one ground: the medals and their own record.

use crate::medals::{Medal, course_medals, medal_times, medal_under_other_rules};
use crate::scoring::own_figure;
use crate::store::{Files, authors, medals, records};
use crate::text::capitalised;
use anyhow::Result;
use powderline_sim::course::Medals;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, RaceSetup};
use powderline_view::ui::{MenuRow, stopwatch};
use std::rc::Rc;

#[derive(Clone)]
pub struct Targets {
    /// Names the ground.
    pub record_id: u64,
    pub medal_times: Option<Medals>,
    /// The best that has ever been earned here, under any rules.
    pub medal_held: Option<Medal>,
    pub record: Option<Rc<Replay>>,
    /// On a course that has come by a link, or has been shared by one.
    pub author_run: Option<Rc<Replay>>,
}

impl Targets {
    /// Those of the ground of `setup`, as they are stored now.
    pub fn find(files: &Files, setup: &RaceSetup) -> Self {
        let record_id = setup.record_id();
        let author_run = authors::run(files, record_id).map(Rc::new);
        let medal_times = match (&setup.ground, author_run.as_ref().and_then(|run| run.own_result().finish())) {
            (GroundSpec::Course(design), Some(author_ms)) => Some(course_medals(design, author_ms)),
            _ => medal_times(setup),
        };
        let mut targets = Self { record_id, medal_times, medal_held: None, record: None, author_run };
        targets.reload(files);
        targets
    }

    /// Reads the record and the medal again, since another window may have bettered them.
    pub fn reload(&mut self, files: &Files) {
        let records = records::on_ground(files, self.record_id);
        let earned = records.iter().filter_map(|record| self.medal_for(record)).min();
        if let Some(medal) = earned {
            // A record from before medals were stored gets its medal here. If that fails, it is tried next time.
            let _ = medals::keep(files, self.record_id, medal);
        }
        self.medal_held = medals::best(files, self.record_id).into_iter().chain(earned).min();
        self.record = records.into_iter().next().map(Rc::new);
    }

    /// Stores the medal that `run` earns, if it is better than any before, and gives it.
    pub fn award_medal(&self, files: &Files, run: &Replay) -> Result<Option<Medal>> {
        let Some(medal) = self.medal_for(run) else { return Ok(None) };
        Ok(medals::keep(files, self.record_id, medal)?.then_some(medal))
    }

    /// The medal that a run on this ground earned, by the times of its own rules.
    pub fn medal_for(&self, run: &Replay) -> Option<Medal> {
        if run.is_current() { Medal::earned(self.medal_times?, run) } else { medal_under_other_rules(run) }
    }

    /// The next thing to aim for: its name, and its figure.
    pub fn goal(&self) -> Option<(String, String)> {
        match Medal::after(self.medal_held).zip(self.medal_times) {
            Some((medal, times)) => Some((capitalised(medal.name()), stopwatch(times.times()[medal as usize]))),
            None => self.record.as_ref().map(|record| ("Best".into(), own_figure(record))),
        }
    }

    /// The medal times, with `earned` and all below it lit.
    pub fn medals_row<A>(&self, earned: Option<Medal>) -> Option<MenuRow<A>> {
        let times = self.medal_times?.times().map(stopwatch);
        Some(MenuRow::Medals { times, earned: earned.map(|medal| medal as usize) })
    }
}
