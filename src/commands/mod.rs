//! The command line: its arguments, and then the window or a headless command.

mod join;
mod kept;
mod sim;
mod studio;
mod survey;
mod survey_map;

use crate::app::mode::Mode;
use crate::app::offer::{self, Offer};
use crate::app::report::Report;
use crate::app::solo::random_seed;
use crate::app::{self, Launch, Opening, Typed};
use crate::platform::files;
use crate::platform::link::{self, Invite, Site};
use crate::view::Quality;
use crate::view::ui::stopwatch;
use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use powderline_net::{GroundId, RoomSettings};
use powderline_sim::course::{CourseDesign, limits};
use powderline_sim::{Length, MAX_RIDERS, Pilot, Seed};
use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

/// A peer-to-peer snowboard racer. With no command it opens the menu.
#[derive(Parser)]
#[command(version, propagate_version = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a solo race
    Ride {
        #[command(flatten)]
        course: Course,
        /// race, trial, daily, endless, free, stage or derby [default: race]
        #[arg(long, conflicts_with_all = ["course", "derby"])]
        mode: Option<Mode>,
        /// How many bots to race [default: as last chosen]
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..MAX_RIDERS as i64))]
        bots: Option<u8>,
        /// How well they ride [default: as last chosen]
        #[arg(long, value_parser = pilot(&Pilot::LEVELS), ignore_case = true)]
        level: Option<Pilot>,
        #[command(flatten)]
        window: Window,
    },
    /// Open a room on a server inside the game, and print its link
    Host {
        /// The address to listen on [default: every address, port 3536]
        #[arg(long, value_name = "ADDR")]
        listen: Option<SocketAddr>,
        #[command(flatten)]
        visit: Visit,
    },
    /// Join a room
    Join {
        /// The invite: http(s)://HOST/?room=CODE
        #[arg(value_parser = |text: &str| Invite::parse(text, None))]
        link: Invite,
        #[command(flatten)]
        visit: Visit,
    },
    /// Run one race with no window, at full speed
    Sim(sim::Options),
    /// Re-simulate a replay and print its result, or say why it does not hold
    Verify {
        /// A replay's file, or a challenge link
        file: String,
        /// Print the result as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Open a replay or a challenge link, to watch it or to race its ghost
    Open {
        /// A replay's file, or a challenge link
        file: String,
        #[command(flatten)]
        window: Window,
    },
    /// Write your settings, records, replays, looks and coins to one file
    Export { file: PathBuf },
    /// Add what is in an export to what you have
    Import { file: String },
    /// Tell what stands on a stretch of mountain
    Survey(survey::Options),
    /// Tools for developers
    #[command(subcommand, hide = true)]
    Studio(studio::Tool),
}

#[derive(Args, Default)]
struct Course {
    /// Picks the mountain: a whole number or any word [default: random]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Typed>,
    /// Metres down the fall line, measured level [default: 2000, or in a window as last chosen]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    length: Option<Length>,
    /// A course file, to ride instead of the mountain
    #[arg(long, value_name = "FILE", conflicts_with = "length")]
    course: Option<String>,
    /// The seed's derby instead of its mountain
    #[arg(long, conflicts_with_all = ["length", "course"])]
    derby: bool,
}

impl Course {
    fn design(&self) -> Result<Option<Arc<CourseDesign>>> {
        let Some(file) = &self.course else { return Ok(None) };
        // UTF-16 may take twice the bytes of the longest course.
        let text = files::read(file.as_ref(), 2 * limits::MAX_BYTES + 2)?.text;
        Ok(Some(CourseDesign::from_json(&text).with_context(|| file.clone())?.into()))
    }

    /// The plan that the flags make, and its course if it has one.
    fn plan(&self) -> Result<(RoomSettings, Option<Arc<CourseDesign>>)> {
        let design = self.design()?;
        let slope =
            design.as_deref().map_or(if self.derby { GroundId::Derby } else { GroundId::Mountain }, GroundId::of);
        let seed =
            self.seed.as_ref().map(|typed| typed.seed).or(design.as_ref().map(|design| Seed(design.scenery.into())));
        let plan = RoomSettings {
            seed: seed.unwrap_or_else(random_seed),
            ground: slope,
            length: self.length.unwrap_or_default(),
            ..RoomSettings::default()
        };
        Ok((plan, design))
    }
}

#[derive(Args)]
struct Window {
    /// Let a bot ride for you
    #[arg(long)]
    autopilot: bool,
    /// low, medium or high [default: chosen from the frame time]
    #[arg(long)]
    quality: Option<Quality>,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u16, u16)>,
    /// Draw as fast as possible, rather than once for each refresh of the screen
    #[arg(long)]
    uncapped: bool,
}

#[derive(Args)]
struct Visit {
    #[command(flatten)]
    course: Course,
    #[command(flatten)]
    window: Window,
    /// Open no window: ready up, ride one race, print its result and exit
    #[arg(long)]
    headless: bool,
    /// When headless, ready up once this many players are in
    #[arg(long, value_name = "N", default_value_t = 2, requires = "headless", value_parser = value_parser!(u8).range(2..=MAX_RIDERS as i64))]
    players: u8,
    /// When headless, write the race's replay to this file
    #[arg(long, value_name = "FILE", requires = "headless")]
    record: Option<PathBuf>,
    /// Print each race's result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run() -> Result<()> {
    match Arguments::parse().command {
        None => open(Launch::default()),
        Some(Command::Ride { course, mode, bots, level, window }) => {
            let alone = bots.is_none_or(|bots| bots == 0);
            let mode = mode.unwrap_or(match course {
                Course { course: Some(_), .. } if alone => Mode::Stage,
                Course { derby: true, .. } if alone => Mode::Derby,
                _ => Mode::Race,
            });
            let unused = [
                ("--bots", !alone && mode != Mode::Race),
                ("--level", level.is_some() && mode != Mode::Race),
                ("--seed", course.seed.is_some() && matches!(mode, Mode::Daily | Mode::Stage)),
                ("--length", course.length.is_some() && !matches!(mode, Mode::Race | Mode::Trial)),
            ];
            if let Some((flag, _)) = unused.into_iter().find(|&(_, unused)| unused) {
                bail!("{flag} has no meaning in the {} mode", Mode::ALL[mode as usize].1);
            }
            open(Launch { mode: Some(mode), bots, level, ..launch(Opening::Ride, &course, &window)? })
        }
        Some(Command::Host { listen, visit }) => {
            require_display(visit.headless)?;
            let invite = link::host(listen)?.room(u64::from_le_bytes(crate::platform::random()));
            println!("{}", invite.link());
            enter(invite, None, &visit)
        }
        Some(Command::Join { link, visit }) => enter(link.clone(), Some(link.home), &visit),
        Some(Command::Sim(options)) => sim::run(&options),
        Some(Command::Verify { file, json }) => kept::verify(&file, json),
        Some(Command::Open { file, window }) => {
            let offer = Offer::read(&files::resolve(&file, offer::MAX_BYTES)?)?;
            open(launch(Opening::Offer(offer), &Course::default(), &window)?)
        }
        Some(Command::Export { file }) => kept::export(&file),
        Some(Command::Import { file }) => kept::import(&file),
        Some(Command::Survey(options)) => survey::run(&options),
        Some(Command::Studio(tool)) => require_display(false).map(|()| studio::run(tool)),
    }
}

fn enter(invite: Invite, site: Option<Site>, visit: &Visit) -> Result<()> {
    if visit.headless {
        join::run(invite, visit)
    } else {
        open(Launch {
            print_results: visit.json,
            site,
            mode: Some(Mode::Race),
            ..launch(Opening::Room(invite), &visit.course, &visit.window)?
        })
    }
}

fn launch(opening: Opening, course: &Course, window: &Window) -> Result<Launch> {
    let Window { autopilot, quality, size, uncapped } = *window;
    Ok(Launch {
        opening,
        seed: course.seed.clone(),
        length: course.length,
        course: course.design()?,
        derby: course.derby,
        quality,
        autopilot,
        size,
        uncapped,
        ..Launch::default()
    })
}

fn open(launch: Launch) -> Result<()> {
    require_display(false).map(|()| app::open_window(launch))
}

/// miniquad panics without one.
fn require_display(headless: bool) -> Result<()> {
    let missing = cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty());
    ensure!(
        headless || !missing,
        "there is no display to open a window on: DISPLAY is not set (`sim`, `verify`, `survey` and `join --headless` need none)"
    );
    Ok(())
}

fn pilot(choices: &'static [Pilot]) -> impl TypedValueParser<Value = Pilot> {
    let named = |name: String| {
        *choices
            .iter()
            .find(|pilot| pilot.name().eq_ignore_ascii_case(&name))
            .expect("it is one of the possible values")
    };
    PossibleValuesParser::new(choices.iter().map(|pilot| pilot.name())).map(named)
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (160..=16_384).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or("a size is like 1280x720, with sides from 160 to 16384")
}

fn print_report(report: &Report, json: bool) -> Result<()> {
    let mut out = std::io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(report)?)?);
    }
    let mut riders: Vec<_> = report.riders.iter().collect();
    riders.sort_by_key(|rider| rider.place);
    for rider in riders {
        let time = rider.finish_ms.map_or("no finish".into(), stopwatch);
        writeln!(
            out,
            "{}. {:<20} {time:>9}  top {:>5.1} km/h  wipeouts {}",
            rider.place, rider.name, rider.top_speed_kmh, rider.wipeouts
        )?;
    }
    let doubt = if report.net.as_ref().is_some_and(|net| !net.confirmed) { ", unconfirmed" } else { "" };
    Ok(writeln!(out, "hash {} after {} ticks{doubt}", report.hash, report.ticks)?)
}
