//! What the derby's crates bolt onto a rider, one thing for each.

use crate::models::{Model, between};
use crate::palette::{DARK_STEEL, DYE, FLAME, GOLD, GOOD, SIGNAL, STEEL};
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::tuning::MAX_CRATES;
use std::f32::consts::{FRAC_PI_2, PI};

/// What a rider carries.
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// How many crates. The newest grows into place, so it has a fraction.
    pub crates: f32,
    /// How hard they are pushing, from 0 to 1.
    pub thrust: f32,
    /// Whether the tail leads.
    pub switch: bool,
    /// How far the winner's megaphone has been raised, from 0 to 1.
    pub megaphone: f32,
}

/// Where things are bolted on, in the figure's axes.
pub(super) struct Mounts {
    pub hips: Vec3,
    pub neck: Vec3,
    pub head: Affine3A,
}

/// Gathers the parts of one gadget after another.
struct Rig {
    parts: Vec<(Model, Affine3A, Vec3)>,
    /// From the gadget's own axes, in which the way of travel is `+z`.
    mount: Affine3A,
    thrust: f32,
    seconds: f32,
}

type Build = fn(&mut Rig);

const SIDES: [f32; 2] = [-1.0, 1.0];

/// Each part's model, its place in the figure's axes, and its colour.
pub(super) fn parts(load: Load, mounts: &Mounts, seconds: f32) -> Vec<(Model, Affine3A, Vec3)> {
    let travel = Quat::from_rotation_y(if load.switch { PI } else { 0.0 });
    let (shoulders, back) = (
        mounts.neck + Vec3::new(-0.08, -0.08, 0.0) - travel * Vec3::Z * 0.2,
        mounts.hips + Vec3::new(-0.24, 0.16, 0.0),
    );
    let crown = mounts.head.transform_point3(Vec3::Y * 0.15);
    let gadgets: [(Vec3, Build); MAX_CRATES as usize] = [
        (Vec3::ZERO, Rig::tail_rocket),
        (shoulders, Rig::wings),
        (Vec3::ZERO, Rig::outriggers),
        (crown, Rig::rotor),
        (back, Rig::jet_pack),
        (Vec3::ZERO, Rig::plough),
        (shoulders, Rig::fans),
        (shoulders, Rig::wing_rockets),
    ];
    let mut rig = Rig { parts: Vec::new(), mount: Affine3A::IDENTITY, thrust: load.thrust, seconds };
    for (index, (at, build)) in gadgets.into_iter().enumerate() {
        let grown = (load.crates - index as f32).min(1.0);
        if grown > 0.05 {
            rig.mount = Affine3A::from_scale_rotation_translation(Vec3::splat(grown), travel, at);
            build(&mut rig);
        }
    }
    rig.parts
}

impl Rig {
    fn tail_rocket(&mut self) {
        self.rocket(Vec3::new(0.0, 0.2, -1.05), 0.7, 0.13, SIGNAL);
    }

    fn wings(&mut self) {
        for side in SIDES {
            let turn = Quat::from_rotation_z(side * 0.12) * Quat::from_rotation_y(side * 0.25);
            for (out, span, chord, colour) in [(0.48, 0.96, 0.42, GOLD), (1.1, 0.28, 0.36, SIGNAL)] {
                self.block(turn * Vec3::X * side * out, Vec3::new(span, 0.045, chord), turn, colour);
            }
        }
    }

    fn outriggers(&mut self) {
        self.add(Model::Rod, between(Vec3::new(-0.5, 0.2, 0.0), Vec3::new(0.5, 0.2, 0.0), 0.03), DARK_STEEL);
        SIDES.into_iter().for_each(|side| self.rocket(Vec3::new(side * 0.52, 0.24, -0.45), 0.85, 0.1, DYE));
    }

    fn rotor(&mut self) {
        self.add(Model::Rod, between(Vec3::ZERO, Vec3::Y * 0.34, 0.022), DARK_STEEL);
        for (blade, colour) in [(0.0, GOLD), (FRAC_PI_2, SIGNAL)] {
            let turn = Quat::from_rotation_y(self.seconds * 19.0 + blade);
            self.block(Vec3::Y * (0.32 + blade * 0.01), Vec3::new(0.85, 0.015, 0.09), turn, colour);
        }
    }

    fn jet_pack(&mut self) {
        [0.0, 0.2].into_iter().for_each(|up| self.rocket(Vec3::new(-0.05, up - 0.1, -0.45), 0.7, 0.105, GOLD));
    }

    /// A nose cone, with a fin to each side.
    fn plough(&mut self) {
        self.add(Model::Cone, between(Vec3::new(0.0, 0.22, 0.62), Vec3::new(0.0, 0.16, 1.5), 0.22), STEEL);
        for side in SIDES {
            let turn = Quat::from_rotation_z(side * 0.55) * Quat::from_rotation_y(side * 0.5);
            self.block(Vec3::new(side * 0.42, 0.42, 0.7), Vec3::new(0.7, 0.03, 0.26), turn, GOOD);
        }
    }

    fn fans(&mut self) {
        for side in SIDES {
            let hub = Vec3::new(side * 0.66, 0.36, -0.2);
            self.add(Model::Duct, between(hub - Vec3::Z * 0.12, hub + Vec3::Z * 0.12, 0.27), GOOD);
            for blade in [0.0, FRAC_PI_2] {
                let turn = Quat::from_rotation_z(self.seconds * 23.0 * side + blade);
                self.block(hub, Vec3::new(0.45, 0.08, 0.02), turn, DARK_STEEL);
            }
        }
    }

    fn wing_rockets(&mut self) {
        SIDES.into_iter().for_each(|side| self.rocket(Vec3::new(side * 1.28, 0.14, -0.9), 1.3, 0.16, SIGNAL));
    }

    fn rocket(&mut self, nozzle: Vec3, length: f32, radius: f32, colour: Vec3) {
        self.add(Model::Rocket, between(nozzle, nozzle + Vec3::Z * length, radius), colour);
        let flicker = 1.0 + 0.22 * (self.seconds * 53.0 + nozzle.x * 9.0 + nozzle.y * 31.0).sin();
        let flame = radius * 6.0 * self.thrust * flicker;
        if self.thrust > 0.05 {
            // The hot core stands out through the tip of the flame round it.
            self.add(Model::Flame, between(nozzle, nozzle - Vec3::Z * flame * 0.6, radius * 0.85), FLAME[0]);
            self.add(Model::Flame, between(nozzle, nozzle - Vec3::Z * flame, radius * 0.62), FLAME[1] * 1.25);
        }
    }

    fn block(&mut self, at: Vec3, size: Vec3, turn: Quat, colour: Vec3) {
        self.add(Model::Block, Affine3A::from_scale_rotation_translation(size, turn, at), colour);
    }

    fn add(&mut self, model: Model, shape: Affine3A, colour: Vec3) {
        self.parts.push((model, self.mount * shape, colour));
    }
}
