//! The hillside round a course, a square tile at a time.

use super::height_field::{HeightField, LandSample};
use super::mesh::{CourseMesh, MeshKind, MeshLod};
use super::woods::Woods;
use crate::math::Ramp;
use crate::snow::{SnowShading, SnowVertex};
use glam::{DVec3, FloatExt, IVec2, Vec2, Vec3};

/// A tile's side, in metres. All have the same cells along their edges, so they always meet.
pub(super) const SIZE: f32 = 80.0;
pub(super) const CELLS: i32 = 8;
pub(super) const CELL_SIZE: f32 = SIZE / CELLS as f32;
/// A cell that is all within this many metres of a fence is left out, since the track's mesh covers it.
const COVERED_WITHIN: f32 = 4.0;
/// A tile that comes within this many metres of a fence has no coarse mesh, which could come up through the track.
const FINE_WITHIN: f32 = 30.0;

pub(super) struct HillTile {
    pub mesh: CourseMesh,
    pub woods: Woods,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileId {
    pub column: i32,
    pub row: i32,
}

/// The land at each vertex of a tile. One more sample on each side gives slopes that match the neighbours'.
pub(super) struct TileSamples(Vec<LandSample>);

impl HillTile {
    pub fn new(land: &HeightField, id: TileId) -> Self {
        let samples = TileSamples::new(land, id);
        let outside_fence: Vec<f32> = grid(0, CELLS).map(|point| samples.at(point).outside_fence).collect();
        let uncovered = |cell: [usize; 4]| cell.iter().any(|&corner| outside_fence[corner] > COVERED_WITHIN);
        let vertices = grid(0, CELLS).map(|point| samples.vertex(point)).collect();
        let fine = MeshLod::grid(vertices, CELLS as usize + 1, uncovered);
        let clear_of_track = outside_fence.iter().all(|&metres| metres > FINE_WITHIN);
        let coarse = clear_of_track.then(|| MeshLod::new(fine.vertices.clone(), coarse_indices()));

        let origin = DVec3::new(id.corner().x.into(), 0.0, id.corner().y.into());
        let mesh = CourseMesh::new(MeshKind::Hill, origin, fine, coarse);
        let woods = Woods::plant(land, id, &samples, mesh.corner.y as f32);
        Self { mesh, woods }
    }
}

impl TileId {
    /// The tiles that reach into a rectangle on the map.
    pub fn overlapping(min: Vec2, max: Vec2) -> impl Iterator<Item = Self> {
        let [first, last] = [min, max].map(|corner| (corner / SIZE).floor().as_ivec2());
        (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| Self { column, row }))
    }

    /// On the map.
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.column as f32, self.row as f32) * SIZE
    }
}

impl TileSamples {
    fn new(land: &HeightField, id: TileId) -> Self {
        Self(grid(-1, CELLS + 1).map(|point| land.sample(id.corner() + point.as_vec2() * CELL_SIZE)).collect())
    }

    fn at(&self, point: IVec2) -> LandSample {
        self.0[((point.y + 1) * (CELLS + 3) + point.x + 1) as usize]
    }

    /// One value of the land, at some `share` of the way across a cell.
    pub fn interpolate(&self, cell: IVec2, share: Vec2, value: fn(LandSample) -> f32) -> f32 {
        let row = |first: IVec2| value(self.at(first)).lerp(value(self.at(first + IVec2::X)), share.x);
        row(cell).lerp(row(cell + IVec2::Y), share.y)
    }

    fn vertex(&self, point: IVec2) -> SnowVertex {
        /// How far it is open hillside rather than the track's edge, by metres outside the fence.
        const OPENNESS: Ramp = Ramp { zero_at: 15.0, one_at: 60.0 };
        /// A great face would be all light or all shade, and show nothing of its shape, so it is lit as if gentler.
        const FLATTENING: f32 = 2.2;
        const CONVEXITY_PER_METRE: f32 = 0.06;
        const NO_ICE_OR_POWDER: Vec2 = Vec2::splat(-0.1);

        let here = self.at(point);
        let [right, left, below, above] =
            [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| self.at(point + step).height);
        let openness = OPENNESS.at(here.outside_fence);
        let slope = Vec2::new(right - left, below - above) / (2.0 * CELL_SIZE);
        let shape = SnowShading {
            slope: slope / (1.0 + openness * slope.length() * FLATTENING),
            cover: NO_ICE_OR_POWDER,
            convexity: (4.0 * here.height - right - left - below - above) * CONVEXITY_PER_METRE * openness,
            ..SnowShading::default()
        };
        let position = Vec3::new(point.x as f32 * CELL_SIZE, here.mesh_height, point.y as f32 * CELL_SIZE);
        SnowVertex::on_course(position, shape, Vec2::ZERO)
    }
}

/// The points from `first` to `last` along both axes, row by row.
pub(super) fn grid(first: i32, last: i32) -> impl Iterator<Item = IVec2> {
    (first..=last).flat_map(move |row| (first..=last).map(move |column| IVec2::new(column, row)))
}

/// Joins every other vertex of a tile, but all of those on its edge.
fn coarse_indices() -> Vec<u16> {
    const ROUND_A_BLOCK: [[i32; 2]; 8] = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];
    let is_kept = |point: &IVec2| *point % 2 == IVec2::ZERO || point.min_element() == 0 || point.max_element() == CELLS;

    let mut indices = Vec::new();
    for block in grid(0, CELLS / 2 - 1) {
        let middle = block * 2 + 1;
        let mut outline: Vec<IVec2> =
            ROUND_A_BLOCK.iter().map(|&step| middle + IVec2::from(step)).filter(is_kept).collect();
        // Fanning out from the innermost corner leaves no triangle on the tile's edge.
        let innermost = (0..outline.len()).min_by_key(|&corner| (outline[corner] - CELLS / 2).length_squared());
        outline.rotate_left(innermost.unwrap_or_default());
        for pair in outline[1..].windows(2) {
            indices.extend([outline[0], pair[0], pair[1]].map(|point| (point.y * (CELLS + 1) + point.x) as u16));
        }
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{fixed, map_position, precise, real};
    use powderline_sim::course::CourseDesign;
    use powderline_sim::{Course, Ground, Seed};

    /// Tight, steep and narrow with the steepest banks, and then as wide as can be.
    const CONTORTED: &str = r#"{ "name": "Contorted", "sections": [
        { "length": 80, "grade": 30, "width": 10, "bank": 35 }, { "right": 80, "radius": 20 }, { "length": 60 },
        { "left": 150, "radius": 40 }, { "length": 100, "width": 40, "grade": 20 }, { "right": 120, "radius": 60 },
        { "length": 100, "grade": 4, "width": 16 }
    ] }"#;
    const PLUNGING: &str = r#"{ "name": "Plunging", "sections": [
        { "length": 80, "grade": 35, "width": 20, "bank": 35 }, { "right": 105, "radius": 20 }, { "length": 100 }
    ] }"#;
    /// The highest drops on the steepest grade, and every shape.
    const STEPPED: &str = r#"{ "name": "Stepped", "sections": [
        { "length": 80, "grade": 35 }, { "length": 30, "drop": 8 }, { "length": 80, "drop": 8, "shape": "pipe" },
        { "left": 60, "radius": 60, "grade": 12, "width": 24, "shape": "pipe" }, { "length": 28, "grade": -15 },
        { "length": 80, "grade": 20, "drop": 8, "shape": "ridge" }, { "length": 80, "shape": "moguls" }
    ] }"#;

    /// The height of the triangle of the hills' fine mesh that lies under a position.
    fn hill_mesh_height(land: &HeightField, position: DVec3) -> f32 {
        let in_cells = Vec2::new(position.x as f32, position.z as f32) / CELL_SIZE;
        let corner = |step: Vec2| land.sample((in_cells.floor() + step) * CELL_SIZE).mesh_height;
        let share = in_cells.fract_gl();
        let most = share.max_element();
        let least = share.min_element();
        let side = if share.x > share.y { Vec2::X } else { Vec2::Y };
        corner(Vec2::ZERO) * (1.0 - most) + corner(side) * (most - least) + corner(Vec2::ONE) * least
    }

    #[test]
    fn the_track_is_the_ridden_snow_and_no_hill_comes_through_it() {
        let designed = [CONTORTED, PLUNGING, STEPPED, powderline_assets::STAGES[4]]
            .map(|text| Course::new(CourseDesign::from_json(text).expect("it is a course").into()));
        let generated = (0..3).map(Seed).map(Course::derby);
        for (seed, course) in (0..).map(Seed).zip(designed.into_iter().chain(generated)) {
            let land = HeightField::new(course, seed);
            for progress in (land.track_span.start as i32..land.track_span.end as i32).step_by(3) {
                let station = land.course.station(fixed(progress.into()));
                for share in [-1.0, -0.6, 0.0, 0.6, 1.0] {
                    let drawn = land.beside_track(&station, progress as f32, share * real(station.fence()));
                    let ridden = precise(land.course.patch(map_position(drawn)).height);
                    assert!((drawn.y - ridden).abs() < 0.02, "{seed:?}, {progress} m");
                    let hill = hill_mesh_height(&land, drawn);
                    assert!(f64::from(hill) < drawn.y - 0.5, "{seed:?}, {progress} m: {hill} over {}", drawn.y);
                }
            }
        }
    }
}
