//! The short sounds, each a few notes. Those with a pitch are written in D major, and follow the music's key.

use super::ambient_sounds;
use super::crowd::{shout, whistle};
use super::voice::{BELL, Note, Wave::*, midi_pitch};
use powderline_sim::mountain::PlaceKind;
use powderline_view::hud::Emote;

/// The MIDI keys that a trick's chime climbs, one further for each trick of a combo.
const TRICK_SCALE: [i32; 8] = [74, 78, 81, 83, 86, 90, 93, 95];
/// In seconds, how long a cue waits before it can be played again. Two at one instant would only be twice as loud.
const SHORT_REST: f32 = 0.03;
/// A room in which everybody leans on the horn still hears single horns.
const LONG_REST: f32 = 0.7;
/// When the fanfare reaches its last chord.
pub(super) const FANFARE_CLIMAX_SECONDS: f32 = 1.8;

/// Something that is heard once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Count,
    Go,
    Jump,
    /// How hard, from 0 to 1.
    Landing(f32),
    Trick {
        combo: u8,
        perfect: bool,
    },
    Rail,
    NearMiss,
    Carve,
    Air,
    /// The call of a place. Its `number` varies it.
    Place {
        kind: PlaceKind,
        number: u32,
    },
    Knock,
    /// The board has met a low rock.
    Rock,
    Brush,
    Wipeout,
    Coin,
    /// The crowd has thrown a crate.
    Throw,
    Crate,
    Checkpoint,
    Finish,
    /// The rider's run has ended short of the line.
    KnockedOut,
    /// Another's has.
    RivalKnockedOut,
    Emote(Emote),
    /// A podium has appeared.
    Fanfare,
    Press,
}

impl Cue {
    /// The score, with what has a pitch `tuning` times as high as it is written.
    pub(super) fn notes(self, tuning: f32) -> Vec<Note> {
        let mut notes = self.unpitched_notes();
        notes.extend(self.pitched_notes().into_iter().map(|note| note.transposed(tuning)));
        notes
    }

    pub(super) fn rest_seconds(self) -> f32 {
        if matches!(self, Self::Emote(_) | Self::RivalKnockedOut | Self::Fanfare) { LONG_REST } else { SHORT_REST }
    }

    /// Each note is given as its wave, its pitch in hertz, its gain and its length in seconds.
    fn unpitched_notes(self) -> Vec<Note> {
        match self {
            Self::Jump => vec![
                Note::new(Hiss, 700.0, 0.4, 0.2).sliding_to(2600.0),
                Note::new(Sine, 130.0, 0.2, 0.1).sliding_to(240.0),
            ],
            Self::Landing(force) => vec![
                Note::new(Sine, 115.0, 0.2 + 0.25 * force, 0.22).sliding_to(48.0),
                Note::new(Hiss, 1500.0, 0.25 + 0.35 * force, 0.35).sliding_to(350.0),
            ],
            Self::Rail => [523.0, 1370.0, 2210.0].map(|pitch| Note::new(BELL, pitch, 0.1, 0.3)).into(),
            Self::NearMiss => vec![Note::new(Hiss, 3200.0, 0.4, 0.28).sliding_to(600.0).held(0.04, 0.0)],
            Self::Carve => vec![Note::new(Hiss, 1400.0, 0.2, 0.2).sliding_to(4200.0).held(0.05, 0.0)],
            Self::Place { kind, number } => ambient_sounds::notes(kind, number),
            Self::Knock => {
                vec![Note::new(Sine, 190.0, 0.36, 0.15).sliding_to(70.0), Note::new(Hiss, 900.0, 0.45, 0.12)]
            }
            Self::Rock => {
                let chips = [0.0, 0.045, 0.08, 0.15].map(|delay| Note::new(Hiss, 2800.0, 0.4, 0.04).after(delay));
                [Note::new(Sine, 240.0, 0.3, 0.1).sliding_to(90.0)].into_iter().chain(chips).collect()
            }
            Self::Brush => vec![Note::new(Hiss, 3800.0, 0.35, 0.3).sliding_to(1800.0)],
            Self::Wipeout => [thud(0.0, 0.65), thud(0.42, 0.4), thud(0.8, 0.25)].concat(),
            Self::Throw | Self::Emote(Emote::Cheer) => cheer(),
            Self::Crate => {
                vec![Note::new(Hiss, 1100.0, 0.4, 0.1), Note::new(Sine, 110.0, 0.25, 0.5).sliding_to(440.0)]
            }
            Self::KnockedOut => vec![
                Note::new(Sine, 100.0, 0.4, 0.9).sliding_to(38.0),
                Note::new(Hiss, 900.0, 0.5, 1.4).sliding_to(120.0),
            ],
            Self::RivalKnockedOut => thud(0.0, 0.3).into(),
            Self::Emote(Emote::Laugh) => laugh(),
            // A breath drawn in, and an "ooh" that sinks.
            Self::Emote(Emote::Gasp) => vec![
                Note::new(Hiss, 900.0, 0.3, 0.05).sliding_to(2000.0).held(0.14, 0.0),
                Note::new(Square, 620.0, 0.17, 0.3).sliding_to(400.0).held(0.05, 0.25).bright(1.6).after(0.2),
            ],
            Self::Fanfare => vec![Note::new(Hiss, 5500.0, 0.14, 1.8).after(FANFARE_CLIMAX_SECONDS)],
            _ => Vec::new(),
        }
    }

    fn pitched_notes(self) -> Vec<Note> {
        match self {
            Self::Count => chime(&[71], 0.0, 0.3, 0.3),
            Self::Go => chime(&[83, 90], 0.0, 0.17, 0.9),
            Self::Trick { combo, perfect } => {
                let count = if perfect { 4 } else { 2 };
                let first = usize::from(combo).min(TRICK_SCALE.len() - 4);
                chime(&TRICK_SCALE[first..first + count], 0.065, 0.13, 0.5)
            }
            Self::NearMiss => chime(&[90], 0.0, 0.07, 0.3),
            Self::Carve => vec![Note::new(BELL, midi_pitch(81), 0.09, 0.35).after(0.08)],
            Self::Air => chime(&[62, 69, 74], 0.04, 0.09, 0.6),
            Self::Place { kind: PlaceKind::Village, number } => ambient_sounds::peal(number),
            Self::Coin => chime(&[88, 95], 0.05, 0.11, 0.25),
            Self::Crate => vec![Note::new(BELL, midi_pitch(86), 0.12, 0.4).after(0.3)],
            Self::Checkpoint => chime(&[81, 86], 0.11, 0.17, 0.6),
            Self::Finish => chime(&[62, 69, 74, 78, 81, 86], 0.1, 0.11, 1.8),
            // Three steps down to the relative minor.
            Self::KnockedOut => vec![brass(66, 0.15, 0.16), brass(62, 0.45, 0.16), brass(59, 0.75, 0.7)],
            Self::RivalKnockedOut => chime(&[66, 59], 0.16, 0.16, 0.7),
            Self::Emote(Emote::Horn) => horn(),
            Self::Fanfare => fanfare(),
            Self::Press => chime(&[81], 0.0, 0.12, 0.09),
            _ => Vec::new(),
        }
    }
}

/// Bells on these MIDI keys, each `gap` seconds after the last.
fn chime(keys: &[i32], gap: f32, gain: f32, length: f32) -> Vec<Note> {
    let bell = |(index, &key)| Note::new(BELL, midi_pitch(key), gain, length).after(index as f32 * gap);
    keys.iter().enumerate().map(bell).collect()
}

/// One bounce of a rider on the snow.
fn thud(delay: f32, gain: f32) -> [Note; 2] {
    let body = Note::new(Sine, 125.0, gain * 0.7, 0.28).sliding_to(42.0);
    let snow = Note::new(Hiss, 1300.0, gain, 0.45).sliding_to(260.0);
    [body.after(delay), snow.after(delay)]
}

fn brass(key: i32, delay: f32, hold: f32) -> Note {
    Note::new(Saws, midi_pitch(key), 0.26, 0.16).held(0.03, hold).bright(5.0).wavering(0.004).after(delay)
}

/// A short blast and a long one, on two trumpets a third apart.
fn horn() -> Vec<Note> {
    let blast =
        |key, delay, hold| Note::new(Saw, midi_pitch(key), 0.15, 0.06).held(0.012, hold).bright(7.0).after(delay);
    [62, 66].into_iter().flat_map(|key| [blast(key, 0.0, 0.07), blast(key, 0.17, 0.33)]).collect()
}

/// Three voices and a whistle.
fn cheer() -> Vec<Note> {
    vec![
        shout(440.0, 0.35).placed(2.0, 0.0),
        shout(560.0, 0.3).after(0.08).placed(1.6, -0.4),
        shout(350.0, 0.3).after(0.14).placed(1.6, 0.4),
        whistle(2100.0).after(0.2).placed(1.6, 0.2),
    ]
}

/// Five syllables that sink, each a breath and a voice.
fn laugh() -> Vec<Note> {
    const SYLLABLE_SECONDS: f32 = 0.135;
    let syllable = |(index, pitch): (usize, f32)| {
        let voice = Note::new(Saw, pitch, 0.3, 0.07).sliding_to(pitch * 0.85).held(0.02, 0.02).after(0.02);
        [Note::new(Hiss, 1300.0, 0.12, 0.05), voice].map(|note| note.after(index as f32 * SYLLABLE_SECONDS))
    };
    [470.0, 490.0, 440.0, 400.0, 360.0].into_iter().enumerate().flat_map(syllable).collect()
}

/// A bugle call that climbs, then the subdominant, the dominant and the tonic in four parts.
fn fanfare() -> Vec<Note> {
    let mut notes = vec![brass(69, 0.0, 0.04), brass(69, 0.15, 0.04), brass(69, 0.3, 0.04)];
    notes.extend([brass(74, 0.45, 0.2), brass(78, 0.75, 0.04)]);
    let mut chord = |keys: [i32; 4], delay: f32, hold: f32, length: f32| {
        for (key, pan) in keys.into_iter().zip([0.0, -0.4, 0.4, 0.0]) {
            notes.push(Note { length, ..brass(key, delay, hold) }.placed(0.6, pan));
        }
        notes.push(Note::new(Sine, midi_pitch(keys[0] - 12), 0.2, 0.5).after(delay));
    };
    chord([55, 71, 74, 79], 0.9, 0.3, 0.16);
    chord([57, 73, 76, 81], 1.35, 0.3, 0.16);
    chord([50, 69, 78, 86], FANFARE_CLIMAX_SECONDS, 0.9, 0.9);
    notes
}
