//! How each character of mountain changes the ranges.

use crate::palette::{BLUE_ICE, NEEDLES, Scenery};
use glam::Vec3;
use powderline_sim::mountain::Character;

/// What all the ranges of one backdrop share.
#[derive(Clone, Copy)]
pub(super) struct Skyline {
    /// Scales the height of the summits, their number, and the kinks in the crest.
    pub relief: f32,
    pub summits: f32,
    pub jaggedness: f32,
    /// What shows where there is no snow, and how much more of it shows than on the open slope's ranges.
    pub bare_colour: Vec3,
    pub bareness: f32,
    /// The ranges that are nearer than this depth are dark with forest.
    pub wooded_within: f32,
    /// The degrees by which one summit, ahead and to a side, stands over the rest of its range.
    pub landmark: f32,
}

impl Skyline {
    pub fn of(character: Option<Character>) -> Self {
        let plain = Self {
            relief: 1.0,
            summits: 1.0,
            jaggedness: 1.0,
            bare_colour: Scenery::of(character).rock,
            bareness: 0.0,
            wooded_within: 0.3,
            landmark: 0.0,
        };
        match character {
            None => plain,
            // A few huge white massifs, streaked with ice.
            Some(Character::Glacier) => Self {
                relief: 1.5,
                summits: 0.6,
                bare_colour: BLUE_ICE[0].lerp(BLUE_ICE[1], 0.25),
                bareness: 0.15,
                wooded_within: 0.0,
                landmark: 3.0,
                ..plain
            },
            // Low, rounded hills, wooded to their tops.
            Some(Character::Forest) => Self {
                relief: 0.65,
                summits: 0.8,
                jaggedness: 0.35,
                bare_colour: NEEDLES[1],
                bareness: 0.75,
                wooded_within: 0.6,
                landmark: 3.0,
            },
            // One horn, fit for a poster.
            Some(Character::Resort) => Self { relief: 0.85, landmark: 7.0, ..plain },
            // Spires too steep to hold snow.
            Some(Character::HighRock) => Self {
                relief: 1.35,
                summits: 1.7,
                jaggedness: 1.8,
                bareness: 0.55,
                wooded_within: 0.0,
                landmark: 3.0,
                ..plain
            },
        }
    }
}
