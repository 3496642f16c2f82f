//! What the player has done with keys, mouse, touch or a gamepad, other than ride.

use crate::{LayoutReport, PadReport};
use glam::{IVec2, Vec2};
use miniquad::KeyCode;

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Touch,
    Pad,
}

/// What the player did in one frame, other than ride. Points are in pixels.
#[derive(Clone, Debug, Default)]
pub struct UiInput {
    pub device: Device,
    /// Where the mouse is.
    pub hover: Option<Vec2>,
    /// Where the mouse's button went down, or a tap ended.
    pub click: Option<Vec2>,
    /// Where a held button or a finger on a menu went down, and where it is now.
    pub drag: Option<(Vec2, Vec2)>,
    /// Where a second finger on a menu is.
    pub second_finger: Option<Vec2>,
    /// How many pixels the wheel has been turned down by.
    pub wheel: f32,
    /// Where the finger that steers went down, and where it is now.
    pub stick: Option<(Vec2, Vec2)>,
    /// Steps through a menu: `x` to the right and `y` down.
    pub step: IVec2,
    pub accept: bool,
    pub back: bool,
    pub pause: bool,
    pub restart: bool,
    /// The keys that went down with Control or Command, each with whether Shift was held too.
    pub shortcuts: Vec<(KeyCode, bool)>,
    /// Which of the four emotes a pad has asked for, from 0.
    pub emote: Option<usize>,
    /// The window has lost the focus.
    pub blurred: bool,
    /// Whether anything at all was pressed: a browser allows sound only after that.
    pub any: bool,
    /// The keys that went down, without their repeats. Control, Alt and Command are among them, but not a key
    /// that is pressed with one of those, since that is a shortcut.
    pub keys: Vec<KeyCode>,
    /// What was typed or pasted, with `\u{8}` for each backspace.
    pub typed: String,
    /// What else a text field has been asked for, each with the bytes of `typed` that came before it.
    pub edits: Vec<(usize, TextEdit)>,
    /// All that the platform knows of the keyboard's layout.
    pub layout: Option<LayoutReport>,
    pub pad: PadReport,
}

impl UiInput {
    /// Whether the player has done anything but move the mouse.
    pub fn has_gesture(&self) -> bool {
        self.any || self.drag.is_some() || self.wheel != 0.0 || self.step != IVec2::ZERO || !self.typed.is_empty()
    }
}

/// What a key asks of a text field, other than to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextEdit {
    Move {
        stride: Stride,
        rightwards: bool,
        selects: bool,
    },
    /// The selection, or else one stride from the caret.
    Erase {
        stride: Stride,
        forwards: bool,
    },
    SelectAll,
    /// This frame's click came with Shift.
    SelectToClick,
    Copy,
    Cut,
}

/// How far a caret goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Cluster,
    Word,
    Line,
}

/// While riding, a finger steers unless it lands on one of these. Each is two corners, in pixels.
#[derive(Clone, Debug, Default)]
pub struct TouchAreas {
    /// Holds boost.
    pub boost: (Vec2, Vec2),
    /// A tap on one of these is a click.
    pub buttons: Vec<(Vec2, Vec2)>,
}
