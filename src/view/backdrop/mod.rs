//! What lies beyond the mountain: the sky, ranges of peaks, and a sea of cloud far below.
//!
//! It is flat shapes in layers round the eye, as on a stage, coloured once for the time of day. Each layer
//! is a closed ring, which leaves no seam.

mod clouds;
mod ranges;

use super::Quality;
use super::gpu::{DrawMode, Gpu, PipelineSpec};
use super::landscape::Sight;
use super::math::Whim;
use super::palette::Daylight;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use powderline_sim::Seed;
use std::ops::Range;

/// Bands go round the eye in this many straight pieces.
const WEDGES: usize = 48;
const WEDGE: f32 = 360.0 / WEDGES as f32;
/// A patch takes no further triangle that would make it larger than this, in degrees.
const PATCH: Vec2 = Vec2::new(6.0, 3.0);
/// The sky's bands, in degrees above the horizon. The ranges and the cloud cover the gap under the horizon.
const SKY: [[f32; 2]; 7] =
    [[-89.9, -28.0], [-28.0, -24.9], [-2.4, 3.0], [3.0, 10.0], [10.0, 20.0], [20.0, 45.0], [45.0, 90.0]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    /// Its direction, and its depth from 0 for the nearest layer to 1 for the sky.
    place: Vec4,
    /// Its alpha is how much of it the air hides.
    colour: Vec4,
}

pub(super) struct Backdrop {
    pipeline: Pipeline,
    painted: Option<Painted>,
}

struct Painted {
    of: (Seed, Quality),
    vertices: BufferId,
    indices: BufferId,
    patches: Vec<SnowSample>,
}

/// Triangles that were painted one after another and close together, and are drawn or left out as one.
struct SnowSample {
    vertices: Range<u32>,
    /// The middle and radius of a ball round their directions.
    ball: (Vec3, f32),
    /// The ends of their upper edge, far beyond any snow.
    brow: [Vec3; 2],
}

/// The backdrop as it is painted, nearest layer first. A point on it is degrees round from the fall line,
/// and degrees above the horizon.
struct Canvas<'a> {
    daylight: &'a Daylight,
    /// Whether outlines get twice the corners.
    fine: bool,
    seed: Seed,
    whim: Whim,
    vertices: Vec<Vertex>,
    /// Each patch's vertices, and the corners of the box round them.
    patches: Vec<(Range<u32>, [Vec2; 2])>,
}

impl Backdrop {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("../shaders/backdrop.glsl"),
            defines: "",
            mode: DrawMode::Opaque,
            vertex: &[("a_place", VertexFormat::Float4), ("a_colour", VertexFormat::Float4)],
            instance: &[],
            textures: &[],
        });
        Self { pipeline, painted: None }
    }

    /// Paints it, unless it is already painted for this seed and quality.
    pub fn paint(&mut self, gpu: &mut Gpu, seed: Seed, quality: Quality, daylight: &Daylight) {
        if let Some(stale) = self.painted.take_if(|painted| painted.of != (seed, quality)) {
            [stale.vertices, stale.indices].into_iter().for_each(|buffer| gpu.gl.delete_buffer(buffer));
        }
        self.painted.get_or_insert_with(|| {
            let (fine, whim) = (quality > Quality::Low, Whim::new(seed.0));
            let mut canvas = Canvas { daylight, fine, seed, whim, vertices: Vec::new(), patches: Vec::new() };
            canvas.compose();
            let Canvas { vertices, patches, .. } = canvas;
            Painted {
                of: (seed, quality),
                vertices: gpu.vertices(&vertices),
                indices: gpu.index_stream::<u32>(vertices.len()),
                patches: patches.into_iter().map(SnowSample::new).collect(),
            }
        });
    }

    pub fn draw(&self, gpu: &mut Gpu, Sight { camera, horizon, .. }: Sight) {
        let Some(painted) = &self.painted else { return };
        let mut indices = Vec::new();
        for SnowSample { vertices, ball, brow } in &painted.patches {
            if camera.sees(ball.0, ball.1) && !horizon.hides([horizon.spot(brow[0]), horizon.spot(brow[1])]) {
                indices.extend(vertices.clone());
            }
        }
        gpu.write(painted.indices, &indices);
        gpu.use_pipeline(self.pipeline);
        gpu.draw(&[painted.vertices], painted.indices, &[], 0..indices.len() / 3, 1);
    }
}

impl Canvas<'_> {
    fn compose(&mut self) {
        use {clouds::Bank, ranges::Range};
        Bank { depth: 0.0, level: -18.6, foot: -25.0, puff: 2.9, hidden: (0.72, 1.0) }.paint(self);
        Bank { depth: 0.08, level: -15.6, foot: -19.6, puff: 2.5, hidden: (0.42, 0.9) }.paint(self);
        Bank { depth: 0.16, level: -13.0, foot: -16.6, puff: 2.1, hidden: (0.22, 0.72) }.paint(self);
        Range { depth: 0.26, foot: -14.0, cols: -7.5, relief: 5.0, summits: 15, gap: 9.5, hidden: 0.2, wooded: 1.0 }
            .paint(self);
        Bank { depth: 0.32, level: -10.6, foot: -14.0, puff: 1.7, hidden: (0.16, 0.6) }.paint(self);
        Bank { depth: 0.4, level: -8.6, foot: -11.4, puff: 1.4, hidden: (0.16, 0.5) }.paint(self);
        Range { depth: 0.5, foot: -9.3, cols: -2.6, relief: 6.6, summits: 19, gap: 5.5, hidden: 0.2, wooded: 0.0 }
            .paint(self);
        Bank { depth: 0.6, level: -6.2, foot: -9.3, puff: 1.2, hidden: (0.3, 0.5) }.paint(self);
        Range { depth: 0.7, foot: -6.8, cols: -0.9, relief: 3.8, summits: 28, gap: 0.0, hidden: 0.55, wooded: 0.0 }
            .paint(self);
        self.sky();
    }

    fn sky(&mut self) {
        let daylight = self.daylight;
        for (wedge, band) in (0..WEDGES).flat_map(|wedge| SKY.map(move |band| (wedge, band))) {
            let corner = |step: usize, height: f32| {
                let at = Vec2::new((wedge + step) as f32 * WEDGE, height);
                let colour = daylight.zenith + daylight.glow * direction(at).dot(daylight.sun).max(0.0).powi(4) * 1.6;
                (at, colour.extend((-direction(at).y.max(0.0) * 6.5).exp()))
            };
            self.quad(1.0, [corner(0, band[0]), corner(0, band[1]), corner(1, band[1]), corner(1, band[0])]);
        }
    }

    /// Its corners go clockwise, each with a colour.
    fn triangle(&mut self, depth: f32, corners: [(Vec2, Vec4); 3]) {
        let vertices = corners.map(|(at, colour)| Vertex { place: direction(at).extend(depth), colour });
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        let grown =
            |bounds| corners.iter().fold(bounds, |[least, most]: [Vec2; 2], &(at, _)| [least.min(at), most.max(at)]);
        let size = |[least, most]: [Vec2; 2]| most - least;
        match self.patches.last_mut() {
            Some((vertices, bounds)) if size(grown(*bounds)).cmple(size(*bounds).max(PATCH)).all() => {
                (vertices.end, *bounds) = (first + 3, grown(*bounds));
            }
            _ => self.patches.push((first..first + 3, grown([Vec2::MAX, Vec2::MIN]))),
        }
    }

    fn quad(&mut self, depth: f32, [a, b, c, d]: [(Vec2, Vec4); 4]) {
        self.triangle(depth, [a, b, c]);
        self.triangle(depth, [a, c, d]);
    }

    /// How far the sun is to the right of one who looks this many degrees round, and how far behind them.
    fn sun_from(&self, round: f32) -> Vec2 {
        let towards = |round: f32| direction(Vec2::X * round).dot(self.daylight.sun);
        Vec2::new(towards(round + 90.0), -towards(round))
    }
}

impl SnowSample {
    fn new((vertices, [least, most]): (Range<u32>, [Vec2; 2])) -> Self {
        let corners = [least.with_y(most.y), most, least, most.with_y(least.y)].map(direction);
        let middle = direction(least.midpoint(most));
        let radius = corners.iter().map(|corner| corner.distance(middle)).fold(0.0, f32::max);
        Self { vertices, ball: (middle, radius), brow: [corners[0], corners[1]].map(|way| way * f32::from(u16::MAX)) }
    }
}

fn direction(at: Vec2) -> Vec3 {
    let ((x, z), (y, level)) = (at.x.rem_euclid(360.0).to_radians().sin_cos(), at.y.to_radians().sin_cos());
    Vec3::new(x * level, y, z * level)
}
