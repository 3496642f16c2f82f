//! How a rider holds their body, in the board's own axes: the nose is `+z`, and the toes point to `+x`.

use crate::math::real;
use glam::Vec3;
use powderline_sim::rider::{Flag, Grab, RiderMode};
use powderline_sim::{Button, Rider};

/// A pose that can be blended with any other.
#[derive(Clone, Debug, Default)]
pub struct Stance {
    pub hips: Vec3,
    /// The way that the spine points.
    pub spine: Vec3,
    /// How far the shoulders are turned from the toes towards the nose, in radians.
    pub twist: f32,
    /// The same for the head.
    pub gaze: f32,
    /// The front hand and the back hand.
    pub hands: [Vec3; 2],
}

const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

const fn pose(hips: Vec3, spine: Vec3, twist: f32, hands: [Vec3; 2]) -> Stance {
    Stance { hips, spine, twist, gaze: 1.25, hands }
}

const CRUISE: Stance = pose(v(-0.1, 0.8, 0.0), v(0.26, 1.0, 0.1), 0.5, [v(-0.16, 0.92, 0.58), v(0.44, 0.86, -0.36)]);
const TUCK: Stance = pose(v(-0.2, 0.58, -0.06), v(0.7, 0.62, 0.55), 0.75, [v(-0.24, 0.76, -0.02), v(0.26, 0.6, -0.42)]);
const TOE_TURN: Stance = pose(v(-0.06, 0.64, 0.0), v(0.1, 1.0, 0.22), 0.25, [v(-0.05, 1.05, 0.66), v(0.6, 0.62, -0.2)]);
const HEEL_TURN: Stance = pose(v(-0.24, 0.6, 0.0), v(0.72, 1.0, 0.2), 0.8, [v(-0.42, 0.7, 0.5), v(0.68, 0.98, 0.02)]);
const LOADED: Stance = pose(v(-0.22, 0.5, -0.05), v(0.65, 0.8, 0.1), 0.15, [v(0.3, 0.5, 0.3), v(-0.05, 0.62, -0.56)]);
const AIRBORNE: Stance = pose(v(-0.13, 0.64, 0.0), v(0.3, 1.0, 0.05), 0.4, [v(-0.2, 1.15, 0.66), v(0.3, 1.2, -0.64)]);
const BALANCED: Stance = pose(v(-0.12, 0.68, 0.0), v(0.28, 1.0, 0.0), 1.0, [v(-0.55, 1.15, 0.4), v(0.66, 1.15, -0.3)]);
const GATE: Stance = pose(v(-0.1, 0.72, 0.0), v(0.3, 0.9, 0.45), 1.1, [v(-0.4, 0.9, 0.55), v(0.5, 0.9, 0.45)]);
const STANDING: Stance = pose(v(-0.04, 0.9, 0.0), v(0.06, 1.0, 0.0), 0.1, [v(0.04, 0.86, 0.31), v(0.04, 0.86, -0.31)]);

impl Stance {
    /// What a racer's body is doing. `reach` is how far their legs are pushed down, and `squash` how
    /// much of a landing they are absorbing.
    pub fn riding(rider: &Rider, reach: f32, squash: f32, seconds: f32) -> Self {
        let mut stance = CRUISE;
        let toeward = real(rider.edge) * if rider.is(Flag::Switch) { -1.0 } else { 1.0 };
        match rider.mode() {
            RiderMode::Gate => {
                stance = GATE;
                stance.hips += v(-0.05, -0.18, -0.12) * real(rider.load);
                stance.hands = stance.hands.map(|hand| hand + Vec3::Z * 0.25 * real(rider.load));
            }
            RiderMode::Carve | RiderMode::Hop => {
                let braking = rider.held.holds(Button::Brake);
                stance.ease_to(if toeward > 0.0 { &TOE_TURN } else { &HEEL_TURN }, toeward.abs());
                stance.ease_to(
                    &TUCK,
                    if rider.held.holds(Button::Tuck) && !braking { 1.0 - 0.35 * toeward.abs() } else { 0.0 },
                );
                stance.ease_to(&BALANCED, if braking { 0.7 } else { 0.0 });
                stance.ease_to(&STANDING, (1.0 - real(rider.speed()) / 2.5).max(0.0));
                stance.ease_to(&LOADED, real(rider.load).max(squash));
                // The hips ride level while the board drops into a trough.
                stance.hips.y += reach * 0.8 - 0.04;
                stance.hands[1].y += (seconds * 2.3).sin() * 0.03;
            }
            RiderMode::Air => {
                stance = rider.flight.grab().filter(|_| rider.held.holds(Button::Grab)).map_or(AIRBORNE, Self::grabbing)
            }
            RiderMode::Grind => {
                stance = BALANCED;
                stance.ease_to(&LOADED, real(rider.load) * 0.6);
                stance.hands[0].y += real(rider.grind.lean) * 0.4;
                stance.hands[1].y -= real(rider.grind.lean) * 0.4;
            }
            RiderMode::Tumble => {
                stance = AIRBORNE;
                let flail = |phase: f32| v((seconds * 17.0 + phase).sin(), (seconds * 13.0 + phase).cos(), 0.0) * 0.45;
                stance.hands = [stance.hands[0] + flail(0.0), stance.hands[1] + flail(2.0)];
                stance.hips.y += (seconds * 11.0).sin() * 0.15;
            }
        }
        if rider.is(Flag::Switch) { stance.mirrored() } else { stance }
    }

    /// Upright and open, so that all that they wear can be seen.
    pub fn posing() -> Self {
        Self { hips: v(-0.07, 0.86, 0.0), spine: v(0.1, 1.0, 0.05), gaze: 0.8, ..CRUISE }
    }

    /// Somebody who has stopped to look at the view, and now and then waves.
    pub fn waiting(seconds: f32) -> Self {
        let mut stance = Self { gaze: (seconds * 0.4).sin() * 0.9, ..STANDING };
        let waving = ((seconds * 0.5).sin() * 4.0 - 2.5).clamp(0.0, 1.0);
        stance.hands[0] = stance.hands[0].lerp(v(0.05, 1.9, 0.45 + (seconds * 8.0).sin() * 0.15), waving);
        stance
    }

    pub fn ease_to(&mut self, other: &Self, share: f32) {
        self.hips = self.hips.lerp(other.hips, share);
        self.spine = self.spine.lerp(other.spine, share);
        self.twist += (other.twist - self.twist) * share;
        self.gaze += (other.gaze - self.gaze) * share;
        self.hands = [0, 1].map(|hand| self.hands[hand].lerp(other.hands[hand], share));
    }

    fn grabbing(grab: Grab) -> Self {
        let (low, free) = (v(-0.2, 0.36, 0.0), [v(-0.3, 1.1, 0.6), v(-0.1, 1.15, -0.65)]);
        match grab {
            Grab::Indy => pose(low, v(1.0, 0.5, -0.15), 0.0, [free[0], v(0.17, 0.05, -0.05)]),
            Grab::Weddle => pose(low, v(1.0, 0.5, 0.2), -0.1, [v(0.17, 0.05, 0.05), free[1]]),
            Grab::Melon => pose(v(0.0, 0.34, -0.08), v(0.1, 0.6, 0.8), 0.7, [v(-0.17, 0.06, 0.12), v(0.45, 1.1, -0.3)]),
            Grab::Nose => pose(v(-0.1, 0.42, 0.12), v(0.35, 0.45, 1.0), 0.4, [v(0.0, 0.1, 0.76), free[1]]),
            Grab::Tail => pose(v(-0.1, 0.42, -0.12), v(0.35, 0.5, -1.0), 0.0, [free[0], v(0.0, 0.1, -0.76)]),
        }
    }

    /// The same pose, leading with the tail.
    fn mirrored(self) -> Self {
        let mirror = |point: Vec3| point * v(1.0, 1.0, -1.0);
        Self {
            hips: mirror(self.hips),
            spine: mirror(self.spine),
            twist: -self.twist,
            gaze: -self.gaze,
            hands: [mirror(self.hands[1]), mirror(self.hands[0])],
        }
    }
}
