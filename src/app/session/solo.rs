//! A race with nobody else's inputs to wait for.

use super::sling::Sling;
use glam::Vec3;
use powderline_sim::replay::{PoseLog, Recorder, Replay, ReplayError};
use powderline_sim::tuning::RUN_OUT_TICKS;
use powderline_sim::{
    BuiltGround, Button, Fx, Ground, Input, Inputs, Look, MAX_RIDERS, Name, Race, RaceSetup, Rider, RiderSetup,
    StartKind, step,
};
use powderline_view::{Ghost, RaceView};

/// The player has the first seat.
pub struct SoloSession {
    /// Tells this race from every other, for the view and the sound.
    id: u64,
    setup: RaceSetup,
    built: BuiltGround,
    /// The previous tick and the present one.
    frames: [Race; 2],
    ghosts: Vec<Ghost>,
    ghost_poses: Vec<PoseLog>,
    recorder: Option<Recorder>,
    /// The race as it will end, from the moment that the player's own run has.
    outcome: Option<Race>,
    /// Until a lone rider lets go of it.
    sling: Option<Sling>,
    ticks_in_sling: u32,
}

impl SoloSession {
    /// At the countdown, and being recorded if the race has a result.
    pub fn new(id: u64, setup: RaceSetup) -> Self {
        let mut session = Self::unrecorded(id, setup);
        let ground = session.built.ground();
        if session.setup.riders.len() == 1 && ground.start() == StartKind::Sling {
            session.sling = Some(Sling::default());
        }
        if session.setup.rules.has_result() {
            session.recorder = Some(Recorder::new(session.setup.clone(), &session.frames[0], ground));
        }
        session
    }

    /// At the countdown, only to be looked at.
    pub fn unrecorded(id: u64, setup: RaceSetup) -> Self {
        let built = setup.build_ground();
        Self {
            id,
            frames: [setup.start(&built); 2],
            setup,
            built,
            ghosts: Vec::new(),
            ghost_poses: Vec::new(),
            recorder: None,
            outcome: None,
            sling: None,
            ticks_in_sling: 0,
        }
    }

    /// Skips the start, and has the first rider carve down the track from a place on it, at `speed`.
    pub fn drop_in(&mut self, progress: Fx, offset: Fx, speed: Fx) {
        let ground = self.built.ground();
        let at = ground.point(progress, offset);
        let mut race = self.setup.start(&self.built);
        race.drop_in(ground, 0, Rider::moving(ground, at, ground.track(at).forward, speed));
        self.frames = [race; 2];
        self.outcome = None;
    }

    /// Puts the first rider in `look`, and the others in house looks that are not it.
    pub fn dress(&mut self, look: Look) {
        let looks = [look].into_iter().chain(Look::HOUSE.into_iter().filter(|&other| other != look));
        for (rider, look) in self.setup.riders.iter_mut().zip(looks) {
            rider.look = look;
        }
    }

    /// Adds, under `name` and in `colour`, the ghost of the rider whose replay it is, if it has their poses.
    pub fn add_ghost(&mut self, replay: &Replay, name: Name, colour: Vec3) {
        let Some(poses) = replay.poses.get(usize::from(replay.setup.seat)) else { return };
        let (rider, progress) = poses.rider(self.built.ground(), 0);
        // It was picked to be raced, so it is pointed out at any distance, as a person is.
        let setup = RiderSetup { name, human: true, ..replay.setup.own().clone() };
        self.ghosts.push(Ghost { setup, colour, result: replay.own_result().clone(), riders: [rider; 2], progress });
        self.ghost_poses.push(poses.clone());
    }

    pub fn setup(&self) -> &RaceSetup {
        &self.setup
    }

    pub fn ground(&self) -> &dyn Ground {
        self.built.ground()
    }

    /// The race at the present tick.
    pub fn race(&self) -> &Race {
        &self.frames[1]
    }

    /// The race as it ends, from the moment that the player has come to a stop.
    pub fn result(&self) -> Option<&Race> {
        let race = self.race();
        let stops_at = race.runs()[0].ended_at().map(|tick| tick + RUN_OUT_TICKS);
        self.outcome.as_ref().filter(|_| race.is_over() || stops_at.is_some_and(|tick| race.tick() >= tick))
    }

    /// The replay, once, from the moment that the player's run has ended. One who gives up gets none.
    pub fn take_replay(&mut self) -> Option<Result<Replay, ReplayError>> {
        let outcome = self.outcome.as_ref()?;
        Some(self.recorder.take()?.finish(outcome))
    }

    /// The moment that is `between` the last two ticks.
    pub fn view(&self, between: f32) -> RaceView<'_> {
        let slung = self.sling.is_some();
        let waited = f64::from(self.ticks_in_sling) + if slung { between.into() } else { 0.0 };
        let view = RaceView::new(self.id, &self.setup, self.built.ground(), &self.frames, between);
        RaceView { ghosts: &self.ghosts, slung, waited, ..view }
    }

    /// The controls are let go in a pause, which must not fire a sling.
    pub fn pause(&mut self) {
        if let Some(sling) = &mut self.sling {
            sling.slacken();
        }
    }

    pub fn tick(&mut self, input: Input) {
        match self.sling.take() {
            Some(sling) if !input.holds(Button::Autopilot) => self.wait_in(sling, input),
            Some(_) => {
                // A bot pulls during the countdown, so it needs the whole of it, and not what the wait has shown.
                self.frames = [self.setup.start(&self.built); 2];
                self.ride(input);
            }
            None => self.ride(input),
        }
    }

    fn wait_in(&mut self, mut sling: Sling, input: Input) {
        let mut race = self.setup.start(&self.built);
        if sling.hold(input) {
            self.frames = [race; 2];
            for input in sling.countdown().into_iter().chain([input]) {
                self.ride(input);
            }
            return;
        }
        // What is shown is the countdown as it would end now, less its first tick, so that it has not ended.
        for input in sling.countdown().into_iter().skip(1) {
            step(&mut race, self.built.ground(), &[input; MAX_RIDERS]);
        }
        self.frames = [race; 2];
        self.sling = Some(sling);
        self.ticks_in_sling += 1;
    }

    fn ride(&mut self, input: Input) {
        let mut inputs = [Input::AUTOPILOT; MAX_RIDERS];
        inputs[0] = input;
        let mut race = self.frames[1];
        self.step_and_record(&mut race, &inputs);
        self.frames = [self.frames[1], race];

        for (ghost, poses) in self.ghosts.iter_mut().zip(&self.ghost_poses) {
            let (rider, progress) = poses.rider(self.built.ground(), race.tick());
            ghost.riders = [ghost.riders[1], rider];
            ghost.progress = progress;
        }
        if self.outcome.is_none() && (race.is_over() || race.runs()[0].ending().is_some()) {
            // Nobody should wait for bots, and nothing that the player does now can change how they finish.
            while !race.is_over() {
                self.step_and_record(&mut race, &inputs);
            }
            self.outcome = Some(race);
        }
    }

    fn step_and_record(&mut self, race: &mut Race, inputs: &Inputs) {
        let ground = self.built.ground();
        step(race, ground, inputs);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(inputs, race, ground);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::Button::{Brake, Jump, Tuck};
    use powderline_sim::course::CourseDesign;
    use powderline_sim::tuning::COUNTDOWN_TICKS;
    use powderline_sim::{EventKind, GroundSpec, Rules, Seed};
    use powderline_view::real;

    const PAUSE: (u32, i32, &[Button]) = (0, 0, &[]);

    /// A short stage after these spells, each of ticks, steering and buttons.
    fn after(spells: &[(u32, i32, &[Button])]) -> SoloSession {
        let design = CourseDesign::from_json(r#"{"name": "Short", "sections": [{"length": 120}]}"#).unwrap();
        let setup = RaceSetup::new(Seed(0), GroundSpec::Course(design.into()), Rules::STAGE);
        let mut solo = SoloSession::new(0, setup.with_player("Rider".parse().unwrap(), Look::default()));
        for &(ticks, steer, buttons) in spells {
            let input = buttons.iter().fold(Input::NONE.steering(steer), |input, &button| input.with(button, true));
            for _ in 0..ticks {
                solo.tick(input);
            }
            if ticks == PAUSE.0 {
                solo.pause();
            }
        }
        solo
    }

    /// The pull in percent, if the rider has been launched.
    fn launch(spells: &[(u32, i32, &[Button])]) -> Option<u32> {
        let race = *after(spells).view(0.0).race();
        race.events().iter().find(|event| event.kind() == EventKind::Launch).map(|event| event.amount)
    }

    #[test]
    fn a_sling_waits_until_it_is_let_go_and_launches_in_that_tick() {
        assert_eq!(launch(&[(1000, 0, &[]), (1000, 0, &[Tuck])]), None);
        assert_eq!(launch(&[(48, 0, &[Tuck]), (1, 0, &[])]), Some(100));
        assert_eq!(launch(&[(1, 0, &[]), (1, 0, &[Jump]), (1, 0, &[])]), Some(50));
        assert_eq!(launch(&[(500, 0, &[Tuck]), (12, 0, &[Tuck, Brake]), (1, 0, &[])]), Some(75));
        assert_eq!(launch(&[(60, 0, &[Tuck]), (1, 0, &[Tuck, Jump]), (1, 0, &[Tuck])]), Some(100));
    }

    #[test]
    fn neither_a_pause_nor_the_button_that_left_a_menu_launches() {
        assert_eq!(launch(&[(9, 0, &[Jump]), (60, 0, &[])]), None);
        assert_eq!(launch(&[(60, 0, &[Tuck]), PAUSE, (9, 0, &[Jump]), (60, 0, &[])]), None);
        assert_eq!(launch(&[(60, 0, &[Tuck]), PAUSE, (1, 0, &[]), (36, 0, &[Jump]), (1, 0, &[])]), Some(75));
    }

    #[test]
    fn the_aim_is_kept_however_long_the_wait_and_turns_back_at_once_from_its_limit() {
        let aim = |spells: &[_]| real(after(spells).view(0.0).race().riders()[0].aim);
        assert_eq!(aim(&[(600, -7, &[]), (600, 0, &[])]), -2.5);
        assert!((aim(&[(600, 7, &[]), (15, -7, &[])]) - 1.5).abs() < 0.01);
    }

    #[test]
    fn the_wait_costs_no_time_and_the_replay_checks() {
        let [hasty, patient] = [0, 900].map(|wait| {
            let mut solo = after(&[(wait, 0, &[]), (5, 3, &[]), (60, 0, &[Jump]), (1, 0, &[Tuck])]);
            assert_eq!(solo.view(0.0).race().tick(), COUNTDOWN_TICKS + 1);
            for _ in 0..900 {
                solo.tick(Input::NONE.with(Tuck, true));
            }
            solo.take_replay().unwrap().unwrap()
        });
        assert_eq!(hasty.hash, patient.hash);
        assert_eq!(patient.check().unwrap().1.checksum(), patient.hash);
    }
}
