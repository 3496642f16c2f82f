//! What a page lays over the picture, and menus that scroll.

use crate::*;
use glam::{IVec2, Vec2};
use powderline_app::AppEvent;
use powderline_app_tests::DESKTOP_SCREEN;
use powderline_ports::{Element, ElementEvent, KeyCode, Role, UiInput};
use powderline_view::ui::{Rect, Viewport};

/// The desktop's screen, after the browser's zoom has been doubled.
const ZOOMED: Viewport = Viewport { pixel_ratio: 2.0, zoom: 2.0, ..DESKTOP_SCREEN };

fn title_on(viewport: Viewport) -> Player {
    named(&World::with_screens_of(viewport), "Ann", short("race"))
}

#[track_caller]
fn element(player: &Player, name: &str) -> Element {
    player.elements().into_iter().find(|element| element.name == name).expect("it is on the screen")
}

fn place(element: &Element) -> Rect {
    let [min, max] = element.corners;
    Rect { min, max }
}

#[test]
fn every_target_has_one_element_with_its_name_its_order_and_its_place() {
    let (ann, _bob) = two_in_a_room(&World::default());
    for label in ["Room", "Race", "Leave", "Modes", "Back", "Settings"] {
        let is_control = |element: &Element| element.target.is_some() && element.role != Role::StepBack;
        let controls: Vec<Element> = ann.press(label).elements().into_iter().filter(is_control).collect();
        assert_eq!(controls.len(), ann.buttons().len());
        for (index, (control, (name, rect))) in controls.iter().zip(ann.buttons()).enumerate() {
            assert_eq!((&control.name, control.target), (&name, Some(index)));
            assert!(rect.contains(place(control).centre()), "{name} after {label}");
        }
    }
    let press = |name: &str| ann.click(place(&element(&ann, name)).centre()).wait_frames(30);
    assert_eq!(element(press("Quality"), "Quality").value, "Low");
    assert_eq!(element(press("Quality, previous"), "Quality").value, "Automatic");
}

#[test]
fn a_race_has_the_same_elements_throughout_and_then_its_result_is_announced() {
    let ann = title_on(DESKTOP_SCREEN);
    let at_the_start = ann.press("Ride").hold(WELL).elements();
    assert!(!at_the_start.is_empty() && at_the_start.iter().all(|element| element.role == Role::RaceButton));
    while ann.status().riders[0].progress < 180.0 {
        assert_eq!(ann.wait_frames(7).elements(), at_the_start);
    }
    let announced = ann.ride(WELL).elements().into_iter().filter(|element| element.is_announced);
    assert!(announced.into_iter().any(|element| element.name.contains(", Ann, 0:")), "{:?}", ann.elements());
}

#[test]
fn a_real_field_gives_its_whole_text_and_leaving_it_keeps_that() {
    let (ann, bob) = two_in_a_room(&World::default());
    let field = element(ann.press("Name"), "Name");
    assert_eq!((field.role, field.value.as_str()), (Role::Field, "Ann"));
    ann.use_element(ElementEvent::Edited("Annika".into())).use_element(ElementEvent::Left).wait_seconds(1);
    assert_eq!(bob.status().names, ["Annika", "Bob"]);
    assert_eq!(element(&ann, "Name").role, Role::Button);
}

#[test]
fn zoom_enlarges_a_menu_at_every_step() {
    let mut last_height = 0.0;
    for zoom in [0.8, 1.0, 1.1, 1.25, 1.5, 1.75] {
        let height = title_on(Viewport { pixel_ratio: zoom, zoom, ..DESKTOP_SCREEN }).button("Ride").height();
        assert!(height > last_height * 1.05, "{height} after {last_height}, at {zoom}");
        last_height = height;
    }
}

#[test]
fn the_focus_is_kept_in_view_all_the_way_round_a_menu_that_scrolls() {
    for presses in [&[][..], &["Modes"], &["Settings", "Keys"], &["Invite a friend"]] {
        let ann = title_on(ZOOMED);
        for label in presses {
            ann.press(label);
        }
        for _ in 0..=ann.buttons().len() {
            ann.gesture(UiInput { step: IVec2::Y, ..UiInput::default() });
            let focused = ann.elements().into_iter().find(|element| element.is_focused).unwrap();
            let (_, whole) = ann.buttons().swap_remove(focused.target.unwrap());
            assert!(place(&focused).height() > whole.height() - 1.0, "{} after {presses:?}", focused.name);
            assert!(whole.min.y >= 0.0 && whole.max.y <= ZOOMED.size.y, "{} after {presses:?}", focused.name);
        }
    }
}

#[test]
fn a_drag_of_the_mouse_scrolls_and_presses_nothing_and_a_click_presses_when_it_is_let_go() {
    let ann = title_on(ZOOMED);
    let from = ann.button("Ride").centre();
    let hold = |click, drag| ann.gesture(UiInput { click, drag, ..UiInput::default() });
    let to = from - Vec2::Y * 100.0;
    hold(Some(from), Some((from, from)));
    hold(None, Some((from, to)));
    hold(None, None).reads("Invite a friend");
    assert!(ann.button("Ride").centre().distance(to) < 0.1);

    hold(Some(to), Some((to, to))).reads("Invite a friend");
    assert_eq!(hold(None, None).status().screen, "race");
}

#[test]
fn what_has_scrolled_behind_the_last_buttons_cannot_be_pressed() {
    let ann = title_on(Viewport { size: Vec2::splat(720.0), ..ZOOMED });
    let done = ann.press("Settings").press("Keys").button("Done");
    let (label, hidden) = ann.buttons().into_iter().find(|(_, rect)| rect.overlaps(done)).unwrap();
    assert_ne!(label, "Done");
    let shared = Rect { min: hidden.min.max(done.min), max: hidden.max.min(done.max) };
    ann.click(shared.centre()).reads("Quality");
}

#[test]
fn word_that_the_browser_will_clear_its_storage_waits_for_the_end_of_the_race() {
    let ann = title_on(DESKTOP_SCREEN);
    ann.press("Ride").with_host(|host| host.send(AppEvent::StorageAtRisk));
    ann.wait_frames(1).does_not_read("Safari").ride(WELL).reads("Safari clears your records");
}

#[test]
fn a_phone_that_has_no_full_screen_is_offered_none() {
    let iphone = Capabilities { can_fill_screen: false, ..Capabilities::BROWSER };
    let ann = World::default().open(short("race"), &MemoryStorage::default(), iphone);
    ann.press("Settings").reads("Quality").does_not_read("Full screen").key(KeyCode::Escape);
}
