//! What format 2 adds to a course: how it is read, stored and ridden.

use crate::support::*;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;
use powderline_sim::rider::RiderMode;
use powderline_sim::*;
use std::sync::Arc;

const SAMPLE: &str = include_str!("../samples/format-2/course.json");
const PACKED_SAMPLE: &[u8] = include_bytes!("../samples/format-2/course.packed");
/// A course that uses nothing new, with a place for one more key.
const BARE: &str = r#"{ "name": "Bare", "sections": [{ "length": 100 }, { "length": 100, KEY }] }"#;

fn read(text: &str) -> Arc<CourseDesign> {
    CourseDesign::from_json(text).unwrap().into()
}

#[test]
fn the_sample_packs_to_the_bytes_that_it_always_has_and_they_open_as_it() {
    assert_eq!(read(SAMPLE).pack(), PACKED_SAMPLE);
    assert_eq!(CourseDesign::unpack(PACKED_SAMPLE).unwrap(), *read(SAMPLE));
    let newer = CourseDesign::unpack(&[0, 3, 1]).unwrap_err();
    assert_eq!(newer.cause, "it is in format 3, and needs a newer game");
}

#[test]
fn the_sample_s_snow_and_pieces_lie_where_they_always_have() {
    let course = Course::new(read(SAMPLE));
    let mut numbers = Vec::new();
    for (progress, offset) in (0..650).flat_map(|progress| (-6..=6).map(move |step| (progress, 2 * step))) {
        numbers.push(course.height(Fx::int(progress), Fx::int(offset)));
    }
    let everywhere = Area::spanning(Vec2::ZERO, Vec2::ZERO).grown(fx!(1000));
    course.features(everywhere, &mut |feature| numbers.extend([feature.start.y, feature.end.x, feature.end.y]));
    course.obstacles(everywhere, 0, &mut |pine| numbers.extend([pine.foot.x, pine.radius, pine.height]));
    let hash = numbers.iter().fold(0_i64, |hash, number| hash.wrapping_mul(31).wrapping_add(number.bits()));
    assert_eq!(hash, 7_581_564_611_346_848_071);
}

#[test]
fn a_course_is_packed_as_format_1_until_it_uses_something_new_whatever_its_file_says() {
    let plain = read(&BARE.replace("KEY", ""));
    let defaults = BARE.replace("KEY", r#""shape": "flat", "drop": 0, "kickers": [], "rails": [], "trees": []"#);
    assert_eq!(read(&defaults.replace(r#""name""#, r#""format": 2, "name""#)).pack(), plain.pack());
    assert!(plain.pack().starts_with(b"\x04Bare"));

    let in_section = [
        r#""shape": "pipe""#,
        r#""drop": 1"#,
        r#""grade": 0"#,
        r#""kickers": [{ "at": 9 }]"#,
        r#""rails": [{ "at": 9 }]"#,
        r#""trees": [{ "at": 9 }]"#,
    ];
    let at_top = [r#""time": "noon", "name""#, r#""weather": "clear", "name""#];
    let mut files = in_section.map(|key| BARE.replace("KEY", key)).to_vec();
    files.extend(at_top.map(|key| BARE.replace("KEY", "").replace(r#""name""#, key)));
    for file in files {
        let design = read(&file);
        assert!(design.pack().starts_with(&[0, 2]), "{file}");
        assert_eq!(CourseDesign::unpack(&design.pack()).unwrap(), *design);
    }
}

#[test]
fn a_replay_holds_every_piece_and_is_filed_under_one_record_alone_or_raced() {
    let setup = |design: Arc<CourseDesign>, bots| player_setup(0, GroundSpec::Course(design), bots);
    let replay = record_race(setup(read(SAMPLE), 0), |_, _| Input::AUTOPILOT);
    let (opened, _) = Replay::from_bytes(&replay.to_bytes()).unwrap().check().unwrap();
    assert_eq!(opened.setup, replay.setup);
    assert_eq!(setup(read(SAMPLE), 3).record_id(), replay.setup.record_id());
    assert_ne!(setup(read(&SAMPLE.replace("2.5", "3")), 0).record_id(), replay.setup.record_id());
}

#[test]
fn each_misplaced_piece_is_told_with_its_path_and_its_cause() {
    let mistakes = [
        (r#""shape": "bowl""#, "shape: expected one of flat, pipe, ridge, moguls"),
        (r#""drop": -1"#, "drop: -1 m is outside 0 to 8 m"),
        (r#""grade": -20"#, "grade: -20° is outside -15 to 35°"),
        (r#""grade": -6"#, "grade: 180 m from the start, the track has climbed more than 8 m"),
        (r#""grade": 0 }, { "length": 60"#, "the track is level or climbs for 160 m on end"),
        (r#""grade": 0, "left": 60, "bank": 30"#, "bank: a turn that is level or climbs may bank by 20° at most"),
        (r#""kickers": [{ "at": 101 }]"#, "kickers[0].at: 101 m is outside its section"),
        (r#""kickers": [{ "at": 95 }]"#, "kickers[0]: it runs on past the finish"),
        (r#""kickers": [{ "at": 9, "offset": 6 }]"#, "kickers[0].offset: a kicker reaches 3 m to either side"),
        (r#""kickers": [{ "at": 40 }], "shape": "moguls""#, "kickers[0]: a kicker needs even snow"),
        (r#""kickers": [{ "at": 0 }], "drop": 2"#, "kickers[0]: it stands on the face of a drop"),
        (r#""rails": [{ "at": 9, "length": 70 }]"#, "rails[0].length: 70 m is outside 8 to 60 m"),
        (r#""rails": [{ "at": 30 }], "left": 90"#, "rails[0]: a rail is straight, and the track turns"),
        (r#""rails": [{ "at": 2, "length": 60 }], "shape": "ridge""#, "rails[0]: a rail is straight, and the snow"),
        (r#""trees": [{ "at": 9, "offset": 9 }]"#, "trees[0].offset: 9 m is off the lane"),
    ];
    for (keys, message) in mistakes {
        let told = CourseDesign::from_json(&BARE.replace("KEY", keys)).unwrap_err().to_string();
        assert!(told.starts_with("line 1: sections[") && told.contains(message), "{keys} gave: {told}");
    }
}

/// The most metres by which a rider who holds nothing clears the snow, from 20 m/s at the start to 200 m on.
fn highest_air(sections: &str) -> f64 {
    let course = course(sections);
    let mut lone = LoneRider::piloted(&course, Pilot::Idle, on_track(&course, 0.0, 0.0, 20.0, 0));
    let mut highest = Fx::ZERO;
    while lone.run().progress < fx!(200) {
        lone.tick(Input::NONE);
        if lone.rider().mode() == RiderMode::Air {
            highest = highest.max(lone.rider().clearance());
        }
    }
    assert_eq!(lone.run().wipeouts, 0);
    real(highest)
}

#[test]
fn a_bigger_kicker_throws_higher_and_a_drop_is_as_high_as_it_says() {
    let off =
        |size: &str| highest_air(&format!(r#"{{ "length": 300, "kickers": [{{ "at": 50, "size": "{size}" }}] }}"#));
    let [small, medium, big] = ["small", "medium", "big"].map(off);
    assert!(0.6 < small && small < medium && medium < big && big < 5.0, "{small}, {medium} and {big} m");
    expect("off a drop", highest_air(r#"{ "length": 50 }, { "length": 250, "drop": 5 }"#), 4.6..=5.1);
}

#[test]
fn the_hard_bot_takes_a_kicker_and_a_rail_and_misses_a_tree_on_a_track_that_faces_any_way() {
    for turn in [10, 90, 135] {
        let course = course(&format!(
            r#"{{ "right": {turn}, "radius": 200 }},
               {{ "length": 500, "kickers": [{{ "at": 80, "offset": 4 }}], "rails": [{{ "at": 260, "offset": -3 }}],
                  "trees": [{{ "at": 430 }}] }}"#
        ));
        let mut bot = LoneRider::piloted(&course, Pilot::Hard, on_track(&course, 0.0, 0.0, 20.0, 0));
        bot.until(Input::AUTOPILOT, |bot| bot.run().progress > course.kickers()[0].progress + fx!(30));
        assert!(bot.rider().clearance() > fx!(3), "after {turn}°");
        bot.until(Input::AUTOPILOT, |bot| bot.run().progress > course.length());
        assert_eq!((bot.all(EventKind::Rail).len(), bot.run().wipeouts), (1, 0), "after {turn}°");
    }
}

#[test]
fn a_pipe_s_wall_sends_a_rider_up_and_back_in() {
    let course = course(r#"{ "length": 400, "width": 22, "shape": "pipe" }"#);
    let mut lone = LoneRider::new(&course, at(0.0, 60.0), 35.0, 30.0);
    lone.until(Input::NONE, |lone| lone.rider().mode() == RiderMode::Air);
    lone.until(Input::NONE, |lone| lone.rider().mode() != RiderMode::Air);
    expect("offset on landing", real(course.track(lone.rider().position.level()).offset).abs(), 7.0..=10.5);
    assert_eq!(lone.run().wipeouts, 0);
}

#[test]
fn a_full_u_turn_with_long_legs_is_possible_once_the_turn_is_level() {
    for (legs, grade) in [(200, 12), (300, 8)] {
        let leg = format!(r#"{{ "length": {legs}, "grade": {grade} }}"#);
        let turn = |grade| format!(r#"{{ "right": 180, "radius": 47, "grade": {grade} }}"#);
        let file = |grade| course_file(&format!("{leg}, {}, {leg}", turn(grade)));
        assert!(CourseDesign::from_json(&file(grade)).unwrap_err().cause.contains("too steep for a hillside"));
        assert_eq!(read(&file(0)).trouble(), None);
    }
}

/// A section of any shape with anything in it. Each number is at one of its limits half of the time.
fn random_section(rng: &mut Rng, is_slack: bool) -> String {
    let mut pick =
        |least: f64, most: f64| [least, most, least + (most - least) * real(rng.unit())][rng.below(4).min(2) as usize];
    let mut keys = vec![
        format!(
            r#""length": {}, "{}": {}"#,
            pick(30.0, 70.0),
            ["left", "right"][pick(0.0, 1.9) as usize],
            pick(0.0, 60.0)
        ),
        format!(r#""grade": {}"#, if is_slack { pick(-9.0, 0.0) } else { pick(10.0, 30.0) }),
        format!(r#""bank": {}, "width": {}"#, pick(-10.0, 20.0), pick(10.0, 26.0)),
        format!(r#""drop": {}"#, pick(-8.0, 8.0).max(0.0)),
    ];
    let offset = pick(-2.0, 2.0);
    keys.push(format!(r#""surface": "{}""#, ["snow", "ice", "powder"][rng.below(3) as usize]));
    keys.push(format!(r#""shape": "{}""#, ["flat", "pipe", "pipe", "ridge", "moguls"][rng.below(5) as usize]));
    match rng.below(6) {
        0 => keys.push(format!(r#""kickers": [{{ "at": 8, "offset": {offset}, "size": "big" }}]"#)),
        1 => keys.push(format!(r#""rails": [{{ "at": 8, "offset": {offset}, "length": 10 }}]"#)),
        2 => keys.push(format!(r#""trees": [{{ "at": 20, "offset": {offset} }}]"#)),
        _ => {}
    }
    format!("{{ {} }}", keys.join(", "))
}

#[test]
fn no_rider_stalls_on_a_random_course_of_climbs_and_shapes() {
    let mut rng = Rng::new(18);
    let pilots = [Pilot::Idle, Pilot::Random, Pilot::Hard];
    let mut ridden = 0;
    for seed in (0..300).map(Seed) {
        let sections = [true, false, true, false].map(|is_slack| random_section(&mut rng, is_slack));
        let file = course_file(&format!(r#"{{ "length": 24 }}, {}"#, sections.join(", ")));
        let Ok(design) = CourseDesign::from_json(&file) else { continue };
        ridden += 1;
        let spec = GroundSpec::Course(design.into());
        let built = spec.build(seed);
        let race = run_out(built.ground(), start(&spec, &built, seed, &pilots));
        for (pilot, run) in pilots.iter().zip(race.runs()) {
            assert!(run.longest_stall_ticks < 180, "{pilot:?} on {file}: {run:?}");
            // The others may only skate, or brake and crash, and so run out of time without ever being stuck.
            assert!(run.finish().is_some() || *pilot != Pilot::Hard, "{file}: {run:?}");
        }
    }
    assert!(ridden > 100, "only {ridden} were possible");
}

#[test]
fn a_course_that_traps_riders_says_where_and_no_stage_does() {
    let boulders =
        [-5.0, -2.5, 0.0, 2.5, 5.0].map(|offset| format!(r#"{{ "at": 150, "offset": {offset}, "size": "boulder" }}"#));
    let wall = course_file(&format!(r#"{{ "length": 200, "width": 10, "rocks": [{}] }}"#, boulders.join(", ")));
    assert_eq!(read(&wall).trouble().unwrap(), "the hard bot gets stuck on this course, 149 m from the start");
    let steep_bank =
        course_file(r#"{ "length": 60 }, { "right": 150, "radius": 150, "grade": 4, "width": 10, "bank": 35 }"#);
    assert!(read(&steep_bank).trouble().unwrap().starts_with("a rider who presses nothing gets stuck on this course"));
    assert!((0..STAGES.len()).all(|index| stage(index).trouble().is_none()));
}
