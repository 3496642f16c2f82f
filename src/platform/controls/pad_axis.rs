//! One axis of a gamepad: whether it is being pushed or only drifts, and whether it has been flicked.

/// A stick that moves outwards by this share of its travel is being pushed, and is not drifting.
const DELIBERATE_PUSH: f32 = 0.25;
/// An axis that stands for a button is down from the second of these until it is back inside the first.
const PRESS_REST: f32 = 0.35;
const PRESS_PUSH: f32 = 0.5;
/// A flick takes the right stick from inside the first of these to outside the second.
const FLICK_REST: f32 = 0.5;
const FLICK_PUSH: f32 = 0.8;

/// It reads as centred, wherever it lies, until it has been seen to be pushed.
#[derive(Default)]
pub(super) struct StickAxis {
    /// Where it lies. A push is measured from here.
    position: Option<f32>,
    pushed: bool,
}

/// One axis of the right stick.
#[derive(Default)]
pub(super) struct FlickAxis {
    /// Whether it has been flicked, and has not come back since.
    is_out: bool,
}

impl StickAxis {
    /// Says whether this move is the one that shows the axis to be pushed.
    pub fn move_to(&mut self, position: f32, is_stick_in_hand: bool) -> bool {
        if self.pushed {
            self.position = Some(position);
            return false;
        }
        // A first report only says where the axis lies, unless it is a hard push on a stick in somebody's hands.
        let is_hard_push = is_stick_in_hand && position.abs() >= 2.0 * DELIBERATE_PUSH;
        let rest = self.position.unwrap_or(if is_hard_push { 0.0 } else { position });
        // A stick that springs back is being let go, so a push is then measured from nearer the centre.
        let rest = position.clamp(rest.min(0.0), rest.max(0.0));
        self.pushed = (position - rest).abs() >= DELIBERATE_PUSH;
        self.position = Some(if self.pushed { position } else { rest });
        self.pushed
    }

    pub fn rest(&mut self) {
        self.pushed = false;
    }

    pub fn value(&self) -> f32 {
        self.position.filter(|_| self.pushed).unwrap_or(0.0)
    }

    /// Whether a push of this share of the travel holds a direction down.
    pub fn is_press(push: f32, was_down: bool) -> bool {
        push >= if was_down { PRESS_REST } else { PRESS_PUSH }
    }
}

impl FlickAxis {
    /// If this move is a flick, says whether it is to the positive side.
    pub fn move_to(&mut self, position: f32) -> Option<bool> {
        let was_out = self.is_out;
        self.is_out = position.abs() >= if was_out { FLICK_REST } else { FLICK_PUSH };
        (self.is_out && !was_out).then_some(position > 0.0)
    }
}
