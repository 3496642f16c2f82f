//! What a racer has besides clothes: a crest on the helmet, a scarf, and the winner's megaphone. Lengths are in metres.

use super::Figure;
use super::gadgets::SMALLEST_SHOWN;
use super::skeleton::Skeleton;
use crate::math::{Ramp, SIDES, transform};
use crate::models::{Model, span};
use crate::palette::{GOLD, NIGHT};
use crate::scene::DrawList;
use glam::{Affine3A, Quat, Vec3, vec3};

/// Queues the crest that a look has this number for.
pub(super) fn queue_crest(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton, number: u8) {
    let mut crest = Crest { figure, list, head: skeleton.head_transform() };
    match number {
        0 => crest.pompom(),
        1 => crest.mohawk(),
        2 => crest.bear_ears(),
        3 => crest.unicorn(),
        4 => crest.antennae(),
        5 => crest.hare_ears(),
        6 => crest.horns(),
        _ => crest.cat_ears(),
    }
}

/// Builds a crest in the head's axes, in the jacket's colour.
struct Crest<'a, 'list> {
    figure: &'a Figure,
    list: &'a mut DrawList<'list>,
    head: Affine3A,
}

impl Crest<'_, '_> {
    fn pompom(&mut self) {
        self.ball(vec3(0.0, 0.2, -0.04), 0.06);
    }

    /// Three spikes, which fan out from front to back.
    fn mohawk(&mut self) {
        for z in [-0.1, -0.03, 0.04] {
            self.spike(vec3(0.0, 0.12, z), vec3(0.0, 0.29, z * 2.2 - 0.04), 0.045);
        }
    }

    fn bear_ears(&mut self) {
        for side in SIDES {
            self.ball(vec3(side * 0.115, 0.15, -0.02), 0.055);
        }
    }

    fn unicorn(&mut self) {
        self.spike(vec3(0.0, 0.12, 0.06), vec3(0.0, 0.37, 0.16), 0.045);
    }

    fn antennae(&mut self) {
        for side in SIDES {
            self.stalk(Model::Rod, vec3(side * 0.05, 0.13, 0.0), vec3(side * 0.11, 0.31, 0.0), 0.01, NIGHT);
            self.ball(vec3(side * 0.11, 0.32, 0.0), 0.035);
        }
    }

    fn hare_ears(&mut self) {
        let colour = self.figure.outfit.jacket;
        for side in SIDES {
            self.stalk(Model::Limb, vec3(side * 0.06, 0.15, -0.03), vec3(side * 0.1, 0.35, -0.14), 0.036, colour);
        }
    }

    fn horns(&mut self) {
        for side in SIDES {
            self.spike(vec3(side * 0.12, 0.07, 0.0), vec3(side * 0.27, 0.24, 0.02), 0.048);
        }
    }

    fn cat_ears(&mut self) {
        for side in SIDES {
            self.spike(vec3(side * 0.085, 0.11, 0.0), vec3(side * 0.125, 0.26, 0.0), 0.06);
        }
    }

    fn ball(&mut self, centre: Vec3, radius: f32) {
        self.figure.queue_ball(self.list, self.head.transform_point3(centre), radius, self.figure.outfit.jacket);
    }

    fn spike(&mut self, base: Vec3, tip: Vec3, radius: f32) {
        self.stalk(Model::Cone, base, tip, radius, self.figure.outfit.jacket);
    }

    fn stalk(&mut self, model: Model, base: Vec3, tip: Vec3, radius: f32, colour: Vec3) {
        let placed = span(self.head.transform_point3(base), self.head.transform_point3(tip), radius);
        self.figure.queue_part(self.list, model, placed, colour);
    }
}

/// A collar, and a chain of links that hangs at rest and streams in the wind, with a wave running down it.
pub(super) fn queue_scarf(figure: &Figure, list: &mut DrawList, skeleton: &Skeleton) {
    const COLLAR_OVER_NECK: f32 = 0.08;
    const COLLAR_RADII: Vec3 = vec3(0.135, 0.07, 0.135);
    const LINKS: u8 = 5;
    const LINK_LENGTH: f32 = 0.15;
    const FIRST_RADIUS: f32 = 0.048;
    const TAPER_PER_LINK: f32 = 0.004;
    /// In m/s.
    const BLOWN_BY_WIND: Ramp = Ramp { zero_at: 1.0, one_at: 14.0 };
    // For each unit downwind.
    const DROOP: f32 = 0.25;
    const WAVE_ASIDE: f32 = 0.42;
    const WAVE_DOWN: f32 = 0.2;
    // In radians.
    const WAVE_PER_SECOND: f32 = 21.0;
    const WAVE_PER_LINK: f32 = 1.3;

    let colour = figure.outfit.trim;
    let collar = skeleton.neck() + skeleton.spine() * COLLAR_OVER_NECK;
    figure.queue_part(list, Model::Ball, transform(COLLAR_RADII, Quat::IDENTITY, collar), colour);

    let wind = figure.attitude.inverse() * figure.wind;
    let down = figure.attitude.inverse() * Vec3::NEG_Y;
    let aside = wind.cross(down).normalize_or_zero();
    let blown = BLOWN_BY_WIND.at(wind.length());
    let mean_direction = down.lerp(wind.normalize_or_zero() + down * DROOP, blown);
    let mut knot = collar;
    for link in (0..LINKS).map(f32::from) {
        let (sin, cos) = (figure.seconds * WAVE_PER_SECOND - link * WAVE_PER_LINK).sin_cos();
        let wave = aside * sin * WAVE_ASIDE + down * cos * WAVE_DOWN;
        let next = knot + (mean_direction + wave * blown).normalize_or_zero() * LINK_LENGTH;
        figure.queue_part(list, Model::Limb, span(knot, next, FIRST_RADIUS - TAPER_PER_LINK * link), colour);
        knot = next;
    }
}

/// Queues the megaphone, if the figure has raised it, and moves the front hand to its grip.
pub(super) fn hold_megaphone(figure: &Figure, list: &mut DrawList, skeleton: &mut Skeleton) {
    // In the head's axes.
    const GRIP: Vec3 = vec3(0.0, -0.25, 0.24);
    const MOUTH: Vec3 = vec3(0.0, -0.07, 0.13);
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
    let head = skeleton.head_transform();
    let grip = head.transform_point3(GRIP);
    let mouth = head.transform_point3(MOUTH);
    let bell = head.transform_point3(vec3(0.0, BELL_HEIGHT, MOUTH.z + LENGTH * raised));
    figure.queue_part(list, Model::Megaphone, span(mouth, bell, BELL_RADIUS * raised), GOLD);
    figure.queue_part(list, Model::Rod, span(grip, mouth.lerp(bell, HANDLE_AT), HANDLE_RADIUS), NIGHT);
    let [front_hand, _] = &mut skeleton.hands;
    *front_hand = front_hand.lerp(grip, raised);
}
