//! The camera before a podium, which fits it into whatever a menu leaves of the screen.

use super::clearance::above_snow;
use super::{FollowSettings, Subject, Viewpoint, level_direction};
use glam::{DVec3, Vec2};
use powderline_sim::Ground;

/// Metres from the podium, up the run.
pub(crate) const PODIUM_DISTANCE: f32 = 10.0;
// In metres over the stage's deck.
const EYE_HEIGHT: f64 = 2.3;
const MIDDLE_HEIGHT: f64 = 1.95;
/// Half the width and the height of what must show, in metres: the steps, and the winner in mid-leap.
const HALF_SIZE: Vec2 = Vec2::new(2.85, 2.05);
/// However much of the screen is clear, it shows this many metres over the middle.
const LEAST_HALF_HEIGHT: f32 = 3.45;
// It drifts from side to side, in radians.
const DRIFT: f32 = 0.16;
const DRIFT_PER_SECOND: f32 = 0.3;

/// `stage` is the middle of the deck, and `seconds` is how long it has been shown.
pub(super) fn viewpoint(stage: Subject, ground: &dyn Ground, settings: FollowSettings, seconds: f32) -> Viewpoint {
    let drift = if settings.calm { 0.0 } else { DRIFT * (seconds * DRIFT_PER_SECOND - 1.0).sin() };
    let back = level_direction(stage.heading + drift) * -PODIUM_DISTANCE;
    let eye = above_snow(stage.position + back.as_dvec3() + DVec3::Y * EYE_HEIGHT, ground);

    let clear = settings.uncovered.size().max(Vec2::splat(0.1)) * Vec2::new(settings.aspect, 1.0);
    let half_height = (HALF_SIZE / clear).max_element().max(LEAST_HALF_HEIGHT) / PODIUM_DISTANCE;
    let middle = stage.position + DVec3::Y * MIDDLE_HEIGHT;
    let centred = Viewpoint::showing(eye, middle, Vec2::ZERO, half_height, settings.aspect);
    Viewpoint { lens_shift: settings.uncovered_middle(), ..centred }
}
