//! Reading course files, and courses from peers.

use crate::support::*;
use powderline_sim::course::limits::*;
use powderline_sim::course::{CoinRow, CourseDesign, CourseDraft, CourseError, Medals, Rock, RockSize, Section};
use powderline_sim::*;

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
        (PLAIN, &format!("\n```json\n{PLAIN}\n```")),
        (PLAIN, &format!("\u{feff}\r\n  ```` JSON5\r\n{PLAIN}\r\n  ````\r\n\r\n")),
        (PLAIN, &format!("Try mine:\n\n~~~\n{PLAIN}\n~~~\n\nGood luck!")),
        (PLAIN, &format!("```{PLAIN}```")),
        (PLAIN, &format!("/* ``` is a fence, and so is ``` */ {PLAIN}")),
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
        ("\"format\": 1", "\"format\": 3, \"wind\": 3", "line 2: format: this is format 3, and needs a newer game"),
        ("\"format\": 1,", "\"format\": 1", "line 2: this is not JSON: Expected comma"),
        ("\"name\"", "\"author\"", "line 1: \"name\" is missing"),
        ("雪", "\\u001b", "line 3: name: it holds the control character U+001B"),
        ("雪", "\u{202e}", "line 3: name: it holds the control character U+202E"),
        ("\"name\"", "“name”", "line 3: it has curly quotes"),
        ("\"ice\"", "‘ice’", "line 7: it has curly quotes"),
        ("\"ice\"", "\"ice”", "line 7: it has curly quotes"),
        ("🏂\",", "“Bob’s”\"", "line 3: this is not JSON: Expected comma"),
        ("\"grade\"", "\"grade\u{200b}\"", "line 6: sections[0].grade<U+200B>: unknown key"),
        ("\"grade\"", "\n\"a.b[0]\"", "line 7: sections[0].a.b[0]: unknown key"),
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
            "line 6: sections[0].grade: a grade of 3° does not pull harder than friction holds",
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
    let fenced = format!("\n\n```json\n{}\n```", PLAIN.replace("12.3", "-4"));
    assert_eq!(refusal(&fenced).line, Some(9));
    assert_eq!(refusal(" // nothing").to_string(), "the file is empty");
    assert_eq!(refusal("[]").to_string(), "line 1: expected an object in { }, and found a list");
}

#[test]
fn a_mistake_in_a_value_that_the_file_does_not_state_names_no_key_for_it() {
    let mistakes = [
        (r#"{ "left": 1, "radius": 100 }"#, "sections[1]: a length of 1.74532 m is outside 4 to 20000 m"),
        (r#"{ "left": 90, "length": 20 }"#, "sections[1]: a curve of radius 12 m is tighter than its lane is wide"),
        (r#"{ "length": 50, "surface": "powder" }"#, "sections[1]: a grade of 3° does not pull harder"),
        (r#"{ "length": 300, "rocks": [{ "size": "low" }] }"#, "sections[1].rocks[0]: \"at\" is missing"),
        (
            r#"{ "length": 300, "coins": [{ "at": 1, "count": 256, "spacing": 1 }, { "at": 9 }] }"#,
            "sections[1].coins[1]: these take the course past 256 coins",
        ),
        (
            r#"{ "length": 50, "coins": [{ "at": 1, "offset": 7, "count": 20 }] }, { "length": 200, "width": 10 }"#,
            "sections[1].coins[0]: 7 m is off the lane",
        ),
    ];
    for (section, message) in mistakes {
        let told = refusal(&course_file(&format!(r#"{{ "length": 200, "grade": 3 }}, {section}"#))).to_string();
        assert!(told.starts_with(&format!("line 1: {message}")), "{told}");
    }
}

#[test]
fn a_control_character_anywhere_in_a_file_reaches_neither_an_error_nor_the_course() {
    let is_control = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{202e}');
    let file = PLAIN.replace("\"format\": 1,", r#""author": "\u0041b", "description": "c\nd","#);
    for (place, _) in file.char_indices() {
        for control in
            ["\u{1b}[2J", "\\u001b", "\u{7}", "\u{9b}", "\u{85}", "\n", "\u{2028}", "\u{202e}", "\\u\u{1b}[2J"]
        {
            let shown = match CourseDesign::from_json(&[&file[..place], control, &file[place..]].concat()) {
                Ok(design) => [design.name.as_str(), &design.author, &design.description].concat(),
                Err(error) => error.to_string(),
            };
            assert!(!shown.contains(is_control), "{control:?} at {place}: {shown:?}");
        }
    }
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
        let mut told = String::new();
        let seconds = cpu_seconds(|| told = refusal(&file).to_string());
        assert!(told.contains(cause) && told.len() < 200, "{told}");
        assert!(seconds < 0.5, "{cause} took {seconds} s");
    }
}

#[test]
fn the_largest_course_packs_within_its_limit_and_is_quick_to_check_and_build() {
    let rock = Rock { progress: fx!(39), offset: fx!(-19), tier: RockSize::Low };
    let row = CoinRow {
        progress: fx!(39),
        first_offset: fx!(19),
        last_offset: fx!(19),
        height: fx!(15),
        spacing: fx!(200),
        count: 1,
    };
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
        ..CourseDraft::default()
    };
    let packed = draft.pack();
    expect("bytes", packed.len() as f64, 20_000.0..=MAX_PACKED_BYTES as f64);
    let seconds = cpu_seconds(|| drop(Course::new(CourseDesign::unpack(&packed).unwrap().into())));
    expect("seconds to check and build", seconds, 0.0..=0.2);
}

#[test]
fn a_course_from_a_peer_is_checked_like_any_other() {
    let mut draft = CourseDraft::clone(&stage(0));
    let sent = |draft: &CourseDraft| CourseDesign::unpack(&draft.pack());
    assert_eq!(sent(&draft).as_ref(), Ok(&*stage(0)));
    draft.sections[1].grade = fx!(-30);
    assert_eq!(sent(&draft).unwrap_err().path, "sections[1].grade");
}

/// Rides a while on an accepted design. Overflow checks are on, and every state must be a sound one.
fn ride(design: CourseDesign, ticks: u32) -> Race {
    let spec = GroundSpec::Course(design.into());
    let built = spec.build(Seed(0));
    let mut race = start(&spec, &built, Seed(0), &[Pilot::Idle, Pilot::Hard, Pilot::Random]);
    for _ in 0..ticks / 50 {
        for _ in 0..50 {
            step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
        }
        assert!(powderline_fixtures::is_sound(&race, built.ground()), "{spec:?}");
    }
    race
}

#[test]
fn any_damage_to_a_file_or_to_its_packed_form_is_refused_or_can_be_ridden() {
    let (mut rng, mut ridden, mut refused) = (Rng::new(5), [0; 2], [0; 2]);
    let packed = (0..STAGES.len()).map(|index| stage(index).pack()).collect::<Vec<_>>();
    for round in 0..4000 {
        let index = round / 2 % STAGES.len();
        let form = round % 2;
        let mut bytes = if form == 0 { STAGES[index].as_bytes().to_vec() } else { packed[index].clone() };
        for _ in 0..1 + rng.below(3) {
            let place = rng.below(bytes.len() as u32) as usize;
            let byte = if form == 0 { b"0123456789-e.,:\"{}[] "[rng.below(21) as usize] } else { rng.roll() as u8 };
            match rng.below(4) {
                0 => _ = bytes.remove(place),
                1 => _ = bytes.splice(place..place, vec![byte; 1 + rng.below(9) as usize]),
                _ => bytes[place] = byte,
            }
        }
        let design = match form {
            0 => CourseDesign::from_json(str::from_utf8(&bytes).unwrap())
                .inspect_err(|error| assert!(error.line.is_some()))
                .ok(),
            _ => CourseDesign::unpack(&bytes).ok(),
        };
        if let Some(design) = design {
            ride(design, 400);
            ridden[form] += 1;
        } else {
            refused[form] += 1;
        }
    }
    assert!(ridden.iter().chain(&refused).all(|&count| count > 50), "{ridden:?} ridden, {refused:?} refused");
}

#[test]
fn a_random_course_at_the_limits_is_refused_or_carries_an_idle_rider_90_m_with_no_stall_of_3_s() {
    let mut rng = Rng::new(6);
    let mut ridden = 0;
    for _ in 0..400 {
        // Each number is at one of its limits half of the time.
        let mut pick = |least: f64, most: f64| {
            [least, most, least + (most - least) * real(rng.unit())][rng.below(4).min(2) as usize]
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
            let grade = pick(4.0, 35.0);
            let bank = pick(-10.0, 35.0);
            let width = pick(10.0, 26.0);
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
