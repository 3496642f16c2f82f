//! Players who follow the run with a person's hands: late, imprecise, and never still for long.

use crate::support::*;
use powderline_net::Room;
use powderline_sim::rider::RiderMode;
use powderline_sim::*;

/// They aim at the racing line this far ahead, each beside it by an amount of their own.
const LOOK_AHEAD_SECONDS: f64 = 0.9;
const LANE_METRES: f64 = 0.6;

/// What a player makes of their situation.
struct Glance {
    /// Degrees by which they should turn right.
    turn: f64,
    is_too_fast: bool,
    is_airborne: bool,
}

/// On-or-off keys, looked after every tenth of a second on average.
pub fn with_keys(room: &Room, held: Input, rng: &mut Rng) -> Input {
    let Some(glance) = glance(room).filter(|_| rng.below(6) == 0) else { return held };
    let turn = glance.turn + real(rng.around(fx!(8)));
    let steer = if turn.abs() > 7.0 && !glance.is_airborne { Input::STEER_STEPS * turn.signum() as i32 } else { 0 };
    press_buttons(held, &glance, rng).steering(steer)
}

/// A stick or a thumb on glass, which slides through the steps of steering towards where it should be.
pub fn with_a_thumb(room: &Room, held: Input, rng: &mut Rng) -> Input {
    let Some(glance) = glance(room).filter(|_| rng.below(3) == 0) else { return held };
    let wanted = if glance.is_airborne { 0.0 } else { (glance.turn + real(rng.around(fx!(5)))) / 2.5 };
    let slide = (wanted as i32 - held.steer_steps()).clamp(-2, 2);
    let buttons = if rng.below(2) == 0 { press_buttons(held, &glance, rng) } else { held };
    buttons.steering(held.steer_steps() + slide)
}

/// They tuck on the straights and brake when they must. Now and then they ollie, grab or boost.
fn press_buttons(held: Input, glance: &Glance, rng: &mut Rng) -> Input {
    let mut now_and_then = |button, one_in| if held.holds(button) { rng.below(4) != 0 } else { rng.below(one_in) == 0 };
    Input::NONE
        .with(Button::Jump, now_and_then(Button::Jump, 60))
        .with(Button::Boost, now_and_then(Button::Boost, 80))
        .with(Button::Grab, glance.is_airborne && now_and_then(Button::Grab, 6))
        .with(Button::Tuck, !glance.is_airborne && !glance.is_too_fast && glance.turn.abs() < 20.0)
        .with(Button::Brake, !glance.is_airborne && glance.is_too_fast)
}

fn glance(room: &Room) -> Option<Glance> {
    let heat = room.heat()?;
    let seat = heat.seat()?;
    let race = &heat.shown()?[1];
    let rider = &race.riders()[seat];
    let run = &race.runs()[seat];
    let ahead = run.progress + fixed((real(rider.speed()) * LOOK_AHEAD_SECONDS).max(12.0));
    let line = heat.ground().racing_line(ahead, ForkWay::Safe);
    let lane = (f64::from(run.slot) - race.riders().len() as f64 / 2.0) * LANE_METRES;
    let way = heat.ground().point(ahead, line.offset + fixed(lane)) - rider.position.level();
    let bearing = real(way.x).atan2(real(way.z)) / std::f64::consts::TAU;
    Some(Glance {
        turn: real((fixed(bearing) - rider.course).wrapped()) * 360.0,
        is_too_fast: rider.speed() > line.safe_speed,
        is_airborne: rider.mode() == RiderMode::Air,
    })
}
