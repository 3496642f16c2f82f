//! The devices, given the events that a window and the pads would give them.

use super::devices::Devices;
use super::gamepads::PadEvent::{self, Axis, Unplugged};
use super::touch::STICK_THROW;
use glam::{IVec2, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use powderline_ports::{Bindings, Device, PadInput, TouchAreas};
use powderline_sim::{Button, Input};

pub const FULL_LOCK: i32 = 7;

pub fn riding() -> Devices {
    let mut devices = Devices::default();
    devices.begin_frame(Some(TouchAreas::default()), 1.0);
    devices
}

/// What the rider holds once the steering has had time to follow.
pub fn settled(devices: &mut Devices) -> Input {
    (0..60).map(|_| devices.input(&Bindings::default())).last().unwrap()
}

pub fn steering(devices: &mut Devices) -> i32 {
    settled(devices).steer_steps()
}

pub fn press(devices: &mut Devices, key: KeyCode) {
    devices.key_down_event(key, KeyMods::default(), false);
}

pub fn lift(devices: &mut Devices, key: KeyCode) {
    devices.key_up_event(key, KeyMods::default());
}

pub fn pressed(input: PadInput) -> PadEvent {
    let PadInput::Button(number) = input else { panic!("{input:?} is no button") };
    PadEvent::Button(number, true)
}

pub fn released(input: PadInput) -> PadEvent {
    let PadInput::Button(number) = input else { panic!("{input:?} is no button") };
    PadEvent::Button(number, false)
}

fn move_stick(devices: &mut Devices, pad: usize, positions: &[f32]) {
    for &position in positions {
        devices.pad_event(pad, Axis(0, position));
    }
}

fn push_thumb_right(devices: &mut Devices) {
    devices.touch_event(TouchPhase::Started, 1, 300.0, 300.0);
    devices.touch_event(TouchPhase::Moved, 1, 300.0 + STICK_THROW, 300.0);
}

#[test]
fn a_pad_that_is_unplugged_in_mid_carve_lets_go_of_everything() {
    let mut devices = riding();
    devices.pad_event(0, pressed(PadInput::RIGHT_TRIGGER));
    move_stick(&mut devices, 0, &[1.0]);
    assert_eq!(settled(&mut devices), Input::NONE.with(Button::Tuck, true).steering(FULL_LOCK));
    devices.pad_event(0, Unplugged);
    assert_eq!(settled(&mut devices), Input::NONE);
}

#[test]
fn a_drifting_stick_neither_steers_nor_works_a_menu_nor_fights_the_keys() {
    for drift in [[0.35, 0.4, 0.3, 0.42], [1.0, 0.98, 1.0, 0.97]] {
        let mut devices = riding();
        move_stick(&mut devices, 0, &drift);
        assert_eq!(steering(&mut devices), 0);
        let ui_input = devices.end_frame();
        assert_eq!((ui_input.device, ui_input.step, ui_input.any), (Device::Keyboard, IVec2::ZERO, false));
        press(&mut devices, KeyCode::A);
        move_stick(&mut devices, 0, &drift);
        assert_eq!(steering(&mut devices), -FULL_LOCK);
    }
}

#[test]
fn a_drifting_stick_does_not_steer_when_the_buttons_of_its_own_pad_are_used() {
    let mut devices = riding();
    move_stick(&mut devices, 0, &[0.4]);
    devices.pad_event(0, pressed(PadInput::A));
    move_stick(&mut devices, 0, &[0.42]);
    assert_eq!(steering(&mut devices), 0);
    move_stick(&mut devices, 0, &[1.0, 0.4]);
    devices.pad_event(0, pressed(PadInput::LEFT));
    assert_eq!(steering(&mut devices), -FULL_LOCK);
}

#[test]
fn a_stick_steers_in_proportion_and_not_at_all_when_it_rests_a_little_off_centre() {
    let mut devices = riding();
    move_stick(&mut devices, 0, &[-0.02, -0.15, -0.3, -0.55]);
    assert_eq!(steering(&mut devices), -3);
    move_stick(&mut devices, 0, &[-0.14]);
    assert_eq!(steering(&mut devices), 0);
}

#[test]
fn the_bumper_and_each_flick_of_the_right_stick_make_one_emote() {
    let mut devices = riding();
    let mut emote = |event| {
        devices.pad_event(0, event);
        devices.end_frame().emote
    };
    assert_eq!(emote(pressed(PadInput::LEFT_BUMPER)), Some(0));
    let flicks = [0.4, 0.9, 1.0, 0.7, 0.9, 0.0, -1.0].map(|position: f32| emote(Axis(3, -position)));
    assert_eq!(flicks, [None, Some(1), None, None, None, None, Some(3)]);
}

#[test]
fn only_the_pad_that_was_last_used_rides() {
    let mut devices = riding();
    devices.pad_event(0, pressed(PadInput::LEFT_TRIGGER));
    move_stick(&mut devices, 0, &[1.0]);
    move_stick(&mut devices, 1, &[-0.05, -1.0]);
    move_stick(&mut devices, 0, &[0.97, 1.0]);
    assert_eq!(settled(&mut devices), Input::NONE.steering(-FULL_LOCK));
}

#[test]
fn a_stick_that_springs_back_does_not_take_the_rider_from_the_keys_and_a_new_push_does() {
    let mut devices = riding();
    move_stick(&mut devices, 0, &[0.05, 1.0]);
    press(&mut devices, KeyCode::A);
    move_stick(&mut devices, 0, &[0.6, 0.1, -0.1, 0.0]);
    assert_eq!(steering(&mut devices), -FULL_LOCK);
    move_stick(&mut devices, 0, &[1.0]);
    devices.key_down_event(KeyCode::A, KeyMods::default(), true);
    assert_eq!(steering(&mut devices), FULL_LOCK);
}

#[test]
fn a_stick_steps_through_a_menu_once_for_each_push() {
    let mut devices = Devices::default();
    for position in [-0.05, -0.7, -1.0, -0.1, -0.9] {
        devices.pad_event(0, Axis(1, -position));
    }
    let ui_input = devices.end_frame();
    assert_eq!((ui_input.device, ui_input.step), (Device::Pad, IVec2::new(0, 2)));
}

#[test]
fn losing_the_focus_lets_go_of_every_device() {
    let holds: [fn(&mut Devices); 4] = [
        |devices| press(devices, KeyCode::D),
        |devices| devices.pad_event(0, pressed(PadInput::RIGHT)),
        |devices| move_stick(devices, 0, &[0.05, 1.0]),
        push_thumb_right,
    ];
    for hold in holds {
        let mut devices = riding();
        hold(&mut devices);
        assert_eq!(steering(&mut devices), FULL_LOCK);
        devices.window_minimized_event();
        assert_eq!(settled(&mut devices), Input::NONE);
    }
}

#[test]
fn a_finger_on_a_menu_when_the_focus_goes_never_becomes_the_stick() {
    let mut devices = Devices::default();
    devices.begin_frame(None, 1.0);
    push_thumb_right(&mut devices);
    devices.window_minimized_event();
    devices.begin_frame(Some(TouchAreas::default()), 1.0);
    assert_eq!(steering(&mut devices), 0);
}

#[test]
fn a_thumb_that_lands_before_the_menu_has_closed_steers_once_it_has() {
    let mut devices = Devices::default();
    devices.begin_frame(None, 1.0);
    push_thumb_right(&mut devices);
    assert_eq!(steering(&mut devices), 0);
    devices.begin_frame(Some(TouchAreas::default()), 1.0);
    assert_eq!(steering(&mut devices), FULL_LOCK);
}

#[test]
fn a_new_touch_replaces_one_whose_end_was_lost() {
    let mut devices = riding();
    push_thumb_right(&mut devices);
    devices.touch_event(TouchPhase::Started, 1, 100.0, 100.0);
    assert_eq!(settled(&mut devices), Input::NONE);
}

#[test]
fn keys_whose_release_the_system_does_not_report_are_let_go_with_their_modifier() {
    for (lost, reported) in [(KeyCode::LeftShift, KeyCode::RightShift), (KeyCode::D, KeyCode::LeftSuper)] {
        let mut devices = riding();
        press(&mut devices, lost);
        press(&mut devices, reported);
        assert_ne!(settled(&mut devices), Input::NONE);
        lift(&mut devices, reported);
        assert_eq!(settled(&mut devices), Input::NONE);
    }
}

#[test]
fn a_tap_between_two_ticks_counts_for_one() {
    let taps: [fn(&mut Devices); 2] = [
        |devices| {
            press(devices, KeyCode::Space);
            lift(devices, KeyCode::Space);
        },
        |devices| {
            devices.pad_event(0, pressed(PadInput::A));
            devices.pad_event(0, released(PadInput::A));
        },
    ];
    for tap in taps {
        let mut devices = riding();
        tap(&mut devices);
        assert!(devices.input(&Bindings::default()).holds(Button::Jump));
        assert!(!devices.input(&Bindings::default()).holds(Button::Jump));
    }
}

#[test]
fn keys_that_cannot_be_bound_are_reported_but_repeats_and_the_letter_of_a_shortcut_are_not() {
    let mut devices = riding();
    press(&mut devices, KeyCode::F3);
    devices.key_down_event(KeyCode::F3, KeyMods::default(), true);
    for key in [KeyCode::LeftControl, KeyCode::D] {
        devices.key_down_event(key, KeyMods { ctrl: true, ..KeyMods::default() }, false);
    }
    assert_eq!(devices.end_frame().keys, [KeyCode::F3, KeyCode::LeftControl]);
    assert_eq!(steering(&mut devices), 0);
}

#[test]
fn a_mouse_or_a_finger_drags_until_it_lets_go() {
    let dragged = Some((Vec2::splat(300.0), Vec2::new(300.0 + STICK_THROW, 300.0)));
    let mut devices = Devices::default();
    devices.begin_frame(None, 1.0);
    devices.mouse_button_down_event(MouseButton::Left, 300.0, 300.0);
    devices.mouse_motion_event(300.0 + STICK_THROW, 300.0);
    assert_eq!(devices.end_frame().drag, dragged);
    devices.mouse_button_up_event(MouseButton::Left, 0.0, 0.0);
    assert_eq!(devices.end_frame().drag, None);

    push_thumb_right(&mut devices);
    assert_eq!(devices.end_frame().drag, dragged);
    devices.touch_event(TouchPhase::Ended, 1, 300.0 + STICK_THROW, 300.0);
    let ui_input = devices.end_frame();
    assert_eq!((ui_input.drag, ui_input.click), (None, None));
}
