//! Fetching a log from a rider. Spectators, those who rejoin and the losing side of a split all do it this way.
//!
//! A request says what its sender has, so one answer brings all the rest, and the next fills whatever gaps loss left.

use super::{ConfirmedLog, InputChain};
use crate::Millis;
use crate::wire::{Anchor, LogExcerpt, LogRequest};
use std::collections::BTreeMap;

/// The time between two requests, once the log is nearly all here.
const REQUEST_INTERVAL: Millis = 200;
/// A log that lacks more ticks than this waits for each answer before it asks again, so that little comes twice.
const FAR_BEHIND_TICKS: u32 = 300;
/// The most excerpts in one answer: about three minutes of sixteen riders at keyboards.
const MAX_ANSWER_EXCERPTS: usize = 40;
/// The most that wait beyond a gap.
const MAX_WAITING_EXCERPTS: usize = 2 * MAX_ANSWER_EXCERPTS;
/// Nothing more is taken in while this many ticks wait to be simulated, so a false log cannot fill the memory.
const MAX_BACKLOG_TICKS: u32 = 100_000;
/// A request's second anchor lies this far from the log's end, and each later one [`ANCHOR_SPREAD`] times as far.
const NEAREST_ANCHOR_TICKS: u32 = 32;
const ANCHOR_SPREAD: u32 = 4;

/// The asking side of a transfer.
#[derive(Default)]
pub(crate) struct LogFetch {
    /// Excerpts that the log has not reached, by their first tick.
    waiting: BTreeMap<u32, LogExcerpt>,
    /// The length of the rider's log, as the latest answer had it.
    source_ticks: Option<u32>,
    asked_at: Option<Millis>,
}

impl LogFetch {
    /// How many ticks of the rider's log have yet to come or to be simulated. `None` until an answer has come.
    pub fn ticks_behind(&self, log: &ConfirmedLog) -> Option<u32> {
        Some(self.source_ticks?.saturating_sub(log.latest().tick()))
    }

    /// The next request, if it is time for one to a rider who is `round_trip` away.
    pub fn request_if_due(&mut self, log: &ConfirmedLog, round_trip: Millis, now: Millis) -> Option<LogRequest> {
        let inputs = log.inputs();
        let is_near_end = self.source_ticks.is_some_and(|ticks| ticks <= inputs.ticks() + FAR_BEHIND_TICKS);
        let interval = if is_near_end { REQUEST_INTERVAL } else { REQUEST_INTERVAL + round_trip };
        if self.asked_at.is_some_and(|time| now - time < interval) {
            return None;
        }
        self.asked_at = Some(now);
        let distances = std::iter::successors(Some(NEAREST_ANCHOR_TICKS), |ticks| ticks.checked_mul(ANCHOR_SPREAD));
        let ticks = [0].into_iter().chain(distances).map_while(|distance| inputs.ticks().checked_sub(distance));
        let held = self.waiting.iter().map(|(&tick, excerpt)| tick..tick.saturating_add(excerpt.ticks.into()));
        Some(LogRequest { anchors: ticks.map(|tick| inputs.anchor(tick)).collect(), held: held.collect() })
    }

    /// Takes an excerpt into `log`, with all those that were waiting for it.
    pub fn receive(&mut self, excerpt: &LogExcerpt, log: &mut ConfirmedLog) {
        self.source_ticks = Some(excerpt.log_ticks);
        self.waiting.insert(excerpt.from.tick, excerpt.clone());
        while let Some(entry) = self.waiting.first_entry().filter(|entry| *entry.key() <= log.inputs().ticks()) {
            let excerpt = entry.remove();
            if log.backlog() < MAX_BACKLOG_TICKS {
                log.splice(&excerpt);
            }
        }
        if self.waiting.len() > MAX_WAITING_EXCERPTS {
            self.waiting.pop_last();
        }
    }
}

/// What the sender of `request` lacks of `inputs`. There is always one excerpt, which tells the log's length.
pub(crate) fn answer_request(request: &LogRequest, inputs: &InputChain) -> Vec<LogExcerpt> {
    let shared = request.anchors.iter().copied().find(|&anchor| inputs.holds(anchor));
    let mut from = shared.unwrap_or(Anchor::default()).tick;
    let mut held = request.held.iter().peekable();
    let mut excerpts = Vec::new();
    while excerpts.is_empty() || (from < inputs.ticks() && excerpts.len() < MAX_ANSWER_EXCERPTS) {
        let until = held.peek().map_or(inputs.ticks(), |range| range.start.max(from));
        let excerpt = inputs.excerpt(from, until);
        from += u32::from(excerpt.ticks);
        excerpts.push(excerpt);
        while let Some(range) = held.next_if(|range| range.start <= from) {
            from = from.max(range.end).min(inputs.ticks());
        }
    }
    excerpts
}
