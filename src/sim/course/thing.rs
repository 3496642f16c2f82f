//! Whatever stands in a section, as one type, for code that treats rocks, coins, kickers, rails and trees alike.

use super::{CoinRow, Kicker, Rail, Rock, Section, Tree};
use crate::Fx;
use crate::mountain::kicker;
use alloc::vec::Vec;

/// One entry of one of a section's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// Of `rocks`.
    Rock(Rock),
    /// Of `coins`.
    Coins(CoinRow),
    /// Of `kickers`.
    Kicker(Kicker),
    /// Of `rails`.
    Rail(Rail),
    /// Of `trees`.
    Tree(Tree),
}

impl Thing {
    /// The key of its list in a file.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Rock(_) => "rocks",
            Self::Coins(_) => "coins",
            Self::Kicker(_) => "kickers",
            Self::Rail(_) => "rails",
            Self::Tree(_) => "trees",
        }
    }

    /// Where it begins: metres from its section's start, and to the right of the centre line.
    pub fn place(mut self) -> (Fx, Fx) {
        let (progress, offset) = self.place_mut();
        (*progress, *offset)
    }

    /// Where it ends, likewise.
    pub fn end(self) -> (Fx, Fx) {
        let (progress, offset) = self.place();
        match self {
            Self::Coins(row) => (progress + row.spacing * (row.count as i32 - 1), row.last_offset),
            Self::Kicker(_) => (progress + kicker::LENGTH, offset),
            Self::Rail(rail) => (progress + rail.length, offset),
            Self::Rock(_) | Self::Tree(_) => (progress, offset),
        }
    }

    /// The same thing, beginning somewhere else.
    #[must_use]
    pub fn moved_to(mut self, progress: Fx, offset: Fx) -> Self {
        if let Self::Coins(row) = &mut self {
            row.last_offset += offset - row.first_offset;
        }
        let (own_progress, own_offset) = self.place_mut();
        *own_progress = progress;
        *own_offset = offset;
        self
    }

    fn place_mut(&mut self) -> (&mut Fx, &mut Fx) {
        match self {
            Self::Rock(Rock { progress, offset, .. })
            | Self::Coins(CoinRow { progress, first_offset: offset, .. })
            | Self::Kicker(Kicker { progress, offset, .. })
            | Self::Rail(Rail { progress, offset, .. })
            | Self::Tree(Tree { progress, offset }) => (progress, offset),
        }
    }
}

impl Section {
    /// All that stands in it, list by list.
    pub fn things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        things.extend(self.rocks.iter().copied().map(Thing::Rock));
        things.extend(self.coins.iter().copied().map(Thing::Coins));
        things.extend(self.kickers.iter().copied().map(Thing::Kicker));
        things.extend(self.rails.iter().copied().map(Thing::Rail));
        things.extend(self.trees.iter().copied().map(Thing::Tree));
        things
    }

    /// Puts `things` in the place of all that stands in it. Those of one kind keep their order.
    pub fn set_things(&mut self, things: &[Thing]) {
        self.rocks.clear();
        self.coins.clear();
        self.kickers.clear();
        self.rails.clear();
        self.trees.clear();
        for &thing in things {
            self.add(thing);
        }
    }

    /// Adds a thing to the end of its list.
    pub fn add(&mut self, thing: Thing) {
        match thing {
            Thing::Rock(rock) => self.rocks.push(rock),
            Thing::Coins(row) => self.coins.push(row),
            Thing::Kicker(kicker) => self.kickers.push(kicker),
            Thing::Rail(rail) => self.rails.push(rail),
            Thing::Tree(tree) => self.trees.push(tree),
        }
    }
}
