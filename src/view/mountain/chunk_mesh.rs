//! One chunk's snow as a grid of vertices, from the same height function that the board rides.

use super::fixtures::way_edges;
use super::materials::{self, MaterialRow, Spot};
use crate::math::{precise, real};
use crate::run_shape::WAYS;
use crate::snow::{SnowShading, SnowVertex};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::{Chunk, ChunkId, Cover, GroundComposition, LandformKind, Terrain};
use powderline_sim::{self as sim, Fx, Mountain, fx};

/// Two more heights on each side give slopes that match the neighbours', at this level of detail and the next.
const BORDER: i32 = 2;

/// A grid that is `cells` across, row by row, with heights measured from `base`.
pub(super) fn build(mountain: &Mountain, id: ChunkId, cells: usize, base: f64) -> Vec<SnowVertex> {
    let samples = Samples::new(mountain, id, cells as i32, base);
    let mut vertices = Vec::with_capacity((cells + 1) * (cells + 1));
    for row in 0..=samples.cells {
        for column in 0..=samples.cells {
            vertices.push(samples.vertex(column, row));
        }
    }
    vertices
}

/// The terrain at each point of a chunk's grid.
struct Samples {
    cells: i32,
    /// In metres.
    spacing: f32,
    /// With the border.
    heights: Vec<f32>,
    surface: Surface,
    /// The shape at each vertex of the next level of detail.
    coarse: Vec<SnowShading>,
}

/// What lies on the heights.
enum Surface {
    /// Without the border. `pistes` says of each row how far a piste has begun there.
    Open { covers: Vec<Cover>, pistes: Vec<f32> },
    /// The makeups have the border, and the rows do not. `middles` has the `x` of each way's middle in each row.
    Shaped { makeups: Vec<GroundComposition>, rows: Vec<MaterialRow>, middles: Vec<[f32; 2]> },
}

impl Samples {
    fn new(mountain: &Mountain, id: ChunkId, cells: i32, base: f64) -> Self {
        let terrain = mountain.terrain();
        let corner = id.area().min;
        let spacing = Fx::ratio(Chunk::SIZE, cells);
        let steps_from = |start: Fx| (-BORDER..=cells + BORDER).map(|step| start + spacing * step).collect::<Vec<Fx>>();
        let xs = steps_from(corner.x);
        let zs = steps_from(corner.z);
        let mut heights: Vec<f32> =
            terrain.heights(&xs, &zs).into_iter().map(|height| (precise(height) - base) as f32).collect();

        let inside = BORDER as usize..=(cells + BORDER) as usize;
        let depths = zs[inside.clone()].iter();
        let surface = if let Some(makeups) = terrain.makeups(&xs, &zs) {
            hollow_caves(terrain, &zs, &makeups, &mut heights);
            let middle = |depth: Fx, way| {
                let edges = way_edges(mountain, depth, way);
                real((edges.from + edges.to) / 2 - corner.x)
            };
            let middles = depths.clone().map(|&depth| WAYS.map(|way| middle(depth, way))).collect();
            Surface::Shaped { makeups, rows: depths.map(|&depth| MaterialRow::new(terrain, depth)).collect(), middles }
        } else {
            // Only the middle column of chunks has a piste.
            let piste = |&depth: &Fx| if id.column == 0 { materials::piste(terrain, depth) } else { 0.0 };
            let pistes = depths.clone().map(piste).collect();
            let points = depths.flat_map(|&z| xs[inside.clone()].iter().map(move |&x| sim::Vec2::new(x, z)));
            Surface::Open { covers: points.map(|point| terrain.cover(point)).collect(), pistes }
        };
        let mut samples = Self { cells, spacing: real(spacing), heights, surface, coarse: Vec::new() };
        let across = cells / 2 + 1;
        samples.coarse = (0..across * across).map(|at| samples.shape(at % across * 2, at / across * 2, 2)).collect();
        samples
    }

    fn vertex(&self, column: i32, row: i32) -> SnowVertex {
        // In the next level this spot lies midway between two vertices: along an edge, or on a diagonal.
        let even_below = |index: i32| index & !1;
        let even_above = |index: i32| even_below(index + 1).min(self.cells);
        let coarse_shape = |column: i32, row: i32| self.coarse[(row / 2 * (self.cells / 2 + 1) + column / 2) as usize];
        let before = coarse_shape(even_below(column), even_below(row));
        let after = coarse_shape(even_above(column), even_above(row));
        let coarse = SnowShading {
            slope: (before.slope + after.slope) / 2.0,
            cover: (before.cover + after.cover) / 2.0,
            convexity: (before.convexity + after.convexity) / 2.0,
            materials: (before.materials + after.materials) / 2.0,
        };
        let coarse_height =
            (self.height(even_below(column), even_below(row)) + self.height(even_above(column), even_above(row))) / 2.0;

        let position = Vec3::new(column as f32 * self.spacing, self.height(column, row), row as f32 * self.spacing);
        let mut vertex = SnowVertex::morphing(position, self.shape(column, row, 1), coarse_height, coarse);
        vertex.track_position = Vec2::new(position.x, position.z);
        if let Surface::Shaped { makeups, middles, .. } = &self.surface {
            let [safe, bold] = middles[row as usize];
            vertex.track_position.x -= if makeups[self.index(column, row)].is_bold { bold } else { safe };
        }
        vertex
    }

    /// By central differences, between the samples that are `stride` away.
    #[inline(always)]
    fn shape(&self, column: i32, row: i32, stride: i32) -> SnowShading {
        let around = [
            self.index(column + stride, row),
            self.index(column - stride, row),
            self.index(column, row + stride),
            self.index(column, row - stride),
        ];
        let step = stride as f32 * self.spacing;
        let slope_of = |[right, left, below, above]: [f32; 4]| Vec2::new(right - left, below - above) / (2.0 * step);
        let heights = around.map(|index| self.heights[index]);
        let slope = slope_of(heights);
        let materials;
        let cover = match &self.surface {
            Surface::Open { covers, pistes } => {
                materials = materials::on_open_slope(pistes[row as usize], column as f32 * self.spacing);
                covers[(row * (self.cells + 1) + column) as usize]
            }
            Surface::Shaped { makeups, rows, .. } => {
                let makeup = &makeups[self.index(column, row)];
                let [right, left, below, above] = around.map(|index| real(makeups[index].raised - makeup.raised).abs());
                let raised_slope = Vec2::new(right.max(left), below.max(above)) / step;
                materials = rows[row as usize].at(&Spot { makeup, slope, raised_slope });
                makeup.cover
            }
        };
        SnowShading {
            slope,
            cover: Vec2::new(real(cover.ice), real(cover.powder)),
            convexity: (4.0 * self.height(column, row) - heights.iter().sum::<f32>()) / step.powi(2),
            materials,
        }
    }

    #[inline(always)]
    fn height(&self, column: i32, row: i32) -> f32 {
        self.heights[self.index(column, row)]
    }

    /// Where a point is in a grid that has the border.
    #[inline(always)]
    fn index(&self, column: i32, row: i32) -> usize {
        let side = self.cells + 1 + 2 * BORDER;
        ((row + BORDER) * side + column + BORDER) as usize
    }
}

/// Moves the foot of a cave's walls back behind its vault. A grid cannot follow a sheer wall, and would jut into
/// the way.
fn hollow_caves(terrain: &Terrain, depths: &[Fx], makeups: &[GroundComposition], heights: &mut [f32]) {
    /// In metres: a little more than a cell at the lowest quality.
    const SET_BACK: Fx = fx!(2.7);
    for cave in terrain.landforms(depths[0], depths[depths.len() - 1]) {
        for (index, (makeup, height)) in makeups.iter().zip(&mut *heights).enumerate() {
            let is_roofed = cave.kind == LandformKind::Cave && cave.along.contains(depths[index / depths.len()]);
            if is_roofed && makeup.is_bold && makeup.off_run < SET_BACK {
                *height -= real(makeup.raised);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::mountain::{Landform, Place, PlaceKind};
    use powderline_sim::{ForkWay, Ground};

    const BARE: usize = 0;
    const GLAZE: usize = 1;

    /// The first mountain that has a kind of place near its top.
    fn find(kind: PlaceKind) -> (Mountain, Place) {
        let on_seed = |seed| {
            let mountain = Mountain::new(sim::Seed(seed));
            let place = mountain.terrain().places(Fx::ZERO, fx!(2000)).into_iter().find(|place| place.kind == kind)?;
            Some((mountain, place))
        };
        (1..100).find_map(on_seed).expect("some seed has it")
    }

    fn landform(mountain: &Mountain, place: Place, kind: LandformKind) -> Landform {
        let landforms = mountain.terrain().landforms(place.from, place.to);
        landforms.into_iter().find(|form| form.kind == kind).expect("the place has one")
    }

    /// The vertex at or before the point that is `outside` metres beyond a way's right edge, and where it is.
    fn beside(mountain: &Mountain, way: ForkWay, depth: Fx, outside: Fx) -> (SnowVertex, sim::Vec2) {
        const CELLS: i32 = 64;
        let point = mountain.point(depth, mountain.racing_line(depth, way).edges().to + outside);
        let id = ChunkId::at(point);
        let spacing = Fx::ratio(Chunk::SIZE, CELLS);
        let column = ((point.x - id.area().min.x) / spacing).floor();
        let row = ((point.z - id.area().min.z) / spacing).floor();
        let vertex = build(mountain, id, CELLS as usize, 0.0)[(row * (CELLS + 1) + column) as usize];
        (vertex, id.area().min + sim::Vec2::new(spacing * column, spacing * row))
    }

    #[test]
    fn a_headwall_has_sides_of_rock_but_the_walls_that_are_ridden_are_snow() {
        for kind in [PlaceKind::Headwall, PlaceKind::Halfpipe, PlaceKind::Gully, PlaceKind::BankedSlalom] {
            let (mountain, place) = find(kind);
            let (wall, _) = beside(&mountain, ForkWay::Safe, (place.from + place.to) / 2, fx!(4.5));
            assert_eq!(wall.materials[BARE] > 127, kind == PlaceKind::Headwall, "{kind:?}: {wall:?}");
            assert_eq!(wall.materials[GLAZE], 0, "{kind:?}");
        }
    }

    #[test]
    fn a_crevasse_is_deep_blue_ice() {
        let (mountain, place) = find(PlaceKind::Glacier);
        let along = landform(&mountain, place, LandformKind::Crevasse).along;
        let (floor, _) = beside(&mountain, ForkWay::Bold, (along.from + along.to) / 2, fx!(-2));
        assert_eq!([floor.materials[BARE], floor.materials[GLAZE]], [255, 255]);
    }

    #[test]
    fn the_wall_of_a_cave_is_drawn_further_back_than_it_is_ridden() {
        let (mountain, place) = find(PlaceKind::IceCave);
        let cave = landform(&mountain, place, LandformKind::Cave);
        let (wall, at) = beside(&mountain, ForkWay::Bold, (cave.along.from + cave.along.to) / 2, fx!(2.5));
        assert!(wall.position.y < real(mountain.terrain().height(at) - cave.height / 2));
    }

    #[test]
    fn a_fully_morphed_edge_is_the_edge_of_the_coarser_neighbour_below() {
        const TOLERANCE: f32 = 1e-4;
        let mountain = Mountain::new(sim::Seed(3));
        for cells in [64, 32, 16, 8] {
            for row in [2, 12_500] {
                let id = ChunkId { column: 0, row };
                let base = precise(mountain.terrain().height(id.area().min));
                let fine = build(&mountain, id, cells, base);
                let neighbour = build(&mountain, ChunkId { row: row + 1, ..id }, cells / 2, base);
                let last_row = &fine[fine.len() - cells - 1..];
                for (column, vertex) in last_row.iter().enumerate() {
                    let a = neighbour[column / 2];
                    let b = neighbour[column.div_ceil(2)];
                    let at = format!("{cells} cells, row {row}, column {column}");
                    assert!((vertex.coarse_height - a.position.y.midpoint(b.position.y)).abs() <= TOLERANCE, "{at}");
                    assert!(vertex.coarse_slope.abs_diff_eq(a.slope.midpoint(b.slope), TOLERANCE), "{at}");
                    for (material, &byte) in vertex.coarse_materials.iter().enumerate() {
                        assert!(byte.abs_diff(a.materials[material].midpoint(b.materials[material])) <= 1, "{at}");
                    }
                    assert!(vertex.coarse_cover.abs_diff_eq(a.cover.midpoint(b.cover), TOLERANCE), "{at}");
                }
            }
        }
    }
}
