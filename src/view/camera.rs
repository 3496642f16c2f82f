//! The chase camera.
//!
//! It pitches a little less than the slope does, so the true horizon stays high in the frame and the
//! world falls away beneath it: that is what makes the run look steep.

use super::math::{catch_up, fixed, map, precise, radians, real, short_way, smoothstep};
use glam::{DVec3, FloatExt, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use powderline_sim::Ground;

/// The vertical lens at rest, and how much it widens with speed, in degrees.
const LENS: (f32, f32) = (52.0, 13.0);
/// The least horizontal lens, which rules in portrait.
const NARROWEST: f32 = 40.0;
const FOLLOW_LAG: f32 = 0.25;
/// The eye is never closer to the snow than this, in metres.
const CLEARANCE: f64 = 1.0;
/// Nor closer to a fence than this, so that it never gets among the crowd.
const FENCED: f32 = 0.6;
/// The wardrobe's mean swing, in radians a second. It lingers downhill, where the eye is level with the rider.
const SWING: f32 = 0.45;
const NEAR: f32 = 0.4;
/// Points at 2,500 m, the furthest of the run, then have a depth of 0.9998: the backdrop lies behind that.
const FAR: f32 = 7000.0;

/// How the followed rider is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// From behind, for riding.
    Chase,
    /// From further off and to one side, leaving room for a menu.
    Poster,
    /// Large and whole, beside a menu, swinging slowly round: for choosing a look.
    Wardrobe,
    /// Close, from this many degrees round: for looking at the rider.
    Portrait(f32),
}

/// What the camera follows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Subject {
    pub place: DVec3,
    pub velocity: Vec3,
    /// The angle of travel, in radians.
    pub course: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    pub eye: DVec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// From metres off the eye to clip space.
    pub view: Mat4,
    /// How fast the rider feels, from 0 to 1.
    pub rush: f32,
    /// Each row is the normal of one side of the picture.
    planes: Mat4,
    placed: bool,
    yaw: f32,
    /// The drop per metre in the direction of view.
    grade: f32,
    /// How far the eye's anchor lags above the rider.
    float: f32,
    /// Angle round the rider, distance behind, height above the slope, and the turn away from them.
    rig: Vec4,
    /// How far the rider has been moved to the middle of the picture, from 0 to 1.
    lift: f32,
    /// How far the lens has closed in for the wardrobe, from 0 to 1, and how far round the rider it has swung.
    closeness: f32,
    swing: f32,
    shake: f32,
    seconds: f32,
    last: Subject,
}

impl Camera {
    /// The next frame jumps into place.
    pub fn cut(&mut self) {
        self.placed = false;
    }

    pub fn jolt(&mut self, size: f32) {
        self.shake = self.shake.max(size);
    }

    /// With `calm`, the lens never changes and nothing shakes.
    pub fn follow(
        &mut self,
        subject: Subject,
        ground: &dyn Ground,
        framing: Framing,
        aspect: f32,
        calm: bool,
        seconds: f32,
    ) {
        let placed = std::mem::replace(&mut self.placed, true);
        let towards = |lag: f32| if placed { catch_up(seconds, lag) } else { 1.0 };
        self.seconds += seconds;
        self.shake *= 1.0 - towards(0.16);
        self.rush += (smoothstep(subject.velocity.length(), 8.0, 36.0) - self.rush) * towards(0.5);
        let widening = if calm { 0.5 } else { self.rush };
        let upright = ((NARROWEST + 8.0 * widening).to_radians() / 2.0).tan() / aspect;
        let half_height = ((LENS.0 + LENS.1 * widening).to_radians() / 2.0).tan().max(upright);
        let wardrobe = framing == Framing::Wardrobe;
        self.closeness += (f32::from(wardrobe) - self.closeness) * towards(0.45);
        // The rider fills two thirds of the height beside a wide menu, and nearly all that is left above an upright one.
        let (close_lens, close_spot) = if aspect > 1.1 {
            (0.31_f32.max(0.45 / aspect), Vec2::new(0.45, 0.0))
        } else {
            (0.8, Vec2::new(0.0, 0.62))
        };
        let half_height = half_height.lerp(close_lens, self.closeness);
        let half_across = (half_height * aspect).atan();

        let rig = match framing {
            // Coming closer as the lens widens keeps the rider's size.
            Framing::Chase => Vec4::new(0.0, 5.9 - 0.9 * widening, 3.5 - 0.1 * widening, 0.0),
            Framing::Poster if aspect > 1.1 => Vec4::new(0.32, 6.6, 2.3, -half_across * 0.62),
            Framing::Poster => Vec4::new(0.25, 8.0, 2.4, 0.0),
            Framing::Wardrobe => Vec4::new(0.0, 4.8, 1.8, 0.0),
            Framing::Portrait(degrees) => Vec4::new(degrees.to_radians(), 4.0, 1.5, 0.0),
        };
        self.rig += (rig - self.rig) * towards(0.45);
        // Reduced motion holds one view, from the side that the chest faces.
        self.swing = short_way(match (wardrobe, calm) {
            (true, false) => self.swing - SWING * (1.0 + 0.6 * self.swing.cos()) * seconds,
            _ => self.swing + short_way(-1.9 * f32::from(wardrobe) - self.swing) * towards(0.45),
        });
        // However hard the turn, the line ahead stays well inside the picture.
        let line = line_ahead(subject, ground);
        self.yaw += short_way(line + short_way(subject.course - line) * 0.5 - self.yaw) * towards(FOLLOW_LAG);
        let overshoot = short_way(line - self.yaw);
        self.yaw += (overshoot - overshoot.clamp(-half_across * 0.6, half_across * 0.6)) * towards(0.03);

        let level = |yaw: f32| Vec3::new(yaw.sin(), 0.0, yaw.cos());
        let ahead = level(self.yaw + self.rig.x + self.swing);
        let height = |metres: f32| precise(ground.patch(map(subject.place + (ahead * metres).as_dvec3())).height);
        let grade = (height(-8.0) + height(-5.0) - height(21.0) - height(26.0)) as f32 / 60.0;
        self.grade += (grade - self.grade) * towards(0.5);
        // Bumps and jumps move the rider in the frame, before they move the frame.
        let travelled = (subject.place - self.last.place).as_vec3();
        let lie = ground.patch(map(subject.place)).lie;
        let rise = travelled.y - travelled.x * real(lie.x) - travelled.z * real(lie.z);
        self.float = if placed { ((self.float - rise) * (1.0 - towards(0.2))).clamp(-1.2, 0.7) } else { 0.0 };
        self.last = subject;

        let behind = -ahead * self.rig.y + Vec3::Y * (self.rig.z + self.grade * self.rig.y + self.float);
        self.eye = subject.place + behind.as_dvec3();
        let track = ground.track(map(self.eye));
        if let Some(lane) = ground.lane(track.progress) {
            let past = (real(track.offset.abs() - lane.fence) + FENCED).max(0.0) * real(track.offset).signum();
            self.eye -= (Vec3::Y.cross(level(radians(track.forward))) * past).as_dvec3();
        }
        self.eye.y = self.eye.y.max(precise(ground.patch(map(self.eye)).height) + CLEARANCE);

        let to_rider = (subject.place - self.eye).as_vec3();
        let rider_pitch = (-to_rider.y).atan2(self.rig.y);
        // The pitch follows the slope, as long as that leaves the board in the picture.
        let pitch = (0.17 + 0.58 * self.grade.atan() + 0.1 * smoothstep(aspect, 1.1, 0.6))
            .max(rider_pitch - (half_height * 0.8).atan());
        // An upright menu fills the lower part of the screen, so the rider is lifted above it.
        self.lift += (f32::from(framing == Framing::Poster && aspect <= 1.1) - self.lift) * towards(0.45);
        let pitch = pitch + (rider_pitch - pitch + 0.06) * self.lift;
        let tremble = if calm {
            Vec2::ZERO
        } else {
            Vec2::new((self.seconds * 47.0).sin(), (self.seconds * 61.0).sin()) * self.shake * 0.02
        };
        let aside = (close_spot * half_height * Vec2::new(aspect, 1.0)).to_array().map(f32::atan);
        let pitch = pitch.lerp((-to_rider.y - 0.9).atan2(self.rig.y) + aside[1], self.closeness);
        let yaw = self.yaw + self.rig.x + self.swing + self.rig.w - aside[0] * self.closeness;
        let (yaw, pitch) = (yaw + tremble.x, pitch + tremble.y);
        self.forward = level(yaw) * pitch.cos() - Vec3::Y * pitch.sin();
        self.right = Vec3::Y.cross(self.forward).normalize();
        self.up = self.forward.cross(self.right);
        let turn = Mat4::from_cols(self.right.extend(0.0), self.up.extend(0.0), (-self.forward).extend(0.0), Vec4::W)
            .transpose();
        self.view = Mat4::perspective_rh_gl(2.0 * half_height.atan(), aspect, NEAR, FAR) * turn;
        let row = |index| self.view.row(index);
        let planes = [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1)];
        let [left, right, bottom, top] = planes.map(|plane| plane / plane.xyz().length());
        self.planes = Mat4::from_cols(left, right, bottom, top).transpose();
    }

    /// A place, as metres off the eye.
    pub fn relative(&self, place: DVec3) -> Vec3 {
        (place - self.eye).as_vec3()
    }

    /// The rays through the corners of the picture.
    pub fn corners(&self) -> [Vec3; 4] {
        let [left, right, bottom, top] = [0, 1, 2, 3].map(|side| self.planes.row(side).truncate());
        [(left, bottom), (left, top), (right, bottom), (right, top)]
            .map(|(a, b)| a.cross(b))
            .map(|ray| ray * ray.dot(self.forward).signum())
    }

    /// Whether any of a ball, given off the eye, may be in the picture.
    #[inline(always)]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.inside(centre).cmpgt(Vec4::splat(-radius)).all()
    }

    /// Whether any of what lies between these corners, given off the eye, may be in the picture.
    #[inline(always)]
    pub fn sees_between<const CORNERS: usize>(&self, corners: [Vec3; CORNERS]) -> bool {
        corners.iter().fold(Vec4::MIN, |most, &corner| most.max(self.inside(corner))).cmpgt(Vec4::ZERO).all()
    }

    /// How far a point, given off the eye, is inside each side of the picture.
    #[inline(always)]
    fn inside(&self, point: Vec3) -> Vec4 {
        self.planes.x_axis * point.x + self.planes.y_axis * point.y + self.planes.z_axis * point.z
    }

    /// Where a place is in the picture, from (0, 0) at the top left to (1, 1); `None` behind the eye.
    pub fn project(&self, place: DVec3) -> Option<Vec2> {
        let clip = self.view * self.relative(place).extend(1.0);
        (clip.w > NEAR).then(|| Vec2::new(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w))
    }
}

/// The angle to where the rider will be in a second and a half: along their course, or round the lane if there is one.
fn line_ahead(subject: Subject, ground: &dyn Ground) -> f32 {
    let (track, speed) = (ground.track(map(subject.place)), subject.velocity.length());
    if ground.lane(track.progress).is_none() {
        return subject.course;
    }
    let way = ground.point(track.progress + fixed(f64::from(speed * 1.5).max(10.0)), track.offset) - map(subject.place);
    real(way.x).atan2(real(way.z))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{on_snow, place, vector};
    use powderline_sim::{GroundSpec, Input, MAX_RIDERS, Mountain, Pilot, Race, Seed, rider::RiderMode, step};

    /// Follows a bot down, moving the camera every `stride` ticks.
    fn ride(seed: u64, pilot: Pilot, aspect: f32, stride: u32, mut check: impl FnMut(&Camera, &Race, &Mountain)) {
        let (mountain, mut camera) = (Mountain::new(Seed(seed)), Camera::default());
        let mut race = Race::new(&mountain, Seed(seed), Default::default(), &[pilot]);
        while race.runs()[0].finish().is_none() {
            (0..stride).for_each(|_| step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]));
            let rider = race.riders()[0];
            let subject = Subject {
                place: place(rider.position),
                velocity: vector(rider.velocity),
                course: radians(rider.course),
            };
            camera.follow(subject, &mountain, Framing::Chase, aspect, false, stride as f32 / 60.0);
            check(&camera, &race, &mountain);
        }
    }

    #[test]
    fn the_rider_and_the_snow_a_second_and_a_half_ahead_stay_in_the_picture_and_the_eye_above_the_snow() {
        for (seed, aspect) in (0..30).zip([16.0 / 9.0, 390.0 / 843.0, 320.0 / 568.0].into_iter().cycle()) {
            let mut last_knock = 0;
            ride(
                seed,
                if seed % 2 == 0 { Pilot::Hard } else { Pilot::Reckless },
                aspect,
                1,
                |camera, race, mountain| {
                    let rider = race.riders()[0];
                    let inside = |place| {
                        camera.project(place).is_some_and(|at| at.cmpgt(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all())
                    };
                    let ahead = on_snow(mountain, place(rider.position) + vector(rider.velocity).as_dvec3() * 1.5);
                    // A knock turns the rider in one tick, and the camera takes a fifth of a second to follow.
                    let knocked = |event: &&powderline_sim::Event| event.kind() == powderline_sim::EventKind::Glance;
                    last_knock = race.events().iter().filter(knocked).last().map_or(last_knock, |event| event.tick);
                    let steady = rider.mode() != RiderMode::Tumble && race.tick() > last_knock + 12;
                    assert!(
                        inside(place(rider.position)) && (inside(ahead) || !steady),
                        "seed {seed}, tick {}",
                        race.tick()
                    );
                    assert!(camera.eye.y - on_snow(mountain, camera.eye).y > 0.9, "seed {seed}, tick {}", race.tick());
                },
            );
        }
    }

    #[test]
    fn in_a_derby_the_lane_a_second_and_a_half_ahead_stays_in_the_picture_and_the_eye_inside_the_fence() {
        let pilots = [Pilot::Hard, Pilot::Reckless].into_iter().cycle();
        for ((seed, aspect), pilot) in
            (0..12).map(Seed).zip([16.0 / 9.0, 390.0 / 843.0, 1.0].into_iter().cycle()).zip(pilots)
        {
            let (venue, mut camera) = (GroundSpec::Derby.build(seed), Camera::default());
            let (ground, mut race) = (
                venue.ground(),
                powderline_sim::RaceSetup::new(seed, GroundSpec::Derby, powderline_sim::Rules::DERBY)
                    .with_pilots(&[pilot])
                    .start(&venue),
            );
            while race.runs()[0].finish().is_none() {
                step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
                let rider = race.riders()[0];
                let (velocity, course) = (vector(rider.velocity), radians(rider.course));
                let subject = Subject { place: place(rider.position), velocity, course };
                camera.follow(subject, ground, Framing::Chase, aspect, false, 1.0 / 60.0);
                let (track, eye) = (ground.track(rider.position.level()), ground.track(map(camera.eye)));
                let ahead = ground.point(track.progress + rider.speed() * 3 / 2, track.offset);
                let inside = |place| camera.project(place).is_some_and(|at| (at - 0.5).abs().max_element() < 0.5);
                let when = format!("{seed:?}, tick {}", race.tick());
                assert!(inside(subject.place) && inside(place(ahead.at_height(ground.patch(ahead).height))), "{when}");
                assert!(ground.lane(eye.progress).is_some_and(|lane| eye.offset.abs() < lane.fence), "{when}");
                assert!(camera.eye.y - on_snow(ground, camera.eye).y > 0.9, "{when}");
            }
        }
    }

    #[test]
    fn the_camera_moves_alike_at_any_frame_rate() {
        let [quick, slow] = [1, 3].map(|stride| {
            let mut eyes = Vec::new();
            ride(1, Pilot::Plain, 1.6, stride, |camera, race, _| {
                eyes.extend(race.tick().is_multiple_of(30).then_some(camera.eye))
            });
            eyes
        });
        assert!(quick.iter().zip(&slow).all(|(a, b)| a.distance(*b) < 0.25));
    }
}
