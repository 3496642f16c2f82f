//! What riding does to the snow, and what the sky adds: trails, spray and snowfall.

use super::math::{Whim, real, smoothstep};
use super::palette::{DYE, GOLD, GOOD, PAPER, SIGNAL};
use super::rider::Puppet;
use super::scene::Frame;
use glam::{DVec3, Vec2, Vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::{Button, EventKind, MAX_RIDERS, Rider, Surface};
use std::collections::VecDeque;

/// A trail is this many prints, a metre apart.
const TRAIL_PRINTS: usize = 200;
const MAX_PUFFS: usize = 900;
/// Flakes fall in a box of this many metres a side, which wraps round the eye.
const SNOW_BOX: f64 = 26.0;
const FLAKES: f32 = 260.0;

pub(super) struct Effects {
    trails: [VecDeque<Print>; MAX_RIDERS],
    puffs: Vec<Puff>,
    /// The fraction of a puff that each rider is owed.
    owed: [f32; MAX_RIDERS],
    whim: Whim,
    seconds: f64,
}

#[derive(Clone, Copy)]
struct Print {
    place: DVec3,
    /// From the middle of the trail to its edge.
    across: Vec3,
    /// How strongly it shows; none where the board was in the air.
    depth: f32,
}

struct Puff {
    place: DVec3,
    velocity: Vec3,
    radius: f32,
    age: f32,
    life: f32,
    /// A spark keeps this colour, and its size; snow takes the light, and billows.
    spark: Option<Vec3>,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            trails: Default::default(),
            puffs: Vec::new(),
            owed: [0.0; MAX_RIDERS],
            whim: Whim::new(1),
            seconds: 0.0,
        }
    }

    pub fn age(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        self.puffs.retain_mut(|puff| {
            puff.age += seconds;
            puff.velocity = puff.velocity * (-seconds * 2.2).exp() - Vec3::Y * 7.0 * seconds;
            puff.place += (puff.velocity * seconds).as_dvec3();
            puff.age < puff.life
        });
    }

    /// Marks the snow under one rider, and throws it. The trail follows the board as it is shown, so a
    /// rollback never leaves a branch that nobody rode.
    pub fn follow(&mut self, seat: usize, puppet: &Puppet, rider: &Rider, flurry: f32, seconds: f32) {
        let velocity = puppet.subject.velocity;
        let (speed, on_snow) = (
            velocity.length(),
            matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble) && real(rider.clearance()) < 0.1,
        );
        let sideways = if rider.mode() == RiderMode::Tumble { 1.0 } else { puppet.turn.sin().abs() };
        let (depth, loose) = match rider.footing.surface() {
            Surface::Snow => (0.5, 1.0),
            Surface::Powder => (0.8, 2.4),
            Surface::Ice => (0.16, 0.3),
        };
        let normal = super::math::vector(rider.footing.normal());
        let right = normal.cross(velocity).normalize_or_zero();
        let print = Print {
            place: puppet.board,
            across: right * (0.17 + 0.65 * sideways + 0.05 * loose - 0.09 * real(rider.edge).abs()),
            depth: depth * f32::from(on_snow) * (1.0 - 0.45 * sideways),
        };
        let trail = &mut self.trails[seat];
        // The newest print moves with the board until it is a metre from the one before.
        match trail.iter().rev().nth(1).map(|before| before.place.distance(print.place)) {
            Some(..1.0) => *trail.back_mut().expect("it has two prints") = print,
            Some(12.0..) => *trail = [print].into(),
            _ => trail.push_back(print),
        }
        trail.drain(..trail.len().saturating_sub(TRAIL_PRINTS));

        let effort = if rider.mode() == RiderMode::Tumble { 0.3 } else { 1.0 }
            * real(rider.edge).powi(2).max(sideways).max(f32::from(rider.held.holds(Button::Brake)));
        let sparking = rider.is(Flag::Boosting) || rider.mode() == RiderMode::Grind;
        let rate =
            if on_snow { (30.0 + 460.0 * effort) * smoothstep(speed, 2.0, 20.0) * f32::sqrt(loose) } else { 0.0 };
        self.owed[seat] += (rate + 140.0 * f32::from(sparking)) * flurry * seconds.min(0.05);
        let outward = right * -puppet.turn.sin().signum();
        while self.owed[seat] >= 1.0 {
            self.owed[seat] -= 1.0;
            let whim = &mut self.whim;
            let place = puppet.board
                + (whim.scatter(0.14) - velocity * whim.between(0.0, seconds.min(0.05) + 0.02) + normal * 0.1)
                    .as_dvec3();
            let puff = if sparking && whim.chance(140.0 / (140.0 + rate)) {
                let (hot, cool) = if rider.mode() == RiderMode::Grind { (GOLD, SIGNAL) } else { (DYE, PAPER) };
                let colour = hot.lerp(cool, whim.between(0.0, 0.6)) * 1.25;
                Puff {
                    place,
                    velocity: velocity * 0.95 + whim.scatter(2.4) + normal,
                    radius: whim.between(0.015, 0.04),
                    age: 0.0,
                    life: whim.between(0.2, 0.45),
                    spark: Some(colour),
                }
            } else {
                // Spray leaves slower than the rider and the air soon stops it, so it falls behind and never hides the line.
                let thrown = (outward * whim.between(4.0, 15.0) + normal * whim.between(2.0, 8.0))
                    * (0.2 + effort)
                    * (0.75 + 0.25 * loose);
                let radius = if whim.chance(0.6) {
                    0.024
                } else {
                    whim.between(0.09, 0.24) * (0.55 + effort * 1.05) * (0.6 + 0.4 * loose)
                };
                Puff {
                    place,
                    velocity: velocity * 0.95 + thrown + whim.scatter(0.7),
                    radius,
                    age: 0.0,
                    life: whim.between(0.35, 0.7),
                    spark: None,
                }
            };
            self.add(puff);
        }
    }

    /// The burst of snow that goes with an event, if any does.
    pub fn burst(&mut self, kind: EventKind, puppet: &Puppet, flurry: f32) {
        let (count, force) = match kind {
            EventKind::Coin => return self.sparkle(puppet, GOLD),
            EventKind::Crate => return self.sparkle(puppet, GOOD),
            EventKind::Wipeout => (45.0, 7.0),
            EventKind::Landing | EventKind::Stun => (30.0, 4.5),
            EventKind::Glance | EventKind::Brush | EventKind::Launch => (18.0, 3.5),
            EventKind::Jump | EventKind::Bump => (8.0, 2.0),
            _ => return,
        };
        for _ in 0..(count * flurry) as u32 {
            let direction = self.whim.scatter(1.0);
            let velocity =
                puppet.subject.velocity * 0.8 + Vec3::new(direction.x, direction.y.abs() * 0.8, direction.z) * force;
            let (radius, life) = (self.whim.between(0.03, 0.035 * force), self.whim.between(0.4, 0.9));
            self.add(Puff {
                place: puppet.board + (direction * 0.3).as_dvec3(),
                velocity,
                radius,
                age: 0.0,
                life,
                spark: None,
            });
        }
    }

    /// Sparks that keep up with a rider who has picked something up.
    fn sparkle(&mut self, puppet: &Puppet, colour: Vec3) {
        for _ in 0..22 {
            let velocity = puppet.subject.velocity * 1.25 + self.whim.scatter(3.5) + Vec3::Y * 4.5;
            let (radius, life) = (self.whim.between(0.035, 0.08), self.whim.between(0.3, 0.55));
            let spark = Some(colour.lerp(PAPER, self.whim.between(-0.2, 0.3)) * 1.1);
            self.add(Puff { place: puppet.board + DVec3::Y * 0.9, velocity, radius, age: 0.0, life, spark });
        }
    }

    /// `motion` is the eye's velocity, which draws the flakes out into streaks.
    pub fn put(&self, frame: &mut Frame, motion: Vec3) {
        let (camera, daylight) = (frame.camera, frame.daylight);
        for trail in &self.trails {
            for (index, (a, b)) in
                trail.iter().zip(trail.iter().skip(1)).enumerate().filter(|(_, (a, b))| a.depth + b.depth > 0.0)
            {
                let (from, to) = (camera.relative(a.place), camera.relative(b.place));
                if camera.sees(from, 3.0) {
                    let fade = smoothstep((index + TRAIL_PRINTS - trail.len()) as f32, 0.0, 60.0);
                    let edge = |at: Vec3, print: &Print, side: f32| {
                        (at + print.across * side, Vec2::X * side, daylight.shade.extend(print.depth * fade))
                    };
                    frame
                        .soft
                        .mark([edge(from, a, -1.0), edge(from, a, 1.0), edge(to, b, 1.0), edge(to, b, -1.0)], 1.8);
                }
            }
        }

        let snow = daylight.sunlit.lerp(Vec3::ONE, 0.45) * 1.04;
        // White on white would not show, so thrown snow has a shaded underside.
        let lump = |opacity: f32| [snow, daylight.shade.lerp(snow, 0.2)].map(|colour| colour.extend(opacity));
        for puff in &self.puffs {
            let (at, done) = (camera.relative(puff.place), puff.age / puff.life);
            let opacity = (1.0 - done) * smoothstep(at.length(), 2.8, 4.8);
            match puff.spark {
                _ if opacity == 0.0 || !camera.sees(at, 1.0) => {}
                Some(colour) => frame.soft.puff(
                    camera,
                    at,
                    puff.radius,
                    (puff.velocity - motion) * 0.02,
                    [colour.extend(opacity); 2],
                    2.0,
                ),
                None if puff.radius < 0.04 => {
                    frame.soft.puff(camera, at, puff.radius, (puff.velocity - motion) * 0.004, lump(opacity), 2.5)
                }
                None => {
                    // It thickens only once it is clear of the board.
                    let colours = lump(opacity * 0.9 * smoothstep(puff.age, 0.0, 0.07));
                    frame.soft.puff(camera, at, puff.radius * (1.0 + 2.2 * done), Vec3::ZERO, colours, 1.5)
                }
            }
        }

        let (mut whim, centre) = (Whim::new(2), camera.eye + camera.forward.as_dvec3() * SNOW_BOX * 0.45);
        for _ in 0..(FLAKES * frame.quality.flurry()) as u32 {
            let drift = Vec3::new(0.7, -1.1, 0.0) + whim.scatter(0.45);
            let place = whim.scatter(SNOW_BOX as f32 / 2.0).as_dvec3() + drift.as_dvec3() * self.seconds;
            let offset = (place - centre).rem_euclid(DVec3::splat(SNOW_BOX)) - SNOW_BOX / 2.0;
            let at = camera.relative(centre + offset);
            let opacity =
                smoothstep(offset.abs().max_element() as f32, 13.0, 9.0) * smoothstep(at.length(), 1.5, 4.0) * 0.8;
            if opacity > 0.0 && camera.sees(at, 0.3) {
                frame.soft.puff(camera, at, 0.022, motion * 0.007, [snow.extend(opacity); 2], 1.6);
            }
        }
    }

    fn add(&mut self, puff: Puff) {
        if self.puffs.len() < MAX_PUFFS {
            self.puffs.push(puff);
        }
    }
}
