//! The board on each kind of ground: a hiss and a body, both shaken by the grain that passes under it.

use super::filter::Noise;
use super::riding::NoiseBand;
use super::{BLOCK, Block, SILENT_BLOCK};
use glam::Vec2;

/// One ground's sound gives way to the next with this time constant.
const LAG_SECONDS: f32 = 0.05;
/// A full edge raises the hiss by this many octaves.
const EDGE_OCTAVES: f32 = 0.45;

/// How a board is being ridden.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Board {
    pub footing: Footing,
    pub level: f32,
    /// From -1 in a scrape to 1 on a clean edge.
    pub edge: f32,
    /// In metres a second.
    pub speed: f32,
}

/// What a board runs on, as the ear tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Footing {
    #[default]
    Groomed,
    Powder,
    Deep,
    Ice,
    Rock,
    Road,
    Roof,
}

pub(super) struct BoardSound {
    sample_rate: f32,
    hiss: Resonator,
    body: Resonator,
    grain_depth: f32,
    /// How far the board is over the present grain, from 0 to 1, and how big that grain is.
    over_grain: f32,
    grain_size: f32,
    noise: Noise,
}

struct Timbre {
    hiss: Resonance,
    body: Resonance,
    grain: Grain,
}

#[derive(Clone, Copy)]
struct Resonance {
    hertz: f32,
    /// Less rings more.
    damping: f32,
    gain: f32,
}

struct Grain {
    per_metre: f32,
    /// From 0 for none to 1 where nothing is heard between grains.
    depth: f32,
    /// From 0 where all are alike, as planks are, to 1.
    unevenness: f32,
}

/// A band of noise that glides from one [`Resonance`] to another.
struct Resonator {
    band: NoiseBand,
    hertz: f32,
    damping: f32,
}

impl Footing {
    fn timbre(self) -> Timbre {
        let band = |hertz, damping, gain| Resonance { hertz, damping, gain };
        let grain = |per_metre, depth, unevenness| Grain { per_metre, depth, unevenness };
        let (hiss, body, grain) = match self {
            // Corduroy purrs.
            Self::Groomed => (band(2100.0, 1.3, 0.3), band(330.0, 0.9, 0.32), grain(4.0, 0.35, 0.2)),
            // Loose snow whispers, and deep snow heaves.
            Self::Powder => (band(950.0, 1.4, 0.42), band(200.0, 1.0, 0.5), grain(0.25, 0.2, 1.0)),
            Self::Deep => (band(430.0, 1.2, 0.75), band(110.0, 0.8, 1.2), grain(0.4, 0.45, 1.0)),
            // The edge chatters, and the sheet rings.
            Self::Ice => (band(4600.0, 0.8, 0.15), band(1350.0, 0.22, 0.11), grain(1.5, 0.65, 0.6)),
            // Stones crack against the base, and tarmac rasps it.
            Self::Rock => (band(2700.0, 0.6, 0.16), band(520.0, 0.4, 0.3), grain(2.2, 1.0, 1.0)),
            Self::Road => (band(1450.0, 0.45, 0.21), band(150.0, 0.5, 0.55), grain(7.0, 0.85, 0.8)),
            // Shingles drum on a hollow barn.
            Self::Roof => (band(760.0, 0.25, 0.22), band(185.0, 0.12, 0.42), grain(0.9, 0.95, 0.1)),
        };
        Timbre { hiss, body, grain }
    }
}

impl BoardSound {
    pub fn new(sample_rate: f32) -> Self {
        let timbre = Footing::default().timbre();
        let resonator =
            |seed, Resonance { hertz, damping, .. }| Resonator { band: NoiseBand::new(seed), hertz, damping };
        Self {
            sample_rate,
            hiss: resonator(11, timbre.hiss),
            body: resonator(12, timbre.body),
            grain_depth: 0.0,
            over_grain: 0.0,
            grain_size: 1.0,
            noise: Noise::new(13),
        }
    }

    pub fn add_to(&mut self, block: &mut Block, board: &Board) {
        let Timbre { hiss, body, grain } = board.footing.timbre();
        let share = BLOCK as f32 / self.sample_rate / LAG_SECONDS;
        let hiss = Resonance { hertz: hiss.hertz * (board.edge * EDGE_OCTAVES).exp2(), ..hiss };
        let mut smooth = SILENT_BLOCK;
        self.hiss.add_to(&mut smooth, hiss, board.level, self.sample_rate);
        self.body.add_to(&mut smooth, body, board.level, self.sample_rate);

        self.grain_depth += (grain.depth - self.grain_depth) * share;
        let step = grain.per_metre * board.speed / self.sample_rate;
        for (sample, smooth) in block.iter_mut().zip(smooth) {
            self.over_grain += step;
            if self.over_grain >= 1.0 {
                self.over_grain = 0.0;
                self.grain_size = 1.0 + grain.unevenness * self.noise.random();
            }
            *sample += smooth * (1.0 + self.grain_depth * (self.grain_size * knock(self.over_grain) - 1.0));
        }
    }
}

/// Rises quickly from 0 and dies back to it as `over` goes from 0 to 1. Its mean is about 0.7.
#[inline(always)]
fn knock(over: f32) -> f32 {
    const HEIGHT: f32 = 21.0;
    let square = (1.0 - over) * (1.0 - over);
    HEIGHT * over * square * square
}

impl Resonator {
    fn add_to(&mut self, block: &mut Block, wanted: Resonance, level: f32, sample_rate: f32) {
        let share = BLOCK as f32 / sample_rate / LAG_SECONDS;
        self.hertz *= (wanted.hertz / self.hertz).powf(share);
        self.damping += (wanted.damping - self.damping) * share;
        self.band.level.glide(wanted.gain * level, share);
        self.band.filter.tune(self.hertz, self.damping, sample_rate);
        self.band.add_to(block, Vec2::ONE);
    }
}
