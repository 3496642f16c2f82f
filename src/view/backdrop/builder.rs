//! The backdrop's mesh under construction.
//!
//! A point on the backdrop is a `Vec2` of degrees: its azimuth round from the fall line, and its elevation.

use crate::math::CosmeticRng;
use crate::palette::Daylight;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use powderline_sim::Seed;
use std::ops::Range;

pub(super) const FULL_TURN: f32 = 360.0;
/// A band goes round the eye in this many straight pieces.
pub(super) const BAND_PIECES: usize = 48;
/// A cluster takes no further triangle that would make it larger than this, in degrees.
const CLUSTER_SIZE: Vec2 = Vec2::new(6.0, 3.0);

pub(super) struct BackdropBuilder<'a> {
    pub daylight: &'a Daylight,
    /// Whether outlines get more corners.
    pub fine: bool,
    pub seed: Seed,
    pub rng: CosmeticRng,
    /// Three to a triangle.
    pub vertices: Vec<Vertex>,
    clusters: Vec<ClusterBounds>,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Vec2,
    /// The colour, and how much of it the haze hides.
    pub colour_and_haze: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    direction: Vec3,
    /// From 0 for the nearest layer to 1 for the sky.
    depth: f32,
    colour_and_haze: Vec4,
}

/// Triangles that were added one after another and close together, and are drawn or culled as one.
pub(super) struct Cluster {
    pub vertices: Range<u32>,
    /// The bounding sphere of their directions.
    pub centre: Vec3,
    pub radius: f32,
    /// The ends of their upper edge, far beyond any snow.
    pub top_edge: [Vec3; 2],
}

/// A cluster that may still grow.
struct ClusterBounds {
    vertices: Range<u32>,
    min: Vec2,
    max: Vec2,
}

impl<'a> BackdropBuilder<'a> {
    pub fn new(seed: Seed, daylight: &'a Daylight, fine: bool) -> Self {
        Self { daylight, fine, seed, rng: CosmeticRng::new(seed.0), vertices: Vec::new(), clusters: Vec::new() }
    }

    /// Its corners go clockwise.
    pub fn triangle(&mut self, depth: f32, corners: [Corner; 3]) {
        let first = self.vertices.len() as u32;
        for Corner { point, colour_and_haze } in corners {
            self.vertices.push(Vertex { direction: direction(point), depth, colour_and_haze });
        }
        let [a, b, c] = corners.map(|corner| corner.point);
        let triangle = ClusterBounds { vertices: first..first + 3, min: a.min(b).min(c), max: a.max(b).max(c) };
        if !self.clusters.last_mut().is_some_and(|last| last.try_absorb(&triangle)) {
            self.clusters.push(triangle);
        }
    }

    /// One piece of a band that runs between two elevations. `colour` gives a point's colour and haze.
    pub fn band_piece(&mut self, depth: f32, piece: usize, elevations: &Range<f32>, colour: impl Fn(Vec2) -> Vec4) {
        const PIECE_WIDTH: f32 = FULL_TURN / BAND_PIECES as f32;
        let corner = |piece: usize, elevation: f32| {
            let point = Vec2::new(piece as f32 * PIECE_WIDTH, elevation);
            Corner { point, colour_and_haze: colour(point) }
        };
        let bottom_left = corner(piece, elevations.start);
        let top_right = corner(piece + 1, elevations.end);
        self.triangle(depth, [bottom_left, corner(piece, elevations.end), top_right]);
        self.triangle(depth, [bottom_left, top_right, corner(piece + 1, elevations.start)]);
    }

    /// How far the sun is to the right of one who looks towards an azimuth, from -1 to 1.
    pub fn sun_to_right(&self, azimuth: f32) -> f32 {
        self.sun_ahead(azimuth + FULL_TURN / 4.0)
    }

    /// How far it is ahead of them.
    pub fn sun_ahead(&self, azimuth: f32) -> f32 {
        direction(Vec2::new(azimuth, 0.0)).dot(self.daylight.sun)
    }

    pub fn clusters(&self) -> Vec<Cluster> {
        self.clusters.iter().map(ClusterBounds::finish).collect()
    }
}

impl ClusterBounds {
    /// Takes in the triangle that follows it, unless that would make it too large.
    fn try_absorb(&mut self, next: &Self) -> bool {
        let min = self.min.min(next.min);
        let max = self.max.max(next.max);
        let fits = (max - min).cmple((self.max - self.min).max(CLUSTER_SIZE)).all();
        if fits {
            *self = Self { vertices: self.vertices.start..next.vertices.end, min, max };
        }
        fits
    }

    fn finish(&self) -> Cluster {
        const BEYOND_ANY_SNOW: f32 = u16::MAX as f32;
        let Self { min, max, .. } = *self;
        let top = [min.with_y(max.y), max].map(direction);
        let bottom = [min, max.with_y(min.y)].map(direction);
        let centre = direction(min.midpoint(max));
        let radius = top.iter().chain(&bottom).map(|corner| corner.distance(centre)).fold(0.0, f32::max);
        Cluster { vertices: self.vertices.clone(), centre, radius, top_edge: top.map(|end| end * BEYOND_ANY_SNOW) }
    }
}

/// The unit vector towards a point.
pub(super) fn direction(point: Vec2) -> Vec3 {
    let (x, z) = point.x.rem_euclid(FULL_TURN).to_radians().sin_cos();
    let (y, level) = point.y.to_radians().sin_cos();
    Vec3::new(x * level, y, z * level)
}
