//! A ground as a ski resort's piste map shows it.

use powderline_sim::{GroundSpec, Seed};

/// Which map to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrailMap {
    pub seed: Seed,
    pub ground: GroundSpec,
    /// The seat whose line and wipeouts are drawn on it, from the race that was last shown on that ground.
    pub ride_of: Option<usize>,
}
