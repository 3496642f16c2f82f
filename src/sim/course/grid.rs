//! Finding the track from a place on the map.

use super::spine::Spine;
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
pub(super) struct Grid {
    first: (i32, i32),
    size: (i32, i32),
    stations: Vec<u16>,
}

impl Grid {
    pub fn new(spine: &Spine) -> Self {
        let cells = || spine.stations.iter().map(|station| cell(station.centre.level()));
        let least = cells().fold((0, 0), |least, (x, z)| (x.min(least.0), z.min(least.1)));
        let most = cells().fold((0, 0), |most, (x, z)| (x.max(most.0), z.max(most.1)));
        let first = (least.0 - SPREAD, least.1 - SPREAD);
        let size = (most.0 + SPREAD + 1 - first.0, most.1 + SPREAD + 1 - first.1);
        let mut stations = vec![NO_STATION; (size.0 * size.1) as usize];
        for (index, (column, row)) in cells().enumerate().step_by(STRIDE) {
            for (x, z) in (-SPREAD..=SPREAD).flat_map(|x| (-SPREAD..=SPREAD).map(move |z| (column + x, row + z))) {
                let middle = Vec2::new(Fx::int(x * CELL + CELL / 2), Fx::int(z * CELL + CELL / 2));
                let held = &mut stations[((z - first.1) * size.0 + x - first.0) as usize];
                if *held == NO_STATION || remoteness(spine, index, middle) < remoteness(spine, (*held).into(), middle) {
                    *held = index as u16;
                }
            }
        }
        Self { first, size, stations }
    }

    /// As [`Spine::locate`], for the point of the centre line that `at` lies straight across from.
    #[inline]
    pub fn locate(&self, spine: &Spine, at: Vec2) -> (usize, Fx) {
        let last = spine.stations.len() - 2;
        let past = |index: usize| (at - spine.stations[index].centre.level()).dot(spine.stations[index].direction);
        let near = self.near(spine, at);
        let leap = (past(near) / super::spine::STATION_SPACING).floor().clamp(-8, 8);
        let mut index = near.saturating_add_signed(leap as isize).min(last);
        let (mut behind, mut ahead) = (past(index), past(index + 1));
        while behind < Fx::ZERO && index > 0 {
            index -= 1;
            (behind, ahead) = (past(index), behind);
        }
        while ahead >= Fx::ZERO && index < last {
            index += 1;
            (behind, ahead) = (ahead, past(index + 1));
        }
        (index, behind / (behind - ahead).max(Fx::ratio(1, 8)))
    }

    #[inline]
    fn near(&self, spine: &Spine, at: Vec2) -> usize {
        let (column, row) = cell(at);
        let (x, z) = (column - self.first.0, row - self.first.1);
        let inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&z);
        match if inside { self.stations[(z * self.size.0 + x) as usize] } else { NO_STATION } {
            NO_STATION => {
                (0..spine.stations.len()).step_by(STRIDE).min_by_key(|&index| remoteness(spine, index, at)).unwrap_or(0)
            }
            station => station.into(),
        }
    }
}

#[inline]
fn cell(at: Vec2) -> (i32, i32) {
    (at.x.floor().div_euclid(CELL), at.z.floor().div_euclid(CELL))
}

/// The square of the distance, in quarter metres: an [`Fx`] could not hold it.
fn remoteness(spine: &Spine, index: usize, at: Vec2) -> i64 {
    let between = at - spine.stations[index].centre.level();
    i64::from((between.x * 4).floor()).pow(2) + i64::from((between.z * 4).floor()).pow(2)
}
