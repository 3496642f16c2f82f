//! Meeting strangers.

use crate::*;
use powderline_ports::Privacy;

fn queueing(world: &World, name: &str) -> Player {
    let player = named(world, name, short("race"));
    player.press("Quick match").press("Find a rider").wait_seconds(1);
    player
}

#[test]
fn no_link_to_a_stranger_may_show_an_address_even_after_a_reload() {
    let world = World::default();
    let players = [queueing(&world, "Ann"), queueing(&world, "Bob")];
    let room = players[0].with_host(|host| host.address_room.clone()).unwrap();
    players[0].reload(joining(&format!("{}?room={room}", powderline_app_tests::SITE))).wait_seconds(1);
    for player in &players {
        assert_eq!(player.status().players, 2);
        assert!(player.connections().len() >= 2);
        assert!(player.connections().iter().all(|connection| connection.privacy == Privacy::HideAddress));
    }
}

#[test]
fn a_stranger_who_hides_or_leaves_gives_way_to_the_next() {
    let ways_to_go: [fn(&Player); 2] = [|bob| _ = bob.set_hidden(true), |bob| _ = bob.press("Leave")];
    for go in ways_to_go {
        let world = World::default();
        let ann = queueing(&world, "Ann");
        let bob = queueing(&world, "Bob");
        go(&bob);
        ann.wait_until("the queue", |ann| ann.text().contains("back in the queue")).wait_seconds(15);
        ann.reads("Waiting for another rider");
        let _cat = queueing(&world, "Cat");
        ann.reads("Cat").does_not_read("Bob |").reads("Ready");
    }
}

#[test]
fn a_stranger_who_is_matched_and_never_turns_up_leaves_the_player_in_the_queue_for_the_next() {
    let world = World::default();
    let ann = queueing(&world, "Ann");
    let bob = named(&world, "Bob", short("race"));
    bob.press("Quick match").click(bob.button("Find a rider").at(0.5, 0.5));
    for _ in 0..60 {
        if ann.wait_frames(1).status().invite.is_some() {
            break;
        }
    }
    bob.close();
    let waiting = ann.wait_seconds(1).status();
    assert!(waiting.invite.is_some() && waiting.players == 1, "she is alone in the pair's room");

    ann.wait_until("the queue", |ann| ann.status().invite.is_none()).reads("Waiting for another rider");
    let cat = queueing(&world, "Cat");
    assert_eq!([ann.status().players, cat.status().players], [2, 2]);
    assert_eq!(ann.status().invite.unwrap(), cat.status().invite.unwrap());
}

#[test]
fn somebody_whose_page_is_hidden_is_not_offered_to_a_stranger() {
    let world = World::default();
    let ann = queueing(&world, "Ann");
    ann.set_hidden(true).wait_frames(1);
    let bob = queueing(&world, "Bob");
    bob.reads("Waiting for another rider");
    ann.set_hidden(false).wait_seconds(1);
    assert_eq!(bob.status().players, 2);
}

#[test]
fn the_results_stay_when_the_stranger_leaves_and_offer_another() {
    let world = World::default();
    let ann = queueing(&world, "Ann");
    let bob = queueing(&world, "Bob");
    bob.hold(COAST).press("Ready");
    ann.press("Ready").ride(WELL);
    bob.wait_for_screen("results").press("Leave").wait_seconds(30);
    ann.reads("You win").press("Find another rider").reads("Waiting for another rider");
}
