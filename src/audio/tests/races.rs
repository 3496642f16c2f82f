//! Whole races, as a bot hears them.

use super::meters::{assert_is_clean, loudness, peak_db};
use super::{FRAME_RATE, RATE, Recording, sound_of};
use crate::audio::music::Layer;
use crate::audio::{Ambience, Cue, Mix, RaceAudioInput, RaceListener};
use powderline_sim::{GroundSpec, Input, Length, MAX_RIDERS, Mountain, Pilot, Race, RaceSetup, Rules, Seed, step};

const SEED: Seed = Seed(2);

/// Every tick of a race of 1 km.
fn ride(mountain: &Mountain, rules: Rules, pilots: &[Pilot]) -> Vec<Race> {
    let length = if rules == Rules::KNOCKOUT { Length::LONGEST } else { Length::CHOICES[0] };
    let setup = RaceSetup::new(SEED, GroundSpec::Mountain(length), rules).with_pilots(pilots);
    let mut race = setup.start(&setup.build_ground());
    let mut ticks = vec![race];
    while !race.is_over() {
        step(&mut race, mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
        ticks.push(race);
    }
    ticks
}

/// What `seat` hears of each of these frames. An event is told in the first frame that has it.
fn hear<'a>(mountain: &Mountain, seat: usize, frames: impl IntoIterator<Item = &'a Race>) -> Vec<Mix> {
    let mut listener = RaceListener::default();
    let mut ambience = Ambience::default();
    let mut told = 0;
    let mut mixes = Vec::new();
    for race in frames {
        let events: Vec<_> = race.events().since(told).copied().collect();
        told = told.max(race.events().count());
        let ground_spec = &GroundSpec::WHOLE_MOUNTAIN;
        let heard = RaceAudioInput { id: 1, ground_spec, ground: mountain, seed: SEED, race, seat, events: &events };
        let mut mix = listener.listen(heard.id, race, seat, &events);
        ambience.add_to(&mut mix, &heard);
        mixes.push(mix);
    }
    mixes
}

fn record(mixes: impl IntoIterator<Item = Mix>) -> Recording {
    let mut recording = Recording::new();
    for mix in mixes {
        recording.add_frame(mix);
    }
    recording
}

#[test]
fn a_race_is_near_minus_16_lufs_alone_and_among_sixteen_with_neither_music_nor_effects_drowning_the_other() {
    let mountain = Mountain::new(SEED);
    let pack: Vec<_> = [Pilot::Reckless, Pilot::Medium].into_iter().cycle().take(MAX_RIDERS).collect();
    for pilots in [&[Pilot::Hard][..], &pack] {
        let mixes = hear(&mountain, 0, &ride(&mountain, Rules::RACE.with_close_racing(true), pilots));
        let name = format!("race-of-{}", pilots.len());
        let whole = record(mixes.clone());
        whole.save(&name);
        assert_is_clean(&name, &whole.samples, -17.5..=-14.5);
        let effects = record(mixes.iter().map(|mix| Mix { music: 0.0, ..mix.clone() }));
        let added_by_music = loudness(&whole.samples) - loudness(&effects.samples);
        println!("the music adds {added_by_music:.1} dB");
        assert!((1.5..=4.5).contains(&added_by_music), "{added_by_music}");
        assert_eq!(mixes.iter().any(|mix| mix.track > 0.0), pilots.len() > 1);
        assert_eq!(mixes.iter().any(|mix| mix.pack.max_element() > 0.0), pilots.len() > 1);
    }
}

#[test]
fn the_music_builds_and_the_crowd_swells_towards_the_finish_and_cheers_at_the_line() {
    let mountain = Mountain::new(SEED);
    let mixes = hear(&mountain, 0, &ride(&mountain, Rules::RACE, &[Pilot::Hard]));
    let entries = Layer::ALL.map(|layer| mixes.iter().position(|mix| mix.layers.has(layer)).expect("each one plays"));
    let [bed, tune, pulse, drive, _, finale] = entries;
    assert!(bed < tune && tune <= pulse && pulse < drive && drive < finale, "{entries:?}");

    let line = mixes.iter().position(|mix| mix.cues.contains(&Cue::Finish)).unwrap();
    let crowd_only = |mix: &Mix| {
        let cues = mix.cues.iter().copied().filter(|&cue| cue == Cue::Finish).collect();
        Mix { crowd: mix.crowd, cues, ..super::effects() }
    };
    let mut crowd = record(mixes[line - 12 * FRAME_RATE..line].iter().map(crowd_only));
    crowd.hold(&crowd_only(&mixes[line]), 8.0);
    crowd.save("crowd");
    let seconds: Vec<_> = crowd.samples.chunks(RATE as usize).map(loudness).collect();
    let [far, nearer, at_line, cheering, settled] = [0, 7, 11, 14, 19].map(|second| seconds[second]);
    assert!(far < nearer && nearer + 5.0 < at_line && at_line < cheering && settled + 5.0 < cheering, "{seconds:?}");
}

#[test]
fn a_race_that_is_over_leaves_no_sound_of_riding_for_anybody() {
    let mountain = Mountain::new(SEED);
    let ticks = ride(&mountain, Rules::RACE, &[Pilot::Hard, Pilot::Idle]);
    for seat in 0..2 {
        let last = hear(&mountain, seat, &ticks).pop().unwrap();
        assert!(peak_db(&sound_of(&Mix { music: 0.0, crowd: 0.0, cues: Vec::new(), ..last }, 0.5)) < -70.0);
    }
}

#[test]
fn nothing_is_heard_twice_when_a_knockout_is_rolled_back_at_every_tick() {
    const ROLLBACK_TICKS: usize = 30;
    let mountain = Mountain::new(SEED);
    let ticks = ride(&mountain, Rules::KNOCKOUT, &[Pilot::Hard, Pilot::Medium, Pilot::Easy]);
    let rolled_back = (0..ticks.len()).flat_map(|tick| [&ticks[tick.saturating_sub(ROLLBACK_TICKS)], &ticks[tick]]);
    let standings = ticks[ticks.len() - 1].standings();
    let cues = |mixes: Vec<Mix>| mixes.into_iter().flat_map(|mix| mix.cues).collect::<Vec<_>>();
    let count = |cues: &[Cue]| {
        [Cue::Count, Cue::KnockedOut, Cue::RivalKnockedOut, Cue::Finish]
            .map(|cue| cues.iter().filter(|&&heard| heard == cue).count())
    };
    for (seat, expected) in [(standings[0], [3, 0, 2, 1]), (standings[2], [3, 1, 1, 0])] {
        let heard = cues(hear(&mountain, seat, rolled_back.clone()));
        assert_eq!(count(&heard), expected);
        let calls: Vec<_> = heard.iter().filter(|cue| matches!(cue, Cue::Place { .. })).collect();
        assert!(calls.len() > 3 && (1..calls.len()).all(|index| !calls[..index].contains(&calls[index])), "{calls:?}");
    }
}

#[test]
fn a_knockout_has_its_finale_when_two_are_left() {
    let mountain = Mountain::new(SEED);
    let ticks = ride(&mountain, Rules::KNOCKOUT, &[Pilot::Hard, Pilot::Medium, Pilot::Easy]);
    let mixes = hear(&mountain, ticks[ticks.len() - 1].standings()[0], &ticks);
    let finale = mixes.iter().position(|mix| mix.layers.has(Layer::Finale)).expect("it has one");
    assert_eq!(ticks[finale].riders_left(), 2);
}
