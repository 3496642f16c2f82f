//! The groups of flags that several commands share.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use powderline_app::cup_mix::{CupMix, events_on};
use powderline_app::document::read_course;
use powderline_app::{Launch, TypedSeed, parse_mountain};
use powderline_net::{CupEvent, GroundId, MAX_ROUNDS};
use powderline_platform::{files, random_u64};
use powderline_sim::course::limits;
use powderline_sim::{GroundSpec, Length, MAX_RIDERS, Name, Pilot, RaceSetup, Seed};
use powderline_view::Quality;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// UTF-16 may take twice the bytes of the longest course, and two for its mark.
const MAX_COURSE_FILE_BYTES: usize = 2 * limits::MAX_BYTES + 2;
const WINDOW_SIDE: RangeInclusive<u16> = 160..=16_384;

/// What to ride on.
#[derive(Args)]
pub struct GroundFlags {
    /// Picks the mountain: a whole number or any word [default: random]
    #[arg(long, allow_hyphen_values = true)]
    pub seed: Option<TypedSeed>,
    /// The seed's shaped mountain, or its open slope [default: mountain]
    #[arg(long = "ground", value_name = "mountain|open", value_parser = parse_mountain)]
    #[arg(conflicts_with_all = ["course", "derby"])]
    pub mountain: Option<GroundId>,
    /// Metres down the fall line, measured level [default: 2000, or in a window as last chosen]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    pub length: Option<Length>,
    /// A course's file or link, to ride instead of the mountain
    #[arg(long, value_name = "FILE", conflicts_with = "length")]
    pub course: Option<String>,
    /// The seed's derby instead of its mountain
    #[arg(long, conflicts_with_all = ["length", "course"])]
    derby: bool,
}

/// How the game is shown, and who rides.
#[derive(Args)]
pub struct WindowFlags {
    /// Let a bot ride for you
    #[arg(long)]
    pub autopilot: bool,
    /// low, medium or high [default: chosen from the frame time]
    #[arg(long)]
    pub quality: Option<Quality>,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(u16, u16)>,
    /// Draw as fast as possible, rather than once for each refresh of the screen
    #[arg(long)]
    pub uncapped: bool,
}

/// What to do in a room.
#[derive(Args)]
pub struct VisitFlags {
    #[command(flatten)]
    pub ground: GroundFlags,
    #[command(flatten)]
    pub window: WindowFlags,
    /// What you are called in the room [default: the name in your settings]
    #[arg(long)]
    pub name: Option<Name>,
    /// Watch, and take no seat in any race
    #[arg(long, conflicts_with_all = ["autopilot", "record"])]
    pub spectate: bool,
    /// If you are first in, begin a cup of this many races, each on a new mountain
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_ROUNDS as i64))]
    pub cup: Option<u8>,
    /// Fill the cup from a ready-made mix: party, classic or mountains
    #[arg(long, requires = "cup", conflicts_with_all = ["course", "derby", "mountain"], value_parser = CupMix::named)]
    mix: Option<&'static CupMix>,
    /// Open no window: ready up, ride one race or the room's cup, print its result and exit
    #[arg(long)]
    pub headless: bool,
    /// When headless, ready up once this many riders are in
    #[arg(long, value_name = "N", default_value_t = 2, requires = "headless")]
    #[arg(value_parser = value_parser!(u8).range(2..=MAX_RIDERS as i64))]
    pub players: u8,
    /// When headless, write the last race's replay to this file
    #[arg(long, value_name = "FILE", requires = "headless")]
    pub record: Option<PathBuf>,
    /// Print each race's result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

impl VisitFlags {
    /// The events of the cup that the flags ask for, if any. It opens with `seed` on `ground`.
    pub fn cup_events(&self, seed: Seed, ground: GroundId) -> Vec<CupEvent> {
        let count = self.cup.map_or(0, usize::from);
        match self.mix {
            Some(mix) => mix.events(count, seed),
            None => events_on(std::iter::repeat_n(ground, count), seed),
        }
    }
}

impl GroundFlags {
    /// The race that the flags describe, with no riders yet.
    pub fn race_setup(&self) -> Result<RaceSetup> {
        let ground = self.ground()?;
        let seed = match (&self.seed, &ground) {
            (Some(typed), _) => typed.clone(),
            (None, GroundSpec::Course(design)) => TypedSeed::new(design.seed(), None),
            (None, _) => TypedSeed::random(random_u64()),
        };
        let rules = ground.race_rules();
        Ok(RaceSetup { word: seed.word, ..RaceSetup::new(seed.seed, ground, rules) })
    }

    /// What the flags set for a game in a window.
    pub fn launch(&self) -> Result<Launch> {
        let seed = self.seed.clone().unwrap_or_else(|| TypedSeed::random(random_u64()));
        Ok(Launch { seed: Some(seed), ground: Some(self.ground()?), length: self.length, ..Launch::default() })
    }

    fn ground(&self) -> Result<GroundSpec> {
        match &self.course {
            Some(path) => course_ground(path),
            None if self.derby => Ok(GroundSpec::Derby),
            None => Ok(self.mountain.unwrap_or_default().mountain(self.length.unwrap_or_default())),
        }
    }
}

/// The course in a file or a link.
pub fn course_ground(path_or_link: &str) -> Result<GroundSpec> {
    let file = files::resolve(path_or_link, MAX_COURSE_FILE_BYTES)?;
    // A link is too long to repeat.
    let path = if file.text == path_or_link { "--course" } else { path_or_link };
    let design = std::sync::Arc::new(read_course(&file).with_context(|| path.to_string())?);
    if let Some(trouble) = design.trouble() {
        eprintln!("warning: {path}: {trouble}");
    }
    Ok(GroundSpec::Course(design))
}

/// Reads one of the levels at which bots race.
pub fn level() -> impl TypedValueParser<Value = Pilot> {
    PossibleValuesParser::new(Pilot::LEVELS.map(Pilot::name)).map(|name| {
        let named = Pilot::LEVELS.into_iter().find(|pilot| pilot.name().eq_ignore_ascii_case(&name));
        named.expect("it is one of the possible values")
    })
}

fn size(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| WINDOW_SIDE.contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| {
        format!("a size is like 1280x720, with sides from {} to {}", WINDOW_SIDE.start(), WINDOW_SIDE.end())
    })
}
