//! Seracs, each one unit in radius and one high, and the icicles that hang from them and from other things.

use super::mesh_builder::{Point, ring, rounded};
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, SNOW};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// One piece of a serac: a stack of beds of ice under a cap of snow.
struct Slab<'a> {
    seed: u64,
    /// From the bottom up, each as the height of its top and its radius. The first reaches well under the snow.
    beds: &'a [[f32; 2]],
    cap_depth: f32,
    placed: Affine3A,
}

const SIDES: usize = 7;

/// A block of glacier that has split into leaning slabs, with the rubble that has fallen from them.
pub(super) fn serac(mesh: &mut MeshBuilder) {
    /// Each slab's foot and size, and the radians by which it leans along `x`.
    const SLABS: [(Vec3, Vec3, f32); 5] = [
        (vec3(-0.05, 0.0, 0.0), vec3(0.55, 1.0, 0.95), 0.06),
        (vec3(0.6, 0.0, 0.1), vec3(0.36, 0.68, 0.8), -0.16),
        (vec3(-0.66, 0.0, -0.15), vec3(0.36, 0.46, 0.75), 0.18),
        (vec3(0.3, 0.0, -0.95), vec3(0.34, 0.17, 0.3), 0.08),
        (vec3(-0.3, 0.0, 1.0), vec3(0.3, 0.13, 0.34), -0.08),
    ];
    const CAP_DEPTH: f32 = 0.085;
    const FULL_SLABS: usize = 3;
    let layered = [[0.34, 1.0], [0.56, 0.95], [0.64, 1.0], [0.95, 0.96]];
    for (seed, (foot, size, lean)) in SLABS.into_iter().enumerate() {
        let is_rubble = seed >= FULL_SLABS;
        if is_rubble && mesh.coarse {
            continue;
        }
        let slab = Slab {
            seed: seed as u64,
            beds: if is_rubble || mesh.coarse { &layered[3..] } else { &layered },
            cap_depth: CAP_DEPTH / size.y,
            placed: Affine3A::from_scale_rotation_translation(size, Quat::from_rotation_z(lean), foot),
        };
        let rim = slab.build(mesh);
        if !is_rubble && !mesh.coarse {
            hang_icicles(mesh, &rim, &mut CosmeticRng::new(seed as u64), Vec2::new(0.03, 0.13));
        }
    }
}

/// Icicles under each stretch between two of the `roots`. `size` is the radius and the length of the largest.
pub(super) fn hang_icicles(mesh: &mut MeshBuilder, roots: &[Vec3], rng: &mut CosmeticRng, size: Vec2) {
    const IN_EACH_STRETCH: usize = 2;
    const SHARE_OF_SIZE: Range<f32> = 0.3..1.0;
    let colour = BLUE_ICE[0].lerp(SNOW, 0.65);
    for &[from, to] in roots.array_windows() {
        for _ in 0..IN_EACH_STRETCH {
            let root = Affine3A::from_translation(from.lerp(to, rng.unit()));
            let size = size * rng.within(SHARE_OF_SIZE);
            mesh.cloth(|mesh| mesh.lathe(root, 3, &[ring(-size.y, 0.0, colour), ring(0.0, size.x, colour)]));
        }
    }
}

/// Old ice at the foot is dense and blue. Higher up it is full of air, and nearly white.
fn glacier_ice(height: f32, random: f32) -> VertexColour {
    const AT_FOOT: Vec3 = vec3(0.24, 0.6, 0.92);
    const AT_TOP: Vec3 = vec3(0.8, 0.94, 1.0);
    const VARIETY: f32 = 0.4;
    AT_FOOT.lerp(AT_TOP, (height + (random - 0.5) * VARIETY).clamp(0.0, 1.0)).into()
}

impl Slab<'_> {
    /// Gives the corners of the rim under its cap.
    fn build(&self, mesh: &mut MeshBuilder) -> Vec<Vec3> {
        const FOOT: f32 = -0.8;
        /// 0 would be round, and 1 square.
        const SQUARENESS: f32 = 0.75;
        /// How far each corner of a bed may stray, as a share of the radius.
        const RAGGEDNESS: f32 = 0.1;
        /// In sides.
        const STRAY: f32 = 0.3;
        /// The beds rise this far for each unit along `x`.
        const DIP: f32 = 0.13;
        /// A bed's top, as a share of its radius.
        const WEATHERED: f32 = 0.92;

        let mut rng = CosmeticRng::new(self.seed);
        let direction = |side: usize| {
            let round = Vec2::from_angle((side as f32 + rng.jitter(STRAY)) / SIDES as f32 * TAU);
            round / round.abs().max_element().powf(SQUARENESS)
        };
        let directions: Vec<Vec2> = (0..SIDES).map(direction).collect();
        let mut bottom = FOOT;
        let mut rim = Vec::new();
        for (number, &[top, radius]) in self.beds.iter().enumerate() {
            let outline: Vec<Vec2> =
                directions.iter().map(|&direction| direction * radius * (1.0 + rng.jitter(RAGGEDNESS))).collect();
            let mut ring = |height: f32, share: f32| -> Vec<Vec3> {
                let corner = |level: &Vec2| {
                    let stray = rng.jitter_vector(RAGGEDNESS) * vec3(0.5, 0.25, 0.5);
                    vec3(level.x * share, height + level.x * DIP, level.y * share) + stray
                };
                outline.iter().map(corner).collect()
            };
            let lower = ring(bottom - RAGGEDNESS / 2.0, 1.0);
            rim = ring(top, WEATHERED);
            self.add_walls(mesh, [&lower, &rim], &mut rng);
            self.add_snow(mesh, &rim, number + 1 == self.beds.len());
            bottom = top;
        }
        rim.into_iter().map(|corner| self.placed.transform_point3(corner)).collect()
    }

    fn add_walls(&self, mesh: &mut MeshBuilder, [lower, upper]: [&[Vec3]; 2], rng: &mut CosmeticRng) {
        let place = |corner: Vec3| self.placed.transform_point3(corner);
        let inside = place(Vec3::Y * lower[0].y.midpoint(upper[0].y));
        for side in 0..SIDES {
            let next = (side + 1) % SIDES;
            let random = rng.unit();
            for corners in [[lower[side], lower[next], upper[next]], [lower[side], upper[next], upper[side]]] {
                mesh.shaded_face(&corners.map(place), &corners.map(|corner| glacier_ice(corner.y, random)), inside);
            }
        }
        if !mesh.coarse {
            let underside: Vec<Vec3> = lower.iter().copied().map(place).collect();
            mesh.face(&underside, inside, glacier_ice(0.0, 0.0));
        }
    }

    /// A thick cap on the top bed. On any other, a drift that shows where the next bed stands back.
    fn add_snow(&self, mesh: &mut MeshBuilder, rim: &[Vec3], is_cap: bool) {
        /// The cap's rings above its rim, as shares of its reach and of its depth.
        const CAP: [[f32; 2]; 4] = [[0.97, 0.05], [1.0, 0.32], [0.86, 0.68], [0.52, 0.92]];
        const COARSE_CAP: [[f32; 2]; 1] = [[0.92, 0.55]];
        const OVERHANG: f32 = 1.16;
        /// In radians for each unit across.
        const SAG_WAVES: f32 = 4.0;
        const DRIFT_DEPTH: f32 = 0.16;

        let middle = rim.iter().sum::<Vec3>() / rim.len() as f32;
        let point = |position: Vec3| Point::new(self.placed.transform_point3(position), SNOW);
        let is_rounded = is_cap && !mesh.coarse;
        let rim = if is_rounded { rounded(rim) } else { rim.to_vec() };
        // It sags by turns all round, so that its edge is never a straight line.
        let sag = |corner: Vec3| {
            if is_rounded { (corner.x * SAG_WAVES + corner.z).sin().abs() * self.cap_depth } else { 0.0 }
        };
        let ring = |reach: f32, rise: f32| -> Vec<Point> {
            let height = |corner: Vec3| rise - sag(corner) * (1.0 - rise / self.cap_depth);
            rim.iter().map(|&corner| point(middle.lerp(corner, reach) + Vec3::Y * height(corner))).collect()
        };
        let mut rings = vec![ring(1.0, 0.0)];
        if is_cap {
            let profile: &[[f32; 2]] = if mesh.coarse { &COARSE_CAP } else { &CAP };
            rings.extend(profile.iter().map(|[reach, depth]| ring(reach * OVERHANG, depth * self.cap_depth)));
        }
        let depth = if is_cap { self.cap_depth } else { DRIFT_DEPTH };
        mesh.dome(&rings, point(middle + Vec3::Y * depth), self.placed.transform_point3(middle - Vec3::Y * depth));
    }
}
