//! Draws the snow of a course, which comes in sheets: stretches of track, and tiles of hillside.

use super::{HORIZON, bent, sink};
use crate::Quality;
use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::horizon::{Horizon, Spot};
use crate::landscape::Sight;
use crate::terrain::{self, Shading, Vertex};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use macroquad::miniquad::{BufferId, Pipeline, TextureId};
use std::collections::BTreeMap;

/// Room for all the tiles in reach at once, and for 6 km of track.
const MAX_VERTICES: usize = 1 << 15;
/// Grain is gone by this many metres from the eye.
const GRAINED: f32 = 70.0;
/// From this many metres, low quality draws the hills with fewer cells.
const COARSE: f32 = 180.0;

/// A piece of snow.
pub(super) struct Sheet {
    /// The corner of the square on the map that holds it, at its middle's height.
    pub corner: DVec3,
    pub size: f32,
    /// From the corner, the middle of a ball that holds it; and that ball's radius.
    ball: (Vec3, f32),
    /// For a stretch, half the width of its lane.
    lane: Option<f32>,
    /// For near the eye and, if it has one, for far off.
    meshes: Vec<Mesh>,
    pub shadows: Option<TextureId>,
}

pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    /// How many of its triangles, from the first, a shadow may touch.
    shadowed: usize,
}

/// Each kind of ground has a buffer and a place in the drawing order of its own.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    TrackPosition,
    Hills,
}

/// A buffer for each kind, which is filled each frame with the sheets in view.
pub(super) struct Sheets {
    pipelines: BTreeMap<Shading, Pipeline>,
    grain: Option<TextureId>,
    buffers: [(BufferId, BufferId); 2],
    gathered: Mesh,
}

impl Mesh {
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u16>) -> Self {
        Self { vertices, indices, shadowed: 0 }
    }

    /// Joins rows of `columns` vertices, which run to the right of the way that the rows advance. A cell is named
    /// by its corners.
    pub fn grid(vertices: Vec<Vertex>, columns: usize, wanted: impl Fn([usize; 4]) -> bool) -> Self {
        let cells = (0..vertices.len() - columns).filter(|corner| corner % columns < columns - 1);
        let cells = cells.map(|corner| [corner, corner + columns, corner + columns + 1, corner + 1]);
        let indices = cells.filter(|&cell| wanted(cell)).flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let indices = indices.map(|index| index as u16).collect();
        Self::new(vertices, indices)
    }

    /// Its vertices, when its `corner` is so far off the eye.
    fn spots(&self, horizon: &Horizon, corner: Vec3) -> Vec<Spot> {
        self.vertices.iter().map(|vertex| horizon.spot(bent(corner + vertex.place()))).collect()
    }
}

impl Sheet {
    /// The meshes' vertices are given from `origin`.
    pub fn new(origin: DVec3, mut meshes: Vec<Mesh>, lane: Option<f32>) -> Self {
        let places = meshes[0].vertices.iter().map(Vertex::place);
        let (min, max) = places.fold((Vec3::MAX, Vec3::MIN), |(min, max), place| (min.min(place), max.max(place)));
        let corner = min.with_y(min.y.midpoint(max.y));
        meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices).for_each(|vertex| *vertex = vertex.moved(-corner));
        let (size, ball) = ((max - min).xz().max_element(), (min.midpoint(max) - corner, min.distance(max) / 2.0));
        Self { corner: origin + corner.as_dvec3(), size, ball, lane, meshes, shadows: None }
    }

    /// Takes its shadows, and sorts the cells that they touch from those that a cheaper shader can draw.
    pub fn shade(&mut self, texture: TextureId, texels: &[u8]) {
        let (side, pitch) = (terrain::shadows::SIDE, self.size / (terrain::shadows::SIDE - 1) as f32);
        for Mesh { vertices, indices, shadowed } in &mut self.meshes {
            let touched = |cell: &&[u16]| {
                let corners = cell.iter().map(|&index| vertices[usize::from(index)].place().xz() / pitch);
                let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
                let (min, max) = (min.as_uvec2(), (max + 2.0).min(Vec2::splat(side as f32)).as_uvec2());
                let line = |row: u32| &texels[row as usize * side..][min.x as usize..max.x as usize];
                (min.y..max.y).any(|row| line(row).iter().any(|&texel| texel > 40))
            };
            let (dark, open): (Vec<_>, Vec<_>) = indices.chunks(6).partition(touched);
            (*shadowed, *indices) = (2 * dark.len(), [dark.concat(), open.concat()].concat());
        }
        self.shadows = Some(texture);
    }

    pub fn trace(&self, horizon: &mut Horizon, camera: &Camera, quality: Quality) {
        if let Some(range) = self.drawn_from(camera) {
            let mesh = self.mesh(range, quality);
            let spots = mesh.spots(horizon, camera.relative(self.corner));
            for corners in mesh.indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| spots[usize::from(corners[corner])]);
                horizon.add(a, b);
                horizon.add(b, c);
            }
        }
    }

    /// Its range, if it is to be drawn.
    fn drawn_from(&self, camera: &Camera) -> Option<f32> {
        Some(self.range(camera)).filter(|&range| range < HORIZON.1 && self.shows(camera, 0.0))
    }

    fn mesh(&self, range: f32, quality: Quality) -> &Mesh {
        let far = if self.lane.is_some() { range > GRAINED } else { quality == Quality::Low && range > COARSE };
        &self.meshes[usize::from(far).min(self.meshes.len() - 1)]
    }

    /// Level metres from the eye to the nearest point of its square.
    pub fn range(&self, camera: &Camera) -> f32 {
        let corner = camera.relative(self.corner).xz();
        Vec2::ZERO.clamp(corner, corner + self.size).length()
    }

    /// Whether it may be in the picture, or anything that stands up to `margin` from it.
    pub fn shows(&self, camera: &Camera, margin: f32) -> bool {
        let middle = camera.relative(self.corner) + self.ball.0;
        camera.sees(bent(middle), self.ball.1 + margin + sink(middle).sqrt() * 4.0)
    }
}

impl Sheets {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            pipelines: BTreeMap::new(),
            grain: None,
            buffers: [(); 2].map(|()| {
                (gpu.dynamic_vertex_buffer::<Vertex>(MAX_VERTICES), gpu.index_stream::<u16>(6 * MAX_VERTICES))
            }),
            gathered: Mesh::new(Vec::new(), Vec::new()),
        }
    }

    /// Draws the sheets that are in the picture. Those too far off for shadows take one draw between them.
    pub fn draw<'a>(
        &mut self,
        gpu: &mut Gpu,
        Sight { camera, horizon, quality }: Sight,
        kind: Kind,
        sheets: impl Iterator<Item = &'a Sheet>,
    ) {
        let (reach, (vertices, indices)) = (quality.lane_shadows(), self.buffers[kind as usize]);
        let mut sheets: Vec<_> = sheets.filter_map(|sheet| Some((sheet.drawn_from(camera)?, sheet))).collect();
        sheets.sort_by(|a, b| a.0.total_cmp(&b.0));
        gpu.stats.chunks += sheets.len() as u32;
        self.gathered.vertices.clear();
        self.gathered.indices.clear();
        let (near, distant) = sheets.split_at(sheets.partition_point(|&(range, _)| range < reach));
        let mut draws = Vec::new();
        for &(range, sheet) in near {
            let uniforms = [
                camera.relative(sheet.corner).extend(terrain::SIZE / sheet.size),
                Vec4::new(reach * 0.6, reach, sheet.lane.unwrap_or_default(), 1.0),
            ];
            let grain = (sheet.lane.is_some() && range < GRAINED).then_some(quality);
            let [start, open, end] =
                self.gather(sheet.mesh(range, quality), horizon, camera.relative(sheet.corner), Vec3::ZERO);
            // Keeping the open snow apart costs a draw, which only a renderer that is short of pixels repays.
            let open = if quality == Quality::Low { open } else { end };
            draws.extend([(uniforms, grain, sheet.shadows, start..open), (uniforms, grain, None, open..end)]);
        }
        let first = self.gathered.indices.len() / 3;
        for &(range, sheet) in distant {
            let corner = camera.relative(sheet.corner);
            self.gather(sheet.mesh(range, quality), horizon, corner, corner);
        }
        draws.push(([Vec4::ZERO, Vec4::Y], None, None, first..self.gathered.indices.len() / 3));
        gpu.write(vertices, &self.gathered.vertices);
        gpu.write(indices, &self.gathered.indices);

        for (uniforms, grain, shadows, triangles) in draws.into_iter().filter(|draw| !draw.3.is_empty()) {
            let shading = Shading { grain, shadowed: shadows.is_some(), laned: true };
            let grain =
                (grain > Some(Quality::Low)).then(|| *self.grain.get_or_insert_with(|| terrain::grain_texture(gpu)));
            let pipeline = *self.pipelines.entry(shading).or_insert_with(|| shading.compile(gpu));
            gpu.use_pipeline(pipeline);
            gpu.uniforms.draw = uniforms;
            gpu.draw(&[vertices], indices, &shadows.into_iter().chain(grain).collect::<Vec<_>>(), triangles, 1);
        }
    }

    /// Adds the triangles that the horizon does not hide. Gives where they begin, where those in the open do, and
    /// where they end.
    fn gather(&mut self, mesh: &Mesh, horizon: &Horizon, corner: Vec3, moved: Vec3) -> [usize; 3] {
        let Mesh { vertices, indices, .. } = &mut self.gathered;
        let first = indices.len() / 3;
        if vertices.len() + mesh.vertices.len() > MAX_VERTICES {
            return [first; 3];
        }
        let spots = mesh.spots(horizon, corner);
        let shows = |corners: &&[u16]| !horizon.hides([0, 1, 2].map(|corner| spots[usize::from(corners[corner])]));
        let [open, end] = <[_; 2]>::from(mesh.indices.split_at(3 * mesh.shadowed)).map(|part| {
            indices.extend(part.chunks(3).filter(shows).flatten().map(|index| index + vertices.len() as u16));
            indices.len() / 3
        });
        if end > first {
            vertices.extend(mesh.vertices.iter().map(|vertex| vertex.moved(moved)));
        }
        [first, open, end]
    }
}
