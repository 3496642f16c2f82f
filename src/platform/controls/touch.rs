//! Riding with fingers: the first is a stick centred where it lands, and a second jumps and grabs.

use super::RiderIntent;
use glam::Vec2;
use powderline_ports::TouchAreas;
use powderline_sim::{Button, Input};

/// CSS pixels from the stick's centre to full lock.
pub(super) const STICK_THROW: f32 = 52.0;
/// The share of that, up or down, which tucks or brakes.
const TUCK_PUSH: f32 = 0.55;
/// A finger that ends within this many CSS pixels of where it landed has tapped.
const TAP_SLOP: f32 = 30.0;

#[derive(Default)]
pub(super) struct Touchscreen {
    /// `None` in a menu.
    riding: Option<TouchAreas>,
    /// Pixels to the CSS pixel.
    pixel_ratio: f32,
    fingers: Vec<Finger>,
    /// Whether a finger has come down to jump since the last tick, however briefly.
    jump_tapped: bool,
}

struct Finger {
    id: u64,
    role: Role,
    landed: Vec2,
    at: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Jump,
    Boost,
    /// On a menu or a button.
    Pointer,
}

impl Touchscreen {
    pub fn set_layout(&mut self, riding: Option<TouchAreas>, pixel_ratio: f32) {
        self.riding = riding;
        self.pixel_ratio = pixel_ratio;
        // A thumb that came down just before the menu closed is the stick.
        if let Some(areas) = &self.riding
            && self.stick().is_none()
        {
            let is_early = |finger: &&mut Finger| finger.role == Role::Pointer && !is_on_button(areas, finger.landed);
            if let Some(thumb) = self.fingers.iter_mut().find(is_early) {
                thumb.role = Role::Stick;
            }
        }
    }

    pub fn press(&mut self, id: u64, at: Vec2) {
        // If the id is still in use, the end of its last touch was lost.
        self.cancel(id);
        let role = match &self.riding {
            None => Role::Pointer,
            Some(areas) if contains(areas.boost, at) => Role::Boost,
            Some(areas) if is_on_button(areas, at) => Role::Pointer,
            Some(_) if self.stick().is_none() => Role::Stick,
            Some(_) => Role::Jump,
        };
        self.jump_tapped |= role == Role::Jump;
        self.fingers.push(Finger { id, role, landed: at, at });
    }

    pub fn slide(&mut self, id: u64, at: Vec2) {
        let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) else { return };
        finger.at = at;
        if finger.role == Role::Stick {
            // The centre follows a finger that overshoots, so that turning back answers at once.
            let throw = Vec2::splat(STICK_THROW * self.pixel_ratio);
            finger.landed = at - (at - finger.landed).clamp(-throw, throw);
        }
    }

    /// Says whether this was the end of a tap on a menu or a button.
    pub fn lift(&mut self, id: u64, at: Vec2) -> bool {
        let Some(index) = self.fingers.iter().position(|finger| finger.id == id) else { return false };
        let finger = self.fingers.remove(index);
        finger.role == Role::Pointer && finger.landed.distance(at) < TAP_SLOP * self.pixel_ratio
    }

    pub fn cancel(&mut self, id: u64) {
        self.fingers.retain(|finger| finger.id != id);
    }

    pub fn cancel_all(&mut self) {
        self.fingers.clear();
    }

    pub fn release_riding_fingers(&mut self) {
        self.fingers.retain(|finger| finger.role == Role::Pointer);
    }

    pub fn forget_taps(&mut self) {
        self.jump_tapped = false;
    }

    /// The stick's centre, and where its finger is.
    pub fn stick(&self) -> Option<(Vec2, Vec2)> {
        self.find(Role::Stick).map(|finger| (finger.landed, finger.at))
    }

    /// Where a finger on a menu landed, and where it is.
    pub fn drag(&self) -> Option<(Vec2, Vec2)> {
        self.find(Role::Pointer).map(|finger| (finger.landed, finger.at))
    }

    /// Where a second finger on a menu is.
    pub fn second_finger(&self) -> Option<Vec2> {
        self.fingers.iter().filter(|finger| finger.role == Role::Pointer).nth(1).map(|finger| finger.at)
    }

    pub fn intent(&self) -> RiderIntent {
        let throw = STICK_THROW * self.pixel_ratio;
        let push = self.stick().map_or(Vec2::ZERO, |(centre, at)| (at - centre) / throw);
        let second_finger = self.find(Role::Jump).is_some() || self.jump_tapped;
        let buttons = Input::NONE
            .with(Button::Tuck, push.y < -TUCK_PUSH)
            .with(Button::Brake, push.y > TUCK_PUSH)
            .with(Button::Jump, second_finger)
            .with(Button::Grab, second_finger)
            .with(Button::Boost, self.find(Role::Boost).is_some());
        RiderIntent { steering: push.x, buttons }
    }

    fn find(&self, role: Role) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.role == role)
    }
}

fn is_on_button(areas: &TouchAreas, point: Vec2) -> bool {
    areas.buttons.iter().any(|&button| contains(button, point))
}

fn contains((min, max): (Vec2, Vec2), point: Vec2) -> bool {
    point.cmpge(min).all() && point.cmplt(max).all()
}
