//! `cargo xtask dist`: the two programs, each with the page inside it, in a folder and an archive.

use crate::shell::{Run, cargo, root, target};
use crate::{BUILD_PROGRAMS, PROGRAMS, setup, web};
use anyhow::{Context, Result, bail};
use powderline_bundler::PAGE_VARIABLE;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder that an archive holds.
const FOLDER: &str = "powderline";
/// Each system as Rust's targets spell it, and as an archive's name does.
const SYSTEMS: [(&str, &str); 3] = [("linux", "linux"), ("windows", "windows"), ("darwin", "macos")];

/// Builds for the Rust target `triple`, or else for this machine, and gives the archive.
pub fn pack(triple: Option<&str>) -> Result<PathBuf> {
    let (arch, system) = triple.map_or(Ok((ARCH, OS)), arch_and_system)?;
    let web = web::bundle()?;
    let programs = build_with_page(&web, triple)?;
    let folder = target().join("dist").join(triple.unwrap_or_default()).join(FOLDER);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // The programs do not need this copy. It is for static hosts, and for whoever changes the page.
    copy(&web, &folder.join("web"))?;
    copy(&root().join("assets/font/OFL.txt"), &folder.join("LICENSE-FONT"))?;
    copy(&root().join("assets/courses"), &folder.join("assets/courses"))?;
    copy(&root().join("signalling/deploy"), &folder.join("signalling/deploy"))?;
    let is_windows = system == "windows";
    for program in PROGRAMS {
        let name = if is_windows { format!("{program}.exe") } else { program.into() };
        copy(&programs.join(&name), &folder.join(&name))?;
    }
    for name in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"] {
        copy(&root().join(name), &folder.join(name))?;
    }

    let extension = if is_windows { "zip" } else { "tar.gz" };
    let archive = target().join(format!("dist/powderline-{}-{arch}-{system}.{extension}", env!("CARGO_PKG_VERSION")));
    let write = if is_windows { write_zip } else { write_tar };
    write(&folder, &archive)?;
    println!("{}\n{}", folder.display(), archive.display());
    Ok(archive)
}

/// Opens a `.zip`, or else a gzipped tar file, into `folder`.
pub fn unpack(archive: &Path, folder: &Path) -> Result<()> {
    if archive.extension().is_some_and(|extension| extension == "zip") {
        fs::create_dir_all(folder)?;
        return bsdtar()?.arg("-xf").arg(archive).arg("-C").arg(folder).run();
    }
    let file = File::open(archive).with_context(|| format!("could not open {}", archive.display()))?;
    Ok(tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(folder)?)
}

fn arch_and_system(triple: &str) -> Result<(&str, &str)> {
    let parts: Vec<&str> = triple.split('-').collect();
    match SYSTEMS.iter().find(|(in_triple, _)| parts[1..].contains(in_triple)) {
        Some((_, system)) => Ok((parts[0], system)),
        None => bail!("--target {triple}: expected a Rust target for Linux, Windows or macOS"),
    }
}

/// Gives the folder that holds the programs.
fn build_with_page(web: &Path, triple: Option<&str>) -> Result<PathBuf> {
    setup::packages(setup::DESKTOP)?;
    cargo(BUILD_PROGRAMS).args(triple.map(|triple| format!("--target={triple}"))).env(PAGE_VARIABLE, web).run()?;
    Ok(target().join(triple.unwrap_or_default()).join("release"))
}

fn write_tar(folder: &Path, archive: &Path) -> Result<()> {
    let file = File::create(archive)?;
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(file, flate2::Compression::default()));
    tar.append_dir_all(FOLDER, folder)?;
    tar.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(folder: &Path, archive: &Path) -> Result<()> {
    bsdtar()?.arg("-acf").arg(archive).arg("-C").arg(folder.with_file_name("")).arg(FOLDER).run()
}

/// The `tar` that knows zip files. Windows and macOS come with it, but Git for Windows puts another on the path.
fn bsdtar() -> Result<Command> {
    if let Some(windows) = std::env::var_os("SystemRoot") {
        return Ok(Command::new(Path::new(&windows).join("System32").join("tar.exe")));
    }
    setup::packages("libarchive-tools")?;
    Ok(Command::new("bsdtar"))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_is_named_by_its_target_and_an_unknown_target_is_refused() {
        assert_eq!(arch_and_system("x86_64-pc-windows-gnu").unwrap(), ("x86_64", "windows"));
        assert_eq!(arch_and_system("aarch64-apple-darwin").unwrap(), ("aarch64", "macos"));
        assert_eq!(arch_and_system("aarch64-unknown-linux-gnu").unwrap(), ("aarch64", "linux"));
        for triple in ["", "windows", "wasm32-unknown-unknown"] {
            assert!(arch_and_system(triple).is_err(), "{triple}");
        }
    }
}
