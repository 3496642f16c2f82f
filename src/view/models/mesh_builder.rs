//! A mesh under construction, and the shapes that models are made of.

use super::{ModelVertex, VertexColour};
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

#[derive(Default)]
pub(crate) struct MeshBuilder {
    pub vertices: Vec<ModelVertex>,
    pub indices: Vec<u32>,
    /// Whether it is building a coarse level of detail, in which round shapes get half their sides.
    pub coarse: bool,
}

/// One ring of a shape that is turned on a lathe.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    height: f32,
    radius: f32,
    /// Of the band from it to the next ring.
    colour: VertexColour,
}

/// One corner of a smooth surface.
#[derive(Clone, Copy)]
pub(super) struct Point {
    position: Vec3,
    colour: VertexColour,
}

pub(crate) struct BoundingBox {
    pub centre: Vec3,
    pub half_size: Vec3,
}

impl Point {
    pub fn new(position: Vec3, colour: impl Into<VertexColour>) -> Self {
        Self { position, colour: colour.into() }
    }
}

pub(super) fn ring(height: f32, radius: f32, colour: impl Into<VertexColour>) -> Ring {
    Ring { height, radius, colour: colour.into() }
}

/// Takes a model that is one unit in radius and runs one unit up from the origin to one from `a` to `b`.
pub(crate) fn span(a: Vec3, b: Vec3, radius: f32) -> Affine3A {
    let (z, x) = (b - a).try_normalize().unwrap_or(Vec3::Y).any_orthonormal_pair();
    Affine3A::from_cols((x * radius).into(), (b - a).into(), (z * radius).into(), a.into())
}

/// The point at some `height` that is so many `turns` round the `y` axis from `z`.
pub(super) fn polar(turns: f32, radius: f32, height: f32) -> Vec3 {
    Vec3::new((turns * TAU).sin() * radius, height, (turns * TAU).cos() * radius)
}

/// A closed outline with each of its corners cut off.
pub(super) fn rounded(outline: &[Vec3]) -> Vec<Vec3> {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect()
}

/// An outline of `x` and `y`, in the plane at `z`.
pub(super) fn upright<const CORNERS: usize>(outline: [[f32; 2]; CORNERS], z: f32) -> [Vec3; CORNERS] {
    outline.map(|[x, y]| Vec3::new(x, y, z))
}

impl MeshBuilder {
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// The box round some of the triangles, and the origin.
    pub fn bounds(&self, triangles: &Range<usize>) -> BoundingBox {
        let indices = &self.indices[3 * triangles.start..3 * triangles.end];
        let positions = indices.iter().map(|&index| self.vertices[index as usize].position);
        let min = positions.clone().fold(Vec3::ZERO, Vec3::min);
        let max = positions.fold(Vec3::ZERO, Vec3::max);
        BoundingBox { centre: (min + max) / 2.0, half_size: (max - min) / 2.0 }
    }

    /// A flat, convex face that looks away from the point `inside`.
    pub(super) fn face(&mut self, corners: &[Vec3], inside: Vec3, colour: impl Into<VertexColour>) {
        self.shaded_face(corners, &vec![colour.into(); corners.len()], inside);
    }

    /// The same, with a colour for each corner.
    pub(super) fn shaded_face(&mut self, corners: &[Vec3], colours: &[VertexColour], inside: Vec3) {
        let first = corners[0];
        let area: Vec3 = corners[1..].windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let either_normal = area.normalize_or_zero();
        self.polygon(corners, colours, either_normal * either_normal.dot(first - inside).signum());
    }

    /// The same, for a face whose normal is known.
    pub(super) fn polygon(&mut self, corners: &[Vec3], colours: &[VertexColour], normal: Vec3) {
        let base = self.vertices.len() as u32;
        for (&position, &colour) in corners.iter().zip(colours) {
            self.vertices.push(ModelVertex { position, normal, colour });
        }
        for corner in 1..corners.len() as u32 - 1 {
            self.triangle([base, base + corner, base + corner + 1]);
        }
    }

    /// Makes cloth of what `build` adds: the sun shines through it, so it has no shaded side.
    pub(super) fn cloth(&mut self, build: impl FnOnce(&mut Self)) {
        self.marked(2.0, build);
    }

    /// Makes what `build` adds give its own light, by night as by day.
    pub(super) fn glowing(&mut self, build: impl FnOnce(&mut Self)) {
        self.marked(3.0, build);
    }

    /// The shader tells how a vertex is lit by the length of its normal.
    fn marked(&mut self, length: f32, build: impl FnOnce(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        for vertex in &mut self.vertices[first..] {
            vertex.normal *= length;
        }
    }

    /// A convex outline, extruded along `depth`.
    pub(super) fn prism(&mut self, outline: &[Vec3], depth: Vec3, colour: impl Into<VertexColour>) {
        let colour = colour.into();
        let inside = outline.iter().sum::<Vec3>() / outline.len() as f32 + depth / 2.0;
        let far_end: Vec<Vec3> = outline.iter().map(|&corner| corner + depth).collect();
        self.face(outline, inside, colour);
        self.face(&far_end, inside, colour);
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            self.face(&[a, b, b + depth, a + depth], inside, colour);
        }
    }

    pub(super) fn block(&mut self, centre: Vec3, half_size: Vec3, colour: impl Into<VertexColour>) {
        let base = level_square(-1.0).map(|corner| centre + half_size * corner);
        self.prism(&base, Vec3::Y * half_size.y * 2.0, colour);
    }

    /// A smooth surface of revolution round the `y` axis of `axes`. The `profile` runs from the bottom up.
    pub(super) fn lathe(&mut self, axes: Affine3A, sides: u32, profile: &[Ring]) {
        /// Two bands whose normals have a smaller cosine than this meet at a crease.
        const SMOOTH_COSINE: f32 = 0.5;
        const FEWEST_SIDES: u32 = 3;

        let sides = if self.coarse { sides.div_ceil(2).max(FEWEST_SIDES) } else { sides };
        // Each is outwards and upwards.
        let band_normals: Vec<Vec2> = profile
            .windows(2)
            .map(|pair| Vec2::new(pair[1].height - pair[0].height, pair[0].radius - pair[1].radius).normalize_or_zero())
            .collect();
        for (band, &own) in band_normals.iter().enumerate() {
            let smoothed_with = |neighbour: usize| {
                let other = band_normals[neighbour.min(band_normals.len() - 1)];
                if own.dot(other) > SMOOTH_COSINE { own + other } else { own }
            };
            let base = self.vertices.len() as u32;
            let lower = profile[band];
            let upper = Ring { colour: lower.colour, ..profile[band + 1] };
            self.add_ring(axes, sides, lower, smoothed_with(band.saturating_sub(1)));
            self.add_ring(axes, sides, upper, smoothed_with(band + 1));
            for side in 0..sides {
                let here = base + side;
                let next = base + (side + 1) % sides;
                self.triangle([here, next, next + sides]);
                self.triangle([here, next + sides, here + sides]);
            }
        }
    }

    /// A smooth surface through closed `rings` of as many points each, which closes at a `peak` after the last. It
    /// looks away from the point `inside`. Its vertices are added in that order.
    pub(super) fn dome(&mut self, rings: &[Vec<Point>], peak: Point, inside: Vec3) {
        let sides = rings[0].len();
        let points: Vec<Point> = rings.iter().flatten().copied().chain([peak]).collect();
        let mut triangles = Vec::new();
        for here in 0..points.len() - 1 {
            let next = here - here % sides + (here + 1) % sides;
            if here + sides < points.len() - 1 {
                triangles.extend([[here, next, next + sides], [here, next + sides, here + sides]]);
            } else {
                triangles.push([here, next, points.len() - 1]);
            }
        }
        self.smooth_surface(&points, &triangles, inside);
    }

    /// A smooth, open surface through `rows` of as many points each, which looks away from the point `inside`.
    pub(super) fn sheet(&mut self, rows: &[Vec<Point>], inside: Vec3) {
        let columns = rows[0].len();
        let points = rows.concat();
        let cells = (0..points.len() - columns).filter(|first| first % columns < columns - 1);
        let halves = |at: usize| [[at, at + 1, at + 1 + columns], [at, at + 1 + columns, at + columns]];
        self.smooth_surface(&points, &cells.flat_map(halves).collect::<Vec<_>>(), inside);
    }

    /// The `triangles` all wind the same way. Taken together, they are turned to look away from `inside`.
    fn smooth_surface(&mut self, points: &[Point], triangles: &[[usize; 3]], inside: Vec3) {
        let mut normals = vec![Vec3::ZERO; points.len()];
        let mut outwardness = 0.0;
        for &triangle in triangles {
            let [a, b, c] = triangle.map(|corner| points[corner].position);
            let area = (b - a).cross(c - a);
            outwardness += area.dot(a - inside);
            for corner in triangle {
                normals[corner] += area;
            }
        }
        let base = self.vertices.len();
        for (&Point { position, colour }, normal) in points.iter().zip(normals) {
            let normal = normal.normalize_or(Vec3::Y) * outwardness.signum();
            self.vertices.push(ModelVertex { position, normal, colour });
        }
        for &[a, b, c] in triangles {
            let wound = if outwardness > 0.0 { [a, b, c] } else { [a, c, b] };
            self.indices.extend(wound.map(|corner| (base + corner) as u32));
        }
    }

    /// An ellipsoid.
    pub(super) fn ball(&mut self, centre: Vec3, radii: Vec3, colour: impl Into<VertexColour>) {
        const SIDES: u32 = 8;
        let colour = colour.into();
        let bands = if self.coarse { 3 } else { 4 };
        let latitudes = (0..=bands).map(|band| band as f32 / bands as f32 * PI);
        let profile: Vec<Ring> = latitudes.map(|angle| ring(-angle.cos(), angle.sin().max(0.0), colour)).collect();
        self.lathe(Affine3A::from_translation(centre) * Affine3A::from_scale(radii), SIDES, &profile);
    }

    /// A cylinder, which has no caps at the coarse level of detail.
    pub(super) fn rod(&mut self, a: Vec3, b: Vec3, radius: f32, colour: impl Into<VertexColour>) {
        const SIDES: u32 = 6;
        let colour = colour.into();
        let capped = [ring(0.0, 0.0, colour), ring(0.0, 1.0, colour), ring(1.0, 1.0, colour), ring(1.0, 0.0, colour)];
        self.lathe(span(a, b, radius), SIDES, if self.coarse { &capped[1..3] } else { &capped });
    }

    /// `normal` is outwards and upwards.
    fn add_ring(&mut self, axes: Affine3A, sides: u32, ring: Ring, normal: Vec2) {
        let normal_matrix = axes.matrix3.inverse().transpose();
        for side in 0..sides {
            let turns = side as f32 / sides as f32;
            self.vertices.push(ModelVertex {
                position: axes.transform_point3(polar(turns, ring.radius, ring.height)),
                normal: (normal_matrix * polar(turns, normal.x, normal.y)).normalize_or_zero(),
                colour: ring.colour,
            });
        }
    }

    /// Joins three vertices, in whichever order faces the way that their normals do. One with no area is left out.
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        const LEAST_AREA: f32 = 1e-9;
        let [first, second, third] = [a, b, c].map(|index| self.vertices[index as usize]);
        let area = (second.position - first.position).cross(third.position - first.position);
        let facing = area.dot(first.normal + second.normal + third.normal);
        if facing.abs() > LEAST_AREA {
            self.indices.extend(if facing > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }
}

/// The corners of the level square at `height` that reaches one unit to each side.
pub(super) fn level_square(height: f32) -> [Vec3; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| Vec3::new(x, height, z))
}
