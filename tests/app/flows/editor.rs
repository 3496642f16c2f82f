//! Building a course in the editor, riding it and sending it on.

use crate::*;
use glam::Vec2;
use powderline_app_tests::{DESKTOP_SCREEN, PHONE_SCREEN};
use powderline_ports::{Device, KeyCode, UiInput};
use powderline_sim::course::{CourseDesign, CourseDraft, LaneShape};
use powderline_sim::{Fx, Input, Rng, fx};
use powderline_view::ui::Viewport;

fn new_course(viewport: Viewport) -> Player {
    let author = World::with_screens_of(viewport).browser(Launch::default());
    author.press("Editor").press("New course");
    author
}

fn draft(author: &Player) -> CourseDraft {
    author.with_picture(|picture| picture.sketch.expect("the editor is not open").draft.clone())
}

#[track_caller]
fn grip(author: &Player, label: &str) -> Vec2 {
    let grips = author.wait_frames(30).status().grips;
    let found = grips.iter().find(|(other, ..)| other == label);
    found.map(|&(_, x, y)| Vec2::new(x, y)).unwrap_or_else(|| panic!("no {label} in {grips:?}"))
}

#[track_caller]
fn lane_point(author: &Player, progress: f32, offset: f32) -> Vec2 {
    author.wait_frames(30).with_picture(|picture| picture.sketch.unwrap().point_of(progress, offset)).unwrap()
}

/// The pointer is still down afterwards.
fn pull(author: &Player, from: Vec2, to: Vec2) {
    for share in [0.0, 0.5, 1.0] {
        author.gesture(UiInput { drag: Some((from, from.lerp(to, share))), ..UiInput::default() });
    }
}

fn drag(author: &Player, from: Vec2, to: Vec2) {
    pull(author, from, to);
    author.gesture(UiInput::default()).wait_frames(24);
}

fn reopen(author: &Player) -> CourseDraft {
    let name = draft(author).name;
    draft(author.reload(Launch::default()).press("Editor").press(&name))
}

#[test]
fn things_are_placed_where_they_are_pointed_at_and_moved_by_a_drag() {
    for (viewport, device) in [(DESKTOP_SCREEN, Device::Keyboard), (PHONE_SCREEN, Device::Touch)] {
        let ann = new_course(viewport);
        ann.use_device(device).press("Right");
        if viewport.is_compact() {
            ann.press("Things");
        }
        ann.press("Rock").click(lane_point(&ann, 150.0, -4.0)).wait_frames(24).press("Done");
        let place = |ann: &Player, section: usize| draft(ann).sections[section].things()[0].place();
        assert_eq!(place(&ann, 1), (fx!(50), fx!(-4)));
        drag(&ann, lane_point(&ann, 150.0, -4.0), lane_point(&ann, 95.0, 2.5));
        assert_eq!(place(&ann, 0), (fx!(95), fx!(2.5)));
        assert_eq!(place(ann.press("Undo"), 1), (fx!(50), fx!(-4)));
    }
}

#[test]
fn each_knob_changes_its_own_value_as_one_step() {
    let ann = new_course(DESKTOP_SCREEN);
    let left = draft(ann.press("Left"));
    let left_end = grip(&ann, "Bend");
    drag(&ann, left_end, left_end + Vec2::new(250.0, 0.0));
    assert!(draft(&ann).sections[1].turn > Fx::ZERO);
    assert_eq!(draft(ann.press("Undo")), left);

    for (knob, way, expected) in [("Bank", -Vec2::Y, "25°"), ("Grade", Vec2::Y, "22°")] {
        let at = grip(&ann, knob);
        drag(&ann, at, at + way * 48.0);
        assert_eq!(ann.value_of(knob), expected);
    }
    let at = grip(&ann, "Width");
    drag(&ann, at, at + (at - grip(&ann, "Section 2")).normalize() * 48.0);
    assert_eq!(ann.value_of("Width"), "26 m");
    assert_eq!(draft(ann.press("Undo").press("Undo").press("Undo")), left);
}

#[test]
fn a_sections_end_is_dragged_to_under_the_pointer() {
    let ann = new_course(DESKTOP_SCREEN);
    let from = grip(ann.press("Straight"), "Bend");
    for step in [Vec2::new(-160.0, 30.0), Vec2::new(220.0, 90.0), Vec2::new(20.0, -25.0)] {
        pull(&ann, from, from + step);
        let (_, x, y) = ann.status().grips[0];
        assert!(Vec2::new(x, y).distance(from + step) < 25.0, "{step}: it is at {x}, {y}");
    }
}

#[test]
fn a_thing_is_dragged_by_any_part_of_it() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Straight").press("Rail").press("Add one").press("Done").step("Section", -1).step("Section", 1);
    let rail = |author: &Player| draft(author).sections[1].things()[0];
    let (end, offset) = rail(&ann).end();
    let far_end = 100.0 + powderline_view::real(end) - 1.0;
    drag(&ann, lane_point(&ann, far_end, 0.0), lane_point(&ann, far_end, 4.0));
    assert!((rail(&ann).end().0 - end).abs() <= fx!(1));
    assert!((rail(&ann).end().1 - offset - fx!(4)).abs() <= fx!(1), "{:?}", rail(&ann));
}

#[test]
fn the_first_name_that_is_typed_takes_the_place_of_the_given_one() {
    let ann = new_course(DESKTOP_SCREEN);
    for (typed, name) in [("Dipper", "Dipper"), (" 2", "Dipper 2")] {
        ann.press("Course").press("Name").gesture(UiInput { typed: typed.into(), accept: true, ..UiInput::default() });
        assert_eq!(draft(&ann).name, name);
    }
}

#[test]
fn a_change_that_breaks_a_rule_stays_with_its_cause_and_is_saved_and_undone() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Straight").press("Kicker").press("Add one").press("Done").step("Section", -1).step("Section", 1);
    ann.step("Shape", -1).reads("Kicker in section 2: a kicker needs even snow");
    ann.press("Ride").reads("breaks a rule").press("Undo").does_not_read("even snow").press("Redo");
    let broken = draft(&ann);
    assert_eq!((broken.sections[1].shape, broken.sections[1].kickers.len()), (LaneShape::Moguls, 1));
    assert_eq!(reopen(&ann), broken);
    ann.reads("a kicker needs even snow");

    let ann = new_course(DESKTOP_SCREEN);
    for _ in 0..7 {
        ann.press("Left");
    }
    ann.reads("Section ").reads("Change it, or Undo").does_not_read("sections[");
}

#[test]
fn a_reload_at_any_moment_loses_only_the_drag_that_was_under_way() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left");
    let mut rng = Rng::new(18);
    let labels = ["Right", "Pipe", "Crest", "Length", "Turn", "Bank", "Copy", "Undo", "Redo", "Section", "Split"];
    for _ in 0..12 {
        for _ in 0..3 {
            ann.press(labels[rng.below(labels.len() as u32) as usize]);
        }
        let done = draft(&ann);
        let knob = grip(&ann, "Grade");
        pull(&ann, knob, knob + Vec2::Y * 20.0);
        assert_ne!(draft(&ann), done);
        assert_eq!(reopen(&ann), done);
    }
}

#[test]
fn one_press_rides_from_the_chosen_section_and_one_returns() {
    let ann = new_course(DESKTOP_SCREEN);
    let built = draft(ann.press("Left").press("Right").press("Straight").wait_seconds(2));
    let status = ann.press("Test").status();
    assert_eq!(status.screen, "race");
    assert!((220.0..245.0).contains(&status.riders[0].progress) && status.speed_kmh > 70.0, "{status:?}");
    assert_eq!(draft(ann.press("Edit")), built);
    ann.press("Test").key(KeyCode::Escape).key(KeyCode::Escape).reads("Leave the editor?").press("Back");
    // To reach the finish from the middle proves nothing.
    ann.press("Test").hold(Input::AUTOPILOT).wait_for_screen("menu").press("Share").reads("Finish it first");
}

#[test]
fn a_course_is_shared_only_while_it_is_the_one_that_its_author_finished() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left").press("Share").reads("Finish it first").press("Ride");
    ann.hold(Input::AUTOPILOT).wait_for_screen("menu").reads("Author's time").press("Keep building");
    ann.step("Turn", 1)
        .reads("It has changed since your ride")
        .press("Share")
        .reads("has changed since")
        .press("Back")
        .press("Undo");
    ann.press("Course").fill("Name", "  Ann's   run ");
    reopen(&ann);
    let link = ann.press("Share").press("Copy the link").clipboard();
    assert_eq!(ann.status().coins, 0);

    let bob = ann.world.browser(Launch::default());
    bob.follow_link(&link).reads("Ann's run");
}

#[test]
fn a_stage_is_copied_and_saved_as_a_file_that_opens() {
    let ann = World::default().browser(Launch::default());
    ann.press("Editor").step("Or copy", 1).press("Edit a copy").key(KeyCode::Key2).press("Course").press("Save file");
    let saved = CourseDesign::from_json(&String::from_utf8(ann.download()).unwrap()).unwrap();
    assert_eq!((saved.name.as_str(), saved.metres(), saved.medals), ("Rock Garden remix", 1312, None));
}

#[test]
fn drafts_are_exported_and_an_import_keeps_both_ways_that_one_has_gone() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left").press("Leave").press("Back").press("Replays").press("Export all");
    let export = ann.download();
    ann.reload(Launch::default()).press("Editor").press("My course").press("Pipe").press("Leave");
    for _ in 0..2 {
        ann.drop_file(&export).press("Import").reads("3 sections").reads("2 sections");
        assert_eq!(ann.buttons().iter().filter(|(label, _)| label == "My course").count(), 2);
    }
}

#[test]
fn two_windows_on_one_draft_lose_nothing() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left");
    let other = ann.world.open(Launch::default(), &ann.storage(), powderline_app::Capabilities::BROWSER);
    other.press("Editor").press("My course").press("Pipe").press("Pipe");
    ann.press("Right").reads("goes on as a copy").press("Leave").reads("3 sections").reads("4 sections");
}

#[test]
fn a_draft_is_deleted_only_after_a_question() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left").press("Course").press("Delete draft").press("Back").press("Leave").press("My course");
    ann.press("Course").press("Delete draft").press("Delete it").reads("New course").does_not_read("My course");
}

#[test]
fn a_file_that_breaks_a_rule_opens_in_the_editor_to_be_mended() {
    let ann = World::default().browser(Launch::default());
    let file = r#"{"name": "Tight", "sections": [{"length": 100}, {"left": 90, "radius": 25, "width": 30}]}"#;
    ann.press("Editor").drop_file(file).reads("Section 2: a curve of radius 25 m is tighter than its lane is wide");
    ann.step("Length", 1).does_not_read("tighter");
    for (is_shifted, is_broken) in [(false, true), (true, false)] {
        ann.gesture(UiInput { shortcuts: vec![(KeyCode::Z, is_shifted)], ..UiInput::default() });
        assert_eq!(ann.text().contains("tighter"), is_broken);
    }
}

#[test]
fn a_finished_course_is_raced_online_straight_from_the_editor() {
    let ann = new_course(DESKTOP_SCREEN);
    ann.press("Left").press("Ride").hold(Input::AUTOPILOT).wait_for_screen("menu").press("Race online");
    ann.world.browser(joining(&ann.wait_seconds(1).clipboard())).wait_seconds(2).reads("My course");
}
