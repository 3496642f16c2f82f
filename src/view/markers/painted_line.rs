//! Lines that are painted across the snow, in squares that follow its shape.

use crate::batches::DecalCorner;
use crate::scene::DrawList;
use glam::Vec4;

/// A square's side, in metres.
const SQUARE: f64 = 1.25;

/// Paints `rows` of squares between two offsets, from `progress` on. `colour` is given each one's row and column.
pub(super) fn queue(list: &mut DrawList, progress: f64, ends: [f64; 2], rows: i32, colour: impl Fn(i32, i32) -> Vec4) {
    let middle = ends[0].midpoint(ends[1]);
    let columns_each_side = ((ends[1] - middle) / SQUARE) as i32;
    for row in 0..rows {
        for column in 0..2 * columns_each_side {
            let lit = colour(row, column) * list.daylight.sunlit.extend(1.0);
            let corner = |down: i32, across: i32| {
                let offset = middle + f64::from(column + across - columns_each_side) * SQUARE;
                DecalCorner::solid(list.track_point(progress + f64::from(row + down) * SQUARE, offset), lit)
            };
            let corners = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
            list.blended.queue_decal(corners, 1.0);
        }
    }
}
