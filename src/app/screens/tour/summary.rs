//! How a ride of the tour went: each goal, a tip for one that was missed, and the way on.

use super::{TourScreen, next_unlock, title};
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen};
use crate::screens::replay_details::ReplayDetailsScreen;
use crate::screens::rows::{buttons, heading, note, primary};
use crate::screens::save_run::unlocks_since;
use crate::screens::standings::{Standings, table_row};
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::text::counted;
use crate::tour::{Progress, STOPS};
use crate::wardrobe::Earnings;
use anyhow::Result;
use powderline_ports::UiInput;
use powderline_sim::{Race, RaceSetup};
use powderline_view::ui::{Anchor, GoalLine, Menu, MenuRow, TrailMap};
use powderline_view::{Framing, Podium};

pub struct SummaryScreen {
    pub stop: usize,
    pub ride: SoloSetup,
    /// Its final state.
    pub race: Race,
    /// `None` if no replay could be made.
    pub run: Option<EarlierRun>,
    pub goals: Vec<GoalLine>,
    /// The player's stars before the run.
    pub stars_before: u32,
}

#[derive(Clone, Copy)]
pub enum SummaryAction {
    Again,
    Map(usize),
    Replay,
}

impl HasMenu for SummaryScreen {
    type Action = SummaryAction;

    fn menu(&self, context: &Context) -> Option<Menu<SummaryAction>> {
        let progress = context.store.stars.progress();
        let standings = Standings { setup: &self.ride.setup, race: &self.race, coin_count: 0, is_spectator: false };
        let headline = match progress.stars() - self.stars_before {
            0 => standings.verdict(),
            _ if progress.stars() == Progress::ALL_STARS => "Every star".into(),
            stars => counted(stars as usize, "new star"),
        };
        let mut story = vec![heading(&headline), MenuRow::Goals(self.goals.clone())];
        let missing = self.goals.iter().position(|goal| !goal.is_held);
        let unlocked = unlocks_since(Earnings { stars: self.stars_before, ..Earnings::of(&context.store) }, context);
        let tip = missing.map(|goal| STOPS[self.stop].goals[goal].tip().into());
        story.push(note(unlocked.or(tip).unwrap_or_else(|| next_unlock(context) + ".")));
        let RaceSetup { seed, ground, .. } = self.ride.setup.clone();

        let mut choices = vec![
            MenuRow::fact("Stop", title(self.stop)),
            table_row(standings.riders().into_iter().map(|(_, person)| person)),
            MenuRow::TrailMap(TrailMap { seed, ground, ride_of: Some(0) }),
        ];
        let next = self.stop + 1;
        let onward = (next < STOPS.len() && progress.is_open(next)).then_some(SummaryAction::Map(next));
        // A player who has a star still to win here most likely wants it, unless it is one of the lesson's.
        let is_done_here = missing.is_none() || STOPS[self.stop].is_lesson();
        let (first, second) = match onward {
            Some(onward) if is_done_here => (primary("Next stop", onward), Some(("Again", SummaryAction::Again))),
            _ => (primary("Try again", SummaryAction::Again), onward.map(|onward| ("Go on", onward))),
        };
        choices.push(first);
        let replay = self.run.as_ref().map(|_| ("Replay", SummaryAction::Replay));
        choices.push(buttons([second, replay, Some(("Tour", SummaryAction::Map(self.stop)))]));
        Some(Menu { columns: vec![story, choices], anchor: Anchor::Podium, back: Some(SummaryAction::Map(self.stop)) })
    }

    fn act(&mut self, action: SummaryAction, context: &mut Context) -> Result<Next> {
        Ok(match (action, &self.run) {
            (SummaryAction::Again, _) => Next::ride(self.ride.clone()),
            (SummaryAction::Map(stop), _) => Next::start(TourScreen::at(stop, context)),
            (SummaryAction::Replay, Some(run)) => Next::open(ReplayDetailsScreen::new(run.clone(), None, context)),
            (SummaryAction::Replay, None) => Next::Stay,
        })
    }
}

impl Screen for SummaryScreen {
    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        context.wants_restart(ui_input).then(|| Next::ride(self.ride.clone()))
    }

    fn framing(&self) -> Option<Framing> {
        let riders = &self.ride.setup.riders;
        Podium::of_race(&self.race, riders).filter(|_| riders.len() > 1).map(Framing::Podium)
    }
}
