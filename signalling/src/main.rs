//! The server as a program: arguments, logs and signals.

use anyhow::{Context, Result};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};
use powderline_signalling::{Server, Settings, Stopper, set_built_in_page};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use tracing::level_filters::LevelFilter;

/// Serves the Powderline web game, introduces its players to each other, and answers STUN.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// How much to log on stderr: off, error, warn, info, debug or trace
    #[arg(long, env = "POWDERLINE_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    match parse_arguments().and_then(serve) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn parse_arguments() -> Result<Arguments> {
    let matches = Arguments::command().get_matches();
    let mut arguments = Arguments::from_arg_matches(&matches)?;
    if matches.value_source("listen") == Some(ValueSource::DefaultValue) {
        arguments.settings.choose_ports(service_port()?);
    }
    Ok(arguments)
}

/// The port that a hosting service has told us to take.
fn service_port() -> Result<Option<u16>> {
    let text = std::env::var("PORT").unwrap_or_default();
    let port = Some(text.trim()).filter(|port| !port.is_empty()).map(str::parse).transpose();
    port.ok().with_context(|| format!("PORT is {text:?}: expected a number up to 65535"))
}

fn serve(arguments: Arguments) -> Result<()> {
    log_to_stderr(arguments.log);
    set_built_in_page(include!(concat!(env!("OUT_DIR"), "/page.rs")));
    let server = Server::bind(arguments.settings)?;
    stop_on_signals(server.stopper()).context("cannot listen for signals")?;
    for link in server.links() {
        // A reader that wanted only the first line may have closed the pipe, which is no reason to stop.
        let _ = writeln!(io::stdout(), "{link}");
    }
    server.run()
}

fn stop_on_signals(stopper: Stopper) -> Result<()> {
    #[cfg(unix)]
    handle_unix_signals(stopper.clone())?;
    Ok(ctrlc::set_handler(move || stopper.stop())?)
}

/// SIGHUP stops only a server that prints to a terminal, where it means that the terminal has closed. Anywhere else,
/// as under `nohup` or a service manager, it comes from a logout or asks for a reload, and must end nobody's race.
#[cfg(unix)]
fn handle_unix_signals(stopper: Stopper) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let in_terminal = io::stdout().is_terminal();
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGHUP && !in_terminal {
                tracing::info!("ignoring SIGHUP: a new page needs no reload, and new settings need a restart");
            } else {
                stopper.stop();
            }
        }
    });
    Ok(())
}

fn log_to_stderr(level: LevelFilter) {
    use tracing_subscriber::{filter::Targets, fmt, prelude::*};
    // Only our own events, at any level: libraries log paths and messages, which hold room codes and SDP.
    let ours = Targets::new().with_target("powderline_signalling", level);
    let lines = fmt::layer().with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).with_target(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
}
