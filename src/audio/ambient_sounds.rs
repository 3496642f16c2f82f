//! What is heard now and then in each kind of place: birds, bells, ice and traffic.

use super::voice::{Note, Wave::*, midi_pitch};
use powderline_sim::mountain::PlaceKind;

/// Successive calls take these pitches, in semitones, and these sides, so that no two are alike.
const TRANSPOSITIONS: [f32; 5] = [0.0, -5.0, 2.0, -3.0, 4.0];
const PANS: [f32; 3] = [-0.6, 0.5, 0.1];

/// The score of a place's call. Each note is given as its wave, its pitch in hertz, its gain and its length in seconds.
pub(super) fn notes(kind: PlaceKind, number: u32) -> Vec<Note> {
    use PlaceKind::*;
    let swell = |attack: f32, note: Note| Note { attack, ..note };
    let repeated =
        |count: u8, gap: f32, note: Note| (0..count).map(|index| note.after(f32::from(index) * gap)).collect();
    let notes: Vec<Note> = match kind {
        // Loose snow that slides, and a stone that falls.
        Headwall => vec![swell(0.4, Note::new(Noise, 320.0, 0.3, 1.0).sliding_to(140.0))],
        Gully => repeated(3, 0.13, Note::new(Noise, 1900.0, 0.22, 0.05)),
        // A cowbell, a crowd and an air horn.
        BankedSlalom => repeated(4, 0.14, Note::new(Bell, 560.0, 0.08, 0.12)),
        Halfpipe => [800.0, 1300.0].map(|pitch| swell(0.35, Note::new(Noise, pitch, 0.12, 0.9))).into(),
        BigAir => [466.0, 587.0].map(|pitch| swell(0.03, Note::new(Saws, pitch, 0.07, 0.6))).into(),
        // A small bird, snow that drops from a branch, and a raven.
        ForestTrack => repeated(3, 0.12, Note::new(Sine, 2900.0, 0.05, 0.08).sliding_to(4100.0)),
        Pillows => repeated(2, 0.22, swell(0.03, Note::new(Noise, 260.0, 0.45, 0.25))),
        CliffBand => repeated(2, 0.3, swell(0.03, Note::new(Saws, 520.0, 0.09, 0.2).sliding_to(390.0))),
        // Wind that whistles.
        Ridge => vec![swell(0.6, Note::new(Sine, 620.0, 0.05, 1.2).sliding_to(880.0))],
        // Ice that sings, creaks and drips.
        FrozenLake => repeated(2, 0.18, Note::new(Sine, 1700.0, 0.09, 0.7).sliding_to(140.0)),
        Glacier => repeated(7, 0.055, Note::new(Saws, 150.0, 0.16, 0.05).sliding_to(95.0)),
        IceCave => repeated(2, 0.37, Note::new(Bell, 1900.0, 0.07, 0.25).sliding_to(2300.0)),
        // A lorry that goes by, and the church.
        RoadGap => vec![swell(0.6, Note::new(Saws, 105.0, 0.13, 1.1).sliding_to(80.0))],
        Village => [62, 74, 77].map(|key| Note::new(Bell, midi_pitch(key), 0.07, 2.2)).into(),
    };
    let ratio = (TRANSPOSITIONS[number as usize % TRANSPOSITIONS.len()] / 12.0).exp2();
    let pan = PANS[number as usize % PANS.len()];
    let varied = |note: Note| Note { pitch: note.pitch * ratio, final_pitch: note.final_pitch * ratio, pan, ..note };
    notes.into_iter().map(varied).collect()
}
