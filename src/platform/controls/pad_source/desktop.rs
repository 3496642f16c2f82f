//! The events of a desktop's gamepads, from gilrs, which maps most of them by SDL's database.

use super::gamepads::PadEvent;
use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gilrs};
use powderline_ports::PadInput;

/// In the order of the W3C's standard gamepad.
const BUTTONS: [Button; 17] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
    Button::Mode,
];
const AXES: [Axis; 4] = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
/// Every system keeps the number of a button or an axis in these bits of its code, and its kind above them.
const NUMBER_BITS: u32 = 0x3ff;

pub(super) struct PadSource {
    /// `None` where the system offers no gamepads.
    gilrs: Option<Gilrs>,
    /// Those that have been told of since they were plugged in.
    introduced: Vec<usize>,
}

impl PadSource {
    pub fn new() -> Self {
        Self { gilrs: Gilrs::new().ok(), introduced: Vec::new() }
    }

    /// Tells `handle` of each event since the last call, with the number of its pad.
    pub fn poll(&mut self, handle: &mut dyn FnMut(usize, PadEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let id = event.id.into();
            let pad = gilrs.gamepad(event.id);
            let is_mapped = pad.button_code(Button::South).is_some();
            if event.event == EventType::Disconnected {
                self.introduced.retain(|&other| other != id);
            } else if !is_mapped && !self.introduced.contains(&id) {
                self.introduced.push(id);
                handle(id, PadEvent::Unknown(pad.name().into()));
            }
            if let Some(event) = translate(event.event, is_mapped) {
                handle(id, event);
            }
        }
    }
}

fn translate(event: EventType, is_mapped: bool) -> Option<PadEvent> {
    let raw = |code: Code| (code.into_u32() & NUMBER_BITS) as u16;
    match event {
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let number = button_number(button, raw(code), is_mapped);
            Some(PadEvent::Button(number, matches!(event, EventType::ButtonPressed(..))))
        }
        EventType::AxisChanged(axis, position, code) => axis_event(axis, raw(code), position, is_mapped),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn button_number(button: Button, raw: u16, is_mapped: bool) -> u16 {
    let standard = BUTTONS.iter().position(|&other| other == button).map(|number| number as u16);
    let is_trusted = |&number: &u16| is_mapped || PadInput::Button(number).is_direction();
    standard.filter(is_trusted).unwrap_or(PadInput::FIRST_RAW_BUTTON + raw)
}

fn axis_event(axis: Axis, raw: u16, position: f32, is_mapped: bool) -> Option<PadEvent> {
    // gilrs tells of a D-pad's axes as buttons too.
    if matches!(axis, Axis::DPadX | Axis::DPadY) {
        return None;
    }
    let trusted = if is_mapped { &AXES[..] } else { &AXES[..2] };
    let standard = trusted.iter().position(|&other| other == axis).map(|index| index as u16);
    let is_upwards = matches!(axis, Axis::LeftStickY | Axis::RightStickY);
    let index = standard.unwrap_or(PadInput::FIRST_RAW_AXIS + raw);
    Some(PadEvent::Axis(index, if is_upwards { -position } else { position }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mapped_pad_has_the_standard_numbers_and_an_unknown_one_keeps_only_its_stick_and_d_pad() {
        let button = |button, is_mapped| PadInput::Button(button_number(button, 4, is_mapped)).name();
        assert_eq!([button(Button::North, true), button(Button::LeftTrigger2, true)], ["Y", "Left trigger"]);
        assert_eq!([button(Button::North, false), button(Button::DPadUp, false)], ["Button 5", "D-pad up"]);
        assert!(matches!(axis_event(Axis::LeftStickY, 1, 1.0, false), Some(PadEvent::Axis(1, -1.0))));
        assert!(matches!(axis_event(Axis::RightStickX, 3, 1.0, true), Some(PadEvent::Axis(2, 1.0))));
        assert!(matches!(axis_event(Axis::RightStickX, 3, 1.0, false), Some(PadEvent::Axis(7, 1.0))));
    }
}
