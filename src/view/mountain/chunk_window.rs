//! Which chunks have their snow drawn: a window of 77 round the rider's.

use powderline_sim::mountain::ChunkId;

pub(super) const COLUMNS_ASIDE: i32 = 3;
pub(super) const ROWS_BEHIND: i32 = 1;
pub(super) const ROWS_AHEAD: i32 = 9;
pub(super) const CHUNKS: usize = ((2 * COLUMNS_ASIDE + 1) * (ROWS_BEHIND + 1 + ROWS_AHEAD)) as usize;

pub(super) fn contains(centre: ChunkId, id: ChunkId) -> bool {
    (id.column - centre.column).abs() <= COLUMNS_ASIDE && (-ROWS_BEHIND..=ROWS_AHEAD).contains(&(id.row - centre.row))
}

/// The window's chunks, row by row from the top.
pub(super) fn chunks(centre: ChunkId) -> impl Iterator<Item = ChunkId> {
    chunks_within(centre, COLUMNS_ASIDE, ROWS_AHEAD)
}

/// The same for a window of some other reach.
pub(super) fn chunks_within(
    centre: ChunkId,
    columns_aside: i32,
    rows_ahead: i32,
) -> impl DoubleEndedIterator<Item = ChunkId> {
    let columns = centre.column - columns_aside..=centre.column + columns_aside;
    let rows = centre.row - ROWS_BEHIND..=centre.row + rows_ahead;
    rows.flat_map(move |row| columns.clone().map(move |column| ChunkId { column, row }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_77_chunks() {
        let centre = ChunkId { column: 2, row: 5 };
        assert_eq!(chunks(centre).count(), 77);
        assert_eq!(chunks(centre).filter(|&id| contains(centre, id)).count(), CHUNKS);
    }
}
