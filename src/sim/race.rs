//! The whole state of a race, and the one step that advances it.

use crate::bot::{Bot, Surroundings};
use crate::close_racing::{self, Tracks};
use crate::crowd::{self, Crowd};
use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{
    Button, Ending, EventRing, Fx, Ground, Input, Length, Pilot, Rider, Rng, Rules, Run, Seed, avalanche, coins,
    rider_contact, sudden_death,
};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// The most riders in one race.
pub const MAX_RIDERS: usize = 16;

/// What every rider holds during one tick, in start order.
pub type Inputs = [Input; MAX_RIDERS];

/// Advances the race by one tick. A race that is over stays exactly as it is.
pub fn step(race: &mut Race, ground: &dyn Ground, inputs: &Inputs) {
    if race.is_over() {
        return;
    }
    let inputs = race.resolve_inputs(ground, inputs);
    if race.tick < COUNTDOWN_TICKS {
        for (rider, input) in race.riders_mut().iter_mut().zip(inputs) {
            rider.wait(input, ground.start());
        }
    } else {
        let progress_before = race.runs.each_ref().map(|run| run.progress);
        rider_contact::jostle(race, ground);
        for (seat, &input) in inputs.iter().enumerate().take(race.riders().len()) {
            race.ride(seat, input, ground);
            coins::collect(race, ground, seat, progress_before[seat]);
        }
        close_racing::advance(race, ground, &progress_before);
        avalanche::advance(race);
        crowd::cheer(race, ground, &progress_before);
        sudden_death::judge(race, progress_before[0]);
        race.ends_at = closing_tick(race.runs().iter().map(Run::ending)).unwrap_or(race.ends_at);
    }
    race.tick += 1;
}

/// Everything that changes during a race. A snapshot is a copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Race {
    pub(crate) tick: u32,
    pub(crate) ends_at: u32,
    pub(crate) rider_count: u32,
    pub(crate) length: u32,
    /// How far the avalanche has come.
    pub(crate) avalanche_travel: Fx,
    /// Metres between start slots.
    pub(crate) slot_spacing: Fx,
    /// Under sudden death, how long the first rider has been all but stopped.
    pub(crate) crawl_ticks: u64,
    pub(crate) crowd: Crowd,
    pub(crate) tracks: Tracks,
    pub(crate) riders: [Rider; MAX_RIDERS],
    pub(crate) runs: [Run; MAX_RIDERS],
    pub(crate) bots: [Bot; MAX_RIDERS],
    pub(crate) events: EventRing,
    /// The bits of the [`Rules`], which never change.
    pub(crate) rules: u64,
}

impl Race {
    /// A race at the start of its countdown. Each pilot rides its seat whenever that seat's input
    /// holds [`Button::Autopilot`]. The seed deals the start slots and the bots' luck.
    ///
    /// # Panics
    /// Unless there are 1 to [`MAX_RIDERS`] pilots.
    pub fn new(ground: &dyn Ground, seed: Seed, length: Length, pilots: &[Pilot]) -> Self {
        assert!((1..=MAX_RIDERS).contains(&pilots.len()), "a race has 1 to {MAX_RIDERS} riders");
        let limit = u64::from(LIMIT_TICKS_PER_KM) * u64::from(length.metres()) / 1000;
        let half_width = ground.lane(Fx::ZERO).map_or(ground.half_width(), |lane| lane.half_width);
        let mut race = Self {
            ends_at: COUNTDOWN_TICKS + (limit as u32).max(CLOSING_TICKS),
            rider_count: pilots.len() as u32,
            length: length.metres(),
            slot_spacing: SLOT_SPACING.min(WIDEST_START.min(half_width * 2) / pilots.len() as i32),
            crowd: Crowd::new(Rng::new(seed.0).fork(-1)),
            rules: Rules::RACE.to_bits(),
            ..Self::zeroed()
        };
        let mut rng = Rng::new(!seed.0);
        let mut slots: [u32; MAX_RIDERS] = core::array::from_fn(|slot| slot as u32);
        rng.shuffle(&mut slots[..pilots.len()]);
        for (index, &pilot) in pilots.iter().enumerate() {
            let slot = slots[index];
            race.runs[index].slot = slot;
            race.riders[index] = Rider::in_gate(ground, ground.point(race.slot_progress(slot), race.slot_offset(slot)));
            race.bots[index] = Bot::new(pilot, rng.fork(index as i32));
        }
        race
    }

    /// Ends the countdown and puts `rider` in seat `index`, for a race that begins anywhere.
    /// Checkpoints above that point can no longer be passed.
    pub fn drop_in(&mut self, ground: &dyn Ground, index: usize, rider: Rider) {
        self.tick = self.tick.max(COUNTDOWN_TICKS);
        self.runs[index].progress = ground.track(rider.position.level()).progress;
        self.riders_mut()[index] = rider;
    }

    /// Makes the rider in seat `index` wipe out.
    #[cfg(feature = "test-support")]
    pub fn knock_over(&mut self, index: usize) {
        self.riders[index].knock_over(&mut self.events.writer(self.tick, index));
    }

    /// What the pilot of seat `index` would hold this tick, for a test to change and then give as a player's input.
    #[cfg(feature = "test-support")]
    pub fn ask_pilot(&mut self, ground: &dyn Ground, index: usize) -> Input {
        let mut inputs = [Input::NONE; MAX_RIDERS];
        inputs[index] = Input::AUTOPILOT;
        self.resolve_inputs(ground, &inputs)[index].with(Button::Autopilot, false)
    }

    /// Ticks since the countdown began.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The rules that it has beyond riding to the line.
    #[inline]
    pub fn rules(&self) -> Rules {
        Rules::from_bits(self.rules)
    }

    /// Whether the standings are final.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.tick >= self.ends_at
    }

    /// Ticks until the race closes, whoever is still out.
    pub fn ticks_left(&self) -> u32 {
        self.ends_at.saturating_sub(self.tick)
    }

    /// The progress at which the finish is counted.
    #[inline]
    pub fn length(&self) -> Fx {
        Fx::int(self.length as i32)
    }

    /// The riders, in start order.
    #[inline]
    pub fn riders(&self) -> &[Rider] {
        &self.riders[..self.rider_count as usize]
    }

    /// How their runs are going, in the same order.
    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs[..self.rider_count as usize]
    }

    /// What has lately happened.
    pub fn events(&self) -> &EventRing {
        &self.events
    }

    /// Metres between start slots. A narrow lane closes them up.
    pub fn slot_spacing(&self) -> Fx {
        self.slot_spacing
    }

    /// How far to the right of the middle a start slot lies.
    pub fn slot_offset(&self, slot: u32) -> Fx {
        self.slot_spacing * (2 * slot as i32 + 1 - self.rider_count as i32) / 2
    }

    /// How far down a start slot lies. Where a lane is too narrow for one row, every other slot stands back.
    pub fn slot_progress(&self, slot: u32) -> Fx {
        let stands_back = self.slot_spacing < LEAST_SLOT_SPACING && slot % 2 == 1;
        if stands_back { -SECOND_ROW_SETBACK } else { Fx::ZERO }
    }

    /// The state as whole numbers, for a report of a desync.
    pub fn snapshot(&self) -> Vec<i64> {
        bytemuck::cast_slice(core::slice::from_ref(self)).to_vec()
    }

    /// A hash of every bit of the state.
    pub fn checksum(&self) -> u64 {
        xxhash_rust::xxh64::xxh64(bytemuck::bytes_of(self), 0)
    }

    fn riders_mut(&mut self) -> &mut [Rider] {
        &mut self.riders[..self.rider_count as usize]
    }

    /// What each rider really holds: the player's input, the bot's, or the brake after the finish.
    fn resolve_inputs(&mut self, ground: &dyn Ground, given: &Inputs) -> Inputs {
        let mut inputs = *given;
        let riders = &self.riders[..self.rider_count as usize];
        for (index, input) in inputs.iter_mut().enumerate().take(riders.len()) {
            let marked = self.marked_by(index);
            let run = &mut self.runs[index];
            if run.ending().is_some() {
                *input = Input::NONE.with(Button::Brake, riders[index].mode() != RiderMode::Air);
                continue;
            }
            run.absent = input.holds(Button::Absent).into();
            if input.holds(Button::Autopilot) {
                let around = Surroundings { seat: index, riders, ground, tick: self.tick, crowd: &self.crowd, marked };
                *input = self.bots[index].decide(&around, run.is_absent()).with(Button::Autopilot, true);
            }
        }
        inputs
    }

    fn ride(&mut self, index: usize, input: Input, ground: &dyn Ground) {
        let length = self.length();
        let rider = &mut self.riders[index];
        let run = &mut self.runs[index];
        let events = &mut self.events.writer(self.tick, index);
        if rider.mode() == RiderMode::Gate {
            rider.launch(ground, events);
        }
        if run.ending().is_some() {
            rider.grace = GRACE_TICKS;
        }
        rider.ride(input, ground, events);
        if run.ending().is_none() {
            run.points = rider.tricks.earned;
        }
        run.wipeouts += u32::from(rider.mode() == RiderMode::Tumble && rider.mode_ticks == 0);
        run.record(ground.track(rider.position.level()).progress, rider.speed(), length, events);
    }
}

/// The tick at which a race closes, given how and when each run has ended: soon after the last of them, or else
/// a while after the winner. Until then only its time limit closes it.
pub(crate) fn closing_tick(endings: impl Iterator<Item = Option<(Ending, Fx)>> + Clone) -> Option<u32> {
    let after = |time: Fx, ticks: u32| COUNTDOWN_TICKS + time.floor() as u32 + ticks;
    let ended = endings.clone().flatten();
    if endings.into_iter().all(|ending| ending.is_some()) {
        let last = ended.map(|(_, time)| time).max()?;
        return Some(after(last, RUN_OUT_TICKS));
    }
    let winner = ended.filter(|&(ending, _)| ending == Ending::Finished).map(|(_, time)| time).min()?;
    Some(after(winner, CLOSING_TICKS))
}

const _: () = assert!(cfg!(target_endian = "little"), "the checksum hashes the state's bytes as they lie");
