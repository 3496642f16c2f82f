//! Packs the lines of a long list into whatever height it is given: in one file if they can be read so, or else in two.

use super::heights::Extent;
use super::people::PERSON_HEIGHT;
use crate::ui::Rect;
use glam::Vec2;

pub const LINE_GAP: f32 = 3.0;
const FILE_GAP: f32 = 6.0;
/// From one line to the next: with room to spare, the least at which one file is kept, and the least of all.
const FULL_PITCH: f32 = PERSON_HEIGHT + LINE_GAP;
const MIN_SINGLE_FILE_PITCH: f32 = 25.0;
const MIN_PITCH: f32 = 19.0;
/// A list narrower than this stays in one file.
const MIN_WIDTH_FOR_TWO_FILES: f32 = 270.0;

/// The heights in which `count` lines can be shown.
pub fn extent(count: usize, width: f32) -> Extent {
    let single_file = count as f32 * MIN_SINGLE_FILE_PITCH;
    let packed = count.div_ceil(most_files(width)) as f32 * MIN_PITCH;
    let height = |pitches: f32| (pitches - LINE_GAP).max(0.0);
    Extent { least: height(packed.min(single_file)), wanted: height(count as f32 * FULL_PITCH) }
}

/// Where each of `count` lines goes. They run down the first file, and then down the second.
pub fn lines(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let room = area.height() + LINE_GAP;
    let files = if room >= count as f32 * MIN_SINGLE_FILE_PITCH { 1 } else { most_files(area.width()) };
    let per_file = count.div_ceil(files).max(1);
    let pitch = Vec2::new((area.width() + FILE_GAP) / files as f32, (room / per_file as f32).min(FULL_PITCH));
    (0..count).map(move |index| {
        let cell = Vec2::new((index / per_file) as f32, (index % per_file) as f32);
        Rect::from_corner(area.min + pitch * cell, pitch - Vec2::new(FILE_GAP, LINE_GAP))
    })
}

fn most_files(width: f32) -> usize {
    if width >= MIN_WIDTH_FOR_TWO_FILES { 2 } else { 1 }
}
