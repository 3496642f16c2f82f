//! The coins that a player has banked.
//!
//! Each run of the game counts what it banks alone in a file of its own, each online race has a file, and the wallet
//! is their sum. So two windows lose none, and neither a second import nor a reload adds any.

use super::files::{Files, parse_versioned};
use anyhow::Result;
use serde::{Deserialize, Serialize};

pub(super) const PREFIX: &str = "coins-";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct CoinsFormat1 {
    version: u64,
    coins: u32,
}

pub struct Wallet {
    /// Names this game's own file.
    id: u64,
    own_coins: u32,
    /// What was in the other files when they were last read.
    other_coins: u32,
}

impl Wallet {
    /// `id` must be random.
    pub fn open(files: &Files, id: u64) -> Self {
        let mut wallet = Self { id, own_coins: 0, other_coins: 0 };
        wallet.recount(files);
        wallet
    }

    pub fn coins(&self) -> u32 {
        self.own_coins.saturating_add(self.other_coins)
    }

    /// Takes in what other windows, or an import, have added.
    pub fn recount(&mut self, files: &Files) {
        let own_name = file_name(self.id);
        let others = files.names(PREFIX).into_iter().filter(|name| *name != own_name);
        self.other_coins = others.filter_map(|name| files.read_text(&name, parse)).fold(0, u32::saturating_add);
    }

    /// Adds coins. If they cannot be stored now, they are with the next that can.
    pub fn bank(&mut self, files: &Files, coins: u32) -> Result<()> {
        self.own_coins = self.own_coins.saturating_add(coins);
        write(files, self.id, self.own_coins)
    }

    /// Adds the coins of the race with this id, unless they have been added before.
    pub fn bank_once(&mut self, files: &Files, race_id: u64, coins: u32) -> Result<()> {
        if files.exists(&file_name(race_id)) {
            return Ok(());
        }
        if write(files, race_id, coins).is_err() {
            return self.bank(files, coins);
        }
        self.recount(files);
        Ok(())
    }
}

pub(super) fn parse(text: &str) -> Result<u32> {
    parse_versioned::<CoinsFormat1>(text, VERSION).map(|stored| stored.coins)
}

fn write(files: &Files, id: u64, coins: u32) -> Result<()> {
    files.storage.save(&file_name(id), &serde_json::to_vec(&CoinsFormat1 { version: VERSION, coins })?).map(drop)
}

fn file_name(id: u64) -> String {
    format!("{PREFIX}{id:016x}.json")
}
