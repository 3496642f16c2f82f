//! A small release of the game, with its web folder laid out as `cargo xtask dist` lays it out.

use super::process::ServerProcess;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use tempfile::TempDir;
use xxhash_rust::xxh64::xxh64;

/// A temporary folder with `web/` in it.
pub struct Release {
    pub folder: TempDir,
    pub page: WebFile,
    pub worker: WebFile,
    pub manifest: WebFile,
    pub wasm: WebFile,
}

/// A file of the web folder.
pub struct WebFile {
    /// Its path in a request.
    pub path: String,
    pub content: Vec<u8>,
}

/// The forms in which each file is stored and sent.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Identity,
    Brotli,
    Gzip,
}

impl Release {
    /// Every file differs from one `version` to the next, and keeps its length.
    pub fn new(version: u8) -> Self {
        let module: String = (0..20_000).map(|line| format!("function {line} of version {version}\n")).collect();
        let wasm = WebFile::hashed_wasm(module.into_bytes());
        let release = Self {
            folder: tempfile::tempdir().unwrap(),
            page: WebFile::new("/index.html", format!("<!doctype html>\n<html>{}</html>\n", wasm.path)),
            worker: WebFile::new("/sw.js", format!("const FILES = [\"{}\"];\n", wasm.path)),
            manifest: WebFile::new("/manifest.webmanifest", format!(r#"{{"name": "Powderline {version}"}}"#)),
            wasm,
        };
        fs::create_dir_all(release.web().join("assets")).unwrap();
        for file in release.files() {
            release.install(file);
        }
        release
    }

    pub fn files(&self) -> [&WebFile; 4] {
        [&self.wasm, &self.page, &self.worker, &self.manifest]
    }

    pub fn web(&self) -> PathBuf {
        self.folder.path().join("web")
    }

    pub fn path_on_disk(&self, file: &WebFile, encoding: Encoding) -> PathBuf {
        format!("{}{}{}", self.web().display(), file.path, encoding.suffix()).into()
    }

    /// Writes a file and its compressed copies, over any that are there.
    pub fn install(&self, file: &WebFile) {
        for encoding in Encoding::ALL {
            fs::write(self.path_on_disk(file, encoding), encoding.encode(&file.content)).unwrap();
        }
    }

    pub fn serve(&self, arguments: &str) -> ServerProcess {
        ServerProcess::start(&format!("--web {} {arguments}", self.web().display()))
    }
}

impl WebFile {
    pub fn new(path: &str, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: content.into() }
    }

    pub fn hashed_wasm(content: Vec<u8>) -> Self {
        Self { path: format!("/assets/game-{:016x}.wasm", xxh64(&content, 0)), content }
    }
}

impl Encoding {
    pub const ALL: [Self; 3] = [Self::Identity, Self::Brotli, Self::Gzip];

    /// As HTTP spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Brotli => "br",
            Self::Gzip => "gzip",
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Identity => "",
            Self::Brotli => ".br",
            Self::Gzip => ".gz",
        }
    }

    pub fn encode(self, content: &[u8]) -> Vec<u8> {
        let mut encoded = Vec::new();
        match self {
            Self::Identity => encoded.extend(content),
            Self::Brotli => {
                let fast = brotli::enc::BrotliEncoderParams { quality: 1, ..Default::default() };
                brotli::BrotliCompress(&mut &content[..], &mut encoded, &fast).unwrap();
            }
            Self::Gzip => GzEncoder::new(&mut encoded, Compression::fast()).write_all(content).unwrap(),
        }
        encoded
    }
}
