//! Small line drawings for the buttons of a tool bar.

use super::Canvas;
use glam::{Vec2, Vec4};

/// Lines on a grid of 16 by 16, with spaces between them. Each point of a line is two hexadecimal digits: how far it
/// is across, and how far down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(&'static str);

/// The greatest digit.
const GRID: f32 = 15.0;
/// A line's width, as a share of the icon's side.
const LINE_SHARE: f32 = 0.085;

#[expect(missing_docs, reason = "each is a picture of its name")]
impl Icon {
    pub const LEAVE: Self = Self("72287e 28e8");
    pub const UNDO: Self = Self("521569 15a5d7e9ddae5e");
    pub const REDO: Self = Self("a2e599 e55527192d5eae");
    pub const TEST: Self = Self("222e 62e86e62");
    pub const RIDE: Self = Self("3f31 32e2b5e838");
    pub const SHARE: Self = Self("8a81 4581c5 292eeee9");
    pub const STRAIGHT: Self = Self("4f40 cfc0 8e8b 8986 8481");
    pub const LEFT: Self = Self("cfcab7955414 401448");
    pub const RIGHT: Self = Self("3f3a4765a4e4 b0e4b8");
    pub const HAIRPIN: Self = Self("3f36436181a2b4b6be 8bbeeb");
    pub const CREST: Self = Self("0566bdfe 74a4d7");
    pub const PIPE: Self = Self("0323283b5dadcbd8d3f3");
    pub const RIDGE: Self = Self("0d2c55a5dcfd");
    pub const MOGULS: Self = Self("0b27374b5b77879babc7d7fb");
    pub const DROP: Self = Self("03757bfe");
    pub const CLIMB: Self = Self("084c6cf5 b4f5e9");
    pub const KICKER: Self = Self("1d6c9ad5dd1d");
    pub const RAIL: Self = Self("04f8 454d b7bd");
    pub const COINS: Self = Self("82c4d8cc8e4c384482 868a");
    pub const ROCK: Self = Self("1d3673b5ed1d 7398");
    pub const TREE: Self = Self("80c7a7ec2c674780 8c8f");
    pub const NEARER: Self = Self("28e8 828e");
    pub const FURTHER: Self = Self("28e8");
    pub const OVERHEAD: Self = Self("1351a3e1ecae5c1e13 515c a3ae");

    /// Draws it in a square of `side` round `centre`.
    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Vec2, side: f32, colour: Vec4) {
        let share = |digit: u8| char::from(digit).to_digit(16).unwrap_or_default() as f32 / GRID - 0.5;
        for line in self.0.split(' ') {
            let point = |digits: &[u8]| centre + Vec2::new(share(digits[0]), share(digits[1])) * side;
            let points: Vec<Vec2> = line.as_bytes().chunks_exact(2).map(point).collect();
            canvas.stroke(&points, side * LINE_SHARE, colour);
        }
    }
}
