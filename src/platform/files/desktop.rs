//! What a desktop stores, and files that come and go.

use super::OpenedFile;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// A file is written under a name that begins so, and renamed when it is whole.
const DRAFT: &str = ".powderline-draft-";
/// A draft this old was left by a game that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

fn folder() -> Result<PathBuf> {
    Ok(dirs::config_dir().context("this system has no folder for settings")?.join("powderline"))
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// What is stored under `name`, if anything is.
pub fn load(name: &str) -> Result<Option<Vec<u8>>> {
    let path = folder()?.join(name);
    unless_missing(std::fs::read(&path)).with_context(|| format!("could not read {}", path.display()))
}

/// Stores `bytes` whole or not at all, and says where.
pub fn save(name: &str, bytes: &[u8]) -> Result<String> {
    let folder = folder()?;
    std::fs::create_dir_all(&folder).with_context(|| format!("could not make {}", folder.display()))?;
    write(&folder.join(name), bytes).map(|()| folder.join(name).display().to_string())
}

pub fn remove(name: &str) -> Result<()> {
    let path = folder()?.join(name);
    unless_missing(std::fs::remove_file(&path))
        .map(drop)
        .with_context(|| format!("could not remove {}", path.display()))
}

/// The name of all that is stored. Abandoned drafts are cleared away.
pub fn list() -> Result<Vec<String>> {
    let folder = folder()?;
    let entries = unless_missing(folder.read_dir()).with_context(|| format!("could not read {}", folder.display()))?;
    let name = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        if name.starts_with(DRAFT) && entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > ABANDONED {
            std::fs::remove_file(entry.path()).ok()?;
        }
        (!name.starts_with(DRAFT)).then_some(name)
    };
    Ok(entries.into_iter().flatten().flatten().filter_map(name).collect())
}

/// Stored bytes as text. An editor may have added a byte-order mark, or saved them as UTF-16.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// Gives the player a file to keep, and says where it is. It replaces nothing that is there.
pub fn hand_over(name: &str, bytes: &[u8]) -> Result<String> {
    let folder = dirs::download_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir);
    let folder = folder.context("this system has no folder for downloads")?;
    let numbered = (2..).map(|number| name.replacen('.', &format!("-{number}."), 1));
    let mut paths = std::iter::once(name.into()).chain(numbered).map(|name: String| folder.join(name));
    let path = paths.find(|path| !path.exists()).expect("the numbers never end");
    write(&path, bytes).map(|()| path.display().to_string())
}

/// A desktop has no file picker: a file is dropped on the window, or its path is typed.
pub fn pick() {}

/// A file that has been dropped on the window.
pub fn take_given() -> Option<OpenedFile> {
    macroquad::input::get_dropped_files().into_iter().find_map(|file| file.bytes).map(given)
}

/// What a typed or pasted line stands for: a link, or else the path of a file.
pub fn resolve(typed: &str, limit: usize) -> Result<OpenedFile> {
    // File managers put quotes round a path that they copy.
    let path = Path::new(if Path::new(typed).exists() { typed } else { typed.trim().trim_matches(['"', '\'']) });
    if typed.contains(['#', '?']) && !path.exists() {
        return Ok(OpenedFile { bytes: Vec::new(), text: typed.into() });
    }
    read(path, limit)
}

/// One byte more than `limit` is read at most, so whoever takes the file can refuse it quickly.
pub fn read(path: &Path, limit: usize) -> Result<OpenedFile> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("could not read {}", path.display())).map(|_| given(bytes))
}

fn given(bytes: Vec<u8>) -> OpenedFile {
    let text = decode(&bytes);
    // An accent may have been saved as a character of its own.
    OpenedFile { text: if text.is_ascii() { text } else { text.nfc().collect() }, bytes }
}

/// Writes a file so that, whenever the game or the power fails, it is either as it was or whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A rename would put a file in the place of a link, a pipe or a device.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        // The new name must be on the disk before the file that it outdates is removed.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    write().with_context(|| format!("could not write {}", path.display()))
}
