//! Choosing what to ride, and starting a solo ride: in the chosen mode, against a ghost, or again.

use super::actions::cycle;
use super::locker::next_unlock;
use super::mode::{self, Mode};
use super::screens::{Action, Page};
use super::solo::Solo;
use super::targets::Targets;
use super::{App, Play};
use powderline_net::{GroundId, RoomSettings};
use powderline_sim::RaceSetup;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Length, Name, Pilot, Seed};
use std::rc::Rc;
use std::sync::Arc;

impl App {
    /// The race that the chosen mode stands for.
    pub(super) fn setup(&self) -> RaceSetup {
        let (seed, word) = (self.plan.seed, self.word.as_ref());
        match self.mode {
            Mode::Race => {
                self.card_on(seed, word, self.venue().unwrap_or(GroundSpec::Mountain(self.plan.length)), self.plan.bots)
            }
            Mode::Stage => self.card_on(seed, None, GroundSpec::Course(self.stage_chosen().1.clone()), 0),
            Mode::Derby => self.card_on(seed, word, GroundSpec::Derby, 0),
            Mode::Trial => self.card_on(seed, word, GroundSpec::Mountain(self.plan.length), 0),
            Mode::Daily => {
                let word: Name = mode::today().parse().expect("a date is short");
                let seed = word.as_str().parse().expect("any word is a seed");
                self.card_on(seed, Some(&word), GroundSpec::Mountain(Length::default()), 0)
            }
            Mode::Endless => RaceSetup {
                rules: powderline_sim::Rules::ENDLESS,
                ..self.card_on(seed, word, GroundSpec::WHOLE_MOUNTAIN, 0)
            },
            Mode::Free => RaceSetup {
                rules: powderline_sim::Rules::FREE,
                ..self.card_on(seed, word, GroundSpec::WHOLE_MOUNTAIN, 0)
            },
        }
    }

    /// The way on from the result of the solo ride on `setup` to something new.
    pub(super) fn onward(&self, setup: &RaceSetup) -> Option<(&'static str, Action)> {
        match (&setup.ground, self.mode) {
            _ if setup.ground != self.setup().ground => None,
            (_, Mode::Stage) => Some(("Next stage", Action::RideNext)),
            (GroundSpec::Course(_), _) | (_, Mode::Daily) => None,
            (GroundSpec::Derby, _) => Some(("Next heat", Action::RideAnother)),
            _ => Some(("Another mountain", Action::RideAnother)),
        }
    }

    pub(super) fn ride(&mut self) {
        self.start(self.setup(), None);
    }

    pub(super) fn ride_against(&mut self, replay: Rc<Replay>) {
        let RaceSetup { seed, word, ground: venue, rules, .. } = &replay.setup;
        self.start(RaceSetup { rules: *rules, ..self.card_on(*seed, word.as_ref(), venue.clone(), 0) }, Some(replay));
    }

    pub(super) fn restart(&mut self) {
        if let Play::Solo(solo) = &self.play {
            self.start(solo.setup().clone(), self.targets.as_ref().and_then(|targets| targets.challenger.clone()));
        }
    }

    /// The ground of the plan, if it is at hand.
    pub(super) fn venue(&self) -> Option<GroundSpec> {
        match &self.play {
            Play::Online(online) => online.venue(),
            _ => self.plan.ground_spec(|_| self.courses.get(self.plan.ground).map(|(_, design)| design.clone())),
        }
    }

    /// The course that the stages mode rides, and its place among the courses.
    pub(super) fn stage_chosen(&self) -> (usize, &Arc<CourseDesign>) {
        let first = || self.courses.get(*self.courses.slopes().first()?);
        self.stage
            .and_then(|slope| self.courses.get(slope))
            .or_else(first)
            .expect("the courses are loaded with the mode")
    }

    pub(super) fn step_stage(&mut self, step: i8) {
        let slopes = self.courses.slopes();
        self.stage = Some(cycle(&slopes, slopes[self.stage_chosen().0], step));
    }

    /// Changes the ground of the plan, here or in the room.
    pub(super) fn step_slope(&mut self, step: i8) {
        self.courses.load(&mut self.shelf.troubles);
        let slopes = [vec![GroundId::Mountain, GroundId::Derby], self.courses.slopes()].concat();
        self.change_plan(|plan| plan.ground = cycle(&slopes, plan.ground, step));
    }

    /// Keeps a course that the player has opened, and makes it the next to be ridden.
    pub(super) fn take_course(&mut self, design: Arc<CourseDesign>, text: &str) {
        let slope = self.courses.add(design, &mut self.shelf.troubles);
        self.courses
            .keep(slope, text)
            .unwrap_or_else(|error| self.toast(format!("The course was not kept: {error:#}.")));
        match &self.play {
            Play::Online(online) if online.lobby().is_host => self.change_plan(|plan| plan.ground = slope),
            Play::Online(_) => {
                self.toast("The course is among yours, but the first in a room chooses its ground.".into())
            }
            _ => {
                (self.play, self.mode, self.stage, self.pages) =
                    (Play::Nothing, Mode::Stage, Some(slope), vec![Page::Setup]);
            }
        }
        self.settle();
    }

    /// Banks the coins of a run that has ended.
    pub(super) fn bank(&mut self, coins: u32) {
        self.wallet.count(&mut self.shelf.troubles);
        if coins == 0 || self.autopilot {
            return;
        }
        let unlocked = next_unlock(self.wallet.coins()).filter(|(_, price)| *price <= self.wallet.coins() + coins);
        unlocked
            .into_iter()
            .for_each(|(thing, _)| self.toast(format!("You have unlocked {thing}. It is in the locker.")));
        self.wallet.bank(coins).unwrap_or_else(|error| self.toast(format!("Your coins were not kept: {error:#}.")));
    }

    fn card_on(&self, seed: Seed, word: Option<&Name>, venue: GroundSpec, bots: u8) -> RaceSetup {
        let word = word.filter(|word| word.as_str().parse() == Ok(seed)).cloned();
        let plan = match &venue {
            GroundSpec::Derby if bots == 0 => RoomSettings { seed, bots: 1, level: Pilot::Rival, ..self.plan.clone() },
            // A course is the same on every seed, and so it has one record.
            GroundSpec::Course(design) if bots == 0 => {
                RoomSettings { seed: Seed(design.scenery.into()), bots, ..self.plan.clone() }
            }
            _ => RoomSettings { seed, bots, ..self.plan.clone() },
        };
        let is_stage = bots == 0 && matches!(venue, GroundSpec::Course(_));
        let rules = if is_stage { powderline_sim::Rules::STAGE } else { venue.race_rules() };
        RaceSetup { word, rules, ..plan.race_setup(venue, [&self.profile()], 0) }
    }

    fn start(&mut self, setup: RaceSetup, challenger: Option<Rc<Replay>>) {
        self.pages.clear();
        self.controls.forget_taps();
        self.go_fullscreen_on_a_phone();
        self.targets = Targets::find(&setup, self.targets.as_ref(), &mut self.shelf)
            .map(|targets| targets.against(challenger, !self.autopilot));
        let mut solo = Solo::new(setup);
        self.targets.iter().flat_map(Targets::ghosts).for_each(|replay| solo.haunt(replay));
        self.play = Play::Solo(Box::new(solo));
    }
}
