//! Keeps the tiles of snow that are round the eye: the mountain's chunks, and a course's segments and hills alike.

use super::{ShadowMap, ShadowTexture};
use crate::Quality;
use crate::gpu::Gpu;
use crate::scene::StreamingContext;
use std::collections::BTreeMap;

/// Builds tiles as they are needed, or ahead of need as the frame's budget allows, and drops those left behind.
pub(crate) struct TileStreamer<Id, Tile> {
    pub tiles: BTreeMap<Id, Tile>,
    pub textures: ShadowTextures,
}

/// A piece of snow that is built and dropped whole.
pub(crate) trait SnowTile {
    fn shadow_map(&self) -> Option<ShadowTexture>;
}

/// When something will be needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Now,
    Soon,
    Later,
}

/// The textures of shadow maps are used again rather than freed, so memory stays level.
#[derive(Default)]
pub(crate) struct ShadowTextures {
    spare: Vec<ShadowTexture>,
}

impl<Id, Tile> Default for TileStreamer<Id, Tile> {
    fn default() -> Self {
        Self { tiles: BTreeMap::new(), textures: ShadowTextures::default() }
    }
}

impl<Id: Copy + Ord, Tile: SnowTile> TileStreamer<Id, Tile> {
    /// Builds those of `ids` that are missing and due, and says whether all are then there. `build` may give nothing,
    /// if it needs more frames to finish.
    pub fn load(
        &mut self,
        context: &StreamingContext,
        ids: impl IntoIterator<Item = Id>,
        need: impl Fn(Id) -> Need,
        mut build: impl FnMut(Id, &mut ShadowTextures) -> Option<Tile>,
    ) -> bool {
        let mut whole = true;
        for id in ids {
            if self.tiles.contains_key(&id) {
                continue;
            }
            if need(id).is_due(context)
                && let Some(tile) = build(id, &mut self.textures)
            {
                self.tiles.insert(id, tile);
            } else {
                whole = false;
            }
        }
        whole
    }

    /// Takes out the tiles that are `unwanted`, keeping their textures.
    pub fn unload(&mut self, unwanted: impl Fn(Id, &Tile) -> bool) -> Vec<Tile> {
        let gone: Vec<Tile> = self.tiles.extract_if(.., |&id, tile| unwanted(id, tile)).map(|(_, tile)| tile).collect();
        self.textures.spare.extend(gone.iter().filter_map(Tile::shadow_map));
        gone
    }
}

impl Need {
    /// The first of these that holds.
    pub fn of(now: bool, soon: bool) -> Self {
        match (now, soon) {
            (true, _) => Self::Now,
            (false, true) => Self::Soon,
            (false, false) => Self::Later,
        }
    }

    /// Whether the work is to be done in this frame.
    pub fn is_due(self, context: &StreamingContext) -> bool {
        self == Self::Now || (self == Self::Soon && context.in_budget())
    }
}

impl ShadowTextures {
    pub fn upload(&mut self, gpu: &mut Gpu, map: &ShadowMap, quality: Quality) -> ShadowTexture {
        map.upload(gpu, self.spare.pop(), quality)
    }

    pub fn release(&mut self, texture: Option<ShadowTexture>) {
        self.spare.extend(texture);
    }
}
