//! What was stored once still opens, and whatever race is stored now comes back as it was.
//!
//! The samples in `format-1` were written by the last game that wrote that format, and those in `format-2` by the
//! first that wrote this one. None may ever be written again.

use crate::support::handmade_replay::{Body, StoredInputs, unseal};
use crate::support::*;
use powderline_sim::course::{CourseDesign, CourseDraft};
use powderline_sim::replay::{InputLog, Playback, Replay, ReplayError};
use powderline_sim::*;
use std::collections::BTreeSet;

/// A sample replay, and what the game that wrote it said of it.
struct Sample {
    name: &'static str,
    ground: GroundSpec,
    rules: Rules,
    riders: &'static [&'static str],
    seat: u8,
    ending: (Ending, u32),
    hash: u64,
    /// What its record's file was named after.
    record_id: u64,
}

fn samples() -> [Sample; 7] {
    let stored_course = |text: &str| GroundSpec::Course(CourseDesign::from_stored_json(text).unwrap().into());
    [
        Sample {
            name: "mountain",
            ground: GroundSpec::OpenSlope(metres(2000)),
            rules: Rules::RACE,
            riders: &["Zoë"],
            seat: 0,
            ending: (Ending::Finished, 80_644),
            hash: 0x5d99_6f80_173f_6e3b,
            record_id: 0xb460_0960_9f98_5a93,
        },
        Sample {
            name: "endless",
            ground: GroundSpec::WHOLE_OPEN_SLOPE,
            rules: Rules::ENDLESS,
            riders: &["Zoë"],
            seat: 0,
            ending: (Ending::Buried, 133_050),
            hash: 0xa67a_f88c_83b3_b422,
            record_id: 0xdd8d_4411_6ff4_7d00,
        },
        Sample {
            name: "derby",
            ground: GroundSpec::Derby,
            rules: Rules::DERBY,
            riders: &["Zoë", "Rival"],
            seat: 0,
            ending: (Ending::Finished, 101_684),
            hash: 0x7d4a_3efa_c430_a22f,
            record_id: 0xf2e6_220f_73c4_c19d,
        },
        Sample {
            name: "stage",
            ground: GroundSpec::Course(stage(0)),
            rules: Rules::STAGE,
            riders: &["Zoë"],
            seat: 0,
            ending: (Ending::Finished, 36_220),
            hash: 0x6a62_f13c_7661_eae5,
            record_id: 0xe292_5095_fab8_c07e,
        },
        Sample {
            name: "own-course",
            ground: stored_course(&read_text("format-1/course.json")),
            rules: Rules::RACE,
            riders: &["Zoë", "Cinder", "Sol", "Aster"],
            seat: 0,
            ending: (Ending::Finished, 15_175),
            hash: 0x2610_8f1f_391a_c73f,
            record_id: 0x77d1_0d12_b64f_25f8,
        },
        Sample {
            name: "eight-players",
            ground: GroundSpec::OpenSlope(metres(400)),
            rules: Rules::RACE,
            riders: &["Ana", "Björn", "Chloé", "Дима", "恵美", "Farid", "Gus 🏂", "Hana"],
            seat: 5,
            ending: (Ending::Finished, 20_167),
            hash: 0xdd77_4ff4_0a56_bd44,
            record_id: 0xcdac_04e4_91b5_0e3c,
        },
        Sample {
            name: "invisible-names",
            ground: stored_course(INVISIBLY_NAMED_COURSE),
            rules: Rules::STAGE,
            riders: &["\u{200b}\u{3164}"],
            seat: 0,
            ending: (Ending::Finished, 6885),
            hash: 0x1f18_1563_05a4_204c,
            record_id: 0x8ff2_0449_a3f7_2f54,
        },
    ]
}

const INVISIBLY_NAMED_COURSE: &str = "{ \"name\": \"\u{200b}\", \"sections\": [{ \"length\": 120 }] }";

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read_text(name: &str) -> String {
    String::from_utf8(read(name)).unwrap()
}

fn format1_replay(name: &str) -> Replay {
    Replay::from_bytes(&read(&format!("format-1/{name}.powder"))).unwrap()
}

fn format1_code(name: &str) -> String {
    read_text(&format!("format-1/{name}.txt")).split_once("#run=").unwrap().1.trim().into()
}

#[test]
fn a_format_1_replay_of_each_kind_opens_whole_and_keeps_its_record_id() {
    for sample in samples() {
        let name = sample.name;
        let replay = format1_replay(name);
        let setup = &replay.setup;
        assert_eq!((&setup.ground, setup.rules, setup.seat), (&sample.ground, sample.rules, sample.seat), "{name}");
        assert!(setup.riders.iter().map(|rider| rider.name.as_str()).eq(sample.riders.iter().copied()), "{name}");
        assert_eq!((replay.own_result().ending, replay.hash), (Some(sample.ending), sample.hash), "{name}");
        assert_eq!(replay.poses.len(), sample.riders.len(), "{name}");
        assert_eq!(setup.record_id(), sample.record_id, "{name}");
    }
}

#[test]
fn a_format_1_replay_of_each_kind_is_watched_by_its_poses_on_its_own_snow() {
    for Sample { name, ending: (ending, milliseconds), .. } in samples() {
        let replay = format1_replay(name);
        assert_eq!(replay.check().map(drop), Err(ReplayError::OtherRules(2)), "{name}");
        let seat = usize::from(replay.setup.seat);
        let last_tick = tuning::COUNTDOWN_TICKS + milliseconds * 60 / 1000;
        let mut playback = Playback::new(replay);
        let mut carving_heights = Vec::new();
        for tick in (0..last_tick).step_by(6) {
            playback.seek(tick);
            let shown = playback.frames()[1].riders()[seat];
            if shown.mode() == rider::RiderMode::Carve {
                carving_heights.push(real(shown.clearance()).abs());
            }
        }
        expect(&format!("{name}: a carving board's height, m"), mean(carving_heights), 0.0..=0.05);
        if ending == Ending::Finished {
            playback.seek(last_tick);
            let race = playback.frames()[1];
            let short_of_the_line = real(race.length() - race.runs()[seat].progress);
            expect(&format!("{name}: metres from the line at its time"), short_of_the_line, -1.0..=1.0);
        }
    }
}

#[test]
fn the_shaped_mountain_has_a_tag_and_record_ids_of_its_own() {
    let mut body = Body::new(1, 6);
    let mut setup_with_tag = |tag| {
        body.ground = (tag, 2000);
        Replay::from_bytes(&body.to_file()).unwrap().setup
    };
    let open = setup_with_tag(0);
    let shaped = setup_with_tag(3);
    assert_eq!(open.ground, GroundSpec::OpenSlope(metres(2000)));
    assert_eq!(shaped.ground, GroundSpec::Mountain(metres(2000)));
    assert_ne!(shaped.record_id(), open.record_id());
    // The seed, the mark of a race that format 1 lacked, the tag, the metres as a varint, and a list of one rule.
    assert_eq!(shaped.record_id(), xxhash_rust::xxh64::xxh64(&[1, 0x7f, 3, 0xd0, 0x0f, 1, 0], 0));
}

#[test]
fn a_format_1_replay_keeps_its_word_its_looks_its_pilots_and_who_left() {
    let mountain = format1_replay("mountain").setup;
    assert_eq!((Ok(mountain.seed), mountain.word.unwrap().as_str()), ("alps".parse(), "alps"));

    let riders = format1_replay("own-course").setup.riders;
    let pilots: Vec<_> = riders.iter().map(|rider| (rider.pilot, rider.human)).collect();
    assert_eq!(pilots, [(Pilot::Hard, true), (Pilot::Easy, false), (Pilot::Medium, false), (Pilot::Hard, false)]);

    let eight = format1_replay("eight-players");
    for (seat, rider) in eight.setup.riders.iter().enumerate() {
        assert_eq!(rider.look, Look::HOUSE[seat].with(LookPart::Deck, 17 + seat as u8));
        assert_eq!(eight.inputs.at(900)[seat].holds(Button::Autopilot), seat == 2);
    }
    assert_eq!(eight.inputs.at(900)[2], Input::ABSENT);
}

#[test]
fn a_format_1_link_of_each_kind_is_its_replay_without_the_poses() {
    for Sample { name, .. } in samples() {
        let link = Replay::from_code(&format1_code(name)).unwrap();
        assert!(link == Replay { poses: Vec::new(), ..format1_replay(name) }, "{name}");
    }
}

#[test]
fn a_format_1_replay_loses_nothing_in_format_2_and_its_link_does_not_grow() {
    for Sample { name, .. } in samples() {
        let replay = format1_replay(name);
        assert!(Replay::from_bytes(&replay.to_bytes()).unwrap() == replay, "{name}");
        let old_length = format1_code(name).len() as f64;
        expect(&format!("{name}: a link that was {old_length}"), replay.to_code().len() as f64, 0.0..=old_length);
    }
}

#[test]
fn format_2_is_read_and_written_as_its_samples_have_it() {
    for name in ["own-course", "eight-players"] {
        let file = read(&format!("format-2/{name}.powder"));
        let replay = Replay::from_bytes(&file).unwrap();
        assert!(replay == format1_replay(name), "{name}");
        assert!(unseal(&replay.to_bytes()) == unseal(&file), "{name}");
    }
}

#[test]
fn any_rules_on_any_ground_come_back_as_they_were_and_have_records_of_their_own() {
    let grounds = [
        GroundSpec::Mountain(metres(100)),
        GroundSpec::OpenSlope(metres(100)),
        GroundSpec::Derby,
        format1_replay("invisible-names").setup.ground,
    ];
    let mut record_ids = BTreeSet::new();
    for ground in &grounds {
        for bits in 0..16 {
            let [finish, avalanche, crowd, sudden_death] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
            let rules = Rules { finish, avalanche, crowd, sudden_death, ..Rules::FREE };
            let setup = RaceSetup::new(Seed(bits % 2), ground.clone(), rules).with_pilots(&[Pilot::Hard, Pilot::Idle]);
            record_ids.insert(RaceSetup { seed: Seed(0), ..setup.clone() }.record_id());
            let (replay, _) = Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; MAX_RIDERS])).unwrap();
            assert!(Replay::from_code(&replay.to_code()).unwrap().check().unwrap().0 == replay, "{rules:?}");
        }
    }
    // A course's records have always been the same whether it is ridden as a stage or as a race.
    assert_eq!(record_ids.len(), grounds.len() * 16 - 1);
}

#[test]
fn format_2_takes_other_counts_of_channels_and_parts_and_calls_more_seats_or_splits_newer() {
    let open = |change: &dyn Fn(&mut Body)| {
        let mut body = Body::new(1, 6);
        body.poses = vec![vec![vec![0, 0]; 10]];
        body.poses[0][0] = vec![32, 32];
        change(&mut body);
        Replay::from_bytes(&body.to_file())
    };
    let plain = open(&|_| {}).unwrap();
    assert_eq!(plain.poses[0].rider(&slope(), 6).1, fx!(2));
    assert_eq!(open(&|body| body.poses[0].truncate(3)).as_ref(), Ok(&plain));
    assert_eq!(open(&|body| body.poses[0].push(vec![9999, 1])).as_ref(), Ok(&plain));
    assert_eq!(open(&|body| body.riders[0].look.push(5)).as_ref(), Ok(&plain));
    assert_eq!(open(&|body| body.inputs = vec![StoredInputs::default(); 3]).as_ref(), Ok(&plain));

    assert_eq!(open(&|body| *body = Body::new(MAX_RIDERS + 1, 6)), Err(ReplayError::Newer));
    assert_eq!(open(&|body| body.results[0].splits = vec![1; CHECKPOINTS + 1]), Err(ReplayError::Newer));
}

#[test]
fn a_course_packs_as_it_did_in_format_1_and_keeps_its_id() {
    let design = CourseDesign::from_stored_json(&read_text("format-1/course.json")).unwrap();
    let packed = read("format-1/course.packed");
    assert_eq!(design.pack(), packed);
    assert_eq!(CourseDesign::unpack(&packed).as_ref(), Ok(&design));
    assert_eq!(design.id(), 0x7826_764c_c41e_a635);
    assert_eq!(stage(0).id(), 0xa1b4_219f_61d9_a823);
}

/// Each line is the last course that one of format 1's checks took, so a check that tightens at all refuses one.
#[test]
fn a_stored_course_at_the_edge_of_any_check_is_still_taken() {
    let files = read_text("format-1/courses-at-the-limits.jsonl");
    assert_eq!(files.lines().count(), 15);
    for file in files.lines() {
        let design = CourseDesign::from_stored_json(file).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(CourseDesign::unpack(&design.pack()), Ok(design));
    }
}

#[test]
fn a_check_on_new_courses_and_names_refuses_nothing_that_was_stored() {
    let stored = CourseDesign::from_stored_json(INVISIBLY_NAMED_COURSE).unwrap();
    assert_eq!(CourseDesign::unpack(&stored.pack()).as_ref(), Ok(&stored));
    let refusal = CourseDesign::from_json(INVISIBLY_NAMED_COURSE).unwrap_err();
    assert_eq!(refusal.to_string(), "line 1: name: it has only invisible characters");
    assert!(CourseDesign::try_from(CourseDraft::clone(&stored)).is_err());

    let name = Name::from_stored("\u{200b}").unwrap();
    assert_eq!(serde_json::from_str::<Name>("\"\u{200b}\"").unwrap(), name);
    assert_eq!(name.as_str().parse::<Name>(), Err(NameError::Invisible));
}

#[test]
fn inputs_come_back_from_their_packed_form_at_every_tick_of_a_long_race() {
    let mut rng = Rng::new(1);
    let mut held = [Input::AUTOPILOT; MAX_RIDERS];
    // The seats range from one that changes at every tick to one that goes an hour without a change.
    let mut next_tick = || {
        for (seat, input) in held.iter_mut().enumerate() {
            if rng.below(6_u32.pow(seat as u32 / 2)) == 0 {
                *input = bytemuck::cast(rng.roll() as u16);
            }
        }
        held
    };
    let ticks: Vec<Inputs> = (0..300_000).map(|_| next_tick()).collect();
    let log: InputLog = ticks.iter().copied().collect();
    assert!(log.iter().eq(ticks));
    let setup = RaceSetup::new(Seed(1), GroundSpec::Mountain(metres(100)), Rules::RACE).with_pilots(&[Pilot::Hard]);
    let (replay, _) = Replay::record(setup, std::iter::repeat([Input::AUTOPILOT; MAX_RIDERS])).unwrap();
    let replay = Replay { inputs: log, poses: Vec::new(), ..replay };
    assert!(Replay::from_bytes(&replay.to_bytes()).unwrap().inputs == replay.inputs);
}
