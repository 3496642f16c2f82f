//! Opening a desktop's room to the internet. The browser tests do it against a real router.

use crate::*;

const OPEN: &str = "Open to the internet";

fn hosting(world: &World) -> Player {
    let host = world.desktop(short("race"));
    host.press("Invite a friend").wait_seconds(1);
    host
}

/// How often the router has been asked, and whether it is now.
fn router(player: &Player) -> (u32, bool) {
    player.with_network(|state| (state.router_requests, state.port_asked_at.is_some()))
}

#[test]
fn one_press_opens_the_port_and_copies_the_outside_link_and_leaving_closes_it() {
    let world = World::default();
    let host = hosting(&world);
    let home_link = host.clipboard();
    assert_eq!(router(&host), (0, false));

    host.press(OPEN).press("Asking your router…").wait_seconds(1).reads("the outside link is copied");
    assert_eq!(host.clipboard(), home_link.replace("192.168.1.20", "203.0.113.7"));
    assert_eq!(router(&host), (1, true));
    let friend = world.desktop(joining(&host.clipboard()));
    assert_eq!(friend.wait_seconds(1).does_not_read(OPEN).status().players, 2);
    assert_eq!(host.press("Copy home link").clipboard(), home_link);
    assert!(host.press("Copy the invite link").clipboard().contains("203.0.113.7"));

    assert_eq!(host.press("Close the port").press("Copy the invite link").clipboard(), home_link);
    assert_eq!(router(&host), (1, false));
    host.press(OPEN).wait_seconds(1).press("Leave").press("Invite a friend").wait_seconds(1).reads(OPEN);
    assert_eq!(router(&host), (2, false));
}

#[test]
fn a_failure_is_told_each_time_and_never_interrupts_a_race() {
    let world = World::default();
    let host = hosting(&world);
    let friend = named(&world, "Bob", joining(&host.clipboard()));
    friend.wait_seconds(1).does_not_read(OPEN);
    let set_advice = |advice: Option<&str>| host.with_network(|state| state.router_advice = advice.map(String::from));
    set_advice(Some("No router answered."));
    for _ in 0..2 {
        host.press(OPEN).wait_seconds(1).reads("Not open to the internet | No router answered.").press("Back");
    }

    set_advice(None);
    host.press(OPEN).wait_seconds(1).press("Ready");
    friend.press("Ready").wait_for_screen("race").wait_seconds(1);
    set_advice(Some("No router answered."));
    host.wait_frames(2).reads("The room is not open to the internet").does_not_read("No router answered");
}
