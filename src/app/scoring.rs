//! How runs are compared, and how a run's figure is written.

use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, RiderResult};
use powderline_sim::{GroundSpec, Pilot, RaceSetup, Rules};
use powderline_view::hud::ending_name;
use powderline_view::ui::stopwatch;
use std::sync::Arc;

/// Names the table in which the runs of a race stand: it is the record id of a lone run on the same ground.
pub fn table_id(setup: &RaceSetup) -> u64 {
    let seed = if let GroundSpec::Course(design) = &setup.ground { design.seed() } else { setup.seed };
    RaceSetup::new(seed, setup.ground.clone(), setup.rules.with_close_racing(false)).record_id()
}

/// A course as it is ridden alone, with the hard bot in the seat.
pub fn lone_setup(design: &Arc<CourseDesign>) -> RaceSetup {
    RaceSetup::new(design.seed(), GroundSpec::Course(design.clone()), Rules::STAGE).with_bots(1, Pilot::Hard)
}

/// Runs under the same rules are compared by this: the more the better. One that did not reach the line has none,
/// and nor has a knockout, which is only won or lost.
pub fn merit(result: &RiderResult, rules: Rules) -> Option<i64> {
    if is_scored_in_points(rules) { Some(result.score.into()) } else { result.finish().map(|time| -i64::from(time)) }
}

/// The [`merit`] of the rider whose replay it is.
pub fn own_merit(replay: &Replay) -> Option<i64> {
    merit(replay.own_result(), replay.setup.rules)
}

/// The time or the score of the rider whose replay it is.
pub fn own_figure(replay: &Replay) -> String {
    let result = replay.own_result();
    if is_scored_in_points(replay.setup.rules) {
        result.score.to_string()
    } else if replay.setup.rules.knockout {
        result.ending.map_or("No finish", |(ending, _)| ending_name(ending)).into()
    } else {
        result.finish().map_or("No finish".into(), stopwatch)
    }
}

/// Says what [`own_figure`] is.
pub fn figure_label(rules: Rules) -> &'static str {
    if is_scored_in_points(rules) {
        "Score to beat"
    } else if rules.knockout {
        "Result"
    } else {
        "Time to beat"
    }
}

/// Whether a run is worth its points, rather than its time.
fn is_scored_in_points(rules: Rules) -> bool {
    rules.is_endless() || rules.tricks
}
