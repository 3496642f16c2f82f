//! The page that the program holds, if it was built with one.

use super::folder::{BROTLI_SUFFIX, GZIP_SUFFIX};
use super::integrity::FileContents;
use axum::body::Bytes;
use std::sync::OnceLock;
use std::time::SystemTime;

/// Each file of a page, by its path in the web folder.
pub type PageFiles = &'static [(&'static str, &'static [u8])];

static PAGE: OnceLock<Result<PageFiles, &'static str>> = OnceLock::new();

/// Gives every server in this process the page to serve when no folder is named, or else what to tell people about why
/// there is none. Only the first call counts.
pub fn set_built_in_page(page: Result<PageFiles, &'static str>) {
    let _ = PAGE.set(page);
}

/// Why the program holds no page, and how to get one that does.
pub fn why_missing() -> &'static str {
    PAGE.get().and_then(|page| page.err()).unwrap_or_default()
}

pub struct BuiltInPage {
    files: PageFiles,
    /// The files' date. Unlike that of the build, it moves forwards on a return to an older release too.
    started_at: SystemTime,
}

impl BuiltInPage {
    pub fn find() -> Option<Self> {
        Some(Self { files: PAGE.get()?.ok()?, started_at: SystemTime::now() })
    }

    /// As in a folder, a compressed copy is not found under its own name.
    pub fn file(&self, name: &str) -> Option<FileContents> {
        if name.ends_with(BROTLI_SUFFIX) || name.ends_with(GZIP_SUFFIX) {
            return None;
        }
        let bytes = |suffix: &str| {
            let file = self.files.iter().find(|(path, _)| path.strip_suffix(suffix) == Some(name));
            file.map(|(_, bytes)| Bytes::from_static(bytes))
        };
        Some(FileContents {
            original: bytes("")?,
            brotli: bytes(BROTLI_SUFFIX),
            gzip: bytes(GZIP_SUFFIX),
            changed_at: self.started_at,
        })
    }
}
