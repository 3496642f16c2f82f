//! A mesh under construction, and the shapes that models are made of.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use std::f32::consts::{PI, TAU};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    place: Vec3,
    normal: Vec3,
    paint: Paint,
}

/// A colour, and whether an instance's tint multiplies it.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint([u8; 4]);

#[derive(Default)]
pub struct Clay {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Whether round shapes get half their sides, for models that are a few pixels across.
    pub rough: bool,
}

impl Vertex {
    pub fn new(place: Vec3, normal: Vec3, paint: Paint) -> Self {
        Self { place, normal, paint }
    }
}

impl Paint {
    /// The instance's tint, at this brightness.
    pub fn tinted(brightness: f32) -> Self {
        Self::from(Vec3::splat(brightness)).tintable()
    }

    /// For a laden model: snow lies where `depth` is positive. It runs from -2 to 1.
    pub fn under_snow(self, depth: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2], ((depth + 2.0) * 85.0) as u8])
    }

    pub fn tintable(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], 255])
    }
}

impl From<Vec3> for Paint {
    fn from(colour: Vec3) -> Self {
        Self((colour * 255.0).extend(0.0).to_array().map(|channel| channel as u8))
    }
}

/// Takes the unit cylinder that stands on the origin to one from `a` to `b`.
pub fn between(a: Vec3, b: Vec3, radius: f32) -> Affine3A {
    let (z, x) = (b - a).try_normalize().unwrap_or(Vec3::Y).any_orthonormal_pair();
    Affine3A::from_cols((x * radius).into(), (b - a).into(), (z * radius).into(), a.into())
}

impl Clay {
    /// The middle of the box round some of the triangles, and half its size.
    pub fn bounds(&self, triangles: &std::ops::Range<usize>) -> (Vec3, Vec3) {
        let places = self.indices[3 * triangles.start..3 * triangles.end]
            .iter()
            .map(|&index| self.vertices[index as usize].place);
        let (min, max) = places.fold((Vec3::ZERO, Vec3::ZERO), |(min, max), place| (min.min(place), max.max(place)));
        ((min + max) / 2.0, (max - min) / 2.0)
    }

    /// A flat, convex face that looks away from the point `inside`.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.shaded_face(&corners.iter().map(|&corner| (corner, paint)).collect::<Vec<_>>(), inside);
    }

    /// The same, with a colour for each corner.
    pub fn shaded_face(&mut self, corners: &[(Vec3, Paint)], inside: Vec3) {
        let first = corners[0].0;
        let normal = corners[1..]
            .windows(2)
            .map(|pair| (pair[0].0 - first).cross(pair[1].0 - first))
            .sum::<Vec3>()
            .normalize_or_zero();
        let outward = normal * normal.dot(first - inside).signum();
        let base = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&(place, paint)| Vertex { place, normal: outward, paint }));
        (1..corners.len() as u32 - 1).for_each(|corner| self.triangle([base, base + corner, base + corner + 1]));
    }

    /// Makes cloth of what `sculpt` adds: the sun shines through it, so it has no shaded side.
    pub fn cloth(&mut self, sculpt: impl FnOnce(&mut Self)) {
        let first = self.vertices.len();
        sculpt(self);
        self.vertices[first..].iter_mut().for_each(|vertex| vertex.normal *= 2.0);
    }

    /// A convex outline, swept along `depth`.
    pub fn prism(&mut self, outline: &[Vec3], depth: Vec3, paint: impl Into<Paint>) {
        let paint = paint.into();
        let inside = outline.iter().sum::<Vec3>() / outline.len() as f32 + depth / 2.0;
        self.face(outline, inside, paint);
        self.face(&outline.iter().map(|&corner| corner + depth).collect::<Vec<_>>(), inside, paint);
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            self.face(&[a, b, b + depth, a + depth], inside, paint);
        }
    }

    pub fn block(&mut self, centre: Vec3, half: Vec3, paint: impl Into<Paint>) {
        let outline =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| centre + half * Vec3::new(x, -1.0, z));
        self.prism(&outline, Vec3::Y * half.y * 2.0, paint);
    }

    /// A smooth shape turned round `frame`'s y axis. Each row of `profile` is a height, a radius and the
    /// paint of the band above it, from the bottom up.
    pub fn lathe(&mut self, frame: Affine3A, sides: u32, profile: &[(f32, f32, Paint)]) {
        let sides = if self.rough { sides.div_ceil(2).max(3) } else { sides };
        let normals = frame.matrix3.inverse().transpose();
        let slope = |from: usize| {
            glam::Vec2::new(profile[from + 1].0 - profile[from].0, profile[from].1 - profile[from + 1].1)
                .normalize_or_zero()
        };
        for band in 0..profile.len() - 1 {
            let base = self.vertices.len() as u32;
            for (row, neighbour) in [(band, band.saturating_sub(1)), (band + 1, (band + 1).min(profile.len() - 2))] {
                // A sharp corner in the profile stays sharp.
                let lean =
                    if slope(band).dot(slope(neighbour)) > 0.5 { slope(band) + slope(neighbour) } else { slope(band) };
                for side in 0..sides {
                    let (x, z) = (side as f32 / sides as f32 * TAU).sin_cos();
                    let place =
                        frame.transform_point3(Vec3::new(x * profile[row].1, profile[row].0, z * profile[row].1));
                    let normal = (normals * Vec3::new(x * lean.x, lean.y, z * lean.x)).normalize_or_zero();
                    self.vertices.push(Vertex { place, normal, paint: profile[band].2 });
                }
            }
            for (a, b) in (0..sides).map(|side| (base + side, base + (side + 1) % sides)) {
                self.triangle([a, b, b + sides]);
                self.triangle([a, b + sides, a + sides]);
            }
        }
    }

    pub fn ball(&mut self, centre: Vec3, radii: Vec3, paint: impl Into<Paint>) {
        let paint = paint.into();
        let rows = if self.rough { 3 } else { 4 };
        let profile: Vec<_> = (0..=rows)
            .map(|row| (row as f32 / rows as f32 * PI).sin_cos())
            .map(|(sin, cos)| (-cos, sin.max(0.0), paint))
            .collect();
        self.lathe(Affine3A::from_translation(centre) * Affine3A::from_scale(radii), 8, &profile);
    }

    pub fn rod(&mut self, a: Vec3, b: Vec3, radius: f32, paint: impl Into<Paint>) {
        let paint = paint.into();
        let capped = [(0.0, 0.0, paint), (0.0, 1.0, paint), (1.0, 1.0, paint), (1.0, 0.0, paint)];
        self.lathe(between(a, b, radius), 6, if self.rough { &capped[1..3] } else { &capped });
    }

    /// Joins three vertices, in whichever order faces the way that their normals do. One with no area is left out.
    pub fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let [first, second, third] = [a, b, c].map(|index| self.vertices[index as usize]);
        let facing = (second.place - first.place)
            .cross(third.place - first.place)
            .dot(first.normal + second.normal + third.normal);
        if facing.abs() > 1e-9 {
            self.indices.extend(if facing > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }
}
