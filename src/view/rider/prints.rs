//! What is printed on jackets, trousers and boards, and the atlas that holds it all. Lengths are in metres.
//!
//! A print is two signed distances, positive inside: to what is in the trim's colour, and to the seams. The shader
//! finds their edges for each pixel, so a small atlas stays crisp from close by.

use super::mesh::BOARD_HALF_LENGTH;
use glam::{UVec2, Vec2, uvec2, vec2};
use powderline_sim::LookPart;

/// Half of the way round a jacket, and the length of a board.
pub(super) const PRINT_SIZE: Vec2 = vec2(0.66, 1.6);
/// How far along a jacket's print the hips are, and the shoulder of a sleeve.
pub(super) const TORSO_ON_PRINT: f32 = 0.2;
pub(super) const SLEEVE_ON_PRINT: f32 = 1.0;
/// The jacket's pattern that comes with a pack.
pub(super) const BACKPACK: u8 = 5;

/// In prints, and each of those in texels.
pub(crate) const ATLAS_PRINTS: UVec2 = uvec2(9, 3);
pub(crate) const PRINT_TEXELS: UVec2 = uvec2(64, 128);
/// A texel holds distances up to this, to either side of an edge.
const FURTHEST: f32 = 0.04;
const NOWHERE: f32 = -FURTHEST;
const EVERYWHERE: f32 = FURTHEST;

const PATTERNS: u8 = LookPart::Pattern.choices();
const GRAPHICS: u8 = LookPart::Graphic.choices();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Print {
    /// By a look's number for its pattern.
    Jacket(u8),
    /// By a look's number for its graphic.
    Board(u8),
    Trousers,
    Plain,
}

/// The atlas, as rows of RGBA.
pub(crate) fn atlas() -> Vec<[u8; 4]> {
    let size = ATLAS_PRINTS * PRINT_TEXELS;
    let mut texels = vec![[0; 4]; size.element_product() as usize];
    let prints = (0..PATTERNS).map(Print::Jacket).chain((0..GRAPHICS).map(Print::Board)).chain([Print::Trousers]);
    for print in prints {
        let index = u32::from(print.index());
        let corner = uvec2(index % ATLAS_PRINTS.x, index / ATLAS_PRINTS.x) * PRINT_TEXELS;
        for row in 0..PRINT_TEXELS.y {
            for column in 0..PRINT_TEXELS.x {
                let share = uvec2(column, row).as_vec2() / (PRINT_TEXELS - 1).as_vec2();
                texels[((corner.y + row) * size.x + corner.x + column) as usize] = print.texel(share * PRINT_SIZE);
            }
        }
    }
    texels
}

impl Print {
    /// Its place in the atlas, in reading order.
    pub fn index(self) -> u8 {
        match self {
            Self::Jacket(pattern) => pattern,
            Self::Board(graphic) => PATTERNS + graphic,
            Self::Trousers => PATTERNS + GRAPHICS,
            Self::Plain => PATTERNS + GRAPHICS + 1,
        }
    }

    fn texel(self, point: Vec2) -> [u8; 4] {
        /// A jacket's print is of the torso up to here, and then of a sleeve.
        const SLEEVE_BEGINS: f32 = 0.85;
        const BOARD_WIDTH: f32 = 0.3;

        let distances = match self {
            Self::Jacket(pattern) if point.y < SLEEVE_BEGINS => {
                let point = point - Vec2::Y * TORSO_ON_PRINT;
                [torso_trim(pattern, point), torso_seams(point)]
            }
            Self::Jacket(pattern) => {
                let point = point - Vec2::Y * SLEEVE_ON_PRINT;
                [sleeve_trim(pattern, point), stripe(point.y, 0.54, 0.035)]
            }
            Self::Board(graphic) => {
                let point = vec2((point.x / PRINT_SIZE.x - 0.5) * BOARD_WIDTH, point.y - BOARD_HALF_LENGTH);
                [board_trim(graphic, point), point.x.abs() - 0.47 * BOARD_WIDTH]
            }
            Self::Trousers => [NOWHERE, trouser_seams(point)],
            Self::Plain => [NOWHERE; 2],
        };
        let [trim, seams] = distances.map(|distance| (255.0 * (0.5 + 0.5 * distance / FURTHEST)) as u8);
        [trim, seams, 0, 0]
    }
}

/// `x` runs round from the middle of the chest to the spine, and `y` up from the hips.
fn torso_trim(pattern: u8, point: Vec2) -> f32 {
    let Vec2 { x, y } = point;
    let from_side = (x - PRINT_SIZE.x / 2.0).abs();
    match pattern {
        // A band, which dips to the front and the back.
        0 => stripe(y + from_side * 0.16, 0.27, 0.055),
        // A raglan's shoulders.
        1 => y - 0.3 - from_side * 0.6,
        // Hoops.
        2 => stripes(y, 0.15, 0.032),
        // Racing stripes.
        3 => stripe(from_side, 0.245, 0.03).max(stripe(from_side, 0.0, 0.04)),
        // Spots.
        4 => spots(point, 0.165, 0.04),
        // The pack's straps.
        BACKPACK => stripe(x, 0.13, 0.026).min(y - 0.12).max(stripe(y, 0.13, 0.02)),
        // A zigzag.
        6 => stripe(y + triangle_wave(x, 0.22) * 0.12, 0.26, 0.05),
        7 => chequers(point, 0.11).min(stripe(y, 0.22, 0.22)),
        // A skyline, under a line of snow.
        8 => {
            let above = y - 0.1 - triangle_wave(x, 0.33) * 0.16 - triangle_wave(x, 0.11) * 0.04;
            (-above).max(stripe(above, 0.05, 0.013))
        }
        // A tiger's stripes, which thin out towards the chest and the spine.
        9 => stripes(y + from_side * 0.45 + (x * 28.0).sin() * 0.012, 0.125, 0.042 - from_side * 0.13),
        // A Nordic knit.
        10 => knit(vec2(x, y - 0.27), 0.165),
        // A star on the chest, and one on the back.
        _ => star(vec2(PRINT_SIZE.x / 2.0 - from_side, y - 0.23), 0.2),
    }
}

/// `x` runs round the arm, and `y` down it from the shoulder.
fn sleeve_trim(pattern: u8, point: Vec2) -> f32 {
    /// A sleeve is so much narrower than the print.
    const GIRTH: f32 = 0.42;
    let x = point.x * GIRTH;
    let y = point.y;
    match pattern {
        0 => stripe(y, 0.15, 0.04),
        1 => EVERYWHERE,
        2 => stripes(y, 0.15, 0.032),
        3 => stripe(x, PRINT_SIZE.x * GIRTH / 2.0, 0.026),
        4 => spots(vec2(x, y), 0.14, 0.03),
        6 => stripe(y + triangle_wave(x, 0.14) * 0.06, 0.42, 0.035),
        8 => y - 0.4 + triangle_wave(x, 0.14) * 0.07,
        9 => stripes(y + triangle_wave(x, 0.28) * 0.05, 0.125, 0.006 + triangle_wave(x, 0.28) * 0.026),
        10 => knit(vec2(x, y - 0.2), 0.14),
        11 => stripe(y, 0.36, 0.02).max(stripe(y, 0.44, 0.02)),
        _ => NOWHERE,
    }
}

/// The zip, the hem and two pockets.
fn torso_seams(point: Vec2) -> f32 {
    let zip = stripe(point.x, 0.0, 0.01);
    let hem = stripe(point.y, -0.14, 0.045);
    let pocket = stripe(point.x + point.y * 0.4, 0.16, 0.011).min(stripe(point.y, 0.04, 0.06));
    zip.max(hem).max(pocket)
}

/// The flap of a cargo pocket, a patch on the knee, and the cuff. `y` runs down from the hip.
fn trouser_seams(point: Vec2) -> f32 {
    let flap = stripe(point.x, PRINT_SIZE.x / 2.0, 0.11).min(stripe(point.y, 0.2, 0.018));
    let knee = stripe(point.x, 0.0, 0.15).min(stripe(point.y, 0.39, 0.075));
    flap.max(knee).max(point.y - 0.725)
}

/// `x` runs across the board and `y` along it, from its middle.
fn board_trim(graphic: u8, point: Vec2) -> f32 {
    let Vec2 { x, y } = point;
    match graphic {
        // Tips, each with a line beside it.
        0 => (y.abs() - 0.6 - x * y.signum() * 0.5).max(stripe(y.abs() - x * y.signum() * 0.5, 0.53, 0.016)),
        // A stripe.
        1 => stripe(x, 0.0, 0.042),
        // Split.
        2 => x + y * 0.1,
        // Bars.
        3 => stripes(y, 0.2, 0.045),
        // Diamonds.
        4 => 0.11 - x.abs() - triangle_wave(y, 0.3) * 0.125,
        // Chevrons.
        5 => stripes(y + x.abs() * 0.9, 0.24, 0.048),
        // Lightning.
        6 => stripe(x + (triangle_wave(y, 0.4) - 0.5) * 0.16, 0.0, 0.052 - y.abs() * 0.035),
        7 => chequers(point, 0.15),
        // A carved track.
        8 => stripe(x + (y * 11.0).sin() * 0.075, 0.0, 0.034),
        // Rays from the middle.
        9 => ((x * 3.0).atan2(y) * 9.0).cos() * (0.01 + y.abs() * 0.035),
        // Flames, which lick inwards from both ends.
        10 => (y.abs() - 0.58 + triangle_wave(x + 0.05 + (y * 22.0).sin() * 0.012, 0.1) * (0.4 - x.abs() * 1.6)) * 0.2,
        // A star at each end, and one between the feet.
        _ => star(vec2(x, y - (y / 0.54).round() * 0.54), 0.135),
    }
}

/// A row of diamonds between two lines, along `y` = 0.
fn knit(point: Vec2, period: f32) -> f32 {
    let diamonds = period * 0.4 - point.y.abs() - triangle_wave(point.x, period) * period / 2.0;
    diamonds.max(stripe(point.y.abs(), period * 0.62, period * 0.09))
}

/// With five points, of which one is along `y`.
fn star(point: Vec2, radius: f32) -> f32 {
    const POINT_ANGLE: f32 = std::f32::consts::TAU / 5.0;
    /// Square to the side of a point.
    const NORMAL: Vec2 = vec2(0.38, 0.925);
    let from_point = triangle_wave(point.x.atan2(point.y), POINT_ANGLE) * POINT_ANGLE / 2.0;
    (Vec2::X * radius - Vec2::from_angle(from_point) * point.length()).dot(NORMAL)
}

fn stripe(value: f32, middle: f32, half_width: f32) -> f32 {
    half_width - (value - middle).abs()
}

fn stripes(value: f32, period: f32, half_width: f32) -> f32 {
    half_width - triangle_wave(value, period) * period / 2.0
}

/// 0 at each multiple of `period`, and 1 halfway between them.
fn triangle_wave(value: f32, period: f32) -> f32 {
    2.0 * (value / period - (value / period).round()).abs()
}

/// In staggered rows.
fn spots(point: Vec2, period: f32, radius: f32) -> f32 {
    let from_nearest = |point: Vec2| (point - (point / period).round() * period).length();
    radius - from_nearest(point).min(from_nearest(point + period / 2.0))
}

fn chequers(point: Vec2, side: f32) -> f32 {
    let [across, along] = [point.x, point.y].map(|value| stripes(value - side / 2.0, 2.0 * side, side / 2.0));
    (across * along).signum() * across.abs().min(along.abs())
}
