//! Tells from its name what a stored file is, and whether it can be read as that.

use super::files::{Files, name_before_aside};
use super::records::RecordSummary;
use super::replays::{self, ReplayCategory};
use super::{courses, drafts, looks, medals, own_runs, settings_format, stars, wallet};
use anyhow::Result;

/// A stored file that has been read, with as much of it as an import needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ParsedFile {
    Settings,
    Record(RecordSummary),
    Replay(ReplayCategory),
    Course {
        id: u64,
    },
    Draft,
    Coins(u32),
    /// A look, a medal, a star, a mark of ownership or a draft's finish, of which an import needs only the name.
    Marker,
    SetAside,
}

impl ParsedFile {
    /// Reads a file as its name says that it should be. Gives `None` if the name is not one of ours.
    pub fn read(name: &str, bytes: &[u8], decode: &dyn Fn(&[u8]) -> String) -> Option<Result<Self>> {
        if let Some(list) = ReplayCategory::holding(name) {
            return Some(replays::parse(bytes).map(|replay| match list {
                ReplayCategory::Records => Self::Record(RecordSummary::of(&replay)),
                _ => Self::Replay(list),
            }));
        }
        let kind = if name == settings_format::FILE {
            settings_format::check(&decode(bytes), bytes).map(|()| Self::Settings)
        } else if name_before_aside(name).is_some() {
            Ok(Self::SetAside)
        } else if name.starts_with(courses::PREFIX) {
            courses::parse(&decode(bytes)).map(|design| Self::Course { id: design.id() })
        } else if name.starts_with(drafts::PREFIX) {
            drafts::parse(&decode(bytes)).map(|_| Self::Draft)
        } else if name.starts_with(drafts::FINISH_PREFIX) {
            replays::parse(bytes).map(|_| Self::Marker)
        } else if name.starts_with(wallet::PREFIX) {
            wallet::parse(&decode(bytes)).map(Self::Coins)
        } else if name.starts_with(looks::PREFIX) {
            looks::parse(&decode(bytes)).map(|_| Self::Marker)
        } else if name.starts_with(medals::PREFIX) {
            medals::parse(&decode(bytes)).map(|_| Self::Marker)
        } else if name.starts_with(stars::PREFIX) {
            stars::parse(&decode(bytes)).map(|()| Self::Marker)
        } else if name.starts_with(own_runs::PREFIX) {
            Ok(Self::Marker)
        } else {
            return None;
        };
        Some(kind)
    }
}

/// Puts back whatever was set aside by an older game, and can be read by this one.
pub(super) fn restore_set_aside(files: &Files) -> Result<()> {
    let storage = &files.storage;
    for name in storage.list()? {
        let Some(before) = name_before_aside(&name) else { continue };
        if before == settings_format::FILE || storage.load(before)?.is_some() {
            continue;
        }
        let Some(bytes) = storage.load(&name)? else { continue };
        if let Some(Ok(_)) = ParsedFile::read(before, &bytes, &|bytes| storage.decode(bytes)) {
            storage.save(before, &bytes)?;
            storage.remove(&name)?;
        }
    }
    Ok(())
}
