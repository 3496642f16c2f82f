//! One rider as shown: between two ticks, with rollback's corrections faded and the body eased.

mod figure;
mod gadgets;
mod pattern;
mod stance;

pub(super) use figure::Figure;
pub(super) use stance::Stance;

use super::camera::Subject;
use super::math::{catch_up, on_snow, place, radians, real, short_way, smoothstep, vector};
use super::palette::{Outfit, SPECTRE};
use super::scene::Frame;
use gadgets::Load;
use glam::{DVec3, Quat, Vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::{SLING_RANGE, TICK_RATE, TUMBLE_TICKS};
use powderline_sim::{Button, Ground, Look, Rider, StartKind};
use std::f32::consts::{PI, TAU};

/// A correction fades with this lag, in seconds.
const CORRECTION_LAG: f32 = 0.12;
/// A jump of more than this many metres is a reset or a rejoin, and is not faded.
const LONGEST_CORRECTION: f32 = 3.5;
/// The body turns about a point this far above the board.
const PIVOT: f32 = 0.8;
/// A full pull on a sling draws the rider back this many metres.
const DRAW: f32 = 2.2;

#[derive(Clone, Default)]
pub(super) struct Puppet {
    pub subject: Subject,
    /// The middle of the board.
    pub board: DVec3,
    /// The board's angle to the right of its course, in radians.
    pub turn: f32,
    /// Whether they are there to be looked at: they then stand tall, whatever they are doing.
    pub posing: bool,
    /// The tick and state last shown.
    last: Option<(u32, Rider)>,
    correction: Vec3,
    normal: Vec3,
    attitude: Quat,
    stance: Stance,
    /// Which way the board swings to brake, times how far it has.
    braking: f32,
    /// How far the last landing has still to be absorbed.
    squash: f32,
    /// How far behind their true place a sling has drawn the rider. It trails the pull, which gives them weight.
    drawn: f32,
    load: Load,
    seconds: f32,
}

impl Puppet {
    pub fn absorb(&mut self, impact: f32) {
        self.squash = (impact / 9.0).min(1.0);
    }

    /// Moves to the moment `between` two ticks. Returns whether the rider has jumped to a new place.
    pub fn follow(
        &mut self,
        [before, now]: [&Rider; 2],
        tick: u32,
        between: f32,
        ground: &dyn Ground,
        seconds: f32,
    ) -> bool {
        let jumped = self.note_correction(now, tick);
        let towards = |lag: f32| if jumped { 1.0 } else { catch_up(seconds, lag) };
        let before = if place(before.position).distance(place(now.position)) > 3.0 { now } else { before };
        let mix = |value: fn(&Rider) -> f32| value(before) + (value(now) - value(before)) * between;
        self.seconds = (self.seconds + seconds) % 3600.0;
        self.correction *= 1.0 - towards(CORRECTION_LAG);
        self.squash *= 1.0 - towards(0.22);

        let slung = now.mode() == RiderMode::Gate && ground.start() == StartKind::Sling;
        let (pull, lag) = if slung { (real(now.pull()), 0.2) } else { (0.0, 0.12) };
        self.drawn += (pull * DRAW - self.drawn) * towards(lag);
        let aim = if slung { real(now.aim / SLING_RANGE).atan() } else { 0.0 };
        let back = Quat::from_rotation_y(radians(now.course) + aim) * Vec3::NEG_Z * self.drawn;

        let level =
            place(before.position).lerp(place(now.position), between.into()) + (self.correction + back).as_dvec3();
        let (snow, clearance, reach) =
            (on_snow(ground, level), mix(|rider| real(rider.clearance())), mix(|rider| real(rider.reach)));
        let flying = matches!(now.mode(), RiderMode::Air | RiderMode::Grind);
        self.board =
            if flying { level - DVec3::Y * f64::from(reach) } else { snow + DVec3::Y * f64::from(clearance) }.max(snow);
        let course = radians(before.course) + short_way(radians(now.course - before.course)) * between;
        // A tumble is thrown aside and comes back, and the camera need not go with it.
        let heading =
            if now.mode() == RiderMode::Tumble { radians(ground.track(now.position.level()).forward) } else { course };
        self.subject = Subject {
            place: self.board + DVec3::Y * f64::from(reach),
            velocity: vector(before.velocity).lerp(vector(now.velocity), between),
            course: heading,
        };

        let rise = |step: DVec3| (on_snow(ground, level + step).y - on_snow(ground, level - step).y) as f32;
        let normal = if now.mode() == RiderMode::Carve {
            Vec3::new(-rise(DVec3::X * 0.7), 1.4, -rise(DVec3::Z * 0.7))
        } else {
            vector(now.footing.normal())
        };
        self.normal = self.normal.lerp(normal.normalize(), towards(if flying { 0.3 } else { 0.05 })).normalize();

        let speed = self.subject.velocity.length();
        let side =
            if self.braking.abs() > 0.1 { self.braking.signum() } else { 1.0_f32.copysign(real(now.edge) - 0.01) };
        let braking = now.held.holds(Button::Brake) && matches!(now.mode(), RiderMode::Carve | RiderMode::Hop);
        self.braking += (side * f32::from(braking) - self.braking) * towards(0.11);
        let edge = mix(|rider| real(rider.edge));
        let (turn, flip, roll) = match now.mode() {
            RiderMode::Air => (radians(now.flight.spin), radians(now.flight.flip), 0.0),
            RiderMode::Grind => (radians(now.grind.yaw), 0.0, real(now.grind.lean) * 0.55),
            RiderMode::Tumble => {
                let done =
                    1.0 - (1.0 - ((now.mode_ticks as f32 + between) / TUMBLE_TICKS as f32 * 1.12).min(1.0)).powf(1.7);
                ((done * PI).sin() * 1.1, done * 2.0 * TAU, (done * TAU).sin() * 0.7)
            }
            RiderMode::Gate => (aim, 0.0, 0.0),
            RiderMode::Carve | RiderMode::Hop => {
                let lean = edge * if now.held.holds(Button::Tuck) { 0.6 } else { 0.82 };
                (
                    radians(now.skid) * 1.7 + edge * 0.12 + self.braking * 1.25,
                    0.0,
                    (lean + self.braking * 0.7).clamp(-0.9, 0.9) * smoothstep(speed, 1.0, 17.0),
                )
            }
        };
        let roll = if self.posing { roll * 0.3 } else { roll };
        self.turn = turn;
        let slope = Quat::from_rotation_arc(Vec3::Y, self.normal) * Quat::from_rotation_y(course);
        let stance = Quat::from_rotation_y(if now.is(Flag::Switch) { PI } else { 0.0 });
        let attitude =
            slope * Quat::from_rotation_x(flip) * Quat::from_rotation_y(turn) * Quat::from_rotation_z(-roll) * stance;
        self.attitude = self.attitude.slerp(attitude, towards(0.035)).normalize();
        let stance = if self.posing { Stance::posing() } else { Stance::riding(now, reach, self.squash, self.seconds) };
        self.stance.ease_to(&stance, towards(0.075));
        jumped
    }

    /// Follows what the rider carries: their crates and, for the `winner` of a derby, the megaphone.
    pub fn equip(&mut self, rider: &Rider, winner: bool, seconds: f32) {
        let pushing = !winner && !rider.held.holds(Button::Brake) && rider.mode() != RiderMode::Tumble;
        let load = &mut self.load;
        load.crates += (rider.crates as f32 - load.crates) * catch_up(seconds, 0.07);
        load.thrust += (f32::from(pushing) - load.thrust) * catch_up(seconds, 0.1);
        load.megaphone += (f32::from(winner) - load.megaphone) * catch_up(seconds, 0.25);
        load.switch = rider.is(Flag::Switch);
    }

    pub fn put(&self, frame: &mut Frame, rider: &Rider, look: Look) {
        // A stunned rider blinks.
        self.put_in(frame, rider, look, look.into(), if rider.stun / 5 % 2 == 1 { 0.35 } else { 1.0 });
    }

    /// Pale and see-through, and fainter still where it would hide the rider at `other`.
    pub fn put_ghost(&self, frame: &mut Frame, rider: &Rider, look: Look, other: DVec3) {
        let Outfit { jacket, trousers, trim, deck } = look.into();
        let [jacket, trousers, trim, deck] =
            [jacket, trousers, trim, deck].map(|colour| colour.lerp(SPECTRE, 0.6) * 1.1);
        let apart = smoothstep(self.board.distance(other) as f32, 0.3, 2.5);
        self.put_in(frame, rider, look, Outfit { jacket, trousers, trim, deck }, 0.62 * apart);
    }

    fn put_in(&self, frame: &mut Frame, rider: &Rider, look: Look, outfit: Outfit, opacity: f32) {
        let up = self.attitude * Vec3::Y;
        let board = match rider.mode() {
            RiderMode::Air => (self.normal - up) * PIVOT,
            // Upside down, a tumbling rider is on their head rather than under the snow.
            RiderMode::Tumble => (self.normal - up) * 0.6,
            // A board on its edge rides on that edge.
            _ => self.normal * (0.03 + 0.13 * up.cross(self.normal).length()),
        };
        let pull = if rider.mode() == RiderMode::Gate {
            self.attitude * Vec3::Z * (-0.35 * real(rider.load))
        } else {
            Vec3::ZERO
        };
        let figure = Figure::new(self.board + (board + pull).as_dvec3(), self.attitude, &outfit);
        let figure = figure.racing(look, -self.subject.velocity, self.seconds, opacity).carrying(self.load);
        figure.put_rider(frame, &self.stance);
    }

    /// Compares where the rider is with where the state last shown was heading. The difference is a
    /// rollback's correction, which is then shown gradually.
    fn note_correction(&mut self, now: &Rider, tick: u32) -> bool {
        let Some((last_tick, last)) = self.last.replace((tick, *now)) else { return true };
        let seconds = (i64::from(tick) - i64::from(last_tick)) as f32 / TICK_RATE as f32;
        let expected =
            place(last.position) + ((vector(last.velocity) + vector(now.velocity)) / 2.0 * seconds).as_dvec3();
        let error = (expected - place(now.position)).as_vec3() * Vec3::new(1.0, 0.0, 1.0);
        if error.length() > LONGEST_CORRECTION {
            self.correction = Vec3::ZERO;
            return true;
        }
        // Less than this is only the error of the estimate.
        if error.length() > 0.01 + 4.0 * seconds * seconds + 0.5 * seconds.abs() {
            self.correction += error;
        }
        false
    }
}
