//! The build script of both programs: it finds or builds the page, and writes the code that includes it.

use crate::{WASM, has_wasm_library};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, io};

/// Says which page a program holds: `build` (the default), `none`, or the absolute path of one that is built already.
pub const PAGE_VARIABLE: &str = "POWDERLINE_PAGE";
/// Names a folder in which to build the page, so that one install can use what another has compiled.
pub const BUILD_DIR_VARIABLE: &str = "POWDERLINE_PAGE_BUILD_DIR";

/// Cargo describes the outer build to a build script in the variables that begin so, and none of it is true of the page.
const OUTER_BUILD_VARIABLES: [&str; 9] = [
    "CARGO_BUILD_TARGET",
    "CARGO_CFG_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_FEATURE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "OUT_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

enum Page {
    InFolder(PathBuf),
    /// Why there is none, and how to get it.
    Missing(String),
}

/// Writes `page.rs` to `OUT_DIR`: `Ok` with the name and bytes of each file, or `Err` with why there is no page.
///
/// `game` is the folder of the `powderline` package, if its sources are at hand.
pub fn embed_page(game: Option<&Path>) -> ExitCode {
    match write_code(game) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: could not build in the page: {error}\nTo do without it, set {PAGE_VARIABLE}=none.");
            ExitCode::FAILURE
        }
    }
}

fn write_code(game: Option<&Path>) -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("this is not a build script")?);
    let code = match choose_page(game, &out)? {
        Page::Missing(reason) => format!("Err({reason:?})"),
        Page::InFolder(folder) => format!("Ok(&[\n{}])", file_entries(&folder, "")?),
    };
    Ok(fs::write(out.join("page.rs"), code)?)
}

fn choose_page(game: Option<&Path>, out: &Path) -> Result<Page> {
    // Without any such line, Cargo would run the script again whenever a file of the package changed.
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("TARGET")? == WASM {
        return Ok(Page::Missing("A page holds no page.".into()));
    }
    println!("cargo::rerun-if-env-changed={PAGE_VARIABLE}");
    let setting = env::var_os(PAGE_VARIABLE).unwrap_or_default();
    match (setting.to_str(), game) {
        (Some("none"), _) => Ok(Page::Missing("`cargo xtask dist` builds programs that hold the page.".into())),
        (Some("" | "build"), None) => Ok(Page::Missing(
            "The page is built from the game's sources: install from the git repository or a release archive.".into(),
        )),
        (Some("" | "build"), Some(game)) => build_if_possible(game, out),
        _ => {
            let folder = PathBuf::from(setting);
            if !folder.is_absolute() || !folder.join("index.html").is_file() {
                let expected = "`build`, `none`, or the absolute path of a folder with an index.html";
                return Err(format!("{PAGE_VARIABLE} is {}, and must be {expected}", folder.display()).into());
            }
            println!("cargo::rerun-if-changed={}", folder.display());
            Ok(Page::InFolder(folder))
        }
    }
}

/// A toolchain that cannot build the page still builds the rest, which is all that a solo player needs.
fn build_if_possible(game: &Path, out: &Path) -> Result<Page> {
    // A file that is missing counts as changed. Only the inner Cargo can tell whether the page is up to date.
    println!("cargo::rerun-if-changed={}", out.join("never-written").display());
    if !has_wasm_library(Path::new(&env::var("RUSTC")?)) {
        let reason = format!(
            "It was built without Rust's wasm target. To get the page, run `rustup target add {WASM}`, \
             and install it again with `--force`."
        );
        println!("cargo::warning=Browsers cannot play through this program. {reason}");
        return Ok(Page::Missing(reason));
    }
    let output = bundler(game, out)?.stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("the bundler failed ({})", output.status).into());
    }
    Ok(Page::InFolder(String::from_utf8(output.stdout)?.trim_end().into()))
}

/// This crate's program, with a build folder of its own: the outer Cargo holds the lock on the usual one.
fn bundler(game: &Path, out: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["run", "--features=bundle", "--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")]);
    // A published crate does not carry the workspace's profiles.
    cargo.args(["brotli", "miniz_oxide"].map(|name| format!("--config=profile.dev.package.{name}.opt-level=2")));
    for (name, _) in env::vars_os() {
        if OUTER_BUILD_VARIABLES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    let folder = env::var_os(BUILD_DIR_VARIABLE).map_or(Ok(out.join("target")), std::path::absolute)?;
    cargo.current_dir(game).env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    Ok(cargo)
}

/// A line of code for each file under `folder`, in order of name.
fn file_entries(folder: &Path, prefix: &str) -> io::Result<String> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut code = String::new();
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().display());
        let path = entry.path();
        if path.is_dir() {
            code += &file_entries(&path, &format!("{name}/"))?;
        } else {
            code += &format!("    ({name:?}, include_bytes!({path:?})),\n");
        }
    }
    Ok(code)
}
