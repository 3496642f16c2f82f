//! The instruments, each a note or two of the synthesiser.

use crate::audio::voice::{BELL, Note, Wave::*};

/// The notes that sound for [`WRITTEN_KEY`]. One with a hold is held for as long as its key is, up to that hold.
pub type Instrument = &'static [Note];

/// The A above middle C, as a MIDI key and in hertz.
pub const WRITTEN_KEY: i32 = 69;
const A: f32 = 440.0;
/// Longer than any note, in seconds.
const SUSTAIN: f32 = 8.0;

pub const STRINGS: Instrument = &[Note::new(Saws, A, 0.05, 0.45).held(0.3, SUSTAIN).bright(3.5)];
pub const ORGAN: Instrument = &[Note::new(Square, A, 0.07, 0.07).held(0.006, SUSTAIN).bright(4.5)];
pub const ELECTRIC_PIANO: Instrument = &[Note::new(Struck { harmonic: 1.0, depth: 0.2 }, A, 0.065, 1.1)];
pub const GUITAR: Instrument = &[Note::new(Saw, A, 0.13, 0.55).bright(6.0)];
pub const MUTED_GUITAR: Instrument = &[Note::new(Saws, A, 0.14, 0.16).bright(9.0)];
pub const MARIMBA: Instrument = &[Note::new(Struck { harmonic: 4.0, depth: 0.12 }, A, 0.09, 0.3)];
pub const GLOCKENSPIEL: Instrument = &[Note::new(BELL, A, 0.05, 0.35)];

pub const FLUTE: Instrument = &[
    Note::new(Struck { harmonic: 1.0, depth: 0.1 }, A, 0.085, 0.09).held(0.03, SUSTAIN).wavering(0.006),
    Note::new(Hiss, 3.0 * A, 0.025, 0.07).held(0.01, 0.0),
];
pub const CLARINET: Instrument = &[Note::new(Square, A, 0.125, 0.08).held(0.015, SUSTAIN).wavering(0.004)];
pub const BRASS: Instrument = &[Note::new(Saws, A, 0.18, 0.1).held(0.025, SUSTAIN).bright(4.0).wavering(0.004)];
pub const FIDDLE: Instrument = &[Note::new(Saw, A, 0.125, 0.1).held(0.04, SUSTAIN).bright(3.5).wavering(0.007)];
pub const VIBRAPHONE: Instrument = &[
    Note::new(Struck { harmonic: 1.0, depth: 0.12 }, A, 0.13, 0.8).held(0.003, 0.1),
    Note::new(Sine, 4.0 * A, 0.02, 0.25),
];
pub const GLASS: Instrument = &[Note::new(Struck { harmonic: 2.0, depth: 0.2 }, A, 0.125, 0.7).held(0.003, 0.1)];

// Each bass has overtones, since those are all that a phone can play of it.
pub const ROUND_BASS: Instrument = &[Note::new(Struck { harmonic: 1.0, depth: 0.15 }, A, 0.13, 0.12).held(0.006, 0.6)];
pub const SYNTH_BASS: Instrument = &[Note::new(Saw, A, 0.17, 0.09).held(0.005, SUSTAIN).bright(7.0)];

pub const KICK: Instrument = &[Note::new(Sine, 170.0, 0.3, 0.2).sliding_to(48.0), Note::new(Hiss, 1800.0, 0.08, 0.015)];
pub const SNARE: Instrument =
    &[Note::new(Hiss, 2600.0, 0.24, 0.17), Note::new(Sine, 240.0, 0.13, 0.09).sliding_to(175.0)];
pub const CLAP: Instrument = &[Note::new(Hiss, 1200.0, 0.2, 0.02), Note::new(Hiss, 1500.0, 0.27, 0.15).after(0.012)];
pub const RIM: Instrument = &[Note::new(Hiss, 1700.0, 0.15, 0.04), Note::new(Sine, 480.0, 0.08, 0.04)];
pub const TOM: Instrument = &[Note::new(Sine, 240.0, 0.17, 0.15).sliding_to(140.0), Note::new(Hiss, 700.0, 0.1, 0.05)];
pub const HI_HAT: Instrument = &[Note::new(Hiss, 8500.0, 0.08, 0.05)];
pub const OPEN_HAT: Instrument = &[Note::new(Hiss, 8000.0, 0.06, 0.2)];
pub const SHAKER: Instrument = &[Note::new(Hiss, 6500.0, 0.055, 0.06).held(0.012, 0.0)];
pub const CRASH: Instrument = &[Note::new(Hiss, 6000.0, 0.07, 1.4)];
