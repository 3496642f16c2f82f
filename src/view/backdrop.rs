//! What lies beyond the mountain: the sky, ranges of peaks, and a sea of cloud far below.
//!
//! It is real geometry, coloured once for the time of day, so each pixel of it costs almost nothing.
//! Its shapes come from the level direction of each vertex, which leaves no seam anywhere round it.

use super::gpu::{Gpu, Layer, Recipe};
use super::palette::{Daylight, NEEDLES, ROCK};
use super::units::{Whim, ease};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use noise::{NoiseFn, Perlin};
use powderline_sim::Seed;
use std::f32::consts::TAU;

/// Metres to the sky, which lies behind everything.
const SKY_RANGE: f32 = 60_000.0;
/// The top of the cloud, in metres below the eye.
const CLOUD: f32 = -1500.0;
/// The view is cut into this many wedges, so that those behind the eye are not drawn.
const WEDGES: usize = 16;
/// Steps round a wedge.
const STEPS: usize = 9;
/// Rings of land, from 2.6 to 26 km away.
const RINGS: usize = 30;
/// The bands of the sky, as sines of their heights. The land covers the gap between the first two.
const SKY: [[f32; 2]; 6] = [[-1.0, -0.42], [-0.08, 0.0], [0.0, 0.06], [0.06, 0.16], [0.16, 0.4], [0.4, 1.0]];
const WEDGE_TRIANGLES: usize = 2 * STEPS * RINGS + 2 * 2 * SKY.len();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    place: Vec3,
    /// Its alpha is how much of it the air hides.
    colour: [f32; 4],
}

pub(super) struct Backdrop {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
}

impl Backdrop {
    pub fn new(gpu: &mut Gpu) -> Self {
        let pipeline = gpu.pipeline(&Recipe {
            source: include_str!("../../assets/shaders/backdrop.glsl"),
            defines: &format!("#define SKY_RANGE {SKY_RANGE:?}"),
            layer: Layer::Solid,
            vertex: &[("a_place", VertexFormat::Float3), ("a_colour", VertexFormat::Float4)],
            instance: &[],
            textures: &[],
        });
        let count = 3 * WEDGES * WEDGE_TRIANGLES;
        Self {
            pipeline,
            vertices: gpu.stream::<Vertex>(count),
            indices: gpu.indices(&(0..count as u16).collect::<Vec<_>>()),
        }
    }

    pub fn paint(&self, gpu: &mut Gpu, seed: Seed, daylight: &Daylight) {
        let land = Land { perlin: Perlin::new(seed.0 as u32), daylight };
        let spots: Vec<Spot> = (0..WEDGES * STEPS)
            .flat_map(|step| (0..=RINGS).map(move |ring| (step, ring)))
            .map(|(step, ring)| land.spot(step, ring))
            .collect();
        let spot = |step: usize, ring: usize| spots[step % (WEDGES * STEPS) * (RINGS + 1) + ring];
        let mut vertices = Vec::new();
        for wedge in 0..WEDGES {
            for (step, ring) in
                (0..RINGS).flat_map(|ring| (wedge * STEPS..(wedge + 1) * STEPS).map(move |step| (step, ring)))
            {
                let [a, b, c, d] =
                    [spot(step, ring), spot(step, ring + 1), spot(step + 1, ring + 1), spot(step + 1, ring)];
                // Splitting along the higher diagonal makes ridges rather than notches.
                let faces = if a.place.y + c.place.y > b.place.y + d.place.y {
                    [[a, b, c], [a, c, d]]
                } else {
                    [[a, b, d], [b, c, d]]
                };
                vertices.extend(faces.into_iter().flat_map(|face| land.facet(face)));
            }
            for (half, band) in (2 * wedge..2 * wedge + 2).flat_map(|half| SKY.map(move |band| (half, band))) {
                let corner =
                    |step: usize, height: f32| sky((half + step) as f32 / (2 * WEDGES) as f32 * TAU, height, daylight);
                let [a, b, c, d] = [corner(0, band[0]), corner(0, band[1]), corner(1, band[1]), corner(1, band[0])];
                vertices.extend([a, b, c, a, c, d]);
            }
        }
        gpu.write(self.vertices, &vertices);
    }

    /// Draws the wedges within `half_angle` of `yaw`, in radians.
    pub fn draw(&self, gpu: &mut Gpu, yaw: f32, half_angle: f32) {
        gpu.gl.apply_pipeline(&self.pipeline);
        let wedge = |angle: f32| (angle / TAU * WEDGES as f32).floor() as i32;
        let first = wedge(yaw - half_angle).rem_euclid(WEDGES as i32) as usize;
        let end = first + ((wedge(yaw + half_angle) - wedge(yaw - half_angle)) as usize + 1).min(WEDGES);
        for wedges in
            [first..end.min(WEDGES), 0..end.saturating_sub(WEDGES)].into_iter().filter(|wedges| !wedges.is_empty())
        {
            gpu.draw(
                &[self.vertices],
                self.indices,
                &[],
                wedges.start * WEDGE_TRIANGLES..wedges.end * WEDGE_TRIANGLES,
                1,
            );
        }
    }
}

fn sky(angle: f32, height: f32, daylight: &Daylight) -> Vertex {
    let level = (1.0 - height * height).sqrt();
    let direction = Vec3::new(angle.sin() * level, height, angle.cos() * level);
    let colour = daylight.zenith + daylight.glow * direction.dot(daylight.sun).max(0.0).powi(4) * 1.6;
    Vertex { place: direction * SKY_RANGE, colour: colour.extend((-height.max(0.0) * 6.5).exp()).into() }
}

struct Land<'a> {
    perlin: Perlin,
    daylight: &'a Daylight,
}

#[derive(Clone, Copy)]
struct Spot {
    place: Vec3,
    /// The colour of the cloud here, and how thickly it covers the land.
    cloud: Vec4,
}

impl Land<'_> {
    fn noise(&self, at: Vec3, size: f32) -> f32 {
        self.perlin.get([f64::from(at.x / size) + 0.3, f64::from(at.z / size) + size as f64]) as f32
    }

    fn spot(&self, step: usize, ring: usize) -> Spot {
        let mut whim = Whim::new((step * 100 + ring) as u64);
        let angle =
            (step as f32 + whim.around(0.3) * f32::from(!step.is_multiple_of(STEPS))) / (WEDGES * STEPS) as f32 * TAU;
        let range = 2600.0 * 10_f32.powf((ring as f32 + whim.around(0.3)) / RINGS as f32);
        let at = Vec3::new(angle.sin(), 0.0, angle.cos()) * range;

        let ridge = |size: f32| (1.0 - self.noise(at, size).abs() * 1.35).max(0.0).powf(1.5);
        let relief =
            ridge(9000.0) * (0.7 + 0.3 * ridge(3600.0)) + 0.06 * ridge(1500.0) + 0.22 * self.noise(at, 13_000.0);
        // The valley runs on ahead, and the peaks grow with distance so that each range shows over the last.
        let valley = ease((at.x - self.noise(Vec3::Z * at.z, 6000.0) * 2000.0).abs() + range * 0.3, 2100.0, 5600.0);
        let peak = CLOUD - 520.0 + relief * valley * (1500.0 + range * 0.075);

        let billow = |at: Vec3| self.noise(at, 1700.0).abs() + 0.45 * self.noise(at, 640.0).abs();
        let (puff, lit) = (billow(at), billow(at) - billow(at + self.daylight.sun * 260.0));
        let cloud_top = CLOUD + puff * 170.0;
        let cloud = self.daylight.shade.lerp(self.daylight.sunlit, (0.38 + puff * 0.55 + lit * 1.1).clamp(0.1, 1.05));
        Spot { place: at + Vec3::Y * peak.max(cloud_top), cloud: cloud.extend(ease(peak - cloud_top, 330.0, 0.0)) }
    }

    fn facet(&self, corners: [Spot; 3]) -> [Vertex; 3] {
        let [a, b, c] = corners.map(|spot| spot.place);
        let (normal, middle) = ((b - a).cross(c - a).normalize(), (a + b + c) / 3.0);
        let light =
            self.daylight.shade.lerp(self.daylight.sunlit * 1.04, ease(normal.dot(self.daylight.sun), 0.1, 0.6));
        let bare = ease(normal.y + self.noise(middle, 700.0) * 0.14, 0.8, 0.7);
        let wooded = ease(middle.y + self.noise(middle, 900.0) * 300.0, CLOUD + 620.0, CLOUD + 380.0);
        let ground = Vec3::ONE
            .lerp(ROCK[0].lerp(self.daylight.shade, 0.35), bare * 0.8)
            .lerp(NEEDLES[0].lerp(self.daylight.shade, 0.3), wooded * 0.8)
            * light;
        corners.map(|Spot { place, cloud }| {
            let range = place.length();
            // The nearest cloud dissolves into the same air as the far end of the run does.
            let hidden = (1.0 - (-range / 30_000.0).exp() * 0.82)
                .max(ease(range, 5200.0, 2900.0))
                .max(cloud.w * ease(range, 12_000.0, 25_000.0));
            Vertex { place, colour: ground.lerp(cloud.truncate(), cloud.w).extend(hidden).into() }
        })
    }
}
