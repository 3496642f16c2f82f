//! A lone run that finishes just inside a given time, so that a time to beat can be shown as a ghost.
//!
//! A bot chooses each input, from outside the race. It eases off whenever it is ahead of its own quickest run,
//! stretched to that time. So the run is plain inputs, and is checked as a player's is.

use super::{Bot, Pilot, Surroundings};
use crate::replay::{Recorder, Replay};
use crate::rider::RiderMode;
use crate::tuning::{COUNTDOWN_TICKS, ticks};
use crate::{BuiltGround, Button, Fx, Input, MAX_RIDERS, Race, RaceSetup, Rng, fx, step};
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// A run that falls or is late is ridden again with other luck, this many times in all.
const TRIES: u64 = 16;
/// From this try on, in every other, the bot does no tricks, which often throw it.
const FIRST_PLAIN_TRY: u64 = 5;
/// A fall is no line to learn, so for this many tries a run that has one is passed over.
const CLEAN_TRIES: u64 = 5;
/// It aims to be this many milliseconds inside its time, and is content with up to this many.
const AIM_MS: u32 = 150;
const CLOSE_ENOUGH_MS: u32 = 350;
/// After a run that missed its aim, the schedule moves by up to these many milliseconds. One that was far too late
/// had a fall, which says nothing of the schedule.
const LARGEST_CUT_MS: i32 = 200;
const LARGEST_STRETCH_MS: i32 = 1000;
/// If every try is early or late, the best of the early ones loses the rest within this long of the line.
const LAST_STRETCH_TICKS: u32 = ticks(8000);
/// It makes up its mind this often, so that it does not flutter in and out of its tuck.
const GLANCE_TICKS: u32 = ticks(200);
/// It brakes when it is this many seconds ahead, but never at under this many m/s.
const BRAKING_LEAD: Fx = fx!(0.15);
const SLOWEST_BRAKING: Fx = fx!(9);

/// Rides the ground of one setup to any time that the hard bot can match.
pub struct Pacer {
    setup: RaceSetup,
    built: BuiltGround,
}

/// A run that has reached the line.
struct Finish {
    replay: Replay,
    milliseconds: u32,
    has_fallen: bool,
    plan: Plan,
    /// At each tick from "go".
    progress: Rc<[Fx]>,
}

/// How one try is ridden. The same plan always gives the same run.
#[derive(Clone, Default)]
struct Plan {
    /// With none, the bot is the one that the race itself would seat.
    luck: u64,
    schedule: Option<Schedule>,
    /// The ticks in which it brakes, whatever its schedule says.
    braking: Range<u32>,
}

/// A run to keep level with, stretched to a longer time.
#[derive(Clone)]
struct Schedule {
    progress: Rc<[Fx]>,
    ridden_ms: u32,
    stretched_ms: u32,
}

impl Pacer {
    /// For the first rider of `setup`, alone.
    pub fn new(setup: &RaceSetup) -> Self {
        let mut setup = RaceSetup { seat: 0, ..setup.clone() };
        setup.riders.truncate(1);
        Self { built: setup.build_ground(), setup }
    }

    /// The milliseconds of the hard bot's first run to reach the line, if any does.
    pub fn bot_time(&self) -> Option<u32> {
        self.quick_run(u32::MAX).map(|run| run.milliseconds)
    }

    /// The run that comes nearest to `milliseconds` without being slower, unless no bot is that quick.
    pub fn run_within(&self, milliseconds: u32) -> Option<Replay> {
        let mut nearest = self.quick_run(milliseconds)?;
        let aim = milliseconds.saturating_sub(AIM_MS);
        let mut schedule =
            Schedule { progress: nearest.progress.clone(), ridden_ms: nearest.milliseconds, stretched_ms: aim };
        for luck in 0..TRIES {
            if milliseconds - nearest.milliseconds <= CLOSE_ENOUGH_MS {
                break;
            }
            let Some(run) = self.ride(Plan { luck, schedule: Some(schedule.clone()), braking: 0..0 }) else { continue };
            if run.has_fallen && !nearest.has_fallen && luck < CLEAN_TRIES {
                continue;
            }
            // Nothing can be lost in the air, so a ground that ends in a flight needs a schedule that allows for it.
            let correction = (aim as i32 - run.milliseconds as i32).clamp(-LARGEST_CUT_MS, LARGEST_STRETCH_MS);
            schedule.stretched_ms = schedule.stretched_ms.saturating_add_signed(correction);
            if (nearest.milliseconds..=milliseconds).contains(&run.milliseconds) {
                nearest = run;
            }
        }
        Some(self.held_back(nearest, milliseconds).replay)
    }

    /// A run at full speed that takes no longer than `milliseconds`, and if one is soon found, has no fall.
    fn quick_run(&self, milliseconds: u32) -> Option<Finish> {
        let mut fallen = None;
        for luck in 0..TRIES {
            if luck >= CLEAN_TRIES && fallen.is_some() {
                break;
            }
            match self.ride(Plan { luck, ..Plan::default() }).filter(|run| run.milliseconds <= milliseconds) {
                Some(run) if !run.has_fallen => return Some(run),
                run => fallen = fallen.or(run),
            }
        }
        fallen
    }

    /// The same run, with as long a brake near its end as brings it close to `milliseconds`. That is found by bisection.
    fn held_back(&self, mut nearest: Finish, milliseconds: u32) -> Finish {
        let start = (COUNTDOWN_TICKS + ticks(nearest.milliseconds)).saturating_sub(LAST_STRETCH_TICKS);
        let mut ends = start..start + LAST_STRETCH_TICKS;
        while milliseconds - nearest.milliseconds > CLOSE_ENOUGH_MS && ends.len() > 1 {
            let end = ends.start.midpoint(ends.end);
            match self.ride(Plan { braking: start..end, ..nearest.plan.clone() }) {
                Some(run) if run.milliseconds <= milliseconds => {
                    ends.start = end;
                    if run.milliseconds > nearest.milliseconds {
                        nearest = run;
                    }
                }
                _ => ends.end = end,
            }
        }
        nearest
    }

    fn ride(&self, plan: Plan) -> Option<Finish> {
        let luck = plan.luck;
        let ground = self.built.ground();
        let mut race = self.setup.start(&self.built);
        let rng = if luck == 0 { race.bots[0].rng } else { Rng::new(luck) };
        let is_plain = luck >= FIRST_PLAIN_TRY && luck % 2 == 1;
        let mut bot = Bot::new(if is_plain { Pilot::Plain } else { Pilot::Hard }, rng);
        let mut recorder = Recorder::new(self.setup.clone(), &race, ground);
        let mut inputs = [Input::AUTOPILOT; MAX_RIDERS];
        let mut progress = Vec::new();
        let mut lead = Fx::ZERO;
        while !race.is_over() {
            if race.runs()[0].ending().is_none() {
                let (riders, tick) = (race.riders(), race.tick());
                let around = Surroundings { seat: 0, riders, ground, tick, crowd: &race.crowd, marked: None };
                if let Some(schedule) = plan.schedule.as_ref().filter(|_| tick.is_multiple_of(GLANCE_TICKS)) {
                    lead = schedule.lead(&race);
                }
                let to_lose = if plan.braking.contains(&tick) { Fx::ONE } else { lead };
                inputs[0] = eased(bot.decide(&around, false), to_lose, &race);
            }
            if race.tick() >= COUNTDOWN_TICKS {
                progress.push(race.runs()[0].progress);
            }
            step(&mut race, ground, &inputs);
            recorder.record(&inputs, &race, ground);
        }
        let replay = recorder.finish(&race).ok()?;
        let milliseconds = replay.own_result().finish()?;
        Some(Finish { replay, milliseconds, has_fallen: race.runs()[0].wipeouts > 0, plan, progress: progress.into() })
    }
}

impl Schedule {
    /// The seconds by which the rider is ahead of it.
    fn lead(&self, race: &Race) -> Fx {
        let ridden = u64::from(race.tick().saturating_sub(COUNTDOWN_TICKS));
        let tick = (ridden * u64::from(self.ridden_ms)).div_ceil(self.stretched_ms.max(1).into());
        let due = self.progress.get(tick as usize).copied().unwrap_or(race.length());
        (race.runs()[0].progress - due) / race.riders()[0].speed().max(SLOWEST_BRAKING)
    }
}

/// `input`, for a rider who has `lead` seconds to lose. In the air those buttons would be tricks, and a jump has
/// been timed for the speed that they have.
fn eased(input: Input, lead: Fx, race: &Race) -> Input {
    let rider = &race.riders()[0];
    if lead <= Fx::ZERO || rider.mode() != RiderMode::Carve || input.holds(Button::Jump) {
        return input;
    }
    let brakes = input.holds(Button::Brake) || (lead > BRAKING_LEAD && rider.speed() > SLOWEST_BRAKING);
    input.with(Button::Tuck, false).with(Button::Boost, false).with(Button::Brake, brakes)
}
