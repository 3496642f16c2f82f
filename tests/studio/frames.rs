//! Single frames of real races, each named by its ground, its seed and its time, for judging side by side.

use crate::scene::LEAD_IN;
use crate::sheets::save_frames;
use crate::take::Take;
use anyhow::{Context, Result, bail};
use powderline_sim::course::CourseDesign;
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{GroundSpec, Input, MAX_RIDERS, Pilot, RaceSetup, Seed, step};
use powderline_view::{Quality, Renderer};
use std::path::PathBuf;
use std::str::FromStr;

/// The followed rider, and those whom they race.
const RIDERS: u8 = 4;

#[derive(clap::Args)]
pub struct Options {
    folder: PathBuf,
    /// Each is GROUND-SEED-SECOND-QUALITY, such as mountain-7-30-low. A ground is mountain, open, park, derby,
    /// or a stage such as stage6
    #[arg(required = true)]
    moments: Vec<Moment>,
    #[arg(long, default_value_t = 960)]
    pub width: i32,
}

#[derive(Clone)]
struct Moment {
    name: String,
    ground: GroundSpec,
    seed: Seed,
    seconds: u32,
    quality: Quality,
}

pub async fn render(renderer: &mut Renderer, options: &Options) -> Result<()> {
    std::fs::create_dir_all(&options.folder)?;
    for moment in &options.moments {
        let mut take = moment.approach();
        take.quality = moment.quality;
        take.roll(renderer, LEAD_IN);
        renderer.draw(&take.picture(), 0.0);
        save_frames(&[renderer.read_pixels()], 1, &options.folder.join(format!("{}.png", moment.name)))?;
        macroquad::window::next_frame().await;
    }
    Ok(())
}

impl Moment {
    /// A take that is [`LEAD_IN`] ticks short of the moment.
    fn approach(&self) -> Take {
        let rules = self.ground.race_rules().with_close_racing(true);
        let setup = RaceSetup::new(self.seed, self.ground.clone(), rules).with_bots(RIDERS, Pilot::Hard);
        let built = setup.build_ground();
        let mut race = setup.start(&built);
        for _ in LEAD_IN..COUNTDOWN_TICKS + self.seconds * TICK_RATE as u32 {
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        Take::new(setup, Some(race))
    }
}

impl FromStr for Moment {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let [ground, seed, seconds, quality] = name.split('-').collect::<Vec<_>>()[..] else {
            bail!("a moment is GROUND-SEED-SECOND-QUALITY");
        };
        let ground = match ground {
            "mountain" => GroundSpec::Mountain(Default::default()),
            "open" => GroundSpec::OpenSlope(Default::default()),
            "park" => GroundSpec::Park,
            "derby" => GroundSpec::Derby,
            other => {
                let number = other.strip_prefix("stage").and_then(|number| number.parse::<usize>().ok());
                let file = number.and_then(|number| powderline_assets::STAGES.get(number.checked_sub(1)?));
                let file = file.context("a ground is mountain, open, park, derby, or a stage such as stage6")?;
                GroundSpec::Course(CourseDesign::from_json(file)?.into())
            }
        };
        let seconds = seconds.parse::<u16>().context("the second is a whole number")?.into();
        let quality = quality.parse().map_err(anyhow::Error::msg)?;
        Ok(Self { name: name.into(), ground, seed: seed.parse()?, seconds, quality })
    }
}
