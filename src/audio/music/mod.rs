//! The music. It is played live from its scores, so it costs no download and follows the race.

mod instruments;
mod layers;
pub(super) mod notation;
mod performance;
mod pieces;
pub(super) mod score;

pub use layers::{Layer, Layers};
pub use pieces::Piece;

use super::reverb::Reverb;
use super::{Block, SILENT_BLOCK};
use performance::Performance;

const HALL_RING_SECONDS: f32 = 1.7;
const HALL_GAIN: f32 = 0.2;

/// Plays one piece after another.
pub(super) struct Music {
    sample_rate: f32,
    /// The last is the one that plays. Any others are dying away.
    performances: Vec<Performance>,
    /// For each piece, the section at which it takes up again, so that an evening does not hear one opening all night.
    bookmarks: [usize; Piece::ALL.len()],
    hall: Reverb,
}

impl Music {
    pub fn new(sample_rate: f32) -> Self {
        Self {
            sample_rate,
            performances: Vec::new(),
            bookmarks: [0; Piece::ALL.len()],
            hall: Reverb::new(HALL_RING_SECONDS, sample_rate),
        }
    }

    /// Plays on. A change of `piece` or of `layers` waits for the next beat.
    pub fn next_block(&mut self, piece: Piece, layers: Layers) -> Block {
        if self.performances.last().is_none_or(|playing| playing.piece != piece && playing.is_on_beat()) {
            self.begin(piece);
        }
        let mut block = SILENT_BLOCK;
        let mut sent = SILENT_BLOCK;
        for performance in &mut self.performances {
            performance.add_to(&mut block, &mut sent, layers);
        }
        self.performances.retain(|performance| !performance.is_over());
        self.hall.add_to(&mut block, &sent, HALL_GAIN);
        block
    }

    /// Stops at once, which must be done only while it cannot be heard. It begins again at the top of a section.
    pub fn rest(&mut self) {
        self.stop();
        self.performances.clear();
    }

    fn begin(&mut self, piece: Piece) {
        self.stop();
        self.performances.push(Performance::new(piece, self.bookmarks[piece as usize], self.sample_rate));
    }

    fn stop(&mut self) {
        if let Some(playing) = self.performances.last_mut() {
            self.bookmarks[playing.piece as usize] = playing.section + 1;
            playing.stop();
        }
    }
}
