//! Finding a friend, and racing them.

use crate::*;
use powderline_app_tests::SITE;
use powderline_ports::{Device, ElementEvent, KeyCode, Privacy, Role};
use powderline_sim::{BOT_NAMES, Look};

fn inviting(world: &World) -> (Player, String) {
    let ann = named(world, "Ann", short("race"));
    let code = ann.press("Invite a friend").clipboard().split_once("room=").unwrap().1.to_string();
    (ann, code)
}

#[test]
fn a_wrong_code_makes_no_room_and_stays_to_be_corrected() {
    let world = World::default();
    let (ann, code) = inviting(&world);
    let bob = named(&world, "Bob", Launch::default());
    bob.press("Join a room").type_text(&code[..7]).key(KeyCode::Enter);
    bob.reads("Nobody is in that room. Check the code").reads(&format!("Invite | {}", &code[..7]));
    assert_eq!(bob.with_host(|host| host.address_room.clone()), None);
    bob.type_text(&code[7..]).key(KeyCode::Enter).wait_seconds(1);
    assert_eq!(ann.status().names, ["Ann", "Bob"]);
    assert_eq!(bob.with_host(|host| host.address_room.clone()), Some(code));
}

#[test]
fn on_a_phone_a_wrong_code_is_offered_again_in_a_real_field() {
    let bob = World::default().browser(Launch::default());
    let typed = || bob.elements().into_iter().find(|element| element.role == Role::Field).map(|field| field.value);
    bob.use_device(Device::Touch).press("Join a room").use_element(ElementEvent::Edited("wrong".into()));
    bob.use_element(ElementEvent::Submitted).wait_seconds(1).reads("Nobody is in that room");
    assert_eq!(typed(), None, "a keyboard would hide the message");
    bob.press("Invite");
    assert_eq!(typed().as_deref(), Some("wrong"));
}

#[test]
fn a_code_or_a_link_as_people_pass_it_on_leads_to_its_room() {
    let world = World::default();
    let (ann, code) = inviting(&world);
    let misread = code.replace('0', "O").replace('1', "l").replace('5', "S").replace('8', "B").replace('2', "Z");
    assert_ne!(misread, code);
    let link = ann.clipboard();
    let hyphened = format!("{}-{}", &code[..4], &code[4..]);
    for typed in [hyphened, misread, format!("{link} come race"), format!("Race me: {link}")] {
        let bob = named(&world, "Bob", Launch::default());
        bob.press("Join a room").type_text(&typed).press("Join").wait_seconds(1);
        assert_eq!(bob.status().names, ["Ann", "Bob"], "{typed}");
        bob.close();
        ann.wait_seconds(4);
    }
}

#[test]
fn a_typed_link_is_taken_by_join_and_makes_its_room_and_back_drops_what_was_typed() {
    let bob = World::default().browser(Launch::default());
    for text in ["abc", "a.b"] {
        bob.press("Join a room").reads("Invite | Join").type_text(text).press("Back").reads("Invite a friend");
    }
    assert!(bob.connections().is_empty());
    bob.press("Join a room").type_text(&format!("{SITE}?room=my-room")).press("Join").reads("Send a friend the link");
    assert!(bob.status().invite.unwrap().to_lowercase().ends_with("room=my-room"));
    let friend = bob.world.browser(Launch::default());
    friend.press("Join a room").type_text("My-Room").press("Join").wait_seconds(1);
    assert_eq!(friend.status().players, 2);
}

#[test]
fn a_friend_waits_for_a_host_who_is_in_another_tab() {
    let world = World::default();
    let (ann, _) = inviting(&world);
    ann.press("Ready").set_hidden(true).wait_seconds(40);
    let bob = named(&world, "Bob", joining(&ann.clipboard()));
    bob.wait_seconds(1).press("Ready").wait_seconds(5);
    bob.reads("Waiting for Ann, who is in another tab").does_not_read("Nobody else");
    assert_eq!(bob.status().screen, "lobby");
    ann.set_hidden(false).wait_seconds(1);
    assert_eq!([ann.status().screen, bob.status().screen], ["race"; 2]);
}

#[test]
fn a_hidden_page_without_its_network_keeps_its_room_and_one_in_view_gives_up() {
    let world = World::default();
    let (ann, _) = inviting(&world);
    ann.set_hidden(true).set_offline(true).wait_seconds(200);
    ann.set_hidden(false).wait_seconds(2).reads("Reconnecting").set_offline(false);
    named(&world, "Bob", joining(&ann.clipboard())).wait_seconds(1).close();
    ann.reads("Bob").set_offline(true).wait_seconds(90).reads("Lost the server");
}

#[test]
fn an_invite_whose_server_cannot_be_reached_is_not_said_to_be_copied() {
    let ann = World::default().browser(Launch::default());
    ann.set_offline(true).click(ann.button("Invite a friend").at(0.5, 0.5));
    for _ in 0..30 {
        ann.does_not_read("copied").wait_frames(1);
    }
    ann.reads("Could not reach the server");
}

#[test]
fn a_desktop_does_not_invite_to_the_dead_server_of_a_bad_link() {
    let desktop = World::default().desktop(Launch::default());
    desktop.press("Join a room").type_text("https://dead.example/?room=AB").key(KeyCode::Enter);
    desktop.reads("Could not reach the server at dead.example").press("Back to the menu").press("Invite a friend");
    assert!(desktop.reads("The link is copied").clipboard().starts_with("http://192.168."));
    assert_eq!(desktop.with_host(|host| host.app.settings().site.clone()), None);
}

#[test]
fn a_desktop_goes_back_to_its_own_server_once_a_friends_has_died() {
    let desktop = World::default().desktop(joining(&format!("{SITE}?room=AB")));
    assert!(desktop.press("Leave").press("Invite a friend").clipboard().starts_with(SITE));
    desktop.press("Leave").set_offline(true).press("Invite a friend").press("Back to the menu").set_offline(false);
    assert!(desktop.press("Invite a friend").clipboard().starts_with("http://192.168."));
}

#[test]
fn an_invited_room_is_direct_unless_the_address_is_to_be_hidden() {
    let ann = World::default().browser(Launch::default());
    ann.press("Invite a friend").press("Leave").press("Settings").step("Hide my address", 1);
    assert_eq!(ann.connections()[0].privacy, Privacy::Open);
    ann.reload(Launch::default()).press("Invite a friend");
    assert_eq!(ann.connections()[1].privacy, Privacy::HideAddress);
}

#[test]
fn a_guests_row_names_the_rider_that_they_race_as() {
    let (ann, bob) = two_in_a_room(&World::default());
    ann.reads("Rider | Cinder");
    bob.reads("Rider | Eddy").step("Rider", 1).reads("Rider | Sol").step("Rider", 1).reads("Rider | Eddy");
    let named = BOT_NAMES.iter().position(|&name| name == bob.value_of("Rider")).unwrap();
    bob.press("Ready");
    ann.press("Ready").wait_for_screen("race");
    assert_eq!(ann.status().riders[1].look, Look::HOUSE[named].to_string());
}

#[test]
fn a_guest_sees_the_hosts_mountain_by_a_name_that_can_be_typed_back() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.reads("Next: alps, 200 m").press("Race").reads("Mountain | alps");
    ann.press("Race").fill("Mountain", "a name that is too long to be sent along with its seed").wait_seconds(1);
    let shown = bob.value_of("Mountain");
    bob.press("Leave").press("Modes").fill("Mountain", shown.split(',').next().unwrap());
    assert_eq!(bob.value_of("Mountain"), shown);
    let seed = |player: &Player| player.with_picture(|picture| picture.race.seed);
    assert_eq!(seed(&bob), seed(&ann));
}

#[test]
fn the_lobby_counts_the_bots_that_will_ride() {
    let (ann, bob) = two_in_a_room(&World::default());
    ann.press("Race").step("Bots", 1);
    bob.press("Race").reads("| 1 easy bot |");
    ann.step("Bots", -1).step("Bots", -1).reads("15, with seats for 14");
    bob.reads("14 easy bots").press("Ready");
    assert_eq!(ann.press("Ready").wait_for_screen("race").status().riders.len(), 16);
}

#[test]
fn a_guest_is_told_that_they_are_no_longer_ready_when_the_host_changes_the_race() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.press("Ready");
    ann.press("Race").step("Length", 1).press("Ready").wait_seconds(1);
    assert_eq!(bob.reads("no longer ready").status().screen, "lobby");
}

#[test]
fn online_coins_are_banked_at_ones_own_finish_and_not_again_after_a_reload() {
    let (ann, bob) = two_in_a_room(&World::default());
    ann.drop_file(include_str!("../../../assets/courses/1-first-tracks.json"));
    bob.wait_seconds(1).hold(BRAKE).press("Ready");
    ann.hold(WELL).press("Ready").wait_until("the coins", |ann| ann.status().coins > 0);
    let coins = ann.status().coins;
    assert_eq!(ann.status().screen, "race");
    ann.reload(joining(&ann.status().invite.unwrap())).wait_for_screen("race").wait_seconds(2);
    bob.ride(WELL);
    assert_eq!(ann.wait_for_screen("results").status().coins, coins);
    ann.reload(Launch::default()).press("Locker").reads(&format!("{coins} coins"));
}

#[test]
fn a_race_that_begins_closes_what_is_open_and_a_rematch_is_one_press() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.hold(TUCK).press("Ready").key(KeyCode::H).reads("On the snow");
    ann.press("Ready").ride(TUCK);
    let first = bob.wait_for_screen("results").status().result.unwrap().hash;
    bob.press("Lobby").press("Ready");
    ann.press("Rematch").wait_for_screen("race").ride(WELL);
    assert_ne!(bob.wait_for_screen("results").status().result.unwrap().hash, first);
    assert_eq!(bob.storage().names("recent-").len(), 2);
}

#[test]
fn an_invite_is_not_said_to_be_copied_under_another_screen_before_its_server_has_answered() {
    let ann = World::default().browser(Launch::default());
    ann.set_offline(true).click(ann.button("Invite a friend").at(0.5, 0.5));
    ann.key(powderline_ports::KeyCode::H).reads("Could not reach").does_not_read("copied");
}
