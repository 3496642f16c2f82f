//! Builds the web game: the wasm module, its glue, and the page, with hashed names and compressed copies.

use crate::workspace::Workspace;
use crate::{WASM, shrink};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use xxhash_rust::xxh64::xxh64;

/// The files of `assets/web` that are copied as they are, under hashed names.
const STATIC_FILES: [&str; 4] = ["icon.svg", "icon.png", "preview.jpg", "style.css"];
/// The page's scripts, each after all that it refers to.
const SCRIPTS: &[&str] = &[
    "requirements.js",
    "ticker.js",
    "history.js",
    "miniquad.js",
    "pointer.js",
    "elements.js",
    "screen.js",
    "files.js",
    "input.js",
    "seats.js",
    "speaker.js",
    "system.js",
    "text.js",
    "keyboard.js",
    "pads.js",
    "updates.js",
    "webrtc.js",
    "loader.js",
];
const BROTLI_BUFFER_BYTES: usize = 65_536;
const BROTLI_QUALITY: u32 = 11;
const BROTLI_WINDOW_BITS: u32 = 22;

/// Builds the game into `target/web-game`, and returns that folder. `build` is `cargo build` for [`WASM`].
pub fn bundle(mut build: Command) -> Result<PathBuf> {
    let status = build.args(["--profile", "web", "--package", "powderline"]).status();
    ensure!(status.context("could not start cargo")?.success(), "could not compile the game for {WASM}");
    let Workspace { target, sources, miniquad } = Workspace::of(&build)?;
    let game = bind(&target.join(WASM).join("web/powderline.wasm"))?;
    let mut bundle = Bundle::new(target.join("web-game"), sources)?;
    bundle.add_hashed("game.wasm", &game.wasm)?;
    bundle.add_hashed("game.js", shrink::script(&game.glue).as_bytes())?;
    bundle.add_hashed("gl.js", shrink::script(&fs::read_to_string(miniquad.join("js/gl.js"))?).as_bytes())?;
    for name in STATIC_FILES {
        bundle.add_hashed(name, &bundle.read_source(name)?)?;
    }
    for name in SCRIPTS {
        bundle.add_hashed(name, shrink::script(&bundle.linked_source(name)?).as_bytes())?;
    }
    bundle.add_entry_points(game.wasm.len())?;
    bundle.remove_stale_files()?;
    Ok(bundle.folder)
}

/// The folder that is being written.
struct Bundle {
    folder: PathBuf,
    sources: PathBuf,
    /// The name in `assets/` of each file that has been added, by its plain name.
    hashed_names: BTreeMap<String, String>,
    written: BTreeSet<PathBuf>,
}

impl Bundle {
    fn new(folder: PathBuf, sources: PathBuf) -> Result<Self> {
        fs::create_dir_all(folder.join("assets"))?;
        Ok(Self { folder, sources, hashed_names: BTreeMap::new(), written: BTreeSet::new() })
    }

    fn add_hashed(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let hashed = name.replacen('.', &format!("-{:016x}.", xxh64(bytes, 0)), 1);
        self.write(&self.folder.join("assets").join(&hashed), bytes)?;
        self.hashed_names.insert(name.into(), hashed);
        Ok(())
    }

    /// Adds the files whose names never change: the manifest, the service worker and the page.
    fn add_entry_points(&mut self, wasm_bytes: usize) -> Result<()> {
        // The link preview and the large icon are for other programs, so the service worker does not store them.
        let offline = self.hashed_names.values().filter(|name| !is_picture(Path::new(name)));
        let offline: Vec<String> = offline.map(|name| format!("assets/{name}")).collect();
        let manifest = self.linked_source("manifest.webmanifest")?;
        let worker = self.linked_source("sw.js")?.replace("{files}", &offline.join(" "));
        let page = self.linked_source("index.html")?.replace("{game.wasm bytes}", &wasm_bytes.to_string());
        let version = format!("{:016x}", xxh64(format!("{page}{worker}").as_bytes(), 0));
        for (name, text) in [("manifest.webmanifest", manifest), ("sw.js", worker), ("index.html", page)] {
            self.write(&self.folder.join(name), text.replace("{version}", &version).as_bytes())?;
        }
        Ok(())
    }

    fn remove_stale_files(&self) -> Result<()> {
        for file in fs::read_dir(self.folder.join("assets"))? {
            let path = file?.path();
            if !self.written.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn read_source(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.sources.join(name)).with_context(|| format!("could not read {name}"))
    }

    /// A source with the hashed names filled in: `"./NAME"` from a script beside it, and `{NAME}` from the top folder.
    fn linked_source(&self, name: &str) -> Result<String> {
        let mut text = String::from_utf8(self.read_source(name)?)?;
        for (plain, hashed) in &self.hashed_names {
            text = text.replace(&format!("\"./{plain}\""), &format!("\"./{hashed}\""));
            text = text.replace(&format!("{{{plain}}}"), &format!("assets/{hashed}"));
        }
        Ok(text)
    }

    /// Writes a file and its compressed copies, unless it is there already: Brotli takes seconds.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let brotli_path = path.with_added_extension("br");
        let gzip_path = path.with_added_extension("gz");
        if !fs::read(path).is_ok_and(|old| old == bytes) {
            if !is_picture(path) {
                write_brotli(&brotli_path, bytes)?;
                write_gzip(&gzip_path, bytes)?;
            }
            fs::write(path, bytes)?;
        }
        self.written.extend([path.into(), brotli_path, gzip_path]);
        Ok(())
    }
}

/// What wasm-bindgen makes of the compiled game.
struct BoundModule {
    glue: String,
    wasm: Vec<u8>,
}

fn bind(module: &Path) -> Result<BoundModule> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.emit_start(false).typescript(false).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    // miniquad imports its functions from a module called "env", which gl.js keeps in a global.
    let from_gl_js = |line: &str| match line.strip_prefix("import * as ").and_then(|rest| rest.split_once(" from ")) {
        Some((name, module)) if module.contains("env") => format!("const {name} = globalThis.importObject.env;\n"),
        _ => format!("{line}\n"),
    };
    let glue: String = output.js().lines().map(from_gl_js).collect();
    ensure!(glue.contains("importObject.env"), "wasm-bindgen's glue no longer imports \"env\" as expected");
    Ok(BoundModule { glue, wasm: shrink::module(&output.wasm_mut().emit_wasm())? })
}

/// Whether it is a bitmap, which is compressed already.
fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "png" || extension == "jpg")
}

fn write_brotli(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = fs::File::create(path)?;
    brotli::CompressorWriter::new(file, BROTLI_BUFFER_BYTES, BROTLI_QUALITY, BROTLI_WINDOW_BITS).write_all(bytes)?;
    Ok(())
}

fn write_gzip(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut gzip = flate2::write::GzEncoder::new(fs::File::create(path)?, flate2::Compression::best());
    gzip.write_all(bytes)?;
    gzip.finish()?;
    Ok(())
}
