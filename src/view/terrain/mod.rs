//! The snow of the 77 chunks round the rider, streamed in ahead of need.

mod grain;
mod mesh;
mod shadows;
mod skirt;

pub(super) use skirt::Skirt;

use super::Quality;
use super::camera::Camera;
use super::gpu::{Gpu, Layer, Recipe};
use super::palette::Daylight;
use super::units::{place, precise, real};
use glam::{DVec3, Vec2, Vec3, Vec4};
use macroquad::miniquad::{BufferId, MipmapFilterMode, Pipeline, TextureFormat, TextureId, TextureWrap, VertexFormat};

use powderline_sim::mountain::{Chunk, ChunkId, Region, RegionKind};
use powderline_sim::{Fx, Mountain};
use shadows::Plate;
use std::collections::BTreeMap;

/// Chunks drawn to each side of the rider's, above it and below it.
const WINDOW: (i32, i32, i32) = (3, 1, 9);
const SIZE: f32 = Chunk::SIZE as f32;
/// Each level of detail has half the cells across of the one before.
const LEVELS: usize = 4;
/// Each level of detail melts into the next between these distances from the eye, and is replaced once
/// all of a chunk has. A level begins to melt a whole chunk after the last has ended, so that
/// neighbours always agree along their edge.
const MELT: [(f32, f32); LEVELS] = [(40.0, 70.0), (150.0, 200.0), (280.0, 340.0), (1e6, 2e6)];
/// A mesh is built this many metres before it is needed.
const FORESIGHT: f32 = 20.0;
/// No more is begun in a frame once this much has been spent, in seconds.
pub(super) const BUDGET: f64 = 0.000_5;

pub(super) struct Terrain {
    /// With no shadows, with no grain, with plain ripples, and with textured grain.
    pipelines: [Pipeline; 4],
    /// The cells across a chunk at its finest, and each level's indices.
    grid: Option<(usize, [BufferId; LEVELS])>,
    grain: TextureId,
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
    /// The middle of its snow, from the corner.
    middle: Vec3,
    /// Where the piste begins and ends, from the corner.
    piste: Vec2,
    shadows: TextureId,
    meshes: [Option<BufferId>; LEVELS],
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

impl Terrain {
    pub fn new(gpu: &mut Gpu) -> Self {
        let texel = 1.0 / shadows::SIDE as f32;
        let defines =
            format!("#define SHADOW_SCALE {:?}\n#define SHADOW_OFFSET {:?}\n", (1.0 - texel) / SIZE, texel / 2.0);
        let pipelines = ["#define BARE", "", "#define NEAR", "#define NEAR\n#define FINE"].map(|detail| {
            gpu.pipeline(&Recipe {
                source: include_str!("../../../assets/shaders/snow.glsl"),
                defines: &format!("{defines}{detail}"),
                layer: Layer::Solid,
                vertex: &[
                    ("a_place", VertexFormat::Float4),
                    ("a_slope", VertexFormat::Float4),
                    ("a_cover", VertexFormat::Float4),
                ],
                instance: &[],
                textures: &["u_shadows", "u_grain"],
            })
        });
        let grain = gpu.texture(grain::SIDE, TextureFormat::RGBA8, TextureWrap::Repeat, MipmapFilterMode::Linear);
        gpu.gl.texture_update(grain, &grain::paint());
        gpu.gl.texture_generate_mipmaps(grain);

        Self {
            pipelines,
            grid: None,
            grain,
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
        if let Some((_, indices)) = self.grid.take_if(|(cells, _)| *cells != quality.snow_cells()) {
            let in_use = self.tiles.values_mut().flat_map(|tile| std::mem::take(&mut tile.meshes)).flatten();
            let spare = std::mem::take(&mut self.spare_meshes).into_iter().flatten();
            in_use.chain(spare).chain(indices).for_each(|buffer| gpu.gl.delete_buffer(buffer));
        }
        let cells = quality.snow_cells();
        self.grid
            .get_or_insert_with(|| (cells, std::array::from_fn(|level| gpu.indices(&mesh::indices(cells >> level)))));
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
        let (began, cells) = (clock(), self.grid.map_or(0, |(cells, _)| cells));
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
                    self.spare_meshes[index].extend(slot.take());
                } else if slot.is_none() && (index == level(distance) || in_budget()) {
                    let vertices = mesh::build(mountain.terrain(), id, cells >> index, tile.corner.y);
                    let spare = self.spare_meshes[index].pop().inspect(|&buffer| gpu.write(buffer, &vertices));
                    *slot = Some(spare.unwrap_or_else(|| gpu.vertices(&vertices)));
                }
            }
        }
        if whole {
            self.centre = Some(rider);
        }
        loading
    }

    pub fn draw(&self, gpu: &mut Gpu, camera: &Camera, quality: Quality) {
        let (Some(centre), Some((cells, indices))) = (self.centre, self.grid) else { return };
        let shown = |(id, tile): &(&ChunkId, &Tile)| {
            in_window(**id, centre) && camera.sees(camera.relative(tile.corner) + tile.middle, SIZE * 0.82)
        };
        let mut tiles: Vec<(f32, &Tile)> =
            self.tiles.iter().filter(shown).map(|(_, tile)| (tile.distance(camera), tile)).collect();
        // Nearest first, so that hidden snow is never shaded.
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut applied = None;
        for (distance, tile) in tiles {
            let level = level(distance);
            // Grain has faded out by the end of the first level and, at low quality, shadows by the end of the second.
            let low = quality == Quality::Low;
            let detail = if level == 0 { 3 - usize::from(low) } else { usize::from(level == 1 || !low) };
            if applied.replace(detail) != Some(detail) {
                gpu.gl.apply_pipeline(&self.pipelines[detail]);
            }
            // Looking down the run, the rows behind the eye cannot be in the picture.
            let (cells, corner) = (cells >> level, camera.relative(tile.corner));
            let behind = if camera.looks_downhill() {
                (((-corner.z - 2.0) / SIZE * cells as f32) as usize).min(cells)
            } else {
                0
            };
            let Some(buffer) = tile.meshes[level] else { continue };
            gpu.uniforms.draw = [
                corner.extend(tile.piste.x),
                Vec4::new(MELT[level].0, MELT[level].1, tile.piste.y, f32::from(low && level == 1)),
            ];
            gpu.draw(&[buffer], indices[level], &[tile.shadows, self.grain], 2 * cells * behind..2 * cells * cells, 1);
            gpu.tally.chunks += 1;
        }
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
        let on_snow = |at: powderline_sim::Vec2| place(at.at_height(terrain.height(at)));
        let corner = on_snow(area.min);
        let piste = [area.min.z, area.max.z]
            .map(|depth| Region::at(terrain, depth))
            .into_iter()
            .find(|region| region.kind == RegionKind::Piste && id.column == 0);
        let from_corner = |depth: Fx| real(depth - area.min.z);
        let shadows = self.spare_shadows.pop();
        let shadows = shadows.unwrap_or_else(|| {
            gpu.texture(shadows::SIDE, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::Nearest)
        });
        gpu.gl.texture_update(shadows, &plate.texels);
        gpu.gl.texture_generate_mipmaps(shadows);
        Tile {
            corner: DVec3::new(precise(area.min.x), corner.y, precise(area.min.z)),
            middle: (on_snow((area.min + area.max) / 2) - corner).as_vec3(),
            piste: piste.map_or(Vec2::ZERO, |region| Vec2::new(from_corner(region.from), from_corner(region.to))),
            shadows,
            meshes: [None; LEVELS],
        }
    }

    fn release(&mut self, unwanted: impl Fn(ChunkId) -> bool) {
        for (_, tile) in self.tiles.extract_if(.., |&id, _| unwanted(id)) {
            self.spare_shadows.push(tile.shadows);
            self.spare_meshes.iter_mut().zip(tile.meshes).for_each(|(spares, mesh)| spares.extend(mesh));
        }
    }
}

impl Tile {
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
