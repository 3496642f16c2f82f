//! What the crowd's crates bolt onto a rider, one gadget for each, and the winner's megaphone. Lengths are in
//! metres.

use super::Figure;
use super::skeleton::Skeleton;
use crate::math::{SIDES, Smoothing, transform};
use crate::models::{Model, span};
use crate::palette::{DARK_STEEL, DYE, FLAME, GOLD, GOOD, NIGHT, SIGNAL, STEEL};
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3, vec3};
use powderline_sim::rider::{Flag, RiderMode};
use powderline_sim::tuning::MAX_CRATES;
use powderline_sim::{Button, Rider};
use std::f32::consts::{FRAC_PI_2, PI};

/// Anything that grows into place is left out until it is more than this share of its size.
const SMALLEST_SHOWN: f32 = 0.05;

/// In the order in which crates give them.
const GADGETS: [Gadget; MAX_CRATES as usize] = [
    Gadget { mount: Mount::Board, build: tail_rocket },
    Gadget { mount: Mount::Shoulders, build: wings },
    Gadget { mount: Mount::Board, build: outriggers },
    Gadget { mount: Mount::Helmet, build: rotor },
    Gadget { mount: Mount::Back, build: jet_pack },
    Gadget { mount: Mount::Board, build: plough },
    Gadget { mount: Mount::Shoulders, build: ducted_fans },
    Gadget { mount: Mount::Shoulders, build: wing_rockets },
];

/// What a rider carries, smoothed.
#[derive(Clone, Copy, Default)]
pub(super) struct Equipment {
    /// How many crates. The newest gadget grows into place, so this has a fraction.
    crates: f32,
    /// How hard the rockets burn, from 0 to 1.
    thrust: f32,
    /// Whether the tail leads.
    switch: bool,
    /// How far the winner's megaphone has been raised, from 0 to 1.
    megaphone: f32,
}

struct Gadget {
    mount: Mount,
    build: fn(&mut GadgetBuilder),
}

#[derive(Clone, Copy)]
enum Mount {
    Board,
    Back,
    Shoulders,
    Helmet,
}

/// Queues the parts of one gadget, given in its own axes: from its mount, with `z` the way of travel.
struct GadgetBuilder<'a, 'list> {
    figure: &'a Figure,
    list: &'a mut DrawList<'list>,
    to_figure: Affine3A,
}

/// A rocket that points the way of travel.
struct Rocket {
    nozzle: Vec3,
    length: f32,
    radius: f32,
    colour: Vec3,
}

impl Equipment {
    pub fn follow(&mut self, rider: &Rider, celebrating: bool, seconds: f32) {
        // In seconds.
        const CRATE_LAG: f32 = 0.07;
        const THRUST_LAG: f32 = 0.1;
        const MEGAPHONE_LAG: f32 = 0.25;

        let smoothing = Smoothing { seconds, snap: false };
        let burning = !celebrating && !rider.held.holds(Button::Brake) && rider.mode() != RiderMode::Tumble;
        smoothing.approach(&mut self.crates, rider.crates as f32, CRATE_LAG);
        smoothing.approach(&mut self.thrust, f32::from(burning), THRUST_LAG);
        smoothing.approach(&mut self.megaphone, f32::from(celebrating), MEGAPHONE_LAG);
        self.switch = rider.is(Flag::Switch);
    }
}

pub(super) fn queue(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton) {
    let travel = Quat::from_rotation_y(if figure.equipment.switch { PI } else { 0.0 });
    for (index, gadget) in GADGETS.iter().enumerate() {
        let grown = (figure.equipment.crates - index as f32).min(1.0);
        if grown > SMALLEST_SHOWN {
            let to_figure = transform(Vec3::splat(grown), travel, gadget.mount.position(skeleton, travel));
            (gadget.build)(&mut GadgetBuilder { figure, list, to_figure });
        }
    }
}

/// Queues the megaphone, if the figure has raised it, and moves the front hand to its grip.
pub(super) fn hold_megaphone(figure: &Figure, list: &mut DrawList, skeleton: &mut Skeleton) {
    // In the head's axes.
    const GRIP: Vec3 = vec3(0.0, -0.27, 0.3);
    const MOUTH: Vec3 = vec3(0.0, -0.11, 0.15);
    const BELL_HEIGHT: f32 = 0.2;
    const LENGTH: f32 = 0.75;
    const BELL_RADIUS: f32 = 0.27;
    const HANDLE_RADIUS: f32 = 0.028;
    /// As a share of the way from the mouth to the bell.
    const HANDLE_AT: f32 = 0.2;

    let raised = figure.equipment.megaphone;
    if raised <= SMALLEST_SHOWN {
        return;
    }
    let head = skeleton.head.transform();
    let grip = head.transform_point3(GRIP);
    let mouth = head.transform_point3(MOUTH);
    let bell = head.transform_point3(vec3(0.0, BELL_HEIGHT, MOUTH.z + LENGTH * raised));
    figure.queue_part(list, Model::Megaphone, span(mouth, bell, BELL_RADIUS * raised), GOLD);
    figure.queue_part(list, Model::Rod, span(grip, mouth.lerp(bell, HANDLE_AT), HANDLE_RADIUS), NIGHT);
    let [front_hand, _] = &mut skeleton.hands;
    *front_hand = front_hand.lerp(grip, raised);
}

impl Mount {
    /// In the figure's axes. `travel` turns `z` to the way of travel.
    fn position(self, skeleton: &Skeleton, travel: Quat) -> Vec3 {
        match self {
            Self::Board => Vec3::ZERO,
            Self::Back => skeleton.pelvis.position + vec3(-0.26, 0.16, 0.0),
            Self::Shoulders => skeleton.neck() + vec3(-0.08, -0.08, 0.0) - travel * Vec3::Z * 0.2,
            Self::Helmet => skeleton.head.moved(Vec3::Y * 0.2).position,
        }
    }
}

fn tail_rocket(gadget: &mut GadgetBuilder) {
    gadget.rocket(Rocket { nozzle: vec3(0.0, 0.2, -1.05), length: 0.7, radius: 0.13, colour: SIGNAL });
}

/// A pack, and from it two swept wings that end in fins.
fn wings(gadget: &mut GadgetBuilder) {
    const DIHEDRAL: f32 = 0.16;
    const SWEEP: f32 = 0.35;
    const PACK_RADII: Vec3 = vec3(0.17, 0.15, 0.16);
    const WING_RADII: Vec3 = vec3(0.66, 0.06, 0.3);
    const FIN_RADII: Vec3 = vec3(0.035, 0.2, 0.17);
    const FIN_ROOT: Vec3 = vec3(1.24, 0.1, -0.04);
    /// Nose up, so that a camera behind sees their shape and not their edge.
    const PITCH: f32 = -0.35;

    gadget.part(Model::Ball, transform(PACK_RADII, Quat::IDENTITY, Vec3::ZERO), DARK_STEEL);
    for side in SIDES {
        let turn = Quat::from_rotation_z(side * DIHEDRAL) * Quat::from_rotation_y(side * SWEEP);
        let pitched = turn * Quat::from_rotation_x(PITCH);
        gadget.part(Model::Ball, transform(WING_RADII, pitched, turn * Vec3::X * side * WING_RADII.x), GOLD);
        gadget.part(Model::Ball, transform(FIN_RADII, turn, turn * FIN_ROOT.with_x(side * FIN_ROOT.x)), SIGNAL);
    }
}

/// A bar across the board, with a rocket at each end.
fn outriggers(gadget: &mut GadgetBuilder) {
    gadget.part(Model::Rod, span(vec3(-0.5, 0.2, 0.0), vec3(0.5, 0.2, 0.0), 0.03), DARK_STEEL);
    for side in SIDES {
        gadget.rocket(Rocket { nozzle: vec3(side * 0.52, 0.24, -0.45), length: 0.85, radius: 0.1, colour: DYE });
    }
}

/// A mast with two crossed blades.
fn rotor(gadget: &mut GadgetBuilder) {
    const RADIANS_PER_SECOND: f32 = 19.0;
    const BLADE_HEIGHT: f32 = 0.32;
    const BLADE_SIZE: Vec3 = vec3(0.85, 0.015, 0.09);
    /// The second blade lies just over the first.
    const RISE_PER_RADIAN: f32 = 0.01;
    gadget.part(Model::Rod, span(Vec3::ZERO, Vec3::Y * 0.34, 0.022), DARK_STEEL);
    for (angle, colour) in [(0.0, GOLD), (FRAC_PI_2, SIGNAL)] {
        let turn = Quat::from_rotation_y(gadget.figure.seconds * RADIANS_PER_SECOND + angle);
        gadget.block(Vec3::Y * (BLADE_HEIGHT + angle * RISE_PER_RADIAN), BLADE_SIZE, turn, colour);
    }
}

fn jet_pack(gadget: &mut GadgetBuilder) {
    for height in [-0.1, 0.1] {
        gadget.rocket(Rocket { nozzle: vec3(-0.05, height, -0.45), length: 0.7, radius: 0.105, colour: GOLD });
    }
}

/// A nose cone, with a fin to each side.
fn plough(gadget: &mut GadgetBuilder) {
    const FIN_DIHEDRAL: f32 = 0.55;
    const FIN_SWEEP: f32 = 0.5;
    const FIN_SIZE: Vec3 = vec3(0.7, 0.03, 0.26);
    gadget.part(Model::Cone, span(vec3(0.0, 0.22, 0.62), vec3(0.0, 0.16, 1.5), 0.22), STEEL);
    for side in SIDES {
        let turn = Quat::from_rotation_z(side * FIN_DIHEDRAL) * Quat::from_rotation_y(side * FIN_SWEEP);
        gadget.block(vec3(side * 0.42, 0.42, 0.7), FIN_SIZE, turn, GOOD);
    }
}

/// They turn opposite ways.
fn ducted_fans(gadget: &mut GadgetBuilder) {
    const RADIANS_PER_SECOND: f32 = 23.0;
    const HALF_DUCT: Vec3 = vec3(0.0, 0.0, 0.12);
    const DUCT_RADIUS: f32 = 0.27;
    const BLADE_SIZE: Vec3 = vec3(0.45, 0.08, 0.02);
    for side in SIDES {
        let hub = vec3(side * 0.66, 0.36, -0.2);
        gadget.part(Model::Duct, span(hub - HALF_DUCT, hub + HALF_DUCT, DUCT_RADIUS), GOOD);
        for angle in [0.0, FRAC_PI_2] {
            let turn = Quat::from_rotation_z(gadget.figure.seconds * RADIANS_PER_SECOND * side + angle);
            gadget.block(hub, BLADE_SIZE, turn, DARK_STEEL);
        }
    }
}

fn wing_rockets(gadget: &mut GadgetBuilder) {
    for side in SIDES {
        gadget.rocket(Rocket { nozzle: vec3(side * 1.28, 0.14, -0.9), length: 1.3, radius: 0.16, colour: SIGNAL });
    }
}

impl GadgetBuilder<'_, '_> {
    fn rocket(&mut self, Rocket { nozzle, length, radius, colour }: Rocket) {
        const FLICKER: f32 = 0.22;
        const FLICKER_RADIANS_PER_SECOND: f32 = 53.0;
        // In radii of the rocket.
        const CORE_LENGTH: f32 = 6.0;
        const CORE_RADIUS: f32 = 0.62;
        const SHEATH_RADIUS: f32 = 0.85;
        /// As a share of the core's, which stands out through its tip.
        const SHEATH_LENGTH: f32 = 0.6;
        const CORE_BRIGHTNESS: f32 = 1.25;

        self.part(Model::Rocket, span(nozzle, nozzle + Vec3::Z * length, radius), colour);
        let thrust = self.figure.equipment.thrust;
        if thrust <= SMALLEST_SHOWN {
            return;
        }
        // Its position puts each rocket out of step with the others.
        let phase = self.figure.seconds * FLICKER_RADIANS_PER_SECOND + nozzle.x * 9.0 + nozzle.y * 31.0;
        let core = Vec3::Z * (radius * CORE_LENGTH * thrust * (1.0 + FLICKER * phase.sin()));
        let [sheath_colour, core_colour] = FLAME;
        self.part(Model::Flame, span(nozzle, nozzle - core * SHEATH_LENGTH, radius * SHEATH_RADIUS), sheath_colour);
        self.part(Model::Flame, span(nozzle, nozzle - core, radius * CORE_RADIUS), core_colour * CORE_BRIGHTNESS);
    }

    fn block(&mut self, centre: Vec3, size: Vec3, turn: Quat, colour: Vec3) {
        self.part(Model::Block, transform(size, turn, centre), colour);
    }

    fn part(&mut self, model: Model, placed: Affine3A, colour: Vec3) {
        self.figure.queue_part(self.list, model, self.to_figure * placed, colour);
    }
}
