//! Packs the lines of a long list into whatever height it is given: in one file if they can be read so, or else in two.

use super::heights::Extent;
use crate::ui::Rect;
use glam::Vec2;

pub const LINE_GAP: f32 = 3.0;
const FILE_GAP: f32 = 6.0;
/// From one line to the next, with room to spare and at the least.
const FULL_PITCH: f32 = 37.0;
const MIN_PITCH: f32 = 19.0;
/// A list narrower than this stays in one file.
const MIN_WIDTH_FOR_TWO_FILES: f32 = 270.0;

#[derive(Clone, Copy)]
pub struct List {
    count: usize,
    /// The least pitch at which it keeps to one file.
    min_single_file_pitch: f32,
}

impl List {
    /// An order is easiest to read in one file, however close.
    pub fn ordered(count: usize) -> Self {
        Self { count, min_single_file_pitch: MIN_PITCH }
    }

    /// Lines that are pressed take two files sooner, so as to stay high enough for a finger.
    pub fn pressable(count: usize) -> Self {
        Self { count, min_single_file_pitch: 30.0 }
    }

    /// The heights in which it can be shown.
    pub fn extent(self, width: f32) -> Extent {
        let height = |lines: usize, pitch: f32| (lines as f32 * pitch - LINE_GAP).max(0.0);
        Extent {
            least: height(self.count.div_ceil(most_files(width)), MIN_PITCH),
            wanted: height(self.count, FULL_PITCH),
        }
    }

    /// Where each line goes. They run down the first file, and then down the second.
    pub fn lines(self, area: Rect) -> impl Iterator<Item = Rect> {
        let room = area.height() + LINE_GAP;
        let files = if room >= self.count as f32 * self.min_single_file_pitch { 1 } else { most_files(area.width()) };
        let per_file = self.count.div_ceil(files).max(1);
        let pitch = Vec2::new((area.width() + FILE_GAP) / files as f32, (room / per_file as f32).min(FULL_PITCH));
        (0..self.count).map(move |index| {
            let cell = Vec2::new((index / per_file) as f32, (index % per_file) as f32);
            Rect::from_corner(area.min + pitch * cell, pitch - Vec2::new(FILE_GAP, LINE_GAP))
        })
    }
}

fn most_files(width: f32) -> usize {
    if width >= MIN_WIDTH_FOR_TWO_FILES { 2 } else { 1 }
}
