//! Draws the frame's printed cloth in one call: banners, signs and placards.

use super::gpu::{DrawMode, Gpu, PipelineSpec};
use super::models::Paint;
use super::ui::lettering;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat};

const MAX_QUADS: usize = 2000;
const SIDE: usize = 512;
/// The texture is four cells by four, and a motif takes two or four in a row.
const CELL: f32 = SIDE as f32 / 4.0;

/// What can be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motif {
    Blank,
    Faster,
    SlowDown,
    Brake,
    /// They point along the cloth's `across`, from whichever side they are seen.
    Chevrons,
    Name,
    Checkpoint,
}

/// A motif, the colour of the cloth and the colour of the ink.
pub(super) type Print = (Motif, Vec3, Vec3);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    place: Vec3,
    spot: Vec2,
    paints: [Paint; 2],
}

#[derive(Default)]
pub(super) struct Prints {
    /// Made when something is first printed.
    press: Option<Press>,
    quads: Vec<[Vertex; 4]>,
}

struct Press {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    texture: TextureId,
}

impl Prints {
    /// A piece of cloth round `centre`, off the eye, which reads from both sides. `across` and `up` reach its edges.
    pub fn put(&mut self, centre: Vec3, across: Vec3, up: Vec3, (motif, cloth, ink): Print) {
        let side = across.cross(up).dot(centre).signum();
        let reading = if motif == Motif::Chevrons { side } else { 1.0 };
        let (middle, half) = motif.frame();
        self.quads.push([(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, y)| Vertex {
            place: centre + across * side * x + up * y,
            spot: (middle + half * Vec2::new(x * reading, y)) / SIDE as f32,
            paints: [cloth.into(), ink.into()],
        }));
    }

    /// Draws what has been put, and forgets it.
    pub fn draw(&mut self, gpu: &mut Gpu) {
        self.quads.truncate(MAX_QUADS);
        if !self.quads.is_empty() {
            let press = self.press.get_or_insert_with(|| Press::new(gpu));
            gpu.write(press.vertices, &self.quads);
            gpu.use_pipeline(press.pipeline);
            gpu.draw(&[press.vertices], press.indices, &[press.texture], 0..self.quads.len() * 2, 1);
            self.quads.clear();
        }
    }
}

impl Press {
    fn new(gpu: &mut Gpu) -> Self {
        use VertexFormat::{Byte4, Float2, Float3};
        let pipeline = gpu.pipeline(&PipelineSpec {
            source: include_str!("shaders/print.glsl"),
            defines: "",
            mode: DrawMode::Opaque,
            vertex: &[("a_place", Float3), ("a_spot", Float2), ("a_cloth", Byte4), ("a_ink", Byte4)],
            instance: &[],
            textures: &["u_motifs"],
        });
        let texture = gpu.texture(SIDE, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::Nearest);
        gpu.gl.texture_update(texture, &engrave());
        gpu.gl.texture_generate_mipmaps(texture);
        Self {
            pipeline,
            vertices: gpu.dynamic_vertex_buffer::<[Vertex; 4]>(MAX_QUADS),
            indices: gpu.quad_indices(MAX_QUADS),
            texture,
        }
    }
}

impl Motif {
    /// Its middle in the texture and half its size, in texels.
    fn frame(self) -> (Vec2, Vec2) {
        let (column, row, cells) = match self {
            Self::Blank => return (Vec2::ZERO, Vec2::ZERO),
            Self::Faster => (1.0, 0.5, 1.0),
            Self::SlowDown => (3.0, 0.5, 1.0),
            Self::Brake => (1.0, 1.5, 1.0),
            Self::Chevrons => (3.0, 1.5, 1.0),
            Self::Name => (2.0, 2.5, 2.0),
            Self::Checkpoint => (2.0, 3.5, 2.0),
        };
        (Vec2::new(column, row) * CELL, Vec2::new(cells, 0.5) * CELL)
    }
}

/// Every motif, as the share of each texel that is inked.
fn engrave() -> Vec<u8> {
    let mut texels = vec![0_u8; SIDE * SIDE];
    let mut fill = |a: Vec2, b: Vec2| {
        let (min, max) = (a.min(b), a.max(b));
        for row in min.y as usize..=max.y as usize {
            for column in min.x as usize..=max.x as usize {
                let corner = Vec2::new(column as f32, row as f32);
                let inked = (max.min(corner + 1.0) - min.max(corner)).element_product();
                let texel = &mut texels[row * SIDE + column];
                *texel = texel.saturating_add((inked * 255.0).round() as u8);
            }
        }
    };
    // Each word has the height of its middle and its own height, as shares of half the motif's.
    for (motif, word, up, height) in [
        (Motif::Faster, "FASTER", 0.0, 1.15),
        (Motif::SlowDown, "SLOW", 0.44, 0.72),
        (Motif::SlowDown, "DOWN", -0.44, 0.72),
        (Motif::Brake, "BRAKE", 0.0, 1.2),
        (Motif::Name, "POWDERLINE", 0.0, 1.0),
        (Motif::Checkpoint, "CHECKPOINT", 0.0, 1.1),
    ] {
        let ((middle, half), strips) = (motif.frame(), lettering(word));
        let width = strips.iter().flatten().fold(0.0, |width, corner| corner.x.abs().max(width));
        let place = |corner: Vec2| middle + half * Vec2::new(corner.x / width * 0.86, up + corner.y * height);
        strips.into_iter().for_each(|[a, b]| fill(place(a), place(b)));
    }
    let (middle, half) = Motif::Chevrons.frame();
    for (chevron, row) in [-0.38, 0.46].into_iter().flat_map(|chevron| (-52..52).map(move |row| (chevron, row as f32)))
    {
        let tip = middle + Vec2::new(chevron * half.x + 36.0 - (row + 0.5).abs() * 0.75, row);
        fill(tip - Vec2::X * 44.0, tip + Vec2::Y);
    }
    texels
}
