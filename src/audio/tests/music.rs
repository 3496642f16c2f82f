//! The pieces: their notes, their loudness, and how they change.

use super::meters::{CLICK, assert_is_clean, largest_jump, loudness, octaves};
use super::{RATE, Recording, sound_of};
use crate::audio::Mix;
use crate::audio::music::notation::{Bar, OCTAVE, Stroke, read_name};
use crate::audio::music::score::{BARS_A_SECTION, BEATS_A_BAR};
use crate::audio::music::{Layer, Layers, Piece};

const MAJOR_SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];

fn music(piece: Piece, layers: Layers) -> Mix {
    Mix { piece, layers, music: 1.0, ..Mix::default() }
}

fn beat_seconds(piece: Piece) -> f32 {
    60.0 / piece.score().beats_a_minute
}

fn bars(piece: Piece) -> impl Iterator<Item = (&'static str, Bar)> {
    piece.score().sections.as_flattened().iter().map(|&text| (text, Bar::read(text)))
}

#[test]
fn every_bar_is_full_and_every_note_of_the_tune_and_the_parts_is_in_the_scale() {
    for piece in Piece::ALL {
        let score = piece.score();
        let is_in_scale = |key: i32| MAJOR_SCALE.contains(&(key - read_name(score.scale).0).rem_euclid(OCTAVE));
        for (text, bar) in bars(piece) {
            assert_eq!(bar.tune.iter().map(|note| note.steps).sum::<usize>(), score.steps_a_bar(), "{text}");
            assert!(bar.tune.iter().filter_map(|note| note.key).all(is_in_scale), "{text}");
            for part in score.parts {
                for pattern in part.patterns.into_iter().filter(|pattern| !pattern.contains(['x', 'o'])) {
                    let strokes = (0..pattern.len()).filter_map(|step| Stroke::at(pattern, step));
                    let mut keys = strokes.flat_map(|stroke| stroke.keys(bar.chord, part.player.register));
                    assert!(keys.all(is_in_scale), "{pattern} under {text}");
                }
            }
        }
    }
}

#[test]
fn no_tune_dwells_a_semitone_from_its_chord() {
    for piece in Piece::ALL {
        for (text, Bar { chord, tune }) in bars(piece) {
            let long_notes = tune.iter().filter(|note| note.steps >= piece.score().steps_a_beat);
            for key in long_notes.filter_map(|note| note.key) {
                let clashes = |tone: &i32| matches!((key - tone).rem_euclid(OCTAVE), 1 | 11);
                assert!(!chord.tones.iter().any(clashes), "{text}");
            }
        }
    }
}

#[test]
fn every_piece_in_full_is_as_loud_as_the_others_through_both_tunes_and_both_leads() {
    for piece in Piece::ALL {
        let mut recording = Recording::new();
        let three_sections = (3 * BARS_A_SECTION * BEATS_A_BAR) as f32 * beat_seconds(piece);
        assert_is_clean(
            &format!("{piece:?}"),
            recording.hold(&music(piece, Layers::ALL), three_sections),
            -18.0..=-16.0,
        );
        recording.save(&format!("piece-{piece:?}"));
    }
}

#[test]
fn a_menu_is_a_little_quieter_than_a_race() {
    assert_is_clean("menu", &sound_of(&Mix::menu(), 20.0), -20.0..=-17.0);
}

#[test]
fn every_layer_of_every_piece_adds_to_the_bed() {
    for piece in Piece::ALL {
        let bed = sound_of(&music(piece, Layers::BED), 1.5);
        for layer in Layer::ALL.into_iter().skip(1) {
            let with_layer = sound_of(&music(piece, Layers::BED.with(layer, true)), 1.5);
            let gains = octaves(&with_layer).into_iter().zip(octaves(&bed)).map(|(with, without)| with - without);
            assert!(gains.fold(0.0, f32::max) > 2.0, "{layer:?} in {piece:?}");
        }
    }
}

#[test]
fn nothing_clicks_when_a_layer_or_the_piece_changes() {
    let mut recording = Recording::new();
    for piece in Piece::ALL {
        let mut layers = Layers::BED;
        for layer in Layer::ALL {
            layers = layers.with(layer, true);
            recording.hold(&music(piece, layers), 0.7);
        }
        recording.hold(&music(piece, layers.thinned(true)), 0.7);
        recording.hold(&music(piece, Layers::BED), 3.0);
        recording.hold(&music(piece, layers), 0.7);
    }
    recording.save("changes");
    assert_is_clean("changes", &recording.samples, -23.0..=-17.0);
}

#[test]
fn the_click_check_finds_a_hard_cut_from_any_piece_to_the_next() {
    let seconds = Piece::ALL.map(|piece| sound_of(&music(piece, Layers::ALL), 1.0));
    for [from, to] in seconds.array_windows() {
        let cut = [&from[..], &to[RATE as usize / 2..]].concat();
        println!("a hard cut jumps by {:.3}", largest_jump(&cut));
        assert!(largest_jump(from) < CLICK && largest_jump(&cut) > CLICK);
    }
}

#[test]
fn a_layer_or_a_piece_that_is_asked_for_between_beats_waits_for_the_next() {
    let bed = music(Piece::Glacier, Layers::BED);
    let unchanged = sound_of(&bed, 2.0);
    for next in [music(Piece::Glacier, Layers::ALL), music(Piece::Forest, Layers::BED)] {
        let mut recording = Recording::new();
        recording.hold(&bed, 1.2 * beat_seconds(Piece::Glacier));
        recording.hold(&next, 1.0);
        let first_change = recording.samples.iter().zip(&unchanged).position(|(a, b)| a != b).unwrap();
        let beats = first_change as f32 / RATE as f32 / beat_seconds(Piece::Glacier);
        assert!((beats - 2.0).abs() < 0.02, "{beats}");
    }
}

#[test]
fn a_big_air_takes_the_bass_and_the_drums_away_and_leaves_the_tune() {
    let mut recording = Recording::new();
    let full = octaves(recording.hold(&music(Piece::Resort, Layers::ALL), 2.0));
    let air = music(Piece::Resort, Layers::ALL.thinned(true));
    recording.hold(&air, 0.6);
    let thin = recording.hold(&air, 1.0);
    assert!(octaves(thin)[0] < full[0] - 8.0 && loudness(thin) > -25.0, "{:?} from {full:?}", octaves(thin));
}

#[test]
fn a_piece_that_comes_back_takes_up_at_another_section() {
    let mut recording = Recording::new();
    let tune = music(Piece::Glacier, Layers::BED.with(Layer::Tune, true));
    let first = octaves(recording.hold(&tune, 3.0));
    recording.hold(&music(Piece::Lodge, Layers::BED), 1.0);
    let second = octaves(recording.hold(&tune, 3.0));
    // The second section's lead plays an octave lower.
    assert!(second[3] < first[3] - 3.0, "{first:?} and then {second:?}");
}
