//! The one synthesiser: a wave or a noise, through a filter, under an envelope.

use super::filter::{Filter, Level, Noise};
use super::{BLOCK, Block};
use glam::Vec2;

/// A note is this many time constants of its slide long.
const SLIDE_RATE: f32 = 7.0;
/// Two saws are each this share out of tune, one up and one down.
const DETUNE: f32 = 0.003;
const NOISE_DAMPING: f32 = 1.1;
/// A band holds only a part of the noise's power.
const NOISE_GAIN: f32 = 2.0;
const TONE_DAMPING: f32 = 1.2;
/// A tone's filter opens no further than this, in hertz: what lies above is fizz.
const BRIGHTEST_HERTZ: f32 = 5500.0;
/// Phase modulation fades out as its harmonic nears this share of the sample rate, so that no sideband aliases.
const HIGHEST_MODULATOR: f32 = 0.2;
const VIBRATO_HERTZ: f32 = 5.5;
/// A vibrato grows to its depth over this many seconds, as a singer's does.
const VIBRATO_ONSET_SECONDS: f32 = 0.35;
/// A phase counts a whole turn as the whole range of a `u32`, and so wraps by itself.
const TURN: f32 = (1_u64 << 32) as f32;
const HALF_TURN: u32 = 1 << 31;

/// One sound. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub wave: Wave,
    /// In hertz, at its start.
    pub pitch: f32,
    /// What the pitch slides towards.
    pub final_pitch: f32,
    pub gain: f32,
    pub delay: f32,
    pub attack: f32,
    /// It stays at its full level for this long after its attack.
    pub hold: f32,
    /// Then it dies away over this long.
    pub length: f32,
    /// The filter's corner at full level, as a multiple of the pitch. It closes as the level falls.
    pub brightness: f32,
    /// The share by which the pitch wavers.
    pub vibrato: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    Sine,
    /// A sine whose phase is bent by up to `depth` turns, at `harmonic` times its pitch. The bend dies first, as the
    /// overtones of a struck bar do.
    Struck {
        harmonic: f32,
        depth: f32,
    },
    Saw,
    /// Two saws a little out of tune.
    Saws,
    Square,
    /// Noise in a band round the pitch.
    Hiss,
}

pub(super) const BELL: Wave = Wave::Struck { harmonic: 3.0, depth: 0.17 };

/// The notes that are sounding.
pub(super) struct Voices {
    sample_rate: f32,
    sounding: Vec<Voice>,
    /// How many have ever begun. It seeds the noise of each.
    begun: u32,
}

struct Voice {
    note: Note,
    age: f32,
    pitch: f32,
    envelope: Level,
    /// How far a struck wave's phase is bent, in turns.
    bend: Level,
    phases: [u32; 2],
    filter: Filter,
    noise: Noise,
}

/// The frequency of a MIDI key.
pub(super) fn midi_pitch(key: i32) -> f32 {
    440.0 * interval(key - 69)
}

/// The ratio between two pitches this many semitones apart.
pub(super) fn interval(semitones: i32) -> f32 {
    (semitones as f32 / 12.0).exp2()
}

impl Note {
    pub const fn new(wave: Wave, pitch: f32, gain: f32, length: f32) -> Self {
        Self {
            wave,
            pitch,
            final_pitch: pitch,
            gain,
            delay: 0.0,
            attack: 0.003,
            hold: 0.0,
            length,
            brightness: 3.0,
            vibrato: 0.0,
            pan: 0.0,
        }
    }

    pub const fn sliding_to(self, pitch: f32) -> Self {
        Self { final_pitch: pitch, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay: self.delay + delay, ..self }
    }

    pub const fn held(self, attack: f32, hold: f32) -> Self {
        Self { attack, hold, ..self }
    }

    pub const fn bright(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    pub const fn wavering(self, vibrato: f32) -> Self {
        Self { vibrato, ..self }
    }

    pub const fn transposed(self, ratio: f32) -> Self {
        Self { pitch: self.pitch * ratio, final_pitch: self.final_pitch * ratio, ..self }
    }

    /// The same note `gain` times as loud, and moved `pan` to the right.
    pub const fn placed(self, gain: f32, pan: f32) -> Self {
        Self { gain: self.gain * gain, pan: (self.pan + pan).clamp(-1.0, 1.0), ..self }
    }

    fn duration(&self) -> f32 {
        self.attack + self.hold + self.length
    }
}

impl Voices {
    pub fn new(sample_rate: f32) -> Self {
        Self { sample_rate, sounding: Vec::new(), begun: 0 }
    }

    pub fn count(&self) -> usize {
        self.sounding.len()
    }

    pub fn play(&mut self, note: Note) {
        self.begun = self.begun.wrapping_add(1);
        // Two saws that began in step would begin with one loud peak.
        let second_phase = if note.wave == Wave::Saws { u32::MAX / 3 } else { 0 };
        self.sounding.push(Voice {
            note,
            age: -note.delay,
            pitch: note.pitch,
            envelope: Level::default(),
            bend: Level::default(),
            phases: [0, second_phase],
            filter: Filter::default(),
            noise: Noise::new(self.begun),
        });
    }

    pub fn add_to(&mut self, block: &mut Block) {
        for voice in &mut self.sounding {
            voice.add_to(block, self.sample_rate);
        }
        self.sounding.retain(|voice| voice.age < voice.note.duration());
    }
}

impl Voice {
    fn add_to(&mut self, block: &mut Block, sample_rate: f32) {
        let note = self.note;
        let seconds = BLOCK as f32 / sample_rate;
        self.age += seconds;
        if self.age <= 0.0 {
            return;
        }
        let rise = (self.age / note.attack).min(1.0);
        let decay = ((note.duration() - self.age) / note.length).clamp(0.0, 1.0);
        self.envelope.glide(rise * decay * decay, 1.0);
        self.pitch += (note.final_pitch - self.pitch) * (seconds * SLIDE_RATE / note.duration()).min(1.0);

        let samples = self.oscillate(decay, sample_rate);
        let sides = Vec2::new(1.0 - note.pan.max(0.0), 1.0 + note.pan.min(0.0)) * note.gain;
        for index in 0..BLOCK {
            let sample = samples[index] * self.envelope.at(index);
            block[index].x += sample * sides.x;
            block[index].y += sample * sides.y;
        }
    }

    /// The next block of its wave. `decay` falls from 1 to 0 as the note dies.
    fn oscillate(&mut self, decay: f32, sample_rate: f32) -> [f32; BLOCK] {
        let waver = sine(phase(self.age * VIBRATO_HERTZ)) * (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
        let turns = self.pitch * (1.0 + self.note.vibrato * waver) / sample_rate;
        let [mut first, mut second] = self.phases;
        let mut samples = [0.0; BLOCK];
        match self.note.wave {
            Wave::Sine => {
                let step = phase(turns);
                for sample in &mut samples {
                    *sample = sine(advance(&mut first, step));
                }
            }
            Wave::Struck { harmonic, depth } => {
                let room = (1.0 - turns * harmonic / HIGHEST_MODULATOR).max(0.0);
                self.bend.glide(depth * decay.powi(5) * room, 1.0);
                let steps = [phase(turns), phase(turns * harmonic)];
                for (index, sample) in samples.iter_mut().enumerate() {
                    let bend = sine(advance(&mut second, steps[1])) * self.bend.at(index) * TURN;
                    *sample = sine(advance(&mut first, steps[0]).wrapping_add_signed(bend as i32));
                }
            }
            Wave::Saw => {
                self.open_filter(sample_rate);
                let step = phase(turns);
                for sample in &mut samples {
                    *sample = self.filter.pass(saw(advance(&mut first, step), step)).low;
                }
            }
            Wave::Saws => {
                self.open_filter(sample_rate);
                let [flat, sharp] = [phase(turns * (1.0 - DETUNE)), phase(turns * (1.0 + DETUNE))];
                for sample in &mut samples {
                    let both = saw(advance(&mut first, flat), flat) + saw(advance(&mut second, sharp), sharp);
                    *sample = self.filter.pass(both * 0.5).low;
                }
            }
            Wave::Square => {
                self.open_filter(sample_rate);
                let step = phase(turns);
                for sample in &mut samples {
                    let at = advance(&mut first, step);
                    *sample = self.filter.pass((saw(at, step) - saw(at.wrapping_add(HALF_TURN), step)) * 0.5).low;
                }
            }
            Wave::Hiss => {
                self.filter.tune(self.pitch, NOISE_DAMPING, sample_rate);
                for sample in &mut samples {
                    *sample = self.filter.pass(self.noise.next()).band * NOISE_GAIN;
                }
            }
        }
        self.phases = [first, second];
        samples
    }

    /// A louder tone is a brighter one, as it is on a string or in a horn.
    fn open_filter(&mut self, sample_rate: f32) {
        let openness = 1.0 + (self.note.brightness - 1.0) * self.envelope.value();
        self.filter.tune((self.pitch * openness).min(BRIGHTEST_HERTZ), TONE_DAMPING, sample_rate);
    }
}

fn phase(turns: f32) -> u32 {
    (turns * TURN) as u64 as u32
}

#[inline(always)]
fn advance(phase: &mut u32, step: u32) -> u32 {
    *phase = phase.wrapping_add(step);
    *phase
}

/// A polynomial that is right to five places, and several times as quick as the library's sine.
#[inline(always)]
fn sine(phase: u32) -> f32 {
    const COEFFICIENTS: [f32; 4] = [3.141_521, -2.024_773, 0.517_491, -0.063_691];
    let [a, b, c, d] = COEFFICIENTS;
    let half_turns = phase.cast_signed() as f32 * (2.0 / TURN);
    let square = half_turns * half_turns;
    half_turns * (1.0 - square) * (a + square * (b + square * (c + square * d)))
}

/// A saw whose drop is spread over two samples, which keeps it from aliasing.
#[inline(always)]
fn saw(phase: u32, step: u32) -> f32 {
    let ramp = phase.wrapping_add(HALF_TURN).cast_signed() as f32 * (2.0 / TURN);
    let from_drop = phase.cast_signed().unsigned_abs();
    if from_drop >= step {
        return ramp;
    }
    let nearness = 1.0 - from_drop as f32 / step as f32;
    ramp - (nearness * nearness).copysign(ramp)
}
