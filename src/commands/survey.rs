//! `powderline survey`: what stands on a stretch of mountain, counted from the generated world.

use super::stretch::{Stretch, point};
use super::survey_map;
use anyhow::{Result, ensure};
use clap::value_parser;
use powderline_app::TypedSeed;
use powderline_platform::random_u64;
use powderline_sim::mountain::{Chunk, ChunkId, Region, RegionKind};
use powderline_sim::{FeatureKind, Fx, Mountain, ObstacleKind, Seed, Surface};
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
    /// Where the stretch begins, in metres down the fall line
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i32).range(0..DEEPEST_METRES))]
    from: i32,
    /// Where it ends
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i32).range(1..=DEEPEST_METRES))]
    to: i32,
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
    ice_fraction: f64,
    regions: Vec<SurveyedRegion>,
    kickers: usize,
    rails: usize,
    hikers: usize,
    lifts: Vec<Span>,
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
    let SurveyFlags { from, to, .. } = *flags;
    ensure!(to > from, "--to ({to}) must be further down than --from ({from})");
    let stretch = Stretch { from, to };
    let metres = stretch.metres();
    ensure!(
        metres <= LONGEST_METRES,
        "a survey covers at most {LONGEST_METRES} m, and this one would cover {metres} m"
    );
    let seed = flags.seed.unwrap_or_else(|| TypedSeed::random(random_u64()).seed);
    let mountain = Mountain::new(seed);
    if let Some(path) = &flags.map {
        survey_map::draw(&mountain, stretch, path)?;
    }
    let survey = Survey::of(&mountain, stretch);
    if !flags.json {
        return survey.print(seed, stretch);
    }
    if flags.seed.is_none() {
        eprintln!("seed {}", seed.0);
    }
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&survey)?)?)
}

impl Survey {
    fn of(mountain: &Mountain, stretch: Stretch) -> Self {
        let mut survey = Self {
            mean_slope_deg: rounded(mean_slope_degrees(mountain, stretch), 2),
            ice_fraction: rounded(ice_fraction(mountain, stretch), 4),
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
                self.kickers += usize::from(feature.kind == FeatureKind::Kicker);
                self.rails += usize::from(feature.kind == FeatureKind::Rail);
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

    fn print(&self, Seed(seed): Seed, Stretch { from, to }: Stretch) -> Result<()> {
        let mut out = std::io::stdout().lock();
        let slope = self.mean_slope_deg;
        let ice_percent = self.ice_fraction * 100.0;
        writeln!(out, "Seed {seed}, {from} to {to} m: mean slope {slope:.1}°, {ice_percent:.0}% ice")?;
        for SurveyedRegion { name, span, trees_per_chunk, rocks_per_chunk, .. } in &self.regions {
            writeln!(out, "{span}  {name:<14} {trees_per_chunk:>5.1} trees and {rocks_per_chunk:>4.1} rocks a chunk")?;
        }
        for span in &self.lifts {
            writeln!(out, "{span}  a gondola lift")?;
        }
        Ok(writeln!(out, "{} kickers, {} rails, {} hikers", self.kickers, self.rails, self.hikers)?)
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
