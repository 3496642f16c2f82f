//! What markers, the camera and the HUD ask about a run that bends and forks. It holds on any ground.

use crate::math::{fixed, precise, world_position};
use glam::DVec3;
use powderline_sim::{ForkWay, Fx, Ground, SnowSample, TrackPosition};

/// Where the run does not fork, the two are the same.
pub(crate) const WAYS: [ForkWay; 2] = [ForkWay::Safe, ForkWay::Bold];

/// The snow at one point of the track.
#[derive(Clone, Copy)]
pub(crate) struct TrackSnow {
    pub position: DVec3,
    pub sample: SnowSample,
}

/// The snow that is `progress` along the run and `offset` to the right of its middle.
pub(crate) fn snow_at(ground: &dyn Ground, progress: f64, offset: f64) -> TrackSnow {
    let point = ground.point(fixed(progress), fixed(offset));
    let sample = ground.patch(point);
    TrackSnow { position: world_position(point.at_height(sample.height)), sample }
}

/// The offset of a way's racing line.
pub(crate) fn line_offset(ground: &dyn Ground, progress: f64, way: ForkWay) -> f64 {
    precise(ground.racing_line(fixed(progress), way).offset)
}

/// The offset of the left (-1) or the right (1) edge of a way's floor.
pub(crate) fn floor_edge(ground: &dyn Ground, progress: f64, way: ForkWay, side: f64) -> f64 {
    let edges = ground.racing_line(fixed(progress), way).edges();
    precise(if side < 0.0 { edges.from } else { edges.to })
}

/// The offset at which deep snow begins beside a way, which in a gully or a pipe is at the top of the wall. Where there
/// is no deep snow, it is the floor's edge.
pub(crate) fn packed_edge(ground: &dyn Ground, progress: f64, way: ForkWay, side: f64) -> f64 {
    /// No verge is this many metres wide.
    const REACH: f64 = 12.0;
    const HALVINGS: u32 = 4;

    let is_deep = |offset: f64| snow_at(ground, progress, offset).sample.deep > Fx::ZERO;
    let mut packed = floor_edge(ground, progress, way, side);
    let mut step = side * REACH / precise(ground.racing_line(fixed(progress), way).foreshortening);
    if is_deep(packed + step) {
        for _ in 0..HALVINGS {
            step /= 2.0;
            if !is_deep(packed + step) {
                packed += step;
            }
        }
    }
    packed
}

/// The offset of one side of the whole run: its fence, or else the packed snow of the way that lies further out.
pub(crate) fn outer_edge(ground: &dyn Ground, progress: f64, side: f64) -> f64 {
    if let Some(lane) = ground.lane(fixed(progress)) {
        return side * precise(lane.fence);
    }
    let [safe, bold] = WAYS.map(|way| side * packed_edge(ground, progress, way, side));
    side * safe.max(bold)
}

/// Metres across the track by which a position lies outside a way's floor; negative on it.
pub(crate) fn outside(ground: &dyn Ground, track: TrackPosition, way: ForkWay) -> f64 {
    let edges = ground.racing_line(track.progress, way).edges();
    precise((edges.from - track.offset).max(track.offset - edges.to))
}

/// The way that a position is on, or nearer to.
pub(crate) fn way_at(ground: &dyn Ground, track: TrackPosition) -> ForkWay {
    let [safe, bold] = WAYS.map(|way| outside(ground, track, way));
    if bold < safe { ForkWay::Bold } else { ForkWay::Safe }
}

/// The progress that is reached by riding `metres` along a way's line.
pub(crate) fn progress_after(ground: &dyn Ground, mut progress: f64, way: ForkWay, metres: f64) -> f64 {
    const STEPS: u32 = 6;
    for _ in 0..STEPS {
        progress += metres / f64::from(STEPS) * precise(ground.racing_line(fixed(progress), way).foreshortening);
    }
    progress
}
