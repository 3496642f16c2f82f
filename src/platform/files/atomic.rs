//! Writing files whole or not at all: each is written as a draft, and renamed once it is on the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The name of a draft, or of a folder of them, begins so.
pub const DRAFT_PREFIX: &str = ".powderline-draft-";

/// Writes one file.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would put a file in the place of a pipe or a device.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = follow_links(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    sync_names(folder)
}

/// Writes every one of `files`, which are in `folder`, or leaves them all as they were.
pub fn write_all(folder: &Path, files: &[(PathBuf, &[u8])]) -> io::Result<()> {
    let staging = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(folder)?;
    let mut drafts = Vec::new();
    for (index, (path, bytes)) in files.iter().enumerate() {
        drafts.push(Draft::write(staging.path().join(index.to_string()), path, bytes)?);
    }
    sync_contents(&drafts)?;
    for (index, draft) in drafts.iter().enumerate() {
        if let Err(error) = fs::rename(&draft.path, &draft.target) {
            drafts[..index].iter().for_each(Draft::undo);
            return Err(error);
        }
    }
    sync_names(folder)
}

/// One of a batch of files, written but not yet in its place.
struct Draft {
    path: PathBuf,
    target: PathBuf,
    /// A copy of the file that it will replace, if there is one.
    backup: Option<PathBuf>,
}

impl Draft {
    fn write(path: PathBuf, target: &Path, bytes: &[u8]) -> io::Result<Self> {
        fs::write(&path, bytes)?;
        if !target.is_file() {
            return Ok(Self { path, target: target.into(), backup: None });
        }
        let backup = path.with_extension("old");
        fs::copy(target, &backup)?;
        Ok(Self { path, target: follow_links(target)?, backup: Some(backup) })
    }

    /// Puts back what was there before. It needs no room on the disk, and nothing more can be done if it fails.
    fn undo(&self) {
        let _ = match &self.backup {
            Some(backup) => fs::rename(backup, &self.target),
            None => fs::remove_file(&self.target),
        };
    }
}

/// A rename onto a symbolic link would replace the link, and not the file.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Waits for the disk once, however many drafts there are.
#[cfg(target_os = "linux")]
fn sync_contents(drafts: &[Draft]) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    let Some(first) = drafts.first() else { return Ok(()) };
    let file = File::open(&first.path)?;
    // SAFETY: the descriptor is open for as long as `file` lives.
    if unsafe { libc::syncfs(file.as_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Other systems cannot be asked to sync a whole file system and wait for it.
#[cfg(not(target_os = "linux"))]
fn sync_contents(drafts: &[Draft]) -> io::Result<()> {
    drafts.iter().try_for_each(|draft| File::options().write(true).open(&draft.path)?.sync_all())
}

/// A new name must be on the disk before the file that it outdates is removed.
fn sync_names(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
