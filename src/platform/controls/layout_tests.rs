//! Keyboards of other layouts than the American, given the events that each system would give.

use super::devices::Devices;
use super::tests::{FULL_LOCK, lift, press, riding, settled, steering};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use powderline_ports::{Bindings, TextEdit};
use powderline_sim::{Button, Input};

/// By scan code, with spaces for the keys that type nothing.
const FRENCH: &str = "  &é\"'(-è_çà)=  azertyuiop $  qsdfghjklmù² *wxcvbn,;:!";
const RUSSIAN: &str = "  1234567890-=  йцукенгшщзхъ  фывапролджэё \\ячсмитьбю.";

fn on_x11(layout: &str) -> Devices {
    let mut devices = riding();
    let levels = layout.chars().map(|character| [Some(character).filter(|&character| character != ' '), None]);
    devices.keymap.take_listing(levels.collect(), true);
    devices
}

fn press_on_x11(devices: &mut Devices, character: char, reported: KeyCode) {
    devices.char_event(character, KeyMods::default(), false);
    press(devices, reported);
}

fn labels_of_wasd(devices: &mut Devices) -> String {
    let mut bindings = Bindings::default();
    bindings.learn_layout(&devices.end_frame().layout.unwrap());
    [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D].map(|key| bindings.label(key)).concat()
}

#[test]
fn on_x11_a_french_keyboard_rides_by_the_keys_that_lie_where_wasd_do() {
    let mut devices = on_x11(FRENCH);
    assert_eq!(labels_of_wasd(&mut devices), "ZQSD");
    press_on_x11(&mut devices, 'q', KeyCode::Q);
    assert_eq!(steering(&mut devices), -FULL_LOCK);
    lift(&mut devices, KeyCode::Q);
    press_on_x11(&mut devices, 'a', KeyCode::A);
    assert_eq!(settled(&mut devices), Input::NONE.with(Button::Boost, true));
}

#[test]
fn on_x11_keys_that_miniquad_cannot_name_are_found_by_what_they_type() {
    let mut devices = on_x11(FRENCH);
    press_on_x11(&mut devices, 'é', KeyCode::Unknown);
    press_on_x11(&mut devices, '\'', KeyCode::Apostrophe);
    assert_eq!(devices.end_frame().keys, [KeyCode::Key2, KeyCode::Key4]);

    let mut devices = on_x11(RUSSIAN);
    press_on_x11(&mut devices, 'В', KeyCode::Unknown);
    assert_eq!(steering(&mut devices), FULL_LOCK);
    lift(&mut devices, KeyCode::Unknown);
    assert_eq!(steering(&mut devices), 0);
    assert_eq!(labels_of_wasd(&mut devices), "WASD");
}

#[test]
fn where_no_layout_is_listed_a_plain_press_tells_of_it() {
    let mut devices = riding();
    let option = KeyMods { alt: true, ..KeyMods::default() };
    devices.key_down_event(KeyCode::L, option, false);
    devices.char_event('@', option, false);
    assert_eq!(devices.end_frame().layout, None);
    press(&mut devices, KeyCode::A);
    devices.char_event('q', KeyMods::default(), false);
    assert_eq!(labels_of_wasd(&mut devices), "ZQSD");
}

#[test]
fn a_shortcut_goes_by_its_letter_and_not_by_its_position() {
    let mut devices = on_x11(FRENCH);
    let mut bindings = Bindings::default();
    bindings.learn_layout(&devices.end_frame().layout.unwrap());
    devices.take_bindings(&bindings);
    for key in [KeyCode::Q, KeyCode::A] {
        devices.key_down_event(key, KeyMods { ctrl: true, ..KeyMods::default() }, false);
        assert_eq!(devices.end_frame().edits.contains(&(0, TextEdit::SelectAll)), key == KeyCode::A);
    }
}
