//! A course that goes from its author to a friend in a link.

use crate::*;
use powderline_app::document::Document;
use powderline_ports::OpenedFile;
use powderline_sim::{CourseLink, Ending};

const BEND: &str = r#"{"name": "Ann's Bend", "author": "Ann", "time": "dusk", "sections": [
    {"length": 120, "coins": [{"at": 30, "count": 4}]}, {"right": 20, "radius": 150, "shape": "pipe"}
]}"#;

/// Ann finishes `file` by holding `input`, and copies its link.
fn shared_by_ann(world: &World, file: &str, input: Input) -> (Player, String) {
    let ann = named(world, "Ann", Launch::default());
    sling_and_ride(ann.drop_file(file).press("Ride"), input);
    let link = ann.press("Leave").press("Modes").press("Share").clipboard();
    (ann, link)
}

fn medal_times(player: &Player) -> Option<[String; 3]> {
    player.with_picture(|picture| {
        picture.menu.unwrap().columns.concat().into_iter().find_map(|row| match row {
            powderline_view::ui::MenuRow::Medals { times, .. } => Some(times),
            _ => None,
        })
    })
}

fn read(text: &str) -> Result<CourseLink, String> {
    match Document::read(&OpenedFile::typed(text), &|_| String::new()) {
        Ok(Document::LinkedCourse { link, .. }) => Ok(*link),
        other => Err(other.map_or_else(|error| format!("{error:#}"), |document| format!("{document:?}"))),
    }
}

#[test]
fn a_friend_opens_the_link_races_the_authors_ghost_and_keeps_the_course_and_its_medals() {
    let world = World::default();
    let (ann, link) = shared_by_ann(&world, BEND, COAST);
    assert!(link.starts_with("https://powderline.example/#course="), "{link}");
    let time = ann.reads("races the author's ghost").value_of("Your best");
    let medals = medal_times(&ann).expect("sharing gives the course its medals");

    let bob = named(&world, "Bob", Launch::default());
    bob.follow_link(&link).reads("Ann's Bend").reads(&format!("Author's time | {time} by Ann")).does_not_read("Beware");
    assert_eq!(medal_times(&bob), Some(medals.clone()));
    bob.press("Race the ghost").reads(&format!("To beat | {time} | ")).ride(WELL).reads("Challenge won");
    assert_eq!(bob.storage().names("medal-").len(), 1);

    let export = bob.press("Leave").press("Replays").press("Export all").download();
    let desktop = world.desktop(Launch::default());
    desktop.drop_file(export).press("Import");
    for player in [&bob, &desktop] {
        player.reload(Launch::default()).press("Modes").reads("Stage | Ann's Bend");
        assert_eq!(medal_times(player), Some(medals.clone()));
        player.press("Ghosts").reads(&format!("Ann | picked  ·  the author | {time}")).press("Back");
    }
    // He is quicker, but the link that he passes on is still hers.
    assert_eq!(bob.press("Share").clipboard(), link);
    bob.press("Forget").press("Forget");
    assert!(bob.storage().names("course-").is_empty() && bob.storage().names("author-").is_empty());
}

#[test]
fn a_better_time_by_the_author_moves_the_medals_and_a_strangers_does_not() {
    let world = World::default();
    let (ann, first) = shared_by_ann(&world, BEND, COAST);
    let second = ann.press("Ride").ride(WELL).press("Leave").press("Modes").press("Share").clipboard();
    let cy = named(&world, "Cy", Launch::default());
    let usurped = cy.drop_file(BEND).press("Ride").ride(WELL).press("Leave").press("Modes").press("Share").clipboard();

    let bob = named(&world, "Bob", Launch::default());
    let slow = medal_times(bob.follow_link(&first));
    assert_eq!(medal_times(bob.follow_link(&usurped).reads("Time to beat").reads("by Cy")), slow);
    let quick = medal_times(bob.follow_link(&second).reads("Author's time"));
    assert!(quick < slow);
    assert_eq!(medal_times(bob.follow_link(&first)), quick);
    assert_eq!((bob.storage().names("course-").len(), bob.storage().names("author-").len()), (1, 1));
}

#[test]
fn a_linked_course_is_ridden_online_from_its_page_or_from_a_lobby() {
    let world = World::default();
    let (ann, link) = shared_by_ann(&world, BEND, WELL);
    let bob = named(&world, "Bob", Launch::default());
    bob.follow_link(&link).press("Invite a friend");
    ann.reload(joining(&bob.clipboard())).wait_seconds(1).reads("Next: Ann's Bend.").hold(COAST).press("Ready");
    bob.hold(WELL).press("Ready").wait_for_screen("race").wait_for_screen("results").reads("You win");
    assert_eq!(bob.status().coins, 0);

    let (host, guest) = two_in_a_room(&World::default());
    host.follow_link(&link).does_not_read("Race the ghost").press("Ride it in this room").wait_seconds(1);
    guest.reads("Next: Ann's Bend.");
}

#[test]
fn a_desktop_takes_the_link_wherever_a_link_or_a_path_is_typed() {
    let world = World::default();
    let (_, link) = shared_by_ann(&world, BEND, WELL);
    let enter = powderline_ports::KeyCode::Enter;
    for way in [&["Replays", "Open"][..], &["Join a room"], &["Stages", "Open a course"]] {
        let desktop = world.desktop(Launch::default());
        for label in way {
            desktop.press(label);
        }
        desktop.type_text(&link).key(enter).reads("Author's time");
        // Its own links now open where that one did.
        assert_eq!(
            desktop.press("Race the ghost").reload(Launch::default()).press("Modes").press("Share").clipboard(),
            link
        );
    }
}

#[test]
fn a_trap_says_so_when_it_comes_by_link() {
    let trap = r#"{ "name": "Trap", "sections": [
        { "length": 60 }, { "right": 150, "radius": 150, "grade": 4, "width": 10, "bank": 35 }
    ] }"#;
    let world = World::default();
    let link = world.browser(Launch::default()).drop_file(trap).press("Share").reads("no ghost").clipboard();
    let bob = world.browser(Launch::default());
    bob.follow_link(&link).wait_seconds(30).reads("Beware: a rider who presses nothing gets stuck");
    assert_eq!(medal_times(bob.does_not_read("Author's time")), None);
}

#[test]
fn a_false_time_or_a_cut_ghost_is_left_out_with_its_cause_and_the_course_is_kept() {
    let world = World::default();
    let (_, link) = shared_by_ann(&world, BEND, COAST);
    let CourseLink { design, run } = read(&link).unwrap();
    let mut run = run.unwrap().unwrap();
    let claimed = run.results[0].splits[3] - 3;
    run.results[0].splits[3] = claimed;
    run.results[0].ending = Some((Ending::Finished, claimed));
    let forged = format!("#course={}", CourseLink::code(&design, Some(&run)));
    let older =
        format!("#course={}", CourseLink::code(&design, Some(&powderline_sim::replay::Replay { rules: 1, ..run })));
    for (text, cause) in
        [(&*forged, "do not give the times"), (&link[..link.len() - 20], "cut short"), (&older, "other rules")]
    {
        let bob = world.browser(Launch::default());
        bob.follow_link(text).reads("its ghost is left out").reads(cause).does_not_read("Author's time");
        let stored = ["course-", "author-", "ghost-"].map(|prefix| bob.storage().names(prefix).len());
        assert_eq!((stored, medal_times(&bob)), ([1, 0, 0], None));
    }
}

#[test]
fn a_link_as_chat_programs_and_mail_pass_it_on_gives_the_same_course_and_run() {
    let (_, link) = shared_by_ann(&World::default(), BEND, WELL);
    let clean = read(&link).unwrap();
    let broken = |every: usize, gap: &str| {
        link.as_bytes().chunks(every).map(|part| str::from_utf8(part).unwrap()).collect::<Vec<_>>().join(gap)
    };
    let mut sent = vec![
        format!("Try this! {link} and tell me what you think"),
        format!("[{}…]({link})", &link[..60]),
        format!("<a href=\"{link}\">{}...</a>", &link[..link.len() - 30]),
        format!("[InternetShortcut]\r\nURL={link}\r\n"),
        format!("I put it in #course, too: {link}"),
        link.replace('_', "\\_").replace('-', "\\-"),
        link.replace('=', "%3D"),
        link.replace("/#", "/?utm_source=chat&fbclid=IwAR#"),
        format!("{link}?utm_source=chat"),
    ];
    for (before, after) in
        [("", "."), ("(", ")"), ("<", ">"), ("“", "”"), ("`", "`"), ("**", "**"), ("_", "_"), ("", "🏂")]
    {
        sent.push(format!("{before}{link}{after}"));
    }
    for gap in ["\n", "\r\n", "\r\n> > ", " ", "\u{200b}", "\u{ad}", "%20", "%0D%0A", "%E2%80%8B"] {
        sent.extend([40, 72, 76].map(|every| broken(every, gap)));
    }
    sent.extend((1..40).map(|every| broken(every, "\n")));
    for text in sent {
        let got = read(&text).unwrap_or_else(|error| panic!("{error}: {text:?}"));
        assert!(got.design == clean.design && got.run == clean.run, "{text:?}");
    }
    let refusal = |text: &str| read(text).unwrap_err();
    assert!(refusal(&link[..70]).contains("cut short: ask for it again"));
    assert!(refusal(&format!("{}…{}", &link[..70], &link[link.len() - 9..])).contains("cut short"));
    assert!(refusal(&format!("{}{}", &link[..60], &link[64..])).contains("missing or has been changed"));
    assert!(refusal(&link.to_lowercase()).contains("not that of a course"));
    assert!(refusal("https://powderline.example/#course").contains("cut short"));
}

#[test]
fn a_link_that_chat_programs_would_cut_is_offered_as_a_file_or_without_its_ghost() {
    let world = World::default();
    let ann = world.browser(Launch::default());
    ann.drop_file(course("Long", 2500, 0)).press("Ride").hold(TUCK).wait_seconds(1).hold(COAST).wait_frames(2);
    let mut rng = powderline_sim::Rng::new(1);
    while ann.status().screen == "race" {
        let steps = rng.below(3) as i32;
        for way in [1, -1] {
            ann.hold(
                COAST.steering(way * steps).with(Button::Tuck, rng.below(2) == 0).with(Button::Grab, rng.below(2) == 0),
            );
            ann.wait_frames(1);
        }
    }
    ann.reads("Finished").press("Leave").press("Modes").press("Share").reads("Too long a link").press("Save a file");
    world.browser(Launch::default()).drop_file(ann.download()).reads("Author's time");
    assert!(read(&ann.press("Share").press("No ghost").clipboard()).unwrap().run.is_none());
}

#[test]
fn coins_on_a_course_of_ones_own_unlock_nothing_even_on_a_stage_that_is_changed_a_little() {
    let ann = World::default().browser(Launch::default());
    sling_and_ride(ann.drop_file(course("Mint", 120, 50)).press("Ride"), TUCK);
    ann.reads("50 of 50, just for fun").does_not_read("unlocked");
    let stage = powderline_app::cup_mix::stages().next().unwrap();
    let rescened = powderline_sim::course::CourseDraft { scenery: stage.scenery + 1, ..stage.draft().clone() };
    let link = format!("#course={}", CourseLink::code(&rescened.try_into().unwrap(), None));
    ann.press("Leave").follow_link(&link).press("Ride").ride(WELL).reads("just for fun");
    assert_eq!(ann.status().coins, 0);
    assert!(ann.storage().names("coins-").is_empty());
}
