//! The looks that a player has kept. Each file holds a look's code, which has its own version.

use super::files::Files;
use anyhow::Result;
use powderline_sim::Look;

pub(super) const PREFIX: &str = "look-";

pub fn all(files: &Files) -> Vec<Look> {
    let mut looks = Vec::new();
    for look in files.names(PREFIX).iter().filter_map(|name| files.read_text(name, parse)) {
        if !looks.contains(&look) {
            looks.push(look);
        }
    }
    looks
}

pub fn keep(files: &Files, look: Look) -> Result<()> {
    files.storage.save(&format!("{PREFIX}{look}.txt"), look.to_string().as_bytes()).map(drop)
}

pub fn forget(files: &Files, look: Look) -> Result<()> {
    for name in files.names(PREFIX) {
        if files.read_text(&name, parse) == Some(look) {
            files.storage.remove(&name)?;
        }
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<Look> {
    Ok(text.parse()?)
}
