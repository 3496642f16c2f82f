//! Replays, ghosts and challenge links: what they prove, what they survive, and what they refuse.

use crate::memory_network::*;
use crate::support::handmade_replay::{seal, unseal};
use crate::support::*;
use powderline_sim::replay::*;
use powderline_sim::rider::RiderMode;
use powderline_sim::*;

/// It tells the way only on the open slope, whose run is straight.
fn astray(race: &Race) -> f64 {
    real(race.riders()[0].course) * 360.0 + real(race.riders()[0].position.x)
}

/// Busy fingers: some key changes about `rate` times a second.
fn keys(seed: u64, rate: u32) -> impl FnMut(&Race, Input) -> Input {
    let mut rng = Rng::new(seed);
    move |race, held| match (rng.below(60) < rate, rng.below(10)) {
        (false, _) => held,
        (true, 0..6) if held.steer_steps() != 0 => held.steering(0),
        (true, 0..6) => held.steering(if astray(race) + real(rng.around(fx!(9))) > 0.0 { -7 } else { 7 }),
        (true, _) => {
            let button = [Button::Tuck, Button::Tuck, Button::Jump, Button::Grab, Button::Boost][rng.below(5) as usize];
            held.with(button, !held.holds(button))
        }
    }
}

/// A thumb that never rests, and a second finger that keeps jumping.
fn thumb(seed: u64) -> impl FnMut(&Race, Input) -> Input {
    let mut rng = Rng::new(seed);
    let mut axis = 0.0;
    let mut speed = 0.0;
    move |race, held| {
        speed = speed * 0.9 + real(rng.around(fx!(0.07))) - (axis + astray(race) / 40.0) * 0.02;
        axis = f64::clamp(axis + speed, -1.0, 1.0);
        let second = held.holds(Button::Jump) != (rng.below(60) == 0);
        let tuck = held.holds(Button::Tuck) != (rng.below(45) == 0);
        held.following(fixed(axis)).with(Button::Jump, second).with(Button::Grab, second).with(Button::Tuck, tuck)
    }
}

fn specimen() -> Replay {
    record_race(player_setup(3, GroundSpec::Mountain(metres(300)), 2), keys(3, 6))
}

#[test]
fn any_race_comes_back_whole_from_its_file_and_from_its_link_and_holds() {
    let specs = [
        GroundSpec::Mountain(metres(400)),
        GroundSpec::WHOLE_MOUNTAIN,
        GroundSpec::OpenSlope(metres(400)),
        GroundSpec::Derby,
        GroundSpec::Course(stage(1)),
    ];
    for (seed, spec) in (0..15).zip(specs.iter().cycle()) {
        let mut rng = Rng::new(seed);
        let any = |_: &Race, held| if rng.below(9) == 0 { bytemuck::cast(rng.roll() as u16) } else { held };
        let replay = record_race(player_setup(seed, spec.clone(), seed as u8 % 3), any);
        assert!(Replay::from_bytes(&replay.to_bytes()).unwrap() == replay, "seed {seed}");
        assert!(Replay::from_code(&replay.to_code()).unwrap().check().unwrap().0 == replay, "seed {seed}");
    }
}

#[test]
fn a_two_kilometre_run_fits_a_link_by_keyboard_and_by_touch() {
    let changes = |replay: &Replay| {
        let held: Vec<Inputs> = replay.inputs.iter().collect();
        held.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64 / (held.len() as f64 / 60.0)
    };
    for (hands, least_rate, limit) in [("keyboard", 7.0, 2000.0), ("touch", 14.0, 4000.0)] {
        let run = |seed| {
            let setup = player_setup(seed, GroundSpec::OpenSlope(metres(2000)), 7);
            if hands == "touch" { record_race(setup, thumb(seed)) } else { record_race(setup, keys(seed, 8)) }
        };
        let runs: Vec<Replay> = (0..10).map(run).collect();
        expect(&format!("{hands}: changes a second"), mean(runs.iter().map(changes)), least_rate..=60.0);
        expect(
            &format!("{hands}: seconds"),
            mean(runs.iter().map(|run| run.inputs.ticks() as f64 / 60.0)),
            80.0..=200.0,
        );
        let longest =
            runs.iter().map(|run| format!("https://powderline.example.com/play/#run={}", run.to_code()).len()).max();
        expect(&format!("{hands}: the longest link"), longest.unwrap() as f64, 0.0..=limit);
    }
}

#[test]
fn a_file_that_is_cut_edited_or_too_large_and_a_link_that_is_cut_are_refused_with_the_cause() {
    let bytes = specimen().to_bytes();
    let code = specimen().to_code();
    for length in 0..bytes.len() {
        assert_eq!(Replay::from_bytes(&bytes[..length]), Err(ReplayError::CutShort));
    }
    for bit in 0..bytes.len() * 8 {
        let mut edited = bytes.clone();
        edited[bit / 8] ^= 1 << (bit % 8);
        assert!(Replay::from_bytes(&edited).is_err(), "bit {bit}");
    }
    // Its last four characters may be all padding.
    for length in 0..code.len() - 4 {
        assert_eq!(Replay::from_code(&format!("{}…", &code[..length])), Err(ReplayError::CutShort));
    }
    let cases = [
        ([&bytes[..], b"x"].concat(), ReplayError::Damaged),
        ([b"PWDR\x03", &bytes[5..]].concat(), ReplayError::Newer),
        (b"{\"name\": 1}".to_vec(), ReplayError::Foreign),
        ([&bytes[..], &vec![0; Replay::MAX_BYTES]].concat(), ReplayError::TooLarge),
        (seal(2, &vec![0; Replay::MAX_BYTES + 1]), ReplayError::TooLarge),
    ];
    for (bytes, error) in cases {
        assert_eq!(Replay::from_bytes(&bytes), Err(error));
    }
}

#[test]
fn a_link_that_has_been_wrapped_or_put_in_a_sentence_is_the_same_link() {
    let code = specimen().to_code();
    let whole = Replay { poses: Vec::new(), ..specimen() };
    assert!(code.ends_with('A'));
    for text in [format!("{}\r\n {}", &code[..70], &code[70..]), format!("{code})."), format!("{code} beat that")] {
        assert!(Replay::from_code(&text).unwrap() == whole, "{text}");
    }
}

#[test]
fn a_forged_time_input_or_pose_with_a_good_checksum_does_not_hold() {
    let honest = specimen();
    let other = record_race(specimen().setup, keys(4, 6));
    let forge = |change: &dyn Fn(&mut Replay)| {
        let mut forged = honest.clone();
        change(&mut forged);
        Replay::from_bytes(&forged.to_bytes()).unwrap().check().map(drop).unwrap_err()
    };
    assert_eq!(forge(&|run| run.results[0].ending = Some((Ending::Finished, 9000))), ReplayError::Untrue("times"));
    assert_eq!(forge(&|run| run.hash += 1), ReplayError::Untrue("final state"));
    assert_eq!(forge(&|run| run.poses = other.poses.clone()), ReplayError::Untrue("poses"));
    assert_eq!(forge(&|run| run.inputs = run.inputs.iter().take(500).collect()), ReplayError::Untrue("whole race"));
    assert!(matches!(forge(&|run| run.setup.seed.0 += 1), ReplayError::Untrue(_)));
    assert!(matches!(forge(&|run| run.inputs = other.inputs.clone()), ReplayError::Untrue(_)));
}

#[test]
fn whatever_body_the_decoder_accepts_is_safe_to_check_to_seek_and_to_show() {
    let mut rng = Rng::new(1);
    let mut accepted = 0;
    let short = record_race(
        player_setup(
            1,
            GroundSpec::Course(course(r#"{"length": 120}, {"left": 40, "radius": 60}"#).design().clone()),
            1,
        ),
        keys(1, 5),
    );
    let files = [
        record_race(player_setup(1, GroundSpec::Mountain(metres(100)), 1), keys(1, 5)).to_bytes(),
        short.to_bytes(),
        include_bytes!("../samples/format-1/invisible-names.powder").to_vec(),
    ];
    for file in files {
        let (version, body) = unseal(&file);
        for round in 0..1500 {
            let mut damaged = body.clone();
            for _ in 0..=rng.below(2) {
                // The setup, the results and the inputs are at the front, and the far longer poses behind.
                let place = rng.below(if round % 2 == 0 { 200 } else { body.len() as u32 }) as usize;
                damaged[place] = [rng.roll() as u8, 0xff, damaged[place] ^ 1][rng.below(3) as usize];
            }
            let Ok(replay) = Replay::from_bytes(&seal(version, &damaged)) else { continue };
            accepted += 1;
            let _ = replay.check();
            let mut playback = Playback::new(Replay { rules: rng.below(2) + RULES_ID, ..replay });
            for _ in 0..4 {
                playback.seek(rng.below(900));
            }
            playback.frames()[1].standings();
        }
    }
    expect("damaged bodies that decoded", accepted.into(), 750.0..=4350.0);
}

#[test]
fn seeking_to_a_tick_equals_playing_to_it() {
    let mut rng = Rng::new(1);
    for (spec, rules) in
        [(GroundSpec::Mountain(metres(1000)), RULES_ID), (GroundSpec::Derby, RULES_ID), (GroundSpec::WHOLE_MOUNTAIN, 0)]
    {
        let replay = Replay { rules, ..record_race(player_setup(5, spec, 2), keys(5, 6)) };
        let mut played = Playback::new(replay.clone());
        let mut sought = Playback::new(replay.clone());
        let end = replay.inputs.ticks();
        let mut frames = Vec::new();
        for tick in 0..=end {
            played.seek(tick);
            frames.push(played.frames().map(|race| race.checksum()));
        }
        assert_eq!(frames[end as usize][1] == replay.hash, rules == RULES_ID);
        for tick in (0..150).map(|_| rng.below(end)).chain([0, 1, 299, 300, 301, 300, end, end + 9, 0]) {
            sought.seek(tick);
            assert_eq!(sought.frames().map(|race| race.checksum()), frames[tick.min(end) as usize], "tick {tick}");
        }
    }
}

#[test]
fn under_other_rules_a_replay_is_watched_from_its_poses_alone() {
    for spec in [GroundSpec::Mountain(metres(2000)), GroundSpec::Course(stage(4))] {
        let replay = record_race(player_setup(8, spec, 2), |_, _| Input::AUTOPILOT);
        let blank = std::iter::repeat_n([Input::NONE; MAX_RIDERS], replay.inputs.ticks() as usize).collect();
        let old =
            Replay::from_bytes(&Replay { rules: RULES_ID + 1, inputs: blank, ..replay.clone() }.to_bytes()).unwrap();
        assert_eq!(old.check().map(drop), Err(ReplayError::OtherRules(RULES_ID + 1)));
        let mut ridden = Playback::new(replay.clone());
        let mut posed = Playback::new(old);
        let mut errors = Vec::new();
        let mut airs = 0;
        for tick in 0..=replay.inputs.ticks() {
            for playback in [&mut ridden, &mut posed] {
                playback.seek(tick);
            }
            for (truth, shown) in ridden.frames()[1].riders().iter().zip(posed.frames()[1].riders()) {
                let board = truth.position - Vec3::new(Fx::ZERO, truth.reach, Fx::ZERO);
                errors.push(real((board - shown.position).length()));
                assert!(tick % 6 != 0 || truth.mode() == shown.mode());
                airs += u32::from(shown.mode() == RiderMode::Air && shown.clearance() > Fx::ONE);
            }
        }
        errors.sort_by(f64::total_cmp);
        expect("99th percentile of a pose's error, m", errors[errors.len() * 99 / 100], 0.0..=0.15);
        assert!(
            airs > 0
                && (0..3)
                    .all(|seat| RiderResult::of(&posed.frames()[1], seat).finish() == replay.results[seat].finish())
        );
    }
}

#[test]
fn a_race_that_is_given_up_has_no_replay() {
    let setup = player_setup(1, GroundSpec::WHOLE_MOUNTAIN, 0);
    let error = Replay::record(setup, std::iter::repeat_n([Input::NONE; MAX_RIDERS], 400)).map(drop);
    assert_eq!(error, Err(ReplayError::Untrue("whole race")));
}

#[test]
fn one_who_reloads_after_another_has_left_still_gets_the_whole_replay() {
    let mut net = MemoryNetwork::racing(2, 3, HOTEL, 900);
    net.run(8000);
    net.close(2);
    net.run(12_000);
    net.open(1);
    // This checks that each one's tape leads to the result.
    let race = net.finish();
    let tape = net.room(1).input_log().unwrap();
    assert!(race.runs()[2].is_absent() && !tape.at(300)[2].holds(Button::Absent) && tape.at(900)[2] == Input::ABSENT);
}

#[test]
fn the_pinned_replay_and_link_still_open() {
    let file = Replay::from_bytes(include_bytes!("../samples/replay-1.powder")).unwrap();
    let link = Replay::from_code(include_str!("../samples/challenge-1.txt").split_once("#run=").unwrap().1).unwrap();
    assert!(link == Replay { poses: Vec::new(), ..file.clone() });
    let RaceSetup { seed, word, ground: spec, riders, .. } = &file.setup;
    assert_eq!((Ok(*seed), word.as_ref().unwrap().as_str()), ("Powder".parse(), "Powder"));
    assert_eq!((spec, riders.len(), file.rules, file.terrain), (&GroundSpec::OpenSlope(metres(300)), 2, 2, 1));
    assert_eq!(file.own_result().finish(), Some(21_126));
    let progress = file.poses[0].rider(&Mountain::open(*seed), 180 + 21_126 * 60 / 1000).1;
    expect("where its ghost is at that time", real(progress), 299.0..=301.0);
    assert_eq!(file.check().is_ok(), file.is_current());
}

/// Each is what the hard bot held, played back as a person's inputs. After a change of rules,
/// `POWDERLINE_REPIN=1` writes them again.
#[test]
fn a_pinned_replay_earns_each_stages_gold_medal() {
    for index in 0..STAGES.len() {
        let design = stage(index);
        let path = format!("{}/samples/gold-{}.powder", env!("CARGO_MANIFEST_DIR"), index + 1);
        let setup = player_setup(design.scenery.into(), GroundSpec::Course(design.clone()), 0);
        if std::env::var_os("POWDERLINE_REPIN").is_some() {
            let mut bot = Playback::new(record_race(setup.clone(), |_, _| Input::AUTOPILOT));
            let copy = |race: &Race, _| {
                bot.seek(race.tick() + 1);
                bot.frames()[1].riders()[0].held.with(Button::Autopilot, false)
            };
            std::fs::write(&path, record_race(setup.clone(), copy).to_bytes()).unwrap();
        }
        let (replay, _) = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap().check().unwrap();
        assert!(replay.setup == setup && replay.inputs.iter().all(|held| !held[0].holds(Button::Autopilot)));
        assert_eq!(design.medals.unwrap().earned(replay.own_result().finish().unwrap()), Some(0), "{}", design.name);
    }
}
