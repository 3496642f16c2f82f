//! The run that came with a course's link. The course's medals are worked out from it, and it goes on with the link.

use super::files::Files;
use super::own_runs;
use super::replays::ReplayCategory;
use crate::scoring::{own_merit, table_id};
use anyhow::Result;
use powderline_sim::replay::Replay;

/// The author's run on the course whose table has this id, if there is one under this game's rules.
pub fn run(files: &Files, table_id: u64) -> Option<Replay> {
    let runs = ReplayCategory::Authors.on_ground(files, table_id).into_iter().map(|(_, run)| run);
    runs.filter(Replay::is_current).max_by_key(own_merit)
}

/// Stores a checked run as the author's, if the course has none or the same rider has bettered it. Says whether the
/// run is by the author at all: anybody can put a run of their own in a link.
pub fn offer(files: &Files, offered: &Replay, unix_time: u64) -> Result<bool> {
    let table_id = table_id(&offered.setup);
    if let Some(held) = run(files, table_id) {
        let are_own = own_runs::is_marked(files, &held) && own_runs::is_marked(files, offered);
        let is_author = are_own || held.setup.own().name == offered.setup.own().name;
        if !is_author || own_merit(offered) <= own_merit(&held) {
            return Ok(is_author);
        }
    }
    let earlier = ReplayCategory::Authors.on_ground(files, table_id);
    let bytes = offered.to_bytes();
    files.storage.save(&ReplayCategory::Authors.file_name(table_id, &bytes, unix_time), &bytes)?;
    for (name, _) in earlier {
        files.storage.remove(&name)?;
    }
    Ok(true)
}

/// For a course that is being forgotten.
pub fn forget(files: &Files, table_id: u64) -> Result<()> {
    for (name, _) in ReplayCategory::Authors.on_ground(files, table_id) {
        files.storage.remove(&name)?;
    }
    Ok(())
}
