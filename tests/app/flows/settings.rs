//! What is remembered, and the file that it is in.

use crate::*;
use powderline_ports::KeyCode;
use serde_json::Value;

fn stored(player: &Player) -> Value {
    serde_json::from_slice(&player.storage().get("settings.json")).unwrap()
}

fn with_settings(bytes: impl Into<Vec<u8>>) -> Player {
    let storage = MemoryStorage::default();
    storage.put("settings.json", bytes);
    World::default().open(Launch::default(), &storage, Capabilities::DESKTOP)
}

/// The settings of a player who has turned the sound on and off, which makes the game write them in its own way.
fn rewritten(player: &Player) -> Value {
    stored(player.key(KeyCode::M).key(KeyCode::M))
}

#[test]
fn the_first_releases_settings_open_whole_however_an_editor_has_saved_them() {
    let text = String::from_utf8(sample("settings-1.json")).unwrap();
    let clean = rewritten(&with_settings(text.clone()));
    for (key, value) in serde_json::from_str::<Value>(&text).unwrap().as_object().unwrap() {
        assert_eq!(clean[key], *value, "{key}");
    }
    let edited = text
        .replace("4000", "4.0e3")
        .replace("medium", " Medium")
        .replace("7,", "\"7\", // all\n")
        .replace("\"name\"", "\"Name\"")
        .replace("\"jump\"", "\"Jump\"")
        .replace("reduced_motion", "Reduced motion")
        .replace("\n}", ",\n}")
        .replace('\n', "\r\n");
    assert_eq!(rewritten(&with_settings(edited)), clean);
}

#[test]
fn settings_that_cannot_be_read_are_named_with_the_cause_and_copied_before_a_save() {
    let cases: [(&[u8], &str); 6] = [
        (br#"{"name": "Ann", "#, "line 1"),
        (br#"{"version": 2}"#, "newer"),
        (br#"{"length": 5}"#, "\"length\" is wrong: a length is a whole number"),
        (br#"{"keys": {"fly": "F"}}"#, "\"fly\" is not one of"),
        (b"{\n\"name\": \"Zo\xeb\"}", "line 2 is not Unicode"),
        (br#"{"mode": "\u001b[2J"}"#, "a mode is one of"),
    ];
    for (bytes, cause) in cases {
        let ann = with_settings(bytes);
        ann.reads(cause).key(KeyCode::M);
        assert_eq!(stored(&ann)["muted"], true);
        assert!(ann.storage().files().values().any(|file| file == bytes), "{cause}");
    }
}

#[test]
fn a_first_name_is_kept_a_links_length_is_not_and_settings_that_went_bad_are_copied_before_a_save() {
    let ann = World::default().browser(short("race"));
    let mut expected = stored(&ann);
    ann.press("Modes").press("Another mountain").fill("Mountain", "Powder").press("Back");
    ann.storage().put("settings.json", "{ damaged");
    ann.key(KeyCode::M);
    expected["muted"] = true.into();
    expected["mountain"] = "Powder".into();
    assert_eq!(stored(&ann), expected);
    assert!(ann.storage().files().values().any(|file| file == b"{ damaged"));
}

#[test]
fn two_tabs_each_keep_their_own_change() {
    let world = World::default();
    let first = world.browser(Launch::default());
    let second = world.open(Launch::default(), &first.storage(), Capabilities::BROWSER);
    first.press("Settings").step("Units", 1);
    second.press("Settings").step("Music", -1);
    first.reload(Launch::default()).press("Settings").reads("mph").reads("Music | 7");
}

#[test]
fn a_reload_remembers_the_mountain_the_ground_the_stage_and_the_course() {
    let ann = World::default().browser(Launch::default());
    let after_a_reload = || {
        let before = ann.wait_seconds(10).text();
        assert_eq!(ann.reload(Launch::default()).press("Modes").text(), before);
    };
    // The first mountain is by chance, and is remembered once it has been ridden.
    ann.press("Modes").press("Time trial").step("Length", -1).press("Ride").ride(WELL).press("Leave").press("Modes");
    after_a_reload();
    ann.does_not_read("None yet").fill("Mountain", "Powder");
    after_a_reload();
    ann.press("Stages").step("Stage", 1);
    after_a_reload();
    ann.drop_file(course("Mine", 100, 0)).reads("Stage | Mine");
    after_a_reload();
    ann.press("Race").step("Ground", -1).reads("Ground | Mine");
    after_a_reload();
}

#[test]
fn a_key_that_cannot_be_bound_gets_an_answer_and_right_shift_has_a_name() {
    let ann = World::default().desktop(Launch::default());
    ann.press("Settings").press("Keys").reads("Boost | Shift / Q |").press("Jump");
    ann.key(KeyCode::F5).reads("That key cannot be used").reads("Press a key");
    ann.key(KeyCode::RightShift).reads("Jump | Right Shift");
    ann.press("The usual keys").press("Back").reads("Jump | Right Shift");
    ann.press("The usual keys").press("Reset").reads("Jump | Space");
}

#[test]
fn a_name_that_cannot_be_seen_is_refused_and_stays_to_be_corrected() {
    let ann = named(&World::default(), "Ann", Launch::default());
    ann.press("Locker").fill("Name", "\u{200b}\u{3164}").reads("That will not do");
    assert_eq!(stored(&ann)["name"], "Ann");
    ann.type_text("\u{8}\u{8}雪").key(KeyCode::Enter);
    assert_eq!(stored(&ann)["name"], "雪");
}

#[test]
fn with_storage_refused_the_game_says_so_once_and_can_be_ridden() {
    let storage = MemoryStorage::default();
    storage.refuse();
    let ann = World::default().open(short("trial"), &storage, Capabilities::BROWSER);
    ann.reads("refuses to store").wait_seconds(10).does_not_read("refuses to store");
    ann.press("Ride").ride(TUCK).reads("not kept");
}

#[test]
fn a_value_of_the_wrong_type_is_named_by_its_key_and_a_volume_is_at_most_full() {
    let open = |settings: &str| {
        let storage = MemoryStorage::default();
        storage.put("settings.json", settings);
        World::default().open(Launch::default(), &storage, Capabilities::BROWSER)
    };
    open("{\n\"name\": \"Ann\",\n\"bots\": \"lots\"}").reads("\"bots\" is wrong").does_not_read("line 1");
    open(r#"{"music": 200}"#).press("Settings").reads("Music | 10 |");
}
