//! Reads stored files, and sets aside those that cannot be read rather than lose them.

use crate::text::printable;
use anyhow::{Result, ensure};
use powderline_ports::Storage;
use powderline_sim::SharedSort;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use xxhash_rust::xxh64::xxh64;

/// What cannot be read, or is replaced by an import, is moved to a name that begins so.
const ASIDE_PREFIX: &str = "aside-";

/// The player's storage, and what has gone wrong with it.
pub struct Files {
    pub storage: Box<dyn Storage>,
    /// Sentences that the player has still to be told.
    troubles: RefCell<Vec<String>>,
}

impl Files {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, troubles: RefCell::default() }
    }

    /// What has gone wrong since the last call, as sentences for the player.
    pub fn take_troubles(&self) -> Vec<String> {
        self.troubles.take()
    }

    pub(crate) fn report(&self, trouble: &str) {
        self.troubles.borrow_mut().push(printable(trouble));
    }

    /// The stored names that begin with `prefix`, in order. Where nothing can be stored, there are none.
    pub(crate) fn names(&self, prefix: &str) -> Vec<String> {
        let mut names = self.storage.list().unwrap_or_default();
        names.retain(|name| name.starts_with(prefix));
        names.order_by(Ord::cmp);
        names
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        self.storage.load(name).is_ok_and(|bytes| bytes.is_some())
    }

    /// The thing stored under `name`. If it cannot be read it is set aside, and the player is told.
    pub(crate) fn read<T>(&self, name: &str, parse: impl FnOnce(&[u8]) -> Result<T>) -> Option<T> {
        let bytes = self.storage.load(name).unwrap_or_else(|error| {
            self.report(&format!("Skipped a file: {error:#}."));
            None
        })?;
        let error = match parse(&bytes) {
            Ok(thing) => return Some(thing),
            Err(error) => error,
        };
        let moved = self.copy_aside(name, &bytes).and_then(|place| self.storage.remove(name).map(|()| place));
        let fate = moved.map_or("It is left as it is".into(), |place| format!("It is set aside in {place}"));
        self.report(&format!("A stored file could not be read: {error}. {fate}."));
        None
    }

    /// As [`read`](Self::read), for a file of text.
    pub(crate) fn read_text<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        self.read(name, |bytes| parse(&self.storage.decode(bytes)))
    }

    /// Copies bytes that must not be lost, and says where to.
    pub(crate) fn copy_aside(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.storage.save(&name_aside(name, bytes), bytes)
    }
}

/// The name under which a file is set aside.
pub(super) fn name_aside(name: &str, bytes: &[u8]) -> String {
    format!("{ASIDE_PREFIX}{:08x}-{name}", short_hash(bytes))
}

/// The name that a file had before it was set aside, if it was.
pub(super) fn name_before_aside(name: &str) -> Option<&str> {
    Some(name.strip_prefix(ASIDE_PREFIX)?.split_once('-')?.1)
}

pub(super) fn short_hash(bytes: &[u8]) -> u32 {
    xxh64(bytes, 0) as u32
}

/// Reads JSON whose format is at most `version`. A later one may have any shape, so that is checked first.
pub(super) fn parse_versioned<T: DeserializeOwned>(text: &str, version: u64) -> Result<T> {
    check_version(text, version)?;
    Ok(serde_json::from_str(text)?)
}

/// Fails unless `text` is JSON whose format is at most `version`.
pub(super) fn check_version(text: &str, version: u64) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        version: u64,
    }
    ensure!(serde_json::from_str::<Versioned>(text)?.version <= version, "it is from a newer Powderline");
    Ok(())
}
