//! What a desktop stores, and files that come and go.

mod atomic;
mod folder;

use anyhow::{Context, Result, ensure};
use folder::Folder;
use powderline_ports::{OpenedFile, Storage};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use unicode_normalization::UnicodeNormalization;

static DROPPED: Mutex<Option<Result<PathBuf>>> = Mutex::new(None);

/// The game's folder among the player's settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileStorage;

impl Storage for FileStorage {
    fn load(&self, name: &str) -> Result<Option<Vec<u8>>> {
        game_folder()?.load(name)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<String> {
        Ok(game_folder()?.save(name, bytes)?.display().to_string())
    }

    fn save_all(&self, files: &[(&str, &[u8])]) -> Result<()> {
        game_folder()?.save_all(files)
    }

    fn remove(&self, name: &str) -> Result<()> {
        game_folder()?.remove(name)
    }

    fn list(&self) -> Result<Vec<String>> {
        game_folder()?.list()
    }

    /// An editor may have added a byte-order mark, or saved the text as UTF-16.
    fn decode(&self, bytes: &[u8]) -> String {
        encoding_rs::UTF_8.decode(bytes).0.into()
    }
}

fn game_folder() -> Result<Folder> {
    let settings = dirs::config_dir().context("this system has no folder for settings")?;
    Ok(Folder(settings.join("powderline")))
}

/// Gives the player a file to keep, and says where it is. It replaces nothing that is there.
pub fn hand_over(name: &str, bytes: &[u8]) -> Result<String> {
    let folder = dirs::download_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir);
    let folder = folder.context("this system has no folder for downloads")?;
    let mut path = folder.join(name);
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}{extension}"));
    }
    write(&path, bytes)?;
    Ok(path.display().to_string())
}

/// A desktop has no file picker: a file is dropped on the window, or its path is typed.
pub fn pick() {}

/// A file that has been dropped on the window, [`read`] up to `limit`.
pub fn take_opened(limit: usize) -> Option<Result<OpenedFile>> {
    let path = DROPPED.lock().ok()?.take()?;
    Some(path.and_then(|path| read(&path, limit)))
}

/// Keeps the path of a dropped file for [`take_opened`]. There is none for a link, or for what miniquad cannot read.
pub(crate) fn keep_dropped(path: Option<PathBuf>) {
    if let Ok(mut dropped) = DROPPED.lock() {
        *dropped = Some(path.context("what was dropped is not a file that can be read"));
    }
}

/// What a typed or pasted line stands for: a link, or else the path of a file.
pub fn resolve(typed: &str, limit: usize) -> Result<OpenedFile> {
    // File managers put quotes round a path that they copy.
    let unquoted = typed.trim().trim_matches(['"', '\'']);
    let path = Path::new(if Path::new(typed).exists() { typed } else { unquoted });
    if typed.contains(['#', '?']) && !path.exists() {
        return Ok(OpenedFile::typed(typed));
    }
    read(path, limit)
}

/// Reads one byte more than `limit` at most, so that whoever takes the file can refuse it quickly.
pub fn read(path: &Path, limit: usize) -> Result<OpenedFile> {
    // Windows would say only that access is denied.
    ensure!(!path.is_dir(), "could not read {}: it is a folder", path.display());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("could not read {}", path.display()))?;
    Ok(opened(bytes))
}

/// Writes a file so that, whenever the game or the power fails, it is either as it was or whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    atomic::write(path, bytes).with_context(|| format!("could not write {}", path.display()))
}

fn opened(bytes: Vec<u8>) -> OpenedFile {
    let text = FileStorage.decode(&bytes);
    // An accent may have been saved as a character of its own.
    let text = if text.is_ascii() { text } else { text.nfc().collect() };
    OpenedFile { bytes, text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_not_unicode_comes_through_marked_and_utf_16_is_read() {
        assert_eq!(opened(b"Zo\xeb".to_vec()).text, "Zo\u{fffd}");
        assert_eq!(opened(b"\xff\xfeZ\0o\0\xeb\0".to_vec()).text, "Zoë");
    }
}
