//! One path through all that a new player does.

use crate::*;

#[test]
fn a_cold_start_leads_through_a_race_a_record_a_restart_a_challenge_an_import_and_a_room() {
    let world = World::default();
    let ann = world.browser(short("race"));
    assert_eq!(ann.status().screen, "menu");
    ann.press("Ride").ride(WELL).reads("You win");
    assert_eq!(ann.status().result.unwrap().riders.len(), 4);

    ann.press("Leave").press("Modes").press("Time trial").reads("None yet");
    ann.press("Ride").ride(COAST).reads("your new best");
    ann.key(powderline_ports::KeyCode::T).reads("Your ghost");
    ann.ride(WELL).reads("Finished: Gold medal").press("Challenge a friend").reads("The link is copied");
    assert_eq!(ann.storage().names("record-").len(), 1);

    let bob = world.browser(Launch::default());
    bob.follow_link(&ann.clipboard()).reads("A challenge").reads("Checked").press("Race the ghost");
    assert_eq!(bob.status().ghosts.len(), 1);
    bob.ride(COAST).reads("Challenge lost").press("Leave");

    bob.drop_file(sample("export-1.json")).press("Import").reads("6 of its 6 files were new");
    assert_eq!(bob.status().coins, 62);

    ann.press("Leave").press("Invite a friend");
    bob.press("Join a room").type_text(&ann.clipboard()).press("Join").wait_seconds(1);
    assert_eq!(ann.status().names[1], "Zoë 雪");
    ann.press("Ready");
    bob.press("Ready");
    ann.ride(WELL).reads("You win");
    bob.wait_for_screen("results").reads("2nd place");
    let [ours, theirs] = [&ann, &bob].map(|player| player.status().result.unwrap());
    assert_eq!(ours.hash, theirs.hash);
    assert!(ours.net.unwrap().confirmed && theirs.net.unwrap().confirmed);
}
