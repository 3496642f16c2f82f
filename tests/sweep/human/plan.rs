//! How a person picks their keys: by imagining the next two seconds, with only a rough feel for the board.
//!
//! That feel knows how fast an edge comes on and how hard it turns. It takes the hill for an even slope, and knows
//! nothing of banks, bumps, skids or deep snow.

use super::view::View;
use crate::measures::real;
use powderline_sim::tuning::*;
use powderline_sim::{Button, Input, Rider};
use std::f64::consts::TAU;

/// They imagine this many presses, each of which is held for `PRESS_SECONDS`.
const PRESSES: u32 = 18;
const PRESS_SECONDS: f64 = 0.1;
/// They weigh making for each of these shares of the way from the run's left edge to its right.
const AIMS: [f64; 5] = [0.5, 0.35, 0.65, 0.2, 0.8];
/// They steer for the point that is this many seconds ahead.
const PURSUIT_SECONDS: f64 = 0.55;
const LEAST_PURSUIT_METRES: f64 = 7.0;
/// Metres that they like to keep from an edge or an obstacle.
const BERTH: f64 = 1.5;
/// What each imagined moment costs for each squared metre inside that berth, in metres of progress.
const EDGE_COST: f64 = 0.5;
const OBSTACLE_COST: f64 = 8.0;
/// The pull of an ordinary pitch, in m/s².
const HILL: f64 = 3.3;
/// They never brake below this speed, in m/s.
const CRAWL: f64 = 9.0;

#[derive(Clone, Copy)]
pub struct Keys {
    /// -1 for left, 1 for right, or 0.
    steer: i32,
    stance: Stance,
}

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    Tucked,
    Upright,
    Braking,
}

/// Where a person believes themself to be.
#[derive(Clone, Copy)]
pub struct Guess {
    pub x: f64,
    pub z: f64,
    /// Radians to the right of the fall line.
    pub heading: f64,
    /// Measured level.
    speed: f64,
    edge: f64,
}

/// The first keys of the plan that promises most.
pub fn choose(guess: Guess, view: &View, is_hasty: bool) -> Keys {
    let mut best = Keys::NONE;
    let mut best_worth = f64::NEG_INFINITY;
    for stance in [Stance::Tucked, Stance::Upright, Stance::Braking] {
        if (is_hasty && stance != Stance::Tucked) || (stance == Stance::Braking && guess.speed < CRAWL) {
            continue;
        }
        for aim in AIMS {
            let worth = imagine(guess, view, aim, stance);
            if worth > best_worth {
                best_worth = worth;
                best = guess.pursue(view, aim, stance);
            }
        }
    }
    best
}

/// The progress made, less the risks run, by holding `stance` for a moment and then standing up.
fn imagine(mut guess: Guess, view: &View, aim: f64, stance: Stance) -> f64 {
    const MOMENT: u32 = 4;
    const STEPS_A_PRESS: u32 = 2;
    let mut cost = 0.0;
    for press in 0..PRESSES {
        let keys = guess.pursue(view, aim, if press < MOMENT { stance } else { Stance::Upright });
        for _ in 0..STEPS_A_PRESS {
            guess.advance(keys, view, PRESS_SECONDS / f64::from(STEPS_A_PRESS));
            cost += guess.risk(view);
        }
    }
    guess.z - cost
}

impl Keys {
    pub const NONE: Self = Self { steer: 0, stance: Stance::Upright };

    pub fn input(self) -> Input {
        Input::NONE
            .steering(self.steer * Input::STEER_STEPS)
            .with(Button::Tuck, self.stance == Stance::Tucked)
            .with(Button::Brake, self.stance == Stance::Braking)
    }
}

impl Guess {
    pub fn of(rider: &Rider) -> Self {
        Self {
            x: real(rider.position.x),
            z: real(rider.position.z),
            heading: real(rider.course.wrapped()) * TAU,
            speed: real(rider.velocity.level().length()).max(1.0),
            edge: real(rider.edge),
        }
    }

    pub fn advance(&mut self, keys: Keys, view: &View, seconds: f64) {
        self.edge = self.edge_after(keys.steer, seconds);
        let held = real(snow(view.row(self.z).surface).grip) / self.speed;
        self.heading += (self.edge * self.full_turn(keys.stance)).clamp(-held, held) * seconds;
        let (across, down) = self.heading.sin_cos();
        let gain = match keys.stance {
            Stance::Tucked => HILL * down - (self.speed / real(TUCK_GLIDE)).powi(2),
            Stance::Upright => HILL * down - (self.speed / real(UPRIGHT_GLIDE)).powi(2),
            Stance::Braking => -real(BRAKE),
        };
        self.speed = (self.speed + gain * seconds).max(1.0);
        self.x += across * self.speed * seconds;
        self.z += down * self.speed * seconds;
    }

    /// The keys whose edge comes nearest to the arc that meets `aim` a little way ahead.
    fn pursue(&self, view: &View, aim: f64, stance: Stance) -> Keys {
        let ahead = (self.speed * PURSUIT_SECONDS * self.heading.cos()).max(LEAST_PURSUIT_METRES);
        let row = view.row(self.z + ahead);
        let across = row.left + (row.right - row.left) * aim - self.x;
        let turn = 2.0 * (across.atan2(ahead) - self.heading) * self.speed / across.hypot(ahead);
        let wanted = turn / self.full_turn(stance);
        let miss = |steer: &i32| (self.edge_after(*steer, PRESS_SECONDS) - wanted).abs();
        let steer = [0, -1, 1].into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default();
        Keys { steer, stance }
    }

    fn edge_after(&self, steer: i32, seconds: f64) -> f64 {
        let change = f64::from(steer) - self.edge;
        let most = real(if change * self.edge < 0.0 { EDGE_RELEASE_RATE } else { EDGE_RATE }) * seconds;
        self.edge + change.clamp(-most, most)
    }

    /// Radians a second at full edge.
    fn full_turn(&self, stance: Stance) -> f64 {
        let upright = (real(TURN_RATE) * TAU).min(self.speed / real(TURN_RADIUS));
        if stance == Stance::Tucked { upright * real(TUCK_STEERING) } else { upright }
    }

    fn risk(&self, view: &View) -> f64 {
        let row = view.row(self.z);
        let outside = (row.left - self.x).max(self.x - row.right);
        let mut risk = EDGE_COST * (outside + BERTH).max(0.0).powi(2);
        for disc in view.obstacles.iter().filter(|disc| (disc.z - self.z).abs() < disc.radius + BERTH) {
            let gap = (disc.x - self.x).hypot(disc.z - self.z) - disc.radius;
            risk += OBSTACLE_COST * (BERTH - gap).max(0.0).powi(2);
        }
        risk
    }
}
