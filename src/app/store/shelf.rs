//! Records, replays and looks.

use super::read;
use crate::platform::{files, system};
use anyhow::Result;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Look, Seed};
use std::cmp::Reverse;

/// This many of the latest races are kept without being asked for.
pub const RECENT: usize = 20;
const LOOK: &str = "look-";

/// Why a replay is on the shelf. Its file is `ROW-TIME-GROUND-HASH.powder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Recent,
    /// The best run on its ground under its rules.
    Records,
    /// The player asked for it.
    Kept,
}

/// Stored things are read when they are needed, so what another window has added is always seen.
#[derive(Default)]
pub struct Shelf {
    /// What has gone wrong, until the player has been told.
    pub troubles: Vec<String>,
}

impl Row {
    pub const ALL: [Self; 3] = [Self::Recent, Self::Records, Self::Kept];

    pub fn prefix(self) -> &'static str {
        ["recent-", "record-", "kept-"][self as usize]
    }
}

/// Runs on the same ground are compared by this: the more the better. A run that did not get there has none.
pub fn merit(replay: &Replay) -> Option<i64> {
    match replay.setup.rules.avalanche {
        true => Some(replay.own_result().score.into()),
        _ => replay.own_result().finish().map(|time| -i64::from(time)),
    }
}

/// Tells one ground from another in a file's name.
fn ground(seed: Seed, venue: &GroundSpec) -> String {
    format!(
        "-{:016x}-",
        powderline_sim::RaceSetup::new(
            seed,
            venue.clone(),
            if *venue == GroundSpec::WHOLE_MOUNTAIN { powderline_sim::Rules::ENDLESS } else { venue.race_rules() }
        )
        .record_id()
    )
}

pub(super) fn parse_replay(bytes: &[u8]) -> Result<Replay> {
    Ok(Replay::from_bytes(bytes)?)
}

pub(super) fn parse_look(bytes: &[u8]) -> Result<Look> {
    Ok(files::decode(bytes).parse()?)
}

pub(super) fn is_look(name: &str) -> bool {
    name.starts_with(LOOK)
}

impl Shelf {
    /// The names in a row, the newest first. Where nothing can be stored, there are none.
    pub fn names(&self, row: Row) -> Vec<String> {
        let mut names = files::list().unwrap_or_default();
        names.retain(|name| name.starts_with(row.prefix()));
        names.sort_by(|a, b| b.cmp(a));
        names
    }

    pub fn replay(&mut self, name: &str) -> Option<Replay> {
        read(name, parse_replay, &mut self.troubles)
    }

    /// The record on a ground: under these rules if there is one, and otherwise under the latest others.
    pub fn record(&mut self, seed: Seed, venue: &GroundSpec) -> Option<Replay> {
        let records = self.records(seed, venue).into_iter().map(|(_, record)| record);
        records.min_by_key(|record| Reverse((record.is_current(), record.rules, merit(record))))
    }

    /// Keeps `replay` if it is the best under its rules. Records under other rules are never touched.
    pub fn offer_record(&mut self, replay: &Replay) -> Result<()> {
        let rivals = self.rivals(replay);
        if merit(replay).is_some() && rivals.iter().all(|(_, record)| merit(record) < merit(replay)) {
            self.put(Row::Records, replay)?;
            rivals.iter().try_for_each(|(name, _)| files::remove(name))?;
        }
        Ok(())
    }

    pub(super) fn has_beaten(&mut self, replay: &Replay) -> bool {
        self.rivals(replay).iter().any(|(_, record)| merit(record) > merit(replay))
    }

    /// Adds a replay to a row, unless it is there, and gives its name.
    pub fn put(&mut self, row: Row, replay: &Replay) -> Result<String> {
        let (bytes, names) = (replay.to_bytes(), self.names(row));
        let hash = xxhash_rust::xxh64::xxh64(&bytes, 0) as u32;
        let ending = format!("{}{hash:08x}.powder", ground(replay.setup.seed, &replay.setup.ground));
        if let Some(name) = names.iter().find(|name| name.ends_with(&ending)) {
            return Ok(name.clone());
        }
        let name = format!("{}{:011}{ending}", row.prefix(), system::unix_time());
        files::save(&name, &bytes)?;
        names.iter().skip(RECENT - 1).filter(|_| row == Row::Recent).try_for_each(|name| files::remove(name))?;
        Ok(name)
    }

    /// The player's own looks.
    pub fn looks(&mut self) -> Vec<Look> {
        let mut names = files::list().unwrap_or_default();
        names.sort();
        names
            .iter()
            .filter(|name| is_look(name))
            .filter_map(|name| read(name, parse_look, &mut self.troubles))
            .collect()
    }

    pub fn keep_look(&self, look: Look) -> Result<()> {
        files::save(&format!("{LOOK}{look}.txt"), look.to_string().as_bytes()).map(drop)
    }

    pub fn forget_look(&self, look: Look) -> Result<()> {
        files::remove(&format!("{LOOK}{look}.txt"))
    }

    /// The records on the same ground under the same rules.
    fn rivals(&mut self, replay: &Replay) -> Vec<(String, Replay)> {
        let mut rivals = self.records(replay.setup.seed, &replay.setup.ground);
        rivals.retain(|(_, record)| (record.rules, record.terrain) == (replay.rules, replay.terrain));
        rivals
    }

    fn records(&mut self, seed: Seed, venue: &GroundSpec) -> Vec<(String, Replay)> {
        let ground = ground(seed, venue);
        let names = self.names(Row::Records).into_iter().filter(|name| name.contains(&ground));
        names.filter_map(|name| self.replay(&name).map(|record| (name, record))).collect()
    }
}
