//! Chooses where the page comes from.

use super::built_in::{self, BuiltInPage};
use super::cache::FileCache;
use super::folder::WebFolder;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use tracing::{info, warn};

pub enum PageSource {
    Folder(Arc<FileCache>),
    BuiltIn(BuiltInPage),
}

impl PageSource {
    /// The folder that was named, or else the program's own page, or else `web` beside the program.
    ///
    /// That last is often left from an older release, so it must not hide the page of a newer program.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>> {
        let folder = |folder| Self::Folder(Arc::new(FileCache::new(folder)));
        match named {
            Some(path) => Ok(Some(folder(WebFolder::named(path)?))),
            None => Ok(BuiltInPage::find().map(Self::BuiltIn).or_else(|| WebFolder::beside_program().map(folder))),
        }
    }

    /// Tells the operator which page is served, or why none is.
    pub fn log(source: Option<&Self>) {
        match source {
            Some(Self::Folder(cache)) => info!("serving the page in {}", cache.folder().path().display()),
            Some(Self::BuiltIn(_)) => info!("serving the page that this program holds"),
            None => warn!("{}", missing_page_notice().unwrap_or_default()),
        }
    }
}

/// What to tell people, if a server that is given no folder has no page to serve.
pub fn missing_page_notice() -> Option<String> {
    let has_page = BuiltInPage::find().is_some() || WebFolder::beside_program().is_some();
    let notice = format!("This server does signalling only: it has no page. {}", built_in::why_missing());
    (!has_page).then(|| notice.trim_end().to_owned())
}
