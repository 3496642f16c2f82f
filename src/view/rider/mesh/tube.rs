//! The shape that a figure is made of: a smooth tube through a table of cross-sections.

use super::{Bone, DetailLevel, FigureMesh, FigureVertex, Skin};
use crate::rider::Paint;
use crate::rider::prints::PRINT_SIZE;
use crate::rider::skeleton::HEAD_SCALE;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

/// A tube that runs up the `y` axis of its own axes.
#[derive(Clone, Copy)]
pub(super) struct Tube<'a> {
    /// The bone in whose axes it is placed.
    pub bone: Bone,
    /// From its own axes to that bone's.
    pub axes: Affine3A,
    /// From the bottom up.
    pub sections: &'a [Section],
    /// At the medium level of detail.
    pub sides: u32,
    pub paint: Paint,
    /// What moves the vertex at a point of its own axes, if the bone alone does not.
    pub skin: Option<&'a dyn Fn(Vec3) -> Skin>,
    /// From 0 for an elliptical cross-section, towards 1 for a rectangle.
    pub squareness: f32,
    /// Wraps it round its `x` axis at this radius, with height 0 on its `z` axis.
    pub bend_radius: Option<f32>,
    /// How far along its paint's print height 0 is.
    pub print_offset: f32,
}

/// One cross-section of a [`Tube`].
#[derive(Clone, Copy)]
pub(super) struct Section {
    centre: Vec3,
    /// Along `x` and `z`.
    radii: Vec2,
    /// Less than 1 where little light reaches.
    brightness: f32,
    /// How freely it hangs in folds and flutters, from 0 to 1.
    looseness: f32,
}

pub(super) const fn oval(height: f32, x_radius: f32, z_radius: f32) -> Section {
    Section { centre: vec3(0.0, height, 0.0), radii: vec2(x_radius, z_radius), brightness: 1.0, looseness: 0.0 }
}

pub(super) const fn round(height: f32, radius: f32) -> Section {
    oval(height, radius, radius)
}

/// The sections of an ellipsoid round the origin.
pub(super) fn ellipsoid(radii: Vec3) -> [Section; 5] {
    [0.0, 0.27, 0.5, 0.73, 1.0].map(|share: f32| {
        let (sin, cos) = (share * PI).sin_cos();
        oval(-cos * radii.y, sin.max(0.0) * radii.x, sin.max(0.0) * radii.z)
    })
}

/// The axes of a tube that runs from `origin` in `direction`, with its `z` towards `front`.
pub(super) fn pointing(origin: Vec3, direction: Vec3, front: Vec3) -> Affine3A {
    let y = direction.normalize();
    let x = y.cross(front).normalize();
    Affine3A::from_cols(x.into(), y.into(), x.cross(y).into(), origin.into())
}

/// The axes of a bent tube that wraps round `axis` through `centre`, with its middle `towards` one side.
pub(super) fn wrapping(centre: Vec3, axis: Vec3, towards: Vec3) -> Affine3A {
    pointing(centre, towards.cross(axis), towards)
}

impl Section {
    pub const fn shifted(self, x: f32, z: f32) -> Self {
        Self { centre: vec3(x, self.centre.y, z), ..self }
    }

    pub const fn shaded(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    pub const fn loose(self, looseness: f32) -> Self {
        Self { looseness, ..self }
    }

    /// The section halfway between the middle two of four, on a smooth curve through them all.
    fn between([before, from, to, after]: [Self; 4]) -> Self {
        /// The weight of the outer two in the four-point subdivision scheme.
        const TENSION: f32 = 1.0 / 16.0;
        let centre_bulge = (from.centre + to.centre - before.centre - after.centre) * TENSION;
        let radii_bulge = (from.radii + to.radii - before.radii - after.radii) * TENSION;
        let gap = (to.centre.y - from.centre.y).abs() / 4.0;
        Self {
            centre: from.centre.midpoint(to.centre) + centre_bulge.with_y(centre_bulge.y.clamp(-gap, gap)),
            radii: (from.radii.midpoint(to.radii) + radii_bulge).max(Vec2::ZERO),
            brightness: f32::midpoint(from.brightness, to.brightness),
            looseness: f32::midpoint(from.looseness, to.looseness),
        }
    }
}

impl<'a> Tube<'a> {
    /// A straight, round tube up the middle of a bone, which alone moves it.
    pub fn new(bone: Bone, paint: Paint, sides: u32, sections: &'a [Section]) -> Self {
        let axes = Affine3A::IDENTITY;
        Self { bone, axes, sections, sides, paint, skin: None, squareness: 0.0, bend_radius: None, print_offset: 0.0 }
    }

    pub fn at(self, origin: Vec3) -> Self {
        Self { axes: Affine3A::from_translation(origin), ..self }
    }

    /// Adds it to the level of detail that is being built.
    pub fn build(self, mesh: &mut FigureMesh) {
        let sides = self.sides_at(mesh.level);
        let sections = self.sections_at(mesh.level);
        let first = mesh.vertices.len();
        for section in &sections {
            self.add_ring(mesh, section, sides);
        }
        for ring in 0..sections.len() - 1 {
            for side in 0..sides {
                let here = first + ring * sides + side;
                let next = first + ring * sides + (side + 1) % sides;
                add_triangle(mesh, [here, next, next + sides]);
                add_triangle(mesh, [here, next + sides, here + sides]);
            }
        }
        for (ring, section) in mesh.vertices[first..].chunks_mut(sides).zip(&sections) {
            // The vertices of a closed end are at one point, and share one normal.
            let shared: Vec3 = ring.iter().map(|vertex| vertex.normal).sum();
            for vertex in ring {
                let normal = if section.radii.max_element() < CLOSED_RADIUS { shared } else { vertex.normal };
                vertex.normal = normal.normalize_or(Vec3::Y);
            }
        }
    }

    /// Always even, since a print is mirrored from front to back.
    fn sides_at(&self, level: DetailLevel) -> usize {
        const FEWEST_PAIRS: f32 = 2.0;
        let scale = match level {
            DetailLevel::Distant => 0.4,
            DetailLevel::Coarse => 0.65,
            DetailLevel::Medium => 1.0,
            DetailLevel::Fine => 1.8,
        };
        2 * (self.sides as f32 * scale / 2.0).round().max(FEWEST_PAIRS) as usize
    }

    /// The coarser levels take every other section, and the finest adds one between each two.
    fn sections_at(&self, level: DetailLevel) -> Vec<Section> {
        let last = self.sections.len() - 1;
        let mut sections = Vec::new();
        for (index, &section) in self.sections.iter().enumerate() {
            if level >= DetailLevel::Medium || index % 2 == 0 || index == last {
                sections.push(section);
            }
            if level == DetailLevel::Fine && index < last {
                let neighbours = [index.saturating_sub(1), index, index + 1, (index + 2).min(last)];
                sections.push(Section::between(neighbours.map(|neighbour| self.sections[neighbour])));
            }
        }
        sections
    }

    fn add_ring(&self, mesh: &mut FigureMesh, section: &Section, sides: usize) {
        let scale = if matches!(self.bone, Bone::Head) { HEAD_SCALE } else { 1.0 };
        let to_mesh = self.bone.at_rest().transform() * Affine3A::from_scale(Vec3::splat(scale)) * self.axes;
        let points: Vec<Vec3> = (0..sides).map(|side| self.point(section, side, sides, mesh.level)).collect();
        let length_to = |side: usize| points[..=side].windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        let half_way_round = length_to(sides / 2).max(f32::EPSILON);
        for (side, &point) in points.iter().enumerate() {
            let skin = self.skin.map_or(Skin::rigid(self.bone), |skin| skin(point));
            let across = length_to(side.min(sides - side)) / half_way_round;
            mesh.vertices.push(FigureVertex {
                position: to_mesh.transform_point3(self.bent(point)),
                normal: Vec3::ZERO,
                bones: skin.bones.map(|bone| bone.index() as u8),
                second_bone_share: byte(skin.second_share),
                paint: self.paint.index() as u8,
                print: [across, (point.y + self.print_offset) / PRINT_SIZE.y].map(byte),
                brightness: byte(section.brightness),
                looseness: byte(section.looseness),
            });
        }
    }

    /// A point of a section, counting round from the front.
    fn point(&self, section: &Section, side: usize, sides: usize, level: DetailLevel) -> Vec3 {
        /// As a share of the radius.
        const FOLD_DEPTH: f32 = 0.04;
        const FOLDS_PER_METRE: f32 = 4.5;
        /// The radians by which a fold slants to and fro on its way round.
        const FOLD_SLANT: f32 = 2.2;

        let angle = side as f32 / sides as f32 * TAU;
        let squared = |value: f32| value.signum() * value.abs().powf(1.0 - self.squareness);
        // A polygon of few sides looks thinner than the circle through its corners.
        let mut scale = (PI / sides as f32).cos().powf(-0.5 * (1.0 - self.squareness));
        if level == DetailLevel::Fine {
            let fold = section.centre.y * FOLDS_PER_METRE * TAU + (2.0 * angle).sin() * FOLD_SLANT + angle;
            scale += fold.sin() * FOLD_DEPTH * section.looseness;
        }
        let outward = vec2(squared(angle.sin()), squared(angle.cos())) * section.radii * scale;
        section.centre + vec3(outward.x, 0.0, outward.y)
    }

    fn bent(&self, point: Vec3) -> Vec3 {
        let Some(radius) = self.bend_radius else { return point };
        let (sin, cos) = (point.y / radius).sin_cos();
        vec3(point.x, (radius + point.z) * sin, (radius + point.z) * cos)
    }
}

/// A section that is smaller than this closes its tube.
const CLOSED_RADIUS: f32 = 1e-4;

/// Adds its area's vector to its corners' normals. One with no area is left out.
fn add_triangle(mesh: &mut FigureMesh, corners: [usize; 3]) {
    const LEAST_AREA: f32 = 1e-7;
    let [a, b, c] = corners.map(|corner| mesh.vertices[corner].position);
    let area = (b - a).cross(c - a);
    if area.length() > LEAST_AREA {
        for corner in corners {
            mesh.vertices[corner].normal += area;
            mesh.indices.push(corner as u16);
        }
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
