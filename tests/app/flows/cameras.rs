//! The podium after a race, and the replay viewer's cameras and pictures.

use crate::{WELL, short};
use glam::{IVec2, Vec2};
use powderline_app::{Effect, Launch};
use powderline_app_tests::{Player, World};
use powderline_ports::{Device, KeyCode, UiInput};
use powderline_view::{Framing, Shot};

fn watching() -> Player {
    let ann = World::default().browser(short("race"));
    ann.press("Ride").ride(WELL).press("Replay").press("Watch");
    ann
}

fn framing(player: &Player) -> Framing {
    player.with_picture(|picture| picture.framing)
}

fn is_bare(player: &Player) -> bool {
    player.with_picture(|picture| picture.hud.is_none() && picture.menu.is_none())
}

fn pictures_saved(player: &Player) -> usize {
    let is_picture = |effect: &&Effect| matches!(effect, Effect::SavePicture { name } if name.ends_with(".png"));
    player.take_effects().iter().filter(is_picture).count()
}

#[test]
fn the_results_of_a_race_stand_beside_a_podium_of_its_first_three_in_their_own_looks() {
    let ann = World::default().browser(short("race"));
    ann.press("Ride").ride(WELL);
    let Framing::Podium(podium) = framing(&ann) else { panic!("there is no podium") };
    let results = ann.status().result.unwrap().riders;
    let mut seats: Vec<usize> = (0..results.len()).collect();
    seats.sort_by_key(|&seat| results[seat].finish_ms.unwrap_or(u32::MAX));
    let looks = ann.with_picture(|picture| [0, 1, 2].map(|place| Some(picture.race.riders[seats[place]].look)));
    assert_eq!(podium.looks, looks);
}

#[test]
fn the_finish_is_shown_for_a_while_before_the_results_unless_the_player_presses_on() {
    let ann = World::default().browser(short("race"));
    ann.press("Ride").hold(WELL).wait_until("the result", |ann| ann.status().result.is_some());
    ann.wait_seconds(1).does_not_read("Rematch");
    assert_eq!(framing(&ann), Framing::Chase);
    ann.key(KeyCode::Enter).reads("Rematch");
}

#[test]
fn the_viewers_button_key_and_pad_each_step_through_the_cameras() {
    let ann = watching();
    ann.key(KeyCode::Space).press("Auto");
    assert_eq!(framing(&ann), Framing::Chase);
    ann.key(KeyCode::C).reads("Follow");
    assert_eq!(framing(&ann), Framing::Shot(Shot::Follow));
    ann.use_device(Device::Pad).gesture(UiInput { restart: true, ..UiInput::default() }).reads("Trackside");
    assert_eq!(framing(&ann), Framing::Shot(Shot::Trackside));
    ann.use_device(Device::Touch).press("Trackside");
    assert_eq!(framing(&ann), Framing::Shot(Shot::Aerial));
    ann.press("Aerial").reads("Broadcast").press("Rider").reads("Auto");
}

#[test]
fn left_alone_the_viewer_cuts_between_cameras_and_keeps_to_its_rider() {
    let ann = World::default().browser(Launch { length: "600".parse().ok(), ..short("race") });
    ann.press("Ride").ride(WELL).press("Replay").press("Watch");
    let mut framings = vec![framing(&ann)];
    while ann.text().contains("Pause") {
        framings.push(framing(ann.wait_frames(30)));
        assert_eq!(ann.with_picture(|picture| picture.race.focus), 0);
    }
    framings.dedup();
    assert!(framings.len() >= 3, "{framings:?}");
}

#[test]
fn a_hidden_hud_comes_back_at_a_tap_a_key_or_a_button_and_does_not_close_the_viewer() {
    let ann = watching();
    let tap = UiInput { click: Some(Vec2::splat(200.0)), ..UiInput::default() };
    let button = UiInput { accept: true, ..UiInput::default() };
    let escape = UiInput { back: true, pause: true, ..UiInput::default() };
    let key = UiInput { keys: vec![KeyCode::V], ..UiInput::default() };
    for gesture in [tap, button, escape, key] {
        assert!(is_bare(ann.press("Hide")));
        assert!(!is_bare(ann.gesture(gesture).wait_seconds(1)));
    }
    assert!(is_bare(ann.key(KeyCode::V)));
    let tick = ann.key(KeyCode::Space).status().tick;
    ann.gesture(UiInput { step: IVec2::X, ..UiInput::default() }).key(KeyCode::C);
    assert!(is_bare(&ann));
    assert_eq!((ann.status().tick, framing(&ann)), (tick + 1, Framing::Chase));
}

#[test]
fn a_picture_is_saved_by_its_button_its_key_or_a_pad_and_the_player_is_told_where() {
    let ann = watching();
    ann.press("Picture").reads("The picture is in your downloads.");
    assert_eq!(pictures_saved(&ann), 1);
    ann.key(KeyCode::V).key(KeyCode::F).key(KeyCode::V);
    assert_eq!(pictures_saved(&ann), 1);

    let picture = ann.buttons().iter().position(|(label, _)| label == "Picture").unwrap();
    ann.use_device(Device::Pad);
    for _ in 0..picture {
        ann.gesture(UiInput { step: IVec2::Y, ..UiInput::default() });
    }
    ann.gesture(UiInput { accept: true, ..UiInput::default() });
    assert_eq!(pictures_saved(&ann), 1);
}
