//! The tour's goals that have been met. Each is a file of its own, so two windows and an import can only add to them.

use super::files::{Files, check_version};
use crate::tour::{Progress, STOPS};
use anyhow::Result;

pub(super) const PREFIX: &str = "star-";
const VERSION: u64 = 1;
/// Format 1 holds only its version. The file's name says the rest.
const FORMAT_1: &str = r#"{"version":1}"#;

#[derive(Default)]
pub struct Stars {
    progress: Progress,
}

impl Stars {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Takes in what other windows, or an import, have added.
    pub fn recount(&mut self, files: &Files) {
        let names = files.names(PREFIX);
        for (stop, goals) in self.progress.held.iter_mut().enumerate() {
            for (goal, is_held) in goals.iter_mut().enumerate() {
                let name = file_name(stop, goal);
                *is_held = *is_held || (names.contains(&name) && files.read_text(&name, parse).is_some());
            }
        }
    }

    /// Adds a star. If it cannot be stored, it lasts until the game is closed.
    pub fn award(&mut self, files: &Files, stop: usize, goal: usize) -> Result<()> {
        self.progress.held[stop][goal] = true;
        files.storage.save(&file_name(stop, goal), FORMAT_1.as_bytes()).map(drop)
    }
}

pub(super) fn parse(text: &str) -> Result<()> {
    check_version(text, VERSION)
}

fn file_name(stop: usize, goal: usize) -> String {
    format!("{PREFIX}{}-{}.json", STOPS[stop].id, goal + 1)
}
