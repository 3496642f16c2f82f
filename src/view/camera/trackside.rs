//! The broadcast's camera that stands beside the run, and pans and zooms after the rider.

use super::clearance::{BODY_MIDDLE, Solid, above_snow, inside_fence, is_hidden_by_snow};
use super::rig::Lens;
use super::way_ahead::point_down_way;
use super::{FollowSettings, Followed, Viewpoint};
use crate::math::{Ramp, Smoothing, map_position, on_snow};
use crate::run_shape::way_at;
use glam::{DVec3, FloatExt, Vec2};
use powderline_sim::Ground;

/// It stands where the rider will be in this many seconds, but within these many metres.
const LEAD_SECONDS: f32 = 1.7;
const LEAST_LEAD: f32 = 7.0;
const MOST_LEAD: f32 = 48.0;
/// The next camera takes over once the rider has gone this many metres past, or has been hidden for so many seconds.
const HAND_OVER_METRES: f64 = 30.0;
const HAND_OVER_HIDDEN_SECONDS: f32 = 0.3;
/// The places that it tries, the most striking first: in metres to the side of the rider's path, and over the snow.
const STANDS: [Stand; 4] = [
    Stand { aside: 7.0, height: 1.5 },
    Stand { aside: 8.0, height: 3.5 },
    Stand { aside: 5.0, height: 6.0 },
    Stand { aside: 3.0, height: 11.0 },
];
const WIDEST: Lens = Lens { vertical: 52.0, horizontal: 44.0 };
const LONGEST: Lens = Lens { vertical: 17.0, horizontal: 14.0 };
/// With reduced motion it never zooms.
const CALM: Lens = Lens { vertical: 34.0, horizontal: 30.0 };

#[derive(Clone, Debug, Default)]
pub(super) struct TracksideCamera {
    eye: DVec3,
    /// The least distance to which the rider has come, in metres.
    nearest: f64,
    hidden_seconds: f32,
    half_height: f32,
    /// Metres between the rider and the snow, smoothed.
    air: f32,
}

#[derive(Clone, Copy)]
struct Stand {
    aside: f64,
    height: f64,
}

impl TracksideCamera {
    pub fn follow(
        &mut self,
        followed: Followed,
        ground: &dyn Ground,
        settings: FollowSettings,
        mut smoothing: Smoothing,
    ) -> Viewpoint {
        /// The zoom keeps this many metres of the world between the picture's middle and its top.
        const HALF_HEIGHT_AT_RIDER: f32 = 3.4;
        /// For each metre of air it takes in this much more, to keep the ground in the picture.
        const WIDER_FOR_AIR: f32 = 0.6;
        // In seconds.
        const ZOOM_LAG: f32 = 0.15;
        const AIR_LAG: f32 = 0.3;
        /// From -1 at the bottom of the picture to 1 at its top.
        const RIDER_ON_SNOW: f32 = -0.08;
        const RIDER_HIGH_IN_AIR: f32 = 0.55;
        const HIGH_BY_METRES: Ramp = Ramp { zero_at: 0.5, one_at: 6.0 };

        let body = followed.subject.position + DVec3::Y * BODY_MIDDLE;
        let is_hidden = is_hidden_by_snow(self.eye, body, ground);
        self.hidden_seconds = if is_hidden { self.hidden_seconds + smoothing.seconds } else { 0.0 };
        let has_passed = self.eye.distance(body) > self.nearest + HAND_OVER_METRES;
        smoothing.snap |= has_passed || self.hidden_seconds > HAND_OVER_HIDDEN_SECONDS;
        if smoothing.snap {
            *self = Self { eye: best_stand(followed, ground), nearest: f64::MAX, ..Self::default() };
        }
        let distance = self.eye.distance(body);
        self.nearest = self.nearest.min(distance);

        smoothing.approach(&mut self.air, (body.y - BODY_MIDDLE - on_snow(ground, body).y) as f32, AIR_LAG);
        let aspect = settings.aspect;
        let zoomed = (HALF_HEIGHT_AT_RIDER + self.air * WIDER_FOR_AIR) / aspect.min(1.0) / distance as f32;
        let zoomed = zoomed.clamp(LONGEST.half_height(aspect), WIDEST.half_height(aspect));
        let half_height = if settings.calm { CALM.half_height(aspect) } else { zoomed };
        smoothing.approach(&mut self.half_height, half_height, ZOOM_LAG);
        let on_screen = Vec2::Y * RIDER_ON_SNOW.lerp(RIDER_HIGH_IN_AIR, HIGH_BY_METRES.at(self.air));
        Viewpoint::showing(self.eye, body, on_screen, self.half_height, aspect)
    }
}

/// Of the places beside the run ahead, the first from which least of the rider's path is hidden.
fn best_stand(followed: Followed, ground: &dyn Ground) -> DVec3 {
    /// Of the way to the camera.
    const PATH_SHARES: [f64; 4] = [0.35, 0.7, 1.0, 1.3];
    /// It keeps this many metres from anything that stands.
    const ELBOW_ROOM: f64 = 1.0;
    /// Where it hides the rider now, that counts as this many points of their path.
    const WEIGHT_OF_NOW: usize = 4;
    const LONG_FLIGHT_SECONDS: f32 = 1.0;
    const SHARE_OF_FLIGHT: f32 = 0.5;
    const FURTHER_FOR_FLIGHT: f64 = 2.0;
    /// In metres. In the thick of a wood, only the air over the trees is sure to be open.
    const OVER_TREES: f64 = 24.0;

    let subject = followed.subject;
    // A flight is seen best from the side, and from a tower.
    let flight = followed.flight.filter(|flight| flight.seconds_left > LONG_FLIGHT_SECONDS);
    let lead_seconds = flight.map_or(LEAD_SECONDS, |flight| flight.seconds_left * SHARE_OF_FLIGHT);
    let size = if flight.is_some() { FURTHER_FOR_FLIGHT } else { 1.0 };
    let lead = f64::from((subject.velocity.length() * lead_seconds).clamp(LEAST_LEAD, MOST_LEAD));
    let way = way_at(ground, ground.track(map_position(subject.position)));
    let path = PATH_SHARES.map(|share| point_down_way(subject, ground, way, lead * share) + DVec3::Y * BODY_MIDDLE);
    let [_, before, abreast, after] = path;
    let right = DVec3::Y.cross(after - before).normalize_or(DVec3::X);
    let body = subject.position + DVec3::Y * BODY_MIDDLE;
    let solids = Solid::between(body, after, lead / 2.0 + STANDS[1].aside * size, ground);

    let eyes = STANDS.into_iter().flat_map(|stand| {
        [-1.0, 1.0].map(|side| {
            let foot = on_snow(ground, inside_fence(abreast + right * side * stand.aside * size, ground));
            // On the low side of a bank it stands as high as it would on the level.
            above_snow(foot.with_y(foot.y.max(abreast.y - BODY_MIDDLE) + stand.height * size), ground)
        })
    });
    let faults = |eye: &DVec3| {
        if solids.iter().any(|solid| solid.holds(*eye, ELBOW_ROOM)) {
            return usize::MAX;
        }
        let is_hidden = |point: DVec3| is_hidden_by_snow(*eye, point, ground) || is_behind(&solids, *eye, point);
        usize::from(is_hidden(body)) * WEIGHT_OF_NOW + path.into_iter().filter(|&point| is_hidden(point)).count()
    };
    eyes.chain([abreast + right + DVec3::Y * OVER_TREES]).min_by_key(faults).unwrap_or(abreast)
}

/// Whether any of the solids stands between two positions.
fn is_behind(solids: &[Solid], from: DVec3, to: DVec3) -> bool {
    const SAMPLES: u8 = 16;
    let mut on_sight_line = (0..SAMPLES).map(|sample| from.lerp(to, f64::from(sample) / f64::from(SAMPLES)));
    on_sight_line.any(|point| solids.iter().any(|solid| solid.holds(point, 0.0)))
}
