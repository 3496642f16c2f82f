//! Chooses which of a chunk's triangles are drawn this frame, a block of two cells by two at a time.
//!
//! Seen from a rider's height, most cells are slivers, and a sliver costs far more than its few pixels.
//! So a block is left out when it is off the picture, and is drawn as one cell once it has melted.

use super::SIZE;
use super::mesh::Vertex;
use super::shadows::Reach;
use crate::camera::Camera;
use crate::horizon::Horizon;
use glam::Vec3;

/// A chunk's blocks at one level of detail, row by row from the top.
pub(super) struct Blocks {
    across: usize,
    blocks: Vec<Block>,
}

struct Block {
    /// From the chunk's corner.
    middle: Vec3,
    /// The ends of a line that lies under its upper edge, however far that has melted.
    sill: [Vec3; 2],
    /// Whether a shadow touches each of its cells.
    shadowed: [bool; 4],
}

/// A block's vertices are numbered row by row, from 0 to 8.
const CELLS: [[usize; 6]; 4] = [[0, 3, 4, 0, 4, 1], [1, 4, 5, 1, 5, 2], [3, 6, 7, 3, 7, 4], [4, 7, 8, 4, 8, 5]];
const MELTED: [usize; 6] = [0, 6, 8, 0, 8, 2];
/// The way to each neighbour, and the sliver that closes the pinholes along its edge if it has not melted.
const SEAMS: [(Vec3, [usize; 3]); 4] =
    [(Vec3::NEG_Z, [0, 2, 1]), (Vec3::Z, [6, 7, 8]), (Vec3::NEG_X, [0, 3, 6]), (Vec3::X, [2, 8, 5])];

impl Blocks {
    pub fn new(vertices: &[Vertex], cells: usize, shadows: &Reach) -> Self {
        let across = cells / 2;
        let block = |index: usize| {
            let (column, row) = (index % across, index / across);
            let at = |number: usize| vertices[(2 * row + number / 3) * (cells + 1) + 2 * column + number % 3].place();
            let sag = (at(0).y.midpoint(at(2).y) - at(1).y).max(0.0);
            Block {
                middle: at(4),
                sill: [0, 2].map(|number| at(number) - Vec3::Y * sag),
                shadowed: [0, 1, 2, 3].map(|cell| shadows.touches(2 * column + cell % 2, 2 * row + cell / 2, cells)),
            }
        };
        Self { across, blocks: (0..across * across).map(block).collect() }
    }

    /// Roughly the chunk's, from its corner.
    pub fn middle(&self) -> Vec3 {
        self.blocks[0].middle.midpoint(self.blocks[self.blocks.len() - 1].middle)
    }

    pub fn trace(&self, horizon: &mut Horizon, camera: &Camera, corner: Vec3) {
        for (_, block) in self.in_picture(camera, corner) {
            let [a, b] = block.sill.map(|end| horizon.spot(corner + end));
            horizon.add(a, b);
        }
    }

    /// Calls `draw` with the indices of each cell in view, and with whether it is shadowed and has melted.
    /// The chunk's `corner` is off the eye, and all is melted from `melted` metres on.
    pub fn choose(&self, camera: &Camera, corner: Vec3, melted: f32, mut draw: impl FnMut(&[u16], bool, bool)) {
        let (size, side) = (SIZE / self.across as f32, 2 * self.across + 1);
        let has_melted = |middle: Vec3| middle.x.abs().max(middle.z.abs()) - size / 2.0 >= melted;
        for (index, &Block { middle, shadowed, .. }) in self.in_picture(camera, corner) {
            let middle = corner + middle;
            let first = 2 * (index / self.across * side + index % self.across);
            let vertex = |number: usize| (first + number / 3 * side + number % 3) as u16;
            if has_melted(middle) {
                let shadowed = shadowed.contains(&true);
                draw(&MELTED.map(vertex), shadowed, true);
                let open = SEAMS.iter().filter(|(way, _)| !has_melted(middle + *way * size));
                open.for_each(|(_, seam)| draw(&seam.map(vertex), shadowed, true));
            } else {
                CELLS.iter().zip(shadowed).for_each(|(cell, shadowed)| draw(&cell.map(vertex), shadowed, false));
            }
        }
    }

    fn in_picture(&self, camera: &Camera, corner: Vec3) -> impl Iterator<Item = (usize, &Block)> {
        // A block's corners are 0.71 of its size away on the level, and further on the valley's sides.
        let reach = SIZE / self.across as f32 + 0.5;
        self.blocks.iter().enumerate().filter(move |(_, block)| camera.sees(corner + block.middle, reach))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_melted_block_with_its_seams_has_the_outline_of_a_fine_one() {
        let outline = |indices: Vec<usize>| {
            let edges: Vec<_> = indices.chunks(3).flat_map(|at| [0, 1, 2].map(|i| (at[i], at[(i + 1) % 3]))).collect();
            let mut outer: Vec<_> = edges.iter().copied().filter(|&(a, b)| !edges.contains(&(b, a))).collect();
            outer.sort_unstable();
            outer
        };
        let seamed = MELTED.into_iter().chain(SEAMS.into_iter().flat_map(|(_, seam)| seam));
        assert_eq!(outline(seamed.collect()), outline(CELLS.concat()));
    }
}
