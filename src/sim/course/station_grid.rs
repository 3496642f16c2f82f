//! Finding the track from a place on the map.

use super::centre_line::CentreLine;
use crate::{Fx, Vec2};
use alloc::vec;
use alloc::vec::Vec;

/// A cell's side, in metres. Two stretches of track are too far apart for one to claim a cell of the other's.
const CELL: i32 = 16;
/// Cells to each side of the centre line that are given a station: well past the widest fence.
const SPREAD: i32 = 3;
/// Only every so many stations are looked at; a short walk finds the right one.
const STRIDE: usize = 4;
const NO_STATION: u16 = u16::MAX;

/// For each cell near the track, the station nearest to its middle.
pub(super) struct StationGrid {
    /// The cell with the least column and row.
    first: Cell,
    columns: i32,
    rows: i32,
    stations: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Cell {
    column: i32,
    row: i32,
}

impl StationGrid {
    pub fn new(centre_line: &CentreLine) -> Self {
        let cells = || centre_line.stations.iter().map(|station| Cell::at(station.centre.level()));
        let first = Cell {
            column: cells().map(|cell| cell.column).fold(0, i32::min) - SPREAD,
            row: cells().map(|cell| cell.row).fold(0, i32::min) - SPREAD,
        };
        let columns = cells().map(|cell| cell.column).fold(0, i32::max) + SPREAD + 1 - first.column;
        let rows = cells().map(|cell| cell.row).fold(0, i32::max) + SPREAD + 1 - first.row;
        let mut grid = Self { first, columns, rows, stations: vec![NO_STATION; (columns * rows) as usize] };
        for (station, cell) in cells().enumerate().step_by(STRIDE) {
            for column in cell.column - SPREAD..=cell.column + SPREAD {
                for row in cell.row - SPREAD..=cell.row + SPREAD {
                    grid.offer(centre_line, Cell { column, row }, station);
                }
            }
        }
        grid
    }

    /// As [`CentreLine::locate`], for the point of the centre line that `at` lies straight across from.
    #[inline]
    pub fn locate(&self, centre_line: &CentreLine, at: Vec2) -> (usize, Fx) {
        let last = centre_line.stations.len() - 2;
        let past =
            |index: usize| (at - centre_line.stations[index].centre.level()).dot(centre_line.stations[index].direction);
        let near = self.near(centre_line, at);
        let leap = (past(near) / super::centre_line::STATION_SPACING).floor().clamp(-8, 8);
        let mut index = near.saturating_add_signed(leap as isize).min(last);
        let mut behind = past(index);
        let mut ahead = past(index + 1);
        while behind < Fx::ZERO && index > 0 {
            index -= 1;
            ahead = behind;
            behind = past(index);
        }
        while ahead >= Fx::ZERO && index < last {
            index += 1;
            behind = ahead;
            ahead = past(index + 1);
        }
        (index, behind / (behind - ahead).max(Fx::ratio(1, 8)))
    }

    /// Gives `station` to `cell`, unless that has a nearer one.
    fn offer(&mut self, centre_line: &CentreLine, cell: Cell, station: usize) {
        let index = self.index(cell).expect("the grid reaches as far as any station does");
        let held = &mut self.stations[index];
        let middle = cell.middle();
        if *held == NO_STATION
            || remoteness(centre_line, station, middle) < remoteness(centre_line, (*held).into(), middle)
        {
            *held = station as u16;
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let column = cell.column - self.first.column;
        let row = cell.row - self.first.row;
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| (row * self.columns + column) as usize)
    }

    /// A station that is close to the nearest one to `at`.
    #[inline]
    fn near(&self, centre_line: &CentreLine, at: Vec2) -> usize {
        let station = self.index(Cell::at(at)).map_or(NO_STATION, |index| self.stations[index]);
        if station != NO_STATION {
            return station.into();
        }
        (0..centre_line.stations.len())
            .step_by(STRIDE)
            .min_by_key(|&index| remoteness(centre_line, index, at))
            .unwrap_or(0)
    }
}

impl Cell {
    #[inline]
    fn at(point: Vec2) -> Self {
        Self { column: point.x.floor().div_euclid(CELL), row: point.z.floor().div_euclid(CELL) }
    }

    fn middle(self) -> Vec2 {
        Vec2::new(Fx::int(self.column * CELL + CELL / 2), Fx::int(self.row * CELL + CELL / 2))
    }
}

/// The square of the distance, in quarter metres: an [`Fx`] could not hold it.
fn remoteness(centre_line: &CentreLine, index: usize, at: Vec2) -> i64 {
    let between = at - centre_line.stations[index].centre.level();
    i64::from((between.x * 4).floor()).pow(2) + i64::from((between.z * 4).floor()).pow(2)
}
