//! Looks, and the coins that unlock them.

use crate::*;
use powderline_ports::KeyCode;

fn in_the_locker() -> Player {
    let ann = World::default().browser(Launch::default());
    ann.press("Locker");
    ann
}

#[test]
fn a_double_tap_on_keep_keeps_the_look_and_forgetting_it_asks_first() {
    let ann = in_the_locker();
    ann.press("Outfit").step("Jacket", 1).double_tap("Keep");
    assert_eq!(ann.storage().names("look-").len(), 1);
    ann.press("Keep");
    assert_eq!(ann.storage().names("look-").len(), 1);
    ann.double_tap("Forget").reads("Forget it?").key(KeyCode::Enter).press("Back");
    assert_eq!(ann.storage().names("look-").len(), 1);
    ann.press("Forget").press("Forget");
    assert!(ann.storage().names("look-").is_empty());
}

#[test]
fn the_board_arrow_asks_before_it_gives_up_an_unkept_board() {
    let ann = in_the_locker();
    let code = ann.press("Deck").step("Colour", 1).press("You").value_of("Code");
    ann.step("Board", 1).reads("Keep this look?").press("Back").reads(&code);
    ann.step("Board", 1).press("Keep").reads("Board | Torch");
    ann.step("Board", -1).reads(&code).reads("Your look 1");
}

#[test]
fn the_rider_arrow_moves_on_with_a_chosen_board_and_stores_nothing() {
    let ann = in_the_locker();
    ann.step("Board", 1).reads("Rider | Cinder | Board | Riptide");
    ann.step("Rider", -1).reads("Rider | Sol | Board | Riptide");
    ann.step("Rider", 1).reads("Rider | Cinder | Board | Riptide");
    assert!(ann.storage().names("look-").is_empty());
}

#[test]
fn a_look_is_made_from_a_code_and_a_bad_code_changes_nothing() {
    let ann = in_the_locker();
    for (code, cause) in [("0BEVP-NJV4X", "mistake"), ("0BEVP-NJV4W", "needs 330 coins, and you have 0")] {
        ann.fill("Code", code).reads(cause).reads(code).key(KeyCode::Escape).reads("Cinder").reads("08032-003TV");
    }
    ann.press("Outfit").step("Jacket", -1).reads("Jacket | Coal").press("You").reads("Rider | Your own");
    let code = ann.press("Copy").clipboard();
    ann.step("Rider", 1).press("Discard").reads("Rider | Cinder");
    assert!(ann.storage().names("look-").is_empty());
    ann.fill("Code", &code.to_lowercase().replace('-', " ")).reads(&code).reads("Rider | Your own");
}

#[test]
fn a_friend_sees_the_look_and_has_it_in_their_replay() {
    let world = World::default();
    let ann = world.browser(short("race"));
    let code = ann.press("Locker").press("Outfit").step("Jacket", -1).press("Copy").clipboard();
    let bob = world.browser(joining(&ann.press("Done").press("Invite a friend").clipboard()));
    bob.wait_seconds(1).press("Ready");
    ann.press("Ready").ride(TUCK);
    bob.wait_for_screen("results").press("Replay").press("Watch");
    assert_eq!(bob.status().riders[0].look, code);
}

#[test]
fn coins_outlast_a_reload_and_every_unlock_is_announced() {
    let ann = World::default().browser(short("stage"));
    ann.storage().put("coins-earlier.json", r#"{"version": 1, "coins": 19}"#);
    ann.press("Modes").step("Stage", 1).step("Stage", 1);
    let coins = ann.press("Ride").ride(WELL).status().coins;
    ann.reads("You have unlocked the Diamonds board and the Spots jacket. They are in the locker.");
    ann.reload(Launch::default()).press("Locker").reads(&format!("{coins} coins"));
}

#[test]
fn two_tabs_and_a_second_import_lose_no_coin_and_add_none() {
    let world = World::default();
    let first = world.browser(short("stage"));
    let second = world.open(short("stage"), &first.storage(), Capabilities::BROWSER);
    let one_run = first.press("Ride").ride(WELL).status().coins;
    assert!(one_run > 0);
    second.press("Ride").ride(WELL);
    let earlier = first.press("Leave").press("Replays").press("Export all").download();
    second.press("Ride again").ride(WELL);
    first.drop_file(earlier).press("Import");
    assert_eq!(first.status().coins, 3 * one_run);
}
