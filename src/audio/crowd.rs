//! The crowd at the finish: a roar, out of which single shouts, whistles, claps and cowbells stand.

use super::filter::Noise;
use super::riding::NoiseBand;
use super::voice::{BELL, Note, Voices, Wave};
use super::{BLOCK, Block};
use glam::Vec2;

/// The formants of an open "ah", each a little different in the two ears.
const FORMANTS: [Formant; 4] = [
    Formant { hertz: 680.0, sides: Vec2::new(0.15, 0.03) },
    Formant { hertz: 760.0, sides: Vec2::new(0.03, 0.15) },
    Formant { hertz: 1250.0, sides: Vec2::new(0.08, 0.015) },
    Formant { hertz: 1130.0, sides: Vec2::new(0.015, 0.08) },
];
const FORMANT_DAMPING: f32 = 0.33;
/// Excited voices rise by this share for each unit of level.
const RISE: f32 = 0.14;
/// A cheer adds this much to the level, and is over in this many seconds.
const CHEER_LEVEL: f32 = 1.3;
const CHEER_SECONDS: f32 = 6.0;
/// How many of each stand out in a second, at a level of 1.
const SHOUT_RATE: f32 = 7.0;
const CLAP_RATE: f32 = 30.0;
const COWBELL_RATE: f32 = 5.0;
const WHISTLE_RATE: f32 = 0.6;

pub(super) struct Crowd {
    sample_rate: f32,
    roar: [NoiseBand; FORMANTS.len()],
    people: Voices,
    cheer_seconds_left: f32,
    noise: Noise,
}

struct Formant {
    hertz: f32,
    /// Its gain in each ear.
    sides: Vec2,
}

impl Crowd {
    pub fn new(sample_rate: f32) -> Self {
        Self {
            sample_rate,
            roar: [21, 22, 23, 24].map(NoiseBand::new),
            people: Voices::new(sample_rate),
            cheer_seconds_left: 0.0,
            noise: Noise::new(25),
        }
    }

    pub fn cheer(&mut self, delay_seconds: f32) {
        self.cheer_seconds_left = CHEER_SECONDS + delay_seconds;
    }

    /// `nearness` runs from 0, out of earshot, to 1.
    pub fn add_to(&mut self, block: &mut Block, nearness: f32) {
        let seconds = BLOCK as f32 / self.sample_rate;
        self.cheer_seconds_left = (self.cheer_seconds_left - seconds).max(0.0);
        let cheer_left = self.cheer_seconds_left / CHEER_SECONDS;
        let wanted = if cheer_left > 1.0 { nearness } else { nearness + CHEER_LEVEL * cheer_left };
        for (band, formant) in self.roar.iter_mut().zip(FORMANTS) {
            band.level.glide(wanted, seconds / 0.2);
            band.filter.tune(formant.hertz * (1.0 + RISE * band.level.value()), FORMANT_DAMPING, self.sample_rate);
            band.add_to(block, formant.sides);
        }
        self.stir(self.roar[0].level.value(), seconds);
        self.people.add_to(block);
    }

    /// Starts whatever single people do in the next `seconds`.
    fn stir(&mut self, level: f32, seconds: f32) {
        let noise = &mut self.noise;
        let mut happens = |rate: f32| noise.between(0.0, 1.0) < rate * level * seconds;
        let note = if happens(SHOUT_RATE) {
            shout(noise.between(260.0, 620.0), noise.between(0.1, 0.45))
        } else if happens(CLAP_RATE) {
            Note::new(Wave::Hiss, noise.between(1100.0, 2300.0), 0.13, 0.035)
        } else if happens(COWBELL_RATE) {
            Note::new(BELL, noise.between(520.0, 680.0), 0.045, 0.14)
        } else if happens(WHISTLE_RATE) {
            whistle(noise.between(1700.0, 2200.0))
        } else {
            return;
        };
        self.people.play(note.placed(level.min(1.0) * noise.between(0.4, 1.0), noise.between(-0.8, 0.8)));
    }
}

/// One person's "woo".
pub(super) fn shout(pitch: f32, hold: f32) -> Note {
    Note::new(Wave::Saw, pitch * 0.72, 0.06, 0.3).sliding_to(pitch).held(0.1, hold).wavering(0.025)
}

pub(super) fn whistle(pitch: f32) -> Note {
    Note::new(Wave::Sine, pitch * 0.7, 0.025, 0.15).sliding_to(pitch).held(0.04, 0.25).wavering(0.01)
}
