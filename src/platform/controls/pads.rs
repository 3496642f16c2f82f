//! Gamepads, which may be plugged in at any time.

use super::Gestures;
use gilrs::{Axis, Button as Pad, EventType, Gilrs};
use glam::{IVec2, Vec2};
use powderline_sim::{Button, Input};

const LAYOUT: [(Pad, Button); 9] = [
    (Pad::RightTrigger2, Button::Tuck),
    (Pad::DPadUp, Button::Tuck),
    (Pad::LeftTrigger2, Button::Brake),
    (Pad::DPadDown, Button::Brake),
    (Pad::South, Button::Jump),
    (Pad::West, Button::Grab),
    (Pad::East, Button::Boost),
    (Pad::RightTrigger, Button::Boost),
    (Pad::North, Button::Reset),
];

pub(super) struct Pads {
    /// `None` where the system offers no gamepads.
    gilrs: Option<Gilrs>,
    tapped: Vec<Pad>,
    /// Which way the stick was last pushed, for stepping through menus.
    pushed: IVec2,
}

impl Pads {
    pub fn new() -> Self {
        Self { gilrs: Gilrs::new().ok(), tapped: Vec::new(), pushed: IVec2::ZERO }
    }

    /// Adds what was pressed to `gestures`, and says whether anything was.
    pub fn poll(&mut self, gestures: &mut Gestures) -> bool {
        let mut used = false;
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let EventType::ButtonPressed(button, _) = event.event else { continue };
            match button {
                Pad::South => gestures.accept = true,
                Pad::East => gestures.back = true,
                Pad::Start => gestures.pause = true,
                Pad::Select => gestures.restart = true,
                Pad::DPadUp => gestures.step.y -= 1,
                Pad::DPadDown => gestures.step.y += 1,
                Pad::DPadLeft => gestures.step.x -= 1,
                Pad::DPadRight => gestures.step.x += 1,
                _ => {}
            }
            self.tapped.retain(|&earlier| earlier != button);
            self.tapped.push(button);
            used = true;
        }
        let pushed = (self.stick() * Vec2::new(1.0, -1.0) / 0.6).as_ivec2().signum();
        if std::mem::replace(&mut self.pushed, pushed) == IVec2::ZERO && pushed != IVec2::ZERO {
            gestures.step += if pushed.y == 0 { pushed } else { pushed * IVec2::Y };
            used = true;
        }
        gestures.any |= used;
        used
    }

    pub fn release(&mut self) {
        self.tapped.clear();
    }

    /// The steering and the buttons for one tick.
    pub fn take(&mut self) -> (f32, Input) {
        let tapped = std::mem::take(&mut self.tapped);
        let held = |button: Pad| {
            tapped.contains(&button)
                || self.gilrs.iter().flat_map(Gilrs::gamepads).any(|(_, pad)| pad.is_pressed(button))
        };
        let steer = self.stick().x + f32::from(held(Pad::DPadRight)) - f32::from(held(Pad::DPadLeft));
        (
            steer,
            LAYOUT
                .into_iter()
                .filter(|&(pad, _)| held(pad))
                .fold(Input::NONE, |input, (_, button)| input.with(button, true)),
        )
    }

    fn stick(&self) -> Vec2 {
        self.gilrs
            .iter()
            .flat_map(Gilrs::gamepads)
            .map(|(_, pad)| Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)))
            .sum()
    }
}
