//! Riders that the step steers itself. They read the same world as a player sees, and their only
//! lever is an [`Input`].

mod bearings;
mod hopper;
mod line;
mod line_choice;
mod pacer;
mod pilot;
mod rival;
mod steering;
mod stunt;

pub use pacer::Pacer;
pub use pilot::Pilot;

use crate::crowd::Crowd;
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Button, ForkWay, Fx, Ground, Input, Rider, Rng, fx};
use bearings::Bearings;
use bytemuck::{Contiguous, Pod, Zeroable};
use line::Line;
use pilot::Habits;
use stunt::Stunt;

/// A way that is narrower than this, in metres, holds a focused bot's attention.
const NARROW: Fx = fx!(40);

/// One bot's memory. It lives in the race, so no peer owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bot {
    rng: Rng,
    line: Line,
    stunt: Stunt,
    /// Where across the run it would like to be, other things being equal: from -1 at the left to 1.
    liked_side: Fx,
    /// How many hops it has made, as the hopper.
    hops: u64,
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
    /// Whether it takes the bold way at a fork.
    is_bold: u32,
    /// The tick at which it last chose between the ways.
    chose_at: u32,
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
                Pilot::Hopper => self.hop(around),
                _ => Input::NONE,
            };
        };
        let rider = around.rider();
        match rider.mode() {
            RiderMode::Gate => Input::NONE.with(Button::Tuck, tick + habits.pull_ticks >= COUNTDOWN_TICKS),
            RiderMode::Tumble => Input::NONE,
            RiderMode::Air => {
                self.stunt.perform(rider, habits, &mut self.rng, || steering::time_to_land(rider, ground))
            }
            RiderMode::Grind => stunt::balance(rider, habits),
            RiderMode::Carve | RiderMode::Hop => {
                self.change_mood(habits, tick);
                let here = ground.track(rider.position.level());
                let mut bearings = Bearings::new(rider, ground, here, self.way());
                if tick >= self.next_look {
                    let other_way = if self.way() == ForkWay::Safe { ForkWay::Bold } else { ForkWay::Safe };
                    let other = Bearings::new(rider, ground, here, other_way);
                    bearings = self.choose_way(bearings, other, habits, tick);
                    self.look_ahead(around, &bearings, habits);
                }
                let input = steering::follow(rider, &bearings, &self.line, habits);
                let input = input
                    .with(Button::Tuck, input.holds(Button::Tuck) && self.wants_tuck != 0)
                    .with(Button::Jump, self.stunt.loading(rider, tick));
                self.flinch(input, around)
            }
        }
    }

    fn way(&self) -> ForkWay {
        if self.is_bold != 0 { ForkWay::Bold } else { ForkWay::Safe }
    }

    /// Where the ways are one, it makes up its mind now and then. In a fork, it takes the way that it is on.
    fn choose_way<'a>(&mut self, own: Bearings<'a>, other: Bearings<'a>, habits: &Habits, tick: u32) -> Bearings<'a> {
        /// It crosses over when the other way is nearer by this many metres.
        const NEARER: Fx = fx!(4);
        const SECOND_THOUGHTS: u32 = ticks(4000);
        let is_forked = (own.line.offset - other.line.offset).abs() > Fx::ONE;
        let mut crosses = other.off_way().max(Fx::ZERO) + NEARER < own.off_way();
        if !is_forked && (self.chose_at == 0 || tick > self.chose_at + SECOND_THOUGHTS) {
            self.chose_at = tick;
            crosses = self.rng.chance(habits.boldness) != (own.way == ForkWay::Bold);
        }
        let chosen = if crosses { other } else { own };
        self.is_bold = (chosen.way == ForkWay::Bold).into();
        chosen
    }

    /// Picks a new line, and decides whether to jump on it.
    fn look_ahead(&mut self, around: &Surroundings, bearings: &Bearings, habits: &Habits) {
        let is_hemmed_in = bearings.line.room.to - bearings.line.room.from < NARROW;
        let lapsing = around.tick < self.lapse_ends && !(habits.focused && is_hemmed_in);
        let habits = &Habits { margin: if lapsing { Fx::ZERO } else { habits.margin }, ..*habits };
        self.line = line_choice::pick(around, bearings, habits, self.line.aim, self.liked_side);
        if lapsing {
            self.line.gap_in = Fx::ZERO;
        }
        // A little jitter keeps the bots from all looking in the same tick.
        self.next_look = around.tick + habits.look_ticks + self.rng.below(2);
        self.stunt.consider(around.rider(), &self.line, habits, around.tick, &mut self.rng);
    }

    fn pilot(&self) -> Pilot {
        Pilot::from_integer(self.pilot).unwrap_or(Pilot::Easy)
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

    fn change_mood(&mut self, habits: &Habits, tick: u32) {
        if tick < self.mood_ends {
            return;
        }
        self.mood_ends = tick + ticks(1500) + self.rng.below(ticks(2000));
        self.liked_side = self.rng.around(habits.wander.squared());
        self.wants_tuck = self.rng.chance(habits.tuck).into();
        if self.rng.chance(habits.lapse) {
            self.lapse_ends = self.mood_ends;
        }
    }
}
