//! Choosing between the shaped mountain and the open slope, and what lies on each.

use crate::records::medal_shown;
use crate::*;
use powderline_sim::replay::Replay;

/// The ground of the one race that the player has ridden.
fn ground_ridden(player: &Player) -> GroundSpec {
    let storage = player.storage();
    let [name] = &storage.names("recent-")[..] else { panic!("there is not just one recent run") };
    Replay::from_bytes(&storage.get(name)).unwrap().setup.ground
}

fn open_slope(metres: u32) -> GroundSpec {
    GroundSpec::OpenSlope(metres.try_into().unwrap())
}

#[test]
fn every_mode_with_a_chosen_mountain_is_on_the_shaped_one_until_the_open_slope_is_chosen() {
    for mode in ["race", "trial", "endless", "free"] {
        let ann = World::default().browser(short(mode));
        ann.press("Modes").reads("Ground | Shaped mountain").step("Ground", 1).reads("Ground | Open slope");
        ann.reload(short(mode)).press("Modes").reads("Ground | Open slope");
        ann.step("Ground", -1).reads("Ground | Shaped mountain");
    }
}

#[test]
fn the_daily_is_on_the_shaped_mountain_whatever_has_been_chosen() {
    let ann = World::default().browser(on_the_open_slope("daily"));
    ann.press("Ride").ride(WELL).reads("Ground | Shaped mountain");
    assert!(matches!(ground_ridden(&ann), GroundSpec::Mountain(_)));
}

#[test]
fn settings_that_name_the_mountain_or_no_ground_mean_the_shaped_one() {
    for settings in [br#"{"ground": "mountain"}"#.to_vec(), sample("settings-1.json")] {
        let storage = MemoryStorage::default();
        storage.put("settings.json", settings);
        let ann = World::default().open(short("trial"), &storage, Capabilities::DESKTOP);
        ann.press("Modes").reads("Ground | Shaped mountain");
    }
}

#[test]
fn each_ground_has_its_own_record_and_medal_and_the_screens_say_which_a_run_is_on() {
    let ann = World::default().browser(on_the_open_slope("trial"));
    ann.press("Ride").ride(WELL).reads("Gold medal").reads("Ground | Open slope");
    assert_eq!(ground_ridden(&ann), open_slope(200));
    ann.press("Leave").press("Replays").press("Records").reads("open slope");
    ann.press("alps, 200 m").reads("Ground | Open slope").press("Back").press("Back");
    ann.press("Modes").does_not_read("None yet").step("Ground", 1).reads("None yet");
    assert_eq!(medal_shown(&ann), None);
    ann.press("Ride").ride(WELL).reads("Gold medal").reads("Ground | Shaped mountain").does_not_read("your ghost");
    assert_eq!(ann.storage().names("record-").len(), 2);
}

#[test]
fn an_endless_score_on_the_open_slope_is_no_best_on_the_shaped_mountain() {
    let ann = World::default().browser(on_the_open_slope("endless"));
    ann.press("Ride").ride(BRAKE).press("Leave").press("Modes").reads("On any mountain");
    assert_eq!(ground_ridden(&ann), GroundSpec::WHOLE_OPEN_SLOPE);
    ann.step("Ground", 1).does_not_read("On any mountain");
}

#[test]
fn a_record_of_the_first_release_is_found_on_the_open_slope_and_raced_there() {
    let launch = || Launch { length: "500".parse().ok(), ..short("trial") };
    let ann = World::default().browser(launch());
    ann.drop_file(sample("format-1/export.json")).press("Import");
    ann.reload(launch()).press("Modes").reads("None yet");
    assert_eq!(medal_shown(&ann), None);
    ann.step("Ground", 1).reads("under other rules").press("Ride");
    assert_eq!(ann.status().ghosts.len(), 1);
    ann.ride(WELL).reads("your ghost, under other rules").reads("Ground | Open slope");
}

#[test]
fn a_replay_of_the_first_release_is_watched_and_raced_on_the_open_slope() {
    let ann = World::default().browser(Launch::default());
    ann.drop_file(sample("replay-1.powder")).reads("Ground | Open slope").reads("The mountain is the same");
    ann.press("Watch").wait_seconds(10);
    assert_eq!(ann.with_picture(|picture| picture.race.ground_spec.clone()), open_slope(300));
    assert!(ann.status().riders[0].progress > 50.0);
    ann.key(powderline_ports::KeyCode::Escape).press("Race the ghost");
    assert_eq!(ann.status().ghosts.len(), 1);
    ann.ride(WELL).reads("Challenge won");
    assert_eq!(ground_ridden(&ann), open_slope(300));
}

#[test]
fn a_challenge_link_of_the_first_release_is_ridden_on_the_open_slope() {
    let ann = World::default().browser(Launch::default());
    ann.follow_link(str::from_utf8(&sample("challenge-1.txt")).unwrap()).reads("Ground | Open slope");
    ann.press("Ride").reads("To beat | 0:21.12").ride(WELL).reads("Challenge won");
    assert_eq!(ground_ridden(&ann), open_slope(300));
}

#[test]
fn a_room_is_on_the_shaped_mountain_until_its_host_chooses_the_open_slope_for_everybody() {
    let world = World::default();
    let (ann, bob) = two_in_a_room(&world);
    ann.press("Race").reads("Event | Mountain race").step("Event", 1).wait_seconds(1);
    bob.reads("Next: Open slope.").hold(WELL).press("Ready");
    ann.press("Ready").ride(WELL);
    for player in [&ann, &bob] {
        player.wait_for_screen("results").wait_seconds(2).reads("Ground | Open slope");
        assert_eq!(ground_ridden(player), open_slope(200));
    }
}
