//! Makes the samples: the music, the cues, and the unbroken sounds of riding.

use super::Cue;
use super::echo::Echo;
use super::music::Music;
use super::voice::{Filter, Noise, Voice};
use glam::Vec2;

/// Levels and filters move once in this many samples.
pub(super) const BLOCK: usize = 64;
const MAX_VOICES: usize = 48;
/// If no new mix comes for this many seconds, everything fades: no loop outlives its race.
const STALE_AFTER_SECONDS: f32 = 0.6;
/// The clock of the gusts begins again after this many seconds, before a float would lose its precision.
const GUST_CYCLE_SECONDS: f32 = 1000.0;
const MENU_MUSIC: f32 = 0.55;

/// How loud each unbroken sound is at a level of 1.
const WIND_GAIN: f32 = 0.8;
const HISS_GAIN: f32 = 0.42;
const RAIL_GAIN: f32 = 0.16;
const BOOST_GAIN: f32 = 0.35;
/// Those four together, against the cues.
const RIDING_GAIN: f32 = 0.72;

/// Turns one [`Mix`] after another into sound.
pub struct Mixer {
    sample_rate: f32,
    mix: Mix,
    /// Seconds since the mix was set.
    mix_age: f32,
    levels: Levels,
    music: Music,
    cue_voices: Vec<Voice>,
    riding: RidingSounds,
    echo: Echo,
}

/// What should be heard from now on. Levels run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    pub wind: f32,
    /// The board on the snow.
    pub hiss: f32,
    /// Low in powder and high on ice.
    pub hiss_pitch: f32,
    pub rail: f32,
    pub boost: f32,
    /// How much the walls round the rider give back.
    pub echo: f32,
    pub music: f32,
    pub drums: bool,
    /// Scales all but the music.
    pub effects: f32,
    /// Each of these is played once.
    pub cues: Vec<Cue>,
}

/// The mix's levels as they have got to: a level that jumped would click.
#[derive(Default)]
struct Levels {
    wind: f32,
    hiss: f32,
    hiss_pitch: f32,
    rail: f32,
    boost: f32,
    echo: f32,
    music: f32,
    effects: f32,
}

/// The unbroken sounds, each of which is noise through a filter.
struct RidingSounds {
    noise: Noise,
    wind_left: Filter,
    wind_right: Filter,
    hiss: Filter,
    rail: Filter,
    boost: Filter,
    gust_seconds: f32,
}

impl Mix {
    /// What is heard in a menu.
    pub fn menu() -> Self {
        Self { music: MENU_MUSIC, effects: 1.0, ..Self::default() }
    }
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        let sample_rate = sample_rate as f32;
        Self {
            sample_rate,
            mix: Mix::default(),
            mix_age: 0.0,
            levels: Levels::default(),
            music: Music::new(sample_rate),
            cue_voices: Vec::new(),
            riding: RidingSounds::new(),
            echo: Echo::new(sample_rate),
        }
    }

    pub fn set_mix(&mut self, mut mix: Mix) {
        let free_voices = MAX_VOICES - self.cue_voices.len();
        self.cue_voices.extend(mix.cues.drain(..).flat_map(Cue::notes).map(Voice::new).take(free_voices));
        self.mix = mix;
        self.mix_age = 0.0;
    }

    /// Fills `samples` with left and right.
    pub fn render(&mut self, samples: &mut [Vec2]) {
        for block in samples.chunks_mut(BLOCK) {
            self.render_block(block);
        }
    }

    fn render_block(&mut self, block: &mut [Vec2]) {
        let seconds = block.len() as f32 / self.sample_rate;
        self.mix_age += seconds;
        if self.mix_age >= STALE_AFTER_SECONDS {
            self.mix.music = 0.0;
            self.mix.effects = 0.0;
        }
        self.levels.follow(&self.mix, seconds);
        self.riding.tune(&self.levels, seconds, self.sample_rate);

        let mut cues = [Vec2::ZERO; BLOCK];
        for voice in &mut self.cue_voices {
            voice.add_to(&mut cues[..block.len()], self.sample_rate);
        }
        self.cue_voices.retain(|voice| !voice.is_over());

        self.music.play(block, self.mix.drums);
        for (sample, cues) in block.iter_mut().zip(cues) {
            let effects = self.riding.next_sample(&self.levels) * RIDING_GAIN + cues;
            let effects = effects + self.echo.next_sample(effects * self.levels.echo);
            *sample = soft_clip(*sample * self.levels.music + effects * self.levels.effects);
        }
    }
}

impl Levels {
    fn follow(&mut self, mix: &Mix, seconds: f32) {
        let glide =
            |level: &mut f32, target: f32, lag_seconds: f32| *level += (target - *level) * seconds / lag_seconds;
        glide(&mut self.wind, mix.wind, 0.2);
        glide(&mut self.hiss, mix.hiss, 0.035);
        glide(&mut self.hiss_pitch, mix.hiss_pitch, 0.08);
        glide(&mut self.rail, mix.rail, 0.02);
        glide(&mut self.boost, mix.boost, 0.1);
        glide(&mut self.echo, mix.echo, 0.1);
        glide(&mut self.music, mix.music, 0.25);
        glide(&mut self.effects, mix.effects, 0.05);
    }
}

impl RidingSounds {
    fn new() -> Self {
        Self {
            noise: Noise(1),
            wind_left: Filter::default(),
            wind_right: Filter::default(),
            hiss: Filter::default(),
            rail: Filter::default(),
            boost: Filter::default(),
            gust_seconds: 0.0,
        }
    }

    /// Sets the filters for the next `seconds`.
    fn tune(&mut self, levels: &Levels, seconds: f32, sample_rate: f32) {
        self.gust_seconds = (self.gust_seconds + seconds) % GUST_CYCLE_SECONDS;
        let time = self.gust_seconds;
        // Two slow waves that never fall into step. Each ear has its own phase of them.
        let gust = |phase: f32| 1.0 + 0.18 * (time * 1.7 + phase).sin() + 0.1 * (time * 4.3 + 2.0 * phase).sin();

        let wind_hertz = 180.0 + 620.0 * levels.wind;
        let hiss_hertz = 700.0 + 4300.0 * levels.hiss_pitch;
        let rail_hertz = 1750.0 * gust(1.0).sqrt();
        let boost_hertz = 260.0 + 900.0 * levels.boost;
        self.wind_left.tune(wind_hertz * gust(0.0), 0.9, sample_rate);
        self.wind_right.tune(wind_hertz * gust(2.0), 0.9, sample_rate);
        self.hiss.tune(hiss_hertz, 1.3, sample_rate);
        self.rail.tune(rail_hertz, 0.07, sample_rate);
        self.boost.tune(boost_hertz, 0.45, sample_rate);
    }

    fn next_sample(&mut self, levels: &Levels) -> Vec2 {
        let left = self.wind_left.pass(self.noise.next()).low;
        let right = self.wind_right.pass(self.noise.next()).low;
        let wind = Vec2::new(left, right) * levels.wind * WIND_GAIN;
        let hiss = self.hiss.pass(self.noise.next()).band * levels.hiss * HISS_GAIN;
        let rail = self.rail.pass(self.noise.next()).band * levels.rail * RAIL_GAIN;
        let boost = self.boost.pass(self.noise.next()).band * levels.boost * BOOST_GAIN;
        wind + hiss + rail + boost
    }
}

/// Leaves quiet samples alone, and bends loud ones to stay 1 dB under full scale.
fn soft_clip(sample: Vec2) -> Vec2 {
    const KNEE: f32 = 0.6;
    const CEILING: f32 = 0.89;
    let over = (sample.abs() - KNEE).max(Vec2::ZERO);
    sample.signum() * (sample.abs() - over + over / (1.0 + over / (CEILING - KNEE)))
}
