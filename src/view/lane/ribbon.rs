//! The track's snow, a stretch at a time: the lane, its shoulders, the terraces, and a hem that dives into the hills.

use super::relief::{Relief, TERRACE};
use super::sheet::{Mesh, Sheet};
use crate::math::{fixed, place, real, smoothstep};
use crate::terrain::Vertex;
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::Surface;
use powderline_sim::course::Station;
use powderline_sim::tuning::SHOULDER_WIDTH;

/// A stretch's length in metres. The grain repeats after two.
pub(super) const LENGTH: f32 = 40.0;
/// The ridden snow is flat between rows that are this many metres apart.
const STEP: f32 = 2.0;
const ROWS: i32 = (LENGTH / STEP) as i32;
/// A stretch's far mesh has one row in this many.
const SPARSE: usize = 4;
/// The hem is this far outside the fence, and this far under the land.
pub(super) const HEM: (f32, f32) = (17.0, 8.0);
/// The columns to one side of the middle, as a share of half the lane, a share of the shoulder, and metres past the fence.
const COLUMNS: [(f32, f32, f32); 9] = [
    (0.0, 0.0, 0.0),
    (0.5, 0.0, 0.0),
    (1.0, 0.0, 0.0),
    (1.0, 0.4, 0.0),
    (1.0, 1.0, 0.0),
    (1.0, 1.0, TERRACE.0),
    (1.0, 1.0, 9.0),
    (1.0, 1.0, 13.0),
    (1.0, 1.0, HEM.0),
];
const ACROSS: usize = 2 * COLUMNS.len() - 1;

/// The stretch that begins `index` lengths past the start line.
pub(super) fn stretch(relief: &Relief, index: i32) -> Sheet {
    let progress = |row: i32| index as f32 * LENGTH + row as f32 * STEP;
    let station = |row: i32| relief.course.station(fixed(progress(row).into()));
    let origin = place(station(0).centre);
    // One more row at each end gives slopes that match the neighbours'.
    let spots: Vec<[(Vec3, f32, f32); ACROSS]> = (-1..=ROWS + 1)
        .map(|row| {
            let station = station(row);
            std::array::from_fn(|column| {
                let offset = offset(&station, column);
                let (at, out) = relief.beside(&station, progress(row), offset);
                ((at - origin).as_vec3(), offset, out)
            })
        })
        .collect();

    let vertex = |row: i32, column: usize, station: &Station| {
        let spot = |rows: i32, column: usize| spots[(row + rows + 1) as usize][column.min(ACROSS - 1)].0;
        let (at, offset, out) = spots[row as usize + 1][column];
        let across = spot(0, column + 1) - spot(0, column.saturating_sub(1));
        let normal = (spot(1, column) - spot(-1, column)).cross(across).try_normalize().unwrap_or(Vec3::Y);
        // Groomed snow is never quite even. The deep snow beside it is lumpy, and lies paler.
        let lay = Vec2::new(offset, progress(row));
        let lump = |size: f32| relief.noise(lay * Vec2::new(1.0, 0.55), size) - 0.5;
        let deep = real(station.shoulder(fixed(offset.into()))).sqrt() * smoothstep(out, 13.0, TERRACE.0);
        let (icy, powdery) = (station.surface == Surface::Ice, station.surface == Surface::Powder);
        let rough = smoothstep(out, 13.0, TERRACE.0) * (0.045 + 0.1 * deep.max(powdery.into()));
        let slope = -normal.xz() / normal.y.max(0.3) + Vec2::new(lump(3.0), lump(4.0)) * rough * 1.6;
        let inside = (real(station.half_width) + 0.2 + lump(5.0) - offset.abs()).clamp(-1.5, 1.5);
        let ice = if icy { inside * 0.06 + lump(2.0) * 0.03 } else { -0.09 };
        let powder = if powdery && out < 0.0 { 0.04 } else { deep * 0.08 - 0.04 };
        let dive = if out > HEM.0 - 1.0 { HEM.1 } else { 0.0 };
        let lay = Vec2::new(offset, index.rem_euclid(2) as f32 * LENGTH + row as f32 * STEP);
        Vertex::laned(at - Vec3::Y * dive, slope, Vec2::new(ice, powder), lump(7.0) * rough * 2.2, lay)
    };
    let rows: Vec<[Vertex; ACROSS]> = (0..=ROWS)
        .map(|row| (row, station(row)))
        .map(|(row, station)| std::array::from_fn(|column| vertex(row, column, &station)))
        .collect();
    let mesh = |stride: usize| Mesh::grid(rows.iter().step_by(stride).flatten().copied().collect(), ACROSS, |_| true);
    Sheet::new(origin, vec![mesh(1), mesh(SPARSE)], Some(real(station(ROWS / 2).half_width)))
}

/// Metres to the right of the middle. On the inside of a tight turn the columns stop short of its centre.
fn offset(station: &Station, column: usize) -> f32 {
    let middle = COLUMNS.len() - 1;
    let ((lane, shoulder, out), side) = (COLUMNS[column.abs_diff(middle)], if column < middle { -1.0 } else { 1.0 });
    let room = 1.0 / (real(station.curvature) * side).max(0.001) - real(station.fence());
    side * (lane * real(station.half_width) + shoulder * real(SHOULDER_WIDTH) + out * (room * 0.95 / HEM.0).min(1.0))
}
