//! A modelled player, who means to ride as one of the bots does but has a person's limits.
//!
//! They see themself as they were 0.3 s ago, and misjudge where they were and where they pointed. From that they
//! imagine where their keys have since taken them, and press the keys that come nearest to what the bot would do
//! there. They take no notice of rivals or crates. One who does no tricks goes for the coins instead.

use super::keys::{Attempt, BUTTONS, TICKS_PER_PRESS};
use powderline_app::tour::{Move, Stop};
use powderline_sim::rider::RiderMode;
use powderline_sim::tuning::{EDGE_RATE, EDGE_RELEASE_RATE, TICK_RATE};
use powderline_sim::{Button, Fx, Ground, Input, Length, MAX_RIDERS, Pilot, Race, Rider, Rng, Seed, Vec2, step};
use std::collections::VecDeque;

/// How many presses ago they see themself.
const REACTION_PRESSES: usize = 3;
/// The most by which they misjudge their place across the run, in metres, and their heading, in turns.
const PLACE_ERROR: Fx = Fx::ratio(3, 2);
const HEADING_ERROR: Fx = Fx::ratio(6, 360);
/// That error changes after this many presses.
const MISJUDGEMENT_PRESSES: usize = 5;
/// They pull a sling for this many presses.
const PULL_PRESSES: usize = 10;

struct KeyboardRider {
    /// The race that they imagine, in which they are alone, and whose bot holds their plans.
    imagined: Option<Race>,
    pilot: Pilot,
    rng: Rng,
    /// Across the run, and of heading.
    error: (Fx, Fx),
    /// Themself at each of the last presses, oldest first.
    seen: VecDeque<Rider>,
}

/// One try at `stop`. Each `luck` gives another.
pub fn attempt(stop: &'static Stop, pilot: Pilot, luck: u64) -> Attempt {
    attempt_with(stop, pilot, luck, |keys| keys)
}

/// The same, but pressing what `meddle` makes of their keys.
pub fn attempt_with(stop: &'static Stop, pilot: Pilot, luck: u64, meddle: fn(Input) -> Input) -> Attempt {
    let mut player = KeyboardRider {
        imagined: None,
        pilot,
        rng: Rng::new(luck),
        error: (Fx::ZERO, Fx::ZERO),
        seen: VecDeque::new(),
    };
    Attempt::ride(stop, |attempt| {
        let input = meddle(player.press(attempt));
        attempt.judge.move_asked().map_or(input, |asked| follow_lesson(asked, input, attempt))
    })
}

impl KeyboardRider {
    fn press(&mut self, attempt: &Attempt) -> Input {
        let ground = attempt.session.ground();
        let race = attempt.session.race();
        let count = attempt.presses.len();
        if race.riders()[0].mode() == RiderMode::Gate {
            let lets_go = attempt.session.view(0.0).slung && count >= PULL_PRESSES;
            return Input::NONE.with(Button::Tuck, !lets_go);
        }
        if race.runs()[0].ending().is_some() {
            return Input::NONE;
        }
        if count.is_multiple_of(MISJUDGEMENT_PRESSES) {
            self.error = (self.rng.around(PLACE_ERROR), self.rng.around(HEADING_ERROR));
        }
        self.seen.push_back(race.riders()[0]);
        if self.seen.len() > REACTION_PRESSES + 1 {
            self.seen.pop_front();
        }
        let seed = Seed(self.rng.roll());
        let imagined = self.imagined.get_or_insert_with(|| Race::new(ground, seed, Length::LONGEST, &[self.pilot]));

        let mut since_seen = *imagined;
        since_seen.drop_in(ground, 0, misjudged(self.seen[0], self.error, ground));
        for &input in &attempt.presses[count + 1 - self.seen.len()..] {
            for _ in 0..TICKS_PER_PRESS {
                step(&mut since_seen, ground, &[input; MAX_RIDERS]);
            }
        }
        let now = since_seen.riders()[0];
        imagined.drop_in(ground, 0, now);
        let mut wanted = Vec::new();
        for _ in 0..TICKS_PER_PRESS {
            let mut input = imagined.ask_pilot(ground, 0);
            if self.pilot == Pilot::Plain {
                input = towards_coin(input, &imagined.riders()[0], ground);
            }
            step(imagined, ground, &[input; MAX_RIDERS]);
            wanted.push(input);
        }
        nearest_keys(&wanted, &now)
    }
}

/// `input`, but steering for the next coin if one is near.
fn towards_coin(input: Input, rider: &Rider, ground: &dyn Ground) -> Input {
    const SIGHT_METRES: std::ops::Range<Fx> = Fx::int(10)..Fx::int(45);
    /// A coin that lies this far to one side, in turns, asks for the whole edge.
    const FULL_EDGE_ANGLE: Fx = Fx::ratio(10, 360);
    let here = rider.position.level();
    let progress = ground.track(here).progress;
    let coin = ground.coins().iter().find(|coin| SIGHT_METRES.contains(&(coin.progress - progress)));
    let Some(coin) = coin.filter(|_| rider.mode() == RiderMode::Carve) else { return input };
    let angle = ((ground.point(coin.progress, coin.offset) - here).angle() - rider.course).wrapped();
    input.steering((angle / FULL_EDGE_ANGLE * Input::STEER_STEPS).round())
}

fn misjudged(mut rider: Rider, (aside, heading): (Fx, Fx), ground: &dyn Ground) -> Rider {
    if rider.mode() != RiderMode::Carve {
        return rider;
    }
    let clearance = rider.position.y - rider.footing.height;
    let at: Vec2 = rider.position.level() + rider.course.direction().right() * aside;
    rider.footing = ground.patch(at);
    rider.position = at.at_height(rider.footing.height + clearance);
    rider.course += heading;
    rider.velocity = (rider.course.direction() * rider.velocity.level().length()).at_height(rider.velocity.y);
    rider
}

/// The keys that are most like the `wanted` input of each tick of one press.
fn nearest_keys(wanted: &[Input], rider: &Rider) -> Input {
    let steering = wanted.iter().fold(Fx::ZERO, |sum, input| sum + input.steer()) / wanted.len() as i32;
    let miss = |key: &i32| {
        let target = Fx::int(*key);
        if rider.mode() == RiderMode::Air {
            return (target - steering).abs();
        }
        let rate = if (target - rider.edge).sign() == -rider.edge.sign() { EDGE_RELEASE_RATE } else { EDGE_RATE };
        (rider.edge.towards(target, rate * TICKS_PER_PRESS as i32 / TICK_RATE) - steering).abs()
    };
    let mut keys = Input::NONE.steering([0, -1, 1].into_iter().min_by_key(miss).unwrap() * Input::STEER_STEPS);
    for (_, button) in BUTTONS {
        keys = keys.with(button, 2 * wanted.iter().filter(|input| input.holds(button)).count() > wanted.len());
    }
    keys
}

/// Does as the lesson says, by rote, and keeps to the course with the steering of `riding`.
fn follow_lesson(asked: Move, riding: Input, attempt: &Attempt) -> Input {
    /// They take this many presses to read what is asked, and then try a move this often.
    const CYCLE_PRESSES: usize = 40;
    let rider = &attempt.session.race().riders()[0];
    let beat = attempt.presses.len() % CYCLE_PRESSES;
    let is_flying = rider.mode() == RiderMode::Air;
    let steering = if is_flying { Input::NONE } else { Input::NONE.steering(riding.steer_steps()) };
    let jumping = steering.with(Button::Jump, (25..31).contains(&beat));
    let is_mid_jump = is_flying && (33..36).contains(&beat);
    match asked {
        _ if rider.mode() == RiderMode::Gate => riding,
        Move::Steer if (25..28).contains(&beat) => Input::NONE.steering(-Input::STEER_STEPS),
        Move::Steer if (28..31).contains(&beat) => Input::NONE.steering(Input::STEER_STEPS),
        Move::Steer | Move::Carve => steering,
        Move::Tuck => steering.with(Button::Tuck, true),
        Move::Brake => steering.with(Button::Brake, beat > 25),
        Move::Spin if is_mid_jump => Input::NONE.steering(Input::STEER_STEPS),
        Move::Pop | Move::Spin => jumping,
        Move::Grab => jumping.with(Button::Grab, is_mid_jump),
        Move::Land => steering.with(Button::Grab, is_flying && rider.mode_ticks < 5 * TICKS_PER_PRESS),
        Move::Boost => riding.with(Button::Boost, true),
    }
}
