//! A race from the side: fetching the riders' log, and playing it a little late.
//!
//! A spectator sends no heartbeat, so no rider waits for one or counts one. They ask the riders for the log in turn,
//! which shares the cost out, and leaves no one rider to be trusted or relied on.

use super::RaceRecord;
use super::membership::NO_EPOCH;
use crate::log::{ConfirmedLog, LogFetch};
use crate::rollback::NORMAL_PACE;
use crate::seats::Seats;
use crate::wire::{Anchor, Heartbeat, LogExcerpt, LogRequest};
use crate::{FAILURE_TIMEOUT, Millis};
use powderline_sim::{MAX_RIDERS, Race, step};

/// The picture stays this many ticks behind the end of the log, which carries it over three lost answers.
const BUFFER_TICKS: u32 = 60;
/// The log grows in steps, so the clock is left alone while the buffer is within this many ticks of that.
const BUFFER_TOLERANCE_TICKS: i32 = 10;
/// The correction to the clock for each tick beyond that, and the most in all, in thousandths.
const CORRECTION_PER_TICK: i32 = 5;
const MAX_CORRECTION: i32 = 100;
/// A picture that is further behind than this skips ahead.
const MAX_BUFFER_TICKS: u32 = 3 * BUFFER_TICKS;
/// The log counts as caught up with when no more than this many of the riders' ticks are missing.
const CAUGHT_UP_TICKS: u32 = 60;
/// A race whose riders have answered no request for this long is given up.
const GIVE_UP_AFTER: Millis = 2 * FAILURE_TIMEOUT;

pub(super) struct Spectator {
    riders: [Option<HeardRider>; MAX_RIDERS],
    answered_at: Millis,
    /// The riders whose log is the one to follow, and how many requests they have been sent.
    sources: Seats,
    turn: usize,
    fetch: LogFetch,
    picture: Option<Picture>,
    has_result: bool,
    pub stalled_ticks: u32,
}

#[derive(Clone, Copy)]
struct HeardRider {
    heartbeat: Heartbeat,
    heard_at: Millis,
}

struct Picture {
    shown: [Race; 2],
    /// The inputs that led to the later of those.
    anchor: Anchor,
}

impl Spectator {
    pub fn new(first_source: usize, now: Millis) -> Self {
        Self {
            riders: [None; MAX_RIDERS],
            answered_at: now,
            sources: Seats::default(),
            turn: first_source % MAX_RIDERS,
            fetch: LogFetch::default(),
            picture: None,
            has_result: false,
            stalled_ticks: 0,
        }
    }

    pub fn shown(&self) -> Option<&[Race; 2]> {
        self.picture.as_ref().map(|picture| &picture.shown)
    }

    /// Whether the log ends in the state that the riders have confirmed.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    pub fn has_caught_up(&self, log: &ConfirmedLog) -> bool {
        self.has_result || self.fetch.ticks_behind(log).is_some_and(|ticks| ticks <= CAUGHT_UP_TICKS)
    }

    pub fn has_lost_the_riders(&self, now: Millis) -> bool {
        now - self.answered_at > GIVE_UP_AFTER
    }

    /// The speed at which to run the clock, so that the buffer neither runs dry nor grows.
    pub fn pace(&self, log: &ConfirmedLog) -> u32 {
        let Some([_, race]) = self.shown().filter(|_| !log.latest().is_over()) else { return NORMAL_PACE as u32 };
        let surplus = log.inputs().ticks().saturating_sub(race.tick()) as i32 - BUFFER_TICKS as i32;
        let excess = (surplus.abs() - BUFFER_TOLERANCE_TICKS).max(0);
        (NORMAL_PACE + surplus.signum() * (excess * CORRECTION_PER_TICK).min(MAX_CORRECTION)) as u32
    }

    /// Shows the next tick, if the log has it.
    pub fn tick(&mut self, record: &RaceRecord) {
        let Some(Picture { shown: [previous, race], anchor }) = &mut self.picture else { return };
        let inputs = record.log.inputs();
        *previous = *race;
        if race.is_over() {
            return;
        }
        if !inputs.holds(*anchor) {
            *race = record.log.state_at(race.tick().min(inputs.ticks()), record.ground());
            *previous = *race;
        }
        if race.tick() < inputs.ticks() {
            let held = inputs.at(race.tick());
            step(race, record.ground(), &held);
        } else {
            self.stalled_ticks += 1;
        }
        *anchor = inputs.anchor(race.tick());
    }

    pub fn receive(&mut self, seat: usize, heartbeat: Option<Heartbeat>, now: Millis) {
        let riding = heartbeat.filter(|heartbeat| heartbeat.epoch_id != NO_EPOCH);
        self.riders[seat] = riding.map(|heartbeat| HeardRider { heartbeat, heard_at: now });
    }

    pub fn receive_excerpt(&mut self, log: &mut ConfirmedLog, seat: usize, excerpt: &LogExcerpt, now: Millis) {
        if self.sources.has(seat) && !self.has_result {
            self.fetch.receive(excerpt, log);
            self.answered_at = now;
        }
    }

    pub fn update(&mut self, record: &mut RaceRecord, now: Millis) {
        record.log.catch_up(record.built_ground.ground());
        let latest = record.log.latest();
        let result = self.confirmed_result(now);
        self.has_result |= latest.is_over() && result == Some(latest.checksum());
        self.sources = match result {
            Some(checksum) => self.confirming(checksum) & self.heard(now),
            None => self.largest_side(now),
        };

        let has_enough = latest.tick() >= BUFFER_TICKS && self.has_caught_up(&record.log);
        let is_outdated = |picture: &Picture| {
            let race = &picture.shown[1];
            race.tick() + MAX_BUFFER_TICKS < latest.tick()
                || (race.is_over() && !record.log.inputs().holds(picture.anchor))
        };
        if has_enough && self.picture.as_ref().is_none_or(is_outdated) {
            let race = record.log.state_at(latest.tick() - BUFFER_TICKS, record.ground());
            self.picture = Some(Picture { shown: [race; 2], anchor: record.log.inputs().anchor(race.tick()) });
        }
    }

    pub fn log_request_if_due(
        &mut self,
        log: &ConfirmedLog,
        ping: impl Fn(usize) -> Millis,
        now: Millis,
    ) -> Option<(usize, LogRequest)> {
        let is_complete = self.has_result || (log.latest().is_over() && self.agrees_with_a_source(log.latest()));
        if is_complete || self.sources.is_empty() {
            return None;
        }
        let seat = self.sources.iter().nth(self.turn % self.sources.count() as usize)?;
        let request = self.fetch.request_if_due(log, ping(seat), now)?;
        self.turn += 1;
        Some((seat, request))
    }

    /// Whether one of the sources has voted for `final_state`.
    fn agrees_with_a_source(&self, final_state: &Race) -> bool {
        let checksum = final_state.checksum();
        let mut votes = self.sources.iter().filter_map(|seat| self.riders[seat]?.heartbeat.result);
        votes.any(|vote| vote.checksum == checksum)
    }

    /// The checksum that more riders have confirmed than there are other riders within reach.
    fn confirmed_result(&self, now: Millis) -> Option<u64> {
        let votes = self.riders.iter().flatten().filter_map(|rider| rider.heartbeat.result);
        votes.map(|vote| vote.checksum).find(|&checksum| {
            let confirming = self.confirming(checksum);
            confirming.count() > (self.heard(now) - confirming).count()
        })
    }

    /// The riders whose last word was to confirm `checksum`. They may have left since.
    fn confirming(&self, checksum: u64) -> Seats {
        self.riders_where(|rider| {
            rider.heartbeat.result.is_some_and(|vote| vote.confirmed && vote.checksum == checksum)
        })
    }

    fn heard(&self, now: Millis) -> Seats {
        self.riders_where(|rider| now - rider.heard_at < FAILURE_TIMEOUT)
    }

    /// The most riders within reach who share an epoch. Between equals, those of the later primary epoch.
    fn largest_side(&self, now: Millis) -> Seats {
        let heard = self.heard(now);
        let side_of = |ours: Heartbeat| heard & self.riders_where(|rider| rider.heartbeat.epoch_id == ours.epoch_id);
        let heartbeats = heard.iter().filter_map(|seat| self.riders[seat]).map(|rider| rider.heartbeat);
        let best = heartbeats.max_by_key(|&heartbeat| {
            let side = side_of(heartbeat);
            (side.count(), heartbeat.last_primary, side.seniority())
        });
        best.map(side_of).unwrap_or_default()
    }

    fn riders_where(&self, holds: impl Fn(&HeardRider) -> bool) -> Seats {
        (0..MAX_RIDERS).filter(|&seat| self.riders[seat].as_ref().is_some_and(&holds)).collect()
    }
}
