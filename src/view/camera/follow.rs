//! The camera that follows a rider, in whichever framing is asked for. It makes the cuts and the shakes.

use super::clearance::is_near_tunnel;
use super::flight::FlightForecast;
use super::trackside::TracksideCamera;
use super::travelling::TravellingCamera;
use super::{Camera, Framing, Shot, podium};
use crate::math::{Ramp, Smoothing, real};
use crate::ui::Rect;
use glam::{DVec3, Vec2, Vec3};
use powderline_sim::rider::RiderMode;
use powderline_sim::{Ending, Ground, Race};

/// The sense of speed, by the rider's speed in m/s.
const SENSE_OF_SPEED: Ramp = Ramp { zero_at: 8.0, one_at: 36.0 };

// The time constants of its smoothing, in seconds.
const SPEED_LAG: f32 = 0.5;
const SHAKE_LAG: f32 = 0.16;

#[derive(Clone, Debug, Default)]
pub(crate) struct FollowCamera {
    /// Where the last call of `follow` left it.
    pub camera: Camera,
    /// How fast the rider feels, from 0 to 1.
    pub sense_of_speed: f32,
    /// What the last frame showed; `None` after a cut.
    showing: Option<Showing>,
    travelling: TravellingCamera,
    trackside: TracksideCamera,
    shake: f32,
    /// Since the last cut.
    seconds: f32,
}

/// Where the followed rider is shown to be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject {
    pub position: DVec3,
    pub velocity: Vec3,
    /// The angle of travel, to the right of the fall line.
    pub heading: f32,
}

/// The followed rider, and what they are doing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Followed {
    pub seat: usize,
    pub subject: Subject,
    /// How hard they are carving, from -1 to the left to 1 to the right.
    pub carve: f32,
    pub flight: Option<FlightForecast>,
    pub has_finished: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct FollowSettings {
    pub framing: Framing,
    /// The screen's width over its height.
    pub aspect: f32,
    /// Reduced motion: the lens never changes, and nothing shakes, dips or rolls.
    pub calm: bool,
    /// What a menu leaves in view, from (0, 0) at the top left of the screen to (1, 1).
    pub uncovered: Rect,
}

#[derive(Clone, Copy, Debug)]
struct Showing {
    seat: usize,
    framing: Framing,
    has_finished: bool,
}

impl FollowCamera {
    /// Makes the next frame jump into place.
    pub fn cut(&mut self) {
        self.showing = None;
    }

    /// Starts a shake, which dies away. A hard knock has a `strength` of about 1.
    pub fn shake(&mut self, strength: f32) {
        self.shake = self.shake.max(strength);
    }

    /// Moves the camera on by `seconds`.
    pub fn follow(&mut self, followed: Followed, ground: &dyn Ground, mut settings: FollowSettings, seconds: f32) {
        let subject = followed.subject;
        if matches!(settings.framing, Framing::Shot(_)) && is_near_tunnel(subject.position, ground) {
            settings.framing = Framing::Chase;
        }
        let showing = Showing { seat: followed.seat, framing: settings.framing, has_finished: followed.has_finished };
        let is_cut = self.showing.replace(showing).is_none_or(|before| before.cuts_to(showing, settings.calm));
        let smoothing = Smoothing { seconds, snap: is_cut };
        self.seconds = if is_cut { 0.0 } else { self.seconds + seconds };
        self.shake *= smoothing.remainder(SHAKE_LAG);
        smoothing.approach(&mut self.sense_of_speed, SENSE_OF_SPEED.at(subject.velocity.length()), SPEED_LAG);

        let is_shaken = settings.framing == Framing::Chase && !settings.calm;
        let shake = if is_shaken { self.shake } else { 0.0 };
        let mut viewpoint = match settings.framing {
            Framing::Shot(Shot::Trackside) => self.trackside.follow(followed, ground, settings, smoothing),
            Framing::Orbit(orbit) => orbit.viewpoint(settings),
            Framing::Podium(_) => podium::viewpoint(subject, ground, settings, self.seconds),
            _ => self.travelling.follow(followed, ground, settings, self.sense_of_speed, shake, smoothing),
        };
        let tremble = self.tremble() * shake;
        viewpoint.yaw += tremble.x;
        viewpoint.pitch += tremble.y;
        self.camera = Camera::new(viewpoint, settings.aspect);
    }

    /// What a shake of 1 adds to the yaw and to the pitch.
    fn tremble(&self) -> Vec2 {
        /// In radians a second.
        const RATES: Vec2 = Vec2::new(47.0, 61.0);
        const ANGLE: f32 = 0.014;
        let phases = RATES * self.seconds;
        Vec2::new(phases.x.sin(), phases.y.sin()) * ANGLE
    }
}

impl Followed {
    /// The rider in `seat`, who is shown as `subject`.
    pub fn new(subject: Subject, race: &Race, seat: usize, ground: &dyn Ground) -> Self {
        let rider = &race.riders()[seat];
        Self {
            seat,
            subject,
            carve: if matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop) { real(rider.edge) } else { 0.0 },
            flight: FlightForecast::of(rider, ground),
            has_finished: matches!(race.runs()[seat].ending(), Some((Ending::Finished | Ending::Survived, _))),
        }
    }
}

impl FollowSettings {
    /// With no menu, and with all its motion.
    #[cfg(test)]
    pub fn plain(framing: Framing, aspect: f32) -> Self {
        Self { framing, aspect, calm: false, uncovered: Rect { min: Vec2::ZERO, max: Vec2::ONE } }
    }

    /// The middle of what is uncovered, from -1 to 1 to the right and up.
    pub(super) fn uncovered_middle(&self) -> Vec2 {
        (self.uncovered.min + self.uncovered.max - 1.0) * Vec2::new(1.0, -1.0)
    }
}

impl Showing {
    /// With reduced motion, the half turn at the finish is a cut too.
    fn cuts_to(self, next: Self, calm: bool) -> bool {
        self.seat != next.seat || self.framing.cuts_to(next.framing) || (calm && self.has_finished != next.has_finished)
    }
}
