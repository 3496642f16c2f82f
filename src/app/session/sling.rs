//! A lone rider's sling, which waits for as long as they like, and starts the race when they let go.
//!
//! The race itself knows only its countdown. So the wait is kept outside it, and is turned into the countdown's
//! inputs that end on the same pull and aim. Replays, ghosts and records then need nothing of their own.

use powderline_sim::tuning::{COUNTDOWN_TICKS, PULL_TICKS, SLING_AIM, SLING_AIM_RATE, TICK_RATE};
use powderline_sim::{Button, Input};

const PULLS: [Button; 2] = [Button::Jump, Button::Tuck];

#[derive(Clone, Copy, Default)]
pub struct Sling {
    held: Input,
    /// Ticks of pull that it holds.
    drawn: u32,
    /// Steps of steering that the aim has taken to the right, added over the ticks.
    aim: i32,
    /// Whether jump has been seen up. Its button also works the menus, and may still be down from there.
    armed: bool,
}

impl Sling {
    /// Takes one tick's input, and says whether the rider has let go.
    pub fn hold(&mut self, input: Input) -> bool {
        self.armed |= !input.holds(Button::Jump);
        let input = input.with(Button::Jump, self.armed && input.holds(Button::Jump));
        let before = std::mem::replace(&mut self.held, input);
        if PULLS.iter().any(|&pull| before.holds(pull) && !input.holds(pull)) {
            return true;
        }
        if PULLS.iter().any(|&pull| input.holds(pull)) {
            let change = if input.holds(Button::Brake) { -1 } else { 1 };
            self.drawn = self.drawn.saturating_add_signed(change).clamp(1, PULL_TICKS);
        }
        let widest = (SLING_AIM * TICK_RATE * Input::STEER_STEPS / SLING_AIM_RATE).floor() + 1;
        self.aim = (self.aim + input.steer_steps()).clamp(-widest, widest);
        false
    }

    /// Gives up the pull without a launch, and keeps the aim.
    pub fn slacken(&mut self) {
        *self = Self { aim: self.aim, ..Self::default() };
    }

    /// An input for each tick of the countdown. The first does nothing.
    pub fn countdown(self) -> Vec<Input> {
        let mut inputs = vec![Input::NONE];
        let mut unsteered = self.aim;
        for tick in 1..COUNTDOWN_TICKS {
            let input = Input::NONE.steering(unsteered).with(Button::Tuck, tick + self.drawn >= COUNTDOWN_TICKS);
            unsteered -= input.steer_steps();
            inputs.push(input);
        }
        inputs
    }
}
