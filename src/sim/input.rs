//! What a rider is holding during one tick.

use crate::Fx;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Two bytes of held state. Every bit pattern is valid, since peers send these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Input {
    steer: i8,
    buttons: u8,
}

/// One bit of an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Less drag and less steering; in the air, a front flip.
    Tuck,
    /// Sheds speed; in the air, a back flip.
    Brake,
    /// Hold to load, release to pop.
    Jump,
    /// Holds the board in the air.
    Grab,
    /// Spends the boost meter.
    Boost,
    /// Back to the corridor.
    Reset,
    /// The seat's bot rides, and the other controls are ignored.
    Autopilot,
    /// The seat's player has left the race.
    Absent,
}

impl Input {
    /// Steps of steering to either side of straight.
    pub const STEER_STEPS: i32 = 7;
    /// Nothing held.
    pub const NONE: Self = Self { steer: 0, buttons: 0 };
    /// The input of a seat that its bot rides.
    pub const AUTOPILOT: Self = Self::NONE.with(Button::Autopilot, true);
    /// The input of a seat whose player has left.
    pub const ABSENT: Self = Self::AUTOPILOT.with(Button::Absent, true);

    /// With `button` held or not.
    #[must_use]
    pub const fn with(self, button: Button, held: bool) -> Self {
        let bit = 1 << button as u8;
        Self { buttons: if held { self.buttons | bit } else { self.buttons & !bit }, ..self }
    }

    /// Steering at `steps` to the right, of [`STEER_STEPS`](Self::STEER_STEPS).
    #[must_use]
    pub fn steering(self, steps: i32) -> Self {
        Self { steer: steps.clamp(-Self::STEER_STEPS, Self::STEER_STEPS) as i8, ..self }
    }

    /// Steering at the step for `axis` (-1 to 1). It keeps its present step until the axis is well
    /// into another, because each change costs the other players a rollback.
    #[must_use]
    pub fn following(self, axis: Fx) -> Self {
        let wanted = axis * Self::STEER_STEPS;
        let near = (wanted - Fx::int(self.steer_steps())).abs() < Fx::ratio(3, 4);
        if near { self } else { self.steering(wanted.round()) }
    }

    /// Whether `button` is held.
    #[inline]
    pub const fn holds(self, button: Button) -> bool {
        self.buttons & (1 << button as u8) != 0
    }

    /// The steering step, negative to the left.
    #[inline]
    pub fn steer_steps(self) -> i32 {
        i32::from(self.steer).clamp(-Self::STEER_STEPS, Self::STEER_STEPS)
    }

    /// The steering target, from -1 to 1.
    #[inline]
    pub fn steer(self) -> Fx {
        Fx::ratio(self.steer_steps(), Self::STEER_STEPS)
    }
}
