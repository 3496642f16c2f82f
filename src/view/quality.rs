//! What each level of quality draws. All three show the same 77 chunks, with shading and shadows.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How much the picture may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Straight to the screen.
    Low,
    /// Adds smooth edges, fine grain, more forest and more snow in the air.
    Medium,
    /// Adds the composite pass.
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

    /// The distances at which pines lose their fine detail, and become flat.
    pub(super) fn pine_detail(self) -> (f32, f32) {
        self.pick([(50.0, 125.0), (90.0, 200.0), (150.0, 300.0)])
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
