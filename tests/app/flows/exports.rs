//! Carrying all that is stored to another place.

use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use powderline_ports::Storage;
use powderline_sim::replay::Replay;
use std::collections::BTreeMap;

pub fn export_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> String {
    let files: BTreeMap<_, _> = files.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes))).collect();
    serde_json::json!({"version": 1, "powderline_files": files}).to_string()
}

fn exported(player: &Player) -> Vec<u8> {
    let export = player.press("Replays").press("Export all").download();
    player.press("Back");
    export
}

#[test]
fn the_first_releases_exports_open_whole_and_only_once() {
    let ann = World::default().browser(Launch::default());
    ann.press("Replays").press("Import");
    assert!(ann.take_effects().contains(&powderline_app::Effect::PickFile));
    ann.drop_file(sample("export-1.json")).press("Import").reads("6 of its 6 files were new");
    ann.press("Records").reads("0:21.12").press("Kept").does_not_read("Open a replay and press Keep");
    ann.drop_file(sample("export-1.json")).press("Import").reads("0 of its 6 files were new");
    ann.press("Back").press("Locker").reads("Zoë 雪").reads("Your look 1").reads("0BEVP-NJV4W").reads("62 coins");
    ann.press("Done").press("Modes").press("Stages").step("Stage", -1).reads("Ζωή's 雪");

    let bob = World::default().browser(Launch::default());
    bob.drop_file(sample("format-1/export.json")).press("Import").does_not_read("could not");
    let export: serde_json::Value = serde_json::from_slice(&sample("format-1/export.json")).unwrap();
    for (name, code) in export["powderline_files"].as_object().unwrap() {
        assert_eq!(bob.storage().get(name), BASE64_STANDARD.decode(code.as_str().unwrap()).unwrap(), "{name}");
    }
    bob.press("Replays").press("Records");
    for title in ["alps, 500 m", "First Tracks", "Home run", "No. 3, endless"] {
        bob.press(title).reads("Your run").press("Watch").press("Back").press("Back");
    }
}

#[test]
fn an_import_that_does_not_fit_changes_nothing_and_says_so() {
    let ann = World::default().browser(Launch::default());
    ann.storage().leave_room_for(2000);
    let before = ann.storage().files();
    ann.drop_file(sample("format-1/export.json")).press("Import").reads("nothing was imported: storage is full");
    assert_eq!(ann.storage().files(), before);
}

#[test]
fn recent_replays_make_way_for_records_when_not_all_fit() {
    let world = World::default();
    let roomy = world.browser(Launch::default());
    roomy.drop_file(sample("format-1/export.json")).press("Import");
    let mut lasting = roomy.storage().files();
    lasting.retain(|name, _| !name.starts_with("recent-"));

    let cramped = world.browser(Launch::default());
    cramped.storage().leave_room_for(lasting.values().map(Vec::len).sum());
    cramped.drop_file(sample("format-1/export.json")).press("Import").reads("no room for its 4 recent replays");
    assert_eq!(cramped.storage().names("record-"), roomy.storage().names("record-"));
}

#[test]
fn an_import_leaves_one_record_on_each_ground_and_it_is_the_best() {
    let world = World::default();
    let [slow, quick, same] = [COAST, WELL, WELL].map(|input| {
        let player = named(&world, "Ann", short("trial"));
        player.hold(input).press("Ride").ride(input).press("Leave");
        player
    });
    let records = |player: &Player| -> Vec<Vec<u8>> {
        player.storage().names("record-").iter().map(|name| player.storage().get(name)).collect()
    };
    let best = records(&quick);
    let beaten = exported(&slow);
    slow.drop_file(exported(&quick)).press("Import");
    quick.drop_file(beaten).press("Import").drop_file(exported(&same)).press("Import");
    assert_eq!([records(&slow), records(&quick)], [best.clone(), best]);
    assert_eq!(quick.storage().names("recent-").len(), 2, "the same run is listed once");
}

#[test]
fn an_import_keeps_both_courses_that_the_first_release_gave_one_file_name() {
    let [mine, theirs] = [100, 200].map(|length| course("Mine", length, 0));
    let ann = World::default().browser(Launch::default());
    ann.storage().put("course-0123.json", mine.clone());
    let export = export_of([("course-0123.json", theirs.as_bytes())]);
    ann.drop_file(&export).press("Import").drop_file(&export).press("Import");
    let stored: Vec<Vec<u8>> = ann.storage().names("course-").iter().map(|name| ann.storage().get(name)).collect();
    assert!(stored.len() == 2 && stored.contains(&mine.into()) && stored.contains(&theirs.into()));
}

#[test]
fn a_file_that_was_renamed_by_hand_is_exported_and_one_that_is_not_the_games_is_named() {
    let world = World::default();
    let ann = world.desktop(Launch::default());
    ann.storage().put("kept-my best run (é).powder", sample("replay-1.powder"));
    ann.storage().put("coins-copy 2.json", r#"{"version": 1, "coins": 5}"#);
    ann.storage().put("shopping.txt", "wax");
    let export = exported(&ann);
    ann.reads("Exported 3 files, leaving out 1 that Powderline did not make (shopping.txt), to your downloads.");
    assert_eq!(ann.drop_file(&export).press("Import").reads("0 of its 3").status().coins, 5);

    let bob = world.browser(Launch::default());
    bob.drop_file(&export).press("Import").press("Replays").press("Kept").reads("Powder, 300 m");
    assert_eq!(bob.status().coins, 5);
}

#[test]
fn an_import_reads_each_stored_record_at_most_once() {
    let mut record = Replay::from_bytes(&sample("replay-1.powder")).unwrap();
    let mut files = BTreeMap::new();
    for seed in 0..300 {
        record.setup.seed.0 = seed;
        files.insert(format!("record-0-{:016x}-0.powder", record.setup.record_id()), record.to_bytes());
    }
    let export = export_of(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
    let ann = World::default().browser(Launch::default());
    ann.drop_file(&export).press("Import").reads("300 of its 300").drop_file(&export);
    let (loads_before, listings_before) = ann.storage().loads_and_listings();
    ann.press("Import").reads("0 of its 300");
    let (loads, listings) = ann.storage().loads_and_listings();
    assert!(loads - loads_before < 310 && listings - listings_before < 10, "{loads} loads and {listings} listings");
}

#[test]
fn what_cannot_be_read_is_set_aside_and_comes_back_when_it_can() {
    let whole = sample("replay-1.powder");
    let ann = World::default().browser(Launch::default());
    for (bytes, cause) in [(whole[..99].to_vec(), "cut short"), ([b"PWDR\x09", &whole[5..]].concat(), "newer")] {
        ann.storage().put("kept-1.powder", bytes.clone());
        ann.press("Replays").press("Kept").reads(cause).reload(Launch::default());
        assert_eq!(ann.storage().load("kept-1.powder").unwrap(), None);
        assert!(ann.storage().names("aside-").iter().any(|name| ann.storage().get(name) == bytes));
    }
    // As an older game would have left a file of ours.
    ann.storage().put("aside-0-kept-1.powder", whole);
    ann.reload(Launch::default()).press("Replays").press("Kept").reads("Powder, 300 m");
}
