//! What a seed and a mountain's character decide about the far landscape. Lengths are in kilometres, and altitudes
//! are above the valley's floor.

use super::peak::LandmarkKind;
use crate::math::CosmeticRng;
use crate::palette::{Scenery, hex};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::Character;
use powderline_sim::{Rng, Seed};
use std::f32::consts::TAU;
use std::ops::Range;

/// The random streams. The second gives each stage ranges that suit its name.
const VISTA_STREAM: i32 = -2;
const CHARACTER_STREAM: i32 = -5943;

/// The plan of one far landscape.
#[derive(Clone, Debug)]
pub(super) struct Vista {
    /// Seeds the noise, and the places of peaks and houses.
    pub seed: u64,
    pub ranges: Ranges,
    pub valley: Valley,
    pub landmark: LandmarkKind,
    /// Where it stands on the map. The eye is at the origin, and looks along the second axis.
    pub landmark_at: Vec2,
    /// How far the valley swings to either side, and where in that swing it starts, in radians.
    pub valley_swing: f32,
    pub valley_phase: f32,
    pub valley_half_width: f32,
    /// How far off the lake's middle is, and half of its length, which is zero where there is none.
    pub lake_distance: f32,
    pub lake_half_length: f32,
    /// The side of the lake that the town is on: -1 or 1.
    pub town_side: f32,
    pub houses: usize,
    /// Below this altitude the snow has melted, and the fields show. It is negative in a valley that is all white.
    pub snow_line: f32,
    pub field_colour: Vec3,
    pub lake_colour: Vec3,
    pub rock_colour: Vec3,
    /// The altitude of the cloud in the valley, and the share of the land that it covers in clear weather.
    pub cloud_altitude: f32,
    pub cloud_cover: f32,
}

/// What lies at the foot of the mountain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Valley {
    Lake,
    /// An arm of the sea, with islands, that widens to the horizon.
    Fjord,
    /// Broad fields, which a river winds through.
    Plain,
    /// A glacier, whose snout ends in a lake.
    Glacier,
    /// Only the peaks stand out of it.
    SeaOfCloud,
}

/// What the peaks of one character have in common.
#[derive(Clone, Debug)]
pub(super) struct Ranges {
    pub heights: Range<f32>,
    /// From one peak to the next.
    pub spacing: f32,
    /// A peak's radius over its height.
    pub spread: f32,
    /// From 0 for smooth hills to 1 for sharp ridges and deep couloirs.
    pub jaggedness: f32,
    /// From 0 to 1: how readily rock shows through the snow.
    pub bareness: f32,
    pub tree_line: f32,
    pub forest_colour: Vec3,
}

impl Vista {
    /// A ground that has no character takes that of its ranges from the seed.
    pub fn of(seed: Seed, character: Option<Character>) -> Self {
        const LANDMARK_DEGREES_ASIDE: Range<f32> = 4.0..22.0;
        const LANDMARK_DISTANCE: Range<f32> = 15.5..20.0;
        const NEAR_SHORE: Range<f32> = 7.0..7.9;
        const MEADOW: Vec3 = hex(0x7c9c64);
        const BRACKEN: Vec3 = hex(0xb89068);
        const LAKES: [Vec3; 3] = [hex(0x0c4a8c), hex(0x0f8ca0), hex(0x143c64)];

        let dealt = Rng::new(seed.0).fork(CHARACTER_STREAM).below(Character::ALL.len() as u32);
        let character = character.unwrap_or(Character::ALL[dealt as usize]);
        let own_seed = Rng::new(seed.0).fork(VISTA_STREAM).roll();
        let mut rng = CosmeticRng::new(own_seed);
        let landmark_side = rng.jitter(1.0).signum();
        let landmark_azimuth = rng.within(LANDMARK_DEGREES_ASIDE).to_radians() * landmark_side;
        let has_thawed = character != Character::Glacier && rng.chance(0.55);
        let valley = pick(&mut rng, Valley::suited_to(character));
        let lake_half_length = match valley {
            Valley::Lake => rng.within(1.3..3.4),
            Valley::Glacier => rng.within(0.7..1.0),
            _ => 0.0,
        };
        Self {
            seed: own_seed,
            valley,
            ranges: Ranges::of(character),
            landmark: pick(&mut rng, LandmarkKind::suited_to(character)),
            landmark_at: Vec2::new(landmark_azimuth.sin(), landmark_azimuth.cos()) * rng.within(LANDMARK_DISTANCE),
            valley_swing: rng.within(0.5..1.3),
            valley_phase: rng.within(0.0..TAU),
            valley_half_width: rng.within(valley.half_widths()),
            lake_distance: rng.within(NEAR_SHORE) + lake_half_length,
            lake_half_length,
            town_side: rng.jitter(1.0).signum(),
            houses: if character == Character::Resort { 520 } else { rng.within(160.0..340.0) as usize },
            snow_line: if has_thawed { rng.within(0.35..0.8) } else { -1.0 },
            field_colour: pick(&mut rng, &[MEADOW, BRACKEN]),
            lake_colour: pick(&mut rng, &LAKES),
            rock_colour: Scenery::of(Some(character)).rock,
            cloud_altitude: rng.within(0.35..0.75),
            cloud_cover: if valley == Valley::SeaOfCloud { 1.0 } else { rng.within(0.1..0.5) },
        }
    }

    /// How far to the right the valley's middle is, so far ahead.
    pub fn valley_middle(&self, ahead: f32) -> f32 {
        const RADIANS_PER_KILOMETRE: f32 = 0.42;
        /// It starts under the run, and has begun to swing in full by this far ahead.
        const STRAIGHT_UNTIL: Range<f32> = 4.0..10.0;
        /// Far off it bears away from the landmark, by this much for each kilometre.
        const BEARING: f32 = 0.3;
        let freedom = crate::math::smoothstep(ahead, STRAIGHT_UNTIL.start, STRAIGHT_UNTIL.end);
        let swing = self.valley_swing * (ahead * RADIANS_PER_KILOMETRE + self.valley_phase).sin();
        swing * freedom - self.landmark_at.x.signum() * BEARING * (ahead - STRAIGHT_UNTIL.end).max(0.0)
    }

    /// How far to the right the river is, so far ahead.
    pub fn river(&self, ahead: f32) -> f32 {
        /// How far each meander swings, and its radians for each kilometre.
        const MEANDERS: [(f32, f32); 2] = [(0.26, 3.1), (0.1, 7.3)];
        let winding = match self.valley {
            Valley::Glacier => 0.1,
            Valley::Plain => 2.0,
            _ => 1.0,
        };
        let meander = |(swing, rate): (f32, f32)| swing * (ahead * rate + self.valley_phase).sin();
        self.valley_middle(ahead) + winding * MEANDERS.into_iter().map(meander).sum::<f32>()
    }

    /// The middle of the town, which is on the shore if there is one.
    pub fn town(&self) -> Vec2 {
        const AHEAD: f32 = 8.0;
        const ASIDE: f32 = 0.95;
        Vec2::new(self.valley_middle(AHEAD) + self.town_side * ASIDE, AHEAD)
    }
}

impl Valley {
    fn suited_to(character: Character) -> &'static [Self] {
        match character {
            Character::Glacier => &[Self::Glacier, Self::Glacier, Self::Fjord, Self::Fjord, Self::SeaOfCloud],
            Character::Forest => &[Self::Lake, Self::Lake, Self::Plain, Self::Plain, Self::Fjord, Self::SeaOfCloud],
            Character::Resort => &[Self::Lake, Self::Lake, Self::Lake, Self::Plain, Self::Plain, Self::SeaOfCloud],
            Character::HighRock => &[Self::Lake, Self::Fjord, Self::Plain, Self::Glacier, Self::SeaOfCloud],
        }
    }

    /// Of its floor, near the eye.
    fn half_widths(self) -> Range<f32> {
        match self {
            Self::Lake | Self::SeaOfCloud => 1.0..1.9,
            Self::Fjord => 1.5..2.2,
            Self::Plain => 2.0..3.0,
            Self::Glacier => 0.8..1.1,
        }
    }
}

impl Ranges {
    fn of(character: Character) -> Self {
        match character {
            // A few huge white massifs.
            Character::Glacier => Self {
                heights: 1.7..3.1,
                spacing: 4.8,
                spread: 2.0,
                jaggedness: 0.75,
                bareness: 0.15,
                tree_line: 0.1,
                forest_colour: hex(0x3c5c6c),
            },
            // Rounded hills, wooded nearly to their tops.
            Character::Forest => Self {
                heights: 1.1..2.0,
                spacing: 4.0,
                spread: 2.6,
                jaggedness: 0.4,
                bareness: 0.2,
                tree_line: 1.25,
                forest_colour: hex(0x1c4c44),
            },
            // The Alps of a poster.
            Character::Resort => Self {
                heights: 1.4..2.7,
                spacing: 4.1,
                spread: 1.95,
                jaggedness: 0.8,
                bareness: 0.45,
                tree_line: 0.8,
                forest_colour: hex(0x244c4c),
            },
            // A crowd of spires that are too steep to hold much snow.
            Character::HighRock => Self {
                heights: 1.4..3.0,
                spacing: 3.1,
                spread: 1.4,
                jaggedness: 1.0,
                bareness: 0.75,
                tree_line: 0.45,
                forest_colour: hex(0x344440),
            },
        }
    }
}

fn pick<T: Copy>(rng: &mut CosmeticRng, choices: &[T]) -> T {
    choices[rng.within(0.0..choices.len() as f32) as usize]
}
