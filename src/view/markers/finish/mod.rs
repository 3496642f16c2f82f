//! The finish arena: an arch over a chequered line, a crowd down both sides, confetti, and afterwards a podium.

mod arch;
mod confetti;
mod crowd;
mod decorations;
mod podium;

use super::{LINES_DRAWN, NARROW_HALF_WIDTH, TRACK_SIDES, beside_run, painted_line};
use crate::camera::Subject;
use crate::math::{Ramp, precise};
use crate::palette::{DYE, GOLD, GOOD, NIGHT, PAPER, SIGNAL};
use crate::run_shape::{outer_edge, snow_at};
use crate::scene::DrawList;
use crate::{Framing, Podium, RaceView};
use glam::{DVec3, Vec3};
use podium::Stage;
use powderline_sim::Ground;
use std::ops::Range;

const COLOURS: [Vec3; 5] = [SIGNAL, GOLD, DYE, PAPER, GOOD];
/// The arch's feet and the bunting's masts stand this many metres outside the run.
const MARGIN: f64 = 2.0;
/// The decorations grow out of the snow as they come within these many metres, so that none pops in.
const GROWTH: Ramp = Ramp { zero_at: 420.0, one_at: 320.0 };
/// The posts down each side are this many metres apart, and are numbered from the one at the line.
const POST_SPACING: f64 = 7.0;
const POSTS: Range<i32> = -8..11;
/// The arena's clock wraps after this many seconds, so that an `f32` keeps its precision.
const CLOCK_WRAP: f32 = 3600.0;

/// One race's arena. It keeps a clock of its own, since the race's stops when the last rider is home.
#[derive(Default)]
pub(crate) struct FinishArena {
    seconds: f32,
    /// For how long the confetti has been falling, if it is.
    celebration_seconds: Option<f32>,
    /// Down the left side and down the right. They are laid out when the arena first comes into view.
    posts: Option<[Vec<Post>; 2]>,
    /// The podium, while it is shown.
    ceremony: Option<Ceremony>,
}

struct Ceremony {
    podium: Podium,
    stage: Stage,
}

/// A point of the arena's edge.
#[derive(Clone, Copy)]
struct Post {
    foot: DVec3,
    /// Level, and away from the run.
    outwards: Vec3,
}

impl FinishArena {
    /// Moves on by `seconds`.
    pub fn animate(&mut self, view: &RaceView, ground: &dyn Ground, framing: Framing, seconds: f32) {
        self.seconds = (self.seconds + seconds) % CLOCK_WRAP;
        if let Framing::Podium(podium) = framing {
            let stage = self.ceremony.as_ref().map_or_else(|| Stage::site(view, ground), |ceremony| ceremony.stage);
            self.ceremony = Some(Ceremony { podium, stage });
        } else {
            self.ceremony = None;
        }
        let is_won = view.race().runs().iter().any(|run| run.finish().is_some());
        let so_far = self.celebration_seconds.unwrap_or(0.0);
        self.celebration_seconds = (is_won || self.ceremony.is_some()).then_some(so_far + seconds);
    }

    /// What the camera should show in place of a rider, while there is a podium: the middle of its stage.
    pub fn podium(&self) -> Option<Subject> {
        self.ceremony.as_ref().map(|ceremony| ceremony.stage.subject())
    }

    pub fn queue(&mut self, list: &mut DrawList, view: &RaceView) {
        /// Confetti falls thickest within these many metres of the line.
        const CONFETTI_BY_METRES_PAST_LINE: Ramp = Ramp { zero_at: -25.0, one_at: -5.0 };

        let line = precise(view.race().length());
        let ahead = line - list.eye_progress();
        if LINES_DRAWN.contains(&ahead) {
            arch::queue(list, line);
            queue_chequered_line(list, line);
        }
        let grown = GROWTH.at(ahead.abs() as f32);
        if grown > 0.0 {
            let posts = self.posts.get_or_insert_with(|| TRACK_SIDES.map(|side| lay_out_side(list.ground, line, side)));
            decorations::queue(list, line, posts, grown, self.seconds);
            // A fenced course has a crowd of its own.
            if list.ground.lane(view.race().length()).is_none() {
                for side in posts {
                    crowd::queue_behind_barrier(list, side, self.seconds);
                }
            }
        }
        if let Some(Ceremony { podium, stage }) = &self.ceremony {
            stage.queue(list, podium, self.seconds);
            confetti::queue(list, self.seconds, 1.0);
        } else if let Some(seconds) = self.celebration_seconds {
            let thickness = CONFETTI_BY_METRES_PAST_LINE.at(-ahead as f32) * grown * seconds.min(1.0);
            confetti::queue(list, self.seconds, thickness);
        }
    }
}

/// The posts down the left (-1) or the right (1) of the run.
fn lay_out_side(ground: &dyn Ground, line: f64, side: f64) -> Vec<Post> {
    /// In metres.
    const OUTSIDE_RUN: f64 = 0.5;
    let post = |number: i32| {
        let progress = line + f64::from(number) * POST_SPACING;
        let offset = outer_edge(ground, progress, side) + side * OUTSIDE_RUN;
        let [foot, beyond] = [offset, offset + side].map(|offset| snow_at(ground, progress, offset).position);
        Post { foot, outwards: (beyond - foot).as_vec3().with_y(0.0).normalize_or(Vec3::X) }
    };
    POSTS.map(post).collect()
}

/// The line is counted where the chequers begin.
fn queue_chequered_line(list: &mut DrawList, line: f64) {
    const ROWS: i32 = 6;
    const OPACITY: f32 = 0.92;
    let margin = if list.track_half_width(line) > NARROW_HALF_WIDTH { MARGIN } else { 0.0 };
    painted_line::queue(list, line, beside_run(list, line, margin), ROWS, |row, column| {
        let colour = if (row + column) % 2 == 0 { NIGHT } else { PAPER };
        colour.extend(OPACITY)
    });
}
