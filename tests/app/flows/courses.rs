//! A player's own courses.

use crate::*;

fn stored_courses(player: &Player) -> Vec<String> {
    let storage = player.storage();
    let mut texts: Vec<_> = storage.names("course-").iter().map(|name| storage.get(name)).collect();
    texts.sort();
    texts.into_iter().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn a_course_is_forgotten_only_after_a_question() {
    let ann = World::default().browser(Launch::default());
    ann.drop_file(course("Mine", 100, 0)).reads("Stage | Mine").double_tap("Forget").reads("Forget it?").press("Back");
    assert_eq!(stored_courses(&ann).len(), 1);
    ann.press("Forget").press("Forget").reads("1. First Tracks");
    assert!(stored_courses(&ann).is_empty());
}

#[test]
fn a_course_replaces_one_of_its_name_and_author_only_after_a_question() {
    let [first, second, third] = [100, 200, 300].map(|length| course("Mine", length, 0));
    let ann = World::default().browser(Launch::default());
    ann.drop_file(&first).drop_file(&first).does_not_read("Replace it?");
    ann.drop_file(&second).reads("Replace it?").press("Back");
    assert_eq!(stored_courses(&ann), [first]);
    ann.drop_file(&second).press("Replace").reads("200 m");
    ann.drop_file(&third).press("Keep both").reads("300 m");
    assert_eq!(stored_courses(&ann), [second, third]);
    let titles = [
        ann.value_of("Stage"),
        ann.step("Stage", 1).value_of("Stage"),
        ann.step("Stage", -1).step("Stage", -1).value_of("Stage"),
    ];
    assert!(titles.contains(&"Mine".into()) && titles.contains(&"Mine (2)".into()), "{titles:?}");
}

#[test]
fn a_course_that_traps_riders_says_so_when_it_is_opened_and_is_kept_all_the_same() {
    let trap = r#"{ "name": "Trap", "sections": [
        { "length": 60 }, { "right": 150, "radius": 150, "grade": 4, "width": 10, "bank": 35 }
    ] }"#;
    let ann = World::default().browser(Launch::default());
    ann.drop_file(course("Mine", 100, 0)).does_not_read("Beware");
    ann.drop_file(trap).reads("Beware: a rider who presses nothing gets stuck").reads("Stage | Trap");
    assert_eq!(stored_courses(&ann).len(), 2);
}

#[test]
fn a_course_that_does_not_fit_is_still_ridden_and_the_one_that_it_would_replace_stays() {
    let ann = World::default().browser(Launch::default());
    ann.drop_file(course("Mine", 100, 0));
    ann.storage().leave_room_for(0);
    ann.drop_file(course("Mine", 200, 0)).press("Replace").reads("The course was not kept").reads("200 m");
    assert_eq!(stored_courses(&ann), [course("Mine", 100, 0)]);
}

#[test]
fn a_stage_ends_in_each_of_three_ways_and_leads_on_to_the_next() {
    let ann = World::default().browser(short("stage"));
    ann.press("Ride").reads("pull the sling").wait_seconds(5);
    assert_eq!(ann.status().riders[0].progress, 0.0);
    sling_and_ride(&ann, BRAKE);
    ann.reads("Out of steam").press("Ride again").hold(WELL).wait_seconds(12).ride(Input::NONE.steering(7));
    ann.reads("Wiped out");
    let coins = ann.status().coins;
    assert!(coins > 0);
    let other_tab = ann.world.open(Launch::default(), &ann.storage(), Capabilities::BROWSER);
    other_tab.press("Locker").reads(&format!("{coins} coins"));
    ann.press("Ride again").ride(WELL).reads("Finished").press("Next stage").press("Pause").press("Leave the race");
    ann.press("Modes").reads("2. Rock Garden");
}

#[test]
fn a_course_that_the_host_opens_becomes_the_rooms_and_a_guests_does_not() {
    let (ann, bob) = two_in_a_room(&World::default());
    bob.drop_file(course("His", 100, 0)).reads("the host chooses");
    ann.drop_file(r#"{"name": "Bad", "sections": [{"length": 200, "grad": 9}]}"#).reads("grad").reads("Ready");
    ann.drop_file(course("Hers", 100, 0)).wait_seconds(1).press("Race").reads("Event | Hers");
    bob.reads("Next: Hers.");
}

#[test]
fn a_run_is_kept_when_a_bot_takes_over_a_sling_that_was_waiting() {
    let ann = World::default().browser(Launch::default());
    ann.drop_file(course("Mine", 100, 0)).press("Ride").ride(WELL).reads("your new best");
}
