//! The coins that a player has banked.
//!
//! Each run of the game counts what it banks in a file of its own, and the wallet is their sum. So two
//! windows lose none, and importing the same files twice adds none.

use super::{parse_json, read};
use crate::platform::{files, random};
use anyhow::Result;
use serde::{Deserialize, Serialize};

const PREFIX: &str = "coins-";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Purse {
    version: u64,
    coins: u32,
}

pub struct Wallet {
    /// Our own file, and what is in it.
    name: String,
    own: u32,
    /// What was in the others when they were last read.
    others: u32,
}

pub(super) fn is_coins(name: &str) -> bool {
    name.starts_with(PREFIX)
}

pub(super) fn parse_coins(bytes: &[u8]) -> Result<u32> {
    parse_json::<Purse>(&files::decode(bytes), VERSION).map(|purse| purse.coins)
}

impl Wallet {
    /// Nothing is read until [`count`](Self::count).
    pub fn new() -> Self {
        Self { name: format!("{PREFIX}{:016x}.json", u64::from_le_bytes(random())), own: 0, others: 0 }
    }

    pub fn coins(&self) -> u32 {
        self.own.saturating_add(self.others)
    }

    pub fn count(&mut self, troubles: &mut Vec<String>) {
        let names = files::list().unwrap_or_default();
        let others = names.iter().filter(|name| is_coins(name) && **name != self.name);
        self.others = others.filter_map(|name| read(name, parse_coins, troubles)).fold(0, u32::saturating_add);
    }

    /// Adds coins. If they cannot be stored now, they are with the next that can.
    pub fn bank(&mut self, coins: u32) -> Result<()> {
        self.own = self.own.saturating_add(coins);
        files::save(&self.name, &serde_json::to_vec(&Purse { version: VERSION, coins: self.own })?).map(drop)
    }
}
