//! The command line: its commands, and then the window or one that needs none.

mod files;
mod flags;
mod headless_online;
mod map_sheet;
mod output;
mod sim;
mod stretch;
mod survey;
mod survey_map;
mod trace;

use crate::shell;
use anyhow::{Result, bail, ensure};
use clap::{Args, Parser, Subcommand, value_parser};
use flags::{GroundFlags, VisitFlags, WindowFlags};
use powderline_app::document::{self, Document};
use powderline_app::modes::Mode;
use powderline_app::text::printable;
use powderline_app::{FirstScreen, Launch, ground_id};
use powderline_platform::files::{FileStorage, resolve};
use powderline_platform::{link, random_u64, terminal};
use powderline_ports::{Invite, Site, Storage};
use powderline_sim::{GroundSpec, MAX_RIDERS, Pilot};
use std::net::SocketAddr;
use std::path::PathBuf;

/// A peer-to-peer snowboard racer. With no command it opens the menu.
#[derive(Parser)]
#[command(version, propagate_version = true, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    window: WindowFlags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a solo race
    Ride(RideFlags),
    /// Open a room on a server inside the game, and print its link
    Host {
        /// The address to listen on [default: every address, port 3536]
        #[arg(long, value_name = "ADDR")]
        listen: Option<SocketAddr>,
        /// Have the home router open the port until you leave, and print the link for friends outside first
        #[arg(long)]
        internet: bool,
        #[command(flatten)]
        visit: VisitFlags,
    },
    /// Join a room
    Join {
        /// The invite: http(s)://HOST/?room=CODE
        #[arg(value_parser = |text: &str| Invite::parse(text, None))]
        link: Invite,
        #[command(flatten)]
        visit: VisitFlags,
    },
    /// Run one race with no window, at full speed
    Sim(sim::SimFlags),
    /// Re-simulate a replay and print its result, or say why it does not hold
    Verify {
        /// A replay's file, a challenge link, or a course's link
        file: String,
        /// Print the result as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Open a replay, a challenge or a course, to watch it or to race its ghost
    Open {
        /// Its file or its link
        file: String,
        #[command(flatten)]
        window: WindowFlags,
    },
    /// Write your settings, records, medals, replays, ghosts, looks, courses, drafts, coins and stars to one file
    Export { file: PathBuf },
    /// Add what is in an export to what you have
    Import { file: String },
    /// Tell what stands on a stretch of mountain, or on a course
    Survey(survey::SurveyFlags),
}

#[derive(Args)]
struct RideFlags {
    #[command(flatten)]
    ground: GroundFlags,
    #[arg(long, conflicts_with_all = ["course", "derby"], value_parser = Mode::named, help = mode_help())]
    mode: Option<&'static Mode>,
    /// How many bots to race [default: as last chosen]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..MAX_RIDERS as i64))]
    bots: Option<u8>,
    /// How well they ride [default: as last chosen]
    #[arg(long, value_parser = flags::level(), ignore_case = true)]
    level: Option<Pilot>,
    #[command(flatten)]
    window: WindowFlags,
}

pub fn run() -> Result<()> {
    let arguments = parse_arguments();
    match arguments.command {
        None => open_window(Launch::default(), &arguments.window),
        Some(Command::Ride(flags)) => ride(&flags),
        Some(Command::Host { listen, internet, visit }) => {
            if !visit.headless {
                require_display()?;
            }
            let site = link::host(listen)?;
            let invite = Invite::numbered(&site, random_u64());
            if internet {
                println!("{}", Invite { site: link::open_to_internet()?, ..invite.clone() }.link());
            }
            println!("{}", invite.link());
            if let Some(notice) = powderline_signalling::missing_page_notice() {
                eprintln!("note: only desktop games can join. {notice}");
            }
            enter_room(invite, Some(site), &visit)
        }
        Some(Command::Join { link, visit }) => enter_room(link, None, &visit),
        Some(Command::Sim(flags)) => sim::run(&flags),
        Some(Command::Verify { file, json }) => files::verify(&file, json),
        Some(Command::Open { file, window }) => {
            let document = Document::read(&resolve(&file, document::MAX_BYTES)?, &|bytes| FileStorage.decode(bytes))?;
            open_window(Launch { first_screen: FirstScreen::Document(document), ..Launch::default() }, &window)
        }
        Some(Command::Export { file }) => files::export(&file),
        Some(Command::Import { file }) => files::import(&file),
        Some(Command::Survey(flags)) => survey::run(&flags),
    }
}

/// clap quotes a value that it refuses, and that may be a stranger's link.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        terminal::print_error(&error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"));
        std::process::exit(error.exit_code())
    })
}

fn mode_help() -> String {
    format!("One of {} [default: {}]", Mode::words(), Mode::usual().word)
}

fn ride(flags: &RideFlags) -> Result<()> {
    let launch = flags.ground.launch()?;
    let is_alone = flags.bots.is_none_or(|bots| bots == 0);
    let mode = flags.mode.unwrap_or(match &launch.ground {
        Some(GroundSpec::Mountain(_) | GroundSpec::OpenSlope(_)) | None => Mode::usual(),
        Some(ground) if is_alone => Mode::alone_on(ground, ground.race_rules()),
        Some(_) => Mode::usual(),
    });
    let takes_bots = mode.rivals.are_chosen();
    let unused = [
        ("--bots", !is_alone && !takes_bots),
        ("--level", flags.level.is_some() && !takes_bots),
        ("--seed", flags.ground.seed.is_some() && !mode.ground.takes_seed()),
        ("--ground", flags.ground.mountain.is_some() && !mode.ground.takes_mountain()),
        ("--length", flags.ground.length.is_some() && !mode.ground.takes_length()),
    ];
    if let Some((flag, _)) = unused.into_iter().find(|&(_, unused)| unused) {
        bail!("{flag} has no meaning in the {} mode", mode.word);
    }
    let launch =
        Launch { first_screen: FirstScreen::Ride, mode: Some(mode), bots: flags.bots, level: flags.level, ..launch };
    open_window(launch, &flags.window)
}

/// `own_site` is the server inside the game, if it has one.
fn enter_room(invite: Invite, own_site: Option<Site>, visit: &VisitFlags) -> Result<()> {
    if visit.headless {
        return headless_online::run(invite, visit);
    }
    let race = visit.ground.launch()?;
    let opening = race.seed.as_ref().zip(race.ground.as_ref());
    let launch = Launch {
        name: visit.name.clone(),
        spectate: visit.spectate,
        cup: opening.map(|(seed, ground)| visit.cup_events(seed.seed, ground_id(ground))).unwrap_or_default(),
        first_screen: FirstScreen::Room(invite),
        site: own_site,
        mode: Some(Mode::usual()),
        print_results: visit.json,
        ..race
    };
    open_window(launch, &visit.window)
}

fn open_window(launch: Launch, window: &WindowFlags) -> Result<()> {
    require_display()?;
    let options = shell::WindowOptions { size: window.size, uncapped: window.uncapped };
    shell::open_window(Launch { quality: window.quality, autopilot: window.autopilot, ..launch }, &options);
    Ok(())
}

/// miniquad panics without one.
fn require_display() -> Result<()> {
    let missing = cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty());
    ensure!(
        !missing,
        "there is no display to open a window on: DISPLAY is not set \
         (`sim`, `verify`, `survey` and `join --headless` need none)"
    );
    Ok(())
}
