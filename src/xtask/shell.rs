//! Running other programs, and where things are.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static METADATA: LazyLock<Value> = LazyLock::new(|| {
    let json = Command::new("cargo").args(["metadata", "--format-version=1", "--no-deps"]).output_text();
    serde_json::from_str(&json.expect("cargo has just run this program")).expect("cargo writes JSON")
});

fn folder(key: &str) -> &'static Path {
    Path::new(METADATA[key].as_str().expect("cargo names its folders"))
}

/// The checkout.
pub fn root() -> &'static Path {
    folder("workspace_root")
}

/// Cargo's build folder.
pub fn target() -> &'static Path {
    folder("target_directory")
}

/// One of the workspace's crates.
pub struct Package {
    pub name: String,
    /// Whether it is published. The rest are tests and tools.
    pub is_shipped: bool,
    /// Without those that only its tests have.
    pub dependencies: Vec<String>,
}

pub fn packages() -> Vec<Package> {
    let list = |json: &'static Value| json.as_array().into_iter().flatten();
    let name = |json: &Value| json["name"].as_str().expect("cargo names its packages").to_string();
    let package = |json: &'static Value| Package {
        name: name(json),
        is_shipped: json["publish"].is_null(),
        dependencies: list(&json["dependencies"]).filter(|dependency| dependency["kind"] != "dev").map(name).collect(),
    };
    list(&METADATA["packages"]).map(package).collect()
}

/// One of our release builds.
pub fn program(name: &str) -> PathBuf {
    target().join("release").join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// A program and its arguments, with spaces between, to be run in the checkout.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    // `cargo run` describes this crate in these, and build scripts that watch them would run again for it.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(arguments: &str) -> Command {
    command(&format!("cargo {arguments}"))
}

/// Ways to run a command, each of which names it in its error.
pub trait Run {
    fn run(&mut self) -> Result<()>;

    fn output_text(&mut self) -> Result<String>;

    /// Runs it in place of this program, so that a signal sent to either reaches it.
    fn take_over(&mut self) -> Result<()>;

    /// Whether it runs and succeeds, quietly.
    fn works(&mut self) -> bool;
}

fn line(command: &Command) -> String {
    std::iter::once(command.get_program())
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ")
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", line(self));
        let status = self.status().with_context(|| format!("could not start `{}`", line(self)))?;
        ensure!(status.success(), "`{}` failed ({status})", line(self));
        Ok(())
    }

    fn output_text(&mut self) -> Result<String> {
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("could not start `{}`", line(self)))?;
        ensure!(output.status.success(), "`{}` failed ({})", line(self), output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    #[cfg(unix)]
    fn take_over(&mut self) -> Result<()> {
        Err(std::os::unix::process::CommandExt::exec(self)).with_context(|| format!("could not start `{}`", line(self)))
    }

    #[cfg(not(unix))]
    fn take_over(&mut self) -> Result<()> {
        self.run()
    }

    fn works(&mut self) -> bool {
        self.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
    }
}
