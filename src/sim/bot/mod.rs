//! Riders that the step steers itself. They read the same world as a player sees, and their only
//! lever is an [`Input`].

mod habits;
mod lane;
mod line;
mod rival;
mod stunt;

pub use habits::Pilot;

use crate::crowd::Crowd;
use crate::rider::RiderMode;
use crate::snapshot::{MAX_TICKS, bounded};
use crate::tuning::*;
use crate::{Button, Fx, Ground, Input, Rider, Rng, degrees, fx};
use bytemuck::{Contiguous, Pod, Zeroable};
use habits::Habits;
use line::Line;
use stunt::Stunt;

/// One bot's memory. It lives in the race, so no peer owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bot {
    rng: Rng,
    line: Line,
    stunt: Stunt,
    /// Where across the run it would like to be, other things being equal.
    whim: Fx,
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
    keen: u8,
}

/// What a bot sees.
pub(crate) struct Sight<'a> {
    pub seat: usize,
    pub riders: &'a [Rider],
    pub ground: &'a dyn Ground,
    pub tick: u32,
    pub crowd: &'a Crowd,
    /// The rider whom it marks, if it is a rival.
    pub marked: Option<usize>,
}

impl Sight<'_> {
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
    pub fn decide(&mut self, sight: &Sight, stand_in: bool) -> Input {
        let &Sight { seat, riders, ground, tick, .. } = sight;
        let pilot = if stand_in { Pilot::Easy } else { self.pilot() };
        let Some(habits) = pilot.habits() else {
            return match pilot {
                Pilot::Tuck => Input::NONE.with(Button::Tuck, true),
                Pilot::Random => self.mash(tick),
                _ => Input::NONE,
            };
        };
        let rider = sight.rider();
        let here = ground.track(rider.position.level());
        let lane = ground.lane(here.progress);
        match rider.mode() {
            RiderMode::Gate => Input::NONE.with(Button::Tuck, tick + habits.pull_ticks >= COUNTDOWN_TICKS),
            RiderMode::Tumble => Input::NONE,
            RiderMode::Air => self.stunt.perform(rider, habits, &mut self.rng, || match lane {
                Some(_) => lane::time_to_land(rider, ground),
                None => stunt::time_to_land(rider),
            }),
            RiderMode::Grind => stunt::balance(rider, habits),
            RiderMode::Carve | RiderMode::Hop => {
                self.change_mood(habits, ground, tick);
                if tick >= self.next_look {
                    let lapsing = tick < self.lapse_ends && !(habits.focused && lane.is_some());
                    let habits = &Habits { margin: if lapsing { Fx::ZERO } else { habits.margin }, ..*habits };
                    self.line = match lane {
                        Some(lane) => lane::pick(sight, here, lane, habits, self.line.aim, self.whim),
                        None => line::pick(seat, riders, ground, tick, habits, self.line.aim, self.whim),
                    };
                    // A little jitter keeps eight bots from all looking in the same tick.
                    self.next_look = tick + habits.look_ticks + self.rng.below(2);
                    self.stunt.consider(rider, &self.line, habits, tick, &mut self.rng);
                }
                let input = match lane {
                    Some(_) => lane::follow(rider, ground, here, &self.line, habits),
                    None => self.follow_line(rider, here.forward),
                };
                let input = input
                    .with(Button::Tuck, input.holds(Button::Tuck) && self.keen != 0)
                    .with(Button::Jump, self.stunt.loading(rider, tick));
                self.flinch(input, sight)
            }
        }
    }

    fn pilot(&self) -> Pilot {
        Pilot::from_integer(self.pilot).unwrap_or(Pilot::Easy)
    }

    /// Whether a snapshot's bot is safe to run.
    pub fn is_sound(&self) -> bool {
        let line = &self.line;
        self.stunt.is_sound()
            && self.flinched_at <= u64::from(MAX_TICKS)
            && bounded(&[self.whim, line.aim, line.clear_for, line.kicker_in, line.rock_in], 1000)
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
            let steering = Input::NONE.steering((self.rng.below(3) as i32 - 1) * Input::STEER_STEPS);
            self.mashed = odds
                .into_iter()
                .fold(steering, |input, (button, one_in)| input.with(button, self.rng.below(one_in) == 0));
        }
        self.mashed
    }

    fn change_mood(&mut self, habits: &Habits, ground: &dyn Ground, tick: u32) {
        if tick < self.mood_ends {
            return;
        }
        self.mood_ends = tick + ticks(1500) + self.rng.below(ticks(2000));
        self.whim = self.rng.around(ground.half_width() * habits.wander);
        self.keen = self.rng.chance(habits.tuck).into();
        if self.rng.chance(habits.lapse) {
            self.lapse_ends = self.mood_ends;
        }
    }

    fn follow_line(&mut self, rider: &Rider, forward: Fx) -> Input {
        let error = (forward + self.line.aim - rider.course).wrapped() - rider.skid / 2;
        let swerving = error.abs() > degrees!(9);
        let input = rider.held.following((error * 48 - rider.edge * fx!(0.25)).within(Fx::ONE));
        Input::NONE
            .steering(input.steer_steps())
            .with(Button::Tuck, !swerving)
            .with(Button::Brake, self.line.blocked())
            .with(
                Button::Boost,
                self.line.clear_for > fx!(1.5)
                    && !swerving
                    && (rider.tricks.boost > fx!(0.15) || rider.held.holds(Button::Boost)),
            )
    }
}
