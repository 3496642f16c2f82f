//! Challenge links, whose run is whose, and the replay viewer.

use crate::*;
use glam::{IVec2, Vec2};
use powderline_ports::{KeyCode, UiInput};
use powderline_view::hud::clock_ms;
use powderline_view::ui::stopwatch;

fn challenge_from(player: &Player, input: Input) -> String {
    player.press("Ride").ride(input).press("Challenge a friend").clipboard()
}

#[test]
fn a_challenge_is_called_won_lost_or_tied_and_names_the_friend() {
    let world = World::default();
    let link = challenge_from(&named(&world, "Ann", short("trial")), COAST);
    let bob = named(&world, "Bob", Launch::default());
    bob.hold(COAST).follow_link(&link).press("Race the ghost").ride(COAST).reads("Challenge tied").reads("Ann");
    dawdle(bob.press("Ride again")).reads("Challenge lost").reads("Ann");
    bob.press("Ride again").ride(WELL).reads("Challenge won").reads("Ann");
}

#[test]
fn a_derby_challenge_is_judged_against_the_friend_and_not_the_rival() {
    let world = World::default();
    let ann = named(&world, "Ann", short("derby"));
    // She gives the rival a start that cannot be made up, and so does he, but a shorter one.
    let dawdle_and_ride = |player: &Player, seconds| {
        player.hold(BRAKE).wait_seconds(seconds).ride(WELL);
    };
    dawdle_and_ride(ann.press("Ride"), 28);
    let link = ann.reads("2nd place").press("Challenge a friend").clipboard();
    let bob = named(&world, "Bob", Launch::default());
    bob.follow_link(&link).wait_until("the check", |bob| bob.text().contains("Checked"));
    dawdle_and_ride(bob.press("Race the ghost"), 14);
    assert_eq!(bob.status().result.unwrap().riders[0].place, 2);
    bob.reads("Challenge won").reads("Ann").does_not_read("2nd place");
}

#[test]
fn a_run_is_ones_own_after_a_rename_and_a_namesakes_is_not() {
    let world = World::default();
    let ann = named(&world, "Ann", short("trial"));
    let link = challenge_from(&ann, COAST);
    ann.press("Replay").press("Keep").press("Back").press("Ride again").ride(WELL);
    ann.press("Leave").press("Locker").fill("Name", "Annie").press("Done");
    // It has been beaten, and has left the recent runs.
    for name in ann.storage().names("recent-") {
        powderline_ports::Storage::remove(&ann.storage(), &name).unwrap();
    }
    ann.press("Replays").press("Kept").press("alps, 200 m").reads("Your run").press("Back").press("Back");
    ann.follow_link(&link).reads("Your run").press("Race the ghost").reads("Your ghost").does_not_read("Ann");
    ann.ride(WELL).does_not_read("Challenge won");

    let other_ann = named(&world, "Ann", Launch::default());
    other_ann.follow_link(&link).reads("A challenge").press("Race the ghost").reads("Ann").does_not_read("Your ghost");
    other_ann.ride(WELL).reads("Challenge won");
}

#[test]
fn a_link_is_said_to_be_copied_only_if_it_is_and_is_otherwise_shown() {
    let ann = World::default().browser(short("trial"));
    ann.with_host(|host| host.clipboard_works = false);
    ann.press("Ride").ride(COAST).press("Challenge a friend").does_not_read("is copied");
    ann.reads("Not copied").reads("https://powderline.example/#run=").press("Save as a file");
    ann.follow_link(str::from_utf8(&ann.download()).unwrap()).reads("Checked");

    ann.reload(short("race")).with_host(|host| host.clipboard_works = false);
    ann.press("Invite a friend").does_not_read("is copied").reads(&ann.status().invite.unwrap());
    ann.press("Done").reads("Nobody else is here");
    ann.press("Leave").press("Locker").press("Copy").does_not_read("is copied").reads("08032-003TV");
}

#[test]
fn a_link_from_other_rules_gives_a_time_to_beat_and_a_cut_one_says_so() {
    let ann = World::default().browser(Launch::default());
    let link = |name| String::from_utf8(sample(name)).unwrap();
    ann.follow_link(&link("challenge-other-rules.txt")).reads("Powder, 300 m | Time to beat | 0:21.12");
    ann.reads("other rules").reads("mountain has changed").press("Ride").reads("To beat | 0:21.12");
    ann.reload(Launch::default()).follow_link(&link("challenge-1.txt")[..300]).reads("cut short");
    assert_eq!(ann.status().screen, "error");
}

#[test]
fn a_desktops_challenge_opens_on_the_site_that_it_last_had_a_link_from() {
    let world = World::default();
    let desktop = world.desktop(short("trial"));
    assert!(challenge_from(&desktop, COAST).starts_with("powderline#run="));
    let link = challenge_from(&world.browser(short("trial")), WELL);
    desktop.follow_link(&format!("Beat this, and see http://elsewhere.example too: {link}")).reload(short("trial"));
    assert!(challenge_from(&desktop, COAST).starts_with("https://powderline.example/#run="));
}

fn watching() -> Player {
    let ann = World::default().browser(short("race"));
    ann.press("Ride").ride(WELL).press("Replay").press("Watch");
    ann
}

#[test]
fn the_viewers_bar_and_its_hud_show_one_clock() {
    let ann = watching();
    let finish = stopwatch(ann.status().result.unwrap().riders[0].finish_ms.unwrap());
    while ann.text().contains("Pause") {
        let on_the_hud = ann.with_picture(|picture| stopwatch(clock_ms(&picture.race)));
        ann.reads(&format!("{on_the_hud} / {finish}")).wait_frames(37);
    }
    ann.reads(&format!("{finish} / {finish}"));
}

#[test]
fn the_viewer_pauses_seeks_by_a_press_or_a_drag_and_steps_by_ticks() {
    let ann = watching();
    let last = ann.status().result.unwrap().ticks;
    assert!(ann.status().tick > 20);
    ann.key(KeyCode::Space).reads("Play").press("Seek");
    let middle = ann.status().tick;
    assert!(middle.abs_diff(last / 2) <= 1);
    ann.gesture(UiInput { step: IVec2::X, ..UiInput::default() });
    assert_eq!(ann.status().tick, middle + 1);

    let bar = ann.button("Seek");
    for share in [0.25, 0.75, 1.0] {
        let to = bar.at(share, 0.5) + Vec2::Y * 200.0;
        ann.gesture(UiInput { drag: Some((bar.at(0.5, 0.5), to)), ..UiInput::default() });
        assert!(ann.status().tick.abs_diff((last as f32 * share) as u32) < last / 50, "{share}");
    }
    ann.key(KeyCode::Escape).reads("Watch").press("Back").reads("Rematch");
}
