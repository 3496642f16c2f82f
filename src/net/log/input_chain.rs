//! Everybody's inputs from tick 0, as a hash chain, so that two peers can find how far their logs are the same.

use crate::wire::{Anchor, InputChange, LogExcerpt};
use powderline_sim::{Input, Inputs, MAX_RIDERS};
use xxhash_rust::xxh64::xxh64;

/// An excerpt ends once it has this many changes. With the rest of a packet it then fits one datagram.
const EXCERPT_CHANGES: usize = 280;
/// What every seat holds until its first change. The seats of bots never change.
const FIRST_INPUTS: Inputs = [Input::AUTOPILOT; MAX_RIDERS];

#[derive(Clone, Default)]
pub(crate) struct InputChain {
    ticks: u32,
    /// One for each tick at which any input changed.
    links: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    tick: u32,
    inputs: Inputs,
    /// Of this link and all before it.
    hash: u64,
}

impl InputChain {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// What was held at `tick`.
    pub fn at(&self, tick: u32) -> Inputs {
        self.before(tick + 1)
    }

    /// What was held in the tick before `tick`.
    pub fn before(&self, tick: u32) -> Inputs {
        self.links_before(tick).last().map_or(FIRST_INPUTS, |link| link.inputs)
    }

    pub fn push(&mut self, inputs: &Inputs) {
        let last = self.links.last();
        if *inputs != last.map_or(FIRST_INPUTS, |link| link.inputs) {
            let seed = last.map_or(0, |link| link.hash) ^ u64::from(self.ticks);
            let hash = xxh64(bytemuck::cast_slice(inputs), seed);
            self.links.push(Link { tick: self.ticks, inputs: *inputs, hash });
        }
        self.ticks += 1;
    }

    /// Keeps only the first `ticks`.
    pub fn truncate(&mut self, ticks: u32) {
        self.links.truncate(self.links_before(ticks).len());
        self.ticks = self.ticks.min(ticks);
    }

    /// The anchor of its first `ticks`.
    pub fn anchor(&self, ticks: u32) -> Anchor {
        Anchor { tick: ticks, hash: self.links_before(ticks).last().map_or(0, |link| link.hash as u32) }
    }

    pub fn end(&self) -> Anchor {
        self.anchor(self.ticks)
    }

    pub fn holds(&self, anchor: Anchor) -> bool {
        anchor.tick <= self.ticks && self.anchor(anchor.tick) == anchor
    }

    /// For how many ticks from the start this and `other` are the same.
    pub fn ticks_shared_with(&self, other: &Self) -> u32 {
        let shared_links = self.links.iter().zip(&other.links).take_while(|(ours, theirs)| ours == theirs).count();
        let next_change = |chain: &Self| chain.links.get(shared_links).map_or(chain.ticks, |link| link.tick);
        next_change(self).min(next_change(other))
    }

    /// As many of the ticks from `from` up to `until` as one packet holds.
    pub fn excerpt(&self, from: u32, until: u32) -> LogExcerpt {
        let mut end = until.min(self.ticks).min(from + u32::from(u16::MAX));
        let mut held = self.before(from);
        let mut last_change = from;
        let mut changes = Vec::new();
        for link in &self.links[self.links_before(from).len()..] {
            if link.tick >= end || changes.len() >= EXCERPT_CHANGES {
                end = end.min(link.tick);
                break;
            }
            for seat in (0..MAX_RIDERS).filter(|&seat| link.inputs[seat] != held[seat]) {
                let wait_and_seat = (link.tick - last_change) * MAX_RIDERS as u32 + seat as u32;
                changes.push(InputChange { wait_and_seat, input: link.inputs[seat] });
                last_change = link.tick;
            }
            held = link.inputs;
        }
        LogExcerpt { from: self.anchor(from), ticks: (end - from) as u16, changes, log_ticks: self.ticks }
    }

    /// Takes in an excerpt that follows part of this chain, and gives the first tick that is new or has changed.
    /// Where the two differ the excerpt wins, and all that came after is dropped. Only `entrants` can change.
    pub fn splice(&mut self, excerpt: &LogExcerpt, entrants: usize) -> u32 {
        let mut first_new_tick = self.ticks;
        let mut held = self.before(excerpt.from.tick);
        let mut last_change = excerpt.from.tick;
        let mut changes = excerpt.changes.iter().peekable();
        for tick in excerpt.from.tick..excerpt.from.tick + u32::from(excerpt.ticks) {
            let is_due = |change: &&InputChange, since| change.wait_and_seat / MAX_RIDERS as u32 == tick - since;
            while let Some(change) = changes.next_if(|change| is_due(change, last_change)) {
                let seat = change.wait_and_seat as usize % MAX_RIDERS;
                if seat < entrants {
                    held[seat] = change.input;
                }
                last_change = tick;
            }
            if tick < self.ticks && self.at(tick) != held {
                self.truncate(tick);
                first_new_tick = tick;
            }
            if tick == self.ticks {
                self.push(&held);
            }
        }
        first_new_tick
    }

    fn links_before(&self, tick: u32) -> &[Link] {
        &self.links[..self.links.partition_point(|link| link.tick < tick)]
    }
}
