//! `cargo xtask`: sets up, builds, serves, tests and packs Powderline. Each command installs what it
//! needs, and says what it installs.

mod bench;
mod bench_commands;
mod browser;
mod check;
mod dist;
mod frames;
mod imports;
mod rehearse;
mod setup;
mod shell;
mod shots;
mod walls;
mod web;
mod wine;
mod workflows;

use anyhow::Result;
use clap::Parser;
use shell::{Run, cargo};
use std::process::{Command, ExitCode};

const PROGRAMS: [&str; 2] = ["powderline", "powderline-signalling"];
/// They are built together, so that they share their dependencies.
const BUILD_PROGRAMS: &str = "build --release --package powderline --package powderline-signalling";

/// Builds, serves, tests and packs Powderline, installing whatever is missing.
#[derive(Parser)]
#[command(version, propagate_version = true, bin_name = "cargo xtask")]
enum Task {
    /// Build the web game, start the server and print its links
    Serve {
        /// Passed to powderline-signalling, such as --listen 0.0.0.0:8080
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Build the desktop game and start it
    Play {
        /// Passed to powderline, such as: ride --seed 7
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Run every check: format, lints, types, Rust tests and browser tests
    Test {
        /// Run only these parts
        parts: Vec<check::Part>,
    },
    /// Run the long sweeps that `test` leaves out
    Sweep,
    /// Have a full room of real clients ride a cup: direct, on the relay, mixed, and with people coming and going
    GameNight {
        /// Run only this evening
        #[arg(value_parser = ["direct", "relay", "mixed", "churn"])]
        only: Option<String>,
        /// How many ride, the browsers among them
        #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(4..=16))]
        riders: u8,
        /// How many of them are browsers
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=2))]
        browsers: u8,
    },
    /// Measure the shaped mountain against its aims, on many seeds
    #[command(disable_help_flag = true)]
    Mountain {
        /// Passed to the sweep, such as: pilots human --count 50
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Write target/dist/powderline/ and its archive
    Dist {
        /// Build for this Rust target, such as x86_64-pc-windows-gnu, and not for this machine
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
    /// Install the release in each way, outside the checkout, and race with each
    Rehearse,
    /// Pack the Windows build, and run it under Wine
    Wine,
    /// Check the release workflow with actionlint
    Workflows,
    /// Print the figures of docs/performance.md
    Bench {
        /// Measure only these
        parts: Vec<bench::Part>,
    },
    /// Render a fixed set of scenes and screens to target/shots/
    Shots {
        /// Render only those whose names hold one of these, with commas between; `film` gives frame sequences
        only: Option<String>,
    },
    /// Build only the web game, into target/web-game/
    Web,
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Serve { arguments } => {
            let web = web::bundle()?;
            cargo("build --release --package powderline-signalling").run()?;
            Command::new(shell::program("powderline-signalling")).arg("--web").arg(web).args(arguments).take_over()
        }
        Task::Play { arguments } => {
            build_programs()?;
            Command::new(shell::program("powderline")).args(arguments).take_over()
        }
        Task::Test { parts } => check::run(&parts),
        Task::Sweep => check::sweep(),
        Task::GameNight { only, riders, browsers } => {
            let pattern = format!("--test-name-pattern=^{}", only.unwrap_or_default());
            browser::node_with_builds(&format!("--test --test-reporter=spec {pattern} tests/browser/game-night.js"))?
                .env("POWDERLINE_RIDERS", riders.to_string())
                .env("POWDERLINE_BROWSERS", browsers.to_string())
                .run()
        }
        Task::Mountain { arguments } => {
            cargo("bench --quiet --profile checked --package powderline-tests --bench mountain --")
                .args(arguments)
                .run()
        }
        Task::Dist { target } => dist::pack(target.as_deref()).map(drop),
        Task::Rehearse => rehearse::run(),
        Task::Workflows => workflows::check(),
        Task::Wine => wine::run(),
        Task::Bench { parts } => bench::run(&parts),
        Task::Shots { only } => shots::render(only.as_deref()),
        Task::Web => {
            println!("{}", web::bundle()?.display());
            Ok(())
        }
    }
}

/// Builds the desktop game and the server, without the page.
fn build_programs() -> Result<()> {
    setup::packages(setup::DESKTOP)?;
    cargo(BUILD_PROGRAMS).run()
}
