//! A laned course as a landscape: a ribbon of track, laid over tiles of wooded hillside.
//!
//! Both are built round the eye as it moves, so the cost does not depend on the course's length. A course turns
//! all the way round, so the tiles reach equally far in every direction. The land curves away before they end,
//! which gives it a skyline against the backdrop and hides each new tile until it has risen over that.

mod crowd;
mod fence;
mod hills;
mod litter;
mod relief;
mod ribbon;
mod shadows;
mod sheet;
mod transect;

use super::camera::Camera;
use super::gpu::Gpu;
use super::horizon::Horizon;
use super::landscape::{Landscape, Outlook, Sight};
use super::math::{fixed, map, place, precise, real, vector};
use super::scene::Frame;
use super::solids::Solids;
use super::terrain::{self, BUDGET};
use super::{Quality, RaceView};
use glam::{DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use hills::Tile;
use macroquad::miniquad::TextureId;
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Course, Fx, Ground, Seed};
use relief::Relief;
use ribbon::LENGTH;
use sheet::{Kind, Sheet, Sheets};
use std::collections::BTreeMap;

/// The land is level out to the first of these, in metres, and has fallen out of sight by the second.
const HORIZON: (f32, f32) = (450.0, 660.0);
/// It falls by this times the square of the metres past the first. `light.glsl` does the same.
const BEND: f32 = 0.003;
/// A sheet is built this many metres before it is needed, and kept for twice as many after.
const FORESIGHT: f32 = 40.0;
/// The most that anything stands above a sheet or out from it, in metres.
const TALLEST: f32 = 15.0;

pub(super) struct Lane {
    relief: Relief,
    stretches: BTreeMap<i32, Sheet>,
    tiles: BTreeMap<[i32; 2], Tile>,
    /// Textures are used again rather than freed, so memory stays level.
    spare_shadows: Vec<TextureId>,
    sheets: Sheets,
    /// Where the eye was in the last frame.
    eye: Option<DVec3>,
}

/// How far a point, given off the eye, has fallen with the land.
fn sink(point: Vec3) -> f32 {
    BEND * (point.xz().length() - HORIZON.0).max(0.0).powi(2)
}

fn bent(point: Vec3) -> Vec3 {
    point - Vec3::Y * sink(point)
}

/// The tiles that reach into a rectangle on the map.
fn tiles_in([min, max]: [Vec2; 2]) -> impl Iterator<Item = [i32; 2]> {
    let [min, max] = [min, max].map(|corner| (corner / hills::SIZE).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |row| (min.x..=max.x).map(move |column| [column, row]))
}

impl Lane {
    pub fn new(gpu: &mut Gpu, course: Course, seed: Seed) -> Self {
        Self {
            relief: Relief::new(course, seed),
            stretches: BTreeMap::new(),
            tiles: BTreeMap::new(),
            spare_shadows: Vec::new(),
            sheets: Sheets::new(gpu),
            eye: None,
        }
    }

    pub fn enter(&mut self, course: Course, seed: Seed) {
        if (course.design(), seed) != (self.relief.course.design(), self.relief.seed) {
            self.release(|_| true);
            self.eye = None;
        }
        self.relief = Relief::new(course, seed);
    }

    fn release(&mut self, unwanted: impl Fn(&Sheet) -> bool) {
        let stretches = self.stretches.extract_if(.., |_, sheet| unwanted(sheet)).map(|(_, sheet)| sheet);
        let tiles = self.tiles.extract_if(.., |_, tile| unwanted(&tile.sheet)).map(|(_, tile)| tile.sheet);
        self.spare_shadows.extend(stretches.chain(tiles).filter_map(|sheet| sheet.shadows));
    }

    /// Builds at once the sheets that may show or cast a shadow that does, and the rest as the budget allows.
    fn build(&mut self, camera: &Camera, in_budget: impl Fn() -> bool) {
        let (eye, forward) = (camera.eye.xz().as_vec2(), camera.forward.xz().normalize_or_zero());
        let wanted = |nearest: Vec2| {
            let (range, before) = (nearest.distance(eye), (nearest - eye).dot(forward) > -2.0 * hills::SIZE);
            (range < HORIZON.1 && before) || (range < HORIZON.1 + FORESIGHT && in_budget())
        };
        for id in tiles_in([eye - HORIZON.1 - FORESIGHT, eye + HORIZON.1 + FORESIGHT]) {
            let corner = IVec2::from(id).as_vec2() * hills::SIZE;
            if !self.tiles.contains_key(&id) && wanted(eye.clamp(corner, corner + hills::SIZE)) {
                self.tiles.insert(id, Tile::new(&self.relief, id.into()));
            }
        }
        let ends = [self.relief.reach.start - ribbon::HEM.0, self.relief.reach.end + ribbon::HEM.0];
        for index in (ends[0] / LENGTH).floor() as i32..(ends[1] / LENGTH).ceil() as i32 {
            let middle = vector(self.relief.course.station(fixed(((index as f32 + 0.5) * LENGTH).into())).centre);
            if !self.stretches.contains_key(&index) && wanted(middle.xz()) {
                self.stretches.insert(index, ribbon::stretch(&self.relief, index));
            }
        }
    }

    /// Gives shadows to the near sheets: at once to those in the picture, and to the rest as the budget allows.
    fn shade(&mut self, gpu: &mut Gpu, outlook: &Outlook, in_budget: impl Fn() -> bool) {
        let (camera, reach, sun) = (outlook.camera, outlook.quality.lane_shadows(), outlook.daylight.sun);
        let spare = &mut self.spare_shadows;
        let mut cast = |sheet: &Sheet, stretch: Option<i32>, tiles: &BTreeMap<[i32; 2], Tile>| {
            let range = sheet.shadows.map_or_else(|| sheet.range(camera), |_| f32::MAX);
            let needed = range < reach && sheet.shows(camera, 0.0);
            (needed || (range < reach + FORESIGHT && in_budget())).then(|| {
                let casters = tiles_in(shadows::casters(sheet, sun)).filter_map(|id| tiles.get(&id));
                let texels = shadows::cast(&self.relief, sheet, stretch, casters, sun);
                (terrain::shadows::upload(gpu, spare.pop(), &texels), texels)
            })
        };
        for (&index, sheet) in &mut self.stretches {
            if let Some((texture, texels)) = cast(sheet, Some(index), &self.tiles) {
                sheet.shade(texture, &texels);
            }
        }
        let shade = |(&id, tile): (&[i32; 2], &Tile)| Some((id, cast(&tile.sheet, None, &self.tiles)?));
        for (id, (texture, texels)) in self.tiles.iter().filter_map(shade).collect::<Vec<_>>() {
            self.tiles.entry(id).and_modify(|tile| tile.sheet.shade(texture, &texels));
        }
        let sheets = self.stretches.values_mut().chain(self.tiles.values_mut().map(|tile| &mut tile.sheet));
        spare.extend(
            sheets
                .filter(|sheet| sheet.range(camera) > reach + 2.0 * FORESIGHT)
                .filter_map(|sheet| sheet.shadows.take()),
        );
    }
}

impl Landscape for Lane {
    fn ground(&self) -> &dyn Ground {
        &self.relief.course
    }

    /// The track turns its face to the sun and away again. The light follows most of that, as an eye would.
    fn level(&self, at: DVec3) -> Vec3 {
        let course = &self.relief.course;
        let progress = precise(course.track(map(at)).progress);
        let [from, to] = [-25.0, 55.0].map(|along| place(course.station(fixed(progress + along)).centre));
        let (chord, lean) = ((to - from).as_vec3(), |along: f64| {
            let station = course.station(fixed(progress + along));
            vector(station.direction.right().at_height(Fx::ZERO)) * real(station.bank)
        });
        let lean = [-10.0, 10.0, 30.0, 50.0].map(lean).into_iter().sum::<Vec3>() / 4.0;
        (Vec3::Y + chord.with_y(0.0) * (-0.97 * chord.y / 80.0_f32.powi(2)) + lean * 0.6).normalize()
    }

    fn bend(&self) -> f32 {
        BEND
    }

    fn trace(&self, horizon: &mut Horizon, camera: &Camera, quality: Quality) {
        let sheets = self.stretches.values().chain(self.tiles.values().map(|tile| &tile.sheet));
        sheets.for_each(|sheet| sheet.trace(horizon, camera, quality));
    }

    fn stream(&mut self, gpu: &mut Gpu, outlook: &Outlook) -> bool {
        let (camera, began) = (outlook.camera, (outlook.clock)());
        let loading = self.eye.replace(camera.eye).is_none_or(|eye| eye.distance(camera.eye) > f64::from(FORESIGHT));
        let in_budget = || (outlook.clock)() - began < BUDGET;
        self.release(|sheet| sheet.range(camera) > HORIZON.1 + 2.0 * FORESIGHT);
        self.build(camera, in_budget);
        self.shade(gpu, outlook, in_budget);
        loading
    }

    fn put(&self, frame: &mut Frame, stage: &RaceView, _: DVec3) {
        let (camera, race, relief) = (frame.camera, stage.race(), &self.relief);
        let (run, derby) = (&race.runs()[stage.focus], race.rules().crowd);
        let seconds = (stage.scenery_clock() / f64::from(TICK_RATE) % 3600.0) as f32;
        let hype = if derby && run.finish().is_none() { real(race.hype(stage.focus).level) } else { 0.7 };
        let [before, now] = stage.frames.each_ref().map(|race| real(race.runs()[stage.focus].progress));
        let mood = crowd::Mood { hype, rider: before + (now - before) * stage.between, seconds };
        for (&index, sheet) in self.stretches.iter().filter(|(_, sheet)| sheet.shows(camera, 4.0)) {
            let (along, range) = (index as f32 * LENGTH..(index + 1) as f32 * LENGTH, sheet.range(camera));
            if range < HORIZON.0 + 60.0 {
                fence::put(frame, relief, along.clone());
                fence::put_warnings(frame, relief, along.clone(), derby);
                litter::put_rocks(frame, relief, along.clone());
                litter::put_coins(frame, relief, along.clone(), run, seconds);
            }
            if range < frame.quality.crowd().0 {
                crowd::put(frame, relief, along, &mood);
            }
        }
        race.crates().for_each(|thrown| litter::put_crate(frame, relief, thrown, stage.clock()));
        let shows = |tile: &&Tile| tile.sheet.range(camera) < HORIZON.1 - 90.0 && tile.sheet.shows(camera, TALLEST);
        self.tiles.values().filter(shows).for_each(|tile| tile.put(frame));
    }

    fn draw_snow(&mut self, gpu: &mut Gpu, sight: Sight) {
        self.sheets.draw(gpu, sight, Kind::TrackPosition, self.stretches.values());
    }

    fn draw_distance(&mut self, gpu: &mut Gpu, _: &Solids, sight: Sight) {
        self.sheets.draw(gpu, sight, Kind::Hills, self.tiles.values().map(|tile| &tile.sheet));
    }
}
