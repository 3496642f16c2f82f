//! What each level of quality draws. All three show the same 77 chunks, with shading and shadows.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How much the picture may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Straight to the screen.
    Low,
    /// Adds textured grain, more forest and more snow in the air.
    Medium,
    /// Adds smooth edges, glints and the composite pass.
    High,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        self.pick(["low", "medium", "high"])
    }

    /// Columns to each side and rows ahead in which things stand. Past the 77 chunks they stand on the skirt.
    pub(super) fn forest(self) -> (i32, i32) {
        self.pick([(3, 9), (4, 11), (5, 13)])
    }

    /// Cells across a chunk of snow at its finest.
    pub(super) fn snow_cells(self) -> usize {
        self.pick([32, 64, 64])
    }

    /// How many of the snow's levels of detail have shadows. They fade out across the last of them.
    pub(super) fn shadow_levels(self) -> usize {
        self.pick([2, 3, 4])
    }

    /// The distances at which small things lose their fine detail, and pines become flat.
    pub(super) fn pine_detail(self) -> (f32, f32) {
        self.pick([(50.0, 125.0), (90.0, 200.0), (150.0, 300.0)])
    }

    /// The distance from which the shader lays a pine's snow. Nothing further off is ever made to fade.
    pub(super) fn laden_pines(self) -> f32 {
        self.pick([24.0, 45.0, 150.0])
    }

    /// Scales the distances at which models take their rough forms.
    pub(super) fn model_detail(self) -> f32 {
        self.pick([1.0, 1.8, f32::INFINITY])
    }

    /// The distance by which shadows and dye have faded on a course.
    pub(super) fn lane_shadows(self) -> f32 {
        self.pick([130.0, 200.0, 260.0])
    }

    /// The distance at which a course's pines become flat. None of them is in the way, so it can be nearer.
    pub(super) fn lane_pines(self) -> f32 {
        self.pick([62.0, 160.0, 300.0])
    }

    /// How far off a crowd is drawn, and the metres between its people along the fence.
    pub(super) fn crowd(self) -> (f32, f32) {
        self.pick([(85.0, 2.2), (160.0, 1.6), (220.0, 1.6)])
    }

    /// Scales the number of flakes and of puffs of spray.
    pub(super) fn flurry(self) -> f32 {
        self.pick([0.45, 0.8, 1.0])
    }

    fn pick<T: Copy>(self, levels: [T; 3]) -> T {
        levels[self as usize]
    }
}

impl FromStr for Quality {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |quality: &Self| quality.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or("a quality is low, medium or high")
    }
}
