//! Being somebody in a room: a name, a look and a voice, and watching the others.

use crate::*;
use powderline_app::Effect;
use powderline_ports::{Device, KeyCode, UiInput};
use powderline_view::ui::Emote;

const QUESTION: &str = "What is your name?";

#[test]
fn a_newcomer_is_asked_their_name_once_and_has_only_to_type_it() {
    let (ann, _) = two_in_a_room(&World::default());
    let newcomer = ann.world.browser(joining(&ann.clipboard()));
    newcomer.wait_seconds(1).reads(QUESTION);
    newcomer.gesture(UiInput { keys: vec![KeyCode::H], typed: "H".into(), ..UiInput::default() });
    newcomer.type_text("annah").key(KeyCode::Enter).does_not_read(QUESTION);
    assert_eq!(ann.status().names[2], "Hannah");
    newcomer.reload(joining(&ann.clipboard())).wait_seconds(1).does_not_read(QUESTION);
}

#[test]
fn readying_up_skips_the_question_for_good_and_a_script_is_never_asked() {
    let (ann, _) = two_in_a_room(&World::default());
    let link = || joining(&ann.clipboard());
    let newcomer = ann.world.browser(link());
    newcomer.wait_seconds(1).key(KeyCode::Enter).reads("Not ready").does_not_read(QUESTION);
    assert!(ann.status().ready[2]);
    newcomer.reload(link()).wait_seconds(1).does_not_read(QUESTION);
    for launch in [Launch { autopilot: true, ..link() }, Launch { name: "Bob".parse().ok(), ..link() }] {
        ann.world.browser(launch).wait_seconds(1).does_not_read(QUESTION);
    }
    assert_eq!(ann.status().names[4], "Bob 2");
}

#[test]
fn the_locker_opens_from_the_lobby_on_the_rider_that_the_room_gave() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.press("Locker").reads("Rider | Eddy").press("Outfit").step("Pattern", 1).press("Done").press("Ready");
    let chosen = bob.with_host(|host| host.app.settings().look.to_string());
    assert_eq!(ann.press("Ready").wait_for_screen("race").status().riders[1].look, chosen);
}

#[test]
fn an_emote_by_key_pad_or_touch_is_seen_and_heard_by_the_others_and_a_flood_is_not() {
    let (ann, bob) = two_in_a_room(&World::default());
    let heard = || -> Vec<Effect> {
        ann.take_effects().into_iter().filter(|effect| matches!(effect, Effect::PlayEmote(_))).collect()
    };
    bob.key(KeyCode::Key1).key(KeyCode::Key2).key(KeyCode::Key3);
    assert_eq!(heard(), [Effect::PlayEmote(Emote::Horn)]);
    bob.press("Ready");
    ann.press("Ready").wait_for_screen("race").wait_seconds(1);
    bob.gesture(UiInput { emote: Some(1), ..UiInput::default() }).wait_seconds(2);
    ann.reads("Bob: Nice!");
    bob.use_device(Device::Touch).press("Oh no!");
    ann.reads("Bob: Oh no!").wait_seconds(4).does_not_read("Bob:");
    assert_eq!(heard(), [Emote::Cheer, Emote::Gasp].map(Effect::PlayEmote));
}

#[test]
fn whoever_finishes_follows_those_who_are_still_out() {
    let [ann, bob, cy] = three_in_a_room(&World::default());
    bob.hold(BRAKE).press("Ready");
    cy.hold(BRAKE).press("Ready");
    ann.hold(WELL).press("Ready").wait_until("the others", |ann| ann.status().watching);
    let first = ann.status().seat;
    assert!(first != 0 && !bob.status().watching);
    assert_eq!(ann.key(KeyCode::D).status().seat, 3 - first);
    assert_eq!(ann.press("Previous rider").status().seat, first);
}

#[test]
fn a_latecomer_watches_within_three_seconds_may_look_at_the_lobby_and_rides_the_next() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.hold(BRAKE).press("Ready");
    ann.hold(BRAKE).press("Ready").wait_seconds(8);
    let cy = named(&ann.world, "Cy", joining(&ann.clipboard()));
    let status = cy.wait_seconds(3).status();
    assert_eq!((status.screen, status.watching, status.riders.len()), ("race", true, 2));
    assert_eq!(cy.press("Next rider").status().seat, 1 - status.seat);
    cy.key(KeyCode::Escape).reads("You are in the next one").press("Watch");

    bob.hold(TUCK);
    ann.ride(WELL).press("Rematch");
    cy.wait_for_screen("results").reads(" wins |").does_not_read("Replay").press("Ready");
    bob.press("Rematch");
    assert_eq!(cy.wait_for_screen("race").status().riders.len(), 3);
    assert!(!cy.status().watching && cy.storage().names("recent-").is_empty());
}

#[test]
fn one_who_only_watches_is_not_waited_for_and_takes_a_seat_with_one_press() {
    let [ann, bob, cy] = three_in_a_room(&World::default());
    cy.press("Only watch");
    assert_eq!(ann.status().spectators, ["Cy"]);
    bob.hold(WELL).press("Ready");
    ann.hold(WELL).press("Ready");
    assert!(cy.wait_for_screen("race").status().watching);
    cy.wait_for_screen("results").press("Lobby").press("Take a seat").reads("Ready");
    assert!(ann.status().spectators.is_empty());
}
