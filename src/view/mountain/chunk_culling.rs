//! Chooses which of a chunk's triangles are drawn this frame, a block of two cells by two at a time.
//!
//! Seen from a rider's height, most cells are slivers, and a sliver costs far more than its few pixels.
//! So a block is left out when it is off the picture or hidden, and is drawn as one cell once it is wholly
//! geomorphed.

use super::chunk_shadows::ShadowMask;
use super::lod;
use crate::camera::{Camera, OcclusionCuller};
use crate::scene::Visibility;
use crate::snow::{CHUNK_SIZE, Material, SnowVertex};
use glam::Vec3;

// A block's vertices are numbered row by row:
//
//     0 1 2
//     3 4 5
//     6 7 8

/// The triangles of each of a block's four cells.
const CELLS: [[usize; 6]; 4] = [[0, 3, 4, 0, 4, 1], [1, 4, 5, 1, 5, 2], [3, 6, 7, 3, 7, 4], [4, 7, 8, 4, 8, 5]];
/// The triangles of a block that is drawn as one cell.
const MERGED: [usize; 6] = [0, 6, 8, 0, 8, 2];
/// Each vertex that is not a corner, and the two that it morphs to lie between.
const MIDPOINTS: [[usize; 3]; 5] = [[1, 0, 2], [3, 0, 6], [4, 0, 8], [5, 2, 8], [7, 6, 8]];
const SEAMS: [Seam; 4] = [
    Seam { towards_neighbour: Vec3::NEG_Z, triangle: [0, 2, 1] },
    Seam { towards_neighbour: Vec3::Z, triangle: [6, 7, 8] },
    Seam { towards_neighbour: Vec3::NEG_X, triangle: [0, 3, 6] },
    Seam { towards_neighbour: Vec3::X, triangle: [2, 8, 5] },
];

/// A chunk's blocks at one level of detail, row by row from the top.
pub(super) struct CullBlocks {
    across: usize,
    blocks: Vec<Block>,
    /// A sphere that holds them all. Its middle is measured from the chunk's corner.
    middle: Vec3,
    radius: f32,
}

/// Some triangles that are to be drawn.
pub(super) struct VisibleTriangles<'a> {
    pub indices: &'a [u16],
    pub shadowed: bool,
    pub material: Material,
    /// Whether they have wholly become the next level of detail.
    pub morphed: bool,
}

struct Block {
    /// From the chunk's corner.
    middle: Vec3,
    /// Of a sphere round that which holds all of it.
    radius: f32,
    /// The ends of a line that lies under its upper edge, however far that has morphed.
    occluder: [Vec3; 2],
    /// The corners of a quad that lies over all of it.
    lid: [Vec3; 4],
    /// Whether a shadow touches each of its cells, and what each is made of.
    shadowed: [bool; 4],
    materials: [Material; 4],
}

/// The sliver that closes the T-junction between a merged block and a neighbour that is not merged.
struct Seam {
    towards_neighbour: Vec3,
    triangle: [usize; 3],
}

impl CullBlocks {
    pub fn new(vertices: &[SnowVertex], cells: usize, shadows: &ShadowMask) -> Self {
        let across = cells / 2;
        let block = |index: usize| {
            let column = 2 * (index % across);
            let row = 2 * (index / across);
            let vertex = |number: usize| &vertices[(row + number / 3) * (cells + 1) + column + number % 3];
            let at = |number: usize| vertex(number).position;
            let materials: [Material; 9] = std::array::from_fn(|number| vertex(number).material());
            let sag = (at(0).y.midpoint(at(2).y) - at(1).y).max(0.0);
            let bulge = MIDPOINTS.map(|[middle, a, b]| at(middle).y - at(a).y.midpoint(at(b).y));
            let bulge = bulge.into_iter().fold(0.0, f32::max);
            Block {
                lid: [0, 2, 6, 8].map(|number| at(number) + Vec3::Y * bulge),
                middle: at(4),
                radius: (0..9).map(|number| at(number).distance_squared(at(4))).fold(0.0, f32::max).sqrt(),
                occluder: [at(0) - Vec3::Y * sag, at(2) - Vec3::Y * sag],
                shadowed: std::array::from_fn(|cell| shadows.touches(column + cell % 2, row + cell / 2, cells)),
                materials: CELLS.map(|cell| Material::joined(cell.map(|number| materials[number]))),
            }
        };
        let blocks: Vec<Block> = (0..across * across).map(block).collect();
        let middle = vertices[vertices.len() / 2].position;
        let radius = blocks.iter().map(|block| block.middle.distance(middle) + block.radius).fold(0.0, f32::max);
        Self { across, blocks, middle, radius }
    }

    /// Whether any of the chunk may be in the picture.
    pub fn may_show(&self, camera: &Camera, corner: Vec3) -> bool {
        camera.sees_sphere(corner + self.middle, self.radius)
    }

    pub fn add_occluders(&self, occlusion: &mut OcclusionCuller, camera: &Camera, corner: Vec3) {
        for (_, block) in self.in_picture(camera, corner) {
            let [a, b] = block.occluder;
            occlusion.add_occluder(occlusion.project(corner + a), occlusion.project(corner + b));
        }
    }

    /// Calls `emit` with each cell in view. All is wholly geomorphed from `morph_end` metres on.
    pub fn select(&self, visibility: Visibility, corner: Vec3, morph_end: f32, mut emit: impl FnMut(VisibleTriangles)) {
        let Visibility { camera, occlusion, .. } = visibility;
        let block_size = self.block_size();
        let vertices_across = 2 * self.across + 1;
        let is_morphed = |middle: Vec3| lod::distance(middle, block_size) >= morph_end;
        for (index, block) in self.in_picture(camera, corner) {
            if occlusion.hides(block.lid.map(|point| occlusion.project(corner + point))) {
                continue;
            }
            let middle = corner + block.middle;
            let first = 2 * (index / self.across * vertices_across + index % self.across);
            let vertex = |number: usize| (first + number / 3 * vertices_across + number % 3) as u16;
            if is_morphed(middle) {
                let material = Material::joined(block.materials);
                let shadowed = block.shadowed.contains(&true);
                emit(VisibleTriangles { indices: &MERGED.map(vertex), shadowed, material, morphed: true });
                for seam in &SEAMS {
                    if !is_morphed(middle + seam.towards_neighbour * block_size) {
                        emit(VisibleTriangles {
                            indices: &seam.triangle.map(vertex),
                            shadowed,
                            material,
                            morphed: true,
                        });
                    }
                }
            } else {
                for ((cell, shadowed), material) in CELLS.iter().zip(block.shadowed).zip(block.materials) {
                    emit(VisibleTriangles { indices: &cell.map(vertex), shadowed, material, morphed: false });
                }
            }
        }
    }

    fn block_size(&self) -> f32 {
        CHUNK_SIZE / self.across as f32
    }

    fn in_picture(&self, camera: &Camera, corner: Vec3) -> impl Iterator<Item = (usize, &Block)> {
        let in_picture = move |block: &Block| camera.sees_sphere(corner + block.middle, block.radius);
        self.blocks.iter().enumerate().filter(move |(_, block)| in_picture(block))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The directed edges that only one triangle has.
    fn outline(indices: &[usize]) -> Vec<[usize; 2]> {
        let edges: Vec<_> = indices.chunks(3).flat_map(|at| [[at[0], at[1]], [at[1], at[2]], [at[2], at[0]]]).collect();
        let mut outer: Vec<_> = edges.iter().copied().filter(|&[a, b]| !edges.contains(&[b, a])).collect();
        outer.sort_unstable();
        outer
    }

    #[test]
    fn a_merged_block_with_its_seams_has_the_outline_of_a_fine_one() {
        let seamed: Vec<_> = MERGED.into_iter().chain(SEAMS.into_iter().flat_map(|seam| seam.triangle)).collect();
        assert_eq!(outline(&seamed), outline(&CELLS.concat()));
    }
}
