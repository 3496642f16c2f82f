//! Riders that the step steers itself. They read the same world as a player sees, and their only
//! lever is an [`Input`].

mod between_fences;
mod line;
mod open_snow;
mod pilot;
mod rival;
mod stunt;

pub use pilot::Pilot;

use crate::crowd::Crowd;
use crate::rider::RiderMode;
use crate::snapshot::{MAX_TICKS, bounded};
use crate::tuning::*;
use crate::{Button, Fx, Ground, Input, LaneSample, Rider, Rng, TrackPosition};
use bytemuck::{Contiguous, Pod, Zeroable};
use line::Line;
use pilot::Habits;
use stunt::Stunt;

/// One bot's memory. It lives in the race, so no peer owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bot {
    rng: Rng,
    line: Line,
    stunt: Stunt,
    /// Where across the run it would like to be, other things being equal.
    preferred_offset: Fx,
    /// The tick at which, as a rival, it last flinched; or 0.
    flinched_at: u64,
    /// The tick at which its mood next changes.
    mood_ends: u32,
    /// The tick until which it is not watching where it goes.
    lapse_ends: u32,
    /// The tick at which it next picks a line.
    next_look: u32,
    /// What the random pilot is mashing.
    mashed: Input,
    pilot: u8,
    /// Whether it is in the mood to tuck.
    wants_tuck: u8,
}

/// What a bot sees.
pub(crate) struct Surroundings<'a> {
    pub seat: usize,
    pub riders: &'a [Rider],
    pub ground: &'a dyn Ground,
    pub tick: u32,
    pub crowd: &'a Crowd,
    /// The rider whom it marks, if it is a rival.
    pub marked: Option<usize>,
}

impl Surroundings<'_> {
    fn rider(&self) -> &Rider {
        &self.riders[self.seat]
    }

    /// Whether a crate on the course is of any use to it.
    fn fetches(&self) -> bool {
        self.marked.is_none() && self.rider().crates < MAX_CRATES
    }
}

impl Bot {
    pub fn new(pilot: Pilot, rng: Rng) -> Self {
        Self { rng, pilot: pilot.into_integer(), ..Self::zeroed() }
    }

    /// What its rider holds this tick. Standing in for a player who has left, it only coasts down
    /// as the easy bot does: leaving must never be the way to win.
    pub fn decide(&mut self, around: &Surroundings, stand_in: bool) -> Input {
        let &Surroundings { ground, tick, .. } = around;
        let pilot = if stand_in { Pilot::Easy } else { self.pilot() };
        let Some(habits) = pilot.habits() else {
            return match pilot {
                Pilot::Tuck => Input::NONE.with(Button::Tuck, true),
                Pilot::Random => self.mash(tick),
                _ => Input::NONE,
            };
        };
        let rider = around.rider();
        let here = ground.track(rider.position.level());
        let lane = ground.lane(here.progress);
        match rider.mode() {
            RiderMode::Gate => Input::NONE.with(Button::Tuck, tick + habits.pull_ticks >= COUNTDOWN_TICKS),
            RiderMode::Tumble => Input::NONE,
            RiderMode::Air => self.stunt.perform(rider, habits, &mut self.rng, || match lane {
                Some(_) => between_fences::time_to_land(rider, ground),
                None => stunt::time_to_land(rider),
            }),
            RiderMode::Grind => stunt::balance(rider, habits),
            RiderMode::Carve | RiderMode::Hop => {
                self.change_mood(habits, ground, tick);
                if tick >= self.next_look {
                    self.look_ahead(around, here, lane, habits);
                }
                let input = match lane {
                    Some(_) => between_fences::follow(rider, ground, here, &self.line, habits),
                    None => open_snow::follow(rider, here.forward, &self.line),
                };
                let input = input
                    .with(Button::Tuck, input.holds(Button::Tuck) && self.wants_tuck != 0)
                    .with(Button::Jump, self.stunt.loading(rider, tick));
                self.flinch(input, around)
            }
        }
    }

    /// Picks a new line, and decides whether to jump on it.
    fn look_ahead(&mut self, around: &Surroundings, here: TrackPosition, lane: Option<LaneSample>, habits: &Habits) {
        let lapsing = around.tick < self.lapse_ends && !(habits.focused && lane.is_some());
        let habits = &Habits { margin: if lapsing { Fx::ZERO } else { habits.margin }, ..*habits };
        self.line = match lane {
            Some(lane) => between_fences::pick(around, here, lane, habits, self.line.aim, self.preferred_offset),
            None => open_snow::pick(around, habits, self.line.aim, self.preferred_offset),
        };
        // A little jitter keeps eight bots from all looking in the same tick.
        self.next_look = around.tick + habits.look_ticks + self.rng.below(2);
        self.stunt.consider(around.rider(), &self.line, habits, around.tick, &mut self.rng);
    }

    fn pilot(&self) -> Pilot {
        Pilot::from_integer(self.pilot).unwrap_or(Pilot::Easy)
    }

    /// Whether a snapshot's bot is safe to run.
    pub fn is_sound(&self) -> bool {
        let line = &self.line;
        self.stunt.is_sound()
            && self.flinched_at <= u64::from(MAX_TICKS)
            && bounded(&[self.preferred_offset, line.aim, line.clear_for, line.kicker_in, line.rock_in], 1000)
    }

    fn mash(&mut self, tick: u32) -> Input {
        if tick >= self.mood_ends {
            self.mood_ends = tick + 3 + self.rng.below(ticks(700));
            let odds = [
                (Button::Tuck, 2),
                (Button::Brake, 8),
                (Button::Jump, 4),
                (Button::Grab, 4),
                (Button::Boost, 3),
                (Button::Reset, 60),
            ];
            self.mashed = Input::NONE.steering((self.rng.below(3) as i32 - 1) * Input::STEER_STEPS);
            for (button, one_in) in odds {
                self.mashed = self.mashed.with(button, self.rng.below(one_in) == 0);
            }
        }
        self.mashed
    }

    fn change_mood(&mut self, habits: &Habits, ground: &dyn Ground, tick: u32) {
        if tick < self.mood_ends {
            return;
        }
        self.mood_ends = tick + ticks(1500) + self.rng.below(ticks(2000));
        self.preferred_offset = self.rng.around(ground.half_width() * habits.wander);
        self.wants_tuck = self.rng.chance(habits.tuck).into();
        if self.rng.chance(habits.lapse) {
            self.lapse_ends = self.mood_ends;
        }
    }
}
