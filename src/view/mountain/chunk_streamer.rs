//! Which of the chunks' meshes and shadow maps are needed, and when.

use super::chunk_culling::CullBlocks;
use super::chunk_shadows::{ShadowBaker, ShadowMask};
use super::{chunk_mesh, chunk_window, lod, road};
use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::math::{map_position, world_position};
use crate::scene::StreamingContext;
use crate::snow::{CHUNK_SIZE, Need, ShadowTexture, SnowTile, SnowVertex, TileStreamer};
use glam::{DVec3, Vec2, Vec3};
use macroquad::miniquad::BufferId;
use powderline_sim::mountain::{ChunkId, Terrain};
use powderline_sim::{Mountain, SharedSort};

/// A mesh is built this many metres before it is needed.
const PREFETCH: f32 = 20.0;

#[derive(Default)]
pub(super) struct ChunkStreamer {
    loaded: TileStreamer<ChunkId, LoadedChunk>,
    buffers: MeshBuffers,
    /// The shadows that the last frame had no time to finish.
    baking: Option<ShadowBaker>,
    /// The chunk whose window is being drawn. It trails the rider's until the new window is whole.
    centre: Option<ChunkId>,
}

/// Vertex buffers are used again rather than freed, so memory stays level.
#[derive(Default)]
struct MeshBuffers {
    /// The cells across a chunk at its finest, which sets their sizes.
    finest_cells: usize,
    /// By level of detail.
    spare: [Vec<BufferId>; lod::COUNT],
}

struct LoadedChunk {
    corner: DVec3,
    /// Where a road's asphalt begins and ends, in metres down the chunk.
    road_range: Vec2,
    shadow_map: ShadowTexture,
    shadow_mask: ShadowMask,
    /// By level of detail.
    meshes: [Option<ChunkMesh>; lod::COUNT],
}

/// One chunk at one level of detail.
pub(super) struct ChunkMesh {
    pub buffer: BufferId,
    pub blocks: CullBlocks,
    /// Kept at the coarsest level, where many chunks are merged into one draw.
    pub vertices: Option<Vec<SnowVertex>>,
}

/// One chunk, as it is to be drawn this frame.
pub(super) struct VisibleChunk<'a> {
    pub lod: usize,
    pub corner: Vec3,
    pub road_range: Vec2,
    pub mesh: &'a ChunkMesh,
    pub shadow_map: ShadowTexture,
}

impl ChunkStreamer {
    pub fn centre(&self) -> Option<ChunkId> {
        self.centre
    }

    /// Forgets the mountain.
    pub fn clear(&mut self) {
        self.unload(|_| true);
        self.centre = None;
        self.baking = None;
    }

    /// Builds a little of what will soon be needed. After a jump to another place it builds all that is
    /// needed at once, and returns true.
    pub fn stream(&mut self, gpu: &mut Gpu, mountain: &Mountain, context: &StreamingContext) -> bool {
        self.set_finest_cells(gpu, context.quality.detail().chunk_cells);
        let wanted = ChunkId::at(map_position(context.rider));
        let is_neighbour = |id: &ChunkId| (id.row - wanted.row).abs() <= 1 && (id.column - wanted.column).abs() <= 1;
        let nearby_centre = self.centre.filter(is_neighbour);
        let loading = nearby_centre.is_none();
        let drawn = nearby_centre.unwrap_or(wanted);
        self.unload(|id| !chunk_window::contains(wanted, id) && !chunk_window::contains(drawn, id));

        for (&id, chunk) in &mut self.loaded.tiles {
            chunk.update_meshes(gpu, mountain, id, &mut self.buffers, context);
        }
        let need = |_| Need::of(loading, true);
        let whole = self.loaded.load(context, chunk_window::chunks(wanted), need, |id, textures| {
            let begun = self.baking.take().filter(|baker| baker.id == id);
            let mut baker = begun.unwrap_or_else(|| ShadowBaker::new(mountain, id, context.daylight.sun));
            if !baker.bake(|| loading || context.in_budget()) {
                self.baking = Some(baker);
                return None;
            }
            let shadow_map = textures.upload(gpu, &baker.map, context.quality);
            let mut chunk = LoadedChunk::new(mountain.terrain(), &baker, shadow_map);
            chunk.update_meshes(gpu, mountain, id, &mut self.buffers, context);
            Some(chunk)
        });
        if whole {
            self.centre = Some(wanted);
        }
        loading
    }

    /// The chunks of the window that may be in the picture, nearest first.
    pub fn visible(&self, camera: &Camera) -> Vec<VisibleChunk<'_>> {
        let Some(centre) = self.centre else { return Vec::new() };
        let chunks = chunk_window::chunks(centre).filter_map(|id| self.loaded.tiles.get(&id));
        let mut by_distance: Vec<_> = chunks.map(|chunk| (chunk.distance(camera), chunk)).collect();
        by_distance.order_by(|(a, _), (b, _)| a.total_cmp(b));
        by_distance.into_iter().filter_map(|(distance, chunk)| chunk.if_visible(camera, lod::at(distance))).collect()
    }

    /// Changes how fine the meshes are. They are then all built again.
    fn set_finest_cells(&mut self, gpu: &mut Gpu, cells: usize) {
        if self.buffers.finest_cells == cells {
            return;
        }
        self.buffers.finest_cells = cells;
        let in_use = self.loaded.tiles.values_mut().flat_map(|chunk| std::mem::take(&mut chunk.meshes)).flatten();
        let spare = std::mem::take(&mut self.buffers.spare).into_iter().flatten();
        for buffer in in_use.map(|mesh| mesh.buffer).chain(spare) {
            gpu.gl.delete_buffer(buffer);
        }
    }

    fn unload(&mut self, unwanted: impl Fn(ChunkId) -> bool) {
        for chunk in self.loaded.unload(|id, _| unwanted(id)) {
            for (spares, mesh) in self.buffers.spare.iter_mut().zip(chunk.meshes) {
                spares.extend(mesh.map(|mesh| mesh.buffer));
            }
        }
    }
}

impl SnowTile for LoadedChunk {
    fn shadow_map(&self) -> Option<ShadowTexture> {
        Some(self.shadow_map)
    }
}

impl LoadedChunk {
    /// A chunk whose shadows have been baked. It has no meshes yet.
    fn new(terrain: &Terrain, baked: &ShadowBaker, shadow_map: ShadowTexture) -> Self {
        let corner = baked.id.area().min;
        Self {
            corner: world_position(corner.at_height(terrain.height(corner))),
            road_range: road::asphalt_range(terrain, baked.id),
            shadow_map,
            shadow_mask: ShadowMask::new(&baked.map),
            meshes: Default::default(),
        }
    }

    /// Gives it the mesh that it needs now and, if there is time, any that it soon may. It loses the rest.
    fn update_meshes(
        &mut self,
        gpu: &mut Gpu,
        mountain: &Mountain,
        id: ChunkId,
        buffers: &mut MeshBuffers,
        context: &StreamingContext,
    ) {
        let distance = self.distance(context.camera);
        let soon_needed = lod::at(distance - PREFETCH)..=lod::at(distance + PREFETCH);
        for (level, (slot, spares)) in self.meshes.iter_mut().zip(&mut buffers.spare).enumerate() {
            let need = Need::of(level == lod::at(distance), soon_needed.contains(&level));
            if need == Need::Later {
                spares.extend(slot.take().map(|mesh| mesh.buffer));
            } else if slot.is_none() && need.is_due(context) {
                let cells = buffers.finest_cells >> level;
                let vertices = chunk_mesh::build(mountain, id, cells, self.corner.y);
                *slot = Some(ChunkMesh {
                    buffer: upload(gpu, spares.pop(), &vertices),
                    blocks: CullBlocks::new(&vertices, cells, &self.shadow_mask),
                    vertices: (level == lod::COARSEST).then_some(vertices),
                });
            }
        }
    }

    fn if_visible(&self, camera: &Camera, lod: usize) -> Option<VisibleChunk<'_>> {
        let mesh = self.meshes[lod].as_ref()?;
        let corner = camera.relative(self.corner);
        let chunk = VisibleChunk { lod, corner, road_range: self.road_range, mesh, shadow_map: self.shadow_map };
        mesh.blocks.may_show(camera, corner).then_some(chunk)
    }

    fn distance(&self, camera: &Camera) -> f32 {
        lod::distance(camera.relative(self.corner) + Vec3::splat(CHUNK_SIZE / 2.0), CHUNK_SIZE)
    }
}

/// Puts vertices into a `spare` buffer of their size, or a new one.
fn upload(gpu: &mut Gpu, spare: Option<BufferId>, vertices: &[SnowVertex]) -> BufferId {
    let Some(buffer) = spare else { return gpu.vertex_buffer(vertices) };
    gpu.write(buffer, vertices);
    buffer
}
