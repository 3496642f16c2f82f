//! `powderline survey`: what stands on a stretch of a mountain or a course, counted from the generated world.

use super::flags::course_ground;
use super::stretch::{Stretch, point};
use super::survey_map;
use anyhow::{Result, ensure};
use clap::value_parser;
use powderline_app::{TypedSeed, parse_mountain};
use powderline_net::GroundId;
use powderline_platform::random_u64;
use powderline_sim::mountain::{Character, Chunk, ChunkId, Place, Region, RegionKind};
use powderline_sim::{
    BuiltGround, Course, Feature, FeatureKind, Fx, Ground, GroundSpec, Length, Mountain, ObstacleKind, Seed, Surface,
};
use powderline_view::hud::region_name;
use powderline_view::real;
use serde::Serialize;
use std::fmt;
use std::io::Write;
use std::path::PathBuf;

/// The deepest that a survey may end, and the most that one may cover.
const DEEPEST_METRES: i64 = 10_000_000;
const LONGEST_METRES: i32 = 1_000_000;
/// The slope and the ice are sampled in columns this far apart, and the ice at about this many points.
const COLUMN_GAP_METRES: usize = 4;
const ICE_SAMPLES: i32 = 200_000;

#[derive(clap::Args)]
pub struct SurveyFlags {
    /// Picks the mountain: a whole number or any word [default: random]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// The seed's shaped mountain, or its open slope [default: mountain]
    #[arg(long = "ground", value_name = "mountain|open", value_parser = parse_mountain)]
    mountain: Option<GroundId>,
    /// A course file, to survey instead of a mountain
    #[arg(long, value_name = "FILE", conflicts_with = "mountain")]
    course: Option<String>,
    /// Where the stretch begins, in metres down the fall line or along the course [default: a course's start]
    #[arg(long, value_name = "M", allow_negative_numbers = true, required_unless_present = "course")]
    #[arg(value_parser = value_parser!(i32).range(0..DEEPEST_METRES))]
    from: Option<i32>,
    /// Where it ends [default: a course's finish]
    #[arg(long, value_name = "M", allow_negative_numbers = true, required_unless_present = "course")]
    #[arg(value_parser = value_parser!(i32).range(1..=DEEPEST_METRES))]
    to: Option<i32>,
    /// Also draw a map of it
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// Print the survey as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Survey {
    mean_slope_deg: f64,
    pitch_deg: PitchRange,
    ice_fraction: f64,
    character: Option<&'static str>,
    places: Vec<SurveyedPlace>,
    regions: Vec<SurveyedRegion>,
    kickers: usize,
    rails: usize,
    hikers: usize,
    lifts: Vec<Span>,
}

#[derive(Default, Serialize)]
struct PitchRange {
    min: f64,
    max: f64,
}

/// A place, with its whole extent.
#[derive(Serialize)]
struct SurveyedPlace {
    kind: &'static str,
    #[serde(flatten)]
    span: Span,
    fork: bool,
    #[serde(skip)]
    name: &'static str,
}

/// A region, with its whole extent; the counts are from the part of it that was surveyed.
#[derive(Serialize)]
struct SurveyedRegion {
    kind: &'static str,
    #[serde(flatten)]
    span: Span,
    trees_per_chunk: f64,
    rocks_per_chunk: f64,
    #[serde(skip)]
    name: &'static str,
}

#[derive(Serialize)]
struct Span {
    from_m: i32,
    to_m: i32,
}

pub fn run(flags: &SurveyFlags) -> Result<()> {
    let seed = flags.seed.unwrap_or_else(|| TypedSeed::random(random_u64()).seed);
    let spec = match &flags.course {
        Some(path) => course_ground(path)?,
        None => flags.mountain.unwrap_or_default().mountain(Length::LONGEST),
    };
    let built = spec.build(seed);
    let stretch = flags.stretch(&built)?;
    if let Some(path) = &flags.map {
        survey_map::draw(&built, stretch, path)?;
    }
    let survey = Survey::of(&built, stretch);
    if !flags.json {
        let title = match &spec {
            GroundSpec::Course(design) => design.name.clone(),
            GroundSpec::OpenSlope(_) => format!("Seed {}, open slope", seed.0),
            _ => format!("Seed {}", seed.0),
        };
        return survey.print(&title, stretch);
    }
    if flags.seed.is_none() && flags.course.is_none() {
        eprintln!("seed {}", seed.0);
    }
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&survey)?)?)
}

impl SurveyFlags {
    /// A course is surveyed from its start to its finish, unless the flags ask for less.
    fn stretch(&self, built: &BuiltGround) -> Result<Stretch> {
        let end = match built {
            BuiltGround::Mountain(_) => DEEPEST_METRES as i32,
            BuiltGround::Course(course) => course.length().round(),
        };
        let from = self.from.unwrap_or(0);
        let to = self.to.unwrap_or(end);
        ensure!(from < end, "--from ({from}) must be above the course's finish, at {end} m");
        ensure!(to > from, "--to ({to}) must be further down than --from ({from})");
        let stretch = Stretch { from, to: to.min(end) };
        let metres = stretch.metres();
        ensure!(
            metres <= LONGEST_METRES,
            "a survey covers at most {LONGEST_METRES} m, and this one would cover {metres} m"
        );
        Ok(stretch)
    }
}

impl Survey {
    fn of(built: &BuiltGround, stretch: Stretch) -> Self {
        let pitches = stretch.pitches(built);
        let pitch_deg = PitchRange { min: rounded(*pitches.start(), 2), max: rounded(*pitches.end(), 2) };
        let survey = match built {
            BuiltGround::Mountain(mountain) => Self::of_mountain(mountain, stretch),
            BuiltGround::Course(course) => {
                Self { mean_slope_deg: rounded(stretch.mean_pitch(built), 2), ..Self::of_course(course, stretch) }
            }
        };
        Self { pitch_deg, ..survey }
    }

    fn of_mountain(mountain: &Mountain, stretch: Stretch) -> Self {
        let mut survey = Self {
            mean_slope_deg: rounded(mean_slope_degrees(mountain, stretch), 2),
            ice_fraction: rounded(ice_fraction(mountain, stretch), 4),
            character: mountain.terrain().character().map(Character::id),
            places: stretch.places(mountain).iter().map(SurveyedPlace::new).collect(),
            lifts: stretch.lifts(mountain).iter().map(|lift| Span::new(lift.from, lift.to)).collect(),
            ..Self::default()
        };
        let mut depth = Fx::int(stretch.from);
        while depth < Fx::int(stretch.to) {
            let region = Region::at(mountain.terrain(), depth);
            survey.add_region(mountain, &region, stretch);
            depth = region.to;
        }
        survey
    }

    /// A course has no regions, places, people or lifts.
    fn of_course(course: &Course, stretch: Stretch) -> Self {
        let is_icy = |&progress: &i32| course.station(Fx::int(progress)).surface == Surface::Ice;
        let icy_metres = (stretch.from..stretch.to).filter(is_icy).count();
        let ice_fraction = rounded(icy_metres as f64 / f64::from(stretch.metres()), 4);
        let mut survey = Self { ice_fraction, ..Self::default() };
        course.features(stretch.run_area(course).grown(Fx::int(Stretch::HALF_WIDTH)), &mut |feature| {
            if (stretch.from..stretch.to).contains(&course.track(feature.start.level()).progress.floor()) {
                survey.add_feature(feature);
            }
        });
        survey
    }

    fn add_feature(&mut self, feature: &Feature) {
        self.kickers += usize::from(feature.kind == FeatureKind::Kicker);
        self.rails += usize::from(feature.kind.is_rail());
    }

    /// Counts what stands on the part of `region` that is in `stretch`.
    fn add_region(&mut self, mountain: &Mountain, region: &Region, stretch: Stretch) {
        let span = Span::new(region.from, region.to);
        let part = Stretch { from: span.from_m.max(stretch.from), to: span.to_m.min(stretch.to) };
        let area = part.area();
        let mut trees = 0;
        let mut rocks = 0;
        for id in ChunkId::covering(area) {
            let chunk = mountain.chunk(id);
            for obstacle in chunk.obstacles.iter().filter(|obstacle| area.holds(obstacle.foot.level())) {
                match obstacle.kind {
                    ObstacleKind::Pine => trees += 1,
                    ObstacleKind::Rock | ObstacleKind::Boulder => rocks += 1,
                    _ => {}
                }
            }
            for feature in chunk.features.iter().filter(|feature| area.holds(feature.start.level())) {
                self.add_feature(feature);
            }
            if let Some(hiker) = &chunk.hiker {
                let walk = hiker.line();
                self.hikers += usize::from(area.holds((walk.min + walk.max) / 2));
            }
        }
        let per_chunk = |count: i32| {
            rounded(f64::from(count) * f64::from(Chunk::SIZE) / f64::from(Stretch::CHUNKS_ACROSS * part.metres()), 2)
        };
        self.regions.push(SurveyedRegion {
            kind: kind_word(region.kind),
            span,
            trees_per_chunk: per_chunk(trees),
            rocks_per_chunk: per_chunk(rocks),
            name: region_name(region.kind),
        });
    }

    fn print(&self, title: &str, Stretch { from, to }: Stretch) -> Result<()> {
        let mut out = std::io::stdout().lock();
        let slope = self.mean_slope_deg;
        let ice_percent = self.ice_fraction * 100.0;
        writeln!(out, "{title}, {from} to {to} m: mean slope {slope:.1}°, {ice_percent:.0}% ice")?;
        writeln!(out, "The run's pitch is from {:.1}° to {:.1}°", self.pitch_deg.min, self.pitch_deg.max)?;
        if let Some(character) = self.character {
            writeln!(out, "Its character is {}", character.replace('_', " "))?;
        }
        for SurveyedPlace { name, span, fork, .. } in &self.places {
            writeln!(out, "{span}  {name}{}", if *fork { ", a fork" } else { "" })?;
        }
        for SurveyedRegion { name, span, trees_per_chunk, rocks_per_chunk, .. } in &self.regions {
            writeln!(out, "{span}  {name:<14} {trees_per_chunk:>5.1} trees and {rocks_per_chunk:>4.1} rocks a chunk")?;
        }
        for span in &self.lifts {
            writeln!(out, "{span}  a gondola lift")?;
        }
        Ok(writeln!(out, "{} kickers, {} rails, {} hikers", self.kickers, self.rails, self.hikers)?)
    }
}

impl SurveyedPlace {
    fn new(place: &Place) -> Self {
        let kind = place.kind;
        Self { kind: kind.id(), span: Span::new(place.from, place.to), fork: kind.is_fork(), name: kind.title() }
    }
}

impl Span {
    fn new(from: Fx, to: Fx) -> Self {
        Self { from_m: from.round(), to_m: to.round() }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>8} to {:>8} m", self.from_m, self.to_m)
    }
}

/// The metres across at which the ground is sampled.
fn columns() -> impl ExactSizeIterator<Item = i32> {
    (-Stretch::HALF_WIDTH..Stretch::HALF_WIDTH).step_by(COLUMN_GAP_METRES)
}

fn mean_slope_degrees(mountain: &Mountain, stretch: Stretch) -> f64 {
    let height = |x, z| mountain.terrain().height(point(x, z));
    let drops = columns().map(|x| f64::from(real(height(x, stretch.from) - height(x, stretch.to))));
    let mean_drop = drops.sum::<f64>() / columns().len() as f64;
    (mean_drop / f64::from(stretch.metres())).atan().to_degrees()
}

fn ice_fraction(mountain: &Mountain, stretch: Stretch) -> f64 {
    let row_gap = (stretch.metres() * columns().len() as i32 / ICE_SAMPLES).max(1);
    let rows = (stretch.from..stretch.to).step_by(row_gap as usize);
    let samples = rows.len() * columns().len();
    let points = rows.flat_map(|z| columns().map(move |x| point(x, z)));
    let icy = points.filter(|&at| mountain.terrain().cover(at).surface() == Surface::Ice);
    icy.count() as f64 / samples as f64
}

fn kind_word(kind: RegionKind) -> &'static str {
    match kind {
        RegionKind::OpenSlopes => "open_slopes",
        RegionKind::DeepWoods => "deep_woods",
        RegionKind::BoulderField => "boulder_field",
        RegionKind::SnowPark => "snow_park",
        RegionKind::AlpineBowl => "alpine_bowl",
        RegionKind::Piste => "piste",
    }
}

fn rounded(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places)
}
