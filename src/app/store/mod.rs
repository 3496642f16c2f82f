//! What a player keeps: settings, records, replays, looks, coins and courses.
//!
//! But for the settings and the courses, each thing is a file of its own that one game writes and no other changes. So
//! two windows never overwrite each other, and an import only adds.

pub mod archive;
pub mod courses;
pub mod settings;
pub mod shelf;
#[cfg(all(test, target_os = "linux"))]
mod tests;
pub mod wallet;

use crate::platform::files;
use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;

/// What cannot be read, or is replaced by an import, is moved to a name that begins so.
const ASIDE: &str = "aside-";

/// Reads JSON whose format is at most `version`. A later one may have any shape, so that is checked first.
fn parse_json<T: DeserializeOwned>(text: &str, version: u64) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        #[serde(default)]
        version: u64,
    }
    ensure!(serde_json::from_str::<Versioned>(text)?.version <= version, "it is from a newer Powderline");
    Ok(serde_json::from_str(text)?)
}

/// Copies bytes that must not be lost, and says where to.
fn set_aside(name: &str, bytes: &[u8]) -> Result<String> {
    files::save(&name_aside(name, bytes), bytes)
}

fn name_aside(name: &str, bytes: &[u8]) -> String {
    format!("{ASIDE}{:08x}-{name}", xxhash_rust::xxh64::xxh64(bytes, 0) as u32)
}

/// The name that a file had before it was set aside, if it was.
fn name_before(name: &str) -> Option<&str> {
    Some(name.strip_prefix(ASIDE)?.split_once('-')?.1)
}

/// The thing stored under `name`. If it cannot be read it is set aside, and `troubles` says so.
fn read<T>(name: &str, parse: impl Fn(&[u8]) -> Result<T>, troubles: &mut Vec<String>) -> Option<T> {
    let bytes = files::load(name).map_err(|error| troubles.push(format!("Skipped a file: {error:#}."))).ok()??;
    let error = match parse(&bytes) {
        Ok(thing) => return Some(thing),
        Err(error) => error,
    };
    let moved = set_aside(name, &bytes).and_then(|place| files::remove(name).map(|()| place));
    let place = moved.map_or("It is left as it is".into(), |place| format!("It is set aside in {place}"));
    troubles.push(format!("A stored file could not be read: {error}. {place}."));
    None
}
