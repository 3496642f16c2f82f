//! Gamepads, which may be plugged in or pulled out at any time, and whose sticks may not rest at the centre.
//!
//! The state is kept here, from events alone: in Chromium, gilrs goes on listing a pad that has been unplugged.

use super::RiderIntent;
use gilrs::{Axis, Button as PadButton, EventType};
use glam::{IVec2, Vec2};
use powderline_ports::UiInput;
use powderline_sim::{Button, Input};
use std::collections::BTreeMap;

const LAYOUT: [(PadButton, Button); 9] = [
    (PadButton::RightTrigger2, Button::Tuck),
    (PadButton::DPadUp, Button::Tuck),
    (PadButton::LeftTrigger2, Button::Brake),
    (PadButton::DPadDown, Button::Brake),
    (PadButton::South, Button::Jump),
    (PadButton::West, Button::Grab),
    (PadButton::East, Button::Boost),
    (PadButton::RightTrigger, Button::Boost),
    (PadButton::North, Button::Reset),
];

/// This share of a stick's travel steers nothing. With gilrs's own tenth, it is about the quarter that XInput advises.
const DEAD_ZONE: f32 = 0.15;
/// A stick that moves outwards by this share of its travel is being pushed, and is not drifting.
const DELIBERATE_PUSH: f32 = 0.25;
/// A stick that is pushed this far steps through a menu.
const MENU_PUSH: f32 = 0.6;
/// A flick takes the right stick from inside the first of these to outside the second.
const FLICK_REST: f32 = 0.5;
const FLICK_PUSH: f32 = 0.8;
/// The emotes of the left bumper, and of flicks to the left and the right, and down and up.
const BUMPER_EMOTE: usize = 0;
const FLICK_X_EMOTES: [usize; 2] = [0, 2];
const FLICK_Y_EMOTES: [usize; 2] = [3, 1];

#[derive(Default)]
pub(super) struct Gamepads {
    pads: BTreeMap<usize, Pad>,
    /// The pad that was last pressed or pushed, unless another device has been since.
    in_use: Option<usize>,
}

/// What the game needs to know of gilrs's events.
#[derive(Clone, Copy, Debug)]
pub(super) enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// The left stick's new position, to the right.
    StickX(f32),
    /// The same, upwards.
    StickY(f32),
    /// The right stick's new position, to the right and upwards. A flick of it is an emote.
    RightStickX(f32),
    RightStickY(f32),
    Unplugged,
}

#[derive(Default)]
struct Pad {
    held: Vec<PadButton>,
    /// Buttons that went down since the last tick, so that a tap inside one frame still counts.
    tapped: Vec<PadButton>,
    stick_x: StickAxis,
    stick_y: StickAxis,
    flick_x: FlickAxis,
    flick_y: FlickAxis,
}

/// One axis of the right stick.
#[derive(Default)]
struct FlickAxis {
    /// Whether it has been flicked, and has not come back since.
    is_out: bool,
}

/// One axis of a stick. It reads as centred, wherever it lies, until it has been seen to be pushed.
#[derive(Default)]
struct StickAxis {
    /// Where it lies. A push is measured from here.
    position: Option<f32>,
    pushed: bool,
}

impl PadEvent {
    pub fn from_gilrs(event: EventType) -> Option<Self> {
        match event {
            EventType::ButtonPressed(button, _) => Some(Self::Pressed(button)),
            EventType::ButtonReleased(button, _) => Some(Self::Released(button)),
            EventType::AxisChanged(Axis::LeftStickX, value, _) => Some(Self::StickX(value)),
            EventType::AxisChanged(Axis::LeftStickY, value, _) => Some(Self::StickY(value)),
            EventType::AxisChanged(Axis::RightStickX, value, _) => Some(Self::RightStickX(value)),
            EventType::AxisChanged(Axis::RightStickY, value, _) => Some(Self::RightStickY(value)),
            EventType::Disconnected => Some(Self::Unplugged),
            _ => None,
        }
    }
}

impl Gamepads {
    /// Adds what the event means in a menu to `ui_input`, and says whether it shows that somebody is using the pad.
    pub fn handle(&mut self, id: usize, event: PadEvent, ui_input: &mut UiInput) -> bool {
        let in_use = self.in_use == Some(id);
        let pad = self.pads.entry(id).or_default();
        let direction_before = pad.menu_direction();
        let used = match event {
            PadEvent::Pressed(button) => {
                pad.press(button, ui_input);
                true
            }
            PadEvent::Released(button) => {
                pad.held.retain(|&held| held != button);
                false
            }
            PadEvent::StickX(position) => pad.stick_x.move_to(position, in_use),
            PadEvent::StickY(position) => pad.stick_y.move_to(position, in_use),
            // A pad that nobody is holding may lie on its stick.
            PadEvent::RightStickX(position) => {
                ui_input.emote = pad.flick_x.move_to(position, FLICK_X_EMOTES).filter(|_| in_use).or(ui_input.emote);
                false
            }
            PadEvent::RightStickY(position) => {
                ui_input.emote = pad.flick_y.move_to(position, FLICK_Y_EMOTES).filter(|_| in_use).or(ui_input.emote);
                false
            }
            PadEvent::Unplugged => {
                *pad = Pad::default();
                false
            }
        };
        if direction_before == IVec2::ZERO {
            ui_input.step += pad.menu_direction();
        }
        if used && !in_use {
            self.put_down();
            self.in_use = Some(id);
        }
        ui_input.any |= used;
        used
    }

    /// The player has turned to another device.
    pub fn put_down(&mut self) {
        if let Some(pad) = self.in_use.take().and_then(|id| self.pads.get_mut(&id)) {
            pad.rest_stick();
        }
    }

    /// Lets go of everything, because a browser tells a page that is out of focus nothing of its pads.
    pub fn release(&mut self) {
        self.put_down();
        for pad in self.pads.values_mut() {
            pad.held.clear();
        }
    }

    pub fn forget_taps(&mut self) {
        for pad in self.pads.values_mut() {
            pad.tapped.clear();
        }
    }

    pub fn intent(&self) -> RiderIntent {
        match self.in_use.and_then(|id| self.pads.get(&id)) {
            Some(pad) => pad.intent(),
            None => RiderIntent { steering: 0.0, buttons: Input::NONE },
        }
    }
}

impl Pad {
    fn press(&mut self, button: PadButton, ui_input: &mut UiInput) {
        for buttons in [&mut self.held, &mut self.tapped] {
            if !buttons.contains(&button) {
                buttons.push(button);
            }
        }
        match button {
            PadButton::South => ui_input.accept = true,
            PadButton::East => ui_input.back = true,
            PadButton::Start => ui_input.pause = true,
            PadButton::Select => ui_input.restart = true,
            PadButton::LeftTrigger => ui_input.emote = Some(BUMPER_EMOTE),
            PadButton::DPadUp => ui_input.step.y -= 1,
            PadButton::DPadDown => ui_input.step.y += 1,
            PadButton::DPadLeft => ui_input.step.x -= 1,
            PadButton::DPadRight => ui_input.step.x += 1,
            _ => {}
        }
        // The thumb has left the stick for the D-pad.
        if matches!(button, PadButton::DPadLeft | PadButton::DPadRight) {
            self.rest_stick();
        }
    }

    fn rest_stick(&mut self) {
        self.stick_x.pushed = false;
        self.stick_y.pushed = false;
    }

    /// The step through a menu that the stick points to, with `y` down. A diagonal counts as up or down.
    fn menu_direction(&self) -> IVec2 {
        let stick = Vec2::new(self.stick_x.value(), -self.stick_y.value());
        let direction = (stick / MENU_PUSH).as_ivec2().signum();
        if direction.y == 0 { direction } else { direction * IVec2::Y }
    }

    fn intent(&self) -> RiderIntent {
        let is_down = |button| self.held.contains(&button) || self.tapped.contains(&button);
        let mut buttons = Input::NONE;
        for (pad_button, button) in LAYOUT {
            if is_down(pad_button) {
                buttons = buttons.with(button, true);
            }
        }
        let stick = self.stick_x.value();
        let past_dead_zone = ((stick.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0).copysign(stick);
        let d_pad = f32::from(is_down(PadButton::DPadRight)) - f32::from(is_down(PadButton::DPadLeft));
        RiderIntent { steering: past_dead_zone + d_pad, buttons }
    }
}

impl FlickAxis {
    /// If this move is a flick, gives the first of `emotes` for the negative side and the second for the positive.
    fn move_to(&mut self, position: f32, emotes: [usize; 2]) -> Option<usize> {
        let was_out = self.is_out;
        self.is_out = position.abs() >= if was_out { FLICK_REST } else { FLICK_PUSH };
        (self.is_out && !was_out).then(|| emotes[usize::from(position > 0.0)])
    }
}

impl StickAxis {
    /// Says whether this move is the one that shows the axis to be pushed.
    fn move_to(&mut self, position: f32, pad_in_use: bool) -> bool {
        if self.pushed {
            self.position = Some(position);
            return false;
        }
        // A first report only says where the stick lies, unless it is a hard push on a pad in somebody's hands.
        let is_hard_push = pad_in_use && position.abs() >= 2.0 * DELIBERATE_PUSH;
        let rest = self.position.unwrap_or(if is_hard_push { 0.0 } else { position });
        // A stick that springs back is being let go, so a push is then measured from nearer the centre.
        let rest = position.clamp(rest.min(0.0), rest.max(0.0));
        self.pushed = (position - rest).abs() >= DELIBERATE_PUSH;
        self.position = Some(if self.pushed { position } else { rest });
        self.pushed
    }

    fn value(&self) -> f32 {
        self.position.filter(|_| self.pushed).unwrap_or(0.0)
    }
}
