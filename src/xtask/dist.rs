//! `cargo xtask dist`: the two programs and the web game, in a folder and an archive.

use crate::shell::{program, root, target};
use crate::{build_programs, web};
use anyhow::{Context, Result};
use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

/// Gives the archive.
pub fn pack() -> Result<PathBuf> {
    let web = web::bundle()?;
    build_programs()?;
    let folder = target().join("dist/powderline");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    copy(&web, &folder.join("web"))?;
    copy(&root().join("assets/font/OFL.txt"), &folder.join("LICENSE-FONT"))?;
    copy(&root().join("assets/courses"), &folder.join("assets/courses"))?;
    copy(&root().join("signalling/deploy"), &folder.join("signalling/deploy"))?;
    for program in ["powderline", "powderline-signalling"].map(program) {
        copy(&program, &folder.join(program.file_name().context("a program has a name")?))?;
    }
    for name in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"] {
        copy(&root().join(name), &folder.join(name))?;
    }

    let archive = folder.with_file_name(format!("powderline-{}-{ARCH}-{OS}.tar.gz", env!("CARGO_PKG_VERSION")));
    let gzip = flate2::write::GzEncoder::new(fs::File::create(&archive)?, flate2::Compression::default());
    let mut tar = tar::Builder::new(gzip);
    tar.append_dir_all("powderline", &folder)?;
    tar.into_inner()?.finish()?;
    println!("{}\n{}", folder.display(), archive.display());
    Ok(archive)
}

/// Copies a file or a whole folder.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop).with_context(|| format!("could not copy {}", from.display()));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
