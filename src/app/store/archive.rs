//! All that is stored as one file, to be carried to another browser or computer.

use super::settings::{self, Settings};
use super::shelf::{self, Row, Shelf};
use super::{courses, name_before, parse_json, set_aside, wallet};
use crate::platform::files;
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The largest export. Ten thousand records are about half of this.
pub const MAX_BYTES: usize = 200_000_000;
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Export {
    version: u64,
    /// Each stored file, in base64.
    powderline_files: BTreeMap<String, String>,
}

/// The files of an export. Each has a name of ours, and has been read unless it was set aside.
#[derive(Clone, Debug)]
pub struct Archive(Vec<(String, Vec<u8>)>);

/// Reads a file as its name says that it should be. Gives `None` if the name is not one of ours.
fn examine(name: &str, bytes: &[u8]) -> Option<Result<()>> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-.".contains(&byte);
    Some(match name {
        _ if name.len() > 120 || !name.bytes().all(plain) => return None,
        settings::FILE => Settings::parse(bytes).map(drop),
        _ if name_before(name).is_some() => Ok(()),
        _ if Row::ALL.iter().any(|row| name.starts_with(row.prefix())) => shelf::parse_replay(bytes).map(drop),
        _ if shelf::is_look(name) => shelf::parse_look(bytes).map(drop),
        _ if courses::is_course(name) => courses::parse_course(bytes).map(drop),
        _ if wallet::is_coins(name) => wallet::parse_coins(bytes).map(drop),
        _ => return None,
    })
}

/// All that is stored, and how many files that is. One that is damaged goes along, as set aside.
pub fn export() -> Result<(Vec<u8>, usize)> {
    let mut powderline_files = BTreeMap::new();
    for name in files::list()? {
        let Some(bytes) = files::load(&name).or_else(|error| examine(&name, &[]).map_or(Ok(None), |_| Err(error)))?
        else {
            continue;
        };
        let Some(readable) = examine(&name, &bytes) else { continue };
        let name = if readable.is_ok() { name } else { super::name_aside(&name, &bytes) };
        powderline_files.insert(name, BASE64_STANDARD.encode(bytes));
    }
    let count = powderline_files.len();
    let bytes = serde_json::to_vec_pretty(&Export { version: VERSION, powderline_files })?;
    ensure!(bytes.len() <= MAX_BYTES, "an export has at most {} MB: delete some replays", MAX_BYTES / 1_000_000);
    Ok((bytes, count))
}

/// Puts back whatever was set aside by an older game, and can be read by this one.
pub fn restore_set_aside() -> Result<()> {
    let names = files::list()?;
    for (name, before) in names.iter().filter_map(|name| Some((name, name_before(name)?))) {
        let free = before != settings::FILE && files::load(before)?.is_none();
        let bytes = if free { files::load(name)? } else { None };
        if let Some(bytes) = bytes.filter(|bytes| matches!(examine(before, bytes), Some(Ok(())))) {
            files::save(before, &bytes)?;
            files::remove(name)?;
        }
    }
    Ok(())
}

impl Archive {
    /// Whether `text` is meant as an export, whole or not.
    pub fn is_meant_by(text: &str) -> bool {
        text.contains("\"powderline_files\"")
    }

    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_BYTES, "it is too large: an export has at most {} MB", MAX_BYTES / 1_000_000);
        ensure!(Self::is_meant_by(text), "it is not a Powderline export");
        let file = |(name, code): (String, String)| {
            let bytes = BASE64_STANDARD.decode(code).with_context(|| format!("{name:?} in it is damaged"))?;
            match examine(&name, &bytes) {
                Some(readable) => readable.with_context(|| format!("{name} in it cannot be read"))?,
                None => bail!("{name:?} in it is not a file of Powderline's"),
            }
            Ok((name, bytes))
        };
        parse_json::<Export>(text, VERSION)?.powderline_files.into_iter().map(file).collect::<Result<_>>().map(Self)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds its files to what is stored, and says how many were new. Where a file of the same name
    /// differs, the one that is replaced is set aside. A record that has been beaten is left out.
    pub fn import(&self) -> Result<usize> {
        let mut added = 0;
        for (name, bytes) in &self.0 {
            let (old, coins) = (files::load(name)?, |bytes: &[u8]| wallet::parse_coins(bytes).ok());
            match old {
                Some(old) if old == *bytes || (wallet::is_coins(name) && coins(&old) >= coins(bytes)) => continue,
                Some(old) if !wallet::is_coins(name) || coins(&old).is_none() => {
                    drop(set_aside(&format!("replaced-{name}"), &old)?)
                }
                None if name.starts_with(Row::Records.prefix())
                    && Shelf::default().has_beaten(&shelf::parse_replay(bytes)?) =>
                {
                    continue;
                }
                _ => {}
            }
            files::save(name, bytes)?;
            added += 1;
        }
        Ok(added)
    }
}
