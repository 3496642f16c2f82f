//! Things that are built of beds under a cap of snow: boulders and seracs. Each is one unit in radius and one high.

use super::mesh_builder::{Point, ring};
use super::{MeshBuilder, VertexColour};
use crate::math::CosmeticRng;
use crate::palette::{BLUE_ICE, ROCK, SNOW};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// A stack of beds.
struct Crag<'a> {
    seed: u64,
    sides: usize,
    /// 0 is round, and 1 square.
    squareness: f32,
    /// From the bottom up, each as the height of its top and its radius. The first reaches well under the snow.
    beds: &'a [[f32; 2]],
    /// How far each corner of a bed may stray, as a share of the radius.
    raggedness: f32,
    /// How deep its cap is, and how far that reaches, as a share of the top bed.
    cap_depth: f32,
    cap_reach: f32,
    /// The colour of a facet at some height, given a random number from 0 to 1 for that facet.
    colour: fn(f32, f32) -> VertexColour,
    placed: Affine3A,
}

const BOULDER: Crag = Crag {
    seed: 4,
    sides: 6,
    squareness: 0.35,
    beds: &[[0.4, 0.92], [0.58, 0.8], [0.95, 0.52]],
    raggedness: 0.22,
    cap_depth: 0.09,
    cap_reach: 0.98,
    colour: stone,
    placed: Affine3A::IDENTITY,
};

/// The mountain's large rock.
pub(super) fn boulder(mesh: &mut MeshBuilder) {
    /// The place and the size of each block that leans on it.
    const BUTTRESSES: [[Vec3; 2]; 2] =
        [[vec3(0.62, 0.0, 0.2), vec3(0.5, 0.68, 0.6)], [vec3(-0.45, 0.0, -0.55), vec3(0.6, 0.3, 0.5)]];
    BOULDER.build(mesh);
    for (seed, [foot, size]) in (1..).zip(BUTTRESSES) {
        let placed = Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, foot);
        Crag { seed, sides: 5, beds: &[[1.0, 0.9]], placed, ..BOULDER }.build(mesh);
    }
}

/// A boulder under a fat pillow of snow, which overhangs it.
pub(super) fn capped_boulder(mesh: &mut MeshBuilder) {
    Crag { seed: 7, sides: 10, beds: &[[0.55, 0.95]], raggedness: 0.08, cap_depth: 0.62, cap_reach: 1.2, ..BOULDER }
        .build(mesh);
}

/// A course's tall rock. It fills its box, since all of that box is solid.
pub(super) fn lane_boulder(mesh: &mut MeshBuilder) {
    let beds = &[[0.36, 1.02], [0.68, 0.97], [0.92, 0.88]];
    Crag { seed: 8, sides: 9, squareness: 0.6, beds, raggedness: 0.09, cap_depth: 0.1, ..BOULDER }.build(mesh);
}

/// A block of glacier that has split into leaning slabs, with the rubble that has fallen from them.
pub(super) fn serac(mesh: &mut MeshBuilder) {
    /// Each slab's foot and size, and the radians by which it leans along `x`.
    const SLABS: [(Vec3, Vec3, f32); 5] = [
        (vec3(-0.05, 0.0, 0.0), vec3(0.55, 1.0, 0.95), 0.06),
        (vec3(0.6, 0.0, 0.1), vec3(0.36, 0.68, 0.8), -0.3),
        (vec3(-0.66, 0.0, -0.15), vec3(0.36, 0.46, 0.75), 0.34),
        (vec3(0.3, 0.0, -0.95), vec3(0.34, 0.17, 0.3), 0.2),
        (vec3(-0.3, 0.0, 1.0), vec3(0.3, 0.13, 0.34), -0.2),
    ];
    const FULL_SLABS: usize = 3;
    let layered = [[0.34, 1.0], [0.56, 0.95], [0.64, 1.0], [0.95, 0.96]];
    for (seed, (foot, size, lean)) in SLABS.into_iter().enumerate() {
        let is_rubble = seed >= FULL_SLABS;
        if is_rubble && mesh.coarse {
            continue;
        }
        let slab = Crag {
            seed: seed as u64,
            sides: 7,
            squareness: 0.75,
            beds: if is_rubble || mesh.coarse { &layered[3..] } else { &layered },
            raggedness: 0.07,
            cap_depth: 0.09 / size.y.sqrt(),
            cap_reach: 1.1,
            colour: glacier_ice,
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

/// Snow throws light up onto the foot of a rock.
fn stone(height: f32, random: f32) -> VertexColour {
    const LIGHTNESS: Range<f32> = 0.7..1.7;
    const LIGHTER_BELOW: f32 = 0.2;
    let [dark, light] = ROCK;
    let lightness = LIGHTNESS.start + (LIGHTNESS.end - LIGHTNESS.start) * random - height * LIGHTER_BELOW;
    VertexColour::tinted(dark.lerp(light, lightness))
}

/// Old ice at the foot is dense and blue. Higher up it is full of air, and nearly white.
fn glacier_ice(height: f32, random: f32) -> VertexColour {
    const AT_FOOT: Vec3 = vec3(0.24, 0.6, 0.92);
    const AT_TOP: Vec3 = vec3(0.8, 0.94, 1.0);
    const VARIETY: f32 = 0.4;
    AT_FOOT.lerp(AT_TOP, (height + (random - 0.5) * VARIETY).clamp(0.0, 1.0)).into()
}

impl Crag<'_> {
    /// Gives the corners of the rim under its cap.
    fn build(&self, mesh: &mut MeshBuilder) -> Vec<Vec3> {
        const FOOT: f32 = -0.8;
        /// In sides.
        const STRAY: f32 = 0.3;
        /// The beds rise this far for each unit along `x`.
        const DIP: f32 = 0.13;
        /// A bed's top, as a share of its radius.
        const WEATHERED: f32 = 0.88;

        let mut rng = CosmeticRng::new(self.seed);
        let direction = |side: usize| {
            let round = Vec2::from_angle((side as f32 + rng.jitter(STRAY)) / self.sides as f32 * TAU);
            round / round.abs().max_element().powf(self.squareness)
        };
        let directions: Vec<Vec2> = (0..self.sides).map(direction).collect();
        let mut bottom = FOOT;
        let mut rim = Vec::new();
        for (number, &[top, radius]) in self.beds.iter().enumerate() {
            let outline: Vec<Vec2> =
                directions.iter().map(|&direction| direction * radius * (1.0 + rng.jitter(self.raggedness))).collect();
            let mut ring = |height: f32, share: f32| -> Vec<Vec3> {
                let corner = |level: &Vec2| {
                    let stray = rng.jitter_vector(self.raggedness) * vec3(0.5, 0.25, 0.5);
                    vec3(level.x * share, height + level.x * DIP, level.y * share) + stray
                };
                outline.iter().map(corner).collect()
            };
            let lower = ring(bottom - self.raggedness / 2.0, 1.0);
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
        for side in 0..self.sides {
            let next = (side + 1) % self.sides;
            let random = rng.unit();
            for corners in [[lower[side], lower[next], upper[next]], [lower[side], upper[next], upper[side]]] {
                mesh.shaded_face(&corners.map(place), &corners.map(|corner| (self.colour)(corner.y, random)), inside);
            }
        }
        if !mesh.coarse {
            let underside: Vec<Vec3> = lower.iter().copied().map(place).collect();
            mesh.face(&underside, inside, (self.colour)(0.0, 0.0));
        }
    }

    /// A thick cap on the top bed. On any other, a drift that shows where the next bed stands back.
    fn add_snow(&self, mesh: &mut MeshBuilder, rim: &[Vec3], is_cap: bool) {
        /// The cap's rings above its rim, as shares of its reach and of its depth.
        const CAP: [[f32; 2]; 4] = [[0.97, 0.05], [1.0, 0.32], [0.86, 0.68], [0.52, 0.92]];
        const COARSE_CAP: [[f32; 2]; 1] = [[0.92, 0.55]];
        const DRIFT_DEPTH: f32 = 0.16;

        let middle = rim.iter().sum::<Vec3>() / rim.len() as f32;
        let point = |position: Vec3| Point::new(self.placed.transform_point3(position), SNOW);
        let ring = |reach: f32, rise: f32| -> Vec<Point> {
            rim.iter().map(|&corner| point(middle.lerp(corner, reach) + Vec3::Y * rise)).collect()
        };
        let mut rings = vec![ring(1.0, 0.0)];
        if is_cap {
            let profile: &[[f32; 2]] = if mesh.coarse { &COARSE_CAP } else { &CAP };
            rings.extend(profile.iter().map(|[reach, depth]| ring(reach * self.cap_reach, depth * self.cap_depth)));
        }
        let depth = if is_cap { self.cap_depth } else { DRIFT_DEPTH };
        mesh.dome(&rings, point(middle + Vec3::Y * depth), self.placed.transform_point3(middle - Vec3::Y * depth));
    }
}
