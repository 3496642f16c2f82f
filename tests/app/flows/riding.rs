//! What may and may not interrupt a run.

use crate::*;
use powderline_app::Effect;
use powderline_app_tests::PHONE_SCREEN;
use powderline_ports::{Device, KeyCode, UiInput};

fn under_way(world: &World) -> Player {
    let ann = world.browser(Launch { length: "1000".parse().ok(), ..short("trial") });
    ann.press("Ride").hold(WELL).wait_seconds(15);
    ann
}

#[test]
fn a_file_that_is_dropped_in_mid_run_waits_for_its_end() {
    for (file, then) in [(course("Mine", 100, 0).into_bytes(), "Stage | Mine"), (sample("export-1.json"), "Import?")] {
        let ann = under_way(&World::default());
        let tick = ann.status().tick;
        ann.drop_file(file).reads("It will open when this race is over").drop_file("nonsense").reads("not a replay");
        assert!(ann.status().screen == "race" && ann.status().tick > tick);
        ann.wait_until(then, |ann| ann.text().contains(then));
        assert_eq!(ann.storage().names("record-").len(), 1);
    }
}

#[test]
fn a_tap_beside_pause_restarts_nothing_and_one_on_restart_asks_first() {
    let ann = under_way(&World::with_screens_of(PHONE_SCREEN));
    ann.use_device(Device::Touch);
    let tick = ann.status().tick;
    for below in [1.1, 1.4, 1.8] {
        ann.click(ann.button("Pause").at(0.5, below)).wait_frames(30).does_not_read("Restart?");
    }
    ann.press("Restart").reads("Restart?").press("Back");
    assert!(ann.status().tick > tick);
    ann.press("Restart").press("Restart");
    assert!(ann.status().tick < 60);
}

#[test]
fn a_pause_or_a_lost_focus_stops_a_solo_race() {
    let ann = under_way(&World::default());
    for ui_input in [UiInput { pause: true, ..UiInput::default() }, UiInput { blurred: true, ..UiInput::default() }] {
        let tick = ann.gesture(ui_input).reads("Paused").status().tick;
        assert_eq!(ann.wait_seconds(1).status().tick, tick);
        assert!(ann.key(KeyCode::Enter).status().tick > tick);
    }
}

#[test]
fn the_browsers_back_is_guarded_for_as_long_as_a_race_lasts() {
    let (ann, bob) = two_in_a_room(&World::default());
    let is_guarded = |player: &Player| player.with_host(|host| host.guards_leaving);
    assert!(!is_guarded(&ann));
    bob.hold(TUCK).press("Ready");
    assert!(is_guarded(ann.press("Ready").wait_for_screen("race")));
    assert!(is_guarded(ann.key(KeyCode::Escape).reads("The race goes on")));
    assert!(!is_guarded(ann.press("Resume").ride(TUCK)));
}

#[test]
fn a_phone_goes_full_screen_for_a_race_unless_that_has_been_turned_off() {
    let ann = World::with_screens_of(PHONE_SCREEN).browser(short("race"));
    ann.use_device(Device::Touch).press("Ride").press("Pause").press("Settings").reads("Full screen | On");
    ann.step("Full screen", 1).reads("Full screen | Off");
    ann.reload(short("race")).use_device(Device::Touch).press("Ride");
    assert!(!ann.take_effects().contains(&Effect::SetFullscreen(true)));
}

#[test]
fn the_first_race_teaches_and_the_next_does_not() {
    let ann = World::default().browser(short("race"));
    ann.press("Ride").reads("Hold W / Up to pull the gate").wait_seconds(4).reads("A / Left and D / Right carve");
    ann.ride(TUCK).press("Rematch").does_not_read("pull the gate");
}

#[test]
fn a_course_that_was_dropped_in_mid_run_leaves_the_results_to_be_read() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").wait_seconds(4).drop_file(course("Mine", 100, 0));
    ann.hold(TUCK).wait_until("the course", |ann| ann.text().contains("Ride solo")).reads("Mine");
    ann.press("Back").reads("your new best");
}

#[test]
fn a_phone_shows_full_screen_as_on_until_it_is_turned_off_even_before_its_first_race() {
    let ann = World::default().browser(short("trial"));
    ann.use_device(Device::Touch).press("Settings").reads("Full screen | On");
    ann.step("Full screen", 1).reads("Full screen | Off").press("Done").press("Ride");
    assert!(!ann.take_effects().contains(&Effect::SetFullscreen(true)));
}

#[test]
fn the_results_do_not_offer_another_mountain_of_a_mode_that_an_import_has_changed() {
    let world = World::default();
    let export = world
        .browser(Launch::default())
        .press("Modes")
        .press("Endless")
        .press("Back")
        .press("Replays")
        .press("Export all")
        .download();
    let ann = world.browser(short("trial"));
    ann.press("Ride").ride(TUCK).reads("Another mountain");
    ann.drop_file(export).press("Import").reads("Ride again").does_not_read("Another mountain");
}
