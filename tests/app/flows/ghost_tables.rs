//! A ground's table among friends, its ghosts, and the splits against them.

use crate::*;
use powderline_sim::replay::Replay;
use powderline_sim::{Look, RaceSetup, Rules};
use powderline_view::ui::MenuRow;

/// A friend's run on the ground of [`short`], who brakes for this many ticks after "go" and then rides well.
fn friends_run(name: &str, braking_ticks: u32) -> Replay {
    run_on(GroundSpec::Mountain("200".parse().unwrap()), name, braking_ticks)
}

fn run_on(ground: GroundSpec, name: &str, braking_ticks: u32) -> Replay {
    let setup = RaceSetup { word: "alps".parse().ok(), ..RaceSetup::new("alps".parse().unwrap(), ground, Rules::RACE) };
    let braking = powderline_sim::tuning::COUNTDOWN_TICKS..powderline_sim::tuning::COUNTDOWN_TICKS + braking_ticks;
    let inputs = (0..).map(|tick| [if braking.contains(&tick) { BRAKE } else { WELL }; _]);
    Replay::record(setup.with_player(name.parse().unwrap(), Look::default()), inputs).unwrap().0
}

fn open_run(player: &Player, run: &Replay) {
    player.follow_link(&format!("#run={}", run.to_code())).reads("Checked").press("Back");
}

/// The name on each row of the page.
fn rows(player: &Player) -> Vec<String> {
    let rows = player.with_picture(|picture| picture.menu.unwrap().columns.concat());
    rows.into_iter()
        .filter_map(|row| if let MenuRow::Item(person, ()) = row { Some(person.name) } else { None })
        .collect()
}

#[test]
fn each_checked_run_is_one_row_in_order_which_outlasts_a_reload_and_an_export() {
    let world = World::default();
    let ann = named(&world, "Ann", short("trial"));
    let runs = [friends_run("Cy", 500), friends_run("Bob", 400), friends_run("Di", 400)];
    for run in runs.iter().chain(&runs) {
        open_run(&ann, run);
    }
    let mut forged = friends_run("Eve", 450);
    forged.hash += 1;
    ann.drop_file(forged.to_bytes()).reads("does not hold").reload(short("trial"));
    let export = ann.press("Replays").press("Friends").reads("3 ghosts").press("Export all").download();
    let desktop = world.desktop(Launch::default());
    desktop.drop_file(&export).press("Import").drop_file(&export).press("Import").press("Replays").press("Friends");
    for player in [&ann, &desktop] {
        assert_eq!(rows(player.press("alps, 200 m")), ["Gold", "Silver", "Bronze", "Bob", "Di", "Cy"]);
    }
}

#[test]
fn a_friends_daily_run_is_on_todays_table_and_not_on_tomorrows() {
    let world = World::default();
    let link = named(&world, "Bob", short("daily")).press("Ride").ride(WELL).press("Challenge a friend").clipboard();
    let ann = world.browser(short("daily"));
    ann.follow_link(&link).press("Back").press("Modes").press("Ghosts").reads("Bob").press("Back");
    world.skip_hours(24);
    ann.wait_frames(1).press("Ghosts").does_not_read("Bob");
}

#[test]
fn an_online_race_adds_its_people_and_no_bot_nor_anybody_who_left() {
    let [ann, bob, cy] = three_in_a_room(&World::default());
    ann.press("Race").step("Bots", 1);
    for (player, input) in [(&ann, WELL), (&bob, COAST), (&cy, TUCK)] {
        player.hold(input).press("Ready");
    }
    ann.wait_for_screen("race").wait_seconds(5);
    cy.close();
    let link = ann.wait_for_screen("results").wait_seconds(2).press("Replay").press("Challenge").clipboard();
    bob.reload(short("trial")).follow_link(&link).press("Ghosts").reads("Bob | you  ·  close racing");
    let mut names = rows(&bob);
    names.sort();
    assert_eq!(names, ["Ann", "Bob", "Bronze", "Gold", "Silver"]);
    bob.press("Race 2 ghosts").reads("Ann").wait_seconds(8);
    assert!(bob.status().ghosts.iter().all(|&metres| metres > 20.0));
}

#[test]
fn seven_ghosts_ride_at_once_each_with_its_own_name_and_colour() {
    let ann = named(&World::default(), "Ann", short("trial"));
    for (index, name) in ["Bob", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"].into_iter().enumerate() {
        open_run(&ann, &friends_run(name, 300 + 20 * index as u32));
    }
    ann.press("Modes").press("Ghosts").reads("Race 7 ghosts").press("Gold").reads("7 ghosts ride at most");
    // The second row of that name is his slower run.
    let slower_bob = ann.press("Bronze").buttons().into_iter().rfind(|(label, _)| label == "Bob").unwrap().1;
    ann.click(slower_bob.at(0.5, 0.5)).wait_frames(24).press("Race 7 ghosts");
    for _ in 0..2 {
        let ghosts = ann.with_picture(|picture| picture.race.ghosts.to_vec());
        let mut names: Vec<&str> = ghosts.iter().map(|ghost| ghost.setup.name.as_str()).collect();
        names.sort();
        assert_eq!(names, ["Bob", "Bob 2", "Cy", "Di", "Ed", "Flo", "Gus"]);
        assert!(ghosts.iter().all(|one| ghosts.iter().filter(|other| other.colour == one.colour).count() == 1));
        ann.ride(WELL).reads("Gus").reads("Bob 2").press("Ride again");
    }
}

#[test]
fn a_medals_ghost_earns_that_medal_with_little_to_spare_on_the_mountain_and_on_a_stage() {
    for mode in ["trial", "stage"] {
        let ann = World::default().browser(short(mode));
        ann.press("Modes").press("Ghosts").reads("Race 1 ghost").press("Gold").press("Silver");
        let text = ann.text();
        ann.press("Race 3 ghosts");
        for ghost in ann.with_picture(|picture| picture.race.ghosts.to_vec()) {
            let time = ghost.result.finish().unwrap();
            let is_stated = |spare| {
                let time = powderline_view::ui::stopwatch(time + spare);
                text.contains(&format!("{} | picked  ·  medal ghost | {time}", ghost.setup.name))
            };
            assert!((0..500).any(is_stated), "{} took {time} ms: {text}", ghost.setup.name);
        }
        assert_eq!(ann.status().ghosts.len(), 3);
    }
}

#[test]
fn a_medal_that_no_bot_can_earn_is_said_to_have_no_ghost() {
    let file = r#"{"name": "Dream", "medals": {"gold": 2, "silver": 12, "bronze": 13}, "sections": [{"length": 150}]}"#;
    let ann = World::default().browser(Launch::default());
    ann.drop_file(file).press("Ghosts").press("Gold").press("Race 2 ghosts").reads("No bot can earn gold here");
    assert_eq!(ann.status().ghosts.len(), 1);
}

#[test]
fn a_row_is_removed_only_after_a_question() {
    let ann = named(&World::default(), "Ann", short("trial"));
    open_run(&ann, &friends_run("Bob", 100));
    open_run(&ann, &friends_run("Cy", 200));
    ann.press("Modes").press("Ghosts").press("Remove a row").press("Gold").reads("part of the ground");
    ann.double_tap("Bob").reads("Remove it?").press("Back").reads("Bob");
    ann.press("Remove a row").press("Bob").press("Remove").does_not_read("Bob").reads("Cy | picked");
    assert_eq!(ann.storage().names("ghost-").len(), 1);
}

#[test]
fn a_full_table_lets_go_of_a_riders_slower_runs_before_anybodys_only_one() {
    let ann = World::default().browser(short("trial"));
    open_run(&ann, &friends_run("Slowest", 600));
    for index in 0..30 {
        open_run(&ann, &friends_run("Keen", 10 * index));
    }
    let storage = ann.storage();
    let rows: Vec<Replay> =
        storage.names("ghost-").iter().map(|name| Replay::from_bytes(&storage.get(name)).unwrap()).collect();
    assert_eq!(rows.len(), 30);
    assert!(rows.iter().any(|row| row.setup.own().name.as_str() == "Slowest"));
}

#[test]
fn the_oldest_rows_go_when_all_tables_pass_their_limit_and_a_full_store_is_told_of() {
    let ann = World::default().browser(short("trial"));
    for (time, kilobytes) in [(1, 1), (2, 700), (3, 600)] {
        ann.storage().put(&format!("ghost-{time:011}-{time:016x}-00000000.powder"), vec![0; kilobytes * 1000]);
    }
    open_run(&ann, &friends_run("Bob", 0));
    let names = ann.storage().names("ghost-");
    assert!(names.len() == 2 && names[0].starts_with("ghost-00000000003"), "{names:?}");
    ann.storage().leave_room_for(0);
    ann.drop_file(friends_run("Cy", 50).to_bytes()).reads("were not kept").press("Race the ghost").reads("Cy");
}

#[test]
fn splits_show_the_stretch_on_which_the_time_was_lost_and_add_up_to_the_gap() {
    let theirs = run_on(GroundSpec::OpenSlope("800".parse().unwrap()), "Bob", 0);
    let ann = World::default().browser(Launch::default());
    ann.hold(WELL).drop_file(theirs.to_bytes()).press("Race the ghost");
    ann.wait_until("410 m", |ann| ann.status().riders[0].progress > 410.0).hold(BRAKE).wait_seconds(3).ride(WELL);
    assert!(ann.value_of("Lost most").ends_with(" s to Bob, 400–500 m"), "{}", ann.text());
    let gap = ann.status().result.unwrap().riders[0].finish_ms.unwrap() - theirs.own_result().finish().unwrap();
    ann.press("Splits").reads("Against | Bob").reads("0.00 in all | 0.00 | 5 | 400–500 m");
    let last = ann.value_of("700–800 m");
    assert!(last.ends_with(&format!("+{}.{:02} in all", (gap + 5) / 1000, (gap + 5) / 10 % 100)), "{last}: {gap}");
}
