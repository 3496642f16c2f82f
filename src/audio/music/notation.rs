//! Reads the notation of a score. A mistake in it is a bug, and panics.
//!
//! A **bar** is a chord and then its tune, as in `Bm7 B4:3 D5:3 r:10`: each note or rest has its length in steps.
//!
//! A **pattern** has one character for each step:
//!
//! | | |
//! |---|---|
//! | `.` `-` | A rest; the note before is held |
//! | `x` `o` | A drum, hard and soft |
//! | `C` | The whole chord |
//! | `R` `F` `O` | The chord's root, its fifth, and the root's octave |
//! | `1` to `6` | The chord's tones, counted upwards through two octaves |

use powderline_sim::SharedSort;

pub const OCTAVE: i32 = 12;
const FIFTH: i32 = 7;
const SOFT_GAIN: f32 = 0.45;

pub struct Bar {
    pub chord: Chord,
    pub tune: Vec<TuneNote>,
}

/// In semitones above C.
#[derive(Clone, Copy)]
pub struct Chord {
    pub root: i32,
    /// A chord of four notes leaves its root to the bass, which keeps the middle clear.
    pub tones: [i32; 3],
}

pub struct TuneNote {
    /// Where in the bar it begins.
    pub step: usize,
    pub steps: usize,
    /// A MIDI key, or `None` for a rest.
    pub key: Option<i32>,
}

/// What a pattern plays at one step.
pub struct Stroke {
    symbol: u8,
    pub steps: usize,
}

impl Bar {
    pub fn read(text: &str) -> Self {
        let mut words = text.split(' ');
        let chord = Chord::read(words.next().expect("a bar begins with its chord"));
        let mut tune = Vec::new();
        let mut step = 0;
        for word in words {
            let (name, steps) = word.split_once(':').expect("a note has a length");
            let steps = steps.parse().expect("a length is a number");
            tune.push(TuneNote { step, steps, key: read_key(name) });
            step += steps;
        }
        Self { chord, tune }
    }
}

impl Chord {
    fn read(text: &str) -> Self {
        let (root, quality) = read_name(text);
        let intervals = match quality {
            "" => [0, 4, 7],
            "m" => [0, 3, 7],
            "sus" => [0, 5, 7],
            "add9" => [2, 4, 7],
            "6" => [4, 7, 9],
            "7" => [4, 7, 10],
            "m7" => [3, 7, 10],
            "maj7" => [4, 7, 11],
            _ => panic!("{text} is no chord"),
        };
        Self { root, tones: intervals.map(|interval| root + interval) }
    }

    /// Its tones within the octave above `lowest`. One chord so voiced moves to the next by small steps.
    fn voiced(self, lowest: i32) -> [i32; 3] {
        let mut keys = self.tones.map(|tone| first_above(lowest, tone));
        keys.order_by(Ord::cmp);
        keys
    }
}

impl Stroke {
    /// What begins at `step` of a pattern that repeats.
    pub fn at(pattern: &str, step: usize) -> Option<Self> {
        let (&symbol, rest) = pattern.as_bytes()[step % pattern.len()..].split_first()?;
        let steps = 1 + rest.iter().take_while(|&&next| next == b'-').count();
        (!matches!(symbol, b'.' | b'-')).then_some(Self { symbol, steps })
    }

    pub fn gain(&self) -> f32 {
        if self.symbol == b'o' { SOFT_GAIN } else { 1.0 }
    }

    /// The MIDI keys that it sounds, from `lowest` up. A drum is struck at `lowest` itself.
    pub fn keys(&self, chord: Chord, lowest: i32) -> Vec<i32> {
        let root = first_above(lowest, chord.root);
        let voiced = chord.voiced(lowest);
        match self.symbol {
            b'x' | b'o' => vec![lowest],
            b'C' => voiced.into(),
            b'R' => vec![root],
            b'F' => vec![root + FIFTH],
            b'O' => vec![root + OCTAVE],
            b'1'..=b'3' => vec![voiced[usize::from(self.symbol - b'1')]],
            b'4'..=b'6' => vec![voiced[usize::from(self.symbol - b'4')] + OCTAVE],
            symbol => panic!("{} is not in the notation", char::from(symbol)),
        }
    }
}

/// The note that `text` begins with, in semitones above C, and the rest of the text.
pub fn read_name(text: &str) -> (i32, &str) {
    let (letter, rest) = text.split_at(1);
    let natural = "C D EF G A B".find(letter).expect("a note is a letter from A to G") as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}

fn read_key(text: &str) -> Option<i32> {
    if text == "r" {
        return None;
    }
    let (name, octave) = read_name(text);
    Some(name + OCTAVE * (octave.parse::<i32>().expect("a note has an octave") + 1))
}

/// The first key from `lowest` up that has the name of `tone`.
fn first_above(lowest: i32, tone: i32) -> i32 {
    lowest + (tone - lowest).rem_euclid(OCTAVE)
}
