//! Desync detection: comparing the members' checksums of confirmed states.

use crate::seats::Seats;
use crate::wire::FrameChecksum;
use powderline_sim::{MAX_RIDERS, Race};
use std::collections::VecDeque;

/// Frames between two checksums.
const CHECKSUM_INTERVAL: u32 = 15;
/// Ten seconds of ours are kept.
const MAX_KEPT: usize = 40;

#[derive(Default)]
pub(crate) struct Checksums {
    ours: VecDeque<FrameChecksum>,
    /// By seat, one of theirs for a frame that we have yet to confirm.
    early: [Option<FrameChecksum>; MAX_RIDERS],
    /// By seat, the last frame on which they agreed with us.
    agreed: [u32; MAX_RIDERS],
    is_desynced: bool,
}

impl Checksums {
    /// Our latest checksums, oldest first.
    pub fn ours(&self) -> impl DoubleEndedIterator<Item = FrameChecksum> {
        self.ours.iter().copied()
    }

    /// Whether somebody's checksum has differed from ours.
    pub fn is_desynced(&self) -> bool {
        self.is_desynced
    }

    /// The last frame on which all of `others` agreed with us; `None` if there are no others.
    pub fn agreed_frame(&self, others: Seats) -> Option<u32> {
        others.iter().map(|seat| self.agreed[seat]).min()
    }

    /// We have confirmed `race` as the state at `frame`.
    pub fn confirm(&mut self, frame: u32, race: &Race) {
        if !frame.is_multiple_of(CHECKSUM_INTERVAL) {
            return;
        }
        if self.ours.len() == MAX_KEPT {
            self.ours.pop_front();
        }
        self.ours.push_back(FrameChecksum { frame, value: race.checksum() as u32 });
        for seat in 0..MAX_RIDERS {
            if let Some(theirs) = self.early[seat].take() {
                self.receive(seat, theirs);
            }
        }
    }

    pub fn receive(&mut self, seat: usize, theirs: FrameChecksum) {
        if self.ours.back().is_none_or(|latest| latest.frame < theirs.frame) {
            // The first is kept, or somebody who is always ahead would never be compared with.
            self.early[seat].get_or_insert(theirs);
        } else if let Some(ours) = self.ours.iter().rfind(|ours| ours.frame == theirs.frame) {
            if *ours == theirs {
                self.agreed[seat] = theirs.frame;
            } else {
                self.is_desynced = true;
            }
        }
    }
}
