//! All that is stored as one file, to be carried to another browser or computer.

use super::file_kind::ParsedFile;
use super::files::{Files, name_aside, parse_versioned, short_hash};
use crate::text::{counted, printable};
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u64 = 1;
/// The longest name that an export holds.
const MAX_NAME_BYTES: usize = 120;
/// This many of the files that an export has left out are named.
const NAMED_STRANGERS: usize = 3;

/// This type is frozen.
#[derive(Serialize, Deserialize)]
struct ExportFormat1 {
    version: u64,
    /// Each stored file, in base64.
    powderline_files: BTreeMap<String, String>,
}

/// An export that has been read. Each of its files has a name of ours, and is what that name says.
#[derive(Debug)]
pub struct Export {
    pub(super) files: Vec<ExportedFile>,
}

#[derive(Debug)]
pub(super) struct ExportedFile {
    pub name: String,
    pub bytes: Vec<u8>,
    pub kind: ParsedFile,
}

/// An export that has just been made.
pub struct NewExport {
    pub bytes: Vec<u8>,
    file_count: usize,
    /// The names in the game's folder that are not the game's.
    strangers: Vec<String>,
}

/// Exports all that is stored. A file that is damaged goes along, as one that is set aside.
pub fn export(files: &Files) -> Result<NewExport> {
    let decode = |bytes: &[u8]| files.storage.decode(bytes);
    let mut powderline_files = BTreeMap::new();
    let mut strangers = Vec::new();
    for name in files.storage.list()?.into_iter().filter(|name| !name.starts_with(super::visits::PREFIX)) {
        if ParsedFile::read(&name, &[], &decode).is_none() {
            strangers.push(name);
            continue;
        }
        let Some(bytes) = files.storage.load(&name)? else { continue };
        let is_readable = matches!(ParsedFile::read(&name, &bytes, &decode), Some(Ok(_)));
        let name = if is_readable { name } else { name_aside(&name, &bytes) };
        powderline_files.insert(portable_name(&name), BASE64_STANDARD.encode(bytes));
    }
    let file_count = powderline_files.len();
    let bytes = serde_json::to_vec_pretty(&ExportFormat1 { version: VERSION, powderline_files })?;
    ensure!(bytes.len() <= Export::MAX_BYTES, "an export has at most {} MB: delete some replays", Export::MAX_MB);
    Ok(NewExport { bytes, file_count, strangers })
}

impl NewExport {
    /// What to tell the player, but for where the export now is.
    pub fn summary(&self) -> String {
        let exported = format!("Exported {}", counted(self.file_count, "file"));
        if self.strangers.is_empty() {
            return exported;
        }
        let named = printable(&self.strangers[..self.strangers.len().min(NAMED_STRANGERS)].join(", "));
        format!("{exported}, leaving out {} that Powderline did not make ({named}),", self.strangers.len())
    }
}

impl Export {
    const MAX_MB: usize = 200;
    /// The largest export. Ten thousand records are about half of this.
    pub const MAX_BYTES: usize = Self::MAX_MB * 1_000_000;

    /// Whether `text` is meant as an export, whole or not.
    pub(crate) fn is_meant_by(text: &str) -> bool {
        text.contains("\"powderline_files\"")
    }

    /// Reads an export and every file in it. `decode` turns a stored file's bytes into text.
    pub fn parse(text: &str, decode: &dyn Fn(&[u8]) -> String) -> Result<Self> {
        ensure!(text.len() <= Self::MAX_BYTES, "it is too large: an export has at most {} MB", Self::MAX_MB);
        ensure!(Self::is_meant_by(text), "it is not a Powderline export");
        let mut files = Vec::new();
        for (name, code) in parse_versioned::<ExportFormat1>(text, VERSION)?.powderline_files {
            let bytes = BASE64_STANDARD.decode(code).with_context(|| format!("{name:?} in it is damaged"))?;
            let kind = ParsedFile::read(&name, &bytes, decode).filter(|_| is_portable(&name));
            let kind = kind.with_context(|| format!("{name:?} in it is not a file of Powderline's"))?;
            let kind = kind.with_context(|| format!("{name} in it cannot be read"))?;
            files.push(ExportedFile { name, bytes, kind });
        }
        Ok(Self { files })
    }
}

fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '.')
}

fn is_portable(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && name.chars().all(is_plain)
}

/// A name that every system can store. A player may have renamed or copied a file by hand, and a hash of the
/// name that they gave it keeps two such files apart.
pub(super) fn portable_name(name: &str) -> String {
    if is_portable(name) {
        return name.into();
    }
    let plain = |text: &str, most: usize| -> String {
        text.chars().take(most).map(|character| if is_plain(character) { character } else { '-' }).collect()
    };
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let ending = format!("-{:08x}.{}", short_hash(name.as_bytes()), plain(extension, "powder".len()));
    plain(stem, MAX_NAME_BYTES - ending.len()) + &ending
}
