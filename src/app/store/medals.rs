//! The medals that have been earned. They are stored apart from records, so they outlast any change of rules.

use super::files::{Files, parse_versioned};
use crate::medals::Medal;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub(super) const PREFIX: &str = "medal-";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct MedalFormat1 {
    version: u64,
    medal: String,
}

/// The best medal that is stored for a ground.
pub fn best(files: &Files, record_id: u64) -> Option<Medal> {
    Medal::ALL.into_iter().find_map(|medal| files.read_text(&file_name(record_id, medal), parse))
}

/// Stores a medal, unless one as good is stored. Says whether it was better.
pub fn keep(files: &Files, record_id: u64, medal: Medal) -> Result<bool> {
    if best(files, record_id).is_some_and(|held| held <= medal) {
        return Ok(false);
    }
    let stored = MedalFormat1 { version: VERSION, medal: medal.name().into() };
    files.storage.save(&file_name(record_id, medal), &serde_json::to_vec(&stored)?)?;
    Ok(true)
}

pub(super) fn parse(text: &str) -> Result<Medal> {
    let stored: MedalFormat1 = parse_versioned(text, VERSION)?;
    Medal::ALL.into_iter().find(|medal| medal.name() == stored.medal).context("it names no medal")
}

fn file_name(record_id: u64, medal: Medal) -> String {
    format!("{PREFIX}{record_id:016x}-{}.json", medal.name())
}
