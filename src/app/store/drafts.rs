//! The courses that a player is making. Each is stored as its course file, whatever rules it still breaks.

use super::files::{Files, short_hash};
use super::replays;
use anyhow::Result;
use powderline_sim::course::CourseDraft;
use powderline_sim::replay::Replay;

pub(super) const PREFIX: &str = "draft-";
/// The author's best finish of a draft is stored under this, and the rest of the draft's name.
pub(super) const FINISH_PREFIX: &str = "finish-";

/// Where one draft is stored.
#[derive(Clone)]
pub struct DraftFile {
    name: String,
    /// What this game last read there or wrote.
    bytes: Option<Vec<u8>>,
}

impl DraftFile {
    /// A place for a new draft. Nothing is stored until it is first saved.
    pub fn new(unix_time: u64, random: u64) -> Self {
        Self { name: format!("{PREFIX}{unix_time:010x}{:08x}.json", random as u32), bytes: None }
    }

    /// Every draft, the last to be begun first.
    pub fn all(files: &Files) -> Vec<(Self, CourseDraft)> {
        let read = |name: String| {
            let parse_and_keep = |bytes: &[u8]| Ok((bytes.to_vec(), parse(&files.storage.decode(bytes))?));
            let (bytes, draft) = files.read(&name, parse_and_keep)?;
            Some((Self { name, bytes: Some(bytes) }, draft))
        };
        files.names(PREFIX).into_iter().rev().filter_map(read).collect()
    }

    /// Whether another window has changed it since, so that to save here would lose that work.
    pub fn is_changed_elsewhere(&self, files: &Files) -> bool {
        files.storage.load(&self.name).is_ok_and(|stored| stored.is_some() && stored != self.bytes)
    }

    pub fn save(&mut self, files: &Files, draft: &CourseDraft) -> Result<()> {
        let bytes = draft.to_json().into_bytes();
        files.storage.save(&self.name, &bytes)?;
        self.bytes = Some(bytes);
        Ok(())
    }

    /// The run that was last kept with it. The draft may have changed since.
    pub fn finish(&self, files: &Files) -> Option<Replay> {
        files.read(&self.finish_name(), replays::parse)
    }

    pub fn keep_finish(&self, files: &Files, run: &Replay) -> Result<()> {
        files.storage.save(&self.finish_name(), &run.to_bytes()).map(drop)
    }

    pub fn remove(&self, files: &Files) -> Result<()> {
        files.storage.remove(&self.finish_name())?;
        files.storage.remove(&self.name)
    }

    fn finish_name(&self) -> String {
        format!("{FINISH_PREFIX}{}.powder", self.name[PREFIX.len()..].trim_end_matches(".json"))
    }
}

pub(super) fn parse(text: &str) -> Result<CourseDraft> {
    Ok(CourseDraft::from_json(text)?)
}

/// The name for an imported draft whose own is taken by another.
pub(super) fn name_of_copy(bytes: &[u8]) -> String {
    DraftFile::new(0, short_hash(bytes).into()).name
}
