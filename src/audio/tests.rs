//! Measures the rendered sound. With `POWDERLINE_WAV` set to a folder, it is also written there.

use super::music::Music;
use super::*;
use glam::Vec2;
use powderline_sim::mountain::PlaceKind;
use powderline_sim::{ForkWay, Fx, Ground, Input, MAX_RIDERS, Mountain, Pilot, Race, Rider, Seed, step};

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
    let mut ambience = Ambience::default();
    let mut mixer = Mixer::new(RATE);
    let mut race = Race::new(&mountain, Seed(2), Default::default(), &[pilot, Pilot::Hard]);
    let mut samples = Vec::new();
    // The last rider in needs a few seconds more to stop.
    let mut run_out = 0..360;
    while !race.is_over() || run_out.next().is_some() {
        let seen = race.events().count();
        step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        let events: Vec<_> = race.events().since(seen).copied().collect();
        let mut mix = listener.listen(1, &race, 0, &events);
        ambience.add_to(&mut mix, Seed(2), &race, 0);
        mixer.set_mix(adjust(mix));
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

/// The first half second of a mix.
fn sound_of(mix: Mix) -> Vec<Vec2> {
    let mut mixer = Mixer::new(RATE);
    let mut samples = vec![Vec2::ZERO; RATE as usize / 2];
    mixer.set_mix(Mix { effects: 1.0, music: 0.0, ..mix });
    mixer.render(&mut samples);
    samples
}

/// What a rider hears at one point of a mountain, at 72 km/h.
fn mix_at(seed: Seed, progress: Fx, offset: Fx) -> Mix {
    let mountain = Mountain::new(seed);
    let mut race = Race::new(&mountain, seed, Default::default(), &[Pilot::Idle]);
    race.drop_in(&mountain, 0, Rider::moving(&mountain, mountain.point(progress, offset), Fx::ZERO, Fx::int(20)));
    let mut mix = RaceListener::default().listen(1, &race, 0, &[]);
    Ambience::default().add_to(&mut mix, seed, &race, 0);
    mix
}

/// The same halfway through the first place of a kind, on one of its ways.
fn mix_in(kind: PlaceKind, way: ForkWay) -> Mix {
    let find = |seed: Seed| {
        let mountain = Mountain::new(seed);
        let place = mountain.terrain().places(Fx::ZERO, Fx::int(1999)).into_iter().find(|place| place.kind == kind)?;
        let halfway = (place.from + place.to) / 2;
        Some(mix_at(seed, halfway, mountain.racing_line(halfway, way).offset))
    };
    (0..40).map(Seed).find_map(find).expect("some mountain has one")
}

#[test]
fn each_place_a_carve_and_an_air_have_a_sound_of_their_own_that_is_heard_and_is_not_loud() {
    let calls = PlaceKind::all().map(|kind| Cue::Place { kind, number: 0 });
    let mut heard = Vec::new();
    for cue in calls.chain([Cue::Carve, Cue::Air, Cue::NearMiss]) {
        let samples = sound_of(Mix { cues: vec![cue], ..Mix::default() });
        assert!((-36.0..-6.0).contains(&peak_db(&samples)), "{cue:?} peaks at {} dBFS", peak_db(&samples));
        assert!(!heard.contains(&samples), "{cue:?}");
        heard.push(samples);
    }
}

#[test]
fn the_cave_rings_only_inside_the_forest_is_hushed_and_the_ridge_is_windy() {
    let tail = |way: ForkWay| {
        let echo = mix_in(PlaceKind::IceCave, way).echo;
        peak_db(&sound_of(Mix { echo, cues: vec![Cue::Knock], ..Mix::default() })[RATE as usize / 4..])
    };
    assert!(tail(ForkWay::Bold) > -45.0 && tail(ForkWay::Safe) < -70.0, "{}", tail(ForkWay::Bold));

    let open = mix_at(Seed(1), Fx::int(40), Fx::ZERO).wind;
    assert!(mix_in(PlaceKind::ForestTrack, ForkWay::Safe).wind < 0.7 * open);
    assert!(mix_in(PlaceKind::Ridge, ForkWay::Bold).wind > 1.3 * open);
}

#[test]
fn deep_snow_sounds_far_lower_than_the_run() {
    let crossings = |progress: Fx, offset: i32| {
        let samples = sound_of(Mix { wind: 0.0, cues: Vec::new(), ..mix_at(Seed(1), progress, Fx::int(offset)) });
        samples.windows(2).filter(|pair| pair[0].x * pair[1].x < 0.0).count()
    };
    let deep = crossings(Fx::int(10), 40);
    assert!(deep > 0 && deep * 2 < crossings(Fx::int(10), 0), "{deep}");
}
