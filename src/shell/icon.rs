//! The window's icon: a snowy peak with a carved line down it, as in `assets/web/icon.svg`.
//!
//! Places are shares of the icon's side, from its top left corner.

use glam::Vec3;
use macroquad::miniquad::conf::Icon;
use powderline_view::palette::{NIGHT, PAPER, SIGNAL};

const CHANNELS: usize = 4;
const PEAK_Y: f32 = 0.16;
const FLANK_SLOPE: f32 = 1.25;
/// The line begins here, and its swing grows from a little higher up.
const LINE_TOP_Y: f32 = 0.3;
const SWING_TOP_Y: f32 = 0.25;
const SWING_GROWTH: f32 = 0.3;
const SWING_RADIANS: f32 = 13.0;
/// Half the line's width, at the bottom.
const LINE_HALF_WIDTH: f32 = 0.09;

pub fn icon() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / CHANNELS).isqrt();
    std::array::from_fn(|byte| {
        let pixel = byte / CHANNELS;
        let [x, y] = [pixel % side, pixel / side].map(|index| (index as f32 + 0.5) / side as f32);
        (colour_at(x, y).extend(1.0)[byte % CHANNELS] * f32::from(u8::MAX)) as u8
    })
}

fn colour_at(x: f32, y: f32) -> Vec3 {
    let from_middle = x - 0.5;
    let line_x = (y * SWING_RADIANS).sin() * (y - SWING_TOP_Y) * SWING_GROWTH;
    if y < PEAK_Y + from_middle.abs() * FLANK_SLOPE {
        NIGHT
    } else if y > LINE_TOP_Y && (from_middle - line_x).abs() < y * LINE_HALF_WIDTH {
        SIGNAL
    } else {
        PAPER
    }
}
