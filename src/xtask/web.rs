//! Builds the web game: the wasm module, its glue, and the page, with hashed names and compressed copies.

use crate::setup::{WASM, wasm_cargo};
use crate::shell::{Run, cargo, root, target};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh64::xxh64;

/// The files of `assets/web` that are named by their hash, each after all that it refers to.
const HASHED: [&str; 10] = [
    "icon.svg",
    "icon.png",
    "preview.jpg",
    "style.css",
    "pulse.js",
    "connection.js",
    "files.js",
    "miniquad.js",
    "page.js",
    "loader.js",
];

/// The folder that is being written, and the names given so far.
struct Bundle {
    folder: PathBuf,
    names: Vec<(String, String)>,
    written: BTreeSet<PathBuf>,
}

/// Builds the game into `target/web-game`, and returns that folder.
pub fn bundle() -> Result<PathBuf> {
    wasm_cargo("build --profile web --package powderline")?.run()?;
    let (glue, wasm) = bind(&target().join(WASM).join("web/powderline.wasm"))?;
    let mut bundle = Bundle { folder: target().join("web-game"), names: Vec::new(), written: BTreeSet::new() };
    fs::create_dir_all(bundle.folder.join("assets"))?;
    bundle.add_hashed("game.wasm", &wasm)?;
    bundle.add_hashed("game.js", glue.as_bytes())?;
    bundle.add_hashed("gl.js", &fs::read(miniquad_folder()?.join("js/gl.js"))?)?;
    let source =
        |name: &str| fs::read(root().join("assets/web").join(name)).with_context(|| format!("could not read {name}"));
    for name in HASHED {
        let bytes = source(name)?;
        let bytes = if name.ends_with(".js") { bundle.link(str::from_utf8(&bytes)?).into_bytes() } else { bytes };
        bundle.add_hashed(name, &bytes)?;
    }

    // The link preview and the large icon are for other programs, so the game does not store them.
    let stored = bundle.names.iter().filter(|(name, _)| !name.ends_with(".jpg") && !name.ends_with(".png"));
    let stored = stored.map(|(_, hashed)| format!("assets/{hashed}")).collect::<Vec<_>>().join(" ");
    let page =
        bundle.link(str::from_utf8(&source("index.html")?)?).replace("{game.wasm bytes}", &wasm.len().to_string());
    let version = format!("{:016x}", xxh64(format!("{page}{stored}").as_bytes(), 0));
    let worker =
        bundle.link(str::from_utf8(&source("sw.js")?)?).replace("{files}", &stored).replace("{version}", &version);
    let manifest = bundle.link(str::from_utf8(&source("manifest.webmanifest")?)?);
    for (name, text) in [("manifest.webmanifest", manifest), ("sw.js", worker), ("index.html", page)] {
        bundle.write(&bundle.folder.join(name), text.as_bytes())?;
    }
    for file in fs::read_dir(bundle.folder.join("assets"))? {
        let path = file?.path();
        if !bundle.written.contains(&path) {
            fs::remove_file(path)?;
        }
    }
    Ok(bundle.folder)
}

/// The JavaScript glue and the module, as wasm-bindgen makes them.
fn bind(module: &Path) -> Result<(String, Vec<u8>)> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.emit_start(false).typescript(false).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    // miniquad imports its functions from a module called "env", which gl.js keeps in a global.
    let from_gl_js = |line: &str| match line.strip_prefix("import * as ").and_then(|rest| rest.split_once(" from ")) {
        Some((name, module)) if module.contains("env") => format!("const {name} = globalThis.importObject.env;\n"),
        _ => format!("{line}\n"),
    };
    let glue: String = output.js().lines().map(from_gl_js).collect();
    ensure!(glue.contains("importObject.env"), "wasm-bindgen's glue no longer imports \"env\" as expected");
    Ok((glue, output.wasm_mut().emit_wasm()))
}

/// Where the locked version of miniquad is unpacked. Its loader must match the code that was compiled.
fn miniquad_folder() -> Result<PathBuf> {
    let metadata: serde_json::Value =
        serde_json::from_str(&cargo(&format!("metadata --format-version=1 --filter-platform {WASM}")).output_text()?)?;
    let miniquad = metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "miniquad");
    Ok(Path::new(
        miniquad.and_then(|package| package["manifest_path"].as_str()).context("miniquad is not a dependency")?,
    )
    .with_file_name(""))
}

impl Bundle {
    /// Fills in the hashed names: `"./NAME"` from a script beside it, and `{NAME}` from the top folder.
    fn link(&self, text: &str) -> String {
        self.names.iter().fold(text.into(), |text: String, (name, hashed)| {
            text.replace(&format!("\"./{name}\""), &format!("\"./{hashed}\""))
                .replace(&format!("{{{name}}}"), &format!("assets/{hashed}"))
        })
    }

    fn add_hashed(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let hashed = name.replacen('.', &format!("-{:016x}.", xxh64(bytes, 0)), 1);
        self.write(&self.folder.join("assets").join(&hashed), bytes)?;
        self.names.push((name.into(), hashed));
        Ok(())
    }

    /// Writes a file and its compressed copies, unless it is there already: Brotli takes seconds.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let [brotli_path, gzip_path] = ["br", "gz"].map(|extension| path.with_added_extension(extension));
        let compressible = path.extension().is_none_or(|extension| extension != "png" && extension != "jpg");
        if !fs::read(path).is_ok_and(|old| old == bytes) {
            if compressible {
                brotli::CompressorWriter::new(fs::File::create(&brotli_path)?, 65_536, 11, 22).write_all(bytes)?;
                let mut gzip =
                    flate2::write::GzEncoder::new(fs::File::create(&gzip_path)?, flate2::Compression::best());
                gzip.write_all(bytes)?;
                gzip.finish()?;
            }
            fs::write(path, bytes)?;
        }
        self.written.extend([path.into(), brotli_path, gzip_path]);
        Ok(())
    }
}
