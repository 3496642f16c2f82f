//! The derby's crowd: its hype for each rider, and the crates that it throws.

use crate::rider::RiderMode;
use crate::tuning::*;
use crate::{Area, Button, EventKind, Fx, Ground, MAX_RIDERS, Race, Rng, fx};
use bytemuck::{Pod, Zeroable};

/// The most crates on the course. A new one then replaces the oldest.
const MAX_LOOSE_CRATES: usize = 16;
/// A crate is cleared away once every rider is this many metres past it.
const CLEARED_BEHIND: Fx = fx!(60);
/// A crate is thrown at least as far ahead as it is for a rider at this speed, in m/s.
const LEAST_THROW_SPEED: Fx = fx!(15);
/// A crate lands at least this many metres inside the lane's edge.
const EDGE_MARGIN: Fx = fx!(2.5);
/// A crate needs this many metres without a rock before it and after it.
const CLEAR_SNOW: Fx = fx!(12);

/// All that the crowd remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Crowd {
    rng: Rng,
    crates: [Crate; MAX_LOOSE_CRATES],
    hypes: [Hype; MAX_RIDERS],
}

/// A crate in the air or on the snow. The first rider to reach it has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Crate {
    /// Where it lands, along the track.
    pub progress: Fx,
    /// Where it lands, to the right of the middle.
    pub offset: Fx,
    /// The tick at which it left the crowd, from the fence nearer to where it lands. Never 0.
    pub thrown: u32,
    /// The tick at which it lands.
    pub lands: u32,
}

/// What the crowd thinks of one rider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Hype {
    /// The gauge, from 0 to 1.
    pub level: Fx,
    /// The highest that it has been.
    pub peak: Fx,
    /// The share of the next crate that has been earned.
    earned: Fx,
    /// Ticks for which the crowd will still throw nothing, because the rider braked.
    pub hush: u32,
    /// Ticks for which a rival has been out of step.
    lag: u32,
}

impl Race {
    /// What the crowd thinks of the rider in `seat`. It stays at zero outside a derby.
    pub fn hype(&self, seat: usize) -> &Hype {
        &self.crowd.hypes[seat]
    }

    /// The crates that nobody has taken yet.
    pub fn crates(&self) -> impl Iterator<Item = &Crate> + Clone {
        self.crowd.crates()
    }
}

impl Crowd {
    pub fn new(rng: Rng) -> Self {
        Self { rng, ..Self::zeroed() }
    }

    pub fn crates(&self) -> impl Iterator<Item = &Crate> + Clone {
        self.crates.iter().filter(|loose| loose.thrown != 0)
    }
}

/// One tick of the crowd, after the riders have moved on from the progress in `before`.
pub(crate) fn cheer(race: &mut Race, ground: &dyn Ground, before: &[Fx; MAX_RIDERS]) {
    if !race.rules().crowd {
        return;
    }
    for index in 0..MAX_LOOSE_CRATES {
        hand_over(race, ground, index, before);
    }
    for seat in 0..race.riders().len() {
        if race.runs[seat].ending().is_some() {
            continue;
        }
        let rider = &race.riders[seat];
        let hype = &mut race.crowd.hypes[seat];
        hype.level = hype.level.towards(HYPE_SPEEDS.ramp(rider.speed()), HYPE_RATE / TICK_RATE);
        hype.peak = hype.peak.max(hype.level);
        let braking = rider.held.holds(Button::Brake) && rider.mode() != RiderMode::Air;
        hype.hush = if braking { HUSH_TICKS } else { hype.hush.saturating_sub(1) };
        match race.marked_by(seat) {
            Some(marked) => keep_step(race, seat, marked),
            None => earn(race, ground, seat),
        }
    }
}

/// Gives a crate to whoever reached it first inside the tick; then to whoever was more squarely on it;
/// then by start slot, which is dealt at random.
fn hand_over(race: &mut Race, ground: &dyn Ground, index: usize, before: &[Fx; MAX_RIDERS]) {
    let loose = race.crowd.crates[index];
    if loose.thrown == 0 || race.tick < loose.lands {
        return;
    }
    let claim = |seat: usize| {
        let rider = &race.riders[seat];
        let run = &race.runs[seat];
        let crossed = before[seat] < loose.progress && loose.progress <= run.progress;
        let can_carry = rider.crates < MAX_CRATES && rider.mode() != RiderMode::Tumble;
        if !crossed || !can_carry || race.marked_by(seat).is_some() {
            return None;
        }
        let aside = (ground.track(rider.position.level()).offset - loose.offset).abs();
        let when = (loose.progress - before[seat]) / (run.progress - before[seat]);
        (aside <= CRATE_REACH && rider.clearance() <= CRATE_REACH).then_some((when, aside, run.slot, seat))
    };
    if let Some((.., seat)) = (0..race.riders().len()).filter_map(claim).min() {
        race.crowd.crates[index] = Crate::zeroed();
        bolt_on(race, seat);
    } else if race.runs().iter().all(|run| run.progress > loose.progress + CLEARED_BEHIND) {
        race.crowd.crates[index] = Crate::zeroed();
    }
}

fn bolt_on(race: &mut Race, seat: usize) {
    race.riders[seat].crates += 1;
    race.events.writer(race.tick, seat).emit(EventKind::Crate).amount = race.riders[seat].crates;
}

/// A rival fetches nothing: it gains or drops a crate a beat after the rider whom it marks.
fn keep_step(race: &mut Race, seat: usize, marked: usize) {
    let own = race.riders[seat].crates;
    let theirs = race.riders[marked].crates;
    let hype = &mut race.crowd.hypes[seat];
    hype.lag = if own == theirs { 0 } else { hype.lag + 1 };
    if hype.lag >= RIVAL_BEAT_TICKS {
        hype.lag = 0;
        if own < theirs { bolt_on(race, seat) } else { race.riders[seat].crates -= 1 }
    }
}

/// Counts hype towards a crate, and throws one that is due onto clear snow ahead.
fn earn(race: &mut Race, ground: &dyn Ground, seat: usize) {
    let length = race.length();
    let rider = &race.riders[seat];
    let crowd = &mut race.crowd;
    let hype = &mut crowd.hypes[seat];
    if hype.hush > 0 || rider.crates >= MAX_CRATES {
        return;
    }
    hype.earned = (hype.earned + hype.level * CRATE_RATE / TICK_RATE).unit();
    if hype.earned < Fx::ONE {
        return;
    }
    let progress = race.runs[seat].progress + rider.speed().max(LEAST_THROW_SPEED) * CRATE_LEAD;
    let Some(lane) = ground.lane(progress).filter(|_| progress < length) else { return };
    let offset = crowd.rng.around(lane.half_width - EDGE_MARGIN);
    let before = ground.point(progress - CLEAR_SNOW, offset);
    let after = ground.point(progress + CLEAR_SNOW, offset);
    let mut is_clear = true;
    ground.obstacles(Area::spanning(before, after), race.tick, &mut |_| is_clear = false);
    if is_clear && let Some(oldest) = crowd.crates.iter_mut().min_by_key(|loose| loose.thrown) {
        *oldest = Crate { progress, offset, thrown: race.tick, lands: race.tick + CRATE_FLIGHT_TICKS };
        hype.earned = Fx::ZERO;
        race.events.writer(race.tick, seat).emit(EventKind::Throw);
    }
}
