//! The height of the far land: peaks over foothills, and the valley that runs away from under the eye.
//!
//! Lengths are in kilometres. The eye is at the map's origin, and looks along its second axis.

use super::peak::{Peak, noise};
use super::vista::{Valley, Vista};
use crate::math::{CosmeticRng, Ramp, smoothstep};
use glam::{IVec2, Vec2, Vec3};
use noise::Perlin;

/// The eye's altitude. `backdrop_air.glsl` is given it, and the dip.
pub(super) const EYE_ALTITUDE: f32 = 2.1;
/// The land is drawn this much lower for each kilometre from the eye. That sinks the skyline as the curve of a small
/// earth would, and leaves room for some sky in a picture whose horizon is near its top.
pub(super) const DIP: f32 = 0.06;
/// How far the land reaches from the eye.
pub(super) const REACH: f32 = 42.0;

/// Peaks are sorted into square bins of this size.
const BIN_SIZE: f32 = 2.0;
const BINS_ACROSS: i32 = (2.0 * REACH / BIN_SIZE) as i32 + 1;

pub(super) struct Relief {
    pub vista: Vista,
    /// The top of the landmark: its place on the map, and then its altitude.
    pub summit: Vec3,
    perlin: Perlin,
    /// The peaks that reach into each bin, row by row.
    bins: Vec<Vec<Peak>>,
}

impl Relief {
    pub fn new(vista: Vista) -> Self {
        let mut rng = CosmeticRng::new(vista.seed);
        let mut peaks = vista.landmark.peaks(vista.landmark_at, &mut rng);
        let summit = peaks[0].centre.extend(peaks[0].height);
        peaks.extend(scatter_peaks(&vista, &mut rng));

        let mut bins = vec![Vec::new(); (BINS_ACROSS * BINS_ACROSS) as usize];
        for peak in peaks {
            let first = bin_of(peak.centre - peak.reach());
            let last = bin_of(peak.centre + peak.reach());
            for row in first.y..=last.y {
                for column in first.x..=last.x {
                    bins[(row * BINS_ACROSS + column) as usize].push(peak);
                }
            }
        }
        Self { perlin: Perlin::new(vista.seed as u32), vista, summit, bins }
    }

    /// It is negative on the bed of a lake.
    pub fn altitude(&self, at: Vec2) -> f32 {
        const BY_DISTANCE_FROM_FLOOR: Ramp = Ramp { zero_at: -0.3, one_at: 1.9 };
        /// The size and the height of each octave of crags.
        const CRAGS: [(f32, f32); 3] = [(1.3, 0.2), (0.55, 0.085), (0.23, 0.035)];
        /// How many times further than the ridges the shores and the edge of the floor wander.
        const SHORE_WANDERING: f32 = 2.5;

        let wander = self.wander(at);
        let warped = at + wander;
        let on_floor = at + wander * SHORE_WANDERING;

        let outside = distance_from_floor(&self.vista, on_floor);
        let mut land = self.ridges(warped, outside);
        let bin = bin_of(warped);
        for peak in &self.bins[(bin.y * BINS_ACROSS + bin.x) as usize] {
            land = peak.raise(&self.perlin, warped, land);
        }
        let cragginess = self.vista.ranges.jaggedness * smoothstep(land, -0.3, 1.3);
        for (size, height) in CRAGS {
            land += (0.3 - self.noise(warped.perp(), size).abs()) * height * cragginess;
        }
        self.floor(on_floor, outside) + land.max(0.0) * BY_DISTANCE_FROM_FLOOR.at(outside)
    }

    /// How far a point is pushed aside before its height is looked up, so that no ridge or shore is straight.
    fn wander(&self, at: Vec2) -> Vec2 {
        /// The size and the reach of each octave.
        const OCTAVES: [(f32, f32); 2] = [(2.3, 0.26), (0.7, 0.065)];
        const ELSEWHERE: f32 = 40.0;
        let octave =
            |(size, reach): (f32, f32)| Vec2::new(self.noise(at, size), self.noise(at + ELSEWHERE, size)) * reach;
        OCTAVES.into_iter().map(octave).sum()
    }

    /// The winding ridges that join the peaks into ranges. They sink to foothills near the valley's floor.
    fn ridges(&self, at: Vec2, outside_floor: f32) -> f32 {
        const BY_DISTANCE_FROM_FLOOR: Ramp = Ramp { zero_at: -2.5, one_at: 6.0 };
        /// The size of each octave, and its height against that of the lowest peaks.
        const OCTAVES: [(f32, f32); 2] = [(7.3, 0.85), (2.9, 0.3)];
        let octave = |(size, height): (f32, f32)| height * (1.0 - self.noise(at, size).abs()).powi(2);
        let height: f32 = OCTAVES.into_iter().map(octave).sum();
        height * self.vista.ranges.heights.start * BY_DISTANCE_FROM_FLOOR.at(outside_floor)
    }

    /// The valley's floor is nearly level, but for what water covers.
    fn floor(&self, at: Vec2, outside_floor: f32) -> f32 {
        const ABOVE_THE_WATER: f32 = 0.02;
        let vista = &self.vista;
        let from_lake = at - Vec2::new(vista.valley_middle(at.y), vista.lake_distance);
        match vista.valley {
            Valley::Lake | Valley::Glacier => {
                let half_width = (vista.lake_half_length * 0.75).min(vista.valley_half_width * 0.9);
                let out = (from_lake / Vec2::new(half_width, vista.lake_half_length)).length_squared();
                ABOVE_THE_WATER * ((out - 1.0) * 2.0).min(1.0)
            }
            Valley::Fjord => {
                const ISLAND_SIZE: f32 = 1.9;
                const ISLAND_HEIGHT: f32 = 0.8;
                const SEA_BED: f32 = -2.0;
                let inland = (0.5 * from_lake.x * vista.town_side - from_lake.y).max(outside_floor - 0.3);
                let island = (self.noise(at, ISLAND_SIZE) - 0.45).max(0.0) * smoothstep(inland, 0.0, -1.0);
                ABOVE_THE_WATER * (inland * 3.0).clamp(SEA_BED, 1.0) + island * ISLAND_HEIGHT
            }
            Valley::Plain | Valley::SeaOfCloud => ABOVE_THE_WATER,
        }
    }

    fn noise(&self, at: Vec2, size: f32) -> f32 {
        // No two sizes share a lattice.
        noise(&self.perlin, at / size + size * 17.3)
    }
}

/// How steeply the eye looks up to a point as it is drawn.
pub(super) fn rise(distance: f32, altitude: f32) -> f32 {
    (altitude.max(0.0) - EYE_ALTITUDE) / distance - DIP
}

/// One to each square of a grid, but lower or not at all where they would fill the valley or rival the landmark.
fn scatter_peaks(vista: &Vista, rng: &mut CosmeticRng) -> Vec<Peak> {
    const STRAY: f32 = 0.42;
    const BY_DISTANCE_FROM_FLOOR: Ramp = Ramp { zero_at: -1.6, one_at: 2.8 };
    const BY_DISTANCE_FROM_EYE: Ramp = Ramp { zero_at: 2.0, one_at: 11.0 };
    /// What stands in line with the landmark, and before it, keeps this share of its height.
    const BEFORE_LANDMARK: f32 = 0.6;
    const BY_RADIANS_FROM_LANDMARK: Ramp = Ramp { zero_at: 0.1, one_at: 0.36 };
    const LEAST_HEIGHT: f32 = 0.4;

    let ranges = &vista.ranges;
    let squares = (REACH / ranges.spacing) as i32;
    let mut peaks = Vec::new();
    for row in -squares..=squares {
        for column in -squares..=squares {
            let square = IVec2::new(column, row).as_vec2();
            let centre = (square + Vec2::new(rng.jitter(STRAY), rng.jitter(STRAY))) * ranges.spacing;
            let mut height = rng.within(ranges.heights.clone())
                * BY_DISTANCE_FROM_FLOOR.at(distance_from_floor(vista, centre))
                * BY_DISTANCE_FROM_EYE.at(centre.length());
            if centre.length() < vista.landmark_at.length() + ranges.spacing {
                let aside = BY_RADIANS_FROM_LANDMARK.at(centre.angle_between(vista.landmark_at).abs());
                height *= BEFORE_LANDMARK + (1.0 - BEFORE_LANDMARK) * aside;
            }
            // None stands over the true horizon, so that there is always some sky in the picture.
            height = height.min(EYE_ALTITUDE + centre.length() * DIP * 0.6);
            if height > LEAST_HEIGHT && centre.length() < REACH {
                peaks.push(Peak::new(centre, height, ranges.spread * (height + 0.5), ranges.jaggedness, rng));
            }
        }
    }
    peaks
}

/// How far a point is outside the valley's floor. That is wide under the eye, and but for a fjord's it narrows until it
/// closes far off.
fn distance_from_floor(vista: &Vista, at: Vec2) -> f32 {
    const BASIN_RADIUS: f32 = 4.5;
    const NARROWING: Ramp = Ramp { zero_at: 24.0, one_at: 8.0 };
    const FJORD_WIDENING: f32 = 0.2;
    const LANDMARK_RADIUS: f32 = 5.0;
    let (half_width, past_end) = if vista.valley == Valley::Fjord {
        (vista.valley_half_width + FJORD_WIDENING * (at.y - NARROWING.one_at).max(0.0), 0.0)
    } else {
        (vista.valley_half_width * NARROWING.at(at.y), (at.y - NARROWING.zero_at).max(0.0))
    };
    let beside = (at.x - vista.valley_middle(at.y)).abs() - half_width + past_end + (-at.y).max(0.0);
    beside.min(at.length() - BASIN_RADIUS).max(LANDMARK_RADIUS - at.distance(vista.landmark_at))
}

fn bin_of(at: Vec2) -> IVec2 {
    ((at + REACH) / BIN_SIZE).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(BINS_ACROSS - 1))
}
