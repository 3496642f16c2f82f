//! The snow of the 77 chunks round the rider, streamed in ahead of need.

mod blocks;
mod grain;
mod mesh;
pub(super) mod shadows;
mod skirt;
mod snow;

pub(super) use mesh::Vertex;
pub(super) use skirt::Skirt;
pub(super) use snow::{Shading, grain_texture};

use super::Quality;
use super::camera::Camera;
use super::gpu::Gpu;
use super::horizon::Horizon;
use super::math::{place, real};
use super::palette::Daylight;
use blocks::Blocks;
use glam::{DVec3, Vec2, Vec3};
use macroquad::miniquad::{BufferId, TextureId};
use powderline_sim::mountain::{Chunk, ChunkId, Region, RegionKind};
use powderline_sim::{Fx, Mountain};
use shadows::{Plate, Reach};
use snow::{Mesh, Piece, Snow};
use std::collections::BTreeMap;

/// Chunks drawn to each side of the rider's, above it and below it.
const WINDOW: (i32, i32, i32) = (3, 1, 9);
pub(super) const SIZE: f32 = Chunk::SIZE as f32;
/// Each level of detail has half the cells across of the one before.
const LEVELS: usize = 4;
/// Each level of detail melts into the next between these distances from the eye, and is replaced once
/// all of a chunk has. A level begins to melt a whole chunk after the last has ended, so that
/// neighbours always agree along their edge.
const MELT: [(f32, f32); LEVELS] = [(40.0, 70.0), (150.0, 200.0), (280.0, 340.0), (420.0, 520.0)];
/// A mesh is built this many metres before it is needed.
const FORESIGHT: f32 = 20.0;
/// No more is begun in a frame once this much has been spent, in seconds.
pub(super) const BUDGET: f64 = 0.000_5;

pub(super) struct Terrain {
    snow: Snow,
    /// The cells across a chunk at its finest.
    cells: usize,
    tiles: BTreeMap<ChunkId, Tile>,
    /// Buffers and textures are used again rather than freed, so memory stays level.
    spare_meshes: [Vec<BufferId>; LEVELS],
    spare_shadows: Vec<TextureId>,
    plate: Option<Plate>,
    /// The chunk whose window is being drawn. It trails the rider's until the new window is whole.
    centre: Option<ChunkId>,
}

struct Tile {
    corner: DVec3,
    /// Where the piste begins and ends, from the corner.
    piste: Vec2,
    shadows: TextureId,
    reach: Reach,
    meshes: [Option<Mesh>; LEVELS],
}

/// Whether the chunk is among the 77 round `centre`.
fn in_window(id: ChunkId, centre: ChunkId) -> bool {
    (id.column - centre.column).abs() <= WINDOW.0 && (-WINDOW.1..=WINDOW.2).contains(&(id.row - centre.row))
}

fn window(centre: ChunkId) -> impl Iterator<Item = ChunkId> {
    (-WINDOW.1..=WINDOW.2).flat_map(move |row| {
        (-WINDOW.0..=WINDOW.0).map(move |column| ChunkId { column: centre.column + column, row: centre.row + row })
    })
}

/// The level of detail for a chunk whose nearest point is `distance` away.
fn level(distance: f32) -> usize {
    MELT.iter().position(|&(_, end)| distance < end).unwrap_or(LEVELS - 1)
}

/// The chunks of the window that may be in the picture, nearest first.
fn pieces<'a>(tiles: &'a BTreeMap<ChunkId, Tile>, centre: Option<ChunkId>, camera: &Camera) -> Vec<Piece<'a>> {
    let tiles = centre.into_iter().flat_map(window).filter_map(|id| tiles.get(&id));
    let mut tiles: Vec<(f32, &Tile)> = tiles.map(|tile| (tile.distance(camera), tile)).collect();
    tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
    let pieces = tiles.into_iter().filter_map(|(distance, tile)| tile.piece(camera, level(distance)));
    pieces.filter(|piece| camera.sees(piece.corner + piece.mesh.blocks.middle(), SIZE)).collect()
}

impl Terrain {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            snow: Snow::new(gpu),
            cells: 0,
            tiles: BTreeMap::new(),
            spare_meshes: Default::default(),
            spare_shadows: Vec::new(),
            plate: None,
            centre: None,
        }
    }

    pub fn centre(&self) -> Option<ChunkId> {
        self.centre
    }

    /// Forgets the mountain.
    pub fn clear(&mut self) {
        self.release(|_| true);
        (self.centre, self.plate) = (None, None);
    }

    /// Changes how fine the meshes are. They are all built again in the next frame.
    pub fn set_quality(&mut self, gpu: &mut Gpu, quality: Quality) {
        if std::mem::replace(&mut self.cells, quality.snow_cells()) != self.cells {
            let in_use = self.tiles.values_mut().flat_map(|tile| std::mem::take(&mut tile.meshes)).flatten();
            let spare = std::mem::take(&mut self.spare_meshes).into_iter().flatten();
            in_use.map(|mesh| mesh.buffer).chain(spare).for_each(|buffer| gpu.gl.delete_buffer(buffer));
        }
    }

    /// Builds a little of what will soon be needed. After a jump to another place it builds all that is
    /// needed at once, and returns true.
    pub fn stream(
        &mut self,
        gpu: &mut Gpu,
        mountain: &Mountain,
        daylight: &Daylight,
        camera: &Camera,
        rider: ChunkId,
        clock: fn() -> f64,
    ) -> bool {
        let (began, cells) = (clock(), self.cells);
        let adrift = |centre: ChunkId| (centre.row - rider.row).abs().max((centre.column - rider.column).abs()) > 1;
        let loading = self.centre.is_none_or(adrift);
        let keep = self.centre.filter(|_| !loading).unwrap_or(rider);
        self.release(|id| !in_window(id, rider) && !in_window(id, keep));

        let mut whole = true;
        for id in window(rider).chain(window(keep)) {
            let in_budget = || loading || clock() - began < BUDGET;
            if !self.tiles.contains_key(&id) {
                let Some(plate) = self.shadows_of(id, mountain, daylight, in_budget) else {
                    whole = false;
                    continue;
                };
                let tile = self.tile(gpu, mountain.terrain(), &plate);
                self.tiles.insert(id, tile);
            }
            let tile = self.tiles.get_mut(&id).expect("it was just made");
            let distance = tile.distance(camera);
            let wanted = level(distance - FORESIGHT)..=level(distance + FORESIGHT);
            for (index, slot) in tile.meshes.iter_mut().enumerate() {
                if !wanted.contains(&index) {
                    self.spare_meshes[index].extend(slot.take().map(|mesh| mesh.buffer));
                } else if slot.is_none() && (index == level(distance) || in_budget()) {
                    let vertices = mesh::build(mountain.terrain(), id, cells >> index, tile.corner.y);
                    let spare = self.spare_meshes[index].pop().inspect(|&buffer| gpu.write(buffer, &vertices));
                    let blocks = Blocks::new(&vertices, cells >> index, &tile.reach);
                    let buffer = spare.unwrap_or_else(|| gpu.vertices(&vertices));
                    *slot = Some(Mesh { buffer, blocks, vertices: (index == LEVELS - 1).then_some(vertices) });
                }
            }
        }
        if whole {
            self.centre = Some(rider);
        }
        loading
    }

    pub fn trace(&self, horizon: &mut Horizon, camera: &Camera) {
        for piece in pieces(&self.tiles, self.centre, camera) {
            piece.mesh.blocks.trace(horizon, camera, piece.corner);
        }
    }

    pub fn draw(&mut self, gpu: &mut Gpu, camera: &Camera, quality: Quality) {
        self.snow.draw(gpu, camera, quality, &pieces(&self.tiles, self.centre, camera));
    }

    /// Works on a chunk's shadows while there is time, and gives them once they are whole.
    fn shadows_of(
        &mut self,
        id: ChunkId,
        mountain: &Mountain,
        daylight: &Daylight,
        in_budget: impl Fn() -> bool,
    ) -> Option<Plate> {
        if !in_budget() {
            return None;
        }
        self.plate.take_if(|plate| plate.id != id);
        let whole = self.plate.get_or_insert_with(|| Plate::new(mountain, id, daylight.sun)).expose(in_budget);
        self.plate.take_if(|_| whole)
    }

    fn tile(&mut self, gpu: &mut Gpu, terrain: &powderline_sim::mountain::Terrain, plate: &Plate) -> Tile {
        let (id, area) = (plate.id, plate.id.area());
        let piste = [area.min.z, area.max.z]
            .map(|depth| Region::at(terrain, depth))
            .into_iter()
            .find(|region| region.kind == RegionKind::Piste && id.column == 0);
        let from_corner = |depth: Fx| real(depth - area.min.z);
        let shadows = shadows::upload(gpu, self.spare_shadows.pop(), &plate.texels);
        Tile {
            corner: place(area.min.at_height(terrain.height(area.min))),
            piste: piste.map_or(Vec2::ZERO, |region| Vec2::new(from_corner(region.from), from_corner(region.to))),
            shadows,
            reach: plate.reach(),
            meshes: Default::default(),
        }
    }

    fn release(&mut self, unwanted: impl Fn(ChunkId) -> bool) {
        for (_, tile) in self.tiles.extract_if(.., |&id, _| unwanted(id)) {
            self.spare_shadows.push(tile.shadows);
            self.spare_meshes
                .iter_mut()
                .zip(tile.meshes)
                .for_each(|(spares, mesh)| spares.extend(mesh.map(|mesh| mesh.buffer)));
        }
    }
}

impl Tile {
    fn piece(&self, camera: &Camera, level: usize) -> Option<Piece<'_>> {
        let mesh = self.meshes[level].as_ref()?;
        let corner = camera.relative(self.corner);
        Some(Piece { level, corner, piste: self.piste, mesh, shadows: self.shadows })
    }

    /// From the eye to its nearest point, measured as the shader measures it.
    fn distance(&self, camera: &Camera) -> f32 {
        let middle = camera.relative(self.corner) + Vec3::splat(SIZE / 2.0);
        middle.x.abs().max(middle.z.abs()) - SIZE / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_77_chunks_and_its_levels_meet_without_a_crack() {
        assert_eq!(window(ChunkId { column: 2, row: 5 }).count(), 77);
        assert!(MELT.windows(2).all(|pair| pair[1].0 >= pair[0].1 + SIZE));
    }
}
