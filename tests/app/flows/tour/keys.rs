//! A run as a keyboard gives it: keys that are down or up, and that change at most ten times a second.
//!
//! As text it is a list of spells, such as `wd3 -1`. Each is the default keys that are down, and then the tenths of a
//! second for which they are.

use powderline_app::session::SoloSession;
use powderline_app::tour::{Judge, Stop};
use powderline_sim::{Button, Input, Look};
use powderline_view::ui::GoalState;

pub const TICKS_PER_PRESS: u32 = 6;
/// `j` stands for Space, and `b` for Shift.
pub const BUTTONS: [(char, Button); 5] =
    [('w', Button::Tuck), ('s', Button::Brake), ('j', Button::Jump), ('e', Button::Grab), ('b', Button::Boost)];
/// No stop takes this many tenths of a second, unless its sling is never let go.
const MOST_PRESSES: usize = 6000;

/// A stop that has been ridden.
pub struct Attempt {
    pub presses: Vec<Input>,
    pub judge: Judge,
    pub session: SoloSession,
}

impl Attempt {
    /// Rides to the result, in the session that a player rides in. `press` is asked every tenth of a second.
    pub fn ride(stop: &'static Stop, mut press: impl FnMut(&Self) -> Input) -> Self {
        let setup = stop.setup("Rider".parse().unwrap(), Look::default());
        let mut attempt =
            Self { presses: Vec::new(), judge: Judge::new(stop, &setup), session: SoloSession::new(0, setup) };
        while attempt.session.result().is_none() && attempt.presses.len() < MOST_PRESSES {
            let input = press(&attempt);
            attempt.presses.push(input);
            let Self { judge, session, .. } = &mut attempt;
            for _ in 0..TICKS_PER_PRESS {
                session.tick(input);
                judge.follow(session.result().unwrap_or(session.race()), session.ground());
            }
        }
        attempt
    }

    /// Rides `presses`, and then presses nothing.
    pub fn replay(stop: &'static Stop, presses: &[Input]) -> Self {
        Self::ride(stop, |attempt| presses.get(attempt.presses.len()).copied().unwrap_or_default())
    }

    pub fn met(&self) -> [bool; 3] {
        self.judge.verdicts().map(|verdict| verdict.state == GoalState::Met)
    }
}

pub fn to_text(presses: &[Input]) -> String {
    let spell = |same: &[Input]| {
        let steering = ["a", "", "d"][(same[0].steer_steps().signum() + 1) as usize];
        let held = BUTTONS.iter().filter(|(_, button)| same[0].holds(*button)).map(|(letter, _)| *letter);
        let keys: String = held.chain(steering.chars()).collect();
        format!("{}{}", if keys.is_empty() { "-" } else { &keys }, same.len())
    };
    presses.chunk_by(PartialEq::eq).map(spell).collect::<Vec<_>>().join(" ")
}

pub fn from_text(text: &str) -> Vec<Input> {
    let mut presses = Vec::new();
    for spell in text.split_whitespace() {
        let (keys, tenths) = spell.split_at(spell.find(|letter: char| letter.is_ascii_digit()).unwrap());
        let steering = i32::from(keys.contains('d')) - i32::from(keys.contains('a'));
        let mut input = Input::NONE.steering(steering * Input::STEER_STEPS);
        for (letter, button) in BUTTONS {
            input = input.with(button, keys.contains(letter));
        }
        presses.extend(std::iter::repeat_n(input, tenths.parse().unwrap()));
    }
    presses
}
