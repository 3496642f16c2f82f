//! Riding with fingers: the first is a stick centred where it lands, and a second jumps and grabs.

use glam::Vec2;
use macroquad::miniquad::TouchPhase;
use powderline_sim::{Button, Input};

/// CSS pixels from the stick's centre to full lock.
const THROW: f32 = 52.0;
/// The share of that, up or down, which tucks or brakes.
const PUSH: f32 = 0.55;

#[derive(Default)]
pub(super) struct Fingers {
    /// The corners of the boost and pause buttons, while riding.
    pub buttons: Option<[(Vec2, Vec2); 2]>,
    fingers: Vec<Finger>,
    /// A jump too quick for any tick to have seen it.
    tapped: bool,
    ratio: f32,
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
    Pointer,
}

fn holds((min, max): (Vec2, Vec2), point: Vec2) -> bool {
    point.cmpge(min).all() && point.cmplt(max).all()
}

impl Fingers {
    /// Returns the point, if this was the end of a tap on a menu or on the pause button.
    pub fn touch(&mut self, phase: TouchPhase, id: u64, at: Vec2, ratio: f32) -> Option<Vec2> {
        self.ratio = ratio;
        let known = self.fingers.iter().position(|finger| finger.id == id);
        match (phase, known) {
            (TouchPhase::Started, None) => {
                let on = |button| holds(button, at);
                let role = match self.buttons {
                    Some([boost, _]) if on(boost) => Role::Boost,
                    Some([_, pause]) if !on(pause) && self.find(Role::Stick).is_none() => Role::Stick,
                    Some([_, pause]) if !on(pause) => Role::Jump,
                    _ => Role::Pointer,
                };
                self.tapped |= role == Role::Jump;
                self.fingers.push(Finger { id, role, landed: at, at });
            }
            (TouchPhase::Moved, Some(index)) => {
                let finger = &mut self.fingers[index];
                finger.at = at;
                if finger.role == Role::Stick {
                    // The centre follows a finger that overshoots, so that turning back answers at once.
                    finger.landed =
                        at - (at - finger.landed).clamp(Vec2::splat(-THROW * ratio), Vec2::splat(THROW * ratio));
                }
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                let finger = self.fingers.remove(index);
                return (phase == TouchPhase::Ended
                    && finger.role == Role::Pointer
                    && finger.landed.distance(at) < 30.0 * ratio)
                    .then_some(at);
            }
            _ => {}
        }
        None
    }

    pub fn release(&mut self) {
        self.fingers.retain(|finger| finger.role == Role::Pointer);
        self.tapped = false;
    }

    pub fn stick(&self) -> Option<(Vec2, Vec2)> {
        self.find(Role::Stick).map(|finger| (finger.landed, finger.at))
    }

    /// The steering and the buttons for one tick.
    pub fn take(&mut self) -> (f32, Input) {
        // A thumb that came down just before the menu closed is the stick.
        if let Some([_, pause]) = self.buttons.filter(|_| self.stick().is_none()) {
            let early =
                self.fingers.iter_mut().find(|finger| finger.role == Role::Pointer && !holds(pause, finger.landed));
            early.into_iter().for_each(|finger| finger.role = Role::Stick);
        }
        let push = self.stick().map_or(Vec2::ZERO, |(centre, at)| (at - centre) / (THROW * self.ratio));
        let second = self.find(Role::Jump).is_some() | std::mem::take(&mut self.tapped);
        let held = [
            (Button::Tuck, push.y < -PUSH),
            (Button::Brake, push.y > PUSH),
            (Button::Jump, second),
            (Button::Grab, second),
            (Button::Boost, self.find(Role::Boost).is_some()),
        ];
        (push.x, held.into_iter().fold(Input::NONE, |input, (button, held)| input.with(button, held)))
    }

    fn find(&self, role: Role) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.role == role)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thumb_that_lands_before_the_menu_has_closed_steers_once_it_has() {
        let mut fingers = Fingers::default();
        fingers.touch(TouchPhase::Started, 1, Vec2::splat(300.0), 1.0);
        fingers.touch(TouchPhase::Moved, 1, Vec2::new(300.0 + THROW, 300.0), 1.0);
        assert_eq!(fingers.take().0, 0.0);
        fingers.buttons = Some([(Vec2::ZERO, Vec2::splat(40.0)); 2]);
        assert_eq!(fingers.take().0, 1.0);
    }
}
