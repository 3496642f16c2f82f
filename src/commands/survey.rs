//! `powderline survey`: what stands on a stretch of mountain, counted from the generated world.

use super::survey_map;
use anyhow::{Result, ensure};
use clap::value_parser;
use powderline_app::TypedSeed;
use powderline_platform::random_u64;
use powderline_sim::mountain::{Chunk, ChunkId, Lift, Region, RegionKind};
use powderline_sim::{Area, FeatureKind, Fx, Mountain, ObstacleKind, Seed, Surface, Vec2};
use powderline_view::hud::region_name;
use powderline_view::real;
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;

/// The deepest that a survey may end, and the most that one may cover, in metres.
const LIMITS: (i64, i32) = (10_000_000, 1_000_000);
/// Half the width of the seven chunks.
pub const HALF_WIDTH: i32 = 7 * Chunk::SIZE / 2;
/// About this many points are sampled for the slope and the ice.
const SAMPLES: i32 = 200_000;

#[derive(clap::Args)]
pub struct SurveyFlags {
    /// Picks the mountain: a whole number or any word [default: random]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// Where the stretch begins, in metres down the fall line
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = value_parser!(i32).range(0..LIMITS.0))]
    from: i32,
    /// Where it ends
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = value_parser!(i32).range(1..=LIMITS.0))]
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
    regions: Vec<Band>,
    kickers: usize,
    rails: usize,
    hikers: usize,
    lifts: Vec<Span>,
}

/// A region, with its whole extent; the counts are from the part of it that was surveyed.
#[derive(Serialize)]
struct Band {
    kind: &'static str,
    #[serde(flatten)]
    span: Span,
    trees_per_chunk: f64,
    rocks_per_chunk: f64,
    #[serde(skip)]
    name: &'static str,
}

#[derive(Serialize, PartialEq)]
struct Span {
    from_m: i32,
    to_m: i32,
}

pub fn run(options: &SurveyFlags) -> Result<()> {
    let SurveyFlags { from, to, .. } = *options;
    ensure!(to > from, "--to ({to}) must be further down than --from ({from})");
    ensure!(to - from <= LIMITS.1, "a survey covers at most {} m, and this one would cover {} m", LIMITS.1, to - from);
    let seed = options.seed.unwrap_or_else(|| TypedSeed::random(random_u64()).seed);
    let mountain = Mountain::new(seed);
    if let Some(path) = &options.map {
        survey_map::draw(&mountain, from, to, path)?;
    }
    let (survey, mut out) = (survey(&mountain, from, to), std::io::stdout().lock());
    if options.json {
        options.seed.is_none().then(|| eprintln!("seed {}", seed.0));
        return Ok(writeln!(out, "{}", serde_json::to_string(&survey)?)?);
    }
    writeln!(
        out,
        "Seed {}, {from} to {to} m: mean slope {:.1}°, {:.0}% ice",
        seed.0,
        survey.mean_slope_deg,
        survey.ice_fraction * 100.0
    )?;
    for Band { name, span, trees_per_chunk, rocks_per_chunk, .. } in &survey.regions {
        writeln!(
            out,
            "{:>8} to {:>8} m  {name:<14} {trees_per_chunk:>5.1} trees and {rocks_per_chunk:>4.1} rocks a chunk",
            span.from_m, span.to_m
        )?;
    }
    survey
        .lifts
        .iter()
        .try_for_each(|lift| writeln!(out, "{:>8} to {:>8} m  a gondola lift", lift.from_m, lift.to_m))?;
    Ok(writeln!(out, "{} kickers, {} rails, {} hikers", survey.kickers, survey.rails, survey.hikers)?)
}

/// The seven chunks across, between two depths.
pub fn stretch(from: i32, to: i32) -> Area {
    let just_inside = Vec2::new(Fx::from_bits(1), Fx::from_bits(1));
    Area {
        min: Vec2::new(Fx::int(-HALF_WIDTH), Fx::int(from)),
        max: Vec2::new(Fx::int(HALF_WIDTH), Fx::int(to)) - just_inside,
    }
}

fn survey(mountain: &Mountain, from: i32, to: i32) -> Survey {
    let (terrain, mut survey) = (mountain.terrain(), Survey::default());
    let columns = || (-HALF_WIDTH..HALF_WIDTH).step_by(4).map(Fx::int);
    let drop = columns().map(|x| {
        f64::from(real(terrain.height(Vec2::new(x, Fx::int(from))) - terrain.height(Vec2::new(x, Fx::int(to)))))
    });
    survey.mean_slope_deg =
        rounded((drop.sum::<f64>() / columns().count() as f64 / f64::from(to - from)).atan().to_degrees(), 2);
    let rows = (from..to).step_by(((to - from) * columns().count() as i32 / SAMPLES).max(1) as usize);
    let points = || rows.clone().flat_map(|z| columns().map(move |x| Vec2::new(x, Fx::int(z))));
    survey.ice_fraction = rounded(
        points().filter(|&at| terrain.cover(at).surface() == Surface::Ice).count() as f64 / points().count() as f64,
        4,
    );

    let next = |region: &Region| (region.to < Fx::int(to)).then(|| Region::at(terrain, region.to));
    for region in std::iter::successors(Some(Region::at(terrain, Fx::int(from))), next) {
        let (top, bottom) = (region.from.round().max(from), region.to.round().min(to));
        let (area, mut trees, mut rocks) = (stretch(top, bottom), 0, 0);
        for id in ChunkId::covering(area) {
            let chunk = mountain.chunk(id);
            let count = |kinds: &[ObstacleKind]| {
                chunk
                    .obstacles
                    .iter()
                    .filter(|thing| kinds.contains(&thing.kind) && area.holds(thing.foot.level()))
                    .count()
            };
            let built = |kind| {
                chunk
                    .features
                    .iter()
                    .filter(|feature| feature.kind == kind && area.holds(feature.start.level()))
                    .count()
            };
            trees += count(&[ObstacleKind::Pine]);
            rocks += count(&[ObstacleKind::Rock, ObstacleKind::Boulder]);
            survey.kickers += built(FeatureKind::Kicker);
            survey.rails += built(FeatureKind::Rail);
            survey.hikers +=
                chunk.hiker.iter().filter(|hiker| area.holds((hiker.line().min + hiker.line().max) / 2)).count();
        }
        let per_chunk =
            |count: usize| rounded(count as f64 * f64::from(Chunk::SIZE) / f64::from(7 * (bottom - top)), 2);
        let span = Span { from_m: region.from.round(), to_m: region.to.round() };
        survey.regions.push(Band {
            kind: kind(region.kind),
            span,
            trees_per_chunk: per_chunk(trees),
            rocks_per_chunk: per_chunk(rocks),
            name: region_name(region.kind),
        });
    }
    survey.lifts = lifts(mountain, from, to)
        .iter()
        .map(|lift| Span { from_m: lift.from.round(), to_m: lift.to.round() })
        .collect();
    survey
}

/// The lifts that run through any of the stretch.
pub fn lifts(mountain: &Mountain, from: i32, to: i32) -> Vec<Lift> {
    let mut lifts: Vec<Lift> = (from..to)
        .step_by(Chunk::SIZE as usize)
        .chain([to])
        .map(|depth| Lift::near(mountain.terrain(), Fx::int(depth)))
        .collect();
    lifts.dedup();
    lifts.retain(|lift| lift.from < Fx::int(to) && lift.to > Fx::int(from));
    lifts
}

fn kind(kind: RegionKind) -> &'static str {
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
