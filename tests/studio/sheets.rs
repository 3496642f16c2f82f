//! Contact sheets of the shaped mountain, as the chase camera sees a hard bot ride it. They have no HUD and no signs.

use crate::scene::LEAD_IN;
use crate::take::Take;
use anyhow::{Context, Result};
use powderline_sim::mountain::{Place, PlaceKind, Terrain};
use powderline_sim::{Fx, GroundSpec, Input, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed, fx, step};
use powderline_view::{FrameContents, Quality, Renderer};
use std::collections::VecDeque;
use std::path::Path;

pub const COLUMNS: usize = 3;
const RUN_METRES: i32 = 2000;
const RUN_FRAMES: usize = 12;
/// Places are sought on the seeds from the given one to this many after it.
const SEEDS_TRIED: u64 = 100;
/// A bot that has not reached its depth after this many ticks never will.
const MOST_TICKS: u32 = 5 * 60 * 60;

/// Frames side by side, in rows of [`COLUMNS`].
#[derive(Default)]
pub struct Sheet {
    frames: Vec<Vec<u8>>,
}

/// Twelve frames of the first two kilometres of one seed.
pub async fn run(renderer: &mut Renderer, file: &Path, seed: Seed, quality: Quality) -> Result<()> {
    let mut sheet = Sheet::default();
    for depth in run_depths(seed) {
        sheet.shoot(renderer, seed, depth, quality).await?;
    }
    sheet.save(file)
}

/// The heart of each place, and then the middles of the longest stretches that have no frame.
fn run_depths(seed: Seed) -> Vec<Fx> {
    let end = Fx::int(RUN_METRES);
    let places = Terrain::new(seed).places(Fx::ZERO, end);
    let mut depths: Vec<Fx> = places.into_iter().map(heart).filter(|&depth| depth < end).take(RUN_FRAMES).collect();
    while depths.len() < RUN_FRAMES {
        let bounds = [&[Fx::ZERO], &depths[..], &[end]].concat();
        let longest = (0..=depths.len()).max_by_key(|&gap| bounds[gap + 1] - bounds[gap]).unwrap_or_default();
        depths.insert(longest, (bounds[longest] + bounds[longest + 1]) / 2);
    }
    depths
}

/// The depth from which a place looks most like itself.
fn heart(place: Place) -> Fx {
    let share = match place.kind {
        PlaceKind::BigAir | PlaceKind::IceCave | PlaceKind::FrozenLake => fx!(0.23),
        PlaceKind::RoadGap => fx!(0.5),
        _ => fx!(0.36),
    };
    share.mix(place.from, place.to)
}

/// A row for each kind of place whose name holds one of the comma-separated parts of `only`: on the way in, at its
/// heart, and past that. Each is shot on the first seed from `first` on that has it.
pub async fn places(renderer: &mut Renderer, file: &Path, first: Seed, quality: Quality, only: &str) -> Result<()> {
    let mut sheet = Sheet::default();
    for kind in PlaceKind::all().filter(|kind| only.split(',').any(|part| kind.id().contains(part))) {
        let mut seeds = (0..SEEDS_TRIED).map(|step| Seed(first.0.wrapping_add(step)));
        let (seed, place) = seeds.find_map(|seed| Some((seed, find(seed, kind)?))).context("no seed has the place")?;
        println!("{}: seed {}, from {} m", kind.id(), seed.0, place.from.round());
        for share in [fx!(0.22), fx!(0.37), fx!(0.53)] {
            sheet.shoot(renderer, seed, share.mix(place.from, place.to), quality).await?;
        }
    }
    sheet.save(file)
}

fn find(seed: Seed, kind: PlaceKind) -> Option<Place> {
    Terrain::new(seed).places(Fx::ZERO, Fx::int(RUN_METRES)).into_iter().find(|place| place.kind == kind)
}

/// A take that is [`LEAD_IN`] ticks short of where the bot passes `depth`.
fn approach(seed: Seed, depth: Fx) -> Result<Take> {
    let setup = RaceSetup::new(seed, GroundSpec::WHOLE_MOUNTAIN, Rules::RACE).with_bots(1, Pilot::Hard);
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    let mut before = VecDeque::from([race]);
    while race.riders()[0].position.z < depth {
        anyhow::ensure!(race.tick() < MOST_TICKS, "the bot never gets {} m down seed {}", depth.round(), seed.0);
        if before.len() > LEAD_IN as usize {
            before.pop_front();
        }
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        before.push_back(race);
    }
    Ok(Take::new(setup, Some(before[0])))
}

impl Sheet {
    pub async fn shoot(&mut self, renderer: &mut Renderer, seed: Seed, depth: Fx, quality: Quality) -> Result<()> {
        let mut take = approach(seed, depth)?;
        take.quality = quality;
        renderer.hide_banners();
        take.roll(renderer, LEAD_IN);
        renderer.draw(&FrameContents { hud: None, ..take.picture() }, 0.0);
        let stats = renderer.stats();
        println!("{:>6} m: {} draws, {} triangles", depth.round(), stats.draws, stats.triangles);
        self.add(renderer).await;
        Ok(())
    }

    /// Adds the frame that has just been drawn.
    pub async fn add(&mut self, renderer: &mut Renderer) {
        self.frames.push(renderer.read_pixels());
        macroquad::window::next_frame().await;
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        anyhow::ensure!(!self.frames.is_empty(), "no place has such a name");
        save_frames(&self.frames, COLUMNS, file)
    }
}

/// Saves frames of the window's size as one PNG, in whole rows of `columns`.
pub fn save_frames(frames: &[Vec<u8>], columns: usize, file: &Path) -> Result<()> {
    let size = Renderer::viewport([0.0; 4]).size;
    let line_bytes = size.x as usize * 3;
    let mut pixels = Vec::new();
    for row in frames.chunks(columns) {
        for line in 0..size.y as usize {
            for frame in row {
                pixels.extend_from_slice(&frame[line * line_bytes..][..line_bytes]);
            }
        }
    }
    let output = std::fs::File::create(file).with_context(|| format!("cannot write {}", file.display()))?;
    let rows = frames.len() / columns;
    let mut png = png::Encoder::new(output, size.x as u32 * columns as u32, size.y as u32 * rows as u32);
    png.set_color(png::ColorType::Rgb);
    Ok(png.write_header()?.write_image_data(&pixels)?)
}
