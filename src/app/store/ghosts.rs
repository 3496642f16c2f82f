//! The rows of each ground's table: one rider's ghost from each checked run that has been opened or raced online.
//!
//! A row is stored as a replay of that rider alone, with their poses and no inputs. It was checked when it came, and
//! a whole race of sixteen would take the room of sixteen rows for each of them.

use super::files::Files;
use super::own_runs;
use super::replays::{self, ReplayCategory};
use crate::scoring::{own_merit, table_id};
use anyhow::Result;
use powderline_sim::replay::{InputLog, Replay};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Button, RaceSetup, SharedSort};
use std::cmp::Reverse;

/// The most rows that one ground keeps.
pub const MAX_ROWS: usize = 30;
/// The most bytes that all rows take together, so that they leave a browser's storage to the player's own records.
const MAX_BYTES: usize = 1_200_000;
/// A longer ghost, which is one of about an hour, would push out too many others.
const MAX_ROW_BYTES: usize = MAX_BYTES / 4;

/// A ground that has rows.
pub struct TabledGround {
    id: Option<u64>,
    /// Names its newest row.
    pub newest: String,
    pub row_count: usize,
}

/// The rows of the table with this id, each with its name, the best first. On a tie the earlier stands first.
pub fn on_ground(files: &Files, table_id: u64) -> Vec<(String, Replay)> {
    let mut rows = ReplayCategory::Ghosts.on_ground(files, table_id);
    rows.reverse();
    rows.order_by_key(|(_, row)| Reverse(own_merit(row)));
    rows
}

/// Every ground that has rows, the one with the newest first.
pub fn grounds(files: &Files) -> Vec<TabledGround> {
    let mut grounds: Vec<TabledGround> = Vec::new();
    for name in ReplayCategory::Ghosts.names(files) {
        let id = replays::record_id_in(&name);
        match grounds.iter_mut().find(|ground| ground.id == id) {
            Some(ground) => ground.row_count += 1,
            None => grounds.push(TabledGround { id, newest: name, row_count: 1 }),
        }
    }
    grounds
}

/// Adds a row for each person who has a time or a score in `race`, which has been checked. `is_own` says that its
/// own seat was the player's.
pub fn add(files: &Files, race: &Replay, is_own: bool, unix_time: u64) -> Result<()> {
    let table_id = table_id(&race.setup);
    let held = on_ground(files, table_id);
    for seat in 0..race.poses.len() {
        let Some(row) = row_of(race, seat) else { continue };
        let bytes = row.to_bytes();
        if bytes.len() > MAX_ROW_BYTES || held.iter().any(|(_, other)| is_same_run(other, &row)) {
            continue;
        }
        if is_own && seat == usize::from(race.setup.seat) {
            own_runs::mark(files, &row)?;
        }
        files.storage.save(&ReplayCategory::Ghosts.file_name(table_id, &bytes, unix_time), &bytes)?;
    }
    trim_ground(files, table_id)?;
    trim_all(files)
}

/// Whether two lone runs or rows are one. Two friends who press the same keys have two.
pub fn is_same_run(one: &Replay, other: &Replay) -> bool {
    one.hash == other.hash && one.setup.own().name == other.setup.own().name
}

fn row_of(race: &Replay, seat: usize) -> Option<Replay> {
    let rider = &race.setup.riders[seat];
    let result = &race.results[seat];
    // A bot rides on for a player who has left, and that is nobody's time.
    let last_tick = result.ending.map_or(race.inputs.ticks(), |(_, time)| COUNTDOWN_TICKS + whole_ticks(time));
    let had_left = race.inputs.at(last_tick.saturating_sub(1))[seat].holds(Button::Absent);
    let row = Replay {
        setup: RaceSetup { riders: vec![rider.clone()], seat: 0, ..race.setup.clone() },
        results: vec![result.clone()],
        // The riders of one race are told apart, and a lone run keeps its own hash.
        hash: race.hash.wrapping_add(seat as u64),
        inputs: InputLog::default(),
        poses: vec![race.poses[seat].clone()],
        ..*race
    };
    let is_person = rider.human || seat == usize::from(race.setup.seat);
    (is_person && !had_left && own_merit(&row).is_some()).then_some(row)
}

fn whole_ticks(milliseconds: u32) -> u32 {
    (u64::from(milliseconds) * TICK_RATE as u64 / 1000) as u32
}

/// A full table lets go of the slowest rows, and first of those whose rider has a better one.
fn trim_ground(files: &Files, table_id: u64) -> Result<()> {
    let mut rows = on_ground(files, table_id);
    while rows.len() > MAX_ROWS {
        let rider = |index: usize| &rows[index].1.setup.own().name;
        let outdone = (0..rows.len()).rfind(|&index| (0..index).any(|better| rider(better) == rider(index)));
        let (name, _) = rows.remove(outdone.unwrap_or(rows.len() - 1));
        files.storage.remove(&name)?;
    }
    Ok(())
}

/// Past [`MAX_BYTES`], the oldest rows go.
fn trim_all(files: &Files) -> Result<()> {
    let mut bytes = 0;
    for name in ReplayCategory::Ghosts.names(files) {
        bytes += files.storage.load(&name)?.map_or(0, |row| row.len());
        if bytes > MAX_BYTES {
            files.storage.remove(&name)?;
        }
    }
    Ok(())
}
