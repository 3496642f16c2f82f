//! Presents one file in memory to tower-http's `ServeDir`, as a file system that holds it and its compressed copies.

use super::folder::{BROTLI_SUFFIX, GZIP_SUFFIX};
use super::integrity::FileContents;
use axum::body::Bytes;
use std::future::{Ready, ready};
use std::io::{self, Cursor, ErrorKind, SeekFrom};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::SystemTime;
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata};

#[derive(Clone)]
pub struct MemoryBackend {
    name: String,
    contents: Arc<FileContents>,
}

/// An open file. It is also its own metadata, since a clone shares the bytes.
#[derive(Clone)]
pub struct MemoryFile {
    bytes: Cursor<Bytes>,
    changed_at: SystemTime,
}

impl MemoryBackend {
    pub fn new(name: &str, contents: Arc<FileContents>) -> Self {
        Self { name: name.to_owned(), contents }
    }

    fn find(&self, path: &Path) -> io::Result<MemoryFile> {
        let has_suffix = |suffix| path.ends_with(format!("{}{suffix}", self.name));
        let bytes = if has_suffix(BROTLI_SUFFIX) {
            self.contents.brotli.clone()
        } else if has_suffix(GZIP_SUFFIX) {
            self.contents.gzip.clone()
        } else {
            Some(self.contents.original.clone())
        };
        Ok(MemoryFile { bytes: Cursor::new(bytes.ok_or(ErrorKind::NotFound)?), changed_at: self.contents.changed_at })
    }
}

impl Backend for MemoryBackend {
    type File = MemoryFile;
    type Metadata = MemoryFile;
    type OpenFuture = Ready<io::Result<MemoryFile>>;
    type MetadataFuture = Ready<io::Result<MemoryFile>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(self.find(&path))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        ready(self.find(&path))
    }
}

impl File for MemoryFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl Metadata for MemoryFile {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        Ok(self.changed_at)
    }

    fn len(&self) -> u64 {
        self.bytes.get_ref().len() as u64
    }
}

impl AsyncRead for MemoryFile {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.bytes).poll_read(context, buffer)
    }
}

impl AsyncSeek for MemoryFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.bytes).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.bytes).poll_complete(context)
    }
}
