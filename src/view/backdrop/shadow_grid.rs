//! The shadows that the far peaks throw on each other, as the altitude up to which each point is in shadow.

use super::relief::Relief;
use glam::{FloatExt, Vec2, Vec3};

/// Points along each side of the grid, and the kilometres between them.
const SIDE: usize = 150;
const SPACING: f32 = 0.36;
/// Its first corner. It lies mostly ahead of the eye.
const CORNER: Vec2 = Vec2::new(-27.0, -18.0);

pub(super) struct ShadowGrid {
    /// Column by column.
    altitudes: Vec<f32>,
}

impl ShadowGrid {
    /// Sweeps away from the sun, which always stands more to the side than ahead, a column at a time.
    pub fn new(relief: &Relief, sun: Vec3) -> Self {
        /// The land beyond the grid is taken to be as high as this, and this many columns off.
        const ALTITUDE_BEYOND: f32 = 2.2;
        const COLUMNS_BEYOND: f32 = 14.0;

        let rows_aside = sun.z / sun.x.abs();
        let drop = sun.y / sun.x.abs() * SPACING;
        let mut altitudes = vec![0.0; SIDE * SIDE];
        let mut tops = [ALTITUDE_BEYOND - drop * COLUMNS_BEYOND; SIDE];
        for step in 0..SIDE {
            let column = if sun.x > 0.0 { SIDE - 1 - step } else { step };
            let sunward_tops = tops;
            for (row, top) in tops.iter_mut().enumerate() {
                let shadow = interpolate(row as f32 + rows_aside, |row| sunward_tops[row]) - drop;
                altitudes[column * SIDE + row] = shadow;
                *top = shadow.max(relief.altitude(CORNER + Vec2::new(column as f32, row as f32) * SPACING));
            }
        }
        Self { altitudes }
    }

    pub fn altitude(&self, at: Vec2) -> f32 {
        let at = (at - CORNER) / SPACING;
        interpolate(at.x, |column| interpolate(at.y, |row| self.altitudes[column * SIDE + row]))
    }
}

/// Between the values at the whole numbers to either side of `position`, which is kept on the grid.
fn interpolate(position: f32, value: impl Fn(usize) -> f32) -> f32 {
    let position = position.clamp(0.0, (SIDE - 1) as f32);
    let before = (position as usize).min(SIDE - 2);
    value(before).lerp(value(before + 1), position - before as f32)
}
