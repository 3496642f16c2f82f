//! Runs the browser tests, several files at once, each in a network of its own.

use crate::shell::{command, program, root, target};
use crate::{build_programs, setup, web};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;

const FILE_SUFFIX: &str = ".test.js";
/// These start first, so that the run does not end with one of them alone.
const SLOWEST_FILES: [&str; 5] = ["absence", "race", "input", "privacy", "graphics"];
/// This many files keep two cores busy. More would only make each browser slower.
const FILES_AT_ONCE: usize = 3;

pub struct BrowserTests {
    bundle: PathBuf,
    is_full_length: bool,
}

/// What running one file gave.
struct FileOutcome {
    name: String,
    passed: bool,
    output: String,
}

impl BrowserTests {
    /// Installs and builds all that they need.
    pub fn prepare() -> Result<Self> {
        Ok(Self { bundle: install_and_build()?, is_full_length: false })
    }

    /// The same tests, with none of their waits and races cut short.
    pub fn at_full_length(self) -> Self {
        Self { is_full_length: true, ..self }
    }

    pub fn run(&self) -> Result<()> {
        let queue = Mutex::new(file_names()?.into_iter());
        let next_file = || queue.lock().expect("taking a name does not panic").next();
        let run_files = || std::iter::from_fn(next_file).map(|name| self.run_file(name)).collect::<Vec<_>>();
        let outcomes: Result<Vec<FileOutcome>> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..FILES_AT_ONCE).map(|_| scope.spawn(run_files)).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("running a file does not panic")).collect()
        });

        // The output ends with whatever failed.
        let mut failed = Vec::new();
        for outcome in outcomes?.into_iter().filter(|outcome| !outcome.passed) {
            eprint!("{}", outcome.output);
            failed.push(outcome.name);
        }
        ensure!(failed.is_empty(), "browser tests failed in {}", failed.join(", "));
        Ok(())
    }

    fn run_file(&self, name: String) -> Result<FileOutcome> {
        let mut node = isolated_node(&format!("--test --test-reporter=spec tests/browser/{name}"), &self.bundle);
        if self.is_full_length {
            node.env("POWDERLINE_LONG", "1");
        }
        let began = Instant::now();
        let ended = node.output().with_context(|| format!("could not start {name}"))?;
        let seconds = began.elapsed().as_secs();
        let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
        let passed = ended.status.success();
        if passed {
            eprintln!("{output}{name} passed in {seconds} s");
        } else {
            eprintln!("{name} FAILED in {seconds} s");
        }
        Ok(FileOutcome { name, passed, output })
    }
}

/// Node with these arguments, told where the builds are, in a network of its own.
pub fn node_with_builds(arguments: &str) -> Result<Command> {
    Ok(isolated_node(arguments, &install_and_build()?))
}

/// The same, for tests that bring their own programs.
pub fn node_without_builds(arguments: &str) -> Result<Command> {
    install()?;
    Ok(isolated_node(arguments, Path::new("")))
}

fn install() -> Result<()> {
    setup::packages(&format!("{} {} {}", setup::SCREEN, setup::BROWSERS, setup::LANGUAGES))?;
    setup::npm()
}

/// Gives the web game's folder.
fn install_and_build() -> Result<PathBuf> {
    install()?;
    build_programs()?;
    web::bundle()
}

fn isolated_node(arguments: &str, bundle: &Path) -> Command {
    let mut node = command(&format!("bash tests/browser/isolated node {arguments}"));
    node.env("POWDERLINE_GAME", program("powderline")).env("POWDERLINE_SERVER", program("powderline-signalling"));
    node.env("POWDERLINE_STUDIO", program("powderline-studio"));
    node.env("POWDERLINE_BUNDLE", bundle).env("POWDERLINE_SHOTS", target().join("shots/browser"));
    node
}

/// The test files, in the order in which they start.
fn file_names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(root().join("tests/browser"))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(FILE_SUFFIX));
    names.sort();
    names.sort_by_key(|name| SLOWEST_FILES.iter().take_while(|slow| !name.starts_with(*slow)).count());
    Ok(names)
}
