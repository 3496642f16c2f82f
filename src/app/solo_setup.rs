//! A solo ride that is about to begin, and the earlier runs that are raced in it.

use crate::choices::TypedSeed;
use crate::context::Context;
use crate::modes::{Mode, Rivals};
use crate::selection::{GroundAndSeed, Selection};
use crate::tour::STOPS;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, RaceSetup, Seed};
use std::rc::Rc;

/// A race with one player in it, and how it counts.
#[derive(Clone)]
pub struct SoloSetup {
    pub mode: &'static Mode,
    pub setup: RaceSetup,
    /// The run that the player has chosen to race.
    pub opponent: Option<EarlierRun>,
    /// The selection that it was made from, if it was.
    pub selection: Option<Selection>,
    /// The stop of the tour that it is, if it is one.
    pub tour_stop: Option<usize>,
}

/// A run from before, and whether the player rode it.
#[derive(Clone)]
pub struct EarlierRun {
    pub replay: Rc<Replay>,
    pub is_own: bool,
}

impl SoloSetup {
    /// The ride that the selection stands for.
    pub fn selected(context: &mut Context) -> Self {
        let ground = context.selected_ground();
        let mut mode = context.selection.mode;
        if mode.rivals == Rivals::Chosen && context.selection.race.bots == 0 {
            mode = Mode::alone_on(&ground.ground, ground.ground.race_rules());
        }
        Self { selection: Some(context.selection.clone()), ..Self::new(mode, ground, context) }
    }

    /// The ride on which the player races `run`.
    pub fn against(run: EarlierRun, context: &Context) -> Self {
        let theirs = &run.replay.setup;
        let mode = Mode::alone_on(&theirs.ground, theirs.rules);
        let seed = TypedSeed::new(theirs.seed, theirs.word.as_ref());
        let ride = Self::new(mode, GroundAndSeed { seed, ground: theirs.ground.clone() }, context);
        Self { opponent: Some(run), ..ride }
    }

    /// The ride of one of the tour's stops. It sets no record, so no ghost or medal competes with its goals.
    pub fn on_tour(stop: usize, context: &Context) -> Self {
        let settings = &context.store.settings;
        let setup = STOPS[stop].setup(settings.name.clone(), settings.look);
        Self { mode: Mode::usual(), setup, opponent: None, selection: None, tour_stop: Some(stop) }
    }

    /// The runs that are raced beside the player, the one that matters most first: the opponent, and their `record`.
    pub fn ghosts(&self, record: Option<&Rc<Replay>>) -> Vec<EarlierRun> {
        let is_opponent = |record: &Replay| {
            self.opponent.as_ref().is_some_and(|opponent| opponent.is_own && opponent.replay.hash == record.hash)
        };
        let record = record.filter(|record| !is_opponent(record));
        let record = record.map(|record| EarlierRun { replay: record.clone(), is_own: true });
        self.opponent.clone().into_iter().chain(record).collect()
    }

    fn new(mode: &'static Mode, GroundAndSeed { mut seed, ground }: GroundAndSeed, context: &Context) -> Self {
        if let GroundSpec::Course(design) = &ground
            && mode.rivals == Rivals::None
        {
            // A course is the same on every seed, and so it has one record.
            seed = TypedSeed::new(Seed(design.scenery.into()), None);
        }
        let rules = mode.rules.unwrap_or(ground.race_rules());
        let settings = &context.store.settings;
        let alone = RaceSetup { word: seed.word, ..RaceSetup::new(seed.seed, ground, rules) }
            .with_player(settings.name.clone(), settings.look);
        let chosen = &context.selection.race;
        let mut setup = match mode.rivals {
            Rivals::None => alone,
            Rivals::One(pilot) => alone.with_bots(1, pilot),
            Rivals::Chosen => alone.with_bots(chosen.bots, chosen.level),
            Rivals::Field => alone.with_bots(chosen.bots.max(1), chosen.level),
        };
        setup.rules = rules.with_close_racing(mode.rivals.are_chosen() && chosen.close_racing);
        Self { mode, setup, opponent: None, selection: None, tour_stop: None }
    }
}

/// What was ridden, in a few words.
pub fn ground_title(setup: &RaceSetup) -> String {
    let mountain = TypedSeed::new(setup.seed, setup.word.as_ref());
    match &setup.ground {
        _ if setup.rules.knockout => format!("{mountain}, knockout"),
        GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_) if !setup.rules.finish => format!("{mountain}, endless"),
        GroundSpec::Mountain(length) | GroundSpec::OpenSlope(length) => format!("{mountain}, {length}"),
        GroundSpec::Park => format!("Park {mountain}"),
        GroundSpec::Derby => format!("Derby {mountain}"),
        GroundSpec::Course(design) => design.name.clone(),
    }
}
