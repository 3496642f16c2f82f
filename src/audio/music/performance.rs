//! Plays one piece: steps through its form, and starts the notes of the layers that are wanted.

use super::instruments::{CRASH, SNARE, WRITTEN_KEY};
use super::notation::{Bar, Stroke};
use super::score::{BARS_A_SECTION, Player, Score};
use super::{Layer, Layers, Piece};
use crate::audio::filter::{Level, Noise};
use crate::audio::voice::{Note, Voices, interval};
use crate::audio::{BLOCK, Block, SILENT_BLOCK};
use glam::Vec2;

const A: usize = 0;
const B: usize = 1;
/// The order of the sections. It has an odd length, so the two leads swap their turns each time round.
const FORM: [Section; 7] = [
    Section { strain: A, has_tune: true },
    Section { strain: A, has_tune: true },
    Section { strain: B, has_tune: true },
    Section { strain: A, has_tune: true },
    Section { strain: B, has_tune: false },
    Section { strain: B, has_tune: true },
    Section { strain: A, has_tune: false },
];
const ECHO_STEPS: usize = 3;
/// The share of each echo that comes back again.
const ECHO_FEEDBACK: f32 = 0.25;
/// Keeps the echo from fading into the smallest floats, which are slow to multiply.
const ECHO_FLOOR: f32 = 1e-12;
/// A piece that is stopped dies away with this time constant.
const FADE_SECONDS: f32 = 0.1;
/// A key is let go after this share of its written length.
const LEGATO: f32 = 0.8;
/// No two notes are quite as loud, by up to this share.
const UNEVENNESS: f32 = 0.1;
/// The notes of a chord stand this far apart, from left to right.
const CHORD_SPREAD: f32 = 0.45;
/// In the finale the other lead joins the tune, this much softer.
const DOUBLING_GAIN: f32 = 0.6;
/// The snare's roll into a new section, and the cymbal that greets it or a landing.
const ROLL: Player = Player { instrument: SNARE, register: WRITTEN_KEY, gain: 0.6, pan: -0.15 };
const CYMBAL: Player = Player { instrument: CRASH, register: WRITTEN_KEY, gain: 1.0, pan: -0.3 };

pub(super) struct Performance {
    pub piece: Piece,
    /// Counts on through each repeat of the form.
    pub section: usize,
    score: &'static Score,
    block_seconds: f32,
    /// The next step of the section, and how many blocks are left until it.
    step: usize,
    blocks_to_step: usize,
    bar: Bar,
    playing: Layers,
    /// All that has been wanted in this bar. It plays through the next too, so that no layer flickers.
    wanted_in_bar: Layers,
    is_stopped: bool,
    level: Level,
    rhythm: Voices,
    /// These go through the echo, and on to the hall.
    harmony: Voices,
    echo: Vec<Block>,
    oldest_echo: usize,
    noise: Noise,
}

struct Section {
    /// [`A`] or [`B`].
    strain: usize,
    /// The tune rests now and then, so that it is welcome back.
    has_tune: bool,
}

impl Performance {
    pub fn new(piece: Piece, section: usize, sample_rate: f32) -> Self {
        let score = piece.score();
        let block_seconds = BLOCK as f32 / sample_rate;
        let echo_blocks = ECHO_STEPS * (step_seconds(score) / block_seconds).round() as usize;
        Self {
            piece,
            section,
            score,
            block_seconds,
            step: 0,
            blocks_to_step: 0,
            bar: Bar::read(score.sections[A][0]),
            playing: Layers::BED,
            wanted_in_bar: Layers::BED,
            is_stopped: false,
            level: Level::new(score.gain),
            rhythm: Voices::new(sample_rate),
            harmony: Voices::new(sample_rate),
            echo: vec![SILENT_BLOCK; echo_blocks.max(1)],
            oldest_echo: 0,
            noise: Noise::new(section as u32),
        }
    }

    /// Whether the next block begins a beat.
    pub fn is_on_beat(&self) -> bool {
        self.blocks_to_step == 0 && self.step.is_multiple_of(self.score.steps_a_beat)
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn is_over(&self) -> bool {
        self.level.is_silent()
    }

    /// Adds its next samples to `block`, and what the hall should hear of them to `sent`.
    pub fn add_to(&mut self, block: &mut Block, sent: &mut Block, wanted: Layers) {
        if self.is_stopped {
            self.level.glide(0.0, self.block_seconds / FADE_SECONDS);
        } else {
            if self.blocks_to_step == 0 {
                self.play_step(wanted);
                self.move_to_next_step();
            }
            self.blocks_to_step -= 1;
        }
        let mut rhythm = SILENT_BLOCK;
        let mut harmony = SILENT_BLOCK;
        self.rhythm.add_to(&mut rhythm);
        self.harmony.add_to(&mut harmony);

        let echo = &mut self.echo[self.oldest_echo];
        for index in 0..BLOCK {
            // Each echo comes back from the other side.
            echo[index] = harmony[index] + Vec2::new(echo[index].y, echo[index].x) * ECHO_FEEDBACK + ECHO_FLOOR;
            let level = self.level.at(index);
            sent[index] += echo[index] * level;
            block[index] += (echo[index] + rhythm[index]) * level;
        }
        self.oldest_echo = (self.oldest_echo + 1) % self.echo.len();
    }

    fn play_step(&mut self, wanted: Layers) {
        let section = &FORM[self.section % FORM.len()];
        let steps_a_bar = self.score.steps_a_bar();
        let step_in_bar = self.step % steps_a_bar;
        if step_in_bar == 0 {
            self.bar = Bar::read(self.score.sections[section.strain][self.step / steps_a_bar]);
        }
        let had_pulse = self.playing.has(Layer::Pulse);
        if self.is_on_beat() {
            self.follow(wanted, step_in_bar == 0);
        }
        self.play_parts(section.strain);
        if self.playing.has(Layer::Tune) && (section.has_tune || self.playing.has(Layer::Finale)) {
            self.play_tune(step_in_bar);
        }
        if self.playing.has(Layer::Drive) {
            if self.step == 0 || !had_pulse {
                self.play(Layer::Drive, CYMBAL, WRITTEN_KEY, 1);
            }
            if self.step + self.score.steps_a_beat > steps_a_bar * BARS_A_SECTION {
                self.play(Layer::Drive, ROLL, WRITTEN_KEY, 1);
            }
        }
    }

    /// A layer comes in on any beat, and leaves only at a bar line.
    fn follow(&mut self, wanted: Layers, is_bar_line: bool) {
        if is_bar_line {
            self.playing = std::mem::replace(&mut self.wanted_in_bar, Layers::BED);
        }
        self.wanted_in_bar = self.wanted_in_bar.and(wanted);
        self.playing = self.playing.and(wanted);
    }

    fn play_parts(&mut self, strain: usize) {
        for part in self.score.parts {
            let stroke = Stroke::at(part.patterns[strain], self.step);
            let Some(stroke) = stroke.filter(|_| self.playing.has(part.layer)) else { continue };
            let keys = stroke.keys(self.bar.chord, part.player.register);
            let middle = (keys.len() - 1) as f32 / 2.0;
            for (index, key) in keys.into_iter().enumerate() {
                let pan = part.player.pan + (index as f32 - middle) * CHORD_SPREAD;
                let player = Player { gain: part.player.gain * stroke.gain(), pan, ..part.player };
                self.play(part.layer, player, key, stroke.steps);
            }
        }
    }

    fn play_tune(&mut self, step_in_bar: usize) {
        let Some(note) = self.bar.tune.iter().find(|note| note.step == step_in_bar) else { return };
        let Some(key) = note.key else { return };
        let steps = note.steps;
        let lead = self.score.leads[self.section % 2];
        self.play(Layer::Tune, lead, key + lead.register, steps);
        if self.playing.has(Layer::Finale) {
            let other = self.score.leads[(self.section + 1) % 2];
            self.play(Layer::Tune, Player { gain: other.gain * DOUBLING_GAIN, ..other }, key + other.register, steps);
        }
    }

    fn play(&mut self, layer: Layer, player: Player, key: i32, steps: usize) {
        let seconds = steps as f32 * step_seconds(self.score) * LEGATO;
        let gain = player.gain * (1.0 + UNEVENNESS * self.noise.random());
        let voices = if layer.is_rhythm() { &mut self.rhythm } else { &mut self.harmony };
        for note in player.instrument {
            let note = Note { hold: note.hold.min(seconds - note.attack).max(0.0), ..*note };
            voices.play(note.transposed(interval(key - WRITTEN_KEY)).placed(gain, player.pan));
        }
    }

    fn move_to_next_step(&mut self) {
        let swing = if self.step.is_multiple_of(2) { self.score.swing } else { -self.score.swing };
        let blocks = step_seconds(self.score) * (1.0 + swing) / self.block_seconds;
        self.blocks_to_step = (blocks.round() as usize).max(1);
        self.step += 1;
        if self.step == self.score.steps_a_bar() * BARS_A_SECTION {
            self.step = 0;
            self.section += 1;
        }
    }
}

fn step_seconds(score: &Score) -> f32 {
    60.0 / score.beats_a_minute / score.steps_a_beat as f32
}
