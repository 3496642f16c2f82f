//! What is pressed stays under the finger.

use crate::*;
use glam::Vec2;
use powderline_app_tests::{DESKTOP_SCREEN, PHONE_SCREEN, screens};
use powderline_view::ui::{Anchor, Viewport};

const VIEWPORTS: [Viewport; 4] = [
    DESKTOP_SCREEN,
    PHONE_SCREEN,
    Viewport { size: Vec2::new(320.0, 568.0), ..DESKTOP_SCREEN },
    Viewport { size: Vec2::new(568.0, 320.0), ..DESKTOP_SCREEN },
];

fn reach(name: &str, viewport: Viewport) -> Player {
    screens::ALL.iter().find(|(other, _)| *other == name).unwrap().1(viewport)
}

#[track_caller]
fn stays_put(player: &Player, label: &str, presses: u32) {
    let place = player.button(label);
    for _ in 0..presses {
        player.click(place.at(0.95, 0.5)).wait_frames(24);
        assert_eq!(player.button(label), place, "{label} has moved, in {}", player.text());
    }
}

#[test]
fn tabs_and_choices_stay_where_they_are_pressed() {
    for viewport in VIEWPORTS {
        let ann = reach("setup", viewport);
        stays_put(&ann, "Ground", 7);
        stays_put(&ann, "Bots", 8);
        for tab in ["Time trial", "Daily", "Endless", "Free ride", "Derby", "Race", "Stages"] {
            stays_put(&ann, tab, 1);
        }
        stays_put(&ann, "Stage", 5);

        let ann = reach("replays", viewport);
        stays_put(&ann, "Page", 2);
        for tab in ["Records", "Kept", "Recent"] {
            stays_put(&ann, tab, 1);
        }
        let ann = reach("locker", viewport);
        for tab in ["Outfit", "Deck", "You"] {
            stays_put(&ann, tab, 1);
        }
        let ann = reach("lobby", viewport);
        stays_put(&ann, "Race", 1);
        stays_put(&ann, "Event", 10);
        stays_put(&ann, "Bots", 16);
        stays_put(ann.press("Cup"), "Races", 3);
    }
}

#[test]
fn every_steady_menu_fits_its_frame() {
    for name in ["setup", "setup-trial", "setup-stage", "replays", "ghosts", "splits"] {
        let player = reach(name, DESKTOP_SCREEN);
        for viewport in VIEWPORTS {
            assert_steady(&player, viewport);
        }
    }
}

#[test]
fn every_page_of_a_lobby_fits_its_frame_and_keeps_ready_in_one_place() {
    for name in ["lobby", "lobby-name", "lobby-full", "first time as host"] {
        let player = if name.starts_with("lobby") { reach(name, DESKTOP_SCREEN) } else { new_host() };
        for viewport in VIEWPORTS {
            player.with_host(|host| host.environment.viewport = viewport);
            let ready = player.wait_frames(1).button("Ready");
            let tabs: &[&str] =
                if viewport.is_compact() { &["Race", "Invite", "You", "Riders"] } else { &["Race", "Room"] };
            for tab in tabs {
                assert_steady(player.press(tab), viewport);
                assert_eq!(player.button("Ready"), ready, "{name}, {tab} at {}", viewport.size);
            }
        }
    }
}

fn new_host() -> Player {
    let host = World::default().browser(Launch::default());
    host.press("Invite a friend").reads("What is your name?");
    host
}

#[track_caller]
fn assert_steady(player: &Player, viewport: Viewport) {
    let menu = player.with_picture(|picture| picture.menu.unwrap());
    assert!(matches!(menu.anchor, Anchor::Steady { .. }), "{}", player.text());
    assert!(menu.is_steady(&viewport), "at {}: {}", viewport.size, player.text());
}
