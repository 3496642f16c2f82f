//! A flat folder of named files.

use super::atomic::{self, DRAFT_PREFIX};
use anyhow::{Context, Result, ensure};
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A draft this old was left by a game that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The folder is made when something is first saved in it.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn load(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path_of(name)?;
        unless_missing(fs::read(&path)).with_context(|| format!("could not read {}", path.display()))
    }

    pub fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path_of(name)?;
        self.create()?;
        super::write(&path, bytes)?;
        Ok(path)
    }

    pub fn save_all(&self, files: &[(&str, &[u8])]) -> Result<()> {
        let mut by_path = Vec::new();
        for &(name, bytes) in files {
            by_path.push((self.path_of(name)?, bytes));
        }
        self.create()?;
        atomic::write_all(&self.0, &by_path).with_context(|| format!("could not write to {}", self.0.display()))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path_of(name)?;
        unless_missing(fs::remove_file(&path)).with_context(|| format!("could not remove {}", path.display()))?;
        Ok(())
    }

    /// Every name but those of drafts, with U+FFFD for what is not Unicode. Abandoned drafts are cleared away.
    pub fn list(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.entries()? {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(DRAFT_PREFIX) {
                // A draft that cannot be removed does no harm, and is tried again next time.
                let _ = remove_if_abandoned(&entry);
            } else {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.0).with_context(|| format!("could not make {}", self.0.display()))
    }

    fn entries(&self) -> Result<Vec<DirEntry>> {
        let entries = self.0.read_dir().and_then(Iterator::collect);
        let entries = unless_missing(entries).with_context(|| format!("could not read {}", self.0.display()))?;
        Ok(entries.unwrap_or_default())
    }

    /// The file that [`Self::list`] calls `name`.
    fn path_of(&self, name: &str) -> Result<PathBuf> {
        ensure!(Path::new(name).file_name() == Some(name.as_ref()), "{name:?} is not the name of a file");
        if name.contains(char::REPLACEMENT_CHARACTER)
            && let Some(entry) = self.entries()?.iter().find(|entry| entry.file_name().to_string_lossy() == name)
        {
            return Ok(entry.path());
        }
        Ok(self.0.join(name))
    }
}

fn remove_if_abandoned(draft: &DirEntry) -> io::Result<()> {
    let metadata = draft.metadata()?;
    if metadata.modified()?.elapsed().unwrap_or_default() < ABANDONED_AFTER {
        return Ok(());
    }
    if metadata.is_dir() { fs::remove_dir_all(draft.path()) } else { fs::remove_file(draft.path()) }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every name on the disk, those of drafts too, with its text.
    fn contents(folder: &Folder) -> Vec<String> {
        let describe = |entry: &DirEntry| {
            format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap_or_default())
        };
        let mut contents: Vec<String> = folder.entries().unwrap().iter().map(describe).collect();
        contents.sort();
        contents
    }

    #[test]
    fn a_batch_adds_and_replaces_and_leaves_no_draft() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder(scratch.path().join("new"));
        folder.save_all(&[("a", b"old")]).unwrap();
        folder.save_all(&[("a", b"new"), ("b", b"added")]).unwrap();
        assert_eq!(contents(&folder), ["a=new", "b=added"]);
    }

    #[test]
    fn a_batch_whose_last_file_fails_changes_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder(scratch.path().into());
        folder.save("a", b"old").unwrap();
        fs::create_dir(folder.0.join("folder")).unwrap();
        for last in ["folder", &"long".repeat(100), "../outside"] {
            assert!(folder.save_all(&[("a", b"new"), ("b", b"added"), (last, b"refused")]).is_err(), "{last}");
            assert_eq!(contents(&folder), ["a=old", "folder="], "{last}");
        }
    }

    #[test]
    fn ten_thousand_files_are_saved_in_one_batch() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder(scratch.path().into());
        let names: Vec<String> = (0..10_000).map(|number| format!("record-{number}")).collect();
        let bytes = [7; 8000];
        let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &bytes[..])).collect();
        let began = std::time::Instant::now();
        folder.save_all(&files).unwrap();
        println!("saved in {:?}", began.elapsed());
        assert_eq!(folder.list().unwrap().len(), names.len());
        assert_eq!(folder.load("record-9999").unwrap().unwrap(), bytes);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_with_spaces_or_that_is_not_unicode_is_listed_and_loads() {
        use std::os::unix::ffi::OsStrExt;
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder(scratch.path().into());
        for name in [&b"my course.json"[..], b"Zo\xeb.json"] {
            fs::write(folder.0.join(std::ffi::OsStr::from_bytes(name)), "kept").unwrap();
        }
        let names = folder.list().unwrap();
        assert_eq!(names.len(), 2);
        for name in names {
            assert_eq!(folder.load(&name).unwrap().unwrap(), b"kept");
        }
    }
}
