//! Builds a jointed person from parts, with the shadow that they cast.

use super::gadgets::{self, Load, Mounts};
use super::{Stance, pattern};
use crate::math::smoothstep;
use crate::models::{Model, between};
use crate::palette::{DARK_STEEL, GOLD, NIGHT, Outfit, STEEL};
use crate::scene::Frame;
use glam::{Affine3A, DVec3, Mat3, Quat, Vec3};
use powderline_sim::{Look, LookPart};
use std::f32::consts::{FRAC_PI_2, PI};

/// Each bone of a leg, and of an arm, in metres.
const BONES: (f32, f32) = (0.39, 0.29);
const SPINE: f32 = 0.46;

/// A person, standing somewhere.
pub struct Figure {
    place: DVec3,
    attitude: Quat,
    outfit: Outfit,
    /// A racer's crest and patterns, so that racers differ by more than colour.
    look: Option<Look>,
    wind: Vec3,
    seconds: f32,
    opacity: f32,
    load: Load,
}

/// A body in the figure's own axes.
struct Body {
    hips: Vec3,
    /// Its `y` is the spine and its `z` the way that the chest faces.
    chest: Mat3,
    head: Quat,
    /// Left and right: the sole, and the way that the toes point.
    feet: [(Vec3, f32); 2],
    hands: [Vec3; 2],
}

/// Where the middle joint of a two-bone limb lies, bending towards `hint`, and where its end can reach.
fn bend(root: Vec3, target: Vec3, bone: f32, hint: Vec3) -> (Vec3, Vec3) {
    let span = (target - root).clamp_length_max(bone * 1.99);
    let out = hint.reject_from(span).normalize_or_zero() * (bone * bone - span.length_squared() / 4.0).sqrt();
    (root + span / 2.0 + out, root + span)
}

fn facing(spine: Vec3, yaw: f32) -> Mat3 {
    let up = spine.normalize();
    Mat3::from_quat(Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(yaw))
}

impl Figure {
    pub fn new(place: DVec3, attitude: Quat, outfit: &Outfit) -> Self {
        Self {
            place,
            attitude,
            outfit: *outfit,
            look: None,
            wind: Vec3::ZERO,
            seconds: 0.0,
            opacity: 1.0,
            load: Load::default(),
        }
    }

    /// With a racer's crest and patterns, and a scarf that streams in `wind`.
    pub fn racing(self, look: Look, wind: Vec3, seconds: f32, opacity: f32) -> Self {
        Self { look: Some(look), wind, seconds, opacity, ..self }
    }

    pub fn carrying(self, load: Load) -> Self {
        Self { load, ..self }
    }

    pub fn put_rider(&self, frame: &mut Frame, stance: &Stance) {
        self.part(frame, Model::Board, Affine3A::IDENTITY, self.outfit.deck);
        let prints = self.look.filter(|_| self.is_near(frame)).map(|look| pattern::board(look.get(LookPart::Graphic)));
        prints.into_iter().flatten().for_each(|(model, local)| self.part(frame, model, local, self.outfit.trim));
        self.shadow(frame, Vec3::Z * -0.7, Vec3::Z * 0.7, 0.17);
        let head = Quat::from_rotation_arc(Vec3::Y, (stance.spine.normalize() + Vec3::Y * 2.0).normalize())
            * Quat::from_rotation_y(FRAC_PI_2 - stance.gaze);
        let feet = [(Vec3::new(-0.02, 0.03, 0.27), FRAC_PI_2 - 0.3), (Vec3::new(-0.02, 0.03, -0.27), FRAC_PI_2 + 0.15)];
        self.put_body(
            frame,
            &Body {
                hips: stance.hips,
                chest: facing(stance.spine, FRAC_PI_2 - stance.twist),
                head,
                feet,
                hands: stance.hands,
            },
        );
    }

    /// Somebody with a pack and poles, at some `phase` of their stride unless they are resting.
    pub fn put_hiker(&self, frame: &mut Frame, phase: Option<f32>) {
        // The slope under their feet, in their own axes.
        let rise = -0.42 * (self.attitude * Vec3::Z).z;
        let swing = |side: f32| phase.map_or((0.0, 0.0), |phase| (phase + side.max(0.0) * PI).sin_cos());
        let feet = [-1.0, 1.0].map(|side| {
            (
                Vec3::new(
                    side * 0.12,
                    swing(side).0 * 0.28 * rise + swing(side).1.max(0.0) * 0.12,
                    swing(side).0 * 0.28,
                ),
                0.0,
            )
        });
        let hands = [-1.0, 1.0].map(|side| Vec3::new(side * 0.3, 1.05, 0.28 - swing(side).0 * 0.18));
        let body = Body {
            hips: Vec3::Y * 0.88,
            chest: facing(Vec3::new(0.0, 1.0, 0.12 + rise.max(0.0) * 0.5), 0.0),
            head: Quat::IDENTITY,
            feet,
            hands,
        };
        self.put_body(frame, &body);
        let pack = Affine3A::from_mat3_translation(
            body.chest * Mat3::from_diagonal(Vec3::new(0.2, 0.32, 0.16)),
            body.hips + body.chest * Vec3::new(0.0, 0.32, -0.25),
        );
        self.part(frame, Model::Ball, pack, self.outfit.trim);
        hands.into_iter().for_each(|hand| {
            self.part(frame, Model::Rod, between(hand, hand + Vec3::new(0.0, -1.25, 0.1), 0.015), STEEL)
        });
    }

    fn put_body(&self, frame: &mut Frame, body: &Body) {
        let Outfit { jacket, trousers, trim, .. } = self.outfit;
        let near = self.is_near(frame);
        let sleeves =
            if self.look.is_some_and(|look| look.get(LookPart::Pattern) == pattern::RAGLAN) { trim } else { jacket };
        let (across, spine, front) = (body.chest.x_axis, body.chest.y_axis, body.chest.z_axis);
        let (neck, crown) =
            (body.hips + spine * SPINE, body.hips + spine * (SPINE + 0.12) + body.head * Vec3::Y * 0.11);
        self.part(frame, Model::Torso, Affine3A::from_mat3_translation(body.chest, body.hips), jacket);
        self.part(
            frame,
            Model::Head,
            Affine3A::from_scale_rotation_translation(Vec3::splat(1.12), body.head, crown),
            trim,
        );
        let seat = Affine3A::from_mat3_translation(body.chest, body.hips - spine * 0.04)
            * Affine3A::from_scale(Vec3::new(0.19, 0.14, 0.145));
        self.part(frame, Model::Ball, seat, trousers);
        self.shadow(frame, body.hips, neck, 0.24);
        self.shadow(frame, crown, crown, 0.17);

        let (head, mut hands) = (Affine3A::from_rotation_translation(body.head, crown), body.hands);
        if self.load.crates > 0.05 {
            let parts = gadgets::parts(self.load, &Mounts { hips: body.hips, neck, head }, self.seconds);
            parts.into_iter().for_each(|(model, local, colour)| self.part(frame, model, local, colour));
        }
        if self.load.megaphone > 0.05 {
            let [grip, mouth, bell] = [(-0.25, 0.24), (-0.07, 0.13), (0.2, 0.13 + 0.75 * self.load.megaphone)]
                .map(|(up, out)| head.transform_point3(Vec3::new(0.0, up, out)));
            hands[0] = hands[0].lerp(grip, self.load.megaphone);
            self.part(frame, Model::Megaphone, between(mouth, bell, 0.27 * self.load.megaphone), GOLD);
            self.part(frame, Model::Rod, between(grip, mouth.lerp(bell, 0.2), 0.028), NIGHT);
        }

        for (side, ((sole, toes), hand)) in [-1.0, 1.0].into_iter().zip(body.feet.into_iter().zip(hands)) {
            let turn = Quat::from_rotation_y(toes);
            let hip = body.hips + (across * side * 0.1 + (sole - body.hips) * Vec3::new(0.1, 0.0, 0.1));
            let (knee, ankle) = bend(hip, sole + Vec3::Y * 0.19, BONES.0, turn * Vec3::Z);
            let shoulder = neck + across * side * 0.19 - spine * 0.02;
            let (elbow, wrist) = bend(shoulder, hand, BONES.1, across * side * 0.6 - front - Vec3::Y * 0.5);
            for (a, b, radius, cloth) in [
                (hip, knee, 0.118, trousers),
                (knee, ankle, 0.102, trousers),
                (shoulder, elbow, 0.08, sleeves),
                (elbow, wrist, 0.068, sleeves),
            ] {
                self.part(frame, Model::Limb, between(a, b, radius), cloth);
                self.shadow(frame, a, b, radius);
            }
            if near {
                self.part(frame, Model::Boot, Affine3A::from_rotation_translation(turn, sole), trim);
                self.ball(frame, wrist + (wrist - elbow) * 0.2, 0.066, DARK_STEEL);
            }
        }
        if let Some(look) = self.look.filter(|_| near) {
            for (model, local) in pattern::jacket(look.get(LookPart::Pattern)) {
                self.part(frame, model, Affine3A::from_mat3_translation(body.chest, body.hips) * local, trim);
            }
            self.put_crest(frame, look.get(LookPart::Crest), head);
            self.put_scarf(frame, neck + spine * 0.08);
        }
    }

    /// Further off, the small parts would each be a pixel or two.
    fn is_near(&self, frame: &Frame) -> bool {
        frame.camera.relative(self.place).length() < frame.quality.pine_detail().0 * 0.6
    }

    fn put_crest(&self, frame: &mut Frame, crest: u8, head: Affine3A) {
        let at = |x: f32, y: f32, z: f32| head.transform_point3(Vec3::new(x, y, z));
        let (colour, sides) = (self.outfit.jacket, [-1.0, 1.0]);
        let spike = |frame: &mut Frame, a, b, radius| self.part(frame, Model::Cone, between(a, b, radius), colour);
        match crest {
            0 => self.ball(frame, at(0.0, 0.2, -0.04), 0.06, colour),
            1 => [-0.1, -0.03, 0.04]
                .into_iter()
                .for_each(|z| spike(frame, at(0.0, 0.12, z), at(0.0, 0.29, z * 2.2 - 0.04), 0.045)),
            2 => sides.into_iter().for_each(|side| self.ball(frame, at(side * 0.115, 0.15, -0.02), 0.055, colour)),
            3 => spike(frame, at(0.0, 0.12, 0.06), at(0.0, 0.37, 0.16), 0.045),
            4 => sides.into_iter().for_each(|side| {
                self.part(
                    frame,
                    Model::Rod,
                    between(at(side * 0.05, 0.13, 0.0), at(side * 0.11, 0.31, 0.0), 0.01),
                    NIGHT,
                );
                self.ball(frame, at(side * 0.11, 0.32, 0.0), 0.035, colour);
            }),
            5 => sides.into_iter().for_each(|side| {
                self.part(
                    frame,
                    Model::Limb,
                    between(at(side * 0.06, 0.15, -0.03), at(side * 0.1, 0.35, -0.14), 0.036),
                    colour,
                )
            }),
            6 => sides
                .into_iter()
                .for_each(|side| spike(frame, at(side * 0.12, 0.07, 0.0), at(side * 0.27, 0.24, 0.02), 0.048)),
            _ => sides
                .into_iter()
                .for_each(|side| spike(frame, at(side * 0.085, 0.11, 0.0), at(side * 0.125, 0.26, 0.0), 0.06)),
        }
    }

    fn put_scarf(&self, frame: &mut Frame, neck: Vec3) {
        let (wind, down) = (self.attitude.inverse() * self.wind, self.attitude.inverse() * Vec3::NEG_Y);
        let blown = smoothstep(wind.length(), 1.0, 14.0);
        let (stream, aside) = (wind.normalize_or_zero(), wind.cross(down).normalize_or_zero());
        self.part(
            frame,
            Model::Ball,
            Affine3A::from_scale_rotation_translation(Vec3::new(0.135, 0.07, 0.135), Quat::IDENTITY, neck),
            self.outfit.trim,
        );
        let mut knot = neck;
        for link in 0..5 {
            let wave = (self.seconds * 21.0 - link as f32 * 1.3).sin_cos();
            let next = knot
                + (down.lerp(stream + down * 0.25, blown) + (aside * wave.0 * 0.42 + down * wave.1 * 0.2) * blown)
                    .normalize_or_zero()
                    * 0.15;
            self.part(frame, Model::Limb, between(knot, next, 0.048 - 0.004 * link as f32), self.outfit.trim);
            knot = next;
        }
    }

    fn ball(&self, frame: &mut Frame, centre: Vec3, radius: f32, colour: Vec3) {
        self.part(
            frame,
            Model::Ball,
            Affine3A::from_scale_rotation_translation(Vec3::splat(radius), Quat::IDENTITY, centre),
            colour,
        );
    }

    fn part(&self, frame: &mut Frame, model: Model, local: Affine3A, colour: Vec3) {
        let origin = frame.camera.relative(self.place);
        // A rival between the eye and our rider dissolves, as a tree does.
        let opacity = self.opacity.min(smoothstep(origin.length(), 2.6, 4.2));
        frame.solids.put_fading(
            model,
            Affine3A::from_rotation_translation(self.attitude, origin) * local,
            colour,
            opacity,
        );
    }

    /// The shadow of a bone. Shadows blend towards the colour of shade, so overlapping ones do not darken.
    fn shadow(&self, frame: &mut Frame, a: Vec3, b: Vec3, radius: f32) {
        let strength = smoothstep(frame.camera.relative(self.place).length(), 110.0, 70.0) * 0.9 * self.opacity;
        if strength == 0.0 {
            return;
        }
        let [a, b] = [a, b].map(|point| frame.shadow_of(self.place + (self.attitude * point).as_dvec3()));
        let level = frame.level;
        let along = (b - a).try_normalize().unwrap_or(frame.daylight.sun.reject_from(level).normalize());
        frame.soft.blot(
            (a + b) / 2.0,
            (b - a) * 0.62 + along * radius * 2.1,
            along.cross(level) * radius * 1.55,
            frame.daylight.shade.extend(strength),
            2.6,
        );
    }
}
