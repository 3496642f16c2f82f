//! Makes the samples: the music, the cues, the crowd, and the unbroken sounds of riding.

use super::board::BoardSound;
use super::crowd::Crowd;
use super::cues::FANFARE_CLIMAX_SECONDS;
use super::filter::Level;
use super::limiter::Limiter;
use super::mix::NearbyCue;
use super::music::Music;
use super::reverb::Reverb;
use super::riding::RidingSounds;
use super::voice::Voices;
use super::{BLOCK, Block, Cue, Mix, SILENT_BLOCK};
use glam::Vec2;

const MAX_VOICES: usize = 64;
/// What happens to others is heard only while fewer voices than this sound, so a pack never drowns the rider's own.
const MAX_NEARBY_VOICES: usize = 12;
/// If no new mix comes for this many seconds, everything fades: no loop outlives its race.
const STALE_AFTER_SECONDS: f32 = 0.6;
const CAVE_RING_SECONDS: f32 = 2.2;
const CAVE_GAIN: f32 = 0.4;
/// The music gives way to a fanfare for this many seconds.
const FANFARE_SECONDS: f32 = 3.2;

/// Turns one [`Mix`] after another into sound.
pub struct Mixer {
    /// How long a block lasts.
    block_seconds: f32,
    mix: Mix,
    /// Seconds since the mix was set.
    mix_age: f32,
    music: Music,
    music_level: Level,
    effects_level: Level,
    cues: Voices,
    /// The cues that may not be played again yet.
    resting: Vec<RestingCue>,
    seconds_since_fanfare: f32,
    riding: RidingSounds,
    board: BoardSound,
    crowd: Crowd,
    echo: Reverb,
    echo_level: Level,
    limiter: Limiter,
    /// The last block made, and how many of its samples have been given out.
    block: Block,
    given: usize,
}

struct RestingCue {
    cue: Cue,
    seconds_left: f32,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        let sample_rate = sample_rate as f32;
        Self {
            block_seconds: BLOCK as f32 / sample_rate,
            mix: Mix::default(),
            mix_age: 0.0,
            music: Music::new(sample_rate),
            music_level: Level::default(),
            effects_level: Level::default(),
            cues: Voices::new(sample_rate),
            resting: Vec::new(),
            seconds_since_fanfare: f32::INFINITY,
            riding: RidingSounds::new(sample_rate),
            board: BoardSound::new(sample_rate),
            crowd: Crowd::new(sample_rate),
            echo: Reverb::new(CAVE_RING_SECONDS, sample_rate),
            echo_level: Level::default(),
            limiter: Limiter::new(),
            block: SILENT_BLOCK,
            given: BLOCK,
        }
    }

    pub fn set_mix(&mut self, mix: Mix) {
        let has_podium_appeared = mix.is_podium && !self.mix.is_podium;
        self.mix = mix;
        self.mix_age = 0.0;
        if has_podium_appeared {
            self.mix.cues.push(Cue::Fanfare);
            self.crowd.cheer(FANFARE_CLIMAX_SECONDS);
            self.seconds_since_fanfare = 0.0;
        }
        if self.mix.cues.contains(&Cue::Finish) {
            self.crowd.cheer(0.0);
        }
        for cue in std::mem::take(&mut self.mix.cues) {
            self.play(NearbyCue { cue, gain: 1.0, pan: 0.0 }, MAX_VOICES);
        }
        for nearby in std::mem::take(&mut self.mix.nearby_cues) {
            self.play(nearby, MAX_NEARBY_VOICES);
        }
    }

    /// Fills `samples` with left and right.
    pub fn render(&mut self, mut samples: &mut [Vec2]) {
        while !samples.is_empty() {
            if self.given == BLOCK {
                self.block = self.next_block();
                self.given = 0;
            }
            let (filled, rest) = samples.split_at_mut(samples.len().min(BLOCK - self.given));
            filled.copy_from_slice(&self.block[self.given..][..filled.len()]);
            self.given += filled.len();
            samples = rest;
        }
    }

    /// Plays the whole of a cue, or none of it if that would make more than `max_voices`.
    fn play(&mut self, NearbyCue { cue, gain, pan }: NearbyCue, max_voices: usize) {
        let notes = cue.notes(self.mix.piece.tuning());
        if self.cues.count() + notes.len() > max_voices || self.resting.iter().any(|resting| resting.cue == cue) {
            return;
        }
        self.resting.push(RestingCue { cue, seconds_left: cue.rest_seconds() });
        for note in notes {
            self.cues.play(note.placed(gain, pan));
        }
    }

    fn next_block(&mut self) -> Block {
        self.pass_time();
        let effects = self.next_effects();
        let music = self.next_music();
        let mut block = SILENT_BLOCK;
        for index in 0..BLOCK {
            block[index] = music[index] * self.music_level.at(index) + effects[index] * self.effects_level.at(index);
        }
        self.limiter.pass(block, self.block_seconds)
    }

    fn pass_time(&mut self) {
        let seconds = self.block_seconds;
        self.mix_age += seconds;
        self.seconds_since_fanfare += seconds;
        for resting in &mut self.resting {
            resting.seconds_left -= seconds;
        }
        self.resting.retain(|resting| resting.seconds_left > 0.0);
        if self.mix_age >= STALE_AFTER_SECONDS {
            self.mix.music = 0.0;
            self.mix.effects = 0.0;
        }
        let music = if self.seconds_since_fanfare < FANFARE_SECONDS { 0.0 } else { self.mix.music };
        self.music_level.glide(music, seconds / 0.15);
        self.effects_level.glide(self.mix.effects, seconds / 0.05);
        self.echo_level.glide(self.mix.echo, seconds / 0.1);
    }

    fn next_effects(&mut self) -> Block {
        let mut block = SILENT_BLOCK;
        self.cues.add_to(&mut block);
        self.board.add_to(&mut block, &self.mix.board);
        // The wind and the crowd are not sent to the walls, where they would only make more noise.
        let sent = std::array::from_fn(|index| block[index] * self.echo_level.at(index));
        self.echo.add_to(&mut block, &sent, CAVE_GAIN);
        self.riding.add_to(&mut block, &self.mix);
        self.crowd.add_to(&mut block, self.mix.crowd);
        block
    }

    fn next_music(&mut self) -> Block {
        if self.music_level.is_silent() {
            self.music.rest();
            return SILENT_BLOCK;
        }
        self.music.next_block(self.mix.piece, self.mix.layers)
    }
}
