//! Pads that have been rebound, and pads that the system does not map.

use super::devices::Devices;
use super::gamepads::PadEvent::{Axis, Unknown};
use super::tests::{FULL_LOCK, pressed, released, riding, settled, steering};
use glam::IVec2;
use powderline_ports::{Bindings, Control, PadInput};
use powderline_sim::{Button, Input};

const NAME: &str = "USB Joystick";
const RAW_BUTTON: PadInput = PadInput::Button(PadInput::FIRST_RAW_BUTTON);
const TRIGGER_AXIS: u16 = PadInput::FIRST_RAW_AXIS + 5;
const TRIGGER: PadInput = PadInput::Axis { index: TRIGGER_AXIS, positive: true };

fn bound(mut devices: Devices, pad: Option<&str>, choices: &[(Control, PadInput)]) -> Devices {
    let mut bindings = Bindings::default();
    for &(control, input) in choices {
        bindings.pads.bind(pad, control, input);
    }
    devices.take_bindings(&bindings);
    if let Some(name) = pad {
        devices.pad_event(0, Unknown(name.into()));
    }
    devices
}

#[test]
fn an_unknown_pad_is_named_and_its_buttons_do_nothing_until_they_are_bound() {
    let mut devices = bound(riding(), Some(NAME), &[]);
    devices.pad_event(0, pressed(RAW_BUTTON));
    let ui_input = devices.end_frame();
    assert_eq!((ui_input.pad.unknown.as_deref(), ui_input.accept), (Some(NAME), false));
    assert_eq!(ui_input.pad.changes, [(RAW_BUTTON, true)]);
    assert_eq!(settled(&mut devices), Input::NONE);
}

#[test]
fn a_mapped_unknown_pad_rides_and_works_menus_with_a_trigger_that_rests_at_one_end() {
    let mut devices = bound(riding(), Some(NAME), &[(Control::Jump, RAW_BUTTON), (Control::Tuck, TRIGGER)]);
    devices.pad_event(0, pressed(RAW_BUTTON));
    devices.pad_event(0, Axis(TRIGGER_AXIS, -1.0));
    assert_eq!(settled(&mut devices), Input::NONE.with(Button::Jump, true));
    devices.pad_event(0, released(RAW_BUTTON));
    devices.pad_event(0, Axis(TRIGGER_AXIS, 1.0));
    assert_eq!(settled(&mut devices), Input::NONE.with(Button::Tuck, true));
    let ui_input = devices.end_frame();
    assert_eq!((ui_input.accept, ui_input.step), (true, IVec2::NEG_Y));
    devices.pad_event(0, Axis(TRIGGER_AXIS, -1.0));
    assert_eq!(settled(&mut devices), Input::NONE);
    assert_eq!(devices.end_frame().pad.changes[0], (TRIGGER, false));
}

#[test]
fn a_right_stick_that_is_bound_steers_and_makes_no_emote() {
    let right = PadInput::Axis { index: 2, positive: true };
    let mut devices = bound(riding(), None, &[(Control::Right, right)]);
    devices.pad_event(0, Axis(2, 0.0));
    devices.pad_event(0, Axis(2, 0.4));
    devices.pad_event(0, Axis(2, 1.0));
    assert_eq!((steering(&mut devices), devices.end_frame().emote), (FULL_LOCK, None));
}

#[test]
fn a_presses_in_menus_whatever_it_is_bound_to() {
    for (devices, restarts) in [(riding(), true), (Devices::default(), false)] {
        let mut devices = bound(devices, None, &[(Control::Restart, PadInput::A)]);
        devices.pad_event(0, pressed(PadInput::A));
        let ui_input = devices.end_frame();
        assert_eq!((ui_input.accept, ui_input.restart), (true, restarts));
        devices.pad_event(0, pressed(PadInput::SELECT));
        assert!(settled(&mut devices).holds(Button::Jump));
    }
}
