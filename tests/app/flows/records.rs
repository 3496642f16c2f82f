//! Records and medals, and what is said of them.

use crate::*;
use powderline_ports::KeyCode;
use powderline_sim::RULES_ID;
use powderline_sim::replay::Replay;
use powderline_view::ui::MenuRow;

/// The index of the best medal that the screen shows as earned: 0 is gold.
pub fn medal_shown(player: &Player) -> Option<usize> {
    player.with_picture(|picture| {
        let mut rows = picture.menu.unwrap().columns.into_iter().flatten();
        rows.find_map(|row| if let MenuRow::Medals { earned, .. } = row { Some(earned) } else { None }).unwrap()
    })
}

/// Makes every stored record one from rules that no game has had.
fn change_the_rules(storage: &MemoryStorage) {
    for name in storage.names("record-") {
        let record = Replay::from_bytes(&storage.get(&name)).unwrap();
        storage.put(&name, Replay { rules: RULES_ID + 100, ..record }.to_bytes());
    }
}

#[test]
fn a_medal_outlasts_a_change_of_rules_and_the_deletion_of_its_record() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").ride(WELL).reads("Gold medal");
    change_the_rules(&ann.storage());
    ann.reload(short("trial")).press("Modes").reads("under other rules");
    assert_eq!(medal_shown(&ann), Some(0));

    ann.press("Back").press("Replays").press("Records").press("alps, 200 m").press("Delete").press("Delete");
    ann.reads("Your best lone run").press("Back").press("Modes").reads("None yet");
    assert_eq!(medal_shown(&ann), Some(0));
}

#[test]
fn the_first_releases_medals_are_shown_and_are_kept_under_other_rules() {
    let launch = || Launch { length: "500".parse().ok(), ..on_the_open_slope("trial") };
    let medals = |player: &Player| {
        player.reload(launch()).press("Modes");
        let on_the_open_slope = medal_shown(player);
        let on_the_stage = medal_shown(player.press("Stages"));
        [on_the_open_slope, on_the_stage, medal_shown(player.step("Stage", -1).reads("Home run"))]
    };
    let ann = World::default().browser(launch());
    ann.drop_file(sample("format-1/export.json")).press("Import");
    assert!(ann.storage().names("medal-").is_empty());
    let shown = medals(&ann);
    // A course states its times. The open slope's were a bot's that is gone, so they are reckoned generously.
    assert!(shown[0].is_some() && shown[0] <= MEDALS_IN_SAMPLE[0], "{shown:?}");
    assert_eq!(shown[1..], MEDALS_IN_SAMPLE[1..]);
    ann.step("Stage", 1);
    change_the_rules(&ann.storage());
    assert_eq!(medals(&ann), shown);
}

/// By the times of the game that made the sample: on the open slope, on the first stage and on its own course.
const MEDALS_IN_SAMPLE: [Option<usize>; 3] = [Some(1), Some(1), Some(0)];

#[test]
fn a_record_is_replaced_only_by_a_better_run_under_its_own_rules() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").ride(WELL);
    change_the_rules(&ann.storage());
    let older = ann.storage().names("record-");
    ann.press("Ride again").ride(COAST).reads("your new best");
    let middling = ann.storage().names("record-");
    assert!(middling.len() == 2 && middling.contains(&older[0]));
    dawdle(ann.press("Ride again")).does_not_read("your new best");
    assert_eq!(ann.storage().names("record-"), middling);
    ann.press("Ride again").ride(WELL).reads("New record");
    let best = ann.storage().names("record-");
    assert!(best.len() == 2 && best != middling && best.contains(&older[0]));
}

#[test]
fn a_run_that_could_not_be_stored_is_not_called_a_best_or_a_medal() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride");
    ann.storage().leave_room_for(0);
    let before = ann.storage().files();
    ann.ride(WELL).reads("not kept: storage is full").does_not_read("new best").does_not_read("medal");
    assert_eq!(ann.storage().files().keys().collect::<Vec<_>>(), before.keys().collect::<Vec<_>>());
}

#[test]
fn a_run_that_another_tab_has_bettered_meanwhile_is_not_called_a_best() {
    let world = World::default();
    let first = world.browser(short("trial"));
    let second = world.open(short("trial"), &first.storage(), Capabilities::BROWSER);
    first.press("Ride").key(KeyCode::Escape);
    second.press("Ride").ride(WELL).reads("your new best");
    first.press("Resume").ride(COAST).does_not_read("your new best").reads("your ghost");
    assert_eq!(first.storage().names("record-").len(), 1);
}

#[test]
fn a_record_that_is_raced_from_the_list_and_beaten_is_no_longer_to_be_beaten() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").ride(COAST).press("Leave").press("Replays").press("Records").press("alps, 200 m");
    let old_time = ann.value_of("Time to beat");
    assert_eq!(ann.press("Race the ghost").value_of("To beat"), old_time);
    ann.ride(WELL).press("Ride again").does_not_read(&old_time);
    assert_eq!(ann.status().ghosts.len(), 1);
}

#[test]
fn giving_up_and_riding_on_autopilot_set_no_record() {
    let world = World::default();
    let ann = world.browser(short("trial"));
    ann.press("Ride");
    let before = ann.storage().files();
    ann.hold(WELL).wait_seconds(8).key(KeyCode::Escape).press("Leave the race");
    assert_eq!(ann.storage().files(), before);

    let bot = world.browser(Launch { autopilot: true, ..short("trial") });
    bot.press("Ride").wait_for_screen("results").does_not_read("best").does_not_read("medal");
    assert_eq!(["recent-", "record-", "medal-"].map(|kind| bot.storage().names(kind).len()), [1, 0, 0]);
}

#[test]
fn endless_is_lost_by_creeping_and_by_recklessness_and_giving_up_stores_nothing() {
    let ann = World::default().desktop(short("endless"));
    let outcome = || ann.status().result.unwrap().riders.remove(0);
    ann.hold(BRAKE).press("Ride").ride(BRAKE);
    assert!(outcome().top_speed_kmh < 10.0);

    // Every jump is a spin and a flip that is never let go.
    ann.key(KeyCode::T).wait_until("the reckless rider's end", |ann| {
        ann.hold(COAST.with(Button::Jump, true)).wait_frames(18).hold(COAST).wait_frames(6);
        ann.hold(TUCK.steering(-7)).wait_frames(54).status().screen == "results"
    });
    assert!(outcome().wipeouts > 1);
    assert_eq!(["recent-", "record-"].map(|kind| ann.storage().names(kind).len()), [2, 1]);

    let before = ann.storage().files();
    ann.hold(WELL).key(KeyCode::T).wait_seconds(5).key(KeyCode::T).wait_seconds(5);
    ann.key(KeyCode::Escape).press("Leave the race").reads("Invite a friend");
    assert_eq!(ann.storage().files(), before);
}

#[test]
fn a_restart_after_a_record_sets_its_ghost_off_beside_the_rider() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").ride(WELL).key(KeyCode::T);
    assert_eq!((ann.status().screen, ann.status().ghosts.len()), ("race", 1));
    let before = ann.storage().files();
    assert!(ann.wait_seconds(6).status().ghosts[0] > 10.0);
    assert_eq!(ann.key(KeyCode::Escape).press("Leave the race").status().screen, "menu");
    assert_eq!(ann.storage().files(), before, "giving up stores nothing");
}

#[test]
fn endless_has_a_best_on_any_mountain() {
    let ann = World::default().browser(short("endless"));
    ann.press("Ride").ride(TUCK).press("Leave").press("Modes");
    let best = ann.value_of("Your best");
    ann.press("Another mountain").reads("None yet").press("Ride").ride(BRAKE);
    ann.reload(Launch { seed: "another".parse().ok(), ..short("endless") }).press("Modes").reads("None yet");
    assert_eq!(ann.value_of("On any mountain"), best);
}

#[test]
fn the_dailys_page_changes_at_midnight() {
    let world = World::default();
    let ann = world.browser(short("daily"));
    ann.press("Ride").ride(WELL).press("Leave").press("Modes").reads("2027-01-02").does_not_read("None yet");
    world.skip_hours(15);
    ann.wait_frames(1).reads("2027-01-03").reads("None yet");
    assert_eq!(medal_shown(&ann), None);
}

#[test]
fn only_the_recent_list_forgets() {
    let ann = World::default().browser(short("trial"));
    ann.press("Ride").ride(TUCK).press("Replay").press("Keep").press("Back");
    let first = ann.storage().names("recent-");
    for _ in 0..21 {
        ann.press("Another mountain").ride(TUCK);
    }
    let recent = ann.storage().names("recent-");
    assert!(recent.len() == 20 && !recent.contains(&first[0]));
    assert_eq!(["kept-", "record-"].map(|list| ann.storage().names(list).len()), [1, 22]);
}
