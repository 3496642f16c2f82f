//! Mountains side by side, each in its own light and weather, from where its run has the most open view.

use crate::sheets::{COLUMNS, Sheet};
use anyhow::{Result, ensure};
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{ForkWay, Fx, Ground, Mountain, Seed, Vec2};
use powderline_view::conditions::Conditions;
use powderline_view::{Quality, Renderer, real};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// Three to a row
    #[arg(long, value_delimiter = ',', default_value = "1,2,3,4,5,6")]
    seeds: Vec<u64>,
    /// How many metres down each is seen from, instead of where its view is most open
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(i32).range(50..=5000))]
    metres: Vec<i32>,
    #[arg(long, default_value = "high")]
    quality: Quality,
    /// Of each frame, in pixels
    #[arg(long, default_value_t = 640, value_parser = clap::value_parser!(i32).range(160..=3840))]
    pub width: i32,
}

pub async fn render(renderer: &mut Renderer, options: &Options) -> Result<()> {
    ensure!(options.seeds.len().is_multiple_of(COLUMNS), "the seeds must fill rows of {COLUMNS}");
    let mut sheet = Sheet::default();
    for (index, seed) in options.seeds.iter().copied().map(Seed).enumerate() {
        let mountain = Mountain::new(seed);
        let conditions = Conditions::of(seed);
        let character = mountain.terrain().character().map_or("", |character| character.id());
        println!("seed {}: {character}, {}", seed.0, conditions.describe());
        let metres = options.metres.get(index).copied().unwrap_or_else(|| viewpoint(&mountain, conditions));
        sheet.shoot(renderer, seed, Fx::int(metres), options.quality).await?;
    }
    sheet.save(&options.file)
}

/// The depth at which the run faces the valley most squarely, with the least ground and mist in the way.
fn viewpoint(mountain: &Mountain, conditions: Conditions) -> i32 {
    let obstruction = |metres: i32| {
        let line = mountain.racing_line(Fx::int(metres), ForkWay::Safe);
        let turned = [-20, 0, 20]
            .map(|ahead| real(mountain.racing_line(Fx::int(metres + ahead), ForkWay::Safe).forward.sin()).abs());
        let ground = steepest_rise(mountain, mountain.point(Fx::int(metres), line.offset));
        ground + 0.3 * turned.into_iter().fold(0.0, f32::max) + conditions.daylight_at(metres as f32).mist
    };
    // Jumps have the most open views, but look the same on every mountain.
    let is_typical = |&metres: &i32| {
        mountain.terrain().place_at(Fx::int(metres)).is_some_and(|place| place.kind != PlaceKind::BigAir)
    };
    let candidates = (120..1500).step_by(15).filter(is_typical);
    candidates.min_by(|&a, &b| obstruction(a).total_cmp(&obstruction(b))).unwrap_or_default()
}

/// How steeply one who stands at `from` must look up to see over the ground ahead and to either side of that.
fn steepest_rise(mountain: &Mountain, from: Vec2) -> f32 {
    const EYE_HEIGHT: f32 = 2.5;
    let height = |at: Vec2| real(mountain.patch(at).height);
    let mut steepest = f32::MIN;
    for ahead in [15, 30, 60, 120, 240] {
        for aside in [-ahead / 2, 0, ahead / 2] {
            let climb = height(from + Vec2::new(Fx::int(aside), Fx::int(ahead))) - height(from) - EYE_HEIGHT;
            steepest = steepest.max(climb / ahead as f32);
        }
    }
    steepest
}
