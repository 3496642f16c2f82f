//! A race with nobody else's inputs to wait for.

use crate::view::palette::OUTFITS;
use crate::view::{Character, Stage};
use powderline_net::{Plan, Profile};
use powderline_sim::tuning::{COUNTDOWN_TICKS, RUN_OUT_TICKS, ticks};
use powderline_sim::{Input, Length, MAX_RIDERS, Mountain, Pilot, Race, Seed, step};

const BOT_NAMES: [&str; MAX_RIDERS] = ["Cinder", "Eddy", "Sol", "Aster", "Sprout", "Blush", "Indigo", "Rook"];

pub struct Solo {
    id: u64,
    seed: Seed,
    mountain: Mountain,
    frames: [Race; 2],
    cast: Vec<Character>,
    result: Option<Race>,
}

/// A seed that is short enough to tell a friend.
pub fn random_seed() -> Seed {
    Seed(u64::from_le_bytes(crate::platform::random()) % 1_000_000)
}

/// The people, and then bots in the outfits that are left, up to `riders` in all.
pub fn cast<'a>(people: impl IntoIterator<Item = &'a Profile>, riders: usize) -> Vec<Character> {
    let person =
        |profile: &Profile| Character { name: profile.name.to_string(), outfit: profile.colour.into(), human: true };
    let mut cast: Vec<Character> = people.into_iter().map(person).collect();
    let spare: Vec<usize> =
        (0..OUTFITS.len()).filter(|&outfit| cast.iter().all(|character| character.outfit != outfit)).collect();
    cast.extend(spare.into_iter().map(|outfit| Character { name: BOT_NAMES[outfit].into(), outfit, human: false }));
    cast.truncate(riders);
    cast
}

impl Solo {
    pub fn new(plan: Plan, player: &Profile) -> Self {
        let mountain = Mountain::new(plan.seed);
        let race = plan.race(&mountain, 1);
        Self::from_race(plan.seed, race, cast([player], race.riders().len()))
    }

    /// Goes on from any state, following its first rider.
    pub fn from_race(seed: Seed, race: Race, cast: Vec<Character>) -> Self {
        Self {
            id: u64::from_le_bytes(crate::platform::random()),
            seed,
            mountain: Mountain::new(seed),
            frames: [race; 2],
            cast,
            result: None,
        }
    }

    /// Bots who are already under way, for behind a menu.
    pub fn attract(seed: Seed, outfit: usize) -> Self {
        let race = Race::new(&Mountain::new(seed), seed, Length::CHOICES[2], &[Pilot::Hard; 3]);
        let mut solo = Self::from_race(seed, race, cast([], 3));
        solo.dress(outfit);
        (0..COUNTDOWN_TICKS + ticks(5000)).for_each(|_| solo.tick(Input::AUTOPILOT));
        solo
    }

    /// Puts the first rider in `outfit`, and the others in those that follow it.
    pub fn dress(&mut self, outfit: usize) {
        self.cast.iter_mut().zip(outfit..).for_each(|(character, outfit)| character.outfit = outfit % OUTFITS.len());
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The race as it ends, from the moment that the player has come to a stop.
    pub fn result(&self) -> Option<&Race> {
        self.result.as_ref()
    }

    pub fn stage(&self, between: f32) -> Stage<'_> {
        Stage { id: self.id, seed: self.seed, frames: &self.frames, between, focus: 0, cast: &self.cast, events: &[] }
    }

    pub fn tick(&mut self, input: Input) {
        let mut inputs = [Input::AUTOPILOT; MAX_RIDERS];
        inputs[0] = input;
        self.frames[0] = self.frames[1];
        step(&mut self.frames[1], &self.mountain, &inputs);

        let mut race = self.frames[1];
        let stopped = race.runs()[0]
            .finish()
            .is_some_and(|time| race.tick() >= COUNTDOWN_TICKS + time.floor() as u32 + RUN_OUT_TICKS);
        if self.result.is_none() && (stopped || race.is_over()) {
            // Nobody should wait for bots, and nothing that the player does now can change how they finish.
            while !race.is_over() {
                step(&mut race, &self.mountain, &inputs);
            }
            self.result = Some(race);
        }
    }
}
