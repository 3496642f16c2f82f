//! The three levels of quality, and the table of what each draws. All show the same 77 chunks, with shadows.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How much the picture may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Straight to the screen.
    Low,
    /// Adds filtered textures, more forest and more snow in the air.
    Medium,
    /// Adds multisampling, glints and post-processing.
    High,
}

/// What one level of quality draws. Every distance is in metres from the eye.
pub(crate) struct QualityLimits {
    /// The chunks in which trees and rocks stand. Past the 77 chunks of snow, they stand on the skirt.
    pub prop_reach: PropReach,
    /// Cells across a chunk of snow at its finest.
    pub chunk_cells: usize,
    /// How many of the snow's levels of detail have shadows, and ice and rock that are drawn for each pixel. These fade
    /// out across the last of them.
    pub shadowed_lods: usize,
    /// Where small things lose their fine detail.
    pub fine_detail_distance: f32,
    /// Where a pine takes its simple model, whose snow the shader lays. Nothing further off is ever made to fade.
    pub simple_pine_distance: f32,
    /// Where the mountain's pines become flat.
    pub flat_pine_distance: f32,
    /// Where a course's pines become flat. None of them is in the way, so it can be nearer.
    pub course_flat_pine_distance: f32,
    /// Where shadows and dye have faded on a course.
    pub course_shadow_distance: f32,
    /// Scales the distances at which models take their coarse level of detail.
    pub model_lod_scale: f32,
    pub crowd_distance: f32,
    /// Metres between the crowd's people along the fence.
    pub crowd_spacing: f32,
    /// Scales the number of snowflakes and of particles of spray.
    pub particle_density: f32,
    /// The most that all the puffs of spray may cover, overlaps counted, in areas of the picture.
    pub spray_cover: f32,
    /// The backdrop's texels to each pixel of the screen, and the most that it has to a radian.
    pub backdrop_oversampling: f32,
    pub most_backdrop_density: u32,
    /// While the backdrop is baked, a frame shapes this many of its vertices or paints this many of its triangles.
    pub backdrop_share: usize,
}

/// How far props stand from the rider's chunk, in chunks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PropReach {
    pub columns_aside: i32,
    pub rows_ahead: i32,
}

const LOW: QualityLimits = QualityLimits {
    prop_reach: PropReach { columns_aside: 3, rows_ahead: 9 },
    chunk_cells: 32,
    shadowed_lods: 2,
    fine_detail_distance: 50.0,
    simple_pine_distance: 20.0,
    flat_pine_distance: 85.0,
    course_flat_pine_distance: 62.0,
    course_shadow_distance: 130.0,
    model_lod_scale: 1.0,
    crowd_distance: 85.0,
    crowd_spacing: 2.2,
    particle_density: 0.45,
    spray_cover: 0.22,
    backdrop_oversampling: 1.0,
    most_backdrop_density: 680,
    backdrop_share: 6000,
};

const MEDIUM: QualityLimits = QualityLimits {
    prop_reach: PropReach { columns_aside: 4, rows_ahead: 11 },
    chunk_cells: 64,
    shadowed_lods: 3,
    fine_detail_distance: 90.0,
    simple_pine_distance: 30.0,
    flat_pine_distance: 150.0,
    course_flat_pine_distance: 130.0,
    course_shadow_distance: 200.0,
    model_lod_scale: 1.8,
    crowd_distance: 160.0,
    crowd_spacing: 1.6,
    particle_density: 0.8,
    spray_cover: 0.5,
    backdrop_oversampling: 1.0,
    most_backdrop_density: 1000,
    backdrop_share: 14_000,
};

const HIGH: QualityLimits = QualityLimits {
    prop_reach: PropReach { columns_aside: 5, rows_ahead: 13 },
    chunk_cells: 64,
    shadowed_lods: 4,
    fine_detail_distance: 150.0,
    simple_pine_distance: 45.0,
    flat_pine_distance: 300.0,
    course_flat_pine_distance: 300.0,
    course_shadow_distance: 260.0,
    model_lod_scale: f32::INFINITY,
    crowd_distance: 220.0,
    crowd_spacing: 1.6,
    particle_density: 1.0,
    spray_cover: 0.75,
    backdrop_oversampling: 1.5,
    most_backdrop_density: 1500,
    backdrop_share: 24_000,
};

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    #[inline(always)]
    pub(crate) fn detail(self) -> &'static QualityLimits {
        match self {
            Self::Low => &LOW,
            Self::Medium => &MEDIUM,
            Self::High => &HIGH,
        }
    }
}

impl FromStr for Quality {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |quality: &Self| quality.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or("a quality is low, medium or high")
    }
}
