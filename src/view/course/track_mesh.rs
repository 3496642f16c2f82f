//! The track's snow, a segment at a time: the lane, its shoulders, the terraces, and a hem that dives into the hills.

use super::height_field::{HeightField, TERRACE_WIDTH};
use super::mesh::{CourseMesh, MeshKind, MeshLod};
use crate::math::{Ramp, fixed, real, world_position};
use crate::snow::{SnowShading, SnowVertex};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use powderline_sim::Surface;
use powderline_sim::course::{LaneShape, Station};
use powderline_sim::tuning::SHOULDER_WIDTH;
use std::ops::Range;

/// A segment's length in metres. The grain repeats after two.
pub(super) const LENGTH: f32 = 40.0;
/// The ridden snow is flat between rows that are this many metres apart.
const ROW_SPACING: f32 = 2.0;
const ROWS: usize = (LENGTH / ROW_SPACING) as usize;
/// A segment's coarse mesh has one row in this many.
const COARSE_STRIDE: usize = 4;
/// The hem is this many metres outside the fence, and this many under the land.
const HEM_OUTSIDE: f32 = 17.0;
const HEM_DEPTH: f32 = 8.0;
/// The snow's lumps, by metres outside the fence. They are gone before the hills, which have none.
const LUMPS: Ramp = Ramp { zero_at: 13.0, one_at: TERRACE_WIDTH };

/// Cells from the middle to the lane's edge, where it is flat and where it has a shape.
const FLAT_CELLS: u8 = 2;
const SHAPED_CELLS: u8 = 12;
/// The columns of vertices from there on out.
const BESIDE_LANE: [Column; 6] = [
    Column { lane_share: 1.0, shoulder_share: 0.4, outside_fence: 0.0 },
    Column::outside(0.0),
    Column::outside(TERRACE_WIDTH),
    Column::outside(9.0),
    Column::outside(13.0),
    Column::outside(HEM_OUTSIDE),
];

#[derive(Clone, Copy)]
struct Column {
    lane_share: f32,
    shoulder_share: f32,
    /// In metres.
    outside_fence: f32,
}

/// The land along one line across the track.
struct Row {
    progress: f32,
    station: Station,
    samples: Vec<Sample>,
}

#[derive(Clone, Copy)]
struct Sample {
    /// From the segment's origin.
    position: Vec3,
    /// Metres to the right of the middle.
    offset: f32,
    outside_fence: f32,
}

/// The indices of all the track's segments.
pub(super) fn indices(land: &HeightField) -> Range<i32> {
    let first = ((land.track_span.start - HEM_OUTSIDE) / LENGTH).floor();
    let end = ((land.track_span.end + HEM_OUTSIDE) / LENGTH).ceil();
    first as i32..end as i32
}

/// The progress that a segment covers.
pub(super) fn span(index: i32) -> Range<f32> {
    index as f32 * LENGTH..(index + 1) as f32 * LENGTH
}

pub(super) fn build(land: &HeightField, index: i32) -> CourseMesh {
    let start = span(index).start;
    let origin = world_position(land.course.station(fixed(start.into())).centre);
    let profile = half_profile(land, start);
    let columns = 2 * profile.len() - 1;
    // One more row at each end gives slopes that match the neighbours'.
    let rows: Vec<Row> =
        (-1..=ROWS as i32 + 1).map(|row| Row::new(land, &profile, start + row as f32 * ROW_SPACING, origin)).collect();

    let grain_start = index.rem_euclid(2) as f32 * LENGTH;
    let vertex_rows: Vec<Vec<SnowVertex>> = (0..=ROWS)
        .map(|row| {
            let neighbours = [&rows[row], &rows[row + 1], &rows[row + 2]];
            let grain_along = grain_start + row as f32 * ROW_SPACING;
            (0..columns).map(|column| vertex(land, neighbours, column, grain_along)).collect()
        })
        .collect();
    let lod =
        |stride| MeshLod::grid(vertex_rows.iter().step_by(stride).flatten().copied().collect(), columns, |_| true);
    let lane_half_width = real(rows[1 + ROWS / 2].station.half_width);
    CourseMesh::new(MeshKind::Track { lane_half_width }, origin, lod(1), Some(lod(COARSE_STRIDE)))
}

/// The columns from the middle out to one side, for the segment that begins at `start`.
fn half_profile(land: &HeightField, start: f32) -> Vec<Column> {
    let shape_at = |row: usize| land.course.station(fixed((start + row as f32 * ROW_SPACING).into())).shape;
    let cells = if (0..=ROWS).all(|row| shape_at(row) == LaneShape::Flat) { FLAT_CELLS } else { SHAPED_CELLS };
    let in_lane =
        |cell: u8| Column { lane_share: f32::from(cell) / f32::from(cells), shoulder_share: 0.0, outside_fence: 0.0 };
    (0..=cells).map(in_lane).chain(BESIDE_LANE).collect()
}

fn vertex(land: &HeightField, [before, row, after]: [&Row; 3], column: usize, grain_along: f32) -> SnowVertex {
    /// A steeper face is lit as if it were no steeper.
    const LEAST_NORMAL_Y: f32 = 0.3;

    let sample = row.samples[column];
    let along = after.samples[column].position - before.samples[column].position;
    let across =
        row.samples[(column + 1).min(row.samples.len() - 1)].position - row.samples[column.saturating_sub(1)].position;
    let normal = along.cross(across).try_normalize().unwrap_or(Vec3::Y);
    let mut shape = surface_detail(land, row, sample);
    shape.slope += -normal.xz() / normal.y.max(LEAST_NORMAL_Y);

    let in_hem = sample.outside_fence > HEM_OUTSIDE - 1.0;
    let position = if in_hem { sample.position - Vec3::Y * HEM_DEPTH } else { sample.position };
    SnowVertex::on_course(position, shape, Vec2::new(sample.offset, grain_along))
}

/// What shading adds to the ridden shape. Groomed snow is never quite even, and the deep snow beside it is lumpy.
fn surface_detail(land: &HeightField, row: &Row, sample: Sample) -> SnowShading {
    /// Lumps are drawn out along the track.
    const LUMP_SCALE: Vec2 = Vec2::new(1.0, 0.55);
    const GROOMED_ROUGHNESS: f32 = 0.045;
    const DEEP_ROUGHNESS: f32 = 0.1;
    const SLOPE_PER_ROUGHNESS: f32 = 1.6;
    const CONVEXITY_PER_ROUGHNESS: f32 = 2.2;
    const MOGUL_CONVEXITY_PER_METRE: f32 = 1.3;
    // The covers, as `SnowShading` counts them.
    const NO_ICE: f32 = -0.09;
    const ICE_PER_METRE_INSIDE: f32 = 0.06;
    const ICE_PATCHINESS: f32 = 0.03;
    const FULL_POWDER: f32 = 0.04;
    // In metres.
    const ICE_PAST_LANE: f32 = 0.2;
    const ICE_EDGE_REACH: f32 = 1.5;

    let station = &row.station;
    let lump = |metres: f32| land.noise(Vec2::new(sample.offset, row.progress) * LUMP_SCALE, metres) - 0.5;
    let lumpiness = LUMPS.at(sample.outside_fence);
    let deep = real(station.shoulder(fixed(sample.offset.into()))).sqrt() * lumpiness;
    let powdery = station.surface == Surface::Powder;
    let roughness = lumpiness * (GROOMED_ROUGHNESS + DEEP_ROUGHNESS * deep.max(powdery.into()));

    let ice = if station.surface == Surface::Ice {
        let metres_inside = real(station.half_width) + ICE_PAST_LANE + lump(5.0) - sample.offset.abs();
        metres_inside.clamp(-ICE_EDGE_REACH, ICE_EDGE_REACH) * ICE_PER_METRE_INSIDE + lump(2.0) * ICE_PATCHINESS
    } else {
        NO_ICE
    };
    let powder =
        if powdery && sample.outside_fence < 0.0 { FULL_POWDER } else { deep * (2.0 * FULL_POWDER) - FULL_POWDER };
    let ungroomed = if station.shape == LaneShape::Moguls { real(station.grown) } else { 0.0 };
    let mogul = ungroomed * real(station.relief(fixed(sample.offset.into())));
    SnowShading {
        slope: Vec2::new(lump(3.0), lump(4.0)) * roughness * SLOPE_PER_ROUGHNESS,
        cover: Vec2::new(ice, powder),
        convexity: lump(7.0) * roughness * CONVEXITY_PER_ROUGHNESS + mogul * MOGUL_CONVEXITY_PER_METRE,
        materials: Vec4::Z * lumpiness * (1.0 - ungroomed),
    }
}

impl Row {
    fn new(land: &HeightField, half_profile: &[Column], progress: f32, origin: DVec3) -> Self {
        let station = land.course.station(fixed(progress.into()));
        let left = half_profile[1..].iter().rev().map(|&column| column_offset(&station, column, -1.0));
        let right = half_profile.iter().map(|&column| column_offset(&station, column, 1.0));
        let samples = left.chain(right).map(|offset| {
            let position = (land.beside_track(&station, progress, offset) - origin).as_vec3();
            Sample { position, offset, outside_fence: land.outside_fence(&station, progress, offset) }
        });
        Self { progress, station, samples: samples.collect() }
    }
}

impl Column {
    const fn outside(outside_fence: f32) -> Self {
        Self { lane_share: 1.0, shoulder_share: 1.0, outside_fence }
    }
}

/// Metres to the right of the middle. On the inside of a tight turn the columns stop short of its centre.
fn column_offset(station: &Station, column: Column, side: f32) -> f32 {
    /// A straight, or the outside of a turn, counts as a turn of this curvature, per metre.
    const LEAST_CURVATURE: f32 = 0.001;
    const SHARE_OF_ROOM: f32 = 0.95;

    let Column { lane_share, shoulder_share, outside_fence } = column;
    let turn_radius = 1.0 / (real(station.curvature) * side).max(LEAST_CURVATURE);
    let squeeze = ((turn_radius - real(station.fence())) * SHARE_OF_ROOM / HEM_OUTSIDE).min(1.0);
    side * (lane_share * real(station.half_width) + shoulder_share * real(SHOULDER_WIDTH) + outside_fence * squeeze)
}
