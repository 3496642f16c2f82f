//! What a lone rider has to beat on one ground: the medals, their own record and a friend's run.

use super::solo;
use super::store::shelf::{Shelf, merit};
use crate::view::ui::stopwatch;
use powderline_sim::RaceSetup;
use powderline_sim::course::Medals;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Run, Seed};
use std::rc::Rc;

pub const MEDAL_NAMES: [&str; 3] = ["Gold", "Silver", "Bronze"];
/// Each medal's time in hundredths of the hard bot's. Without its tricks, that bot would earn about silver.
const MEDAL_SHARES: [u32; 3] = [100, 109, 122];
/// A longer race has no medals, so that it starts at once.
const LONGEST_MEDALLED: u32 = 20_000;

#[derive(Clone)]
pub struct Targets {
    seed: Seed,
    venue: GroundSpec,
    /// Whether a run here can be a record. One with rivals in it, or on autopilot, cannot.
    pub counts: bool,
    pub medals: Option<Medals>,
    pub record: Option<Rc<Replay>>,
    pub challenger: Option<Rc<Replay>>,
}

/// A run's time or score.
pub fn figure(replay: &Replay) -> String {
    match replay.setup.rules.avalanche {
        true => replay.own_result().score.to_string(),
        _ => replay.own_result().finish().map_or("No finish".into(), stopwatch),
    }
}

fn medals(seed: Seed, venue: &GroundSpec) -> Option<Medals> {
    if let GroundSpec::Course(design) = venue {
        return design.medals;
    }
    matches!(venue, GroundSpec::Mountain(length) if length.metres() <= LONGEST_MEDALLED).then_some(())?;
    let race = solo::bots(seed, venue.clone(), 1).ride_out();
    let time = Run::milliseconds(race.runs()[0].finish()?);
    let [gold, silver, bronze] = MEDAL_SHARES.map(|share| (time * share / 100).next_multiple_of(100));
    Some(Medals { gold, silver, bronze })
}

impl Targets {
    /// Those of the race on `setup`, unless it is a race against bots or has nothing to beat. `before` may spare working
    /// the medals out again.
    pub fn find(setup: &RaceSetup, before: Option<&Self>, shelf: &mut Shelf) -> Option<Self> {
        let (seed, venue) = (setup.seed, setup.ground.clone());
        let counts = setup.riders.len() == 1;
        if !(counts || venue == GroundSpec::Derby) || !setup.rules.has_result() {
            return None;
        }
        let known = before.filter(|before| (before.seed, &before.venue) == (seed, &venue));
        let medals = known.map_or_else(|| medals(seed, &venue), |known| known.medals);
        Some(Self { medals, record: shelf.record(seed, &venue).map(Rc::new), challenger: None, counts, seed, venue })
    }

    pub fn against(self, challenger: Option<Rc<Replay>>, by_hand: bool) -> Self {
        Self { challenger, counts: self.counts && by_hand, ..self }
    }

    /// The runs to show as ghosts, the one that matters most first.
    pub fn ghosts(&self) -> impl Iterator<Item = &Replay> {
        let record = self.record.iter().filter(|&record| Some(record) != self.challenger.as_ref());
        self.challenger.iter().chain(record).map(|replay| &**replay)
    }

    /// The best medal that a time earns.
    pub fn medal(&self, time: Option<u32>) -> Option<usize> {
        self.medals?.earned(time?)
    }

    /// The best that the record has earned. Medals move with the rules, so a record under others earns none.
    pub fn medal_held(&self) -> Option<usize> {
        self.medal(self.record.as_ref().filter(|record| record.is_current())?.own_result().finish())
    }

    /// Whether `replay` is better than any before it under these rules.
    pub fn is_record(&self, replay: &Replay) -> bool {
        merit(replay) > self.record.as_deref().filter(|record| record.is_current()).and_then(merit)
    }

    /// The next thing to aim for, and its figure.
    pub fn goal(&self) -> Option<(String, String)> {
        let next = self.medal_held().map_or(Some(MEDAL_NAMES.len() - 1), |held| held.checked_sub(1));
        let medal = next
            .zip(self.medals.map(Medals::times))
            .map(|(medal, times)| (MEDAL_NAMES[medal].into(), stopwatch(times[medal])));
        let run = |label: &str, run: &Option<Rc<Replay>>| run.as_ref().map(|run| (label.into(), figure(run)));
        run("To beat", &self.challenger).or(medal).or(run("Best", &self.record))
    }
}
