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
        if let Some(path) = named {
            return Ok(Some(Self::folder(WebFolder::named(path)?)));
        }
        if let Some(page) = BuiltInPage::find() {
            info!("serving the page that this program holds");
            return Ok(Some(Self::BuiltIn(page)));
        }
        if let Some(notice) = missing_page_notice() {
            warn!("{notice}");
        }
        Ok(WebFolder::beside_program().map(Self::folder))
    }

    fn folder(folder: WebFolder) -> Self {
        info!("serving the page in {}", folder.path().display());
        Self::Folder(Arc::new(FileCache::new(folder)))
    }
}

/// What to tell people, if a server that is given no folder has no page to serve.
pub fn missing_page_notice() -> Option<String> {
    let has_page = BuiltInPage::find().is_some() || WebFolder::beside_program().is_some();
    let notice = format!("This server does signalling only: it has no page. {}", built_in::why_missing());
    (!has_page).then(|| notice.trim_end().to_owned())
}
