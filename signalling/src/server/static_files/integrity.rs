//! Reads a file with its compressed copies, and judges whether what was read is all of it.

use super::folder::{DiskSnapshot, FileStamp};
use axum::body::Bytes;
use flate2::read::GzDecoder;
use std::fs;
use std::io::{self, Read};
use std::time::SystemTime;
use xxhash_rust::xxh64::xxh64;

/// `cargo xtask dist` names the files here `NAME-HASH.EXTENSION`, by the XXH64 of their content.
const HASHED_FOLDER: &str = "assets/";
const HASH_HEX_DIGITS: usize = 16;
const HASH_SEED: u64 = 0;
const BROTLI_BUFFER_BYTES: usize = 64 * 1024;

/// A file in memory, with those of its compressed copies that decompress to exactly the same.
pub struct FileContents {
    pub original: Bytes,
    pub brotli: Option<Bytes>,
    pub gzip: Option<Bytes>,
    pub changed_at: SystemTime,
}

impl FileContents {
    pub fn read(snapshot: &DiskSnapshot) -> io::Result<Self> {
        let read = |file: &FileStamp| fs::read(&file.path).map(Bytes::from);
        let original = read(&snapshot.original)?;
        let brotli = snapshot.brotli.as_ref().map(read).transpose()?;
        let gzip = snapshot.gzip.as_ref().map(read).transpose()?;
        Ok(Self {
            brotli: brotli.filter(|copy| decodes_to(brotli_decoder(copy), &original)),
            gzip: gzip.filter(|copy| decodes_to(GzDecoder::new(&copy[..]), &original)),
            original,
            changed_at: snapshot.original.changed_at,
        })
    }

    /// Judges by the best evidence that there is. `settled` says that the files did not change shortly before or
    /// while they were read.
    pub fn is_whole(&self, name: &str, snapshot: &DiskSnapshot, settled: bool) -> bool {
        if let Some(hash) = hash_in_name(name) {
            return xxh64(&self.original, HASH_SEED) == hash;
        }
        // An operator may edit the page and leave its compressed copies as they were.
        if name.ends_with(".html") && self.original.trim_ascii_end().ends_with(b"</html>") {
            return true;
        }
        // A compressed stream marks its own end, so one that matches shows where the original ends.
        if snapshot.has_compressed_copy() {
            return self.brotli.is_some() || self.gzip.is_some();
        }
        settled
    }
}

/// The hash that the content of the file `name` must have, if its name holds one.
pub fn hash_in_name(name: &str) -> Option<u64> {
    let (stem, _extension) = name.strip_prefix(HASHED_FOLDER)?.split_once('.')?;
    let (_, digits) = stem.rsplit_once('-')?;
    if digits.len() != HASH_HEX_DIGITS {
        return None;
    }
    u64::from_str_radix(digits, 16).ok()
}

fn brotli_decoder(compressed: &[u8]) -> impl Read {
    brotli_decompressor::Decompressor::new(compressed, BROTLI_BUFFER_BYTES)
}

/// One byte more than expected is asked for, which makes the decoder check that its stream ends properly.
fn decodes_to(decoder: impl Read, expected: &[u8]) -> bool {
    let mut decoded = Vec::with_capacity(expected.len());
    decoder.take(expected.len() as u64 + 1).read_to_end(&mut decoded).is_ok() && decoded == expected
}
