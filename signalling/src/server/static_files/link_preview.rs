//! Gives the page's preview picture an absolute address, without which chat programs show none.

use super::integrity::FileContents;
use crate::server::public_address::PublicUrl;
use axum::body::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;
use std::io::Read;

/// The page's tag for the picture, up to its address.
const PICTURE_TAG: &str = r#"<meta property="og:image" content=""#;
/// An address that begins otherwise is the operator's own, and is left alone.
const PICTURE_FOLDER: &str = "assets/";

/// The page as it is to be sent from `address`. `None` if it needs no change.
pub fn with_absolute_picture(page: &FileContents, address: &PublicUrl) -> Option<FileContents> {
    let (before, after) = str::from_utf8(&page.original).ok()?.split_once(PICTURE_TAG)?;
    if !after.starts_with(PICTURE_FOLDER) {
        return None;
    }
    let original = Bytes::from(format!("{before}{PICTURE_TAG}{address}{after}"));
    // The page is a few kilobytes, so it is compressed for each request, and nothing is kept that a client chose.
    let mut gzip = Vec::new();
    GzEncoder::new(&original[..], Compression::default()).read_to_end(&mut gzip).ok()?;
    Some(FileContents { original, brotli: None, gzip: Some(gzip.into()), changed_at: page.changed_at })
}
