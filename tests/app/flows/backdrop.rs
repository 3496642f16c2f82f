//! The ground that is shown behind the title and the mode page, and on the trail map.

use crate::*;
use powderline_ports::{KeyCode, UiInput};
use powderline_view::ui::MenuRow;

fn ground_behind(player: &Player) -> GroundSpec {
    player.with_picture(|picture| picture.race.ground_spec.clone())
}

fn mapped_ground(player: &Player) -> Option<GroundSpec> {
    let rows = player.with_picture(|picture| picture.menu.unwrap().columns.concat());
    rows.into_iter().find_map(|row| if let MenuRow::TrailMap(map) = row { Some(map.ground) } else { None })
}

#[test]
fn the_title_shows_the_mountain_a_stage_and_the_derby_in_turn_and_then_another_stage() {
    let ann = named(&World::default(), "Ann", short("race"));
    let mut shown = vec![ground_behind(&ann)];
    for _ in 0..50 {
        shown.push(ground_behind(ann.wait_seconds(1)));
    }
    shown.dedup();
    use GroundSpec::*;
    let [Mountain(_), Course(first), Derby, Mountain(_), Course(second)] = &shown[..] else { panic!("{shown:?}") };
    assert_ne!(first.name, second.name);
}

#[test]
fn the_title_stays_on_the_mountain_when_motion_is_reduced() {
    let storage = MemoryStorage::default();
    storage.put("settings.json", r#"{"reduced_motion": true}"#);
    let ann = World::default().open(short("race"), &storage, Capabilities::BROWSER);
    assert!(matches!(ground_behind(ann.wait_seconds(15)), GroundSpec::Mountain(_)));
}

#[test]
fn a_card_on_the_title_opens_its_mode_and_the_picture_and_the_map_follow_the_choice() {
    let ann = named(&World::default(), "Ann", short("race"));
    ann.press("Stages").reads("1. First Tracks").step("Stage", 1);
    let GroundSpec::Course(stage) = ground_behind(&ann) else { panic!("no stage is shown") };
    ann.reads(&format!("2. {}", stage.name));
    assert_eq!(mapped_ground(&ann), Some(GroundSpec::Course(stage)));
    for (card, ground) in [("Derby", GroundSpec::Derby), ("Trick contest", GroundSpec::Park)] {
        assert_eq!(ground_behind(ann.press(card)), ground);
        assert_eq!(mapped_ground(&ann), Some(ground));
    }
}

fn is_resting(player: &Player) -> bool {
    player.with_host(|host| host.app.is_resting())
}

fn pictured_tick(player: &Player) -> u32 {
    player.with_picture(|picture| picture.race.race().tick())
}

#[test]
fn a_title_that_nobody_touches_comes_to_rest_and_moving_the_mouse_wakes_it() {
    let ann = named(&World::default(), "Ann", short("race"));
    assert!(!is_resting(ann.wait_seconds(55)) && is_resting(ann.wait_seconds(10)));
    let still = (ground_behind(&ann), pictured_tick(&ann));
    assert_eq!((ground_behind(ann.wait_seconds(30)), pictured_tick(&ann)), still);

    ann.gesture(UiInput { hover: Some(glam::Vec2::ONE), ..UiInput::default() }).wait_frames(1);
    let tick = pictured_tick(&ann);
    assert!(!is_resting(&ann) && pictured_tick(ann.wait_frames(30)) != tick);
}

#[test]
fn a_ride_never_rests_until_it_is_paused() {
    let ann = named(&World::default(), "Ann", short("free"));
    assert!(!is_resting(ann.press("Ride").wait_seconds(70)));
    assert!(is_resting(ann.key(KeyCode::Escape).wait_seconds(65)));
}
