//! Waiting in a gate or a sling, and leaving it.

use super::{Flag, Rider, share_per_tick};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Button, EventKind, Fx, Ground, Input, StartKind, Vec2};

impl Rider {
    /// One tick of the countdown. A pull that is let go fades, so releasing on "go" loses little.
    pub(crate) fn wait(&mut self, input: Input, start: StartKind) {
        let pulling = input.holds(Button::Jump) || input.holds(Button::Tuck);
        self.load = self.load.towards(if pulling { Fx::ONE } else { Fx::ZERO }, share_per_tick(PULL_TICKS));
        self.held = input;
        if start == StartKind::Sling {
            self.set(Flag::Slung, self.is(Flag::Slung) || pulling);
            self.aim = (self.aim + input.steer() * SLING_AIM_RATE / TICK_RATE).within(SLING_AIM);
        }
    }

    /// The pull with which the rider would leave the start now, from 0 to 1.
    pub fn pull(&self) -> Fx {
        if self.is(Flag::Slung) { self.load.max(SLING_BARE_PULL) } else { self.load }
    }

    pub(crate) fn launch(&mut self, ground: &dyn Ground, events: &mut EventWriter) {
        let pull = self.pull();
        let course = self.course + Vec2::new(self.aim, SLING_RANGE).angle();
        events.emit(EventKind::Launch).amount = (pull * 100).round() as u32;
        self.set(Flag::Slung, false);
        self.put(ground, self.position.level(), course.wrapped(), LAUNCH_SPEED.at(pull));
    }
}
