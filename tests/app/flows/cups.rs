//! Running a cup, from its plan to its podium.

use crate::*;
use powderline_app_tests::PHONE_SCREEN;
use powderline_sim::{Rules, Seed};
use powderline_view::Framing;

fn race(players: &[&Player]) {
    for player in players {
        player.press("Ready");
    }
    players[0].wait_for_screen("race").wait_for_screen("results").wait_seconds(1);
}

fn seed(player: &Player) -> Seed {
    player.with_picture(|picture| picture.race.seed)
}

fn table(player: &Player) -> Vec<(String, u32)> {
    player.status().cup.unwrap().table.into_iter().map(|line| (line.name, line.points)).collect()
}

#[test]
fn a_cup_on_phones_ends_on_one_podium_though_its_host_reloads_one_leaves_and_one_arrives() {
    let world = World::with_screens_of(PHONE_SCREEN);
    let [ann, bob, cy] = three_in_a_room(&world);
    let link = ann.clipboard();
    ann.press("Cup").step("Mix", -1).step("Races", -1).reads("Mix | Mountains | Races | 3").press("Start the cup");
    bob.reads("Race 1 of 3: Mountain race.");
    ann.hold(WELL);
    bob.hold(TUCK);
    race(&[&ann, &bob, &cy]);
    cy.reads("3rd place").wait_seconds(6).reads("The cup after 1 of 3").reads("+25");

    let first_seed = seed(&ann);
    ann.reload(joining(&link)).hold(WELL).wait_seconds(2).reads("Race 2 of 3");
    assert_eq!(bob.status().host.unwrap(), "Ann");
    race(&[&ann, &bob, &cy]);
    assert_ne!(seed(&ann), first_seed);

    cy.close();
    let di = named(&world, "Di", joining(&link));
    di.wait_seconds(2).press("Cup").reads("The cup after 2 of 3");
    bob.hold(WELL);
    race(&[&ann, &bob, &di]);
    assert!(table(&ann) == table(&bob) && table(&ann) == table(&di));
    assert_eq!(table(&ann).iter().map(|(_, points)| points).sum::<u32>(), 3 * (25 + 21 + 18));
    assert_eq!(table(&ann)[2..], [("Cy".into(), 36), ("Di".into(), 18)]);

    let winner = table(&ann).remove(0).0;
    bob.press("To the podium").reads(&format!("{winner} wins the cup")).press("Awards").reads("No brakes");
    assert!(bob.with_picture(|picture| matches!(picture.framing, Framing::Podium(_))));
    bob.press("Honk!");
    assert!(di.take_effects().contains(&powderline_app::Effect::PlayEmote(powderline_view::ui::Emote::Horn)));
    let copied = bob.press("Copy the standings").clipboard();
    assert!(copied.contains("\n3. Cy, 36 points (3rd 3rd -)\n4. Di, 18 points (- - 3rd)\n"), "{copied}");
}

#[test]
fn a_host_makes_a_list_of_their_own_changes_it_under_way_and_is_asked_before_ending_it() {
    let (ann, bob) = two_in_a_room(&World::default());
    ann.press("Cup").reads("Mix | Party").reads("Race 2 | Trick contest").reads("Race 5 | Knockout");
    ann.step("Race 1", -1).reads("Your own list").step("Races", -1).reads("Race 1 | Big Dipper");
    ann.press("Start the cup").wait_seconds(1);
    bob.reads("Race 1 of 3: Big Dipper.").does_not_read("No course").press("Cup").reads("Race 3 | The derby");
    ann.press("Cup").press("Change the cup").step("Race 1", 1).step("Race 1", 1).press("Done");
    bob.reads("Race 1 of 3: Open slope.");
    ann.press("Cup").press("Change the cup").press("End the cup").key(powderline_ports::KeyCode::Enter);
    assert!(bob.status().cup.is_some());
    ann.press("End it");
    assert!(bob.status().cup.is_none());
}

#[test]
fn a_room_rides_a_knockout_with_close_racing_unless_its_host_turns_that_off() {
    for is_on in [true, false] {
        let (ann, bob) = two_in_a_room(&World::default());
        ann.press("Race").step("Event", 1).step("Event", 1).step("Event", 1).reads("Close racing | On");
        if !is_on {
            ann.step("Close racing", 1);
        }
        bob.reads("Next: Knockout.").press("Ready");
        ann.press("Ready").wait_for_screen("race");
        assert_eq!(bob.with_picture(|picture| picture.race.race().rules()), Rules::KNOCKOUT.with_close_racing(is_on));
    }
}

#[test]
fn outside_a_cup_a_new_mountain_is_one_press_as_a_rematch_is() {
    let (ann, bob) = two_in_a_room(&World::default());
    race(&[ann.hold(WELL), bob.hold(WELL)]);
    let first_seed = seed(&bob);
    bob.reads("Rematch");
    ann.press("New mountain");
    bob.reads("Next: No. ").press("Ready").wait_for_screen("race");
    assert_ne!(seed(&bob), first_seed);
}
