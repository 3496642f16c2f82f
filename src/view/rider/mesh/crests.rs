//! The crests that a helmet can have, each in a paint of its own. They are placed round the middle of the head.

use super::tube::{Section, Tube, ellipsoid, oval, pointing, round};
use super::{Bone, DetailLevel, FigureMesh, Skin};
use crate::math::{Ramp, SIDES};
use crate::rider::Paint;
use glam::{Vec3, vec3};
use powderline_sim::LookPart;

/// In the order in which looks number them.
const CRESTS: [fn(&mut Crest); LookPart::Crest.choices() as usize] =
    [pompom, mohawk, bear_ears, unicorn, antennae, hare_ears, horns, cat_ears, shark_fin, antlers, halo, crown];

struct Crest<'a> {
    mesh: &'a mut FigureMesh,
    paint: Paint,
}

/// Whether a part bends in the wind.
#[derive(Clone, Copy, PartialEq)]
enum Stiffness {
    Rigid,
    Floppy,
}

pub(super) fn build(mesh: &mut FigureMesh) {
    if mesh.level == DetailLevel::Distant {
        return;
    }
    for (number, build) in (0..).zip(CRESTS) {
        build(&mut Crest { mesh, paint: Paint::Crest(number) });
    }
}

fn pompom(crest: &mut Crest) {
    let sections = ellipsoid(Vec3::splat(0.068)).map(|section| section.loose(0.7));
    crest.grow(vec3(0.0, 0.235, -0.05), Vec3::Y, &sections, Stiffness::Floppy);
}

/// Spikes, which fan out from front to back.
fn mohawk(crest: &mut Crest) {
    const SPIKE: [Section; 3] = [oval(0.0, 0.03, 0.055), oval(0.08, 0.02, 0.04), round(0.16, 0.0)];
    for lean in [0.45_f32, -0.05, -0.55, -1.05] {
        let direction = vec3(0.0, lean.cos(), lean.sin());
        crest.grow(vec3(0.0, 0.022, -0.012) + direction * 0.155, direction, &SPIKE, Stiffness::Rigid);
    }
}

fn bear_ears(crest: &mut Crest) {
    let ear = ellipsoid(vec3(0.062, 0.062, 0.032));
    crest.grow_pair(vec3(0.13, 0.165, -0.02), vec3(0.7, 1.0, 0.0), &ear, Stiffness::Rigid);
}

fn unicorn(crest: &mut Crest) {
    const HORN: [Section; 5] = [
        round(0.0, 0.05),
        round(0.07, 0.04).shaded(0.8),
        round(0.13, 0.03),
        round(0.19, 0.018).shaded(0.8),
        round(0.28, 0.0),
    ];
    crest.grow(vec3(0.0, 0.15, 0.06), vec3(0.0, 1.0, 0.45), &HORN, Stiffness::Rigid);
}

fn antennae(crest: &mut Crest) {
    const STALK_AND_BALL: [Section; 7] = [
        round(0.0, 0.011).shaded(0.2),
        round(0.09, 0.01).shaded(0.2),
        round(0.17, 0.01).shaded(0.3),
        round(0.185, 0.032),
        round(0.21, 0.04),
        round(0.238, 0.028),
        round(0.25, 0.0),
    ];
    crest.grow_pair(vec3(0.055, 0.16, 0.0), vec3(0.35, 1.0, 0.0), &STALK_AND_BALL, Stiffness::Floppy);
}

fn hare_ears(crest: &mut Crest) {
    const EAR: [Section; 5] = [
        oval(0.0, 0.024, 0.02),
        oval(0.08, 0.04, 0.022),
        oval(0.16, 0.048, 0.022).shifted(0.0, -0.01),
        oval(0.24, 0.035, 0.018).shifted(0.0, -0.035),
        round(0.29, 0.0).shifted(0.0, -0.06),
    ];
    crest.grow_pair(vec3(0.06, 0.16, -0.03), vec3(0.25, 1.0, -0.2), &EAR, Stiffness::Floppy);
}

fn horns(crest: &mut Crest) {
    for side in SIDES {
        // They leave the helmet sideways, and curl up.
        let curl = |section: Section, rise: f32| section.shifted(-side * rise, 0.0);
        let horn = [
            round(0.0, 0.052),
            curl(round(0.07, 0.046), 0.008),
            curl(round(0.125, 0.038), 0.04),
            curl(round(0.165, 0.024), 0.095),
            curl(round(0.185, 0.0), 0.17),
        ];
        crest.grow(vec3(side * 0.125, 0.085, -0.01), vec3(side, 0.45, 0.0), &horn, Stiffness::Rigid);
    }
}

fn cat_ears(crest: &mut Crest) {
    const EAR: [Section; 3] = [oval(0.0, 0.07, 0.04), oval(0.07, 0.05, 0.026), round(0.15, 0.0)];
    crest.grow_pair(vec3(0.085, 0.135, 0.0), vec3(0.4, 1.0, 0.0), &EAR, Stiffness::Rigid);
}

fn shark_fin(crest: &mut Crest) {
    const FIN: [Section; 4] = [
        oval(0.0, 0.028, 0.13),
        oval(0.09, 0.022, 0.09).shifted(0.0, -0.025),
        oval(0.17, 0.013, 0.05).shifted(0.0, -0.07),
        round(0.24, 0.0).shifted(0.0, -0.15),
    ];
    crest.grow(vec3(0.0, 0.14, -0.01), Vec3::Y, &FIN, Stiffness::Rigid);
}

fn antlers(crest: &mut Crest) {
    const BEAM: [Section; 3] = [round(0.0, 0.026), round(0.2, 0.02), round(0.33, 0.0)];
    const TINE: [Section; 2] = [round(0.0, 0.022), round(0.16, 0.0)];
    let root = vec3(0.08, 0.14, -0.02);
    let direction = vec3(0.75, 0.66, 0.0);
    crest.grow_pair(root, direction, &BEAM, Stiffness::Rigid);
    for (along, lean) in [(0.09, -0.25), (0.19, 0.0)] {
        crest.grow_pair(root + direction * along, vec3(lean, 1.0, 0.1), &TINE, Stiffness::Rigid);
    }
}

/// A ring, which is a tube whose outline comes back to where it began.
fn halo(crest: &mut Crest) {
    const RING: [Section; 4] = [round(0.0, 0.125), round(0.018, 0.165), round(0.036, 0.125), round(0.0, 0.125)];
    crest.grow_round(vec3(0.0, 0.27, -0.03), vec3(0.0, 1.0, -0.25), &RING, Stiffness::Floppy, 10);
}

fn crown(crest: &mut Crest) {
    const BAND: [Section; 2] = [round(0.0, 0.125).shaded(0.8), round(0.08, 0.135)];
    const POINT: [Section; 2] = [round(0.0, 0.05), round(0.14, 0.0)];
    crest.grow_round(vec3(0.0, 0.12, -0.012), Vec3::Y, &BAND, Stiffness::Rigid, 10);
    for outward in [vec3(0.5, 0.0, 0.87), Vec3::X, vec3(0.5, 0.0, -0.87)] {
        crest.grow_pair(vec3(0.0, 0.18, -0.012) + outward * 0.095, Vec3::Y + outward * 0.4, &POINT, Stiffness::Rigid);
    }
}

impl Crest<'_> {
    /// Grows a part on the right, and its like on the left.
    fn grow_pair(&mut self, root: Vec3, direction: Vec3, sections: &[Section], stiffness: Stiffness) {
        for side in SIDES {
            let mirror = vec3(side, 1.0, 1.0);
            self.grow(root * mirror, direction * mirror, sections, stiffness);
        }
    }

    fn grow(&mut self, root: Vec3, direction: Vec3, sections: &[Section], stiffness: Stiffness) {
        const SIDES_OF_PART: u32 = 6;
        self.grow_round(root, direction, sections, stiffness, SIDES_OF_PART);
    }

    fn grow_round(&mut self, root: Vec3, direction: Vec3, sections: &[Section], stiffness: Stiffness, sides: u32) {
        /// By the height over the middle of the head.
        const SWAYING: Ramp = Ramp { zero_at: 0.15, one_at: 0.38 };

        let axes = pointing(root, direction, Vec3::Z);
        let skin = |point: Vec3| match stiffness {
            Stiffness::Rigid => Skin::rigid(Bone::Head),
            Stiffness::Floppy => Skin::between(Bone::Head, Bone::Crest, SWAYING.at(axes.transform_point3(point).y)),
        };
        Tube { axes, skin: Some(&skin), ..Tube::new(Bone::Head, self.paint, sides, sections) }.build(self.mesh);
    }
}
