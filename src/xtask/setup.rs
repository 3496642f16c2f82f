//! Installs what is missing: system packages, the wasm toolchain and npm packages.

use crate::shell::{Run, command, root, target};
use anyhow::{Context, Result, bail, ensure};
use powderline_bundler::has_wasm_library;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub use powderline_bundler::WASM;

/// Debian's packages for building and running the desktop game.
pub const DESKTOP: &str = "pkg-config libasound2-dev libudev-dev libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0";
/// For a window where there is no screen.
pub const SCREEN: &str = "xvfb xauth xdotool";
/// For the tests of names in other scripts, and of other keyboards.
pub const LANGUAGES: &str = "fonts-noto-core fonts-wqy-microhei x11-xkb-utils xclip";
/// For the browser tests.
pub const BROWSERS: &str = "chromium firefox-esr webkit2gtk-driver xclip iproute2 nftables coturn pebble openssl libnss3-tools miniupnpd-nftables curl tk tkdnd";
/// For the server's tests, which run it beside these.
pub const SERVERS: &str = "coturn nginx-light prometheus iproute2 openssl curl";

/// conda-forge has a wasm library for this version of Rust.
const CONDA_RUST: &str = "1.96.0";
/// A download by rustup that takes longer than this is taken never to end.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(180);

/// Installs those of Debian's `packages` that are missing. On any other system it only names them.
pub fn packages(packages: &str) -> Result<()> {
    if which::which("apt-get").is_err() {
        if cfg!(target_os = "linux") {
            eprintln!("If what follows fails, install this system's equivalents of Debian's: {packages}");
        }
        return Ok(());
    }
    let installed = |package: &&str| {
        let status = Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]).output();
        status.is_ok_and(|status| status.stdout.starts_with(b"installed"))
    };
    let missing = packages.split(' ').filter(|package| !installed(package)).collect::<Vec<_>>().join(" ");
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing system packages: {missing}");
    let sudo = if command("id -u").output_text()?.trim() == "0" { "" } else { "sudo" };
    let apt = |arguments: &str| {
        command(&format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2 --yes {arguments}")).run()
    };
    let installed = apt("update").and_then(|()| apt(&format!("install --no-install-recommends {missing}")));
    installed.with_context(|| format!("could not install {missing}; install them as root, and run this again"))
}

/// Installs the browser tests' npm packages, and Node if there is none.
pub fn npm() -> Result<()> {
    if which::which("npm").is_err() {
        packages("nodejs npm")?;
    }
    let folder = root().join("tests/browser");
    let modified = |file: &str| folder.join(file).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        eprintln!("Installing the npm packages of tests/browser/package.json");
        command("npm ci --no-audit --no-fund").current_dir(folder).run()?;
    }
    Ok(())
}

/// Cargo with these arguments, from a toolchain that can build for the browser. They must end before any `--`.
pub fn wasm_cargo(arguments: &str) -> Result<Command> {
    let mut cargo = crate::shell::cargo(&format!("{arguments} --target {WASM}"));
    use_wasm_toolchain(&mut cargo)?;
    Ok(cargo)
}

/// Has `cargo` run from a toolchain that can build for the browser.
pub fn use_wasm_toolchain(cargo: &mut Command) -> Result<()> {
    let forced = std::env::var_os("POWDERLINE_CONDA_RUST").is_some();
    let conda = target().join(format!("rust-{CONDA_RUST}"));
    if !forced && (has_wasm_library(Path::new("rustc")) || (!conda.exists() && add_by_rustup())) {
        return Ok(());
    }
    let tools = conda_toolchain(&conda)?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", std::env::join_paths(std::iter::once(tools).chain(std::env::split_paths(&path)))?);
    // Its build scripts would otherwise be rebuilt each time that the two toolchains took turns.
    cargo.env("CARGO_BUILD_BUILD_DIR", conda.join("build")).env_remove("CARGO").env_remove("LD_LIBRARY_PATH");
    Ok(())
}

fn add_by_rustup() -> bool {
    eprintln!("Installing Rust's {WASM} target");
    let Ok(mut rustup) = command(&format!("rustup target add {WASM}")).spawn() else { return false };
    let began = Instant::now();
    while began.elapsed() < RUSTUP_PATIENCE && rustup.try_wait().is_ok_and(|status| status.is_none()) {
        std::thread::sleep(Duration::from_millis(100));
    }
    let _ = rustup.kill().and_then(|()| rustup.wait());
    has_wasm_library(Path::new("rustc"))
}

/// The folder of conda-forge's cargo and rustc.
fn conda_toolchain(prefix: &Path) -> Result<PathBuf> {
    let tools = prefix.join("bin");
    if !has_wasm_library(&tools.join("rustc")) {
        conda_create(prefix, &format!("rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}")).with_context(|| {
            format!("building for the browser needs Rust's {WASM} target, and rustup could not add it")
        })?;
        ensure!(has_wasm_library(&tools.join("rustc")), "the toolchain from conda-forge has no {WASM} target");
    }
    Ok(tools)
}

/// A program from the path, or else from its package on conda-forge.
pub fn conda_program(name: &str) -> Result<PathBuf> {
    let prefix = target().join(name);
    let program = which::which(name).unwrap_or_else(|_| prefix.join("bin").join(name));
    if !program.exists() {
        conda_create(&prefix, name).with_context(|| format!("{name} is not installed"))?;
    }
    Ok(program)
}

fn conda_create(prefix: &Path, packages: &str) -> Result<()> {
    let Some(conda) = ["micromamba", "mamba", "conda"].into_iter().find(|name| which::which(name).is_ok()) else {
        bail!("there is no micromamba to get it from conda-forge");
    };
    eprintln!("Installing {packages} from conda-forge, into {}", prefix.display());
    command(&format!("{conda} create --yes --quiet --channel conda-forge {packages} --prefix")).arg(prefix).run()
}

/// Adds rustfmt and clippy, if the toolchain came without them.
pub fn linters() -> Result<()> {
    if !(command("cargo fmt --version").works() && command("cargo clippy --version").works()) {
        eprintln!("Installing rustfmt and clippy");
        command("rustup component add rustfmt clippy").run()?;
    }
    Ok(())
}
