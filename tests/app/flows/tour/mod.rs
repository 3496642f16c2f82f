//! The tour, from the title to its stars and looks.

mod keyboard_rider;
mod keys;
mod proofs;

use crate::*;
use powderline_app::tour::STOPS;
use powderline_ports::{Device, KeyCode};

fn newcomer() -> Player {
    World::default().browser(Launch::default())
}

/// One who has every star of the first `stops`, the lesson included.
fn veteran(stops: usize) -> Player {
    let storage = MemoryStorage::default();
    for stop in &STOPS[..stops] {
        for goal in 1..=3 {
            storage.put(&format!("star-{}-{goal}.json", stop.id), r#"{"version":1}"#);
        }
    }
    World::default().open(Launch::default(), &storage, Capabilities::BROWSER)
}

/// Presses `label`, and from that very frame the keys of a stored run. Gives all that was read meanwhile.
fn ride_stored(player: &Player, label: &str, stop: usize) -> String {
    let run = &proofs::stored_runs(&STOPS[stop])[0];
    player.click(player.button(label).centre());
    player.with_host(|host| {
        host.script = run.iter().flat_map(|&input| [input; keys::TICKS_PER_PRESS as usize]).collect()
    });
    let mut read = String::new();
    for _ in run {
        read += &player.wait_frames(keys::TICKS_PER_PRESS).text();
    }
    player.ride(COAST);
    read
}

#[test]
fn a_newcomer_finds_the_lesson_rides_it_and_goes_on_with_a_new_look() {
    let ann = newcomer();
    ann.reads("New here? Start with the lesson").press("Tour").reads("Steer, carve, tuck and brake");
    let read = ride_stored(&ann, "Start the lesson", 0);
    let mut rest = read.as_str();
    for words in
        ["Steer left with A", "round the bend", "Hold W", "Hold S", "Hold Space", "to spin", "hold E", "clean", "Shift"]
    {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words:?} did not come in its turn")).1;
    }
    ann.reads("3 new stars").reads("You have unlocked the Shark fin helmet.");
    ann.key(KeyCode::Enter).reads("1. First Light").reads("3/63").reads("2 more stars for the Fresh track board");
    ann.press("Locker").press("Outfit").step("Helmet", -1).reads("Helmet | Shark fin");
    ann.reload(Launch::default()).reads("3 of 63 stars").press("Tour").reads("1. First Light");
}

#[test]
fn the_lesson_names_the_controls_of_the_device_in_use_and_moves_on_from_a_move_that_is_let_pass() {
    let ann = newcomer();
    ann.press("Tour").press("Start the lesson").hold(TUCK).wait_seconds(1).hold(COAST).wait_seconds(1);
    ann.use_device(Device::Touch).gesture(Default::default()).reads("Put a finger anywhere");
    ann.use_device(Device::Pad).gesture(Default::default()).reads("Push the left stick");
    ann.wait_seconds(40).reads("Tuck | 0/9").wait_until("its turn", |ann| ann.text().contains("Hold Right trigger"));
    ann.ride(COAST).reads("0/4").press("Next stop").reads("1. First Light");
}

#[test]
fn a_move_that_was_let_pass_counts_whenever_it_is_done_and_a_learner_is_led_off_the_fence() {
    let ann = newcomer();
    ann.press("Tour").press("Start the lesson").hold(TUCK).wait_seconds(1).hold(COAST).wait_seconds(22);
    ann.reads("Carve | 0/9").hold(COAST.steering(-7)).wait_frames(12).hold(COAST.steering(7)).wait_frames(12);
    ann.reads("Carve | 1/9").wait_until("the fence", |ann| ann.text().contains("It is slow by the fence. Steer left."));
}

#[test]
fn the_lesson_can_be_skipped_before_it_or_during_it() {
    let ann = newcomer();
    ann.press("Tour").press("Skip it").reads("1. First Light").press("The Lesson").press("Start the lesson");
    ann.press("Pause").press("Skip the lesson").reads("1. First Light").press("Ride").wait_for_screen("race");
    assert!(ann.storage().names("star-").is_empty());
}

#[test]
fn a_stop_stays_shut_until_the_one_before_it_has_a_star() {
    let ann = newcomer();
    ann.press("Tour").press("Amber Gully").reads("One star at First Light opens this").reads("Beat Sprout");
    ann.key(KeyCode::Enter).reads("1. First Light").press("Ride").ride(COAST).reads("Tuck, and keep straight");
    ann.does_not_read("Next stop").does_not_read("Go on");
    ride_stored(&ann, "Try again", 1);
    ann.reads("3 new stars").press("Next stop").reads("2. Amber Gully").press("Ride").reads("Beat Sprout");
}

#[test]
fn a_star_is_kept_from_the_moment_that_its_goal_is_met() {
    let ann = newcomer();
    ann.press("Tour").press("Skip it").press("Ride").hold(WELL);
    ann.wait_until("a star", |ann| !ann.storage().names("star-").is_empty());
    assert_eq!(ann.reads("A star: ").status().screen, "race");
    ann.press("Pause").press("Leave the race").reads("1. First Light").reads("1/63");
}

#[test]
fn the_autopilot_wins_no_star() {
    let ann = World::default().browser(Launch { autopilot: true, ..Launch::default() });
    ann.press("Tour").press("Skip it").press("Ride").wait_for_screen("results").does_not_read("new star");
    assert!(ann.storage().names("star-").is_empty());
}

#[test]
fn an_import_merges_stars_and_loses_none() {
    let export = veteran(2).press("Replays").press("Export all").download();
    let bob = veteran(1);
    bob.storage().put("star-hush-2.json", r#"{"version":1}"#);
    bob.storage().put("star-of-a-later-game-1.json", r#"{"version":1}"#);
    for _ in 0..2 {
        bob.drop_file(&export).press("Import").reload(Launch::default()).reads("7 of 63 stars");
    }
    assert_eq!(bob.storage().names("star-").len(), 8);
}

#[test]
fn a_star_from_a_newer_game_or_a_damaged_one_is_set_aside_and_not_counted() {
    let ann = veteran(1);
    ann.storage().put("star-hush-1.json", r#"{"version":2}"#);
    ann.storage().put("star-hush-2.json", "{");
    ann.reload(Launch::default()).reads("3 of 63 stars").reads("could not be read");
    assert_eq!(ann.storage().names("aside-").len(), 2);
}

#[test]
fn the_code_of_a_look_from_the_tour_needs_its_stars() {
    let ann = veteran(20);
    let code = ann.press("Locker").press("Outfit").step("Helmet", -1).reads("Crown").press("Copy").clipboard();
    veteran(19)
        .press("Locker")
        .fill("Code", &code)
        .reads("the Crown helmet needs 60 stars from the tour, and you have 57");
    veteran(20).press("Locker").fill("Code", &code).press("Outfit").reads("Helmet | Crown");
}
