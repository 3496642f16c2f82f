//! What should be heard: all that passes from a frame of the game to the mixer.

use super::Cue;
use super::board::Board;
use super::music::{Layer, Layers, Piece};
use glam::Vec2;

/// With no riding to be heard under, the music is a little louder in a menu.
const MENU_MUSIC: f32 = 1.1;

/// What should be heard from now on. Levels run from 0 to about 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    pub wind: f32,
    pub board: Board,
    /// The boards of other riders, to the left and to the right.
    pub pack: Vec2,
    /// The slick snow of another's track.
    pub track: f32,
    pub rail: f32,
    pub boost: f32,
    pub avalanche: f32,
    pub crowd: f32,
    /// How much the walls round the rider give back.
    pub echo: f32,
    pub piece: Piece,
    pub layers: Layers,
    pub music: f32,
    /// A fanfare sounds when this becomes true.
    pub is_podium: bool,
    /// Scales all but the music.
    pub effects: f32,
    /// Each of these is played once.
    pub cues: Vec<Cue>,
    /// So is each of these, if there is room.
    pub nearby_cues: Vec<NearbyCue>,
}

/// Something that has happened to another rider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearbyCue {
    pub cue: Cue,
    pub gain: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

impl Mix {
    /// What is heard in a menu.
    pub fn menu() -> Self {
        let layers = Layers::BED.with(Layer::Tune, true).with(Layer::Pulse, true);
        Self { piece: Piece::Lodge, layers, music: MENU_MUSIC, effects: 1.0, ..Self::default() }
    }

    /// What is heard at a podium.
    pub fn podium() -> Self {
        Self { layers: Layers::ALL, is_podium: true, ..Self::menu() }
    }
}
