//! Reading course files, and courses from peers.

use crate::rig::*;
use powderline_sim::course::limits::*;
use powderline_sim::course::{CoinRow, CourseDesign, CourseDraft, CourseError, Medals, Rock, RockSize, Section};
use powderline_sim::*;
use std::time::{Duration, Instant};

const PLAIN: &str = r#"{
  "format": 1,
  "name": "Снег 雪 🏂",
  "medals": { "gold": 20.25, "silver": 25, "bronze": 30 },
  "sections": [
    { "length": 120, "grade": 12.3, "width": 18 },
    { "left": 45, "radius": 300, "surface": "ice", "rocks": [{ "at": 30, "offset": -0.1, "size": "slab" }] },
    { "length": 100, "coins": [{ "at": 3, "count": 3 }] }
  ]
}"#;

#[track_caller]
fn refusal(text: &str) -> CourseError {
    CourseDesign::from_json(text).unwrap_err()
}

#[test]
fn a_file_gives_exactly_what_it_says_and_carries_over_what_it_leaves_out() {
    let design = CourseDesign::from_json(PLAIN).unwrap();
    assert_eq!((design.name.as_str(), design.metres(), design.coin_count()), ("Снег 雪 🏂", 456, 3));
    assert_eq!(design.medals, Some(Medals { gold: 20_250, silver: 25_000, bronze: 30_000 }));
    let [_, turn, last] = &design.sections[..] else { panic!("there are three sections") };
    assert_eq!((turn.turn, turn.grade.bits(), turn.width, turn.surface), (fx!(-45), 806_093, fx!(18), Surface::Ice));
    assert_eq!(turn.rocks, [Rock { progress: fx!(30), offset: Fx::from_bits(-6554), tier: RockSize::Slab }]);
    assert_eq!((last.grade, last.surface), (turn.grade, Surface::Snow));
}

#[test]
fn every_ordinary_spelling_gives_the_same_course() {
    let respellings = [
        ("{\n", "\u{feff}{\n"),
        (PLAIN, &format!("```json\n{PLAIN}\n```\n")),
        ("Снег ", " Снег\u{a0}\\n"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("  ", "\t"),
        (": ", "\u{a0}: "),
        ("\"format\": 1,", "// mine\n /* all mine */ \"$schema\": \"course.schema.json\", \"author\": null,"),
        (": 1,", ": 1.0,"),
        ("3 }] }", "3e0, }, ], },"),
        ("300", "3E+2"),
        ("12.3", "1230e-2"),
        ("12.3", "12.300000000000000710542735760100185871124267578125"),
        ("120", "\"120\""),
        ("-0.1", "-.1"),
        ("\"ice\"", "\" ICE\""),
        ("\"radius\"", "\"Radius\""),
        ("\"radius\"", "radius"),
        ("\"", "'"),
        ("雪 🏂", "\\u96ea \\ud83c\\udfc2"),
        ("\"length\": 120, \"grade\": 12.3", "\"grade\": 12.3, \"length\": 120"),
    ];
    for (from, to) in respellings {
        assert!(PLAIN.contains(from));
        assert_eq!(CourseDesign::from_json(&PLAIN.replace(from, to)), CourseDesign::from_json(PLAIN), "{to:?}");
    }
}

#[test]
fn each_mistake_is_told_with_its_line_its_path_and_its_cause() {
    let mistakes = [
        ("\"format\": 1", "\"format\": 2, \"wind\": 3", "line 2: format: this is format 2, and needs a newer game"),
        ("\"format\": 1,", "\"format\": 1", "line 2: this is not JSON: Expected comma"),
        ("\"name\"", "\"author\"", "line 1: name: this is missing"),
        ("雪", "\\u001b", "line 3: name: it holds the control character U+001B"),
        ("雪", "\u{202e}", "line 3: name: it holds the control character U+202E"),
        (": 25,", ": 15,", "line 4: medals.silver: it is a shorter time"),
        ("\"grade\"", "\"slope\"", "line 6: sections[0].slope: unknown key; the keys here are length, left,"),
        ("\"width\": 18", "\"width\": 18,\n\"Width\": 18", "line 7: sections[0].width: this key is given twice"),
        ("12.3", "true", "line 6: sections[0].grade: expected a number such as 12 or 12.5, and found true"),
        ("12.3", "\"12,3\"", "line 6: sections[0].grade: expected a number such as 12 or 12.5, and found the text"),
        ("12.3", "NaN", "line 6: sections[0].grade: expected a number"),
        ("12.3", "1e400", "line 6: sections[0].grade: 1e400 is far too large"),
        ("12.3", "-4", "line 6: sections[0].grade: it is level or climbs"),
        (
            "12.3",
            "3, \"surface\": \"powder\"",
            "line 6: sections[0].grade: 3° does not pull harder than friction holds",
        ),
        ("18", "9.5", "line 6: sections[0].width: 9.5 m is outside 10 to 40 m"),
        ("\"left\": 45, ", "", "line 7: sections[1]: a radius needs the degrees to turn"),
        ("\"left\": 45", "\"left\": 45, \"right\": 5", "line 7: sections[1]: a section turns left or right, not both"),
        (
            "300",
            "25, \"width\": 30",
            "line 7: sections[1].radius: a curve of radius 25 m is tighter than its lane is wide",
        ),
        ("\"ice\"", "\"slush\"", "line 7: sections[1].surface: expected one of snow, ice, powder, and found the text"),
        ("\"at\": 30", "\"at\": 300", "line 7: sections[1].rocks[0].at: 300 m is outside its section, which is 235 m"),
        ("-0.1", "-9.5", "line 7: sections[1].rocks[0].offset: -9.5 m is off the lane, which there reaches 9.0 m"),
        ("\"count\": 3", "\"count\": 2.5", "line 8: sections[2].coins[0].count: expected a whole number"),
        (
            "\"count\": 3",
            "\"count\": 30",
            "line 8: sections[2].coins[0]: coins must lie after the start line and before",
        ),
        ("\"count\": 3", "\"count\": 257", "line 8: sections[2].coins[0].count: these take the course past 256 coins"),
        (
            "3 }]",
            "3 }], \"rocks\": [{ \"at\": 9, \"size\": \"boulder\" }]",
            "line 8: sections[2].coins[0]: the coin 364 m",
        ),
    ];
    for (from, to, message) in mistakes {
        let told = refusal(&PLAIN.replacen(from, to, 1)).to_string();
        assert!(told.starts_with(message), "{to:?} gave: {told}");
    }
    assert_eq!(refusal(" // nothing").to_string(), "the file is empty");
    assert_eq!(refusal("[]").to_string(), "line 1: expected an object in { }, and found a list");
}

#[test]
fn an_impossible_shape_is_refused_naming_both_places() {
    let shapes = [
        (
            r#"{ "length": 300 }, { "right": 270, "radius": 60 }, { "length": 200 }"#,
            ["sections[2]: the track crosses itself", "runs into sections[0]"],
        ),
        (
            r#"{ "length": 50 }, { "right": 180, "radius": 25 }, { "length": 60 }"#,
            ["fences must be 45 m apart", "passes 2"],
        ),
        (
            r#"{ "length": 400, "grade": 25 }, { "left": 180, "radius": 50 }, { "length": 400 }"#,
            ["too steep", "sections[0]"],
        ),
        (
            r#"{ "length": 100, "grade": 30, "width": 40, "bank": 35 }, { "left": 90, "radius": 40, "grade": 1.2 }"#,
            ["sections[1].grade", "the lane's edge does not pull harder"],
        ),
    ];
    for (sections, parts) in shapes {
        let told = refusal(&course_file(sections)).to_string();
        assert!(parts.iter().all(|part| told.contains(part)), "{told}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused_at_once() {
    let many = |item: &str, count: usize| vec![item; count].join(",");
    let files = [
        (" ".repeat(MAX_BYTES + 1), "1048576 at most"),
        ("[".repeat(MAX_BYTES), "nesting depth"),
        (course_file(&many(r#"{"length":10}"#, MAX_SECTIONS + 1)), "500 at most"),
        (course_file(&many(r#"{"length":20000}"#, MAX_SECTIONS)), "100 to 20000 m long"),
        (
            course_file(&many(&format!(r#"{{"length":99,"rocks":[{}]}}"#, many(r#"{"at":50}"#, 600)), 100)),
            "past 1000 rocks",
        ),
        (course_file(&format!(r#"{{"length":0.{}}}"#, "1".repeat(1_000_000))), "expected a number"),
        (course_file(r#"{"length":1e-2000000000}"#), "0 m is outside"),
        (course_file(r#"{"length":1e2000000000}"#), "far too large"),
        (course_file(&format!("{{{}}}", many(r#""length":1"#, 90_000))), "given twice"),
        (PLAIN.replace("Снег", &"я".repeat(MAX_NAME)), "longer than 60"),
    ];
    for (file, cause) in files {
        let began = Instant::now();
        let told = refusal(&file).to_string();
        assert!(told.contains(cause) && told.len() < 200, "{told}");
        assert!(began.elapsed() < Duration::from_secs(1), "{cause} took {:?}", began.elapsed());
    }
}

#[test]
fn the_largest_course_packs_within_its_limit() {
    let rock = Rock { progress: fx!(39), offset: fx!(-19), tier: RockSize::Low };
    let row = CoinRow { progress: fx!(39), offsets: (fx!(19), fx!(19)), height: fx!(15), spacing: fx!(200), count: 1 };
    let section = |index: usize| Section {
        turn: fx!(17) * [1, -1][index % 2],
        grade: fx!(35),
        bank: fx!(35),
        width: fx!(40),
        rocks: vec![rock; MAX_ROCKS / MAX_SECTIONS],
        coins: vec![row; usize::from(index < MAX_COINS)],
        ..Section::straight(fx!(40))
    };
    let draft = CourseDraft {
        name: "🏂".repeat(MAX_NAME),
        author: "🏂".repeat(MAX_NAME),
        description: "🏂".repeat(MAX_DESCRIPTION),
        scenery: u32::MAX,
        medals: Some(Medals { gold: 3_600_000, silver: 3_600_000, bronze: 3_600_000 }),
        sections: (0..MAX_SECTIONS).map(section).collect(),
    };
    let began = Instant::now();
    let design = CourseDesign::try_from(draft).unwrap();
    println!("checked in {:?}", began.elapsed());
    expect("bytes", postcard::to_allocvec(&design).unwrap().len() as f64, 20_000.0..=MAX_PACKED_BYTES as f64);
}

#[test]
fn a_course_from_a_peer_is_checked_like_any_other() {
    let mut draft = CourseDraft::clone(&stage(0));
    let sent = |draft: &CourseDraft| postcard::from_bytes::<CourseDesign>(&postcard::to_allocvec(draft).unwrap());
    assert_eq!(sent(&draft).as_ref(), Ok(&*stage(0)));
    draft.sections[1].grade = fx!(-3);
    assert!(sent(&draft).is_err());
}

/// Rides a while on an accepted design. Overflow checks are on, and every state must be a sound one.
fn ride(design: CourseDesign, ticks: u32) -> Race {
    let venue = GroundSpec::Course(design.into());
    let place = venue.build(Seed(0));
    let mut race = start(&venue, &place, Seed(0), &[Pilot::Idle, Pilot::Hard, Pilot::Random]);
    for _ in 0..ticks / 50 {
        (0..50).for_each(|_| step(&mut race, place.ground(), &[Input::AUTOPILOT; MAX_RIDERS]));
        assert!(race.restore(&race.snapshot(), place.ground()).is_some(), "{venue:?}");
    }
    race
}

#[test]
fn any_damage_to_a_file_or_to_its_packed_form_is_refused_or_can_be_ridden() {
    let (mut dice, mut ridden, mut refused) = (Rng::new(5), [0; 2], [0; 2]);
    let packed = [0, 1, 2, 3, 4].map(|index| postcard::to_allocvec(&*stage(index)).unwrap());
    for round in 0..4000 {
        let (index, form) = (round % STAGES.len(), round % 2);
        let mut bytes = if form == 0 { STAGES[index].as_bytes().to_vec() } else { packed[index].clone() };
        for _ in 0..1 + dice.below(3) {
            let place = dice.below(bytes.len() as u32) as usize;
            let byte = if form == 0 { b"0123456789-e.,:\"{}[] "[dice.below(21) as usize] } else { dice.roll() as u8 };
            match dice.below(4) {
                0 => _ = bytes.remove(place),
                1 => _ = bytes.splice(place..place, vec![byte; 1 + dice.below(9) as usize]),
                _ => bytes[place] = byte,
            }
        }
        let design = match form {
            0 => CourseDesign::from_json(str::from_utf8(&bytes).unwrap())
                .inspect_err(|error| assert!(error.line.is_some()))
                .ok(),
            _ => postcard::from_bytes(&bytes).ok(),
        };
        (if design.is_some() { &mut ridden } else { &mut refused })[form] += 1;
        design.map(|design| ride(design, 400));
    }
    assert!(ridden.iter().chain(&refused).all(|&count| count > 50), "{ridden:?} ridden, {refused:?} refused");
}

#[test]
fn any_course_within_the_limits_is_refused_or_brings_a_rider_who_presses_nothing_down() {
    let (mut dice, mut ridden) = (Rng::new(6), 0);
    for _ in 0..400 {
        // Each number is at one of its limits half of the time.
        let mut pick = |least: f64, most: f64| {
            [least, most, least + (most - least) * real(dice.unit())][dice.below(4).min(2) as usize]
        };
        let mut section = || {
            let shape = match pick(0.0, 3.0) as u32 {
                0 => format!(r#""length": {}"#, pick(4.0, 150.0)),
                way => format!(
                    r#""{}": {}, "radius": {}"#,
                    ["left", "right"][way as usize % 2],
                    pick(12.0, 130.0),
                    pick(20.0, 80.0)
                ),
            };
            let (grade, bank, width) = (pick(4.0, 35.0), pick(-10.0, 35.0), pick(10.0, 26.0));
            let surface = ["snow", "ice", "powder"][pick(0.0, 2.9) as usize];
            format!(r#"{{ {shape}, "grade": {grade}, "bank": {bank}, "width": {width}, "surface": "{surface}" }}"#)
        };
        let file = course_file(&[section(), section(), section(), section()].join(","));
        let Ok(design) = CourseDesign::from_json(&file) else { continue };
        ridden += 1;
        let idle = ride(design, 7000).runs()[0];
        assert!(idle.longest_stall_ticks < 180 && idle.progress > fx!(90), "{file}: {idle:?}");
    }
    assert!(ridden > 80, "only {ridden} were possible");
}
