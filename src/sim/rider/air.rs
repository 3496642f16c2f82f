//! Leaving the snow, rotating above it, and coming down again.

use super::{Flag, Grab, LandingGrade, Rider, RiderMode, Trick, carve, share_per_tick, trick, tumble};
use crate::event::EventWriter;
use crate::tuning::*;
use crate::{Button, EventKind, Fx, Input, fx};
use bytemuck::{Contiguous, Pod, Zeroable};

/// One spell in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Flight {
    /// Turns of the board to the right, from the course.
    pub spin: Fx,
    /// Turns forward, from level with the snow.
    pub flip: Fx,
    spin_rate: Fx,
    flip_rate: Fx,
    /// How long the board has been held.
    grab_ticks: u16,
    /// The controls held since before take-off, which rotate nothing.
    stale: Input,
    pub(super) grab: u8,
    /// Whether the rider popped it. Only such air can end in a wipeout.
    popped: u8,
    /// Whether it came from a kicker, a rail, a wall or an edge, where tricks pay in full.
    earned: u8,
    /// Whether the rider has rotated on purpose.
    rotated: u8,
}

impl Flight {
    /// How the board was last grabbed, if at all.
    pub fn grab(&self) -> Option<Grab> {
        Grab::from_integer(self.grab)
    }

    /// Whether it came from open snow.
    pub(super) fn is_hop(&self) -> bool {
        self.earned == 0
    }

    pub(super) fn count_as_earned(&mut self) {
        self.earned = 1;
    }

    /// Whether the rider popped this air themself.
    pub fn popped(&self) -> bool {
        self.popped != 0
    }
}

/// Loads a held jump, and pops a released one if there is still, or soon will be, something to push on.
pub(super) fn load_and_pop(rider: &mut Rider, before: Input, events: &mut EventWriter) {
    let held = rider.held.holds(Button::Jump);
    if held && !before.holds(Button::Jump) {
        rider.set(Flag::Loading, true);
        rider.load = Fx::ZERO;
    } else if held && rider.is(Flag::Loading) {
        rider.load = rider.load.towards(Fx::ONE, share_per_tick(LOAD_TICKS));
    } else if rider.is(Flag::Loading) {
        rider.set(Flag::Loading, false);
        rider.pop_wanted = JUMP_GRACE_TICKS + 1;
    } else if rider.pop_wanted == 0 {
        rider.load = Fx::ZERO;
    }

    let just_left = rider.mode_ticks <= JUMP_GRACE_TICKS;
    let can_push = match rider.mode() {
        RiderMode::Carve | RiderMode::Grind => true,
        RiderMode::Hop => just_left,
        RiderMode::Air => just_left && !rider.flight.popped(),
        RiderMode::Gate | RiderMode::Tumble => false,
    };
    if rider.pop_wanted == 0 || !can_push {
        return;
    }
    match rider.mode() {
        RiderMode::Grind => super::grind::leave(rider, events),
        RiderMode::Air => {}
        _ => take_off(rider, rider.footing.launches()),
    }
    let normal = rider.footing.normal();
    let sinking = (-rider.velocity.dot(normal)).max(Fx::ZERO);
    rider.velocity += normal * (rider.load.mix(TAP_POP, FULL_POP) + sinking);
    rider.flight.popped = 1;
    rider.pop_wanted = 0;
    rider.load = Fx::ZERO;
    events.emit(EventKind::Jump);
}

pub(super) fn take_off(rider: &mut Rider, earned: bool) {
    rider.flight = Flight { spin: rider.skid, stale: rider.held, earned: earned.into(), ..Flight::zeroed() };
    rider.skid = Fx::ZERO;
    rider.enter(RiderMode::Air);
}

/// One tick of free flight.
pub(super) fn fly(rider: &mut Rider) {
    rider.velocity.y -= GRAVITY / TICK_RATE;
    let speed = rider.speed();
    if speed > Fx::ONE {
        rider.velocity -= rider.velocity / speed * (rider.air_resistance(speed, true) / TICK_RATE);
    }
    rider.reach = rider.reach.towards(Fx::ZERO, fx!(0.03));

    let held = rider.held;
    let flight = &mut rider.flight;
    for button in [Button::Tuck, Button::Brake] {
        flight.stale = flight.stale.with(button, flight.stale.holds(button) && held.holds(button));
    }
    if held.steer_steps().signum() != flight.stale.steer_steps().signum() {
        flight.stale = flight.stale.steering(0);
    }
    let fresh = |button| i32::from(held.holds(button) && !flight.stale.holds(button));
    let flipping = Fx::int(fresh(Button::Tuck) - fresh(Button::Brake));
    let spinning = if flight.stale.steer_steps() == 0 { held.steer() } else { Fx::ZERO };
    flight.rotated |= u8::from(spinning != Fx::ZERO || flipping != Fx::ZERO);

    let tilt = flight.flip.wrapped();
    let assist = (tilt.abs() <= ASSIST_LIMIT).then(|| ASSIST_RATE.at(rider.footing.difficulty));
    let yaw = yaw_error(flight.spin);
    rotate(&mut flight.spin, &mut flight.spin_rate, spinning, SPIN_RATE, yaw, assist);
    rotate(&mut flight.flip, &mut flight.flip_rate, flipping, FLIP_RATE, tilt, assist);

    if held.holds(Button::Grab) {
        if flight.grab_ticks == 0 {
            flight.grab = Grab::chosen(spinning, flipping).into_integer();
        }
        flight.grab_ticks = flight.grab_ticks.saturating_add(1);
    }
}

/// Turns about one axis: as `control` asks, or else back towards no `error`, if the assist still helps.
fn rotate(angle: &mut Fx, rate: &mut Fx, control: Fx, cap: Fx, error: Fx, assist: Option<Fx>) {
    let wind_up = cap / WIND_UP_TICKS as i32;
    *rate = match (control == Fx::ZERO, assist) {
        (false, _) => rate.towards(control * cap, wind_up),
        // The assist slows as it arrives: over the last sixteenth of a second's worth of its turn.
        (true, Some(assist)) => rate.towards((-error * 16).within(assist), wind_up * 2),
        (true, None) => rate.towards(Fx::ZERO, wind_up / 2),
    };
    *angle += *rate / TICK_RATE;
}

/// The angle from the nearest half turn.
fn yaw_error(spin: Fx) -> Fx {
    (spin * 2).wrapped() / 2
}

/// Keeps the rider above the snow, and moves between being on it and off it.
pub(super) fn meet_snow(rider: &mut Rider, events: &mut EventWriter) {
    let gap = rider.position.y - rider.footing.height;
    let normal = rider.footing.normal();
    let sinking = -rider.velocity.dot(normal);
    match rider.mode() {
        RiderMode::Carve if gap > LEG_TRAVEL && rider.flight.earned != 0 => take_off(rider, true),
        RiderMode::Carve | RiderMode::Hop if gap > EDGE_DROP => take_off(rider, rider.footing.deep == Fx::ZERO),
        RiderMode::Carve if gap > LEG_TRAVEL => rider.enter(RiderMode::Hop),
        RiderMode::Hop if gap <= LEG_TRAVEL => rider.enter(RiderMode::Carve),
        RiderMode::Air if gap <= rider.reach && sinking >= Fx::ZERO => land(rider, sinking, events),
        _ => {}
    }
    if gap <= Fx::ZERO {
        rider.position.y = rider.footing.height;
        rider.velocity += normal * (-rider.velocity.dot(normal)).max(Fx::ZERO);
    }
    let legs = match rider.mode() {
        RiderMode::Carve | RiderMode::Hop => LEG_TRAVEL,
        RiderMode::Air => rider.reach,
        _ => Fx::ZERO,
    };
    rider.reach = gap.clamp(Fx::ZERO, legs);
    if rider.mode() == RiderMode::Carve {
        rider.flight.earned = rider.footing.launches().into();
    }
}

fn land(rider: &mut Rider, impact: Fx, events: &mut EventWriter) {
    let seconds = Fx::ratio(rider.mode_ticks.min(PAID_AIR_TICKS) as i32, TICK_RATE);
    let mut grade = touch_down(rider, false, events);
    if grade != LandingGrade::Wipeout {
        let flatness = flatness(rider, impact);
        if flatness > Fx::HALF {
            grade = LandingGrade::Sketchy;
        }
        meet_slope(rider, impact, flatness, seconds);
        if rider.flight.earned != 0 && grade != LandingGrade::Sketchy && rider.footing.deep == Fx::ZERO {
            trick::pay_for_air(rider, seconds, events);
        }
        rider.enter(RiderMode::Carve);
    }
    events.emit(EventKind::Landing).graded(grade).amount = (impact * 100).round() as u32;
}

/// From 0 where the slope falls away with the flight, to 1 for a flat landing from height.
fn flatness(rider: &Rider, impact: Fx) -> Fx {
    FLAT_LANDING_SINE.ramp(impact / rider.speed().max(Fx::ONE)) * FLAT_LANDING_IMPACT.ramp(impact)
}

/// Sets the speed along the slope with which a flight of `seconds` ends.
fn meet_slope(rider: &mut Rider, impact: Fx, flatness: Fx, seconds: Fx) {
    let normal = rider.footing.normal();
    let sliding = rider.velocity + normal * impact;
    let speed = sliding.length();
    if speed < Fx::ONE {
        return;
    }
    let mut kept = speed * flatness.mix(Fx::ONE, FLAT_LANDING_KEEP);
    if rider.flight.earned != 0 && rider.footing.deep == Fx::ZERO {
        kept += (rider.speed() - speed).max(Fx::ZERO) * TRANSITION_GAIN * (Fx::ONE - flatness.ramp(Fx::ZERO, fx!(0.2)));
    } else {
        // The snow takes back what the flight saved of its drag, or hopping would be quicker than riding.
        let friction = snow(rider.footing.surface()).friction * rider.footing.friction * GRAVITY;
        kept -= ((friction + carve::ploughing(rider, speed)) * seconds * HOP_LANDING_DRAG).min(kept / 2);
    }
    rider.velocity += sliding * ((kept - speed) / speed);
}

/// Grades the end of a flight, on snow or on a rail, and pays for its trick.
pub(super) fn touch_down(rider: &mut Rider, on_rail: bool, events: &mut EventWriter) -> LandingGrade {
    let flight = rider.flight;
    // A board may cross a rail at any angle.
    let yaw = if on_rail { Fx::ZERO } else { yaw_error(flight.spin) };
    let grade = grade_landing(rider, yaw);
    if grade == LandingGrade::Wipeout {
        tumble::wipe_out(rider, rider.velocity.level(), events);
        return grade;
    }
    if grade == LandingGrade::Sketchy {
        rider.velocity = rider.velocity * SKETCHY_KEEP;
    }
    let half_turns = (flight.spin * 2).round();
    let grab = flight.grab().filter(|_| u32::from(flight.grab_ticks) >= GRAB_TICKS);
    let trick = Trick::aerial(half_turns, flight.flip.round(), grab, rider.is(Flag::Switch));
    if flight.earned != 0 || on_rail {
        trick::pay(rider, trick, Fx::int(trick.points() as i32), grade, events);
    } else {
        trick::pay_for_hop(rider, trick, grade, events);
    }
    rider.set(Flag::Switch, rider.is(Flag::Switch) != (half_turns % 2 != 0));
    rider.skid = yaw.within(CLEAN_WINDOW.yaw) / 2;
    grade
}

/// How well a rider comes down whose board is `yaw` from straight.
fn grade_landing(rider: &Rider, yaw: Fx) -> LandingGrade {
    let flight = &rider.flight;
    let pitch = flight.flip.wrapped();
    let inside =
        |window: LandingWindow, scale: Fx| yaw.abs() <= window.yaw * scale && pitch.abs() <= window.pitch * scale;
    let narrowing = rider.footing.difficulty.mix(Fx::ONE, DEEP_WINDOW);
    if inside(PERFECT_WINDOW, narrowing) && !rider.held.holds(Button::Grab) {
        LandingGrade::Perfect
    } else if inside(CLEAN_WINDOW, narrowing) || flight.rotated == 0 {
        LandingGrade::Clean
    } else if inside(WIPEOUT_LIMIT, Fx::ONE) || !flight.popped() || rider.grace > 0 {
        LandingGrade::Sketchy
    } else {
        LandingGrade::Wipeout
    }
}
