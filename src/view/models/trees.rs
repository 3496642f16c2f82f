//! Trees. Each is one unit in radius, and its canopy is one unit high, with the trunk reaching below.
//!
//! A living tree has two models with the same boughs: a full one, whose snow has a shape of its own, and a simple one,
//! whose snow the shader lays.

use super::mesh_builder::{Point, polar, ring, rounded, span};
use super::{MeshBuilder, Model, VertexColour};
use crate::math::{CosmeticRng, GOLDEN_ANGLE_TURNS, SIDES, real, transform};
use crate::palette::{BARK, NEEDLES, SNOW};
use glam::{Affine3A, Quat, Vec3};
use powderline_sim::Obstacle;
use std::f32::consts::TAU;
use std::ops::Range;

/// A kind of tree, at one age.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tree {
    /// Slender, with many hanging boughs.
    Spruce,
    /// Young, broad and heavily laden.
    Fir,
    /// It has lost its lower boughs, and those that are left are ragged.
    OldPine,
    /// Dead, and bare.
    Snag,
}

/// How a kind of tree grows.
struct Habit {
    seed: u64,
    /// The boughs in each tier, from the bottom.
    tiers: &'static [usize],
    /// The height of the lowest tier's hem.
    lowest: f32,
    /// The radius of that tier, and the power by which those above it narrow. Under 1 gives a fuller crown.
    radius: f32,
    taper: f32,
    /// How far a bough hangs, in tiers.
    droop: f32,
    /// By what share a bough may fall short of its tier's radius.
    raggedness: f32,
    /// The share of a bough's length that its snow reaches.
    load: Range<f32>,
}

/// One ring of boughs.
struct Tier {
    /// Where they meet the trunk.
    apex: Vec3,
    boughs: Vec<Bough>,
}

struct Bough {
    tip: Vec3,
    /// Level, from its spine to its edge where it is widest.
    half_width: Vec3,
    needles: Vec3,
    load: f32,
}

/// In shares of a bough's length and of its half-width.
struct FrondCorner {
    along: f32,
    aside: f32,
    /// From 0 for the darkest needles to 1 for those at the tips.
    lightness: f32,
}

impl Tree {
    /// Turns the needles of an impostor into dead wood.
    pub const SNAG_TINT: Vec3 = Vec3::new(4.0, 1.1, 1.1);

    /// One at random, of which the share `dead` are snags.
    pub fn random(rng: &mut CosmeticRng, dead: f32) -> Self {
        const LIVING: [Tree; 7] = {
            use Tree::{Fir, OldPine, Spruce};
            [Spruce, Spruce, Spruce, Fir, Fir, Fir, OldPine]
        };
        if rng.chance(dead) { Self::Snag } else { LIVING[(rng.unit() * LIVING.len() as f32) as usize % LIVING.len()] }
    }

    #[inline(always)]
    pub fn model(self, is_near: bool) -> Model {
        let [full, simple] = match self {
            Self::Spruce => [Model::Spruce, Model::SimpleSpruce],
            Self::Fir => [Model::Fir, Model::SimpleFir],
            Self::OldPine => [Model::OldPine, Model::SimpleOldPine],
            Self::Snag => [Model::Snag; 2],
        };
        if is_near { full } else { simple }
    }

    /// The share of its radius that it fills, for its shadow and for its impostor.
    #[inline(always)]
    pub fn fullness(self) -> f32 {
        match self {
            Self::Fir => 1.0,
            Self::Spruce | Self::OldPine => 0.85,
            Self::Snag => 0.2,
        }
    }

    fn habit(self) -> Habit {
        let spruce = Habit {
            seed: 1,
            tiers: &[6, 6, 6, 6, 5, 5, 4, 4],
            lowest: 0.0,
            radius: 0.92,
            taper: 0.95,
            droop: 1.9,
            raggedness: 0.2,
            load: 0.62..0.88,
        };
        match self {
            Self::Spruce | Self::Snag => spruce,
            Self::Fir => {
                Habit { seed: 2, tiers: &[7, 7, 6, 6, 5, 4], radius: 1.1, droop: 1.6, load: 0.74..0.92, ..spruce }
            }
            Self::OldPine => Habit {
                seed: 5,
                tiers: &[4, 5, 5, 5, 5, 4],
                lowest: 0.2,
                taper: 0.62,
                droop: 1.35,
                raggedness: 0.42,
                ..spruce
            },
        }
    }

    /// From the top down. Drawn so, each hides the top of the next, which then need not be shaded.
    fn tiers(self) -> Vec<Tier> {
        /// In boughs.
        const STRAY: f32 = 0.2;
        /// In tiers.
        const TIP_JITTER: f32 = 0.2;
        /// Neighbouring boughs overlap by a little.
        const WIDTH: f32 = 0.42;
        /// Snow throws light up into the boughs.
        const BRIGHTNESS: f32 = 1.25;
        const LIGHTER_AT_TOP: f32 = 0.6;
        const LIGHTNESS_VARIETY: Range<f32> = 0.0..0.5;

        let habit = self.habit();
        let [_, middling, light] = NEEDLES.map(|colour| colour * BRIGHTNESS);
        let mut rng = CosmeticRng::new(habit.seed);
        let spacing = (1.0 - habit.lowest) / (habit.tiers.len() as f32 - 1.0 + habit.droop * 0.8);
        let tier = |(number, &count): (usize, &usize)| {
            let share = number as f32 / habit.tiers.len() as f32;
            let hem = habit.lowest + number as f32 * spacing;
            let radius = habit.radius * (1.0 - share).powf(habit.taper);
            let twist = rng.unit();
            let bough = |bough: usize| {
                let turns = twist + (bough as f32 + rng.jitter(STRAY)) / count as f32;
                let reach = radius * (1.0 - rng.unit() * habit.raggedness);
                Bough {
                    tip: polar(turns, reach, hem + rng.jitter(TIP_JITTER) * spacing),
                    half_width: polar(turns + 0.25, reach * TAU / count as f32 * WIDTH, 0.0),
                    needles: middling.lerp(light, (share * LIGHTER_AT_TOP + rng.within(LIGHTNESS_VARIETY)).min(1.0)),
                    load: rng.within(habit.load.clone()),
                }
            };
            Tier { apex: Vec3::Y * (hem + habit.droop * spacing).min(1.0), boughs: (0..count).map(bough).collect() }
        };
        let mut tiers: Vec<Tier> = habit.tiers.iter().enumerate().map(tier).collect();
        tiers.reverse();
        tiers
    }
}

/// Stands a tree's model on its `foot`, at a size in metres.
#[inline(always)]
pub(crate) fn pine_transform(foot: Vec3, radius: f32, height: f32, rotation: Quat) -> Affine3A {
    let canopy_base = real(Obstacle::CANOPY_BASE);
    transform(Vec3::new(radius, height - canopy_base, radius), rotation, foot + Vec3::Y * canopy_base)
}

/// The slight lean that one tree has.
pub(crate) fn random_lean(rng: &mut CosmeticRng) -> Quat {
    const RADIANS: f32 = 0.035;
    Quat::from_scaled_axis(rng.jitter_vector(RADIANS))
}

/// The tint that tells one tree from the next.
pub(crate) fn random_tint(rng: &mut CosmeticRng) -> Vec3 {
    const RED: Range<f32> = 0.8..1.25;
    const BLUE: Range<f32> = 0.85..1.1;
    const BRIGHTNESS: Range<f32> = 0.82..1.12;
    Vec3::new(rng.within(RED), 1.0, rng.within(BLUE)) * rng.within(BRIGHTNESS)
}

/// Each bough is a frond with a pillow of snow on it.
pub(super) fn full(mesh: &mut MeshBuilder, tree: Tree) {
    for Tier { apex, boughs } in tree.tiers() {
        for bough in boughs {
            bough.add_pillow(mesh, apex);
            bough.add_frond(mesh, apex);
        }
    }
    let profile = [ring(-0.5, 0.17, BARK), ring(-0.15, 0.11, BARK), ring(0.5, 0.055, BARK), ring(0.95, 0.0, BARK)];
    mesh.lathe(Affine3A::IDENTITY, 9, &profile);
}

/// Each tier is a star-shaped cone.
pub(super) fn simple(mesh: &mut MeshBuilder, tree: Tree) {
    /// Two boughs part this share of the way to their tips.
    const NOTCH: f32 = 0.78;
    let [dark, _, _] = NEEDLES;
    for Tier { apex, boughs } in tree.tiers() {
        let mut hem = Vec::new();
        for (bough, next) in boughs.iter().zip(boughs.iter().cycle().skip(1)) {
            let between = bough.tip.midpoint(next.tip);
            let notch = (between * NOTCH).with_y(apex.y + (between.y - apex.y) * NOTCH);
            hem.push(Point::new(bough.tip, VertexColour::tinted(bough.needles).under_snow(1.0 - 1.0 / bough.load)));
            hem.push(Point::new(notch, VertexColour::tinted(dark).under_snow(1.0 - NOTCH / bough.load)));
        }
        let first = mesh.vertices.len();
        let apex = Point::new(apex, VertexColour::tinted(dark).under_snow(1.0));
        mesh.dome(&[hem], apex, Vec3::NEG_Y);
        for notch in mesh.vertices[first..].iter_mut().skip(1).step_by(2) {
            notch.mark_as_notch();
        }
    }
    let top = ring(tree.habit().lowest + 0.2, 0.075, BARK);
    mesh.lathe(Affine3A::IDENTITY, 3, &[ring(-0.5, 0.16, BARK), top]);
}

/// A grey trunk with a broken top, and the stubs and whips of its boughs, each with a line of snow.
pub(super) fn snag(mesh: &mut MeshBuilder) {
    const SEED: u64 = 3;
    const BRANCHES: u32 = 22;
    const REACH: Range<f32> = 0.45..1.0;
    const SAG: Range<f32> = -0.07..0.02;
    const TIP_RISE: f32 = 0.05;
    const GIRTH: f32 = 0.028;
    const BLEACHING: f32 = 0.22;

    let wood = BARK.lerp(SNOW, BLEACHING);
    let profile = [ring(-0.5, 0.17, wood), ring(-0.12, 0.11, wood), ring(0.86, 0.035, wood), ring(0.94, 0.0, wood)];
    mesh.lathe(Affine3A::IDENTITY, 7, &profile);
    let mut rng = CosmeticRng::new(SEED);
    for branch in 0..BRANCHES {
        let share = branch as f32 / BRANCHES as f32;
        let turns = branch as f32 * GOLDEN_ANGLE_TURNS;
        let root = Vec3::Y * (0.05 + share * 0.8);
        let reach = rng.within(REACH) * (1.0 - share * 0.7);
        let elbow = root + polar(turns, reach * 0.6, rng.within(SAG) * reach);
        let tip = elbow + polar(turns + rng.jitter(0.1), reach * 0.45, TIP_RISE * reach);
        if mesh.coarse {
            limb(mesh, [root, elbow.midpoint(tip)], [GIRTH * 1.6, 0.0], wood);
            continue;
        }
        limb(mesh, [root, elbow], [GIRTH, GIRTH * 0.6], wood);
        limb(mesh, [elbow, tip], [GIRTH * 0.6, 0.0], wood);
        let twig = elbow + polar(turns + rng.jitter(0.25), reach * 0.25, -TIP_RISE * reach);
        limb(mesh, [root.lerp(elbow, 0.7), twig], [GIRTH * 0.5, 0.0], wood);
        limb(mesh, [root, elbow].map(|end| end + Vec3::Y * GIRTH / 3.0), [GIRTH, GIRTH * 0.4], SNOW);
    }
}

/// Once round a frond from the trunk: a fan of pointed sprigs, with a notch between each two.
fn frond_outline(sprigs_each_side: u8) -> Vec<FrondCorner> {
    /// The fan's middle and its length, as shares of the bough's, and the radians that it opens to each side.
    const MIDDLE: f32 = 0.6;
    const LENGTH: f32 = 0.52;
    const OPENING: f32 = 1.5;
    /// How far out the notches are, as a share of the sprigs' reach, and their lightness.
    const NOTCH: f32 = 0.68;
    const NOTCH_LIGHTNESS: f32 = 0.25;
    /// Every other sprig is this much shorter.
    const SHORTER: f32 = 0.1;

    let steps = 2 * i32::from(sprigs_each_side) - 2;
    let corner = |step: i32| {
        let (aside, along) = (step as f32 / steps as f32 * OPENING).sin_cos();
        let is_notch = step % 2 != 0;
        let reach = if is_notch { NOTCH } else { 1.0 - SHORTER * (step / 2 % 2).abs() as f32 };
        let lightness = if is_notch { NOTCH_LIGHTNESS } else { 1.0 };
        FrondCorner { along: MIDDLE + along * LENGTH * reach, aside: aside * reach, lightness }
    };
    [FrondCorner { along: 0.0, aside: 0.0, lightness: 0.0 }].into_iter().chain((-steps..=steps).map(corner)).collect()
}

/// A tapering stick. It is flattened here, since a tree's model is stretched to about three times its width.
fn limb(mesh: &mut MeshBuilder, ends: [Vec3; 2], radii: [f32; 2], colour: Vec3) {
    const STRETCH: Vec3 = Vec3::new(1.0, 3.0, 1.0);
    let axes = Affine3A::from_scale(STRETCH.recip()) * span(ends[0] * STRETCH, ends[1] * STRETCH, 1.0);
    mesh.lathe(axes, 3, &[ring(0.0, radii[0], colour), ring(1.0, radii[1], colour)]);
}

impl Bough {
    /// The point that is a share `along` it from the `apex`, and a share of its half-width `aside`. It hangs steeply
    /// from the trunk and levels out, and its edges curl down.
    fn point(&self, apex: Vec3, along: f32, aside: f32) -> Vec3 {
        const LEVELLING: f32 = 0.25;
        const CURL: f32 = 0.13;
        let fallen = along + LEVELLING * along * (1.0 - along) + CURL * aside * aside;
        (self.tip * along + self.half_width * aside).with_y(apex.y + (self.tip.y - apex.y) * fallen)
    }

    fn add_frond(&self, mesh: &mut MeshBuilder, apex: Vec3) {
        const HUB: f32 = 0.5;
        /// The sprigs down each edge, on top and underneath, at the fine level of detail and at the coarse one.
        const SPRIGS: [[u8; 2]; 2] = [[7, 5], [3, 2]];
        const TIP_LIGHTNESS: f32 = 1.3;

        let [dark, _, _] = NEEDLES;
        let hub = self.point(apex, HUB, 0.0);
        // The top is seen from outside the tree, and the underside from beneath it.
        for side in SIDES {
            let is_top = side > 0.0;
            let tips = if is_top { self.needles * TIP_LIGHTNESS } else { self.needles };
            let sprigs = SPRIGS[usize::from(mesh.coarse)][usize::from(!is_top)];
            let corner = |FrondCorner { along, aside, lightness }| {
                Point::new(self.point(apex, along, aside), VertexColour::tinted(dark.lerp(tips, lightness)))
            };
            let rim = frond_outline(sprigs).into_iter().map(corner).collect();
            mesh.dome(&[rim], Point::new(hub, VertexColour::tinted(dark)), hub - Vec3::Y * side * 10.0);
        }
    }

    fn add_pillow(&self, mesh: &mut MeshBuilder, apex: Vec3) {
        /// Its outline, as shares of its length and of the bough's half-width. It has three lobes.
        const RIM: [[f32; 2]; 10] = [
            [0.05, 0.0],
            [0.55, 0.66],
            [0.78, 0.82],
            [0.88, 0.56],
            [0.98, 0.28],
            [1.03, -0.04],
            [0.93, -0.36],
            [0.84, -0.7],
            [0.7, -0.8],
            [0.5, -0.6],
        ];
        const EDGE_COLOUR: Vec3 = Vec3::new(0.86, 0.91, 0.98);
        /// Its rim lies this share of its thickness over the needles.
        const CLEARANCE: f32 = 0.15;
        const CREST: f32 = 0.68;
        /// For each unit of the bough's reach, and for the least of boughs.
        const THICKNESS: f32 = 0.044;
        const LEAST_THICKNESS: f32 = 0.012;
        /// The shoulder is drawn in by this share of the way to the crest, and is this share as thick.
        const SHOULDER: [f32; 2] = [0.14, 0.7];

        let thickness = Vec3::Y * (LEAST_THICKNESS + THICKNESS * self.tip.with_y(0.0).length());
        let on_bough = |[along, aside]: [f32; 2]| self.point(apex, along * self.load, aside * self.load);
        let crest = on_bough([CREST, 0.0]);
        let mut rim = RIM.map(on_bough).to_vec();
        if !mesh.coarse {
            rim = rounded(&rim);
        }
        // Its edge is bluer, which shows its thickness even in shade.
        let mut rings = vec![rim.iter().map(|&point| Point::new(point + thickness * CLEARANCE, EDGE_COLOUR)).collect()];
        if !mesh.coarse {
            let [drawn_in, raised] = SHOULDER;
            rings.push(
                rim.iter().map(|point| Point::new(point.lerp(crest, drawn_in) + thickness * raised, SNOW)).collect(),
            );
        }
        mesh.dome(&rings, Point::new(crest + thickness, SNOW), crest - thickness * 4.0);
    }
}
