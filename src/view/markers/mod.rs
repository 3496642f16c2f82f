//! What marks out a race: edge poles and signs, the start, checkpoints and the finish.
//!
//! All of it is placed by asking the ground, in the coordinates that the race is counted in, so it suits any ground.

pub(crate) mod blind_run;
mod checkpoint;
mod edge_poles;
mod finish;
mod gantry;
mod landing;
mod painted_line;
mod start_gates;
mod start_slings;
mod waymarks;

pub(crate) use edge_poles::queue as queue_edge_poles;
pub(crate) use finish::FinishArena;
pub(crate) use landing::queue as queue_landing;
pub(crate) use waymarks::Waymarks;

use crate::RaceView;
use crate::math::{fixed, precise};
use crate::models::Model;
use crate::rider::RiderAnimator;
use crate::run_shape::{WAYS, line_offset, outer_edge};
use crate::scene::DrawList;
use gantry::Gantry;
use glam::Vec3;
use powderline_sim::tuning::SLOT_SPACING;
use powderline_sim::{CHECKPOINTS, Run, StartKind};
use std::ops::Range;

/// The start is drawn until the eye is this many metres past it.
const START_DRAWN_UNTIL: f64 = 60.0;
/// The metres ahead of the eye within which a line is drawn. Further off it is lost in the haze.
const LINES_DRAWN: Range<f64> = -160.0..900.0;
/// A banner spans a run that is no wider than this to each side. A run with no fence is judged by its start.
const NARROW_HALF_WIDTH: f64 = 24.0;
/// Left and right, for offsets across the track.
const TRACK_SIDES: [f64; 2] = [-1.0, 1.0];

/// Queues the start and the checkpoints.
pub(crate) fn queue(list: &mut DrawList, view: &RaceView, riders: &[RiderAnimator]) {
    let here = list.eye_progress();
    if here < START_DRAWN_UNTIL {
        match list.ground.start() {
            StartKind::Gate => start_gates::queue(list, view.race(), view.clock()),
            StartKind::Sling => start_slings::queue(list, view, riders),
        }
        queue_start_gantry(list, view.race().riders().len());
    }
    // The last checkpoint is the finish.
    for index in 0..CHECKPOINTS - 1 {
        let line = precise(Run::checkpoint(view.race().length(), index));
        if LINES_DRAWN.contains(&(line - here)) {
            checkpoint::queue(list, line);
        }
    }
}

/// It spans the fence or, where there is none, the field of riders.
fn queue_start_gantry(list: &mut DrawList, riders: usize) {
    // In metres.
    const PROGRESS: f64 = 15.0;
    const OUTSIDE_FENCE: f64 = 0.4;
    const OUTSIDE_FIELD: f64 = 2.5;
    const LEAST_HALF_WIDTH: f64 = 8.0;

    let half_width = match list.ground.lane(fixed(PROGRESS)) {
        Some(lane) => precise(lane.fence) + OUTSIDE_FENCE,
        None => (riders as f64 * precise(SLOT_SPACING) / 2.0 + OUTSIDE_FIELD).max(LEAST_HALF_WIDTH),
    };
    let legs = [-half_width, half_width];
    Gantry { progress: PROGRESS, legs, height: 7.4, banner_height: 1.9, sign: Model::StartSign }.queue(list);
}

/// The offsets that lie `margin` metres outside the whole run, to the left and to the right.
fn beside_run(list: &DrawList, progress: f64, margin: f64) -> [f64; 2] {
    TRACK_SIDES.map(|side| outer_edge(list.ground, progress, side) + side * margin)
}

/// The eye-relative snow on the racing line of each way.
fn ways_at(list: &DrawList, progress: f64) -> [Vec3; 2] {
    WAYS.map(|way| list.track_point(progress, line_offset(list.ground, progress, way)))
}

/// The eye-relative height of the snow under the higher way.
fn higher_way(list: &DrawList, progress: f64) -> f32 {
    let [safe, bold] = ways_at(list, progress);
    safe.y.max(bold.y)
}
