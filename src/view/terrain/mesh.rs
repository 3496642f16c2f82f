//! One chunk's snow as a grid, from the same height function that the board rides.

use crate::math::{precise, real};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use powderline_sim::mountain::{Chunk, ChunkId, Terrain};
use powderline_sim::{self as sim, Fx};

/// Each value comes twice: its own, and what the next level has at the same spot.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    /// x, y, z from the chunk's corner, and the coarser y.
    place: Vec4,
    slope: Vec4,
    /// As [`Terrain::cover`].
    cover: Vec4,
    /// How sharply the snow bulges, per metre. Then, on a course, the place across the track and along it.
    crest: Vec4,
}

impl Vertex {
    /// One of a course, which has no coarser level to melt into.
    pub fn laned(place: Vec3, slope: Vec2, cover: Vec2, crest: f32, lay: Vec2) -> Self {
        let pair = |a: Vec2, b: Vec2| Vec4::new(a.x, a.y, b.x, b.y);
        let (slope, cover, crest) = (pair(slope, slope), pair(cover, cover), pair(Vec2::splat(crest), lay));
        Self { place: place.extend(place.y), slope, cover, crest }
    }

    pub fn place(&self) -> Vec3 {
        self.place.truncate()
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { place: self.place + by.extend(by.y), ..self }
    }
}

/// A grid that is `cells` across, with heights measured from `base`. The next level has half as many.
pub(super) fn build(terrain: &Terrain, id: ChunkId, cells: usize, base: f64) -> Vec<Vertex> {
    // Two more samples on each side give slopes that match the neighbours', at this level and the next.
    const BORDER: i32 = 2;
    let (cells, corner) = (cells as i32, id.area().min);
    let (spacing, side) = (Fx::ratio(Chunk::SIZE, cells), cells + 1 + 2 * BORDER);
    let at = |column: i32, row: i32| corner + sim::Vec2::new(spacing * column, spacing * row);
    let grid = |from: i32, to: i32| (from..=to).flat_map(move |row| (from..=to).map(move |column| (column, row)));

    let (xs, zs): (Vec<Fx>, Vec<Fx>) =
        (-BORDER..=cells + BORDER).map(|step| at(step, step)).map(|at| (at.x, at.z)).unzip();
    let heights: Vec<f32> =
        terrain.heights(&xs, &zs).into_iter().map(|height| (precise(height) - base) as f32).collect();
    let covers: Vec<Vec2> = grid(0, cells)
        .map(|(column, row)| terrain.cover(at(column, row)))
        .map(|cover| Vec2::new(real(cover.ice), real(cover.powder)))
        .collect();
    let height = |column: i32, row: i32| heights[((row + BORDER) * side + column + BORDER) as usize];
    let cover = |column: i32, row: i32| covers[(row * (cells + 1) + column) as usize];
    let spacing = real(spacing);
    let slope = |column: i32, row: i32, reach: i32| {
        let rise = Vec2::new(
            height(column + reach, row) - height(column - reach, row),
            height(column, row + reach) - height(column, row - reach),
        );
        rise / (2.0 * reach as f32 * spacing)
    };
    let crest = |(column, row): (i32, i32), reach: i32| {
        let around = [(reach, 0), (-reach, 0), (0, reach), (0, -reach)].map(|(x, z)| height(column + x, row + z));
        (4.0 * height(column, row) - around.iter().sum::<f32>()) / (reach as f32 * spacing).powi(2)
    };

    let vertex = |(column, row): (i32, i32)| {
        // In the next level this spot lies midway between two vertices: along an edge, or on a diagonal.
        let (a, b) = ((column & !1, row & !1), (((column + 1) & !1).min(cells), ((row + 1) & !1).min(cells)));
        let (own, coarse) = (slope(column, row, 1), (slope(a.0, a.1, 2) + slope(b.0, b.1, 2)) / 2.0);
        let (covering, coarse_covering) = (cover(column, row), (cover(a.0, a.1) + cover(b.0, b.1)) / 2.0);
        Vertex {
            place: Vec4::new(
                column as f32 * spacing,
                height(column, row),
                row as f32 * spacing,
                (height(a.0, a.1) + height(b.0, b.1)) / 2.0,
            ),
            slope: Vec4::new(own.x, own.y, coarse.x, coarse.y),
            cover: Vec4::new(covering.x, covering.y, coarse_covering.x, coarse_covering.y),
            crest: Vec4::new(crest((column, row), 1), (crest(a, 2) + crest(b, 2)) / 2.0, 0.0, 0.0),
        }
    };
    grid(0, cells).map(vertex).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fully_melted_edge_is_the_edge_of_the_coarser_neighbour_below() {
        let terrain = Terrain::new(sim::Seed(3));
        for (cells, row) in [64, 32, 16, 8].into_iter().flat_map(|cells| [(cells, 2), (cells, 12_500)]) {
            let base = precise(terrain.height(ChunkId { column: 0, row }.area().min));
            let (fine, coarse) = (
                build(&terrain, ChunkId { column: 0, row }, cells, base),
                build(&terrain, ChunkId { column: 0, row: row + 1 }, cells / 2, base),
            );
            for (index, vertex) in fine[fine.len() - cells - 1..].iter().enumerate() {
                let (a, b) = (coarse[index / 2], coarse[index.div_ceil(2)]);
                let ours = Vec4::new(vertex.place.w, vertex.slope.z, vertex.slope.w, vertex.cover.z);
                let theirs = Vec4::new(
                    a.place.y + b.place.y,
                    a.slope.x + b.slope.x,
                    a.slope.y + b.slope.y,
                    a.cover.x + b.cover.x,
                ) / 2.0;
                assert!(ours.abs_diff_eq(theirs, 1e-4), "{cells} cells: {ours} against {theirs}");
            }
        }
    }
}
