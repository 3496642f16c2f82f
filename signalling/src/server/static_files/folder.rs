//! Finds the web folder, and the files that lie inside it.

use anyhow::{Context, Result, ensure};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const INDEX: &str = "index.html";
pub const BROTLI_SUFFIX: &str = ".br";
pub const GZIP_SUFFIX: &str = ".gz";
/// A file that has changed within this time may still be being written.
const SETTLING_TIME: Duration = Duration::from_secs(1);

/// A folder that holds the page. It is looked up anew for each request, so it may be a link that an upgrade moves.
pub struct WebFolder(PathBuf);

/// A file and its compressed copies, as they stood on disk at one moment.
#[derive(Clone, PartialEq, Eq)]
pub struct DiskSnapshot {
    pub original: FileStamp,
    pub brotli: Option<FileStamp>,
    pub gzip: Option<FileStamp>,
}

/// Enough of a file's metadata to tell whether it has changed.
#[derive(Clone, PartialEq, Eq)]
pub struct FileStamp {
    pub path: PathBuf,
    pub changed_at: SystemTime,
    bytes: u64,
}

impl WebFolder {
    /// `web` beside the program, if that holds a page.
    pub fn beside_program() -> Option<Self> {
        let path = std::env::current_exe().ok()?.with_file_name("web");
        path.join(INDEX).is_file().then_some(Self(path))
    }

    /// A folder that was named must hold a page.
    pub fn named(path: &Path) -> Result<Self> {
        let setting = || format!("--web {}", path.display());
        path.read_dir().with_context(setting)?;
        ensure!(path.join(INDEX).is_file(), "{}: there is no {INDEX} in it", setting());
        Ok(Self(std::path::absolute(path).with_context(setting)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// `None` if the folder holds no such file. A compressed copy is sent only in place of its original, against
    /// which it can be checked, so it is not found under its own name.
    pub fn snapshot(&self, name: &str) -> Option<DiskSnapshot> {
        let root = self.0.canonicalize().ok()?;
        if let Some(original) = name.strip_suffix(BROTLI_SUFFIX).or(name.strip_suffix(GZIP_SUFFIX))
            && root.join(original).is_file()
        {
            return None;
        }
        Some(DiskSnapshot {
            original: FileStamp::inside(&root, name)?,
            brotli: FileStamp::inside(&root, &format!("{name}{BROTLI_SUFFIX}")),
            gzip: FileStamp::inside(&root, &format!("{name}{GZIP_SUFFIX}")),
        })
    }
}

impl DiskSnapshot {
    pub fn has_compressed_copy(&self) -> bool {
        self.brotli.is_some() || self.gzip.is_some()
    }

    /// Whether none of the files has changed lately. A time in the future says nothing, and is not waited for.
    pub fn has_settled(&self) -> bool {
        let mut files = [Some(&self.original), self.brotli.as_ref(), self.gzip.as_ref()].into_iter().flatten();
        !files.any(|file| file.changed_at.elapsed().is_ok_and(|age| age < SETTLING_TIME))
    }
}

impl FileStamp {
    /// `None` unless `name` is a file that lies inside `root` once symbolic links are followed.
    fn inside(root: &Path, name: &str) -> Option<Self> {
        let path = root.join(name).canonicalize().ok()?;
        let metadata = path.metadata().ok()?;
        if !path.starts_with(root) || !metadata.is_file() {
            return None;
        }
        Some(Self { path, changed_at: change_time(&metadata)?, bytes: metadata.len() })
    }
}

/// The inode's time, because an archive or `cp -p` can give two releases the same modification time.
#[cfg(unix)]
fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since_epoch = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

#[cfg(not(unix))]
fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}
