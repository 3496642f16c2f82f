//! A draft that its author has finished: the medals that follow from that, and the ways to send it on.

use crate::context::Context;
use crate::medals::course_medals;
use crate::modes::Mode;
use crate::screen::{HasMenu, Next, Screen};
use crate::screens::new_room::invite;
use crate::screens::rows::{dialog, heading, note, primary};
use crate::screens::sharing::{link_site, share_course};
use anyhow::Result;
use powderline_net::GroundId;
use powderline_sim::course::{CourseDesign, Medals};
use powderline_sim::replay::Replay;
use powderline_view::ui::{Menu, MenuRow, stopwatch};
use std::sync::Arc;

pub struct FinishScreen {
    design: Arc<CourseDesign>,
    /// The author's best, and its time.
    run: Replay,
    best: u32,
    /// The time of the ride that has just ended, if one has.
    latest: Option<u32>,
    medals: Medals,
}

#[derive(Clone, Copy)]
pub enum FinishAction {
    Share,
    Invite,
    Back,
}

impl FinishScreen {
    pub fn new(design: Arc<CourseDesign>, run: Replay, latest: Option<u32>) -> Self {
        let best = run.own_result().finish().unwrap_or_default();
        Self { medals: course_medals(&design, best), design, run, best, latest }
    }

    /// Leaves the editor for a new room on this course.
    fn race_online(&self, context: &mut Context) -> Result<Next> {
        let store = &mut context.store;
        store.courses.keep(&store.files, self.design.clone(), &self.design.to_json())?;
        context.select(|selection| {
            selection.mode = Mode::usual();
            selection.race.ground = GroundId::Course(self.design.id());
        });
        Ok(match invite(context) {
            Next::Open(room) => Next::Start(room),
            other => other,
        })
    }
}

impl HasMenu for FinishScreen {
    type Action = FinishAction;

    fn menu(&self, context: &Context) -> Option<Menu<FinishAction>> {
        let (copy, how) = match link_site(context) {
            Some(_) => ("Copy the link", "The link holds the course and your ghost."),
            None => ("Copy its code", "A friend pastes its code under Replays, and gets the course and your ghost."),
        };
        let mut rows = vec![
            heading(&self.design.name),
            MenuRow::Figure { value: stopwatch(self.best), label: "Author's time".into() },
        ];
        rows.extend(
            self.latest.filter(|&time| time != self.best).map(|time| MenuRow::fact("This ride", stopwatch(time))),
        );
        rows.extend([
            MenuRow::Medals { times: self.medals.times().map(stopwatch), earned: self.medals.earned(self.best) },
            note(format!("{how} Your time and the hard bot's set these medals.")),
            primary(copy, FinishAction::Share),
            MenuRow::pair(("Race online", FinishAction::Invite), ("Keep building", FinishAction::Back)),
        ]);
        dialog(rows, FinishAction::Back)
    }

    fn act(&mut self, action: FinishAction, context: &mut Context) -> Result<Next> {
        match action {
            FinishAction::Share => share_course(&self.design, Some(&self.run), context),
            FinishAction::Invite => self.race_online(context),
            FinishAction::Back => Ok(Next::Close),
        }
    }
}

impl Screen for FinishScreen {}
