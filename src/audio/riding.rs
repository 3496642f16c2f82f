//! The unbroken sounds round a rider, each of which is noise through a filter.

use super::filter::{Filter, Level, Noise};
use super::{BLOCK, Block, Mix};
use glam::Vec2;

/// The clock of the gusts begins again after this many seconds, before a float would lose its precision.
const GUST_CYCLE_SECONDS: f32 = 1000.0;
/// How loud each is at a level of 1.
const WIND_GAIN: f32 = 0.5;
const PACK_GAIN: f32 = 0.2;
const TRACK_GAIN: f32 = 0.055;
const RAIL_GAIN: f32 = 0.11;
const BOOST_GAIN: f32 = 0.25;
const AVALANCHE_GAIN: f32 = 1.5;
const PACK_HERTZ: f32 = 1500.0;
const EARS: [Vec2; 2] = [Vec2::X, Vec2::Y];

pub(super) struct RidingSounds {
    sample_rate: f32,
    wind: [NoiseBand; 2],
    pack: [NoiseBand; 2],
    track: NoiseBand,
    rail: NoiseBand,
    boost: NoiseBand,
    avalanche: NoiseBand,
    gust_seconds: f32,
}

/// Noise round one pitch.
pub(super) struct NoiseBand {
    noise: Noise,
    pub filter: Filter,
    pub level: Level,
}

impl RidingSounds {
    pub fn new(sample_rate: f32) -> Self {
        Self {
            sample_rate,
            wind: [1, 2].map(NoiseBand::new),
            pack: [3, 4].map(NoiseBand::new),
            track: NoiseBand::new(8),
            rail: NoiseBand::new(5),
            boost: NoiseBand::new(6),
            avalanche: NoiseBand::new(7),
            gust_seconds: 0.0,
        }
    }

    pub fn add_to(&mut self, block: &mut Block, mix: &Mix) {
        let rate = self.sample_rate;
        let seconds = BLOCK as f32 / rate;
        self.gust_seconds = (self.gust_seconds + seconds) % GUST_CYCLE_SECONDS;
        let time = self.gust_seconds;
        // Two slow waves that never fall into step. Each ear has its own phase of them.
        let gusts = [0.0_f32, 2.0]
            .map(|phase| 1.0 + 0.18 * (time * 1.7 + phase).sin() + 0.1 * (time * 4.3 + 2.0 * phase).sin());

        for (side, ear) in EARS.into_iter().enumerate() {
            let wind = &mut self.wind[side];
            wind.level.glide(mix.wind, seconds / 0.2);
            wind.filter.tune((160.0 + 440.0 * wind.level.value()) * gusts[side], 1.0, rate);
            wind.add_to(block, ear * WIND_GAIN);

            let pack = &mut self.pack[side];
            pack.level.glide(mix.pack[side], seconds / 0.12);
            pack.filter.tune(PACK_HERTZ, 1.2, rate);
            pack.add_to(block, ear * PACK_GAIN);
        }
        // It sings higher as it takes hold.
        self.track.level.glide(mix.track, seconds / 0.15);
        self.track.filter.tune(2600.0 + 2400.0 * self.track.level.value(), 0.2, rate);
        self.track.add_to(block, Vec2::splat(TRACK_GAIN));

        self.rail.level.glide(mix.rail, seconds / 0.02);
        self.rail.filter.tune(1750.0 * gusts[0].sqrt(), 0.07, rate);
        self.rail.add_to(block, Vec2::splat(RAIL_GAIN));

        self.boost.level.glide(mix.boost, seconds / 0.1);
        self.boost.filter.tune(260.0 + 900.0 * self.boost.level.value(), 0.45, rate);
        self.boost.add_to(block, Vec2::splat(BOOST_GAIN));

        self.avalanche.level.glide(mix.avalanche, seconds / 0.2);
        self.avalanche.filter.tune((70.0 + 70.0 * self.avalanche.level.value()) * gusts[1], 1.0, rate);
        self.avalanche.add_to(block, Vec2::splat(AVALANCHE_GAIN));
    }
}

impl NoiseBand {
    pub fn new(seed: u32) -> Self {
        Self { noise: Noise::new(seed), filter: Filter::default(), level: Level::default() }
    }

    /// `sides` is its gain in each ear.
    pub fn add_to(&mut self, block: &mut Block, sides: Vec2) {
        if self.level.is_silent() {
            return;
        }
        for (index, sample) in block.iter_mut().enumerate() {
            *sample += sides * (self.filter.pass(self.noise.next()).band * self.level.at(index));
        }
    }
}
