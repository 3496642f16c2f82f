//! Makes the samples: the music, the cues, and the unbroken sounds of riding.

use super::Cue;
use super::music::Music;
use super::voice::{Filter, Noise, Voice};
use glam::Vec2;

/// Levels and filters move once in this many samples.
const BLOCK: usize = 64;
const MAX_VOICES: usize = 48;
/// If the game stops giving orders for this many seconds, everything fades: no loop outlives its race.
const PATIENCE: f32 = 0.6;

/// What the game wants heard from now on. Levels run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    pub wind: f32,
    /// The board on the snow, and its pitch: low in powder and high on ice.
    pub hiss: f32,
    pub hiss_pitch: f32,
    pub rail: f32,
    pub boost: f32,
    pub music: f32,
    pub drums: bool,
    /// Scales all but the music.
    pub effects: f32,
    pub cues: Vec<Cue>,
}

pub struct Mixer {
    rate: f32,
    order: Order,
    unattended: f32,
    /// The order's levels as they have got to, in the order of `targets`.
    levels: [f32; 7],
    music: Music,
    voices: Vec<Voice>,
    noise: Noise,
    /// Wind left and right, hiss, rail and boost.
    filters: [Filter; 5],
    seconds: f32,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        let rate = rate as f32;
        Self {
            rate,
            order: Order::default(),
            unattended: 0.0,
            levels: [0.0; 7],
            music: Music::new(rate),
            voices: Vec::new(),
            noise: Noise(1),
            filters: Default::default(),
            seconds: 0.0,
        }
    }

    pub fn obey(&mut self, mut order: Order) {
        let room = MAX_VOICES - self.voices.len();
        self.voices.extend(order.cues.drain(..).flat_map(Cue::notes).map(Voice::new).take(room));
        (self.order, self.unattended) = (order, 0.0);
    }

    /// Fills `samples` with left and right.
    pub fn render(&mut self, samples: &mut [Vec2]) {
        samples.chunks_mut(BLOCK).for_each(|block| self.render_block(block));
    }

    fn targets(&self) -> [f32; 7] {
        let Order { wind, hiss, hiss_pitch, rail, boost, music, effects, .. } = self.order;
        let attended = f32::from(self.unattended < PATIENCE);
        [wind, hiss, hiss_pitch, rail, boost, music * attended, effects * attended]
    }

    fn render_block(&mut self, block: &mut [Vec2]) {
        let seconds = block.len() as f32 / self.rate;
        (self.unattended, self.seconds) = (self.unattended + seconds, (self.seconds + seconds) % 1000.0);
        let (targets, lags) = (self.targets(), [0.2, 0.035, 0.08, 0.02, 0.1, 0.25, 0.05]);
        for ((level, target), lag) in self.levels.iter_mut().zip(targets).zip(lags) {
            *level += (target - *level) * seconds / lag;
        }
        let [wind, hiss, hiss_pitch, rail, boost, music, effects] = self.levels;

        let gust = |phase: f32| {
            1.0 + 0.18 * (self.seconds * 1.7 + phase).sin() + 0.1 * (self.seconds * 4.3 + 2.0 * phase).sin()
        };
        let tunings = [
            ((180.0 + 620.0 * wind) * gust(0.0), 0.9),
            ((180.0 + 620.0 * wind) * gust(2.0), 0.9),
            (700.0 + 4300.0 * hiss_pitch, 1.3),
            (1750.0 * gust(1.0).sqrt(), 0.07),
            (260.0 + 900.0 * boost, 0.45),
        ];
        self.filters
            .iter_mut()
            .zip(tunings)
            .for_each(|(filter, (corner, damping))| filter.tune(corner, damping, self.rate));

        let mut sounds = [Vec2::ZERO; BLOCK];
        let sounds = &mut sounds[..block.len()];
        self.voices.iter_mut().for_each(|voice| voice.add_to(sounds, self.rate));
        self.voices.retain(|voice| !voice.is_over());
        self.music.play(block, self.order.drums);
        for (sample, cues) in block.iter_mut().zip(sounds) {
            let [left, right, snow, steel, flame] =
                self.filters.each_mut().map(|filter| filter.pass(self.noise.next()));
            let riding = Vec2::new(left.0, right.0) * wind * 0.8
                + snow.1 * hiss * 0.42
                + steel.1 * rail * 0.16
                + flame.1 * boost * 0.35;
            *sample = soften(*sample * music + (riding * 0.72 + *cues) * effects);
        }
    }
}

/// Leaves quiet samples alone, and bends loud ones to stay 1 dB under full scale.
fn soften(sample: Vec2) -> Vec2 {
    const KNEE: f32 = 0.6;
    const CEILING: f32 = 0.89;
    let over = (sample.abs() - KNEE).max(Vec2::ZERO);
    sample.signum() * (sample.abs() - over + over / (1.0 + over / (CEILING - KNEE)))
}
