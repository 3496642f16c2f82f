//! The line that a bot means to ride, however it was picked.

use crate::Fx;
use bytemuck::{Pod, Zeroable};

/// The line that a bot has picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Line {
    /// The angle from forward; in a lane, the offset to make for.
    pub aim: Fx,
    /// Seconds for which riding straight on would stay wide of everything, canopies included.
    pub clear_for: Fx,
    /// Seconds to the lip of a kicker on the line, or 0.
    pub kicker_in: Fx,
    /// Seconds to a low rock that the line cannot miss, or 0.
    pub rock_in: Fx,
    pub blocked: u64,
}

impl Line {
    /// Whether even this line runs into something solid, too soon to steer.
    pub fn blocked(&self) -> bool {
        self.blocked != 0
    }
}
