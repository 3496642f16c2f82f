//! Consecutive frames from one race between bots, through any of the cameras, for judging motion and cuts.

use crate::sheets::{COLUMNS, Sheet};
use crate::take::Take;
use anyhow::{Result, ensure};
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Fx, GroundSpec, Length, Pilot, RaceSetup, Seed};
use powderline_view::{Director, FrameContents, Framing, Podium, Quality, Renderer, Shot};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Film {
    file: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "mountain")]
    ground: FilmedGround,
    #[arg(long, default_value = "chase")]
    camera: FilmCamera,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=16))]
    riders: u8,
    /// It begins once the followed rider is this many metres down. The finish of a mountain or a slope is at 2000
    #[arg(long, default_value_t = 100)]
    from: i32,
    /// Seconds between frames
    #[arg(long, default_value_t = 0.5)]
    every: f32,
    #[arg(long, default_value_t = 4)]
    rows: usize,
    #[arg(long, default_value = "low")]
    quality: Quality,
    #[arg(long, default_value_t = 480)]
    pub width: i32,
    #[arg(long, default_value_t = 270)]
    pub height: i32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilmedGround {
    Mountain,
    Slope,
    Park,
    Derby,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilmCamera {
    Chase,
    Poster,
    Follow,
    Trackside,
    Aerial,
    Broadcast,
    Podium,
}

impl Film {
    pub async fn render(&self, renderer: &mut Renderer) -> Result<()> {
        let mut take = Take::new(self.setup(), None);
        take.quality = self.quality;
        let mut director = Director::default();
        while take.race().runs()[take.focus].progress < Fx::int(self.from) {
            ensure!(!take.race().is_over(), "the race ends before {} m", self.from);
            self.roll_one_tick(&mut take, &mut director, renderer);
        }
        let mut sheet = Sheet::default();
        for _ in 0..self.rows * COLUMNS {
            renderer.draw(&FrameContents { hud: None, ..take.picture() }, 0.0);
            sheet.add(renderer).await;
            for _ in 0..(self.every * TICK_RATE as f32).round() as u32 {
                self.roll_one_tick(&mut take, &mut director, renderer);
            }
        }
        sheet.save(&self.file)
    }

    fn setup(&self) -> RaceSetup {
        let ground = match self.ground {
            FilmedGround::Mountain => GroundSpec::Mountain(Length::default()),
            FilmedGround::Slope => GroundSpec::OpenSlope(Length::default()),
            FilmedGround::Park => GroundSpec::Park,
            FilmedGround::Derby => GroundSpec::Derby,
        };
        let rules = ground.race_rules();
        RaceSetup::new(Seed(self.seed), ground, rules).with_bots(self.riders, Pilot::Hard)
    }

    fn roll_one_tick(&self, take: &mut Take, director: &mut Director, renderer: &mut Renderer) {
        let view = take.picture().race;
        let podium = Podium::new(view.race().standings().into_iter().map(|seat| view.riders[seat].look));
        take.framing = match self.camera {
            FilmCamera::Chase => Framing::Chase,
            FilmCamera::Poster => Framing::Poster,
            FilmCamera::Follow => Framing::Shot(Shot::Follow),
            FilmCamera::Trackside => Framing::Shot(Shot::Trackside),
            FilmCamera::Aerial => Framing::Shot(Shot::Aerial),
            FilmCamera::Podium => podium.map_or(Framing::Chase, Framing::Podium),
            FilmCamera::Broadcast => {
                director.watch(view.race(), view.ground, None);
                take.focus = director.focus();
                director.framing()
            }
        };
        take.roll(renderer, 1);
    }
}
