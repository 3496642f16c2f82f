//! Measures the rendered sound. With `POWDERLINE_WAV` set to a folder, it is also written there.

use super::music::Music;
use super::*;
use glam::Vec2;
use powderline_sim::{Input, MAX_RIDERS, Mountain, Pilot, Race, Seed, step};

const RATE: u32 = 48_000;

fn loudness(samples: &[Vec2]) -> f64 {
    let mut meter = ebur128::EbuR128::new(2, RATE, ebur128::Mode::I).unwrap();
    meter.add_frames_f32(bytemuck::cast_slice(samples)).unwrap();
    meter.loudness_global().unwrap()
}

fn peak_db(samples: &[Vec2]) -> f32 {
    20.0 * samples.iter().map(|sample| sample.abs().max_element()).fold(0.0, f32::max).log10()
}

fn save(name: &str, samples: &[Vec2]) {
    let Some(folder) = std::env::var_os("POWDERLINE_WAV") else { return };
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut writer = hound::WavWriter::create(std::path::Path::new(&folder).join(name), spec).unwrap();
    for &sample in bytemuck::cast_slice::<Vec2, f32>(samples) {
        writer.write_sample(sample).unwrap();
    }
}

/// A whole race as one bot hears it, with each mix passed through `adjust`.
fn hear(pilot: Pilot, adjust: impl Fn(Mix) -> Mix) -> Vec<Vec2> {
    let mountain = Mountain::new(Seed(2));
    let mut listener = RaceListener::default();
    let mut mixer = Mixer::new(RATE);
    let mut race = Race::new(&mountain, Seed(2), Default::default(), &[pilot, Pilot::Hard]);
    let mut samples = Vec::new();
    // The last rider in needs a few seconds more to stop.
    let mut run_out = 0..360;
    while !race.is_over() || run_out.next().is_some() {
        let seen = race.events().count();
        step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        let events: Vec<_> = race.events().since(seen).copied().collect();
        mixer.set_mix(adjust(listener.listen(1, &race, 0, &events)));
        let mut block = [Vec2::ZERO; RATE as usize / 60];
        mixer.render(&mut block);
        samples.extend(block);
    }
    samples
}

#[test]
fn the_music_is_near_minus_16_lufs_with_a_decibel_of_headroom_and_loops_without_a_click() {
    let mut music = Music::new(RATE as f32);
    let length = music.length();
    let mut samples = vec![Vec2::ZERO; 3 * length];
    for block in samples.chunks_mut(mixer::BLOCK) {
        music.play(block, true);
    }
    let (second, third) = samples[length..].split_at(length);
    save("music.wav", second);
    println!("music: {:.1} LUFS, peak {:.1} dBFS", loudness(second), peak_db(second));
    assert!((loudness(second) + 16.0).abs() < 1.0 && peak_db(second) <= -1.0);
    assert!(second.iter().zip(third).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)), "each time round is the same");

    // A click is a sudden bend in the wave: the loop's seam must bend no more than any other bar line.
    let bend = |at: usize| {
        samples[at - 8..at + 8]
            .windows(3)
            .map(|three| (three[0] - 2.0 * three[1] + three[2]).length())
            .fold(0.0, f32::max)
    };
    let bar_lines = (1..music::BARS).map(|bar| bend(length + bar * length / music::BARS)).fold(0.0, f32::max);
    assert!(bend(2 * length) <= bar_lines * 1.5, "{} at the seam, {bar_lines} elsewhere", bend(2 * length));
}

#[test]
fn a_race_never_clips_and_its_music_is_about_10_db_under_its_effects() {
    for pilot in [Pilot::Hard, Pilot::Reckless] {
        let whole = hear(pilot, |mix| mix);
        save(&format!("{}.wav", pilot.name()), &whole);
        let under = loudness(&hear(pilot, |mix| Mix { music: 0.0, ..mix }))
            - loudness(&hear(pilot, |mix| Mix { effects: 0.0, ..mix }));
        println!(
            "{pilot:?}: {:.1} LUFS, peak {:.1} dBFS, music {under:.1} dB under",
            loudness(&whole),
            peak_db(&whole)
        );
        assert!(peak_db(&whole) <= -1.0 && (8.0..=12.0).contains(&under));
        assert!(peak_db(&whole[whole.len() - 4800..]) < -40.0, "a rider who has stopped past the finish hears nothing");
    }
}

#[test]
fn no_loop_outlives_the_mix_that_asked_for_it() {
    let mut mixer = Mixer::new(RATE);
    let mut samples = vec![Vec2::ZERO; 3 * RATE as usize];
    mixer.set_mix(Mix { wind: 1.0, hiss: 1.0, rail: 1.0, boost: 1.0, music: 1.0, effects: 1.0, ..Mix::default() });
    mixer.render(&mut samples);
    assert!(peak_db(&samples[..24_000]) > -12.0 && peak_db(&samples[samples.len() - 4800..]) < -70.0);
}
