//! Keeps the last whole version of each file in memory, and reads a file again only when it changes on disk.

use super::folder::{DiskSnapshot, WebFolder};
use super::integrity::{FileContents, hash_in_name};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tracing::warn;

/// A file that nobody has asked for in this time is dropped, or the assets of old releases would pile up.
const MAX_IDLE_TIME: Duration = Duration::from_secs(10 * 60);

/// The files of a web folder that have been asked for lately.
pub struct FileCache {
    folder: WebFolder,
    /// Held while a file is read, so that many requests for it cause one read.
    entries: Mutex<HashMap<String, Entry>>,
}

/// What there is to send under a name.
pub enum Lookup {
    Missing,
    Whole(Arc<FileContents>),
    /// What is on disk is not all of the file, or cannot yet be trusted to be.
    Incomplete {
        last_whole: Option<Arc<FileContents>>,
        being_written: bool,
    },
}

struct Entry {
    last_whole: Option<Arc<FileContents>>,
    last_read: Option<ReadOutcome>,
    used_at: Instant,
}

/// What was on disk when a file was read, and what was made of it.
struct ReadOutcome {
    snapshot: DiskSnapshot,
    settled: bool,
    whole: bool,
}

impl FileCache {
    pub fn new(folder: WebFolder) -> Self {
        Self { folder, entries: Mutex::default() }
    }

    pub fn folder(&self) -> &WebFolder {
        &self.folder
    }

    /// This blocks on the disk.
    pub fn look_up(&self, name: &str) -> io::Result<Lookup> {
        let mut entries = self.entries.lock();
        entries.retain(|entry_name, entry| entry_name == name || entry.used_at.elapsed() < MAX_IDLE_TIME);
        let Some(snapshot) = self.folder.snapshot(name) else { return Ok(Lookup::Missing) };
        let entry = entries.entry(name.to_owned()).or_insert_with(Entry::new);
        entry.used_at = Instant::now();

        if entry.needs_reading(name, &snapshot) {
            match self.read_into(entry, name, snapshot) {
                Ok(()) => {}
                // Some tools remove a file just before they write its replacement.
                Err(error) if error.kind() == ErrorKind::NotFound => entry.last_read = None,
                Err(error) => return Err(error),
            }
        }
        Ok(entry.lookup(name))
    }

    fn read_into(&self, entry: &mut Entry, name: &str, snapshot: DiskSnapshot) -> io::Result<()> {
        let settled_before = snapshot.has_settled();
        let contents = FileContents::read(&snapshot)?;
        let settled = settled_before && self.folder.snapshot(name).as_ref() == Some(&snapshot);
        let whole = contents.is_whole(name, &snapshot, settled);
        if whole {
            entry.last_whole = Some(Arc::new(contents));
        } else if settled && hash_in_name(name).is_some() {
            warn!("{name} does not match the hash in its name: copy it again");
        } else if settled {
            warn!("{name} matches none of its compressed copies: copy it again, or delete them if you edited it");
        }
        entry.last_read = Some(ReadOutcome { snapshot, settled, whole });
        Ok(())
    }
}

impl Entry {
    fn new() -> Self {
        Self { last_whole: None, last_read: None, used_at: Instant::now() }
    }

    fn needs_reading(&self, name: &str, snapshot: &DiskSnapshot) -> bool {
        let has_every_copy = self.last_whole.as_ref().is_some_and(|file| file.brotli.is_some() && file.gzip.is_some());
        if has_every_copy && hash_in_name(name).is_some() {
            return false;
        }
        let Some(last_read) = &self.last_read else { return true };
        let has_settled_since = !last_read.settled && snapshot.has_settled();
        last_read.snapshot != *snapshot || (!last_read.whole && has_settled_since)
    }

    fn lookup(&self, name: &str) -> Lookup {
        // A name with a hash has only one content, so an earlier reading of it is as good as a new one.
        let is_current = hash_in_name(name).is_some() || self.last_read.as_ref().is_some_and(|read| read.whole);
        match self.last_whole.clone() {
            Some(file) if is_current => Lookup::Whole(file),
            last_whole => {
                let being_written = self.last_read.as_ref().is_none_or(|read| !read.settled);
                Lookup::Incomplete { last_whole, being_written }
            }
        }
    }
}
