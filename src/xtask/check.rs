//! `cargo xtask test` and `sweep`.

use crate::browser::BrowserTests;
use crate::setup::{self, WASM, wasm_cargo};
use crate::shell::{Run, cargo, command, target};
use crate::{shots, walls};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

/// These crates are tested in the release profile, in which their many dependencies are built anyway.
const PROGRAM_CRATES: [&str; 3] = ["powderline", "powderline-platform", "powderline-signalling"];
/// The studio has no tests but its shots, and `lint` runs those of xtask.
const TOOL_CRATES: [&str; 2] = ["powderline-studio", "xtask"];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// rustfmt, the walls between the parts, clippy for the desktop and the browser, ESLint and tsc
    Lint,
    /// The simulation and the netcode, with no window and no socket
    Suite,
    /// The app's flows with no window, and the other libraries' own tests
    App,
    /// The pins in debug, release and wasm builds
    Pins,
    /// The commands, the sound, the platform and the server
    Programs,
    /// Every scene and screen, for clipped text and the frame budget
    Shots,
    /// Real browsers and desktop builds against the real server
    Browser,
}

/// Runs `parts`, or all of them.
pub fn run(parts: &[Part]) -> Result<()> {
    if !parts.is_empty() {
        return in_turn(parts);
    }
    in_turn(&[Part::Lint, Part::Programs])?;
    // This installs and builds all that is needed, before two things run at once.
    let browser = BrowserTests::prepare()?;
    // The browser tests run in real time. The parts that need no clock take what CPU they leave.
    let mut background = command("nice -n 19");
    background.arg(std::env::current_exe()?).args(["test", "suite", "app", "pins", "shots"]);
    let log = target().join("background.log");
    let file = std::fs::File::create(&log)?;
    background.stdout(file.try_clone()?).stderr(file);
    let others = std::thread::spawn(move || background.run());
    let browsers = browser.run();
    let others = others.join().expect("running a command does not panic");
    // The output ends with whatever failed.
    if browsers.is_ok() || others.is_err() {
        eprint!("{}", std::fs::read_to_string(log)?);
    }
    browsers.and(others)
}

fn in_turn(parts: &[Part]) -> Result<()> {
    for part in parts {
        let began = Instant::now();
        match part {
            Part::Lint => lint(),
            Part::Suite => checked_tests("--test suite").run(),
            Part::App => checked_tests("--no-fail-fast --lib --test flows").run(),
            Part::Pins => pins(),
            Part::Programs => {
                setup::packages(&format!("{} {} {}", setup::DESKTOP, setup::SERVERS, setup::LANGUAGES))?;
                cargo("test --release --no-fail-fast")
                    .args(PROGRAM_CRATES.map(|name| format!("--package={name}")))
                    .run()
            }
            Part::Shots => shots::render_for_test(),
            Part::Browser => BrowserTests::prepare()?.run(),
        }?;
        eprintln!("{part:?} passed in {:.0} s", began.elapsed().as_secs_f32());
    }
    Ok(())
}

pub fn sweep() -> Result<()> {
    checked_tests("--test suite --test flows").args(["--", "--ignored"]).run()?;
    // This also builds the studio, which the check with axe-core asks for every screen.
    shots::render(None)?;
    BrowserTests::prepare()?.at_full_length().run()
}

/// Some of the other crates' test `targets`. It always names them all, so that every part shares one build.
fn checked_tests(targets: &str) -> Command {
    let mut test = cargo(&format!("test --profile checked --workspace {targets}"));
    test.args(PROGRAM_CRATES.iter().chain(&TOOL_CRATES).map(|name| format!("--exclude={name}")));
    test
}

fn lint() -> Result<()> {
    setup::linters()?;
    setup::packages(setup::DESKTOP)?;
    setup::npm()?;
    cargo("fmt --all --check").run()?;
    cargo("test --package xtask").run()?;
    walls::check()?;
    cargo("clippy --workspace --all-targets -- --deny warnings").run()?;
    wasm_cargo("clippy --package powderline")?.args(["--", "--deny", "warnings"]).run()?;
    let tools = "tests/browser/node_modules/.bin";
    command(&format!("node {tools}/eslint --config tests/browser/eslint.config.js --max-warnings 0 assets tests"))
        .run()?;
    for project in ["tsconfig", "tsconfig.workers"] {
        command(&format!("node {tools}/tsc --checkJs --project assets/web/{project}.json")).run()?;
    }
    Ok(())
}

fn pins() -> Result<()> {
    for profile in ["dev", "release"] {
        cargo(&format!("test --profile {profile} --package powderline-tests the_pins_hold")).run()?;
    }
    command("node --test tests/browser/pins.js").env("POWDERLINE_PROBE", probe()?).run()
}

/// Builds the pins and the benchmark loops as wasm, exactly as the game is built.
pub fn probe() -> Result<PathBuf> {
    setup::npm()?;
    wasm_cargo("build --profile web --package powderline-tests --lib")?.run()?;
    Ok(target().join(WASM).join("web/powderline_tests.wasm"))
}
