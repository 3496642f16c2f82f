//! The best run on each ground, under each set of rules.

use super::files::Files;
use super::replays::{self, ReplayCategory};
use crate::scoring::own_merit;
use anyhow::Result;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, SharedSort};
use std::collections::BTreeMap;

/// Records compete only with those that have the same key. So one under other rules is never replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RecordKey {
    pub record_id: u64,
    rules: u32,
    terrain: u32,
}

/// As much of a record as is needed to compare it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RecordSummary {
    pub key: RecordKey,
    pub merit: Option<i64>,
}

impl RecordSummary {
    pub fn of(replay: &Replay) -> Self {
        let key = RecordKey { record_id: replay.setup.record_id(), rules: replay.rules, terrain: replay.terrain };
        Self { key, merit: own_merit(replay) }
    }
}

/// Every record on a ground, whatever its rules. The one to show comes first: that under this game's rules if there
/// is one, and otherwise that under the latest others.
pub fn on_ground(files: &Files, record_id: u64) -> Vec<Replay> {
    let named = ReplayCategory::Records.on_ground(files, record_id);
    let mut records: Vec<Replay> = named.into_iter().map(|(_, record)| record).collect();
    records.order_by_key(|record| std::cmp::Reverse((record.is_current(), record.rules, own_merit(record))));
    records
}

/// Stores `replay` as the record if it is better than any that is stored, and says whether it was.
pub fn offer(files: &Files, replay: &Replay, unix_time: u64) -> Result<bool> {
    let offered = RecordSummary::of(replay);
    let mut rivals = ReplayCategory::Records.on_ground(files, offered.key.record_id);
    rivals.retain(|(_, record)| RecordSummary::of(record).key == offered.key);
    if offered.merit.is_none() || rivals.iter().any(|(_, record)| own_merit(record) >= offered.merit) {
        return Ok(false);
    }
    ReplayCategory::Records.add(files, replay, unix_time)?;
    for (beaten, _) in rivals {
        files.storage.remove(&beaten)?;
    }
    Ok(true)
}

/// Finds the best score on any seed. A record's file never changes, so each is read only once.
#[derive(Default)]
pub struct HighScore {
    /// By name: the record's ground and points, if it is scored in points and under this game's rules.
    scores: BTreeMap<String, Option<Score>>,
}

#[derive(Clone)]
struct Score {
    ground: GroundSpec,
    points: u32,
}

impl HighScore {
    pub fn find(&mut self, files: &Files, ground: &GroundSpec) -> Option<u32> {
        let read = |name: &String| {
            let record = replays::load(files, name)?;
            let score = Score { ground: record.setup.ground.clone(), points: record.own_result().score };
            (record.is_current() && record.setup.rules.avalanche).then_some(score)
        };
        let names = ReplayCategory::Records.names(files);
        let scores = names.into_iter().filter_map(|name| self.scores.entry(name).or_insert_with_key(read).clone());
        scores.filter(|score| score.ground == *ground).map(|score| score.points).max()
    }
}
