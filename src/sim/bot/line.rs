//! The line that a bot means to ride.

use crate::Fx;
use bytemuck::{Pod, Zeroable};

/// The line that a bot has picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Line {
    /// The metres to the right of the ground's racing line that it makes for.
    pub aim: Fx,
    /// Seconds to a lip on the line that is worth a trick, or 0.
    pub kicker_in: Fx,
    /// Seconds to a lip on the line that must be jumped from, or 0.
    pub gap_in: Fx,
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
