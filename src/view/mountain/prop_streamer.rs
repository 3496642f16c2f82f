//! Keeps the props of the chunks round the rider, preparing new ones a chunk at a time.

use super::chunk_window;
use super::props::ChunkProps;
use crate::quality::PropReach;
use powderline_sim::Mountain;
use powderline_sim::mountain::ChunkId;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct PropStreamer {
    loaded: BTreeMap<ChunkId, ChunkProps>,
    /// The centre and the reach of the window that is being filled.
    window: Option<(ChunkId, PropReach)>,
    /// The chunks of that window that are not yet loaded, the furthest down first.
    pending: Vec<ChunkId>,
}

impl PropStreamer {
    pub fn clear(&mut self) {
        self.loaded.clear();
        self.window = None;
    }

    /// Follows a move of the window, for as long as `in_budget`.
    pub fn stream(&mut self, mountain: &Mountain, centre: ChunkId, reach: PropReach, in_budget: impl Fn() -> bool) {
        if self.window != Some((centre, reach)) {
            self.window = Some((centre, reach));
            self.pending = chunk_window::chunks_within(centre, reach.columns_aside, reach.rows_ahead).rev().collect();
            self.loaded.retain(|id, _| self.pending.contains(id));
            self.pending.retain(|id| !self.loaded.contains_key(id));
        }
        while let Some(id) = self.pending.pop_if(|_| in_budget()) {
            self.loaded.insert(id, ChunkProps::new(mountain, id));
        }
    }

    /// Row by row from the top, so that a pine is mostly drawn before those that it hides.
    pub fn chunks(&self) -> impl Iterator<Item = &ChunkProps> {
        let (centre, reach) = self.window.unwrap_or((ChunkId { column: 0, row: 0 }, PropReach::default()));
        chunk_window::chunks_within(centre, reach.columns_aside, reach.rows_ahead).filter_map(|id| self.loaded.get(&id))
    }
}
