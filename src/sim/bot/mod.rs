//! Riders that the step steers itself. They read the same world as a player sees, and their only
//! lever is an [`Input`].

mod habits;
mod line;
mod stunt;

pub use habits::Pilot;

use crate::rider::Mode;
use crate::snapshot::bounded;
use crate::tuning::*;
use crate::{Button, Dice, Fx, Ground, Input, Rider, degrees, fx};
use bytemuck::{Contiguous, Pod, Zeroable};
use habits::Habits;
use line::Line;
use stunt::Stunt;

/// One bot's memory. It lives in the race, so no peer owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bot {
    dice: Dice,
    line: Line,
    stunt: Stunt,
    /// Where across the run it would like to be, other things being equal.
    whim: Fx,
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

impl Bot {
    pub fn new(pilot: Pilot, dice: Dice) -> Self {
        Self { dice, pilot: pilot.into_integer(), ..Self::zeroed() }
    }

    /// What rider `index` holds this tick. Standing in for a player who has left, it only coasts down
    /// as the easy bot does: leaving must never be the way to win.
    pub fn decide(&mut self, index: usize, riders: &[Rider], ground: &dyn Ground, tick: u32, stand_in: bool) -> Input {
        let pilot = Pilot::from_integer(self.pilot).filter(|_| !stand_in).unwrap_or(Pilot::Easy);
        let Some(habits) = pilot.habits() else {
            return match pilot {
                Pilot::Tuck => Input::NONE.with(Button::Tuck, true),
                Pilot::Random => self.mash(tick),
                _ => Input::NONE,
            };
        };
        let rider = &riders[index];
        match rider.mode() {
            Mode::Gate => Input::NONE.with(Button::Tuck, tick + habits.pull_ticks >= COUNTDOWN_TICKS),
            Mode::Tumble => Input::NONE,
            Mode::Air => self.stunt.perform(rider, habits, &mut self.dice),
            Mode::Grind => stunt::balance(rider, habits),
            Mode::Carve | Mode::Hop => {
                self.change_mood(habits, ground, tick);
                if tick >= self.next_look {
                    let habits =
                        &Habits { margin: if tick < self.lapse_ends { Fx::ZERO } else { habits.margin }, ..*habits };
                    self.line = line::pick(index, riders, ground, tick, habits, self.line.aim, self.whim);
                    // A little jitter keeps eight bots from all looking in the same tick.
                    self.next_look = tick + habits.look_ticks + self.dice.below(2);
                    self.stunt.consider(rider, &self.line, habits, tick, &mut self.dice);
                }
                self.follow_line(rider, ground, tick)
            }
        }
    }

    /// Whether a snapshot's bot is safe to run.
    pub fn is_sound(&self) -> bool {
        let line = &self.line;
        self.stunt.is_sound() && bounded(&[self.whim, line.aim, line.clear_for, line.kicker_in, line.rock_in], 1000)
    }

    fn mash(&mut self, tick: u32) -> Input {
        if tick >= self.mood_ends {
            self.mood_ends = tick + 3 + self.dice.below(ticks(700));
            let odds = [
                (Button::Tuck, 2),
                (Button::Brake, 8),
                (Button::Jump, 4),
                (Button::Grab, 4),
                (Button::Boost, 3),
                (Button::Reset, 60),
            ];
            let steering = Input::NONE.steering((self.dice.below(3) as i32 - 1) * Input::STEER_STEPS);
            self.mashed = odds
                .into_iter()
                .fold(steering, |input, (button, one_in)| input.with(button, self.dice.below(one_in) == 0));
        }
        self.mashed
    }

    fn change_mood(&mut self, habits: &Habits, ground: &dyn Ground, tick: u32) {
        if tick < self.mood_ends {
            return;
        }
        self.mood_ends = tick + ticks(1500) + self.dice.below(ticks(2000));
        self.whim = self.dice.around(ground.half_width() * habits.wander);
        self.keen = self.dice.chance(habits.tuck).into();
        if self.dice.chance(habits.lapse) {
            self.lapse_ends = self.mood_ends;
        }
    }

    fn follow_line(&mut self, rider: &Rider, ground: &dyn Ground, tick: u32) -> Input {
        let forward = ground.track(rider.position.level()).forward;
        let error = (forward + self.line.aim - rider.course).wrapped() - rider.skid / 2;
        let swerving = error.abs() > degrees!(9);
        let input = rider.held.following((error * 48 - rider.edge * fx!(0.25)).within(Fx::ONE));
        Input::NONE
            .steering(input.steer_steps())
            .with(Button::Tuck, self.keen != 0 && !swerving)
            .with(Button::Brake, self.line.blocked())
            .with(
                Button::Boost,
                self.line.clear_for > fx!(1.5)
                    && !swerving
                    && (rider.purse.boost > fx!(0.15) || rider.held.holds(Button::Boost)),
            )
            .with(Button::Jump, self.stunt.loading(rider, tick))
    }
}
