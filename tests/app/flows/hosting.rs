//! What a host does with the people in their room.

use crate::*;
use powderline_ports::KeyCode;

#[test]
fn a_host_removes_somebody_who_then_cannot_reload_their_way_back() {
    let [ann, bob, cy] = three_in_a_room(&World::default());
    assert!(cy.buttons().iter().all(|(label, _)| label != "Bob"));
    ann.press("Bob").key(KeyCode::Enter).reads("cannot come back").press("Remove").wait_seconds(1);
    bob.reads("The host has removed you");
    cy.reads("Bob was removed");
    bob.reload(joining(&ann.clipboard())).wait_seconds(2).reads("The host has removed you");
    assert_eq!(cy.status().names, ["Ann", "Cy"]);
}

#[test]
fn a_host_locks_the_room_and_hands_it_over() {
    let world = World::default();
    let (ann, bob) = two_in_a_room(&world);
    ann.step("Newcomers", 1).press("Bob").press("Make host").wait_seconds(1).reads("The host has locked the room");
    named(&world, "Cy", joining(&ann.clipboard())).wait_seconds(2).reads("This room is locked");
    bob.reads("You are now the host").step("Newcomers", 1);
    assert_eq!(named(&world, "Di", joining(&ann.clipboard())).wait_seconds(2).status().names, ["Ann", "Bob", "Di"]);
}

#[test]
fn the_host_the_settings_and_the_wins_outlast_everybody_reloading_at_once() {
    let (ann, bob) = two_in_a_room(&World::default());
    let link = ann.clipboard();
    ann.press("Race").step("Close racing", 1).press("Ready").hold(WELL);
    bob.press("Ready").wait_for_screen("results").wait_seconds(1);
    ann.reload(Launch::default());
    bob.reload(joining(&link)).wait_seconds(1);
    ann.reload(joining(&link)).wait_seconds(2).press("Race").reads("Mountain | alps").reads("Close racing | Off");
    for status in [ann.status(), bob.status()] {
        assert_eq!((status.host.unwrap().as_str(), status.wins), ("Ann", vec![1, 0]));
    }

    assert!(
        !String::from_utf8(ann.press("Leave").press("Replays").press("Export all").download())
            .unwrap()
            .contains("visit")
    );
    ann.does_not_read("visit").world.skip_hours(13);
    assert!(ann.reload(Launch::default()).storage().names("visit-").is_empty());
}

#[test]
fn a_countdown_starts_the_race_without_the_unready_who_then_watch() {
    let [ann, bob, cy] = three_in_a_room(&World::default());
    bob.press("Ready");
    cy.wait_seconds(10).press("Locker");
    ann.press("Count down");
    bob.does_not_read("counting down");
    cy.reads("The host is counting down")
        .press("Done")
        .wait_seconds(3)
        .reads("Ready up, or watch it! It starts in 7 s.");
    assert_eq!(ann.wait_seconds(9).status().riders.len(), 2);
    assert!(cy.wait_seconds(2).status().watching);
}
