//! A race with nobody else's inputs to wait for.

use super::sling::Sling;
use crate::view::{Ghost, RaceView};
use powderline_net::RoomSettings;
use powderline_sim::RaceSetup;
use powderline_sim::replay::{PoseLog, Recorder, Replay, ReplayError};
use powderline_sim::tuning::{COUNTDOWN_TICKS, RUN_OUT_TICKS, ticks};
use powderline_sim::{BuiltGround, Button, GroundSpec, Input, Length, Look, MAX_RIDERS, Pilot, Race, Seed, step};

pub struct Solo {
    id: u64,
    setup: RaceSetup,
    place: BuiltGround,
    frames: [Race; 2],
    ghosts: Vec<Ghost>,
    traces: Vec<PoseLog>,
    recorder: Option<Recorder>,
    /// The race as it will end, from the moment that the player's own run has.
    outcome: Option<Race>,
    /// Until a stage's lone rider lets go of it.
    sling: Option<Sling>,
    waited: u32,
}

/// A seed that is short enough to tell a friend.
pub fn random_seed() -> Seed {
    Seed(u64::from_le_bytes(crate::platform::random()) % 1_000_000)
}

/// The card of a race between hard bots.
pub fn bots(seed: Seed, venue: GroundSpec, count: u8) -> RaceSetup {
    RoomSettings { seed, bots: count, level: Pilot::Hard, ..RoomSettings::default() }.race_setup(venue, [], 0)
}

impl Solo {
    /// At the countdown, and being recorded.
    pub fn new(setup: RaceSetup) -> Self {
        let mut solo = Self::unrecorded(setup, None);
        let race = &solo.frames[0];
        solo.sling = race.rules().sudden_death.then(Sling::default);
        solo.recorder = race.rules().has_result().then(|| Recorder::new(solo.setup.clone(), race, solo.place.ground()));
        solo
    }

    /// Goes on from any state of the race on `setup`, or from its countdown.
    pub fn unrecorded(setup: RaceSetup, race: Option<Race>) -> Self {
        let (id, place) = (u64::from_le_bytes(crate::platform::random()), setup.build_ground());
        let frames = [race.unwrap_or_else(|| setup.start(&place)); 2];
        let (ghosts, traces) = (Vec::new(), Vec::new());
        Self { id, setup, place, frames, ghosts, traces, recorder: None, outcome: None, sling: None, waited: 0 }
    }

    /// Bots who are already under way, for behind a menu.
    pub fn attract(seed: Seed, look: Look) -> Self {
        let mut solo = Self::unrecorded(bots(seed, GroundSpec::Mountain(Length::CHOICES[2]), 3), None);
        solo.dress(look);
        (0..COUNTDOWN_TICKS + ticks(5000)).for_each(|_| solo.tick(Input::AUTOPILOT));
        solo
    }

    /// Puts the first rider in `look`, and the others in house looks that are not it.
    pub fn dress(&mut self, look: Look) {
        let looks = [look].into_iter().chain(Look::HOUSE.into_iter().filter(|&other| other != look));
        self.setup.riders.iter_mut().zip(looks).for_each(|(entry, look)| entry.look = look);
    }

    /// Adds the ghost of the rider whose replay it is, if it has their trace.
    pub fn haunt(&mut self, replay: &Replay) {
        if let Some(trace) = replay.poses.get(usize::from(replay.setup.seat)) {
            let (rider, progress) = trace.rider(self.place.ground(), 0);
            let (mut entry, mark) = (replay.setup.own().clone(), replay.own_result().clone());
            if entry.name == self.setup.own().name {
                entry.name = "Your ghost".parse().expect("it is short");
            }
            self.ghosts.push(Ghost { setup: entry, result: mark, riders: [rider; 2], progress });
            self.traces.push(trace.clone());
        }
    }

    pub fn setup(&self) -> &RaceSetup {
        &self.setup
    }

    /// The race as it ends, from the moment that the player has come to a stop.
    pub fn result(&self) -> Option<&Race> {
        let race = &self.frames[1];
        let stopped =
            |(_, time): (_, powderline_sim::Fx)| race.tick() >= COUNTDOWN_TICKS + time.floor() as u32 + RUN_OUT_TICKS;
        self.outcome.as_ref().filter(|_| race.is_over() || race.runs()[0].ending().is_some_and(stopped))
    }

    /// The replay, once, from the moment that the player's run has ended. One who gives up gets none.
    pub fn take_replay(&mut self) -> Option<Result<Replay, ReplayError>> {
        let outcome = self.outcome.as_ref()?;
        Some(self.recorder.take()?.finish(outcome))
    }

    pub fn stage(&self, between: f32) -> RaceView<'_> {
        let waited = f64::from(self.waited) + self.sling.map_or(0.0, |_| between.into());
        let stage = RaceView::new(self.id, &self.setup, self.place.ground(), &self.frames, between);
        RaceView { ghosts: &self.ghosts, slung: self.sling.is_some(), waited, ..stage }
    }

    /// The controls are let go in a pause, which must not fire a sling.
    pub fn pause(&mut self) {
        self.sling.iter_mut().for_each(Sling::slacken);
    }

    pub fn tick(&mut self, input: Input) {
        let Some(mut sling) = self.sling.take().filter(|_| !input.holds(Button::Autopilot)) else {
            return self.ride(input);
        };
        self.frames = [self.setup.start(&self.place); 2];
        if sling.hold(input) {
            return sling.countdown().chain([input]).for_each(|input| self.ride(input));
        }
        // What is shown is the countdown as it would end now, less its first tick, so that it has not ended.
        let mut race = self.frames[0];
        sling.countdown().skip(1).for_each(|input| step(&mut race, self.place.ground(), &[input; MAX_RIDERS]));
        (self.frames, self.sling, self.waited) = ([race; 2], Some(sling), self.waited + 1);
    }

    fn ride(&mut self, input: Input) {
        let (ground, mut inputs) = (self.place.ground(), [Input::AUTOPILOT; MAX_RIDERS]);
        inputs[0] = input;
        let mut advance = |race: &mut Race| {
            step(race, ground, &inputs);
            self.recorder.iter_mut().for_each(|recorder| recorder.record(&inputs, race, ground));
        };
        self.frames[0] = self.frames[1];
        advance(&mut self.frames[1]);

        let mut race = self.frames[1];
        for (ghost, trace) in self.ghosts.iter_mut().zip(&self.traces) {
            ghost.riders[0] = ghost.riders[1];
            (ghost.riders[1], ghost.progress) = trace.rider(ground, race.tick());
        }
        if self.outcome.is_none() && (race.is_over() || race.runs()[0].ending().is_some()) {
            // Nobody should wait for bots, and nothing that the player does now can change how they finish.
            while !race.is_over() {
                advance(&mut race);
            }
            self.outcome = Some(race);
        }
    }
}
