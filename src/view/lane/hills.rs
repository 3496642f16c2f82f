//! The hillside round a course, a square tile at a time, and the woods on it.

use super::relief::{Land, Relief};
use super::sheet::{Mesh, Sheet};
use crate::Quality;
use crate::forest::Pine;
use crate::math::{Whim, real, smoothstep, vector};
use crate::models::Model;
use crate::scene::Frame;
use crate::terrain::Vertex;
use glam::{Affine3A, DVec3, FloatExt, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use powderline_sim::{Obstacle, fx};
use std::f32::consts::TAU;

/// A tile's side, in metres. All have the same cells along their edges, so they always meet.
pub(super) const SIZE: f32 = 80.0;
const CELLS: i32 = 8;
const CELL: f32 = SIZE / CELLS as f32;
/// No pine stands nearer to a fence than this, in metres, which leaves the terrace to the crowd.
const CLEARING: f32 = 6.5;
/// Within the first of these of the run-out's middle they stand back by the second, so that races end in the sun.
const ARENA: (f32, f32) = (125.0, 26.0);

pub(super) struct Tile {
    pub sheet: Sheet,
    /// From the sheet's corner.
    pub pines: Vec<Pine>,
    /// How many of them, from the first, make the thinner woods of low quality.
    pub thinned: usize,
    /// How each is turned and leans.
    turns: Vec<Quat>,
    boulders: Vec<Affine3A>,
}

impl Tile {
    pub fn new(relief: &Relief, id: IVec2) -> Self {
        let corner = id.as_vec2() * SIZE;
        let grid = |from: i32, to: i32| (from..=to).flat_map(move |row| (from..=to).map(move |x| IVec2::new(x, row)));
        // One more sample on each side gives slopes that match the neighbours'.
        let lands: Vec<Land> = grid(-1, CELLS + 1).map(|at| relief.land(corner + at.as_vec2() * CELL)).collect();
        let land = |at: IVec2| lands[((at.y + 1) * (CELLS + 3) + at.x + 1) as usize];
        let vertex = |at: IVec2| {
            let [east, west, south, north] =
                [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| land(at + step).height);
            // A great face would be all light or all shade, and show nothing of its shape, so it is lit as if gentler.
            let wild = smoothstep(land(at).out, 15.0, 60.0);
            let slope = Vec2::new(east - west, south - north) / (2.0 * CELL);
            let slope = slope / (1.0 + wild * slope.length() * 2.2);
            let crest = (4.0 * land(at).height - east - west - south - north) * 0.06 * wild;
            let place = Vec3::new(at.x as f32 * CELL, land(at).sunk, at.y as f32 * CELL);
            Vertex::laned(place, slope, Vec2::splat(-0.1), crest, Vec2::ZERO)
        };
        let outs: Vec<f32> = grid(0, CELLS).map(|at| land(at).out).collect();
        let uncovered = |cell: [usize; 4]| cell.iter().any(|&corner| outs[corner] > 4.0);
        let mesh = Mesh::grid(grid(0, CELLS).map(vertex).collect(), CELLS as usize + 1, uncovered);
        // A coarse cell could come up through the track.
        let coarse = outs.iter().all(|&out| out > 30.0).then(|| Mesh::new(mesh.vertices.clone(), coarse_indices()));
        let sheet = Sheet::new(
            DVec3::new(corner.x.into(), 0.0, corner.y.into()),
            [mesh].into_iter().chain(coarse).collect(),
            None,
        );

        let arena = vector(relief.course.station(relief.course.length() + fx!(50)).centre).xz();
        let mut whim = Whim::new(relief.seed.0 ^ (id.x as u64) << 32 ^ u64::from(id.y as u32));
        let (mut pines, mut spare, mut boulders) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, attempt) in grid(0, CELLS - 1).flat_map(|cell| (0..2).map(move |attempt| (cell, attempt))) {
            let share = Vec2::new((attempt as f32 + whim.between(0.1, 0.9)) / 2.0, whim.between(0.1, 0.9));
            let at = (cell.as_vec2() + share) * CELL;
            let between = |value: fn(Land) -> f32| {
                let row = |step: IVec2| value(land(cell + step)).lerp(value(land(cell + step + IVec2::X)), share.x);
                row(IVec2::ZERO).lerp(row(IVec2::Y), share.y)
            };
            // The woods come in stands, with glades that let the sun onto the lane.
            let stand =
                smoothstep(relief.noise(corner + at, 62.0) + 0.4 * relief.noise(corner + at, 190.0), 0.42, 0.85);
            let (wooded, stony) = (
                whim.chance(0.04 + stand * 0.62 + 0.16 * smoothstep(between(|land| land.out), 20.0, 12.0)),
                whim.chance(0.025),
            );
            let Land { height, out, .. } = match between(|land| land.out) {
                _ if !wooded && !stony => continue,
                ..20.0 => relief.land(corner + at),
                out => Land { height: between(|land| land.height), out, sunk: 0.0 },
            };
            let foot = Vec3::new(at.x, height - sheet.corner.y as f32 - 0.4, at.y);
            if wooded && out > CLEARING + ARENA.1 * smoothstep(arena.distance(corner + at), ARENA.0 * 1.3, ARENA.0) {
                let height = whim.between(6.0, 10.5) + 4.0 * stand * whim.between(0.0, 1.0);
                let tint = Vec3::new(whim.between(0.8, 1.25), 1.0, whim.between(0.85, 1.1)) * whim.between(0.82, 1.12);
                let pine = Pine { foot, radius: 0.7 + height * whim.between(0.17, 0.21), height, tint };
                if whim.chance(smoothstep(out, 14.0, 60.0) * 0.7) { spare.push(pine) } else { pines.push(pine) }
            } else if stony && (CLEARING..70.0).contains(&out) {
                let size = Vec3::new(whim.between(1.4, 3.2), whim.between(1.4, 3.0), whim.between(1.4, 3.2));
                let turn = Quat::from_rotation_y(whim.between(0.0, TAU));
                boulders.push(Affine3A::from_scale_rotation_translation(size, turn, foot));
            }
        }
        let thinned = pines.len();
        pines.append(&mut spare);
        let turn = |_| Quat::from_scaled_axis(whim.scatter(0.025)) * Quat::from_rotation_y(whim.between(0.0, TAU));
        Self { sheet, turns: pines.iter().map(turn).collect(), pines, thinned, boulders }
    }

    /// The pines that stand at this quality.
    fn woods(&self, quality: Quality) -> &[Pine] {
        &self.pines[..if quality == Quality::Low { self.thinned } else { self.pines.len() }]
    }

    /// Puts its pines and its boulders.
    pub fn put(&self, frame: &mut Frame) {
        let (corner, flat) = (frame.camera.relative(self.sheet.corner), frame.quality.lane_pines());
        let base = real(Obstacle::CANOPY_BASE);
        for (index, (pine, &turn)) in self.woods(frame.quality).iter().zip(&self.turns).enumerate() {
            let foot = corner + pine.foot;
            let models = match foot.length() {
                range if range >= flat => {
                    Pine { foot: super::bent(foot), ..*pine }.put_flat(frame);
                    continue;
                }
                range if range < frame.quality.laden_pines() && frame.quality > Quality::Low => Model::PINES,
                _ => Model::MID_PINES,
            };
            let size = Vec3::new(pine.radius, pine.height - base, pine.radius);
            let shape = Affine3A::from_scale_rotation_translation(size, turn, foot + Vec3::Y * base);
            frame.solids.put(models[index % models.len()], shape, pine.tint);
        }
        for boulder in &self.boulders {
            let grown = smoothstep((corner + Vec3::from(boulder.translation)).length(), flat, flat * 0.75);
            if grown > 0.0 {
                let shape = Affine3A::from_translation(corner) * *boulder * Affine3A::from_scale(Vec3::splat(grown));
                frame.solids.put(Model::Boulder, shape, Vec3::ONE);
            }
        }
    }
}

/// Joins every other vertex of a tile, but all of those on its edge.
fn coarse_indices() -> Vec<u16> {
    let mut indices = Vec::new();
    for middle in (0..CELLS * CELLS / 4).map(|block| IVec2::new(block % (CELLS / 2), block / (CELLS / 2)) * 2 + 1) {
        let around = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
            .map(|step| middle + IVec2::from(step));
        let kept = |at: &IVec2| *at % 2 == IVec2::ZERO || at.min_element() == 0 || at.max_element() == CELLS;
        let mut ring: Vec<IVec2> = around.into_iter().filter(kept).collect();
        // Fanning out from the innermost corner leaves no triangle on its edge.
        let innermost = (0..ring.len()).min_by_key(|&corner| (ring[corner] - CELLS / 2).length_squared());
        ring.rotate_left(innermost.unwrap_or_default());
        let triangles = ring[1..].windows(2).flat_map(|pair| [ring[0], pair[0], pair[1]]);
        indices.extend(triangles.map(|at| (at.y * (CELLS + 1) + at.x) as u16));
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{fixed, map, precise};
    use powderline_sim::course::CourseDesign;
    use powderline_sim::{Course, Ground, Seed};

    /// Tight, steep and narrow with the steepest banks, and then as wide as can be.
    const CONTORTED: &str = r#"{ "name": "Contorted", "sections": [
        { "length": 80, "grade": 30, "width": 10, "bank": 35 }, { "right": 80, "radius": 20 }, { "length": 60 },
        { "left": 150, "radius": 40 }, { "length": 100, "width": 40, "grade": 20 }, { "right": 120, "radius": 60 },
        { "length": 100, "grade": 4, "width": 16 }
    ] }"#;

    #[test]
    fn the_ribbon_is_the_ridden_snow_and_no_hill_comes_through_it() {
        let plunging = r#"{ "name": "Plunging", "sections": [
            { "length": 80, "grade": 35, "width": 20, "bank": 35 }, { "right": 105, "radius": 20 }, { "length": 100 }
        ] }"#;
        let designs = [CONTORTED, plunging, powderline_assets::STAGES[4]];
        let stages = designs.map(|text| Course::new(CourseDesign::from_json(text).expect("it is a course").into()));
        for (seed, course) in (0..).map(Seed).zip(stages.into_iter().chain((0..3).map(Seed).map(Course::derby))) {
            let relief = Relief::new(course, seed);
            for progress in (relief.reach.start as i32..relief.reach.end as i32).step_by(3).map(|metres| metres as f32)
            {
                let station = relief.course.station(fixed(progress.into()));
                for share in [-1.0, -0.6, 0.0, 0.6, 1.0] {
                    let snow = relief.beside(&station, progress, share * real(station.fence())).0;
                    assert!(
                        (snow.y - precise(relief.course.patch(map(snow)).height)).abs() < 0.02,
                        "{seed:?}, {progress} m"
                    );

                    let at = Vec2::new(snow.x as f32, snow.z as f32) / CELL;
                    let (within, sunk) = (at.fract_gl(), |step: Vec2| relief.land((at.floor() + step) * CELL).sunk);
                    let (most, least) = (within.max_element(), within.min_element());
                    let side = if within.x > within.y { Vec2::X } else { Vec2::Y };
                    let hill = sunk(Vec2::ZERO) * (1.0 - most) + sunk(side) * (most - least) + sunk(Vec2::ONE) * least;
                    assert!(f64::from(hill) < snow.y - 0.5, "{seed:?}, {progress} m: {hill} over {}", snow.y);
                }
            }
        }
    }
}
