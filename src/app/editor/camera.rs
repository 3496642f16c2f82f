//! The editor's camera. It is tied to the track, so that it cannot be lost: it slides along that, and swings round it.

use glam::{Vec2, Vec3Swizzles};
use powderline_sim::course::Inspection;
use powderline_view::{Orbit, Smoothing, fixed, radians, real, vector};
use std::f32::consts::FRAC_PI_2;

/// From the eye to the track, in metres.
const USUAL_DISTANCE: f32 = 125.0;
const DISTANCES: [f32; 2] = [25.0, 400.0];
/// It looks down at this angle more than the track falls, or else straight down.
const PITCH: f32 = 0.46;
const OVERHEAD_PITCH: f32 = FRAC_PI_2 - 0.08;
/// The eye stays this share of its distance above any track that is under it, by looking down more steeply.
const CLEARANCE_SHARE: f32 = 0.3;
const PITCH_STEP: f32 = 0.1;
/// It faces as the track does on average over this many metres to either side.
const HEADING_REACH: f32 = 45.0;
/// The time constant of its glide, in seconds.
const LAG: f32 = 0.13;
/// For each layout unit of a drag it swings by this angle, and slides by this share of its distance.
const SWING_PER_UNIT: f32 = 0.007;
const SLIDE_PER_UNIT: f32 = 0.0035;

pub struct EditorCamera {
    /// Where it is now.
    pub orbit: Orbit,
    /// The progress that it is gliding to.
    pub progress: f32,
    pub is_overhead: bool,
    /// From the way that the track runs.
    swing: f32,
    distance: f32,
}

impl EditorCamera {
    pub fn new(progress: f32, track: &Inspection) -> Self {
        let orbit = Orbit { pivot: glam::Vec3::ZERO, yaw: 0.0, pitch: 0.0, distance: 0.0 };
        let mut camera = Self { orbit, progress, is_overhead: false, swing: 0.0, distance: USUAL_DISTANCE };
        camera.glide(track, Smoothing { seconds: 0.0, snap: true });
        camera
    }

    /// A `factor` above 1 takes it further off.
    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(DISTANCES[0], DISTANCES[1]);
    }

    /// Follows a drag on the land, in layout units. The track that is pulled towards the bottom of the screen comes.
    pub fn drag(&mut self, step: Vec2) {
        self.progress += step.y * SLIDE_PER_UNIT * self.distance * self.swing.cos().signum();
        self.swing += step.x * SWING_PER_UNIT;
    }

    pub fn glide(&mut self, track: &Inspection, smoothing: Smoothing) {
        let goal = self.goal(track);
        self.orbit.pivot = self.orbit.pivot.lerp(goal.pivot, smoothing.share(LAG));
        smoothing.approach(&mut self.orbit.yaw, goal.yaw, LAG);
        smoothing.approach(&mut self.orbit.pitch, goal.pitch, LAG);
        smoothing.approach(&mut self.orbit.distance, goal.distance, LAG);
    }

    fn goal(&self, track: &Inspection) -> Orbit {
        let station = |ahead: f32| track.station(fixed((self.progress + ahead).into()));
        let [behind, here, ahead] = [-HEADING_REACH, 0.0, HEADING_REACH].map(station);
        let slope = real(behind.centre.y - ahead.centre.y) / (2.0 * HEADING_REACH);
        let mut goal = Orbit {
            pivot: vector(here.centre),
            yaw: radians(behind.forward + here.forward + ahead.forward) / 3.0 + self.swing,
            pitch: if self.is_overhead { OVERHEAD_PITCH } else { PITCH + slope.max(0.0).atan() },
            distance: self.distance,
        };
        while goal.pitch + PITCH_STEP < OVERHEAD_PITCH && is_too_low(goal, track) {
            goal.pitch += PITCH_STEP;
        }
        goal
    }
}

fn is_too_low(orbit: Orbit, track: &Inspection) -> bool {
    /// Only every so many stations are looked at, within this many metres of the eye on the map.
    const STRIDE: usize = 10;
    const NEAR: f32 = 50.0;
    let eye = orbit.eye();
    let mut centres = track.stations().iter().step_by(STRIDE).map(|station| vector(station.centre));
    centres.any(|centre| centre.xz().distance(eye.xz()) < NEAR && eye.y - centre.y < orbit.distance * CLEARANCE_SHARE)
}
