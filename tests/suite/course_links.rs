//! The code in a course's link: how long it is, that it loses nothing, and what it refuses.

use powderline_assets::STAGES;
use powderline_sim::course::*;
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::*;

const SITE: &str = "https://powderline.example.com/play/#course=";

/// A winding course of 2 km in 20 sections, with 20 things of each of the five kinds. Every number is drawn at random,
/// and then has this many parts to the metre or the degree.
fn irregular_course(seed: u64, parts: i32) -> CourseDesign {
    let mut rng = Rng::new(seed);
    let mut draft = CourseDraft {
        name: "The long way round the lake".into(),
        author: "Zoë Ñandú".into(),
        description: "Keep left at the pines, and do not brake for the last kicker.".into(),
        scenery: rng.roll() as u32,
        time: Some(TimeOfDay::Dusk),
        weather: Some(Weather::Snow),
        ..CourseDraft::default()
    };
    let mut number = |from: i32, to: i32| {
        let steps = i64::from(from * parts) + i64::from(rng.below(((to - from) * parts) as u32));
        Fx::from_bits((steps * 65_536 * 2 + i64::from(parts)).div_euclid(2 * i64::from(parts)))
    };
    let mut length = Fx::ZERO;
    for index in 0..20 {
        length = if index % 2 == 0 { number(85, 115) } else { Fx::int(200) - length };
        let first_offset = number(-6, 6);
        let coins = CoinRow {
            progress: number(0, 15),
            first_offset,
            last_offset: number(-6, 6),
            height: number(1, 3),
            spacing: number(1, 3),
            count: 1 + number(0, 6).floor() as u32,
        };
        let size = number(0, 3).floor() as usize;
        draft.sections.push(Section {
            turn: number(3, 25) * if index % 2 == 0 { 1 } else { -1 },
            grade: number(11, 15),
            bank: number(2, 10),
            width: number(20, 28),
            coins: vec![coins],
            kickers: vec![Kicker {
                progress: number(25, 38),
                offset: number(-5, 5),
                size: [KickerSize::Small, KickerSize::Medium, KickerSize::Big][size],
            }],
            rails: vec![Rail { progress: number(48, 58), offset: number(-6, 6), length: number(8, 14) }],
            rocks: vec![Rock {
                progress: number(35, 84),
                offset: number(-7, 7),
                tier: [RockSize::Low, RockSize::Boulder, RockSize::Slab][size],
            }],
            trees: vec![Tree { progress: number(21, 84), offset: number(-8, 8) }],
            ..Section::straight(length)
        });
    }
    draft.try_into().unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

fn sample() -> (CourseDesign, Replay) {
    let design = CourseDesign::from_json(STAGES[5]).unwrap();
    let setup = RaceSetup::new(Seed(0), GroundSpec::Course(design.clone().into()), Rules::STAGE);
    let run = Replay::record(setup.with_pilots(&[Pilot::Hard]), std::iter::repeat([Input::AUTOPILOT; _])).unwrap().0;
    (design, run)
}

#[test]
fn the_link_of_two_kilometres_with_a_hundred_things_has_two_thousand_characters_at_most() {
    for parts in [1, 10, 100, 1000, 65_536] {
        let mut longest = 0;
        for seed in 0..25 {
            let design = irregular_course(seed, parts);
            assert_eq!(design.metres(), 2000);
            let code = CourseLink::code(&design, None);
            assert_eq!(*CourseLink::from_code(&code).unwrap().design, design, "seed {seed}");
            longest = longest.max(SITE.len() + code.len());
        }
        println!("with {parts} parts to the metre, the longest link has {longest} characters");
        assert!(longest <= 2000, "{longest} characters, with {parts} parts to the metre");
    }
}

#[test]
fn every_stage_and_a_run_come_back_from_a_link_as_they_went() {
    for text in STAGES {
        let design = CourseDesign::from_json(text).unwrap();
        let code = CourseLink::code(&design, None);
        let link = CourseLink::from_code(&code).unwrap();
        assert_eq!((link.design.id(), link.run), (design.id(), None));
        println!("{}: {} characters", design.name, SITE.len() + code.len());
    }
    let (design, run) = sample();
    let sent = CourseLink::from_code(&CourseLink::code(&design, Some(&run))).unwrap().run.unwrap().unwrap();
    assert_eq!(sent.check().unwrap().0, run);
}

#[test]
fn a_link_that_was_once_made_gives_the_same_course() {
    let code = include_str!("../samples/format-2/course-link.txt").split_once("#course=").unwrap().1;
    let link = CourseLink::from_code(code).unwrap();
    let file = include_str!("../samples/format-2/course.json");
    assert_eq!(*link.design, CourseDesign::from_json(file).unwrap());
    assert!(link.run.unwrap().unwrap().own_result().finish().is_some());
}

#[test]
fn a_code_that_is_cut_anywhere_says_so_and_gives_its_course_if_that_is_whole() {
    let (design, run) = sample();
    let code = CourseLink::code(&design, Some(&run));
    let course_ends = CourseLink::code(&design, None).len();
    // The last group of four may hold nothing but padding.
    for length in (0..code.len() - 4).step_by(3) {
        match CourseLink::from_code(&code[..length]) {
            Err(error) => assert!(error == CourseLinkError::CutShort && length < course_ends, "{length}: {error}"),
            Ok(link) => assert!(*link.design == design && link.run == Some(Err(ReplayError::CutShort)), "{length}"),
        }
    }
}

#[test]
fn no_wrong_or_missing_character_gives_another_course_or_another_run() {
    let (design, run) = sample();
    let code = CourseLink::code(&design, Some(&run));
    let clean = CourseLink::from_code(&code).unwrap();
    for index in 0..code.len() {
        for typed in ["", "A", "z"] {
            let Ok(link) = CourseLink::from_code(&format!("{}{typed}{}", &code[..index], &code[index + 1..])) else {
                continue;
            };
            assert!(*link.design == design && (link.run == clean.run || matches!(link.run, Some(Err(_)))), "{index}");
        }
    }
}

#[test]
fn a_newer_a_foreign_and_a_huge_code_are_each_refused_as_that() {
    let refusal = |code: &str| CourseLink::from_code(code).unwrap_err();
    assert_eq!(refusal("AgAAAAAAAAAA"), CourseLinkError::Newer);
    assert_eq!(refusal(&sample().1.to_code()), CourseLinkError::Foreign);
    assert_eq!(refusal(&"A".repeat(CourseLink::MAX_BYTES + 1)), CourseLinkError::TooLarge);
}
