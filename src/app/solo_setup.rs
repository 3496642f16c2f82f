//! A solo ride that is about to begin, and the earlier runs that are raced in it.

use crate::choices::TypedSeed;
use crate::context::Context;
use crate::ghost_run::{GhostRun, MAX_GHOSTS, PickedGhosts, Role};
use crate::modes::{Mode, Rivals};
use crate::selection::{GroundAndSeed, Selection};
use crate::tour::STOPS;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, RaceSetup};
use powderline_view::palette::GHOSTS;
use std::rc::Rc;

/// A race with one player in it, and how it counts.
#[derive(Clone)]
pub struct SoloSetup {
    pub mode: &'static Mode,
    pub setup: RaceSetup,
    /// The run that the player has chosen to race.
    pub opponent: Option<EarlierRun>,
    /// The ghosts that they have picked from the ground's table.
    pub picked: PickedGhosts,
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

    /// The ride in which one player rides the ground of `setup`, to be compared with a run in it.
    pub fn alone_on(setup: &RaceSetup, context: &Context) -> Self {
        let mode = Mode::alone_on(&setup.ground, setup.rules);
        let seed = TypedSeed::new(setup.seed, setup.word.as_ref());
        Self::new(mode, GroundAndSeed { seed, ground: setup.ground.clone() }, context)
    }

    /// The ride on which the player races `run`.
    pub fn against(run: EarlierRun, context: &Context) -> Self {
        let ride = Self::alone_on(&run.replay.setup, context);
        Self { opponent: Some(run), ..ride }
    }

    /// The ride of one of the tour's stops. It sets no record, so no ghost or medal competes with its goals.
    pub fn on_tour(stop: usize, context: &Context) -> Self {
        let settings = &context.store.settings;
        let setup = STOPS[stop].setup(settings.name.clone(), settings.look);
        Self {
            mode: Mode::usual(),
            setup,
            opponent: None,
            picked: PickedGhosts::default(),
            selection: None,
            tour_stop: Some(stop),
        }
    }

    /// The runs that are raced beside the player, the one that matters most first: the opponent, those that have been
    /// picked, and the player's `record`.
    pub fn ghosts(&self, record: Option<&Rc<Replay>>) -> Vec<GhostRun> {
        let opponent = self.opponent.as_ref().map(|EarlierRun { replay, is_own }| match record {
            Some(record) if *is_own && record.hash == replay.hash => GhostRun::record(record.clone()),
            _ => {
                let role = if *is_own { Role::Own } else { Role::Challenger };
                GhostRun { replay: replay.clone(), role, colour: GHOSTS[0] }
            }
        });
        let mut ghosts: Vec<GhostRun> = opponent.into_iter().chain(self.picked.others.iter().cloned()).collect();
        if !self.picked.leaves_out_record && ghosts.iter().all(|ghost| ghost.role != Role::Record) {
            ghosts.extend(record.cloned().map(GhostRun::record));
        }
        ghosts.truncate(MAX_GHOSTS);
        ghosts
    }

    fn new(mode: &'static Mode, GroundAndSeed { mut seed, ground }: GroundAndSeed, context: &Context) -> Self {
        if let GroundSpec::Course(design) = &ground
            && mode.rivals == Rivals::None
        {
            seed = TypedSeed::new(design.seed(), None);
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
        Self { mode, setup, opponent: None, picked: PickedGhosts::default(), selection: None, tour_stop: None }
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
