//! What is heard now and then in each kind of place: birds, bells, ice and traffic.

use super::crowd::shout;
use super::voice::{BELL, Note, Wave, Wave::*, interval, midi_pitch};
use powderline_sim::mountain::PlaceKind;

/// Successive calls take these pitches, in semitones, and these sides, so that no two are alike.
const TRANSPOSITIONS: [i32; 5] = [0, -5, 2, -3, 4];
const PANS: [f32; 3] = [-0.6, 0.5, 0.1];
/// Lifts every call clear of the board and the music.
const GAIN: f32 = 1.6;

/// The score of a place's call. Each note is given as its wave, its pitch in hertz, its gain and its length in seconds.
pub(super) fn notes(kind: PlaceKind, number: u32) -> Vec<Note> {
    use PlaceKind::*;
    let swell = |attack: f32, note: Note| Note { attack, ..note };
    let repeated =
        |count: u8, gap: f32, note: Note| (0..count).map(|index| note.after(f32::from(index) * gap)).collect();
    let notes: Vec<Note> = match kind {
        // Loose snow that slides, and a stone that falls.
        Headwall => vec![swell(0.4, Note::new(Hiss, 320.0, 0.3, 1.0).sliding_to(140.0))],
        Gully => repeated(3, 0.13, Note::new(Hiss, 1900.0, 0.22, 0.05)),
        // A cowbell, a crowd and an air horn.
        BankedSlalom => repeated(4, 0.14, Note::new(BELL, 560.0, 0.08, 0.12)),
        Halfpipe => {
            vec![shout(420.0, 0.4), shout(530.0, 0.3).after(0.2), swell(0.35, Note::new(Hiss, 900.0, 0.12, 0.9))]
        }
        BigAir => [466.0, 587.0].map(|pitch| swell(0.03, Note::new(Saws, pitch, 0.07, 0.6))).into(),
        // A small bird, snow that drops from a branch, and a raven.
        ForestTrack => repeated(3, 0.12, Note::new(Sine, 2900.0, 0.05, 0.08).sliding_to(4100.0)),
        Pillows => repeated(2, 0.22, swell(0.03, Note::new(Hiss, 260.0, 0.45, 0.25))),
        CliffBand => repeated(2, 0.3, swell(0.03, Note::new(Saws, 520.0, 0.09, 0.2).sliding_to(390.0))),
        // Wind that whistles.
        Ridge => vec![swell(0.6, Note::new(Sine, 620.0, 0.05, 1.2).sliding_to(880.0))],
        // Ice that sings, creaks and drips.
        FrozenLake => repeated(2, 0.18, Note::new(Sine, 1700.0, 0.09, 0.7).sliding_to(140.0)),
        Glacier => repeated(7, 0.055, Note::new(Saws, 150.0, 0.16, 0.05).sliding_to(95.0)),
        IceCave => repeated(2, 0.37, Note::new(BELL, 1900.0, 0.07, 0.25).sliding_to(2300.0)),
        // A lorry that goes by.
        RoadGap => vec![swell(0.6, Note::new(Saws, 105.0, 0.13, 1.1).sliding_to(80.0))],
        // Its bells have a pitch, and are the `peal`.
        Village => Vec::new(),
    };
    let ratio = interval(TRANSPOSITIONS[number as usize % TRANSPOSITIONS.len()]);
    let pan = PANS[number as usize % PANS.len()];
    notes.into_iter().map(|note| note.transposed(ratio).placed(GAIN, pan)).collect()
}

/// Three strokes of the village's bells, in D major. Each call rings the next change.
pub(super) fn peal(number: u32) -> Vec<Note> {
    const CHANGES: [[i32; 3]; 4] = [[78, 76, 74], [71, 69, 62], [76, 78, 71], [74, 69, 62]];
    const STROKE_SECONDS: f32 = 0.5;
    /// The clang of the clapper, whose overtones lie between the harmonics.
    const CLANG: Wave = Struck { harmonic: 1.4, depth: 0.25 };
    let stroke = |(index, key): (usize, i32)| {
        let pitch = midi_pitch(key);
        // A church bell hums an octave below its note, and rings an octave above.
        let partials = [
            Note::new(Sine, pitch / 2.0, 0.05, 2.2),
            Note::new(CLANG, pitch, 0.1, 1.8),
            Note::new(Sine, pitch * 2.0, 0.05, 1.0),
        ];
        partials.map(|note| note.after(index as f32 * STROKE_SECONDS).placed(1.0, PANS[index]))
    };
    CHANGES[number as usize % CHANGES.len()].into_iter().enumerate().flat_map(stroke).collect()
}
