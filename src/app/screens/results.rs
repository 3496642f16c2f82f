//! The results of a solo ride, among its bots and the ghosts that it raced.

use super::ghosts::GhostsScreen;
use super::modes::{ride_selected, step_stage};
use super::replay_details::ReplayDetailsScreen;
use super::rows::{buttons, heading, primary};
use super::sharing;
use super::splits::SplitsScreen;
use super::standings::{Standings, table_row};
use crate::context::Context;
use crate::ghost_run::{self, GhostRun};
use crate::medals::Medal;
use crate::modes::GroundSource;
use crate::scoring::{merit, own_figure, own_merit};
use crate::screen::{HasMenu, Next, Screen};
use crate::solo_setup::{EarlierRun, SoloSetup};
use crate::targets::Targets;
use crate::text::{capitalised, details};
use anyhow::Result;
use powderline_ports::UiInput;
use powderline_sim::replay::RiderResult;
use powderline_sim::{GroundSpec, Look, Name, Race, SharedSort};
use powderline_view::palette::{GOLD, PAPER};
use powderline_view::ui::{Menu, Person};
use powderline_view::{Framing, Podium};
use std::cmp::{Ordering, Reverse};

pub struct ResultsScreen {
    pub ride: SoloSetup,
    /// Its final state.
    pub race: Race,
    pub coin_count: usize,
    pub achieved: Achievements,
}

/// What a run that has ended has added to the store. Nothing is here unless it was stored.
#[derive(Clone, Default)]
pub struct Achievements {
    /// `None` if no replay could be made.
    pub run: Option<EarlierRun>,
    /// What there was to beat, as it stood at the end of the run, if the run counts.
    pub targets: Option<Targets>,
    pub is_new_record: bool,
    pub new_medal: Option<Medal>,
}

/// One row of the table: a rider or a ghost.
struct Entrant {
    /// More is better; `None` for a run that does not count.
    merit: Option<i64>,
    look: Look,
    person: Person,
}

#[derive(Clone, Copy)]
pub enum ResultsAction {
    Again,
    Challenge,
    Replay,
    Ghosts,
    Splits,
    NextStage,
    AnotherSeed,
    Leave,
}

impl Achievements {
    /// The same ride again. A run of the player's own that has now been beaten is no longer one to beat.
    pub fn next_try(&self, ride: &SoloSetup) -> SoloSetup {
        let ridden = self.run.as_ref().and_then(|run| own_merit(&run.replay));
        let is_outdone = |opponent: &EarlierRun| opponent.is_own && own_merit(&opponent.replay) < ridden;
        SoloSetup { opponent: ride.opponent.clone().filter(|opponent| !is_outdone(opponent)), ..ride.clone() }
    }
}

impl HasMenu for ResultsScreen {
    type Action = ResultsAction;

    fn menu(&self, context: &Context) -> Option<Menu<ResultsAction>> {
        let standings = self.standings();
        let mut table = vec![heading(&self.headline(&standings))];
        table.push(table_row(self.entrants().into_iter().map(|entrant| entrant.person)));
        if let Some((targets, run)) = self.achieved.targets.as_ref().zip(self.achieved.run.as_ref()) {
            table.extend(targets.medals_row(targets.medal_for(&run.replay)));
        }

        let again = if self.ride.setup.riders.len() > 1 { "Rematch" } else { "Ride again" };
        let splits = self.splits();
        let mut choices = Vec::from_iter(splits.as_ref().map(SplitsScreen::summary));
        choices.push(primary(again, ResultsAction::Again));
        if let Some(run) = &self.achieved.run {
            let challenge = own_merit(&run.replay).map(|_| ("Challenge a friend", ResultsAction::Challenge));
            choices.push(buttons([challenge, Some(("Replay", ResultsAction::Replay))]));
        }
        if self.ride.mode.keeps_records || !self.ghosts().is_empty() {
            let splits = splits.map(|_| ("Splits", ResultsAction::Splits));
            choices.push(buttons([Some(("Ghosts", ResultsAction::Ghosts)), splits]));
        }
        choices.push(buttons([self.onward(context), Some(("Leave", ResultsAction::Leave))]));
        Some(standings.menu(table, choices, context))
    }

    fn act(&mut self, action: ResultsAction, context: &mut Context) -> Result<Next> {
        Ok(match (action, &self.achieved.run) {
            (ResultsAction::Again, _) => Next::ride(self.achieved.next_try(&self.ride)),
            (ResultsAction::Challenge, Some(run)) => {
                sharing::challenge(run, context);
                Next::Stay
            }
            (ResultsAction::Replay, Some(run)) => Next::open(ReplayDetailsScreen::new(run.clone(), None, context)),
            (ResultsAction::Challenge | ResultsAction::Replay, None) => Next::Stay,
            (ResultsAction::Ghosts, _) => Next::open(GhostsScreen::new(&self.ride.setup, context)),
            (ResultsAction::Splits, _) => self.splits().map_or(Next::Stay, Next::open),
            (ResultsAction::NextStage, _) => {
                step_stage(1, context);
                ride_selected(context)
            }
            (ResultsAction::AnotherSeed, _) => {
                context.select_random_seed();
                ride_selected(context)
            }
            (ResultsAction::Leave, _) => Next::Title,
        })
    }
}

impl Screen for ResultsScreen {
    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        context.wants_restart(ui_input).then(|| Next::ride(self.achieved.next_try(&self.ride)))
    }

    /// The podium is of the table's first three. A rider who raced nobody but their own ghost stays where
    /// they stopped.
    fn framing(&self) -> Option<Framing> {
        let has_rival = self.ride.setup.riders.len() > 1 || self.ghosts().iter().any(|ghost| !ghost.role.is_own());
        let entrants = self.entrants();
        let is_won = Podium::of_race(&self.race, &self.ride.setup.riders).is_some();
        Podium::new(entrants.iter().map(|entrant| entrant.look)).filter(|_| has_rival && is_won).map(Framing::Podium)
    }
}

impl ResultsScreen {
    fn standings(&self) -> Standings<'_> {
        Standings { setup: &self.ride.setup, race: &self.race, coin_count: self.coin_count, is_spectator: false }
    }

    fn ghosts(&self) -> Vec<GhostRun> {
        self.ride.ghosts(self.achieved.targets.as_ref().and_then(|targets| targets.record.as_ref()))
    }

    fn splits(&self) -> Option<SplitsScreen> {
        SplitsScreen::new(self.achieved.run.as_ref()?.replay.clone(), self.ghosts(), self.race.length())
    }

    fn merit_of(&self, seat: usize) -> Option<i64> {
        merit(&RiderResult::of(&self.race, seat), self.ride.setup.rules)
    }

    /// A friend's challenge matters most, and then a medal or a record.
    fn headline(&self, standings: &Standings) -> String {
        let achieved = &self.achieved;
        let friend = self.ride.opponent.as_ref().filter(|opponent| !opponent.is_own);
        let had_record = achieved.targets.as_ref().is_some_and(|targets| targets.record.is_some());
        let feat = if let Some(friend) = friend {
            match self.merit_of(0).cmp(&own_merit(&friend.replay)) {
                Ordering::Greater => "Challenge won".into(),
                Ordering::Equal => "Challenge tied".into(),
                Ordering::Less => "Challenge lost".into(),
            }
        } else if let Some(medal) = achieved.new_medal {
            format!("{} medal", capitalised(medal.name()))
        } else if achieved.is_new_record && had_record {
            "New record".into()
        } else {
            return standings.verdict();
        };
        // A place among bots would only muddle a challenge.
        if self.ride.setup.riders.len() > 1 { feat } else { format!("{}: {feat}", standings.verdict()) }
    }

    /// The riders and the ghosts in one table, from first to last. On a tie the earlier run stands first.
    fn entrants(&self) -> Vec<Entrant> {
        let ghosts = self.ghosts();
        let mut rows: Vec<Entrant> = ghosts.iter().zip(ghost_run::names(&ghosts)).map(ghost_entrant).collect();
        for (seat, mut person) in self.standings().riders() {
            if person.own && self.ride.setup.rules.is_endless() {
                person.status = self.race.score(seat).to_string();
            }
            if person.own && self.achieved.is_new_record {
                person.detail =
                    details([Some("your new best".into()), Some(person.detail).filter(|detail| !detail.is_empty())]);
            }
            rows.push(Entrant { merit: self.merit_of(seat), look: self.ride.setup.riders[seat].look, person });
        }
        if !ghosts.is_empty() {
            rows.order_by_key(|row| Reverse(row.merit));
        }
        for (place, Entrant { merit, person, .. }) in rows.iter_mut().enumerate() {
            person.badge = (place + 1).to_string();
            if merit.is_some() {
                person.status_colour = if place == 0 { GOLD } else { PAPER };
            }
        }
        rows
    }

    /// The way on to something new, from a ride that is still the selection's. An import may have changed that.
    fn onward(&self, context: &Context) -> Option<(&'static str, ResultsAction)> {
        let source = context.selection.mode.ground;
        let setup = &self.ride.setup;
        if self.ride.selection.as_ref() != Some(&context.selection) {
            None
        } else if source == GroundSource::Course {
            Some(("Next stage", ResultsAction::NextStage))
        } else if !source.takes_seed() || matches!(setup.ground, GroundSpec::Course(_)) {
            None
        } else {
            Some((if setup.rules.crowd { "Next heat" } else { "Another mountain" }, ResultsAction::AnotherSeed))
        }
    }
}

fn ghost_entrant((ghost, called): (&GhostRun, Name)) -> Entrant {
    let rules = if ghost.replay.is_current() { "" } else { ", under other rules" };
    let person = Person {
        badge: String::new(),
        colour: ghost.colour,
        name: if ghost.role.is_own() { ghost.rider().to_string() } else { called.to_string() },
        detail: format!("{}{rules}", ghost.role.describe()),
        status: own_figure(&ghost.replay),
        status_colour: PAPER,
        own: false,
    };
    Entrant { merit: own_merit(&ghost.replay), look: ghost.replay.setup.own().look, person }
}
