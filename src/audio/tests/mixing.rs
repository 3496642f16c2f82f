//! The cues, and how the mixer copes with too much or too little.

use super::meters::{assert_is_clean, loudness, peak_db};
use super::{RATE, Recording, effects, sound_of};
use crate::audio::board::Board;
use crate::audio::mix::NearbyCue;
use crate::audio::music::Layers;
use crate::audio::{Cue, Mix};
use glam::Vec2;
use powderline_sim::MAX_RIDERS;
use powderline_sim::mountain::PlaceKind;
use powderline_view::hud::Emote;

/// Every unbroken sound at its loudest.
fn everything() -> Mix {
    let board = Board { level: 1.0, speed: 28.0, ..Board::default() };
    let riding = Mix { wind: 1.0, board, pack: Vec2::ONE, track: 1.0, rail: 1.0, boost: 1.0, ..effects() };
    Mix { avalanche: 1.0, crowd: 1.0, echo: 1.0, layers: Layers::ALL, music: 1.0, ..riding }
}

#[test]
fn no_loop_outlives_the_mix_that_asked_for_it() {
    let mut recording = Recording::new();
    let mut samples = vec![Vec2::ZERO; 3 * RATE as usize];
    recording.mixer.set_mix(everything());
    recording.mixer.render(&mut samples);
    assert!(peak_db(&samples[..24_000]) > -12.0 && peak_db(&samples[samples.len() - 4800..]) < -70.0);
}

#[test]
fn each_place_emote_and_moment_has_a_sound_of_its_own_that_is_heard_and_is_not_loud() {
    let calls = PlaceKind::all().map(|kind| Cue::Place { kind, number: 0 });
    let moments = [Cue::Carve, Cue::Air, Cue::NearMiss, Cue::Rock, Cue::Fanfare, Cue::KnockedOut, Cue::RivalKnockedOut];
    let mut heard = Vec::new();
    let mut all = Recording::new();
    for cue in calls.chain(Emote::ALL.map(Cue::Emote)).chain(moments) {
        let samples = sound_of(&Mix { cues: vec![cue], ..effects() }, 1.5);
        assert!((-26.0..-4.0).contains(&peak_db(&samples)), "{cue:?} peaks at {} dBFS", peak_db(&samples));
        assert!(!heard.contains(&samples), "{cue:?}");
        all.samples.extend(&samples);
        heard.push(samples);
    }
    all.save("cues");
}

#[test]
fn a_podium_is_greeted_cleanly_and_then_has_fuller_music_than_a_menu() {
    let mut recording = Recording::new();
    let menu = loudness(recording.hold(&Mix::menu(), 6.0));
    recording.hold(&Mix::podium(), 9.0);
    let podium = loudness(recording.hold(&Mix::podium(), 6.0));
    recording.save("podium");
    assert_is_clean("podium", &recording.samples[5 * RATE as usize..], -18.0..=-14.0);
    assert!(podium > menu + 0.5, "{podium} against {menu}");
}

#[test]
fn sixteen_horns_at_once_are_one_horn() {
    let horns = |count: usize| sound_of(&Mix { cues: vec![Cue::Emote(Emote::Horn); count], ..effects() }, 1.0);
    assert!(horns(MAX_RIDERS) == horns(1));
}

#[test]
fn nothing_clips_at_the_highest_volume_while_sixteen_riders_crash_and_emote_in_every_frame() {
    let crash = |seat: usize| NearbyCue { cue: Cue::Landing(seat as f32 / 16.0), gain: 0.5, pan: 0.0 };
    let cues = [&Emote::ALL.map(Cue::Emote)[..], &[Cue::Wipeout, Cue::Finish, Cue::RivalKnockedOut]].concat();
    let nearby_cues = (0..MAX_RIDERS).map(crash).collect();
    let din = Mix { cues, nearby_cues, music: 1.6, effects: 1.6, ..everything() };
    let mut recording = Recording::new();
    for _ in 0..180 {
        recording.add_frame(din.clone());
    }
    assert_is_clean("din", &recording.samples, -14.0..=-7.0);
}
